//! What a model offers to the search.

use std::fmt::Debug;
use std::hash::Hash;

/// One configuration of a model: a part of the protocol, with bounds that make it finite.
pub(crate) trait Configuration: Send + Sync + Sized + 'static {
    type World: Clone + Debug + Eq + Hash + Send + Sync;
    type Move: Copy + Debug + PartialEq + Send + Sync;
    /// What one move showed. It is no part of the world, so it does not multiply the states.
    type Seen: Copy + Debug + Default + Eq + Send + Sync;

    const PROMISES: &'static [Promise<Self>];

    fn start(&self) -> Self::World;
    /// All that anyone may try, entitled or not. It is the same in every world and under any rules.
    fn moves(&self) -> &[Self::Move];
    /// Plays the move at `index` in `after`, which comes in equal to `before`. `None` says that it was
    /// refused, and that nothing was seen.
    fn play(
        &self,
        before: &Self::World,
        index: usize,
        after: &mut Self::World,
    ) -> Option<Self::Seen>;

    /// Whether anyone would try that move here. If not, the search need not play it.
    fn is_tried(&self, _world: &Self::World, _index: usize) -> bool {
        true
    }

    fn seen_at_the_start(&self) -> Self::Seen {
        Self::Seen::default()
    }

    /// What is seen of a move that was refused and has changed the world all the same.
    fn refusal_mattered() -> Self::Seen {
        Self::Seen::default()
    }

    /// Those for whom a promise of liveness is made.
    fn parties(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether a party that has come this far needs nothing more.
    fn is_finished(_world: &Self::World) -> bool {
        true
    }

    /// What that party lives through once it is stuck: it waits, and tries in vain.
    fn aftermath(&self, _party: usize, _world: &Self::World) -> Vec<Self::Move> {
        Vec::new()
    }

    /// What tells it from the model's other configurations.
    fn title(&self) -> String {
        self.opening()
    }

    /// How every story begins.
    fn opening(&self) -> String;
    fn tell(&self, step: &Played<Self>) -> Told;
    /// Where things stand after a story's last step.
    fn ending(&self, last: &Played<Self>) -> String;

    fn after(&self, before: &Self::World, index: usize) -> (Self::World, Self::Seen) {
        let mut after = before.clone();
        let seen = self.play(before, index, &mut after);
        let unseen = if after == *before { Self::Seen::default } else { Self::refusal_mattered };
        (after, seen.unwrap_or_else(unseen))
    }

    fn index_of(&self, played: Self::Move) -> usize {
        self.moves().iter().take_while(|known| **known != played).count()
    }
}

/// Something that the specification promises.
pub(crate) struct Promise<S: Configuration> {
    pub(crate) name: PromiseName<S>,
    pub(crate) section: &'static str,
    pub(crate) statement: &'static str,
    /// Safety: this holds after every move.
    pub(crate) is_kept: fn(&S::World, &S::Seen) -> bool,
    /// Liveness: from every world each party can force a finish, when moves have these roles.
    pub(crate) role: Option<RoleOf<S>>,
    /// A situation in which the promise is put to the test.
    pub(crate) witness: &'static str,
    pub(crate) is_witness: fn(&S::World, &S::Seen) -> bool,
}

impl<S: Configuration> Promise<S> {
    /// Whether it is one of liveness, made against opponents.
    pub(super) fn is_opposed(&self, configuration: &S) -> bool {
        let Some(role) = self.role else { return false };
        let mut moves = configuration.moves().iter();
        moves.any(|played| role(0, *played, &S::Seen::default()) == Role::Opponents)
    }
}

type RoleOf<S> = fn(usize, <S as Configuration>::Move, &<S as Configuration>::Seen) -> Role;

/// What a move is to the party that wants to finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It does not happen unless the party wants it to, and the party will not rely on it.
    Neither,
    Own,
    /// It may come first, whatever the party does.
    Opponents,
    /// It is sure to come, but not how the party would choose.
    Chance,
}

/// stateright takes each property as a plain function, so every name brings two of its own.
pub(crate) struct PromiseName<S: Configuration> {
    pub(crate) text: &'static str,
    pub(super) of_witness: &'static str,
    pub(super) is_unbroken: Condition<S>,
    pub(super) is_witnessed: Condition<S>,
}

type Condition<S> =
    fn(&super::space::Space<S>, &super::space::State<<S as Configuration>::World>) -> bool;

impl<S: Configuration> PromiseName<S> {
    pub(crate) const fn new(
        [text, of_witness]: [&'static str; 2],
        [is_unbroken, is_witnessed]: [Condition<S>; 2],
    ) -> Self {
        Self { text, of_witness, is_unbroken, is_witnessed }
    }
}

macro_rules! named {
    ($name:literal) => {
        $crate::search::PromiseName::new(
            [$name, concat!("witness of ", $name)],
            [
                |_, state| !state.is_sink($name),
                |_, state| state.is_sink(concat!("witness of ", $name)),
            ],
        )
    };
}

pub(crate) use named;

/// The moves that break a promise, by their indexes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trail {
    pub(crate) moves: Vec<usize>,
    /// The party that they leave stuck, if it is liveness that they break.
    pub(crate) stuck: Option<usize>,
    /// Others play against that party, so no one aftermath shows how it is stuck.
    pub(crate) is_opposed: bool,
}

/// A move, and all that came of it.
pub(crate) struct Played<S: Configuration> {
    pub(crate) before: S::World,
    pub(crate) played: S::Move,
    pub(crate) seen: S::Seen,
    pub(crate) after: S::World,
}

/// A move in its model's words.
pub(crate) struct Told {
    pub(crate) takes_seconds: u64,
    pub(crate) actor: Option<String>,
    pub(crate) action: String,
}

impl Told {
    pub(crate) fn by(actor: impl Into<String>, action: impl Into<String>) -> Self {
        Self { takes_seconds: 0, actor: Some(actor.into()), action: action.into() }
    }

    pub(crate) fn after(takes_seconds: u64, event: impl Into<String>) -> Self {
        Self { takes_seconds, actor: None, action: event.into() }
    }
}

/// Plays the moves with these indexes from the start.
pub(crate) fn replay<S: Configuration>(configuration: &S, indexes: &[usize]) -> Vec<Played<S>> {
    let (mut steps, mut before) = (Vec::new(), configuration.start());
    for &index in indexes {
        let Some(&played) = configuration.moves().get(index) else { continue };
        let (after, seen) = configuration.after(&before, index);
        steps.push(Played { before, played, seen, after: after.clone() });
        before = after;
    }
    steps
}

impl Trail {
    pub(crate) fn end<S: Configuration>(&self, configuration: &S) -> (S::World, S::Seen) {
        match replay(configuration, &self.moves).pop() {
            Some(last) => (last.after, last.seen),
            None => (configuration.start(), S::Seen::default()),
        }
    }

    /// Its moves, and then any aftermath.
    pub(crate) fn played<S: Configuration>(&self, configuration: &S) -> Vec<Played<S>> {
        let mut moves = self.moves.clone();
        if let (Some(party), false) = (self.stuck, self.is_opposed) {
            let aftermath = configuration.aftermath(party, &self.end(configuration).0);
            moves.extend(aftermath.into_iter().map(|played| configuration.index_of(played)));
        }
        replay(configuration, &moves)
    }
}
