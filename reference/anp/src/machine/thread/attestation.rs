//! Pillar II: attestations, their witnesses and their revocation (§8.3, §8.6, §8.7).

use std::collections::{BTreeMap, BTreeSet};

use super::{Act, Body, Draw, Facts};
use crate::machine::deal::{Actor, ObjectRef, Pool};
use crate::rules::{OtherReading, Refusal, Rule, Rulebook};
use crate::values::{Duration, Money, State, Time};

/// The parts of an attestation's body that any rule reads.
#[derive(Clone, Debug, Default)]
pub struct Statement {
    pub fee: Option<Money>,
    /// The issuer accepts this one as a revoker, if an agreement designates it.
    pub revoker: Option<Actor>,
    pub quorum: Option<Quorum>,
}

#[derive(Clone, Debug)]
pub struct Quorum {
    pub invited: Invited,
    pub m: usize,
    pub window: Duration,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Invited {
    These(BTreeSet<Actor>),
    /// The next beacon selects them.
    Undrawn(Pool),
    /// A list that is not within its pool, or whose pool cannot be produced.
    Unverifiable(BTreeSet<Actor>),
}

impl Invited {
    fn has(&self, witness: Actor) -> bool {
        matches!(self, Self::These(all) | Self::Unverifiable(all) if all.contains(&witness))
    }
}

/// A notary's Thread. Most hold one attestation, but the notary may add more.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Notarization {
    pub attestations: BTreeMap<ObjectRef, Attestation>,
    /// Everyone for whom the first attestation speaks.
    writers: BTreeSet<Actor>,
    undrawn: Vec<ObjectRef>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Attestation {
    Standing {
        issuers: BTreeSet<Actor>,
        revoker: Option<Actor>,
        invited: Invited,
        voted: BTreeSet<Actor>,
        /// How many more must concur, if a quorum was asked for.
        lacking: Option<usize>,
        /// §8.3: one witness is no quorum.
        is_quorum: bool,
        window_ends: Time,
    },
    Revoked,
}

impl Notarization {
    pub(super) fn open(act: &Act, statement: &Statement, now: Time, rules: &Rulebook) -> Self {
        let mut notarization = Self {
            attestations: BTreeMap::new(),
            writers: act.voices().collect(),
            undrawn: Vec::new(),
        };
        notarization.attest(act, statement, now, rules);
        notarization
    }

    pub(super) fn is_by_issuer(&self, act: &Act) -> bool {
        act.voices().any(|voice| self.writers.contains(&voice))
    }

    pub(super) fn apply(
        &mut self,
        act: &Act,
        facts: &Facts,
        now: Time,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        let target = act.body.target().and_then(|target| self.attestations.get_mut(&target));
        match (&act.body, target) {
            (Body::Witness { concurs, .. }, Some(attestation)) => {
                attestation.witness(act, *concurs, now, rules)
            }
            (Body::Revoke { .. }, Some(attestation)) => attestation.revoke(act, facts, rules),
            (Body::Witness { .. } | Body::Revoke { .. }, None) => {
                Err(Refusal::new(Rule::AttachmentTarget))
            }
            (Body::Attest(statement), _) => {
                self.attest(act, statement, now, rules);
                Ok(())
            }
            _ => Err(Refusal::new(Rule::ThreadOnePillar)),
        }
    }

    fn attest(
        &mut self,
        act: &Act,
        Statement { revoker, quorum, .. }: &Statement,
        now: Time,
        rules: &Rulebook,
    ) {
        let invited = quorum
            .as_ref()
            .map_or(Invited::These(BTreeSet::new()), |quorum| quorum.invited.clone());
        if matches!(invited, Invited::Undrawn(_)) {
            self.undrawn.push(act.object);
        }
        let attestation = Attestation::Standing {
            issuers: act.voices().collect(),
            revoker: *revoker,
            invited,
            voted: BTreeSet::new(),
            lacking: quorum.as_ref().map(|quorum| quorum.m),
            is_quorum: quorum.as_ref().is_some_and(|quorum| quorum.m > 1)
                || !rules.has(Rule::QuorumMoreThanOne),
            window_ends: now + quorum.as_ref().map(|quorum| quorum.window).unwrap_or_default(),
        };
        self.attestations.insert(act.object, attestation);
    }

    /// §8.3: anchor first, then draw, so that the notary cannot grind its witnesses.
    pub(super) fn draw(&mut self, select: &mut dyn FnMut(&Draw) -> Vec<Actor>) {
        for subject in std::mem::take(&mut self.undrawn) {
            if let Some(Attestation::Standing { invited, .. }) = self.attestations.get_mut(&subject)
                && let Invited::Undrawn(pool) = invited
            {
                *invited = Invited::These(
                    select(&Draw { subject, pool: pool.clone() }).into_iter().collect(),
                );
            }
        }
    }

    pub(super) fn awaits_draw(&self) -> bool {
        !self.undrawn.is_empty()
    }

    pub(super) fn deadlines(&mut self, visit: &mut dyn FnMut(&mut Time)) {
        for attestation in self.attestations.values_mut() {
            if let Attestation::Standing { window_ends, .. } = attestation {
                visit(window_ends);
            }
        }
    }
}

impl Attestation {
    /// §8.3: each invited witness votes once, by itself, within the window.
    fn witness(
        &mut self,
        act: &Act,
        concurs: bool,
        now: Time,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        let Self::Standing { issuers, invited, voted, lacking, window_ends, .. } = self else {
            return Err(Refusal::new(Rule::RevokeFinal));
        };
        rules.require(Rule::WitnessSignsAlone, act.signers.len() == 1)?;
        rules.require(Rule::QuorumInPool, !matches!(invited, Invited::Unverifiable(_)))?;
        let witness = act.voices().find(|voice| invited.has(*voice));
        rules.require(Rule::WitnessInvited, witness.is_some())?;
        rules.require(
            Rule::WitnessIndependent,
            !act.voices().any(|voice| issuers.contains(&voice)),
        )?;
        rules.require(Rule::WitnessInWindow, now < *window_ends || lacking.is_none())?;
        let witness = witness.or_else(|| act.voices().next());
        rules
            .require(Rule::WitnessOnce, witness.is_none_or(|witness| !voted.contains(&witness)))?;

        if concurs || !rules.reads(OtherReading::DissentCanTurn) {
            voted.extend(witness);
        }
        if concurs || !rules.has(Rule::QuorumConcurrence) {
            *lacking = lacking.map(|lacking| lacking.saturating_sub(1));
        }
        Ok(())
    }

    /// §8.6: the issuer, or whoever an agreement designates, withdraws the attestation for good.
    ///
    /// Anyone can make an agreement. So its revoker withdraws the attestation for everyone only if
    /// the issuer has accepted that revoker, and otherwise only from the criteria that name it.
    fn revoke(&mut self, act: &Act, facts: &Facts, rules: &Rulebook) -> Result<(), Refusal> {
        let Self::Standing { issuers, revoker, .. } = self else {
            return Err(Refusal::new(Rule::RevokeFinal));
        };
        let by_issuer = act.voices().any(|voice| issuers.contains(&voice));
        let is_accepted = revoker.is_some_and(|revoker| facts.designated.contains(&revoker));
        if by_issuer || is_accepted || facts.designated.is_empty() {
            rules.require(Rule::RevokeByIssuer, by_issuer || is_accepted)?;
            *self = Self::Revoked;
        }
        Ok(())
    }

    /// §8.3: whether it can meet a criterion that asks for its quorum.
    pub fn meets_quorum(&self, rules: &Rulebook) -> bool {
        matches!(self, Self::Standing { lacking: Some(0), .. }) || !rules.has(Rule::CriterionQuorum)
    }

    pub fn state(&self) -> State {
        match self {
            Self::Standing { lacking: Some(0), is_quorum: true, .. } => State::Witnessed,
            Self::Standing { .. } => State::Anchored,
            Self::Revoked => State::Revoked,
        }
    }
}
