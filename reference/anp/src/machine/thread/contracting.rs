//! Pillar I: from an offer to an agreement, and the consensual ways out of one (§7.4).

use std::collections::{BTreeMap, BTreeSet};

use super::{Act, Body, Draw, Execution, Facts, Pillar, Signatory};
use crate::machine::deal::{Actor, Basis, Directive, Event, Name, ObjectRef, Shared, Split, Terms};
use crate::machine::escrow::Escrow;
use crate::rules::{OtherReading, Refusal, Rule, Rulebook};
use crate::values::{State, Time};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Contracting {
    /// The terms on the table, or in force.
    pub terms: Shared<Terms>,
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
    pub terms: Shared<Terms>,
    pub needed_approval: bool,
    pub awaited: BTreeSet<Actor>,
}

impl Negotiation {
    fn led_by(coordinator: Actor) -> Self {
        let (accepted, principals, awaited, invited, approved) = Default::default();
        Self { coordinator, accepted, principals, awaited, invited, approved }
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

impl Contracting {
    pub(super) fn offer(
        act: &Act,
        terms: &Shared<Terms>,
        escalated: BTreeSet<Actor>,
        rules: &Rulebook,
    ) -> Self {
        let mut negotiation = Negotiation::led_by(act.party(terms));
        negotiation.propose(act, terms, escalated, rules);
        Self::negotiating(act, terms, negotiation, rules)
    }

    fn negotiating(
        act: &Act,
        terms: &Shared<Terms>,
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
        terms: &Shared<Terms>,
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
        match (&act.body, &mut self.phase) {
            (Body::Offer(_) | Body::Memorandum(_), _) => Err(Refusal::new(Rule::ThreadOpening)),
            (body, _) if Pillar::of(body) == Pillar::Notarization => {
                Err(Refusal::new(Rule::ThreadOnePillar))
            }
            (Body::Enforce { directive, .. }, Phase::Rescinded { .. }) => {
                self.enforce_rescission(act, directive, facts, rules)
            }
            (_, Phase::Terminated | Phase::Rescinded { .. }) => {
                Err(Refusal::new(Rule::ThreadEnded))
            }
            (_, Phase::Bound(agreement))
                if agreement.execution.is_settled()
                    && Pillar::of(&act.body) == Pillar::Contracting =>
            {
                Err(Refusal::new(Rule::ThreadEnded))
            }
            (Body::CounterOffer(terms), _) => self.counter(act, terms, escalated, rules),
            (Body::Accept { target }, _) => self.accept(act, *target == head, &escalated, rules),
            (Body::Approve { target }, _) => {
                // To approve an accept is to approve the terms that it accepted.
                self.approve(act, facts.accepted_terms.unwrap_or(*target), rules)
            }
            (Body::Terminate, _) => self.terminate(rules),
            (Body::Amend(terms), _) => self.amend(act, terms, escalated, rules),
            (Body::Rescind(split), _) => self.rescind(act, *split, rules),
            (Body::Execute { .. }, Phase::Negotiating(_)) => {
                Err(Refusal::new(Rule::ExecuteWhenBound))
            }
            (Body::Execute { escrow }, Phase::Bound(agreement)) => {
                agreement.execution.execute(*escrow, &self.terms, now, rules)
            }
            (_, Phase::Negotiating(_)) => Err(Refusal::new(Rule::AssertWhenExecuted)),
            (body, Phase::Bound(agreement)) => {
                let is_held_up =
                    agreement.awaits_adjustment() && !rules.reads(OtherReading::OldTermsStand);
                Refusal::unless(
                    Rule::AssertWhenExecuted,
                    !(is_held_up && matches!(body, Body::Assert { .. })),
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
            act.body,
            Body::Amend(_) | Body::Rescind(_) | Body::Assert { .. } | Body::Settle { .. }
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
        terms: &Shared<Terms>,
        escalated: BTreeSet<Actor>,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        let before = match &self.phase {
            Phase::Negotiating(negotiation) => negotiation.clone(),
            _ => {
                rules.forbid(Rule::CounterBeforeBinding)?;
                Negotiation::led_by(act.party(terms))
            }
        };
        rules.require(Rule::CounterSameParties, terms.parties == self.terms.parties)?;
        rules.require(
            Rule::CounterByCoordinator,
            terms.parties.len() <= 2 || act.speaks_for(before.coordinator),
        )?;
        let mut after = if rules.has(Rule::CounterVoidsAccepts) {
            Negotiation::led_by(before.coordinator)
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
        let is_outsider = !act.is_by_a_party(&self.terms);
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
            _ => return Err(Refusal::new(Rule::ApproveAwaited)),
        };
        rules.require(Rule::ApproveCurrentTerms, target == current)?;
        let Some(&anyone) = entitled.first() else {
            return Err(Refusal::new(Rule::ApproveAwaited));
        };
        let mut principals: BTreeSet<_> =
            act.signers.iter().map(|signer| signer.id).filter(|id| entitled.contains(id)).collect();
        if principals.is_empty() {
            rules.forbid(Rule::ApproveByPrincipal)?;
            principals.insert(anyone);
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
        let Phase::Negotiating(Negotiation { accepted, coordinator, .. }) = &self.phase else {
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

    /// All parties replace the terms. [`Self::take_amendment`] puts them in force.
    fn amend(
        &mut self,
        act: &Act,
        terms: &Shared<Terms>,
        awaited: BTreeSet<Actor>,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        let Phase::Bound(agreement) = &mut self.phase else {
            return Err(Refusal::new(Rule::AmendWhenBound));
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
        if let Some(split) = split {
            split.require_whole(rules)?;
        }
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
            return Err(Refusal::new(Rule::ThreadEnded));
        };
        rules.require(
            Rule::EnforceBasis,
            (directive.basis, directive.anchor) == (Basis::Mutual, rescind),
        )?;
        rules.require(Rule::EnforceMatches, (directive.scope, directive.split) == (None, split))?;
        rules.require(Rule::EnforceSigner, act.is_by_a_party(&self.terms))?;
        facts.require_record(escrow, rules)?;
        self.phase = Phase::Rescinded { rescind, unpaid: None };
        Ok(())
    }

    /// §7.4: puts an approved amendment in force once `escrow` matches it. Says whether it did.
    pub(in crate::machine) fn take_amendment(
        &mut self,
        escrow: Option<&Escrow>,
        rules: &Rulebook,
    ) -> bool {
        let Phase::Bound(Agreement { amendment, execution, was_approved, .. }) = &mut self.phase
        else {
            return false;
        };
        let is_ready = |amendment: &mut Amendment| {
            amendment.awaited.is_empty()
                && execution.is_adjusted_to(&amendment.terms, escrow, rules)
        };
        let Some(Amendment { object, terms, needed_approval, .. }) = amendment.take_if(is_ready)
        else {
            return false;
        };
        execution.amended(&terms);
        *was_approved = needed_approval;
        (self.terms, self.terms_object) = (terms, object);
        true
    }

    /// §7.4: becomes EXECUTED once `escrow` backs these very terms. Says whether it did.
    pub(in crate::machine) fn take_funds(
        &mut self,
        thread: Name,
        escrow: Option<&Escrow>,
        rules: &Rulebook,
    ) -> bool {
        let Phase::Bound(agreement) = &mut self.phase else { return false };
        agreement.execution.take_funds((thread, self.terms_object), &self.terms, escrow, rules)
    }

    pub(super) fn advance(
        &mut self,
        thread: Name,
        now: Time,
        rules: &Rulebook,
        events: &mut Vec<Event>,
    ) {
        if let Some((terms, execution)) = self.execution_mut() {
            execution.advance(thread, terms, now, rules, events);
        }
    }

    /// An arbiter may yet be drawn: the first, or one to replace it.
    pub(super) fn awaits_draw(&self) -> bool {
        let has_pool = self.terms.clause.as_ref().is_some_and(|clause| clause.forum.pool.is_some());
        has_pool && self.execution().is_some_and(Execution::is_challenged)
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

    pub(in crate::machine) fn execution_mut(&mut self) -> Option<(&Terms, &mut Execution)> {
        match &mut self.phase {
            Phase::Bound(agreement) => Some((&self.terms, &mut agreement.execution)),
            _ => None,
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
