//! Whether an anchored act counts (§6.1): linkage, writer and authority, and then its machine.

use std::collections::BTreeSet;

use super::escrow::Escrow;
use super::{
    Act, Actor, Contract, Deed, Event, Facts, Name, Notarization, ObjectRef, Phase, Pillar, Pool,
    Record, authority,
};
use crate::{Refusal, Rule, Rulebook, Time};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Thread {
    pub head: ObjectRef,
    pub machine: Machine,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Machine {
    Contract(Contract),
    Notarization(Notarization),
}

/// Witnesses or arbiters that the next beacon is to select.
#[derive(Clone, Debug)]
pub struct Draw {
    /// The attestation or dispute, whose hash seeds the draw.
    pub subject: ObjectRef,
    pub pool: Pool,
}

/// Counts `act`, anchored at `now`, in a Thread that is `None` until something has counted in it.
///
/// The caller has already advanced the Thread to `now`.
pub fn admit(
    thread: &mut Option<Thread>,
    act: &Act,
    facts: &Facts,
    now: Time,
    rules: &Rulebook,
) -> Result<(), Refusal> {
    rules.require(Rule::AnchorAvailable, facts.is_available)?;
    let owns_its_id =
        is_of_the_forum(act) && facts.is_new_to_signers && rules.has(Rule::ForumOwnsItsIds);
    rules.require(Rule::ObjectOnce, facts.is_new || owns_its_id)?;
    rules.require(Rule::ThreadOneSuite, facts.is_in_thread_suite)?;
    check_linkage(thread.as_ref(), act, facts, rules)?;

    let contract = thread.as_ref().and_then(Thread::contract);
    rules.require(Rule::ThreadAuthorizedWriter, may_write(thread.as_ref(), act))?;
    require_traceable(contract, act, facts, rules)?;
    let escalated = authority::check(act, contract.map(|contract| &*contract.terms), now, rules)?;

    let Some(thread) = thread else {
        let machine = match &act.deed {
            Deed::Offer(terms) => Machine::Contract(Contract::offer(act, terms, escalated, rules)),
            Deed::Memorandum(terms) => {
                Machine::Contract(Contract::memorandum(act, terms, escalated, rules)?)
            }
            Deed::Attest(statement) => {
                Machine::Notarization(Notarization::open(act, statement, now, rules))
            }
            _ => return rules.forbid(Rule::ThreadOpening),
        };
        *thread = Some(Thread { head: act.object, machine });
        return Ok(());
    };
    match &mut thread.machine {
        Machine::Contract(contract) => {
            contract.require_same_principals(act, rules)?;
            contract.apply(act, thread.head, facts, escalated, now, rules)?
        }
        Machine::Notarization(notarization) => notarization.apply(act, facts, now, rules)?,
    }
    if act.deed.target().is_none() || !rules.has(Rule::AttachmentKeepsHead) {
        thread.head = act.object;
    }
    Ok(())
}

/// §6.1: a chain Object extends the head, so of two that fork the first anchored wins.
fn check_linkage(
    thread: Option<&Thread>,
    act: &Act,
    facts: &Facts,
    rules: &Rulebook,
) -> Result<(), Refusal> {
    if act.deed.target().is_some() {
        rules.require(Rule::AttachmentTarget, facts.has_counted_target)?;
        return rules.require(Rule::AttachmentSequence, facts.has_right_sequence);
    }
    let may_fork =
        is_of_the_forum(act) && facts.has_counted_target && rules.has(Rule::ForumSurvivesForks);
    rules.require(
        Rule::ChainCurrentHead,
        may_fork || act.previous == thread.map(|thread| thread.head),
    )?;
    rules.require(Rule::ChainSequence, facts.has_right_sequence)
}

/// A missing Object's anchor blocks the negotiation only if a party made it. So one that anyone else
/// anchors must never count, or it could be hidden unnoticed.
fn require_traceable(
    contract: Option<&Contract>,
    act: &Act,
    facts: &Facts,
    rules: &Rulebook,
) -> Result<(), Refusal> {
    let Some((Contract { terms, phase: Phase::Negotiating(_), .. }, by)) =
        contract.zip(facts.anchored_by)
    else {
        return Ok(());
    };
    let can_unbind =
        matches!(act.deed, Deed::CounterOffer(_) | Deed::Terminate | Deed::Accept { .. });
    rules.require(Rule::WithheldBlocksBinding, !can_unbind || terms.parties.contains(&by))
}

fn is_of_the_forum(act: &Act) -> bool {
    matches!(act.deed, Deed::Rule { .. } | Deed::Appeal { .. })
}

/// §6.1: only the parties write, apart from the acts that belong to a third party. The machines
/// check those, since who is entitled to them changes with the state.
fn may_write(thread: Option<&Thread>, act: &Act) -> bool {
    let is_party = |terms: &super::Terms| act.voices().any(|voice| terms.parties.contains(&voice));
    match (thread.map(|thread| &thread.machine), &act.deed) {
        (None, deed) => deed.terms().is_none_or(|terms| is_party(terms)),
        (Some(Machine::Notarization(_)), Deed::Witness { .. } | Deed::Revoke { .. }) => true,
        (Some(Machine::Notarization(notarization)), _) => notarization.is_by_issuer(act),
        (
            Some(Machine::Contract(_)),
            Deed::Approve { .. } | Deed::Rule { .. } | Deed::Enforce { .. },
        ) => true,
        (Some(Machine::Contract(contract)), deed) => {
            is_party(&contract.terms) || Pillar::of(deed) == Pillar::Notarization
        }
    }
}

impl Thread {
    pub fn contract(&self) -> Option<&Contract> {
        match &self.machine {
            Machine::Contract(contract) => Some(contract),
            Machine::Notarization(_) => None,
        }
    }

    /// Expires every deadline up to and including `now`.
    pub fn advance(&mut self, now: Time, rules: &Rulebook, events: &mut Vec<Event>) {
        if let Machine::Contract(contract) = &mut self.machine {
            contract.advance(now, rules, events);
        }
    }

    /// Lets the Thread, whose id is `name`, see the escrow that it waits for.
    pub fn observe(&mut self, name: Name, escrow: Option<&Escrow>, rules: &Rulebook) {
        if let Machine::Contract(contract) = &mut self.machine {
            contract.observe(name, escrow, rules);
        }
    }

    /// Hears of a call that `escrow` took without a counted Object. As written, that changes nothing.
    pub fn overhear(&mut self, record: &Record, escrow: &Escrow, now: Time, rules: &Rulebook) {
        if let Machine::Contract(contract) = &mut self.machine
            && rules.has(Rule::RecordsCount)
            && let Some(act) = record.as_act(&escrow.opening, &contract.terms)
        {
            let facts = Facts { record: Some(record.clone()), ..Facts::IN_ORDER };
            // If even the record is out of order, the Thread stays as it is.
            let _ = contract.apply(&act, self.head, &facts, BTreeSet::new(), now, rules);
        }
    }

    /// Hears of an anchor `by` someone whose Object is missing. As written, that changes nothing.
    pub fn miss(&mut self, by: Actor, rules: &Rulebook) {
        if let Machine::Contract(Contract { terms, phase: Phase::Negotiating(open), .. }) =
            &mut self.machine
        {
            open.has_gap |= terms.parties.contains(&by) && rules.has(Rule::WithheldBlocksBinding);
        }
    }

    /// Seats whoever `select` draws, wherever a draw is due.
    pub fn draw(&mut self, now: Time, select: &mut dyn FnMut(&Draw) -> Vec<Actor>) {
        match &mut self.machine {
            Machine::Contract(contract) => contract.draw(now, select),
            Machine::Notarization(notarization) => notarization.draw(select),
        }
    }

    /// Every deadline, so that a model can count them from its own present.
    pub fn deadlines(&mut self, visit: &mut dyn FnMut(&mut Time)) {
        match &mut self.machine {
            Machine::Contract(contract) => contract.deadlines(visit),
            Machine::Notarization(notarization) => notarization.deadlines(visit),
        }
    }
}
