//! Laws that hold of every input, tried on many from a fixed seed.

#![expect(clippy::unwrap_used, reason = "in a test, a panic is a failure")]

use anp_reference::{
    Algorithm, Did, DidDocument, Draft, Object, ObjectType, Signer, SigningKey, Verifier, json,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

fn any_json() -> impl Strategy<Value = Value> {
    let text = || prop_oneof!["(?s).{0,8}", "[a-c\u{e000}\u{10000}\n\"]{0,3}"];
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        text().prop_map(Value::from),
    ];
    leaf.prop_recursive(4, 32, 6, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..6).prop_map(Value::from),
            prop::collection::vec((text(), inner), 0..6).prop_map(Value::from_iter),
        ]
    })
}

/// Writes `value` with its members rotated by `turn`, and `gap` around every token.
fn respelt(value: &Value, turn: usize, gap: &str) -> String {
    let inner = |value| respelt(value, turn, gap);
    let text = match value {
        Value::Array(items) => {
            format!("[{gap}{}]", items.iter().map(inner).collect::<Vec<_>>().join(","))
        }
        Value::Object(members) => {
            let mut members: Vec<_> = members
                .iter()
                .map(|(name, value)| format!("{}{gap}:{}", json!(name), inner(value)))
                .collect();
            let turn = turn % members.len().max(1);
            members.rotate_left(turn);
            format!("{{{gap}{}}}", members.join(","))
        }
        scalar => scalar.to_string(),
    };
    format!("{gap}{text}{gap}")
}

fn canonical(text: &str) -> String {
    json::canonical(&json::parse(text.as_bytes()).unwrap())
}

fn pointers(value: &Value, here: String) -> Vec<String> {
    let steps: Vec<(String, &Value)> = match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
        }
        Value::Object(members) => members
            .iter()
            .map(|(name, member)| (name.replace('~', "~0").replace('/', "~1"), member))
            .collect(),
        _ => return vec![here],
    };
    steps.into_iter().flat_map(|(step, inner)| pointers(inner, format!("{here}/{step}"))).collect()
}

/// A change small enough to leave most values well formed, so that only the signature can tell.
fn nudged(value: &Value) -> Value {
    match value {
        Value::String(text) if text.contains('0') => text.replacen('0', "1", 1).into(),
        Value::String(text) => format!("{text}x").into(),
        Value::Number(number) => {
            number.as_f64().map(|number| if number == 0.0 { 1.0 } else { -number }).into()
        }
        Value::Bool(flag) => (!flag).into(),
        _ => false.into(),
    }
}

fn signed_memorandum(notes: Value) -> (Object, DidDocument) {
    let key = SigningKey::from_seed(Algorithm::MlDsa65, &[9; 32]);
    let did: Did = "did:example:author".parse().unwrap();
    let id = "urn:uuid:00000000-0000-4000-8000-000000000000";
    let unsigned =
        Draft::new(ObjectType::Memorandum, id, id, "2026-06-01T09:00:00Z".parse().unwrap())
            .signer(Signer::principal(did.clone()))
            .body(json!({"terms": {"parties": [did], "notes": notes}}))
            .finish()
            .unwrap();
    let object = unsigned.assemble([unsigned.sign(&did, &key).unwrap()]).unwrap();
    (object, DidDocument::new(did, key.public_key()))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8785), failure_persistence: None, ..Default::default() })]

    #[test]
    fn canonicalization_is_idempotent(value in any_json()) {
        let once = canonical(&value.to_string());
        prop_assert_eq!(canonical(&once), once.clone());
        prop_assert_eq!(json::parse(once.as_bytes()), json::parse(value.to_string().as_bytes()));
    }

    #[test]
    fn the_short_cut_for_plain_values_changes_nothing(value in any_json(), small in -9..9i64) {
        let value = json!({"a": value, "\n": [small]});
        prop_assert_eq!(json::canonical(&value), serde_json_canonicalizer::to_string(&value).unwrap());
    }

    #[test]
    fn canonicalization_is_blind_to_order_and_white_space(value in any_json(), turn in 0..6usize, gap in "[ \t\r\n]{0,2}") {
        prop_assert_eq!(canonical(&respelt(&value, turn, &gap)), canonical(&value.to_string()));
    }

    #[test]
    fn the_two_forms_are_what_canonicalizing_twice_would_give(notes in any_json()) {
        let (object, _) = signed_memorandum(notes);
        let mut value = json::parse(object.anchored_form().as_bytes()).unwrap();
        prop_assert_eq!(json::canonical(&value), object.anchored_form());
        value.as_object_mut().unwrap().remove("proof");
        prop_assert_eq!(json::canonical(&value), object.signing_form());
    }

    #[test]
    fn changing_any_signed_value_breaks_verification(notes in any_json()) {
        let (object, document) = signed_memorandum(notes);
        let (mut verifier, documents) = (Verifier::new(), [document].into_iter().collect());
        let value = json::parse(object.anchored_form().as_bytes()).unwrap();
        prop_assert!(verifier.verify(value.to_string().as_bytes(), &documents).is_ok());

        for pointer in pointers(&value, String::new()) {
            let mut changed = value.clone();
            *changed.pointer_mut(&pointer).unwrap() = nudged(value.pointer(&pointer).unwrap());
            prop_assert!(verifier.verify(changed.to_string().as_bytes(), &documents).is_err(), "{}", pointer);
        }
    }
}
