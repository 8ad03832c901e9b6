//! All that a search found, and how the command ends.

use std::io::Write;
use std::path::PathBuf;

use anp_models::{Finding, Limit, Model, ModelReport, PropertyReport};
use anp_reference::Rulebook;
use serde::Serialize;

use super::changes::Change;
use super::{markdown, text};
use crate::shard::Shard;
use crate::switches::RuleSwitches;
use crate::terminal::{self, counted};
use crate::{Status, files};

/// The version of the report's format.
pub(super) const FORMAT: u32 = 1;

#[derive(Serialize)]
pub(super) struct Report<'a> {
    format: u32,
    runner_version: &'static str,
    #[serde(flatten)]
    pub(super) rules: &'a RuleSwitches,
    /// Whether the liveness properties were checked.
    liveness: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) shard: Option<Shard>,
    pub(super) models: Vec<ModelReport>,
    /// The known findings in these models that the rules still have.
    pub(super) findings: Vec<&'static str>,
    /// What `--with` and `--without` did, if either was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) changes: Option<Vec<Change>>,
}

impl<'a> Report<'a> {
    pub(super) fn new(rules: &'a RuleSwitches, liveness: bool, shard: Option<Shard>) -> Self {
        let (models, findings, runner_version) =
            (Vec::new(), Vec::new(), env!("CARGO_PKG_VERSION"));
        Self {
            format: FORMAT,
            runner_version,
            rules,
            liveness,
            shard,
            models,
            findings,
            changes: None,
        }
    }

    /// Writes the reports, prints the conclusion, and gives the exit status.
    pub(super) fn conclude(
        &self,
        paths: &[PathBuf],
        out: &mut impl Write,
    ) -> anyhow::Result<Status> {
        for path in paths {
            let content = if files::extension(path) == "md" {
                markdown::page(self)
            } else {
                files::json(self)?
            };
            files::write_report(path, &content)?;
        }
        text::conclusion(self, out)?;
        Ok(if self.verdicts().all(|it| it == HOLDS || it == UNBROKEN) {
            Status::AllIsWell
        } else {
            Status::Failures
        })
    }

    fn verdicts(&self) -> impl Iterator<Item = &'static str> {
        self.models
            .iter()
            .flat_map(|model| model.properties.iter().map(|property| self.verdict(model, property)))
    }

    pub(super) fn verdict(&self, model: &ModelReport, property: &PropertyReport) -> &'static str {
        match verdict(model, property) {
            HOLDS | VACUOUS if self.shard.is_some() => UNBROKEN,
            verdict => verdict,
        }
    }

    pub(super) fn tally(&self) -> String {
        let (all, count) = (self.verdicts().count(), |verdict| {
            self.verdicts().filter(|it| *it == verdict).count()
        });
        match self.shard {
            None => format!("{} of {all} properties hold within these bounds.", count(HOLDS)),
            Some(shard) => format!(
                "{} of {all} properties are unbroken in shard {shard}. Only `merge` can say that one holds.",
                count(UNBROKEN)
            ),
        }
    }
}

const HOLDS: &str = "holds";
const VACUOUS: &str = "VACUOUS";
const UNBROKEN: &str = "unbroken";

pub(super) fn verdict(model: &ModelReport, property: &PropertyReport) -> &'static str {
    match property {
        PropertyReport { holds: true, .. } => HOLDS,
        PropertyReport { counterexample: Some(_), .. } => "VIOLATED",
        _ if model.complete => VACUOUS,
        _ => "UNKNOWN",
    }
}

pub(super) fn extent(model: &ModelReport) -> String {
    let ending =
        if model.complete { "search complete" } else { "search NOT finished; raise --max-states" };
    format!("{}, {ending}", counted(model.states, "state"))
}

/// The section that makes a promise. An author's own has none.
pub(super) fn source(property: &PropertyReport) -> String {
    if property.section.is_empty() { "yours".into() } else { terminal::cited(property.section) }
}

/// The known findings of `model` that `rules` have.
pub(super) fn surviving(model: Model, rules: Rulebook) -> Vec<&'static str> {
    let findings = Finding::ALL
        .iter()
        .filter(|it| it.model() == model && !rules.has(it.repair) && it.survives(rules));
    let limits = Limit::ALL.iter().filter(|it| it.model() == model && it.survives(rules));
    findings.map(|it| it.id).chain(limits.map(|it| it.id)).collect()
}
