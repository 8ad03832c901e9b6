//! Fuzzing one adapter, batch after batch, until the runs or the time are up.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use anp_vectors::TestSuite;
use anp_vectors::generate::Repertoire;
use anyhow::{bail, ensure};

use super::blame::Class;
use super::excuses::Excuses;
use super::finding::Finding;
use super::oracle::{Oracle, Symptom};
use super::shrink::Shrunk;
use super::steering::{BATCH, Steering, Trial};
use super::{FuzzArgs, shrink, workers};
use crate::Status;
use crate::adapter::{Adapter, FaultKind, Stop};
use crate::progress::Progress;
use crate::terminal::{self, BAD, GOOD, STRONG, clipped, counted, plain};

/// A campaign ends once it has lost this many processes. A time-out is slow, and costs more.
const PATIENCE: usize = 100;
const TIME_OUT_COST: usize = 20;
/// It ends at this many findings too: that is enough to be going on with.
const MAX_FINDINGS: usize = 40;
/// How often a symptom is looked into, while no rule that is already blamed explains it.
const MAX_INQUIRIES: usize = 3;

pub(super) fn conduct<'a>(
    args: &'a FuzzArgs,
    suite: &'a TestSuite,
    adapter: Adapter<'a>,
    stop: &Stop,
    out: &mut impl Write,
) -> anyhow::Result<Status> {
    let implementation = &adapter.hello().implementation;
    let name = plain(clipped(format!("{} {}", implementation.name, implementation.version), 80));
    let mut campaign =
        Campaign::new(args, Excuses::new(args, suite)?, Repertoire::of(adapter.hello()))?;
    let mut oracles: Vec<_> =
        (1..args.jobs()).map(|_| Oracle { suite, adapter: adapter.sibling() }).collect();
    oracles.insert(0, Oracle { suite, adapter });

    let mut numbers = args.run_numbers();
    while campaign.reason_to_give_up().is_none() {
        let batch: Vec<_> = numbers.by_ref().take(BATCH).collect();
        let results = campaign.put(&batch, &mut oracles, stop);
        let (is_last, Some(oracle)) = (results.len() < BATCH, oracles.first_mut()) else { break };
        for (trial, symptom) in results {
            if campaign.reason_to_give_up().is_none() {
                campaign.record(&trial, symptom, oracle, out)?;
            }
        }
        if is_last {
            break;
        }
    }
    campaign.status.clear();
    campaign.summarize(&name, out)?;

    if stop.is_raised() {
        bail!("fuzzing was interrupted");
    }
    ensure!(campaign.runs > 0, "no run was made: give more --runs or --time, or fewer shards");
    let is_clean = campaign.unexcused() == 0 && campaign.reason_to_give_up().is_none();
    Ok(if is_clean { Status::AllIsWell } else { Status::Failures })
}

struct Campaign<'a> {
    args: &'a FuzzArgs,
    excuses: Excuses<'a>,
    steering: Steering,
    findings: Vec<Finding>,
    /// For each signature, the finding that each inquiry into it led to.
    inquiries: HashMap<String, Vec<usize>>,
    runs: u64,
    losses: usize,
    started: Instant,
    status: Progress,
}

impl<'a> Campaign<'a> {
    fn new(
        args: &'a FuzzArgs,
        excuses: Excuses<'a>,
        repertoire: Repertoire,
    ) -> anyhow::Result<Self> {
        Ok(Self {
            args,
            excuses,
            steering: Steering::new(args.seed, repertoire)?,
            findings: Vec::new(),
            inquiries: HashMap::new(),
            runs: 0,
            losses: 0,
            started: Instant::now(),
            status: Progress::new(None),
        })
    }

    /// Makes the runs of one batch, or as many of the first as there is time and patience for.
    fn put(
        &self,
        batch: &[u64],
        oracles: &mut [Oracle<'_>],
        stop: &Stop,
    ) -> Vec<(Trial, Option<Symptom>)> {
        let losses = AtomicUsize::new(self.losses);
        workers::in_order(oracles, batch, |oracle, number| {
            let is_late = self.args.time.is_some_and(|time| self.started.elapsed() >= time);
            if is_late || stop.is_raised() || losses.load(Ordering::Relaxed) >= PATIENCE {
                return None;
            }
            let trial = self.steering.trial(*number);
            let symptom = oracle.examine(&trial.probe);
            losses.fetch_add(symptom.as_ref().map_or(0, cost), Ordering::Relaxed);
            (!stop.is_raised()).then_some((trial, symptom))
        })
    }

    fn record(
        &mut self,
        trial: &Trial,
        symptom: Option<Symptom>,
        oracle: &mut Oracle<'_>,
        out: &mut impl Write,
    ) -> anyhow::Result<()> {
        self.runs += 1;
        self.steering.learn(trial);
        let findings = counted(self.findings.len(), "finding");
        self.status.show(format!("{}; {findings}", self.progress()), false);
        let Some(symptom) = symptom else { return Ok(()) };
        self.losses += cost(&symptom);

        let known = match self.known_cause(&symptom, oracle) {
            Some(known) => known,
            None => self.inquire(trial, symptom, oracle, out)?,
        };
        self.findings.get_mut(known).into_iter().for_each(|finding| finding.sightings += 1);
        Ok(())
    }

    /// The finding that `symptom` is one more sighting of.
    fn known_cause(&self, symptom: &Symptom, oracle: &Oracle<'_>) -> Option<usize> {
        let explains = |finding: &Finding| {
            finding.blame.rule.is_some_and(|rule| oracle.is_explained_by(rule, symptom))
        };
        self.findings.iter().position(explains).or_else(|| {
            let earlier = self.inquiries.get(&symptom.signature)?;
            let last = *earlier.last()?;
            let has_no_rule = self.findings.get(last)?.blame.rule.is_none();
            (has_no_rule || earlier.len() >= MAX_INQUIRIES).then_some(last)
        })
    }

    /// Shrinks a symptom and finds its cause, which is told and saved if it is new.
    fn inquire(
        &mut self,
        trial: &Trial,
        symptom: Symptom,
        oracle: &mut Oracle<'_>,
        out: &mut impl Write,
    ) -> anyhow::Result<usize> {
        self.status.show(format!("shrinking the input of run {}", trial.number), false);
        let signature = symptom.signature.clone();
        let Shrunk { script, symptom, is_complete } = shrink::shrink(oracle, trial, symptom);
        let blame = oracle.blame(&symptom);
        let mut finding = Finding::new(trial.number, symptom, is_complete, blame)?;
        finding.excuse = self.excuses.of(&finding);

        // An excused finding must not swallow one that has no excuse.
        let known = self.findings.iter().position(|known| {
            known.cause == finding.cause && (known.excuse.is_none() || finding.excuse.is_some())
        });
        let index = known.unwrap_or(self.findings.len());
        if known.is_none() {
            let files = finding.save(oracle.story(&script, &finding.case), self.args);
            let saved = files.as_deref().unwrap_or_default();
            self.status.suspend(|| finding.tell(saved, self.args, out))?;
            files?;
            self.findings.push(finding);
        }
        self.inquiries.entry(signature).or_default().push(index);
        Ok(index)
    }

    fn reason_to_give_up(&self) -> Option<&'static str> {
        let is_lost =
            (self.losses >= PATIENCE).then_some("the adapter crashed, hung or garbled too often");
        is_lost
            .or((self.unexcused() >= MAX_FINDINGS).then_some("that is enough findings to start on"))
    }

    fn unexcused(&self) -> usize {
        self.findings.iter().filter(|finding| finding.excuse.is_none()).count()
    }

    fn progress(&self) -> String {
        let (rules, transitions) = self.steering.reach();
        let (runs, rules) = (counted(self.runs as usize, "run"), counted(rules, "rule"));
        format!("{runs} reached {rules} and {}", counted(transitions, "transition"))
    }

    fn summarize(&self, name: &str, out: &mut impl Write) -> io::Result<()> {
        writeln!(
            out,
            "Fuzzed {STRONG}{name}{STRONG:#} against the reference, seed {}\n",
            self.args.seed
        )?;
        let row = |finding: &Finding| {
            vec![
                finding.blame.class.to_string(),
                finding.cause.clone(),
                finding.sightings.to_string(),
            ]
        };
        if !self.findings.is_empty() {
            let header = ["class", "cause", "runs"].map(String::from).into();
            let rows: Vec<_> = [header].into_iter().chain(self.findings.iter().map(row)).collect();
            writeln!(out, "{}\n", terminal::table(&rows, 2).join("\n"))?;
        }
        writeln!(out, "{}.", self.progress())?;
        if let Some(reason) = self.reason_to_give_up() {
            writeln!(out, "Fuzzing ended early: {reason}.")?;
        }
        let of =
            |class| self.findings.iter().filter(|finding| finding.blame.class == class).count();
        let style = if self.unexcused() == 0 { GOOD } else { BAD };
        let excused = match self.findings.len() - self.unexcused() {
            0 => String::new(),
            count => format!("; {count} excused"),
        };
        match self.findings.len() {
            0 if self.runs == 0 => Ok(()),
            0 => writeln!(out, "{GOOD}No findings{GOOD:#}"),
            all => writeln!(
                out,
                "{style}{}{style:#}: {}, {} on a convention, {} unattributed{excused}",
                counted(all, "finding"),
                counted(of(Class::SpecViolation), "spec violation"),
                of(Class::Convention),
                of(Class::Unattributed),
            ),
        }
    }
}

/// What a symptom takes from the campaign's patience.
fn cost(symptom: &Symptom) -> usize {
    match symptom.reply {
        Err(FaultKind::TimedOut) => TIME_OUT_COST,
        Err(FaultKind::Crashed | FaultKind::Garbled) => 1,
        _ => 0,
    }
}
