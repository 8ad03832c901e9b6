//! A configuration as stateright sees it.
//!
//! stateright judges states, and many promises are about moves. So a move that breaks a promise, or
//! witnesses one, also leads to a *sink* with that name. A sink is queued once, so the first way to
//! it is the one that stateright keeps, and on one thread that is a shortest one.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::{fmt, io};

use ahash::RandomState;
use stateright::{Checker, CheckerBuilder, HasDiscoveries, Model, Path, Property};

use super::configuration::{Configuration, Played, Promise};
use super::liveness::{self, Graph};

/// Fixed, so that every run tells the same worlds apart.
const FINGERPRINT: RandomState =
    RandomState::with_seeds(0x243f_6a88, 0x85a3_08d3, 0x1319_8a2e, 0x0370_7344);

pub(super) fn fingerprint(value: &impl Hash) -> u64 {
    FINGERPRINT.hash_one(value)
}

pub(crate) struct Space<S: Configuration> {
    /// Only the Explorer has more than one.
    pub(super) configurations: Vec<Arc<S>>,
    /// Where to begin, if not at the start.
    pub(super) from: Option<S::World>,
    pub(super) promises: Vec<&'static Promise<S>>,
    pub(super) seeks_witnesses: bool,
    /// Worlds in which a party is known to be stuck, by the name of the promise that this breaks.
    pub(super) traps: Vec<(&'static str, HashSet<u64>)>,
    /// The edges that liveness is judged on, if it is.
    pub(super) graph: Option<Mutex<Graph>>,
    /// How many worlds may have their moves played.
    pub(super) limit: usize,
    pub(super) expanded: AtomicUsize,
    /// The search has ended, and moves are now played only to retrace a discovery.
    pub(super) is_over: AtomicBool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum State<W> {
    World { fingerprint: u64, configuration: usize, world: Arc<W> },
    Sink(&'static str),
}

impl<W> State<W> {
    pub(crate) fn is_sink(&self, name: &str) -> bool {
        matches!(self, Self::Sink(sink) if *sink == name)
    }
}

impl<W> Hash for State<W> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::World { fingerprint, configuration, .. } => {
                (fingerprint, configuration).hash(hasher)
            }
            Self::Sink(name) => name.hash(hasher),
        }
    }
}

/// A move, with the state that it leads to. Most moves are refused, and are never offered.
#[derive(Clone, PartialEq)]
pub(crate) struct Action<W> {
    pub(super) index: usize,
    from: State<W>,
    to: State<W>,
}

impl<W> fmt::Debug for Action<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "move {}", self.index)
    }
}

impl<S: Configuration> Space<S> {
    pub(super) fn of(configuration: &Arc<S>, promises: &[&'static Promise<S>]) -> Self {
        Self {
            configurations: vec![configuration.clone()],
            from: None,
            promises: promises.into(),
            seeks_witnesses: false,
            traps: Vec::new(),
            graph: None,
            limit: usize::MAX,
            expanded: AtomicUsize::new(0),
            is_over: AtomicBool::new(false),
        }
    }

    /// A search that no discovery ends.
    pub(super) fn whole(self) -> CheckerBuilder<Self> {
        self.checker().finish_when(HasDiscoveries::AnyOf(Default::default()))
    }

    pub(super) fn is_complete(&self) -> bool {
        self.expanded.load(Ordering::Relaxed) <= self.limit
    }

    /// The names of the sinks that a move leads to, if it ends like this.
    fn sinks(
        &self,
        world: &S::World,
        seen: &S::Seen,
        fingerprint: u64,
        found: &mut dyn FnMut(&'static str),
    ) {
        for promise in &self.promises {
            if !(promise.is_kept)(world, seen) {
                found(promise.name.text);
            }
            if self.seeks_witnesses && (promise.is_witness)(world, seen) {
                found(promise.name.of_witness);
            }
        }
        for (name, _) in self.traps.iter().filter(|(_, traps)| traps.contains(&fingerprint)) {
            found(name);
        }
    }
}

/// Each move that is not refused, with the world that follows and what was seen.
///
/// One copy of the world serves until a move is taken in it. If a refusal has changed it, each move
/// gets a copy of its own.
fn successors<S: Configuration>(
    configuration: &S,
    before: &S::World,
) -> Vec<(usize, S::World, S::Seen)> {
    let moves = (0..configuration.moves().len()).filter(|it| configuration.is_tried(before, *it));
    let mut found = Vec::with_capacity(16);
    let mut scratch = before.clone();
    let mut is_sound = true;
    for index in moves.clone() {
        match configuration.play(before, index, &mut scratch) {
            Some(seen) => {
                found.push((index, std::mem::replace(&mut scratch, before.clone()), seen))
            }
            None => is_sound &= scratch == *before,
        }
    }
    if is_sound {
        return found;
    }
    let alone = |index| {
        let (after, seen) = configuration.after(before, index);
        (index, after, seen)
    };
    moves.map(alone).collect()
}

impl<S: Configuration> Model for Space<S> {
    type State = State<S::World>;
    type Action = Action<S::World>;

    fn init_states(&self) -> Vec<Self::State> {
        let mut states = Vec::new();
        for (configuration, model) in self.configurations.iter().enumerate() {
            let world = Arc::new(self.from.clone().unwrap_or_else(|| model.start()));
            let fingerprint = fingerprint(&world);
            self.sinks(&world, &model.seen_at_the_start(), fingerprint, &mut |name| {
                states.push(State::Sink(name))
            });
            states.push(State::World { fingerprint, configuration, world });
        }
        states
    }

    fn actions(&self, state: &Self::State, actions: &mut Vec<Self::Action>) {
        let State::World { fingerprint: from, configuration: number, world: before } = state else {
            return;
        };
        let Some(configuration) = self.configurations.get(*number) else { return };
        let is_within_limit = self.is_over.load(Ordering::Relaxed)
            || self.expanded.fetch_add(1, Ordering::Relaxed) < self.limit;
        let found = if is_within_limit { successors(&**configuration, before) } else { Vec::new() };

        let (mut edges, mut sinks) = (Vec::with_capacity(found.len()), Vec::<(&str, usize)>::new());
        for (index, after, seen) in found {
            let to = fingerprint(&after);
            self.sinks(&after, &seen, to, &mut |name| {
                if !sinks.iter().any(|(known, _)| *known == name) {
                    sinks.push((name, index));
                }
            });
            if to == *from {
                continue;
            }
            if self.graph.is_some() {
                edges.push((to, liveness::roles(&**configuration, &self.promises, index, &seen)));
            }
            let to = State::World { fingerprint: to, configuration: *number, world: after.into() };
            actions.push(Action { index, from: state.clone(), to });
        }
        actions.extend(sinks.into_iter().map(|(name, index)| Action {
            index,
            from: state.clone(),
            to: State::Sink(name),
        }));

        if let Some(graph) = &self.graph {
            // A world that is not expanded gets the benefit of the doubt.
            let is_goal = !is_within_limit || S::is_finished(before);
            graph.lock().unwrap_or_else(PoisonError::into_inner).add(*from, is_goal, edges);
        }
    }

    fn next_state(&self, _: &Self::State, action: Self::Action) -> Option<Self::State> {
        Some(action.to)
    }

    fn properties(&self) -> Vec<Property<Self>> {
        // A state at which every property has a discovery would end the search.
        let mut properties = vec![Property::always("the search goes on", |_, _| true)];
        for Promise { name, .. } in &self.promises {
            properties.push(Property::always(name.text, name.is_unbroken));
            if self.seeks_witnesses {
                properties.push(Property::sometimes(name.of_witness, name.is_witnessed));
            }
        }
        properties
    }

    fn format_action(&self, Action { index, from, to }: &Self::Action) -> String {
        let State::World { configuration, world: before, .. } = from else { return String::new() };
        let Some(configuration) = self.configurations.get(*configuration) else {
            return String::new();
        };
        let Some(&played) = configuration.moves().get(*index) else { return String::new() };
        let (after, seen) = configuration.after(before, *index);
        let told =
            configuration.tell(&Played { before: S::World::clone(before), played, seen, after });
        let words = Vec::from_iter(told.actor.into_iter().chain([told.action])).join(" ");
        match to {
            State::Sink(name) if name.starts_with("witness") => format!("{words}: a {name}"),
            State::Sink(name) => format!("{words}: it breaks {name}"),
            State::World { .. } => words,
        }
    }
}

/// Every world of a small configuration, the nearest first, each with a shortest way to it.
pub(crate) fn worlds<S: Configuration>(configuration: &Arc<S>) -> Vec<(Arc<S::World>, Vec<usize>)> {
    let (sender, receiver) = mpsc::channel();
    let visitor = move |path: Path<State<S::World>, Action<S::World>>| {
        if let State::World { world, .. } = path.last_state().clone() {
            _ = sender
                .send((world, path.into_actions().iter().map(|action| action.index).collect()));
        }
    };
    Space::of(configuration, &[]).whole().visitor(visitor).spawn_bfs().join();
    receiver.try_iter().collect()
}

/// Serves stateright's Explorer on loopback for good, once `announce` has been told where.
pub(crate) fn explore<S: Configuration>(
    configurations: Vec<Arc<S>>,
    port: u16,
    announce: &mut dyn FnMut(SocketAddr),
) -> io::Result<()> {
    // stateright panics if it cannot bind, and does not say which port it got.
    let address = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?.local_addr()?;
    let Some(first) = configurations.first() else { return Ok(()) };
    let space = Space::of(first, &Vec::from_iter(S::PROMISES));
    announce(address);
    Space { configurations, seeks_witnesses: true, ..space }.whole().serve(address);
    Ok(())
}
