//! What the search of a model found.

use serde::Serialize;

use super::Story;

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
}
