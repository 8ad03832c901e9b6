//! Contract-readable asserts and disputes (§6.2.1).

use super::{BondRole, Conditions, Context, Escrow, Pending, Tranche, Transition};
use crate::machine::deal::{Account, Claim, Name, ObjectRef, Scope, Units};
use crate::rules::{OtherReading, Refusal, Rule};
use crate::values::{Duration, Time};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Open {
        due: Option<Time>,
    },
    Asserted {
        assert: Filing,
        claim: Claim,
        window_ends: Time,
    },
    Disputed {
        assert: Filing,
        claim: Claim,
        window_ends: Time,
        dispute: Filing,
        was_late: bool,
        fee_due: Units,
    },
    Settled,
}

/// Who recorded which Object, under which bond.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Filing {
    pub object: ObjectRef,
    pub by: Account,
    pub bond: Option<Name>,
}

impl Stage {
    /// What a `dispute` with no assert before it answers: the other side's claim, without a bond.
    fn presumed(
        dispute: ObjectRef,
        challenger: Account,
        conditions: &Conditions,
        now: Time,
    ) -> Self {
        let (by, claim) = if challenger == conditions.provider {
            (conditions.payer, Claim::NonPerformance)
        } else {
            (conditions.provider, Claim::Completion)
        };
        let assert = Filing { object: dispute, by, bond: None };
        Self::Asserted { assert, claim, window_ends: now + Duration::INSTANT }
    }
}

impl Escrow {
    pub(super) fn record_assert(
        &mut self,
        object: ObjectRef,
        scope: Scope,
        claim: Claim,
        bond: Option<Name>,
        context: &mut Context<'_>,
    ) -> Result<Units, Refusal> {
        let (Context { sender, now, rules, .. }, conditions) =
            (&*context, &self.opening.conditions);
        self.require_party(context)?;
        rules.require(Rule::EscrowFunded, self.is_active())?;
        let Some(process) = conditions.process else {
            return Err(Refusal::new(Rule::AssertNeedsClause));
        };

        // An assert that names no milestone makes one tranche of all that are unpaid.
        Refusal::unless(Rule::TrancheExists, self.has_tranche(scope))?;
        let (mut amount, mut latest_due): (Units, _) = (0, None);
        for (_, tranche) in self.covered_by(scope) {
            match tranche.stage {
                _ if tranche.is_spent() => rules.forbid(Rule::TranchePaysOnce)?,
                Stage::Open { due } => latest_due = latest_due.max(due),
                _ => rules.forbid(Rule::AssertOnePerTranche)?,
            }
            amount = amount.saturating_add(tranche.amount);
        }
        rules.require(
            Rule::AssertAfterDeadline,
            claim == Claim::Completion || latest_due.is_none_or(|due| *now >= due),
        )?;
        rules.require_under(OtherReading::CounterpartyAsserts, Rule::EscrowBoundAccount, || {
            claim == Claim::Completion || *sender != conditions.provider
        })?;
        let (bond, staked) = self.free_bond(bond, BondRole::Asserter, *sender);
        rules.require(Rule::AssertBonded, staked >= process.bond.size(amount))?;

        let window_ends = process.window_ends(&conditions.schedule, scope, *now, rules);
        self.stake(bond, scope);
        let stage =
            Stage::Asserted { assert: Filing { object, by: *sender, bond }, claim, window_ends };
        for merged in Vec::from_iter(self.covered_by(scope).map(|(scope, _)| scope)) {
            self.tranches.remove(&merged);
        }
        self.tranches.insert(scope, Tranche::new(amount, stage));
        Ok(staked)
    }

    /// A bound party's bonded dispute freezes its tranche, and no other.
    pub(super) fn record_dispute(
        &mut self,
        object: ObjectRef,
        scope: Scope,
        bond: Option<Name>,
        context: &mut Context<'_>,
    ) -> Result<Units, Refusal> {
        let Context { sender, now, options, rules, .. } = *context;
        self.require_party(context)?;
        let (bond, staked) = self.free_bond(bond, BondRole::Challenger, sender);
        let Some(tranche) = self.tranches.get_mut(&scope) else {
            return Err(Refusal::new(Rule::TrancheExists));
        };
        rules.require(Rule::TranchePaysOnce, !tranche.is_spent())?;
        let stage = match tranche.stage {
            Stage::Open { due: Some(due) }
                if now >= due && rules.reads(OtherReading::FrozenThreadDispute) =>
            {
                Stage::presumed(object, sender, &self.opening.conditions, now)
            }
            ref stage => stage.clone(),
        };
        let (Stage::Asserted { assert, claim, window_ends }, Some(process)) =
            (stage, self.opening.conditions.process)
        else {
            return Err(Refusal::new(Rule::DisputeOpenAssert));
        };
        rules.require(Rule::DisputeOtherParty, sender != assert.by)?;
        // §6.2.1 asks the formula path only for a party and a bond, so there a late dispute stands.
        let was_late = now >= window_ends;
        rules.require(Rule::DisputeInWindow, !was_late || process.split.is_some())?;
        rules.require_under(OtherReading::TimelyDispute, Rule::DisputeInWindow, || !was_late)?;
        rules.require(Rule::DisputeBonded, staked >= process.bond.size(tranche.amount))?;

        let dispute = Filing { object, by: sender, bond };
        tranche.stage = Stage::Disputed {
            assert,
            claim,
            window_ends,
            dispute,
            was_late,
            fee_due: process.arbiter_fee,
        };
        tranche.pending = Pending::begin(Transition::Disputed, sender, now, options, rules);
        self.stake(bond, scope);
        Ok(staked)
    }

    /// Funded, and with the performance bond posted if one is due.
    pub(in crate::machine) fn is_active(&self) -> bool {
        self.unfunded == 0
            && (self.performance_bond.is_some()
                || self.opening.conditions.schedule.performance_bond == 0)
    }

    /// The tranche named, or without a name every unpaid one. If all are paid, it is all of them.
    pub(in crate::machine) fn covered_by(
        &self,
        scope: Scope,
    ) -> impl Iterator<Item = (Scope, &Tranche)> {
        let is_named = scope.is_some() || self.tranches.contains_key(&None);
        let takes_paid = is_named || self.is_paid_out();
        let candidates = self.tranches.range(scope..).take(if is_named { 1 } else { usize::MAX });
        candidates
            .filter(move |(held, _)| !is_named || **held == scope)
            .filter(move |(_, tranche)| takes_paid || tranche.stage != Stage::Settled)
            .map(|(scope, tranche)| (*scope, tranche))
    }

    pub(super) fn has_tranche(&self, scope: Scope) -> bool {
        self.covered_by(scope).next().is_some()
    }

    pub(in crate::machine) fn is_paid_out(&self) -> bool {
        self.tranches.values().all(|tranche| tranche.stage == Stage::Settled)
    }
}
