//! What the search of a model found.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::story::Story;

/// What the search of one model found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ModelReport {
    /// The model's name.
    pub name: &'static str,
    /// What it covers. Nothing is claimed beyond this.
    pub bounds: String,
    /// How many distinct states were seen. They are told apart by a 64-bit hash.
    pub states: usize,
    /// Whether every reachable state was seen.
    pub complete: bool,
    /// Each of its properties.
    pub properties: Vec<PropertyReport>,
}

/// What the search found of one property.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PropertyReport {
    /// Its permanent name.
    pub name: &'static str,
    /// The section that makes the promise.
    pub section: &'static str,
    /// The promise, in one sentence.
    pub statement: &'static str,
    /// No state breaks it, its witness was reached, and the search was complete.
    pub holds: bool,
    /// The situation that must be reachable for the property to mean anything.
    pub witness: &'static str,
    /// Whether it was.
    pub witnessed: bool,
    /// The shortest story that breaks it, if any does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Story>,
    /// Each configuration in which it breaks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub violated_in: Vec<String>,
}

/// What a stored [`ModelReport`] found.
#[derive(Deserialize)]
struct StoredModel {
    name: String,
    bounds: String,
    states: usize,
    complete: bool,
    properties: Vec<StoredProperty>,
}

#[derive(Deserialize)]
struct StoredProperty {
    name: String,
    witnessed: bool,
    counterexample: Option<Story>,
    #[serde(default)]
    violated_in: Vec<String>,
}

impl ModelReport {
    pub(super) fn judge(&mut self) {
        for property in &mut self.properties {
            property.holds = self.complete && property.witnessed && property.violated_in.is_empty();
        }
    }

    /// Adds what another shard of the same search found, as its JSON report has it.
    #[doc(hidden)]
    pub fn absorb(&mut self, shard: &Value) -> Result<(), String> {
        let shard = StoredModel::deserialize(shard).map_err(|error| error.to_string())?;
        let names = shard.properties.iter().map(|it| it.name.as_str());
        if shard.name != self.name || !names.eq(self.properties.iter().map(|it| it.name)) {
            return Err(format!("it does not have this release's properties of {}", self.name));
        }
        self.bounds = shard.bounds;
        self.states = self.states.saturating_add(shard.states);
        self.complete &= shard.complete;
        for (property, found) in self.properties.iter_mut().zip(shard.properties) {
            if found.counterexample.is_some() == found.violated_in.is_empty() {
                return Err(format!(
                    "it says both that {} is violated and that it is not",
                    found.name
                ));
            }
            property.witnessed |= found.witnessed;
            property.violated_in.extend(found.violated_in);
            let stories = property.counterexample.take().into_iter().chain(found.counterexample);
            property.counterexample = stories.min_by_key(|story| story.length);
        }
        self.judge();
        Ok(())
    }
}
