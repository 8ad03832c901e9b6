//! The state graph of one configuration, built breadth first so that every path in it is a shortest one.
//!
//! stateright's search cannot serve here: its paths are shortest only for one property at a time, it
//! shows no transitions, and its `eventually` misses cycles.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};

use ahash::RandomState;

use super::Configuration;

/// Fixed, so that every run tells the same states apart.
const FINGERPRINT: RandomState =
    RandomState::with_seeds(0x243f_6a88, 0x85a3_08d3, 0x1319_8a2e, 0x0370_7344);

/// A move, and the worlds on either side of it.
pub(crate) struct Edge<'a, S: Configuration> {
    pub(crate) from: u32,
    pub(crate) to: u32,
    /// The index of the move.
    pub(crate) played: usize,
    pub(crate) before: &'a S::World,
    pub(crate) after: &'a S::World,
    pub(crate) seen: S::Seen,
    /// No earlier edge led to this world.
    pub(crate) is_new: bool,
}

/// The worlds that were found, numbered from the start outward.
pub(crate) struct Graph {
    /// For each world but the start, the world and the move by which it was first reached.
    parents: Vec<(u32, u16)>,
    /// How many have had all their moves played.
    pub(crate) expanded: u32,
}

impl Graph {
    /// Plays `moves` in every world that they reach from `start`, and shows each edge to `observe`.
    /// It gives up as soon as `goes_on`, which is told how many worlds it has found, says no.
    pub(crate) fn explore<S: Configuration>(
        configuration: &S,
        start: S::World,
        moves: &[S::Move],
        goes_on: impl Fn(u32) -> bool,
        mut observe: impl FnMut(Edge<'_, S>),
    ) -> Self {
        let mut graph = Self { parents: Vec::new(), expanded: 0 };
        let mut numbers = HashMap::with_hasher(FINGERPRINT);
        numbers.insert(FINGERPRINT.hash_one(&start), 0);
        let mut frontier = VecDeque::from([start]);

        while let Some(before) = frontier.pop_front().filter(|_| goes_on(graph.states())) {
            // Most moves are refused, so one copy serves until a move changes it.
            let (from, mut after) = (graph.expanded, before.clone());
            for (played, &attempt) in moves.iter().enumerate() {
                let seen = configuration.play(&before, attempt, &mut after);
                let (has_changed, seen) =
                    (seen.is_some() && after != before, seen.unwrap_or_default());
                let (to, is_new) =
                    match has_changed.then(|| numbers.entry(FINGERPRINT.hash_one(&after))) {
                        None => (from, false),
                        Some(Entry::Occupied(known)) => (*known.get(), false),
                        Some(Entry::Vacant(unknown)) => (*unknown.insert(graph.states()), true),
                    };
                observe(Edge { from, to, played, before: &before, after: &after, seen, is_new });
                if has_changed {
                    let found = std::mem::replace(&mut after, before.clone());
                    if is_new {
                        graph.parents.push((from, played as u16));
                        frontier.push_back(found);
                    }
                }
            }
            graph.expanded += 1;
        }
        graph
    }

    pub(crate) fn states(&self) -> u32 {
        self.parents.len() as u32 + 1
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.expanded == self.states()
    }

    /// The moves that lead from the start to this world.
    pub(crate) fn path(&self, mut world: u32) -> Vec<usize> {
        let mut path = Vec::new();
        while let Some(&(parent, played)) =
            world.checked_sub(1).and_then(|at| self.parents.get(at as usize))
        {
            path.push(played.into());
            world = parent;
        }
        path.reverse();
        path
    }

    /// The nearest world from which no way along `edges`, each a (to, from), leads to one of `goals`.
    /// A world that was not expanded gets the benefit of the doubt.
    pub(crate) fn nearest_trap(&self, edges: &mut [(u32, u32)], goals: &[u32]) -> Option<u32> {
        edges.sort_unstable();
        let mut has_way_out = vec![false; self.states() as usize];
        let mut pending: Vec<_> =
            goals.iter().copied().chain(self.expanded..self.states()).collect();
        while let Some(world) = pending.pop() {
            if let Some(known @ false) = has_way_out.get_mut(world as usize) {
                *known = true;
                let inward = edges.iter().skip(edges.partition_point(|(to, _)| *to < world));
                pending.extend(inward.take_while(|(to, _)| *to == world).map(|(_, from)| from));
            }
        }
        has_way_out.iter().position(|known| !known).map(|world| world as u32)
    }
}
