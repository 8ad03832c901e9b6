//! A model's moves as the steps of a scenario.

use anp_reference::{Duration, ObjectType, Rulebook, Time};
use anp_vectors::{Scenario, cast};
use serde_json::{Map, Value, json};

/// A scenario as it is being written. Time stands still in it unless it is told to pass.
pub(crate) struct Outline {
    /// Everything but the steps.
    scene: Value,
    /// Each step's verb, and its keys.
    steps: Vec<(&'static str, Map<String, Value>)>,
    pub(crate) clock: Time,
}

impl Outline {
    pub(crate) fn new(scene: Value) -> Self {
        Self { scene, steps: Vec::new(), clock: cast::start() }
    }

    /// Adds a step with those of `keys` that are not null, and gives its index.
    pub(crate) fn step(&mut self, verb: &'static str, names: Value, keys: Value) -> usize {
        self.steps.push((verb, Map::from_iter([(verb.into(), names)])));
        self.amend_last(keys);
        self.steps.len() - 1
    }

    pub(crate) fn amend_last(&mut self, keys: Value) {
        if let (Some((_, step)), Value::Object(keys)) = (self.steps.last_mut(), keys) {
            step.extend(keys.into_iter().filter(|(_, value)| !value.is_null()));
        }
    }

    pub(crate) fn wait(&mut self, time: Duration) {
        self.clock = self.clock + time;
        self.step("wait", json!(time), Value::Null);
    }

    pub(crate) fn hand_in(&mut self, credential: Value) {
        if let Some(Value::Array(credentials)) = self.scene.get_mut("credentials") {
            credentials.push(credential);
        }
    }

    /// What the next step calls an earlier one: its verb if that is enough, or else a new name.
    pub(crate) fn name_of(&mut self, index: usize) -> String {
        let Some([(verb, step), later @ ..]) = self.steps.get_mut(index..) else {
            return "nothing".into();
        };
        if later.iter().all(|(other, _)| other != verb) {
            return (*verb).into();
        }
        let name = format!("{verb}-{}", index + 1);
        step.insert("name".into(), name.clone().into());
        name
    }

    /// A well-formed Object of any type, with no call, for an act that the model does not play.
    pub(crate) fn attempt(&mut self, kind: ObjectType, by: &[&str], milestone: Option<&str>) {
        use ObjectType::*;
        let keys = match kind {
            Offer | CounterOffer | Memorandum | Amend => {
                json!({"body": {"/terms": {"parties": ["$buyer", "$seller"]}}})
            }
            Assert | Dispute => json!({"milestone": milestone, "bond": "none", "call": false}),
            Settle => json!({"milestone": milestone, "split": "50/50"}),
            Rule | Rescind => json!({"split": "50/50"}),
            Enforce => {
                json!({"basis": "mutual_settlement", "split": "50/50", "assents": [], "call": false})
            }
            Appeal => json!({"milestone": milestone}),
            Receipt => json!({"anchor": true}),
            _ => Value::Null,
        };
        self.step(kind.name(), json!(by), keys);
    }

    /// The scenario, which expects what the reference makes of it under any of `rulebooks`.
    pub(crate) fn finish(&self, summary: &str, rulebooks: &[Rulebook]) -> Option<Scenario> {
        let steps = Vec::from_iter(self.steps.iter().map(|(_, step)| step));
        let mut json = self.scene.as_object()?.clone();
        let rest = json!({"format": 1, "summary": summary, "pace": "PT0S", "steps": steps});
        json.extend(rest.as_object()?.clone());
        json.retain(|_, value| !value.is_null());
        serde_json::from_value::<Scenario>(json.into()).ok()?.derive_expectations(rulebooks).ok()
    }
}
