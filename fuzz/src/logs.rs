//! The second draft's hash-chained logs, past the signature check.
//!
//! An accepted log prints as a text that is the same log. Against its head, no entry can be dropped
//! or swapped with the next, and no end cut off, without a refusal.
//!
//! An input is tried as a log's text, and then as one payload a line, which is chained for it.

use agent_trust::{Attestation, Entry, Log, Receipt, Record};
use anp_reference::json as strict;
use anp_vectors::TestSuite;

use crate::{golden, tokens};

/// Panics if `input` breaks a law.
pub fn check(input: &[u8]) {
    check_as::<Attestation>(input);
    check_as::<Receipt>(input);
}

fn check_as<R: Record>(input: &[u8]) {
    let rules = tokens::past_signatures();
    let verify = |text: &[u8], head| Log::<R>::verify_with_rulebook(text, head, &rules);
    let Ok(log) = verify(input, None).or_else(|_| verify(chained::<R>(input).as_bytes(), None))
    else {
        return;
    };
    let (text, head) = (log.to_string(), log.head());
    assert_eq!(verify(text.as_bytes(), head).map(|again| again.to_string()).as_ref(), Ok(&text));

    // The header, and then the entries.
    let lines: Vec<_> = text.lines().collect();
    let Some(victim) = input.len().checked_rem(log.records().len()).map(|entry| entry + 1) else {
        return;
    };
    let (mut dropped, mut swapped) = (lines.clone(), lines.clone());
    dropped.remove(victim);
    swapped.swap(victim - 1, victim);
    for damaged in [&dropped, &swapped, &lines[..victim]] {
        assert!(verify(damaged.join("\n").as_bytes(), head).is_err(), "{damaged:#?}");
    }
}

fn chained<R: Record>(payloads: &[u8]) -> String {
    let (mut text, mut head) = (Log::<R>::header(), None);
    for payload in payloads.split(|byte| *byte == b'\n').take(32) {
        let entry = Entry::after(head, &tokens::unsigned(payload));
        text += &format!("\n{entry}");
        head = Some(entry.head());
    }
    text
}

/// The logs of the `verify_log` cases, whole and as their payloads.
pub fn seeds(suite: &TestSuite) -> Vec<Vec<u8>> {
    let both = |text: &str| {
        let payloads = text.split('"').filter_map(|word| tokens::parts(word.as_bytes()));
        let payloads: Vec<_> = payloads.map(|(payload, _)| strict::canonical(&payload)).collect();
        [text.into(), payloads.join("\n").into_bytes()]
    };
    let logs =
        golden::params(suite, "verify_log").filter_map(|it| it["log"]["text"].as_str().map(both));
    logs.flatten().filter(|seed| seed.len() <= 16 << 10).collect()
}
