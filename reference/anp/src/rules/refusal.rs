//! Why something was refused.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Rule;

/// A broken rule, with the place and the values that broke it.
///
/// Compare refusals by [`rule`](Self::rule). The place and detail are for people, and quote the
/// input: escape them before they reach a terminal or a page.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Refusal {
    rule: Rule,
    place: String,
    detail: String,
}

impl Refusal {
    pub(crate) fn new(rule: Rule) -> Self {
        Self { rule, place: String::new(), detail: String::new() }
    }

    /// Refuses by `rule` unless its condition `holds`. No rulebook is asked, so this is for a
    /// [precondition](super::RuleKind::Precondition), or a repair that is known to be on.
    pub(crate) fn unless(rule: Rule, holds: bool) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::new(rule)) }
    }

    /// Puts `place` in front of the place already known, as a refusal travels outward.
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        self.place = shortened(format!("{place}{}", self.place));
        self
    }

    pub(crate) fn because(mut self, detail: impl fmt::Display) -> Self {
        self.detail = shortened(detail.to_string());
        self
    }

    pub(crate) fn has_detail(&self) -> bool {
        !self.detail.is_empty()
    }

    /// The rule that was broken.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// A JSON Pointer to the fault, or nothing if it has no one place.
    pub fn place(&self) -> &str {
        &self.place
    }

    /// The place and what was found there; the rule's summary if there is no more to say.
    pub fn detail(&self) -> String {
        let detail = if self.detail.is_empty() { self.rule.summary() } else { &self.detail };
        match self.place.as_str() {
            "" => detail.to_owned(),
            place => format!("at {place}: {detail}"),
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (§{}): {}", self.rule, self.rule.section(), self.detail())
    }
}

impl std::error::Error for Refusal {}

/// As the harness protocol writes it: `reason` and `detail`.
impl Serialize for Refusal {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_map([("reason", self.rule.id()), ("detail", &self.detail())])
    }
}

/// Cuts the middle out of long text: a quoted value can be a megabyte, and the point is at the ends.
fn shortened(text: String) -> String {
    const KEPT: usize = 200;
    let length = text.chars().count();
    if length <= 2 * KEPT {
        return text;
    }
    text.chars().take(KEPT).chain(['…']).chain(text.chars().skip(length - KEPT)).collect()
}
