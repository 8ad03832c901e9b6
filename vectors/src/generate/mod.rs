//! Generators of JSON texts, Objects, Histories and settlement calls, for both fuzzers.
//!
//! ```text
//! bytes → Dice → Script → (mutations) → signed and linked Request
//! ```
//!
//! A [`Script`] is mostly valid and goes deep. It is signed and linked only after it is mutated,
//! so that the mutation is what gets tested, and not the signature that it would have broken.
//! A History or a list of calls is written as a [`Scenario`].
//!
//! This module serves the workspace's own tools, and is no part of the stable API.

#![expect(
    clippy::indexing_slicing,
    reason = "a missing member reads as null, and the fuzzers drive every other index"
)]

mod accounts;
mod dice;
mod intrusion;
mod mutation;
mod object;
mod plot;
mod request;
mod text;

use anp_reference::{Bytes, Capability, Duration, Rule, Rulebook, Time, json as strict};
use serde::Deserialize;
use serde_json::{Value, json};

pub use accounts::deposits_and_balances;
pub use dice::Dice;
pub use intrusion::intrude;
pub use mutation::{places, remove};
pub use request::{Repertoire, Request};
pub use text::{may_be_refused, respelt};

use crate::{Scenario, cast};

type Name = &'static str;

/// Those who may be given anyone's part.
#[rustfmt::skip]
const EVERYONE: [Name; 16] = [
    "buyer", "seller", "carrier", "outsider", "arbiter", "notary", "accreditor", "patron", "deputy",
    "broker", "witness-1", "witness-2", "arbiter-1", "panellist-1", "panellist-2", "stranger",
];

/// How often a story is rehearsed, at most, to learn which of its steps count.
const MAX_REHEARSALS: usize = 4;

/// What a script is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    /// A JSON text, for `canonicalize` or `digest`.
    Text,
    /// One Object, for `verify`.
    Object,
    /// A History, for `replay`.
    History,
    /// Calls to the bare contract, for `settle`.
    Calls,
}

impl Subject {
    /// Whether an adapter with this `repertoire` can be asked about it.
    pub fn is_within(self, repertoire: &Repertoire) -> bool {
        let can_sign = plot::SUITES.iter().any(|suite| repertoire.suites.contains(*suite));
        let has = |capability| repertoire.has(capability);
        match self {
            Self::Text => has(Capability::Canonicalization),
            Self::Object => can_sign && has(Capability::Envelope),
            Self::History => {
                can_sign && (has(Capability::Contracting) || has(Capability::Notarization))
            }
            Self::Calls => has(Capability::Settlement),
        }
    }
}

/// A request that is not yet signed or linked.
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    /// What it is of.
    pub subject: Subject,
    /// Plain JSON, in which anything may be changed or taken out. It may then make no request.
    pub source: Value,
}

impl Script {
    /// A new script, which seldom goes beyond `repertoire`; [`Request::needs`] has the last word.
    pub fn generate(subject: Subject, repertoire: &Repertoire, dice: &mut Dice<'_>) -> Self {
        let source = match subject {
            Subject::Text => {
                dice.care = 30;
                let mut source = json!({"text": text::sketch(dice)});
                let suites: Vec<_> = repertoire.suites.iter().map(String::as_str).collect();
                if let Some(suite) = dice.among(&suites).filter(|_| dice.one_in(2)) {
                    source["suite"] = dice.mostly(*suite, ["anp-suite-1"]).into();
                }
                if dice.one_in(8) {
                    source["damage"] = dice.set_aside().into();
                }
                source
            }
            Subject::Object => object::source(dice, repertoire),
            Subject::History => plot::history(dice, repertoire),
            Subject::Calls => plot::calls(dice, repertoire),
        };
        Self { subject, source }
    }

    /// Drops, repeats, reorders or delays something, changes a signer, nudges a number or respells
    /// an encoding.
    pub fn mutate(&mut self, dice: &mut Dice<'_>) {
        mutation::mutate(&mut self.source, dice);
    }

    /// The request, signed and linked.
    pub fn stage(&self) -> Option<Request> {
        self.request(false)
    }

    /// The request with no true signature, at a fraction of the cost.
    pub fn rehearse(&self) -> Option<Request> {
        self.request(true)
    }

    /// The story of a History or of calls, in which each step builds on those that count.
    pub fn scenario(&self) -> Option<Scenario> {
        self.linked(MAX_REHEARSALS)
    }

    /// `rules` without those that a rehearsal cannot meet.
    pub fn rehearsal_rules(rules: Rulebook) -> Rulebook {
        use Rule::*;
        [ProofSignature, DidResolves, CredentialSignature, ChainCurrentHead, ChainSequence]
            .into_iter()
            .fold(rules, |rules, rule| rules.without(rule).unwrap_or(rules))
    }

    fn request(&self, is_rehearsal: bool) -> Option<Request> {
        let (method, params) = match self.subject {
            Subject::Text => {
                let input = self.damaged(text::written(&self.source["text"]));
                match self.source["suite"].as_str() {
                    Some(suite) => ("digest", json!({"input": input, "suite": suite})),
                    None => ("canonicalize", json!({"input": input})),
                }
            }
            Subject::Object => {
                let (mut object, documents) = object::signed(&self.source, is_rehearsal)?;
                self.if_set_aside("tampering", |dice| mutation::mutate_a_value(&mut object, dice));
                let object = self.damaged(strict::canonical(&object).into());
                ("verify", json!({"object": object, "documents": documents}))
            }
            Subject::History | Subject::Calls => {
                let scenario = self.linked(if is_rehearsal { 1 } else { MAX_REHEARSALS })?;
                let params = if is_rehearsal { scenario.rehearse() } else { scenario.sign() };
                (scenario.method(), params.ok()?)
            }
        };
        Some(Request { method, params })
    }

    fn linked(&self, rehearsals: usize) -> Option<Scenario> {
        let mut scenario = Scenario::deserialize(&self.source).ok()?;
        if (scenario.method() == "settle") != (self.subject == Subject::Calls) {
            return None;
        }
        let rules = Self::rehearsal_rules(Rulebook::STANDARD);
        for _ in 0..rehearsals {
            if !scenario.link_by_rehearsal(&rules).ok()? {
                break;
            }
        }
        Some(scenario)
    }

    fn damaged(&self, mut text: Vec<u8>) -> Bytes {
        self.if_set_aside("damage", |dice| mutation::damage(&mut text, dice));
        Bytes::new(text)
    }

    fn if_set_aside(&self, name: &str, throw: impl FnOnce(&mut Dice<'_>)) {
        if let Some(entropy) = self.source[name].as_str().and_then(|text| hex::decode(text).ok()) {
            throw(&mut Dice::new(&entropy));
        }
    }
}

/// The items of `list`, or none if it is not one.
pub fn items(list: &Value) -> std::slice::Iter<'_, Value> {
    list.as_array().map_or(&[][..], Vec::as_slice).iter()
}

/// So many seconds after every story starts.
fn time(seconds: u32) -> Time {
    cast::start() + Duration::seconds(seconds)
}

fn push(object: &mut Value, list: &str, item: Value) {
    match &mut object[list] {
        Value::Array(items) => items.push(item),
        absent => *absent = json!([item]),
    }
}
