//! One path through a model, for a fuzzer. It goes where no search could finish: every twist at once,
//! or many more parties and witnesses.

use anp_reference::{Duration, Rulebook};

use crate::bounds::{Bounds, Clause, Twist};
use crate::contracting::{Agreeing, Table, Theme};
use crate::dispute::{Deal, Disputing};
use crate::findings;
use crate::quorum::Witnessing;
use crate::search::{Configuration, Story, Trail};

/// A property, and the story that breaks it.
pub type Breach = (&'static str, Story);

pub fn agreement(parties: u8, theme: u8, rules: Rulebook, choices: &[u8]) -> Result<(), Breach> {
    let theme =
        pick(&[Theme::Plain, Theme::Withholding, Theme::Funding], theme).unwrap_or(Theme::Plain);
    let table = Table { parties: 2 + parties % (Bounds::MOST_PARTIES - 1), chain: 12, theme };
    walk(&Agreeing::new(table, rules), rules, choices)
}

pub fn quorum(m: u8, n: u8, rules: Rulebook, choices: &[u8]) -> Result<(), Breach> {
    let n = 1 + n % 24;
    walk(&Witnessing::new(1 + m % n, n, Duration::hours(2), rules), rules, choices)
}

/// `twists` has a bit for each of [`Twist::ALL`]. `undrawn` is left out, since it would hide any other
/// payout without a basis.
pub fn dispute(
    clause: u8,
    milestones: u8,
    twists: u32,
    rules: Rulebook,
    choices: &[u8],
) -> Result<(), Breach> {
    let is_chosen = |twist: &Twist| twists >> *twist as u32 & 1 == 1 && *twist != Twist::Undrawn;
    let twists = Vec::from_iter(Twist::ALL.iter().copied().filter(is_chosen));
    let clause = pick(Clause::ALL, clause).unwrap_or(Clause::Absent);
    let deal = Deal::new(clause, 1 + milestones % Bounds::MOST_MILESTONES, &twists);
    walk(&Disputing::new(deal, rules), rules, choices)
}

fn pick<T: Copy>(among: &[T], choice: u8) -> Option<T> {
    among.get(usize::from(choice).checked_rem(among.len())?).copied()
}

/// Each choice says where to start looking for a move that changes anything. That move, and each
/// that was refused on the way to it, is judged by each property of safety that `rules` keep.
fn walk<S: Configuration>(model: &S, rules: Rulebook, choices: &[u8]) -> Result<(), Breach> {
    let promises = Vec::from_iter(
        S::PROMISES.iter().filter(|it| findings::is_kept_under(rules, it.name.text)),
    );
    let (mut world, mut trail) = (model.start(), Trail::default());
    let count = model.moves().len();
    for &choice in choices {
        // Scattered, since there are more moves than choices and those of one kind lie together.
        let first = usize::from(choice) * 7919 + trail.moves.len() * 31;
        let mut next = None;
        for index in (first..first + count).map(|index| index % count) {
            let (after, seen) = model.after(&world, index);
            if let Some(broken) = promises.iter().find(|promise| !(promise.is_kept)(&after, &seen))
            {
                trail.moves.push(index);
                return Err((broken.name.text, Story::of(model, &trail)));
            }
            if after != world {
                next = Some((index, after));
                break;
            }
        }
        let Some((index, after)) = next else { break };
        world = after;
        trail.moves.push(index);
    }
    Ok(())
}
