//! The Objects that can be produced, found by their hashes (§6.4).

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use serde::Deserialize;
use serde_json::Value;

use super::keyring::{Epoch, Keyring};
use super::notes::Notes;
use crate::history::{Content, Parts};
use crate::rules::{Refusal, Rule, Rulebook};
use crate::values::{Bytes, Did, Digest, HashAlgorithm, ObjectType, Time};
use crate::wire::credentials::StatusEntry;
use crate::wire::{MAX_OBJECT_BYTES, Object, json};

#[derive(Default)]
pub(in crate::replay) struct Objects {
    /// What became of each that was handed in.
    received: Vec<Result<Rc<Object>, Refusal>>,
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
                Ok(object) => objects.add(Rc::new(object)),
                Err(refusal) => {
                    let readable = (bytes.len() <= MAX_OBJECT_BYTES)
                        .then(|| json::parse(bytes).ok())
                        .flatten();
                    let canonical = readable.as_ref().map(json::canonical);
                    let hashed = canonical.as_ref().map_or(bytes, String::as_bytes);
                    let hashes =
                        HashAlgorithm::ALL.iter().map(|algorithm| algorithm.digest(hashed));
                    objects.malformed.extend(hashes.map(|hash| (hash, refusal.clone())));
                    objects.received.push(Err(refusal));
                }
            }
        }
        objects
    }

    pub(in crate::replay) fn add(&mut self, object: Rc<Object>) {
        if let Some(hash) = acknowledged(&object) {
            self.receipts.entry(hash).or_default().push(object.hash());
        }
        self.well_formed.insert(object.hash(), object.clone());
        self.received.push(Ok(object));
    }

    /// An Object whose signatures hold under the keys of `time`.
    pub(super) fn verified(
        &mut self,
        hash: Digest,
        time: Time,
        keyring: &mut Keyring<'_>,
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
    pub(in crate::replay) fn get(&self, hash: Digest) -> Option<Rc<Object>> {
        self.well_formed.get(&hash).cloned()
    }

    pub(super) fn receipts_for(&self, hash: Digest) -> Vec<Digest> {
        self.receipts.get(&hash).cloned().unwrap_or_default()
    }

    /// The status-list entries that attestations name, each with one of its signers.
    pub(super) fn status_entries(&self) -> impl Iterator<Item = (StatusEntry, &Did)> {
        let attestations =
            self.well_formed.values().filter(|object| object.object_type() == ObjectType::Attest);
        attestations.flat_map(|object| {
            object.signers().iter().filter_map(|signer| Some((status_entry(object)?, &signer.did)))
        })
    }

    /// Names the Objects that are invalid, and those that the ledger never mentions.
    pub(super) fn audit(&self, parts: &Parts, keyring: &mut Keyring<'_>, notes: &mut Notes) {
        let mut anchored = HashMap::<Digest, usize>::new();
        for (index, entry) in parts.ledger.iter().enumerate() {
            if let Content::Anchor { record, .. } = &entry.content
                && let Some(hash) = digest_at(record, "object_hash")
            {
                anchored.entry(hash).or_insert(index);
            }
        }
        let opened: HashSet<_> = parts.openings.iter().map(|it| it.object_hash).collect();

        for (index, (object, bytes)) in self.received.iter().zip(&parts.objects).enumerate() {
            let place = format!("/objects/{index}");
            let object = match object {
                Ok(object) => object,
                Err(refusal) => {
                    notes.unusable(place, refusal);
                    continue;
                }
            };
            if !self.verified.get(&object.hash()).is_some_and(|(_, outcome)| outcome.is_ok())
                && keyring.check_proofs(object, parts.now).is_err()
                && let Err(refusal) = keyring.check_proofs(object, object.timestamp())
            {
                notes.unusable(&place, &refusal);
            }

            if let Some(hash) = acknowledged(object) {
                if self.get(hash).is_none_or(|it| it.thread_ref() != object.thread_ref()) {
                    let detail = "this receipt is for no Object of its Thread that was handed in";
                    notes.remark(place, Rule::AnchorDelivered, detail);
                }
            } else if !anchored.contains_key(&object.hash()) && !opened.contains(&object.hash()) {
                let (kind, hash) = (object.object_type(), object.hash());
                let hint = mistaken_anchor(object, bytes.as_ref(), &anchored).unwrap_or_default();
                let detail = format!("nothing anchors this {kind}, {hash}{hint}");
                notes.remark(place, Rule::AnchorAvailable, detail);
            }
        }
    }
}

/// The usual ways to get an Object's hash wrong.
fn mistaken_anchor(
    object: &Object,
    bytes: &[u8],
    anchored: &HashMap<Digest, usize>,
) -> Option<String> {
    let forms = [
        (object.anchored_form().as_bytes(), "uses a hash that is not its suite's"),
        (
            object.signing_form().as_bytes(),
            "hashes it without its proof, which the hash must cover",
        ),
        (bytes, "hashes its bytes as they stand, and not its canonical form"),
    ];
    forms.iter().find_map(|(form, mistake)| {
        let index = HashAlgorithm::ALL.iter().find_map(|hash| anchored.get(&hash.digest(form)))?;
        Some(format!("; /ledger/{index} {mistake}"))
    })
}

pub(super) fn status_entry(attestation: &Object) -> Option<StatusEntry> {
    StatusEntry::parse(attestation.body().get("status_list")?.as_str()?)
}

fn acknowledged(object: &Object) -> Option<Digest> {
    digest_at(object.body(), "receipt_hash").filter(|_| object.object_type() == ObjectType::Receipt)
}

pub(in crate::replay) fn digest_at(holder: &Value, name: &str) -> Option<Digest> {
    holder.get(name)?.as_str()?.parse().ok()
}

/// A member of a body that its schema has already vouched for.
pub(in crate::replay) fn member<'a, T: Deserialize<'a>>(
    object: &'a Object,
    pointer: &str,
) -> Result<T, Refusal> {
    static ABSENT: Value = Value::Null;
    json::typed(object.body().pointer(pointer).unwrap_or(&ABSENT), Rule::BodySchema)
        .map_err(|refusal| refusal.at(format!("/body{pointer}")))
}
