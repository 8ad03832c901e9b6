//! The analysis as Markdown. Whatever quotes the scenario is inside a fence.

use anp_models::incentives::Verdict;

use super::text;
use super::words::{self, Words};

pub(super) fn page(words: &Words<'_>) -> String {
    let figures = words::FIGURES.join(" | ");
    let mut table = format!(
        "| verdict | claim | made in | statement | {figures} |\n|---|---|---|---|--:|--:|--:|"
    );
    for claim @ Verdict { name, statement, .. } in &words.analysis.claims {
        let (verdict, grounds) = (words::verdict(claim), words::grounds(claim));
        let figures = words.figures(claim).join(" | ");
        table += &format!("\n| {verdict} | `{name}` | {grounds} | {statement} | {figures} |");
    }
    let mut parts =
        vec!["# Does honesty pay?".into(), words.totals(), fenced(&words.deal()), table];
    parts.push(words.not_arising());
    for claim in words.failed() {
        parts.push(format!("## `{}` fails", claim.name));
        parts.push(fenced(&text::story(words, claim, usize::MAX)));
    }
    let levers =
        words.analysis.break_even.iter().map(|it| format!("- {}", words::break_even(words, it)));
    parts.extend([
        "## For every claim to hold".into(),
        Vec::from_iter(levers).join("\n"),
        "## Assumptions".into(),
        fenced(&words.assumptions()),
        words::PREMISES.join(" "),
    ]);
    parts.join("\n\n") + "\n"
}

/// A fence that is longer than any run of backticks within cannot be closed early.
fn fenced(lines: &[String]) -> String {
    let text = lines.join("\n");
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{text}\n{fence}")
}
