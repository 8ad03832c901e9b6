//! `check`: searches the models, and tells the story of each broken promise.

mod changes;
mod markdown;
mod text;

use std::io::Write;
use std::path::PathBuf;

use anp_models::{Bounds, Clause, Finding, Model, ModelReport, PropertyReport, Rules, Twist};
use anp_reference::Rulebook;
use anyhow::Context;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use serde::Serialize;

use crate::progress::Progress;
use crate::switches::RuleSwitches;
use crate::{Status, files, terminal};
use changes::Change;

/// The version of the report's format.
const FORMAT: u32 = 1;

/// Parses one of a type's choices, and lists them with their meanings in `--help`.
macro_rules! one_of {
    ($choice:ident) => {
        PossibleValuesParser::new(
            $choice::ALL
                .iter()
                .map(|choice| PossibleValue::new(choice.name()).help(choice.summary())),
        )
        .try_map(|name| name.parse::<$choice>())
    };
}

#[derive(Args)]
pub(crate) struct CheckArgs {
    /// Which model to search [default: all of them]
    #[arg(value_parser = one_of!(Model))]
    model: Option<Model>,
    /// Write a report to this .json or .md file; repeatable
    #[arg(long, value_name = "FILE")]
    report: Vec<PathBuf>,
    /// Serve stateright's Explorer on this loopback port instead of searching
    #[arg(long, value_name = "PORT", num_args = 0..=1, default_missing_value = "3000", requires = "model", conflicts_with = "report")]
    explore: Option<u16>,
    #[command(flatten)]
    rules: RuleSwitches,
    #[command(flatten)]
    bounds: BoundArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Bounds")]
struct BoundArgs {
    /// contracting: the most parties
    #[arg(long, value_name = "N", default_value_t = Bounds::default().parties, value_parser = value_parser!(u8).range(2..=Bounds::MOST_PARTIES.into()))]
    parties: u8,
    /// contracting: the most chain Objects
    #[arg(long, value_name = "N", default_value_t = Bounds::default().chain, value_parser = value_parser!(u8).range(1..))]
    chain: u8,
    /// quorum: the most invited witnesses
    #[arg(long, value_name = "N", default_value_t = Bounds::default().witnesses, value_parser = value_parser!(u8).range(1..))]
    witnesses: u8,
    /// negotiation: how many proposals each honest side makes
    #[arg(long, value_name = "N", default_value_t = Bounds::default().rounds, value_parser = value_parser!(u8).range(1..=Bounds::MOST_ROUNDS.into()))]
    rounds: u8,
    /// dispute: how many milestones. This, --clause or --twist replaces the default selection of deals
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=Bounds::MOST_MILESTONES.into()))]
    milestones: Option<u8>,
    /// dispute: search a deal with each of these clauses
    #[arg(long, value_name = "CLAUSE,…", value_delimiter = ',', value_parser = one_of!(Clause))]
    clause: Vec<Clause>,
    /// dispute: let all of these happen in each deal
    #[arg(long, value_name = "TWIST,…", value_delimiter = ',', value_parser = one_of!(Twist))]
    twist: Vec<Twist>,
    /// Leave out liveness, which keeps every edge in memory
    #[arg(long)]
    safety: bool,
    /// Give up on a configuration after so many states
    #[arg(long, value_name = "N", default_value_t = Bounds::default().max_states, value_parser = value_parser!(u32).range(1..=1 << 31))]
    max_states: u32,
}

#[derive(Serialize)]
struct Report<'a> {
    format: u32,
    #[serde(flatten)]
    rules: &'a RuleSwitches,
    /// Whether the liveness properties were checked.
    liveness: bool,
    models: Vec<ModelReport>,
    /// The known findings in these models that the rules still have.
    findings: Vec<&'static str>,
    /// What `--with` and `--without` did, if either was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    changes: Option<Vec<Change>>,
}

pub(crate) fn check(args: &CheckArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let (rules, base, bounds) = (args.rules.rules()?, args.rules.base(), args.bounds.bounds());
    for (flag, model) in args.bounds.given() {
        if args.model.is_some_and(|searched| searched != model) {
            terminal::warn(format!("{flag} bounds only the model {model}, which is not searched"));
        }
    }
    if let Some((model, port)) = args.model.zip(args.explore) {
        let mut announce = |address| {
            _ = writeln!(out, "Exploring {model} at http://{address}/ until Ctrl-C")
                .and_then(|()| out.flush())
        };
        model
            .explore(rules, &bounds, port, &mut announce)
            .with_context(|| format!("cannot listen on port {port}"))?;
        return Ok(Status::AllIsWell);
    }
    files::clear_reports(&args.report, &["json", "md"], &[])?;

    writeln!(out, "Checking {}.\n", args.rules.describe())?;
    let changes = (rules != base).then(Vec::new);
    let mut report = Report {
        format: FORMAT,
        rules: &args.rules,
        liveness: bounds.liveness,
        models: Vec::new(),
        findings: Vec::new(),
        changes,
    };
    for &model in Model::ALL.iter().filter(|model| args.model.is_none_or(|asked| asked == **model))
    {
        let (found, findings) = (search(model, rules, &bounds), surviving(model, rules.anp));
        text::model(&found, out)?;
        if let Some(changes) = &mut report.changes {
            changes.extend(Change::between(&search(model, base, &bounds), &found));
            changes.extend(Change::of_findings(&surviving(model, base.anp), &findings));
        }
        report.findings.extend(findings);
        report.models.push(found);
    }

    for path in &args.report {
        let content = if files::extension(path) == "md" {
            markdown::page(&report)
        } else {
            files::json(&report)?
        };
        files::write_report(path, &content)?;
    }
    text::conclusion(&report, out)?;
    Ok(if report.properties().all(|property| property.holds) {
        Status::AllIsWell
    } else {
        Status::Failures
    })
}

fn search(model: Model, rules: Rules, bounds: &Bounds) -> ModelReport {
    let progress = Progress::new(None);
    let report = model.check(rules, bounds, &|found| {
        progress.show(format!("{model}: {} states so far", progress.advance(found)), false);
    });
    progress.clear();
    report
}

fn surviving(model: Model, rules: Rulebook) -> Vec<&'static str> {
    let is_open = |finding: &&Finding| finding.model() == model && !rules.has(finding.repair);
    Finding::ALL
        .iter()
        .filter(is_open)
        .filter(|finding| finding.survives(rules))
        .map(|finding| finding.id)
        .collect()
}

impl BoundArgs {
    /// The flags that depart from their defaults, each with the one model that it bounds.
    fn given(&self) -> impl Iterator<Item = (&'static str, Model)> {
        let default = Bounds::default();
        let flags = [
            ("--parties", Model::Contracting, self.parties != default.parties),
            ("--chain", Model::Contracting, self.chain != default.chain),
            ("--witnesses", Model::Quorum, self.witnesses != default.witnesses),
            ("--rounds", Model::Negotiation, self.rounds != default.rounds),
            ("--milestones", Model::Dispute, self.milestones.is_some()),
            ("--clause", Model::Dispute, !self.clause.is_empty()),
            ("--twist", Model::Dispute, !self.twist.is_empty()),
        ];
        flags.into_iter().filter(|(.., is_given)| *is_given).map(|(flag, model, _)| (flag, model))
    }

    fn bounds(&self) -> Bounds {
        let mut bounds = Bounds::default();
        (bounds.parties, bounds.chain, bounds.witnesses) =
            (self.parties, self.chain, self.witnesses);
        (bounds.milestones, bounds.clauses, bounds.twists) =
            (self.milestones, self.clause.clone(), self.twist.clone());
        (bounds.rounds, bounds.liveness, bounds.max_states) =
            (self.rounds, !self.safety, self.max_states);
        bounds
    }
}

impl Report<'_> {
    fn properties(&self) -> impl Iterator<Item = &PropertyReport> {
        self.models.iter().flat_map(|model| &model.properties)
    }

    fn tally(&self) -> String {
        let holding = self.properties().filter(|property| property.holds).count();
        format!("{holding} of {} properties hold within these bounds.", self.properties().count())
    }
}

fn verdict(model: &ModelReport, property: &PropertyReport) -> &'static str {
    match property {
        PropertyReport { holds: true, .. } => "holds",
        PropertyReport { counterexample: Some(_), .. } => "VIOLATED",
        _ if model.complete => "VACUOUS",
        _ => "UNKNOWN",
    }
}

fn extent(model: &ModelReport) -> String {
    let ending =
        if model.complete { "search complete" } else { "search NOT finished; raise --max-states" };
    format!("{}, {ending}", terminal::counted(model.states, "state"))
}
