//! `interop`: tells stories over every assignment of some adapters to their roles.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, num::NonZeroUsize};

use anp_reference::Capability;
use anp_vectors::features::Features;
use anp_vectors::{Case, Scenario, TestSuite};
use anyhow::{Context, ensure};
use clap::Args;

use super::outcome::{Outcome, Verdict};
use super::report::{Declared, Report};
use super::selection::{Options, Selection};
use super::{conclude, formats, pool, saved};
use crate::adapter::{self, Adapter, Orphans, Patience, Stop, quoted};
use crate::terminal::{self, plain};
use crate::{Status, acting, files, play};

/// Each adapter is known by a letter.
const LETTERS: &[u8] = b"ABCDEFGH";
const MOST_ASSIGNMENTS: usize = 4096;

#[derive(Args)]
pub(crate) struct InteropArgs {
    /// Scenario files. Their roles are the actors under `as`, or else all who sign [default: the built-in stories]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The command that starts an adapter; give two or more
    #[arg(long, value_name = "COMMAND", required = true)]
    adapter: Vec<String>,
    /// Tell only the assignments whose id matches; repeatable
    #[arg(long, value_name = "GLOB")]
    only: Vec<String>,
    /// Write a report to this .json, .xml, .md or .html file; repeatable
    #[arg(long, value_name = "FILE")]
    report: Vec<PathBuf>,
    /// Save each History in this folder [default: NAME-histories, beside the first report]
    #[arg(long, value_name = "DIR")]
    histories: Option<PathBuf>,
    /// How many stories to tell at once [default: one per core, at most 8]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    patience: Patience,
}

/// A story, and the index of the adapter in each of its roles.
struct Assignment {
    story: String,
    scenario: Scenario,
    seats: Vec<usize>,
}

pub(crate) fn interop(args: &InteropArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let (stop, count) = (Stop::on_interrupt()?, args.adapter.len());
    ensure!(
        (2..=LETTERS.len()).contains(&count),
        "give --adapter from 2 to {} times",
        LETTERS.len()
    );
    files::clear_reports(&args.report, formats::EXTENSIONS, &Vec::from_iter(&args.files))?;
    let folder = args.histories_folder();
    if let Some(folder) = &folder {
        files::try_creating(&folder.join("history.json")).with_context(|| cannot_save(folder))?;
    }
    let (cases, assignments) = assignments(stories(&args.files)?, count)?;
    let options =
        Options { only: args.only.clone(), interop: true, strict: true, ..Options::default() };
    let selection @ Selection { suite, .. } = &Selection::of(options, cases)?;

    let _orphans = Orphans::adopt();
    let launchers = args.adapter.iter().map(|command| args.patience.launcher(command, stop));
    let launchers = launchers.collect::<anyhow::Result<Vec<_>>>().context("--adapter")?;
    let mut adapters = Vec::new();
    for (seat, launcher) in launchers.iter().enumerate() {
        adapters.push(greet(launcher).with_context(|| format!("adapter {}", letter(seat)))?);
    }
    let declared = together(&adapters).context("no adapter is named")?;
    let siblings = |_| Vec::from_iter(adapters.iter().map(Adapter::sibling));
    let mut crews = Vec::from_iter((1..adapter::jobs(args.jobs)).map(siblings));
    crews.insert(0, adapters);

    let unsaved = std::sync::OnceLock::new();
    let (verdicts, ending) = pool::run(
        suite,
        &selection.cases(None),
        crews,
        |case, adapters| {
            let Some(assignment) = assignments.get(&case.id) else {
                return Verdict::new(case, Outcome::NotRun);
            };
            let (mut verdict, history) = assignment.tell(case, suite, adapters);
            if let (Some(folder), Some(history)) = (&folder, history) {
                let path =
                    folder.join(case.id.trim_start_matches("interop/").replace('/', "-") + ".json");
                match fs::write(&path, format!("{history:#}\n")) {
                    Ok(()) => verdict.history = Some(path.display().to_string()),
                    Err(error) => _ = unsaved.set(format!("{}: {error}", cannot_save(folder))),
                }
            }
            verdict
        },
        stop,
    )?;

    let matrix = matrix(&verdicts, &assignments, count);
    let mut report = Report::new(selection, Some(declared), verdicts, ending)?;
    (report.matrix, report.error) = (Some(matrix), unsaved.into_inner());
    conclude(&mut report, &args.report, &|case| args.rerun(case), out)
}

impl InteropArgs {
    fn histories_folder(&self) -> Option<PathBuf> {
        let beside = |report: &PathBuf| {
            let mut name = report.with_extension("").into_os_string();
            name.push("-histories");
            PathBuf::from(name)
        };
        self.histories.clone().or(self.report.first().map(beside))
    }

    fn rerun(&self, case: &Case) -> String {
        let files = String::from_iter(
            self.files.iter().map(|file| format!(" {}", quoted(file.as_os_str()))),
        );
        let adapters = String::from_iter(
            self.adapter.iter().map(|it| format!(" --adapter {}", quoted(it.as_ref()))),
        );
        format!("anp-conform interop{files} --only {}{adapters}{}", case.id, self.patience.words())
    }
}

fn cannot_save(folder: &Path) -> String {
    format!("cannot save Histories in {}", folder.display())
}

fn letter(seat: usize) -> char {
    LETTERS.get(seat).map_or('?', |letter| char::from(*letter))
}

fn greet(launcher: &adapter::Launcher) -> anyhow::Result<Adapter<'_>> {
    let adapter = Adapter::require(launcher)?;
    ensure!(
        adapter.hello().declares(Capability::Acting),
        "{} does not declare `acting`",
        adapter.name()
    );
    if !adapter.hello().declares(Capability::Contracting)
        && !adapter.hello().declares(Capability::Notarization)
    {
        terminal::warn(format!(
            "{} does not replay, so it is not asked how a story ends",
            adapter.name()
        ));
    }
    Ok(adapter)
}

/// All the adapters as the one implementation that a report is about.
fn together(adapters: &[Adapter<'_>]) -> Option<Declared> {
    let mut declared = Declared::by(adapters.first()?);
    let names =
        adapters.iter().enumerate().map(|(seat, it)| format!("{} = {}", letter(seat), it.name()));
    declared.implementation.name = Vec::from_iter(names).join(", ");
    declared.implementation.version.clear();
    declared.capabilities = vec![Capability::Acting.to_string()];
    declared.warnings = adapters.iter().flat_map(Adapter::oversights).cloned().collect();
    Some(Declared { features: None, profile: None, ..declared })
}

/// Each with the start of its id. A story's own id follows that.
fn stories(paths: &[PathBuf]) -> anyhow::Result<Vec<(String, Scenario)>> {
    if paths.is_empty() {
        return Ok(anp_vectors::acting::interop()?
            .into_iter()
            .map(|story| ("interop".into(), story))
            .collect());
    }
    let mut stories = Vec::new();
    for path in paths {
        let prefix =
            format!("interop/{}", saved::id_of(path.file_name().unwrap_or_default().as_ref()));
        for mut story in play::read(path)? {
            if story.acted().is_empty() {
                story = story
                    .acted_as(story.signers().map_err(|mistake| play::in_file(path, &mistake))?);
            }
            ensure!(!story.acted().is_empty(), "{}: nobody signs anything in it", path.display());
            acting::try_out(&story).map_err(|mistake| play::in_file(path, &mistake))?;
            stories.push((prefix.clone(), story));
        }
    }
    Ok(stories)
}

fn assignments(
    stories: Vec<(String, Scenario)>,
    adapters: usize,
) -> anyhow::Result<(Vec<Case>, HashMap<String, Assignment>)> {
    let (mut cases, mut assignments) = (Vec::new(), HashMap::new());
    for (prefix, scenario) in stories {
        let mut case = Scenario::into_cases(vec![scenario.clone()], &prefix)?
            .pop()
            .context("a story is one case")?;
        let (story, roles) = (case.id.clone(), scenario.acted());
        let ways =
            adapters.checked_pow(roles.len().try_into()?).filter(|ways| *ways <= MOST_ASSIGNMENTS);
        let ways = ways.with_context(|| {
            format!("{story} has over {MOST_ASSIGNMENTS} assignments; name fewer roles under `as`")
        })?;
        (case.twin, case.section) = (None, String::new());
        for number in 0..ways {
            let digits = std::iter::successors(Some(number), |rest| Some(rest / adapters));
            let mut seats = Vec::from_iter(digits.take(roles.len()).map(|rest| rest % adapters));
            seats.reverse();
            let who =
                roles.iter().zip(&seats).map(|(role, seat)| format!("{} as {role}", letter(*seat)));
            case.id = format!(
                "{story}/{}",
                String::from_iter(seats.iter().map(|seat| letter(*seat).to_ascii_lowercase()))
            );
            case.summary = plain(
                format!("{} With {}.", scenario.summary(), Vec::from_iter(who).join(", "))
                    .trim_start(),
            );
            cases.push(case.clone());
            let assignment = Assignment { story: story.clone(), scenario: scenario.clone(), seats };
            ensure!(
                assignments.insert(case.id.clone(), assignment).is_none(),
                "two stories have the id {story}"
            );
        }
    }
    Ok((cases, assignments))
}

impl Assignment {
    fn seat(&self, actor: &str) -> usize {
        let mut seats = self.scenario.acted().iter().zip(&self.seats);
        seats.find(|(role, _)| *role == actor).map_or(0, |(_, seat)| *seat)
    }

    /// Also gives the History, as far as it went, unless that is empty.
    fn tell<'a>(
        &self,
        case: &'a Case,
        suite: &TestSuite,
        adapters: &mut [Adapter<'_>],
    ) -> (Verdict<'a>, Option<serde_json::Value>) {
        let seated = self.seats.iter().filter_map(|seat| adapters.get(*seat));
        let declared =
            seated.fold(Features::ALL, |all, it| all.shared_with(Features::declared(it.hello())));
        let mut history = None;
        let verdict =
            Verdict::needing(case, acting::features(&self.scenario, &[]), declared, || {
                let performed = acting::perform(&self.scenario, adapters, |actor| self.seat(actor));
                let verdict = Verdict::of_performance(case, &performed);
                let Ok(Some(acting::Performed { performance, .. })) = performed else {
                    return verdict;
                };
                history = Some(performance.history).filter(|it| it.pointer("/ledger/0").is_some());
                match performance.outcome {
                    Ok(ending) => agreement(case, &ending, suite, adapters),
                    Err(flaw) => blamed(verdict, self.seat(&flaw.actor), "acting"),
                }
            });
        (verdict, history)
    }
}

/// Every adapter that can replay the History must count all of it, and come to the same end.
fn agreement<'a>(
    case: &'a Case,
    ending: &Case,
    suite: &TestSuite,
    adapters: &mut [Adapter<'_>],
) -> Verdict<'a> {
    for (seat, adapter) in adapters.iter_mut().enumerate() {
        let Some(exchange) = suite.exchange(ending, adapter.hello()) else { continue };
        let verdict = match adapter.call(&ending.method, exchange.params()) {
            Ok(result) => Verdict::of_result(case, &exchange, &result),
            Err(fault) => Verdict::of_fault(case, &fault),
        };
        if verdict.outcome != Outcome::Pass {
            return blamed(verdict, seat, "replaying");
        }
    }
    Verdict::new(case, Outcome::Pass)
}

fn blamed<'a>(verdict: Verdict<'a>, seat: usize, activity: &str) -> Verdict<'a> {
    let named = |text: &Option<String>| {
        text.as_ref().map(|text| format!("{}, {activity}: {text}", letter(seat)))
    };
    Verdict { message: named(&verdict.message), cause: named(&verdict.cause), ..verdict }
}

/// A row for each story, and a column for each pair of adapters in its first two roles.
fn matrix(
    verdicts: &[Verdict<'_>],
    assignments: &HashMap<String, Assignment>,
    adapters: usize,
) -> Vec<Vec<String>> {
    let pairs = Vec::from_iter(
        (0..adapters).flat_map(|first| (0..adapters).map(move |second| [first, second])),
    );
    let header =
        pairs.iter().map(|[first, second]| format!("{} with {}", letter(*first), letter(*second)));
    let mut rows = vec![Vec::from_iter(["story".into()].into_iter().chain(header))];
    let told = Vec::from_iter(
        verdicts.iter().filter_map(|it| Some((assignments.get(&it.case.id)?, it.outcome))),
    );
    for story in told.chunk_by(|(one, _), (next, _)| one.story == next.story) {
        let cell = |pair: &[usize; 2]| {
            let is_theirs = |it: &Assignment| it.seats.iter().cycle().take(2).eq(pair);
            let theirs = story
                .iter()
                .filter(|(it, outcome)| is_theirs(it) && *outcome != Outcome::Unsupported);
            match (
                theirs.clone().filter(|(_, outcome)| *outcome == Outcome::Pass).count(),
                theirs.count(),
            ) {
                (_, 0) => "-".into(),
                (passed, all) => format!("{passed}/{all}"),
            }
        };
        let name =
            story.iter().take(1).map(|(it, _)| it.story.trim_start_matches("interop/").to_owned());
        rows.push(name.chain(pairs.iter().map(cell)).collect());
    }
    rows
}
