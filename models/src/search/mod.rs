//! Searching a model: what it must offer, and what the search makes of it.

mod explorer;
mod graph;
mod judge;
mod report;
mod story;

use std::fmt::Debug;
use std::hash::Hash;

pub(crate) use explorer::explore;
pub(crate) use graph::{Edge, Graph};
pub(crate) use judge::{Trail, check, is_broken_by, shortest_trail};
pub use report::{ModelReport, PropertyReport};
pub(crate) use story::{Deed, Played, replay};
pub use story::{Step, Story};

/// One configuration of a model: a part of the protocol, with bounds that make it finite.
pub(crate) trait Configuration: Send + Sync + Sized + 'static {
    type World: Clone + Debug + Eq + Hash + Send + Sync;
    type Move: Copy + Debug + PartialEq + Send + Sync;
    /// What one move showed. It is no part of the world, so it does not multiply the states.
    type Seen: Copy + Debug + Default + Eq + Hash + Send + Sync;

    const PROMISES: &'static [Promise<Self>];
    /// Those who must each be able to finish alone.
    const PARTIES: &'static [&'static str] = &[];

    fn start(&self) -> Self::World;
    /// All that anyone may try, entitled or not. It is the same in every world and under any rules.
    fn moves(&self) -> &[Self::Move];
    /// Turns `after`, which comes in equal to `before`, into the world that follows. `None`
    /// vouches that it is still equal and that nothing was seen, which spares the search a comparison.
    fn play(
        &self,
        before: &Self::World,
        played: Self::Move,
        after: &mut Self::World,
    ) -> Option<Self::Seen>;

    /// Whether the party at this index can make the move while all others are silent.
    fn is_made_by(&self, _party: usize, _played: Self::Move) -> bool {
        false
    }

    /// Whether a move that went like this may be part of a party's way to finish.
    fn is_fair(_played: Self::Move, _seen: &Self::Seen) -> bool {
        true
    }

    /// What that party lives through once it is stuck: it waits, and tries in vain.
    fn aftermath(&self, _party: usize, _world: &Self::World) -> Vec<Self::Move> {
        Vec::new()
    }

    /// How every story begins.
    fn opening(&self) -> String;
    fn tell(&self, step: &Played<Self>) -> Deed;
    /// Where things stand after a story's last step.
    fn ending(&self, last: &Played<Self>) -> String;

    fn after(&self, before: &Self::World, played: Self::Move) -> (Self::World, Self::Seen) {
        let mut after = before.clone();
        let seen = self.play(before, played, &mut after);
        (after, seen.unwrap_or_default())
    }
}

/// Something that the specification promises.
pub(crate) struct Promise<S: Configuration> {
    pub(crate) name: &'static str,
    pub(crate) section: &'static str,
    pub(crate) statement: &'static str,
    pub(crate) test: Test<S::World, S::Seen>,
    /// A situation in which the promise is put to the test.
    pub(crate) witness: &'static str,
    pub(crate) is_witness: fn(&S::World, &S::Seen) -> bool,
}

pub(crate) enum Test<World, Seen> {
    /// Safety: this holds after every move.
    Always(fn(&World, &Seen) -> bool),
    /// Liveness: from every world, each party alone can reach one of these.
    EachCanReach(fn(&World) -> bool),
}
