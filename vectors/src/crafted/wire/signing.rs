//! The implementation signs, and the runner verifies (§6.3).

use anp_reference::{Bytes, Capability, ObjectType, Rule, Suite};
use serde_json::{Value, json};

use super::examples::record;
use crate::Case;
use crate::cast::digest_of;
use crate::crafted::{Actor, Cases, Specimen};
use crate::exchange::ADAPTER_DID;

/// Named so that no adapter is likely to sign as the same DID.
const COSIGNERS: [Actor; 2] = [Actor("anp-conform-cosigner-1"), Actor("anp-conform-cosigner-2")];

pub(super) fn state(cases: &mut Cases) {
    let [first, second] = COSIGNERS;
    let suite = Suite::DEFAULT_ID;
    let offer = |suite, notes: Value| {
        Specimen::new(
            suite,
            ObjectType::Offer,
            json!({"terms": record(json!([ADAPTER_DID, first]))}),
        )
        .set("/body/terms/notes", notes)
    };
    let memorandum = |suite, parties: &Value| {
        Specimen::new(suite, ObjectType::Memorandum, json!({"terms": record(parties)}))
    };
    let alone = json!([ADAPTER_DID]);

    for suite in [suite, "x-ml-dsa-87", "x-slh-dsa-shake-128f"] {
        signs(
            cases,
            &format!("{suite}/offer"),
            "An offer is signed in its canonical form.",
            offer(suite, json!("none")),
            &alone,
        );
        let signers = json!([first, ADAPTER_DID]);
        let summary = "A memorandum is co-signed by the implementation and the reference.";
        signs(
            cases,
            &format!("{suite}/memorandum"),
            summary,
            memorandum(suite, &signers),
            &signers,
        );
    }
    let signers = json!([first, ADAPTER_DID, second]);
    let summary = "The signing form holds the whole list of signers.";
    signs(cases, "between-two-cosigners", summary, memorandum(suite, &signers), &signers);

    let awkward =
        json!({"\u{f8ff}": [8e20, 5e-6, 7.0], "\u{1f91d}": "\u{2028}\u{7f}/", "proof": null});
    signs(
        cases,
        "awkward-body",
        "Names, numbers and strings are signed as RFC 8785 writes them.",
        offer(suite, awkward),
        &alone,
    );
    let hosted = super::host_names();
    let summary = "Names that a host language treats specially are signed like any other.";
    signs(cases, "host-names", summary, offer(suite, hosted), &alone);
    let accept =
        Specimen::new(suite, ObjectType::Accept, json!({"accepts_hash": digest_of("the head")}));
    signs(cases, "attachment", "A null `previous_hash` is signed too.", accept, &alone);
}

fn signs(cases: &mut Cases, name: &str, summary: &str, object: Specimen, signers: &Value) {
    let dids = signers.as_array().expect("an array of DIDs");
    let entries: Vec<_> = dids.iter().map(|did| json!({"did": did, "role": "principal"})).collect();
    let object = object.set("/signers", entries);
    let params = json!({"object": Bytes::new(format!("{:#}", object.unsigned()))});
    let cosigners = COSIGNERS.into_iter().filter(|actor| dids.contains(&json!(actor)));
    let case = Case::about(Rule::FormSigning, &format!("sign/{name}"), summary);
    cases.add(Case {
        suites: object.unsigned()["suite"].as_str().map(String::from).into_iter().collect(),
        cosigners: cosigners.map(|actor| actor.0.into()).collect(),
        ..case.asking(Capability::Signing, "sign", params, json!({"verdict": "accept"}))
    });
}
