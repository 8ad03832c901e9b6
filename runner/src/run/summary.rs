//! A report as the terminal shows it: the failures, a table, and the level.

use std::io::{self, Write};
use std::path::Path;

use anp_reference::Tier;
use anp_vectors::Case;
use serde_json::Value;

use super::formats::words;
use super::outcome::Verdict;
use super::report::Report;
use crate::adapter::quoted;
use crate::terminal::{self, BAD, GOOD, NOTABLE, STRONG, clipped, plain};

/// Of more failures than this, only the first of each cause is told in full, and for so many causes.
const FAILURES_IN_FULL: usize = 25;
/// Then each cause names only so many.
const IDS_OF_A_CAUSE: usize = 10;
/// A longer input is left to `explain`.
const LONGEST_INPUT: usize = 200;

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
    if !report.options.are_of_the_suite() {
        return Ok(());
    }

    report.escrow.iter().try_for_each(|escrow| writeln!(out, "{STRONG}{escrow}{STRONG:#}"))?;
    writeln!(out, "{STRONG}Level: {}{STRONG:#}", report.standing.level)?;
    if let Some(next) = &report.standing.next_level {
        writeln!(out, "For {} it lacks:", next.name)?;
        next.lacks.iter().try_for_each(|gap| writeln!(out, "  {gap}"))?;
    }
    let steps = words::next_steps(report);
    if !steps.is_empty() {
        writeln!(out, "\n{STRONG}What to do next{STRONG:#}")?;
    }
    steps.iter().try_for_each(|step| writeln!(out, "  {step}"))
}

fn failures(
    report: &Report<'_>,
    rerun: &dyn Fn(&Case) -> String,
    out: &mut impl Write,
) -> io::Result<()> {
    let groups = report.failures_by_cause(|verdict| verdict.known_reason.is_none());
    let are_many = groups.iter().map(|(.., listed)| listed.len()).sum::<usize>() > FAILURES_IN_FULL;
    for (rank, (cause, size, listed)) in groups.iter().enumerate() {
        writeln!(out, "{STRONG}{}{STRONG:#}\n", words::cause(cause, *size))?;
        let shown = if are_many { listed.len().min(IDS_OF_A_CAUSE) } else { listed.len() };
        for (index, verdict @ Verdict { case, outcome, .. }) in
            listed.iter().take(shown).enumerate()
        {
            let style = if report.counts(verdict) { BAD } else { NOTABLE };
            let outcome = outcome.to_string().to_uppercase();
            writeln!(out, "{style}{outcome}{style:#} {}  ({})", case.id, words::grounds(case))?;
            if !are_many || (index == 0 && rank < FAILURES_IN_FULL) {
                in_full(report, verdict, &rerun(case), out)?;
            } else if index + 1 == listed.len() {
                writeln!(out)?;
            }
        }
        if shown < listed.len() {
            writeln!(out, "… and {} more\n", listed.len() - shown)?;
        }
    }
    if are_many {
        writeln!(
            out,
            "Rerun one with --only ID for its details, or get them all with --report FILE.html.\n"
        )?;
    }
    Ok(())
}

fn in_full(
    report: &Report<'_>,
    Verdict { case, message, history, .. }: &Verdict<'_>,
    rerun: &str,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "  {}", case.summary)?;
    writeln!(out, "{}", terminal::lines(message.as_deref().unwrap_or_default(), "  "))?;
    let params = report.suite.params(case);
    let given = match params.pointer("/input/text").and_then(Value::as_str) {
        Some(text) if params.as_object().is_some_and(|it| it.len() == 1) => text.to_owned(),
        _ => params.to_string(),
    };
    if given.len() <= LONGEST_INPUT {
        writeln!(out, "  given: {}", plain(given))?;
    }
    if report.options.are_of_the_suite() {
        writeln!(
            out,
            "  input: anp-conform explain {}{}",
            case.id,
            report.options.protocol_flag()
        )?;
    }
    history.iter().try_for_each(|path| writeln!(out, "  history: {}", plain(path)))?;
    writeln!(out, "  rerun: {}\n", plain(rerun))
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
