//! What became of one case.

use std::{fmt, ops::Not};

use anp_reference::{Capability, Tier};
use anp_vectors::features::Features;
use anp_vectors::scenario::FlawKind;
use anp_vectors::{Case, Exchange, Miss, Mistake};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use super::{causes, difference};
use crate::acting::Performed;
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
    /// What it may have in common with other failures.
    pub(super) cause: Option<String>,
    /// Why there was no result.
    pub(super) fault: Option<FaultKind>,
    /// Those that it needs, and those of them that the adapter has not declared.
    pub(super) features: Features,
    pub(super) lacks: Features,
    /// Where its History was saved.
    pub(super) history: Option<String>,
    /// It answered rightly, and fails only because its twin does.
    pub(super) is_inherited: bool,
    /// Why the baseline expects it to fail.
    pub(super) known_reason: Option<String>,
}

impl<'a> Verdict<'a> {
    pub(super) fn new(case: &'a Case, outcome: Outcome) -> Self {
        let (message, cause, fault, features, lacks, history, is_inherited, known_reason) =
            Default::default();
        Self {
            case,
            outcome,
            message,
            cause,
            fault,
            features,
            lacks,
            history,
            is_inherited,
            known_reason,
        }
    }

    fn failed(case: &'a Case, outcome: Outcome, cause: impl Into<String>, message: String) -> Self {
        Self { cause: Some(cause.into()), message: Some(message), ..Self::new(case, outcome) }
    }

    /// What `put` gives, if the case needs no `features` but those that are `declared`.
    pub(super) fn needing(
        case: &'a Case,
        features: Features,
        declared: Features,
        put: impl FnOnce() -> Self,
    ) -> Self {
        let lacks = features.without(declared);
        let verdict = if lacks.is_empty() { put() } else { Self::new(case, Outcome::Unsupported) };
        Self { features, lacks, ..verdict }
    }

    pub(super) fn of_row(case: &'a Case, row: &Row) -> Self {
        Self {
            message: row.message.clone(),
            cause: row.cause.clone(),
            features: row.features,
            lacks: row.lacks,
            is_inherited: row.inherited,
            ..Self::new(case, row.outcome)
        }
    }

    pub(super) fn of_result(case: &'a Case, exchange: &Exchange<'_>, result: &Value) -> Self {
        match exchange.judge(result) {
            Ok(()) => Self::new(case, Outcome::Pass),
            Err(Miss::Unsupported) => Self::new(case, Outcome::Unsupported),
            Err(Miss::Differs(difference)) => {
                let (signed, fail) = (exchange.case(), Outcome::Fail);
                let message = difference::describe(signed, &difference, result);
                Self::failed(case, fail, causes::of_difference(signed, &difference), message)
            }
            Err(Miss::Malformed(why)) => Self::failed(
                case,
                Outcome::BadReply,
                why,
                format!("{why}: {}", clipped(result, 200)),
            ),
            Err(other) => {
                Self::failed(case, Outcome::Fail, "its proof does not verify", clipped(other, 400))
            }
        }
    }

    pub(super) fn of_fault(case: &'a Case, fault: &Fault) -> Self {
        let (outcome, cause) = match fault.kind {
            FaultKind::Crashed => (Outcome::Crash, "it crashes on"),
            FaultKind::TimedOut => (Outcome::Timeout, "it is too slow to answer"),
            FaultKind::Garbled => (Outcome::BadReply, "it sends no proper response to"),
            FaultKind::Declined => (Outcome::BadReply, "it gives a JSON-RPC error for"),
            FaultKind::Stopped => return Self::new(case, Outcome::NotRun),
        };
        let cause = format!("{cause} `{}`", case.method);
        Self { fault: Some(fault.kind), ..Self::failed(case, outcome, cause, fault.to_string()) }
    }

    pub(super) fn of_performance(
        case: &'a Case,
        performed: &Result<Option<Performed>, Mistake>,
    ) -> Self {
        let (flaw, fault) = match performed {
            Ok(Some(Performed { performance, fault })) => match &performance.outcome {
                Ok(_) => return Self::new(case, Outcome::Pass),
                Err(flaw) => (flaw, fault),
            },
            Ok(None) => return Self::new(case, Outcome::Unsupported),
            Err(mistake) => {
                return Self::failed(
                    case,
                    Outcome::Fail,
                    "its story cannot be told",
                    mistake.to_string(),
                );
            }
        };
        let failed = |outcome| {
            Self::failed(
                case,
                outcome,
                format!("it goes wrong when asked to {}", flaw.task),
                flaw.account.clone(),
            )
        };
        match (flaw.kind, fault) {
            (FlawKind::Unanswered, Some(fault)) => {
                let verdict = Self::of_fault(case, fault);
                Self {
                    message: verdict.message.as_ref().map(|why| format!("{why}\n{}", flaw.account)),
                    ..verdict
                }
            }
            (FlawKind::Unsupported, _) => Self::new(case, Outcome::Unsupported),
            (FlawKind::Malformed, _) => failed(Outcome::BadReply),
            _ => failed(Outcome::Fail),
        }
    }

    /// A refusal is worth nothing from an adapter that refuses the valid twin too.
    pub(super) fn given_twin(self, twin: &Self) -> Self {
        // What the twin needs is often just what the fault leaves out.
        if !twin.lacks.is_empty() && self.outcome != Outcome::NotRun {
            let (features, lacks) = (self.features.with(twin.lacks), self.lacks.with(twin.lacks));
            return Self { features, lacks, ..Self::new(self.case, Outcome::Unsupported) };
        }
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
        let (cause, features) = (twin.cause.clone(), self.features.with(twin.features));
        Self {
            outcome: Outcome::Fail,
            message: Some(message),
            cause,
            features,
            is_inherited: true,
            ..self
        }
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
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<String>,
    #[serde(default, skip_serializing_if = "Features::is_empty")]
    features: Features,
    #[serde(default, skip_serializing_if = "Features::is_empty")]
    lacks: Features,
    #[serde(skip_serializing_if = "Option::is_none")]
    history: Option<String>,
    #[serde(default, skip_serializing_if = "Not::not")]
    inherited: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    baseline: Option<String>,
}

impl Serialize for Verdict<'_> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let Self {
            case,
            outcome,
            message,
            cause,
            features,
            lacks,
            history,
            is_inherited: inherited,
            known_reason: baseline,
            ..
        } = self.clone();
        let Case { tier, capability, derived, .. } = *case;
        let (id, section) = (case.id.clone(), case.section.clone());
        Row {
            id,
            tier,
            capability,
            section,
            outcome,
            derived,
            message,
            cause,
            features,
            lacks,
            history,
            inherited,
            baseline,
        }
        .serialize(output)
    }
}
