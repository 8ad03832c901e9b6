//! A ledger with one Thread and one escrow, beside the ghost.

use anp_reference::machine::deal::{Event, Scope, Units};
use anp_reference::machine::escrow::{self, Escrow, Pending, Stage, Transition};
use anp_reference::machine::thread::{Award, Execution, Phase, Thread, Tranche};
use anp_reference::machine::{Entry, Ledger};
use anp_reference::{Rulebook, Time};

use super::ghost::Ghost;
use super::papers::NOW;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct World {
    pub(super) ghost: Ghost,
    pub(super) ledger: Ledger,
}

/// What both sides must agree on, for the money to follow the Thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Custody {
    Held,
    Frozen,
    Paid,
}

impl World {
    pub(super) fn thread(&self) -> Option<&Thread> {
        self.ledger.threads.values().next().map(Box::as_ref)
    }

    pub(super) fn escrow(&self) -> Option<&Escrow> {
        self.ledger.contract.escrows.values().next().map(Box::as_ref)
    }

    pub(super) fn phase(&self) -> Option<&Phase> {
        Some(&self.thread()?.contracting()?.phase)
    }

    /// All that the contract holds.
    pub(super) fn held(&self) -> Units {
        self.escrow().map_or(0, |escrow| escrow.balance() + escrow.bonded())
    }

    /// The Thread's tranche that holds this milestone of the ledger's.
    pub(super) fn tranche(&self, scope: Scope) -> Option<&Tranche> {
        self.thread()?.tranche(scope).or_else(|| self.thread()?.tranche(None))
    }

    /// How the contract and the Thread hold each tranche that either has.
    pub(super) fn custodies(&self) -> impl Iterator<Item = [Custody; 2]> {
        let in_thread = self.thread().and_then(Thread::execution).and_then(Execution::tranches);
        let in_contract = self.escrow().into_iter().flat_map(|escrow| escrow.tranches.keys());
        let is_unseen =
            |scope: &&Scope| self.escrow().is_none_or(|it| !it.tranches.contains_key(scope));
        let scopes =
            in_contract.chain(in_thread.into_iter().flat_map(|all| all.keys()).filter(is_unseen));
        scopes.map(|scope| [self.in_contract(*scope), self.in_thread(*scope)])
    }

    fn in_thread(&self, scope: Scope) -> Custody {
        match self.tranche(scope) {
            None | Some(Tranche::Open { .. } | Tranche::Asserted { .. }) => Custody::Held,
            Some(Tranche::Finalized(Award::Uncontested { .. } | Award::Mutual { .. })) => {
                Custody::Held
            }
            Some(Tranche::Settled) => Custody::Paid,
            Some(_) => Custody::Frozen,
        }
    }

    pub(super) fn in_contract(&self, scope: Scope) -> Custody {
        match self
            .escrow()
            .and_then(|it| it.tranches.get(&scope).or_else(|| it.tranches.get(&None)))
        {
            // A cancelled escrow has paid nobody.
            Some(escrow::Tranche { stage: Stage::Settled, amount: 1.., .. }) => Custody::Paid,
            Some(escrow::Tranche {
                pending: Some(Pending { transition: Transition::Enforced(_), .. }),
                ..
            }) => Custody::Paid,
            Some(escrow::Tranche { stage: Stage::Disputed { .. }, .. }) => Custody::Frozen,
            _ => Custody::Held,
        }
    }

    /// Lets time run to the next deadline of the Thread, the contract or the ghost, and gives that time.
    /// It then becomes the present.
    ///
    /// The terms' own dates cannot be moved, so the time to perform runs only once they are executed.
    pub(super) fn wait(&mut self, rules: &Rulebook, events: &mut Vec<Event>) -> Time {
        let is_executed = match self.phase() {
            Some(Phase::Bound(agreement)) => agreement.execution.is_funded(),
            phase => matches!(phase, Some(Phase::Rescinded { .. })),
        };
        let mut dues = Vec::new();
        if !is_executed {
            dues.extend(self.dues().map(Option::take));
        }

        let mut next = None;
        self.deadlines(is_executed, &mut |deadline| {
            if *deadline > NOW && next.is_none_or(|next| *deadline < next) {
                next = Some(*deadline);
            }
        });
        let next = next.unwrap_or(NOW);
        self.ledger.step(Entry::Wait, next, rules, events);
        self.deadlines(is_executed, &mut |deadline| *deadline = NOW + (*deadline - next));
        self.dues().zip(dues).for_each(|(due, kept)| *due = kept);
        next
    }

    fn dues(&mut self) -> impl Iterator<Item = &mut Option<Time>> {
        let tranches =
            self.ledger.contract.escrows.values_mut().flat_map(|it| it.tranches.values_mut());
        tranches.filter_map(|tranche| {
            if let Stage::Open { due } = &mut tranche.stage { Some(due) } else { None }
        })
    }

    fn deadlines(&mut self, dues: bool, visit: &mut dyn FnMut(&mut Time)) {
        self.ledger.deadlines(visit);
        self.ghost.deadlines(dues, visit);
    }
}

#[cfg(test)]
impl World {
    /// The Thread's state, each tranche's, and all that the contract holds.
    pub(crate) fn summary(&self) -> (anp_reference::State, Vec<anp_reference::State>, u128) {
        let thread = self.thread().unwrap();
        let tranches = thread
            .execution()
            .and_then(Execution::tranches)
            .into_iter()
            .flat_map(|all| all.values());
        (thread.state(&Rulebook::STANDARD), tranches.map(Tranche::state).collect(), self.held())
    }
}
