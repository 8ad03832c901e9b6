//! Scenario files: `play`, `run --cases` and `explain`.

use std::fs;
use std::path::Path;

use super::{Finished, anp_conform, assert_says, run, with_outcome};

const LAST_SECOND: &str = r#"format: 1
summary: The buyer disputes in the last second, and wins.
terms:
  escrow: {amount: "100"}
  dispute: {challenge_window: PT90M, arbiter_fee: "4"}
steps:
  - play: executed
  - assert: seller
  - dispute: buyer
    after: PT1H29M59S
  - enforce: seller
    counts: false
  - rule: arbiter
    after: PT49H
    split: 0/100
  - enforce: arbiter
ends:
  state: SETTLED
  paid: {buyer: "106", arbiter: "4", seller: "0"}
"#;

fn saved(folder: &Path, name: &str, content: impl AsRef<[u8]>) -> String {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, content).unwrap();
    path.to_str().unwrap().into()
}

fn play(content: impl AsRef<[u8]>) -> Finished {
    let folder = tempfile::tempdir().unwrap();
    anp_conform(&["play", &saved(folder.path(), "story.yaml", content)])
}

#[test]
fn a_story_is_told_as_verify_tells_its_saved_history() {
    let folder = tempfile::tempdir().unwrap();
    let (story, history) =
        (saved(folder.path(), "a.yaml", LAST_SECOND), folder.path().join("h.json"));
    let played = anp_conform(&["play", &story, "--history", history.to_str().unwrap()]);
    assert_eq!(played.status, 0, "{}", played.stdout);

    let verified = anp_conform(&["verify", history.to_str().unwrap()]).stdout;
    let (timeline, _) = verified.split_once("ledger entries counted").unwrap();
    assert_says(&played.stdout, timeline);
    assert_eq!(anp_conform(&["play", &story, "--history", &story]).status, 2);
}

#[test]
fn a_failed_expectation_names_its_step_and_its_line() {
    let played = play(LAST_SECOND.replace("PT1H29M59S", "PT1H30M"));
    assert_eq!(played.status, 1);
    assert_says(
        &played.stdout,
        "story.yaml:9: step 3, dispute by buyer: expected counted, got ignored (dispute/in-window)",
    );
    let unsettled = play(LAST_SECOND.replace("- enforce: arbiter", "- wait: PT1H"));
    assert_says(&unsettled.stdout, "story.yaml:18: ends.state: expected SETTLED, got FINALIZED");
    let underpaid = play(LAST_SECOND.replace("\"106\"", "\"110\""));
    assert_says(&underpaid.stdout, "story.yaml:19: ends.paid.buyer: expected 110, got 106");
}

#[test]
fn a_mistake_has_its_file_line_and_column() {
    let played = play(LAST_SECOND.replace("after: PT49H", "aftr: PT49H"));
    assert_eq!((played.status, played.stdout.as_str()), (2, ""));
    assert_says(&played.stderr, "story.yaml:14:5: unknown key aftr; the nearest is after");
}

#[test]
fn a_file_as_an_editor_saves_it_plays_the_same_or_says_why_not() {
    let utf_16 = "\u{feff}".encode_utf16().chain(LAST_SECOND.encode_utf16());
    for content in [
        format!("\u{feff}{}\r\n\r\n", LAST_SECOND.replace('\n', "\r\n")).into_bytes(),
        LAST_SECOND.replace('\n', " \t\n").replace("counts: ", "counts:\t").into_bytes(),
        utf_16.flat_map(u16::to_le_bytes).collect(),
    ] {
        let played = play(content);
        assert_eq!(played.status, 0, "{}", played.stderr);
    }
    let indented = play(LAST_SECOND.replace("\n  ", "\n\t"));
    assert_eq!(indented.status, 2);
    assert_says(&indented.stderr, "story.yaml:4:");
    assert_says(&indented.stderr, "tab");
}

#[test]
fn scenarios_in_subfolders_run_against_an_adapter() {
    let folder = tempfile::tempdir().unwrap();
    saved(folder.path(), "disputes/Last Second.yml", LAST_SECOND);
    saved(folder.path(), "offer.json", r#"{"format": 1, "steps": [{"offer": "buyer"}]}"#);
    saved(folder.path(), ".hidden/broken.yaml", "[");
    let cases = folder.path().to_str().unwrap();

    let (finished, report) = run(&["--cases", cases]);
    assert_eq!(finished.status, 0, "{}", finished.stderr);
    assert_eq!(with_outcome(&report, "pass"), ["scenario/disputes/last-second", "scenario/offer"]);
    let (finished, report) =
        run(&["--cases", cases, "--", super::BINARY, "serve", "--without", "bond/forfeit"]);
    assert_eq!(finished.status, 1);
    assert_eq!(with_outcome(&report, "fail"), ["scenario/disputes/last-second"]);
}

#[test]
fn explain_gives_a_scenario_that_plays() {
    for id in
        ["bare/bond/forfeit/false-assert", "trace/ruled/appeal/counted", "finding/vanished-arbiter"]
    {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("story.yaml");
        let explained = anp_conform(&["explain", id, "--scenario", path.to_str().unwrap()]);
        let scenario = fs::read_to_string(path).unwrap();
        assert_says(&explained.stdout, &scenario);
        assert_eq!(play(scenario).status, 0, "{id}");
    }
}

#[test]
fn explain_takes_a_saved_case() {
    let folder = tempfile::tempdir().unwrap();
    let case = r#"{"format": 1, "id": "mine", "summary": "Sorted.", "section": "", "tier": "spec",
        "capability": "canonicalization", "method": "canonicalize", "steps": ["\u001b[2J"],
        "params": {"input": {"text": "{}"}}, "expect": {"canonical": "{}"}}"#;
    let explained = anp_conform(&["explain", &saved(folder.path(), "case.json", case)]);
    assert_says(&explained.stdout, "case mine  (spec, canonicalization)\n  Sorted.");
    assert!(!explained.stdout.contains('\u{1b}'));
}
