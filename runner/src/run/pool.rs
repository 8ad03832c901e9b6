//! Spreading the cases over long-lived adapter processes.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use anp_vectors::{Case, TestSuite};

use super::culprit::Culprits;
use super::outcome::{Outcome, Verdict};
use super::report::Ending;
use crate::adapter::{self, Adapter, FaultKind, Stop};
use crate::progress::Progress;

/// A run is hopeless after this many lost processes in a row. A time-out is slow, and costs more.
const BUDGET: usize = 20;
const TIME_OUT_COST: usize = 4;
const CASES_PER_LINE: u64 = 1000;

/// Gives a verdict for each of `cases`, in their order. Their twins are run too, selected or not.
pub(super) fn run<'a>(
    suite: &'a TestSuite,
    cases: &[&'a Case],
    adapter: Adapter<'_>,
    jobs: usize,
    stop: &Stop,
) -> anyhow::Result<(Vec<Verdict<'a>>, Ending)> {
    let needed: HashSet<&String> =
        cases.iter().flat_map(|case| case.twin.iter().chain([&case.id])).collect();
    let queue: Vec<&Case> = suite.cases().iter().filter(|case| needed.contains(&case.id)).collect();
    let (next, culprits) = (AtomicUsize::new(0), Culprits::new(suite));
    let mut adapters: Vec<_> = (1..jobs.min(queue.len())).map(|_| adapter.sibling()).collect();
    adapters.insert(0, adapter);

    let progress = Progress::new(Some(queue.len()));
    let mut verdicts = HashMap::new();
    let (mut spent, mut failing) = (0, 0);
    adapter::pool(adapters.len())?.in_place_scope(|scope| {
        let (done, finished) = mpsc::channel();
        for mut adapter in adapters {
            let (done, queue, next, culprits) = (done.clone(), &queue, &next, &culprits);
            scope.spawn(move |_| {
                while let Some(case) = queue.get(next.fetch_add(1, Ordering::Relaxed)) {
                    if stop.is_raised() {
                        break;
                    }
                    let (mut verdict, cost) = put(suite, case, &mut adapter);
                    culprits.explain(&mut verdict, |case| put(suite, case, &mut adapter).0.outcome);
                    if done.send((verdict, cost)).is_err() {
                        break;
                    }
                }
            });
        }
        drop(done);

        for (verdict, cost) in finished {
            if spent < BUDGET {
                spent = cost.map_or(0, |cost| spent + cost);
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

/// Puts one case to the adapter. Also gives what it takes from the budget, or `None` if the adapter
/// showed that it is alive, which restores the budget.
fn put<'a>(
    suite: &TestSuite,
    case: &'a Case,
    adapter: &mut Adapter<'_>,
) -> (Verdict<'a>, Option<usize>) {
    let Some(exchange) = suite.exchange(case, adapter.hello()) else {
        return (Verdict::new(case, Outcome::Unsupported), Some(0));
    };
    match adapter.call(&case.method, exchange.params()) {
        Ok(result) => (Verdict::of_result(case, &exchange, &result), None),
        Err(fault) => {
            let cost = match fault.kind {
                FaultKind::Declined => None,
                FaultKind::Stopped => Some(0),
                FaultKind::Crashed | FaultKind::Garbled => Some(1),
                FaultKind::TimedOut => Some(TIME_OUT_COST),
            };
            (Verdict::of_fault(case, &fault), cost)
        }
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
