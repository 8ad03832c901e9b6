//! What the first release wrote keeps opening. The files in `tests/released` are never regenerated.

use std::fs;

use anp_harness::ReferenceAdapter;
use serde_json::{Value, json};

use super::{BINARY, anp_conform, assert_says, run, with_outcome};

fn released(name: &str) -> String {
    format!("{}/tests/released/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn a_history_gives_the_same_state() {
    let finished = anp_conform(&["verify", &released("history.json")]);
    assert_eq!(finished.status, 0, "{}", finished.stdout);
    assert_says(&finished.stdout, "EXECUTED");
}

#[test]
fn a_baseline_still_names_its_cases() {
    let only = ["--only", "proof/order/swapped", "--only", "proof/order/sorted-by-did"];
    let mutant = ["--", BINARY, "serve", "--without", "proof/order"];
    let (finished, _) =
        run(&[&["--baseline", &released("baseline.toml")][..], &only, &mutant].concat());
    assert_eq!(finished.status, 0, "{}", finished.stdout);
    assert_says(&finished.stdout, "2 failed as the baseline expects");
}

#[test]
fn saved_cases_still_tell_the_reference_from_their_mutant() {
    let cases = ["--cases", &released("cases")];
    assert_eq!(with_outcome(&run(&cases).1, "pass").len(), 2);
    let mutant =
        ["--", BINARY, "serve", "--without", "canonical/form", "--without", "fund/by-payer"];
    assert_eq!(with_outcome(&run(&[&cases[..], &mutant].concat()).1, "fail").len(), 2);
}

#[test]
fn a_report_fits_the_schema_and_is_merged_only_with_its_own_suite() {
    let path = released("report.json");
    let report: Value = fs::read_to_string(&path).unwrap().parse().unwrap();
    jsonschema::validate(&anp_schemas::REPORT.parse().unwrap(), &report).unwrap();

    let merged = anp_conform(&["merge", &path]);
    if report["suite_digest"] == json!(anp_vectors::TestSuite::embedded().unwrap().digest()) {
        assert_eq!(merged.status, 0, "{}", merged.stderr);
    } else {
        assert_eq!(merged.status, 2);
        assert_says(&merged.stderr, "of another suite or release");
    }
}

/// Whether `now` has all that `then` had, apart from words for people.
fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(_), Value::Object(then)) => then.iter().all(|(name, then)| {
            ["detail", "version"].contains(&&**name) || keeps(&now[name], then)
        }),
        (Value::Array(now), Value::Array(then)) => {
            now.len() >= then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then))
        }
        _ => now == then,
    }
}

#[test]
fn every_method_of_harness_1_is_answered_as_it_was() {
    let exchange = fs::read_to_string(released("exchange.jsonl")).unwrap();
    let mut lines = exchange.lines();
    while let (Some(request), Some(then)) = (lines.next(), lines.next()) {
        let now = ReferenceAdapter::new().answer_line(request.as_bytes()).unwrap();
        assert!(keeps(&now.parse().unwrap(), &then.parse().unwrap()), "{now}is not\n{then}");
    }
}

#[cfg(unix)]
#[test]
fn an_adapter_of_harness_1_is_understood() {
    let script = r#"read -r _; sed -n 2p "$0"; read -r _; sed -n 4p "$0""#;
    let adapter = ["--", "sh", "-c", script, &released("exchange.jsonl")];
    let (finished, report) = run(&[&["--only", "canonical/empty-object"][..], &adapter].concat());
    assert_eq!((finished.status, report.get("warnings")), (0, None), "{}", finished.stdout);
}
