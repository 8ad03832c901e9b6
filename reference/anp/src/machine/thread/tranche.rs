//! Pillar III, for one tranche, as a verifier derives it. The transitions follow the order of §9.4.

use super::{Act, Body, Draw, Facts};
use crate::machine::deal::{
    Actor, Basis, Bench, Claim, Clause, Directive, Forum, Lapse, Name, ObjectRef, Schedule, Scope,
    Split, Terms, Units,
};
use crate::rules::{OtherReading, Refusal, Rule, Rulebook};
use crate::values::{State, Time};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Tranche {
    Open { due: Option<Time> },
    Asserted { assert: ObjectRef, by: Actor, claim: Claim, window_ends: Time },
    Challenged { dispute: ObjectRef, evidence_ends: Time, hearing: Hearing },
    Ruled { ruling: Ruling, appeal_ends: Time },
    Appealed { ruling: Ruling, rule_by: Time },
    Finalized(Award),
    Settled,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Hearing {
    /// The next beacon selects the bench. A replacement's clock starts only then.
    Drawing {
        rule_by: Option<Time>,
        turn: Turn,
    },
    Sitting {
        bench: Bench,
        rule_by: Time,
        turn: Turn,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    First,
    /// It was drawn after another had missed its deadline.
    Replacement,
    Panel,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ruling {
    pub object: ObjectRef,
    pub split: Split,
    pub bench: Bench,
}

/// The payout that is due, by the basis that entitles it (§6.2.1).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Award {
    Uncontested {
        assert: ObjectRef,
        by: Actor,
        claim: Claim,
    },
    Mutual {
        settle: ObjectRef,
        split: Split,
    },
    Ruling(Ruling),
    Formula {
        dispute: ObjectRef,
        split: Split,
    },
    /// §9.4 awards the clause's `timeout_default`, but §6.2.1 has no basis that could enforce it.
    TimeoutDefault {
        dispute: ObjectRef,
        split: Split,
    },
}

/// All that surrounds one act on one tranche.
pub(super) struct Setting<'a> {
    pub(super) terms: &'a Terms,
    pub(super) clause: &'a Clause,
    pub(super) schedule: &'a Schedule,
    pub(super) escrow: Option<Name>,
    pub(super) scope: Scope,
    pub(super) amount: Units,
    pub(super) facts: &'a Facts,
    pub(super) now: Time,
    pub(super) rules: &'a Rulebook,
}

impl Tranche {
    pub(super) fn apply(&mut self, act: &Act, setting: &Setting<'_>) -> Result<(), Refusal> {
        if *self == Self::Settled {
            setting.rules.forbid(Rule::TranchePaysOnce)?;
            // Without that rule it can be claimed and paid again. Nothing else has anything to act on.
            return match act.body {
                Body::Assert { claim, .. } => {
                    let mut reopened = Self::Open { due: None };
                    reopened.assert(act, claim, setting).map(|()| *self = reopened)
                }
                Body::Enforce { .. } => Ok(()),
                _ => Err(Refusal::new(Rule::TranchePaysOnce)),
            };
        }
        match act.body {
            Body::Assert { claim, .. } => self.assert(act, claim, setting),
            Body::Settle { split, .. } => self.settle(act, split, setting),
            Body::Dispute { .. } => self.dispute(act, setting),
            Body::Rule { split, .. } => self.rule(act, split, setting),
            Body::Appeal { .. } => self.appeal(setting),
            Body::Enforce { directive, .. } => self.enforce(act, directive, setting),
            _ => self.evidence(setting),
        }
    }

    /// Assert and wait: either side claims an outcome, under bond. Non-performance can be claimed
    /// once the deadline and its grace have passed.
    fn assert(&mut self, act: &Act, claim: Claim, setting: &Setting<'_>) -> Result<(), Refusal> {
        let Setting { clause, schedule, scope, now, rules, .. } = *setting;
        rules.require(Rule::AssertOnePerTranche, self.due().is_some())?;
        let is_due = self.due().flatten().is_none_or(|due| now >= due);
        rules.require(Rule::AssertAfterDeadline, claim == Claim::Completion || is_due)?;
        setting.require_bonded(Rule::AssertBonded)?;
        let window_ends = clause.process.window_ends(schedule, scope, now, rules);
        *self =
            Self::Asserted { assert: act.object, by: act.party(setting.terms), claim, window_ends };
        Ok(())
    }

    /// Mutual settlement: all parties waive the open window, for any split that they like.
    fn settle(
        &mut self,
        act: &Act,
        split: Split,
        Setting { terms, rules, .. }: &Setting<'_>,
    ) -> Result<(), Refusal> {
        rules.require(Rule::SettleOpenWindow, matches!(self, Self::Asserted { .. }))?;
        act.require_unanimous(Rule::SettleAllSign, terms, rules)?;
        split.require_whole(rules)?;
        *self = Self::Finalized(Award::Mutual { settle: act.object, split });
        Ok(())
    }

    /// Challenge: another party, under bond and within the window, opens the evidence phase. Under
    /// small claims the formula applies instead.
    fn dispute(&mut self, act: &Act, setting: &Setting<'_>) -> Result<(), Refusal> {
        let Setting { clause: Clause { process, forum }, now, rules, .. } = *setting;
        match self {
            Self::Asserted { by, .. } => {
                rules.require(Rule::DisputeOtherParty, act.party(setting.terms) != *by)?
            }
            Self::Finalized(Award::Uncontested { .. }) => rules.forbid(Rule::DisputeInWindow)?,
            Self::Open { due: Some(due) }
                if now >= *due && rules.reads(OtherReading::FrozenThreadDispute) => {}
            _ => return Err(Refusal::new(Rule::DisputeOpenAssert)),
        }
        setting.require_bonded(Rule::DisputeBonded)?;

        let (dispute, evidence_ends) = (act.object, now + forum.evidence_window);
        let rule_by = evidence_ends + forum.ruling_deadline;
        let hearing = match (forum.arbiter, &forum.pool) {
            (None, Some(_)) => Hearing::Drawing { rule_by: Some(rule_by), turn: Turn::First },
            (arbiter, _) => {
                Hearing::Sitting { bench: Bench::of(arbiter), rule_by, turn: Turn::First }
            }
        };
        *self = match process.split {
            Some(split) if rules.has(Rule::SmallClaimsNoForum) => {
                Self::Finalized(Award::Formula { dispute, split })
            }
            _ => Self::Challenged { dispute, evidence_ends, hearing },
        };
        Ok(())
    }

    /// Evidence is weighed only if it is anchored within its window.
    fn evidence(&self, Setting { now, rules, .. }: &Setting<'_>) -> Result<(), Refusal> {
        rules.require(
            Rule::EvidenceInWindow,
            matches!(self, Self::Challenged { evidence_ends, .. } if now < evidence_ends),
        )
    }

    /// Ruling: by the bench whose turn it is. It is final if no appeal is open to it.
    fn rule(&mut self, act: &Act, split: Split, setting: &Setting<'_>) -> Result<(), Refusal> {
        let Setting { clause: Clause { forum, .. }, now, rules, .. } = *setting;
        let (bench, is_last_tier) = match &*self {
            Self::Challenged { evidence_ends, hearing, .. } => {
                rules.require(Rule::RulingAfterEvidence, now >= *evidence_ends)?;
                match hearing {
                    Hearing::Sitting { bench, turn, .. } => (bench.clone(), *turn == Turn::Panel),
                    Hearing::Drawing { .. } => (Bench::default(), false),
                }
            }
            Self::Appealed { .. } => (forum.panel.clone().unwrap_or_default(), true),
            _ => return Err(Refusal::new(Rule::RulingOpenDispute)),
        };
        match act.votes_on(&bench) {
            0 => rules.forbid(Rule::RulingByForum)?,
            _ => rules.require(Rule::RulingMajority, act.has_majority_of(&bench))?,
        }
        split.require_whole(rules)?;

        let ruling = Ruling { object: act.object, split, bench };
        *self = match forum.appeal_window {
            Some(window) if !is_last_tier => Self::Ruled { ruling, appeal_ends: now + window },
            _ => Self::Finalized(Award::Ruling(ruling)),
        };
        Ok(())
    }

    /// Liveness bounds: takes the one step that is overdue at `now`, if any is.
    pub(in crate::machine) fn expire(
        &mut self,
        forum: &Forum,
        now: Time,
        rules: &Rulebook,
    ) -> Option<(Time, Lapse)> {
        let at = self.deadline().filter(|deadline| now >= *deadline)?;
        let (next, lapse) = match self.clone() {
            Self::Asserted { assert, by, claim, .. } => {
                (Self::Finalized(Award::Uncontested { assert, by, claim }), Lapse::ChallengeWindow)
            }
            Self::Challenged { dispute, evidence_ends, hearing }
                if rules.has(Rule::RulingTimeout) =>
            {
                let (Hearing::Sitting { turn, .. } | Hearing::Drawing { turn, .. }) = hearing;
                let next = |hearing| Self::Challenged { dispute, evidence_ends, hearing };
                let panel = if turn == Turn::Panel { None } else { forum.panel.clone() };
                match (&forum.pool, panel) {
                    (Some(_), _) => {
                        let drawing = Hearing::Drawing { rule_by: None, turn: Turn::Replacement };
                        (next(drawing), Lapse::ArbiterReplaced)
                    }
                    (None, Some(bench)) => {
                        let rule_by = at + forum.ruling_deadline;
                        (
                            next(Hearing::Sitting { bench, rule_by, turn: Turn::Panel }),
                            Lapse::ArbiterEscalated,
                        )
                    }
                    (None, None) => {
                        let split = forum.timeout_default.unwrap_or(Split::EVEN);
                        (Self::Finalized(Award::TimeoutDefault { dispute, split }), Lapse::LastTier)
                    }
                }
            }
            Self::Ruled { ruling, .. } => {
                (Self::Finalized(Award::Ruling(ruling)), Lapse::AppealWindow)
            }
            Self::Appealed { ruling, .. } if rules.has(Rule::AppealTimeout) => {
                (Self::Finalized(Award::Ruling(ruling)), Lapse::Panel)
            }
            _ => return None,
        };
        *self = next;
        Some((at, lapse))
    }

    /// §9.2: the first beacon after the dispute, or after a missed deadline, selects the bench.
    pub(super) fn draw(
        &mut self,
        forum: &Forum,
        now: Time,
        select: &mut dyn FnMut(&Draw) -> Vec<Actor>,
    ) {
        if let Self::Challenged { dispute, hearing, .. } = self
            && let (Hearing::Drawing { rule_by, turn }, Some(pool)) = (&*hearing, &forum.pool)
        {
            let bench = Bench::of(select(&Draw { subject: *dispute, pool: pool.clone() }));
            let rule_by = rule_by.unwrap_or(now + forum.ruling_deadline);
            *hearing = Hearing::Sitting { bench, rule_by, turn: *turn };
        }
    }

    /// Appeal: exactly once, within its window, to the final panel.
    fn appeal(&mut self, Setting { clause, now, rules, .. }: &Setting<'_>) -> Result<(), Refusal> {
        let ruling = match &*self {
            Self::Ruled { ruling, .. } => ruling,
            Self::Appealed { ruling, .. } | Self::Finalized(Award::Ruling(ruling)) => {
                rules.forbid(Rule::AppealOpenRuling)?;
                ruling
            }
            _ => return Err(Refusal::new(Rule::AppealNeedsRuling)),
        };
        *self =
            Self::Appealed { ruling: ruling.clone(), rule_by: *now + clause.forum.ruling_deadline };
        Ok(())
    }

    /// Enforcement: the directive is the award, signed by whoever its basis names.
    fn enforce(
        &mut self,
        act: &Act,
        directive: Directive,
        setting: &Setting<'_>,
    ) -> Result<(), Refusal> {
        let rules = setting.rules;
        match (&*self, directive.basis) {
            (Self::Asserted { .. }, Basis::Uncontested) => {
                rules.forbid(Rule::EnforceWindowElapsed)?
            }
            (
                Self::Challenged { .. } | Self::Ruled { .. } | Self::Appealed { .. },
                Basis::Uncontested,
            ) => rules.forbid(Rule::EnforceUndisputed)?,
            (Self::Finalized(award), _) => {
                award.require_enforced_by(act, directive, setting.terms, rules)?
            }
            _ => rules.forbid(Rule::EnforceWhenFinal)?,
        }
        if let Some(escrow) = setting.escrow {
            setting.facts.require_record(escrow, rules)?;
        }
        *self = Self::Settled;
        Ok(())
    }

    /// `None` unless it is open; then the time, if any, from which non-performance can be asserted.
    pub(super) fn due(&self) -> Option<Option<Time>> {
        if let Self::Open { due } = self { Some(*due) } else { None }
    }

    pub(super) fn open_dispute(&self) -> Option<ObjectRef> {
        if let Self::Challenged { dispute, .. } = self { Some(*dispute) } else { None }
    }

    /// Who has asserted on it, until a dispute or a settle makes that moot.
    pub fn asserter(&self) -> Option<Actor> {
        match *self {
            Self::Asserted { by, .. } | Self::Finalized(Award::Uncontested { by, .. }) => Some(by),
            _ => None,
        }
    }

    /// Whose turn it is to rule, or who has ruled.
    pub fn bench<'a>(&'a self, forum: &'a Forum) -> Option<&'a Bench> {
        match self {
            Self::Challenged { hearing: Hearing::Sitting { bench, .. }, .. }
            | Self::Ruled { ruling: Ruling { bench, .. }, .. }
            | Self::Finalized(Award::Ruling(Ruling { bench, .. })) => Some(bench),
            Self::Appealed { .. } => forum.panel.as_ref(),
            _ => None,
        }
    }

    /// When its phase ends if nobody acts.
    pub fn deadline(&self) -> Option<Time> {
        match *self {
            Self::Asserted { window_ends: deadline, .. }
            | Self::Challenged { hearing: Hearing::Sitting { rule_by: deadline, .. }, .. }
            | Self::Ruled { appeal_ends: deadline, .. }
            | Self::Appealed { rule_by: deadline, .. } => Some(deadline),
            Self::Challenged { hearing: Hearing::Drawing { rule_by, .. }, .. } => rule_by,
            Self::Open { .. } | Self::Finalized(_) | Self::Settled => None,
        }
    }

    pub(super) fn deadlines(&mut self, visit: &mut dyn FnMut(&mut Time)) {
        match self {
            Self::Open { due } => due.iter_mut().for_each(visit),
            Self::Asserted { window_ends: deadline, .. }
            | Self::Ruled { appeal_ends: deadline, .. }
            | Self::Appealed { rule_by: deadline, .. } => visit(deadline),
            Self::Challenged { evidence_ends, hearing, .. } => {
                visit(evidence_ends);
                match hearing {
                    Hearing::Drawing { rule_by, .. } => rule_by.iter_mut().for_each(visit),
                    Hearing::Sitting { rule_by, .. } => visit(rule_by),
                }
            }
            Self::Finalized(_) | Self::Settled => {}
        }
    }

    pub fn state(&self) -> State {
        match self {
            Self::Open { .. } => State::Executed,
            Self::Asserted { .. } => State::Asserted,
            Self::Challenged { .. } | Self::Finalized(Award::Formula { .. }) => State::Challenged,
            Self::Ruled { .. } => State::Ruled,
            Self::Appealed { .. } => State::Appealed,
            Self::Finalized(_) => State::Finalized,
            Self::Settled => State::Settled,
        }
    }
}

impl Award {
    /// The directive that asks for it on `scope`. The nearest to a timeout default is the formula's.
    pub fn directive(&self, scope: Scope) -> Directive {
        let (basis, anchor, split) = match *self {
            Self::Uncontested { assert, claim, .. } => (Basis::Uncontested, assert, claim.split()),
            Self::Mutual { settle, split } => (Basis::Mutual, settle, split),
            Self::Ruling(Ruling { object, split, .. }) => (Basis::Ruling, object, split),
            Self::Formula { dispute, split } | Self::TimeoutDefault { dispute, split } => {
                (Basis::Formula, dispute, split)
            }
        };
        Directive { basis, anchor, scope, split }
    }

    fn require_enforced_by(
        &self,
        act: &Act,
        directive: Directive,
        terms: &Terms,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        if matches!(self, Self::TimeoutDefault { .. }) {
            return rules.forbid(Rule::EnforceBasis);
        }
        let Directive { basis, anchor, split, .. } = self.directive(directive.scope);
        rules
            .require(Rule::EnforceBasis, (directive.basis, directive.anchor) == (basis, anchor))?;
        rules.require(Rule::EnforceMatches, directive.split == split)?;
        let is_entitled = match self {
            Self::Uncontested { by, .. } => act.speaks_for(*by),
            Self::Ruling(ruling) => act.has_majority_of(&ruling.bench),
            _ => act.is_by_a_party(terms),
        };
        rules.require(Rule::EnforceSigner, is_entitled)
    }
}

impl Setting<'_> {
    /// The contract sizes a bond by its own conditions, which nobody has checked against the terms.
    fn require_bonded(&self, rule: Rule) -> Result<(), Refusal> {
        // §9.4 asks for bonds only where there is an escrow.
        let Some(escrow) = self.escrow else { return Ok(()) };
        let staked = self.facts.require_record(escrow, self.rules)?;
        self.rules.require(rule, staked >= self.clause.process.bond.size(self.amount))
    }
}
