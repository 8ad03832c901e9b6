//! Searching a model, and telling the shortest story that breaks a promise.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::{num::NonZeroUsize, thread};

use serde::Serialize;
use stateright::{Checker, Model, Property};

use crate::tree::Tree;

/// Where a search gives up. Only a rulebook with a rule switched off comes near it.
const MAX_TRANSITIONS: usize = 4_000_000;

/// A part of the protocol, with bounds that make it finite.
pub(crate) trait Scenario: Send + Sync + Sized + 'static {
    type World: Clone + Debug + Eq + Hash + Send + Sync;
    type Move: Clone + Debug + Display + PartialEq + Send + Sync;

    const BOUNDS: &'static str;
    const PROMISES: &'static [Promise<Self::World>];

    fn starts(&self) -> Vec<Self::World>;
    /// How a story that starts in `world` begins.
    fn opening(&self, world: &Self::World) -> String;
    fn moves(&self, world: &Self::World) -> Vec<Self::Move>;
    fn play(&self, world: &Self::World, played: &Self::Move) -> Self::World;
}

/// Something that the specification promises.
pub(crate) struct Promise<W> {
    pub(crate) name: &'static str,
    pub(crate) section: &'static str,
    pub(crate) statement: &'static str,
    pub(crate) is_kept: fn(&W) -> bool,
    /// A situation in which the promise is put to the test.
    pub(crate) witness: &'static str,
    pub(crate) is_witness: fn(&W) -> bool,
}

/// What the search of one model found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ModelReport {
    /// The model's name.
    pub name: String,
    /// What it covers. Nothing is claimed beyond this.
    pub bounds: &'static str,
    /// How many distinct states were seen. They are told apart by a 64-bit hash.
    pub states: usize,
    /// Whether every reachable state was seen.
    pub complete: bool,
    /// Each of its properties.
    pub properties: Vec<PropertyReport>,
}

/// What the search found of one property.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PropertyReport {
    /// Its permanent name.
    pub name: &'static str,
    /// The section that makes the promise.
    pub section: &'static str,
    /// The promise, in one sentence.
    pub statement: &'static str,
    /// No state breaks it, its witness was reached, and the search was complete.
    pub holds: bool,
    /// The situation that must be reachable for the property to mean anything.
    pub witness: &'static str,
    /// Whether it was.
    pub witnessed: bool,
    /// If it is broken: how the shortest story that breaks it begins, and then each step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Vec<String>>,
}

struct Searched<S>(S);

impl<S: Scenario> Model for Searched<S> {
    type State = S::World;
    type Action = S::Move;

    fn init_states(&self) -> Vec<S::World> {
        self.0.starts()
    }

    fn actions(&self, world: &S::World, actions: &mut Vec<S::Move>) {
        actions.extend(self.0.moves(world));
    }

    fn next_state(&self, world: &S::World, action: S::Move) -> Option<S::World> {
        Some(self.0.play(world, &action)).filter(|next| next != world)
    }

    fn properties(&self) -> Vec<Property<Self>> {
        /// stateright takes plain functions, so each promise is picked by a constant.
        fn pair<S: Scenario, const INDEX: usize>() -> Option<[Property<Searched<S>>; 2]> {
            let promise = S::PROMISES.get(INDEX)?;
            Some([
                Property::always(promise.name, |_, world| {
                    S::PROMISES.get(INDEX).is_some_and(|promise| (promise.is_kept)(world))
                }),
                Property::sometimes(promise.witness, |_, world| {
                    S::PROMISES.get(INDEX).is_some_and(|promise| (promise.is_witness)(world))
                }),
            ])
        }
        let pairs = [
            pair::<S, 0>,
            pair::<S, 1>,
            pair::<S, 2>,
            pair::<S, 3>,
            pair::<S, 4>,
            pair::<S, 5>,
            pair::<S, 6>,
            pair::<S, 7>,
        ];
        const { assert!(S::PROMISES.len() <= 8) };
        // The search stops once every property has a discovery, and this one never has.
        let endless = Property::always("the search goes on", |_, _| true);
        pairs.into_iter().filter_map(|pair| pair()).flatten().chain([endless]).collect()
    }
}

pub(crate) fn check<S: Scenario>(name: &str, scenario: S) -> ModelReport {
    let threads = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let checker = Searched(scenario)
        .checker()
        .threads(threads)
        .target_state_count(MAX_TRANSITIONS)
        .spawn_bfs()
        .join();
    let (found, complete) = (checker.discoveries(), checker.state_count() < MAX_TRANSITIONS);

    let report = |promise: &Promise<S::World>| {
        let (is_broken, witnessed) =
            (found.contains_key(promise.name), found.contains_key(promise.witness));
        PropertyReport {
            name: promise.name,
            section: promise.section,
            statement: promise.statement,
            holds: complete && witnessed && !is_broken,
            witness: promise.witness,
            witnessed,
            counterexample: is_broken.then(|| shortest_story(&checker.model().0, promise)),
        }
    };
    let properties = S::PROMISES.iter().map(report).collect();
    ModelReport {
        name: name.into(),
        bounds: S::BOUNDS,
        states: checker.unique_state_count(),
        complete,
        properties,
    }
}

/// stateright's own path is the shortest only for one property, searched alone on one thread.
fn shortest_story<S: Scenario>(scenario: &S, promise: &Promise<S::World>) -> Vec<String> {
    let (mut tree, mut index) = (Tree::new(scenario), 0);
    while tree.world(index).is_some_and(promise.is_kept) {
        tree.expand(index, |_| {});
        index += 1;
    }
    let Some((start, edges)) = tree.path(index) else { return Vec::new() };
    let steps = edges.iter().map(|edge| edge.played.to_string());
    [scenario.opening(start)].into_iter().chain(steps).collect()
}
