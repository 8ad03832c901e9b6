//! The repaired contract: what it refuses before the one as written is asked, whom it lets step in,
//! and the calls that it adds.

use std::collections::BTreeMap;

use super::forum::{Case, Recorded};
use crate::machine::deal::{
    Account, Basis, Directive, Event, Name, ObjectRef, Purpose, Scope, Shared, Units,
};
use crate::machine::escrow::{
    Call, Conditions, Context, Escrow, Opening, Operation, Pending, RepairedOperation, Stage,
    Tranche, Transition,
};
use crate::rules::{Refusal, Rule, Rulebook};
use crate::values::Time;

/// Each escrow's docket. As written there are none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dockets(BTreeMap<Name, Docket>);

/// What accounts have recorded about one escrow.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Docket {
    /// Each account's record of the execute, and when it lapses.
    pub executes: BTreeMap<Account, (ObjectRef, Time)>,
    /// Every party's account has recorded the same execute.
    pub is_live: bool,
    pub amends: BTreeMap<Account, (ObjectRef, Shared<Conditions>)>,
    pub cases: BTreeMap<Scope, Case>,
    /// Whether the first turn of a tranche's case had a ruling, once that is known.
    was_in_time: BTreeMap<Scope, bool>,
}

/// Whether the contract keeps track of rulings and appeals, as three repairs need it to.
pub fn records_rulings(rules: &Rulebook) -> bool {
    let repairs = [Rule::FinalRulingOnly, Rule::PartyEnforcesRuling, Rule::TimeoutBasis];
    repairs.into_iter().any(|repair| rules.is_repaired_by(repair))
}

impl Dockets {
    pub fn of(&self, escrow: Name) -> Option<&Docket> {
        self.0.get(&escrow)
    }

    /// Makes `call`, which is not `escrow.open`, on `escrow`.
    pub(in crate::machine) fn call(
        &mut self,
        call: &Call,
        escrow: &mut Escrow,
        context: &mut Context<'_>,
    ) -> Result<Units, Refusal> {
        if !context.rules.has_repairs() {
            return escrow.call(&call.operation, context);
        }
        self.advance(call.escrow, escrow, context.now, context.rules);
        let docket = self.0.entry(call.escrow).or_default();
        let outcome = docket.call(&call.operation, escrow, context);
        if *docket == Docket::default() {
            self.0.remove(&call.escrow);
        }
        outcome
    }

    /// The contract's own clocks.
    pub(in crate::machine) fn advance(
        &mut self,
        name: Name,
        escrow: &mut Escrow,
        now: Time,
        rules: &Rulebook,
    ) {
        if rules.is_repaired_by(Rule::StatusChallengeLapses) {
            for pending in escrow.tranches.values_mut().filter_map(|it| it.pending.as_mut()) {
                if now >= pending.final_at {
                    pending.challenger = None;
                }
            }
        }
        let Some(docket) = self.0.get_mut(&name) else { return };
        docket.executes.retain(|_, (_, until)| now < *until);
        if let Some(tiers) = &escrow.opening.conditions.forum {
            docket.cases.values_mut().for_each(|case| case.advance(tiers, now, rules));
        }
        if *docket == Docket::default() {
            self.0.remove(&name);
        }
    }

    pub(in crate::machine) fn forget_the_past(&mut self) {
        self.0.values_mut().for_each(|docket| docket.was_in_time.clear());
        self.0.retain(|_, docket| *docket != Docket::default());
    }

    pub(in crate::machine) fn deadlines(&mut self, visit: &mut dyn FnMut(&mut Time)) {
        for Docket { executes, cases, .. } in self.0.values_mut() {
            executes.values_mut().for_each(|(_, until)| visit(until));
            cases.values_mut().for_each(|case| case.deadlines(visit));
        }
    }
}

impl Docket {
    fn call(
        &mut self,
        operation: &Operation,
        escrow: &mut Escrow,
        context: &mut Context<'_>,
    ) -> Result<Units, Refusal> {
        self.screen(operation, escrow, context)?;
        let (earlier, earners) =
            (context.events.len(), self.fee_earners(operation, escrow, context.rules));
        let staked = match operation {
            Operation::Repaired(operation) => self.record(operation, escrow, context).map(|()| 0),
            Operation::Settle(directive) if self.lets_step_in(*directive, escrow, context) => {
                escrow.enforce(*directive, context);
                Ok(0)
            }
            _ => escrow.call(operation, context),
        }?;
        share_fee(&earners, earlier, context);
        self.follow(operation, escrow, context);
        Ok(staked)
    }

    /// Refuses what the contract as written would take.
    fn screen(
        &self,
        operation: &Operation,
        escrow: &Escrow,
        context: &Context<'_>,
    ) -> Result<(), Refusal> {
        let Context { now, rules, .. } = *context;
        let check = |repair, holds: &dyn Fn() -> bool| {
            Refusal::unless(repair, !rules.is_repaired_by(repair) || holds())
        };
        let is_unwaived =
            |scope| escrow.covered_by(scope).all(|(scope, _)| waiver_over(escrow, scope).is_none());
        match *operation {
            Operation::Assert { scope, .. } => {
                check(Rule::EscrowAwaitsExecute, &|| self.is_live)?;
                check(Rule::WaiverBarsOtherPayouts, &|| is_unwaived(scope))
            }
            Operation::Dispute { scope, .. } => {
                let is_late = |it: &Tranche| matches!(it.stage, Stage::Asserted { window_ends, .. } if now >= window_ends);
                let is_small =
                    escrow.opening.conditions.process.is_some_and(|it| it.split.is_some());
                check(Rule::TimelyFormula, &|| {
                    !(is_small && escrow.tranches.get(&scope).is_some_and(is_late))
                })?;
                check(Rule::WaiverBarsOtherPayouts, &|| is_unwaived(scope))
            }
            Operation::Adjust { scope, .. } => {
                let tranche = escrow.tranches.get(&scope);
                check(Rule::AdjustOnlyUnclaimed, &|| {
                    tranche.is_none_or(|it| matches!(it.stage, Stage::Open { .. } | Stage::Settled))
                })?;
                check(Rule::WaiverBarsOtherPayouts, &|| {
                    is_unwaived(scope) && waiver(escrow, None).is_none()
                })
            }
            Operation::ApproveSettlement(directive) => check(Rule::WaiverBarsOtherPayouts, &|| {
                waiver(escrow, directive.scope).is_none_or(|agreed| agreed == directive)
            }),
            Operation::Settle(directive) | Operation::SlashBond { directive, .. } => {
                check(Rule::WaiverBarsOtherPayouts, &|| {
                    waiver_over(escrow, directive.scope).is_none_or(|agreed| agreed == directive)
                })?;
                check(Rule::FinalRulingOnly, &|| {
                    directive.basis != Basis::Ruling || self.final_ruling(directive).is_some()
                })
            }
            Operation::ReleaseBond(bond) => {
                let is_forfeit = self.shows_default(&escrow.opening.conditions)
                    && escrow.is_lost_by_default(bond, context.sender);
                rules.require(Rule::BondArbiterDefault, !is_forfeit)
            }
            _ => Ok(()),
        }
    }

    /// §9.4: the first turn of a case was the first arbiter's, and it let that lapse.
    fn shows_default(&self, Conditions { first_arbiter, forum, .. }: &Conditions) -> bool {
        forum.as_ref().and_then(|tiers| tiers.arbiter) == first_arbiter.map(|first| first.account)
            && self.was_in_time.values().any(|was_in_time| !was_in_time)
    }

    /// Whether a party may enforce `directive` in place of whoever §6.2.1 names, or of nobody.
    fn lets_step_in(&self, directive: Directive, escrow: &Escrow, context: &Context<'_>) -> bool {
        let Context { sender, now, rules, .. } = *context;
        let Some(tranche) =
            escrow.tranches.get(&directive.scope).filter(|_| escrow.is_party(sender))
        else {
            return false;
        };
        let is_payable = !tranche.is_spent() && tranche.require_dispute_final(now, rules).is_ok();
        match (directive.basis, &tranche.stage) {
            (
                Basis::Uncontested,
                Stage::Asserted { assert, .. } | Stage::Disputed { assert, .. },
            ) => {
                rules.is_repaired_by(Rule::PartyEnforcesAssert)
                    && escrow.require_payable(directive, assert.by, context).is_ok()
            }
            (Basis::Ruling, _) => {
                rules.is_repaired_by(Rule::PartyEnforcesRuling)
                    && is_payable
                    && self.final_ruling(directive).is_some()
            }
            (Basis::Formula, Stage::Disputed { dispute, .. }) => {
                rules.is_repaired_by(Rule::TimeoutBasis)
                    && is_payable
                    && directive.anchor == dispute.object
                    && self.cases.get(&directive.scope) == Some(&Case::Lapsed(directive.split))
            }
            _ => false,
        }
    }

    fn final_ruling(&self, directive: Directive) -> Option<&Recorded> {
        let Case::Final(ruling) = self.cases.get(&directive.scope)? else { return None };
        let recorded = (Basis::Ruling, ruling.object, ruling.split);
        (recorded == (directive.basis, directive.anchor, directive.split)).then_some(ruling)
    }

    /// The accounts that recorded the ruling on which `operation` pays.
    fn fee_earners(
        &self,
        operation: &Operation,
        escrow: &Escrow,
        rules: &Rulebook,
    ) -> Vec<Account> {
        let directive = match *operation {
            _ if !rules.is_repaired_by(Rule::PartyEnforcesRuling) => return Vec::new(),
            Operation::Settle(directive) | Operation::SlashBond { directive, .. } => directive,
            Operation::FinalizeStatus(scope) => {
                match escrow.tranches.get(&scope).and_then(|it| it.pending) {
                    Some(Pending { transition: Transition::Enforced(directive), .. }) => directive,
                    _ => return Vec::new(),
                }
            }
            _ => return Vec::new(),
        };
        self.final_ruling(directive).map(|ruling| ruling.by.clone()).unwrap_or_default()
    }

    /// The calls that §10.1 lacks.
    fn record(
        &mut self,
        operation: &RepairedOperation,
        escrow: &mut Escrow,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        use RepairedOperation::*;
        let Context { sender, now, rules, .. } = *context;
        match *operation {
            Cancel if rules.is_repaired_by(Rule::CancelEscrow) => self.cancel(escrow, context),
            Execute { object, until } if rules.is_repaired_by(Rule::EscrowAwaitsExecute) => {
                escrow.require_party(context)?;
                rules.require(Rule::EscrowFunded, escrow.is_active())?;
                Refusal::unless(
                    Rule::EscrowAwaitsExecute,
                    !self.is_live && now < until && !escrow.is_paid_out(),
                )?;
                self.executes.insert(sender, (object, until));
                if is_unanimous(escrow, |account| {
                    self.executes.get(account).is_some_and(|it| it.0 == object)
                }) {
                    (self.is_live, self.executes) = (true, BTreeMap::new());
                }
                Ok(())
            }
            Amend { object, ref conditions }
                if rules.is_repaired_by(Rule::AmendUpdatesConditions) =>
            {
                escrow.require_party(context)?;
                Refusal::unless(
                    Rule::AmendUpdatesConditions,
                    can_become(&escrow.opening.conditions, conditions),
                )?;
                self.amends.insert(sender, (object, conditions.clone()));
                Ok(())
            }
            Ruling { scope, .. } | Appeal { scope, .. } if records_rulings(rules) => {
                let (Some(case), Some(tiers)) =
                    (self.cases.get_mut(&scope), &escrow.opening.conditions.forum)
                else {
                    return Err(Refusal::new(Rule::RulingOpenDispute));
                };
                if let Ruling { object, split, .. } = *operation {
                    let is_first_turn = case.is_in_first_turn();
                    case.vote(sender, (object, split), tiers, now, rules)?;
                    self.was_in_time.extend(is_first_turn.then_some((scope, true)));
                    return Ok(());
                }
                escrow.require_party(context)?;
                case.appeal(tiers, now, rules)
            }
            _ => Err(operation.unknown()),
        }
    }

    /// `escrow.cancel`: an escrow that is not live gives every deposit back.
    fn cancel(&mut self, escrow: &mut Escrow, context: &mut Context<'_>) -> Result<(), Refusal> {
        let awaits_execute = context.rules.is_repaired_by(Rule::EscrowAwaitsExecute);
        let is_live = if awaits_execute { self.is_live } else { escrow.is_active() };
        let is_paying = escrow.tranches.values().any(|tranche| tranche.pending.is_some());
        escrow.require_party(context)?;
        Refusal::unless(Rule::CancelEscrow, !is_live && !is_paying && !escrow.is_paid_out())?;

        context.pay(escrow.opening.conditions.payer, escrow.balance(), Purpose::Refund);
        for bond in std::mem::take(&mut escrow.bonds).into_values() {
            context.pay(bond.owner, bond.amount, Purpose::ReturnedBond);
        }
        escrow.unfunded = 0;
        escrow.assents.clear();
        for tranche in escrow.tranches.values_mut().filter(|it| it.stage != Stage::Settled) {
            *tranche = Tranche::new(0, Stage::Settled);
        }
        *self = Self::default();
        Ok(())
    }

    /// What follows from a call that was accepted.
    fn follow(&mut self, operation: &Operation, escrow: &mut Escrow, context: &Context<'_>) {
        let (&Context { now, rules, .. }, conditions) = (context, &escrow.opening.conditions);
        match (operation, &conditions.forum, conditions.process) {
            (Operation::Dispute { scope, .. }, Some(tiers), Some(process))
                if records_rulings(rules) && process.split.is_none() =>
            {
                self.cases.insert(*scope, Case::disputed(tiers, now));
                self.was_in_time.remove(scope);
            }
            (Operation::Settle(directive), ..) => {
                for (scope, _) in escrow.covered_by(directive.scope) {
                    if self.cases.get(&scope).is_some_and(|case| !case.is_in_first_turn()) {
                        self.was_in_time.entry(scope).or_insert(false);
                    }
                }
            }
            (Operation::ChallengeStatus { scope, .. }, _, Some(process))
                if rules.is_repaired_by(Rule::StatusChallengeLapses) =>
            {
                if let Some(pending) =
                    escrow.tranches.get_mut(scope).and_then(|it| it.pending.as_mut())
                {
                    pending.final_at = now + process.challenge_window;
                }
            }
            _ => {}
        }
        self.cases.retain(|scope, _| escrow.tranches.get(scope).is_some_and(is_disputed));
        self.adopt_amendment(escrow);
    }

    /// Takes on the conditions that all have recorded, once the tranches hold their amounts. A window
    /// that runs keeps its end, and no forum changes while a tranche is disputed.
    fn adopt_amendment(&mut self, escrow: &mut Escrow) {
        let Some(amend @ (object, conditions)) = self.amends.values().next() else { return };
        let schedule = &conditions.schedule;
        let is_held =
            |(scope, amount)| escrow.tranches.get(&scope).is_none_or(|it| it.amount == amount);
        let is_ready = is_unanimous(escrow, |account| self.amends.get(account) == Some(amend))
            && escrow.total() == schedule.amount
            && schedule.tranches().all(is_held)
            && (conditions.forum == escrow.opening.conditions.forum
                || !escrow.tranches.values().any(is_disputed));
        if !is_ready {
            return;
        }
        for (scope, tranche) in &mut escrow.tranches {
            if let Stage::Open { due } = &mut tranche.stage {
                *due = schedule.due(*scope);
            }
        }
        let (terms, conditions) = (*object, Conditions::clone(conditions));
        escrow.opening = Opening { terms, conditions, ..Opening::clone(&escrow.opening) }.into();
        self.amends.clear();
    }
}

/// The mutual settlement of exactly `scope` to which every party's account has assented.
pub(super) fn waiver(escrow: &Escrow, scope: Scope) -> Option<Directive> {
    let assent = |account: &Account| escrow.assents.get(&(scope, *account));
    let directive = assent(&escrow.opening.conditions.payer)?;
    let is_payable = directive.basis == Basis::Mutual && directive.split.is_whole();
    (is_payable && is_unanimous(escrow, |account| assent(account) == Some(directive)))
        .then_some(*directive)
}

/// The one that governs `scope`. That of the whole, as a rescind is, outranks a milestone's.
fn waiver_over(escrow: &Escrow, scope: Scope) -> Option<Directive> {
    waiver(escrow, None).or_else(|| waiver(escrow, scope))
}

fn is_disputed(tranche: &Tranche) -> bool {
    matches!(tranche.stage, Stage::Disputed { .. })
}

fn is_unanimous(escrow: &Escrow, agrees: impl Fn(&Account) -> bool) -> bool {
    escrow.opening.parties.iter().all(|(_, account)| agrees(account))
}

/// An amendment keeps the roles, the collateral, the milestones' ids and the having of a clause.
fn can_become(old: &Conditions, new: &Conditions) -> bool {
    let outline = |Conditions { payer, provider, schedule, process, .. }: &Conditions| {
        let mut scopes = Vec::from_iter(schedule.tranches().map(|(scope, _)| scope));
        scopes.sort();
        (*payer, *provider, schedule.performance_bond, scopes, process.is_some())
    };
    outline(old) == outline(new)
        && new.process.and_then(|it| it.split).is_none_or(|it| it.is_whole())
}

/// Divides any fee among the events since `earlier` equally among `earners`. What does not divide
/// goes to the first, whose record completed the ruling.
fn share_fee(earners: &[Account], earlier: usize, context: &mut Context<'_>) {
    let is_fee = |event: &Event| matches!(event, Event::Paid { purpose: Purpose::ArbiterFee, .. });
    let found = context.events.iter().skip(earlier).position(is_fee);
    let Some(index) = found.filter(|_| !earners.is_empty()) else { return };
    let Event::Paid { amount, .. } = context.events.remove(earlier + index) else { return };
    let count = earners.len() as Units;
    for (place, earner) in earners.iter().enumerate() {
        let odd = if place == 0 { amount % count } else { 0 };
        context.pay(*earner, amount / count + odd, Purpose::ArbiterFee);
    }
}
