//! What became of one case.

use std::{fmt, ops::Not};

use anp_reference::{Capability, Tier};
use anp_vectors::{Case, Exchange, Miss};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use super::difference;
use crate::adapter::{Fault, FaultKind};
use crate::terminal::clipped;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Outcome {
    Pass,
    Fail,
    Unsupported,
    Crash,
    Timeout,
    BadReply,
    NotRun,
}

impl Outcome {
    pub(super) fn is_failure(self) -> bool {
        matches!(self, Self::Fail | Self::Crash | Self::Timeout | Self::BadReply)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A case and its outcome.
#[derive(Clone, Debug)]
pub(super) struct Verdict<'a> {
    pub(super) case: &'a Case,
    pub(super) outcome: Outcome,
    /// What went wrong, in lines that may quote the adapter.
    pub(super) message: Option<String>,
    /// It answered rightly, and fails only because its twin does.
    pub(super) is_inherited: bool,
    /// Why the baseline expects it to fail.
    pub(super) known_reason: Option<String>,
}

impl<'a> Verdict<'a> {
    pub(super) fn new(case: &'a Case, outcome: Outcome) -> Self {
        Self { case, outcome, message: None, is_inherited: false, known_reason: None }
    }

    pub(super) fn of_row(case: &'a Case, row: &Row) -> Self {
        Self {
            message: row.message.clone(),
            is_inherited: row.inherited,
            ..Self::new(case, row.outcome)
        }
    }

    pub(super) fn of_result(case: &'a Case, exchange: &Exchange<'_>, result: &Value) -> Self {
        let (outcome, message) = match exchange.judge(result) {
            Ok(()) => return Self::new(case, Outcome::Pass),
            Err(Miss::Unsupported) => return Self::new(case, Outcome::Unsupported),
            Err(Miss::Differs(difference)) => {
                (Outcome::Fail, difference::describe(exchange.case(), &difference, result))
            }

            Err(Miss::Malformed(why)) => {
                (Outcome::BadReply, format!("{why}: {}", clipped(result, 200)))
            }
            Err(other) => (Outcome::Fail, clipped(other, 400)),
        };
        Self { message: Some(message), ..Self::new(case, outcome) }
    }

    pub(super) fn of_fault(case: &'a Case, fault: &Fault) -> Self {
        let outcome = match fault.kind {
            FaultKind::Crashed => Outcome::Crash,
            FaultKind::TimedOut => Outcome::Timeout,
            FaultKind::Garbled | FaultKind::Declined => Outcome::BadReply,
            FaultKind::Stopped => return Self::new(case, Outcome::NotRun),
        };
        Self { message: Some(fault.to_string()), ..Self::new(case, outcome) }
    }

    /// A refusal is worth nothing from an adapter that refuses the valid twin too.
    pub(super) fn given_twin(self, twin: &Self) -> Self {
        if self.outcome != Outcome::Pass || twin.outcome == Outcome::Pass {
            return self;
        }
        if !twin.outcome.is_failure() {
            return Self::new(self.case, twin.outcome);
        }
        let why = twin.message.as_deref().unwrap_or_default();
        let message = format!(
            "it answered as expected, but its valid twin {} did not pass:\n{why}",
            twin.case.id
        );
        Self { outcome: Outcome::Fail, message: Some(message), is_inherited: true, ..self }
    }
}

/// A verdict as a JSON report has it.
#[derive(Serialize, Deserialize)]
pub(super) struct Row {
    pub(super) id: String,
    tier: Tier,
    capability: Capability,
    section: String,
    outcome: Outcome,
    #[serde(default, skip_serializing_if = "Not::not")]
    derived: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(default, skip_serializing_if = "Not::not")]
    inherited: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    baseline: Option<String>,
}

impl Serialize for Verdict<'_> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let Self { case, outcome, message, is_inherited: inherited, known_reason: baseline } =
            self.clone();
        let Case { tier, capability, derived, .. } = *case;
        let (id, section) = (case.id.clone(), case.section.clone());
        Row { id, tier, capability, section, outcome, derived, message, inherited, baseline }
            .serialize(output)
    }
}
