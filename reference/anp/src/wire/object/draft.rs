//! Building an Object, and the co-signing flow (§6.3).

use std::collections::HashMap;

use serde_json::{Map, Value, json};

use super::{Envelope, Forms, Object, Proof, Signer, parse_within_limit, proofs};
use crate::rules::{Refusal, Rule, Rulebook};
use crate::values::{Did, ObjectType, Time};
use crate::wire::{Registry, SigningKey, Suite, json};

/// An Object being written. It starts as a Thread's first, in `anp-suite-2`, with an empty body.
///
/// ```
/// # use anp_reference::*;
/// # use serde_json::json;
/// let key = SigningKey::from_seed(Algorithm::MlDsa65, &[1; 32]);
/// let buyer = Did::from_key(key.public_key());
/// let thread = "urn:uuid:00000000-0000-4000-8000-0000000000aa";
/// let now = "2026-06-01T09:00:00Z".parse()?;
/// let signed = |draft: Draft| {
///     let unsigned = draft.signer(Signer::principal(buyer.clone())).finish()?;
///     unsigned.assemble([unsigned.sign(&buyer, &key)?])
/// };
///
/// let id = "urn:uuid:00000000-0000-4000-8000-000000000001";
/// let terms = json!({"terms": {"parties": [buyer, "did:example:seller"]}});
/// let offer = signed(Draft::new(ObjectType::Offer, id, thread, now).body(terms))?;
///
/// let id = "urn:uuid:00000000-0000-4000-8000-000000000002";
/// let accept = signed(Draft::new(ObjectType::Accept, id, thread, now).linked_to(&offer))?;
/// assert_eq!(accept.body()["accepts_hash"], offer.hash().to_string());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Draft {
    object_type: ObjectType,
    members: Map<String, Value>,
    signers: Vec<Signer>,
    body: Value,
    target: Option<(&'static str, Value)>,
}

impl Draft {
    /// Starts an Object. Both ids are `urn:uuid:`s, and the time is only the signers' claim.
    pub fn new(
        object_type: ObjectType,
        object_id: &str,
        thread_ref: &str,
        timestamp: Time,
    ) -> Self {
        Self {
            object_type,
            members: Map::new(),
            signers: Vec::new(),
            body: json!({}),
            target: None,
        }
        .with("anp_version", Registry::VERSION)
        .with("type", object_type.name())
        .with("object_id", object_id)
        .with("thread_ref", thread_ref)
        .with("sequence", 0)
        .with("previous_hash", Value::Null)
        .with("timestamp", timestamp.to_string())
        .with("suite", Suite::DEFAULT_ID)
    }

    /// Chooses another suite.
    pub fn suite(self, suite: &Suite) -> Self {
        self.with("suite", suite.id())
    }

    /// Adds a signer after those already listed.
    pub fn signer(mut self, signer: Signer) -> Self {
        self.signers.push(signer);
        self
    }

    /// Sets the body.
    pub fn body(self, body: Value) -> Self {
        Self { body, ..self }
    }

    /// Links it as its type demands (§6.1), and takes over the suite. A chain Object extends
    /// `other`, which should be the head; an attachment or a receipt names `other` in its body.
    pub fn linked_to(mut self, other: &Object) -> Self {
        let hash = Value::from(other.hash().to_string());
        let receipt = (self.object_type == ObjectType::Receipt).then_some("receipt_hash");
        match self.object_type.target_member().or(receipt) {
            Some(member) => {
                self.target = Some((member, hash));
                self.with("sequence", other.sequence())
            }
            None => self.with("sequence", other.sequence() + 1).with("previous_hash", hash),
        }
        .suite(other.suite())
    }

    /// Checks the draft, so that nobody signs what no verifier would take.
    pub fn finish(mut self) -> Result<UnsignedObject, Refusal> {
        if let (Some((member, hash)), Some(body)) = (self.target, self.body.as_object_mut()) {
            body.insert(member.into(), hash);
        }
        self.members.insert("signers".into(), json!(self.signers));
        self.members.insert("body".into(), self.body);
        UnsignedObject::parse(Value::from(self.members).to_string().as_bytes())
    }

    fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.members.insert(name.into(), value.into());
        self
    }
}

/// An Object without its `proof` member: what an initiator hands to each co-signer.
#[derive(Clone, Debug)]
pub struct UnsignedObject {
    members: Map<String, Value>,
    signers: Vec<Signer>,
    suite: &'static Suite,
    signing_form: String,
}

impl UnsignedObject {
    /// Reads what an initiator sent, in canonical form or not.
    pub fn parse(bytes: &[u8]) -> Result<Self, Refusal> {
        Self::parse_with_rulebook(bytes, &Rulebook::STANDARD)
    }

    /// The same under other rules than the standard ones.
    pub fn parse_with_rulebook(bytes: &[u8], rules: &Rulebook) -> Result<Self, Refusal> {
        let refuse = |detail| Err(Refusal::new(Rule::EnvelopeSchema).because(detail));
        let Value::Object(mut members) = parse_within_limit(bytes, rules)? else {
            return refuse("it is not a JSON object");
        };
        // A stand-in lets the one envelope schema serve before there are proofs.
        let stand_in = json!([{"did": "did:example:none", "alg": "none", "value": "AA"}]);
        if members.insert("proof".into(), stand_in).is_some() {
            return refuse("an Object to be signed has no proof member");
        }
        let object = Value::from(members.clone());
        let envelope = Envelope::read(&object)?;
        let suite = envelope.check(&object, rules)?;
        let signing_form = Forms::of(&object, rules).signing;
        Ok(Self { members, signers: envelope.signers, suite, signing_form })
    }

    /// The bytes that every signer signs.
    pub fn signing_form(&self) -> &str {
        &self.signing_form
    }

    /// Everyone whose proof it needs.
    pub fn signers(&self) -> &[Signer] {
        &self.signers
    }

    /// Its suite.
    pub fn suite(&self) -> &'static Suite {
        self.suite
    }

    /// Makes the detached proof of `did`, which must be a listed signer with a key of the suite.
    pub fn sign(&self, did: &Did, key: &SigningKey) -> Result<Proof, Refusal> {
        let rules = Rulebook::STANDARD;
        let alg = key.public_key().algorithm().name();
        rules.require(
            Rule::ProofListedSigner,
            self.signers.iter().any(|signer| signer.did == *did),
        )?;
        proofs::require_in_suite(alg, self.suite, &rules)?;
        let signature = key.sign(self.signing_form.as_bytes());
        Ok(Proof { did: did.clone(), alg: alg.into(), signature })
    }

    /// The Object with an empty signature for each signer, to see what it would do.
    #[doc(hidden)]
    pub fn rehearse(&self) -> Result<Object, Refusal> {
        let alg = self.suite.algorithms().first().map_or("", |algorithm| algorithm.name());
        let blank = |signer: &Signer| Proof {
            did: signer.did.clone(),
            alg: alg.into(),
            signature: vec![0],
        };
        self.assemble(self.signers.iter().map(blank))
    }

    /// Puts one proof per signer, collected in any order, into the signers' order. It does not
    /// verify them: a [`Verifier`](crate::Verifier) does.
    pub fn assemble(&self, proofs: impl IntoIterator<Item = Proof>) -> Result<Object, Refusal> {
        let positions: HashMap<&Did, usize> =
            self.signers.iter().map(|signer| &signer.did).zip(0..).collect();
        let mut proofs: Vec<Proof> = proofs.into_iter().collect();
        proofs.sort_by_key(|proof| positions.get(&proof.did).copied());

        let mut members = self.members.clone();
        members.insert("proof".into(), json!(proofs));
        Object::parse(json::canonical(&members.into()).as_bytes())
    }
}
