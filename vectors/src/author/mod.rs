//! The code that states the cases, from which the golden files are generated.
//!
//! Every expected verdict here is written from the specification. Only digests and signatures are
//! computed. This module serves the workspace's own tools, and is no part of the stable API.

#![expect(
    clippy::expect_used,
    clippy::indexing_slicing,
    reason = "the input is the cases' own source, and a slip in it should stop the generator"
)]
#![cfg_attr(
    not(feature = "source"),
    allow(dead_code, unused_imports, reason = "most of the builder serves the cases alone")
)]

mod cast;
mod specimen;
mod story;

#[cfg(feature = "source")]
mod files;
#[cfg(feature = "source")]
mod money;
#[cfg(feature = "source")]
mod requirements;
#[cfg(feature = "source")]
mod threads;
#[cfg(feature = "source")]
mod trust;
#[cfg(feature = "source")]
mod wire;

use anp_reference::{Capability, Rule, Tier};
use serde_json::Value;

pub use cast::{Actor, BUYER, SELLER};
pub use specimen::Specimen;
pub use story::{Ref, Story, Terms, Trace};
#[cfg(feature = "source")]
pub use {files::golden_files, requirements::requirements_page};

use crate::Case;

/// Every case, from its source.
#[cfg(feature = "source")]
pub fn cases() -> Vec<Case> {
    let mut cases = Cases::default();
    wire::state(&mut cases);
    threads::state(&mut cases);
    money::state(&mut cases);
    trust::state(&mut cases);
    cases.0
}

/// The cases stated so far.
#[derive(Default)]
struct Cases(Vec<Case>);

impl Cases {
    fn add(&mut self, case: Case) -> &mut Case {
        let index = self.0.len();
        self.0.push(case);
        &mut self.0[index]
    }
}

impl Case {
    /// A case about `rule`, with that rule's section, tier and capability.
    fn about(rule: Rule, id: &str, summary: &str) -> Self {
        let case = Self::new(id, summary, rule.section(), rule.tier(), rule.capability());
        Self { rules: vec![rule], ..case }
    }

    fn new(id: &str, summary: &str, section: &str, tier: Tier, capability: Capability) -> Self {
        Self {
            id: id.into(),
            summary: summary.into(),
            section: section.into(),
            tier,
            capability,
            also_needs: Vec::new(),
            suites: Vec::new(),
            rules: Vec::new(),
            trust_rules: Vec::new(),
            derived: false,
            fault: None,
            twin: None,
            steps: Vec::new(),
            method: String::new(),
            params: Value::Null,
            expect: Value::Null,
            cosigners: Vec::new(),
            worked: None,
        }
    }

    fn asking(self, capability: Capability, method: &str, params: Value, expect: Value) -> Self {
        Self { capability, method: method.into(), params, expect, ..self }
    }

    fn in_tier(&mut self, tier: Tier) -> &mut Self {
        self.tier = tier;
        self
    }

    /// Names a further rule that the one fault cannot help breaking.
    fn also_breaks(&mut self, rule: Rule) -> &mut Self {
        self.rules.push(rule);
        self
    }
}
