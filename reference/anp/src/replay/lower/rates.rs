//! The rates that a mandate's `fx_ref` stands for, when nothing pins them (§5.3).

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;

use crate::machine::thread::Rates;

/// The rate tables among the artifacts, by their `id`, if they have one, and their base currency.
pub(super) struct RateTables(HashMap<(Option<String>, String), Rates>);

impl RateTables {
    /// Where tables disagree the highest rate holds, so that one more never lets an Agent do more.
    pub(super) fn new(artifacts: &[Value]) -> Self {
        let mut tables = HashMap::new();
        for artifact in artifacts.iter().filter(|artifact| artifact.is_object()) {
            let Ok(Rates { base, rates }) = Rates::deserialize(artifact) else { continue };
            let id = artifact.get("id").and_then(Value::as_str).map(str::to_owned);
            let merged = tables
                .entry((id, base.clone()))
                .or_insert(Rates { base, rates: Default::default() });
            for (currency, rate) in rates {
                let highest = merged.rates.entry(currency).or_default();
                *highest = rate.max(highest.clone());
            }
        }
        Self(tables)
    }

    /// The tables that `reference` names, or else those that the verifier handed in without a name.
    pub(super) fn get(&self, reference: &str, base: &str) -> Option<&Rates> {
        let named = self.0.get(&(Some(reference.into()), base.into()));
        named.or_else(|| self.0.get(&(None, base.into())))
    }
}
