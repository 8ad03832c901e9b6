//! Markdown, for a CI job's summary. Others' text goes in code blocks, where nothing is markup.

use super::words;
use crate::run::outcome::Verdict;
use crate::run::report::Report;
use crate::terminal;

/// GitHub drops a summary of more than 1 MiB.
const MOST_LISTED: usize = 50;

pub(super) fn page(report: &Report<'_>) -> String {
    let verdict = if report.is_clean() { "passed" } else { "failed" };
    let mut parts = vec![
        format!("# anp-conform: {verdict}, level `{}`", report.standing.level),
        format!("**{}**", words::totals(report)),
    ];
    parts.extend(report.escrow.iter().map(|escrow| format!("{escrow}.")));
    let caveats =
        Vec::from_iter(words::caveats(report).into_iter().chain(words::transitions(report)));
    parts.extend((!caveats.is_empty()).then(|| block(&caveats.join("\n"))));
    if let Some(next) = &report.standing.next_level {
        parts.push(format!(
            "For `{}` it lacks:\n{}",
            next.name,
            String::from_iter(next.lacks.iter().map(|gap| format!("\n- {gap}")))
        ));
    }
    let facts = Vec::from_iter(
        words::provenance(report).into_iter().map(|(name, fact)| vec![name.into(), fact]),
    );
    parts.extend([
        table(&words::scores(report)),
        block(&terminal::table(&facts, usize::MAX).join("\n")),
    ]);

    let complaints =
        report.complaints().into_iter().map(|(subject, why)| block(&format!("{subject}\n{why}")));
    parts.extend(section("Baseline", complaints.collect()));
    let groups = report.failures_by_cause(|_| true);
    for (title, lines) in [
        ("What to do next", words::next_steps(report)),
        (
            "Likely causes",
            groups
                .iter()
                .take(MOST_LISTED)
                .map(|(cause, size, _)| words::cause(cause, *size))
                .collect(),
        ),
    ] {
        parts.extend(
            (!lines.is_empty()).then(|| format!("## {title}\n\n{}", block(&lines.join("\n")))),
        );
    }
    let failures = groups.iter().flat_map(|(.., listed)| listed);
    parts.extend(section("Failures", failures.map(|verdict| failure(report, verdict)).collect()));
    let untestable = String::from_iter(
        report
            .untestable
            .iter()
            .map(|requirement| format!("- {}\n", words::untestable(requirement))),
    );
    parts.push(format!("<details><summary>{} requirements that no harness can test in full</summary>\n\n{untestable}\n</details>", report.untestable.len()));
    parts.join("\n\n") + "\n"
}

fn section(title: &str, mut items: Vec<String>) -> Option<String> {
    let left_out = items.split_off(items.len().min(MOST_LISTED)).len();
    items
        .extend((left_out > 0).then(|| format!("The JSON and HTML reports have {left_out} more.")));
    (!items.is_empty()).then(|| format!("## {title}\n\n{}", items.join("\n\n")))
}

fn failure(report: &Report<'_>, verdict @ Verdict { case, outcome, .. }: &Verdict<'_>) -> String {
    let lines = [case.summary.clone(), words::difference(verdict)]
        .into_iter()
        .chain(words::excuse(report, verdict));
    let lines = Vec::from_iter(lines.chain([format!("rerun: {}", words::rerun(report, case))]));
    format!(
        "**{outcome}** `{}` ({})\n\n{}",
        case.id,
        words::grounds(case),
        block(&lines.join("\n"))
    )
}

fn table(rows: &[Vec<String>]) -> String {
    let mut lines = Vec::from_iter(rows.iter().map(|row| format!("| {} |", row.join(" | "))));
    lines.insert(
        lines.len().min(1),
        format!(
            "|---|{}",
            "--:|".repeat(rows.first().map_or(0, |header| header.len().saturating_sub(1)))
        ),
    );
    lines.join("\n")
}

/// A fence that is longer than any run of backticks within cannot be closed early.
fn block(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{text}\n{fence}")
}
