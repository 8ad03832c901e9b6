//! `play`: tells scenarios on the reference, and checks what they expect.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anp_reference::Rulebook;
use anp_vectors::scenario::{Failure, Played, Report};
use anp_vectors::{Mistake, Scenario};
use anyhow::{Context, anyhow, bail, ensure};
use clap::Args;
use globset::Glob;

use crate::switches::RuleSwitches;
use crate::terminal::{BAD, GOOD, NOTABLE, STRONG, clipped, plain};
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
    /// Say only which expectations fail
    #[arg(long, short)]
    quiet: bool,
    #[command(flatten)]
    rules: RuleSwitches,
}

pub(crate) fn play(args: &PlayArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let (stories, rules) = (chosen(args)?, args.rules.rules()?.anp);
    if let Some(path) = &args.history {
        require_one_history(&stories, path)?;
    }
    if rules != Rulebook::STANDARD {
        writeln!(out, "{NOTABLE}Under {}.{NOTABLE:#}\n", args.rules.describe())?;
    }

    let mut failed = 0;
    for (file, scenario) in &stories {
        let played = scenario.play(&rules).map_err(|mistake| in_file(file, &mistake))?;
        if let Some(path) = &args.history {
            fs::write(path, format!("{:#}\n", played.params))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        let title = plain(format!("{} {}", file.display(), scenario.id()).trim_end());
        if !args.quiet {
            writeln!(out, "{STRONG}{title}{STRONG:#}")?;
            tell(scenario, &played, out)?;
        }
        if !played.failures.is_empty() {
            failed += 1;
            writeln!(out, "{BAD}FAIL{BAD:#} {title}")?;
            played.failures.iter().try_for_each(|failure| complain(file, failure, out))?;
            writeln!(out)?;
        }
    }
    let style = if failed == 0 { GOOD } else { BAD };
    writeln!(out, "{style}{} passed, {failed} failed{style:#}", stories.len() - failed)?;
    Ok(if failed == 0 { Status::AllIsWell } else { Status::Failures })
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

fn tell(scenario: &Scenario, played: &Played, out: &mut impl Write) -> io::Result<()> {
    if !scenario.summary().is_empty() {
        writeln!(out, "{}", plain(scenario.summary()))?;
    }
    writeln!(out)?;
    match &played.report {
        Report::Replay(replay) => drop(timeline::print(replay, false, out)?),
        Report::Settlement(report) => timeline::calls(&played.params, report, out)?,
        _ => {}
    }
    writeln!(out)
}

fn complain(file: &Path, failure: &Failure, out: &mut impl Write) -> io::Result<()> {
    let line = failure.line.map(|line| format!(":{line}")).unwrap_or_default();
    writeln!(out, "  {}{line}: {}", plain(file.display()), plain(clipped(failure, 600)))
}
