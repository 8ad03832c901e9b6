//! Stories, made up step by step as scenarios.
//!
//! A plot follows the protocol's happy paths and its quarrels. It knows what people usually do,
//! and nothing of what counts: any choice may slip to an odd one, any move may be fumbled before
//! it is made, and anyone may butt in with any move at any time.

mod abreast;
mod agreement;
mod asides;
mod deal;
mod delegation;
mod escrow;
mod interludes;
mod notary;
mod performance;
mod sequel;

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

/// A story for a verifier.
pub(super) fn history(dice: &mut Dice<'_>, repertoire: &Repertoire) -> Value {
    let mut plot = Plot::new(dice, repertoire);
    let only_notarizes = plot.can(Capability::Notarization) && plot.dice.one_in(7);
    match plot.can(Capability::Contracting) && !only_notarizes {
        true => plot.agreement(),
        false => plot.notarization(),
    }
    plot.finish()
}

/// A story about an escrow, for the bare contract.
pub(super) fn calls(dice: &mut Dice<'_>, repertoire: &Repertoire) -> Value {
    let bare = bare(repertoire);
    let mut plot = Plot::new(dice, &bare);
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
    /// While two parts run abreast, when each step happens that was made for them.
    timetable: Option<BTreeMap<usize, u32>>,
    /// The name of the attestation in hand.
    attestation: Option<Name>,
    /// Whoever has gone over to another key.
    rotated: Option<Name>,
}

impl<'p, 'a> Plot<'p, 'a> {
    fn new(dice: &'p mut Dice<'a>, repertoire: &'p Repertoire) -> Self {
        dice.care = dice.pick([250, 1000, 60]);
        let mut scene = json!({"format": 1});
        let has = |suite: &str| repertoire.suites.contains(suite);
        if has(SUITES[1]) && (!has(SUITES[0]) || dice.one_in(30)) {
            scene["suite"] = SUITES[1].into();
        }
        if !repertoire.has(Capability::Mandates) || dice.one_in(2) {
            scene["accredited"] = false.into();
        }
        let deal = Deal::generate(dice, repertoire);
        let mut plot = Self::at_start(scene, deal, dice, repertoire);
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

    /// Makes a move. Someone may butt in first, and it may be fumbled once.
    fn make(&mut self, the_move: impl Fn(&mut Self)) {
        match self.dice.below(32) {
            28 if !self.is_aside && self.times.contains_key("execute") && !self.is_notarial => {
                self.interlude()
            }
            29 => self.aside(Self::stray_move),
            30 | 31 => self.aside(&the_move),
            _ => {}
        }
        the_move(self);
    }

    /// Makes a move of one step.
    fn act(&mut self, verb: Verb, by: &[Name], keys: Value) {
        self.make(|plot| plot.step(verb, by, keys.clone()));
    }

    /// A careless move, which the story does not build on unless a rehearsal shows that it counts.
    fn aside(&mut self, the_move: impl FnOnce(&mut Self)) {
        let before = (self.dice.care, self.is_aside);
        (self.dice.care, self.is_aside) = (6, true);
        the_move(self);
        (self.dice.care, self.is_aside) = before;
    }

    /// Lets the `window` pass that the latest `since` opened.
    fn wait_out(&mut self, since: Verb, window: u32) {
        let is_hasty = self.dice.one_in(12);
        let after =
            if is_hasty { self.dice.pick([window, window - 1, 0]) } else { window + MINUTE };
        self.put_off(since, after);
    }

    /// Acts within that window.
    fn beat(&mut self, since: Verb, window: u32) {
        if self.dice.one_in(16) {
            let after = self.dice.pick([window + MINUTE, window, window - 1]);
            self.put_off(since, after);
        }
    }

    /// Acts at the edge of one of the latest windows.
    fn near_a_deadline(&mut self) {
        let (since, window) = self.latest_window();
        let after = self.dice.pick([window, window - 1, window + 1]);
        self.put_off(since, after);
    }

    /// One of the last windows that the story has opened, after the step that opened it.
    fn latest_window(&mut self) -> (Verb, u32) {
        let windows = self.deal.windows(self.milestone).into_iter().rev();
        let mut opened = windows.filter(|(since, _)| self.times.contains_key(since));
        opened.nth(self.dice.pick([0, 0, 1, 2])).unwrap_or(("start", DAY))
    }

    fn put_off(&mut self, since: Verb, after: u32) {
        if self.times.get(since).is_some_and(|time| time + after > self.next_time()) {
            self.delay = Some((since, after));
        }
    }

    fn next_time(&self) -> u32 {
        self.delay.map_or(self.clock + MINUTE, |(since, after)| self.times[since] + after)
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
        let is_undelivered = is_object && self.dice.one_in(12);
        if is_undelivered {
            overlay(&mut step, json!({"anchor": {"locator": null}}));
        }
        self.add(verb, step);
        if is_undelivered && self.dice.one_in(2) {
            let party = self.party();
            let by = self.dice.pick([json!(self.deal.parties), json!(party)]);
            self.steps.push(json!({"receipt": by, "of": verb}));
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
            step["keys"] = json!({names[0]: "forger"});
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

    /// Hands in `artifact`, and gives a pin of it.
    fn pin(&mut self, id: &str, mut artifact: Value) -> Value {
        artifact["id"] = id.into();
        self.scene["artifacts"][id] = artifact;
        match self.dice.one_in(12) {
            true => json!({"id": id, "hash": "$digest:another version"}),
            false if self.dice.one_in(8) => json!({"id": id, "hash": format!("$sha384:{id}")}),
            false => format!("$pin:{id}").into(),
        }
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
