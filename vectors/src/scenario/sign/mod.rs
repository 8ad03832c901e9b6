//! The one signer: from a scenario to ledger entries, Objects and credentials.
//!
//! It links by what the story says will count, and never asks the reference what happens.

#![expect(
    clippy::indexing_slicing,
    reason = "a missing member reads as null, and only objects that were built here are written to"
)]

mod acting;
mod calls;
mod credentials;
mod deal;
mod history;
mod objects;
mod plays;
mod records;
mod side_entries;
mod values;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use anp_reference::{Algorithm, Capability, Digest, Duration, ObjectType, Role, Time};
use serde_json::{Value, json};

pub(super) use acting::{Ask, Troupe};
pub(crate) use deal::Deal;

use super::Scenario;
use super::format::{Act, Audience, Expected, Step, Verb, Verdict};
use super::mistake::{Mistake, Result, Within};
use crate::cast;

/// How much of the signing is really done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    /// No Object or credential is written, and each hash is a stand-in. A bare contract needs no more.
    Outline,
    /// All but the signatures and the keys.
    Rehearsal,
    Signed,
}

/// A scenario, told as far as its steps go.
pub(crate) struct Signer<'a> {
    pub(super) scenario: &'a Scenario,
    effort: Effort,
    /// The index of the step in hand.
    step: usize,
    clock: Time,
    /// When the next entry is made, if a step has said.
    next_time: Option<Time>,
    is_aside: bool,
    /// How many Objects asides have made.
    asides: usize,

    pub(super) entries: Vec<Entry>,
    pub(super) objects: Vec<Made>,
    /// The latest step of each name, and of each verb.
    marks: HashMap<String, Mark>,
    /// The terms that a Thread's first offer starts from.
    pub(super) terms: Value,
    profile: Option<Value>,
    artifacts: BTreeMap<String, (Value, Digest)>,
    wallet: credentials::Wallet,
    escrows: HashSet<String>,
    /// Each by its escrow and its id.
    bonds: HashSet<(String, String)>,
    has_assented: bool,
    /// The executes and the amends that every party has recorded.
    recorded: HashSet<String>,

    produced: Vec<Value>,
    openings: Vec<Value>,
    /// With their placeholders filled in.
    document_patches: serde_json::Map<String, Value>,
    pub(super) keys_used: BTreeMap<String, BTreeSet<Algorithm>>,
    pub(super) actors: BTreeSet<String>,
    /// In which each actor signs.
    pub(super) roles: BTreeMap<String, BTreeSet<Role>>,
    pub(super) troupe: Option<Troupe<'a>>,
    pub(super) needs: BTreeSet<Capability>,
    pub(super) suites: BTreeSet<String>,
}

/// A ledger entry, and what the story expects of it.
pub(super) struct Entry {
    pub(super) step: usize,
    pub(super) time: Time,
    pub(super) words: String,
    pub(super) json: Value,
    /// What an agent sent in its place. That is handed out as it stands, and never retold.
    sent: Option<Value>,
    pub(super) verdict: Verdict,
    /// The Object that it anchors.
    pub(super) object: Option<usize>,
    /// The held act that it approves, and so puts into effect.
    enacts: Option<usize>,
}

/// An Object that a step has made.
pub(super) struct Made {
    pub(super) object_type: ObjectType,
    pub(super) thread: u16,
    pub(super) hash: Digest,
    sequence: u64,
    pub(super) signers: Vec<String>,
    pub(super) body: Value,
    /// Its first anchor.
    entry: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Mark {
    time: Time,
    pub(super) entry: Option<usize>,
    object: Option<usize>,
}

impl<'a> Signer<'a> {
    pub(crate) fn tell(scenario: &'a Scenario, effort: Effort) -> Result<Self> {
        let mut signer = Self::new(scenario, effort);
        signer.tell_all().map(|()| signer)
    }

    fn new(scenario: &'a Scenario, effort: Effort) -> Self {
        Self {
            scenario,
            effort,
            step: 0,
            clock: cast::start(),
            next_time: None,
            is_aside: false,
            asides: 0,
            entries: Vec::new(),
            objects: Vec::new(),
            marks: HashMap::new(),
            terms: Value::Null,
            profile: None,
            artifacts: BTreeMap::new(),
            wallet: credentials::Wallet::default(),
            escrows: HashSet::new(),
            bonds: HashSet::new(),
            has_assented: false,
            recorded: HashSet::new(),
            produced: scenario.strays.clone(),
            openings: Vec::new(),
            keys_used: BTreeMap::new(),
            document_patches: Default::default(),
            actors: BTreeSet::new(),
            roles: BTreeMap::new(),
            troupe: None,
            needs: BTreeSet::new(),
            suites: BTreeSet::new(),
        }
    }

    pub(super) fn tell_all(&mut self) -> Result<()> {
        let scenario = self.scenario;
        for (key, is_given) in
            [("token", scenario.token.is_some()), ("sweep", scenario.sweep.is_some())]
        {
            if is_given && scenario.to != Audience::Contract {
                return Err(
                    Mistake::new("only a story that is told `to: contract` has tokens").within(key)
                );
            }
        }
        self.actors.extend(scenario.sweep.map(|_| "stranger".into()));
        self.set_the_scene()?;
        for (index, credential) in scenario.credentials.iter().enumerate() {
            self.issue(credential).within(index).within("credentials")?;
        }
        for (index, step) in scenario.steps.iter().enumerate() {
            self.step = index;
            self.perform_in_turn(step).within(index).within("steps")?;
        }
        self.document_patches =
            self.resolve_members(&scenario.document_patches.0).within("document_patches")?;
        Ok(())
    }

    /// An aside follows the last entry at once, and leaves the story's clock where it was.
    fn perform_in_turn(&mut self, step: &Step) -> Result<()> {
        let (first, objects) = (self.entries.len(), self.objects.len());
        let (last_time, story_time) =
            (self.entries.last().map_or(self.clock, |it| it.time), (self.clock, self.next_time));
        if step.aside {
            (self.is_aside, self.clock, self.next_time) = (true, last_time, None);
        }
        self.perform(step)?;
        if step.aside {
            (self.is_aside, (self.clock, self.next_time)) = (false, story_time);
            self.asides += self.objects.len() - objects;
        }
        match self.entries.get(first).is_some_and(|entry| entry.time < last_time) {
            true => Err(Mistake::new("time runs backwards: the aside before it ends later")),
            false => Ok(()),
        }
    }

    fn perform(&mut self, step: &Step) -> Result<()> {
        let act = step.act.as_ref().ok_or_else(|| Mistake::new("a step has exactly one verb"))?;
        self.schedule(step)?;
        let (entries, objects) = (self.entries.len(), self.objects.len());
        let produced = self.produced.len();
        self.act(act, step)?;
        let is_taken = self.hand_over(act, step, entries, produced)?;

        let mut mark = Mark { time: self.now(), entry: None, object: None };
        if self.objects.len() > objects {
            mark.object = Some(self.objects.len() - 1);
        }
        if !is_taken {
            self.marks.extend(step.name.clone().map(|name| (name, mark)));
            return Ok(());
        }
        let has_entry = self.entries.len() > entries || step.with_anchor;
        let index =
            self.entries.iter().rposition(|it| it.step == self.step).filter(|_| !step.with_anchor);
        let index = index.unwrap_or(self.entries.len().saturating_sub(1));
        let enacts = self.held_act(act.verb, step);
        match self.entries.get_mut(index).filter(|_| has_entry) {
            Some(entry) if step.with_anchor => {
                entry.verdict.accepted = step.accepted.or(step.counts);
                mark = Mark { time: self.clock, entry: Some(index), object: None };
            }
            Some(entry) => {
                entry.verdict.counts = step.counts.or(entry.verdict.counts);
                entry.verdict.accepted = step.accepted;
                entry.enacts = enacts;
                mark = Mark {
                    time: self.clock,
                    entry: Some(index),
                    object: entry.object.or(mark.object),
                };
            }
            None if step.counts.or(step.accepted).is_some()
                || step.delivered.or(step.criteria_met).is_some() =>
            {
                return Err(Mistake::new("it puts nothing on the ledger, so nothing can count"));
            }
            None => {}
        }
        if !self.is_aside {
            self.marks.insert(act.verb.name().into(), mark);
        }
        if let Some(name) = &step.name {
            self.marks.insert(name.clone(), mark);
            if act.verb == Verb::Play {
                self.name_parts(name, entries);
            }
        }
        self.record_afterwards(act.verb, step)
    }

    /// Each Object that the play called `name` has anchored, from entry `first` on, becomes `NAME-VERB`.
    fn name_parts(&mut self, name: &str, first: usize) {
        for (index, entry) in self.entries.iter().enumerate().skip(first) {
            let Some(object) = entry.object else { continue };
            let mark = Mark { time: entry.time, entry: Some(index), object: Some(object) };
            self.marks.insert(format!("{name}-{}", self.objects[object].object_type), mark);
        }
    }

    fn act(&mut self, Act { verb, names }: &Act, step: &Step) -> Result<()> {
        let the_name = || match &names[..] {
            [name] => Ok(name.as_str()),
            _ => Err(Mistake::new("expected one name").within(verb)),
        };
        if matches!(verb, Verb::Object(_) | Verb::Call(_)) {
            if names.is_empty() {
                return Err(Mistake::new("it names no actor").within(verb));
            }
            names.iter().try_for_each(|name| self.introduce(name)).within(verb)?;
        }
        match *verb {
            Verb::Object(object_type) => self.object_step(object_type, names, step),
            Verb::Call(method) => names.iter().try_for_each(|by| self.call_step(method, by, step)),
            Verb::Play => self.play(the_name()?, step),
            Verb::Again => self.anchor_again(the_name()?, step),
            Verb::Beacon => self.beacon(names, step),
            Verb::Status => self.status_change(the_name()?, step),
            Verb::Commitment => self.commitment(the_name()?, step),
            Verb::Decide => self.decide(the_name()?, step),
            Verb::Wait => {
                let wait: Duration = the_name()?.parse().map_err(Mistake::new).within(verb)?;
                self.next_time = Some(self.next_time.unwrap_or(self.clock) + wait);
                Ok(())
            }
        }
    }

    /// Fixes the time of the step's first entry, if the step gives one.
    fn schedule(&mut self, step: &Step) -> Result<()> {
        let earliest = self.next_time.unwrap_or(self.clock);
        let (from, key) = match (step.at, step.since.as_deref()) {
            (Some(_), Some(_)) => return Err(Mistake::new("it has `at` already").within("since")),
            (Some(at), None) => (at, "at"),
            (None, Some("start")) => (cast::start(), "since"),
            (None, Some("deadline")) => (self.deal(step).deadline().within("since")?, "since"),
            (None, Some(name)) => (self.mark(name).within("since")?.time, "since"),
            (None, None) if step.after.is_some() => (earliest, "after"),
            (None, None) => return Ok(()),
        };
        let time = from + step.after.unwrap_or_default();
        if time < earliest {
            let message = format!("time runs backwards: {time} is before {earliest}");
            return Err(Mistake::new(message).within(key));
        }
        self.next_time = Some(time);
        Ok(())
    }

    /// When the next entry is made, or the story ends.
    pub(super) fn now(&self) -> Time {
        let pace = self.scenario.pace.unwrap_or(Duration::seconds(60));
        self.next_time.unwrap_or(if self.is_aside { self.clock } else { self.clock + pace })
    }

    /// `json` as it is handed out.
    pub(super) fn retold(&self, json: Value) -> Value {
        self.scenario.retold.of(json)
    }

    /// Adds an entry of one `kind` at the next time. It is expected to count.
    fn enter(&mut self, words: String, kind: &str, mut content: Value) -> &mut Entry {
        (self.clock, self.next_time) = (self.now(), None);
        content["timestamp"] = json!(self.clock);
        let verdict = Verdict { counts: Some(Expected::Is(true)), accepted: None };
        let index = self.entries.len();
        let json = Value::from_iter([(kind, content)]);
        self.entries.push(Entry {
            step: self.step,
            time: self.clock,
            words,
            json,
            sent: None,
            verdict,
            object: None,
            enacts: None,
        });
        &mut self.entries[index]
    }

    /// The next entry has the time of the last.
    fn at_once(&mut self) {
        self.next_time = Some(self.clock);
    }

    pub(super) fn mark(&self, name: &str) -> Result<Mark> {
        let known = self.marks.keys().map(String::as_str);
        self.marks.get(name).copied().ok_or_else(|| Mistake::unknown("earlier step", name, known))
    }

    /// The Object that the step of this name made.
    pub(super) fn made(&self, name: &str) -> Result<&Made> {
        let object = self.mark(name)?.object.map(|index| &self.objects[index]);
        object.ok_or_else(|| Mistake::new(format!("the step {name} makes no Object")))
    }

    /// What the step is `of`, if it says.
    fn subject(&self, step: &Step) -> Result<Option<&Made>> {
        step.of.as_deref().map(|name| self.made(name)).transpose().within("of")
    }

    /// The Object that an approve is `of`, if its own anchor did not put it into effect (§5.3).
    fn held_act(&self, verb: Verb, step: &Step) -> Option<usize> {
        if !matches!(verb, Verb::Object(ObjectType::Approve)) || step.still_held {
            return None;
        }
        let object = self.marks.get(step.of.as_deref()?)?.object?;
        let anchor = &self.entries[self.objects[object].entry?];
        (!anchor.is_sure_to_count()).then_some(object)
    }

    /// The step's own Thread, or else that of its subject, or else the first.
    fn thread_of(&self, step: &Step) -> u16 {
        let subject = || self.subject(step).ok().flatten().map(|subject| subject.thread);
        step.thread.or_else(subject).unwrap_or(1)
    }

    /// The latest Object of `thread` that is expected to count and is `wanted`.
    fn latest(&self, thread: u16, wanted: impl Fn(&Made) -> bool) -> Option<&Made> {
        let counted = self.entries.iter().rev().filter(|entry| entry.is_sure_to_count());
        let mut objects = counted.filter_map(|entry| Some(&self.objects[entry.takes_effect()?]));
        objects.find(|made| made.thread == thread && wanted(made))
    }

    fn head(&self, thread: u16) -> Option<&Made> {
        self.latest(thread, Made::is_on_the_chain)
    }
}

impl Entry {
    /// The Object that takes effect if it counts.
    pub(super) fn takes_effect(&self) -> Option<usize> {
        self.enacts.or(self.object)
    }

    pub(super) fn is_sure_to_count(&self) -> bool {
        self.verdict.counts == Some(Expected::Is(true))
    }
}

impl Made {
    pub(super) fn is_on_the_chain(&self) -> bool {
        objects::target_member(self.object_type).is_none()
    }

    fn milestone(&self) -> Option<&str> {
        self.body["milestone"].as_str().or(self.body["outcome"]["milestone"].as_str())
    }
}
