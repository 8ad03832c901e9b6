//! The models as stateright sees them, for its Explorer.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};

use stateright::{Model, Property};

use super::{Configuration, Played, Test};

/// stateright takes plain functions, so each promise is picked by a constant.
macro_rules! for_each_index {
    ($function:ident, $($index:literal)*) => {{
        const { assert!(S::PROMISES.len() <= [$($index),*].len()) };
        [$($function::<S, $index>()),*]
    }};
}

pub(crate) struct Explored<S>(pub(crate) Vec<S>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State<W, E> {
    configuration: usize,
    world: W,
    seen: E,
}

/// A move, which the Explorer shows in words.
#[derive(Clone, PartialEq)]
pub(crate) struct Action<M>(M, String);

impl<M> std::fmt::Debug for Action<M> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.1)
    }
}

impl<S: Configuration> Model for Explored<S> {
    type State = State<S::World, S::Seen>;
    type Action = Action<S::Move>;

    fn init_states(&self) -> Vec<Self::State> {
        let start = |(index, configuration): (usize, &S)| State {
            configuration: index,
            world: configuration.start(),
            seen: S::Seen::default(),
        };
        self.0.iter().enumerate().map(start).collect()
    }

    fn actions(&self, state: &Self::State, actions: &mut Vec<Self::Action>) {
        let Some(configuration) = self.0.get(state.configuration) else { return };
        for &played in configuration.moves() {
            let (after, seen) = configuration.after(&state.world, played);
            if after != state.world || seen != S::Seen::default() {
                let deed = configuration.tell(&Played {
                    before: state.world.clone(),
                    played,
                    seen,
                    after,
                });
                let words = Vec::from_iter(deed.actor.into_iter().chain([deed.action]));
                actions.push(Action(played, words.join(" ")));
            }
        }
    }

    fn next_state(
        &self,
        state: &Self::State,
        Action(played, _): Self::Action,
    ) -> Option<Self::State> {
        let (world, seen) = self.0.get(state.configuration)?.after(&state.world, played);
        Some(State { configuration: state.configuration, world, seen })
    }

    fn properties(&self) -> Vec<Property<Self>> {
        fn pair<S: Configuration, const INDEX: usize>() -> Option<[Property<Explored<S>>; 2]> {
            let promise =
                S::PROMISES.get(INDEX).filter(|promise| matches!(promise.test, Test::Always(_)))?;
            Some([
                Property::always(promise.name, |_, State { world, seen, .. }| {
                    let test = S::PROMISES.get(INDEX).map(|promise| &promise.test);
                    matches!(test, Some(Test::Always(is_kept)) if is_kept(world, seen))
                }),
                Property::sometimes(promise.witness, |_, State { world, seen, .. }| {
                    S::PROMISES.get(INDEX).is_some_and(|promise| (promise.is_witness)(world, seen))
                }),
            ])
        }
        let pairs = for_each_index!(pair, 0 1 2 3 4 5 6 7 8 9 10 11);
        // The search stops once every property has a discovery, and this one never has.
        let endless = Property::always("the search goes on", |_, _| true);
        pairs.into_iter().flatten().flatten().chain([endless]).collect()
    }
}

/// Serves the Explorer on loopback for good, once `announce` has been told where.
pub(crate) fn explore<S: Configuration>(
    configurations: Vec<S>,
    port: u16,
    announce: &mut dyn FnMut(SocketAddr),
) -> io::Result<()> {
    // stateright panics if it cannot bind, and does not say which port it got.
    let address = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?.local_addr()?;
    announce(address);
    Explored(configurations).checker().serve(address);
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeSet, HashSet};
    use std::sync::{Arc, Mutex};

    use anp_reference::Rulebook;
    use stateright::{Checker, Path};

    use super::*;
    use crate::dispute::{Deal, Disputing};
    use crate::{Bounds, Clause, Twist, search};

    /// Our own search and stateright's share nothing but the model.
    #[test]
    fn stateright_finds_the_same_worlds_and_the_same_violations() {
        let model = || {
            vec![Disputing::new(
                Deal::new(Clause::SmallClaims, 1, &[Twist::Withholding]),
                Rulebook::STANDARD,
            )]
        };
        let bounds = Bounds { liveness: false, ..Bounds::default() };
        let ours = search::check(("dispute", String::new()), &model(), &bounds, &|_| {});

        let worlds = Arc::new(Mutex::new(HashSet::new()));
        let visited = worlds.clone();
        let visitor = move |path: Path<State<_, _>, _>| {
            _ = visited.lock().unwrap().insert(path.last_state().clone().world)
        };
        let theirs = Explored(model()).checker().visitor(visitor).spawn_bfs().join().discoveries();

        let broken = |is_broken: &dyn Fn(&search::PropertyReport) -> bool| {
            BTreeSet::from_iter(
                ours.properties
                    .iter()
                    .filter(|property| is_broken(property))
                    .map(|property| property.name),
            )
        };
        let expected = broken(&|property| theirs.contains_key(property.name));
        assert_eq!(broken(&|property| property.counterexample.is_some()), expected);
        assert!(!expected.is_empty());
        assert_eq!(ours.states, worlds.lock().unwrap().len());
    }
}
