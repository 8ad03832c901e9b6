//! A builder in which a History reads as a story, and states its own expectation.
//!
//! Every entry is expected to count unless the story says otherwise. The builder signs and links,
//! and never asks the reference what happens.

mod acts;
mod calls;
mod credentials;
mod expectations;
mod telling;
mod terms;
mod trace;

use std::collections::{BTreeMap, BTreeSet};

use anp_reference::{
    Algorithm, Bytes, Capability, Digest, Duration, HashAlgorithm, ObjectType, Suite, Time,
    json as strict,
};
use serde::Serialize;
use serde_json::{Value, json};

pub(super) use calls::{Bonds, Burned, Escrowed, Outcome, Paid, profile};
pub(super) use credentials::{Mandate, STATUS_LIST, jws};
pub(super) use telling::{Side, Teller, Told};
pub use terms::Terms;
pub(super) use terms::{ASSET, Deal, POOL, trust_list};
pub use trace::Trace;

use super::specimen::{self, START, THREAD, digest_of, uuid};
use super::{Actor, Specimen};

pub(super) const SECOND: Duration = Duration::seconds(1);
pub(super) const MINUTE: Duration = Duration::seconds(60);
pub(super) const OTHER_THREAD: &str = "urn:uuid:7b0e1c52-3f4a-4d86-9a1e-00000000a002";

pub(super) const fn hours(hours: u32) -> Duration {
    Duration::hours(hours)
}

pub(super) fn start() -> Time {
    START.parse().expect("a time")
}

/// An Object in a story.
#[derive(Clone, Copy, Debug)]
pub struct Ref {
    pub(super) hash: Digest,
    pub(super) sequence: u64,
    /// When it was anchored.
    pub(super) time: Time,
    entry: usize,
}

/// One signer, or several.
pub trait Signers {
    /// In the order in which they are listed.
    fn all(self) -> Vec<Actor>;
}

impl Signers for Actor {
    fn all(self) -> Vec<Actor> {
        vec![self]
    }
}

impl<const N: usize> Signers for [Actor; N] {
    fn all(self) -> Vec<Actor> {
        self.into()
    }
}

impl Signers for &[Actor] {
    fn all(self) -> Vec<Actor> {
        self.into()
    }
}

/// A History being told.
pub struct Story {
    /// Whether this telling is the negative case, and not its twin.
    is_faulty: bool,
    /// Whether only the contract's calls are told, for `settle`.
    is_bare: bool,
    /// The History's members other than its ledger and its documents.
    members: BTreeMap<&'static str, Value>,
    steps: Vec<Step>,
    thread: &'static str,
    suite: &'static str,
    escrow: &'static str,
    clock: Time,
    next_time: Option<Time>,
    /// Edits to make to the next Object before it is signed.
    tweaks: Vec<(String, Value)>,
    /// The role and authority of each actor that does not act for itself.
    capacities: BTreeMap<Actor, Value>,
    keys: BTreeMap<Actor, Actor>,
    documents: BTreeSet<(Actor, Algorithm)>,
    objects_made: usize,
    needs: BTreeSet<Capability>,
    suites: BTreeSet<&'static str>,
    deal: Deal,
    expect: Value,
    thread_patterns: BTreeMap<&'static str, Value>,
    fault: Option<usize>,
}

struct Step {
    words: String,
    entry: Value,
    /// `None` if the text allows either.
    counts: Option<bool>,
    /// Further members that its result must have.
    pattern: Value,
    /// The Thread whose head it becomes if it counts.
    extends: Option<(&'static str, Ref)>,
}

impl Default for Story {
    fn default() -> Self {
        Self {
            is_faulty: false,
            is_bare: false,
            members: BTreeMap::from([("objects", json!([]))]),
            steps: Vec::new(),
            thread: THREAD,
            suite: Suite::DEFAULT_ID,
            escrow: calls::ESCROW,
            clock: start(),
            next_time: None,
            tweaks: Vec::new(),
            capacities: BTreeMap::new(),
            keys: BTreeMap::new(),
            documents: BTreeSet::new(),
            objects_made: 0,
            needs: BTreeSet::new(),
            suites: BTreeSet::new(),
            deal: Deal::default(),
            expect: json!({}),
            thread_patterns: BTreeMap::new(),
            fault: None,
        }
    }
}

impl Story {
    /// `valid` in the twin, and `faulty` in the negative case.
    pub(super) fn pick<T>(&self, valid: T, faulty: T) -> T {
        if self.is_faulty { faulty } else { valid }
    }

    pub(super) fn is_faulty(&self) -> bool {
        self.is_faulty
    }

    /// The next entry, or the end of the story, is at exactly this time. Others follow a minute apart.
    pub(super) fn at(&mut self, time: Time) -> &mut Self {
        self.next_time = Some(time);
        self
    }

    /// The next entry is so long after the last.
    pub(super) fn after(&mut self, wait: Duration) -> &mut Self {
        self.at(self.clock + wait)
    }

    /// Sets a value in the next Object, before it is signed.
    pub(super) fn with(&mut self, pointer: &str, value: impl Serialize) -> &mut Self {
        self.tweaks.push((pointer.into(), json!(value)));
        self
    }

    /// The next Object is signed against `head`, whatever the head is by now.
    pub(super) fn extending(&mut self, head: Ref) -> &mut Self {
        self.with("/previous_hash", head.hash).with("/sequence", head.sequence + 1)
    }

    pub(super) fn in_thread(&mut self, thread: &'static str) -> &mut Self {
        self.thread = thread;
        self
    }

    pub(super) fn in_suite(&mut self, suite: &'static str) -> &mut Self {
        self.suite = suite;
        self
    }

    /// From now on `actor` signs with the key of `other`.
    pub(super) fn signs_with_key_of(&mut self, actor: Actor, other: Actor) {
        self.keys.insert(actor, other);
    }

    /// Adds an item to one of the History's lists.
    pub(super) fn hand_in(&mut self, list: &'static str, item: impl Serialize) {
        specimen::set(self.members.entry(list).or_insert(json!([])), "/-", json!(item));
    }

    pub(super) fn on_profile(&mut self, profile: Value) {
        self.members.insert("profile", profile);
    }

    /// Hands in an artifact, and gives the pin that names it.
    pub(super) fn publish(&mut self, artifact: Value) -> Value {
        self.hand_in("artifacts", &artifact);
        pin(&artifact)
    }

    /// Sets a value in the last ledger entry.
    pub(super) fn but_on_the_ledger(&mut self, pointer: &str, value: impl Serialize) -> &mut Self {
        specimen::set(&mut self.last().entry, pointer, json!(value));
        self
    }

    /// Replaces the last Object by what `spoil` makes of it, or takes it away.
    pub(super) fn but_produced_as(
        &mut self,
        spoil: impl FnOnce(&str) -> Option<String>,
    ) -> &mut Self {
        let objects = self
            .members
            .get_mut("objects")
            .and_then(Value::as_array_mut)
            .expect("a list of Objects");
        let last = objects.pop().expect("an Object");
        objects.extend(
            spoil(last["text"].as_str().expect("text")).map(|text| json!(Bytes::new(text))),
        );
        self
    }

    fn last(&mut self) -> &mut Step {
        self.steps.last_mut().expect("an entry")
    }

    fn tick(&mut self) -> Time {
        self.clock = self.next_time.take().unwrap_or(self.clock + MINUTE);
        self.clock
    }

    /// Adds an entry of one `kind`, stamped with the next time.
    pub(super) fn entry(&mut self, words: &str, kind: &str, mut content: Value) {
        content["timestamp"] = json!(self.tick());
        let entry = json!({kind: content});
        self.steps.push(Step {
            words: words.into(),
            entry,
            counts: Some(true),
            pattern: json!({}),
            extends: None,
        });
    }

    fn head_of(&self, thread: &str) -> Option<Ref> {
        let mut counted = self.steps.iter().rev().filter(|step| step.counts == Some(true));
        counted
            .find_map(|step| step.extends.filter(|(extended, _)| *extended == thread))
            .map(|(_, head)| head)
    }

    /// Signs an Object and hands it in, without anchoring it. It is linked to `target` if it is an
    /// attachment or a receipt, and otherwise to the head.
    pub(super) fn write(
        &mut self,
        object_type: ObjectType,
        signers: &[Actor],
        target: Option<Ref>,
        body: Value,
    ) -> Ref {
        self.objects_made += 1;
        let head = self.head_of(self.thread).filter(|_| target.is_none());
        let sequence =
            target.map_or(head.map_or(0, |head| head.sequence + 1), |target| target.sequence);
        let mut made = Ref {
            hash: digest_of(&uuid(self.objects_made)),
            sequence,
            time: self.clock,
            entry: self.steps.len(),
        };
        if self.is_bare {
            self.tweaks.clear();
            return made;
        }

        let mut object = Specimen::new(self.suite, object_type, body)
            .set("/object_id", uuid(self.objects_made))
            .set("/thread_ref", self.thread)
            .set("/sequence", sequence)
            .set("/previous_hash", head.map(|head| head.hash));
        for (index, actor) in signers.iter().enumerate() {
            let algorithm = object.algorithm();
            self.documents.insert((*actor, algorithm));
            object = object
                .by_key(actor.did().as_str(), self.keys.get(actor).unwrap_or(actor).key(algorithm));
            for (name, value) in
                self.capacities.get(actor).and_then(Value::as_object).into_iter().flatten()
            {
                object = object.set(&format!("/signers/{index}/{name}"), value);
            }
        }
        let object = self
            .tweaks
            .drain(..)
            .fold(object, |object, (pointer, value)| object.set(&pointer, value))
            .signed();
        self.suites.insert(self.suite);
        self.hand_in("objects", Bytes::new(object.anchored_form()));
        (made.hash, made.sequence) =
            (object.hash(), object.json["sequence"].as_u64().unwrap_or_default());
        made
    }

    /// Signs an Object and anchors it.
    pub(super) fn act(
        &mut self,
        object_type: ObjectType,
        signers: impl Signers,
        target: Option<Ref>,
        body: Value,
    ) -> Ref {
        let signers = signers.all();
        let outcome = (object_type == ObjectType::Enforce).then(|| body["outcome"].clone());
        let mut object = self.write(object_type, &signers, target, body);
        let mut anchor = json!({
            "object_hash": object.hash,
            "object_type": object_type,
            "thread_ref": self.thread,
            "status": "active",
            "anchored_by": signers[0],
        });
        outcome.into_iter().for_each(|outcome| anchor["outcome"] = outcome);
        let names: Vec<_> = signers.iter().map(|actor| actor.0).collect();
        self.entry(&format!("{object_type} by {}", names.join(" and ")), "anchor", anchor);
        self.needs.extend(capability_of(object_type));
        object.time = self.clock;
        self.last().extends = target.is_none().then_some((self.thread, object));
        object
    }

    /// Anchors an Object that has been anchored before.
    pub(super) fn anchor_again(&mut self, object: Ref) {
        let Step { words, entry, extends, .. } = &self.steps[object.entry];
        let (words, anchor, extends) =
            (format!("{words}, again"), entry["anchor"].clone(), *extends);
        self.entry(&words, "anchor", anchor);
        self.last().extends = extends;
    }

    /// The History told so far.
    pub fn history(&mut self) -> Value {
        let mut documents = BTreeMap::<Actor, Vec<Algorithm>>::new();
        self.documents
            .iter()
            .for_each(|(actor, algorithm)| documents.entry(*actor).or_default().push(*algorithm));
        let mut history = json!(self.members);
        history["documents"] =
            documents.into_iter().map(|(actor, algorithms)| document(actor, &algorithms)).collect();
        history["ledger"] = self.steps.iter().map(|step| step.entry.clone()).collect();
        history["now"] = json!(self.next_time.unwrap_or(self.clock + MINUTE));
        history
    }
}

/// The pin of an artifact, whether or not it is handed in.
pub(super) fn pin(artifact: &Value) -> Value {
    let id = artifact.get("id").or(artifact.get("$id")).expect("an artifact with an id");
    json!({"id": id, "hash": HashAlgorithm::Sha3_384.digest(strict::canonical(artifact))})
}

fn capability_of(object_type: ObjectType) -> Option<Capability> {
    use ObjectType::*;
    match object_type {
        Attest | Witness => Some(Capability::Notarization),
        Assert | Settle | Dispute | Evidence | Rule | Appeal | Enforce => Some(Capability::Dispute),
        Approve => Some(Capability::Mandates),
        Revoke | Receipt => None,
        _ => Some(Capability::Contracting),
    }
}

fn document(actor: Actor, algorithms: &[Algorithm]) -> Value {
    let mut document = json!(actor.document(algorithms[0]));
    for algorithm in &algorithms[1..] {
        let key = actor.key(*algorithm).public_key().to_multibase();
        let method = json!({"id": format!("{}#{algorithm}", actor.did()), "type": "Multikey", "controller": actor, "publicKeyMultibase": key});
        specimen::set(&mut document, "/assertionMethod/-", method);
    }
    document
}
