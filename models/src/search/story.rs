//! A counterexample, told in the protocol's words.

use std::fmt;

use serde::Serialize;

use super::{Configuration, Trail};

/// The moves that break a promise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Story {
    /// Where it begins.
    pub opening: String,
    /// How many of the steps break the promise. Any after those show a party trying in vain.
    pub length: usize,
    /// What happens.
    pub steps: Vec<Step>,
    /// Where things then stand.
    pub ending: String,
}

/// One move of a story.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// When it is over, counted from the story's start.
    pub hours: u64,
    /// Who acts. Nobody does when time passes.
    pub actor: Option<String>,
    /// What they do, and what comes of it.
    pub action: String,
}

/// A move as its model tells it.
pub(crate) struct Deed {
    pub(crate) takes_hours: u64,
    pub(crate) actor: Option<String>,
    pub(crate) action: String,
}

impl Deed {
    pub(crate) fn by(actor: impl Into<String>, action: impl Into<String>) -> Self {
        Self { takes_hours: 0, actor: Some(actor.into()), action: action.into() }
    }

    pub(crate) fn after(takes_hours: u64, event: impl Into<String>) -> Self {
        Self { takes_hours, actor: None, action: event.into() }
    }
}

/// A move, and all that came of it.
pub(crate) struct Played<S: Configuration> {
    pub(crate) before: S::World,
    pub(crate) played: S::Move,
    pub(crate) seen: S::Seen,
    pub(crate) after: S::World,
}

/// Plays the moves with these indexes from the start.
pub(crate) fn replay<S: Configuration>(configuration: &S, indexes: &[usize]) -> Vec<Played<S>> {
    let mut steps = Vec::new();
    let moves = indexes.iter().filter_map(|index| configuration.moves().get(*index));
    carry_on(configuration, &mut steps, moves.copied());
    steps
}

fn carry_on<S: Configuration>(
    configuration: &S,
    steps: &mut Vec<Played<S>>,
    moves: impl IntoIterator<Item = S::Move>,
) {
    for played in moves {
        let before = steps.last().map_or_else(|| configuration.start(), |last| last.after.clone());
        let (after, seen) = configuration.after(&before, played);
        steps.push(Played { before, played, seen, after });
    }
}

impl Trail {
    /// Its moves, and then any aftermath.
    pub(crate) fn played<S: Configuration>(&self, configuration: &S) -> Vec<Played<S>> {
        let mut steps = replay(configuration, &self.moves);
        let end = steps.last().map_or_else(|| configuration.start(), |last| last.after.clone());
        let aftermath = self.stuck.map(|party| configuration.aftermath(party, &end));
        carry_on(configuration, &mut steps, aftermath.into_iter().flatten());
        steps
    }
}

impl Story {
    pub(crate) fn of<S: Configuration>(configuration: &S, trail: &Trail) -> Self {
        let (played, mut hours) = (trail.played(configuration), 0);
        let step = |played| {
            let Deed { takes_hours, actor, action } = configuration.tell(played);
            hours += takes_hours;
            Step { hours, actor, action }
        };
        let stuck = trail.stuck.and_then(|party| S::PARTIES.get(party));
        let ending = played.last().map(|last| configuration.ending(last)).into_iter();
        let ending = ending.chain(
            stuck.map(|party| format!("nothing that {party} can do alone will empty the contract")),
        );
        Self {
            opening: configuration.opening(),
            length: trail.moves.len(),
            steps: played.iter().map(step).collect(),
            ending: Vec::from_iter(ending).join("; "),
        }
    }

    /// The same as a Mermaid sequence diagram, without the code fence.
    pub fn mermaid(&self) -> String {
        // A semicolon would end Mermaid's statement, and a note does not wrap by itself.
        let text = |text: &str| text.replace("; ", ",<br/>");
        let mut actors = Vec::new();
        let mut lines = vec![format!("Note over L: {}", text(&self.opening))];
        for Step { hours, actor, action } in &self.steps {
            let Some(actor) = actor else {
                lines.push(format!("Note over L: +{hours}h, {}", text(action)));
                continue;
            };
            if !actors.contains(&actor) {
                actors.push(actor);
            }
            let number = actors.iter().take_while(|known| **known != actor).count();
            lines.push(format!("A{number}->>L: {}", text(action)));
        }
        lines.push(format!("Note over L: {}", text(&self.ending)));

        let cast = actors
            .iter()
            .enumerate()
            .map(|(number, actor)| format!("participant A{number} as {actor}"));
        let lines = cast.chain(["participant L as the ledger".into()]).chain(lines);
        lines.fold("sequenceDiagram".into(), |diagram, line| diagram + "\n    " + &line)
    }
}

/// One line for the opening, each step and the ending.
impl fmt::Display for Story {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "  start  {}", self.opening)?;
        for Step { hours, actor, action } in &self.steps {
            let subject = actor.as_ref().map(|actor| format!("{actor} ")).unwrap_or_default();
            writeln!(f, "  {:<6} {subject}{action}", format!("+{hours}h"))?;
        }
        write!(f, "  end    {}", self.ending)
    }
}
