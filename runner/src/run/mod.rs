//! `run`: certifies an adapter.

mod difference;
mod level;
mod outcome;
mod pool;
mod progress;
mod report;
pub(crate) mod saved;
mod summary;

use std::{env, io::Write, num::NonZeroUsize, thread};

use anp_vectors::{Case, TestSuite};
use anyhow::{Context, bail, ensure};
use globset::Glob;

use crate::adapter::{Adapter, Launcher, Orphans, Stop};
use crate::cli::{self, RunArgs};
use crate::{Status, files};
pub(crate) use difference::describe as describe_difference;
use outcome::{Outcome, Verdict};
use report::{Ending, Report};
pub(crate) use summary::rerun_command;

const MAX_DEFAULT_JOBS: usize = 8;

pub(crate) fn run(args: &RunArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    // First, so that Ctrl-C still yields a report while the traces are generated.
    let stop = Stop::on_interrupt()?;
    let mut suite = TestSuite::embedded()?;
    if args.traces {
        let globs = args.only.iter().map(|glob| Glob::new(glob).map(|glob| glob.compile_matcher()));
        let globs: Vec<_> = globs.collect::<Result<_, _>>().context("--only")?;
        let is_wanted = |id: &str| globs.is_empty() || globs.iter().any(|glob| glob.is_match(id));
        suite.extend(anp_models::traces(&is_wanted).cases);
    }
    let saved =
        args.cases.as_deref().map(|folder| saved::add_to(&mut suite, folder)).transpose()?;
    let offered = saved.and_then(|count| suite.cases().rchunks(count).next());
    let cases = select(offered.unwrap_or(suite.cases()), &args.only)?;
    args.report.iter().try_for_each(|path| files::check_report_destination(path, &["json"]))?;

    let reference = [env::current_exe()?.into(), "serve".into()];
    let command = if args.adapter.is_empty() { &reference[..] } else { &args.adapter };
    let launcher = Launcher { command, timeout: args.timeout, stop };
    let cores =
        || thread::available_parallelism().map_or(1, NonZeroUsize::get).min(MAX_DEFAULT_JOBS);
    let jobs = args.jobs.map_or_else(cores, NonZeroUsize::get);

    let orphans = Orphans::adopt();
    let report = match Adapter::start(&launcher) {
        Ok(adapter) => {
            let hello = adapter.hello().clone();
            let (verdicts, ending) = pool::run(&suite, &cases, adapter, jobs, stop);
            Report::new(&suite, args, Some(hello), verdicts, ending)?
        }
        Err(fault) => {
            let verdicts = cases.iter().map(|case| Verdict::new(case, Outcome::NotRun)).collect();
            let ending = if stop.is_raised() {
                Ending::Interrupted
            } else {
                Ending::NoHandshake(fault.to_string())
            };
            Report::new(&suite, args, None, verdicts, ending)?
        }
    };
    drop(orphans);

    let written = args
        .report
        .iter()
        .map(|path| files::write_report(path, &files::json(&report)?))
        .fold(Ok(()), Result::and);
    summary::print(&report, args, out)?;
    written?;
    status(&report)
}

fn select<'a>(cases: &'a [Case], globs: &[String]) -> anyhow::Result<Vec<&'a Case>> {
    let ids = || cases.iter().map(|case| case.id.as_str());
    let mut matchers = Vec::new();
    for glob in globs {
        let matcher = Glob::new(glob).context("--only")?.compile_matcher();
        ensure!(
            ids().any(|id| matcher.is_match(id)),
            "no case matches {glob}{}",
            cli::suggestion(glob, ids())
        );
        matchers.push(matcher);
    }
    let is_selected =
        |case: &&Case| globs.is_empty() || matchers.iter().any(|glob| glob.is_match(&case.id));
    Ok(cases.iter().filter(is_selected).collect())
}

fn status(report: &Report<'_>) -> anyhow::Result<Status> {
    match &report.ending {
        Ending::NoHandshake(why) => bail!("the adapter did not complete the handshake: {why}"),
        Ending::Interrupted => bail!("the run was interrupted"),
        Ending::GaveUp => return Ok(Status::Failures),
        Ending::Finished => {}
    }
    ensure!(
        report.cases.iter().any(|verdict| verdict.outcome != Outcome::Unsupported),
        "no case ran: the adapter's hello declares no capability and suite that these cases need"
    );
    Ok(if report.failures_that_count() == 0 { Status::AllIsWell } else { Status::Failures })
}
