//! What the specification promises about money.

use anp_reference::machine::escrow::{self, BondRole, Pending, Stage, Transition};
use anp_reference::machine::{Award, Basis, Execution, Name, Phase, Scope, Tranche};

use super::ghost::{Appeal, Course};
use super::{Disputing, World};
use crate::Bounds;
use crate::search::Promise;
use crate::search::Test::{Always, EachCanReach};

pub(super) const PROMISES: &[Promise<Disputing>] = &[
    Promise {
        name: "money-is-conserved",
        section: "10.1",
        statement: "Every unit deposited is in the escrow, in a bond, paid out or burned.",
        test: Always(|_, seen| !seen.money_went_astray),
        witness: "something is paid out",
        is_witness: |_, seen| seen.paid_on.is_some(),
    },
    Promise {
        name: "tranche-pays-once",
        section: "10.1",
        statement: "A tranche is paid out at most once.",
        test: Always(|_, seen| !seen.paid_twice),
        witness: "every tranche is paid out",
        is_witness: |world, _| world.ghost.courses.iter().all(|course| *course == Course::Paid),
    },
    Promise {
        name: "payout-needs-a-basis",
        section: "6.2.1",
        statement: "Nothing is paid without an elapsed window, a final ruling, the formula or everyone's assent.",
        test: Always(|_, seen| !seen.paid_without_basis),
        witness: "a disputed tranche is paid on a good basis",
        is_witness: |_, seen| {
            matches!(seen.paid_on, Some(Basis::Ruling | Basis::Formula)) && !seen.paid_without_basis
        },
    },
    Promise {
        name: "timely-dispute-bars-uncontested-payout",
        section: "6.2.1",
        statement: "An assert that a party disputed in time, under bond, is never paid as uncontested.",
        test: Always(|_, seen| !seen.paid_over_dispute),
        witness: "an undisputed assert is paid as uncontested",
        is_witness: |_, seen| seen.paid_on == Some(Basis::Uncontested),
    },
    Promise {
        name: "contract-and-verifier-agree",
        section: "6.2.1",
        statement: "A tranche is frozen or paid in the contract exactly when it is so in the Thread.",
        test: Always(|world, _| world.is_in_agreement()),
        witness: "both have frozen a tranche",
        is_witness: |world, _| {
            [world.in_contract(FIRST), world.in_thread(FIRST)] == [Custody::Frozen; 2]
        },
    },
    Promise {
        name: "payout-follows-the-thread",
        section: "6.4",
        statement: "The contract pays no tranche that the Thread has not settled or rescinded.",
        test: Always(|world, _| {
            matches!(world.phase(), Some(Phase::Rescinded { .. }))
                || milestones().all(|scope| {
                    world.in_contract(scope) != Custody::Paid
                        || world.in_thread(scope) == Custody::Paid
                })
        }),
        witness: "both have paid a tranche",
        is_witness: |world, _| {
            [world.in_contract(FIRST), world.in_thread(FIRST)] == [Custody::Paid; 2]
        },
    },
    Promise {
        name: "escrow-is-never-stranded",
        section: "9.4",
        statement: "From every funded state each party alone, with all others silent, can bring escrow and bonds to rest.",
        test: EachCanReach(|world| world.held() == 0),
        witness: "a disputed escrow is at stake",
        is_witness: |world, _| world.held() > 0 && world.is_disputed(),
    },
    Promise {
        name: "at-most-one-appeal",
        section: "9.4",
        statement: "A dispute is appealed at most once.",
        test: Always(|_, seen| !seen.appealed_again),
        witness: "a ruling is appealed",
        is_witness: |world, _| {
            world
                .ghost
                .courses
                .iter()
                .any(|course| matches!(course, Course::Ruled { appeal: Some(Appeal::Heard), .. }))
        },
    },
    Promise {
        name: "claims-are-bonded",
        section: "9.4",
        statement: "An assert or a dispute without its bond starts and stops no window.",
        test: Always(|_, seen| !seen.unbonded_mattered),
        witness: "a bonded assert meets a bonded dispute",
        is_witness: |world, _| world.is_disputed(),
    },
    Promise {
        name: "bonds-stay-at-stake",
        section: "10.3",
        statement: "While an assert is open, disputed or ruled on, the contract holds a bond behind it.",
        test: Always(|world, _| {
            let is_at_issue = |course: &Course| {
                matches!(
                    course,
                    Course::Asserted { .. } | Course::Disputed { .. } | Course::Ruled { .. }
                )
            };
            let mut bonds = world.escrow.iter().flat_map(|escrow| escrow.bonds.values());
            !world.ghost.courses.iter().any(is_at_issue)
                || bonds.any(|bond| bond.role == BondRole::Asserter)
        }),
        witness: "a dispute is open",
        is_witness: |world, _| world.is_disputed(),
    },
    Promise {
        name: "outsiders-change-nothing",
        section: "9.4",
        statement: "Nothing that an outsider anchors or calls moves the Thread, or freezes or pays the escrow.",
        test: Always(|_, seen| !seen.outsider_mattered),
        witness: "there is an assert to dispute",
        is_witness: |world, _| {
            world.ghost.courses.iter().any(|course| matches!(course, Course::Asserted { .. }))
        },
    },
    Promise {
        name: "refusal-changes-nothing",
        section: "10.1",
        statement: "A refused call leaves the contract, and an uncounted anchor the Thread, as it was.",
        test: Always(|_, seen| !seen.refusal_mattered),
        witness: "a tranche is frozen, so that most calls are refused",
        is_witness: |world, _| world.in_contract(FIRST) == Custody::Frozen,
    },
];

const FIRST: Scope = Some(Name(0));

fn milestones() -> impl Iterator<Item = Scope> {
    (0..Bounds::MOST_MILESTONES.into()).map(|index| Some(Name(index)))
}

/// What both sides must agree on, for the money to follow the Thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Custody {
    Held,
    Frozen,
    Paid,
}

impl World {
    fn is_disputed(&self) -> bool {
        self.ghost.courses.iter().any(|course| matches!(course, Course::Disputed { .. }))
    }

    fn is_in_agreement(&self) -> bool {
        match self.phase() {
            // A rescinded Thread keeps no tranches, only whether its split is still owed.
            Some(Phase::Rescinded { unpaid, .. }) => {
                let tranches = self.escrow.iter().flat_map(|escrow| escrow.tranches.keys());
                unpaid.is_none()
                    || tranches.into_iter().any(|scope| self.in_contract(*scope) != Custody::Paid)
            }
            _ => milestones().all(|scope| self.in_contract(scope) == self.in_thread(scope)),
        }
    }

    pub(super) fn phase(&self) -> Option<&Phase> {
        Some(&self.thread.as_ref()?.contract()?.phase)
    }

    /// The Thread's tranche that holds this milestone.
    pub(super) fn tranche(&self, scope: Scope) -> Option<&Tranche> {
        let Execution::Executed { tranches, .. } = self.thread.as_ref()?.contract()?.execution()?
        else {
            return None;
        };
        tranches.get(&scope).or(tranches.get(&None))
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
        let tranche = self
            .escrow
            .as_ref()
            .and_then(|escrow| escrow.tranches.get(&scope).or(escrow.tranches.get(&None)));
        match tranche {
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
}

#[cfg(test)]
impl World {
    /// The Thread's state, each tranche's, and all that the contract holds.
    pub(crate) fn summary(&self) -> (anp_reference::State, Vec<anp_reference::State>, u128) {
        let contract = self.thread.as_ref().unwrap().contract().unwrap();
        let tranches = match contract.execution() {
            Some(Execution::Executed { tranches, .. }) => {
                tranches.values().map(Tranche::state).collect()
            }
            _ => Vec::new(),
        };
        (contract.state(&anp_reference::Rulebook::STANDARD), tranches, self.held())
    }
}
