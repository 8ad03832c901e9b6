//! Fuzzing one adapter, batch after batch, until the runs or the time are up.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use anp_vectors::generate::Repertoire;
use anyhow::{bail, ensure};
use rayon::prelude::*;

use super::blame::Class;
use super::excuses::Excuses;
use super::finding::Finding;
use super::oracle::Oracle;
use super::shrink::Shrunk;
use super::steering::{BATCH, Steering, Trial};
use super::symptom::Symptom;
use super::{FuzzArgs, shrink};
use crate::Status;
use crate::adapter::{self, Adapter, FaultKind, Stop};
use crate::progress::Progress;
use crate::terminal::{self, BAD, GOOD, STRONG, counted};

/// A campaign ends once it has lost this many processes. A time-out is slow, and costs more.
const PATIENCE: usize = 100;
const TIME_OUT_COST: usize = 20;
/// It ends at this many findings too: that is enough to be going on with.
const MAX_FINDINGS: usize = 40;
/// How often a symptom is looked into, while no rule that is already blamed explains it.
const MAX_INQUIRIES: usize = 3;

pub(super) fn conduct<'a>(
    args: &'a FuzzArgs,
    oracle: Oracle<'a>,
    stop: &Stop,
    out: &mut impl Write,
) -> anyhow::Result<Status> {
    let names = Vec::from_iter(oracle.adapters.iter().map(Adapter::name));
    let mut campaign = Campaign::new(args, Excuses::new(args, oracle.suite)?, oracle.repertoire())?;
    let mut oracles = Vec::from_iter((1..args.jobs()).map(|_| Mutex::new(oracle.sibling())));
    oracles.insert(0, Mutex::new(oracle));
    let pool = adapter::pool(args.jobs())?;

    let mut numbers = args.run_numbers();
    while campaign.reason_to_give_up().is_none() {
        let batch: Vec<_> = numbers.by_ref().take(BATCH).collect();
        let results = pool.install(|| campaign.put(&batch, &oracles, stop));
        let is_last = results.len() < BATCH;
        let oracle = oracles[0].get_mut().unwrap_or_else(PoisonError::into_inner);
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
    campaign.summarize(&names, out)?;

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
    /// For each adapter and signature, the finding that each inquiry into it led to.
    inquiries: HashMap<(usize, String), Vec<usize>>,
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
        oracles: &[Mutex<Oracle<'_>>],
        stop: &Stop,
    ) -> Vec<(Trial, Option<Symptom>)> {
        let losses = AtomicUsize::new(self.losses);
        let run = |number: &u64| {
            let is_late = self.args.time.is_some_and(|time| self.started.elapsed() >= time);
            if is_late || stop.is_raised() || losses.load(Ordering::Relaxed) >= PATIENCE {
                return None;
            }
            let mut oracle = oracles.get(rayon::current_thread_index()?)?.lock().ok()?;
            let trial = self.steering.trial(*number, &mut oracle.reference);
            let symptom = oracle.put(&trial);
            losses.fetch_add(symptom.as_ref().map_or(0, cost), Ordering::Relaxed);
            (!stop.is_raised()).then_some((trial, symptom))
        };
        // A bridge hands the runs out in order, so those that are made are the first.
        let mut results: Vec<_> = batch.iter().par_bridge().filter_map(run).collect();
        results.sort_by_key(|(trial, _)| trial.number);
        results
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
        // A broken promise must not pass for a sighting of something milder.
        let is_as_grave = |finding: &Finding| {
            finding.symptom.adapter == symptom.adapter
                && (symptom.breach.is_none() || finding.blame.class == Class::SpecViolation)
        };
        let explains = |finding: &Finding| {
            is_as_grave(finding)
                && finding.blame.rule.is_some_and(|rule| oracle.is_explained_by(&[rule], symptom))
        };
        if let Some(known) = self.findings.iter().position(explains) {
            return Some(known);
        }
        let earlier = self.inquiries.get(&(symptom.adapter, symptom.signature.clone()))?;
        (earlier.len() >= MAX_INQUIRIES || symptom.reply.is_err()).then_some(*earlier.last()?)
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
        let (adapter, signature) = (symptom.adapter, symptom.signature.clone());
        let Shrunk { script, symptom, is_complete } = shrink::shrink(oracle, trial, symptom);
        let blame = oracle.blame(&symptom, is_complete);
        let mut finding = Finding::new(trial.number, symptom, is_complete, blame)?;
        finding.excuse = self.excuses.of(&finding, oracle);

        // A finding must not swallow one that is graver, or that has no excuse where it has one.
        let known = self.findings.iter().position(|known| {
            (known.symptom.adapter, &known.cause) == (adapter, &finding.cause)
                && (known.blame.class == Class::SpecViolation
                    || finding.blame.class != Class::SpecViolation)
                && (known.excuse.is_none() || finding.excuse.is_some())
        });
        let index = known.unwrap_or(self.findings.len());
        if known.is_none() {
            let files = finding.save(oracle.story(&script, &finding.case, adapter), self.args);
            let saved = files.as_deref().unwrap_or_default();
            self.status.suspend(|| finding.tell(saved, self.args, out))?;
            files?;
            self.findings.push(finding);
        }
        self.inquiries.entry((adapter, signature)).or_default().push(index);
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
        let [rules, transitions, pairs] = self.steering.reach();
        let (runs, rules) = (counted(self.runs as usize, "run"), counted(rules, "rule"));
        let (transitions, pairs) = (counted(transitions, "transition"), counted(pairs, "pair"));
        format!("{runs} reached {rules}, {transitions} and {pairs} of landmarks")
    }

    fn summarize(&self, names: &[String], out: &mut impl Write) -> io::Result<()> {
        let (name, peer) = (&names[0], names.get(1).map_or("the reference", String::as_str));
        writeln!(out, "Fuzzed {STRONG}{name}{STRONG:#} against {peer}, seed {}\n", self.args.seed)?;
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
