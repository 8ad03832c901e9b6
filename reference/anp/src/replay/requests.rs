//! What an agreement's criteria ask of an attestation: its quorum (§8.3), and who else may revoke it
//! (§8.6).

use std::collections::{BTreeSet, HashMap};
use std::{rc::Rc, sync::Arc};

use serde::Deserialize;
use serde_json::Value;

use super::Replayer;
use super::artifacts::Pin;
use super::deeds::WireQuorum;
use crate::machine::{Act, Actor, Deed, Name, ObjectRef, Phase, Quorum, Statement, Thread};
use crate::{Did, Digest, Object, Rule, State};

#[derive(Default)]
pub(super) struct Requests {
    count: usize,
    /// By their trust lists, so that an attestation is put only to those that trust its notary.
    for_quorums: HashMap<Option<Digest>, Vec<Rc<Request>>>,
    lists_of: HashMap<Did, Vec<Digest>>,
    by_revoker: HashMap<Actor, Vec<Rc<Request>>>,
    /// The quorum that each attestation took from an agreement.
    adopted: HashMap<ObjectRef, Value>,
    /// Each attestation, with the designated revokers that have withdrawn it.
    withdrawn: HashMap<ObjectRef, Vec<Did>>,
}

struct Request {
    /// How many were made before it.
    position: usize,
    thread: Name,
    terms: ObjectRef,
    criterion: Criterion,
}

#[derive(Deserialize)]
struct Criterion {
    kind: String,
    schema: Option<Pin>,
    issuer_trust_list: Option<Pin>,
    quorum: Option<Value>,
    revoker: Option<Value>,
}

impl Requests {
    pub(super) fn adopted(&self, attestation: ObjectRef) -> Option<Value> {
        self.adopted.get(&attestation).cloned()
    }

    pub(super) fn revokers(&self, attestation: ObjectRef) -> Vec<Did> {
        self.withdrawn.get(&attestation).cloned().unwrap_or_default()
    }
}

impl Replayer<'_> {
    /// Keeps what the terms in a counted Object ask.
    pub(super) fn note_requests(&mut self, thread: Name, terms: ObjectRef, object: &Object) {
        let Some(whole) = object.body().get("terms") else { return };
        let stages = [whole].into_iter().chain(items(whole, "milestones"));
        for criterion in stages.flat_map(|stage| items(stage, "acceptance_criteria")) {
            let Ok(criterion) = Criterion::deserialize(criterion) else { continue };
            let request =
                Rc::new(Request { position: self.requests.count, thread, terms, criterion });
            self.requests.count += 1;
            if let Some(revoker) = did(request.criterion.revoker.as_ref()) {
                let revoker = self.names.actor(&revoker);
                self.requests.by_revoker.entry(revoker).or_default().push(request.clone());
            }
            if request
                .criterion
                .quorum
                .as_ref()
                .is_some_and(|wire| self.read_quorum(wire).is_some())
            {
                self.note_quorum(request);
            }
        }
    }

    fn note_quorum(&mut self, request: Rc<Request>) {
        let list = request.criterion.issuer_trust_list.as_ref();
        let requests = self.requests.for_quorums.entry(list.map(|list| list.hash)).or_default();
        if let Some(list) = list.filter(|_| requests.is_empty()) {
            for member in self.artifacts.members(list, self.rules).unwrap_or_default().iter() {
                self.requests.lists_of.entry(member.clone()).or_default().push(list.hash);
            }
        }
        requests.push(request);
    }

    fn read_quorum(&mut self, wire: &Value) -> Option<Quorum> {
        self.quorum(&WireQuorum::deserialize(wire).ok()?).ok()
    }

    /// An attestation that states no quorum, with the first that an agreement asks of it.
    pub(super) fn with_requested_quorum(
        &mut self,
        act: &Act,
        object: &Object,
        vouchers: &[Did],
    ) -> Option<Deed> {
        let Deed::Attest(statement) = &act.deed else { return None };
        let is_counted = self.counted.contains_key(&act.object);
        if statement.quorum.is_some() || is_counted || !self.rules.has(Rule::QuorumRequested) {
            return None;
        }
        self.requests.adopted.remove(&act.object);
        let lists = vouchers.iter().filter_map(|did| self.requests.lists_of.get(did)).flatten();
        let lists = BTreeSet::from_iter(lists.copied().map(Some).chain([None]));
        let mut first = None;
        for list in lists {
            let requests = self.requests.for_quorums.remove(&list).unwrap_or_default();
            let asks = |request: &&Rc<Request>| self.asks_for(request, object, vouchers);
            let found = requests.iter().find(asks).cloned();
            first = first.into_iter().chain(found).min_by_key(|request| request.position);
            self.requests.for_quorums.insert(list, requests);
        }
        let wire = first?.criterion.quorum.clone()?;
        let quorum = self.read_quorum(&wire)?;
        self.requests.adopted.insert(act.object, wire);
        Some(Deed::Attest(Arc::new(Statement {
            quorum: Some(quorum),
            ..Statement::clone(statement)
        })))
    }

    /// Those for whom a revoke speaks that may still withdraw its target.
    pub(super) fn designated(&mut self, act: &Act) -> BTreeSet<Actor> {
        let mut designated = BTreeSet::new();
        let Deed::Revoke { target } = act.deed else { return designated };
        let (Some(object), Some(counted)) = (self.object(target), self.counted.get(&target)) else {
            return designated;
        };
        let vouchers = counted.vouchers.clone();
        for voice in act.voices() {
            let Some(did) = self.names.did(voice).cloned() else { continue };
            let requests = self.requests.by_revoker.get(&voice).cloned().unwrap_or_default();
            if !self.requests.revokers(target).contains(&did)
                && requests.iter().any(|request| self.asks_for(request, &object, &vouchers))
            {
                designated.insert(voice);
            }
        }
        designated
    }

    pub(super) fn note_withdrawal(&mut self, attestation: ObjectRef, by: &BTreeSet<Actor>) {
        let revokers = by.iter().filter_map(|revoker| self.names.did(*revoker));
        self.requests.withdrawn.entry(attestation).or_default().extend(revokers.cloned());
    }

    /// Whether the criterion binds its parties now, and is about attestations such as this one.
    fn asks_for(&mut self, request: &Request, attestation: &Object, vouchers: &[Did]) -> bool {
        let Request { thread, terms, criterion, .. } = request;
        let contract = self.thread(*thread).and_then(Thread::contract);
        let is_in_force = contract.is_some_and(|it| {
            matches!(it.phase, Phase::Bound(_))
                && it.terms_object == *terms
                && it.state(self.rules) != State::Settled
        });
        let Some(statement) = attestation.body().get("statement") else { return false };
        is_in_force
            && criterion.kind == "attestation"
            && criterion.issuer_trust_list.as_ref().is_none_or(|list| {
                let trusted = self.artifacts.members(list, self.rules).unwrap_or_default();
                vouchers.iter().any(|did| trusted.binary_search(did).is_ok())
            })
            && (criterion.schema.as_ref()).is_none_or(|schema| {
                self.artifacts.schema(schema, self.rules).is_ok_and(|it| it.accepts(statement))
            })
    }
}

fn items<'a>(value: &'a Value, member: &str) -> &'a [Value] {
    value.get(member).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

pub(super) fn did(value: Option<&Value>) -> Option<Did> {
    value?.as_str()?.parse().ok()
}
