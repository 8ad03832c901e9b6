//! Optimistic status enforcement (§6.5). A contract that cannot verify post-quantum signatures lets
//! `disputed` and `enforced` wait out a short window, in which anyone with a stake can object.

use super::{BondRole, Context, Escrow, Options, Stage, Tranche};
use crate::machine::deal::{Account, Directive, Name, Purpose, Scope, Units};
use crate::rules::{Refusal, Rule, Rulebook};
use crate::values::Time;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pending {
    pub transition: Transition,
    pub by: Account,
    pub final_at: Time,
    pub challenger: Option<Account>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Transition {
    /// It freezes the tranche at once; otherwise a late dispute could be outrun by the enforce.
    Disputed,
    Enforced(Directive),
}

impl Pending {
    /// `None` if the profile lets the transition take effect at once.
    pub(super) fn begin(
        transition: Transition,
        by: Account,
        now: Time,
        options: Options,
        rules: &Rulebook,
    ) -> Option<Self> {
        let window = options.status_window.filter(|_| rules.has(Rule::OptimisticDelay))?;
        Some(Self { transition, by, final_at: now + window, challenger: None })
    }

    fn is_final(&self, now: Time) -> bool {
        now >= self.final_at && self.challenger.is_none()
    }
}

impl Tranche {
    pub(in crate::machine) fn require_dispute_final(
        &self,
        now: Time,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        rules.require(
            Rule::OptimisticFinal,
            self.pending.is_none_or(|pending| pending.is_final(now)),
        )
    }
}

impl Escrow {
    /// A party, or a bonded watcher, says that the transition has no valid Object behind it.
    pub(super) fn challenge_status(
        &mut self,
        scope: Scope,
        bond: Option<Name>,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let Context { sender, now, rules, .. } = *context;
        let (bond, staked) = self.free_bond(bond, BondRole::Watcher, sender);
        rules.require(Rule::OptimisticChallenger, self.is_party(sender) || staked > 0)?;
        let pending = self.tranches.get_mut(&scope).and_then(|tranche| tranche.pending.as_mut());
        let maker = pending.as_ref().map(|pending| pending.by);
        let arbiters = &self.opening.conditions.arbiters;
        rules.require(Rule::OptimisticNeedsForum, arbiters.iter().any(|it| Some(*it) != maker))?;
        let pending = pending.ok_or(Refusal::new(Rule::OptimisticInWindow))?;
        rules.require(
            Rule::OptimisticInWindow,
            now < pending.final_at && pending.challenger.is_none(),
        )?;
        pending.challenger = Some(sender);
        self.stake(bond, scope);
        Ok(())
    }

    /// The forum decides. A challenge that is upheld voids the transition and costs its maker's bond.
    pub(super) fn resolve_status(
        &mut self,
        scope: Scope,
        upheld: bool,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let Context { sender, now, rules, .. } = *context;
        let is_arbiter = self.opening.conditions.arbiters.contains(&sender);
        let tranche = self.tranches.get_mut(&scope);
        let Some((Some(pending @ Pending { challenger: Some(challenger), .. }), tranche)) =
            tranche.map(|tranche| (tranche.pending, tranche))
        else {
            return Err(Refusal::new(Rule::OptimisticResolver));
        };
        rules.require(Rule::OptimisticResolver, is_arbiter && sender != pending.by)?;
        if !upheld || !rules.has(Rule::OptimisticVoids) {
            tranche.pending = Some(Pending { final_at: now, challenger: None, ..pending });
            return Ok(());
        }

        tranche.pending = None;
        let filings = match tranche.stage {
            Stage::Asserted { assert, .. } => vec![assert],
            Stage::Disputed { assert, dispute, .. } => vec![assert, dispute],
            Stage::Open { .. } | Stage::Settled => Vec::new(),
        };
        if let (Transition::Disputed, Stage::Disputed { assert, claim, window_ends, .. }) =
            (pending.transition, tranche.stage.clone())
        {
            tranche.stage = Stage::Asserted { assert, claim, window_ends };
        }
        let mut bonds = self.arbiter_bonds.remove(&pending.by).unwrap_or_default();
        bonds.retain(|name| {
            self.bonds
                .get(name)
                .is_some_and(|bond| (bond.owner, bond.role) == (pending.by, BondRole::Arbiter))
        });
        bonds.extend(
            filings
                .iter()
                .filter(|filing| filing.by == pending.by)
                .filter_map(|filing| filing.bond),
        );
        let slashed = bonds.into_iter().fold(0, |sum: Units, name| {
            sum.saturating_add(self.take_from_bond(Some(name), Units::MAX))
        });
        let rest = context.burn_part_of(slashed);
        context.pay(challenger, rest, Purpose::ForfeitedBond);
        Ok(())
    }

    /// A contract does nothing by itself, so someone must ask for the payment that has become final.
    pub(super) fn finalize_status(
        &mut self,
        scope: Scope,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let pending = self.tranches.get(&scope).and_then(|tranche| tranche.pending);
        let Some(pending @ Pending { transition: Transition::Enforced(directive), by, .. }) =
            pending
        else {
            return Err(Refusal::new(Rule::OptimisticFinal));
        };
        context.rules.require(Rule::OptimisticFinal, pending.is_final(context.now))?;
        self.pay_out(scope, directive, by, context);
        Ok(())
    }
}
