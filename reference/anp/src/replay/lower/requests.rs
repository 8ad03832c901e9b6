//! What an agreement's criteria ask of an attestation: its quorum (§8.3), and who else may revoke it
//! (§8.6).

use std::collections::{BTreeSet, HashMap};
use std::{rc::Rc, sync::Arc};

use serde::Deserialize;
use serde_json::Value;

use super::artifacts::Pin;
use super::bodies::{self, WireQuorum};
use super::links::{Arrival, Links};
use super::sources::Sources;
use crate::machine::Ledger;
use crate::machine::deal::{Actor, Name, ObjectRef};
use crate::machine::thread::{Act, Body, Phase, Quorum, Statement, Thread};
use crate::rules::Rule;
use crate::values::{Did, Digest, State};
use crate::wire::Object;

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

    /// Keeps what the terms in a counted Object ask.
    pub(super) fn note(
        &mut self,
        sources: &mut Sources<'_>,
        Arrival { thread, object, act, .. }: &Arrival,
    ) {
        let Some(whole) = object.body().get("terms").filter(|_| act.body.terms().is_some()) else {
            return;
        };
        let parts = [whole].into_iter().chain(items(whole, "milestones"));
        for criterion in parts.flat_map(|part| items(part, "acceptance_criteria")) {
            let Ok(criterion) = Criterion::deserialize(criterion) else { continue };
            let request = Rc::new(Request {
                position: self.count,
                thread: *thread,
                terms: act.object,
                criterion,
            });
            self.count += 1;
            if let Some(revoker) = did(request.criterion.revoker.as_ref()) {
                self.by_revoker
                    .entry(sources.names.actor(&revoker))
                    .or_default()
                    .push(request.clone());
            }
            if request.quorum(sources).is_some() {
                self.note_quorum(sources, request);
            }
        }
    }

    fn note_quorum(&mut self, sources: &mut Sources<'_>, request: Rc<Request>) {
        let list = request.criterion.issuer_trust_list.as_ref();
        let requests = self.for_quorums.entry(list.map(|list| list.hash)).or_default();
        if let Some(list) = list
            && requests.is_empty()
        {
            for member in sources.artifacts.members(list, sources.rules).unwrap_or_default().iter()
            {
                self.lists_of.entry(member.clone()).or_default().push(list.hash);
            }
        }
        requests.push(request);
    }

    /// An attestation that states no quorum, with the first that an agreement asks of it.
    pub(super) fn with_requested_quorum(
        &mut self,
        Arrival { object, act, vouchers, .. }: &Arrival,
        sources: &mut Sources<'_>,
        links: &Links,
        ledger: &Ledger,
    ) -> Option<Body> {
        let Body::Attest(statement) = &act.body else { return None };
        let is_counted = links.counted.contains_key(&act.object);
        if statement.quorum.is_some() || is_counted || !sources.rules.has(Rule::QuorumRequested) {
            return None;
        }
        self.adopted.remove(&act.object);
        let lists = vouchers.iter().filter_map(|did| self.lists_of.get(did)).flatten();
        let lists = BTreeSet::from_iter(lists.copied().map(Some).chain([None]));
        let found = lists.iter().filter_map(|list| {
            self.for_quorums
                .get(list)?
                .iter()
                .find(|it| it.asks_for(object, vouchers, sources, ledger))
        });
        let first = found.min_by_key(|request| request.position)?;
        let quorum = Some(first.quorum(sources)?);
        self.adopted.insert(act.object, first.criterion.quorum.clone()?);
        Some(Body::Attest(Arc::new(Statement { quorum, ..Statement::clone(statement) })))
    }

    /// Those for whom a revoke speaks that may still withdraw its target.
    pub(super) fn designated(
        &self,
        act: &Act,
        sources: &mut Sources<'_>,
        links: &Links,
        ledger: &Ledger,
    ) -> BTreeSet<Actor> {
        let Body::Revoke { target } = act.body else { return BTreeSet::new() };
        let (Some(object), Some(counted)) = (sources.object(target), links.counted.get(&target))
        else {
            return BTreeSet::new();
        };
        let withdrawn_by = self.revokers(target);
        let is_designated = |voice: &Actor| {
            let mut requests = self.by_revoker.get(voice).into_iter().flatten();
            sources.names.did(*voice).is_some_and(|did| !withdrawn_by.contains(did))
                && requests
                    .any(|request| request.asks_for(&object, &counted.vouchers, sources, ledger))
        };
        act.voices().filter(is_designated).collect()
    }

    pub(super) fn note_withdrawal(
        &mut self,
        attestation: ObjectRef,
        by: impl Iterator<Item = Did>,
    ) {
        self.withdrawn.entry(attestation).or_default().extend(by);
    }
}

impl Request {
    fn quorum(&self, sources: &mut Sources<'_>) -> Option<Quorum> {
        bodies::quorum(sources, &WireQuorum::deserialize(self.criterion.quorum.as_ref()?).ok()?)
            .ok()
    }

    /// Whether the criterion binds its parties now, and is about attestations such as this one.
    fn asks_for(
        &self,
        attestation: &Object,
        vouchers: &[Did],
        sources: &mut Sources<'_>,
        ledger: &Ledger,
    ) -> bool {
        let (Self { thread, terms, criterion, .. }, rules) = (self, sources.rules);
        let is_in_force = ledger.thread(*thread).and_then(Thread::contracting).is_some_and(|it| {
            matches!(it.phase, Phase::Bound(_))
                && it.terms_object == *terms
                && it.state(rules) != State::Settled
        });
        let Some(statement) = attestation.body().get("statement") else { return false };
        is_in_force
            && criterion.kind == "attestation"
            && criterion.issuer_trust_list.as_ref().is_none_or(|list| {
                let trusted = sources.artifacts.members(list, rules).unwrap_or_default();
                vouchers.iter().any(|did| trusted.binary_search(did).is_ok())
            })
            && criterion.schema.as_ref().is_none_or(|schema| {
                sources.artifacts.schema(schema, rules).is_ok_and(|it| it.accepts(statement))
            })
    }
}

fn items<'a>(value: &'a Value, member: &str) -> &'a [Value] {
    value.get(member).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

pub(super) fn did(value: Option<&Value>) -> Option<Did> {
    value?.as_str()?.parse().ok()
}
