//! Spreading the cases over long-lived adapter processes.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use anp_reference::Capability;
use anp_vectors::{Case, TestSuite};

use super::culprit::Culprits;
use super::outcome::{Outcome, Verdict};
use super::report::Ending;
use crate::adapter::{self, FaultKind, Stop};
use crate::progress::Progress;

/// A run is hopeless after this many lost processes in a row. A time-out is slow, and costs more.
const BUDGET: usize = 20;
const TIME_OUT_COST: usize = 4;
const CASES_PER_LINE: u64 = 1000;

/// Gives a verdict for each of `cases`, in their order. Their twins are run too, selected or not.
/// Each of `adapters` gets a thread.
pub(super) fn run<'a, A: Send>(
    suite: &'a TestSuite,
    cases: &[&'a Case],
    mut adapters: Vec<A>,
    put: impl for<'c> Fn(&'c Case, &mut A) -> Verdict<'c> + Sync,
    stop: &Stop,
) -> anyhow::Result<(Vec<Verdict<'a>>, Ending)> {
    let needed: HashSet<&String> =
        cases.iter().flat_map(|case| case.twin.iter().chain([&case.id])).collect();
    let queue: Vec<&Case> = suite.cases().iter().filter(|case| needed.contains(&case.id)).collect();
    let (next, culprits) = (AtomicUsize::new(0), Culprits::new(suite));
    adapters.truncate(queue.len().max(1));

    let progress = Progress::new(Some(queue.len()));
    let mut verdicts = HashMap::new();
    let (mut spent, mut failing) = (0, 0);
    adapter::pool(adapters.len())?.in_place_scope(|scope| {
        let (done, finished) = mpsc::channel();
        for mut adapter in adapters {
            let (done, queue, next, culprits, put) = (done.clone(), &queue, &next, &culprits, &put);
            scope.spawn(move |_| {
                while let Some(case) = queue.get(next.fetch_add(1, Ordering::Relaxed)) {
                    if stop.is_raised() {
                        break;
                    }
                    let mut verdict = put(case, &mut adapter);
                    culprits.explain(&mut verdict, |case| put(case, &mut adapter).outcome);
                    if done.send(verdict).is_err() {
                        break;
                    }
                }
            });
        }
        drop(done);

        for verdict in finished {
            if spent < BUDGET {
                spent = cost(&verdict).map_or(0, |cost| spent + cost);
            }
            if spent >= BUDGET {
                stop.raise();
            }
            failing += usize::from(verdict.outcome.is_failure());
            let done = progress.advance(1);
            progress.show(
                format!("{done}/{} cases, {failing} failing", queue.len()),
                done.is_multiple_of(CASES_PER_LINE),
            );
            verdicts.insert(&verdict.case.id, verdict);
        }
    });
    progress.clear();

    let verdicts: Vec<_> = cases.iter().map(|case| settle(case, &verdicts)).collect();
    let ending = match verdicts.iter().any(|verdict| verdict.outcome == Outcome::NotRun) {
        true if spent >= BUDGET => Ending::GaveUp,
        true => Ending::Interrupted,
        false => Ending::Finished,
    };
    Ok((verdicts, ending))
}

/// What a verdict takes from the budget, or `None` if the adapter showed that it is alive, which
/// restores the budget. An agent's faults must not cost a verifier its level.
fn cost(verdict: &Verdict<'_>) -> Option<usize> {
    match verdict.fault {
        _ if verdict.case.capability == Capability::Acting => Some(0),
        Some(FaultKind::Crashed | FaultKind::Garbled) => Some(1),
        Some(FaultKind::TimedOut) => Some(TIME_OUT_COST),
        _ if matches!(verdict.outcome, Outcome::Unsupported | Outcome::NotRun) => Some(0),
        _ => None,
    }
}

fn settle<'a>(case: &'a Case, verdicts: &HashMap<&String, Verdict<'a>>) -> Verdict<'a> {
    let not_run = Verdict::new(case, Outcome::NotRun);
    let verdict = verdicts.get(&case.id).unwrap_or(&not_run).clone();
    match &case.twin {
        Some(twin) => verdict.given_twin(verdicts.get(twin).unwrap_or(&not_run)),
        None => verdict,
    }
}
