//! The search's results, ready to paste into an issue on the specification.

use anp_models::{ModelReport, PropertyReport};

use super::{Report, extent, verdict};
use crate::terminal::{cited, counted};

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
        parts.push(table(model));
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

fn table(model: &ModelReport) -> String {
    let row = |property @ PropertyReport { name, section, statement, .. }: &PropertyReport| {
        format!("\n| {} | `{name}` | {section} | {statement} |", verdict(model, property))
    };
    "| Verdict | Property | § | Promise |\n|---|---|---|---|".to_owned()
        + &String::from_iter(model.properties.iter().map(row))
}

fn violation(
    PropertyReport { name, section, statement, counterexample, .. }: &PropertyReport,
) -> Option<String> {
    let story = counterexample.as_ref()?;
    Some(format!(
        "### `{name}` is violated in {}\n\nThe promise ({}): {statement}\n\n```text\n{story}\n```\n\n```mermaid\n{}\n```",
        counted(story.length, "step"),
        cited(section),
        story.mermaid(),
    ))
}
