//! What happened to each milestone, by the terms that the parties signed and by the model's own clocks.
//! It hears whether a move was taken, and never looks into the Thread or the contract.

use anp_reference::Time;
use anp_reference::machine::{Actor, Basis, Claim, Directive, Name, Scope, Split};

use super::Seen;
use super::deal::{
    APPEAL_WINDOW, Deal, EVIDENCE_WINDOW, FORMULA, LONG_WINDOW, NOW, PANEL, PARTIES,
    RULING_DEADLINE, WINDOW,
};
use super::moves::{Flaw, Move, directive, slot};
use crate::{Bounds, Clause, Twist};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Ghost {
    /// A milestone that the deal lacks is paid from the start.
    pub(super) courses: [Course; Bounds::MOST_MILESTONES as usize],
    /// A bit for each party and each scope whose agreed split its account has assented to.
    assents: u8,
    amendment: Option<Twist>,
    was_adjusted: bool,
    was_slashed: bool,
    /// On what, and by whom, the head was last moved. Only a deal with forks remembers.
    last_moved: Option<(Scope, Actor)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Course {
    Open {
        due: Time,
    },
    Asserted {
        by: Actor,
        claim: Claim,
        ends: Time,
        was_raised: bool,
    },
    /// In time, under bond. `ends` is when the first ruling is due.
    Disputed {
        ends: Time,
    },
    /// It is final from `ends`.
    Ruled {
        by: Actor,
        split: Split,
        ends: Time,
        appeal: Option<Appeal>,
    },
    Waived,
    /// The contract has taken a directive, and may wait out a status window.
    Enforced,
    Paid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Appeal {
    /// A party anchored one in time.
    Made,
    Heard,
}

impl Ghost {
    pub(super) fn new(deal: Deal) -> Self {
        let course = |index| match index < deal.milestones.into() {
            true => Course::Open { due: deal.due().unwrap_or(NOW) },
            false => Course::Paid,
        };
        let (assents, amendment, was_adjusted, was_slashed, last_moved) = Default::default();
        Self {
            courses: std::array::from_fn(course),
            assents,
            amendment,
            was_adjusted,
            was_slashed,
            last_moved,
        }
    }

    /// Whether the move lies within the model. §9.4 trusts an arbiter to be honest, so one enforces
    /// only its own ruling, though perhaps too soon.
    pub(super) fn allows(&self, deal: Deal, played: Move) -> bool {
        let has_ruled = |arbiter, ruled: Directive| {
            self.covered(played.scope()).any(|course| match *course {
                Course::Ruled { by, split, .. } => {
                    by == arbiter && ruled == directive(Basis::Ruling, ruled.scope, split, by)
                }
                _ => false,
            })
        };
        match played {
            // Only someone else's act on another tranche can move the head unforeseen.
            _ if played.flaw() == Some(Flaw::Stale) => self
                .last_moved
                .is_some_and(|(scope, by)| scope != played.scope() && Some(by) != played.maker()),
            Move::Enforce { by, directive }
                if directive.basis == Basis::Ruling && !PARTIES.contains(&by) =>
            {
                has_ruled(by, directive)
            }
            Move::Slash { by, scope, split } => {
                !self.was_slashed && has_ruled(by, directive(Basis::Ruling, scope, split, by))
            }
            Move::ChallengeStatus { scope, .. } => {
                deal.has(Twist::Stall)
                    || self.covered(scope).any(|course| *course == Course::Enforced)
            }
            Move::Amend(_) => self.amendment.is_none(),
            Move::Adjust => self.amendment == Some(Twist::Raise) && !self.was_adjusted,
            Move::Assent { to, .. } => self.covered(to.scope).any(|course| *course != Course::Paid),
            _ => true,
        }
    }

    pub(super) fn note(&mut self, deal: Deal, played: Move, seen: &mut Seen) {
        let (scope, took) = (played.scope(), seen.accepted || seen.counted);
        let is_entitled = played.maker().is_some_and(|by| PARTIES.contains(&by))
            && played.flaw() != Some(Flaw::Unbonded);
        match played {
            Move::Assert { by, claim, .. } if took => {
                let window =
                    if self.amendment == Some(Twist::Lengthen) { LONG_WINDOW } else { WINDOW };
                self.each(scope, |course| match course {
                    Course::Open { due } if claim == Claim::Completion || due == NOW => {
                        Course::Asserted { by, claim, ends: NOW + window, was_raised: false }
                    }
                    other => other,
                });
            }
            // Where tranches can merge, one that nobody took may just have named the wrong one.
            Move::Dispute { by: challenger, .. }
                if is_entitled && (took || !deal.has(Twist::Whole)) =>
            {
                self.each(scope, |course| match course {
                    Course::Asserted { by, ends, .. } if by != challenger && ends > NOW => {
                        let has_forum = deal.clause != Clause::SmallClaims;
                        Course::Disputed {
                            ends: if has_forum {
                                NOW + EVIDENCE_WINDOW + RULING_DEADLINE
                            } else {
                                NOW
                            },
                        }
                    }
                    other => other,
                })
            }
            Move::Rule { by, split, .. } => self.each(scope, |course| {
// Without being told, it knows whose turn it is only in a fixed arbiter's first.
let is_fixed = matches!(deal.clause, Clause::Arbiter | Clause::ArbiterAndAppeal) && by != PANEL;
let is_due = is_fixed && matches!(course, Course::Disputed { ends } if ends > NOW && ends <= NOW + RULING_DEADLINE);
                let ends = if deal.has_appeal() && by != PANEL { NOW + APPEAL_WINDOW } else { NOW };
                match course {
                    Course::Enforced | Course::Paid => course,
_ if PARTIES.contains(&by) || !(seen.counted || is_due) => course,
                    Course::Ruled { appeal, .. } => Course::Ruled { by, split, ends, appeal },
                    _ => Course::Ruled { by, split, ends, appeal: None },
                }
            }),
            Move::Appeal { .. } if is_entitled && (took || !deal.has(Twist::Whole)) => {
                self.each(scope, |course| match course {
                    Course::Ruled { by, split, ends, appeal }
                        if seen.counted || (appeal.is_none() && ends > NOW) =>
                    {
                        seen.appealed_again |= appeal == Some(Appeal::Heard);
                        let appeal = Some(if seen.counted { Appeal::Heard } else { Appeal::Made });
                        Course::Ruled { by, split, ends: NOW + RULING_DEADLINE, appeal }
                    }
                    other => other,
                })
            }
            Move::Settle(_) | Move::Rescind if seen.counted => {
                self.each(scope, |course| {
                    if matches!(course, Course::Enforced | Course::Paid) {
                        course
                    } else {
                        Course::Waived
                    }
                });
            }
            Move::Assent { by, .. } if seen.accepted && is_entitled => {
                self.assents |= assent(by, scope)
            }
            Move::Amend(twist) if seen.counted => self.amendment = Some(twist),
            Move::Adjust if seen.accepted => {
                (self.was_adjusted, self.assents) =
                    (true, self.assents & !unanimous(None) & !unanimous(Some(Name(0))));
                if let [Course::Asserted { was_raised, .. }, ..] = &mut self.courses {
                    *was_raised = true;
                }
            }
            Move::Slash { .. } if seen.accepted => {
                self.was_slashed = true;
                seen.paid_without_basis = !self
                    .covered(scope)
                    .any(|course| matches!(course, Course::Ruled { ends: NOW, .. }));
            }
            Move::Enforce { directive, .. } if seen.accepted => self.enforce(deal, directive, seen),
            Move::FinalizeStatus { .. } if seen.accepted => self.each(scope, |course| {
                seen.paid_twice |= course == Course::Paid;
                Course::Paid
            }),
            Move::Cancel { .. } if seen.accepted => {
                let is_untouched = |course: &Course| {
                    matches!(course, Course::Open { .. } | Course::Waived | Course::Paid)
                };
                seen.paid_without_basis = !self.courses.iter().all(is_untouched)
                    || !(deal.has(Twist::Funding) || deal.has(Twist::Conditions));
                (self.courses, self.assents) = ([Course::Paid; _], 0);
            }
            _ => {}
        }
        if seen.counted && deal.has(Twist::Forks) {
            self.last_moved = played.maker().map(|by| (scope, by));
        }
    }

    fn enforce(
        &mut self,
        deal: Deal,
        Directive { basis, scope, split, .. }: Directive,
        seen: &mut Seen,
    ) {
        let all_assent =
            basis == Basis::Mutual && self.assents & unanimous(scope) == unanimous(scope);
        seen.paid_on = Some(basis);
        seen.paid_twice = self.covered(scope).all(|course| *course == Course::Paid);
        self.assents &= !unanimous(scope);
        self.each(scope, |course| {
            let has_basis = match course {
                Course::Asserted { claim, ends, was_raised, .. } => {
                    ends == NOW && !was_raised && split == claim.split()
                }
                Course::Disputed { ends } => ends == NOW && split == FORMULA,
                Course::Ruled { split: ruled, ends, .. } => ends == NOW && split == ruled,
                Course::Waived => basis == Basis::Mutual,
                Course::Open { .. } | Course::Enforced => false,
                Course::Paid => return course,
            };
            seen.paid_without_basis |= !has_basis && !all_assent;
            seen.paid_over_dispute |= basis == Basis::Uncontested
                && matches!(course, Course::Disputed { .. } | Course::Ruled { .. });
            if deal.has(Twist::Status) { Course::Enforced } else { Course::Paid }
        });
    }

    fn covered(&self, scope: Scope) -> impl Iterator<Item = &Course> {
        (0..)
            .zip(&self.courses)
            .filter(move |(index, _)| scope.is_none_or(|id| id == Name(*index)))
            .map(|(_, course)| course)
    }

    fn each(&mut self, scope: Scope, mut step: impl FnMut(Course) -> Course) {
        let covered = (0..).zip(&mut self.courses).filter(|(index, course)| {
            scope.map_or(**course != Course::Paid, |id| id == Name(*index))
        });
        covered.for_each(|(_, course)| *course = step(*course));
    }

    pub(super) fn deadlines(&mut self, visit: &mut dyn FnMut(&mut Time)) {
        for course in &mut self.courses {
            if let Course::Open { due: ends }
            | Course::Asserted { ends, .. }
            | Course::Disputed { ends }
            | Course::Ruled { ends, .. } = course
            {
                visit(ends);
            }
        }
    }
}

fn assent(Actor(party): Actor, scope: Scope) -> u8 {
    1 << (2 * slot(scope) + party)
}

fn unanimous(scope: Scope) -> u8 {
    PARTIES.iter().map(|party| assent(*party, scope)).sum()
}
