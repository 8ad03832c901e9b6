//! An Object as plain JSON, which can be broken in any one way and still be properly signed.

use std::sync::Arc;

use anp_reference::{Algorithm, Digest, ObjectType, SigningKey, Suite, json};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{Actor, cast};
use crate::{generate, scenario::Patch};

/// An Object under construction, with the keys that will sign it and their documents.
#[derive(Clone)]
#[must_use]
pub(super) struct Specimen {
    json: Value,
    suite: &'static Suite,
    keys: Vec<(String, Arc<SigningKey>)>,
    /// The documents to hand in with it.
    pub(super) documents: Vec<Value>,
}

impl Specimen {
    /// A Thread's first Object in `suite`, which nobody signs yet.
    pub(super) fn new(suite: &str, object_type: ObjectType, body: Value) -> Self {
        let json = cast::envelope(suite, object_type, body);
        let suite = Suite::named(suite).expect("a registered suite");
        Self { json, suite, keys: Vec::new(), documents: Vec::new() }
    }

    /// Adds `actor` as a signer that acts for itself, with its document.
    pub(super) fn by(self, actor: Actor) -> Self {
        let algorithm = self.algorithm();
        self.by_key(actor.did().as_str(), actor.key(algorithm))
            .with_document(actor.document(algorithm))
    }

    /// Adds `did` as a signer that acts for itself and signs with `key`.
    pub(super) fn by_key(mut self, did: &str, key: Arc<SigningKey>) -> Self {
        self.keys.push((did.into(), key));
        self.set("/signers/-", json!({"did": did, "role": "principal"}))
    }

    /// Has `actor` add a proof without being listed.
    pub(super) fn also_proven_by(mut self, actor: Actor) -> Self {
        let algorithm = self.algorithm();
        self.keys.push((actor.did().to_string(), actor.key(algorithm)));
        self.with_document(actor.document(algorithm))
    }

    pub(super) fn with_document(mut self, document: impl Serialize) -> Self {
        self.documents.push(json!(document));
        self
    }

    /// Sets the value at `pointer`, before signing.
    pub(super) fn set(mut self, pointer: &str, value: impl Serialize) -> Self {
        set(&mut self.json, pointer, json!(value));
        self
    }

    /// Removes the value at `pointer`, before signing.
    pub(super) fn remove(mut self, pointer: &str) -> Self {
        remove(&mut self.json, pointer);
        self
    }

    pub(super) fn unsigned(&self) -> &Value {
        &self.json
    }

    pub(super) fn algorithm(&self) -> Algorithm {
        self.suite.algorithms()[0]
    }

    /// §6.3: every key signs the canonical form of the Object without `proof`.
    pub(super) fn signed(self) -> Signed {
        self.signed_with(|key, object| key.sign(json::canonical(object).as_bytes()))
    }

    /// Signs in some other way, given each key and the Object without `proof`.
    pub(super) fn signed_with(self, sign: impl Fn(&SigningKey, &Value) -> Vec<u8>) -> Signed {
        let proof = |(did, key): &(String, Arc<SigningKey>)| {
            let value = BASE64_URL_SAFE_NO_PAD.encode(sign(key, &self.json));
            json!({"did": did, "alg": key.public_key().algorithm(), "value": value})
        };
        let mut json = self.json.clone();
        json["proof"] = self.keys.iter().map(proof).collect();
        Signed { json, suite: self.suite, documents: self.documents }
    }
}

/// A signed Object as plain JSON. Edits from here on are not signed again.
#[derive(Clone)]
#[must_use]
pub(super) struct Signed {
    pub(super) json: Value,
    pub(super) suite: &'static Suite,
    pub(super) documents: Vec<Value>,
}

impl Signed {
    pub(super) fn set(mut self, pointer: &str, value: impl Serialize) -> Self {
        set(&mut self.json, pointer, json!(value));
        self
    }

    pub(super) fn remove(mut self, pointer: &str) -> Self {
        remove(&mut self.json, pointer);
        self
    }

    /// Changes the bytes of the first signature.
    pub(super) fn with_signature(self, edit: impl FnOnce(&mut Vec<u8>)) -> Self {
        let mut signature = self.signature();
        edit(&mut signature);
        self.set("/proof/0/value", BASE64_URL_SAFE_NO_PAD.encode(signature))
    }

    pub(super) fn signature(&self) -> Vec<u8> {
        BASE64_URL_SAFE_NO_PAD.decode(self.signature_text()).expect("a signature in base64url")
    }

    pub(super) fn signature_text(&self) -> &str {
        self.json["proof"][0]["value"].as_str().expect("a first proof")
    }

    /// The canonical form of the whole Object.
    pub(super) fn anchored_form(&self) -> String {
        json::canonical(&self.json)
    }

    /// §6.3: the suite's hash of the anchored form.
    pub(super) fn hash(&self) -> Digest {
        self.suite.hash().digest(self.anchored_form())
    }
}

impl From<Specimen> for Signed {
    fn from(specimen: Specimen) -> Self {
        specimen.signed()
    }
}

/// Sets the value at a JSON Pointer whose parent exists. The index `-` appends to an array.
pub(super) fn set(json: &mut Value, pointer: &str, value: Value) {
    let patch = Patch(Map::from_iter([(pointer.into(), value)]));
    patch.apply_to(json).expect("the pointer's parent exists");
}

/// Removes the value at a JSON Pointer, which must exist.
pub(super) fn remove(json: &mut Value, pointer: &str) {
    generate::remove(json, pointer).expect("a value to remove");
}
