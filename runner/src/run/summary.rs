//! A report as the terminal shows it: the failures, a table, and the level.

use std::io::{self, Write};
use std::path::Path;

use anp_reference::Tier;
use anp_vectors::Case;

use super::formats::words;
use super::outcome::Verdict;
use super::report::Report;
use crate::adapter::quoted;
use crate::terminal::{self, BAD, GOOD, NOTABLE, STRONG, clipped, plain};

/// Past this many, a failure gets one line.
const FAILURES_IN_FULL: usize = 25;

pub(super) fn print(
    report: &Report<'_>,
    rerun: &dyn Fn(&Case) -> String,
    out: &mut impl Write,
) -> io::Result<()> {
    let Some(declared) = &report.declared else { return Ok(()) };
    failures(report, rerun, out)?;
    for (subject, complaint) in report.complaints() {
        writeln!(out, "{BAD}BASELINE{BAD:#} {subject}\n  {complaint}\n")?;
    }

    writeln!(
        out,
        "Tested {STRONG}{}{STRONG:#} against {}\n",
        words::implementation(report),
        report.tested_against
    )?;
    if report.cases.iter().any(|verdict| !verdict.case.derived) {
        writeln!(out, "{}\n", terminal::table(&words::scores(report), 1).join("\n"))?;
    }
    words::transitions(report).iter().try_for_each(|line| writeln!(out, "{line}\n"))?;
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
    let style = if report.is_clean() { GOOD } else { BAD };
    writeln!(out, "{style}{}{style:#}", words::totals(report))?;
    words::caveats(report).iter().try_for_each(|line| writeln!(out, "{line}"))?;
    if report.options.saved_cases {
        return Ok(());
    }

    report.escrow.iter().try_for_each(|escrow| writeln!(out, "{STRONG}{escrow}{STRONG:#}"))?;
    writeln!(out, "{STRONG}Level: {}{STRONG:#}", report.standing.level)?;
    if let Some(next) = &report.standing.next_level {
        writeln!(out, "For {} it lacks:", next.name)?;
        next.lacks.iter().try_for_each(|gap| writeln!(out, "  {gap}"))?;
    }
    Ok(())
}

fn failures(
    report: &Report<'_>,
    rerun: &dyn Fn(&Case) -> String,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut failures = report.failures();
    failures.retain(|verdict| verdict.known_reason.is_none());
    for (index, verdict @ Verdict { case, outcome, message, .. }) in failures.iter().enumerate() {
        let style = if report.counts(verdict) { BAD } else { NOTABLE };
        writeln!(
            out,
            "{style}{}{style:#} {}  ({})",
            outcome.to_string().to_uppercase(),
            case.id,
            words::grounds(case)
        )?;
        if index < FAILURES_IN_FULL {
            writeln!(out, "  {}", case.summary)?;
            writeln!(out, "{}", terminal::lines(message.as_deref().unwrap_or_default(), "  "))?;
            if !report.options.saved_cases {
                writeln!(
                    out,
                    "  input: anp-conform explain {}{}",
                    case.id,
                    report.options.protocol_flag()
                )?;
            }
            writeln!(out, "  rerun: {}\n", plain(rerun(case)))?;
        }
    }
    if failures.len() > FAILURES_IN_FULL {
        writeln!(
            out,
            "Rerun one with --only ID for its details, or get them all with --report FILE.html.\n"
        )?;
    }
    Ok(())
}

/// The command that runs `case` alone, from the `folder` that it is saved in or else from the suite.
/// `adapter` is the end of that command.
pub(crate) fn rerun_command(case: &Case, folder: Option<&Path>, adapter: &str) -> String {
    let source = match folder {
        Some(folder) => format!(" --cases {}", quoted(folder.as_os_str())),
        None => [(" --traces", case.derived), (" --strict", case.tier != Tier::Spec)]
            .iter()
            .filter(|(_, is_needed)| *is_needed)
            .map(|(flag, _)| *flag)
            .collect(),
    };
    format!("anp-conform run --only {}{source}{adapter}", case.id)
}
