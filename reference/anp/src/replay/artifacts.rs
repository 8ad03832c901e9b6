//! Schemas, trust lists and rate tables, found by the hashes that pin them (§7.3).

use std::collections::HashMap;
use std::rc::Rc;

use jsonschema::{PatternOptions, Validator};
use serde::Deserialize;
use serde_json::Value;

use crate::{Did, Digest, HashAlgorithm, Registry, Rule, Rulebook, json};

#[derive(Clone, Debug, Deserialize)]
pub(super) struct Pin {
    pub(super) id: String,
    pub(super) hash: Digest,
}

pub(super) struct Artifacts<'a> {
    all: &'a [Value],
    by_hash: HashMap<Digest, &'a Value>,
    lists: HashMap<Digest, Option<Rc<[Did]>>>,
    schemas: HashMap<Digest, Option<Validator>>,
}

impl<'a> Artifacts<'a> {
    pub(super) fn new(all: &'a [Value]) -> Self {
        let hashes = |artifact: &'a Value| {
            let canonical = json::canonical(artifact);
            HashAlgorithm::ALL.iter().map(move |algorithm| (algorithm.digest(&canonical), artifact))
        };
        Self {
            all,
            by_hash: all.iter().flat_map(hashes).collect(),
            lists: HashMap::new(),
            schemas: HashMap::new(),
        }
    }

    pub(super) fn get(&self, pin: &Pin, rules: &Rulebook) -> Option<&'a Value> {
        let is_namesake = |artifact: &&Value| {
            ["id", "$id"].iter().any(|name| artifact.get(name).is_some_and(|id| *id == pin.id))
        };
        let namesake = || self.all.iter().rfind(is_namesake);
        (!rules.has(Rule::PinHash))
            .then(namesake)
            .flatten()
            .or(self.by_hash.get(&pin.hash).copied())
    }

    /// A trust list's members, in order.
    pub(super) fn members(&mut self, pin: &Pin, rules: &Rulebook) -> Option<Rc<[Did]>> {
        let list = self.get(pin, rules);
        let read = || {
            Registry::standard()
                .ok()?
                .validate("v0.3/trust-list.json", list?, Rule::PinHash)
                .ok()?;
            let mut members = Vec::<Did>::deserialize(list?.get("members")?).ok()?;
            members.sort();
            Some(members.into())
        };
        self.lists.entry(pin.hash).or_insert_with(read).clone()
    }

    /// Whether the pinned schema accepts `value`. One that refers outside itself accepts nothing,
    /// since what it refers to is not pinned.
    pub(super) fn accepts(&mut self, pin: &Pin, value: &Value, rules: &Rulebook) -> bool {
        let schema = self.get(pin, rules);
        let compile = || {
            jsonschema::draft202012::options()
                .offline()
                .with_pattern_options(PatternOptions::regex())
                .build(schema?)
                .ok()
        };
        self.schemas
            .entry(pin.hash)
            .or_insert_with(compile)
            .as_ref()
            .is_some_and(|validator| validator.is_valid(value))
    }
}
