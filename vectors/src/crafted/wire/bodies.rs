//! Bodies, against the schema of their type (§6.1, Appendix A).

use anp_reference::ObjectType::{self, *};
use anp_reference::{Rule as Obligation, Tier};
use serde_json::{Value, json};

use super::envelope::offer;
use super::examples::{example, id_of, memorandum};
use crate::crafted::{BUYER, Cases, SELLER};

const RULE: Obligation = Obligation::BodySchema;
const WINDOW: &str = "/body/terms/dispute/challenge_window";
const PRICE: &str = "/body/terms/price/amount";

pub(super) fn state(cases: &mut Cases) {
    allowed(cases);
    missing(cases);
    malformed(cases);
}

fn allowed(cases: &mut Cases) {
    let open = offer()
        .set("/body/note", "a covering note")
        .set("/body/terms/colour", json!({"any": ["shape"]}));
    cases.verifies(
        RULE,
        "object/open-body",
        "A body and its terms may have further members.",
        open,
    );
    // §7.1 speaks of two or more.
    cases
        .verifies(
            RULE,
            "object/memorandum-of-one",
            "A memorandum may have one party.",
            memorandum(&[BUYER]),
        )
        .in_tier(Tier::Convention);
    for (name, duration) in
        [("skipping-minutes", "PT3H20S"), ("days", "P2D"), ("every-part", "P1DT2H3M4S")]
    {
        let summary = format!("{duration} is a duration.");
        cases.verifies(
            RULE,
            &format!("object/duration-{name}"),
            &summary,
            example(Offer).set(WINDOW, duration),
        );
    }
    let leap = example(Attest)
        .set("/timestamp", "2016-12-31T23:59:60Z")
        .set("/body/statement/observed_at", "2016-12-31T15:59:60-08:00");
    cases.verifies(
        RULE,
        "object/leap-second",
        "A leap second is a time, at any offset.",
        leap.remove("/body/validity"),
    );
    let long = example(Offer).set(PRICE, "2.00000000000000000000000000000000007");
    cases
        .verifies(RULE, "object/long-decimal", "A long amount is kept exactly, or refused.", long)
        .or_refused(&id_of(Offer));
    for kind in ["event", "state", "audit", "confirmation"] {
        let object =
            example(Attest).set("/body/subject_kind", kind).remove("/body/statement/value");
        cases.verifies(
            RULE,
            &format!("object/attest-{kind}"),
            &format!("The subject may be of kind {kind}, with no value."),
            object,
        );
    }
}

fn missing(cases: &mut Cases) {
    let rows: &[(ObjectType, &str, &str)] = &[
        (Offer, "offer-without-terms", "/terms"),
        (CounterOffer, "counter-offer-without-terms", "/terms"),
        (Memorandum, "memorandum-without-terms", "/terms"),
        (Amend, "amend-without-terms", "/terms"),
        (Offer, "terms-without-parties", "/terms/parties"),
        (Offer, "escrow-without-amount", "/terms/escrow/amount"),
        (Offer, "trust-list-without-hash", "/terms/acceptance_criteria/0/issuer_trust_list/hash"),
        (Offer, "panel-without-hash", "/terms/dispute/appeal/panel/hash"),
        (Execute, "execute-without-escrow", "/escrow_id"),
        (Attest, "attest-without-witnessing", "/witnessing"),
        (Attest, "attest-without-statement", "/statement"),
        (Attest, "measurement-without-unit", "/statement/value/unit"),
        (Attest, "evidence-without-hash", "/evidence/0/hash"),
        (Attest, "quorum-without-window", "/quorum/witness_window"),
        (Attest, "explicit-quorum-without-set", "/quorum/witness_set"),
        (Witness, "witness-without-verdict", "/verdict"),
        (Assert, "assert-without-claim", "/claim"),
        (Rule, "rule-without-outcome", "/outcome"),
        (Settle, "settle-without-outcome", "/outcome"),
        (Enforce, "enforce-without-basis-anchor", "/outcome/basis_anchor"),
        (Receipt, "receipt-without-hash", "/receipt_hash"),
    ];
    for &(object_type, name, pointer) in rows {
        let summary = format!("The body of this {object_type} needs {pointer}.");
        let object = example(object_type).remove(&format!("/body{pointer}"));
        cases.unlike(&id_of(object_type)).refuses(RULE, name, &summary, object);
    }
}

fn malformed(cases: &mut Cases) {
    let rows: Vec<(ObjectType, &str, &str, &str, Value)> = vec![
        (
            Offer,
            "offer-of-one",
            "An offer needs two parties.",
            "/body/terms/parties",
            json!([BUYER]),
        ),
        (
            Offer,
            "party-twice",
            "Parties are distinct.",
            "/body/terms/parties",
            json!([BUYER, SELLER, BUYER]),
        ),
        (
            Offer,
            "party-not-a-did",
            "A party is a DID.",
            "/body/terms/parties/1",
            json!("the seller"),
        ),
        (Offer, "amount-as-number", "An amount is a string.", PRICE, json!(0.8)),
        (Offer, "amount-negative", "An amount is not negative.", PRICE, json!("-0.80")),
        (Offer, "amount-with-exponent", "An amount has no exponent.", PRICE, json!("8e-1")),
        (Offer, "amount-with-comma", "An amount's separator is a point.", PRICE, json!("0,80")),
        (Offer, "amount-in-other-digits", "An amount's digits are ASCII.", PRICE, json!("\u{668}")),
        (
            Offer,
            "deadline-in-words",
            "A deadline is a time (§7.5).",
            "/body/terms/deadline",
            json!("soon"),
        ),
        (
            Offer,
            "deadline-impossible",
            "A deadline is a real date.",
            "/body/terms/deadline",
            json!("2026-06-31T09:00:00Z"),
        ),
        (Offer, "duration-dangling-t", "A `T` is followed by a time part.", WINDOW, json!("P2DT")),
        (Offer, "duration-empty", "A duration has a part.", WINDOW, json!("PT")),
        (Offer, "duration-without-unit", "Every part has its unit.", WINDOW, json!("PT1H15")),
        (Offer, "duration-in-months", "A duration has no months.", WINDOW, json!("P1M")),
        (Offer, "duration-negative", "A duration is not negative.", WINDOW, json!("-PT1H")),
        (
            Offer,
            "schema-by-name",
            "A schema is pinned by hash, not named (§7.3).",
            "/body/terms/acceptance_criteria/0/schema",
            json!("subtitle-review-v1"),
        ),
        (
            Attest,
            "pool-by-name",
            "A witness pool is pinned by hash, not named (§7.3).",
            "/body/quorum/witness_pool",
            json!("urn:example:trustlist:witnesses"),
        ),
        (
            Attest,
            "unknown-subject-kind",
            "There are five kinds of subject.",
            "/body/subject_kind",
            json!("opinion"),
        ),
        (
            Attest,
            "unknown-witnessing",
            "A subject is observed or relayed (§8.1).",
            "/body/witnessing",
            json!("inferred"),
        ),
        (
            Attest,
            "witness-invited-twice",
            "Invited witnesses are distinct (§8.3).",
            "/body/quorum/witness_set/2",
            json!("did:example:witness-1"),
        ),
        (Attest, "fee-negative", "An amount is not negative.", "/body/fee/amount", json!("-0.01")),
        (
            Offer,
            "milestone-negative",
            "An amount is not negative.",
            "/body/terms/milestones/0/amount",
            json!("-0.30"),
        ),
        (
            Witness,
            "verdict-in-upper-case",
            "A verdict is in lower case.",
            "/body/verdict",
            json!("CONCUR"),
        ),
        (
            Assert,
            "claim-inherited",
            "A claim is one of two words.",
            "/body/claim",
            json!("constructor"),
        ),
        (
            Attest,
            "quorum-of-none",
            "At least one witness must concur (§8.3).",
            "/body/quorum/m",
            json!(0),
        ),
        (
            Witness,
            "unknown-verdict",
            "A witness concurs or dissents.",
            "/body/verdict",
            json!("abstain"),
        ),
        (
            Enforce,
            "unknown-basis",
            "There are four bases (§6.2.1).",
            "/body/outcome/basis",
            json!("goodwill"),
        ),
        (
            Enforce,
            "share-over-the-whole",
            "A share is at most 10,000 basis points.",
            "/body/outcome/release_bps",
            json!(10_001),
        ),
        (
            Enforce,
            "fractional-share",
            "A share is a whole number of basis points.",
            "/body/outcome/release_bps",
            json!(6999.5),
        ),
        (
            Enforce,
            "directive-with-prose",
            "A directive holds only integers and references.",
            "/body/outcome/note",
            json!("late again"),
        ),
        (
            Rescind,
            "negative-share",
            "A share is not negative.",
            "/body/outcome/refund_bps",
            json!(-1),
        ),
    ];
    for (object_type, name, summary, pointer, value) in rows {
        cases.unlike(&id_of(object_type)).refuses(
            RULE,
            name,
            summary,
            example(object_type).set(pointer, value),
        );
    }
}
