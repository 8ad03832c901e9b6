//! Generators of JSON texts, Objects, Histories and settlement calls, for both fuzzers.
//!
//! ```text
//! bytes → Dice → Script → (mutations) → signed and linked Request
//! ```
//!
//! A [`Script`] is mostly valid and goes deep. It is signed and linked only after it is mutated,
//! so that the mutation is what gets tested, and not the signature that it would have broken.
//!
//! This module serves the workspace's own tools, and is no part of the stable API.

#![expect(
    clippy::indexing_slicing,
    reason = "a missing member reads as null, and the fuzzers drive every other index"
)]

mod accounts;
mod cast;
mod dice;
mod intrusion;
mod mutation;
mod object;
mod plot;
mod request;
mod stage;
mod text;

use anp_reference::{Bytes, Capability, Duration, History, Rule, Rulebook, Time, json as strict};
use serde_json::{Value, json};

pub use accounts::deposits_and_balances;
pub use dice::Dice;
pub use intrusion::intrude;
pub use mutation::{places, remove};
pub use request::{Repertoire, Request};
use stage::Stage;
pub use text::{may_be_refused, respelt};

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
    /// Plain JSON with placeholders. Whatever is changed in it or taken out, it can be staged.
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
            Subject::History => plot::source(dice, repertoire),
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
    pub fn stage(&self) -> Request {
        let counted = |history: History| {
            let replay = history.replay_with_rulebook(&Self::rehearsal_rules(Rulebook::STANDARD));
            replay.entries.iter().map(|entry| entry.counted).collect::<Vec<_>>()
        };
        let rehearsed = (self.subject == Subject::History).then(|| self.rehearse().params);
        let counted = rehearsed.and_then(|params| History::read(params).ok()).map(counted);
        self.staged(Stage::new(Some(&counted.unwrap_or_default())))
    }

    /// The request with no true signature or link, at a tenth of the cost.
    pub fn rehearse(&self) -> Request {
        self.staged(Stage::new(None))
    }

    /// `rules` without those that a rehearsal cannot meet.
    pub fn rehearsal_rules(rules: Rulebook) -> Rulebook {
        use Rule::*;
        [ProofSignature, DidResolves, CredentialSignature, ChainCurrentHead, ChainSequence]
            .into_iter()
            .fold(rules, |rules, rule| rules.without(rule).unwrap_or(rules))
    }

    fn staged(&self, stage: Stage<'_>) -> Request {
        let (method, params) = match self.subject {
            Subject::Text => {
                let input = self.damaged(text::written(&self.source["text"]));
                match self.source["suite"].as_str() {
                    Some(suite) => ("digest", json!({"input": input, "suite": suite})),
                    None => ("canonicalize", json!({"input": input})),
                }
            }
            Subject::Object => {
                let (mut object, documents) = stage.lone_object(&self.source);
                self.if_set_aside("tampering", |dice| mutation::mutate_a_value(&mut object, dice));
                let object = self.damaged(strict::canonical(&object).into());
                ("verify", json!({"object": object, "documents": documents}))
            }
            Subject::History => ("replay", stage.history(&self.source)),
            Subject::Calls => ("settle", stage.calls(&self.source)),
        };
        Request { method, params }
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

/// So many seconds after every story starts, which is when the golden ones do.
pub fn time(seconds: u32) -> Time {
    Time::EPOCH + Duration::seconds(1_780_304_400) + Duration::seconds(seconds)
}

fn uuid(number: usize) -> String {
    format!("urn:uuid:00000000-0000-4000-8000-{number:012x}")
}
