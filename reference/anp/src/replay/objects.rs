//! The Objects that can be produced, found by their hashes (§6.4).

use std::collections::HashMap;
use std::rc::Rc;

use serde_json::Value;

use super::keyring::{Epoch, Keyring};
use crate::{
    Bytes, Digest, HashAlgorithm, MAX_OBJECT_BYTES, Object, ObjectType, Refusal, Rule, Rulebook,
    Time, json,
};

#[derive(Default)]
pub(super) struct Objects {
    well_formed: HashMap<Digest, Rc<Object>>,
    /// By every hash that an anchor might give them, so that the anchor can be told why.
    malformed: HashMap<Digest, Refusal>,
    verified: HashMap<Digest, (Epoch, Result<(), Refusal>)>,
    receipts: HashMap<Digest, Vec<Digest>>,
}

impl Objects {
    pub(super) fn new(received: &[Bytes], rules: &Rulebook) -> Self {
        let mut objects = Self::default();
        for bytes in received.iter().map(Bytes::as_ref) {
            match Object::parse_under(bytes, rules) {
                Ok(object) => objects.add(object),
                Err(refusal) => {
                    let readable = (bytes.len() <= MAX_OBJECT_BYTES)
                        .then(|| json::parse(bytes).ok())
                        .flatten();
                    let canonical = readable.as_ref().map(json::canonical);
                    let hashed = canonical.as_ref().map_or(bytes, String::as_bytes);
                    let hashes =
                        HashAlgorithm::ALL.iter().map(|algorithm| algorithm.digest(hashed));
                    objects.malformed.extend(hashes.map(|hash| (hash, refusal.clone())));
                }
            }
        }
        objects
    }

    fn add(&mut self, object: Object) {
        let acknowledged = object
            .body()
            .get("receipt_hash")
            .and_then(Value::as_str)
            .and_then(|hash| hash.parse().ok());
        if let (ObjectType::Receipt, Some(hash)) = (object.object_type(), acknowledged) {
            self.receipts.entry(hash).or_default().push(object.hash());
        }
        self.well_formed.insert(object.hash(), Rc::new(object));
    }

    /// An Object whose signatures hold under the keys of `time`.
    pub(super) fn verified(
        &mut self,
        hash: Digest,
        time: Time,
        keyring: &mut Keyring,
    ) -> Result<Rc<Object>, Refusal> {
        let Some(object) = self.well_formed.get(&hash) else {
            return Err(self
                .malformed
                .get(&hash)
                .cloned()
                .unwrap_or(Refusal::new(Rule::AnchorAvailable)));
        };
        let epoch = keyring.epoch(time);
        let outcome = match self.verified.remove(&hash) {
            Some((checked_in, outcome)) if checked_in == epoch => outcome,
            _ => keyring.check_proofs(object, time),
        };
        self.verified.insert(hash, (epoch, outcome.clone()));
        outcome.map(|()| object.clone())
    }

    /// An Object that has counted already.
    pub(super) fn get(&self, hash: Digest) -> Option<Rc<Object>> {
        self.well_formed.get(&hash).cloned()
    }

    pub(super) fn receipts_for(&self, hash: Digest) -> Vec<Digest> {
        self.receipts.get(&hash).cloned().unwrap_or_default()
    }

    /// The status-list entries that attestations name.
    pub(super) fn status_entries(&self) -> impl Iterator<Item = &str> {
        let attestations =
            self.well_formed.values().filter(|object| object.object_type() == ObjectType::Attest);
        attestations.filter_map(|object| object.body().get("status_list")?.as_str())
    }
}
