//! `check`: searches the models, and tells the story of each broken promise.

use std::io::{self, Write};

use anp_models::{MODELS, ModelReport, PropertyReport};
use anyhow::Context;
use serde_json::json;

use crate::cli::{self, CheckArgs};
use crate::terminal::{self, BAD, STRONG, counted};
use crate::{Status, files};

/// The version of the report's format.
const FORMAT: u32 = 1;

pub(crate) fn check(args: &CheckArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let rules = args.rules.rulebook()?;
    args.report.iter().try_for_each(|path| files::check_report_destination(path))?;

    let mut models = Vec::new();
    for name in args.model.as_deref().map_or(MODELS.to_vec(), |name| vec![name]) {
        let unknown =
            || format!("no model is named {name}{}", cli::suggestion(name, MODELS.iter().copied()));
        let report = anp_models::check(name, rules).with_context(unknown)?;
        print(&report, out)?;
        models.push(report);
    }

    let report = json!({"format": FORMAT, "without": args.rules.without, "models": models});
    args.report.iter().try_for_each(|path| files::write_report(path, &report))?;
    let properties: Vec<_> = models.iter().flat_map(|model| &model.properties).collect();
    let holding = properties.iter().filter(|property| property.holds).count();
    writeln!(out, "{holding} of {} properties hold within these bounds.", properties.len())?;
    Ok(if holding == properties.len() { Status::AllIsWell } else { Status::Failures })
}

fn print(model: &ModelReport, out: &mut impl Write) -> io::Result<()> {
    let ending = if model.complete { "search complete" } else { "search NOT finished" };
    writeln!(
        out,
        "{STRONG}{}{STRONG:#}: {}, {ending}\n  {}\n",
        model.name,
        counted(model.states, "state"),
        model.bounds
    )?;
    let row = |property: &PropertyReport| {
        let verdict = match property {
            PropertyReport { holds: true, .. } => "holds",
            PropertyReport { counterexample: Some(_), .. } => "VIOLATED",
            _ if model.complete => "VACUOUS",
            _ => "UNKNOWN",
        };
        vec![
            String::new(),
            verdict.into(),
            property.name.into(),
            format!("§{}", property.section),
            property.statement.into(),
        ]
    };
    writeln!(
        out,
        "{}\n",
        terminal::table(&model.properties.iter().map(row).collect::<Vec<_>>(), usize::MAX)
            .join("\n")
    )?;

    for property in &model.properties {
        if let Some((opening, steps)) =
            property.counterexample.as_deref().and_then(<[_]>::split_first)
        {
            writeln!(
                out,
                "{BAD}{}{BAD:#}: violated in {}, after {opening}",
                property.name,
                counted(steps.len(), "step")
            )?;
            (1..)
                .zip(steps)
                .try_for_each(|(number, step)| writeln!(out, "  {number:>2}. {step}"))?;
            writeln!(out)?;
        } else if model.complete && !property.witnessed {
            writeln!(
                out,
                "{BAD}{}{BAD:#}: it never happens that {}\n",
                property.name, property.witness
            )?;
        }
    }
    Ok(())
}
