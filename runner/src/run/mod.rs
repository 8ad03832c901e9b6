//! `run`: certifies an adapter.

mod baseline;
mod causes;
mod culprit;
mod difference;
mod formats;
mod interop;
mod level;
mod merge;
mod outcome;
mod pool;
mod put;
mod report;
pub(crate) mod saved;
mod selection;
mod summary;

use std::path::{Path, PathBuf};
use std::{fs, io::Write, mem::ManuallyDrop, num::NonZeroUsize, thread};

use anp_reference::{Capability, Registry};
use anp_vectors::Case;
use anyhow::ensure;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::adapter::{self, Adapter, AdapterArgs, Orphans, Stop};
use crate::shard::Shard;
use crate::terminal::{self, counted, plain};
use crate::{Status, files};
pub(crate) use baseline::{Baseline, NEW_FILE as EMPTY_BASELINE};
pub(crate) use difference::describe as describe_difference;
pub(crate) use interop::{InteropArgs, interop};
pub(crate) use merge::{MergeArgs, merge};
use outcome::{Outcome, Verdict};
use report::{Declared, Ending, Report};
use selection::{Options, Selection};
pub(crate) use summary::rerun_command;

#[derive(Args)]
pub(crate) struct RunArgs {
    /// Run only the cases whose id matches; repeatable. Such a run earns no level
    #[arg(long, value_name = "GLOB")]
    only: Vec<String>,
    /// Run only the cases of this capability; repeatable. Such a run earns no level
    #[arg(long, value_name = "NAME", value_parser = capabilities())]
    capability: Vec<Capability>,
    /// List the cases that would be put to an adapter that has everything, and run none
    #[arg(long, conflicts_with_all = ["report", "baseline", "write_baseline", "require", "url", "command"])]
    list: bool,
    /// Let advice and convention cases fail the run too
    #[arg(long)]
    strict: bool,
    /// Leave out the variations, and the stories where features meet. Such a run earns no level
    #[arg(long, conflicts_with = "require")]
    quick: bool,
    /// Add cases derived from the models: every type of Object, anchored in every phase
    #[arg(long)]
    traces: bool,
    /// Run the cases of the repaired protocol, and no variations. Such a run earns no level
    #[arg(long, conflicts_with_all = ["require", "traces", "cases"])]
    repaired: bool,
    /// Run the scenarios and saved cases in this folder and its subfolders, instead of the suite
    #[arg(long, value_name = "DIR", conflicts_with_all = ["shard", "traces"])]
    cases: Option<PathBuf>,
    /// Run only the Ith of every N cases, counting from 1. `merge` joins the shards' reports
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Fail unless the run, or the merge of its shards, earns this level. `escrow` asks it of the contract alone
    #[arg(long, value_name = "LEVEL", value_parser = level::REQUIRABLE, conflicts_with_all = ["only", "capability", "cases"])]
    require: Option<String>,
    /// Expect the failures that this TOML file lists, and no others
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Bring this baseline up to date with the run, keeping its reasons and comments
    #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
    write_baseline: Option<PathBuf>,
    /// Write a report to this .json, .xml, .md or .html file, however the run ends; repeatable
    #[arg(long, value_name = "FILE")]
    report: Vec<PathBuf>,
    /// How many adapters to run at once [default: one per core, at most 8]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    adapter: AdapterArgs,
}

fn capabilities() -> impl TypedValueParser<Value = Capability> {
    PossibleValuesParser::new(Capability::ALL.iter().map(|it| it.name()))
        .try_map(|name| name.parse::<Capability>())
}

pub(crate) fn run(args: &RunArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let stop = Stop::on_interrupt()?;
    let inputs = Vec::from_iter(args.baseline.iter().chain(&args.write_baseline));
    let place = |folder: &Path| fs::canonicalize(folder.join(".")).ok();
    let saved_in = args.cases.as_deref().and_then(place);
    for path in args.report.iter().filter(|path| files::extension(path) == "json") {
        let folder = path.ancestors().skip(1).find_map(place).unwrap_or_default();
        let is_among_cases = saved_in.as_ref().is_some_and(|saved_in| folder.starts_with(saved_in));
        ensure!(!is_among_cases, "the report {} would be taken for a case", path.display());
    }
    files::clear_reports(&args.report, formats::EXTENSIONS, &inputs)?;
    let mut baseline = args.baseline.as_deref().map(Baseline::read).transpose()?;
    let draft = args.write_baseline.as_deref().map(baseline::Draft::open).transpose()?;
    let saved_cases = args.cases.is_some();
    let options = Options {
        only: args.only.clone(),
        only_capabilities: args.capability.clone(),
        interop: false,
        strict: args.strict || saved_cases,
        quick: args.quick,
        traces: args.traces,
        repaired: args.repaired,
        saved_cases,
        shard: args.shard,
        required_level: args.require.clone(),
    };
    // Checking the registry's hash, and freeing every case, would each add a tenth to a short run.
    thread::spawn(Registry::standard);
    let mut selection = ManuallyDrop::new(Selection::new(options, args.cases.as_deref())?);
    if args.list {
        return list(&selection.cases(args.shard), out);
    }

    let reference = if args.repaired { &["--repaired"][..] } else { &[] };
    let (launcher, orphans) = (args.adapter.launcher_or(reference, stop)?, Orphans::adopt());
    let started = Adapter::start(&launcher);
    if started.as_ref().is_ok_and(|adapter| anp_vectors::tokens::are_declared(adapter.hello())) {
        selection.add_token_cases()?;
    }
    let cases = selection.cases(args.shard);
    let (declared, (verdicts, ending)) = match started {
        Ok(adapter) => {
            let declared = Declared::by(&adapter);
            let mut adapters =
                Vec::from_iter((1..adapter::jobs(args.jobs)).map(|_| adapter.sibling()));
            adapters.insert(0, adapter);
            let suite = &selection.suite;
            (
                Some(declared),
                pool::run(
                    suite,
                    &cases,
                    adapters,
                    |case, adapter| put::put(suite, case, adapter),
                    stop,
                )?,
            )
        }
        Err(fault) => {
            let verdicts = cases.iter().map(|case| Verdict::new(case, Outcome::NotRun)).collect();
            let ending = if stop.is_raised() {
                Ending::Interrupted
            } else {
                Ending::NoHandshake(fault.to_string())
            };
            (None, (verdicts, ending))
        }
    };
    drop(orphans);

    let mut report = Report::new(&selection, declared, verdicts, ending)?;
    let mut rewritten = None;
    if let Some(draft) = draft {
        let path = plain(draft.path().display());
        if report.ending != Ending::Finished {
            terminal::warn(format!("{path} is not written, since the run did not finish"));
        } else if !report.has_run_a_case() {
            terminal::warn(format!("{path} is not written, since no case ran"));
        } else {
            match draft.write(&report) {
                Ok(written) => (baseline, rewritten) = (Some(written), Some(path)),
                Err(error) => report.error = Some(format!("{error:#}")),
            }
        }
    }
    if let Some(baseline) = &baseline {
        report.expect(baseline);
    }
    let ending = selection.options.protocol_flag().to_owned() + &args.adapter.words();
    let rerun = |case: &Case| rerun_command(case, args.cases.as_deref(), &ending);
    let status = conclude(&mut report, &args.report, &rerun, out)?;
    if let Some(path) = rewritten {
        writeln!(
            out,
            "{path} now lists {}. Give each its real reason, and pass --baseline {path} from now on.",
            counted(report.known_failures(), "failure")
        )?;
    }
    Ok(status)
}

/// One line a case, with tabs between its cells.
fn list(cases: &[&Case], out: &mut impl Write) -> anyhow::Result<Status> {
    let mut out = std::io::BufWriter::new(out);
    for Case { id, capability, tier, section, summary, .. } in cases {
        writeln!(out, "{id}\t{capability}\t{tier}\t{}\t{}", plain(section), plain(summary))?;
    }
    out.flush()?;
    Ok(Status::AllIsWell)
}

/// Writes the reports, prints the summary, and gives the exit status.
fn conclude(
    report: &mut Report<'_>,
    paths: &[PathBuf],
    rerun: &dyn Fn(&Case) -> String,
    out: &mut impl Write,
) -> anyhow::Result<Status> {
    write_reports(report, paths);
    if let Err(error) = summary::print(report, rerun, out) {
        report.error.get_or_insert(format!("cannot print the summary: {error}"));
    }
    // Those written before a failure must not say that all is well.
    if report.error.is_some() {
        write_reports(report, paths);
    }
    report.status()
}

fn write_reports(report: &mut Report<'_>, paths: &[PathBuf]) {
    for path in paths {
        if let Err(error) = formats::write(report, path) {
            report.error.get_or_insert(format!("{error:#}"));
        }
    }
}
