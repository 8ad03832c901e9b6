//! `escrow.settle`: the precondition of each basis (§6.2.1), and who then gets what (§10.3).

use super::{Context, Escrow, Pending, Stage, Tranche, Transition};
use crate::machine::deal::{Account, Basis, Directive, Event, Purpose, Scope, Split, Units, share};
use crate::rules::{OtherReading, Refusal, Rule};

impl Escrow {
    pub(super) fn settle(
        &mut self,
        directive: Directive,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        self.require_payable(directive, context.sender, context)?;
        self.enforce(directive, context);
        Ok(())
    }

    /// Whether `sender` may have the tranches that `directive` covers paid by it.
    pub(in crate::machine) fn require_payable(
        &self,
        directive: Directive,
        sender: Account,
        context: &Context<'_>,
    ) -> Result<(), Refusal> {
        let rules = context.rules;
        rules.require(Rule::EscrowFunded, self.unfunded == 0)?;
        directive.split.require_whole(rules)?;
        // Only everyone together can settle several milestones at once, as a rescind does.
        let is_named =
            directive.basis == Basis::Mutual || self.tranches.contains_key(&directive.scope);
        Refusal::unless(Rule::TrancheExists, is_named && self.has_tranche(directive.scope))?;
        for (_, tranche) in self.covered_by(directive.scope) {
            // Nothing times a status challenge out, so the parties together can end one.
            let is_overruled = directive.basis == Basis::Mutual
                && tranche.pending.is_some_and(|pending| pending.challenger.is_some());
            rules.require(Rule::TranchePaysOnce, !tranche.is_spent() || is_overruled)?;
            self.require_basis(tranche, directive, sender, context)?;
        }
        Ok(())
    }

    /// Pays at once, or once the profile's status window has passed.
    pub(in crate::machine) fn enforce(&mut self, directive: Directive, context: &mut Context<'_>) {
        let Context { sender, now, options, rules, .. } = *context;
        let pending = Pending::begin(Transition::Enforced(directive), sender, now, options, rules);
        self.assents.retain(|(scope, _), _| *scope != directive.scope);
        for scope in Vec::from_iter(self.covered_by(directive.scope).map(|(scope, _)| scope)) {
            match self.tranches.get_mut(&scope) {
                Some(tranche) if pending.is_some() => tranche.pending = pending,
                _ => self.pay_out(scope, directive, sender, context),
            }
        }
    }

    /// §6.2.1's four bases.
    fn require_basis(
        &self,
        tranche: &Tranche,
        directive: Directive,
        sender: Account,
        context: &Context<'_>,
    ) -> Result<(), Refusal> {
        let (Context { now, rules, .. }, conditions) = (context, &self.opening.conditions);
        let formula = conditions.process.and_then(|process| process.split);
        match (directive.basis, &tranche.stage) {
            // The contract can read neither the ruling nor an appeal: an arbiter's word is all it has.
            (Basis::Ruling, Stage::Disputed { .. }) => {
                rules.require(Rule::SmallClaimsNoForum, formula.is_none())?;
                tranche.require_dispute_final(*now, rules)?;
                rules.require(Rule::EnforceSigner, conditions.arbiters.contains(&sender))
            }
            (
                Basis::Uncontested,
                Stage::Asserted { assert, claim, window_ends }
                | Stage::Disputed { assert, claim, window_ends, .. },
            ) => {
                match tranche.stage {
                    Stage::Disputed { was_late: false, .. } => {
                        rules.forbid(Rule::EnforceUndisputed)?
                    }
                    _ => rules.require(Rule::EnforceWindowElapsed, now >= window_ends)?,
                }
                rules.require(Rule::EnforceBasis, directive.anchor == assert.object)?;
                rules.require(Rule::EnforceMatches, directive.split == claim.split())?;
                rules.require(Rule::EnforceSigner, sender == assert.by)
            }
            (Basis::Mutual, _) => {
                let assented = |account: &Account| self.assents.get(&(directive.scope, *account));
                let mut assents = self.opening.parties.iter().map(|(_, account)| assented(account));
                rules.require(
                    Rule::MutualAllAssent,
                    assents.clone().all(|assent| assent.is_some()),
                )?;
                rules.require(
                    Rule::MutualSameDirective,
                    assents.all(|assent| assent.is_none_or(|assent| *assent == directive)),
                )?;
                rules.require(Rule::EnforceSigner, self.is_party(sender))
            }
            (Basis::Formula, Stage::Disputed { dispute, .. }) => {
                rules.require(Rule::FormulaSmallClaimsOnly, formula.is_some())?;
                tranche.require_dispute_final(*now, rules)?;
                rules.require(Rule::EnforceBasis, directive.anchor == dispute.object)?;
                rules.require(
                    Rule::EnforceMatches,
                    formula.is_none_or(|formula| directive.split == formula),
                )?;
                rules.require(Rule::EnforceSigner, self.is_party(sender))
            }
            (Basis::Formula, _) => rules.forbid(Rule::FormulaNeedsDispute),
            (Basis::Ruling | Basis::Uncontested, _) => rules.forbid(Rule::EnforceWhenFinal),
        }
    }

    /// Release, refund and penalty in one step. Every unit of the tranche goes to one side.
    pub(super) fn pay_out(
        &mut self,
        scope: Scope,
        directive: Directive,
        enforcer: Account,
        context: &mut Context<'_>,
    ) {
        let Some(tranche) = self.tranches.get_mut(&scope) else { return };
        let (amount, stage) =
            (tranche.amount, std::mem::replace(&mut tranche.stage, Stage::Settled));
        tranche.pending = None;
        let (payer, provider, rules) =
            (self.opening.conditions.payer, self.opening.conditions.provider, context.rules);

        let mut release = if rules.reads(OtherReading::RemainderToProvider) {
            amount - share(amount, directive.split.refund_bps)
        } else {
            share(amount, directive.split.release_bps)
        };
        let mut refund = if rules.has(Rule::PayoutWholeTranche) {
            amount - release
        } else {
            share(amount, directive.split.refund_bps)
        };
        if rules.has(Rule::PayoutPenalty) {
            let mut penalty = Debt { due: share(amount, directive.split.penalty_bps), paid: 0 };
            if rules.reads(OtherReading::PenaltyFromRelease) {
                penalty.draw_on(&mut release);
            }
            penalty.draw_on(&mut self.take_from_bond(self.performance_bond, penalty.due));
            context.pay(payer, penalty.paid, Purpose::Penalty);
        }

        if let (Basis::Ruling, Stage::Disputed { assert, claim, dispute, fee_due, .. }) =
            (directive.basis, stage)
        {
            // §9.4: a challenge has succeeded unless the ruling grants the assert in full.
            let shortfall = directive.split.release_bps.abs_diff(claim.split().release_bps);
            let stands = directive.split == claim.split()
                || (rules.reads(OtherReading::LoserByMajority) && shortfall <= Split::WHOLE / 2);
            let (loser, winner) = if stands { (dispute, assert) } else { (assert, dispute) };
            let mut fee = Debt { due: fee_due, paid: 0 };
            if rules.has(Rule::BondForfeit) {
                let mut forfeited = self.take_from_bond(loser.bond, Units::MAX);
                fee.draw_on(&mut forfeited);
                let rest = context.burn_part_of(forfeited);
                context.pay(winner.by, rest, Purpose::ForfeitedBond);
            }
            // §10.3: then the loser's share of the escrow, then its performance bond.
            if rules.has(Rule::FeeShortfall) && loser.by == payer {
                fee.draw_on(&mut refund);
            }
            if rules.has(Rule::FeeShortfall) && loser.by == provider {
                fee.draw_on(&mut release);
                fee.draw_on(&mut self.take_from_bond(self.performance_bond, fee.due));
            }
            context.pay(enforcer, fee.paid, Purpose::ArbiterFee);
            if fee.due > 0 {
                context.events.push(Event::Deficit { of: loser.by, amount: fee.due });
            }
        }
        context.pay(provider, release, Purpose::Release);
        context.pay(payer, refund, Purpose::Refund);
    }
}

struct Debt {
    due: Units,
    paid: Units,
}

impl Debt {
    fn draw_on(&mut self, source: &mut Units) {
        let drawn = self.due.min(*source);
        *source -= drawn;
        self.due -= drawn;
        self.paid += drawn;
    }
}
