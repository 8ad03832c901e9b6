//! What switching a rule or a repair did to the verdicts.

use std::fmt;

use anp_models::{ModelReport, PropertyReport};
use serde::Serialize;

use super::verdict;
use crate::terminal::counted;

#[derive(Serialize)]
pub(super) struct Change {
    subject: String,
    before: String,
    after: String,
}

impl Change {
    pub(super) fn between(before: &ModelReport, after: &ModelReport) -> Vec<Self> {
        let standing = |model, property: &PropertyReport| match &property.counterexample {
            Some(story) => format!("VIOLATED in {}", counted(story.length, "step")),
            None => verdict(model, property).into(),
        };
        let states = Self {
            subject: after.name.into(),
            before: counted(before.states, "state"),
            after: counted(after.states, "state"),
        };
        let verdicts = before.properties.iter().zip(&after.properties).map(|(was, is)| Self {
            subject: format!("{} {}", after.name, is.name),
            before: standing(before, was),
            after: standing(after, is),
        });
        verdicts.chain([states]).filter(|change| change.before != change.after).collect()
    }

    pub(super) fn of_findings(before: &[&str], after: &[&str]) -> Vec<Self> {
        let only_in = |these: &[&str], those: &[&str], [before, after]: [&str; 2]| {
            let ids = these.iter().filter(|id| !those.contains(id));
            Vec::from_iter(ids.map(|id| Self {
                subject: (*id).into(),
                before: before.into(),
                after: after.into(),
            }))
        };
        let mut changes = only_in(before, after, ["present", "gone"]);
        changes.extend(only_in(after, before, ["gone", "present"]));
        changes
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} → {}", self.subject, self.before, self.after)
    }
}
