//! Breadth-first search that remembers a shortest way to each world.

use std::collections::HashSet;

use crate::search::Scenario;

/// A move, and the worlds on either side of it.
pub(crate) struct Edge<'a, S: Scenario> {
    pub(crate) before: &'a S::World,
    pub(crate) played: &'a S::Move,
    pub(crate) after: &'a S::World,
}

/// A world, and the move by which the search first came to it.
struct Node<S: Scenario> {
    world: S::World,
    from: Option<(usize, S::Move)>,
}

/// The worlds found so far, nearest first.
pub(crate) struct Tree<'a, S: Scenario> {
    scenario: &'a S,
    nodes: Vec<Node<S>>,
    seen: HashSet<S::World>,
}

impl<'a, S: Scenario> Tree<'a, S> {
    pub(crate) fn new(scenario: &'a S) -> Self {
        let starts = scenario.starts();
        let seen = starts.iter().cloned().collect();
        let nodes = starts.into_iter().map(|world| Node { world, from: None }).collect();
        Self { scenario, nodes, seen }
    }

    pub(crate) fn world(&self, index: usize) -> Option<&S::World> {
        self.nodes.get(index).map(|node| &node.world)
    }

    /// Plays every move of the world at `index`, and shows each to `observe`.
    pub(crate) fn expand(&mut self, index: usize, mut observe: impl FnMut(Edge<'_, S>)) {
        let Some(before) = self.world(index).cloned() else { return };
        for played in self.scenario.moves(&before) {
            let after = self.scenario.play(&before, &played);
            observe(Edge { before: &before, played: &played, after: &after });
            if !self.seen.contains(&after) {
                self.seen.insert(after.clone());
                self.nodes.push(Node { world: after, from: Some((index, played)) });
            }
        }
    }

    /// The start from which the world at `index` was reached, and the way from there.
    pub(crate) fn path(&self, index: usize) -> Option<(&S::World, Vec<Edge<'_, S>>)> {
        let (mut node, mut edges) = (self.nodes.get(index)?, Vec::new());
        while let Some((parent, played)) = &node.from {
            let parent = self.nodes.get(*parent)?;
            edges.push(Edge { before: &parent.world, played, after: &node.world });
            node = parent;
        }
        edges.reverse();
        Some((&node.world, edges))
    }
}
