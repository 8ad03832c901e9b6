//! `verify`, as someone who produces Objects and Histories meets it.

#![expect(clippy::indexing_slicing, reason = "in a test, a panic is a failure")]

use std::fs::{self, File};
use std::process::Command;

use anp_reference::{HashAlgorithm, Object};
use anp_vectors::TestSuite;
use serde_json::{Value, json};

use super::{BINARY, Finished, assert_says};

const AGREED: &str = "accept/every-party/two-parties";
const SETTLED: &str = "bond/forfeit/walkthrough-b4";
const MANDATED: &str = "status/revoked/by-list/twin";

fn params(case: &str) -> Value {
    let suite = TestSuite::embedded().unwrap();
    suite.params(suite.case(case).unwrap())
}

/// Gives the first file on stdin. The report's exit status must be the command's.
fn verify(files: &[&Value], options: &[&str]) -> (Finished, Value) {
    let folder = tempfile::tempdir().unwrap();
    let names = Vec::from_iter((0..files.len()).map(|index| format!("{index}.json")));
    for (name, file) in names.iter().zip(files) {
        fs::write(folder.path().join(name), file.to_string()).unwrap();
    }
    let mut command = Command::new(BINARY);
    command.current_dir(&folder).stdin(File::open(folder.path().join("0.json")).unwrap());
    command.args(["verify", "--report", "report.json", "-"]).args(&names[1..]).args(options);
    let finished = Finished::from(command.output().unwrap());
    let report: Value =
        serde_json::from_slice(&fs::read(folder.path().join("report.json")).unwrap()).unwrap();
    assert_eq!(report["exit_status"], finished.status);
    (finished, report["files"].clone())
}

/// One member of each of the first file's faults or warnings.
fn each<'a>(files: &'a Value, list: &str, member: &str) -> Vec<&'a str> {
    files[0][list].as_array().unwrap().iter().map(|it| it[member].as_str().unwrap()).collect()
}

fn object(history: &Value, kind: &str) -> Value {
    let texts =
        history["objects"].as_array().unwrap().iter().map(|it| it["text"].as_str().unwrap());
    texts
        .map(|text| serde_json::from_str::<Value>(text).unwrap())
        .find(|it| it["type"] == kind)
        .unwrap()
}

fn draft() -> Value {
    let mut offer = object(&params(SETTLED), "offer");
    offer.as_object_mut().unwrap().remove("proof");
    offer
}

fn rename(holder: &mut Value, from: &str, to: &str) {
    holder[to] = holder.as_object_mut().unwrap().remove(from).unwrap();
}

#[test]
fn a_draft_is_checked_only_when_that_is_asked_for() {
    let (finished, _) = verify(&[&draft()], &["--draft", "--strict"]);
    assert_eq!(finished.status, 0, "{}", finished.stdout);
    let (finished, _) = verify(&[&draft()], &[]);
    assert_eq!(finished.status, 1);
    assert_says(&finished.stdout, "with --draft");
}

#[test]
fn every_fault_of_the_schema_and_of_the_terms_is_listed() {
    let mut offer = draft();
    let terms = &mut offer["body"]["terms"];
    terms["milestones"] = json!([{"id": "a", "amount": "1"}, {"id": "a", "amount": "2"}]);
    terms["dispute"]["process_profile"] = json!("urn:example:other");
    terms["subject"] = json!(7);
    terms["acceptance_criteria"] = json!([{}]);
    let (finished, files) = verify(&[&offer], &["--draft"]);
    assert_eq!(finished.status, 1);
    assert_eq!(
        each(&files, "faults", "rule"),
        [
            "body/schema",
            "body/schema",
            "milestone/sum",
            "milestone/unique-id",
            "clause/known-profile"
        ]
    );
}

#[test]
fn a_broken_envelope_hides_no_fault_of_the_terms() {
    let mut offer = draft();
    offer["timestamp"] = json!("noon");
    let clause = offer["body"]["terms"]["dispute"].as_object_mut().unwrap();
    clause.retain(|name, _| !["evidence_window", "appeal"].contains(&name.as_str()));
    let (finished, files) = verify(&[&offer], &["--draft"]);
    assert_eq!(each(&files, "faults", "rule").last(), Some(&"clause/fields"));
    assert_says(&finished.stdout, "it lacks evidence_window, appeal");
}

#[test]
fn a_payout_from_an_escrow_that_no_execute_names_is_a_warning() {
    let mut history = params(SETTLED);
    history["ledger"].as_array_mut().unwrap().retain_mut(|entry| {
        entry.as_object_mut().unwrap().remove("anchor");
        entry.get("call").is_some()
    });
    assert_says(&verify(&[&history], &[]).0.stdout, "on an escrow that no execute names");
}

#[test]
fn a_near_miss_is_a_warning_that_strict_fails_and_an_extension_is_none() {
    let mut offer = draft();
    offer["body"]["terms"]["incoterms"] = json!("DAP");
    rename(&mut offer["body"]["terms"], "deadline", "dead_line");
    let (finished, files) = verify(&[&offer], &["--draft"]);
    assert_eq!(
        (finished.status, each(&files, "warnings", "place")),
        (0, vec!["/body/terms/dead_line"])
    );
    assert_eq!(verify(&[&offer], &["--draft", "--strict"]).0.status, 1);
}

#[test]
fn a_historys_unknown_members_are_named_at_any_depth() {
    let mut history = params(SETTLED);
    history["comment"] = json!("mine");
    let ledger = history["ledger"].as_array_mut().unwrap();
    let open = ledger.iter().position(|entry| entry["call"]["method"] == "escrow.open").unwrap();
    rename(&mut ledger[open]["call"]["conditions"], "bond_bps", "bondBps");
    let (finished, files) = verify(&[&history], &[]);
    assert_eq!(
        each(&files, "faults", "place")[0],
        format!("/ledger/{open}/call/conditions/bondBps")
    );
    assert_eq!(each(&files, "warnings", "place")[0], "/comment");
    assert_says(&finished.stdout, "has bond_bps 0, and the terms ");
}

#[test]
fn checking_nothing_is_no_success() {
    let mut history = params(AGREED);
    history["ledger"] = json!([]);
    history["objects"][1]["text"] = json!("{}");
    let (finished, files) = verify(&[&history], &[]);
    assert_eq!(
        (finished.status, each(&files, "faults", "place")),
        (1, vec!["/ledger", "/objects/1"])
    );
    assert_says(&finished.stdout, "at /objects/0: nothing anchors");
}

#[test]
fn a_payout_with_no_object_behind_it_fails() {
    let mut history = params(SETTLED);
    let mut ledger = history["ledger"].as_array_mut().unwrap().iter_mut();
    let enforce = ledger.find(|entry| entry["anchor"]["object_type"] == "enforce").unwrap();
    enforce.as_object_mut().unwrap().remove("anchor");
    let (finished, files) = verify(&[&history], &[]);
    assert_eq!((finished.status, each(&files, "faults", "rule")), (1, vec!["contract/diverged"]));
}

#[test]
fn likely_first_mistakes_get_a_hint_and_a_mismatch_both_values() {
    let mut history = params(AGREED);
    let offer = object(&history, "offer");
    history["ledger"][0]["anchor"]["object_type"] = json!("amend");
    assert_says(
        &verify(&[&history], &[]).0.stdout,
        r#"the anchor has "amend", and its Object "offer""#,
    );

    let parsed = Object::parse(offer.to_string().as_bytes()).unwrap();
    let hash = HashAlgorithm::Sha3_384.digest(parsed.signing_form());
    history["ledger"][0]["anchor"]["object_hash"] = json!(hash);
    assert_says(&verify(&[&history], &[]).0.stdout, "/ledger/0 hashes it without its proof");

    history["objects"][0] = offer;
    assert_says(&verify(&[&history], &[]).0.stderr, "at /objects/0: wrap each Object");
}

#[test]
fn a_strangers_garbage_voids_nothing_and_is_named() {
    let mut history = params(MANDATED);
    let tokens = history["credentials"].as_array_mut().unwrap();
    let (forged, first) = (tokens.clone(), tokens.len());
    tokens.extend(forged.iter().map(|it| json!(it.as_str().unwrap().replacen("ey", "eyAg", 1))));
    let places = Vec::from_iter((first..tokens.len()).map(|index| format!("/credentials/{index}")));
    let (finished, files) = verify(&[&history], &[]);
    assert_eq!((finished.status, &files[0]["result"]["entries"][0]["counted"]), (1, &json!(true)));
    assert_eq!(each(&files, "faults", "place"), places);
}

#[test]
fn saved_cases_are_verified_by_their_method_and_each_file_gets_its_outcome() {
    let saved = |method, params| json!({"format": 1, "method": method, "params": params});
    let history = params(SETTLED);
    let calls = Vec::from_iter(
        history["ledger"].as_array().unwrap().iter().filter_map(|it| it.get("call")),
    );
    let cases = [
        saved("replay", params(AGREED)),
        saved("verify", params("object/counter-offer")),
        saved("digest", json!({})),
        saved("settle", json!({"calls": calls})),
        saved("settle", json!({"calls": calls[1..]})),
    ];
    let (finished, files) = verify(&cases.each_ref(), &[]);
    let outcomes = Vec::from_iter(files.as_array().unwrap().iter().map(|it| &it["outcome"]));
    assert_eq!(
        (finished.status, json!(outcomes)),
        (2, json!(["pass", "pass", "error", "pass", "fail"]))
    );
    assert_says(&finished.stderr, "nothing to verify");
    assert_says(&finished.stdout, "refused, escrow/exists");
}
