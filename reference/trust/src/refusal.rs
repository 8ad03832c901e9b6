//! Why something was refused.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::Rule;

/// A broken rule, with the place and the values that broke it.
///
/// Compare refusals by [`rule`](Self::rule). The detail is for people, and quotes the input: escape
/// it before it reaches a terminal or a page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    rule: Rule,
    index: Option<usize>,
    place: String,
    cause: String,
}

impl Refusal {
    pub(crate) fn new(rule: Rule) -> Self {
        Self { rule, index: None, place: String::new(), cause: String::new() }
    }

    /// Puts `place` in front of the place already known, as a refusal travels outward.
    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        Self { place: clipped(format!("{place}: {}", self.place)), ..self }
    }

    pub(crate) fn in_entry(self, index: usize) -> Self {
        Self { index: Some(index), ..self }
    }

    pub(crate) fn because(self, cause: impl fmt::Display) -> Self {
        Self { cause: clipped(cause.to_string()), ..self }
    }

    /// The rule that was broken.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// In a log or a transcript, the index of the first entry that is wrong or missing.
    pub fn index(&self) -> Option<usize> {
        self.index
    }

    /// The place and what was found there; the rule's summary if there is no more to say.
    pub fn detail(&self) -> String {
        let cause = if self.cause.is_empty() { self.rule.summary() } else { &self.cause };
        format!("{}{cause}", self.place)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.detail(), self.rule)
    }
}

impl std::error::Error for Refusal {}

/// As the harness protocol writes it: `reason` and `detail`.
impl Serialize for Refusal {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_map([("reason", self.rule.id()), ("detail", &self.detail())])
    }
}

/// A quoted value can be as long as a token.
fn clipped(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(300) {
        text.replace_range(end.., "…");
    }
    text
}
