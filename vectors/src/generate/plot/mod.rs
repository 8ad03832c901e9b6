//! Stories, told step by step as the source of a script.
//!
//! A plot follows the protocol's happy paths and its quarrels. It knows what people usually do,
//! and nothing of what counts: any choice may slip to an odd one, any move may be fumbled before
//! it is made, and anyone may butt in with any move at any time.

mod agreement;
mod asides;
mod deal;
mod delegation;
mod escrow;
mod notary;
mod performance;

use std::collections::BTreeMap;

use anp_reference::{Capability, Duration, ObjectType, Suite};
use serde_json::{Value, json};

use super::cast::{self, Name, OUTSIDER};
use super::stage::{overlaid, push};
use super::{Dice, Repertoire, uuid};
use deal::Deal;

/// The suites that stories are told in. SLH-DSA signs fifty times more slowly, and only strays in.
pub(super) const SUITES: [&str; 2] = [Suite::DEFAULT_ID, "x-ml-dsa-87"];

const MINUTE: u32 = 60;
const HOUR: u32 = 60 * MINUTE;
const DAY: u32 = 24 * HOUR;

/// The source of a History.
pub(super) fn source(dice: &mut Dice<'_>, repertoire: &Repertoire) -> Value {
    let mut plot = Plot::new(dice, repertoire);
    let only_notarizes = plot.can(Capability::Notarization) && plot.dice.one_in(5);
    match plot.can(Capability::Contracting) && !only_notarizes {
        true => plot.agreement(),
        false => plot.notarization(),
    }
    plot.finish()
}

/// The source of a story about an escrow, of which only the calls are kept.
pub(super) fn calls(dice: &mut Dice<'_>, repertoire: &Repertoire) -> Value {
    let mut bare = repertoire.clone();
    bare.capabilities.retain(|capability| *capability == Capability::SmallClaims);
    bare.capabilities.extend([Capability::Settlement, Capability::Dispute]);
    let mut plot = Plot::new(dice, &bare);
    plot.escrowed_life();
    plot.steps.retain(|step| step.get("call").is_some());
    plot.steps.iter_mut().for_each(|step| *step = json!({"at": step["at"], "call": step["call"]}));
    plot.source.as_object_mut().map(|members| members.remove("artifacts"));
    plot.finish()
}

/// The suites of `repertoire`, and every capability: `verify` takes Objects of any type.
pub(super) fn with_every_act(repertoire: &Repertoire) -> Repertoire {
    Repertoire { capabilities: Capability::ALL.iter().copied().collect(), ..repertoire.clone() }
}

struct Plot<'p, 'a> {
    dice: &'p mut Dice<'a>,
    repertoire: &'p Repertoire,
    /// Everything but the steps.
    source: Value,
    steps: Vec<Value>,
    /// Seconds since the start.
    clock: u32,
    thread: usize,
    suite: &'static str,
    deal: Deal,
    /// The tranche that the story has come to.
    milestone: Option<&'static str>,
    /// The placeholder for the hash of the last Object of each type.
    latest: BTreeMap<ObjectType, String>,
    /// The same for the last Object that carried terms.
    terms: String,
    /// The role and authority of each signer that does not act for itself.
    capacities: BTreeMap<Name, Value>,
    /// A party, and the Agent that signs in its place.
    proxy: Option<(Name, Name)>,
    /// The Principal whose approval an Agent's acts may need.
    principal: Option<Name>,
    /// Whoever has gone over to another key.
    rotated: Option<Name>,
}

impl<'p, 'a> Plot<'p, 'a> {
    fn new(dice: &'p mut Dice<'a>, repertoire: &'p Repertoire) -> Self {
        dice.care = dice.pick([100, 250, 40]);
        let has_usual = repertoire.suites.contains(SUITES[0]);
        let is_other = repertoire.suites.contains(SUITES[1]) && (!has_usual || dice.one_in(30));
        let deal = Deal::generate(dice, repertoire);
        let mut plot = Self {
            dice,
            repertoire,
            source: json!({}),
            steps: Vec::new(),
            clock: 0,
            thread: 0,
            suite: SUITES[usize::from(is_other)],
            deal,
            milestone: None,
            latest: BTreeMap::new(),
            terms: "$hash:terms".into(),
            capacities: BTreeMap::new(),
            proxy: None,
            principal: None,
            rotated: None,
        };
        plot.choose_profile();
        plot
    }

    /// Ends the story, often before its end, since a state that is passed through is never reported.
    fn finish(mut self) -> Value {
        if self.dice.one_in(3) {
            self.steps.truncate(1 + self.dice.below(self.steps.len()));
        }
        let last = self.steps.last().and_then(|step| step["at"].as_u64()).unwrap_or_default();
        let wait = self.dice.pick([MINUTE, MINUTE, HOUR, 5 * HOUR, 7 * HOUR, 40 * DAY]);
        overlaid(self.source, &json!({"steps": self.steps, "now": last + u64::from(wait)}))
    }

    fn can(&self, capability: Capability) -> bool {
        self.repertoire.has(capability)
    }

    /// Makes a move. Someone may butt in first, and it may be fumbled once.
    fn make(&mut self, the_move: impl Fn(&mut Self)) {
        match self.dice.below(16) {
            13 => self.aside(Self::stray_move),
            14 | 15 => self.aside(&the_move),
            _ => {}
        }
        the_move(self);
    }

    /// A careless move, which the story does not build on.
    fn aside(&mut self, the_move: impl FnOnce(&mut Self)) {
        let before = (self.dice.care, self.latest.clone(), self.terms.clone(), self.deal.clone());
        self.dice.care = 6;
        the_move(self);
        (self.dice.care, self.latest, self.terms, self.deal) = before;
    }

    /// Lets `deadline` pass.
    fn wait_out(&mut self, deadline: u32) {
        let time = match self.dice.one_in(8) {
            true => self.dice.pick([deadline, deadline.saturating_sub(1), self.clock]),
            false => deadline + MINUTE,
        };
        self.clock = self.clock.max(time);
    }

    /// Acts before `deadline`.
    fn beat(&mut self, deadline: u32) {
        if self.dice.one_in(8) {
            let time = self.dice.pick([deadline + MINUTE, deadline, deadline.saturating_sub(1)]);
            self.clock = self.clock.max(time);
        }
    }

    /// Adds a step at the present time. The next is a minute later.
    fn step(&mut self, step: Value) {
        self.steps.push(overlaid(step, &json!({"at": self.clock})));
        self.clock += MINUTE;
    }

    /// Signs and anchors an Object, and gives the placeholder for its hash.
    fn act(&mut self, object_type: ObjectType, signers: &[Name], body: Value) -> String {
        let (name, signers) =
            (format!("s{}", self.steps.len()), self.signers(object_type, signers));
        let object = json!({
            "type": object_type,
            "object_id": uuid(0x100 + self.steps.len()),
            "signers": signers,
            "body": body,
        });
        let mut step = json!({"name": name, "object": object, "anchor": {}});
        if self.thread != 0 {
            step["object"]["thread_ref"] = uuid(self.thread).into();
        }
        if self.suite != Suite::DEFAULT_ID {
            step["object"]["suite"] = self.suite.into();
        }
        if let Some(rotated) = self.rotated.filter(|_| !self.dice.slips()) {
            step["keys"] = json!({rotated: OUTSIDER});
        }
        if self.dice.slips() {
            self.mishandle(&mut step);
        }
        self.step(step);
        let hash = format!("$hash:{name}");
        self.latest.insert(object_type, hash.clone());
        hash
    }

    fn signers(&mut self, object_type: ObjectType, meant: &[Name]) -> Vec<Value> {
        let mut names = meant.to_vec();
        if let Some((party, agent)) = self.proxy {
            let in_person = matches!(object_type, ObjectType::Accept | ObjectType::Approve);
            let is_delegated = in_person == self.dice.one_in(6);
            names
                .iter_mut()
                .filter(|name| **name == party && is_delegated)
                .for_each(|name| *name = agent);
        }
        let is_delegated = names.iter().any(|name| self.capacities.contains_key(name));
        names.extend(self.principal.filter(|_| is_delegated && self.dice.one_in(5)));
        if self.dice.slips() {
            let other = self.anyone();
            match self.dice.below(3) {
                0 => names.push(other),
                1 if names.len() > 1 => drop(names.remove(self.dice.below(names.len()))),
                _ => names = vec![other],
            }
        }
        let mut signers = Vec::new();
        for (index, name) in names.iter().enumerate() {
            let capacity = self.capacities.get(name).filter(|_| !self.dice.one_in(12));
            let signer = json!({"did": cast::did(name), "role": "principal"});
            if !names[..index].contains(name) {
                signers.push(overlaid(signer, capacity.unwrap_or(&Value::Null)));
            }
        }
        signers
    }

    fn anyone(&mut self) -> Name {
        let [buyer, seller, _] = cast::PARTIES;
        let rarely = self.dice.pick(cast::EVERYONE);
        self.dice.pick([buyer, seller, OUTSIDER, cast::ARBITER, rarely])
    }

    fn party(&mut self) -> Name {
        self.dice.among(&self.deal.parties).copied().unwrap_or(OUTSIDER)
    }

    /// The last Object of a type, or on a slip any earlier step's.
    fn last(&mut self, object_type: ObjectType) -> String {
        let last = self.latest.get(&object_type).cloned();
        last.filter(|_| !self.dice.slips()).unwrap_or_else(|| self.any_object())
    }

    fn any_object(&mut self) -> String {
        let names: Vec<_> = self.steps.iter().filter_map(|step| step["name"].as_str()).collect();
        format!("$hash:{}", self.dice.among(&names).unwrap_or(&"nothing"))
    }

    /// Hands in `artifact`, unless it is there already, and gives a pin of it.
    fn pin(&mut self, artifact: Value) -> Value {
        let id = artifact["id"].as_str().unwrap_or_default().to_owned();
        if super::items(&self.source["artifacts"]).all(|known| known["id"] != id) {
            push(&mut self.source, "artifacts", artifact);
        }
        let pinned = if self.dice.slips() { "another version" } else { &id };
        json!({"id": id, "hash": format!("$pin:{pinned}")})
    }

    fn pin_list(&mut self, id: &str, members: &[Name]) -> Value {
        self.pin(json!({"id": id, "members": cast::dids(members)}))
    }

    fn beacon(&mut self) {
        let value = self.dice.set_aside();
        self.step(json!({"beacon": {"value": value}}));
    }
}

fn span(seconds: u32) -> Duration {
    Duration::seconds(seconds)
}

fn split(release: u16) -> Value {
    json!({"release_bps": release, "refund_bps": 10_000 - release})
}
