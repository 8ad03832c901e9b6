//! From a signer's DID to its keys (§5.1).

use anp_reference::{Algorithm, Did, DidDocument, Rule, Suite, Tier};
use multibase::Base;
use serde_json::{Value, json};

use super::envelope::{SHORT_OFFER, offer};
use super::examples::short_offer;
use crate::crafted::OUTSIDER;
use crate::crafted::{Actor, BUYER, Cases, SELLER, Specimen};

const ALGORITHM: Algorithm = Algorithm::MlDsa65;

pub(super) fn state(cases: &mut Cases) {
    self_resolving(cases);
    documents(cases);
    verification_methods(cases);
}

fn self_resolving(cases: &mut Cases) {
    for suite in [Suite::DEFAULT_ID, "x-ml-dsa-87", "x-slh-dsa-shake-128f"] {
        let key = BUYER.key(short_offer(suite).algorithm());
        let object = short_offer(suite).by_key(Did::from_key(key.public_key()).as_str(), key);
        let case = cases.verifies(
            Rule::DidResolves,
            &format!("did/key/{suite}"),
            "A `did:key` needs no document.",
            object,
        );
        case.params.as_object_mut().expect("params are an object").remove("documents");
    }

    let key = BUYER.key(ALGORITHM);
    let did = Did::from_key(key.public_key());
    let signed_as =
        |did: &str, actor: Actor| short_offer(Suite::DEFAULT_ID).by_key(did, actor.key(ALGORITHM));
    let mut faults = cases.unlike("did/key/anp-suite-2");
    faults.refuses(
        Rule::ProofSignature,
        "another-did-key",
        "A `did:key` has only the key that it spells.",
        signed_as(did.as_str(), OUTSIDER),
    );
    for (name, suffix) in [("with-newline", "\n"), ("with-fragment", "#key-1")] {
        let object = signed_as(&format!("{did}{suffix}"), BUYER);
        let summary = "Nothing follows a signer's DID.";
        faults.refuses(Rule::EnvelopeSchema, &format!("signer-{name}"), summary, object);
    }
    let forged = DidDocument::new(did.clone(), OUTSIDER.key(ALGORITHM).public_key());
    let hijacked = signed_as(did.as_str(), OUTSIDER).with_document(forged);
    faults
        .refuses(
            Rule::DidKeyResolvesItself,
            "forged-document",
            "A document cannot give a `did:key` another key.",
            hijacked,
        )
        .also_breaks(Rule::ProofSignature);

    let raw = key.public_key().to_bytes();
    for (name, summary, base, bytes) in [
        (
            "wrong-multicodec",
            "The multicodec names the key's algorithm.",
            Base::Base58Btc,
            [&[0x92, 0x24], &raw[..]].concat(),
        ),
        (
            "overlong-multicodec",
            "The multicodec is a minimal varint.",
            Base::Base58Btc,
            [&[0x91, 0xa4, 0], &raw[..]].concat(),
        ),
        (
            "key-with-extra-byte",
            "Nothing follows the key.",
            Base::Base58Btc,
            [&[0x91, 0x24], &raw[..], &[0]].concat(),
        ),
        (
            "short-key",
            "A key cut short is refused.",
            Base::Base58Btc,
            [&[0x91, 0x24], &raw[1..]].concat(),
        ),
    ] {
        faults.refuses(
            Rule::DidResolves,
            name,
            summary,
            signed_as(&format!("did:key:{}", multibase::encode(base, bytes)), BUYER),
        );
    }
}

/// The short offer, with these documents instead of its signer's.
fn offer_with(documents: Value) -> Specimen {
    let mut offer = offer();
    offer.documents = serde_json::from_value(documents).expect("an array of documents");
    offer
}

fn documents(cases: &mut Cases) {
    let among_others = offer_with(json!([SELLER.document(ALGORITHM), BUYER.document(ALGORITHM)]));
    cases.verifies(
        Rule::DidResolves,
        "did/document/among-others",
        "A document is found by its id.",
        among_others,
    );

    let as_seller = DidDocument::new(SELLER.did(), BUYER.key(ALGORITHM).public_key());
    let rival = DidDocument::new(BUYER.did(), OUTSIDER.key(ALGORITHM).public_key());
    let mut faults = cases.unlike(SHORT_OFFER);
    for (name, summary, documents, tier) in [
        ("no-document", "A DID with no document does not resolve.", json!([]), Tier::Spec),
        (
            "key-of-another-did",
            "The right key under another DID does not sign.",
            json!([as_seller]),
            Tier::Spec,
        ),
        (
            "key-of-another-algorithm",
            "The document has no key for the proof's algorithm.",
            json!([BUYER.document(Algorithm::Ed25519)]),
            Tier::Spec,
        ),
        (
            "rival-document-last",
            "Of two documents for one DID, the first is not believed.",
            json!([BUYER.document(ALGORITHM), rival]),
            Tier::Convention,
        ),
        (
            "rival-document-first",
            "Of two documents for one DID, the last is not believed.",
            json!([rival, BUYER.document(ALGORITHM)]),
            Tier::Convention,
        ),
    ] {
        faults.refuses(Rule::DidResolves, name, summary, offer_with(documents)).in_tier(tier);
    }
}

fn verification_methods(cases: &mut Cases) {
    let url = |fragment| format!("{}#{fragment}", BUYER.did());
    let multikey = |id: &str, actor: Actor, algorithm| {
        let key = actor.key(algorithm).public_key().to_multibase();
        json!({"id": id, "type": "Multikey", "controller": BUYER, "publicKeyMultibase": key})
    };
    let jwk = |actor: Actor| {
        let key = actor.key(ALGORITHM).public_key().to_jwk();
        json!({"id": url("a"), "type": "JsonWebKey", "controller": BUYER, "publicKeyJwk": key})
    };
    let (own, other) =
        (multikey(&url("a"), BUYER, ALGORITHM), multikey(&url("b"), OUTSIDER, ALGORITHM));
    let classical = multikey(&url("c"), BUYER, Algorithm::Ed25519);
    let with = |methods: Value, assertion: Value| {
        offer_with(json!([{
            "id": BUYER,
            "verificationMethod": methods,
            "authentication": [url("a")],
            "assertionMethod": assertion,
        }]))
    };

    for (name, summary, object) in [
        ("jwk", "A key may be a JWK of type AKP.", with(json!([jwk(BUYER)]), json!([url("a")]))),
        (
            "embedded-method",
            "A method may stand inside `assertionMethod`.",
            with(json!([]), json!([own])),
        ),
        ("relative-reference", "A reference may be relative.", with(json!([own]), json!(["#a"]))),
        (
            "relative-id",
            "A method's id may be relative.",
            with(json!([multikey("#a", BUYER, ALGORITHM)]), json!([url("a")])),
        ),
        (
            "several-keys",
            "Any of the signer's keys may sign.",
            with(json!([classical, other, own]), json!([url("c"), url("b"), url("a")])),
        ),
    ] {
        // §5.1 lets any of a document's methods sign, so only the refusals are conventions.
        let id = format!("did/document/{name}");
        cases.verifies(Rule::DidAssertionMethod, &id, summary, object).in_tier(Tier::Spec);
    }

    let mut faults = cases.unlike("did/document/several-keys");
    let summary = "A key that only authenticates does not sign.";
    faults
        .refuses(
            Rule::DidAssertionMethod,
            "authentication-only",
            summary,
            with(json!([own]), json!([])),
        )
        .also_breaks(Rule::DidResolves);
    let summary = "A key does not sign because another one may.";
    faults
        .refuses(
            Rule::DidAssertionMethod,
            "another-key-listed",
            summary,
            with(json!([other, own]), json!([url("b")])),
        )
        .also_breaks(Rule::ProofSignature);
    let summary = "A reference into another document does not name this one's key.";
    faults
        .refuses(
            Rule::DidAssertionMethod,
            "foreign-reference",
            summary,
            with(json!([own]), json!(["did:example:seller#a"])),
        )
        .also_breaks(Rule::DidResolves);

    let mut mislabelled = jwk(BUYER);
    mislabelled["publicKeyJwk"]["alg"] = json!("ML-DSA-87");
    let mut faults = cases.unlike("did/document/jwk");
    faults.refuses(
        Rule::ProofSignature,
        "another-jwk",
        "A JWK's key is really used.",
        with(json!([jwk(OUTSIDER)]), json!([url("a")])),
    );
    faults.refuses(
        Rule::DidResolves,
        "jwk-of-another-algorithm",
        "A JWK serves only its `alg`.",
        with(json!([mislabelled]), json!([url("a")])),
    );
}
