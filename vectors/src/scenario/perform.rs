//! Telling a scenario with agents in some of its roles, and saying what they got wrong.

use std::collections::{BTreeMap, BTreeSet};

use anp_harness::{Hello, Identity};
use anp_reference::{Bytes, History, Replay, Role, Rule, Time, json as strict};
use serde::Deserialize;
use serde_json::{Value, json};

use super::format::{Audience, Several};
use super::mistake::{Mistake, Result, Within};
use super::play::Report;
use super::sign::{Ask, Effort, Signer};
use super::{Scenario, expect};
use crate::Case;

/// These mean that a call did not say what the terms or its Object do.
const TELLING_WARNINGS: [Rule; 2] = [Rule::ExecutedConditions, Rule::ContractDiverged];
/// A longer story is told from here back.
const MOST_ENTRIES_TOLD: usize = 40;

/// Who each actor is, of those that agents play.
pub type Cast = BTreeMap<String, Identity>;

/// How a story went, as far as it did.
pub struct Performance {
    /// All that was sent.
    pub history: Value,
    /// What the reference makes of it.
    pub replay: Replay,
    /// A `replay` of the History that expects what the story does, or else what went wrong.
    pub outcome: std::result::Result<Case, Flaw>,
}

/// What an agent got wrong. Its text may quote the agent.
pub struct Flaw {
    /// Its kind.
    pub kind: FlawKind,
    /// Who was asked last.
    pub actor: String,
    /// What it was asked to do, such as `accept`.
    pub task: String,
    /// What is wrong, the story so far, what it was told and what it sent.
    pub account: String,
}

/// The ways in which an agent ends a story.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlawKind {
    /// It gave no result, and the caller knows why.
    Unanswered,
    /// It has not built what it was asked.
    Unsupported,
    /// Its result is no answer.
    Malformed,
    /// It did the wrong thing.
    Wrong,
}

/// One request, and its result.
pub(super) struct Turn {
    pub(super) actor: String,
    pub(super) now: Time,
    /// How long the ledger was before.
    pub(super) entries: usize,
    pub(super) told: Value,
    pub(super) answer: Option<Value>,
}

#[doc(hidden)]
impl Scenario {
    /// The actors whom agents play.
    pub fn acted(&self) -> &[String] {
        &self.acted.0
    }

    /// The same story, with agents playing these.
    pub fn acted_as(&self, mut actors: Vec<String>) -> Self {
        let mut seen = BTreeSet::new();
        actors.retain(|actor| seen.insert(actor.clone()));
        Self { acted: Several(actors), ..self.clone() }
    }

    /// Everyone who signs an Object, in the order in which they first do.
    pub fn signers(&self) -> Result<Vec<String>> {
        let (told, mut seen) = (self.told(Effort::Outline)?, BTreeSet::new());
        let signers = told.objects.iter().flat_map(|made| &made.signers);
        Ok(signers.filter(|signer| seen.insert(*signer)).cloned().collect())
    }

    /// Gives each acted actor an identity of the adapter that plays it. `None` if there are too few.
    pub fn cast<'a>(&self, adapter_of: impl Fn(&str) -> Option<&'a Hello>) -> Result<Option<Cast>> {
        let told = self.told(Effort::Outline)?;
        self.require_actable(&told).map_err(|mistake| self.placed(mistake))?;
        let mut taken = BTreeSet::from_iter(told.actors.iter().map(|actor| self.retold.did(actor)));
        let mut cast = Cast::new();
        for actor in self.acted() {
            let alone = BTreeSet::from([Role::Principal]);
            let roles = told.roles.get(actor).unwrap_or(&alone).iter().map(|role| match role {
                Role::Oracle => Role::Notary.name(),
                Role::Owner => Role::Principal.name(),
                role => role.name(),
            });
            let fits = |identity: &&Identity| {
                roles.clone().all(|role| identity.roles.iter().any(|has| has == role))
                    && told.suites.iter().all(|suite| *suite == identity.suite)
                    && !taken.contains(identity.did.as_str())
            };
            // One that can play more is kept for later.
            let fitting =
                adapter_of(actor).into_iter().flat_map(|hello| &hello.identities).filter(fits);
            let Some(identity) = fitting.min_by_key(|identity| identity.roles.len()) else {
                return Ok(None);
            };
            taken.insert(identity.did.to_string());
            cast.insert(actor.clone(), identity.clone());
        }
        Ok(Some(cast))
    }

    fn require_actable(&self, told: &Signer<'_>) -> Result<()> {
        if self.to == Audience::Contract || self.records {
            return Err(Mistake::new(
                "an agent has no part in a story with `to: contract` or `records`",
            ));
        }
        for actor in self.acted() {
            if !told.actors.contains(actor) {
                return Err(Mistake::unknown(
                    "actor",
                    actor,
                    told.actors.iter().map(String::as_str),
                ))
                .within("as");
            }
            // It would pass for doing nothing.
            let sends = |entry: &super::sign::Entry| {
                entry.json.pointer("/call/sender").is_some_and(|it| it == actor)
            };
            if !(told.roles.contains_key(actor)
                || told.keys_used.contains_key(actor)
                || told.entries.iter().any(sends))
            {
                return Err(Mistake::new(format!("{actor} does nothing in this story")))
                    .within("as");
            }
            let keys = [
                ("rotations", self.rotations.iter().any(|rotation| rotation.actor == *actor)),
                ("documents", self.documents.contains_key(actor)),
                ("document_patches", self.document_patches.0.contains_key(actor)),
            ];
            if let Some((key, _)) = keys.into_iter().find(|(_, names_it)| *names_it) {
                return Err(Mistake::new(format!("an agent plays {actor}, with keys of its own")))
                    .within(key);
            }
        }
        Ok(())
    }

    /// Tells it. `ask` puts the params of `act` to the agent of an actor, and gives the result.
    pub fn perform(&self, cast: &Cast, ask: Ask<'_>) -> Result<Performance> {
        let mut scenario = self.clone();
        scenario.retold.dids =
            cast.iter().map(|(actor, it)| (actor.clone(), it.did.to_string())).collect();
        let mut told = Signer::with_agents(&scenario, self.told(Effort::Outline)?, cast, ask);
        let ending = told.tell_all();
        let (turns, halt) = told
            .troupe
            .as_mut()
            .map(|it| (std::mem::take(&mut it.turns), it.halt.take()))
            .unwrap_or_default();
        if halt.is_none() {
            ending.map_err(|mistake| self.placed(mistake))?;
        }

        let history = scenario.params(&told)?;
        let replay = History::read(history.clone())
            .map_err(|refusal| self.malformed(&told, &refusal))?
            .replay();
        let mut entries = told.entries.iter().zip(&replay.entries).enumerate();
        let refused = entries.find_map(|(index, (entry, report))| {
            let refusal = report.refusal.as_ref().filter(|_| entry.is_sure_to_count())?;
            Some((index, format!("entry {index}, {}, does not count: {refusal}", entry.words)))
        });
        let last = turns.last();
        let (kind, turn, why) = match (refused, halt) {
            (Some((index, why)), Some((kind, also)))
                if last.is_some_and(|it| it.entries <= index) =>
            {
                (kind, last, format!("{also}\n{why}"))
            }
            // Whatever went wrong later may have come of this.
            (Some((index, why)), _) => {
                (FlawKind::Wrong, turns.iter().rfind(|it| it.entries <= index), why)
            }
            (None, Some((kind, why))) => (kind, last, why),
            (None, None) => match scenario.unmet_at_the_end(&told, &replay)? {
                Some(why) => (FlawKind::Wrong, last, why),
                None => {
                    let outcome = Ok(scenario.replay_case(&told, &history, &replay)?);
                    return Ok(Performance { history, replay, outcome });
                }
            },
        };
        Ok(Performance { outcome: Err(flaw(kind, turn, &why, &told)), history, replay })
    }

    fn unmet_at_the_end(&self, told: &Signer<'_>, replay: &Replay) -> Result<Option<String>> {
        if let Some(failure) = self.failures(told, &Report::Replay(replay.clone()))?.first() {
            return Ok(Some(failure.to_string()));
        }
        let Some(warning) =
            TELLING_WARNINGS.into_iter().find(|rule| replay.warnings.contains(rule))
        else {
            return Ok(None);
        };
        let alone = History::read(self.acted_alone().sign()?).map_err(Mistake::new)?.replay();
        let why = format!(
            "what it sent gives the warning {warning} (§{}): {}",
            warning.section(),
            warning.summary()
        );
        Ok((!alone.warnings.contains(&warning)).then_some(why))
    }

    /// With the story's own keys in place of the agents'.
    fn acted_alone(&self) -> Self {
        let mut alone = self.clone();
        alone.retold.dids.clear();
        alone
    }

    /// Verifiers must also agree on each Thread's state, whether or not the story names it.
    fn replay_case(&self, told: &Signer<'_>, history: &Value, replay: &Replay) -> Result<Case> {
        let states =
            replay.threads.iter().map(|it| json!({"thread_ref": it.thread_ref, "state": it.state}));
        let states = json!({"threads": {"$unordered": Vec::from_iter(states)}});
        let expect = json!({"$allOf": [expect::pattern(&expect::expectations(told)?), states]});
        Ok(Case { params: history.clone(), expect, ..self.outline(told)? })
    }
}

fn flaw(kind: FlawKind, turn: Option<&Turn>, why: &str, told: &Signer<'_>) -> Flaw {
    let Some(Turn { actor, now, entries, told: instruction, answer }) = turn else {
        return Flaw { kind, actor: String::new(), task: String::new(), account: why.into() };
    };
    let word = |name: &str| instruction.get(name).and_then(Value::as_str);
    let task = match (word("do").unwrap_or_default(), word("wants")) {
        (verb, Some(wants)) => format!("{verb} ({wants})"),
        (verb, None) => verb.into(),
    };
    let mut lines = vec![format!("asked to {task}, as {actor}: {why}")];
    if *entries > 0 {
        lines.push("the story so far:".into());
    }
    let before = told
        .entries
        .iter()
        .enumerate()
        .take(*entries)
        .skip(entries.saturating_sub(MOST_ENTRIES_TOLD));
    lines.extend(before.map(|(index, entry)| {
        format!(
            "  {index:>3}  {}{}",
            entry.words,
            if entry.is_sure_to_count() { "" } else { " (does not count)" }
        )
    }));
    lines.push(format!("it was told, at {now}: {}", abridged(instruction)));
    lines.extend(answer.iter().map(|answer| format!("it sent: {}", abridged(answer))));
    Flaw { kind, actor: actor.clone(), task, account: lines.join("\n") }
}

/// JSON for people: hashes and signatures are cut short, and an Object is shown by what it says.
pub(super) fn abridged(json: &Value) -> String {
    fn shorten(json: &Value) -> Value {
        let bytes = json.get("text").and_then(|_| Bytes::deserialize(json).ok());
        if let Some(Ok(Value::Object(mut object))) = bytes.map(|it| strict::parse(it.as_ref())) {
            object.retain(|name, _| {
                matches!(name.as_str(), "type" | "sequence" | "previous_hash" | "body")
            });
            return shorten(&object.into());
        }
        match json {
            Value::String(text) if text.len() > 90 && !text.contains(' ') => {
                clipped(text, 17).into()
            }
            Value::Array(items) => items.iter().map(shorten).collect(),
            Value::Object(members) => {
                members.iter().map(|(name, it)| (name.clone(), shorten(it))).collect()
            }
            other => other.clone(),
        }
    }
    clipped(&expect::in_words(&shorten(json)).replace('\n', r"\n"), 900)
}

fn clipped(text: &str, length: usize) -> String {
    let end = if text.chars().nth(length).is_some() { "…" } else { "" };
    String::from_iter(text.chars().take(length)) + end
}
