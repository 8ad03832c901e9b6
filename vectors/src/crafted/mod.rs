//! Cases that are no story: bytes, single Objects, and the second draft's tokens.
//!
//! Every expected verdict here is written from the specification. Only digests and signatures are
//! computed.

#![expect(
    clippy::expect_used,
    clippy::indexing_slicing,
    reason = "the input is the cases' own source, and a slip in it should stop the generator"
)]

mod specimen;
mod trust;
mod wire;

use anp_reference::{Capability, Rule, Tier};
use serde_json::Value;

use crate::Case;
use crate::cast::{self, Actor, BUYER, SELLER};
use specimen::Specimen;

const CARRIER: Actor = Actor("carrier");
const OUTSIDER: Actor = Actor("outsider");
const NOTARY: Actor = Actor("notary");
const ARBITER: Actor = Actor("arbiter");
const WITNESS_1: Actor = Actor("witness-1");
const WITNESS_2: Actor = Actor("witness-2");
const WITNESS_3: Actor = Actor("witness-3");

pub(crate) fn cases() -> Vec<Case> {
    let mut cases = Cases::default();
    wire::state(&mut cases);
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
