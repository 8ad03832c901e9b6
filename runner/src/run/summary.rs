//! A report as the terminal shows it: the failures, a table, and the level.

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::{path::Path, time::Duration};

use anp_reference::{Capability, Tier};
use anp_vectors::Case;

use super::outcome::{Outcome, Verdict};
use super::report::{Declared, Ending, Report, Transitions};
use crate::cli::RunArgs;
use crate::terminal::{self, BAD, GOOD, NOTABLE, STRONG, clipped, counted, plain};

/// Past this many, a failure gets one line.
const FAILURES_IN_FULL: usize = 25;

const CASE_TIERS: [Tier; 3] = [Tier::Spec, Tier::Advice, Tier::Convention];

pub(super) fn print(report: &Report<'_>, args: &RunArgs, out: &mut impl Write) -> io::Result<()> {
    let Some(declared) = &report.declared else { return Ok(()) };
    failures(report, args, out)?;

    let name = format!("{} {}", declared.implementation.name, declared.implementation.version);
    writeln!(
        out,
        "{STRONG}{}{STRONG:#} against {}\n",
        plain(clipped(name, 80)),
        report.tested_against
    )?;
    if report.cases.iter().any(|verdict| !verdict.case.derived) {
        writeln!(out, "{}\n", terminal::table(&rows(report), 1).join("\n"))?;
    }
    if let Some(Transitions { pairs, passed }) = report.transitions {
        writeln!(
            out,
            "Derived from the models: {passed} of {pairs} pairs of a phase and a type of Object pass.\n"
        )?;
    }
    unknown_capabilities(declared, out)?;
    if let Some(profile) = &declared.profile {
        writeln!(
            out,
            "Profile {}. Untested, and the implementer's own claim:",
            plain(clipped(&profile.name, 80))
        )?;
        profile
            .claims
            .iter()
            .take(20)
            .try_for_each(|claim| writeln!(out, "  {}", plain(clipped(claim, 160))))?;
        writeln!(out)?;
    }
    totals(report, out)?;
    if args.cases.is_some() {
        return Ok(());
    }

    writeln!(out, "{STRONG}Level: {}{STRONG:#}", report.standing.level)?;
    if let Some(next) = &report.standing.next_level {
        writeln!(out, "For {} it lacks:", next.name)?;
        next.lacks.iter().try_for_each(|gap| writeln!(out, "  {gap}"))?;
    }
    Ok(())
}

fn failures(report: &Report<'_>, args: &RunArgs, out: &mut impl Write) -> io::Result<()> {
    let mut failures: Vec<_> =
        report.cases.iter().filter(|verdict| verdict.outcome.is_failure()).collect();
    failures.sort_by_key(|verdict| (!report.counts(verdict.case.tier), verdict.is_inherited));
    for (index, Verdict { case, outcome, message, .. }) in failures.iter().enumerate() {
        let style = if report.counts(case.tier) { BAD } else { NOTABLE };
        let label = outcome.to_string().to_uppercase();
        let grounds = if case.derived {
            "derived".into()
        } else {
            format!("{}, {}", terminal::cited(&case.section), case.tier)
        };
        writeln!(out, "{style}{label}{style:#} {}  ({grounds})", case.id)?;
        if index < FAILURES_IN_FULL {
            writeln!(out, "  {}", case.summary)?;
            writeln!(out, "{}", terminal::lines(message.as_deref().unwrap_or_default(), "  "))?;
            if args.cases.is_none() {
                writeln!(out, "  input: anp-conform explain {}", case.id)?;
            }
            let rerun = rerun_command(case, args.cases.as_deref(), args.timeout, &args.adapter);
            writeln!(out, "  rerun: {}\n", plain(rerun))?;
        }
    }
    if failures.len() > FAILURES_IN_FULL {
        writeln!(
            out,
            "Rerun one with --only ID for its details, or get them all with --report FILE.json.\n"
        )?;
    }
    Ok(())
}

/// The command that runs `case` alone, from the `folder` that it is saved in or else from the suite.
pub(crate) fn rerun_command(
    case: &Case,
    folder: Option<&Path>,
    timeout: Duration,
    adapter: &[OsString],
) -> String {
    let quoted =
        |word: &OsStr| shlex::try_quote(&word.to_string_lossy()).unwrap_or_default().into_owned();
    let mut command = format!("anp-conform run --only {}", case.id);
    if let Some(folder) = folder {
        command += &format!(" --cases {}", quoted(folder.as_os_str()));
    } else {
        command += if case.derived { " --traces" } else { "" };
        command += if case.tier == Tier::Spec { "" } else { " --strict" };
    }
    if timeout != crate::cli::DEFAULT_TIMEOUT {
        command += &format!(" --timeout {}", timeout.as_secs_f64());
    }
    if !adapter.is_empty() {
        let words: Vec<_> = adapter.iter().map(|word| quoted(word)).collect();
        command += &format!(" -- {}", words.join(" "));
    }
    command
}

/// For each capability, the cases passed out of those supported in each tier.
fn rows(report: &Report<'_>) -> Vec<Vec<String>> {
    let tiers = CASE_TIERS.iter().map(|tier| tier.name());
    let header =
        ["capability"].into_iter().chain(tiers).chain(["unsupported"]).map(String::from).collect();
    let row = |&capability: &Capability| {
        let cases = report
            .cases
            .iter()
            .filter(|verdict| verdict.case.capability == capability && !verdict.case.derived);
        let (unsupported, supported): (Vec<_>, Vec<_>) =
            cases.partition(|verdict| verdict.outcome == Outcome::Unsupported);
        let score = |tier: &Tier| {
            let cases: Vec<_> =
                supported.iter().filter(|verdict| verdict.case.tier == *tier).collect();
            let passed = cases.iter().filter(|verdict| verdict.outcome == Outcome::Pass).count();
            if cases.is_empty() { "-".into() } else { format!("{passed}/{}", cases.len()) }
        };
        let cells = [capability.to_string()].into_iter().chain(CASE_TIERS.iter().map(score));
        (supported.len() + unsupported.len() > 0)
            .then(|| cells.chain([unsupported.len().to_string()]).collect())
    };
    [header].into_iter().chain(Capability::ALL.iter().filter_map(row)).collect()
}

/// A misspelt capability would otherwise pass as one that is merely unsupported.
fn unknown_capabilities(declared: &Declared, out: &mut impl Write) -> io::Result<()> {
    let unknown = declared.capabilities.iter().filter(|name| name.parse::<Capability>().is_err());
    unknown.take(Capability::ALL.len()).map(|name| clipped(name, 40)).try_for_each(|name| {
        let nearest =
            crate::cli::suggestion(&name, Capability::ALL.iter().map(|known| known.name()));
        writeln!(out, "{NOTABLE}note{NOTABLE:#}: no capability is named {}{nearest}", plain(&name))
    })
}

fn totals(report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
    let count = |outcome| report.cases.iter().filter(|verdict| verdict.outcome == outcome).count();
    let (passed, failed) = (count(Outcome::Pass), report.failures_that_count());
    let style =
        if failed == 0 && passed > 0 && report.ending == Ending::Finished { GOOD } else { BAD };
    write!(
        out,
        "{style}{passed} passed, {failed} failed{style:#}, {} unsupported",
        count(Outcome::Unsupported)
    )?;
    match count(Outcome::NotRun) {
        0 => writeln!(out)?,
        not_run => writeln!(out, ", {not_run} not run")?,
    }
    let apart = report.cases.iter().filter(|verdict| verdict.outcome.is_failure()).count() - failed;
    if apart > 0 {
        writeln!(
            out,
            "{} outside the spec tier also failed; --strict counts them.",
            counted(apart, "case")
        )?;
    }
    if report.ending == Ending::GaveUp {
        writeln!(
            out,
            "The run ended early: too many cases in a row crashed, hung or garbled the adapter."
        )?;
    }
    Ok(())
}
