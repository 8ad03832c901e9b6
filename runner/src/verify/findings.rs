//! What `verify` found in one file.

use std::fmt::Display;
use std::io::{self, Write};

use anp_reference::{Refusal, Rule};
use serde::Serialize;
use serde_json::Value;

use crate::terminal::{BAD, NOTABLE, counted, plain};

pub(super) struct Checked {
    pub(super) kind: &'static str,
    pub(super) faults: Vec<Finding>,
    pub(super) warnings: Vec<Finding>,
    /// As the harness would give it.
    pub(super) result: Value,
}

#[derive(Serialize)]
pub(super) struct Finding {
    /// A JSON Pointer, which is empty for the whole.
    pub(super) place: String,
    pub(super) rule: Option<Rule>,
    /// It repeats the place.
    pub(super) detail: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) hint: Option<&'static str>,
}

impl Checked {
    pub(super) fn new(kind: &'static str, result: Value) -> Self {
        Self { kind, faults: Vec::new(), warnings: Vec::new(), result }
    }

    /// Says whether the file passes, and prints why not.
    pub(super) fn conclude(&self, strict: bool, out: &mut impl Write) -> io::Result<bool> {
        let (faults, warnings) = (self.faults.len(), self.warnings.len());
        let warned = counted(warnings, "warning");
        match (faults, warnings) {
            (0, 0) => {}
            (0, _) if strict => writeln!(out, "{BAD}FAILED{BAD:#} under --strict: {warned}.")?,
            (0, _) => writeln!(out, "{warned}, which --strict would fail.")?,
            (_, 0) => writeln!(out, "{BAD}FAILED{BAD:#}: {}.", counted(faults, "fault"))?,
            _ => writeln!(out, "{BAD}FAILED{BAD:#}: {}, {warned}.", counted(faults, "fault"))?,
        }
        Ok(faults == 0 && !(strict && warnings > 0))
    }
}

impl Finding {
    pub(super) fn new(place: impl Display, rule: Option<Rule>, detail: impl Display) -> Self {
        let place = place.to_string();
        let detail =
            if place.is_empty() { detail.to_string() } else { format!("at {place}: {detail}") };
        Self { place, rule, detail, hint: None }
    }

    pub(super) fn print_as_fault(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{BAD}fault{BAD:#}     {}", self.words())
    }

    pub(super) fn print_as_warning(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{NOTABLE}warning{NOTABLE:#}   {}", self.words())
    }

    fn words(&self) -> String {
        let rule = self.rule.map(|rule| format!("{rule} (§{}): ", rule.section()));
        plain(rule.unwrap_or_default() + &self.detail)
    }
}

impl From<&Refusal> for Finding {
    fn from(refusal: &Refusal) -> Self {
        let (place, rule) = (refusal.place().into(), Some(refusal.rule()));
        Self { place, rule, detail: refusal.detail(), hint: None }
    }
}
