//! Bonds: held by the contract, never by a counterparty, until their duty ends (§10.3).

use super::{Context, Escrow, Stage};
use crate::machine::deal::{Account, Basis, Directive, Event, Name, Purpose, Scope, Units, share};
use crate::rules::{Refusal, Rule};
use crate::spelling::named_enum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bond {
    pub owner: Account,
    pub role: BondRole,
    pub amount: Units,
    /// The tranche on whose assert, dispute or status challenge it has been staked.
    pub staked_on: Option<Scope>,
}

named_enum! {
    pub enum BondRole {
        Performance = "performance",
        Asserter = "asserter",
        Challenger = "challenger",
        Arbiter = "arbiter",
        Notary = "notary",
        Watcher = "watcher",
    }
}

impl BondRole {
    /// Whether a bond in this role answers for the whole escrow, and not for one act.
    fn is_standing(self) -> bool {
        matches!(self, Self::Performance | Self::Arbiter | Self::Notary)
    }
}

impl Escrow {
    pub(super) fn post_bond(
        &mut self,
        name: Name,
        role: BondRole,
        amount: Units,
        asset: Name,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let (Context { sender, rules, .. }, conditions) = (&*context, &self.opening.conditions);
        rules.require(
            Rule::BondUniqueId,
            !self.bonds.contains_key(&name) && self.performance_bond != Some(name),
        )?;
        rules.require(Rule::BondAsset, asset == self.opening.asset)?;
        match role {
            BondRole::Asserter | BondRole::Challenger => self.require_party(context)?,
            BondRole::Performance => {
                let is_due = self.performance_bond.is_none()
                    && amount >= conditions.schedule.performance_bond;
                rules.require(Rule::BondPerformance, *sender == conditions.provider && is_due)?;
                self.performance_bond = Some(name);
            }
            BondRole::Arbiter => self.arbiter_bonds.entry(*sender).or_default().push(name),
            BondRole::Notary | BondRole::Watcher => {}
        }
        self.bonds.insert(name, Bond { owner: *sender, role, amount, staked_on: None });
        Ok(())
    }

    /// `bond.slash`: the harmed are made whole first, then the arbiter is paid. Part of the rest is
    /// burned. The remainder stays in the bond, which may still owe a penalty or be forfeited.
    pub(super) fn slash_bond(
        &mut self,
        name: Name,
        directive: Directive,
        harm: Units,
        harmed: Account,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let Context { sender, now, rules, .. } = *context;
        let bond = *self.bonds.get(&name).ok_or(Refusal::new(Rule::BondExists))?;
        rules.require(Rule::SlashByArbiter, self.opening.conditions.arbiters.contains(&sender))?;
        rules.require(
            Rule::SlashAtStake,
            bond.role.is_standing() || bond.staked_on == Some(directive.scope),
        )?;
        rules.require(Rule::SlashToParty, self.is_party(harmed) && harmed != bond.owner)?;
        let tranche = self.tranches.get_mut(&directive.scope).filter(|tranche| !tranche.is_spent());
        if let Some(tranche) = &tranche {
            tranche.require_dispute_final(now, rules)?;
        }
        let fee_due = match (directive.basis, tranche.map(|tranche| &mut tranche.stage)) {
            (Basis::Ruling, Some(Stage::Disputed { fee_due, .. })) => fee_due,
            _ => {
                rules.forbid(Rule::SlashByRuling)?;
                &mut 0
            }
        };

        let compensation =
            if rules.has(Rule::SlashProvenHarm) { harm.min(bond.amount) } else { bond.amount };
        let fee = (bond.amount - compensation).min(*fee_due);
        *fee_due -= fee;
        context.pay(harmed, compensation, Purpose::Compensation);
        context.pay(sender, fee, Purpose::ArbiterFee);
        let rest = context.burn_part_of(bond.amount - compensation - fee);
        self.take_from_bond(Some(name), bond.amount - rest);
        Ok(())
    }

    /// `bond.release`: once a bond answers for nothing more, it goes back to whoever posted it.
    pub(super) fn release_bond(
        &mut self,
        name: Name,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let bond = *self.bonds.get(&name).ok_or(Refusal::new(Rule::BondExists))?;
        let is_discharged = match bond.staked_on {
            Some(scope) => {
                self.tranches.get(&scope).is_none_or(|tranche| tranche.stage == Stage::Settled)
            }
            None if self.is_paid_out() => true,
            // Until it is staked or the escrow is funded, only its owner may take it back.
            None => context.sender == bond.owner && (!bond.role.is_standing() || self.unfunded > 0),
        };
        context.rules.require(Rule::BondDischarged, is_discharged)?;
        self.performance_bond.take_if(|posted| *posted == name && self.unfunded > 0);
        self.bonds.remove(&name);
        context.pay(bond.owner, bond.amount, Purpose::ReturnedBond);
        Ok(())
    }

    /// The named bond and its amount, if `owner` posted it in this role and has not staked it yet.
    pub(super) fn free_bond(
        &self,
        name: Option<Name>,
        role: BondRole,
        owner: Account,
    ) -> (Option<Name>, Units) {
        let bond = name.and_then(|name| self.bonds.get(&name));
        let bond =
            bond.filter(|bond| (bond.owner, bond.role, bond.staked_on) == (owner, role, None));
        bond.map_or((None, 0), |bond| (name, bond.amount))
    }

    pub(super) fn stake(&mut self, name: Option<Name>, scope: Scope) {
        if let Some(bond) = name.and_then(|name| self.bonds.get_mut(&name)) {
            bond.staked_on = Some(scope);
        }
    }

    /// Takes up to `wanted` out of a bond. An emptied bond stays on record until it is released, so
    /// that its id cannot come to name another.
    pub(super) fn take_from_bond(&mut self, name: Option<Name>, wanted: Units) -> Units {
        let Some(bond) = name.and_then(|name| self.bonds.get_mut(&name)) else { return 0 };
        let taken = wanted.min(bond.amount);
        bond.amount -= taken;
        taken
    }
}

impl Context<'_> {
    /// §10.3: burning keeps a colluding pair from recycling a slashed bond. Gives what is left.
    pub(super) fn burn_part_of(&mut self, amount: Units) -> Units {
        let burned =
            if self.rules.has(Rule::SlashBurn) { share(amount, self.options.burn_bps) } else { 0 };
        if burned > 0 {
            self.events.push(Event::Burned(burned));
        }
        amount - burned
    }
}
