//! The schemas are sound, complete, and pinned by their hash (Appendix A).

use anp_reference::{ObjectType, Registry, Rule};
use anp_schemas::{HARNESS, V0_3};
use serde_json::{Value, json};

const KEYWORDS: &str = "$defs $id $ref $schema additionalProperties allOf anyOf const description enum format \
    if items maxItems maxLength maxProperties maximum minItems minLength minProperties minimum oneOf pattern \
    properties propertyNames required then title type uniqueItems";

#[test]
fn a_registry_that_does_not_match_its_hash_is_refused() {
    let published = Registry::standard().unwrap().hash();
    let load_with = |edit: fn(&str) -> String| {
        let texts: Vec<_> = V0_3.iter().map(|(name, text)| (*name, edit(text))).collect();
        let files: Vec<_> = texts.iter().map(|(name, text)| (*name, text.as_str())).collect();
        Registry::check_mirror(&files, published).map_err(|refusal| refusal.rule())
    };
    assert_eq!(load_with(|text| text.replace('\n', "\r\n")), Ok(()));
    assert_eq!(
        load_with(|text| text.replace("\"ML-DSA-65\"", "\"EdDSA\"")),
        Err(Rule::RegistryHash)
    );
    assert_eq!(
        Registry::check_mirror(&V0_3[1..], published).err().map(|refusal| refusal.rule()),
        Some(Rule::RegistryHash)
    );
}

#[test]
fn every_file_in_the_folder_is_embedded_and_every_type_has_a_body() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../schemas/v0.3");
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), V0_3.len());
    for object_type in ObjectType::ALL {
        assert!(
            V0_3.iter().any(|(name, _)| *name == format!("body-{object_type}.json")),
            "{object_type}"
        );
    }
}

/// A validator ignores a keyword that it does not know, so a misspelt one would check nothing.
#[test]
fn every_schema_is_valid_and_spells_its_keywords_rightly() {
    fn check(schema: &Value, file: &str) {
        for (keyword, value) in schema.as_object().into_iter().flatten() {
            assert!(KEYWORDS.split(' ').any(|known| known == keyword), "{file}: {keyword}");
            match (keyword.as_str(), value) {
                ("properties" | "$defs", Value::Object(named)) => {
                    named.values().for_each(|inner| check(inner, file))
                }
                (_, Value::Array(choices)) => choices.iter().for_each(|inner| check(inner, file)),
                (_, inner) => check(inner, file),
            }
        }
    }
    for (name, text) in V0_3.iter().chain(HARNESS).filter(|(name, _)| *name != "suites.json") {
        let schema = anp_reference::json::parse(text.as_bytes()).unwrap();
        assert!(jsonschema::meta::is_valid(&schema), "{name}");
        check(&schema, name);
    }
}

/// Common tools resolve a relative `$id` against the current folder, and lose a leading `..`.
#[test]
fn the_harness_schemas_stand_alone_and_copy_the_registry_exactly() {
    for (name, text) in HARNESS {
        assert!(!text.contains(r#""$id""#) && !text.contains(r#""$ref": ".."#), "{name}");
    }
    let read = |files: &[anp_schemas::File], wanted: &str| {
        let (_, text) = files.iter().find(|(name, _)| *name == wanted).unwrap();
        text.replace("primitives.json#", "#").parse::<Value>().unwrap()
    };
    let mut outcome = read(V0_3, "outcome.json");
    outcome.as_object_mut().unwrap().retain(|keyword, _| !keyword.starts_with('$'));
    let mut originals = read(V0_3, "primitives.json")["$defs"].take();
    originals["outcome"] = outcome;
    originals["status"] = read(V0_3, "anchor.json")["properties"]["status"].take();
    for (name, copy) in read(HARNESS, "values.json")["$defs"].as_object().unwrap() {
        assert_eq!(*copy, originals[name], "{name}");
    }
}

#[test]
fn the_schemas_that_no_body_uses_accept_their_examples() {
    let files = V0_3.iter().map(|(name, text)| {
        (format!("anp:///{name}"), serde_json::from_str::<Value>(text).unwrap())
    });
    let suites = files.clone().find(|(name, _)| name.ends_with("/suites.json")).unwrap().1;
    let registry = jsonschema::Registry::new().extend(files).unwrap().prepare().unwrap();
    let (id, did) = ("urn:uuid:00000000-0000-4000-8000-000000000000", "did:iota:0x17");
    let euros = |amount| json!({"amount": amount, "currency": "EUR"});
    let anchor = json!({
        "object_hash": format!("sha3-384:{}", "0f".repeat(48)), "object_type": "accept", "thread_ref": id,
        "status": "active", "anchored_by": did, "timestamp": "2026-06-01T09:00:00Z", "locator": null, "outcome": null,
    });
    let mandate = json!({
        "mandate_id": id, "principal": did, "agent": did, "scope": ["contracting", "notarization"],
        "constraints": {
            "max_value": euros("800"), "escalation_threshold": euros("200"),
            "aggregate_value": {"amount": "3000", "currency": "EUR", "window": "P7D"},
            "allowed_counterparties": [did, "*"], "allowed_actions": ["offer", "attest"], "fx_ref": "daily-fix",
        },
        "sub_delegation": {"allowed": false, "max_depth": 0},
        "not_before": "2026-06-01T00:00:00Z", "expires": "2026-09-01T00:00:00Z",
        "status_list": "https://principal.example/status/1#12",
    });

    for (file, mut example, required) in [
        ("anchor", anchor, "timestamp"),
        ("mandate", mandate, "expires"),
        ("suite-registry", suites, "profiles"),
        ("trust-list", json!({"id": "issuers", "version": 3, "members": [did]}), "members"),
    ] {
        let schema = json!({"$ref": format!("anp:///{file}.json")});
        let validator = jsonschema::options().with_registry(&registry).build(&schema).unwrap();
        assert!(validator.is_valid(&example), "{file}");
        example.as_object_mut().unwrap().remove(required);
        assert!(!validator.is_valid(&example), "{file} without {required}");
    }
}
