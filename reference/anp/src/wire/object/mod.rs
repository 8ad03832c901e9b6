//! Objects, from a draft to one whose signatures have been verified (§6.1, §6.3).
//!
//! ```text
//! Draft → UnsignedObject → (proofs) → Object → VerifiedObject
//!                             bytes ↗
//! ```

mod draft;
mod envelope;
mod forms;
mod proofs;
mod verifier;

use serde::Deserialize;
use serde_json::Value;

pub use draft::{Draft, UnsignedObject};
pub(crate) use envelope::Envelope;
pub use envelope::{Authority, Role, Signer};
pub use proofs::Proof;
pub(crate) use verifier::Signed;
pub use verifier::{VerifiedObject, Verifier};

use crate::rules::{Refusal, Rule, Rulebook};
use crate::values::{Digest, ObjectType, Time};
use crate::wire::{MAX_OBJECT_BYTES, Suite};
use forms::Forms;

/// An Object that is valid in all but one respect: its signatures have not been checked.
#[derive(Clone, Debug)]
pub struct Object {
    envelope: Envelope,
    suite: &'static Suite,
    body: Value,
    proofs: Vec<Proof>,
    forms: Forms,
    hash: Digest,
}

impl Object {
    /// Reads an Object as it was received.
    pub fn parse(bytes: &[u8]) -> Result<Self, Refusal> {
        Self::parse_under(bytes, &Rulebook::STANDARD)
    }

    pub(crate) fn parse_under(bytes: &[u8], rules: &Rulebook) -> Result<Self, Refusal> {
        let value = parse_within_limit(bytes, rules)?;
        Self::with_envelope(Envelope::read(&value)?, value, rules)
    }

    pub(crate) fn with_envelope(
        envelope: Envelope,
        mut value: Value,
        rules: &Rulebook,
    ) -> Result<Self, Refusal> {
        let suite = envelope.check(&value, rules)?;
        let proofs = Vec::deserialize(value.get("proof").unwrap_or(&Value::Null))
            .map_err(|error| Refusal::new(Rule::ProofEncoding).at("/proof").because(error))?;
        proofs::check(&envelope.signers, &proofs, suite, rules)?;

        let forms = Forms::of(&value, rules);
        let hashed = if rules.has(Rule::FormAnchored) { &forms.anchored } else { &forms.signing };
        let hash = rules.digest(suite, hashed);
        let body = value.get_mut("body").map(Value::take).unwrap_or_default();
        Ok(Self { envelope, suite, body, proofs, forms, hash })
    }

    /// Its type.
    pub fn object_type(&self) -> ObjectType {
        self.envelope.object_type
    }

    /// Its id, a `urn:uuid:`.
    pub fn object_id(&self) -> &str {
        &self.envelope.object_id
    }

    /// The id of its Thread.
    pub fn thread_ref(&self) -> &str {
        &self.envelope.thread_ref
    }

    /// Its position in the chain, or its target's.
    pub fn sequence(&self) -> u64 {
        self.envelope.sequence
    }

    /// The hash of the head that it extends.
    pub fn previous_hash(&self) -> Option<Digest> {
        self.envelope.previous_hash
    }

    /// The time that its signers claim. Wherever there is an anchor, the anchor's time governs.
    pub(crate) fn timestamp(&self) -> Time {
        self.envelope.timestamp
    }

    /// Its suite.
    pub fn suite(&self) -> &'static Suite {
        self.suite
    }

    /// Everyone who signs it.
    pub fn signers(&self) -> &[Signer] {
        &self.envelope.signers
    }

    /// Its body, which satisfies the schema of its type.
    pub fn body(&self) -> &Value {
        &self.body
    }

    /// Its proofs, in the order of its signers.
    pub fn proofs(&self) -> &[Proof] {
        &self.proofs
    }

    /// What each signature covers: the canonical form without `proof`.
    pub fn signing_form(&self) -> &str {
        &self.forms.signing
    }

    /// What the hash covers, and what to send: the canonical form of the whole Object.
    pub fn anchored_form(&self) -> &str {
        &self.forms.anchored
    }

    /// The hash by which anchors and other Objects refer to it.
    pub fn hash(&self) -> Digest {
        self.hash
    }
}

pub(crate) fn parse_within_limit(bytes: &[u8], rules: &Rulebook) -> Result<Value, Refusal> {
    if bytes.len() > MAX_OBJECT_BYTES {
        let detail = format!("it has {} bytes, and the limit is {MAX_OBJECT_BYTES}", bytes.len());
        return Err(Refusal::new(Rule::LimitObjectSize).because(detail));
    }
    rules.parse(bytes)
}
