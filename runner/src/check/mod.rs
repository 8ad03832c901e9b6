//! `check`: searches the models, and tells the story of each broken promise.

mod changes;
mod markdown;
mod merge;
mod report;
mod text;

use std::io::Write;
use std::path::{Path, PathBuf};

use anp_models::{Answer, Bounds, Clause, Model, ModelReport, Rules, Twist};
use anp_reference::{Rule, RuleKind};
use anp_vectors::Scenario;
use anyhow::{Context, anyhow, bail, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};

use crate::progress::Progress;
use crate::shard::Shard;
use crate::switches::RuleSwitches;
use crate::terminal::{self, plain};
use crate::{Status, files, play, typed};
use changes::Change;
pub(crate) use merge::merge;
use report::{Report, surviving};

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
    /// A model (contracting, quorum, dispute or negotiation), or a scenario file to search on from [default: every model]
    #[arg(value_name = "MODEL|FILE")]
    model: Option<PathBuf>,
    /// With a file: write each counterexample to this folder, as a scenario
    #[arg(long, value_name = "DIR", requires = "model")]
    save: Option<PathBuf>,
    /// Search only the Ith of every N configurations, counting from 1. `merge` joins the shards' reports
    #[arg(long, value_name = "I/N", conflicts_with = "explore")]
    shard: Option<Shard>,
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
    /// dispute: search a deal for each pair of twists, of those named or else of all
    #[arg(long)]
    pairs: bool,
    /// Leave out liveness, which keeps every edge in memory
    #[arg(long)]
    safety: bool,
    /// Give up on a configuration after so many states
    #[arg(long, value_name = "N", default_value_t = Bounds::default().max_states, value_parser = value_parser!(u32).range(1..=1 << 31))]
    max_states: u32,
}

pub(crate) fn check(args: &CheckArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let rules = args.rules.rules()?;
    let mut preconditions = Rule::ALL.iter().filter(|rule| rule.kind() == RuleKind::Precondition);
    if let Some(rule) = preconditions.find(|rule| args.rules.switches_off(**rule)) {
        bail!(
            "{rule} is a precondition: what it refuses has nothing to act on. Switched off, such an act is only \
            reported as counted and changes nothing, so a search can say nothing about it"
        );
    }
    let Some(subject) = &args.model else { return check_models(args, rules, Model::ALL, out) };
    let name = subject.to_string_lossy();
    match name.parse::<Model>() {
        Ok(model) => check_models(args, rules, &[model], out),
        Err(_) if subject.exists() || subject.extension().is_some() => {
            check_file(args, rules, subject, out)
        }
        Err(_) => bail!(
            "no model or file is named {name}{}",
            typed::suggestion(&name, Model::ALL.iter().map(|it| it.name()))
        ),
    }
}

fn check_models(
    args: &CheckArgs,
    rules: Rules,
    models: &[Model],
    out: &mut impl Write,
) -> anyhow::Result<Status> {
    let (base, mut bounds) = (args.rules.base(), args.bounds.bounds());
    ensure!(
        args.save.is_none(),
        "--save needs a scenario file; `explain finding/NAME --scenario FILE` saves a known finding"
    );
    ensure!(!bounds.pairs || bounds.twists.len() != 1, "--pairs needs two twists or more, or none");
    for (flag, model) in args.bounds.given().filter(|(_, model)| !models.contains(model)) {
        terminal::warn(format!("{flag} bounds only the model {model}, which is not searched"));
    }
    if let ([model], Some(port)) = (models, args.explore) {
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
    bounds.shard = args.shard.map_or((1, 1), |shard| (shard.index, shard.count));

    writeln!(out, "Checking {}.\n", args.rules.describe())?;
    let mut report = Report::new(&args.rules, bounds.liveness, args.shard);
    report.changes = (rules != base && args.shard.is_none()).then(Vec::new);
    for &model in models {
        let search = |rules: Rules| {
            with_progress(model.name(), |progress| model.check(rules, &bounds, progress))
        };
        let (found, findings) = (search(rules), surviving(model, rules.anp));
        text::model(&report, &found, out)?;
        if let Some(changes) = &mut report.changes {
            changes.extend(Change::between(&search(base), &found));
            changes.extend(Change::of_findings(&surviving(model, base.anp), &findings));
        }
        report.findings.extend(findings);
        report.models.push(found);
    }
    report.conclude(&args.report, out)
}

fn check_file(
    args: &CheckArgs,
    rules: Rules,
    path: &PathBuf,
    out: &mut impl Write,
) -> anyhow::Result<Status> {
    let (base, bounds) = (args.rules.base(), args.bounds.bounds());
    let others = [("--shard", args.shard.is_some()), ("--explore", args.explore.is_some())];
    let others = others.into_iter().filter(|(_, is_given)| *is_given).map(|(flag, _)| flag);
    if let Some(flag) = args
        .bounds
        .given()
        .map(|(flag, _)| flag)
        .filter(|flag| *flag != "--twist")
        .chain(others)
        .next()
    {
        bail!("{flag} is for the models, and not for a file, whose own terms are searched");
    }
    files::clear_reports(&args.report, &["json", "md"], &[path])?;
    let [scenario] = <[Scenario; 1]>::try_from(play::read(path)?).map_err(|many| {
        anyhow!(
            "{} stands for {} stories, and a search goes on from one",
            path.display(),
            many.len()
        )
    })?;
    let search = |rules: Rules| {
        let answer = with_progress("the file", |progress| {
            anp_models::inquire(&scenario, rules.anp, &bounds, progress)
        });
        answer.map_err(|mistake| play::in_file(path, &mistake))
    };

    // A step that has gone otherwise would start the search somewhere that its author did not mean.
    let played = scenario.play(&rules.anp).map_err(|mistake| play::in_file(path, &mistake))?;
    if let Some(failure) = played.failures.first() {
        bail!(
            "{} does not go as it says under {}: {failure}",
            path.display(),
            args.rules.describe()
        );
    }
    let Answer { models, counterexamples, .. } = search(rules)?;
    writeln!(out, "Checking {} under {}.\n", plain(path.display()), args.rules.describe())?;
    let mut report = Report::new(&args.rules, bounds.liveness, None);
    models.iter().try_for_each(|found| text::model(&report, found, out))?;
    if rules != base {
        let before: Vec<ModelReport> = search(base)?.models;
        report.changes = Some(
            before.iter().zip(&models).flat_map(|(was, is)| Change::between(was, is)).collect(),
        );
    }
    report.models = models;
    match &args.save {
        _ if counterexamples.is_empty() => {}
        Some(folder) => save(folder, &counterexamples, path, &args.rules, out)?,
        None => writeln!(out, "--save DIR writes each counterexample as a scenario.\n")?,
    }
    report.conclude(&args.report, out)
}

fn save(
    folder: &Path,
    scenarios: &[(&str, Scenario)],
    source: &PathBuf,
    rules: &RuleSwitches,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    for (name, scenario) in scenarios {
        let path = folder.join(format!("{name}.yaml"));
        files::clear_reports(std::slice::from_ref(&path), &["yaml"], &[source])?;
        files::write_report(&path, &scenario.to_string())?;
        writeln!(out, "Saved: anp-conform play {}{}", plain(path.display()), plain(rules.flags()))?;
    }
    Ok(writeln!(out)?)
}

fn with_progress<T>(subject: &str, search: impl FnOnce(&(dyn Fn(u64) + Sync)) -> T) -> T {
    let progress = Progress::new(None);
    let found = search(&|found| {
        progress.show(format!("{subject}: {} states so far", progress.advance(found)), false)
    });
    progress.clear();
    found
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
            ("--pairs", Model::Dispute, self.pairs),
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
        bounds.pairs = self.pairs;
        bounds
    }
}
