//! A valid Object of every type, with its intermediate values (§6.1, §6.3, Appendix A).

use anp_reference::{ObjectType, Rule, Suite, json as strict};
use serde_json::{Value, json};

use crate::cast::{digest_of, uuid};
use crate::crafted::{ARBITER, NOTARY, WITNESS_1, WITNESS_2, WITNESS_3};
use crate::crafted::{Actor, BUYER, Cases, SELLER, Specimen};

pub(super) fn state(cases: &mut Cases) {
    for &object_type in ObjectType::ALL {
        let summary =
            format!("A valid {object_type} verifies, and has the hash of its anchored form.");
        worked(cases, &id_of(object_type), &summary, example(object_type));
    }
    for suite in ["x-ml-dsa-87", "x-slh-dsa-shake-128f"] {
        let summary = format!("An Object in {suite} verifies, and is hashed as that suite says.");
        worked(cases, &format!("object/{suite}"), &summary, short_offer(suite).by(BUYER));
    }
}

fn worked(cases: &mut Cases, id: &str, summary: &str, specimen: Specimen) {
    let signing_form = strict::canonical(specimen.unsigned());
    let object = specimen.signed();
    let signatures =
        object.json["proof"].as_array().into_iter().flatten().map(|proof| &proof["value"]);
    let worked = json!({
        "signing_form": signing_form,
        "signatures": signatures.collect::<Vec<_>>(),
        "anchored_form": object.anchored_form(),
        "object_hash": object.hash(),
    });
    let indented = format!("{:#}\n", object.json);
    let case = cases.verifies(Rule::FormAnchored, id, summary, object).received_as(|_| indented);
    case.rules.push(Rule::FormSigning);
    case.worked = Some(worked);
}

/// The id of the valid case for a type.
pub(super) fn id_of(object_type: ObjectType) -> String {
    format!("object/{}", object_type.name().replace('_', "-"))
}

/// Terms that are a mere statement of record (§7.2).
pub(super) fn record(parties: impl serde::Serialize) -> Value {
    json!({"subject": "orders API, version 2", "parties": parties, "escrow": {"required": false}})
}

/// An offer of such terms, not yet signed by anyone.
pub(super) fn short_offer(suite: &str) -> Specimen {
    Specimen::new(suite, ObjectType::Offer, json!({"terms": record([BUYER, SELLER])}))
}

/// A memorandum that all its parties sign.
pub(super) fn memorandum(parties: &[Actor]) -> Specimen {
    let body = json!({"terms": record(parties)});
    let draft = Specimen::new(Suite::DEFAULT_ID, ObjectType::Memorandum, body);
    parties.iter().fold(draft, |draft, party| draft.by(*party))
}

pub(super) fn example(object_type: ObjectType) -> Specimen {
    use ObjectType::*;
    let head = digest_of("the head");
    let first = |body| Specimen::new(Suite::DEFAULT_ID, object_type, body);
    let attached = |body| first(body).set("/sequence", 1);
    let chained = |body| first(body).set("/sequence", 2).set("/previous_hash", head);
    let accredited = |specimen: Specimen, role| {
        specimen
            .set("/signers/0/role", role)
            .set("/signers/0/authority", json!({"accreditation": uuid(0xacc)}))
    };
    let directive = |basis, release: u16| {
        json!({
            "escrow_id": "0x5e1f",
            "basis": basis,
            "release_bps": release,
            "refund_bps": 10_000 - release,
            "penalty_bps": 0,
        })
    };
    let (agreed, why) = (directive("mutual_settlement", 7000), digest_of("why"));

    match object_type {
        Offer => first(json!({"terms": terms()})).by(BUYER),
        CounterOffer => chained(json!({"terms": terms()}))
            .by(SELLER)
            .set("/body/terms/deadline", "2026-06-09T09:00:00Z")
            .set("/signers/0/role", "agent")
            .set("/signers/0/authority", json!({"mandate": uuid(0xa9e)})),
        Accept => attached(json!({"accepts_hash": head})).by(BUYER),
        Approve => attached(json!({"approves_hash": head})).by(BUYER),
        Execute => chained(json!({"escrow_id": "0x5e1f"})).by(BUYER),
        Terminate => chained(json!({"reason_hash": why})).by(SELLER),
        Memorandum => memorandum(&[BUYER, SELLER]),
        Amend => chained(json!({"terms": terms()})).by(BUYER).by(SELLER),
        Rescind => chained(json!({"outcome": agreed})).by(BUYER).by(SELLER),
        Attest => accredited(first(measurement()).by(NOTARY), "notary"),
        Witness => {
            let body = json!({"attestation_hash": head, "verdict": "concur", "reason_hash": why});
            accredited(attached(body).by(WITNESS_1), "witness")
        }
        Revoke => {
            let body = json!({"revokes": head, "reason_hash": why, "status_list_update": true});
            accredited(attached(body).by(NOTARY), "notary")
        }
        Assert => chained(json!({
            "claim": "completion",
            "outcome": directive("uncontested_assertion", 10_000),
            "contract_head": digest_of("the terms"),
            "evidence": [digest_of("an attestation")],
            "milestone": "draft",
        }))
        .by(SELLER),
        Dispute => chained(json!({"milestone": "draft", "reason_hash": why})).by(BUYER),
        Evidence => {
            attached(json!({"dispute_hash": head, "evidence": [digest_of("an attestation")]}))
                .by(BUYER)
        }
        Rule => accredited(
            chained(json!({"outcome": directive("ruling", 7000), "rationale_hash": why}))
                .by(ARBITER),
            "arbiter",
        ),
        Appeal => chained(json!({"reason_hash": why})).by(SELLER),
        Enforce => accredited(
            chained(json!({"outcome": directive("ruling", 7000)})).by(ARBITER),
            "arbiter",
        )
        .set("/body/outcome/fee_source", "loser_bond")
        .set("/body/outcome/milestone", Value::Null)
        .set("/body/outcome/basis_anchor", head),
        Settle => chained(json!({"outcome": agreed, "milestone": "draft"}))
            .by(BUYER)
            .by(SELLER)
            .set("/body/outcome/milestone", "draft"),
        Receipt => attached(json!({"receipt_hash": head})).by(SELLER),
        #[expect(clippy::unreachable, reason = "`ObjectType` is non-exhaustive; all are above")]
        other => unreachable!("there is no example of {other}"),
    }
}

fn pin(id: &str) -> Value {
    json!({"id": id, "hash": digest_of(id)})
}

/// Terms with every member that §7.3 shows.
fn terms() -> Value {
    json!({
        "subject": "subtitles for a lecture",
        "parties": [BUYER, SELLER],
        "input_spec": {"format": "audio/ogg", "lang": "fr", "max_tokens": 9000},
        "output_spec": {"format": "text/vtt", "lang": "en", "quality": "broadcast"},
        "price": {"amount": "0.80", "currency": "USDC.e", "settlement_profile": "iota"},
        "deadline": "2026-06-08T09:00:00Z",
        "acceptance_criteria": [{
            "kind": "attestation",
            "schema": pin("subtitle-review-v1"),
            "issuer_trust_list": pin("urn:example:trustlist:reviewers"),
        }],
        "grace": "PT1H",
        "penalty": {"late_delivery": "5%", "non_delivery": "100%"},
        "escrow": {"required": true, "amount": "0.80", "currency": "USDC.e", "funding_deadline": "PT1H", "provider": SELLER},
        "performance_bond": {"amount": "0.04", "currency": "USDC.e"},
        "milestones": [
            {"id": "draft", "amount": "0.30", "deadline": "2026-06-04T09:00:00Z", "acceptance_criteria": []},
            {"id": "final", "amount": "0.50", "deadline": "2026-06-08T09:00:00Z", "challenge_window": "PT6H"},
        ],
        "dispute": {
            "arbiter": ARBITER,
            "arbiter_fee": "0.02",
            "process_profile": "urn:anp:dispute:optimistic-v1",
            "challenge_window": "PT24H",
            "evidence_window": "PT48H",
            "ruling_deadline": "PT72H",
            "bond": {"bps_of_escrow": 1000, "floor": "arbiter_fee_schedule"},
            "appeal": {"allowed": true, "appeal_window": "PT48H", "panel": pin("urn:example:panel")},
        },
        "governing_suite": Suite::DEFAULT_ID,
    })
}

/// An attestation with every member that §8.2 and §8.3 show.
fn measurement() -> Value {
    json!({
        "subject_kind": "measurement",
        "witnessing": "observed",
        "statement": {
            "claim": "temperature in container 12",
            "value": {"quantity": "-18.4", "unit": "Cel", "scale": "1"},
            "observed_at": "2026-06-01T08:57:00Z",
            "method": "probe-4471",
        },
        "evidence": [
            {"kind": "c2pa", "hash": digest_of("a signed capture"), "locator": "ipfs://bafyexample"},
            {"kind": "document", "hash": digest_of("a calibration sheet")},
        ],
        "confidence": {"model": "interval", "lower": "-18.6", "upper": "-18.2"},
        "validity": {"not_before": "2026-06-01T00:00:00Z", "expires": "2026-07-01T00:00:00Z"},
        "fee": {"amount": "0.01", "currency": "USDC.e"},
        "status_list": "https://notary.example/status/2#311",
        "quorum": {
            "witness_pool": pin("urn:example:trustlist:witnesses"),
            "selection": "explicit",
            "witness_set": [WITNESS_1, WITNESS_2, WITNESS_3],
            "n": 3,
            "m": 2,
            "witness_window": "PT2H",
        },
    })
}
