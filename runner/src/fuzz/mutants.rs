//! `fuzz --mutants`: how many wrong readings of the specification the fuzzer finds.
//!
//! An adapter's answers never steer, so every mutant would be given the same inputs. They are made
//! once, and put to each mutant's own process until one of them shows a symptom.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anp_harness::ReferenceAdapter;
use anp_reference::{Rule, Rulebook};
use anp_vectors::TestSuite;
use anp_vectors::generate::Repertoire;
use anyhow::{bail, ensure};
use rayon::prelude::*;

use super::FuzzArgs;
use super::oracle::Oracle;
use super::reference::Reference;
use super::steering::{BATCH, Steering, Trial};
use crate::Status;
use crate::adapter::{self, Adapter, Stop};
use crate::terminal::{self, BAD, GOOD};

/// How many batches each process is given, so that starting it costs little beside them.
const BATCHES_PER_ROUND: usize = 4;
/// The share of the mutants that must be found.
const GOAL_PERCENT: usize = 90;

pub(super) fn measure(
    args: &FuzzArgs,
    suite: &TestSuite,
    rules: Rulebook,
    stop: &'static Stop,
    out: &mut impl Write,
) -> anyhow::Result<Status> {
    let mutants: Vec<_> = Rule::ALL.iter().copied().filter(|rule| rule.is_switchable()).collect();
    let mut steering = Steering::new(args.seed, Repertoire::of(&ReferenceAdapter::new().hello()))?;
    let (mut numbers, pool) = (args.run_numbers().peekable(), adapter::pool(args.jobs())?);
    let (mut found, mut runs) = (BTreeMap::new(), 0);

    while numbers.peek().is_some() && found.len() < mutants.len() {
        let mut trials = Vec::new();
        for _ in 0..BATCHES_PER_ROUND {
            let batch: Vec<_> = numbers.by_ref().take(BATCH).collect();
            let trial =
                |reference: &mut Reference, number: &u64| steering.trial(*number, reference);
            let halves = batch.par_iter().with_min_len(BATCH / 2);
            let made: Vec<_> =
                pool.install(|| halves.map_init(|| Reference::new(rules), trial).collect());
            made.iter().for_each(|trial| steering.learn(trial));
            trials.extend(made);
        }
        let alive: Vec<_> =
            mutants.iter().copied().filter(|rule| !found.contains_key(rule)).collect();
        let hunts = alive.par_iter().map(|rule| hunt(*rule, &trials, args, suite, rules, stop));
        let catches: Vec<_> = pool.install(|| hunts.collect());
        ensure!(!stop.is_raised(), "the measurement was interrupted");
        for (rule, catch) in alive.into_iter().zip(catches) {
            found.extend(catch?.map(|run| (rule, run)));
        }
        runs += trials.len();
        let _ = writeln!(io::stderr(), "{runs} runs: {} of {} found", found.len(), mutants.len());
    }

    let row = |rule: &Rule| {
        vec![rule.to_string(), found.get(rule).map_or("survived".into(), u64::to_string)]
    };
    let header = vec!["without".into(), "found in run".into()];
    let rows: Vec<_> = [header].into_iter().chain(mutants.iter().map(row)).collect();
    writeln!(out, "{}\n", terminal::table(&rows, 1).join("\n"))?;
    let is_enough = found.len() * 100 >= mutants.len() * GOAL_PERCENT;
    let style = if is_enough { GOOD } else { BAD };
    let (found, all, seed) = (found.len(), mutants.len(), args.seed);
    writeln!(
        out,
        "{style}{found} of {all} mutants found{style:#} within {runs} runs each, seed {seed}; the goal is {GOAL_PERCENT}%"
    )?;
    Ok(if is_enough { Status::AllIsWell } else { Status::Failures })
}

/// The first of `trials` to which the reference without `rule` gives a wrong answer.
fn hunt(
    rule: Rule,
    trials: &[Trial],
    args: &FuzzArgs,
    suite: &TestSuite,
    rules: Rulebook,
    stop: &'static Stop,
) -> anyhow::Result<Option<u64>> {
    let launcher = args.adapter.reference(&["--without", rule.id()], stop)?;
    let mut oracle = Oracle::new(suite, rules, vec![Adapter::require(&launcher)?]);
    for trial in trials {
        match oracle.put(trial) {
            Some(symptom) if symptom.reply.is_ok() => return Ok(Some(trial.number)),
            // A busy machine must not pass for a catch.
            Some(symptom) => {
                bail!("without {rule}, run {} got no result: {}", trial.number, symptom.message)
            }
            None => {}
        }
    }
    Ok(None)
}
