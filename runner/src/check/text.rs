//! The search's results, for a terminal.

use std::io::{self, Write};

use anp_models::{Limit, ModelReport, PropertyReport};

use super::report::{Report, extent, source};
use crate::terminal::{self, BAD, STRONG, counted, plain};

pub(super) fn model(
    report: &Report<'_>,
    model: &ModelReport,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(
        out,
        "{STRONG}{}{STRONG:#}: {}\n{}\n",
        model.name,
        extent(model),
        terminal::lines(&model.bounds, "  ")
    )?;
    let row = |property: &PropertyReport| {
        let statement = Vec::from_iter(property.statement.split_whitespace()).join(" ");
        ["", report.verdict(model, property), property.name, &source(property), &plain(statement)]
            .map(String::from)
            .into()
    };
    let rows = Vec::from_iter(model.properties.iter().map(row));
    writeln!(out, "{}\n", terminal::table(&rows, usize::MAX).join("\n"))?;

    for PropertyReport { name, counterexample, witnessed, witness, violated_in, .. } in
        &model.properties
    {
        if let Some(story) = counterexample {
            writeln!(
                out,
                "{BAD}{name}{BAD:#}: violated in {}{}\n{}\n",
                counted(story.length, "step"),
                where_only(model, violated_in),
                terminal::lines(&story.to_string(), "")
            )?;
        } else if model.complete && !witnessed && report.shard.is_none() {
            writeln!(out, "{BAD}{name}{BAD:#}: it never happens that {witness}\n")?;
        }
    }
    Ok(())
}

pub(super) fn conclusion(report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
    if !report.findings.is_empty() {
        writeln!(
            out,
            "{STRONG}Known findings that these rules have{STRONG:#}; `anp-conform explain ID` tells each"
        )?;
        for id in &report.findings {
            let has_no_repair = Limit::ALL.iter().any(|limit| limit.id == *id);
            writeln!(
                out,
                "  {id}{}",
                if has_no_repair { " (no repair can remove it)" } else { "" }
            )?;
        }
        writeln!(out)?;
    }
    if let Some(changes) = &report.changes {
        writeln!(out, "{STRONG}What changed from {}{STRONG:#}", report.rules.describe_base())?;
        changes.iter().try_for_each(|change| writeln!(out, "  {change}"))?;
        writeln!(
            out,
            "{}",
            if changes.is_empty() { "  nothing, within these bounds\n" } else { "" }
        )?;
    }
    writeln!(out, "{}", report.tally())
}

/// The deals in which a promise breaks, if they are few among several.
fn where_only(model: &ModelReport, deals: &[String]) -> String {
    match model.name == "dispute" && model.bounds.lines().count() > 3 && deals.len() <= 2 {
        true => format!(", and only in: {}", deals.join("; ")),
        false => String::new(),
    }
}
