//! `merge`: joins the reports of a run's shards into the report that one run gives.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use anp_reference::Digest;
use anyhow::{Context, bail, ensure};
use clap::Args;
use serde::Deserialize;

use super::baseline::{Baseline, Comparison};
use super::outcome::{Row, Verdict};
use super::report::{self, Declared, Ending, Report};
use super::selection::{Options, Selection};
use super::{conclude, formats, rerun_command};
use crate::shard::Shard;
use crate::{Status, files};

#[derive(Args)]
pub(crate) struct MergeArgs {
    /// The JSON report of every shard, in any order
    #[arg(required = true, value_name = "SHARD.json")]
    shards: Vec<PathBuf>,
    /// Write the joined report to this .json, .xml, .md or .html file; repeatable
    #[arg(long, value_name = "FILE")]
    report: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Stored {
    runner_version: String,
    suite_digest: Digest,
    #[serde(flatten)]
    declared: Option<Declared>,
    #[serde(flatten)]
    options: Options,
    #[serde(flatten)]
    ending: Ending,
    baseline: Option<Comparison>,
    cases: Vec<Row>,
}

struct Part<'a> {
    path: &'a Path,
    shard: Shard,
    report: Stored,
}

pub(crate) fn merge(args: &MergeArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    files::clear_reports(&args.report, formats::EXTENSIONS, &Vec::from_iter(&args.shards))?;
    let read = args.shards.iter().map(|path| {
        Part::read(path).with_context(|| format!("{} is not a shard's report", path.display()))
    });
    let mut parts = read.collect::<anyhow::Result<Vec<_>>>()?;
    parts.sort_by_key(|part| part.shard.index);
    let first = parts.first().context("no report is named")?;
    let selection = Selection::new(first.report.options.clone(), None)?;
    parts.iter().try_for_each(|part| part.require_same_run(first, &selection))?;
    require_every_shard(&parts, first.shard.count)?;

    let rows: HashMap<_, _> =
        parts.iter().flat_map(|part| &part.report.cases).map(|row| (&row.id, row)).collect();
    let verdicts = selection
        .cases(None)
        .into_iter()
        .filter_map(|case| Some(Verdict::of_row(case, rows.get(&case.id)?)));
    let ending =
        parts.iter().map(|part| &part.report.ending).find(|ending| **ending != Ending::Finished);
    let mut report = Report::new(
        &selection,
        first.report.declared.clone(),
        verdicts.collect(),
        ending.cloned().unwrap_or(Ending::Finished),
    )?;
    if let Some(baseline) = &first.report.baseline {
        report.expect(&Baseline::of(baseline.entries.clone())?);
    }

    conclude(&report, &args.report, &|case| rerun_command(case, None, formats::ANY_ADAPTER), out)
}

impl<'a> Part<'a> {
    fn read(path: &'a Path) -> anyhow::Result<Self> {
        let stored: serde_json::Value = serde_json::from_str(&files::text(&files::read(path)?)?)?;
        files::require_format(&stored, report::FORMAT)?;
        let mut report: Stored = serde_path_to_error::deserialize(stored)?;
        let shard = report.options.shard.take().context("its run had no --shard")?;
        Ok(Self { path, shard, report })
    }

    fn require_same_run(&self, first: &Self, selection: &Selection) -> anyhow::Result<()> {
        let (ours, theirs, path) = (&self.report, &first.report, self.path.display());
        if let Ending::NoHandshake(why) = &ours.ending {
            bail!("in {path}, the adapter did not complete the handshake: {why}");
        }
        let entries =
            |report: &Stored| report.baseline.as_ref().map(|baseline| baseline.entries.clone());
        for (what, is_same) in [
            ("suite", ours.suite_digest == theirs.suite_digest),
            ("runner version", ours.runner_version == theirs.runner_version),
            ("implementation", ours.declared == theirs.declared),
            ("set of options", ours.options == theirs.options),
            ("baseline", entries(ours) == entries(theirs)),
            ("number of shards", self.shard.count == first.shard.count),
        ] {
            ensure!(is_same, "{path} has another {what} than {}", first.path.display());
        }
        let is_ours = ours.suite_digest == selection.suite.digest()
            && ours.runner_version == env!("CARGO_PKG_VERSION");
        ensure!(
            is_ours,
            "{path} is of another suite or release than this one; merge it with the anp-conform that ran it"
        );
        let expected = selection.cases(Some(self.shard)).into_iter().map(|case| &case.id);
        ensure!(
            expected.eq(ours.cases.iter().map(|row| &row.id)),
            "{path} does not have the cases of shard {}",
            self.shard
        );
        Ok(())
    }
}

/// `parts` are in order.
fn require_every_shard(parts: &[Part<'_>], count: usize) -> anyhow::Result<()> {
    if let Some((first, second)) =
        parts.iter().zip(parts.iter().skip(1)).find(|(a, b)| a.shard == b.shard)
    {
        bail!(
            "shard {} is given twice: {} and {}",
            first.shard,
            first.path.display(),
            second.path.display()
        );
    }
    match (1..=count)
        .find(|index| parts.get(index - 1).is_none_or(|part| part.shard.index != *index))
    {
        Some(index) => bail!("shard {} is missing", Shard { index, count }),
        None => Ok(()),
    }
}
