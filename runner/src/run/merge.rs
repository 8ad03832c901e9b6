//! `merge`: joins the reports of a run's shards into the report that one run gives.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use anp_reference::Digest;
use anp_vectors::features::Features;
use anp_vectors::{Case, TestSuite};
use anyhow::{Context, bail, ensure};
use clap::Args;
use serde::Deserialize;
use serde_json::{Value, json};

use super::baseline::{Baseline, Comparison};
use super::outcome::{Outcome, Row, Verdict};
use super::report::{self, Declared, Ending, Report};
use super::selection::{Options, Selection};
use super::{conclude, formats, level, rerun_command};
use crate::shard::{self, Shard};
use crate::{Status, check, files};

/// The members of a report that follow from its options and outcomes.
const DERIVED: [&str; 7] =
    ["escrow", "registry_hash", "level", "next_level", "transitions", "baseline", "exit_status"];

#[derive(Args)]
pub(crate) struct MergeArgs {
    /// The JSON report of every shard, in any order
    #[arg(required = true, value_name = "SHARD.json")]
    shards: Vec<PathBuf>,
    /// Write the joined report to this .json, .xml, .md or .html file; repeatable
    #[arg(long, value_name = "FILE")]
    report: Vec<PathBuf>,
}

/// What wrote a report. It is read first, since another release's may differ in all the rest.
#[derive(Deserialize)]
struct Origin {
    runner_version: String,
    suite_digest: Digest,
}

#[derive(Deserialize)]
struct Stored {
    #[serde(flatten)]
    declared: Declared,
    #[serde(flatten)]
    options: Options,
    #[serde(flatten)]
    ending: Ending,
    error: Option<String>,
    baseline: Option<Comparison>,
    cases: Vec<Row>,
}

struct Part<'a> {
    path: &'a Path,
    shard: Shard,
    report: Stored,
    json: Value,
}

pub(crate) fn merge(args: &MergeArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let first = args.shards.first().and_then(|path| files::report(path, report::FORMAT).ok());
    if first.is_some_and(|report| report.get("models").is_some()) {
        return check::merge(&args.shards, &args.report, out);
    }
    files::clear_reports(&args.report, formats::EXTENSIONS, &Vec::from_iter(&args.shards))?;
    let digest = TestSuite::embedded()?.digest();
    let read = args.shards.iter().map(|path| {
        Part::read(path, digest).with_context(|| format!("cannot merge {}", path.display()))
    });
    let mut parts = read.collect::<anyhow::Result<Vec<_>>>()?;
    parts.sort_by_key(|part| part.shard.index);
    let first = parts.first().context("no report is named")?;
    let mut selection = Selection::new(first.report.options.clone(), None)?;
    if first.report.declared.has_tokens() {
        selection.add_token_cases()?;
    }
    for part in &parts {
        part.require_same_run(first)?;
        selection.options.shard = Some(part.shard);
        part.require_possible(&selection)
            .with_context(|| format!("no run could have written {}", part.path.display()))?;
    }
    selection.options.shard = None;
    shard::require_every_one(&Vec::from_iter(parts.iter().map(|part| (part.shard, part.path))))?;

    let mut report = join(&parts, &selection)?;
    let rerun = |case: &Case| {
        rerun_command(
            case,
            None,
            &(selection.options.protocol_flag().to_owned() + formats::ANY_ADAPTER),
        )
    };
    conclude(&mut report, &args.report, &rerun, out)
}

/// The report of a run of `selection` that has the outcomes in `parts`.
fn join<'a>(parts: &[Part<'_>], selection: &'a Selection) -> anyhow::Result<Report<'a>> {
    let first = &parts.first().context("no report is named")?.report;
    let rows: HashMap<_, _> =
        parts.iter().flat_map(|part| &part.report.cases).map(|row| (&row.id, row)).collect();
    let stored = |case: &'a Case| Some(Verdict::of_row(case, rows.get(&case.id)?));
    let mut verdicts = Vec::new();
    for verdict in selection.cases(selection.options.shard).into_iter().filter_map(stored) {
        // A twin that passed beside its case can have failed in its own shard.
        let twin = verdict.case.twin.as_ref().and_then(|twin| selection.suite.case(twin));
        verdicts.push(match twin.and_then(stored).filter(|twin| !twin.is_inherited) {
            Some(twin) => verdict.given_twin(&twin),
            None => verdict,
        });
    }

    let mut endings = parts.iter().map(|part| &part.report.ending);
    let ending = endings.find(|ending| **ending != Ending::Finished).unwrap_or(&Ending::Finished);
    let mut report =
        Report::new(selection, Some(first.declared.clone()), verdicts, ending.clone())?;
    report.error = parts.iter().find_map(|part| part.report.error.clone());
    if let Some(baseline) = &first.baseline {
        report.expect(&Baseline::of(baseline.entries.clone())?);
    }
    Ok(report)
}

impl<'a> Part<'a> {
    fn read(path: &'a Path, digest: Digest) -> anyhow::Result<Self> {
        let json = files::report(path, report::FORMAT)?;
        let Origin { runner_version, suite_digest } = serde_path_to_error::deserialize(&json)?;
        ensure!(
            suite_digest == digest && runner_version == env!("CARGO_PKG_VERSION"),
            "it is of another suite or release than this one; merge it with the anp-conform that ran it"
        );
        match Ending::deserialize(&json)? {
            Ending::NoHandshake(why) => bail!("the adapter did not complete the handshake: {why}"),
            Ending::Interrupted if json.get("implementation").is_none() => {
                bail!("its run was interrupted before the handshake")
            }
            _ => {}
        }
        let mut report: Stored = serde_path_to_error::deserialize(&json)?;
        let shard = report.options.shard.take().context("its run had no --shard")?;
        Ok(Self { path, shard, report, json })
    }

    fn require_same_run(&self, first: &Self) -> anyhow::Result<()> {
        let (ours, theirs, path) = (&self.report, &first.report, self.path.display());
        let entries =
            |report: &Stored| report.baseline.as_ref().map(|baseline| baseline.entries.clone());
        for (what, is_same) in [
            ("implementation", ours.declared == theirs.declared),
            ("set of options", ours.options == theirs.options),
            ("baseline", entries(ours) == entries(theirs)),
            ("number of shards", self.shard.count == first.shard.count),
        ] {
            ensure!(is_same, "{path} has another {what} than {}", first.path.display());
        }
        Ok(())
    }

    /// `selection` is that of its own shard.
    fn require_possible(&self, selection: &Selection) -> anyhow::Result<()> {
        let Stored { options, ending, cases: rows, .. } = &self.report;
        let can_require = match options.required_level.as_deref() {
            Some(level) => {
                level::REQUIRABLE.contains(&level)
                    && options.only.is_empty()
                    && options.only_capabilities.is_empty()
                    && !options.quick
                    && !options.repaired
            }
            None => true,
        };
        ensure!(
            can_require && options.are_of_the_suite(),
            "no shard has the options {}",
            options.flags()
        );
        let expected = selection.cases(Some(self.shard)).into_iter().map(|case| &case.id);
        ensure!(
            expected.eq(rows.iter().map(|row| &row.id)),
            "it does not have the cases of shard {}",
            self.shard
        );

        let report = join(std::slice::from_ref(self), selection)?;
        let is_cut_short = report.cases.iter().any(|verdict| verdict.outcome == Outcome::NotRun);
        match ending {
            Ending::Finished => ensure!(!is_cut_short, "it finished, and yet a case was not run"),
            _ => ensure!(is_cut_short, "it ended early, and yet every case was run"),
        }
        for (verdict, row) in report.cases.iter().zip(rows) {
            let Verdict { case, outcome, .. } = verdict;
            ensure!(is_possible(verdict, &report), "{} cannot have ended as {outcome}", case.id);
            let is_as_stored = json!(verdict) == json!(row);
            ensure!(is_as_stored, "{} does not fit the suite, its twin or the baseline", case.id);
        }
        let rebuilt = json!(report.stored());
        // The first release wrote no exit status.
        let is_expected = |name: &&str| *name != "exit_status" || self.json.get(name).is_some();
        for name in DERIVED.into_iter().filter(is_expected) {
            let is_as_stored = rebuilt.get(name) == self.json.get(name);
            ensure!(is_as_stored, "its {name} does not follow from its cases");
        }
        Ok(())
    }
}

/// Whether the outcome fits what the adapter declared, and has the message that goes with it.
fn is_possible(verdict: &Verdict<'_>, report: &Report<'_>) -> bool {
    let Verdict { case, outcome, message, is_inherited, .. } = verdict;
    let twin = case.twin.as_ref().and_then(|twin| report.suite.case(twin));
    // A report does not say in which suites the adapter has a signer.
    let must_run = |case: &Case| {
        let may_decline = case.method == "sign"
            || case.method == anp_vectors::acting::METHOD
            || (case.method == "settle"
                && report.declared.as_ref().is_some_and(Declared::has_tokens));
        report.supports(case) && !may_decline
    };
    let listed = report.declared.as_ref().and_then(|declared| declared.features.as_deref());
    let declared = listed.map_or(Features::ALL, Features::named);
    let lacks_features = verdict.lacks == verdict.features.without(declared);
    let fits_hello = match outcome {
        Outcome::NotRun => true,
        Outcome::Unsupported if !verdict.lacks.is_empty() => lacks_features,
        _ if !declared.covers(verdict.features) => false,
        Outcome::Unsupported => !must_run(case) || !twin.is_none_or(must_run),
        _ => report.supports(case),
    };
    let can_inherit = *outcome == Outcome::Fail && twin.is_some();
    fits_hello && message.is_some() == outcome.is_failure() && (can_inherit || !is_inherited)
}
