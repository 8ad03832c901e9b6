//! `verify` on a History, `check`, and the levels that only whole Threads can earn.

use std::fs;

use anp_vectors::TestSuite;
use serde_json::{Value, json};

use super::{BINARY, Finished, NOTARY, anp_conform, assert_says, run, with_outcome};

fn history(case: &str) -> Value {
    let suite = TestSuite::embedded().unwrap();
    suite.params(suite.case(case).unwrap())
}

fn verify(file: impl AsRef<[u8]>, options: &[&str]) -> Finished {
    let path = tempfile::NamedTempFile::new().unwrap();
    fs::write(&path, file).unwrap();
    anp_conform(&[&["verify", path.path().to_str().unwrap()], options].concat())
}

#[test]
fn a_timeline_shows_who_was_paid_and_who_can_do_what_next() {
    let timelines = [
        "bond/forfeit/walkthrough-b4-in-full",
        "enforce/undisputed/only-its-tranche",
        "thread/ended/assent-withheld",
        "quorum/concurrence/dissent",
    ];
    let timelines = timelines.map(|case| verify(history(case).to_string(), &[]));
    assert_eq!(timelines.each_ref().map(|finished| finished.status), [0, 1, 1, 0]);
    insta::assert_snapshot!(timelines.map(|finished| finished.stdout).join("\n"));
}

#[test]
fn a_history_reads_the_same_however_it_was_saved() {
    let clean = format!("{:#}\n", history("accept/every-party/two-parties"));
    let windows = format!("\u{feff}\n{clean}\n").replace('\n', "\r\n");
    let utf16 =
        |order: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let expected = verify(&clean, &[]).stdout;
    assert_says(&expected, "ACCEPTED, binding");
    for saved in [windows.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(verify(saved, &[]).stdout, expected);
    }
}

#[test]
fn a_malformed_history_exits_2_and_names_the_place() {
    let mut history = history("accept/every-party/two-parties");
    let cut_short: String = format!("{history:#}").chars().take(20_000).collect();
    history["ledger"][3]["anchor"]["timestamp"] = json!("noon");
    for (file, place) in
        [(history.to_string(), "at /ledger/3/anchor/timestamp"), (cut_short, "at line")]
    {
        let finished = verify(file, &[]);
        assert_eq!(finished.status, 2);
        assert_says(&finished.stderr, place);
    }
}

#[test]
fn a_ledgers_text_stays_text() {
    let mut history = history("accept/every-party/two-parties");
    history["ledger"][4]["anchor"]["anchored_by"] = json!("\u{1b}[2J\nstate ACCEPTED");
    assert_says(&verify(history.to_string(), &[]).stdout, r"anchored by \u{1b}[2J\nstate ACCEPTED");
}

#[test]
fn only_the_principals_accounting_sees_the_aggregate_cap() {
    let mut history = history("mandate/max-value/aggregate-is-not-policed");
    assert_eq!(verify(history.to_string(), &[]).status, 0);
    let overspent = verify(history.to_string(), &["--accounting"]);
    assert_eq!(overspent.status, 1);
    assert_says(&overspent.stdout, "1000 against an aggregate cap of 600 EUR");

    history["ledger"].as_array_mut().unwrap().pop();
    assert_says(
        &verify(history.to_string(), &["--accounting"]).stdout,
        "No aggregate cap was passed",
    );
}

#[test]
fn a_level_is_earned_only_by_what_passes() {
    for (without, status, level, lack) in [
        (&[][..], 0, "minimal", "settlement"),
        (&["--without", "witness/once"], 1, "none", "notarization ("),
        (&["--without", "proof/order"], 1, "none", "envelope ("),
    ] {
        let (finished, report) = run(&[NOTARY, without].concat());
        assert_eq!((finished.status, &report["level"]), (status, &json!(level)), "{without:?}");
        assert_says(&report["next_level"]["lacks"].to_string(), lack);
    }
}

#[test]
fn a_trace_catches_a_second_appeal() {
    let (finished, report) = run(&[
        "--strict",
        "--traces",
        "--only",
        "trace/appealed/*",
        "--",
        BINARY,
        "serve",
        "--without",
        "appeal/open-ruling",
    ]);
    assert_eq!(finished.status, 1);
    assert_eq!(with_outcome(&report, "fail"), ["trace/appealed/appeal/ignored"]);
    assert_eq!(report["transitions"], json!({"pairs": 20, "passed": 19}));
}

#[test]
fn an_object_cannot_pass_as_an_empty_history_and_altered_rules_are_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let disguised =
        r#"{"anp_version": "0.3", "objects": [], "ledger": [], "now": "2026-06-01T09:00:00Z"}"#;
    std::fs::write(&file, disguised).unwrap();
    let finished =
        anp_conform(&["verify", "--without", "proof/signature", file.path().to_str().unwrap()]);
    assert_eq!(finished.status, 1);
    super::assert_says(&finished.stdout, "INVALID");
    super::assert_says(&finished.stdout, "Under the rules as written, without proof/signature.");
}

#[test]
fn a_contract_gets_a_verdict_of_its_own() {
    let adapter = ["--require", "escrow", "--", "sh", super::DECLARING, "settlement", BINARY];
    for (switches, status, verdict) in
        [(&[][..], 0, "conforms"), (&["--without", "tranche/pays-once"], 1, "does not conform")]
    {
        let (finished, report) = run(&[&adapter, switches].concat());
        assert_eq!((finished.status, report["level"].as_str()), (status, Some("none")));
        assert_says(&finished.stdout, &format!("Escrow contract: {verdict},"));
    }
}
