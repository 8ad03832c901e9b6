//! One attestation, and the token that carries it.

use agent_trust::Rule::*;
use anp_reference::{Bytes, json};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use serde_json::{Value, json};

use super::tokens::{ATTESTATION, NEGOTIATION, hash, id, statement, token, token_of_text, with};
use super::{Question, Take};
use crate::crafted::Cases;

fn praise() -> Value {
    statement("buyer", "data_correct", "seller")
}

fn signed(payload: &Value) -> String {
    token("buyer", ATTESTATION, payload)
}

fn question(token: String, claim: &str, take: Take) -> Question {
    let said = json!({"from": id("buyer"), "about": id("seller"), "claim": claim});
    Question::with_verdict("verify_attestation", json!({"token": Bytes::new(token)}), said, take)
}

/// The buyer's praise, or `faulty` in its place.
fn instead(faulty: String) -> impl Fn(Take) -> Question {
    move |take| question(take.pick(signed(&praise()), faulty.clone()), "data_correct", take)
}

pub(super) fn state(cases: &mut Cases) {
    content(cases);
    signatures(cases);
    spelling(cases);
}

fn content(cases: &mut Cases) {
    for claim in ["delivered_as_described", "data_correct", "data_wrong", "paid", "refunded"] {
        let said = question(signed(&statement("buyer", claim, "seller")), claim, Take::Valid);
        cases.shows(
            AttestationClaim,
            &claim.replace('_', "-"),
            &format!("{claim} is a claim."),
            said,
        );
    }
    let cites_hash = signed(&with(praise(), "evidence", hash("an entry")));
    let cites_hash = question(cites_hash, "data_correct", Take::Valid);
    cases.shows(AttestationEvidence, "hash", "A hash is evidence.", cites_hash);

    for (rule, name, summary, member, value) in [
        (AttestationClaim, "unknown", "There is no sixth claim.", "claim", json!("excellent")),
        (
            AttestationEvidence,
            "absent",
            "A claim without evidence is refused.",
            "evidence",
            json!(null),
        ),
        (AttestationEvidence, "empty", "An empty string is no evidence.", "evidence", json!("")),
        (AttestationEvidence, "prose", "Prose is no evidence.", "evidence", json!("I saw it")),
        (AttestationOtherKey, "itself", "A key cannot praise itself.", "about", json!(id("buyer"))),
        (TokenPayload, "unknown-member", "A payload is closed.", "weight", json!(9)),
        (TokenPayload, "no-time", "An attestation is dated.", "at", json!(null)),
        (TokenPayload, "fractional-time", "A time is in whole seconds.", "at", json!(1.5)),
        (TokenPayload, "wide-time", "A time is below 2^53.", "at", json!(1_u64 << 53)),
        (TokenPayload, "short-key", "A key id spells 32 bytes.", "about", json!("ed25519:c2hvcA")),
    ] {
        cases.contrasts(rule, name, summary, instead(signed(&with(praise(), member, value))));
    }
    let local_file = instead(signed(&with(praise(), "evidence", "file:///orders/7")));
    cases
        .contrasts(AttestationEvidence, "other-scheme", "A URL is http or https.", local_file)
        .by_convention();
}

fn signatures(cases: &mut Cases) {
    let forged = instead(token("outsider", ATTESTATION, &praise()));
    cases.contrasts(TokenSignature, "other-key", "Nobody attests in another's name.", forged);

    let complaint = signed(&statement("buyer", "data_wrong", "seller"));
    let (_, signature) = complaint.split_once('.').expect("a token has a dot");
    let altered = instead(format!("{}.{signature}", BASE64.encode(json::canonical(&praise()))));
    cases.contrasts(
        TokenSignature,
        "altered",
        "A complaint cannot be turned into praise.",
        altered,
    );

    let misused = instead(token("buyer", NEGOTIATION, &praise()));
    cases
        .contrasts(TokenSignature, "other-context", "A signature serves one purpose.", misused)
        .by_convention();

    // With the neutral point as the key and as R, and 0 as S, the equation holds for any message.
    let point_then_zeros: Vec<u8> = (0..64).map(|index| u8::from(index == 0)).collect();
    let key = format!("ed25519:{}", BASE64.encode(&point_then_zeros[..32]));
    let payload = BASE64.encode(json::canonical(&with(praise(), "from", key)));
    let anyones = instead(format!("{payload}.{}", BASE64.encode(point_then_zeros)));
    cases
        .contrasts(
            TokenSignature,
            "small-order-key",
            "A key that anyone holds is refused.",
            anyones,
        )
        .by_convention();
}

fn spelling(cases: &mut Cases) {
    let (canonical, valid) = (json::canonical(&praise()), signed(&praise()));
    let of_text = |text: String| token_of_text("buyer", ATTESTATION, &text);
    // The last character of a signature has four spare bits, which are zero: it is A, Q, g or w.
    let mut spare_bit_set = valid.clone();
    let last = spare_bit_set.pop().expect("a token is not empty");
    spare_bit_set.push(char::from(last as u8 + 1));
    for (rule, name, summary, faulty) in [
        (
            TokenCanonical,
            "spaced",
            "A payload has no white space.",
            of_text(format!("{canonical} ")),
        ),
        (
            TokenShape,
            "two-claims",
            "A payload cannot say one thing to each of two readers.",
            of_text(canonical.replace(r#""claim":"#, r#""claim":"data_wrong","claim":"#)),
        ),
        (TokenShape, "padded", "Base64url is unpadded.", format!("{valid}==")),
        (TokenShape, "spare-bits", "A signature has one spelling.", spare_bit_set),
        (TokenShape, "three-parts", "A token has two parts.", format!("{valid}.")),
    ] {
        cases.contrasts(rule, name, summary, instead(faulty));
    }

    cases.contrasts(TokenSize, "one-over", "A token of 65,537 bytes is too long.", |take| {
        // After the dot and the signature's 86 characters, 49,086 bytes fill 65,535 and one more 65,537.
        let padding = "x".repeat(take.pick(49_086, 49_087) - canonical.len());
        let evidence = format!("https://example.com/orders/7{padding}");
        question(signed(&with(praise(), "evidence", evidence)), "data_correct", take)
    });
}
