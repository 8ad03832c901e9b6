//! `incentives`: does honesty pay in this deal?

mod html;
mod markdown;
mod text;
mod words;

use std::io::Write;
use std::path::PathBuf;

use anp_models::incentives::{self, Analysis};
use anyhow::bail;
use clap::Args;
use serde::Serialize;

use crate::switches::RuleSwitches;
use crate::terminal::plain;
use crate::{Status, files, play};
use words::Words;

const FORMAT: u32 = 1;

#[derive(Args)]
pub(crate) struct IncentivesArgs {
    /// A scenario, with the deal's terms and any `assumptions`
    file: PathBuf,
    /// Write a report as .json, .md or .html, which draws where honesty pays; repeatable
    #[arg(long, value_name = "FILE")]
    report: Vec<PathBuf>,
    #[command(flatten)]
    rules: RuleSwitches,
}

#[derive(Serialize)]
struct JsonReport<'a> {
    format: u32,
    #[serde(flatten)]
    rules: &'a RuleSwitches,
    #[serde(flatten)]
    analysis: &'a Analysis,
}

pub(crate) fn incentives(args: &IncentivesArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    files::clear_reports(&args.report, &["json", "md", "html"], &[&args.file])?;
    let (scenarios, rules) = (play::read(&args.file)?, args.rules.rules()?.anp);
    let [scenario] = &scenarios[..] else {
        let (file, count) = (plain(args.file.display()), scenarios.len());
        bail!("{file} stands for {count} stories, and the analysis takes one deal");
    };
    let analysis = match args.report.iter().any(|path| files::extension(path) == "html") {
        true => incentives::analyse_with_region(scenario, &rules),
        false => incentives::analyse(scenario, &rules),
    };
    let analysis = analysis.map_err(|mistake| play::in_file(&args.file, &mistake))?;

    let words = Words::new(&analysis, scenario.summary(), args.rules.describe());
    text::print(&words, out)?;
    for path in &args.report {
        let content = match files::extension(path).as_str() {
            "html" => html::page(&words),
            "md" => markdown::page(&words),
            _ => files::json(&JsonReport {
                format: FORMAT,
                rules: &args.rules,
                analysis: &analysis,
            })?,
        };
        files::write_report(path, &content)?;
    }
    Ok(if words.failed().count() == 0 { Status::AllIsWell } else { Status::Failures })
}
