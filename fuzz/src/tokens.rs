//! The second draft's signed tokens: attestations, messages, orders and receipts.
//!
//! What is accepted has one spelling, and so one hash: its payload is canonical, and encodes back
//! to the very same token. An attestation that is signed anew from what was read says the same.
//!
//! An input is a token, or if it starts with `{` the payload of one, which is read past the
//! signature check.

use std::collections::BTreeSet;

use agent_trust::{Attestation, Message, Order, Receipt, Rule, Rulebook, SigningKey};
use anp_reference::json as strict;
use anp_vectors::TestSuite;
use anp_vectors::generate::places;
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use serde_json::{Value, json};

use crate::golden;

/// Panics if `input` breaks a law.
pub fn check(input: &[u8]) {
    let (token, rules) = match input.first() {
        Some(b'{') => (unsigned(input).into_bytes(), past_signatures()),
        _ => (input.to_vec(), Rulebook::STANDARD),
    };
    let attestation = Attestation::verify_with_rulebook(&token, &rules);
    let kinds = [
        attestation.is_ok(),
        Message::verify_with_rulebook(&token, &rules).is_ok(),
        Order::verify_with_rulebook(&token, &rules).is_ok(),
        Receipt::verify_with_rulebook(&token, &rules).is_ok(),
    ];
    match kinds.into_iter().filter(|is_accepted| *is_accepted).count() {
        0 => return,
        kinds => assert_eq!(kinds, 1, "it is a token of two kinds"),
    }
    let (mut payload, signature) = parts(&token).expect("an accepted token has two parts");
    let respelt = [strict::canonical(&payload).into_bytes(), signature].map(|it| BASE64.encode(it));
    assert_eq!(respelt.join(".").as_bytes(), token);

    let key = SigningKey::from_seed(&[7; 32]);
    if let Some(read) = attestation.ok().filter(|read| read.subject() != key.id()) {
        let anew = Attestation::sign(
            &key,
            read.subject(),
            read.claim(),
            read.evidence().clone(),
            read.at(),
        );
        payload["from"] = json!(key.id());
        let anew = anew.expect("what was accepted can be signed");
        assert_eq!(parts(anew.token().as_bytes()).map(|(payload, _)| payload), Some(payload));
    }
}

pub(crate) fn past_signatures() -> Rulebook {
    Rulebook::STANDARD.without(Rule::TokenSignature).expect("a switchable rule")
}

/// A token of this `payload`, whose signature is all zeros.
pub(crate) fn unsigned(payload: &[u8]) -> String {
    format!("{}.{}", BASE64.encode(payload), BASE64.encode([0; 64]))
}

/// The payload of a token, and its signature.
pub(crate) fn parts(token: &[u8]) -> Option<(Value, Vec<u8>)> {
    let (payload, signature) = str::from_utf8(token).ok()?.split_once('.')?;
    Some((strict::parse(&BASE64.decode(payload).ok()?).ok()?, BASE64.decode(signature).ok()?))
}

/// Every token in the golden files, whole and as its payload.
pub fn seeds(suite: &TestSuite) -> Vec<Vec<u8>> {
    let mut words = BTreeSet::new();
    for method in ["verify_attestation", "verify_log", "negotiate"] {
        for params in golden::params(suite, method) {
            let texts =
                places(&params).into_iter().filter_map(|place| params.pointer(&place)?.as_str());
            words.extend(texts.flat_map(|text| text.split('"')).map(Vec::from));
        }
    }
    let both = |token: Vec<u8>| Some([strict::canonical(&parts(&token)?.0).into_bytes(), token]);
    words.into_iter().filter(|word| word.len() <= 4 << 10).filter_map(both).flatten().collect()
}
