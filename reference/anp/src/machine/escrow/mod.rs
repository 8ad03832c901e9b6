//! The settlement contract (§10.1). It sees only what a contract could: accounts, amounts, hashes
//! and time. It never sees an Object or a signature, and of a ruling only its anchor.

mod bonds;
mod call;
mod payout;
mod records;
mod rulings;
mod status;

use std::collections::BTreeMap;

pub use bonds::{Bond, BondRole};
pub use call::{Call, Conditions, FirstArbiter, Opening, Operation, RepairedOperation, Tiers};
pub use records::{Filing, Stage};
use rulings::Rulings;
pub use status::{Pending, Transition};

use super::deal::{Account, Directive, Event, Name, ObjectRef, Purpose, Scope, Shared, Units};
use crate::rules::{OtherReading, Refusal, Rule, Rulebook};
use crate::values::{Duration, Time};

/// Every escrow on one ledger.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Settlement {
    pub options: Options,
    pub escrows: BTreeMap<Name, Box<Escrow>>,
    rulings: Rulings,
    /// All that was ever deposited of each asset. While this fits, no other sum can overflow.
    deposited: BTreeMap<Name, Units>,
}

/// What the ledger's profile decides (§13).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Options {
    /// The status challenge window, under optimistic status enforcement (§6.5).
    pub status_window: Option<Duration>,
    /// How much of what is left of a slashed bond is burned (§10.3).
    pub burn_bps: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Escrow {
    pub opening: Shared<Opening>,
    /// What the payer has yet to deposit.
    pub unfunded: Units,
    pub tranches: BTreeMap<Scope, Tranche>,
    pub bonds: BTreeMap<Name, Bond>,
    pub performance_bond: Option<Name>,
    /// Each arbiter's bonds, so that a voided transition can find its maker's.
    pub arbiter_bonds: BTreeMap<Account, Vec<Name>>,
    /// The amount to which the provider has let the payer adjust each tranche.
    pub approved_amounts: BTreeMap<Scope, Units>,
    /// Each account's latest assent to a mutual settlement of each scope.
    pub assents: BTreeMap<(Scope, Account), Directive>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tranche {
    pub amount: Units,
    pub stage: Stage,
    pub pending: Option<Pending>,
}

/// All that surrounds one call.
pub(super) struct Context<'a> {
    pub(super) sender: Account,
    pub(super) now: Time,
    pub(super) options: Options,
    pub(super) rules: &'a Rulebook,
    pub(super) events: &'a mut Vec<Event>,
}

impl Context<'_> {
    pub(super) fn pay(&mut self, to: Account, amount: Units, purpose: Purpose) {
        if amount > 0 {
            self.events.push(Event::Paid { to, amount, purpose });
        }
    }
}

impl Settlement {
    /// Opens an escrow, or has `perform` make `call` on one. Gives the bond that it staked, if it
    /// recorded an assert or a dispute.
    pub(super) fn call(
        &mut self,
        call: &Call,
        heeds_anchors: bool,
        context: &mut Context<'_>,
        perform: impl FnOnce(&mut Escrow, &mut Context<'_>) -> Result<Units, Refusal>,
    ) -> Result<Units, Refusal> {
        let Context { now, rules, .. } = *context;
        if let Operation::Open(opening) = &call.operation {
            rules.require(Rule::EscrowUniqueId, !self.escrows.contains_key(&call.escrow))?;
            self.escrows.insert(call.escrow, Escrow::open(opening, rules)?.into());
            return Ok(0);
        }
        let escrow = self.escrows.get_mut(&call.escrow).ok_or(Refusal::new(Rule::EscrowExists))?;
        let (asset, deposit) = (escrow.opening.asset, escrow.deposit_of(&call.operation));
        let before = self.deposited.get(&asset).copied().unwrap_or(0);
        Refusal::unless(Rule::EscrowNoOverflow, before.checked_add(deposit).is_some())?;
        if heeds_anchors {
            self.rulings.check(call, escrow, rules)?;
        }

        let settled = Rulings::settled_by(call, escrow);
        let staked = perform(escrow, context)?;
        self.rulings.note(call, escrow, &settled, now);
        if deposit > 0 {
            self.deposited.insert(asset, before + deposit);
            context.events.push(Event::Deposited(deposit));
        }
        Ok(staked)
    }

    /// The contract sees the anchor of a ruling, and never its Object.
    pub(super) fn hear_of_ruling(&mut self, thread: Name, ruling: ObjectRef, now: Time) {
        self.rulings.hear(thread, ruling, now);
    }

    pub(super) fn forget_the_past(&mut self) {
        self.rulings = Rulings::default();
        self.deposited.clear();
    }

    pub fn escrow(&self, name: Name) -> Option<&Escrow> {
        self.escrows.get(&name).map(|escrow| &**escrow)
    }
}

impl Escrow {
    /// `escrow.open`: records the bindings and the conditions. No money moves.
    pub(super) fn open(opening: &Shared<Opening>, rules: &Rulebook) -> Result<Self, Refusal> {
        let Conditions { payer, provider, schedule, process, .. } = &opening.conditions;
        let is_bound =
            |account| opening.parties.iter().filter(|(_, bound)| bound == account).count() == 1;
        let accounts: std::collections::BTreeSet<_> =
            opening.parties.iter().map(|(_, account)| account).collect();
        let distinct = accounts.len() == opening.parties.len() && payer != provider;
        rules.require(Rule::EscrowBindings, distinct && is_bound(payer) && is_bound(provider))?;

        let tranche = |(scope, amount)| {
            (scope, Tranche::new(amount, Stage::Open { due: schedule.due(scope) }))
        };
        let tranches: BTreeMap<_, _> = schedule.tranches().map(tranche).collect();
        rules.require(Rule::MilestoneUniqueId, tranches.len() == schedule.tranches().count())?;
        let sum =
            schedule.tranches().try_fold(0, |sum: Units, (_, amount)| sum.checked_add(amount));
        rules.require(Rule::MilestoneSum, sum == Some(schedule.amount))?;
        if let Some(split) = process.and_then(|process| process.split) {
            split.require_whole(rules)?;
        }

        let (bonds, arbiter_bonds, approved_amounts, assents) = Default::default();
        Ok(Self {
            opening: opening.clone(),
            unfunded: schedule.amount,
            tranches,
            bonds,
            performance_bond: None,
            arbiter_bonds,
            approved_amounts,
            assents,
        })
    }

    /// Every call but `escrow.open`.
    pub(super) fn call(
        &mut self,
        operation: &Operation,
        context: &mut Context<'_>,
    ) -> Result<Units, Refusal> {
        match *operation {
            Operation::Assert { object, scope, claim, bond } => {
                return self.record_assert(object, scope, claim, bond, context);
            }
            Operation::Dispute { object, scope, bond } => {
                return self.record_dispute(object, scope, bond, context);
            }
            Operation::Open(_) => Err(Refusal::new(Rule::EscrowUniqueId)),
            Operation::Fund(amount) => self.fund(amount, context),
            Operation::Repaired(ref operation) => Err(operation.unknown()),
            Operation::Adjust { scope, amount } => self.adjust(scope, amount, context),
            Operation::ApproveAdjustment { scope, amount } => {
                self.approve_adjustment(scope, amount, context)
            }
            Operation::ApproveSettlement(directive) => self.approve_settlement(directive, context),
            Operation::Settle(directive) => self.settle(directive, context),
            Operation::PostBond { bond, role, amount, asset } => {
                self.post_bond(bond, role, amount, asset, context)
            }
            Operation::SlashBond { bond, directive, harm, harmed } => {
                self.slash_bond(bond, directive, harm, harmed, context)
            }
            Operation::ReleaseBond(bond) => self.release_bond(bond, context),
            Operation::ChallengeStatus { scope, bond } => {
                self.challenge_status(scope, bond, context)
            }
            Operation::ResolveStatus { scope, upheld } => {
                self.resolve_status(scope, upheld, context)
            }
            Operation::FinalizeStatus(scope) => self.finalize_status(scope, context),
        }?;
        Ok(0)
    }

    fn deposit_of(&self, operation: &Operation) -> Units {
        match *operation {
            Operation::Fund(amount) | Operation::PostBond { amount, .. } => amount,
            Operation::Adjust { scope, amount } => {
                self.tranches.get(&scope).map_or(0, |tranche| amount.saturating_sub(tranche.amount))
            }
            _ => 0,
        }
    }

    fn fund(
        &mut self,
        amount: Units,
        Context { sender, rules, .. }: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        rules.require(Rule::FundByPayer, *sender == self.opening.conditions.payer)?;
        rules.require(Rule::FundNoExcess, amount <= self.unfunded)?;
        rules.require_under(OtherReading::FundAtOpening, Rule::EscrowFunded, || {
            amount >= self.unfunded
        })?;
        self.unfunded = self.unfunded.saturating_sub(amount);
        Ok(())
    }

    fn approve_adjustment(
        &mut self,
        scope: Scope,
        amount: Units,
        Context { sender, rules, .. }: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        rules.require(Rule::AdjustByConsent, *sender == self.opening.conditions.provider)?;
        Refusal::unless(Rule::TrancheExists, self.tranches.contains_key(&scope))?;
        self.approved_amounts.insert(scope, amount);
        Ok(())
    }

    /// `escrow.adjust`: the contract cannot read the amend, so it asks both sides. Even a top-up
    /// needs the provider, since bonds and penalties grow with the tranche.
    fn adjust(
        &mut self,
        scope: Scope,
        amount: Units,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let (payer, rules) = (self.opening.conditions.payer, context.rules);
        rules.require(Rule::EscrowFunded, self.unfunded == 0)?;
        let Some(tranche) = self.tranches.get_mut(&scope) else {
            return Err(Refusal::new(Rule::TrancheExists));
        };
        rules.require(Rule::TranchePaysOnce, !tranche.is_spent())?;
        rules.require(
            Rule::AdjustByConsent,
            context.sender == payer && self.approved_amounts.get(&scope) == Some(&amount),
        )?;
        context.pay(payer, tranche.amount.saturating_sub(amount), Purpose::Refund);
        tranche.amount = amount;
        self.approved_amounts.remove(&scope);
        // Assent was given to shares of another amount.
        self.assents.retain(|(assented, _), _| assented.is_some() && *assented != scope);
        Ok(())
    }

    /// `escrow.approve_settlement`: one bound account assents to one exact directive.
    fn approve_settlement(
        &mut self,
        directive: Directive,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        self.require_party(context)?;
        Refusal::unless(Rule::TrancheExists, self.has_tranche(directive.scope))?;
        self.assents.insert((directive.scope, context.sender), directive);
        Ok(())
    }

    /// §10.3: the on-chain half of the authorized-writer rule.
    pub(super) fn require_party(&self, context: &Context<'_>) -> Result<(), Refusal> {
        context.rules.require(Rule::EscrowBoundAccount, self.is_party(context.sender))
    }

    pub(super) fn is_party(&self, account: Account) -> bool {
        self.opening.parties.iter().any(|(_, bound)| *bound == account)
    }

    /// The sum of its tranches, paid or not.
    pub fn total(&self) -> Units {
        self.tranches.values().fold(0, |sum, tranche| sum.saturating_add(tranche.amount))
    }

    /// What it holds now, apart from bonds.
    pub fn balance(&self) -> Units {
        let unpaid = self.tranches.values().filter(|tranche| tranche.stage != Stage::Settled);
        unpaid
            .fold(0, |sum: Units, tranche| sum.saturating_add(tranche.amount))
            .saturating_sub(self.unfunded)
    }

    /// Whether exactly `amount` of `asset` lies in it, with nothing yet claimed.
    pub(super) fn holds_in_full(&self, asset: Name, amount: Units) -> bool {
        let untouched = self
            .tranches
            .values()
            .all(|tranche| !tranche.is_spent() && matches!(tranche.stage, Stage::Open { .. }));
        untouched && self.unfunded == 0 && (self.opening.asset, self.total()) == (asset, amount)
    }

    /// What it holds in bonds.
    pub fn bonded(&self) -> Units {
        self.bonds.values().fold(0, |sum, bond| sum.saturating_add(bond.amount))
    }

    pub fn performance_collateral(&self) -> Units {
        self.performance_bond.and_then(|name| self.bonds.get(&name)).map_or(0, |bond| bond.amount)
    }

    pub(super) fn deadlines(&mut self, visit: &mut dyn FnMut(&mut Time)) {
        for Tranche { stage, pending, .. } in self.tranches.values_mut() {
            pending.iter_mut().for_each(|pending| visit(&mut pending.final_at));
            match stage {
                Stage::Open { due } => due.iter_mut().for_each(&mut *visit),
                Stage::Asserted { window_ends, .. } | Stage::Disputed { window_ends, .. } => {
                    visit(window_ends)
                }
                Stage::Settled => {}
            }
        }
    }
}

impl Tranche {
    pub(super) fn new(amount: Units, stage: Stage) -> Self {
        Self { amount, stage, pending: None }
    }

    /// It is paid, or its payment waits only for the status window.
    pub(super) fn is_spent(&self) -> bool {
        self.stage == Stage::Settled
            || matches!(self.pending, Some(Pending { transition: Transition::Enforced(_), .. }))
    }
}
