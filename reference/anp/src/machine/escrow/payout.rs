//! `escrow.settle`: the precondition of each basis (§6.2.1), and who then gets what (§10.3).

use super::{Context, Escrow, Link, Pending, Stage, Tranche, Transition};
use crate::machine::terms::share;
use crate::machine::{Account, Basis, Directive, Event, Purpose, Scope, Split, Units};
use crate::{OtherReading, Refusal, Rule};

impl Escrow {
    pub(super) fn settle(
        &mut self,
        directive: Directive,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let Context { sender, now, options, rules, .. } = *context;
        rules.require(Rule::EscrowFunded, self.unfunded == 0)?;
        directive.split.require_whole(rules)?;
        // Only everyone together can settle several milestones at once, as a rescind does.
        let covered = self.covered_by(directive.scope);
        let is_named = directive.basis == Basis::Mutual || covered == [directive.scope];
        rules.require(Rule::TrancheExists, is_named && !covered.is_empty())?;
        for tranche in covered.iter().filter_map(|scope| self.tranches.get(scope)) {
            // Nothing times a status challenge out, so the parties together can end one.
            let is_overruled = directive.basis == Basis::Mutual
                && tranche.pending.is_some_and(|pending| pending.challenger.is_some());
            rules.require(Rule::TranchePaysOnce, !tranche.is_spent() || is_overruled)?;
            self.require_basis(tranche, directive, context)?;
        }

        self.assents.retain(|(scope, _), _| *scope != directive.scope);
        for scope in covered {
            match (
                self.tranches.get_mut(&scope),
                Pending::begin(Transition::Enforced(directive), sender, now, options, rules),
            ) {
                (Some(tranche), pending @ Some(_)) => tranche.pending = pending,
                _ => self.pay_out(scope, directive, sender, context),
            }
        }
        Ok(())
    }

    fn require_basis(
        &self,
        tranche: &Tranche,
        directive: Directive,
        context: &Context<'_>,
    ) -> Result<(), Refusal> {
        let (Context { sender, now, rules, .. }, conditions) = (context, &self.opening.conditions);
        let formula = conditions.process.and_then(|process| process.split);
        let (is_awarded, by_a_party) = (tranche.award == Some(directive), self.is_party(*sender));
        if directive.basis != Basis::Mutual {
            tranche.require_unwaived(rules)?;
        }
        match (directive.basis, &tranche.stage) {
            // The contract can read neither the ruling nor an appeal: an arbiter's word is all it has.
            (Basis::Ruling, Stage::Disputed { .. }) => {
                rules.require(Rule::SmallClaimsNoForum, formula.is_none())?;
                tranche.require_dispute_final(*now, rules)?;
                rules.require(Rule::FinalRulingOnly, is_awarded || self.link == Link::Unheard)?;
                let steps_in = by_a_party && is_awarded && rules.has(Rule::PartyEnforcesRuling);
                rules.require(Rule::EnforceSigner, steps_in || conditions.arbiters.contains(sender))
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
                let steps_in = by_a_party && rules.has(Rule::PartyEnforcesAssert);
                rules.require(Rule::EnforceSigner, steps_in || *sender == assert.by)
            }
            (Basis::Mutual, _) if is_awarded && rules.has(Rule::WaiverIsAssent) => {
                rules.require(Rule::EnforceSigner, by_a_party)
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
                rules.require(Rule::AssentNeedsWaiver, is_awarded || self.link == Link::Unheard)?;
                rules.require(Rule::EnforceSigner, by_a_party)
            }
            (Basis::Formula, Stage::Disputed { dispute, .. }) => {
                rules.require(Rule::FormulaSmallClaimsOnly, formula.is_some() || is_awarded)?;
                tranche.require_dispute_final(*now, rules)?;
                rules.require(Rule::EnforceBasis, directive.anchor == dispute.object)?;
                rules.require(
                    Rule::EnforceMatches,
                    formula.is_none_or(|formula| directive.split == formula),
                )?;
                rules.require(Rule::EnforceSigner, by_a_party)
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
        (tranche.pending, tranche.award) = (None, None);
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
            // The contract cannot tell which arbiter's account ruled, unless that account enforces.
            let is_unclaimed = self.is_party(enforcer) && rules.has(Rule::PartyEnforcesRuling);
            let mut fee = Debt { due: if is_unclaimed { 0 } else { fee_due }, paid: 0 };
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
            context
                .events
                .extend((fee.due > 0).then_some(Event::Deficit { of: loser.by, amount: fee.due }));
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
