//! An agreement and its escrow: the funding gate (§7.4), and the tranches once it is passed (§7.3).

use std::collections::BTreeMap;

use super::tranche::Setting;
use super::{Act, Body, Facts, Tranche};
use crate::machine::deal::{
    EscrowTerms, Event, Lapse, Name, ObjectRef, Schedule, Scope, Terms, Units,
};
use crate::machine::escrow::Escrow;
use crate::rules::{Refusal, Rule, Rulebook};
use crate::values::{State, Time};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Execution {
    Unexecuted,
    /// An execute is anchored, and its escrow is not funded yet.
    Funding {
        escrow: Name,
        deadline: Time,
    },
    Executed {
        /// `None` under acceptance criteria alone, where no money moves.
        escrow: Option<Name>,
        tranches: BTreeMap<Scope, Tranche>,
    },
}

impl Execution {
    /// An execute only names the escrow. It moves no money, and proves none.
    pub(super) fn execute(
        &mut self,
        escrow: Name,
        terms: &Terms,
        now: Time,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        // §7.2: criteria alone use the full machine too, and have no funds to wait for.
        if let Some(schedule) = &terms.criteria_only
            && rules.has(Rule::ExecuteCriteriaOnly)
        {
            rules.require(Rule::ExecuteOnce, *self == Self::Unexecuted)?;
            *self = Self::executed(None, schedule);
            return Ok(());
        }
        let Some(terms) = &terms.escrow else { return Err(Refusal::new(Rule::ExecuteNeedsEscrow)) };
        rules.require(Rule::ExecuteWholeUnits, terms.is_payable)?;
        rules.require(Rule::ExecuteOnce, *self == Self::Unexecuted)?;
        *self = Self::Funding { escrow, deadline: now + terms.funding_deadline };
        Ok(())
    }

    /// The funding gate. `reference` is what the escrow must name: the Thread, and its terms' Object.
    pub(super) fn take_funds(
        &mut self,
        reference: (Name, ObjectRef),
        terms: &Terms,
        escrow: Option<&Escrow>,
        rules: &Rulebook,
    ) -> bool {
        let (Self::Funding { escrow: name, .. }, Some(EscrowTerms { asset, schedule, .. })) =
            (&*self, &terms.escrow)
        else {
            return false;
        };
        let is_funded = escrow.is_some_and(|it| it.holds_in_full(*asset, schedule.amount));
        let is_bonded =
            escrow.is_none_or(|it| it.performance_collateral() >= schedule.performance_bond);
        let is_for_terms =
            escrow.is_none_or(|it| (it.opening.thread, it.opening.terms) == reference);
        let is_backed = (is_funded || !rules.has(Rule::ExecutedFunded))
            && (is_bonded || !rules.has(Rule::ExecutedBonded))
            && (is_for_terms || !rules.has(Rule::ExecutedForTerms));
        if is_backed {
            *self = Self::executed(Some(*name), schedule);
        }
        is_backed
    }

    fn executed(escrow: Option<Name>, schedule: &Schedule) -> Self {
        let open = |(scope, _)| (scope, Tranche::Open { due: schedule.due(scope) });
        Self::Executed { escrow, tranches: schedule.tranches().map(open).collect() }
    }

    pub(super) fn advance(
        &mut self,
        thread: Name,
        terms: &Terms,
        now: Time,
        rules: &Rulebook,
        events: &mut Vec<Event>,
    ) {
        match (&mut *self, &terms.clause) {
            (Self::Funding { deadline, .. }, _)
                if now >= *deadline && rules.has(Rule::ExecuteFundingDeadline) =>
            {
                events.push(Event::Lapsed {
                    thread,
                    at: *deadline,
                    scope: None,
                    lapse: Lapse::Funding,
                });
                *self = Self::Unexecuted;
            }
            (Self::Executed { tranches, .. }, Some(clause)) => {
                for (&scope, tranche) in tranches {
                    while let Some((at, lapse)) = tranche.expire(&clause.forum, now, rules) {
                        events.push(Event::Lapsed { thread, at, scope, lapse });
                    }
                }
            }
            _ => {}
        }
    }

    /// Hands an act of Pillar III to its tranche. The others proceed untouched.
    pub(super) fn apply(
        &mut self,
        act: &Act,
        terms: &Terms,
        facts: &Facts,
        now: Time,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        let (Self::Executed { escrow, tranches }, Some(schedule)) = (self, terms.schedule()) else {
            return Err(Refusal::new(Rule::AssertWhenExecuted));
        };
        let Some(clause) = &terms.clause else { return Err(Refusal::new(Rule::AssertNeedsClause)) };
        let mut scope = act.body.scope();
        if let Body::Evidence { target } = act.body {
            let disputed = tranches.iter().find(|(_, it)| it.open_dispute() == Some(target));
            scope = *disputed.ok_or(Refusal::new(Rule::EvidenceOpenDispute))?.0;
        }
        let amount = amount(schedule, tranches, scope);
        let setting =
            Setting { terms, clause, schedule, escrow: *escrow, scope, amount, facts, now, rules };

        match (tranches.get_mut(&scope), scope, &act.body) {
            (Some(tranche), ..) => tranche.apply(act, &setting),
            // An assert that names no milestone makes one tranche of all that are unpaid.
            (None, None, Body::Assert { .. }) => {
                let unpaid = tranches.values().filter(|tranche| **tranche != Tranche::Settled);
                let dues: Vec<_> = unpaid.map(|tranche| tranche.due()).collect();
                rules.require(Rule::TranchePaysOnce, !dues.is_empty())?;
                rules.require(Rule::AssertOnePerTranche, dues.iter().all(Option::is_some))?;
                let mut whole = Tranche::Open { due: dues.into_iter().flatten().flatten().max() };
                whole.apply(act, &setting)?;
                tranches.retain(|_, tranche| *tranche == Tranche::Settled);
                tranches.insert(None, whole);
                Ok(())
            }
            (None, ..) => Err(Refusal::new(Rule::TrancheExists)),
        }
    }

    /// Whether the funded escrow, which can change only its amounts, can back the `new` terms too.
    pub(super) fn can_carry(&self, old: &Terms, new: &Terms) -> bool {
        let Self::Executed { tranches, .. } = self else { return true };
        let outline = |terms: &Terms| {
            let schedule = terms.schedule()?;
            let escrow = terms.escrow.as_ref();
            let escrow = escrow.map(|it| (it.payer, it.provider, it.asset, it.is_payable));
            let paid = |(scope, amount)| {
                (scope, (tranches.get(&scope) == Some(&Tranche::Settled)).then_some(amount))
            };
            let parts: BTreeMap<_, _> = schedule.tranches().map(paid).collect();
            Some((escrow, schedule.performance_bond, parts, terms.clause.is_some()))
        };
        old.parties == new.parties && outline(old) == outline(new)
    }

    /// §7.4: an amendment takes effect only once the escrow matches it.
    pub(super) fn is_adjusted_to(
        &self,
        terms: &Terms,
        escrow: Option<&Escrow>,
        rules: &Rulebook,
    ) -> bool {
        let (Self::Executed { tranches, .. }, Some(terms), Some(escrow)) =
            (self, &terms.escrow, escrow)
        else {
            return true;
        };
        let matches = |scope: &Scope| {
            escrow
                .tranches
                .get(scope)
                .is_none_or(|held| held.amount == amount(&terms.schedule, tranches, *scope))
        };
        !rules.has(Rule::AmendEscrowMatches)
            || (escrow.total() == terms.schedule.amount && tranches.keys().all(matches))
    }

    /// A funded escrow persists through an amendment, and so do running windows.
    pub(super) fn amended(&mut self, terms: &Terms) {
        let (Self::Executed { tranches, .. }, Some(schedule)) = (&mut *self, terms.schedule())
        else {
            *self = Self::Unexecuted;
            return;
        };
        for (scope, tranche) in tranches {
            if let Tranche::Open { due } = tranche {
                *due = schedule.due(*scope);
            }
        }
    }

    pub(super) fn tranches_mut(&mut self) -> impl Iterator<Item = &mut Tranche> {
        let tranches =
            if let Self::Executed { tranches, .. } = self { Some(tranches) } else { None };
        tranches.into_iter().flat_map(BTreeMap::values_mut)
    }

    pub(super) fn deadlines(&mut self, visit: &mut dyn FnMut(&mut Time)) {
        if let Self::Funding { deadline, .. } = self {
            visit(deadline);
        }
        self.tranches_mut().for_each(|tranche| tranche.deadlines(visit));
    }

    pub fn escrow(&self) -> Option<Name> {
        match self {
            Self::Unexecuted => None,
            Self::Funding { escrow, .. } => Some(*escrow),
            Self::Executed { escrow, .. } => *escrow,
        }
    }

    /// Its tranches, once it is EXECUTED.
    pub fn tranches(&self) -> Option<&BTreeMap<Scope, Tranche>> {
        if let Self::Executed { tranches, .. } = self { Some(tranches) } else { None }
    }

    pub(super) fn is_challenged(&self) -> bool {
        self.tranches().is_some_and(|all| all.values().any(|it| it.open_dispute().is_some()))
    }

    pub fn is_funded(&self) -> bool {
        matches!(self, Self::Executed { escrow: Some(_), .. })
    }

    pub(super) fn is_settled(&self) -> bool {
        self.state() == Some(State::Settled)
    }

    /// §7.3: a Thread with milestones stays EXECUTED until the last of them is paid.
    pub(super) fn state(&self) -> Option<State> {
        let Self::Executed { tranches, .. } = self else { return None };
        let all_paid = tranches.values().all(|tranche| *tranche == Tranche::Settled);
        Some(
            tranches
                .get(&None)
                .map_or(if all_paid { State::Settled } else { State::Executed }, Tranche::state),
        )
    }
}

/// A milestone's amount, or for the whole whatever is not in a milestone of its own.
fn amount(schedule: &Schedule, tranches: &BTreeMap<Scope, Tranche>, scope: Scope) -> Units {
    schedule.milestone(scope).map(|milestone| milestone.amount).unwrap_or_else(|| {
        let paid = schedule
            .tranches()
            .filter(|(scope, _)| scope.is_some() && tranches.get(scope) == Some(&Tranche::Settled));
        paid.fold(schedule.amount, |rest, (_, amount)| rest.saturating_sub(amount))
    })
}
