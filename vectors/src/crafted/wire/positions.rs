//! A faulty proof at every position among several signers (§6.1, §6.3).

use anp_reference::{Algorithm, Rule, json as strict};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde_json::{Value, json};

use super::examples::memorandum;
use crate::cast;
use crate::crafted::{Actor, BUYER, CARRIER, Cases, NOTARY, OUTSIDER, SELLER};

/// In no order that sorting would give.
const SIGNERS: [Actor; 4] = [SELLER, BUYER, CARRIER, NOTARY];

pub(super) fn state(cases: &mut Cases) {
    among_three(cases);
    among_four(cases);
}

/// The proof of `object` that `actor` makes with its key in `algorithm`.
fn proof(actor: Actor, algorithm: Algorithm, object: &Value) -> Value {
    let signature = cast::sign(actor.0, algorithm, strict::canonical(object).as_bytes());
    json!({"did": actor, "alg": algorithm, "value": BASE64_URL_SAFE_NO_PAD.encode(signature)})
}

fn among_three(cases: &mut Cases) {
    let signers = &SIGNERS[..3];
    let draft = memorandum(signers);
    let (good, twin) = (draft.clone().signed(), "object/three-parties");
    cases.verifies(Rule::ProofSignature, twin, "Three parties co-sign.", good.clone());
    let foreign = proof(OUTSIDER, Algorithm::MlDsa65, draft.unsigned());

    let mut faults = cases.unlike(twin);
    for (index, &signer) in signers.iter().enumerate() {
        let (here, next) = (format!("/proof/{index}"), format!("/proof/{}", (index + 1) % 3));
        let own = &good.json["proof"][index];
        let swapped = good.clone().set(&here, good.json.pointer(&next)).set(&next, own);
        let mut stranger = good.clone().set(&here, &foreign);
        stranger.documents.push(json!(OUTSIDER.document(Algorithm::MlDsa65)));
        let mut classical =
            good.clone().set(&here, proof(signer, Algorithm::Ed25519, draft.unsigned()));
        classical.documents[index] = json!(signer.document(Algorithm::Ed25519));

        use Rule::*;
        for (rule, also, name, what, object) in [
            (
                ProofSignature,
                &[][..],
                "forged",
                "is made with another's key",
                good.clone().set(&format!("{here}/value"), &foreign["value"]),
            ),
            (ProofEverySigner, &[], "missing", "is missing", good.clone().remove(&here)),
            (ProofEverySigner, &[ProofListedSigner], "foreign", "is a stranger's", stranger),
            (
                ProofEverySigner,
                &[ProofOnePerSigner, ProofOrder],
                "repeated",
                "also stands in for the next",
                good.clone().set(&next, own),
            ),
            (SuiteProofAlg, &[], "classical", "is good, but outside the suite", classical),
            (ProofOrder, &[], "swapped", "has changed places with the next", swapped),
        ] {
            let summary = format!("Proof {} of three {what}.", index + 1);
            faults
                .refuses(rule, &format!("{name}-{}-of-3", index + 1), &summary, object)
                .rules
                .extend_from_slice(also);
        }
    }

    let again = good.clone().set("/proof/-", &good.json["proof"][0]);
    faults
        .refuses(
            Rule::ProofOnePerSigner,
            "repeated-apart",
            "The first proof comes again last.",
            again,
        )
        .also_breaks(Rule::ProofOrder);
    let twice = || memorandum(&[SELLER, BUYER]).by(SELLER).signed();
    let summary = "A signer is not listed twice, even with another between.";
    faults
        .refuses(Rule::SignerDistinct, "apart", summary, twice())
        .also_breaks(Rule::ProofOnePerSigner)
        .also_breaks(Rule::ProofOrder);
    faults.refuses(Rule::SignerDistinct, "apart-one-proof", summary, twice().remove("/proof/2"));
}

/// The positions that are neither an end nor the one middle.
fn among_four(cases: &mut Cases) {
    let (good, twin) = (memorandum(&SIGNERS).signed(), "object/four-parties");
    cases.verifies(Rule::ProofSignature, twin, "Four parties co-sign.", good.clone());
    for index in 1..3 {
        let copied = &good.json["proof"][0]["value"];
        let object = good.clone().set(&format!("/proof/{index}/value"), copied);
        let summary = format!("Proof {} of four has the first one's signature.", index + 1);
        let name = format!("copied-{}-of-4", index + 1);
        cases.unlike(twin).refuses(Rule::ProofSignature, &name, &summary, object);
    }
}
