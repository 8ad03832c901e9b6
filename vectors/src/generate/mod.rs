//! Generators of requests of every method, for both fuzzers.
//!
//! ```text
//! bytes → Dice → Script → (mutations) → link → (variations, sequels) → signed Request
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
mod lookalikes;
mod mutation;
mod negotiation;
mod object;
mod plot;
mod reputation;
mod request;
mod text;
mod tokens;

use anp_reference::{Bytes, Capability, Duration, Rule, Rulebook, Tier, Time, json as strict};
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

/// Those of the second draft, whose scripts are their params.
const TRUST_METHODS: [&str; 6] =
    ["verify_attestation", "verify_log", "score", "rank_sources", "negotiate", "respond"];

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
    /// An Object with no proof, for `sign`.
    Signing,
    /// A question of the second draft's about reputation.
    Reputation,
    /// One about haggling.
    Negotiation,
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
            Self::Signing => can_sign && has(Capability::Signing),
            Self::Reputation => has(Capability::Reputation),
            Self::Negotiation => has(Capability::Negotiation),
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
            Subject::Signing => object::to_sign(dice, repertoire),
            Subject::Reputation => asking(reputation::question(dice)),
            Subject::Negotiation => asking(negotiation::question(dice)),
        };
        Self { subject, source }
    }

    /// Drops, repeats, reorders or delays something, changes a signer, nudges a number or respells
    /// an encoding.
    pub fn mutate(&mut self, dice: &mut Dice<'_>) {
        mutation::mutate(&mut self.source, dice);
    }

    /// Whether it is a History or calls.
    pub fn is_story(&self) -> bool {
        matches!(self.subject, Subject::History | Subject::Calls)
    }

    /// Whether it is a History in which nothing is said of keys, so that every signature holds.
    pub fn has_sound_signatures(&self) -> bool {
        const SCENE: [&str; 3] = ["documents", "document_patches", "rotations"];
        const STEP: [&str; 3] = ["keys", "object", "produced"];
        const CREDENTIAL: [&str; 10] = [
            "token",
            "issuer",
            "key",
            "alg",
            "header",
            "claims",
            "altered",
            "signature",
            "respelt",
            "suffix",
        ];
        let lacks = |part: &Value, keys: &[&str]| keys.iter().all(|key| part.get(key).is_none());
        self.subject == Subject::History
            && lacks(&self.source, &SCENE)
            && items(&self.source["steps"]).all(|step| lacks(step, &STEP))
            && items(&self.source["credentials"]).all(|it| lacks(it, &CREDENTIAL))
    }

    /// The same script, in which each step builds on those that count in a rehearsal under `rules`.
    pub fn linked(&self, rules: Rulebook) -> Option<Self> {
        if !self.is_story() {
            return Some(self.clone());
        }
        Some(Self { subject: self.subject, source: json!(self.linked_scenario(rules)?) })
    }

    /// How many refusals its story cannot state, such as that of the execute within `play: funded`.
    /// With any, the reference would fail the story's own file.
    pub fn unstated_refusals(&self, rules: Rulebook) -> usize {
        let story = self.is_story().then(|| self.scenario()).flatten();
        story
            .and_then(|it| it.under(&rules).unstated_refusals(&Self::rehearsal_rules(rules)).ok())
            .unwrap_or(0)
    }

    /// A linked story without what follows three refusals in a row, which would be more of the same.
    #[must_use]
    pub fn cut_where_it_derails(mut self) -> Self {
        if let Some(steps) = self.source["steps"].as_array_mut() {
            let is_derailed = |run: &[Value]| run.iter().all(|step| step["counts"] == false);
            if let Some(first) = steps.windows(3).position(is_derailed) {
                let wait = steps.pop_if(|last| last.get("wait").is_some());
                steps.truncate(first + 3);
                steps.extend(wait);
            }
        }
        self
    }

    /// The same story, under one in `odds` of the groups of variations that fit it. Link it first.
    pub fn varied(&self, odds: usize, dice: &mut Dice<'_>) -> Option<Self> {
        let varied =
            self.scenario()?.varied_by(|group| dice.one_in(odds).then(|| dice.below(group)))?;
        // A contract need not hold more than 64 bits.
        (varied.tier() == Tier::Spec).then(|| Self { subject: self.subject, source: json!(varied) })
    }

    /// Another like it, which costs less than a new one. A story must be linked, and stays so.
    /// It departs near a step of this `verb`, if it has one.
    pub fn sequel(&self, verb: Option<&str>, repertoire: &Repertoire, dice: &mut Dice<'_>) -> Self {
        let source = match self.subject {
            Subject::History | Subject::Calls => plot::sequel(&self.source, verb, dice, repertoire),
            Subject::Object => object::sequel(&self.source, dice),
            subject => return Self::generate(subject, repertoire, dice),
        };
        Self { subject: self.subject, source }
    }

    /// The request, signed as it is linked.
    pub fn stage(&self) -> Option<Request> {
        self.request(false)
    }

    /// The request with no true signature, and linked under the standard rules.
    pub fn rehearse(&self) -> Option<Request> {
        self.request(true)
    }

    /// The story of a History or of calls.
    pub fn scenario(&self) -> Option<Scenario> {
        let scenario = Scenario::deserialize(&self.source).ok()?;
        ((scenario.method() == "settle") == (self.subject == Subject::Calls)).then_some(scenario)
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
            Subject::History | Subject::Calls if is_rehearsal => {
                let scenario = self.linked_scenario(Rulebook::STANDARD)?;
                (scenario.method(), scenario.rehearse().ok()?)
            }
            Subject::History | Subject::Calls => {
                let scenario = self.scenario()?;
                (scenario.method(), scenario.sign().ok()?)
            }
            Subject::Signing => {
                ("sign", json!({"object": Bytes::new(format!("{:#}", self.source["object"]))}))
            }
            Subject::Reputation | Subject::Negotiation => {
                let method = TRUST_METHODS.into_iter().find(|it| self.source["method"] == *it)?;
                (method, self.source.get("params")?.clone())
            }
        };
        Some(Request { method, params })
    }

    /// One rehearsal is nearly always enough, since it checks no link.
    fn linked_scenario(&self, rules: Rulebook) -> Option<Scenario> {
        let mut scenario = self.scenario()?.under(&rules);
        scenario.link_by_rehearsal(&Self::rehearsal_rules(rules)).ok()?;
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

fn asking((method, params): (&str, Value)) -> Value {
    json!({"method": method, "params": params})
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
