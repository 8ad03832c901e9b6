//! Signing and linking: from a script's source to the params of a request.
//!
//! A source holds no hash, key or signature. Placeholders stand for them, and are filled in here,
//! after any mutation:
//!
//! | Placeholder | Stands for |
//! |---|---|
//! | `$hash:STEP` | The hash of that step's Object |
//! | `$head`, `$next` | The Thread's head, and the `sequence` that the Object should have |
//! | `$pin:ID` | The hash of that artifact |
//! | `$token:ID`, `$disclosure:SALT` | The digest of that credential's JWS, or of that disclosure |
//! | `$sealed` | The commitment to the step's `opening` |
//! | `$jwk:NAME`, `$multikey:NAME`, `$did-key:NAME` | Someone's public key |
//! | `$signature:NAME` | Their signature on the Object |
//! | `$bits:1,5` | A status list with those bits set |
//!
//! One that names nothing becomes the digest of something that nobody can produce.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anp_reference::credentials::StatusList;
use anp_reference::{Algorithm, Bytes, HashAlgorithm, ObjectType, Suite, json as strict};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::cast::{self, Name, STRANGER};
use super::{items, time, uuid};

/// What stands for every signature in a rehearsal.
const NO_SIGNATURE: &str = "AA";

pub(super) struct Stage<'a> {
    /// Whether each ledger entry counted in a rehearsal, so that an Object can extend the true
    /// head. `None` in the rehearsal itself, which signs nothing.
    counted: Option<&'a [bool]>,
    known: HashMap<String, Value>,
    sequences: HashMap<String, u64>,
    /// The hash of each Thread's head.
    heads: HashMap<String, Value>,
    /// Those of the Object in hand.
    algorithm: Algorithm,
    hash: HashAlgorithm,
    keys_used: BTreeMap<Name, BTreeSet<Algorithm>>,
}

impl<'a> Stage<'a> {
    pub(super) fn new(counted: Option<&'a [bool]>) -> Self {
        let (known, sequences, heads, keys_used) = Default::default();
        let (algorithm, hash) = (Algorithm::MlDsa65, HashAlgorithm::Sha3_384);
        Self { counted, known, sequences, heads, algorithm, hash, keys_used }
    }

    pub(super) fn history(mut self, source: &Value) -> Value {
        for artifact in items(&source["artifacts"]) {
            let hash = self.hash.digest(strict::canonical(artifact));
            self.known.insert(format!("$pin:{}", text(&artifact["id"])), json!(hash));
        }
        let mut history = json!({"objects": [], "ledger": []});
        for credential in items(&source["credentials"]) {
            push(&mut history, "credentials", self.token(credential).into());
        }
        let mut clock = 0;
        for step in items(&source["steps"]) {
            clock = seconds(&step["at"]).max(clock);
            self.step(step, clock, &mut history);
        }
        history["now"] = json!(time(seconds(&source["now"]).max(clock)));
        for name in ["artifacts", "profile"].into_iter().filter(|name| !source[name].is_null()) {
            history[name] = source[name].clone();
        }
        if self.counted.is_some() {
            history["documents"] = self.documents(&[]).into();
            self.algorithm = Algorithm::MlDsa65;
            items(&source["rotations"])
                .for_each(|rotation| push(&mut history, "rotations", self.filled(rotation)));
        }
        history
    }

    /// The same steps as the bare contract sees them.
    pub(super) fn calls(self, source: &Value) -> Value {
        let (mut params, mut clock) = (json!({"calls": []}), 0);
        for step in items(&source["steps"]).filter(|step| step["call"].is_object()) {
            clock = seconds(&step["at"]).max(clock);
            push(&mut params, "calls", self.stamped(&step["call"], clock));
        }
        source.get("profile").into_iter().for_each(|profile| params["profile"] = profile.clone());
        params
    }

    /// One Object, and the documents that go with it.
    pub(super) fn lone_object(mut self, source: &Value) -> (Value, Vec<Value>) {
        let object = self.signed(&source["object"], &Value::Null);
        let given: Vec<_> = items(&source["documents"]).map(|draft| self.filled(draft)).collect();
        let defaults = if self.counted.is_some() { self.documents(&given) } else { Vec::new() };
        (object, [given, defaults].concat())
    }

    fn step(&mut self, step: &Value, clock: u32, history: &mut Value) {
        let mut entry = json!({});
        if step["object"].is_object() {
            let draft = with_envelope(&step["object"]);
            let object = self.signed(&draft, &step["keys"]);
            let form = strict::canonical(&object);
            let hash = json!(self.hash.digest(&form));
            self.known.insert(format!("$hash:{}", text(&step["name"])), hash.clone());
            self.sequences.insert(text(&hash).into(), object["sequence"].as_u64().unwrap_or(0));
            if step["withheld"] != true {
                push(history, "objects", json!(Bytes::new(form)));
            }
            if step["anchor"].is_object() {
                let anchor = overlaid(anchor_of(&object, &hash), &step["anchor"]);
                entry["anchor"] = self.stamped(&anchor, clock);
                let index = items(&history["ledger"]).count();
                let counts = self.counted.is_none_or(|counted| counted.get(index) == Some(&true));
                let is_linked = draft["previous_hash"] == "$head" && draft["sequence"] == "$next";
                if counts && is_linked {
                    self.heads.insert(text(&object["thread_ref"]).into(), hash);
                }
            }
        }
        if let Some(opening) = step.get("opening").map(|opening| self.filled(opening)) {
            self.known
                .insert("$sealed".into(), json!(self.hash.digest(strict::canonical(&opening))));
            push(history, "openings", opening);
        }
        for kind in ["call", "status", "beacon", "commitment"] {
            if step[kind].is_object() {
                entry[kind] = self.stamped(&step[kind], clock);
            }
        }
        if entry != json!({}) {
            push(history, "ledger", entry);
        }
    }

    /// Links and signs `draft`. `keys` names anyone who signs with another's key.
    fn signed(&mut self, draft: &Value, keys: &Value) -> Value {
        let suite = Suite::named(text(&draft["suite"])).ok();
        self.algorithm = suite.map_or(Algorithm::MlDsa65, |suite| suite.algorithms()[0]);
        self.hash = suite.map_or(HashAlgorithm::Sha3_384, Suite::hash);

        let head = self.heads.get(text(&draft["thread_ref"])).cloned().unwrap_or_default();
        let sequence = |hash: &Value| self.sequences.get(text(hash)).copied();
        let next = match target_member(draft) {
            Some(member) => sequence(&self.filled(&draft["body"][member])),
            None => sequence(&head).map(|sequence| sequence.saturating_add(1)),
        };
        self.known.extend([("$head".into(), head), ("$next".into(), next.unwrap_or(0).into())]);

        let mut object = self.filled(draft);
        let Some(members) = object.as_object_mut() else { return object };
        members.remove("proof");
        let form = strict::canonical(&object);
        let mut proofs =
            draft.get("proof").cloned().unwrap_or_else(|| proofs_of(draft, keys, self.algorithm));
        for proof in proofs.as_array_mut().into_iter().flatten() {
            if let Some(signer) = text(&proof["value"]).strip_prefix("$signature:") {
                let algorithm = text(&proof["alg"]).parse().unwrap_or(self.algorithm);
                self.keys_used
                    .entry(cast::named_by(text(&proof["did"])))
                    .or_default()
                    .insert(algorithm);
                proof["value"] = self.signature(cast::named_by(signer), algorithm, &form).into();
            }
        }
        object["proof"] = self.filled(&proofs);
        object
    }

    /// A compact JWS, or an SD-JWT if there is a list of disclosures.
    fn token(&mut self, credential: &Value) -> String {
        let encoded = |value: &Value| BASE64_URL_SAFE_NO_PAD.encode(strict::canonical(value));
        let mut disclosures = String::new();
        for disclosure in items(&credential["disclosures"]) {
            let shown = encoded(disclosure);
            let digest = BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(&shown));
            self.known.insert(format!("$disclosure:{}", text(&disclosure[0])), digest.into());
            disclosures += &format!("{shown}~");
        }
        let (header, claims) = (&credential["header"], self.filled(&credential["claims"]));
        let algorithm = text(&header["alg"]).parse().unwrap_or(Algorithm::MlDsa65);
        let issuer = cast::named_by(text(&claims["issuer"]));
        self.keys_used.entry(issuer).or_default().insert(algorithm);

        let input = format!("{}.{}", encoded(header), encoded(&claims));
        let signer = credential["key"].as_str().map_or(issuer, cast::named_by);
        let jws = format!("{input}.{}", self.signature(signer, algorithm, &input));
        self.known.insert(format!("$token:{}", text(&claims["id"])), json!(self.hash.digest(&jws)));
        if credential["disclosures"].is_array() { format!("{jws}~{disclosures}") } else { jws }
    }

    fn signature(&self, signer: Name, algorithm: Algorithm, message: &str) -> String {
        match self.counted {
            Some(_) => cast::signature(signer, algorithm, message),
            None => NO_SIGNATURE.into(),
        }
    }

    /// A document for everyone who signed and has none among those `given`.
    fn documents(&self, given: &[Value]) -> Vec<Value> {
        let document = |(name, algorithms): (&Name, &BTreeSet<Algorithm>)| {
            let id = cast::did(name);
            let methods = algorithms.iter().map(|algorithm| {
                let key = cast::key(name, *algorithm).public_key().to_jwk();
                json!({"id": format!("{id}#{algorithm}"), "type": "JsonWebKey", "controller": id, "publicKeyJwk": key})
            });
            (*name != STRANGER && given.iter().all(|document| document["id"] != id))
                .then(|| json!({"id": id, "assertionMethod": methods.collect::<Value>()}))
        };
        self.keys_used.iter().filter_map(document).collect()
    }

    fn stamped(&self, content: &Value, clock: u32) -> Value {
        overlaid(self.filled(content), &json!({"timestamp": time(clock)}))
    }

    fn filled(&self, value: &Value) -> Value {
        match value {
            Value::String(text) if text.starts_with('$') => {
                self.known.get(text).cloned().unwrap_or_else(|| self.computed(text))
            }
            Value::Array(items) => items.iter().map(|item| self.filled(item)).collect(),
            Value::Object(members) => {
                members.iter().map(|(name, member)| (name.clone(), self.filled(member))).collect()
            }
            plain => plain.clone(),
        }
    }

    fn computed(&self, placeholder: &str) -> Value {
        let (name, algorithm) = (cast::named_by(placeholder), self.algorithm);
        match placeholder.split_once(':').unwrap_or_default() {
            ("$jwk", _) => cast::key(name, algorithm).public_key().to_jwk(),
            ("$multikey", _) => cast::multikey(name, algorithm).into(),
            ("$did-key", _) => format!("did:key:{}", cast::multikey(name, algorithm)).into(),
            ("$bits", indexes) => {
                let set = indexes.split(',').filter_map(|index| index.parse::<u16>().ok());
                StatusList::with_set(set.map(usize::from)).ok().map(|list| list.encode()).into()
            }
            ("$disclosure", _) => BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(placeholder)).into(),
            _ => json!(self.hash.digest(placeholder)),
        }
    }
}

/// `draft` with the members of the envelope that it leaves unsaid.
pub(super) fn with_envelope(draft: &Value) -> Value {
    let usual = json!({
        "anp_version": "0.3",
        "thread_ref": uuid(0),
        "sequence": "$next",
        "previous_hash": target_member(draft).is_none().then_some("$head"),
        "timestamp": time(0),
        "suite": Suite::DEFAULT_ID,
    });
    overlaid(usual, draft)
}

/// One proof for each signer of `draft`.
pub(super) fn proofs_of(draft: &Value, keys: &Value, algorithm: Algorithm) -> Value {
    let proof = |signer: &Value| {
        let name = cast::named_by(text(&signer["did"]));
        let value = format!("$signature:{}", keys[name].as_str().unwrap_or(name));
        json!({"did": signer["did"], "alg": algorithm, "value": value})
    };
    items(&draft["signers"]).map(proof).collect()
}

fn anchor_of(object: &Value, hash: &Value) -> Value {
    let mut anchor = json!({
        "object_hash": hash,
        "object_type": object["type"],
        "thread_ref": object["thread_ref"],
        "status": "active",
        "anchored_by": object["signers"][0]["did"],
    });
    if object["type"] == "enforce" {
        anchor["outcome"] = object["body"]["outcome"].clone();
    }
    anchor
}

/// The member of the body that names the Object to which `draft` is attached.
fn target_member(draft: &Value) -> Option<&'static str> {
    match text(&draft["type"]).parse().ok()? {
        ObjectType::Receipt => Some("receipt_hash"),
        other => other.target_member(),
    }
}

/// `base` with every member of `changes` put in.
pub(super) fn overlaid(mut base: Value, changes: &Value) -> Value {
    if let (Some(members), Some(changes)) = (base.as_object_mut(), changes.as_object()) {
        members.extend(changes.clone());
    }
    base
}

pub(super) fn push(object: &mut Value, list: &str, item: Value) {
    match &mut object[list] {
        Value::Array(items) => items.push(item),
        absent => *absent = json!([item]),
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn seconds(value: &Value) -> u32 {
    value.as_u64().and_then(|seconds| seconds.try_into().ok()).unwrap_or_default()
}
