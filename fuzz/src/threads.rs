//! A walk through the contracting model or the dispute model, with any twists at once.
//!
//! No rulebook makes it panic. As written and repaired, it keeps each of the models' own properties of
//! safety that no finding breaks.

use anp_models::walk;
use anp_vectors::TestSuite;
use arbitrary::{Arbitrary, Unstructured};

use crate::{golden, rulebooks};

#[derive(Arbitrary)]
struct Input<'a> {
    rules: [u8; 2],
    stage: Stage,
    choices: &'a [u8],
}

#[derive(Arbitrary)]
enum Stage {
    Agreement { parties: u8, theme: u8 },
    Dispute { clause: u8, milestones: u8, twists: u32 },
}

/// Panics if `input` breaks a law.
pub fn check(input: &[u8]) {
    let Ok(Input { rules, stage, choices }) = Input::arbitrary_take_rest(Unstructured::new(input))
    else {
        return;
    };
    let (rules, choices) = (rulebooks::any(rules), &choices[..choices.len().min(64)]);
    require_kept(match stage {
        Stage::Agreement { parties, theme } => walk::agreement(parties, theme, rules, choices),
        Stage::Dispute { clause, milestones, twists } => {
            walk::dispute(clause, milestones, twists, rules, choices)
        }
    });
}

pub(crate) fn require_kept(walked: Result<(), walk::Breach>) {
    let breach = walked.err().map(|(property, story)| format!("{property} is violated:\n{story}"));
    assert!(breach.is_none(), "{}", breach.unwrap_or_default());
}

/// Any bytes make a story.
pub fn seeds(_: &TestSuite) -> Vec<Vec<u8>> {
    golden::noise(1)
}
