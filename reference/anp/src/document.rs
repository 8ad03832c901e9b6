//! DID documents, and the keys that they give a DID (§5.1). Nothing is ever fetched.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Did, Misspelt, PublicKey, Refusal, Rule, Rulebook, Time};

/// A DID document.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Value")]
pub struct DidDocument {
    id: Did,
    json: Value,
    /// Each key, and whether it is an `assertionMethod`.
    keys: Vec<(KeyText, bool)>,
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
        Self { id, json, keys: vec![(KeyText::Multibase(key), true)] }
    }

    /// The DID that it describes.
    pub fn id(&self) -> &Did {
        &self.id
    }
}

impl TryFrom<Value> for DidDocument {
    type Error = Misspelt;

    fn try_from(json: Value) -> Result<Self, Misspelt> {
        let id = json.get("id").and_then(Value::as_str).and_then(|id| id.parse::<Did>().ok());
        let id = id.ok_or(Misspelt::expected("a DID document, whose id is a DID"))?;
        let list = |name| json.get(name).and_then(Value::as_array).into_iter().flatten();
        let absolute = |url: &Value| {
            url.as_str()
                .map(|url| if url.starts_with('#') { format!("{id}{url}") } else { url.into() })
        };

        let referenced: HashSet<String> = list("assertionMethod").filter_map(absolute).collect();
        let is_referenced = |method: &Value| {
            method.get("id").and_then(absolute).is_some_and(|id| referenced.contains(&id))
        };
        let listed = list("verificationMethod").map(|method| (method, is_referenced(method)));
        let embedded = list("assertionMethod").map(|method| (method, true));
        let keys = listed.chain(embedded);
        let keys = keys.filter_map(|(method, signs)| Some((KeyText::of(method)?, signs))).collect();
        Ok(Self { id, json, keys })
    }
}

impl Serialize for DidDocument {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json.serialize(serializer)
    }
}

impl KeyText {
    fn of(method: &Value) -> Option<Self> {
        match (method.get("publicKeyMultibase"), method.get("publicKeyJwk")) {
            (Some(Value::String(text)), None) => Some(Self::Multibase(text.clone())),
            (None, Some(jwk)) => Some(Self::Jwk(jwk.clone())),
            _ => None,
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
    /// Each DID's documents by the time from which they hold, where no time means from the start.
    /// A document is `None` where two claim one place, since nothing says which to believe.
    by_did: HashMap<Did, BTreeMap<Option<Time>, Option<DidDocument>>>,
}

impl DidDocuments {
    pub(crate) fn insert(&mut self, from: Option<Time>, document: DidDocument) {
        let versions = self.by_did.entry(document.id.clone()).or_default();
        let rival = versions.get(&from).is_some_and(|seen| seen.as_ref() != Some(&document));
        versions.insert(from, (!rival).then_some(document));
    }

    /// The keys that may sign for `did`, at `time` if its keys have been rotated.
    pub(crate) fn keys(
        &self,
        did: &Did,
        time: Option<Time>,
        rules: &Rulebook,
    ) -> Result<Vec<KeyText>, Refusal> {
        let document =
            self.by_did.get(did).and_then(|versions| match rules.has(Rule::DidKeyAtAnchorTime) {
                true => versions.range(..=time).next_back(),
                false => versions.last_key_value(),
            });
        let unresolved =
            |why| Refusal::new(Rule::DidResolves).because(format!("{why} {}", did.abbreviated()));
        match (did.spelt_key(), document) {
            (Some(key), _) if document.is_none() || rules.has(Rule::DidKeyResolvesItself) => {
                Ok(vec![KeyText::Multibase(key.into())])
            }
            (_, None) => Err(unresolved("no document was handed in for")),
            (_, Some((_, None))) => Err(unresolved("two different documents were handed in for")),
            (_, Some((_, Some(document)))) => {
                let any_key = !rules.has(Rule::DidAssertionMethod);
                let keys = document.keys.iter().filter(|(_, signs)| *signs || any_key);
                Ok(keys.map(|(key, _)| key.clone()).collect())
            }
        }
    }
}

impl FromIterator<DidDocument> for DidDocuments {
    fn from_iter<I: IntoIterator<Item = DidDocument>>(documents: I) -> Self {
        let mut all = Self::default();
        documents.into_iter().for_each(|document| all.insert(None, document));
        all
    }
}
