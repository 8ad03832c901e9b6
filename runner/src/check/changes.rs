//! What switching a rule or a repair did to the verdicts.

use std::fmt;

use anp_models::{ModelReport, PropertyReport};
use serde::Serialize;

use super::report::verdict;
use crate::terminal::counted;

#[derive(Serialize)]
pub(super) struct Change {
    subject: String,
    before: String,
    after: String,
}

impl Change {
    pub(super) fn between(before: &ModelReport, after: &ModelReport) -> Vec<Self> {
        let standing =
            |model: &ModelReport, property: &PropertyReport| match &property.counterexample {
                Some(story) => format!("VIOLATED in {}", counted(story.length, "step")),
                None => verdict(model, property).into(),
            };
        let states = Self {
            subject: after.name.into(),
            before: counted(before.states, "state"),
            after: counted(after.states, "state"),
        };
        let standing = |model: &ModelReport, name| {
            let property = model.properties.iter().find(|it| it.name == name);
            property.map_or("not put to the test".into(), |property| standing(model, property))
        };
        let is_new = |name: &&str| before.properties.iter().all(|it| it.name != *name);
        let names = before
            .properties
            .iter()
            .map(|it| it.name)
            .chain(after.properties.iter().map(|it| it.name).filter(is_new));
        let verdicts = names.map(|name| Self {
            subject: format!("{} {name}", after.name),
            before: standing(before, name),
            after: standing(after, name),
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
