//! Joining the reports of a search's shards.

use std::io::Write;
use std::path::{Path, PathBuf};

use anp_models::Model;
use anyhow::{Context, anyhow, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::report::{self, Report};
use super::text;
use crate::shard::{self, Shard};
use crate::switches::RuleSwitches;
use crate::{Status, files};

#[derive(Deserialize)]
struct Stored {
    runner_version: Option<String>,
    #[serde(flatten)]
    rules: RuleSwitches,
    liveness: bool,
    shard: Option<Shard>,
    models: Vec<Value>,
}

impl Stored {
    fn read(path: &Path) -> anyhow::Result<(Shard, Self)> {
        let json = files::report(path, report::FORMAT)?;
        let stored: Self = serde_path_to_error::deserialize(&json)?;
        let shard = stored.shard.context("its search had no --shard")?;
        ensure!(
            stored.runner_version.as_deref() == Some(env!("CARGO_PKG_VERSION")),
            "it is of another release than this one; merge it with the anp-conform that ran it"
        );
        Ok((shard, stored))
    }

    /// What was searched, and how.
    fn question(&self) -> impl PartialEq {
        let models = self.models.iter().map(|model| [model.get("name"), model.get("bounds")]);
        (&self.rules, self.liveness, self.shard.map(|shard| shard.count), Vec::from_iter(models))
    }
}

pub(crate) fn merge(
    shards: &[PathBuf],
    reports: &[PathBuf],
    out: &mut impl Write,
) -> anyhow::Result<Status> {
    files::clear_reports(reports, &["json", "md"], &Vec::from_iter(shards))?;
    let mut parts = Vec::new();
    for path in shards {
        let part =
            Stored::read(path).with_context(|| format!("cannot merge {}", path.display()))?;
        parts.push((path, part));
    }
    parts.sort_by_key(|(_, (shard, _))| shard.index);
    let (first_path, (_, first)) = parts.first().context("no report is named")?;
    for (path, (_, part)) in &parts {
        ensure!(
            part.question() == first.question(),
            "{} is of another search than {}",
            path.display(),
            first_path.display()
        );
    }
    shard::require_every_one(&Vec::from_iter(
        parts.iter().map(|(path, (shard, _))| (*shard, path.as_path())),
    ))?;
    ensure!(!first.models.is_empty(), "{} has no model", first_path.display());

    let (rules, mut report) =
        (first.rules.rules()?, Report::new(&first.rules, first.liveness, None));
    writeln!(out, "Checked {}.\n", first.rules.describe())?;
    for (index, stored) in first.models.iter().enumerate() {
        let name = stored.get("name").and_then(Value::as_str).unwrap_or_default();
        let model = name
            .parse::<Model>()
            .map_err(|expected| anyhow!("{}: a model's name: {expected}", first_path.display()))?;
        let mut joined = model.blank_report(first.liveness);
        for (path, (_, part)) in &parts {
            let found = part.models.get(index).unwrap_or(&Value::Null);
            joined
                .absorb(found)
                .map_err(|why| anyhow!("cannot merge {}: {why}", path.display()))?;
        }
        text::model(&report, &joined, out)?;
        report.findings.extend(report::surviving(model, rules.anp));
        report.models.push(joined);
    }
    report.conclude(reports, out)
}
