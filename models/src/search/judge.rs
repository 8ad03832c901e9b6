//! Judging every promise over every configuration of a model.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::{panic, thread};

use super::{Configuration, Graph, ModelReport, Promise, PropertyReport, Story, Test, replay};
use crate::Bounds;

/// How many new states pass between two reports of progress.
const PROGRESS_STEP: u32 = 4096;

/// The moves that break a promise, by their indexes.
#[derive(Clone, Debug)]
pub(crate) struct Trail {
    pub(crate) moves: Vec<usize>,
    /// The party that they leave stuck, if the promise is one of liveness.
    pub(crate) stuck: Option<usize>,
}

/// What the search of one configuration found, for each promise that it was given.
struct Findings {
    states: usize,
    complete: bool,
    witnessed: Vec<bool>,
    trails: Vec<Option<Trail>>,
}

/// Searches the configurations side by side. They share no state, so any number of threads gives
/// the same report.
pub(crate) fn check<S: Configuration>(
    (name, description): (&'static str, String),
    configurations: &[S],
    bounds: &Bounds,
    progress: &(dyn Fn(u64) + Sync),
) -> ModelReport {
    let is_asked =
        |promise: &&Promise<S>| bounds.liveness || matches!(promise.test, Test::Always(_));
    let promises: Vec<_> = S::PROMISES.iter().filter(is_asked).collect();
    let queue = Mutex::new(configurations.iter().enumerate());
    let work = || -> Vec<_> {
        std::iter::from_fn(|| queue.lock().ok()?.next())
            .map(|(order, configuration)| {
                (
                    order,
                    configuration,
                    search(configuration, &promises, bounds.max_states, progress),
                )
            })
            .collect()
    };
    let threads = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let mut searched: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> =
            (0..threads.min(configurations.len())).map(|_| scope.spawn(work)).collect();
        let joined = workers.into_iter().map(|worker| worker.join());
        joined.flat_map(|done| done.unwrap_or_else(|cause| panic::resume_unwind(cause))).collect()
    });
    // The smallest configurations come last, and tell the plainest stories.
    searched.sort_by_key(|(order, ..)| std::cmp::Reverse(*order));

    let complete = searched.iter().all(|(.., found)| found.complete);
    let report = |(index, promise): (usize, &&Promise<S>)| {
        let witnessed =
            searched.iter().any(|(.., found)| found.witnessed.get(index) == Some(&true));
        let trails = searched.iter().filter_map(|(_, configuration, found)| {
            Some((*configuration, found.trails.get(index)?.as_ref()?))
        });
        let shortest = trails.min_by_key(|(_, trail)| trail.moves.len());
        PropertyReport {
            name: promise.name,
            section: promise.section,
            statement: promise.statement,
            holds: complete && witnessed && shortest.is_none(),
            witness: promise.witness,
            witnessed,
            counterexample: shortest.map(|(configuration, trail)| Story::of(configuration, trail)),
        }
    };
    ModelReport {
        name,
        bounds: description,
        states: searched.iter().map(|(.., found)| found.states).sum(),
        complete,
        properties: promises.iter().enumerate().map(report).collect(),
    }
}

fn search<S: Configuration>(
    configuration: &S,
    promises: &[&Promise<S>],
    limit: u32,
    progress: &dyn Fn(u64),
) -> Findings {
    let start = configuration.start();
    let goal = promises.iter().find_map(|promise| match promise.test {
        Test::EachCanReach(goal) => Some(goal),
        Test::Always(_) => None,
    });
    let (mut witnessed, mut breaches) = (vec![false; promises.len()], vec![None; promises.len()]);
    let is_decided = Cell::new(false);
    let mut judge = |world: &S::World, seen: &S::Seen, place: (u32, Option<usize>)| {
        for ((promise, witnessed), breach) in promises.iter().zip(&mut witnessed).zip(&mut breaches)
        {
            *witnessed = *witnessed || (promise.is_witness)(world, seen);
            if matches!(promise.test, Test::Always(is_kept) if breach.is_none() && !is_kept(world, seen))
            {
                *breach = Some(place);
                is_decided.set(promises.len() == 1);
            }
        }
    };
    judge(&start, &S::Seen::default(), (0, None));

    let mut goals = Vec::from_iter(goal.is_some_and(|goal| goal(&start)).then_some(0));
    let mut ways = vec![Vec::new(); if goal.is_some() { S::PARTIES.len() } else { 0 }];
    let moves = configuration.moves();
    let graph = Graph::explore(
        configuration,
        start,
        moves,
        |states| states <= limit && !is_decided.get(),
        |edge| {
            if edge.is_new || edge.seen != S::Seen::default() {
                judge(edge.after, &edge.seen, (edge.from, Some(edge.played)));
            }
            if let Some(&played) = moves.get(edge.played).filter(|_| edge.to != edge.from) {
                let open = ways.iter_mut().enumerate().filter(|(party, _)| {
                    configuration.is_made_by(*party, played) && S::is_fair(played, &edge.seen)
                });
                open.for_each(|(_, way)| way.push((edge.to, edge.from)));
            }
            if edge.is_new {
                goals.extend(goal.is_some_and(|goal| goal(edge.after)).then_some(edge.to));
                if edge.to.is_multiple_of(PROGRESS_STEP) {
                    progress(PROGRESS_STEP.into());
                }
            }
        },
    );
    progress((graph.states() % PROGRESS_STEP).into());

    let traps = ways
        .iter_mut()
        .enumerate()
        .filter_map(|(party, way)| Some((graph.nearest_trap(way, &goals)?, party)));
    let trap =
        traps.min().map(|(world, party)| Trail { moves: graph.path(world), stuck: Some(party) });
    let trail = |(promise, breach): (&&Promise<S>, Option<(u32, Option<usize>)>)| match promise.test
    {
        Test::EachCanReach(_) => trap.clone(),
        Test::Always(_) => breach.map(|(world, last)| Trail {
            moves: graph.path(world).into_iter().chain(last).collect(),
            stuck: None,
        }),
    };
    Findings {
        states: graph.states() as usize,
        complete: graph.is_complete(),
        witnessed,
        trails: promises.iter().zip(breaches).map(trail).collect(),
    }
}

/// A shortest way to break one promise in one configuration.
pub(crate) fn shortest_trail<S: Configuration>(
    configuration: &S,
    promise: &Promise<S>,
) -> Option<Trail> {
    search(configuration, &[promise], Bounds::default().max_states, &|_| {}).trails.pop()?
}

/// Whether `trail`, which may have been found under other rules, breaks `promise` under these.
pub(crate) fn is_broken_by<S: Configuration>(
    configuration: &S,
    promise: &Promise<S>,
    trail: &Trail,
) -> bool {
    let steps = replay(configuration, &trail.moves);
    let Some(last) = steps.last() else { return false };
    match (&promise.test, trail.stuck) {
        (Test::Always(is_kept), _) => !is_kept(&last.after, &last.seen),
        (Test::EachCanReach(_), None) => false,
        (Test::EachCanReach(goal), Some(party)) => {
            let (mut way, mut goals) = (Vec::new(), Vec::from_iter(goal(&last.after).then_some(0)));
            let own = Vec::from_iter(
                configuration
                    .moves()
                    .iter()
                    .copied()
                    .filter(|played| configuration.is_made_by(party, *played)),
            );
            let graph = Graph::explore(
                configuration,
                last.after.clone(),
                &own,
                |_| true,
                |edge| {
                    let is_fair =
                        own.get(edge.played).is_some_and(|played| S::is_fair(*played, &edge.seen));
                    way.extend(is_fair.then_some((edge.to, edge.from)));
                    goals.extend(goal(edge.after).then_some(edge.to));
                },
            );
            graph.nearest_trap(&mut way, &goals) == Some(0)
        }
    }
}
