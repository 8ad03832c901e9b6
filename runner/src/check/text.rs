//! The search's results, for a terminal.

use std::io::{self, Write};

use anp_models::{ModelReport, PropertyReport};

use super::{Report, extent, verdict};
use crate::terminal::{self, BAD, STRONG, counted};

pub(super) fn model(model: &ModelReport, out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "{STRONG}{}{STRONG:#}: {}\n{}\n",
        model.name,
        extent(model),
        terminal::lines(&model.bounds, "  ")
    )?;
    let row = |property: &PropertyReport| {
        let PropertyReport { name, section, statement, .. } = *property;
        ["", verdict(model, property), name, &terminal::cited(section), statement]
            .map(String::from)
            .into()
    };
    let rows = Vec::from_iter(model.properties.iter().map(row));
    writeln!(out, "{}\n", terminal::table(&rows, usize::MAX).join("\n"))?;

    for PropertyReport { name, counterexample, witnessed, witness, .. } in &model.properties {
        if let Some(story) = counterexample {
            writeln!(
                out,
                "{BAD}{name}{BAD:#}: violated in {}\n{story}\n",
                counted(story.length, "step")
            )?;
        } else if model.complete && !witnessed {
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
        report.findings.iter().try_for_each(|id| writeln!(out, "  {id}"))?;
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
