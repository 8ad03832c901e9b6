//! Proofs: their correspondence to signers, what they cover, and their bytes (§6.1, §6.3).

use anp_reference::{Algorithm, ObjectType, Rule, json as strict};
use ml_dsa::{ExpandedSigningKey, MlDsa65};
use serde_json::{Value, json};
use sha2::Digest;

use super::envelope::{SHORT_OFFER, offer};
use super::examples::{self, example, short_offer};
use crate::cast::seed;
use crate::cast::uuid;
use crate::crafted::specimen::Signed;
use crate::crafted::{BUYER, Cases, SELLER};
use crate::crafted::{CARRIER, OUTSIDER};

/// FIPS 204 ends an ML-DSA-65 signature with 55 slots for hint positions, and then a running count
/// of the slots used by each of its 6 polynomials.
const HINT_SLOTS: usize = 3309 - 55 - 6;
const HINT_COUNTS: usize = 3309 - 6;

pub(super) fn state(cases: &mut Cases) {
    correspondence(cases);
    coverage(cases);
    variants(cases);
    signature_bytes(cases);
    spelling(cases);
}

fn correspondence(cases: &mut Cases) {
    let memorandum = || example(ObjectType::Memorandum);
    let proofs = memorandum().signed().json["proof"].clone();
    let with = |proofs: Value| memorandum().signed().set("/proof", proofs);

    let mut faults = cases.unlike("object/memorandum");
    faults.refuses(
        Rule::ProofEverySigner,
        "last-missing",
        "The last signer has not signed.",
        with(json!([proofs[0]])),
    );
    faults.refuses(
        Rule::ProofEverySigner,
        "first-missing",
        "The first signer has not signed.",
        with(json!([proofs[1]])),
    );
    faults
        .refuses(
            Rule::ProofEverySigner,
            "one-signs-twice",
            "Two proofs by one signer do not stand in for another's.",
            with(json!([proofs[0], proofs[0]])),
        )
        .also_breaks(Rule::ProofOnePerSigner);
    faults
        .refuses(
            Rule::ProofEverySigner,
            "stranger-stands-in",
            "A stranger's proof does not stand in for a signer's.",
            memorandum().also_proven_by(OUTSIDER).signed().remove("/proof/1"),
        )
        .also_breaks(Rule::ProofListedSigner);
    faults.refuses(
        Rule::ProofListedSigner,
        "stranger",
        "A good proof by someone unlisted is refused.",
        memorandum().also_proven_by(OUTSIDER),
    );
    faults.refuses(
        Rule::ProofOnePerSigner,
        "repeated",
        "A proof appears once.",
        with(json!([proofs[0], proofs[1], proofs[1]])),
    );
    faults.refuses(
        Rule::ProofOrder,
        "swapped",
        "Good proofs in the wrong order are refused.",
        with(json!([proofs[1], proofs[0]])),
    );
    faults.refuses(
        Rule::EnvelopeSchema,
        "empty-proof",
        "An empty `proof` proves nothing.",
        with(json!([])),
    );
    let second_bad = memorandum().signed().set("/proof/1/value", &proofs[0]["value"]);
    faults.refuses(
        Rule::ProofSignature,
        "second-is-bad",
        "Every signature is checked, not just the first.",
        second_bad,
    );
    let first_bad = memorandum().signed().set("/proof/0/value", &proofs[1]["value"]);
    faults.refuses(
        Rule::ProofSignature,
        "first-is-bad",
        "Every signature is checked, not just the last.",
        first_bad,
    );

    let three = examples::memorandum(&[SELLER, CARRIER, BUYER]).signed();
    let twin = "object/three-signers";
    cases.verifies(
        Rule::ProofOrder,
        twin,
        "Signers stand in any order, and their proofs follow it.",
        three.clone(),
    );
    let proofs = three.json["proof"].clone();
    let sorted = three.set("/proof", json!([proofs[2], proofs[1], proofs[0]]));
    cases.unlike(twin).refuses(
        Rule::ProofOrder,
        "sorted-by-did",
        "Proofs are not sorted by DID.",
        sorted,
    );
}

/// What a signature covers.
fn coverage(cases: &mut Cases) {
    let mut faults = cases.unlike(SHORT_OFFER);
    for (name, pointer, value) in [
        ("body", "/body/terms/parties/1", json!(OUTSIDER)),
        ("unknown-body-member", "/body/note", json!("added later")),
        ("proto", "/body/terms/__proto__", json!({"price": {"amount": "1", "currency": "EUR"}})),
        ("inner-proof", "/body/proof", json!([])),
        ("null-member", "/body/terms/note", Value::Null),
        ("type", "/type", json!("memorandum")),
        ("object-id", "/object_id", json!(uuid(1))),
        ("thread-ref", "/thread_ref", json!(uuid(2))),
        ("timestamp", "/timestamp", json!("2026-06-01T09:00:00+00:00")),
        ("role", "/signers/0/role", json!("owner")),
    ] {
        let summary = format!("Changing {pointer} after signing breaks the signature.");
        faults.refuses(
            Rule::ProofSignature,
            &format!("edited-{name}"),
            &summary,
            offer().signed().set(pointer, value),
        );
    }

    let over = |form: fn(Value) -> String| {
        offer().signed_with(|key, object| key.sign(form(object.clone()).as_bytes()))
    };
    fn with_proof(mut object: Value, proof: Value) -> String {
        object["proof"] = proof;
        strict::canonical(&object)
    }
    for (name, summary, object) in [
        (
            "over-empty-proof",
            "The signing form has no empty `proof`.",
            over(|object| with_proof(object, json!([]))),
        ),
        (
            "over-null-proof",
            "The signing form has no null `proof`.",
            over(|object| with_proof(object, Value::Null)),
        ),
        (
            "over-body-alone",
            "The signing form is the whole envelope.",
            over(|object| strict::canonical(&object["body"])),
        ),
        (
            "over-indented-text",
            "The signing form is canonical.",
            over(|object| format!("{object:#}")),
        ),
    ] {
        faults.refuses(Rule::ProofSignature, name, summary, object);
    }
    let by_stranger = offer().signed_with(|_, object| {
        OUTSIDER.key(Algorithm::MlDsa65).sign(strict::canonical(object).as_bytes())
    });
    faults.refuses(
        Rule::ProofSignature,
        "another-key",
        "A signature by another key is refused.",
        by_stranger,
    );

    let edited = example(ObjectType::Terminate).signed().set("/sequence", 3);
    let summary = "Changing /sequence after signing breaks the signature.";
    cases.unlike("object/terminate").refuses(
        Rule::ProofSignature,
        "edited-sequence",
        summary,
        edited,
    );
}

/// FIPS 204's other ways to sign, each by the right key over the right bytes.
fn variants(cases: &mut Cases) {
    const SHA_512_OID: [u8; 11] = [6, 9, 0x60, 0x86, 0x48, 1, 0x65, 3, 4, 2, 3];
    let key = ExpandedSigningKey::<MlDsa65>::from_seed(&seed(BUYER.0, Algorithm::MlDsa65).into());
    let signed = |randomness: u8, frame: fn(&[u8]) -> Vec<u8>| {
        offer().signed_with(|_, object| {
            let message = frame(strict::canonical(object).as_bytes());
            key.sign_internal(&[&message], &[randomness; 32].into()).encode().to_vec()
        })
    };
    let twin = "object/randomised-signature";
    let randomised = signed(7, |form| [&[0, 0], form].concat());
    cases.verifies(
        Rule::ProofSignature,
        twin,
        "A randomised signature verifies, and gives another hash.",
        randomised,
    );

    let mut faults = cases.unlike(twin);
    for (name, summary, object) in [
        (
            "internal-variant",
            "ML-DSA's internal function is not the pure variant.",
            signed(7, <[u8]>::to_vec),
        ),
        (
            "pre-hash-variant",
            "HashML-DSA is not the pure variant.",
            signed(7, |form| [&[1, 0], &SHA_512_OID[..], &sha2::Sha512::digest(form)].concat()),
        ),
        ("with-context", "The context is empty.", signed(7, |form| [b"\0\x03anp", form].concat())),
        (
            "over-the-hash",
            "The signing form is signed, not its hash.",
            signed(7, |form| [&[0, 0], &sha3::Sha3_384::digest(form)[..]].concat()),
        ),
    ] {
        faults.refuses(Rule::ProofSignature, name, summary, object);
    }
}

fn signature_bytes(cases: &mut Cases) {
    for (name, polynomials) in [("first", 0..1), ("later", 1..6)] {
        let has_no_hints = |object: &Signed| {
            let signature = object.signature();
            let counts = [&[0], &signature[HINT_COUNTS..]].concat();
            polynomials.clone().any(|index| counts[index] == counts[index + 1])
        };
        let object = (0..)
            .map(|attempt| offer().set("/object_id", uuid(attempt)).signed())
            .find(has_no_hints);
        let summary = format!("A signature verifies although a {name} polynomial has no hints.");
        cases.verifies(
            Rule::ProofSignature,
            &format!("object/empty-{name}-hint"),
            &summary,
            object.expect("the search is endless"),
        );
    }

    let edited = |edit: fn(&mut Vec<u8>)| offer().signed().with_signature(edit);
    let mut faults = cases.unlike(SHORT_OFFER);
    for (name, summary, object) in [
        ("bit-flipped", "One changed bit breaks a signature.", edited(|bytes| bytes[1000] ^= 1)),
        ("truncated", "A signature cut short is refused.", edited(|bytes| bytes.truncate(3308))),
        ("extended", "A signature with a byte added is refused.", edited(|bytes| bytes.push(0))),
        ("zeros", "A signature of zeros is refused.", edited(|bytes| bytes.fill(0))),
        (
            "hints-reordered",
            "Hints out of order would give one signature two hashes.",
            edited(|bytes| bytes.swap(HINT_SLOTS, HINT_SLOTS + 1)),
        ),
        (
            "hint-repeated",
            "A repeated hint would give one signature two hashes.",
            edited(|bytes| repeat_first_hint(bytes)),
        ),
        (
            "hint-padding",
            "A stray byte in an unused hint slot would give one signature two hashes.",
            edited(|bytes| bytes[HINT_COUNTS - 1] = 1),
        ),
    ] {
        faults.refuses(Rule::ProofSignature, name, summary, object);
    }
    for suite in ["x-ml-dsa-87", "x-slh-dsa-shake-128f"] {
        let object = short_offer(suite).by(BUYER).signed().with_signature(|bytes| bytes[1000] ^= 1);
        let summary = format!("Signatures are checked in {suite} too.");
        cases.unlike(&format!("object/{suite}")).refuses(
            Rule::ProofSignature,
            suite,
            &summary,
            object,
        );
    }
}

fn repeat_first_hint(signature: &mut [u8]) {
    assert!(signature[HINT_COUNTS] >= 2 && signature[HINT_COUNTS + 5] < 54, "the edits need room");
    signature.copy_within(HINT_SLOTS..HINT_COUNTS - 1, HINT_SLOTS + 1);
    signature[HINT_COUNTS..].iter_mut().for_each(|count| *count += 1);
}

/// A lax decoder would let anyone give one signed statement many hashes.
fn spelling(cases: &mut Cases) {
    let respelt = |object: Signed, respell: fn(&str) -> String| {
        let text = respell(object.signature_text());
        object.set("/proof/0/value", text)
    };
    let mut faults = cases.unlike(SHORT_OFFER);
    let standard = respelt(offer().signed(), |text| text.replace('-', "+").replace('_', "/"));
    faults.refuses(
        Rule::EnvelopeSchema,
        "signature-in-base64",
        "A signature uses the URL-safe alphabet.",
        standard,
    );
    let newline = respelt(offer().signed(), |text| format!("{text}\n"));
    faults.refuses(
        Rule::EnvelopeSchema,
        "signature-with-newline",
        "A signature has no white space.",
        newline,
    );
    let needless = respelt(offer().signed(), |text| format!("{text}===="));
    faults.refuses(
        Rule::EnvelopeSchema,
        "signature-with-needless-padding",
        "A signature has no padding.",
        needless,
    );
    let dangling = respelt(offer().signed(), |text| format!("{text}A"));
    faults.refuses(
        Rule::ProofEncoding,
        "dangling-character",
        "A character that completes no byte is refused.",
        dangling,
    );

    // Only a signature whose length is no multiple of three has spare bits, or takes padding.
    let uneven = || short_offer("x-ml-dsa-87").by(BUYER).signed();
    let mut faults = cases.unlike("object/x-ml-dsa-87");
    let padded = respelt(uneven(), |text| format!("{text}=="));
    faults.refuses(
        Rule::EnvelopeSchema,
        "signature-padded",
        "A signature has no padding, even where base64 would.",
        padded,
    );
    let stray = respelt(uneven(), |text| {
        let mut text = text.to_owned();
        let last = text.pop().expect("a signature");
        text + &char::from(last as u8 + 1).to_string()
    });
    faults.refuses(
        Rule::ProofEncoding,
        "stray-bits",
        "The last character's unused bits are zero.",
        stray,
    );
}
