//! What a verifier derives. Whether an anchored act counts (§6.1) is decided here: its linkage, its
//! writer and its authority, and then its machine.

mod act;
mod attestation;
mod authority;
mod conditions;
mod contracting;
mod execution;
mod status_history;
mod tranche;

use std::collections::BTreeSet;

pub use act::{Act, Body, Facts, Record, Signatory};
pub use attestation::{Attestation, Invited, Notarization, Quorum, Statement};
pub use authority::{Caps, Mandate, Pillar, Rates};
pub use contracting::{Agreement, Amendment, Contracting, Negotiation, Phase};
pub use execution::Execution;
pub use status_history::{Listing, Standing, StatusHistory};
pub use tranche::{Award, Hearing, Ruling, Tranche, Turn};

use super::deal::{Actor, Event, Name, ObjectRef, Pool, Scope};
use crate::rules::{Refusal, Rule, Rulebook};
use crate::values::{State, Time};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Thread {
    pub head: ObjectRef,
    pub machine: Machine,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Machine {
    Contracting(Contracting),
    Notarization(Notarization),
}

/// Witnesses or arbiters that the next beacon is to select.
#[derive(Clone, Debug)]
pub struct Draw {
    /// The attestation or dispute, whose hash seeds the draw.
    pub subject: ObjectRef,
    pub pool: Pool,
}

impl Thread {
    /// The Thread that `act` begins.
    pub(super) fn open(
        act: &Act,
        facts: &Facts,
        now: Time,
        rules: &Rulebook,
    ) -> Result<Self, Refusal> {
        let escalated = screen(None, act, facts, now, rules)?;
        let machine = match &act.body {
            Body::Offer(terms) => {
                Machine::Contracting(Contracting::offer(act, terms, escalated, rules))
            }
            Body::Memorandum(terms) => {
                Machine::Contracting(Contracting::memorandum(act, terms, escalated, rules)?)
            }
            Body::Attest(statement) => {
                Machine::Notarization(Notarization::open(act, statement, now, rules))
            }
            _ => return Err(Refusal::new(Rule::ThreadOpening)),
        };
        Ok(Self { head: act.object, machine })
    }

    /// Counts `act`, anchored at `now`, to which the Thread has been advanced.
    pub(super) fn admit(
        &mut self,
        act: &Act,
        facts: &Facts,
        now: Time,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        let escalated = screen(Some(self), act, facts, now, rules)?;
        match &mut self.machine {
            Machine::Contracting(contracting) => {
                contracting.require_same_principals(act, rules)?;
                contracting.apply(act, self.head, facts, escalated, now, rules)?
            }
            Machine::Notarization(notarization) => notarization.apply(act, facts, now, rules)?,
        }
        if act.body.target().is_none() || !rules.has(Rule::AttachmentKeepsHead) {
            self.head = act.object;
        }
        Ok(())
    }

    /// Expires every deadline up to and including `now`. The Thread's id is `name`.
    pub(super) fn advance(
        &mut self,
        name: Name,
        now: Time,
        rules: &Rulebook,
        events: &mut Vec<Event>,
    ) {
        if let Machine::Contracting(contracting) = &mut self.machine {
            contracting.advance(name, now, rules, events);
        }
    }

    /// Whether a beacon may concern it, now or once a deadline has passed.
    pub(super) fn awaits_draw(&self) -> bool {
        match &self.machine {
            Machine::Contracting(contracting) => contracting.awaits_draw(),
            Machine::Notarization(notarization) => notarization.awaits_draw(),
        }
    }

    /// Seats whoever `select` draws, wherever a draw is due.
    pub(super) fn draw(&mut self, now: Time, select: &mut dyn FnMut(&Draw) -> Vec<Actor>) {
        match &mut self.machine {
            Machine::Contracting(contracting) => contracting.draw(now, select),
            Machine::Notarization(notarization) => notarization.draw(select),
        }
    }

    pub(crate) fn deadlines(&mut self, visit: &mut dyn FnMut(&mut Time)) {
        match &mut self.machine {
            Machine::Contracting(contracting) => contracting.deadlines(visit),
            Machine::Notarization(notarization) => notarization.deadlines(visit),
        }
    }

    pub fn contracting(&self) -> Option<&Contracting> {
        match &self.machine {
            Machine::Contracting(contracting) => Some(contracting),
            Machine::Notarization(_) => None,
        }
    }

    pub fn execution(&self) -> Option<&Execution> {
        self.contracting()?.execution()
    }

    pub fn tranche(&self, scope: Scope) -> Option<&Tranche> {
        self.execution()?.tranches()?.get(&scope)
    }

    /// The first time at which an agreement's phase, or a tranche's, ends if nobody acts.
    pub(crate) fn phase_ends(&self) -> Option<Time> {
        match self.execution()? {
            Execution::Funding { deadline, .. } => Some(*deadline),
            execution => execution.tranches()?.values().filter_map(Tranche::deadline).min(),
        }
    }

    pub fn attestation(&self, object: ObjectRef) -> Option<&Attestation> {
        match &self.machine {
            Machine::Notarization(notarization) => notarization.attestations.get(&object),
            Machine::Contracting(_) => None,
        }
    }

    /// In a notary's Thread, that of the attestation at the head.
    pub fn state(&self, rules: &Rulebook) -> State {
        match self.contracting() {
            Some(contracting) => contracting.state(rules),
            None => self.attestation(self.head).map_or(State::Anchored, Attestation::state),
        }
    }
}

/// What holds for every act, whatever it says. Gives the Principals whose approval it calls for.
fn screen(
    thread: Option<&Thread>,
    act: &Act,
    facts: &Facts,
    now: Time,
    rules: &Rulebook,
) -> Result<BTreeSet<Actor>, Refusal> {
    rules.require(Rule::ObjectOnce, facts.is_new)?;
    rules.require(Rule::ThreadOneSuite, facts.is_in_thread_suite)?;
    if act.body.target().is_some() {
        Refusal::unless(Rule::AttachmentTarget, facts.has_counted_target)?;
        rules.require(Rule::AttachmentSequence, facts.has_right_sequence)?;
    } else {
        // A chain Object extends the head, so of two that fork the first anchored wins.
        rules.require(Rule::ChainCurrentHead, act.previous == thread.map(|thread| thread.head))?;
        rules.require(Rule::ChainSequence, facts.has_right_sequence)?;
    }
    rules.require(Rule::ThreadAuthorizedWriter, may_write(thread, act))?;
    let terms = thread.and_then(Thread::contracting).map(|contracting| &*contracting.terms);
    authority::check(act, terms, now, rules)
}

/// §6.1: only the parties write, apart from the acts that belong to a third party. The machines
/// check those, since who is entitled to them changes with the state.
fn may_write(thread: Option<&Thread>, act: &Act) -> bool {
    match (thread.map(|thread| &thread.machine), &act.body) {
        (None, body) => body.terms().is_none_or(|terms| act.is_by_a_party(terms)),
        (Some(Machine::Notarization(_)), Body::Witness { .. } | Body::Revoke { .. }) => true,
        (Some(Machine::Notarization(notarization)), _) => notarization.is_by_issuer(act),
        (
            Some(Machine::Contracting(_)),
            Body::Approve { .. } | Body::Rule { .. } | Body::Enforce { .. },
        ) => true,
        (Some(Machine::Contracting(contracting)), body) => {
            act.is_by_a_party(&contracting.terms) || Pillar::of(body) == Pillar::Notarization
        }
    }
}
