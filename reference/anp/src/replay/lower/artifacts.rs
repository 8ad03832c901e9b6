//! Schemas, trust lists and rate tables, found by the hashes that pin them (§7.3).

use std::collections::HashMap;
use std::{rc::Rc, sync::Arc};

use serde::Deserialize;
use serde_json::Value;

use super::notes::Notes;
use super::pinned_schema::PinnedSchema;
use crate::history::Names;
use crate::machine::deal::{Actor, Pool};
use crate::machine::thread::Rates;
use crate::rules::{Refusal, Rule, Rulebook};
use crate::values::{Did, Digest, HashAlgorithm};
use crate::wire::{Registry, json};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
pub(super) struct Pin {
    pub(super) id: String,
    pub(super) hash: Digest,
}

pub(super) struct Artifacts<'a> {
    all: &'a [Value],
    by_hash: HashMap<Digest, usize>,
    /// The last artifact that gives itself each id.
    by_id: HashMap<&'a str, usize>,
    lists: HashMap<Digest, Result<Rc<[Did]>, Refusal>>,
    schemas: HashMap<Digest, Result<Rc<PinnedSchema>, Refusal>>,
    /// The members of each pool, which many Threads can share.
    pools: HashMap<Digest, Arc<[Actor]>>,
    pub(super) notes: Notes,
}

impl<'a> Artifacts<'a> {
    pub(super) fn new(all: &'a [Value]) -> Self {
        let (mut by_hash, mut by_id) = (HashMap::new(), HashMap::new());
        for (index, artifact) in all.iter().enumerate() {
            let canonical = json::canonical(artifact);
            by_hash.extend(HashAlgorithm::ALL.iter().map(|hash| (hash.digest(&canonical), index)));
            let ids = ["id", "$id"].iter().filter_map(|name| artifact.get(name)?.as_str());
            by_id.extend(ids.map(|id| (id, index)));
        }
        let (lists, schemas, pools, notes) = Default::default();
        Self { all, by_hash, by_id, lists, schemas, pools, notes }
    }

    /// A trust list's members, in order.
    pub(super) fn members(&mut self, pin: &Pin, rules: &Rulebook) -> Result<Rc<[Did]>, Refusal> {
        if let Some(known) = self.lists.get(&pin.hash) {
            return known.clone();
        }
        let members = self.read(pin, "a trust list", rules, |list| {
            Registry::standard()?.validate("v0.3/trust-list.json", list, Rule::PinHash)?;
            let mut members: Vec<Did> =
                json::typed(list.get("members").unwrap_or(&Value::Null), Rule::PinHash)?;
            members.sort();
            Ok(members.into())
        });
        self.lists.insert(pin.hash, members.clone());
        members
    }

    /// A pool that cannot be produced, or that cannot fill its seats, is empty.
    pub(super) fn pool(
        &mut self,
        pin: &Pin,
        seats: usize,
        names: &mut Names,
        rules: &Rulebook,
    ) -> Pool {
        let Ok(dids) = self.members(pin, rules) else { return Pool { members: [].into(), seats } };
        if dids.len() < seats {
            let detail = format!("{} has {} members, for {seats} seats", pin.id, dids.len());
            self.notes.remark("/artifacts", Rule::QuorumInPool, detail);
            return Pool { members: [].into(), seats };
        }
        let intern = || dids.iter().map(|did| names.actor(did)).collect();
        Pool { members: self.pools.entry(pin.hash).or_insert_with(intern).clone(), seats }
    }

    pub(super) fn schema(
        &mut self,
        pin: &Pin,
        rules: &Rulebook,
    ) -> Result<Rc<PinnedSchema>, Refusal> {
        if let Some(known) = self.schemas.get(&pin.hash) {
            return known.clone();
        }
        let schema = self.read(pin, "a schema", rules, PinnedSchema::compile).map(Rc::new);
        self.schemas.insert(pin.hash, schema.clone());
        schema
    }

    pub(super) fn rates(&mut self, pin: &Pin, rules: &Rulebook) -> Result<Rates, Refusal> {
        self.read(pin, "a rate table", rules, |table| match table.is_object() {
            true => json::typed(table, Rule::MandateFx),
            false => Err(Refusal::new(Rule::MandateFx).because("it is not an object")),
        })
    }

    /// Reads the pinned artifact as `what`, and notes why if it cannot.
    fn read<T>(
        &mut self,
        Pin { id, hash }: &Pin,
        what: &str,
        rules: &Rulebook,
        read: impl FnOnce(&Value) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let namesake = self.by_id.get(id.as_str());
        let index = namesake.filter(|_| !rules.has(Rule::PinHash)).or(self.by_hash.get(hash));
        let Some((index, artifact)) = index.and_then(|index| Some((index, self.all.get(*index)?)))
        else {
            let hint = namesake.map(|index| format!("; /artifacts/{index} has only its id"));
            let hint = hint.unwrap_or_default();
            let detail = format!("{id} is pinned as {what}, and none has the hash {hash}{hint}");
            self.notes.remark("/artifacts", Rule::PinHash, &detail);
            return Err(Refusal::new(Rule::PinHash).because(detail));
        };
        read(artifact).map_err(|cause| {
            let detail = format!("{id} cannot be used as {what}: {}", cause.detail());
            let refusal = Refusal::new(cause.rule()).because(detail);
            self.notes.unusable(format!("/artifacts/{index}"), &refusal);
            refusal
        })
    }
}
