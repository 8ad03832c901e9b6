//! The search's results, ready to paste into an issue on the specification.

use anp_models::{ModelReport, PropertyReport};

use super::report::{Report, extent, source};
use crate::terminal::counted;

pub(super) fn page(report: &Report<'_>) -> String {
    let mut parts = vec![format!(
        "# Model check of ANP v0.3\n\nUnder {}, {}",
        report.rules.describe(),
        report.tally()
    )];
    if let Some(changes) = &report.changes {
        parts.push(format!("## What changed from {}", report.rules.describe_base()));
        parts.push(if changes.is_empty() {
            "Nothing, within these bounds.".into()
        } else {
            list(changes)
        });
    }
    for model in &report.models {
        parts.push(format!(
            "## {}\n\n{}. Bounds:\n\n```text\n{}\n```",
            model.name,
            extent(model),
            model.bounds
        ));
        parts.push(table(report, model));
        parts.extend(model.properties.iter().filter_map(violation));
    }
    if !report.findings.is_empty() {
        parts
            .push(format!("## Known findings that these rules have\n\n{}", list(&report.findings)));
    }
    parts.join("\n\n") + "\n"
}

fn list(items: &[impl std::fmt::Display]) -> String {
    Vec::from_iter(items.iter().map(|item| format!("- {item}"))).join("\n")
}

fn table(report: &Report<'_>, model: &ModelReport) -> String {
    let row = |property @ PropertyReport { name, section, .. }: &PropertyReport| {
        format!(
            "\n| {} | `{name}` | {section} | {} |",
            report.verdict(model, property),
            statement(property)
        )
    };
    "| Verdict | Property | § | Promise |\n|---|---|---|---|".to_owned()
        + &String::from_iter(model.properties.iter().map(row))
}

/// An author's own is an expression, which must not be read as Markdown.
fn statement(PropertyReport { section, statement, .. }: &PropertyReport) -> String {
    let escape = |c: char| match c {
        _ if !section.is_empty() => c.into(),
        _ if c.is_control() => " ".into(),
        _ if c.is_ascii_punctuation() => format!("\\{c}"),
        _ => String::from(c),
    };
    statement.chars().map(escape).collect()
}

fn violation(
    property @ PropertyReport { name, counterexample, .. }: &PropertyReport,
) -> Option<String> {
    let story = counterexample.as_ref()?;
    Some(format!(
        "### `{name}` is violated in {}\n\nThe promise ({}): {}\n\n```text\n{story}\n```\n\n```mermaid\n{}\n```",
        counted(story.length, "step"),
        source(property),
        statement(property),
        story.mermaid(),
    ))
}
