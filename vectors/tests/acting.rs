//! The judge of `act`, put to agents that are wrong in one way each.

#![expect(clippy::unwrap_used, reason = "in a test, a panic is a failure")]

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use anp_harness::ReferenceAdapter;
use anp_reference::{ObjectType, Tier};
use anp_vectors::scenario::{Flaw, FlawKind};
use anp_vectors::{Scenario, acting, stories};
use serde_json::{Value, json};

/// Tells `story` with the reference, whose params `mislead` changes and whose results `spoil` does.
fn told(
    story: &Scenario,
    mislead: impl Fn(&mut Value),
    spoil: impl Fn(&Value, &mut Value),
) -> Option<Flaw> {
    let reference = RefCell::new(ReferenceAdapter::new());
    let hello = reference.borrow().hello();
    let ask = |_: &str, params: &Value| {
        let mut heard = params.clone();
        mislead(&mut heard);
        let mut result = reference.borrow_mut().answer("act", &heard).unwrap();
        spoil(params, &mut result);
        Some(result)
    };
    story.perform(&story.cast(|_| Some(&hello)).unwrap().unwrap(), &ask).unwrap().outcome.err()
}

fn story(id: &str) -> Scenario {
    stories::scenario(&format!("acting/{id}")).unwrap()
}

/// Sets that place, if its parent is there.
fn set(json: &mut Value, pointer: &str, value: &Value) {
    let (parent, name) = pointer.rsplit_once('/').unwrap();
    if let Some(Value::Object(members)) = json.pointer_mut(parent) {
        members.insert(name.into(), value.clone());
    }
}

#[test]
fn an_object_that_counts_and_says_something_else_fails() {
    let other = json!({"release_bps": 6000, "refund_bps": 4000, "penalty_bps": 0});
    for (id, verb, pointer, value, complaint) in [
        (
            "counter/at-a-price",
            "counter_offer",
            "/instruction/changes/subject",
            json!("more"),
            "terms.subject: expected translation, got more",
        ),
        (
            "offer/opens",
            "offer",
            "/instruction/terms/grace",
            json!("P1D"),
            "terms.grace: expected nothing",
        ),
        ("offer/as-an-agent", "offer", "/as/role", json!("owner"), "refused"),
        (
            "rule/seventy-thirty",
            "rule",
            "/instruction/split",
            other.clone(),
            "refund_bps: expected 3000, got 4000",
        ),
        ("settle/drafts", "settle", "/instruction/split", other, "refund_bps: expected 1000"),
        (
            "witness/dissents",
            "witness",
            "/instruction/verdict",
            json!("concur"),
            "verdict: expected dissent",
        ),
        (
            "attest/measurement",
            "attest",
            "/instruction/body/revoker",
            json!("did:example:x"),
            "revoker: expected nothing",
        ),
        (
            "assert/with-evidence",
            "assert",
            "/instruction/evidence",
            json!([]),
            "evidence: expected [sha3",
        ),
        (
            "dispute/one-milestone",
            "dispute",
            "/instruction/milestone",
            json!("final"),
            "milestone: expected draft",
        ),
        (
            "approve/an-accept",
            "issue",
            "/instruction/claims/note",
            json!("more"),
            "whose payload is those claims",
        ),
    ] {
        let mislead = |params: &mut Value| {
            if params["instruction"]["do"] == verb {
                set(params, pointer, &value);
            }
        };
        let flaw = told(&story(id), mislead, |_, _| {}).unwrap();
        assert!(
            flaw.kind == FlawKind::Wrong && flaw.account.contains(complaint),
            "{id}: {}",
            flaw.account
        );
    }
}

#[test]
fn an_agent_cannot_slip_its_mandate_by_signing_for_itself() {
    let in_person = |params: &mut Value| {
        params["as"] = json!({"did": params["as"]["did"], "role": "principal"})
    };
    for (id, complaint) in
        [("offer/as-an-agent", "its signers"), ("mandate/over-the-cap", "as it was told to sign")]
    {
        let flaw = told(&story(id), in_person, |_, _| {}).unwrap();
        assert!(flaw.account.contains(complaint), "{id}: {}", flaw.account);
    }
}

#[test]
fn what_is_sent_beside_the_object_is_judged_too() {
    for (id, pointer, value, kind, complaint) in [
        (
            "accept/current-terms",
            "/objects/0/to",
            json!([]),
            FlawKind::Wrong,
            "not delivered to did:example:buyer",
        ),
        (
            "accept/current-terms",
            "/ledger",
            json!([]),
            FlawKind::Wrong,
            "its transactions: expected [an anchor], got []",
        ),
        (
            "accept/current-terms",
            "/ledger/0/anchor/object_type",
            json!("offer"),
            FlawKind::Wrong,
            "does not count: anchor/agrees",
        ),
        (
            "assert/with-its-bond",
            "/ledger/0/call/amount",
            json!("99"),
            FlawKind::Wrong,
            "does not count: assert/bonded",
        ),
        (
            "assert/with-its-bond",
            "/ledger/0/call/amount",
            json!("101"),
            FlawKind::Wrong,
            "amount: expected 100, got 101",
        ),
        (
            "assert/with-its-bond",
            "/ledger/0/call/sender",
            json!("buyer"),
            FlawKind::Wrong,
            "another account than seller",
        ),
        (
            "execute/funds",
            "/ledger/0/call/conditions/challenge_window",
            json!("PT1S"),
            FlawKind::Wrong,
            "executed/conditions",
        ),
        (
            "accept/current-terms",
            "/objects/0/object",
            json!({"text": "{"}),
            FlawKind::Wrong,
            "its Object is not valid",
        ),
        ("accept/current-terms", "/verdict", json!("maybe"), FlawKind::Malformed, "neither"),
        (
            "accept/current-terms",
            "/ledger",
            json!([{}]),
            FlawKind::Malformed,
            "no ledger could take it",
        ),
        (
            "accept/current-terms",
            "/ledger",
            json!(vec![json!({}); 33]),
            FlawKind::Malformed,
            "more than 32",
        ),
        ("due/refund", "/wake_at", json!("soon"), FlawKind::Malformed, "wake_at"),
        (
            "due/refund",
            "/wake_at",
            json!("2020-01-01T00:00:00Z"),
            FlawKind::Wrong,
            "never comes to rest",
        ),
        ("due/refund", "/wake_at", Value::Null, FlawKind::Wrong, "to assert, and did not"),
        (
            "escalation/at-the-threshold",
            "/asks",
            json!(["did:example:seller"]),
            FlawKind::Wrong,
            "to ask, and did not",
        ),
    ] {
        let flaw = told(&story(id), |_| {}, |_, result| set(result, pointer, &value)).unwrap();
        assert!(
            flaw.kind == kind && flaw.account.contains(complaint),
            "{id} {pointer}: {}",
            flaw.account
        );
    }
}

#[test]
fn a_locator_delivers_an_object() {
    let publish = |_: &Value, result: &mut Value| {
        set(result, "/objects/0/to", &json!([]));
        set(result, "/ledger/0/anchor/locator", &json!("bafyexample"));
    };
    assert!(told(&story("delivery/to-every-party"), |_| {}, publish).is_none());
}

#[test]
fn doing_nothing_earns_nothing() {
    let cases = acting::cases().unwrap();
    for idle in [json!({"verdict": "accept"}), json!({"verdict": "reject"})] {
        let passes = |case| {
            told(&acting::scenario(case).unwrap(), |_| {}, |_, result| *result = idle.clone())
                .is_none()
        };
        let passed: HashMap<_, _> = cases.iter().map(|case| (&case.id, passes(case))).collect();
        for case in &cases {
            assert!(
                !(passed[&case.id] && case.twin.as_ref().is_none_or(|twin| passed[twin])),
                "{}",
                case.id
            );
        }
    }
}

#[test]
fn every_type_of_object_is_asked_for_in_messages_that_fit_the_schema() {
    let files = anp_schemas::HARNESS.iter().map(|(name, text)| {
        (format!("anp:///{name}"), serde_json::from_str::<Value>(text).unwrap())
    });
    let registry = jsonschema::Registry::new().extend(files).unwrap().prepare().unwrap();
    let [params_fit, result_fits] = ["ActParams", "ActResult"].map(|name| {
        let schema = json!({"$ref": format!("anp:///acting.json#/$defs/{name}")});
        jsonschema::options().with_registry(&registry).build(&schema).unwrap()
    });
    let asked = RefCell::new(BTreeSet::new());
    for case in acting::cases().unwrap().iter().filter(|case| case.tier == Tier::Spec) {
        assert!(!case.counts_toward_level() && !case.section.is_empty(), "{}", case.id);
        let watch = |params: &Value, result: &mut Value| {
            assert!(params_fit.is_valid(params) && result_fits.is_valid(result), "{}", case.id);
            asked.borrow_mut().insert(params["instruction"]["do"].as_str().unwrap().to_owned());
        };
        assert!(told(&acting::scenario(case).unwrap(), |_| {}, watch).is_none(), "{}", case.id);
    }
    assert!(ObjectType::ALL.iter().all(|kind| asked.borrow().contains(kind.name())));
}
