//! What a repaired contract hears of its Thread. As written, it hears nothing.
//!
//! Several repairs make more kinds of anchor readable to the contract, which would then run the
//! clocks of §7.4 and §9.4 itself, from accounts, numbers and time. Here it reads their results off
//! the Thread, so that there is still one copy of those rules.

use super::{Context, Escrow, Stage, Tranche};
use crate::machine::{
    self, Basis, Contract, Directive, Execution, Name, Phase, Purpose, Scope, Thread,
};
use crate::{Refusal, Rule, Rulebook};

/// Where an escrow stands with the Thread that it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Link {
    /// The rules have no repair, or the ledger has no such Thread.
    Unheard,
    Waiting,
    Executed,
}

impl Escrow {
    /// Lets this escrow, whose id is `name`, hear where `thread` stands now.
    pub fn follow(&mut self, name: Name, thread: &Thread, rules: &Rulebook) {
        let Some(contract) = thread.contract().filter(|_| rules.has_repairs()) else { return };
        let is_executed = contract
            .execution()
            .is_some_and(|execution| execution.is_funded() && execution.escrow() == Some(name));
        if !is_executed && self.link != Link::Executed {
            self.link = Link::Waiting;
            return;
        }
        self.link = Link::Executed;
        if rules.has(Rule::AmendUpdatesConditions) {
            self.adopt(contract.terms_object, &contract.terms);
        }
        for (scope, tranche) in &mut self.tranches {
            tranche.award = award(contract, *scope, rules).filter(|_| !tranche.is_spent());
        }
    }

    /// `escrow.cancel`: an escrow that backs no Thread gives every deposit back.
    pub(super) fn cancel(&mut self, context: &mut Context<'_>) -> Result<(), Refusal> {
        if !context.rules.has(Rule::CancelEscrow) {
            return Err(Refusal::new(Rule::CancelEscrow).because("§10.1 has no such call"));
        }
        self.require_party(context)?;
        context.rules.require(Rule::CancelEscrow, self.link == Link::Waiting)?;
        context.rules.require(Rule::TranchePaysOnce, !self.is_paid_out())?;
        context.pay(self.opening.conditions.payer, self.balance(), Purpose::Refund);
        for bond in std::mem::take(&mut self.bonds).into_values() {
            context.pay(bond.owner, bond.amount, Purpose::ReturnedBond);
        }
        self.unfunded = 0;
        self.assents.clear();
        self.tranches.values_mut().for_each(|tranche| *tranche = Tranche::new(0, Stage::Settled));
        Ok(())
    }
}

impl Tranche {
    pub(super) fn require_unwaived(&self, rules: &Rulebook) -> Result<(), Refusal> {
        let is_waived = self.award.is_some_and(|award| award.basis == Basis::Mutual);
        rules.require(Rule::WaiverBarsOtherPayouts, !is_waived)
    }
}

fn award(contract: &Contract, scope: Scope, rules: &Rulebook) -> Option<Directive> {
    match (&contract.phase, contract.execution()) {
        (&Phase::Rescinded { rescind, unpaid: Some((_, split)) }, _) => {
            Some(Directive { basis: Basis::Mutual, anchor: rescind, scope: None, split })
        }
        (_, Some(Execution::Executed { tranches, .. })) => {
            let machine::Tranche::Finalized(award) = tranches.get(&scope)? else { return None };
            let (basis, anchor, split) = award.terms(rules)?;
            Some(Directive { basis, anchor, scope, split })
        }
        _ => None,
    }
}
