//! Liveness, which stateright cannot state: a pass over the edges that it has explored.

#![expect(clippy::indexing_slicing, reason = "every index is that of a world in the graph")]

use std::collections::HashSet;

use ahash::AHashMap;

use super::configuration::{Configuration, Promise, Role};

/// A move's [`Role`] in each game, two bits each. A game is one promise to one party.
type Roles = u32;

/// The most parties that a game is played for.
pub(crate) const MOST_PARTIES: usize = 4;

pub(super) fn roles<S: Configuration>(
    configuration: &S,
    promises: &[&Promise<S>],
    index: usize,
    seen: &S::Seen,
) -> Roles {
    let mut roles = 0;
    for (promise, role) in promises.iter().filter_map(|promise| promise.role).enumerate() {
        for party in 0..MOST_PARTIES {
            roles |=
                (role(party, configuration.moves()[index], seen) as Roles) << shift(promise, party);
        }
    }
    roles
}

fn shift(promise: usize, party: usize) -> usize {
    2 * (promise * MOST_PARTIES + party)
}

/// The worlds, numbered in the order in which they were met.
#[derive(Default)]
pub(super) struct Graph {
    numbers: AHashMap<u64, u32>,
    goals: Vec<u32>,
    /// From, to, and the move's roles.
    edges: Vec<(u32, u32, Roles)>,
}

impl Graph {
    pub(super) fn add(&mut self, world: u64, is_goal: bool, edges: Vec<(u64, Roles)>) {
        let from = self.number(world);
        if is_goal {
            return self.goals.push(from);
        }
        for (to, roles) in edges.into_iter().filter(|(_, roles)| *roles != 0) {
            let to = self.number(to);
            self.edges.push((from, to, roles));
        }
    }

    fn number(&mut self, world: u64) -> u32 {
        let next = self.numbers.len() as u32;
        *self.numbers.entry(world).or_insert(next)
    }

    /// For each party, the worlds from which it cannot force a finish under the `promise`th promise
    /// of liveness. Where there are some from which it could not even get there unopposed, it is those.
    pub(super) fn traps(&self, promise: usize, parties: usize) -> Vec<HashSet<u64>> {
        let of_party = |party| {
            let role = |roles: Roles| roles >> shift(promise, party) & 3;
            let own = self.lists(|&(from, to, roles)| {
                (role(roles) & Role::Own as Roles != 0).then_some((to, from))
            });
            let mut wins = self.wins(&own, None);
            if wins.iter().all(|wins| *wins) {
                let hostile = self.lists(|&(from, to, roles)| {
                    (role(roles) & Role::Opponents as Roles != 0).then_some((from, to))
                });
                wins = self.wins(&own, Some(&hostile));
            }
            self.numbers
                .iter()
                .filter(|(_, number)| !wins[**number as usize])
                .map(|(world, _)| *world)
                .collect()
        };
        (0..parties).map(of_party).collect()
    }

    /// Works back from the goals in rounds. A world is won if the party has a move into an earlier
    /// round, and no hostile move leads out of this one and those. So the others can delay the party
    /// only for as long as they have moves to make, and never set it back.
    fn wins(&self, own_into: &Lists, hostile_from: Option<&Lists>) -> Vec<bool> {
        let worlds = self.numbers.len();
        let (mut wins, mut has_move) = (vec![false; worlds], vec![false; worlds]);
        let (mut round, mut waiting) = (self.goals.clone(), Vec::new());
        round
            .iter()
            .for_each(|goal| (wins[*goal as usize], has_move[*goal as usize]) = (true, true));
        while !round.is_empty() {
            for &world in round.iter().flat_map(|won| own_into.of(*won)) {
                if !std::mem::replace(&mut has_move[world as usize], true) {
                    waiting.push(world);
                }
            }
            round = std::mem::take(&mut waiting);
            round.iter().for_each(|world| wins[*world as usize] = true);
            while let Some(hostile) = hostile_from {
                let before = round.len();
                round.retain(|&world| {
                    wins[world as usize] = hostile.of(world).iter().all(|to| wins[*to as usize]);
                    if !wins[world as usize] {
                        waiting.push(world);
                    }
                    wins[world as usize]
                });
                if round.len() == before {
                    break;
                }
            }
        }
        wins
    }

    fn lists(&self, pair: impl Fn(&(u32, u32, Roles)) -> Option<(u32, u32)>) -> Lists {
        let mut ends = vec![0; self.numbers.len() + 1];
        self.edges.iter().filter_map(&pair).for_each(|(key, _)| ends[key as usize] += 1);
        (1..ends.len()).for_each(|key| ends[key] += ends[key - 1]);
        let mut members = vec![0; ends[self.numbers.len()]];
        for (key, member) in self.edges.iter().filter_map(&pair) {
            ends[key as usize] -= 1;
            members[ends[key as usize]] = member;
        }
        Lists { starts: ends, members }
    }
}

/// A list of worlds for each world.
struct Lists {
    starts: Vec<usize>,
    members: Vec<u32>,
}

impl Lists {
    fn of(&self, world: u32) -> &[u32] {
        &self.members[self.starts[world as usize]..self.starts[world as usize + 1]]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// World 9 is the goal.
    fn traps(edges: &[(u64, u64, Role)]) -> Vec<u64> {
        let mut graph = Graph::default();
        graph.add(9, true, Vec::new());
        for &(from, to, role) in edges {
            graph.add(from, false, vec![(to, role as Roles)]);
        }
        let mut traps = Vec::from_iter(graph.traps(0, 1).remove(0));
        traps.sort();
        traps
    }

    #[test]
    fn an_opponent_may_delay_but_not_undo() {
        use Role::*;
        let way = [(0, 1, Own), (1, 9, Own)];
        assert_eq!(traps(&way), [0; 0]);
        assert_eq!(
            traps(&[&way[..], &[(0, 2, Opponents), (2, 0, Opponents), (2, 1, Own)]].concat()),
            [0; 0]
        );
        assert_eq!(traps(&[&way[..], &[(1, 0, Opponents)]].concat()), [0, 1]);
        assert_eq!(traps(&[(0, 9, Chance), (0, 1, Chance), (1, 0, Own)]), [0, 1]);
        assert_eq!(traps(&[(0, 9, Opponents)]), [0]);
    }
}
