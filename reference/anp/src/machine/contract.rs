//! Pillar I: from an offer to an agreement, and the consensual ways out of one (§7.4).

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::escrow::Escrow;
use super::{
    Act, Actor, Basis, Deed, Directive, Draw, Event, Execution, Facts, Name, ObjectRef, Pillar,
    Signatory, Split, Terms,
};
use crate::{OtherReading, Refusal, Rule, Rulebook, State, Time};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Contract {
    /// The terms on the table, or in force.
    pub terms: Arc<Terms>,
    /// The Object that carries them.
    pub terms_object: ObjectRef,
    pub phase: Phase,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Nobody is bound yet: an accept or an approve is missing.
    Negotiating(Negotiation),
    Bound(Agreement),
    Terminated,
    Rescinded {
        rescind: ObjectRef,
        /// The escrow, and the split that it has yet to pay.
        unpaid: Option<(Name, Split)>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Negotiation {
    pub coordinator: Actor,
    pub accepted: BTreeSet<Actor>,
    /// The Principal of each Agent that assented under a mandate.
    pub principals: BTreeMap<Actor, Actor>,
    pub awaited: BTreeSet<Actor>,
    /// The Principals whose Agents proposed these terms at or above the threshold. They may approve
    /// at once, but a proposal commits nobody, so it does not wait for them.
    pub invited: BTreeSet<Actor>,
    pub approved: BTreeSet<Actor>,
    /// A party's Object is missing, so nobody can know what the head is. Only a repair notes this.
    pub has_gap: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Agreement {
    pub was_approved: bool,
    pub principals: BTreeMap<Actor, Actor>,
    /// Signed by all, but not yet in force.
    pub amendment: Option<Amendment>,
    pub execution: Execution,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Amendment {
    pub object: ObjectRef,
    pub terms: Arc<Terms>,
    pub needed_approval: bool,
    pub awaited: BTreeSet<Actor>,
}

impl Negotiation {
    fn led_by(coordinator: Actor) -> Self {
        let (accepted, principals, awaited, invited, approved) = Default::default();
        Self { coordinator, accepted, principals, awaited, invited, approved, has_gap: false }
    }

    fn propose(&mut self, act: &Act, terms: &Terms, escalated: BTreeSet<Actor>, rules: &Rulebook) {
        if rules.reads(OtherReading::ProposerBound) {
            let signers = act.signers.iter().map(|signer| signer.id);
            self.assent(act, signers.filter(|signer| terms.parties.contains(signer)), &escalated);
        }
        self.invited = escalated;
    }

    fn assent(
        &mut self,
        act: &Act,
        parties: impl Iterator<Item = Actor>,
        escalated: &BTreeSet<Actor>,
    ) {
        self.accepted.extend(parties);
        self.principals
            .extend(act.signers.iter().filter_map(|signer| Some((signer.id, signer.principal()?))));
        self.awaited.extend(escalated.difference(&self.approved));
    }
}

impl Contract {
    pub(super) fn offer(
        act: &Act,
        terms: &Arc<Terms>,
        escalated: BTreeSet<Actor>,
        rules: &Rulebook,
    ) -> Self {
        let mut negotiation = Negotiation::led_by(act.party(terms));
        negotiation.propose(act, terms, escalated, rules);
        Self::negotiating(act, terms, negotiation, rules)
    }

    fn negotiating(
        act: &Act,
        terms: &Arc<Terms>,
        negotiation: Negotiation,
        rules: &Rulebook,
    ) -> Self {
        let phase = Phase::Negotiating(negotiation);
        let mut contract = Self { terms: terms.clone(), terms_object: act.object, phase };
        contract.bind_if_complete(rules);
        contract
    }

    /// §7.2: a statement of record, accepted by the signatures that it carries.
    pub(super) fn memorandum(
        act: &Act,
        terms: &Arc<Terms>,
        escalated: BTreeSet<Actor>,
        rules: &Rulebook,
    ) -> Result<Self, Refusal> {
        rules.require(Rule::MemorandumRecordOnly, terms.schedule().is_none())?;
        act.require_unanimous(Rule::MemorandumAllSign, terms, rules)?;
        let mut negotiation = Negotiation::led_by(act.party(terms));
        negotiation.assent(act, terms.parties.iter().copied(), &escalated);
        Ok(Self::negotiating(act, terms, negotiation, rules))
    }

    pub(super) fn apply(
        &mut self,
        act: &Act,
        head: ObjectRef,
        facts: &Facts,
        escalated: BTreeSet<Actor>,
        now: Time,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        match (&act.deed, &mut self.phase) {
            (Deed::Offer(_) | Deed::Memorandum(_), _) => rules.forbid(Rule::ThreadOpening),
            (deed, _) if Pillar::of(deed) == Pillar::Notarization => {
                rules.forbid(Rule::ThreadOnePillar)
            }
            (Deed::Enforce { directive, .. }, Phase::Rescinded { .. }) => {
                self.enforce_rescission(act, directive, facts, rules)
            }
            (_, Phase::Terminated | Phase::Rescinded { .. }) => rules.forbid(Rule::ThreadEnded),
            (_, Phase::Bound(agreement))
                if agreement.execution.is_settled()
                    && Pillar::of(&act.deed) == Pillar::Contracting =>
            {
                rules.forbid(Rule::ThreadEnded)
            }
            (Deed::CounterOffer(terms), _) => self.counter(act, terms, escalated, rules),
            (Deed::Accept { target }, _) => self.accept(act, *target == head, &escalated, rules),
            (Deed::Approve { target }, _) => self.approve(act, *target, rules),
            (Deed::Terminate, _) => self.terminate(rules),
            (Deed::Amend(terms), _) => self.amend(act, terms, escalated, rules),
            (Deed::Rescind(split), _) => self.rescind(act, *split, rules),
            (Deed::Execute { .. }, Phase::Negotiating(_)) => rules.forbid(Rule::ExecuteWhenBound),
            (Deed::Execute { escrow }, Phase::Bound(agreement)) => {
                agreement.execution.execute(*escrow, &self.terms, now, rules)
            }
            (_, Phase::Negotiating(_)) => rules.forbid(Rule::AssertWhenExecuted),
            (deed, Phase::Bound(agreement)) => {
                let is_held_up = agreement.awaits_adjustment()
                    && !rules.has(Rule::OldTermsStand)
                    && !rules.reads(OtherReading::OldTermsStand);
                rules.require(
                    Rule::AssertWhenExecuted,
                    !(is_held_up && matches!(deed, Deed::Assert { .. })),
                )?;
                agreement.execution.apply(act, &self.terms, facts, now, rules)
            }
        }
    }

    /// An Agent that is itself the party could otherwise shed its mandate, and give the deal away.
    pub(super) fn require_same_principals(
        &self,
        act: &Act,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        let gives_away = matches!(
            act.deed,
            Deed::Amend(_) | Deed::Rescind(_) | Deed::Assert { .. } | Deed::Settle { .. }
        );
        let Phase::Bound(Agreement { principals, .. }) = &self.phase else { return Ok(()) };
        let keeps_principal = |signer: &Signatory| {
            principals
                .get(&signer.id)
                .is_none_or(|principal| signer.principal() == Some(*principal))
        };
        rules.require(
            Rule::MandateSamePrincipal,
            !gives_away || act.signers.iter().all(keeps_principal),
        )
    }

    /// A counter-offer replaces the terms, and voids every accept given so far.
    fn counter(
        &mut self,
        act: &Act,
        terms: &Arc<Terms>,
        escalated: BTreeSet<Actor>,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        let before = match &self.phase {
            Phase::Negotiating(negotiation) => negotiation.clone(),
            _ => rules
                .forbid(Rule::CounterBeforeBinding)
                .map(|()| Negotiation::led_by(act.party(terms)))?,
        };
        rules.require(Rule::CounterSameParties, terms.parties == self.terms.parties)?;
        rules.require(
            Rule::CounterByCoordinator,
            terms.parties.len() <= 2 || act.speaks_for(before.coordinator),
        )?;
        let mut after = if rules.has(Rule::CounterVoidsAccepts) {
            Negotiation { has_gap: before.has_gap, ..Negotiation::led_by(before.coordinator) }
        } else {
            before
        };
        after.propose(act, terms, escalated, rules);
        *self = Self::negotiating(act, terms, after, rules);
        Ok(())
    }

    /// Assent counts only for the head that is current when it is anchored, and only from the
    /// party's own DID.
    fn accept(
        &mut self,
        act: &Act,
        names_head: bool,
        escalated: &BTreeSet<Actor>,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        rules.require(Rule::AcceptCurrentHead, names_head)?;
        let voices = if rules.has(Rule::AcceptOwnDid) { act.signers.len() } else { usize::MAX };
        let parties: Vec<_> =
            act.voices().take(voices).filter(|voice| self.terms.parties.contains(voice)).collect();
        let is_outsider = !act.voices().any(|voice| self.terms.parties.contains(&voice));
        rules.require(Rule::AcceptOwnDid, is_outsider || !parties.is_empty())?;
        if let Phase::Negotiating(negotiation) = &mut self.phase {
            negotiation.assent(act, parties.into_iter(), escalated);
            self.bind_if_complete(rules);
        }
        Ok(())
    }

    /// §5.3: the Principal co-signs, with its own key, what its Agent did at or above the threshold.
    fn approve(&mut self, act: &Act, target: ObjectRef, rules: &Rulebook) -> Result<(), Refusal> {
        let (current, entitled) = match &self.phase {
            Phase::Negotiating(open) => (self.terms_object, &open.awaited | &open.invited),
            Phase::Bound(Agreement { amendment: Some(open), .. }) => {
                (open.object, open.awaited.clone())
            }
            _ => return rules.forbid(Rule::ApproveAwaited),
        };
        rules.require(Rule::ApproveCurrentTerms, target == current)?;
        let Some(&anyone) = entitled.first() else { return rules.forbid(Rule::ApproveAwaited) };
        let mut principals: BTreeSet<_> =
            act.signers.iter().map(|signer| signer.id).filter(|id| entitled.contains(id)).collect();
        if principals.is_empty() {
            principals.insert(rules.forbid(Rule::ApproveByPrincipal).map(|()| anyone)?);
        }
        match &mut self.phase {
            Phase::Negotiating(open) => {
                open.awaited = &open.awaited - &principals;
                open.invited = &open.invited - &principals;
                open.approved.extend(principals);
            }
            Phase::Bound(Agreement { amendment: Some(open), .. }) => {
                open.awaited = &open.awaited - &principals;
            }
            _ => {}
        }
        self.bind_if_complete(rules);
        Ok(())
    }

    fn bind_if_complete(&mut self, rules: &Rulebook) {
        if self.is_accepted(rules)
            && let Phase::Negotiating(negotiation) = &mut self.phase
            && negotiation.awaited.is_empty()
        {
            self.phase = Phase::Bound(Agreement {
                was_approved: !negotiation.approved.is_empty(),
                principals: std::mem::take(&mut negotiation.principals),
                amendment: None,
                execution: Execution::Unexecuted,
            });
        }
    }

    /// Every party has accepted, the proposer too.
    fn is_accepted(&self, rules: &Rulebook) -> bool {
        let Phase::Negotiating(Negotiation { accepted, coordinator, has_gap: false, .. }) =
            &self.phase
        else {
            return false;
        };
        let proposer_excused =
            !accepted.contains(coordinator) && !rules.has(Rule::AcceptProposerToo);
        match rules.has(Rule::AcceptEveryParty) {
            true => accepted.len() + usize::from(proposer_excused) >= self.terms.parties.len(),
            false => !accepted.is_empty(),
        }
    }

    /// Anyone may walk away until all are bound, and nobody afterwards.
    fn terminate(&mut self, rules: &Rulebook) -> Result<(), Refusal> {
        rules.require(Rule::TerminateBeforeBinding, matches!(self.phase, Phase::Negotiating(_)))?;
        self.phase = Phase::Terminated;
        Ok(())
    }

    /// All parties replace the terms. [`Self::observe`] puts them in force.
    fn amend(
        &mut self,
        act: &Act,
        terms: &Arc<Terms>,
        awaited: BTreeSet<Actor>,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        let Phase::Bound(agreement) = &mut self.phase else {
            return rules.forbid(Rule::AmendWhenBound);
        };
        act.require_unanimous(Rule::AmendAllSign, &self.terms, rules)?;
        act.require_unanimous(Rule::AmendAllSign, terms, rules)?;
        rules.require(Rule::AmendKeepsEscrow, agreement.execution.can_carry(&self.terms, terms))?;

        agreement
            .principals
            .extend(act.signers.iter().filter_map(|signer| Some((signer.id, signer.principal()?))));
        let needed_approval = !awaited.is_empty();
        agreement.amendment =
            Some(Amendment { object: act.object, terms: terms.clone(), needed_approval, awaited });
        Ok(())
    }

    /// All parties unwind the agreement, and say how any escrow divides.
    fn rescind(
        &mut self,
        act: &Act,
        split: Option<Split>,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        rules.require(Rule::RescindWhenBound, matches!(self.phase, Phase::Bound(_)))?;
        act.require_unanimous(Rule::RescindAllSign, &self.terms, rules)?;
        rules.require(
            Rule::RescindHasSplit,
            split.is_some() || self.execution().is_none_or(|execution| !execution.is_funded()),
        )?;
        split.map_or(Ok(()), |split| split.require_whole(rules))?;
        let unpaid = self.execution().and_then(Execution::escrow).zip(split);
        self.phase = Phase::Rescinded { rescind: act.object, unpaid };
        Ok(())
    }

    fn enforce_rescission(
        &mut self,
        act: &Act,
        directive: &Directive,
        facts: &Facts,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        let Phase::Rescinded { rescind, unpaid: Some((escrow, split)) } = self.phase else {
            return rules.forbid(Rule::ThreadEnded);
        };
        rules.require(
            Rule::EnforceBasis,
            (directive.basis, directive.anchor) == (Basis::Mutual, rescind),
        )?;
        rules.require(Rule::EnforceMatches, (directive.scope, directive.split) == (None, split))?;
        rules.require(
            Rule::EnforceSigner,
            act.voices().any(|voice| self.terms.parties.contains(&voice)),
        )?;
        facts.require_record(act, escrow, rules)?;
        self.phase = Phase::Rescinded { rescind, unpaid: None };
        Ok(())
    }

    /// Takes the steps that wait only for the escrow: an amendment's, and an execute's.
    pub(super) fn observe(&mut self, thread: Name, escrow: Option<&Escrow>, rules: &Rulebook) {
        let Phase::Bound(agreement) = &mut self.phase else { return };
        let execution = &mut agreement.execution;
        let is_ready = |amendment: &mut Amendment| {
            amendment.awaited.is_empty()
                && execution.is_adjusted_to(&amendment.terms, escrow, rules)
        };
        if let Some(Amendment { object, terms, needed_approval, .. }) =
            agreement.amendment.take_if(is_ready)
        {
            agreement.execution.amended(&terms);
            agreement.was_approved = needed_approval;
            (self.terms, self.terms_object) = (terms, object);
        }
        agreement.execution.observe(thread, &self.terms, self.terms_object, escrow, rules);
    }

    pub(super) fn advance(&mut self, now: Time, rules: &Rulebook, events: &mut Vec<Event>) {
        if let Phase::Bound(agreement) = &mut self.phase {
            agreement.execution.advance(&self.terms, now, rules, events);
        }
    }

    pub(super) fn draw(&mut self, now: Time, select: &mut dyn FnMut(&Draw) -> Vec<Actor>) {
        if let (Phase::Bound(agreement), Some(clause)) = (&mut self.phase, &self.terms.clause) {
            agreement
                .execution
                .tranches_mut()
                .for_each(|tranche| tranche.draw(&clause.forum, now, select));
        }
    }

    pub(super) fn deadlines(&mut self, visit: &mut dyn FnMut(&mut Time)) {
        if let Phase::Bound(agreement) = &mut self.phase {
            agreement.execution.deadlines(visit);
        }
    }

    pub fn execution(&self) -> Option<&Execution> {
        match &self.phase {
            Phase::Bound(agreement) => Some(&agreement.execution),
            _ => None,
        }
    }

    pub fn state(&self, rules: &Rulebook) -> State {
        match &self.phase {
            Phase::Negotiating(_) if self.is_accepted(rules) => State::Accepted,
            Phase::Negotiating(_) => State::Proposed,
            Phase::Bound(agreement) if agreement.awaits_adjustment() => State::Accepted,
            Phase::Bound(agreement) => agreement.execution.state().unwrap_or(match agreement {
                Agreement { was_approved: true, amendment: None, .. } => State::Approved,
                _ => State::Accepted,
            }),
            Phase::Terminated => State::Terminated,
            Phase::Rescinded { .. } => State::Rescinded,
        }
    }
}

impl Agreement {
    /// §7.4: an amended Thread is only ACCEPTED until its escrow holds the amended amount.
    pub fn awaits_adjustment(&self) -> bool {
        !self.execution.is_settled()
            && self.amendment.as_ref().is_some_and(|amendment| amendment.awaited.is_empty())
    }
}
