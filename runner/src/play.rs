//! `play`: tells scenarios on the reference, and checks what they expect.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, slice};

use anp_reference::{Capability, Rulebook};
use anp_vectors::scenario::{Failure, Performance, Played, Report};
use anp_vectors::{Mistake, Scenario};
use anyhow::{Context, anyhow, bail, ensure};
use clap::Args;
use globset::Glob;
use serde_json::Value;

use crate::acting::{self, Performed};
use crate::adapter::{Adapter, AdapterArgs, FaultKind, Orphans, Stop};
use crate::switches::RuleSwitches;
use crate::terminal::{self, BAD, GOOD, NOTABLE, STRONG, clipped, plain};
use crate::{Status, files, timeline, typed};

#[derive(Args)]
pub(crate) struct PlayArgs {
    /// Scenario files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Play only the stories whose id matches
    #[arg(long, value_name = "GLOB")]
    only: Option<Glob>,
    /// Save the story's signed History to this file, for `verify` or an adapter
    #[arg(long, value_name = "OUT")]
    history: Option<PathBuf>,
    /// Have the adapter play this actor; repeatable [default: those that the story names under `as`]
    #[arg(long = "as", value_name = "ROLE")]
    roles: Vec<String>,
    /// Say only which expectations fail
    #[arg(long, short)]
    quiet: bool,
    #[command(flatten)]
    rules: RuleSwitches,
    #[command(flatten)]
    adapter: AdapterArgs,
}

pub(crate) fn play(args: &PlayArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let (stories, rules) = (chosen(args)?, args.rules.rules()?.anp);
    if let Some(path) = &args.history {
        require_one_history(&stories, path)?;
    }
    if rules != Rulebook::STANDARD {
        writeln!(out, "{NOTABLE}Under {}.{NOTABLE:#}\n", args.rules.describe())?;
    }

    let is_acted = stories.iter().any(|(_, scenario)| !scenario.acted().is_empty());
    ensure!(
        !is_acted || rules == Rulebook::STANDARD,
        "an agent plays only under the standard rules"
    );
    let launcher = is_acted.then(|| args.adapter.launcher(Stop::on_interrupt()?)).transpose()?;
    let _orphans = is_acted.then(Orphans::adopt);
    let mut agent = launcher.as_ref().map(Adapter::require).transpose()?;
    agent.iter().flat_map(Adapter::oversights).for_each(terminal::warn);

    let mut failed = 0;
    for (file, scenario) in &stories {
        let Told { params, report, faults } =
            match agent.as_mut().filter(|_| !scenario.acted().is_empty()) {
                Some(agent) => with_an_agent(file, scenario, agent)?,
                None => alone(file, scenario, &rules)?,
            };
        if let Some(path) = &args.history {
            fs::write(path, format!("{params:#}\n"))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        let title = plain(format!("{} {}", file.display(), scenario.id()).trim_end());
        if !args.quiet {
            writeln!(out, "{STRONG}{title}{STRONG:#}")?;
            tell(scenario, &params, &report, out)?;
        }
        if !faults.is_empty() {
            failed += 1;
            writeln!(out, "{BAD}FAIL{BAD:#} {title}\n{}\n", faults.join("\n"))?;
        }
    }
    let style = if failed == 0 { GOOD } else { BAD };
    writeln!(out, "{style}{} passed, {failed} failed{style:#}", stories.len() - failed)?;
    Ok(if failed == 0 { Status::AllIsWell } else { Status::Failures })
}

/// A story as far as it went.
struct Told {
    params: Value,
    report: Report,
    /// Ready to be printed.
    faults: Vec<String>,
}

fn alone(file: &Path, scenario: &Scenario, rules: &Rulebook) -> anyhow::Result<Told> {
    let Played { params, report, failures, .. } =
        scenario.play(rules).map_err(|mistake| in_file(file, &mistake))?;
    let complaint = |failure: &Failure| {
        let line = failure.line.map(|line| format!(":{line}")).unwrap_or_default();
        format!("  {}{line}: {}", plain(file.display()), plain(clipped(failure, 600)))
    };
    Ok(Told { params, report, faults: failures.iter().map(complaint).collect() })
}

fn with_an_agent(
    file: &Path,
    scenario: &Scenario,
    agent: &mut Adapter<'_>,
) -> anyhow::Result<Told> {
    let (name, roles) = (agent.name(), plain(scenario.acted().join(" and ")));
    ensure!(agent.hello().declares(Capability::Acting), "{name} does not declare `acting`");
    let performed = acting::perform(scenario, slice::from_mut(agent), |_| 0)
        .map_err(|mistake| in_file(file, &mistake))?;
    let Performed { performance: Performance { history, replay, outcome }, fault } = performed
        .with_context(|| {
            format!("{name} has too few identities in the roles and the suite of {roles}")
        })?;
    ensure!(
        fault.as_ref().is_none_or(|fault| fault.kind != FaultKind::Stopped),
        "the story was interrupted"
    );
    let accounts = fault
        .map(|fault| fault.to_string())
        .into_iter()
        .chain(outcome.err().map(|flaw| flaw.account));
    let faults = accounts.map(|account| terminal::lines(&account, "  ")).collect();
    Ok(Told { params: history, report: Report::Replay(replay), faults })
}

pub(crate) fn read(path: &Path) -> anyhow::Result<Vec<Scenario>> {
    let bytes = files::read(path)?;
    let text = files::text(&bytes).with_context(|| format!("cannot read {}", path.display()))?;
    Scenario::read_all(&text).map_err(|mistake| in_file(path, &mistake))
}

pub(crate) fn in_file(path: &Path, mistake: &Mistake) -> anyhow::Error {
    anyhow!("{}:{}", plain(path.display()), plain(clipped(mistake, 600)))
}

/// Every file is read before any is played, so that a slip in the last is not found last.
fn chosen(args: &PlayArgs) -> anyhow::Result<Vec<(&Path, Scenario)>> {
    let mut stories = Vec::new();
    for file in &args.files {
        stories.extend(read(file)?.into_iter().map(|scenario| (file.as_path(), scenario)));
    }
    if let Some(glob) = &args.only {
        let matcher = glob.compile_matcher();
        let ids = || stories.iter().map(|(_, scenario)| scenario.id()).filter(|id| !id.is_empty());
        let nearest = || typed::suggestion(glob.glob(), ids());
        ensure!(ids().any(|id| matcher.is_match(id)), "no story matches {glob}{}", nearest());
        stories.retain(|(_, scenario)| matcher.is_match(scenario.id()));
    }
    for (file, scenario) in &mut stories {
        // A misspelt actor is a stranger, whose refusal could pass for the one that was meant.
        if let Some((one, other)) = typed::lookalikes(&scenario.signers().unwrap_or_default()) {
            let file = file.display();
            terminal::warn(plain(format!(
                "{file}: {one} and {other} are two actors; is one misspelt?"
            )));
        }
        if !args.roles.is_empty() {
            *scenario = scenario.acted_as(args.roles.clone());
        }
        if scenario.acted().is_empty() {
            // It would pass, and the adapter would never have been asked.
            ensure!(
                !args.adapter.names_one(),
                "{}: say with --as whom the adapter plays",
                file.display()
            );
        } else {
            acting::try_out(scenario).map_err(|mistake| in_file(file, &mistake))?;
        }
    }
    Ok(stories)
}

fn require_one_history(stories: &[(&Path, Scenario)], out: &Path) -> anyhow::Result<()> {
    let [(file, scenario)] = stories else {
        bail!(
            "--history saves one story, and there are {}; pick one by its id with --only",
            stories.len()
        );
    };
    ensure!(scenario.method() == "replay", "a story that is told to the contract has no History");
    let place = |path| fs::canonicalize(path).ok();
    ensure!(place(out) != place(*file), "--history would overwrite the scenario itself");
    Ok(())
}

fn tell(
    scenario: &Scenario,
    params: &Value,
    report: &Report,
    out: &mut impl Write,
) -> io::Result<()> {
    if !scenario.summary().is_empty() {
        writeln!(out, "{}", plain(scenario.summary()))?;
    }
    writeln!(out)?;
    match report {
        Report::Replay(replay) => drop(timeline::print(replay, false, out)?),
        Report::Settlement(report) => timeline::calls(params, report, out)?,
        _ => {}
    }
    writeln!(out)
}
