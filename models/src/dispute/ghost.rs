//! What happened to each milestone, by the terms that the parties signed and by the model's own clocks.
//! It hears whether a move was taken, and never looks into the Thread or the contract.

use anp_reference::machine::deal::{Actor, Basis, Claim, Directive, Forum, Name, Scope, Split};
use anp_reference::{Rule, Rulebook, Time};

use super::moves::{Action, Flaw, Move, directive, formula, slot};
use super::papers::{ARBITER, BUYER, MINORITY, NOW, PANEL, Papers, SELLER, is_party};
use super::seen::Seen;
use crate::bounds::{Bounds, Twist};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Ghost {
    /// A milestone that the deal lacks is paid from the start.
    pub(super) courses: [Course; Bounds::MOST_MILESTONES as usize],
    /// The unpaid tranches are one, which has no name.
    pub(super) is_merged: bool,
    /// An account has told the contract something that no valid Object says.
    pub(super) has_false_record: bool,
    /// A bit for each party and each scope whose agreed split its account has assented to.
    pub(super) assents: u16,
    amendment: Option<Twist>,
    /// Whether the buyer's and the seller's accounts have yet to record it.
    lacks_record: [bool; 2],
    was_adjusted: bool,
    was_slashed: bool,
    /// On what, and by whom, the head was last moved. Only a deal with forks remembers.
    last_moved: Option<(Scope, Actor)>,
    /// Who has falsely recorded an execute. If all did, all would have agreed to the escrow.
    liar: Option<Actor>,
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
        contest: Contest,
        ends: Time,
    },
    /// It is final from `ends`.
    Ruled {
        contest: Option<Contest>,
        by: Actor,
        split: Split,
        ends: Time,
        appeal: Option<Appeal>,
    },
    Waived,
    /// The contract has taken a directive, and waits out a status window.
    Enforced(Option<Payout>),
    Paid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Contest {
    pub(super) asserter: Actor,
    pub(super) claim: Claim,
    pub(super) challenger: Actor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Appeal {
    /// A party anchored one in time.
    Made,
    Heard,
}

/// What a directive that the contract has taken should pay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Payout {
    pub(super) split: Split,
    /// On a ruling: the dispute, and the bench that decided it.
    pub(super) ruling: Option<(Contest, Actor)>,
}

impl Ghost {
    pub(super) fn new(papers: &Papers, rules: &Rulebook) -> Self {
        let (schedule, scopes) =
            (papers.terms.escrow.as_ref().map(|it| &it.schedule), papers.scopes());
        let course = |index| match (schedule, scopes.get(index)) {
            (Some(schedule), Some(scope)) => {
                let own = schedule.milestones.iter().find(|it| Some(it.id) == papers.scope(*scope));
                Course::Open { due: own.and_then(|it| it.due).or(schedule.due).unwrap_or(NOW) }
            }
            _ => Course::Paid,
        };
        Self {
            courses: std::array::from_fn(course),
            is_merged: papers.milestones.is_empty(),
            has_false_record: false,
            assents: 0,
            amendment: None,
            lacks_record: [rules.has(Rule::AmendUpdatesConditions); 2],
            was_adjusted: false,
            was_slashed: false,
            last_moved: None,
            liar: None,
        }
    }

    /// Whether the move lies within the model. §9.4 trusts an arbiter to be honest, so one enforces
    /// only its own ruling, though perhaps too soon.
    pub(super) fn allows(&self, papers: &Papers, rules: &Rulebook, played: Move) -> bool {
        let Move::By { by, scope, action, flaw } = played else {
            return match played {
                Move::Amend { .. } => self.amendment.is_none(),
                Move::Adjust => self.amendment == Some(Twist::Raise) && !self.was_adjusted,
                _ => true,
            };
        };
        let has_ruled = |ruled: Directive| {
            self.covered(scope).any(|course| match *course {
                Course::Ruled { by: bench, split, .. } => {
                    bench == by && ruled == directive(Basis::Ruling, scope, split, by)
                }
                _ => false,
            })
        };
        match action {
            // Only someone else's act on another tranche can move the head unforeseen.
            _ if flaw == Some(Flaw::Stale) => {
                self.last_moved.is_some_and(|(on, mover)| on != scope && mover != by)
            }
            Action::Enforce(ruled) if ruled.basis == Basis::Ruling && !is_party(by) => {
                has_ruled(ruled)
            }
            Action::Slash(split) => {
                !self.was_slashed && has_ruled(directive(Basis::Ruling, scope, split, by))
            }
            Action::ChallengeStatus => {
                papers.has(Twist::Stall)
                    || self.covered(scope).any(|it| matches!(it, Course::Enforced(_)))
            }
            // Where a waiver brings its assents with it, an honest account sends no other.
            Action::Assent(_) => {
                (papers.has(Twist::Assents) || !rules.has(Rule::WaiverIsAssent))
                    && self.covered(scope).any(|course| *course != Course::Paid)
            }
            Action::RecordExecute => flaw.is_none() || self.liar.is_none_or(|liar| liar == by),
            Action::RecordAmend => {
                self.lacks_record.get(by.0 as usize) == Some(&true)
                    && (by == SELLER || self.amendment == Some(Twist::Lengthen))
            }
            _ => true,
        }
    }

    /// Gives what the move should pay, if it should pay anything now.
    pub(super) fn note(
        &mut self,
        papers: &Papers,
        rules: &Rulebook,
        played: Move,
        seen: &mut Seen,
    ) -> Option<Payout> {
        let (scope, mut payout) = (played.scope(), None);
        match played {
            Move::By { by, action, flaw, .. } => {
                payout = self.note_action(papers, (by, scope, action, flaw), seen)
            }
            Move::Settle(_) | Move::Rescind if seen.counted => {
                // The assents that came with it outlast a directive on another scope.
                if rules.has(Rule::WaiverIsAssent) {
                    self.assents |= unanimous(papers, scope);
                }
                self.each(scope, |course| match course {
                    Course::Enforced(_) | Course::Paid => course,
                    _ => Course::Waived,
                })
            }
            Move::Amend { twist, unrecorded } if seen.counted => {
                self.amendment = Some(twist);
                self.lacks_record = self.lacks_record.map(|lacks| lacks && unrecorded);
            }
            Move::Adjust if seen.accepted => {
                self.was_adjusted = true;
                self.assents &= !unanimous(papers, None) & !unanimous(papers, Some(Name(0)));
                if let [Course::Asserted { was_raised, .. }, ..] = &mut self.courses {
                    *was_raised = true;
                }
            }
            _ => {}
        }
        if seen.counted && papers.has(Twist::Forks) && played.action() != Some(Action::Evidence) {
            self.last_moved = played.maker().map(|by| (scope, by));
        }
        seen.has_false_record = self.has_false_record;
        payout
    }

    fn note_action(
        &mut self,
        papers: &Papers,
        (by, scope, action, flaw): (Actor, Scope, Action, Option<Flaw>),
        seen: &mut Seen,
    ) -> Option<Payout> {
        let took = seen.accepted || seen.counted;
        let is_false = matches!(
            flaw,
            Some(Flaw::Withheld | Flaw::Misrecorded | Flaw::AgentAlone | Flaw::Undrawn)
        );
        self.has_false_record |= is_false && seen.accepted;
        // An act that nobody took was still made, if it was made properly and named the right tranche.
        let is_proper = !matches!(flaw, Some(Flaw::Unbonded | Flaw::Undrawn))
            && (took || (scope.is_none() == self.is_merged && flaw != Some(Flaw::Unrecorded)));
        let forum = papers.terms.clause.as_ref().map(|clause| &clause.forum);
        match (action, forum) {
            (Action::Assert(claim), _) if took => self.assert(papers, by, scope, claim),
            (Action::Dispute, Some(forum)) if is_proper && is_party(by) => {
                self.dispute(papers, forum, by, scope)
            }
            (Action::Evidence, Some(forum)) => {
                // Once the money has gone, the ghost keeps no clock.
                let may_be_open = |it: &Course| match *it {
                    Course::Disputed { ends, .. } => ends > NOW + forum.ruling_deadline,
                    Course::Enforced(_) => true,
                    Course::Paid => {
                        scope.is_some() || self.courses.iter().all(|it| *it == Course::Paid)
                    }
                    _ => false,
                };
                seen.late_evidence_counted = seen.counted && !self.covered(scope).any(may_be_open);
                seen.evidence_counted = seen.counted;
            }
            (Action::Rule(_), _) if by == MINORITY => seen.minority_ruled = seen.counted,
            (Action::Rule(split), Some(forum)) if is_proper && !is_party(by) => {
                self.rule(forum, by, scope, split, seen)
            }
            (Action::Appeal, Some(forum)) if is_proper && is_party(by) => {
                self.appeal(forum, scope, flaw, seen)
            }
            (Action::Assent(_), _) if seen.accepted && is_party(by) => {
                self.assents |= assent(by, scope);
                self.has_false_record |= papers.has(Twist::Assents)
                    && self.covered(scope).all(|it| *it != Course::Waived);
            }
            (Action::RecordExecute, _) if is_false && seen.accepted => self.liar = Some(by),
            (Action::RecordAmend, _) if seen.accepted => {
                self.lacks_record =
                    [self.lacks_record[0] && by != BUYER, self.lacks_record[1] && by != SELLER];
            }
            (Action::Slash(_), _) if seen.accepted => {
                self.was_slashed = true;
                seen.paid_without_basis =
                    !self.covered(scope).any(|it| matches!(it, Course::Ruled { ends: NOW, .. }));
            }
            (Action::Enforce(directive), _) if seen.accepted => {
                return self.enforce(papers, directive, seen);
            }
            (Action::FinalizeStatus, _) if seen.accepted => return self.finalize(scope, seen),
            (Action::Cancel, _) if seen.accepted => {
                let is_untouched =
                    |it: &Course| matches!(it, Course::Open { .. } | Course::Waived | Course::Paid);
                let may_be_unexecuted = papers.has(Twist::Funding) || papers.has(Twist::Conditions);
                seen.paid_without_basis =
                    !(may_be_unexecuted && self.courses.iter().all(is_untouched));
                (self.courses, self.assents) = ([Course::Paid; _], 0);
            }
            _ => {}
        }
        None
    }

    fn assert(&mut self, papers: &Papers, by: Actor, scope: Scope, claim: Claim) {
        let in_force = self.amendment.filter(|_| self.lacks_record == [false; 2]);
        let terms = in_force.and_then(|twist| papers.amended.get(&twist)).unwrap_or(&papers.terms);
        let ends = NOW + papers.window(terms, scope);
        self.is_merged |= scope.is_none();
        self.each(scope, |course| match course {
            Course::Open { due } if claim == Claim::Completion || due == NOW => {
                Course::Asserted { by, claim, ends, was_raised: false }
            }
            other => other,
        });
    }

    fn dispute(&mut self, papers: &Papers, forum: &Forum, challenger: Actor, scope: Scope) {
        let has_forum = !papers.benches().is_empty();
        let ruling_due =
            if has_forum { NOW + forum.evidence_window + forum.ruling_deadline } else { NOW };
        self.each(scope, |course| match course {
            Course::Asserted { by, claim, ends, .. } if by != challenger && ends > NOW => {
                Course::Disputed {
                    contest: Contest { asserter: by, claim, challenger },
                    ends: ruling_due,
                }
            }
            other => other,
        });
    }

    fn rule(&mut self, forum: &Forum, by: Actor, scope: Scope, split: Split, seen: &Seen) {
        let appeal_window = forum.appeal_window.filter(|_| by != PANEL);
        let ends = NOW + appeal_window.unwrap_or_default();
        self.each(scope, |course| match course {
            Course::Disputed { contest, ends: due } => {
                // Without being told, it knows whose turn it is only in a fixed arbiter's first.
                let is_due = by == ARBITER && NOW < due && due <= NOW + forum.ruling_deadline;
                match is_due || seen.counted || seen.accepted {
                    true => Course::Ruled { contest: Some(contest), by, split, ends, appeal: None },
                    false => course,
                }
            }
            Course::Ruled { contest, appeal, .. } if seen.counted || seen.accepted => {
                Course::Ruled { contest, by, split, ends, appeal }
            }
            Course::Open { .. } | Course::Asserted { .. } | Course::Waived if seen.counted => {
                Course::Ruled { contest: None, by, split, ends, appeal: None }
            }
            other => other,
        });
    }

    fn appeal(&mut self, forum: &Forum, scope: Scope, flaw: Option<Flaw>, seen: &mut Seen) {
        let was_knocked_out = matches!(flaw, Some(Flaw::Stale | Flaw::IdTaken))
            && !seen.counted
            && !self.has_false_record;
        self.each(scope, |course| match course {
            Course::Ruled { contest, by, split, ends, appeal }
                if seen.counted || (appeal.is_none() && ends > NOW) =>
            {
                seen.appealed_again |= appeal == Some(Appeal::Heard);
                seen.appeal_went_unheard = was_knocked_out;
                let appeal = Some(if seen.counted { Appeal::Heard } else { Appeal::Made });
                Course::Ruled { contest, by, split, ends: NOW + forum.ruling_deadline, appeal }
            }
            other => other,
        });
    }

    fn enforce(
        &mut self,
        papers: &Papers,
        Directive { basis, scope, split, .. }: Directive,
        seen: &mut Seen,
    ) -> Option<Payout> {
        let all = unanimous(papers, scope);
        let all_assent = basis == Basis::Mutual && self.assents & all == all;
        let ruling = self.covered(scope).find_map(|course| match *course {
            Course::Ruled { contest: Some(contest), by, .. } if basis == Basis::Ruling => {
                Some((contest, by))
            }
            _ => None,
        });
        // A ruling that nobody made says nothing of who should get what.
        let payout =
            (basis != Basis::Ruling || ruling.is_some()).then_some(Payout { split, ruling });
        let waits = papers.options.status_window.is_some();

        seen.paid_on = Some(basis);
        seen.paid_twice = self.covered(scope).all(|course| *course == Course::Paid);
        self.assents &= !all;
        self.each(scope, |course| {
            let has_basis = match course {
                Course::Asserted { claim, ends, was_raised, .. } => {
                    ends == NOW && !was_raised && split == claim.split()
                }
                Course::Disputed { ends, .. } => ends == NOW && split == formula(papers),
                Course::Ruled { split: ruled, ends, .. } => ends == NOW && split == ruled,
                Course::Waived => basis == Basis::Mutual,
                Course::Open { .. } | Course::Enforced(_) => false,
                Course::Paid => return course,
            };
            seen.paid_without_basis |= !has_basis && !all_assent;
            seen.paid_over_dispute |= basis == Basis::Uncontested
                && matches!(course, Course::Disputed { .. } | Course::Ruled { .. });
            if waits { Course::Enforced(payout) } else { Course::Paid }
        });
        payout.filter(|_| !waits)
    }

    fn finalize(&mut self, scope: Scope, seen: &mut Seen) -> Option<Payout> {
        let mut payout = None;
        self.each(scope, |course| {
            seen.paid_twice |= course == Course::Paid;
            if let Course::Enforced(due) = course {
                payout = due;
            }
            Course::Paid
        });
        payout
    }

    /// Whether the buyer, and the seller, lets another's assert against it stand by waiting until `then`.
    pub(super) fn concedes_by(&self, then: Time) -> [bool; 2] {
        [(BUYER, Claim::Completion), (SELLER, Claim::NonPerformance)].map(|(party, against)| {
            self.courses.iter().any(|course| match *course {
                Course::Asserted { by, claim, ends, .. } => {
                    by != party && claim == against && NOW < ends && ends <= then
                }
                _ => false,
            })
        })
    }

    fn covered(&self, scope: Scope) -> impl Iterator<Item = &Course> {
        let numbered = (0..).zip(&self.courses);
        numbered
            .filter(move |(index, _)| scope.is_none_or(|id| id == Name(*index)))
            .map(|(_, course)| course)
    }

    fn each(&mut self, scope: Scope, mut step: impl FnMut(Course) -> Course) {
        for (index, course) in (0..).zip(&mut self.courses) {
            if scope.map_or(*course != Course::Paid, |id| id == Name(index)) {
                *course = step(*course);
            }
        }
    }

    /// Without `dues`, only those of what has been asserted.
    pub(super) fn deadlines(&mut self, dues: bool, visit: &mut dyn FnMut(&mut Time)) {
        for course in &mut self.courses {
            match course {
                Course::Open { due } if dues => visit(due),
                Course::Asserted { ends, .. }
                | Course::Disputed { ends, .. }
                | Course::Ruled { ends, .. } => visit(ends),
                _ => {}
            }
        }
    }
}

pub(super) fn assent(Actor(party): Actor, scope: Scope) -> u16 {
    1 << (4 * slot(scope) + party)
}

fn unanimous(papers: &Papers, scope: Scope) -> u16 {
    papers.parties().into_iter().map(|party| assent(party, scope)).sum()
}
