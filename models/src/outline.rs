//! A model's moves as the steps of a scenario.

use anp_reference::{Duration, ObjectType, Rulebook, State, Time};
use anp_vectors::scenario::{Anchored, Resumed};
use anp_vectors::{Scenario, cast};
use serde_json::{Map, Value, json};

use crate::search::{Configuration, Played};

/// A model whose stories can be written as scenarios.
pub(crate) trait Outlined: Configuration {
    /// Who signs an act that the model does not play, and on which milestone.
    const BYSTANDERS: (&'static [&'static str], Option<&'static str>);

    /// The name of the phase, and its state by the specification's name.
    fn phase(&self, world: &Self::World) -> (&'static str, Option<State>);
    /// The type of the Object that the move anchored in `world`, if any, and whether it counted.
    fn anchors(
        &self,
        world: &Self::World,
        played: Self::Move,
        seen: &Self::Seen,
    ) -> Option<(ObjectType, bool)>;
    /// What changes the phase in a move that anchors nothing.
    fn cause(played: Self::Move) -> &'static str;
    fn outline(&self, steps: &[Played<Self>]) -> Outline;
}

/// A scenario as it is being written. Time stands still in it unless it is told to pass.
pub(crate) struct Outline {
    /// Everything but the steps.
    scene: Value,
    /// Each step's verb, and its keys.
    steps: Vec<(&'static str, Map<String, Value>)>,
    pub(crate) clock: Time,
    /// If it goes on from a file: how long after its last step that file ends.
    lead: Duration,
}

impl Outline {
    pub(crate) fn new(scene: Value) -> Self {
        Self { scene, steps: Vec::new(), clock: cast::start(), lead: Duration::default() }
    }

    /// One that goes on from where `scenario` ends.
    pub(crate) fn after(scenario: &Scenario, resumed: &Resumed) -> Self {
        Self { clock: resumed.replayed.now, lead: resumed.lead, ..Self::new(json!(scenario)) }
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
        let mut json = self.scene.as_object()?.clone();
        let mut steps = Vec::from_iter(self.steps.iter().map(|(_, step)| step.clone()));
        // A file's own steps keep their pace, since their hashes and windows rest on it.
        let earlier = json.get("steps").and_then(Value::as_array).cloned();
        if earlier.is_none() {
            json.insert("pace".into(), "PT0S".into());
        } else if json.get("pace").is_none_or(|pace| pace != "PT0S") {
            steps = self.at_their_times(steps);
        }
        let steps =
            Vec::from_iter(earlier.into_iter().flatten().chain(steps.into_iter().map(Value::from)));
        json.extend(json!({"format": 1, "summary": summary, "steps": steps}).as_object()?.clone());
        json.retain(|_, value| !value.is_null());
        serde_json::from_value::<Scenario>(json.into()).ok()?.derive_expectations(rulebooks).ok()
    }

    /// The steps, each with its time spelt out, and a last wait that ends the story at its very time.
    fn at_their_times(&self, steps: Vec<Map<String, Value>>) -> Vec<Map<String, Value>> {
        let (mut timed, mut waited) = (Vec::new(), Time::EPOCH);
        let mut after = self.lead;
        for mut step in steps {
            match step.get("wait").and_then(|wait| wait.as_str()?.parse::<Duration>().ok()) {
                Some(wait) => waited = waited + wait,
                None => {
                    step.insert("after".into(), json!(waited + after - Time::EPOCH));
                    (waited, after) = (Time::EPOCH, Duration::default());
                    timed.push(step);
                }
            }
        }
        timed.push(Map::from_iter([("wait".into(), json!(waited + after - Time::EPOCH))]));
        timed
    }

    /// What steps call an Object of the file that this goes on from. A step with no name is given one.
    pub(crate) fn name_of_earlier(&mut self, earlier: &Anchored) -> Option<String> {
        let step = self.scene.get_mut("steps")?.get_mut(earlier.step)?.as_object_mut()?;
        let name = step
            .entry("name")
            .or_insert_with(|| format!("earlier-{}", earlier.step + 1).into())
            .as_str()?;
        Some(earlier.part.map_or(name.into(), |verb| format!("{name}-{verb}")))
    }
}
