//! DID documents, and the keys that they give a DID (§5.1). Nothing is ever fetched.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::rules::{Refusal, Rule, Rulebook};
use crate::spelling::Misspelt;
use crate::values::{Did, Time};
use crate::wire::PublicKey;

/// Where a document can hold a verification method (DID Core §5.2, §5.3).
const METHOD_LISTS: [&str; 6] = [
    "verificationMethod",
    "assertionMethod",
    "authentication",
    "keyAgreement",
    "capabilityInvocation",
    "capabilityDelegation",
];

/// A DID document.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Value")]
pub struct DidDocument {
    id: Did,
    json: Arc<Value>,
    keys: Vec<Key>,
}

/// A verification method.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    /// Or why it has none that can be checked.
    pub(crate) text: Result<KeyText, &'static str>,
    /// From when it is revoked or expired.
    pub(crate) ends: Option<Time>,
    /// A JSON Pointer into its document.
    pub(crate) place: String,
    /// Whether it is an `assertionMethod`.
    signs: bool,
}

/// A key as a document writes it. Decoding is slow, so it waits until the key is needed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum KeyText {
    Multibase(String),
    Jwk(Value),
}

impl DidDocument {
    /// A document that lets `key`, as a Multikey, sign for `id`.
    pub fn new(id: Did, key: &PublicKey) -> Self {
        let method = format!("{id}#key-1");
        let key = key.to_multibase();
        let json = json!({
            "@context": ["https://www.w3.org/ns/did/v1", "https://w3id.org/security/multikey/v1"],
            "id": id,
            "verificationMethod": [
                {"id": method, "type": "Multikey", "controller": id, "publicKeyMultibase": key},
            ],
            "assertionMethod": [method],
        });
        Self::read(id, json)
    }

    /// The DID that it describes.
    pub fn id(&self) -> &Did {
        &self.id
    }

    fn read(id: Did, json: Value) -> Self {
        // A lone entry is taken for a set of one, so that it is not lost.
        let list = |name: &'static str| match json.get(name) {
            Some(Value::Array(entries)) => entries.as_slice(),
            lone => lone.map_or(&[][..], std::slice::from_ref),
        };
        let absolute = |url: &Value| {
            url.as_str()
                .map(|url| if url.starts_with('#') { format!("{id}{url}") } else { url.into() })
        };
        let referenced: HashSet<_> = list("assertionMethod").iter().filter_map(absolute).collect();

        let (mut keys, mut held) = (Vec::new(), HashSet::new());
        for name in METHOD_LISTS {
            for (index, method) in list(name).iter().enumerate().filter(|(_, it)| !it.is_string()) {
                let id = method.get("id").and_then(absolute);
                let is_referenced = id.as_ref().is_some_and(|id| referenced.contains(id));
                let signs = name == "assertionMethod" || is_referenced;
                keys.push(Key::read(method, format!("/{name}/{index}"), signs));
                held.extend(id);
            }
        }
        for (index, entry) in list("assertionMethod").iter().enumerate() {
            if absolute(entry).is_some_and(|id| !held.contains(&id)) {
                let text = Err("it names a method that this document does not hold");
                keys.push(Key {
                    text,
                    ends: None,
                    place: format!("/assertionMethod/{index}"),
                    signs: true,
                });
            }
        }
        Self { id, json: Arc::new(json), keys }
    }

    pub(crate) fn signing_keys(&self) -> impl Iterator<Item = &Key> {
        self.keys.iter().filter(|key| key.signs)
    }

    /// The times at which its keys stop signing.
    pub(crate) fn key_ends(&self) -> impl Iterator<Item = Time> {
        self.keys.iter().filter_map(|key| key.ends)
    }

    /// Warns of each `revoked` key, since without an anchor only the signer says when it signed.
    pub(crate) fn ending_keys(&self) -> impl Iterator<Item = Refusal> {
        self.signing_keys().filter_map(|key| {
            let revoked = self.json.pointer(&key.place)?.get("revoked")?;
            let detail = format!("what this key signs counts only if anchored before {revoked}");
            Some(Refusal::new(Rule::DidKeyAtAnchorTime).at(&key.place).because(detail))
        })
    }
}

impl TryFrom<Value> for DidDocument {
    type Error = Misspelt;

    fn try_from(json: Value) -> Result<Self, Misspelt> {
        let id = json.get("id").and_then(Value::as_str).and_then(|id| id.parse::<Did>().ok());
        Ok(Self::read(id.ok_or(Misspelt::expected("a DID document, whose id is a DID"))?, json))
    }
}

impl Serialize for DidDocument {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json.serialize(serializer)
    }
}

impl Key {
    fn read(method: &Value, place: String, signs: bool) -> Self {
        let ends = ["revoked", "expires"].iter().filter_map(|name| method.get(name));
        let (text, ends) = match ends.map(Time::deserialize).collect::<Result<Vec<_>, _>>() {
            Ok(ends) => (KeyText::of(method), ends.into_iter().min()),
            Err(_) => (Err("its revoked or expires is no RFC 3339 time"), None),
        };
        Self { text, ends, place, signs }
    }

    pub(crate) fn is_in_force(&self, time: Time) -> bool {
        self.ends.is_none_or(|end| time < end)
    }
}

impl KeyText {
    fn of(method: &Value) -> Result<Self, &'static str> {
        match (method.get("publicKeyMultibase"), method.get("publicKeyJwk")) {
            (Some(Value::String(text)), None) => Ok(Self::Multibase(text.clone())),
            (None, Some(jwk)) if jwk.get("d").or(jwk.get("priv")).is_some() => {
                Err("its JWK gives the private key away")
            }
            (None, Some(jwk)) => Ok(Self::Jwk(jwk.clone())),
            _ => Err("it must have either publicKeyMultibase or publicKeyJwk"),
        }
    }

    pub(crate) fn decode(&self) -> Option<PublicKey> {
        match self {
            Self::Multibase(text) => PublicKey::from_multibase(text).ok(),
            Self::Jwk(jwk) => PublicKey::from_jwk(jwk).ok(),
        }
    }
}

/// The documents that a verifier was handed. Collect them from an iterator.
#[derive(Clone, Debug, Default)]
pub struct DidDocuments {
    /// Each DID's documents by the time from which they hold.
    /// A document is `None` where two claim one place, since nothing says which to believe.
    by_did: HashMap<Did, BTreeMap<Time, Option<DidDocument>>>,
}

impl DidDocuments {
    pub(crate) fn insert(&mut self, from: Time, document: DidDocument) {
        let versions = self.by_did.entry(document.id.clone()).or_default();
        let rival = versions.get(&from).is_some_and(|seen| seen.as_ref() != Some(&document));
        versions.insert(from, (!rival).then_some(document));
    }

    /// The document that `did` has from the start.
    pub(crate) fn first(&self, did: &Did) -> Option<&DidDocument> {
        self.by_did.get(did)?.get(&Time::MIN)?.as_ref()
    }

    /// The times from which each of `did`'s documents holds. There is always one.
    pub(crate) fn starts(&self, did: &Did) -> Vec<Time> {
        self.by_did.get(did).map_or(vec![Time::MIN], |versions| versions.keys().copied().collect())
    }

    /// The keys that `did` has for signing at `time`, including any that have ended.
    pub(crate) fn keys(
        &self,
        did: &Did,
        time: Time,
        rules: &Rulebook,
    ) -> Result<Vec<Key>, Refusal> {
        let document =
            self.by_did.get(did).and_then(|versions| match rules.has(Rule::DidKeyAtAnchorTime) {
                true => versions.range(..=time).next_back(),
                false => versions.last_key_value(),
            });
        let unresolved =
            |why| Refusal::new(Rule::DidResolves).because(format!("{why} {}", did.abbreviated()));
        match (did.spelt_key(), document) {
            (Some(key), _) if document.is_none() || rules.has(Rule::DidKeyResolvesItself) => {
                let text = Ok(KeyText::Multibase(key.into()));
                Ok(vec![Key { text, ends: None, place: String::new(), signs: true }])
            }
            (_, None) => Err(unresolved("no document was handed in for")),
            (_, Some((_, None))) => Err(unresolved("two different documents were handed in for")),
            (_, Some((_, Some(document)))) => {
                let any_key = !rules.has(Rule::DidAssertionMethod);
                Ok(document.keys.iter().filter(|key| key.signs || any_key).cloned().collect())
            }
        }
    }
}

impl FromIterator<DidDocument> for DidDocuments {
    fn from_iter<I: IntoIterator<Item = DidDocument>>(documents: I) -> Self {
        let mut all = Self::default();
        for document in documents {
            all.insert(Time::MIN, document);
        }
        all
    }
}
