//! The ways in which an adapter fails to answer, each with its likely cause.

use std::fmt;

use anp_harness::rpc::{self, BadResponse};

use crate::terminal::clipped;

/// A request got no result.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub(crate) kind: FaultKind,
    pub(crate) what: String,
    hint: &'static str,
    stderr: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FaultKind {
    Crashed,
    TimedOut,
    /// It wrote something other than the response, so the two sides are out of step.
    Garbled,
    /// It answered with a JSON-RPC error, and can carry on.
    Declined,
    /// The run was stopped while waiting.
    Stopped,
}

impl Fault {
    pub(super) fn stopped() -> Self {
        Self::new(FaultKind::Stopped, "the run was stopped", "")
    }

    pub(super) fn new(kind: FaultKind, what: impl fmt::Display, hint: &'static str) -> Self {
        Self { kind, what: clipped(what, 400), hint, stderr: String::new() }
    }

    pub(super) fn of_response(error: &BadResponse, line: &[u8]) -> Self {
        let hint = match error {
            BadResponse::Error(error) if error.code == rpc::Error::METHOD_NOT_FOUND => {
                "Declare only the capabilities whose methods exist."
            }
            BadResponse::Error(_) => {
                r#"An error never passes a case: refuse input with {"verdict": "reject"}."#
            }
            BadResponse::NotAResponse(_) => {
                r#"A response is {"jsonrpc": "2.0", "id": …, "result": …}. Send logs to stderr."#
            }
            BadResponse::WrongId { .. } => {
                "Answer each request exactly once, and repeat its id unchanged."
            }
            _ => {
                "Stdout is for one response a line: send logs to stderr, and do not indent the JSON."
            }
        };
        match error {
            BadResponse::Error(_) => {
                Self::new(FaultKind::Declined, format!("it answered with {error}"), hint)
            }
            BadResponse::WrongId { .. } => {
                Self::new(FaultKind::Garbled, format!("it sent {error}"), hint)
            }
            _ => {
                let start = clipped(String::from_utf8_lossy(line.get(..400).unwrap_or(line)), 100);
                Self::new(FaultKind::Garbled, format!("it sent {error}: {start}"), hint)
            }
        }
    }

    pub(super) fn during(self, activity: &str) -> Self {
        Self { what: format!("while {activity}, {}", self.what), ..self }
    }

    pub(super) fn with_stderr(self, stderr: String) -> Self {
        Self { stderr, ..self }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.what)?;
        if !self.hint.is_empty() {
            write!(f, "\n{}", self.hint)?;
        }
        self.stderr.lines().try_for_each(|line| write!(f, "\nstderr: {}", clipped(line, 200)))
    }
}

impl std::error::Error for Fault {}
