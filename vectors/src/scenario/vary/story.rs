//! What variations need to know of a story, and the edits that they share.

use std::collections::BTreeSet;

use anp_reference::{Capability, Duration, ObjectType, Tier, Time};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::scenario::Scenario;
use crate::scenario::format::{Act, Audience, Share, Step, Sum, Verb};
use crate::scenario::sign::{Deal, Effort};

const SHARES: [&str; 3] = ["/outcome/release_bps", "/outcome/penalty_bps", "/conditions/bond_bps"];

/// A story before any variation.
pub(super) struct Story {
    /// Every key in it, every token of its pointers, and every text.
    words: BTreeSet<String>,
    /// Those that its first offer starts from.
    pub(super) terms: Value,
    pub(super) needs: BTreeSet<Capability>,
    pub(super) is_bare: bool,
    /// Every amount of an escrow or of a milestone in it, in base units.
    pub(super) tranches: Vec<u128>,
    /// Every share of a tranche that a call names, in basis points.
    pub(super) shares: Vec<u128>,
    /// The largest amount of any call.
    pub(super) largest: u128,
    /// Who holds or grants a credential.
    pub(super) credentialed: BTreeSet<String>,
}

impl Story {
    pub(super) fn of(scenario: &Scenario) -> Option<Self> {
        let told = scenario.told(Effort::Outline).ok()?;
        let mut words = BTreeSet::new();
        collect(&json!(Scenario { summary: String::new(), ..scenario.clone() }), &mut words);

        let units = |of: &Value| of.get("amount")?.as_str()?.parse::<u128>().ok();
        let calls = Vec::from_iter(told.entries.iter().filter_map(|entry| entry.json.get("call")));
        let mut tranches = Vec::new();
        for call in calls.iter().filter(|call| {
            call.get("method").is_some_and(|it| it == "escrow.open" || it == "escrow.adjust")
        }) {
            let milestones = call.pointer("/conditions/milestones").and_then(Value::as_array);
            tranches.extend(milestones.into_iter().flatten().chain([*call]).filter_map(units));
        }
        let shares = calls.iter().flat_map(|call| {
            SHARES.iter().filter_map(|pointer| Some(call.pointer(pointer)?.as_u64()?.into()))
        });
        let names = scenario
            .credentials
            .iter()
            .flat_map(|it| [&it.mandate, &it.accreditation, &it.status_list, &it.from, &it.issuer]);
        Some(Self {
            words,
            terms: told.terms.clone(),
            needs: told.needs.clone(),
            is_bare: scenario.to == Audience::Contract,
            tranches,
            shares: shares.collect(),
            largest: calls.into_iter().filter_map(units).max().unwrap_or(0),
            credentialed: names.flatten().cloned().collect(),
        })
    }

    /// Whether the story itself speaks of any of these words.
    pub(super) fn mentions(&self, words: &str) -> bool {
        words.split(' ').any(|word| self.words.contains(word))
    }

    pub(super) fn deal(&self) -> Deal<'_> {
        Deal { terms: &self.terms, decimals: 6 }
    }

    pub(super) fn term(&self, pointer: &str) -> Option<&Value> {
        self.terms.pointer(pointer)
    }

    /// An hour longer than this window of the clause.
    pub(super) fn past(&self, window: &str) -> Option<Duration> {
        let window: Duration = self.term(&format!("/dispute/{window}"))?.as_str()?.parse().ok()?;
        Some(Time::EPOCH + window + Duration::hours(1) - Time::EPOCH)
    }

    pub(super) fn has_credentialed_party(&self) -> bool {
        self.deal().parties().iter().any(|party| self.credentialed.contains(party))
    }
}

fn collect(value: &Value, words: &mut BTreeSet<String>) {
    match value {
        // A placeholder counts by its kind too, as `$id`.
        Value::String(text) => {
            words.extend([text.clone(), text.split(':').next().unwrap_or_default().into()])
        }
        Value::Array(items) => items.iter().for_each(|item| collect(item, words)),
        Value::Object(members) => {
            for (key, member) in members {
                words.extend(key.split('/').map(String::from));
                collect(member, words);
            }
        }
        _ => {}
    }
}

/// Steps, or anything else of the format, from the JSON that a file would have.
pub(super) fn written<T: for<'a> Deserialize<'a>>(json: Value) -> Option<T> {
    serde_json::from_value(json).ok()
}

impl Step {
    pub(super) fn verb(&self) -> &'static str {
        self.act.as_ref().map_or("", |act| act.verb.name())
    }

    pub(super) fn is(&self, verbs: &str) -> bool {
        verbs.split(' ').any(|verb| verb == self.verb())
    }

    pub(super) fn names(&self) -> &[String] {
        self.act.as_ref().map_or(&[], |act| &act.names)
    }

    pub(super) fn plays(&self, name: &str) -> bool {
        self.is("play") && self.names() == [name]
    }
}

impl Scenario {
    /// Spells each play out as `agreed`, `funded` and single steps, so that others can go between.
    pub(super) fn unfold(&mut self, story: &Story) -> Option<()> {
        let reach = |step: &Step| {
            ["executed", "asserted", "disputed", "ruled"].iter().position(|it| step.plays(it))
        };
        for step in std::mem::take(&mut self.steps) {
            let Some(reach) = reach(&step) else {
                self.steps.push(step);
                continue;
            };
            super::require(
                step.terms.is_empty()
                    && step.keys.is_empty()
                    && step.in_person.is_empty()
                    && step.suite.is_none(),
            )?;
            let deal = story.deal();
            let arbiter =
                story.term("/dispute/arbiter").and_then(Value::as_str).map(crate::cast::name_in);
            let mut acts = vec![
                (Verb::Play, "agreed".into()),
                (Verb::Play, "funded".into()),
                (Verb::Object(ObjectType::Assert), deal.provider().ok()?),
                (Verb::Object(ObjectType::Dispute), deal.payer().ok()?),
                (Verb::Object(ObjectType::Rule), arbiter.unwrap_or_default().into()),
            ];
            acts.truncate(reach + 2);
            for (index, (verb, name)) in acts.into_iter().enumerate() {
                let milestone = step.milestone.clone().filter(|_| verb != Verb::Play);
                let plain =
                    Step { thread: step.thread, escrow: step.escrow.clone(), ..Step::default() };
                let mut part = if index == reach + 1 { step.clone() } else { plain };
                (part.at, part.since, part.after) = match index {
                    0 => (step.at, step.since.clone(), step.after),
                    4 => (None, None, Some(story.past("evidence_window")?)),
                    _ => (None, None, None),
                };
                self.steps.push(Step {
                    act: Some(Act { verb, names: vec![name] }),
                    milestone,
                    ..part
                });
            }
        }
        Some(())
    }

    pub(super) fn is_an_agents(&self, step: &Step) -> bool {
        step.names().iter().any(|name| self.acted().contains(name))
    }

    /// Whether its first steps are these plays, with nothing special about them.
    pub(super) fn opens_with(&self, plays: &[&str]) -> bool {
        let is_plain = |(step, play): (&Step, &&str)| {
            step.plays(play)
                && step.surely_counts()
                && step.terms.is_empty()
                && step.thread.is_none()
        };
        self.steps.len() >= plays.len() && self.steps.iter().zip(plays).all(is_plain)
    }

    pub(super) fn patch_terms(&mut self, pointer: &str, value: Value) {
        self.terms.0.insert(pointer.into(), value);
    }

    /// Adds what steps of a variation leave with `holder` to what the story expects there.
    pub(super) fn expect_more(&mut self, holder: &str, more: &Gain) -> Option<()> {
        let plus = |sum: &Sum, units: u128| Some(Sum::Units(sum.units(6)?.checked_add(units)?));
        let is_convention = self.tier() == Tier::Convention;
        let (least, most) =
            if is_convention { (more.ours, more.ours) } else { (more.least, more.most) };
        let mut is_exact = false;
        for ending in &mut self.ends.0 {
            for share in [&mut ending.paid, &mut ending.holds]
                .into_iter()
                .filter_map(|it| it.get_mut(holder))
            {
                let (at_least, at_most) = match share.clone() {
                    Share::Exactly(sum) => (Some(sum.clone()), Some(sum)),
                    Share::Within { at_least, at_most } => (at_least, at_most),
                };
                let at_least = Some(plus(&at_least.unwrap_or(Sum::Units(0)), least)?);
                *share =
                    Share::Within { at_least, at_most: at_most.and_then(|sum| plus(&sum, most)) };
            }
            for sums in ending.balances.iter_mut().flat_map(|choices| &mut choices.0) {
                let sum = sums.entry(holder.into()).or_insert(Sum::Units(0));
                *sum = plus(sum, more.ours)?;
                is_exact = true;
            }
        }
        if is_exact && least != most {
            self.rests_on_a_convention();
        }
        Some(())
    }
}

/// Base units: what the text allows, and what our conventions make of that.
pub(super) struct Gain {
    least: u128,
    ours: u128,
    most: u128,
}

impl Gain {
    pub(super) fn exactly(units: u128) -> Self {
        Self::between(units, units, units)
    }

    pub(super) fn between(least: u128, ours: u128, most: u128) -> Self {
        Self { least, ours, most }
    }
}
