//! A counterexample, told in the protocol's words.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::configuration::{Configuration, Told, Trail};

/// The moves that break a promise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// When it is over, in whole hours from the story's start.
    pub hours: u64,
    /// Who acts. Nobody does when time passes.
    pub actor: Option<String>,
    /// What they do, and what comes of it.
    pub action: String,
}

impl Story {
    pub(crate) fn of<S: Configuration>(configuration: &S, trail: &Trail) -> Self {
        let (played, mut seconds) = (trail.played(configuration), 0);
        let step = |played| {
            let Told { takes_seconds, actor, action } = configuration.tell(played);
            seconds += takes_seconds;
            Step { hours: seconds / 3600, actor, action }
        };
        let stuck = trail.stuck.and_then(|party| configuration.parties().into_iter().nth(party));
        let ending = played.last().map(|last| configuration.ending(last)).into_iter();
        let ending = ending.chain(stuck.map(|party| match trail.is_opposed {
            true => format!("the others can now keep {party} from its due, whatever it does"),
            false => format!("nothing that {party} can do alone will empty the contract"),
        }));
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
