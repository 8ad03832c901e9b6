//! Judging every promise over every configuration of a model.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::num::NonZeroUsize;
use std::sync::atomic::Ordering;
use std::sync::{Arc, PoisonError, mpsc};
use std::{thread, time::Duration};

use stateright::{Checker, HasDiscoveries, Model};

use super::configuration::{Configuration, Promise, Trail};
use super::report::{ModelReport, PropertyReport};
use super::space::{Space, fingerprint};
use super::story::Story;
use crate::bounds::Bounds;

/// What the whole search of one configuration found.
struct Survey {
    states: usize,
    complete: bool,
    /// The names of the sinks that were reached.
    sinks: BTreeSet<&'static str>,
    /// For each promise of liveness, the worlds in which each party is stuck.
    traps: HashMap<&'static str, Vec<HashSet<u64>>>,
}

/// For each broken promise, the configuration and the moves of its story.
pub(crate) type Trails = BTreeMap<&'static str, (usize, Trail)>;

/// Searches each configuration on every core. Where a promise breaks, one thread then finds a
/// shortest story, so that any number of cores gives the same report.
pub(crate) fn check<S: Configuration>(
    (name, description): (&'static str, String),
    configurations: &[Arc<S>],
    bounds: &Bounds,
    progress: &(dyn Fn(u64) + Sync),
) -> (ModelReport, Trails) {
    let promises =
        Vec::from_iter(S::PROMISES.iter().filter(|it| bounds.liveness || it.role.is_none()));
    let properties = promises.iter().map(|promise| PropertyReport {
        name: promise.name.text,
        section: promise.section,
        statement: promise.statement,
        holds: false,
        witness: promise.witness,
        witnessed: false,
        counterexample: None,
        violated_in: Vec::new(),
    });
    let mut report = ModelReport {
        name,
        bounds: description,
        states: 0,
        complete: true,
        properties: properties.collect(),
    };

    // The smallest configurations come last, and tell the plainest stories.
    let (mut found, (shard, shards)) = (Trails::new(), bounds.shard);
    let own =
        configurations.iter().enumerate().skip(shard.saturating_sub(1)).step_by(shards.max(1));
    for (number, configuration) in own.rev() {
        let space =
            Space { limit: bounds.max_states as usize, ..Space::of(configuration, &promises) };
        let survey = survey(space, progress);
        report.states += survey.states;
        report.complete &= survey.complete;

        let (mut broken, mut longest) = (Vec::new(), 0);
        for (promise, property) in promises.iter().zip(&mut report.properties) {
            property.witnessed |= survey.sinks.contains(promise.name.of_witness);
            if survey.breaks(promise) {
                property.violated_in.push(configuration.title());
                longest = longest
                    .max(property.counterexample.as_ref().map_or(usize::MAX, |it| it.length));
                broken.push(*promise);
            }
        }
        let mut trails = shortest(configuration, &broken, &survey.traps, longest).0;
        for property in &mut report.properties {
            if let Some(trail) = trails.remove(property.name)
                && property
                    .counterexample
                    .as_ref()
                    .is_none_or(|known| trail.moves.len() < known.length)
            {
                property.counterexample = Some(Story::of(&**configuration, &trail));
                found.insert(property.name, (number, trail));
            }
        }
    }
    report.judge();
    (report, found)
}

fn survey<S: Configuration>(mut space: Space<S>, progress: &(dyn Fn(u64) + Sync)) -> Survey {
    let games =
        Vec::from_iter(space.promises.iter().filter(|it| it.role.is_some()).map(|it| it.name.text));
    let parties = space.configurations.first().map_or(0, |it| it.parties().len());
    (space.seeks_witnesses, space.graph) = (true, (!games.is_empty()).then(Default::default));
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let mut checker = space.whole().threads(cores).spawn_bfs();

    let (workers, (done, is_done)) = (checker.handles(), mpsc::channel());
    let joiner = thread::spawn(move || {
        let outcome = workers.into_iter().try_for_each(|worker| worker.join());
        _ = done.send(());
        outcome
    });
    let mut reported = 0;
    while is_done.recv_timeout(Duration::from_millis(200)).is_err() {
        let found = checker.unique_state_count();
        progress((found - std::mem::replace(&mut reported, found)) as u64);
    }
    if let Ok(Err(cause)) | Err(cause) = joiner.join() {
        std::panic::resume_unwind(cause);
    }

    // Reading a discovery plays its moves again, which must be neither counted nor logged.
    let space = checker.model();
    let (complete, graph) = (space.is_complete(), space.graph.as_ref());
    let graph =
        graph.map(|it| std::mem::take(&mut *it.lock().unwrap_or_else(PoisonError::into_inner)));
    space.is_over.store(true, Ordering::Relaxed);
    let sinks = BTreeSet::from_iter(checker.discoveries().into_keys());
    let states = checker.unique_state_count() - sinks.len();
    progress(states.saturating_sub(reported) as u64);

    let graph = graph.unwrap_or_default();
    let traps =
        games.into_iter().enumerate().map(|(index, name)| (name, graph.traps(index, parties)));
    Survey { states, complete, sinks, traps: traps.collect() }
}

impl Survey {
    fn breaks<S: Configuration>(&self, Promise { name, .. }: &Promise<S>) -> bool {
        let mut traps = self.traps.get(name.text).into_iter().flatten();
        self.sinks.contains(name.text) || traps.any(|traps| !traps.is_empty())
    }
}

/// A shortest trail for each of `promises` that can be broken in fewer than `longest` moves, and
/// whether the search ended before its limit.
fn shortest<S: Configuration>(
    configuration: &Arc<S>,
    promises: &[&'static Promise<S>],
    traps: &HashMap<&'static str, Vec<HashSet<u64>>>,
    longest: usize,
) -> (HashMap<&'static str, Trail>, bool) {
    let mut space = Space::of(configuration, promises);
    let names = BTreeSet::from_iter(promises.iter().map(|promise| promise.name.text));
    for (name, traps) in traps.iter().filter(|(name, _)| names.contains(*name)) {
        space.traps.extend(traps.iter().map(|traps| (*name, traps.clone())));
    }
    first_discoveries(space, longest, traps)
}

fn first_discoveries<S: Configuration>(
    space: Space<S>,
    longest: usize,
    traps: &HashMap<&'static str, Vec<HashSet<u64>>>,
) -> (HashMap<&'static str, Trail>, bool) {
    let names = BTreeSet::from_iter(space.promises.iter().map(|promise| promise.name.text));
    let Some(configuration) = space.configurations.first().cloned().filter(|_| !names.is_empty())
    else {
        return (HashMap::new(), true);
    };
    // The start is at depth 1, and a state at the target depth is not judged.
    let checker = space.checker().target_max_depth(longest.saturating_add(1));
    let checker = checker.finish_when(HasDiscoveries::AllOf(names)).spawn_bfs().join();
    let complete = checker.model().is_complete();
    checker.model().is_over.store(true, Ordering::Relaxed);

    let mut trails = HashMap::new();
    for (name, path) in checker.discoveries() {
        let promise = checker.model().promises.iter().find(|promise| promise.name.text == name);
        let mut trail = Trail {
            moves: path.into_actions().iter().map(|action| action.index).collect(),
            stuck: None,
            is_opposed: promise.is_some_and(|promise| promise.is_opposed(&configuration)),
        };
        let end = fingerprint(&trail.end(&*configuration).0);
        trail.stuck =
            traps.get(name).and_then(|all| all.iter().position(|traps| traps.contains(&end)));
        trails.insert(name, trail);
    }
    (trails, complete)
}

/// A shortest way to break one promise in one configuration, and whether the search ended within
/// `limit` states.
pub(crate) fn shortest_trail<S: Configuration>(
    configuration: &Arc<S>,
    promise: &'static Promise<S>,
    limit: u32,
) -> (Option<Trail>, bool) {
    let space = || Space { limit: limit as usize, ..Space::of(configuration, &[promise]) };
    let (mut trails, complete) = match promise.role {
        None => first_discoveries(space(), usize::MAX, &HashMap::new()),
        Some(_) => {
            let survey = survey(space(), &|_| {});
            let broken = Vec::from_iter(survey.breaks(promise).then_some(promise));
            (shortest(configuration, &broken, &survey.traps, usize::MAX).0, survey.complete)
        }
    };
    (trails.remove(promise.name.text), complete)
}

/// Whether `trail`, which may have been found under other rules, breaks `promise` under these.
pub(crate) fn is_broken_by<S: Configuration>(
    configuration: &Arc<S>,
    promise: &'static Promise<S>,
    trail: &Trail,
) -> bool {
    let (end, seen) = trail.end(&**configuration);
    let Some(party) = trail.stuck else { return !(promise.is_kept)(&end, &seen) };
    let here = fingerprint(&end);
    let survey = survey(Space { from: Some(end), ..Space::of(configuration, &[promise]) }, &|_| {});
    survey
        .traps
        .get(promise.name.text)
        .and_then(|all| all.get(party))
        .is_some_and(|it| it.contains(&here))
}
