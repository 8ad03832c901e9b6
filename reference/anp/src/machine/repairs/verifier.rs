//! The repaired verifier: what it asks of the contract before an act counts, and what it forgives.

use std::borrow::Cow;

use super::contract::{Dockets, records_rulings, waiver};
use crate::machine::deal::{
    Actor, Basis, Directive, Event, Forum, Lapse, Name, Scope, Split, Terms,
};
use crate::machine::escrow::{Call, Escrow, Operation, RepairedOperation, Settlement, Tiers};
use crate::machine::thread::{
    Act, Agreement, Award, Body, Contracting, Execution, Facts, Hearing, Machine, Phase, Signatory,
    Thread, Tranche, Turn,
};
use crate::rules::{OtherReading, Refusal, Rule, Rulebook};
use crate::values::Time;

/// Counts `act` in `thread`, under whatever repairs `rules` have.
pub(in crate::machine) fn admit(
    thread: &mut Thread,
    act: &Act,
    facts: &Facts,
    contract: (&Settlement, &Dockets),
    now: Time,
    rules: &Rulebook,
) -> Result<(), Refusal> {
    if !rules.has_repairs() {
        return thread.admit(act, facts, now, rules);
    }
    require_recorded(thread, act, facts, contract, rules)?;

    let (mut act, mut facts) = (Cow::Borrowed(act), Cow::Borrowed(facts));
    let is_of_the_forum = matches!(act.body, Body::Rule { .. } | Body::Appeal { .. });
    let is_recorded =
        is_of_the_forum || matches!(act.body, Body::Assert { .. } | Body::Dispute { .. });
    let has_forked = facts.has_counted_target && act.previous != Some(thread.head);
    if is_recorded && has_forked && rules.is_repaired_by(Rule::ForumSurvivesForks) {
        act.to_mut().previous = Some(thread.head);
    }
    let was_squatted = !facts.is_new && facts.is_new_to_signers;
    if is_of_the_forum && was_squatted && rules.is_repaired_by(Rule::ForumOwnsItsIds) {
        facts.to_mut().is_new = true;
    }
    for absent in stood_in_for(thread, &act, rules) {
        act.to_mut().signers.push(Signatory::for_itself(absent));
    }

    let old_terms_stand = rules.is_repaired_by(Rule::OldTermsStand);
    let rules = &if old_terms_stand { rules.reading(OtherReading::OldTermsStand) } else { *rules };
    let scope = act.body.scope();
    if let (
        Body::Enforce { .. },
        Some(&Tranche::Finalized(Award::TimeoutDefault { dispute, split })),
    ) = (&act.body, thread.tranche(scope))
        && rules.is_repaired_by(Rule::TimeoutBasis)
    {
        let mut payable = thread.clone();
        set_tranche(&mut payable, scope, Tranche::Finalized(Award::Formula { dispute, split }));
        return payable.admit(&act, &facts, now, rules).map(|()| *thread = payable);
    }
    thread.admit(&act, &facts, now, rules)
}

/// An act that the contract must know of counts only if it does, so the Thread is never ahead of it.
fn require_recorded(
    thread: &Thread,
    act: &Act,
    facts: &Facts,
    (contract, dockets): (&Settlement, &Dockets),
    rules: &Rulebook,
) -> Result<(), Refusal> {
    let Some(name) = thread.execution().and_then(Execution::escrow) else { return Ok(()) };
    let Some(escrow) = contract.escrow(name) else { return Ok(()) };
    match act.body {
        Body::Appeal { .. } if records_rulings(rules) => {
            facts.require_record(name, rules).map(drop)
        }
        Body::Rule { scope, .. } if records_rulings(rules) => {
            facts.require_record(name, rules)?;
            let ruling = dockets.of(name).and_then(|docket| docket.cases.get(&scope)?.ruling());
            rules
                .require(Rule::ContractRecord, ruling.is_some_and(|it| it.object == act.object))
                .map_err(|refusal| {
                    refusal.because("no majority of the bench's accounts has recorded it")
                })
        }
        Body::Settle { split, .. } | Body::Rescind(Some(split))
            if rules.is_repaired_by(Rule::WaiverIsAssent) =>
        {
            let scope = act.body.scope();
            let agreed = Directive { basis: Basis::Mutual, anchor: act.object, scope, split };
            Refusal::unless(Rule::WaiverIsAssent, waiver(escrow, scope) == Some(agreed))
        }
        _ => Ok(()),
    }
}

/// Whether `call` is the record of a ruling or an appeal that says what `act` does.
pub(in crate::machine) fn is_recorded_by(act: &Act, call: &Call) -> bool {
    let record = match act.body {
        Body::Rule { scope, split } => {
            RepairedOperation::Ruling { object: act.object, scope, split }
        }
        Body::Appeal { scope } => RepairedOperation::Appeal { object: act.object, scope },
        _ => return false,
    };
    call.operation == Operation::Repaired(record)
}

/// Those whose signatures §6.2.1 asks of a party's enforce, and a repair does not.
fn stood_in_for(thread: &Thread, act: &Act, rules: &Rulebook) -> Vec<Actor> {
    let (Body::Enforce { .. }, Some(contracting)) = (&act.body, thread.contracting()) else {
        return Vec::new();
    };
    let mut entitled = match thread.tranche(act.body.scope()) {
        _ if !act.is_by_a_party(&contracting.terms) => Vec::new(),
        Some(Tranche::Finalized(Award::Uncontested { by, .. }))
            if rules.is_repaired_by(Rule::PartyEnforcesAssert) =>
        {
            vec![*by]
        }
        Some(Tranche::Finalized(Award::Ruling(ruling)))
            if rules.is_repaired_by(Rule::PartyEnforcesRuling) =>
        {
            ruling.bench.0.iter().copied().collect()
        }
        _ => Vec::new(),
    };
    entitled.retain(|actor| !act.speaks_for(*actor));
    entitled
}

/// Expires the deadlines of a dispute before a pool, which is drawn from twice and no more.
pub(in crate::machine) fn redraw_once(
    thread: &mut Thread,
    name: Name,
    now: Time,
    rules: &Rulebook,
    events: &mut Vec<Event>,
) {
    let Machine::Contracting(contracting) = &mut thread.machine else { return };
    let Some((Terms { clause: Some(clause), .. }, Execution::Executed { tranches, .. })) =
        contracting.execution_mut()
    else {
        return;
    };
    if clause.forum.pool.is_none() || !rules.is_repaired_by(Rule::OneRedraw) {
        return;
    }
    for (&scope, tranche) in tranches {
        while tranche.deadline().is_some_and(|deadline| now >= deadline) {
            let Tranche::Challenged {
                hearing: Hearing::Sitting { turn, .. } | Hearing::Drawing { turn, .. },
                ..
            } = *tranche
            else {
                break;
            };
            let pool = if turn == Turn::First { clause.forum.pool.clone() } else { None };
            let forum = Forum { pool, ..clause.forum.clone() };
            let Some((at, lapse)) = tranche.expire(&forum, now, rules) else { break };
            // A contract sees no beacon, so the replacement's time cannot wait for one.
            if let (
                Lapse::ArbiterReplaced,
                Tranche::Challenged { hearing: Hearing::Drawing { rule_by, .. }, .. },
            ) = (lapse, &mut *tranche)
            {
                *rule_by = Some(at + forum.ruling_deadline);
            }
            events.push(Event::Lapsed { thread: name, at, scope, lapse });
        }
    }
}

/// Whether an executed agreement's amendment waits for `escrow` to take on its conditions.
pub(in crate::machine) fn holds_up_amendment(
    contracting: &Contracting,
    escrow: &Escrow,
    rules: &Rulebook,
) -> bool {
    let Phase::Bound(Agreement { amendment: Some(amendment), execution, .. }) = &contracting.phase
    else {
        return false;
    };
    rules.is_repaired_by(Rule::AmendUpdatesConditions)
        && execution.is_funded()
        && (escrow.opening.terms != amendment.object || fails_gate(escrow, &amendment.terms, rules))
}

/// Whether an execute waits for more than its funds.
pub(in crate::machine) fn holds_up_execute(
    contracting: &Contracting,
    escrow: Option<&Escrow>,
    dockets: &Dockets,
    rules: &Rulebook,
) -> bool {
    let Some(&Execution::Funding { escrow: name, .. }) = contracting.execution() else {
        return false;
    };
    let is_live = dockets.of(name).is_some_and(|docket| docket.is_live);
    (rules.is_repaired_by(Rule::EscrowAwaitsExecute) && !is_live)
        || escrow.is_some_and(|escrow| fails_gate(escrow, &contracting.terms, rules))
}

fn fails_gate(escrow: &Escrow, terms: &Terms, rules: &Rulebook) -> bool {
    rules.is_repaired_by(Rule::ConditionsGateExecuted)
        && !(escrow.copies(terms) && copies_forum(escrow, terms, rules))
}

/// Whether a contract that records rulings was told the clause's windows and numbers. The terms name
/// no accounts, so each party must check those before it records the execute.
pub fn copies_forum(escrow: &Escrow, terms: &Terms, rules: &Rulebook) -> bool {
    let Some(clause) = terms.clause.as_ref().filter(|clause| clause.process.split.is_none()) else {
        return true;
    };
    let is_copy = |tiers: &Tiers| {
        let forum = &clause.forum;
        let pool = forum.pool.as_ref().map(|pool| (pool.members.len(), pool.seats));
        tiers.arbiter.is_some() == forum.arbiter.is_some()
            && pool.unwrap_or((0, tiers.seats)) == (tiers.pool.len(), tiers.seats)
            && tiers.panel.len() == forum.panel.as_ref().map_or(0, |panel| panel.0.len())
            && (tiers.evidence_window, tiers.ruling_deadline)
                == (forum.evidence_window, forum.ruling_deadline)
            && tiers.appeal_window == forum.appeal_window
            && tiers.timeout_default == forum.timeout_default.unwrap_or(Split::EVEN)
    };
    !records_rulings(rules) || escrow.opening.conditions.forum.as_ref().is_some_and(is_copy)
}

fn set_tranche(thread: &mut Thread, scope: Scope, tranche: Tranche) {
    if let Machine::Contracting(contracting) = &mut thread.machine
        && let Some((_, Execution::Executed { tranches, .. })) = contracting.execution_mut()
    {
        tranches.insert(scope, tranche);
    }
}
