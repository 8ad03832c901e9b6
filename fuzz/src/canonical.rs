//! Strict JSON and its canonical form, on raw bytes and on generated texts.
//!
//! The form is idempotent, parses back to the same value, is the same for every spelling, and is
//! what a general implementation of RFC 8785 writes, which the reference's fast path bypasses.

use anp_reference::json;
use anp_vectors::TestSuite;
use anp_vectors::generate::{Dice, Repertoire, Request, Script, Subject, respelt};

use crate::golden;

/// Panics if `input` breaks a law.
pub fn check(input: &[u8]) {
    let dice = &mut Dice::new(input);
    match json::parse(input) {
        Ok(_) => check_text(input, dice),
        Err(_) => {
            let generated =
                Script::generate(Subject::Text, &Repertoire::default(), dice).rehearse();
            for text in generated.iter().flat_map(Request::texts) {
                check_text(text.as_ref(), dice);
            }
        }
    }
}

fn check_text(text: &[u8], dice: &mut Dice<'_>) {
    let Ok(value) = json::parse(text) else { return };
    let canonical = json::canonical(&value);
    assert_eq!(serde_json_canonicalizer::to_string(&value).ok().as_ref(), Some(&canonical));
    for spelling in [&canonical, &respelt(&value, dice)] {
        let again = json::parse(spelling.as_bytes()).expect("another spelling parses");
        assert_eq!(again, value);
        assert_eq!(json::canonical(&again), canonical);
    }
}

/// The texts of the `canonicalize` cases.
pub fn seeds(suite: &TestSuite) -> Vec<Vec<u8>> {
    golden::texts(suite, "canonicalize", 1 << 10)
}
