//! What the specification promises about money.

use anp_reference::machine::deal::{Actor, Basis, Claim};
use anp_reference::machine::escrow::{BondRole, Stage};
use anp_reference::machine::thread::Phase;

use super::Disputing;
use super::ghost::{Appeal, Course};
use super::moves::{Action, Move};
use super::papers::{BUYER, PANEL, SELLER};
use super::seen::Seen;
use super::world::{Custody, World};
use crate::search::{Promise, Role, named};

pub(super) const PROMISES: &[Promise<Disputing>] = &[
    Promise {
        name: named!("money-is-conserved"),
        section: "10.1",
        statement: "Every unit deposited is in the escrow, in a bond, paid out or burned.",
        is_kept: |_, seen| !seen.money_went_astray,
        role: None,
        witness: "something is paid out",
        is_witness: |_, seen| seen.paid_on.is_some(),
    },
    Promise {
        name: named!("tranche-pays-once"),
        section: "10.1",
        statement: "A tranche is paid out at most once.",
        is_kept: |_, seen| !seen.paid_twice,
        role: None,
        witness: "every tranche is paid out",
        is_witness: |world, _| world.ghost.courses.iter().all(|course| *course == Course::Paid),
    },
    Promise {
        name: named!("payout-needs-a-basis"),
        section: "6.2.1",
        statement: "Nothing is paid without an elapsed window, a final ruling, the formula or everyone's assent.",
        is_kept: |_, seen| !seen.paid_without_basis,
        role: None,
        witness: "a disputed tranche is paid on a good basis",
        is_witness: |_, seen| {
            matches!(seen.paid_on, Some(Basis::Ruling | Basis::Formula)) && !seen.paid_without_basis
        },
    },
    Promise {
        name: named!("timely-dispute-bars-uncontested-payout"),
        section: "6.2.1",
        statement: "An assert that a party disputed in time, under bond, is never paid as uncontested.",
        is_kept: |_, seen| !seen.paid_over_dispute,
        role: None,
        witness: "an undisputed assert is paid as uncontested",
        is_witness: |_, seen| seen.paid_on == Some(Basis::Uncontested),
    },
    Promise {
        name: named!("contract-and-verifier-agree"),
        section: "6.2.1",
        statement: "A tranche is frozen or paid in the contract exactly when it is so in the Thread.",
        is_kept: |world, _| world.is_in_agreement(),
        role: None,
        witness: "both have frozen a tranche",
        is_witness: |world, _| world.custodies().next() == Some([Custody::Frozen; 2]),
    },
    Promise {
        name: named!("payout-follows-the-thread"),
        section: "6.4",
        statement: "The contract pays no tranche that the Thread has not settled or rescinded.",
        is_kept: |world, _| world.payouts_follow(),
        role: None,
        witness: "both have paid a tranche",
        is_witness: |_, seen| seen.paid_on.is_some() && seen.counted,
    },
    Promise {
        name: named!("escrow-is-never-stranded"),
        section: "9.4",
        statement: "From every funded state each party alone, with all others silent, can bring escrow and bonds to rest.",
        is_kept: |_, _| true,
        role: Some(alone),
        witness: "a disputed escrow is at stake",
        is_witness: |world, _| world.is_disputed(),
    },
    Promise {
        name: named!("at-most-one-appeal"),
        section: "9.4",
        statement: "A dispute is appealed at most once.",
        is_kept: |_, seen| !seen.appealed_again,
        role: None,
        witness: "a ruling is appealed",
        is_witness: |world, _| world.is_appealed(),
    },
    Promise {
        name: named!("claims-are-bonded"),
        section: "9.4",
        statement: "An assert or a dispute without its bond starts and stops no window.",
        is_kept: |_, seen| !seen.unbonded_mattered,
        role: None,
        witness: "a bonded assert meets a bonded dispute",
        is_witness: |world, _| world.is_disputed(),
    },
    Promise {
        name: named!("bonds-stay-at-stake"),
        section: "10.3",
        statement: "While an assert is open, disputed or ruled on, the contract holds a bond behind it.",
        is_kept: |world, _| world.bonds_are_at_stake(),
        role: None,
        witness: "a dispute is open",
        is_witness: |world, _| world.is_disputed(),
    },
    Promise {
        name: named!("outsiders-change-nothing"),
        section: "9.4",
        statement: "Nothing that an outsider anchors or calls moves the Thread, or freezes or pays the escrow.",
        is_kept: |_, seen| !seen.outsider_mattered,
        role: None,
        witness: "there is an assert to dispute",
        is_witness: |world, _| {
            world.ghost.courses.iter().any(|course| matches!(course, Course::Asserted { .. }))
        },
    },
    Promise {
        name: named!("refusal-changes-nothing"),
        section: "10.1",
        statement: "A refused call leaves the contract, and an uncounted anchor the Thread, as it was.",
        is_kept: |_, seen| !seen.refusal_mattered,
        role: None,
        witness: "a tranche is frozen, so that most calls are refused",
        is_witness: |world, _| world.is_disputed(),
    },
    Promise {
        name: named!("true-records-keep-both-in-step"),
        section: "6.2.1",
        statement: "While no account has sent a false record, the contract and the Thread agree, and payouts follow the Thread.",
        is_kept: |world, _| {
            world.ghost.has_false_record || (world.is_in_agreement() && world.payouts_follow())
        },
        role: None,
        witness: "a disputed tranche is paid in both",
        is_witness: |_, seen| {
            matches!(seen.paid_on, Some(Basis::Ruling | Basis::Formula)) && seen.counted
        },
    },
    Promise {
        name: named!("withholding-changes-no-balance"),
        section: "6.4",
        statement: "The contract does with each call what it would if no Object could be produced at all.",
        is_kept: |_, seen| !seen.objects_mattered,
        role: None,
        witness: "a tranche is paid on a ledger that has its Objects, and on one that has none",
        is_witness: |_, seen| seen.paid_on.is_some(),
    },
    Promise {
        name: named!("shares-follow-the-split"),
        section: "6.2.1",
        statement: "The provider and the payer each get their share of a tranche, less only what they owe.",
        is_kept: |_, seen| seen.dues.shares != Some(false),
        role: None,
        witness: "a tranche is divided",
        is_witness: |_, seen| seen.dues.shares.is_some(),
    },
    Promise {
        name: named!("penalty-is-paid"),
        section: "7.3",
        statement: "The payer gets a penalty that is awarded, as far as the performance bond reaches, and no more.",
        is_kept: |_, seen| seen.dues.penalty != Some(false),
        role: None,
        witness: "a penalty is awarded",
        is_witness: |_, seen| seen.dues.penalty.is_some(),
    },
    Promise {
        name: named!("loser-forfeits-its-bond"),
        section: "9.4",
        statement: "The loser of a ruling loses its bond. What the fee leaves of it is the winner's, or is burned.",
        is_kept: |_, seen| seen.dues.forfeit != Some(false),
        role: None,
        witness: "a ruling is paid",
        is_witness: |_, seen| seen.dues.forfeit.is_some(),
    },
    Promise {
        name: named!("arbiter-is-paid-its-fee"),
        section: "10.3",
        statement: "Whoever made the ruling that is paid gets the fee, as far as the loser's bond, share and collateral reach.",
        is_kept: |_, seen| seen.dues.fee != Some(false),
        role: None,
        witness: "a ruling is paid, and a fee with it",
        is_witness: |_, seen| seen.dues.had_shortfall || seen.dues.had_surplus,
    },
    Promise {
        name: named!("panel-rules-by-majority"),
        section: "9.2",
        statement: "A ruling by less than a majority of the panel does not count.",
        is_kept: |_, seen| !seen.minority_ruled,
        role: None,
        witness: "the panel rules",
        is_witness: |world, _| {
            world.ghost.courses.iter().any(|it| matches!(it, Course::Ruled { by: PANEL, .. }))
        },
    },
    Promise {
        name: named!("late-evidence-is-disregarded"),
        section: "9.4",
        statement: "Evidence counts only within the evidence window of a dispute.",
        is_kept: |_, seen| !seen.late_evidence_counted,
        role: None,
        witness: "evidence counts",
        is_witness: |_, seen| seen.evidence_counted,
    },
    Promise {
        name: named!("timely-appeal-is-heard"),
        section: "9.4",
        statement: "Nothing that another party anchors first keeps a timely appeal from counting.",
        is_kept: |_, seen| !seen.appeal_went_unheard,
        role: None,
        witness: "a ruling is appealed",
        is_witness: |world, _| world.is_appealed(),
    },
    Promise {
        name: named!("honest-party-can-force-its-due"),
        section: "9.4",
        statement: "Whatever the others do, a party that watches can bring the contract to rest without conceding a claim, and nobody is paid amiss on the way.",
        is_kept: |_, seen| !seen.paid_without_basis && !seen.paid_twice && seen.dues.are_met(),
        role: Some(opposed),
        witness: "a disputed escrow is at stake",
        is_witness: |world, _| world.is_disputed(),
    },
];

/// Time and beacons come by themselves. Getting money out behind the Thread's back is no way to
/// finish, unless a false record has already left the Thread behind.
fn alone(party: usize, played: Move, seen: &Seen) -> Role {
    let is_fair = seen.counted || seen.has_false_record || played.object_type().is_none();
    match played {
        Move::Wait | Move::Beacon { .. } => Role::Own,
        Move::By { by, flaw: None, .. } if by == Actor(party as u32) && is_fair => Role::Own,
        _ => Role::Neither,
    }
}

/// The party acts before any deadline passes. It neither claims against itself, nor lets another's
/// claim against it stand. What all must sign does not happen without it.
fn opposed(party: usize, played: Move, seen: &Seen) -> Role {
    match played {
        Move::Beacon { .. } => Role::Chance,
        Move::Wait if seen.concedes.get(party) == Some(&true) => Role::Neither,
        Move::By { by, .. } if by != Actor(party as u32) => Role::Opponents,
        Move::By { by: BUYER, action: Action::Assert(Claim::Completion), .. }
        | Move::By { by: SELLER, action: Action::Assert(Claim::NonPerformance), .. } => {
            Role::Neither
        }
        _ => alone(party, played, seen),
    }
}

impl World {
    fn is_disputed(&self) -> bool {
        self.ghost.courses.iter().any(|course| matches!(course, Course::Disputed { .. }))
    }

    fn is_appealed(&self) -> bool {
        self.ghost
            .courses
            .iter()
            .any(|it| matches!(it, Course::Ruled { appeal: Some(Appeal::Heard), .. }))
    }

    pub(super) fn is_in_agreement(&self) -> bool {
        match self.phase() {
            // A rescinded Thread keeps no tranches, only whether its split is still owed.
            Some(Phase::Rescinded { unpaid, .. }) => {
                unpaid.is_none()
                    || self.escrow().is_none()
                    || self.custodies().any(|[held, _]| held != Custody::Paid)
            }
            _ => self.custodies().all(|[in_contract, in_thread]| in_contract == in_thread),
        }
    }

    fn payouts_follow(&self) -> bool {
        matches!(self.phase(), Some(Phase::Rescinded { .. }))
            || self.custodies().all(|[in_contract, in_thread]| {
                in_contract != Custody::Paid || in_thread == Custody::Paid
            })
    }

    fn bonds_are_at_stake(&self) -> bool {
        let is_at_issue = |it: &Course| {
            matches!(it, Course::Asserted { .. } | Course::Disputed { .. } | Course::Ruled { .. })
        };
        let Some(escrow) = self.escrow().filter(|_| self.ghost.courses.iter().any(is_at_issue))
        else {
            return true;
        };
        let mut unpaid = escrow.tranches.values().filter(|tranche| tranche.stage != Stage::Settled);
        let process = escrow.opening.conditions.process;
        escrow.bonds.values().any(|bond| bond.role == BondRole::Asserter)
            || unpaid.any(|tranche| process.is_some_and(|it| it.bond.size(tranche.amount) == 0))
    }
}
