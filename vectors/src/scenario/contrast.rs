//! Scenarios that expect just what an implementation gets wrong, by the reference's word.

use std::collections::BTreeSet;

use anp_reference::{Rule, Rulebook};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Scenario;
use super::expect::Money;
use super::format::{Ending, Several, Sum, WHOLE};
use super::mistake::{Mistake, Result};
use super::sign::Effort;
use crate::cast;
use crate::generate::items;

impl Scenario {
    /// The same story, which expects the reference's verdicts and states, and whatever else in
    /// `theirs`, an implementation's result for it, is not as the reference has it.
    #[doc(hidden)]
    #[expect(clippy::indexing_slicing, reason = "a missing member reads as null")]
    pub fn in_contrast_to(mut self, theirs: &Value, rules: &Rulebook) -> Result<Self> {
        let told = self.told(Effort::Signed)?;
        let ours = self.answer(&told, self.params(&told)?, rules)?.to_json();

        let mut ending = json!({});
        for number in BTreeSet::from_iter(told.objects.iter().map(|made| made.thread)) {
            let [mut ours, theirs] = [&ours, theirs].map(|result| thread_ending(result, number));
            ours.retain(|key, ours| key == "state" || theirs.get(key).is_some_and(|it| it != ours));
            match number {
                1 => ending = ours.into(),
                _ if ours.is_empty() => {}
                _ => ending["threads"][number.to_string()] = ours.into(),
            }
        }
        for (key, list) in [("balances", "balances"), ("owed", "deficits")] {
            let sums = |result: &Value| -> Option<Value> {
                let sums =
                    result[list].as_array()?.iter().map(|it| Money(&told).name_and_units(it));
                sums.map(|sum| sum.map(|(name, units)| (name, json!(Sum::Units(units))))).collect()
            };
            if let Some(sums) = sums(&ours)
                .filter(|it| theirs[list].is_array() && sums(theirs).as_ref() != Some(it))
            {
                ending[key] = sums;
            }
        }
        for rule in Rule::ALL.iter().filter(|_| theirs["warnings"].is_array()) {
            let warns = |result: &Value| items(&result["warnings"]).any(|id| id == rule.id());
            if warns(&ours) != warns(theirs) {
                ending["warns"][rule.id()] = warns(&ours).into();
            }
        }

        let steps = Vec::from_iter(told.entries.iter().map(|entry| entry.step));
        for (entry, step) in steps.into_iter().enumerate() {
            let differing = |member| {
                let [ours, theirs] =
                    [&ours, theirs].map(|it| it["entries"][entry][member].as_bool());
                ours.filter(|_| theirs.is_some() && theirs != ours)
            };
            if let Some(step) = self.steps.get_mut(step) {
                (step.delivered, step.criteria_met) =
                    (differing("delivered"), differing("criteria_met"));
            }
        }
        let ending = Ending::deserialize(ending).map_err(Mistake::new)?;
        self.ends = Several(Vec::from_iter(Some(ending).filter(|it| *it != Ending::default())));
        Ok(self)
    }
}

/// What `result` says of a Thread, as an ending would.
fn thread_ending(result: &Value, number: u16) -> Map<String, Value> {
    let thread = items(&result["threads"]).find(|it| it["thread_ref"] == cast::thread_ref(number));
    let mut ending = Map::new();
    for (key, value) in thread.and_then(Value::as_object).into_iter().flatten() {
        let said = match key.as_str() {
            "state" | "binding" | "witnessing" | "suspended" | "erasable" => value.clone(),
            "criteria" => items(value).map(|criterion| criterion["met"].clone()).collect(),
            "tranches" => items(value)
                .map(|it| (it["milestone"].as_str().unwrap_or(WHOLE), it["state"].clone()))
                .collect(),
            "witnesses" => {
                json!(BTreeSet::from_iter(
                    items(value).filter_map(Value::as_str).map(cast::name_in)
                ))
            }
            _ => continue,
        };
        ending.insert(key.clone(), said);
    }
    ending
}
