//! The envelope's shape, its suite and its signers (§6.1, §6.5).

use anp_reference::{Algorithm, HashAlgorithm, MAX_OBJECT_BYTES, ObjectType, Rule, Suite, Tier};
use serde_json::json;

use super::examples::{example, id_of, short_offer};
use crate::cast::{digest_of, uuid};
use crate::crafted::{BUYER, Cases, SELLER, Specimen};

pub(super) const SHORT_OFFER: &str = "object/short-offer";

pub(super) fn offer() -> Specimen {
    short_offer(Suite::DEFAULT_ID).by(BUYER)
}

pub(super) fn state(cases: &mut Cases) {
    cases.verifies(Rule::EnvelopeSchema, SHORT_OFFER, "An offer needs no escrow.", offer());
    members(cases);
    spellings(cases);
    reception(cases);
    limits(cases);
    suites(cases);
    references(cases);
    signers(cases);
}

fn members(cases: &mut Cases) {
    let mut faults = cases.unlike(SHORT_OFFER);
    let rule = Rule::EnvelopeSchema;
    for member in
        "anp_version type object_id thread_ref sequence previous_hash timestamp suite signers body"
            .split(' ')
    {
        let name = format!("no-{}", member.replace('_', "-"));
        faults.refuses(
            rule,
            &name,
            &format!("`{member}` is required."),
            offer().remove(&format!("/{member}")),
        );
    }
    faults.refuses(rule, "no-proof", "`proof` is required.", offer().signed().remove("/proof"));
    faults.refuses(
        rule,
        "nobody-signs",
        "An Object needs a signer.",
        short_offer(Suite::DEFAULT_ID),
    );
    faults.refuses(rule, "extra-member", "The envelope is closed.", offer().set("/note", "hello"));
    faults.refuses(
        rule,
        "extra-signer-member",
        "A signer entry is closed.",
        offer().set("/signers/0/note", "hello"),
    );
    let summary = "A proof entry is closed, since no signature covers it.";
    faults.refuses(
        rule,
        "extra-proof-member",
        summary,
        offer().signed().set("/proof/0/note", "hello"),
    );
    for (name, member) in &super::HOST_NAMES[..3] {
        let summary = format!("`{member}` is no member of the envelope or of its entries.");
        let mut refuses = |place, object| {
            faults.refuses(rule, &format!("extra-{place}-{name}"), &summary, object);
        };
        refuses("member", offer().set(&format!("/{member}"), json!({})).signed());
        refuses("proof-member", offer().signed().set(&format!("/proof/0/{member}"), json!({})));
    }
    let as_array = offer().set("/signers/0", json!([BUYER, "principal", null]));
    faults.refuses(rule, "signer-as-array", "A signer entry is an object.", as_array);

    let uppercase = uuid(0).to_uppercase().replace("URN:UUID", "urn:uuid");
    for (name, summary, pointer, value) in [
        (
            "unknown-type",
            "There are twenty types, and `attestation` is not one.",
            "/type",
            json!("attestation"),
        ),
        ("body-not-object", "A body is an object.", "/body", json!([])),
        ("version-as-number", "The version is a string.", "/anp_version", json!(0.3)),
        (
            "id-without-urn",
            "An id is a `urn:uuid:`.",
            "/object_id",
            json!(uuid(0).replace("urn:uuid:", "")),
        ),
        ("id-in-upper-case", "An id is in lower case.", "/thread_ref", json!(uppercase)),
        ("id-with-newline", "An id ends with its last digit.", "/object_id", json!(uuid(0) + "\n")),
        ("negative-sequence", "A sequence is not negative.", "/sequence", json!(-1)),
        ("fractional-sequence", "A sequence is whole.", "/sequence", json!(0.5)),
        ("sequence-as-string", "A sequence is a number.", "/sequence", json!("0")),
        (
            "time-without-offset",
            "A time has an offset.",
            "/timestamp",
            json!("2026-06-01T09:00:00"),
        ),
        (
            "time-impossible-date",
            "A time is a real date.",
            "/timestamp",
            json!("2026-02-29T09:00:00Z"),
        ),
        (
            "time-hour-24",
            "A time's hour is at most 23, whatever its offset.",
            "/timestamp",
            json!("2026-06-01T24:59:00+01:00"),
        ),
        (
            "time-minute-60",
            "A time's minute is at most 59, whatever its offset.",
            "/timestamp",
            json!("2026-06-01T23:60:00+00:01"),
        ),
        ("time-as-number", "A time is a string.", "/timestamp", json!(1_780_304_400)),
    ] {
        faults.refuses(rule, name, summary, offer().set(pointer, value));
    }
    for (name, version) in [("older", "0.2"), ("longer", "0.3.0")] {
        let summary = format!("Version {version} does not select the 0.3 registry.");
        faults.refuses(Rule::EnvelopeVersion, name, &summary, offer().set("/anp_version", version));
    }
}

fn spellings(cases: &mut Cases) {
    for (name, summary, time) in [
        (
            "time-with-offset",
            "A time may have an offset, and is signed as written.",
            "2026-06-01T11:00:00+02:00",
        ),
        (
            "time-with-fraction",
            "A time may have a fraction, and is signed as written.",
            "2026-06-01T09:00:00.500Z",
        ),
        ("time-leap-day", "29 February exists in a leap year.", "2028-02-29T09:00:00Z"),
    ] {
        cases.verifies(
            Rule::EnvelopeSchema,
            &format!("object/{name}"),
            summary,
            offer().set("/timestamp", time),
        );
    }

    let digest = digest_of("the head").to_string();
    let digits = digest.trim_start_matches("sha3-384:");
    let mut faults = cases.unlike("object/terminate");
    for (name, summary, spelling) in [
        ("digest-untagged", "A digest has a tag.", digits.to_owned()),
        (
            "digest-upper-case",
            "A digest is in lower case.",
            format!("sha3-384:{}", digits.to_uppercase()),
        ),
        ("digest-short", "A digest has all its digits.", digest.chars().take(9 + 94).collect()),
        (
            "digest-256-bits",
            "A 256-bit hash is too weak for a reference.",
            format!("sha256:{}", "ab".repeat(32)),
        ),
    ] {
        let object = example(ObjectType::Terminate).set("/previous_hash", spelling);
        faults.refuses(Rule::EnvelopeSchema, name, summary, object);
    }
}

/// The bytes received need not be canonical, but they must be strict JSON.
fn reception(cases: &mut Cases) {
    let rule = Rule::CanonicalForm;
    cases
        .verifies(rule, "object/members-reordered", "Member order does not matter.", offer())
        .received_as(|text| {
            text.replacen('{', r#"{"type":"offer","#, 1).replace(r#","type":"offer"}"#, "}")
        });
    cases
        .verifies(
            rule,
            "object/needless-escapes",
            "What is signed is the value, not its spelling.",
            offer(),
        )
        .received_as(|text| {
            text.replace(r#""offer""#, r#""\u006fffer""#).replace("\"type\"", r#""t\u0079pe""#)
        });
    cases
        .verifies(rule, "object/sequence-with-fraction", "0.0 is the integer 0.", offer())
        .received_as(|text| text.replace(r#""sequence":0"#, r#""sequence":0.0"#));
    let awkward =
        offer().set("/body/terms/notes", json!({"\u{f8ff}": 8e20, "\u{1f91d}": 5e-6, "proof": []}));
    let summary =
        "An open body is signed in canonical form, and only the envelope's `proof` is left out.";
    cases.verifies(rule, "object/awkward-body", summary, awkward);
    let summary = "Names that a host language treats specially are signed like any other.";
    let hosted = offer().set("/body/terms/notes", super::host_names());
    cases.verifies(rule, "object/host-names", summary, hosted);

    let marked = |text: &str| format!("\u{feff}{text}");
    let summary = "A byte order mark is ignored or refused (RFC 8259 §8.1), and never hashed.";
    cases
        .verifies(Rule::JsonUtf8, "json/utf8/object-with-bom", summary, offer())
        .received_as(marked)
        .or_refused(SHORT_OFFER);

    let mut faults = cases.unlike(SHORT_OFFER);
    faults
        .refuses(
            Rule::JsonUtf8,
            "object-with-bom-refused",
            "An Object has no byte order mark.",
            offer(),
        )
        .received_as(marked)
        .in_tier(Tier::Convention);
    for (name, before, smuggled) in [
        ("smuggled-type", r#""anp_version":"#, r#""type":"memorandum","#),
        ("smuggled-role", r#""role":"#, r#""r\u006fle":"owner","#),
        ("smuggled-signature", r#""alg":"#, r#""value":"AAAA","#),
    ] {
        faults
            .refuses(
                Rule::JsonUniqueNames,
                name,
                "A member cannot hide before its namesake.",
                offer(),
            )
            .received_as(|text| text.replace(before, &format!("{smuggled}{before}")));
    }
    faults
        .refuses(Rule::JsonSyntax, "object-then-more", "Nothing follows an Object.", offer())
        .received_as(|text| format!("{text}{{}}"));
    faults
        .refuses(
            Rule::JsonUniqueNames,
            "smuggled-terms",
            "Unsigned terms cannot hide before the signed ones.",
            offer(),
        )
        .received_as(|text| text.replace(r#""body":{"#, r#""body":{"terms":{"parties":[]},"#));

    let replacement = || offer().set("/body/terms/subject", "\u{fffd}");
    let twin = "object/replacement-character";
    cases.verifies(rule, twin, "U+FFFD may be signed.", replacement());
    let mut faults = cases.unlike(twin);
    faults
        .refuses(
            Rule::JsonRepresentable,
            "object-with-surrogate",
            "A lone surrogate is not taken for a signed U+FFFD.",
            replacement(),
        )
        .received_as(|text| text.replace('\u{fffd}', r"\ud800"));
    faults
        .refuses(
            Rule::JsonUtf8,
            "object-with-bad-byte",
            "A bad byte is not taken for a signed U+FFFD.",
            replacement(),
        )
        .received_as(|text| {
            text.split('\u{fffd}').map(str::as_bytes).collect::<Vec<_>>().join(&0xfe)
        });
}

fn limits(cases: &mut Cases) {
    let padded =
        |length: usize| move |text: &str| text.to_owned() + &" ".repeat(length - text.len());
    let twin = "limit/object-size/at-limit";
    cases
        .verifies(Rule::LimitObjectSize, twin, "An Object of exactly 1 MiB is read.", offer())
        .received_as(padded(MAX_OBJECT_BYTES));
    cases
        .unlike(twin)
        .refuses(
            Rule::LimitObjectSize,
            "one-byte-over",
            "An Object one byte over 1 MiB is refused.",
            offer(),
        )
        .received_as(padded(MAX_OBJECT_BYTES + 1));

    // The envelope and the body are two of the containers.
    let nested =
        |depth| offer().set("/body/deep", (2..depth).fold(json!(0), |inner, _| json!([inner])));
    let twin = "limit/depth/object-at-limit";
    cases.verifies(Rule::LimitDepth, twin, "An Object nested 64 deep is read.", nested(64));
    cases.unlike(twin).refuses(
        Rule::LimitDepth,
        "object",
        "An Object nested 65 deep is refused.",
        nested(65),
    );
}

fn suites(cases: &mut Cases) {
    let mut faults = cases.unlike(SHORT_OFFER);
    for (name, suite) in [
        ("unknown", "x-never-registered"),
        ("other-case", "ANP-SUITE-2"),
        ("inherited-name", "constructor"),
    ] {
        faults.refuses(
            Rule::SuiteSupported,
            name,
            &format!("No suite is named {suite}."),
            offer().set("/suite", suite),
        );
    }
    let signed_in = |suite, algorithm| {
        short_offer(suite)
            .by_key(BUYER.did().as_str(), BUYER.key(algorithm))
            .with_document(BUYER.document(algorithm))
    };
    for (name, algorithm) in [
        ("weaker", Algorithm::MlDsa44),
        ("stronger", Algorithm::MlDsa87),
        ("classical", Algorithm::Ed25519),
    ] {
        let summary = format!("A good {algorithm} signature is refused in anp-suite-2.");
        faults.refuses(
            Rule::SuiteProofAlg,
            name,
            &summary,
            signed_in(Suite::DEFAULT_ID, algorithm),
        );
    }
    faults
        .refuses(
            Rule::SuiteProofAlg,
            "none",
            "`none` is no algorithm.",
            offer().signed().set("/proof/0/alg", "none"),
        )
        .also_breaks(Rule::DidResolves);

    let second = offer()
        .by_key(SELLER.did().as_str(), SELLER.key(Algorithm::Ed25519))
        .with_document(SELLER.document(Algorithm::Ed25519));
    cases.unlike("object/memorandum").refuses(
        Rule::SuiteProofAlg,
        "second-proof",
        "Every proof is in the suite, not just the first.",
        second,
    );
    for suite in ["x-ml-dsa-87", "x-slh-dsa-shake-128f"] {
        let summary = format!("A good ML-DSA-65 signature is refused in {suite}.");
        cases.unlike(&format!("object/{suite}")).refuses(
            Rule::SuiteProofAlg,
            suite,
            &summary,
            signed_in(suite, Algorithm::MlDsa65),
        );
    }
    for object_type in [ObjectType::Offer, ObjectType::Amend] {
        let object = example(object_type).set("/body/terms/governing_suite", "x-ml-dsa-87");
        let summary = format!("An {object_type} is in the suite that its terms name.");
        cases.unlike(&id_of(object_type)).refuses(
            Rule::SuiteGoverning,
            object_type.name(),
            &summary,
            object,
        );
    }
}

fn references(cases: &mut Cases) {
    let other_tag = HashAlgorithm::Sha384.digest("the head");
    for &object_type in ObjectType::ALL {
        let Some(member) = object_type.target_member() else { continue };
        let (name, target) = (object_type.name(), format!("/body/{member}"));
        let mut faults = cases.unlike(&id_of(object_type));
        let summary = format!("`{name}` is an attachment, so its `previous_hash` is null.");
        faults.refuses(
            Rule::AttachmentNoPrevious,
            name,
            &summary,
            example(object_type).set("/previous_hash", digest_of("the head")),
        );
        let summary = format!("`{member}` carries the tag of the suite's hash.");
        faults.refuses(
            Rule::SuiteDigestTag,
            name,
            &summary,
            example(object_type).set(&target, other_tag),
        );
        let summary = format!("`{name}` names its target in `{member}`.");
        faults.refuses(
            Rule::BodySchema,
            &format!("{name}-without-target"),
            &summary,
            example(object_type).remove(&target),
        );
    }
    for (name, object_type, pointer, tier) in [
        ("previous-hash", ObjectType::Terminate, "/previous_hash", Tier::Spec),
        ("basis-anchor", ObjectType::Enforce, "/body/outcome/basis_anchor", Tier::Spec),
        ("contract-head", ObjectType::Assert, "/body/contract_head", Tier::Convention),
        ("receipt", ObjectType::Receipt, "/body/receipt_hash", Tier::Convention),
    ] {
        let summary = format!("{pointer} carries the tag of the suite's hash.");
        let object = example(object_type).set(pointer, other_tag);
        cases
            .unlike(&id_of(object_type))
            .refuses(Rule::SuiteDigestTag, name, &summary, object)
            .in_tier(tier);
    }

    let terminate = |previous| {
        Specimen::new("x-ml-dsa-87", ObjectType::Terminate, json!({}))
            .by(BUYER)
            .set("/sequence", 1)
            .set("/previous_hash", previous)
    };
    let twin = "object/sha384-link";
    cases.verifies(
        Rule::SuiteDigestTag,
        twin,
        "A SHA-384 suite links by `sha384:`.",
        terminate(other_tag),
    );
    let summary = "A SHA-384 suite does not link by `sha3-384:`.";
    cases.unlike(twin).refuses(
        Rule::SuiteDigestTag,
        "sha384-suite",
        summary,
        terminate(digest_of("the head")),
    );
}

fn signers(cases: &mut Cases) {
    let mut faults = cases.unlike(SHORT_OFFER);
    faults.refuses(
        Rule::SignerDistinct,
        "one-proof",
        "A signer listed twice does not count twice.",
        offer().by(BUYER).signed().remove("/proof/1"),
    );
    faults
        .refuses(
            Rule::SignerDistinct,
            "two-proofs",
            "A signer who is listed twice and signs twice does not count twice.",
            offer().by(BUYER),
        )
        .also_breaks(Rule::ProofOnePerSigner);
    let not_a_did = short_offer(Suite::DEFAULT_ID).by_key("buyer", BUYER.key(Algorithm::MlDsa65));
    faults.refuses(
        Rule::EnvelopeSchema,
        "signer-not-a-did",
        "A signer is a DID (§5.1).",
        not_a_did,
    );
    faults.refuses(
        Rule::EnvelopeSchema,
        "signer-without-role",
        "A signer has a role.",
        offer().remove("/signers/0/role"),
    );
    let mandated = offer().set("/signers/0/authority", json!({"mandate": uuid(1)}));
    faults.refuses(
        Rule::SignerAuthority,
        "principal-with-mandate",
        "A principal names no authority.",
        mandated,
    );

    let agent = || example(ObjectType::CounterOffer);
    let mut faults = cases.unlike("object/counter-offer");
    faults.refuses(
        Rule::SignerAuthority,
        "agent-without-mandate",
        "An agent names its mandate.",
        agent().remove("/signers/0/authority"),
    );
    let accredited = agent().set("/signers/0/authority", json!({"accreditation": uuid(1)}));
    faults.refuses(
        Rule::SignerAuthority,
        "agent-with-accreditation",
        "An accreditation is no mandate.",
        accredited,
    );
    let both = agent().set("/signers/0/authority/accreditation", uuid(1));
    faults.refuses(Rule::EnvelopeSchema, "two-authorities", "A signer names one authority.", both);
}
