//! The usual ways in which a token lies (§5.2), and selective disclosure (§5.3).

use anp_reference::Rule::*;
use anp_reference::{Algorithm, json as strict};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde_json::{Value, json};
use sha2::Digest;

use super::mandates::{authorizes, mandate, purchase};
use crate::author::cast::{BUYERS_AGENT, CARRIER, OUTSIDER};
use crate::author::specimen;
use crate::author::story::{Story, Teller, jws};
use crate::author::{BUYER, SELLER};

const ML_DSA: Algorithm = Algorithm::MlDsa65;

pub(super) fn state(tell: &mut Teller<'_>) {
    signatures(tell);
    shapes(tell);
    disclosures(tell);
}

fn claims() -> Value {
    mandate().credential().claims().clone()
}

/// The Agent acts under the mandate's id, and presents `token` for it.
fn presents(s: &mut Story, token: &str) {
    s.clear_list(BUYER);
    s.acts_under(&mandate());
    s.present(token);
}

fn signed(header: Value, claims: &Value) -> String {
    jws(&header, claims, &BUYER.key(ML_DSA))
}

fn honest() -> String {
    signed(json!({"alg": ML_DSA, "typ": "vc+jwt"}), &claims())
}

fn encode(value: &Value) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(strict::canonical(value))
}

fn signatures(tell: &mut Teller<'_>) {
    let strangers = OUTSIDER.key(ML_DSA);
    let mut raised = claims();
    raised["credentialSubject"]["constraints"]["max_value"]["amount"] = json!("9000");
    for (name, summary, token) in [
        (
            "alg-none",
            "A token whose `alg` is none is not signed.",
            format!("{}.{}.", encode(&json!({"alg": "none"})), encode(&claims())),
        ),
        (
            "other-algorithm",
            "A token's `alg` is that of its key.",
            signed(json!({"alg": "ML-DSA-44"}), &claims()),
        ),
        (
            "other-issuers-key",
            "Another's key does not sign for the issuer, whatever `kid` says.",
            jws(
                &json!({"alg": ML_DSA, "kid": "did:example:outsider#key-1"}),
                &claims(),
                &strangers,
            ),
        ),
        (
            "key-in-the-header",
            "A key that the token brings along proves nothing.",
            jws(
                &json!({"alg": ML_DSA, "jwk": strangers.public_key().to_jwk()}),
                &claims(),
                &strangers,
            ),
        ),
        (
            "cap-raised",
            "An edited mandate is no longer signed.",
            honest().replace(&encode(&claims()), &encode(&raised)),
        ),
    ] {
        authorizes(tell, &[CredentialSignature], name, summary, |s| {
            s.issuing_key(OUTSIDER, ML_DSA);
            presents(s, &s.pick(honest(), token.clone()));
        });
    }
    for algorithm in [Algorithm::Ed25519, Algorithm::MlDsa44, Algorithm::MlDsa87] {
        let name = algorithm.name().to_lowercase();
        tell.contrasts(
            CredentialSignature,
            &name,
            &format!("A mandate may be signed with {algorithm}, by its issuer's key."),
            |s| {
                s.issuing_key(BUYER, algorithm);
                presents(
                    s,
                    &mandate().credential().to_jwt(&s.pick(BUYER, OUTSIDER).key(algorithm)),
                );
                s.offer(BUYERS_AGENT, purchase("500"));
                s.is_at_issue();
            },
        )
        .by_convention();
    }
    tell.shows(
        CredentialSignature,
        "forgery-beside-it",
        "A forgery with the same id does not spoil a mandate.",
        |s| {
            presents(s, &honest());
            s.present(&jws(&json!({"alg": ML_DSA}), &raised, &strangers));
            s.offer(BUYERS_AGENT, purchase("500"));
        },
    )
    .by_convention();
}

fn shapes(tell: &mut Teller<'_>) {
    for pointer in
        ["/scope", "/constraints/max_value", "/sub_delegation", "/expires", "/status_list"]
    {
        let mut partial = claims();
        specimen::remove(&mut partial["credentialSubject"], pointer);
        let name = format!("no{}", pointer.replace(['/', '_'], "-"));
        tell.contrasts(
            CredentialShape,
            &name,
            &format!("A mandate without {pointer} is not unlimited, but void."),
            |s| {
                presents(s, &s.pick(honest(), signed(json!({"alg": ML_DSA}), &partial)));
                s.offer(BUYERS_AGENT, purchase("500"));
                s.is_at_issue();
            },
        );
    }
    for (name, claim, good, bad) in [
        ("jwt-expiry", "exp", json!(253_402_300_799_u64), json!(1_000_000_000)),
        ("jwt-not-before", "nbf", json!(-0.5), json!(1e300)),
    ] {
        tell.contrasts(
            MandateValidity,
            name,
            "A JWT's own dates, which may be any number, narrow when a mandate holds.",
            |s| {
                let mut dated = claims();
                dated[claim] = s.pick(&good, &bad).clone();
                presents(s, &signed(json!({"alg": ML_DSA}), &dated));
                s.offer(BUYERS_AGENT, purchase("500"));
                s.is_at_issue();
            },
        )
        .by_convention();
    }
    let mut older = claims();
    older["@context"] = json!(["https://www.w3.org/2018/credentials/v1"]);
    authorizes(tell, &[CredentialShape], "older-data-model", "A mandate is a VC 2.0.", |s| {
        presents(s, &s.pick(honest(), signed(json!({"alg": ML_DSA}), &older)));
    });
    authorizes(
        tell,
        &[CredentialSupplied],
        "unknown-extension",
        "A token that demands an unknown extension cannot be read.",
        |s| {
            presents(
                s,
                &s.pick(honest(), signed(json!({"alg": ML_DSA, "crit": ["x"], "x": 1}), &claims())),
            );
        },
    );
}

/// An SD-JWT built by hand, in which the cap, the aggregate cap and two counterparties are concealed.
struct Concealed {
    claims: Value,
    cap: String,
    aggregate: String,
    seller: String,
    carrier: String,
}

impl Concealed {
    fn new() -> Self {
        let [cap, aggregate, seller, carrier] = [
            json!(["c2FsdC0x", "max_value", {"amount": "5000", "currency": "EUR"}]),
            json!(["c2FsdC0y", "aggregate_value", {"amount": "9000", "currency": "EUR", "window": "P30D"}]),
            json!(["c2FsdC0z", SELLER]),
            json!(["c2FsdC00", CARRIER]),
        ]
        .each_ref()
        .map(encode);
        let mut claims = claims();
        claims["_sd_alg"] = json!("sha-256");
        let constraints = &mut claims["credentialSubject"]["constraints"];
        specimen::remove(constraints, "/max_value");
        constraints["_sd"] = json!([digest(&aggregate), digest(&cap)]);
        constraints["per_scope"] = json!({});
        constraints["allowed_counterparties"] =
            json!([{"...": digest(&seller)}, {"...": digest(&carrier)}]);
        Self { claims, cap, aggregate, seller, carrier }
    }

    fn showing(&self, disclosures: &[&String]) -> String {
        let issued = signed(json!({"alg": ML_DSA, "typ": "vc+sd-jwt"}), &self.claims);
        [&issued].iter().chain(disclosures).map(|part| format!("{part}~")).collect()
    }
}

fn digest(disclosure: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(sha2::Sha256::digest(disclosure))
}

fn disclosures(tell: &mut Teller<'_>) {
    let token = Concealed::new();
    let Concealed { cap, aggregate, seller, carrier, .. } = &token;
    let enough = token.showing(&[cap, seller]);
    let raised = encode(&json!(["c2FsdC0x", "max_value", {"amount": "9000", "currency": "EUR"}]));
    let anyone = encode(&json!(["c2FsdC00", "*"]));
    let mut twice = Concealed::new();
    specimen::set(
        &mut twice.claims,
        "/credentialSubject/constraints/_sd/-",
        json!(digest(aggregate)),
    );
    let mut overriding = Concealed::new();
    overriding.claims["credentialSubject"]["constraints"]["max_value"] =
        json!({"amount": "1", "currency": "EUR"});

    for (rules, name, summary, faulty) in [
        (
            &[DisclosureSigned, CredentialShape][..],
            "edited-cap",
            "An edited disclosure is not the issuer's.",
            token.showing(&[&raised, seller]),
        ),
        (
            &[DisclosureSigned],
            "added",
            "A disclosure that the issuer never made spoils the token.",
            token.showing(&[cap, seller, &anyone]),
        ),
        (
            &[DisclosureOnce],
            "repeated",
            "A disclosure appears once.",
            token.showing(&[cap, seller, seller]),
        ),
        (
            &[DisclosureOnce],
            "digest-twice",
            "A digest appears once.",
            twice.showing(&[cap, seller]),
        ),
        (
            &[CredentialShape],
            "overrides-a-claim",
            "A disclosure cannot replace a claim that is in the clear.",
            overriding.showing(&[cap, seller]),
        ),
        (
            &[CredentialShape],
            "cap-undisclosed",
            "A cap that is not disclosed is not taken to be high enough.",
            token.showing(&[aggregate, seller]),
        ),
    ] {
        authorizes(tell, rules, name, summary, |s| presents(s, s.pick(&enough, &faulty)));
    }
    let mut offers = |rule, name, summary, valid: String, faulty: String| {
        tell.contrasts(rule, name, summary, |s| {
            presents(s, s.pick(&valid, &faulty));
            s.offer(BUYERS_AGENT, purchase("500"));
            s.is_at_issue();
        });
    };
    offers(
        MandateCounterparty,
        "undisclosed",
        "A counterparty that is not disclosed is not allowed.",
        enough.clone(),
        token.showing(&[cap, carrier]),
    );
    let mut no_scopes = Concealed::new();
    specimen::remove(&mut no_scopes.claims, "/credentialSubject/constraints/per_scope");
    let summary = "A hidden constraint could be a tighter cap, unless `per_scope` is shown.";
    offers(
        CredentialDisclosed,
        "hidden-constraint",
        summary,
        no_scopes.showing(&[cap, aggregate, seller]),
        no_scopes.showing(&[cap, seller]),
    );

    for (name, summary, token, warns) in [
        ("plain", "A mandate in the clear is flagged.", honest(), true),
        ("selective", "An SD-JWT mandate is not flagged.", enough, false),
    ] {
        tell.shows(MandateSelectiveDisclosure, name, summary, |s| {
            presents(s, &token);
            s.offer(BUYERS_AGENT, purchase("500"));
            s.warns(MandateSelectiveDisclosure, warns);
        });
    }
}
