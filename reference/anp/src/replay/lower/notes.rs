//! What a replay has to say of its input, so that nothing is passed over in silence.

use std::fmt::Display;

use indexmap::IndexSet;

use crate::rules::{Refusal, Rule, Rulebook};

/// Each note's place is a JSON Pointer into the History.
#[derive(Default)]
pub(in crate::replay) struct Notes {
    unusable: IndexSet<Refusal>,
    remarks: IndexSet<Refusal>,
}

impl Notes {
    /// What was handed in at `place` cannot be used.
    pub(in crate::replay) fn unusable(&mut self, place: impl Display, cause: &Refusal) {
        self.unusable.insert(Refusal::new(cause.rule()).at(place).because(cause.detail()));
    }

    /// Something may not be what whoever assembled the History meant.
    pub(in crate::replay) fn remark(
        &mut self,
        place: impl Display,
        rule: Rule,
        detail: impl Display,
    ) {
        self.remarks.insert(Refusal::new(rule).at(place).because(detail));
    }

    pub(in crate::replay) fn append(&mut self, other: &mut Self) {
        self.unusable.append(&mut other.unusable);
        self.remarks.append(&mut other.remarks);
    }

    /// The unusable and the remarks, each in the order of their places.
    pub(in crate::replay) fn finish(self, rules: &Rulebook) -> (Vec<Refusal>, Vec<Refusal>) {
        let in_order = |notes: IndexSet<Refusal>| {
            let mut notes: Vec<_> = notes.into_iter().filter(|it| rules.has(it.rule())).collect();
            notes.sort_by_cached_key(|note| {
                let mut steps = note.place().split('/').skip(1);
                (
                    steps.next().map(String::from),
                    steps.next().and_then(|it| it.parse::<usize>().ok()),
                )
            });
            notes
        };
        (in_order(self.unusable), in_order(self.remarks))
    }
}
