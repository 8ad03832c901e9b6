//! One case: a request, and the answers that it allows.

use std::sync::Arc;

use anp_reference::{Capability, Rule, Suite, Tier};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Scenario;

/// One case, as the golden files hold it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Case {
    /// Its permanent id.
    pub id: String,
    /// What it shows, in one sentence.
    pub summary: String,
    /// The section of the specification that decides it.
    pub section: String,
    /// What gives it its force.
    pub tier: Tier,
    /// The capability that it is reported under.
    pub capability: Capability,
    /// Further capabilities without which it cannot run.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also_needs: Vec<Capability>,
    /// The suites without which it cannot run.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub suites: Vec<String>,
    /// The rules that it is about. In a negative case, those that its one fault breaks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Rule>,
    /// The same for a case of the trust and negotiation draft, which has its own rules.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub trust_rules: Vec<agent_trust::Rule>,
    /// Whether its expectation is the reference's word and not the specification's. No golden case's is.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub derived: bool,
    /// In a negative case, a JSON Pointer to the part of the result that is a refusal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
    /// A case that must pass for this one to, so that refusing everything earns nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub twin: Option<String>,
    /// What each ledger entry or call is, in words.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<String>,
    /// The harness method.
    pub method: String,
    /// Its params, with long values replaced by references to the shared file.
    pub(crate) params: Value,
    /// The pattern that the result must match.
    pub expect: Value,
    /// For `sign`: the other signers' proofs are made by the runner, with these actors' keys.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) cosigners: Vec<String>,
    /// Intermediate values, for finding where an implementation goes astray.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) worked: Option<Value>,
    /// What its params come from, if they are made on demand. Until then they are null, and so is
    /// the pattern of a trace or a variation.
    #[serde(skip)]
    pub(crate) unsigned: Option<Unsigned>,
}

/// Where a case that is signed on demand gets its story.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Unsigned {
    Scenario(Arc<Scenario>),
    /// From the suite's story of its id.
    Story,
    /// From the suite's story and the variations that its id names.
    Variation,
}

/// In a variation's id, this stands between its story's id and the names of its variations.
pub(crate) const WITH: &str = "/with/";

impl Case {
    pub(crate) fn new(
        id: &str,
        summary: &str,
        section: &str,
        tier: Tier,
        capability: Capability,
    ) -> Self {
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
            unsigned: None,
        }
    }

    /// If it is a variation, the id of the case that it varies.
    pub fn varies(&self) -> Option<&str> {
        let is_variation = self.unsigned == Some(Unsigned::Variation);
        self.id.split_once(WITH).filter(|_| is_variation).map(|(story, _)| story)
    }

    /// Whether a quick run leaves it out, since it would have to be signed first.
    #[doc(hidden)]
    pub fn is_slow(&self) -> bool {
        matches!(self.unsigned, Some(Unsigned::Story | Unsigned::Variation))
    }

    /// Every capability that it needs.
    pub fn needs(&self) -> impl Iterator<Item = Capability> {
        [self.capability].into_iter().chain(self.also_needs.iter().copied())
    }

    /// Whether an adapter that declares these capabilities and suites has all that it needs.
    pub fn is_supported_by(&self, capabilities: &[String], suites: &[String]) -> bool {
        self.needs().all(|needed| capabilities.iter().any(|name| name == needed.name()))
            && self.suites.iter().all(|suite| suites.contains(suite))
    }

    /// Whether it can count toward a §14 level.
    pub fn counts_toward_level(&self) -> bool {
        self.tier == Tier::Spec
            && !self.derived
            && self.capability.is_anp()
            && self.capability != Capability::Acting
            && self.suites.iter().all(|suite| suite == Suite::DEFAULT_ID)
    }
}
