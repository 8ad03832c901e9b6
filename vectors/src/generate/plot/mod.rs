//! Stories, made up step by step as scenarios.
//!
//! A plot follows the protocol's happy paths and its quarrels. It knows what people usually do,
//! and nothing of what counts: any choice may slip to an odd one, any move may be fumbled before
//! it is made, and anyone may butt in with any move at any time.
//!
//! Most faults need several unusual things at once, and in one part of the protocol. So most stories
//! have a [`Theme`], in which the unusual is common.

mod abreast;
mod agreement;
mod arbitration;
mod asides;
mod criteria;
mod deal;
mod delegation;
mod escrow;
mod interludes;
mod mandates;
mod notary;
mod performance;
mod sequel;
mod timing;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anp_reference::{Capability, Duration, ObjectType, Suite};
use serde_json::{Value, json};

use super::{Dice, EVERYONE, Name, Repertoire};
use deal::Deal;
pub(super) use sequel::sequel;

/// The suites that stories are told in. SLH-DSA signs fifty times more slowly, and only strays in.
pub(super) const SUITES: [&str; 2] = [Suite::DEFAULT_ID, "x-ml-dsa-87"];

const MINUTE: u32 = 60;
const HOUR: u32 = 60 * MINUTE;
const DAY: u32 = 24 * HOUR;

/// The verbs of which a story often has several. The first step of each is called `first-VERB`.
const REPEATED: [Verb; 6] = ["accept", "amend", "attest", "assert", "dispute", "rule"];

/// The choices for each verb or part.
static CHOICES: LazyLock<BTreeMap<String, Vec<Value>>> = LazyLock::new(|| {
    let lists: BTreeMap<String, Vec<Value>> =
        serde_saphyr::from_str(include_str!("choices.yaml")).unwrap_or_default();
    let mut choices = BTreeMap::<_, Vec<_>>::new();
    for (kinds, list) in lists {
        for kind in kinds.split(' ') {
            choices.entry(kind.into()).or_default().extend(list.iter().cloned());
        }
    }
    choices
});

/// A scenario's verb, which also names the latest step that has it.
type Verb = &'static str;

/// What a story dwells on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Theme {
    Anything,
    /// Their revision, and who is party to them.
    Terms,
    Mandates,
    /// Attestations that an agreement asks for.
    Criteria,
    /// Attestations with no agreement.
    Witnesses,
    Arbitration,
    Milestones,
}

/// A story for a verifier.
pub(super) fn history(dice: &mut Dice<'_>, repertoire: &Repertoire) -> Value {
    use Theme::*;
    let theme = dice.pick([
        Anything,
        Terms,
        Mandates,
        Mandates,
        Criteria,
        Witnesses,
        Arbitration,
        Milestones,
    ]);
    let mut plot = Plot::new(theme, dice, repertoire);
    let only_notarizes = plot.can(Capability::Notarization) && theme == Witnesses;
    match plot.can(Capability::Contracting) && !only_notarizes {
        true => plot.agreement(),
        false => plot.notarization(),
    }
    plot.finish()
}

/// A story about an escrow, for the bare contract.
pub(super) fn calls(dice: &mut Dice<'_>, repertoire: &Repertoire) -> Value {
    let bare = bare(repertoire);
    let theme =
        dice.pick([Theme::Anything, Theme::Anything, Theme::Arbitration, Theme::Milestones]);
    let mut plot = Plot::new(theme, dice, &bare);
    plot.scene["to"] = "contract".into();
    plot.write_terms();
    plot.escrowed_life();
    if plot.dice.one_in(6) {
        plot.begin_another_thread();
        plot.escrowed_life();
    }
    plot.finish()
}

/// The parts of a story that a contract sees anything of.
fn bare(repertoire: &Repertoire) -> Repertoire {
    let mut bare = repertoire.clone();
    bare.capabilities.retain(|capability| *capability == Capability::SmallClaims);
    bare.capabilities.extend([Capability::Settlement, Capability::Dispute]);
    bare
}

struct Plot<'p, 'a> {
    dice: &'p mut Dice<'a>,
    repertoire: &'p Repertoire,
    theme: Theme,
    /// All of the scenario but its steps.
    scene: Value,
    steps: Vec<Value>,
    deal: Deal,
    /// When the last step happened, in seconds since the start.
    clock: u32,
    /// The same of the latest step of each verb.
    times: BTreeMap<Verb, u32>,
    /// The step that the next one is timed from, and how long after that it comes.
    delay: Option<(Verb, u32)>,
    /// The Thread in hand, and whether it is a notary's.
    thread: u16,
    is_notarial: bool,
    /// The tranche that the story has come to.
    milestone: Option<Name>,
    is_aside: bool,
    delegations: Vec<delegation::Delegation>,
    grants: Vec<mandates::Grant>,
    /// While two parts run abreast, when each step happens that was made for them.
    timetable: Option<BTreeMap<usize, u32>>,
    /// The name of the attestation in hand.
    attestation: Option<Name>,
    /// Whoever has gone over to another key.
    rotated: Option<Name>,
}

impl<'p, 'a> Plot<'p, 'a> {
    fn new(theme: Theme, dice: &'p mut Dice<'a>, repertoire: &'p Repertoire) -> Self {
        dice.care = dice.pick([250, 1000, 60]);
        let mut scene = json!({"format": 1});
        let has = |suite: &str| repertoire.suites.contains(suite);
        if has(SUITES[1]) && (!has(SUITES[0]) || dice.one_in(30)) {
            scene["suite"] = SUITES[1].into();
        }
        if !repertoire.has(Capability::Mandates) || dice.one_in(2) {
            scene["accredited"] = false.into();
        }
        let deal = Deal::generate(theme, dice, repertoire);
        let mut plot = Self { theme, ..Self::at_start(scene, deal, dice, repertoire) };
        plot.choose_profile();
        plot
    }

    fn at_start(
        scene: Value,
        deal: Deal,
        dice: &'p mut Dice<'a>,
        repertoire: &'p Repertoire,
    ) -> Self {
        Self {
            deal,
            dice,
            repertoire,
            theme: Theme::Anything,
            scene,
            steps: Vec::new(),
            clock: 0,
            times: BTreeMap::from([("start", 0)]),
            delay: None,
            thread: 1,
            is_notarial: false,
            milestone: None,
            is_aside: false,
            delegations: Vec::new(),
            grants: Vec::new(),
            timetable: None,
            attestation: None,
            rotated: None,
        }
    }

    /// Ends the story, often before its end, since a state that is passed through is never reported.
    fn finish(mut self) -> Value {
        if self.dice.one_in(6) {
            self.steps.truncate(1 + self.dice.below(self.steps.len()));
        }
        self.end()
    }

    fn end(mut self) -> Value {
        let window = self.latest_window().1;
        let wait = self.dice.pick([MINUTE, MINUTE, HOUR, window - 1, window, 5 * DAY, 40 * DAY]);
        self.steps.push(json!({"wait": Duration::seconds(wait)}));
        self.scene["steps"] = self.steps.into();
        self.scene
    }

    /// The same people start again, on the deal that the story began with.
    fn begin_another_thread(&mut self) {
        (self.thread, self.milestone) = (3, None);
        self.deal = Deal::of(&self.scene);
    }

    /// Stands for so many steps that nothing goes wrong in, among them these `verbs`.
    fn play(&mut self, name: &str, steps: usize, verbs: &[Verb]) {
        self.add("play", json!({"play": name}));
        self.clock += (steps as u32 - 1) * MINUTE;
        self.times.extend(verbs.iter().map(|verb| (*verb, self.clock)));
    }

    fn can(&self, capability: Capability) -> bool {
        self.repertoire.has(capability)
    }

    /// True once in so many `times`, or every other time in a story of this `theme`.
    fn favoured(&mut self, theme: Theme, times: usize) -> bool {
        self.dice.one_in(if self.theme == theme { 2 } else { times })
    }

    /// Makes a move. Someone may butt in first, and it may be fumbled once.
    fn make(&mut self, the_move: impl Fn(&mut Self)) {
        match self.dice.below(32) {
            26 | 27 if !self.is_aside && !self.steps.is_empty() => self.withdraw_a_credential(),
            28 if !self.is_aside && self.times.contains_key("execute") && !self.is_notarial => {
                self.interlude()
            }
            29 => self.aside(Self::stray_move),
            30 | 31 => self.aside(&the_move),
            _ => {}
        }
        the_move(self);
    }

    /// Makes a move of one step. Co-signers may first try it without one of them.
    fn act(&mut self, verb: Verb, by: &[Name], keys: Value) {
        if by.len() > 1 && self.dice.one_in(if by.len() == 3 { 4 } else { 10 }) {
            let mut fewer = by.to_vec();
            fewer.remove(self.dice.below(by.len()));
            self.step(verb, &fewer, keys.clone());
        }
        self.make(|plot| plot.step(verb, by, keys.clone()));
    }

    /// A careless move, which the story does not build on unless a rehearsal shows that it counts.
    fn aside(&mut self, the_move: impl FnOnce(&mut Self)) {
        let before = (self.dice.care, self.is_aside);
        (self.dice.care, self.is_aside) = (6, true);
        the_move(self);
        (self.dice.care, self.is_aside) = before;
    }

    /// Signs an Object or makes a call, with whatever slips the dice decide.
    fn step(&mut self, verb: Verb, by: &[Name], keys: Value) {
        let is_object = verb.parse::<ObjectType>().is_ok();
        let mut step = match is_object {
            true => self.signed(verb, by),
            false if self.dice.slips() => json!({verb: self.anyone()}),
            false => json!({verb: by}),
        };
        overlay(&mut step, keys);
        if step.get("milestone").is_some() && self.dice.slips() {
            step["milestone"] = json!(self.dice.pick([None, Some("draft"), Some("final")]));
        }
        for (kind, odds) in [(verb, self.dice.care / 3), ("object", self.dice.care)] {
            if (is_object || kind == verb) && self.dice.one_in(odds) {
                let slip = self.choice(kind);
                let earlier = slip["of"].as_str().or(slip["extends"].as_str());
                if earlier.is_none_or(|name| name == "nothing" || self.has_happened(name)) {
                    overlay(&mut step, slip);
                }
            }
        }
        if is_object && !self.is_aside && self.dice.one_in(32) {
            self.forestall(verb, &mut step);
        }
        let is_undelivered = is_object && self.dice.one_in(12);
        if is_undelivered {
            overlay(&mut step, json!({"anchor": {"locator": null}}));
        }
        self.add(verb, step);
        if is_undelivered {
            self.acknowledge(verb);
        }
        if is_object {
            self.approve_if_held(verb);
        }
    }

    fn has_happened(&self, name: &str) -> bool {
        self.times.contains_key(name) || self.steps.iter().any(|step| step["name"] == name)
    }

    /// The start of a step in which those who are `meant` to sign mostly do.
    fn signed(&mut self, verb: Verb, meant: &[Name]) -> Value {
        let mut step = json!({});
        let mut names = meant.to_vec();
        self.sign_by_proxy(verb, &mut names, &mut step);
        if self.dice.slips() {
            let other = self.anyone();
            match self.dice.below(3) {
                0 if !names.contains(&other) => names.push(other),
                1 if names.len() > 1 => drop(names.remove(self.dice.below(names.len()))),
                _ => names = vec![other],
            }
        }
        if self.rotated == Some(names[0]) && self.dice.one_in(4) {
            step["keys"] = json!({names[0]: names[0]});
        } else if self.dice.one_in(self.dice.care * 10) {
            step["keys"] = json!({names[0]: names.get(1).unwrap_or(&"forger")});
        }
        step[verb] = json!(names);
        step
    }

    /// Adds a step that makes a ledger entry, at its time.
    fn add(&mut self, verb: Verb, mut step: Value) {
        self.clock = self.next_time();
        if let Some((since, after)) = self.delay.take() {
            overlay(&mut step, json!({"since": since, "after": Duration::seconds(after)}));
        }
        if self.is_aside {
            step["counts"] = false.into();
        }
        // A slip can then name the wrong one of two alike.
        if REPEATED.contains(&verb) && !self.times.contains_key(verb) && step["name"].is_null() {
            step["name"] = format!("first-{verb}").into();
        }
        if self.thread > 1 && step["thread"].is_null() {
            step["thread"] = self.thread.into();
        }
        if let Some(keys) = step.as_object_mut() {
            keys.retain(|_, value| !value.is_null());
        }
        self.times.insert(verb, self.clock);
        if let Some(timetable) = &mut self.timetable {
            timetable.insert(self.steps.len(), self.clock);
        }
        self.steps.push(step);
    }

    /// One of the choices for a verb or a part, or no change if it has none.
    fn choice(&mut self, kind: &str) -> Value {
        let choices = CHOICES.get(kind).map_or(&[][..], Vec::as_slice);
        self.dice.among(choices).map_or(json!({}), Value::clone)
    }

    fn anyone(&mut self) -> Name {
        let rarely = self.dice.pick(EVERYONE);
        self.dice.pick(["buyer", "seller", "outsider", "arbiter", rarely])
    }

    fn party(&mut self) -> Name {
        self.dice.among(self.deal.parties).copied().unwrap_or("buyer")
    }

    /// Hands in `artifact`, and gives a pin of it. It may be a second version of that `id`, which for
    /// a schema is a URN.
    fn pin(&mut self, id: &str, mut artifact: Value) -> Value {
        artifact[if id.starts_with("urn:") { "$id" } else { "id" }] = id.into();
        let is_second = self.scene["artifacts"].get(id).is_some_and(|first| *first != artifact);
        let name = if is_second { format!("{id}-2") } else { id.into() };
        self.scene["artifacts"][&name] = artifact;
        let hash = match self.dice.below(24) {
            21 | 22 => format!("$sha384:{name}"),
            23 => "$digest:another version".into(),
            _ => format!("$hash:{name}"),
        };
        json!({"id": id, "hash": hash})
    }
}

/// Merges as a patch does, but keeps a null, which the signer's own merging is to act on.
fn overlay(base: &mut Value, changes: Value) {
    match (base, changes) {
        (Value::Object(members), Value::Object(changes)) => {
            for (key, change) in changes {
                overlay(members.entry(key).or_insert(Value::Null), change);
            }
        }
        (base, change) => *base = change,
    }
}

fn dids(names: &[Name]) -> Value {
    names.iter().map(|name| format!("${name}")).collect()
}

fn units(amount: u128) -> String {
    format!("{amount} units")
}

fn money(amount: u128) -> Value {
    json!({"amount": units(amount), "currency": "USDC.e"})
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_choice_is_a_patch() {
        assert!(super::CHOICES.contains_key("object"));
        assert!(super::CHOICES.values().flatten().all(|choice| choice.is_object()));
    }
}
