//! The moves of contracting and notarization.

use anp_reference::{Digest, ObjectType};
use serde_json::{Value, json};
use sha3::{Digest as _, Sha3_384};

use super::{Ref, Signers, Story, Terms};
use crate::author::{Actor, BUYER, SELLER};

impl Story {
    /// Opens a negotiation.
    pub fn offer(&mut self, by: impl Signers, terms: Terms) -> Ref {
        self.act(ObjectType::Offer, by, None, json!({"terms": terms}))
    }

    /// Replaces the terms at the head.
    pub fn counter_offer(&mut self, by: impl Signers, terms: Terms) -> Ref {
        self.act(ObjectType::CounterOffer, by, None, json!({"terms": terms}))
    }

    pub(in crate::author) fn accept(&mut self, by: impl Signers, terms: Ref) -> Ref {
        self.act(ObjectType::Accept, by, Some(terms), json!({"accepts_hash": terms.hash}))
    }

    pub(in crate::author) fn approve(&mut self, by: impl Signers, target: Ref) -> Ref {
        self.act(ObjectType::Approve, by, Some(target), json!({"approves_hash": target.hash}))
    }

    pub(in crate::author) fn terminate(&mut self, by: impl Signers) -> Ref {
        self.act(ObjectType::Terminate, by, None, json!({}))
    }

    pub(in crate::author) fn memorandum(&mut self, by: impl Signers, terms: Terms) -> Ref {
        self.act(ObjectType::Memorandum, by, None, json!({"terms": terms}))
    }

    pub(in crate::author) fn amend(&mut self, by: impl Signers, terms: Terms) -> Ref {
        self.act(ObjectType::Amend, by, None, json!({"terms": terms}))
    }

    /// Rescinds, releasing so many basis points of any escrow.
    pub(in crate::author) fn rescind(&mut self, by: impl Signers, release: Option<u16>) -> Ref {
        let body = release.map_or(json!({}), |release| json!({"outcome": split(release)}));
        self.act(ObjectType::Rescind, by, None, body)
    }

    /// The buyer offers, and both accept.
    pub(in crate::author) fn agree(&mut self, terms: Terms) -> Ref {
        let offer = self.offer(BUYER, terms);
        self.accept(SELLER, offer);
        self.accept(BUYER, offer);
        offer
    }

    /// Attests to a measurement, with these members added to the body or replaced in it.
    pub(in crate::author) fn attest(&mut self, by: impl Signers, members: Value) -> Ref {
        let mut body = json!({
            "subject_kind": "measurement",
            "witnessing": "observed",
            "statement": {"claim": "temperature in tank 3", "value": {"quantity": "3.9", "unit": "Cel"}},
        });
        members
            .as_object()
            .into_iter()
            .flatten()
            .for_each(|(name, value)| body[name] = value.clone());
        self.act(ObjectType::Attest, by, None, body)
    }

    pub(in crate::author) fn concur(&mut self, by: impl Signers, attestation: Ref) -> Ref {
        self.act(
            ObjectType::Witness,
            by,
            Some(attestation),
            json!({"attestation_hash": attestation.hash, "verdict": "concur"}),
        )
    }

    pub(in crate::author) fn dissent(&mut self, by: Actor, attestation: Ref) -> Ref {
        self.with("/body/verdict", "dissent").concur(by, attestation)
    }

    pub(in crate::author) fn revoke(&mut self, by: Actor, attestation: Ref) -> Ref {
        self.act(ObjectType::Revoke, by, Some(attestation), json!({"revokes": attestation.hash}))
    }

    /// A beacon, and the `seats` members of `pool` that it draws for `subject`.
    pub(in crate::author) fn beacon(
        &mut self,
        subject: Ref,
        pool: &[Actor],
        seats: usize,
    ) -> Vec<Actor> {
        let value = hex::encode(&Sha3_384::digest(format!("beacon {}", self.steps.len()))[..32]);
        self.entry("beacon", "beacon", json!({"value": value}));
        drawn(subject.hash, &value, pool, seats)
    }

    pub(in crate::author) fn set_status(&mut self, of: Ref, status: &str, backed_by: Option<Ref>) {
        let change = json!({"object_hash": of.hash, "status": status, "backed_by": backed_by.map(|object| object.hash)});
        self.entry(&format!("status set to {status}"), "status", change);
    }
}

pub(super) fn split(release: u16) -> Value {
    json!({"release_bps": release, "refund_bps": 10_000 - release})
}

/// The draw, written from the manual and not taken from the reference.
pub(super) fn drawn(subject: Digest, beacon: &str, pool: &[Actor], seats: usize) -> Vec<Actor> {
    let ticket = |member: &Actor| {
        Sha3_384::digest(
            ["anp-draw/1", &subject.to_string(), beacon, member.did().as_str()].join("\n"),
        )
        .to_vec()
    };
    let mut members = pool.to_vec();
    members.sort_by_key(ticket);
    members.truncate(seats);
    members
}
