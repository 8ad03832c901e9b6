//! A walk through the quorum model, with up to 24 witnesses.
//!
//! No rulebook makes it panic. As written and repaired, it keeps each of that model's own properties.

use anp_models::walk;
use anp_vectors::TestSuite;
use arbitrary::{Arbitrary, Unstructured};

use crate::{golden, rulebooks, threads};

#[derive(Arbitrary)]
struct Input<'a> {
    rules: [u8; 2],
    m: u8,
    n: u8,
    choices: &'a [u8],
}

/// Panics if `input` breaks a law.
pub fn check(input: &[u8]) {
    if let Ok(Input { rules, m, n, choices }) = Input::arbitrary_take_rest(Unstructured::new(input))
    {
        threads::require_kept(walk::quorum(m, n, rulebooks::any(rules), choices));
    }
}

/// Any bytes make a story.
pub fn seeds(_: &TestSuite) -> Vec<Vec<u8>> {
    golden::noise(1)
}
