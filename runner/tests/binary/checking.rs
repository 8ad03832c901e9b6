//! `check`, its findings, and the repairs.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::{BINARY, anp_conform, assert_says, run, with_outcome};

#[test]
fn check_tells_the_shortest_story_that_breaks_a_promise_and_what_changed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("check.json");
    assert_eq!(anp_conform(&["check", "quorum"]).status, 0);
    let broken = anp_conform(&[
        "check",
        "quorum",
        "--without",
        "witness/once",
        "--report",
        path.to_str().unwrap(),
    ]);
    let report: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    assert_eq!((broken.status, &report["models"][0]["properties"][0]["holds"]), (1, &json!(false)));
    insta::assert_snapshot!(broken.stdout);
}

#[test]
fn a_markdown_report_is_ready_for_an_issue() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("issue.md");
    let deal = ["check", "dispute", "--clause", "pool-appeal", "--repaired"];
    assert_eq!(anp_conform(&deal).status, 0);
    let arguments =
        [&deal[..], &["--without", "repair/one-redraw", "--report", path.to_str().unwrap()]];
    assert_eq!(anp_conform(&arguments.concat()).status, 1);
    insta::assert_snapshot!(fs::read_to_string(path).unwrap());
}

#[test]
fn an_unfinished_search_fails_and_a_mistyped_repair_gets_its_nearest() {
    let unfinished = anp_conform(&["check", "quorum", "--max-states", "10"]);
    assert_eq!(unfinished.status, 1);
    assert_says(&unfinished.stdout, "search NOT finished");
    assert_says(&unfinished.stdout, "0 of 4 properties hold");

    let safety = anp_conform(&["check", "dispute", "--clause", "arbiter", "--safety"]);
    assert_says(&safety.stdout, "liveness NOT checked");

    let mistyped = anp_conform(&["check", "--with", "one-redraw"]);
    assert_eq!(mistyped.status, 2);
    assert_says(&mistyped.stderr, "the nearest is repair/one-redraw");
}

#[test]
fn a_findings_history_ends_badly_as_written_and_well_when_repaired() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("story.json");
    let (path, explain) =
        (path.to_str().unwrap(), ["explain", "finding/vanished-arbiter", "--history"]);
    let explained = anp_conform(&[&explain[..], &[path]].concat());
    assert_says(&explained.stdout, "proposed wording for §6.2.1");
    assert_eq!(anp_conform(&[&explain[..], &[path]].concat()).status, 2, "it must not overwrite");

    let (written, repaired) =
        (anp_conform(&["verify", path]), anp_conform(&["verify", "--repaired", path]));
    assert_eq!((written.status, repaired.status), (1, 0));
    assert_says(&written.stdout, "101 USDC.e  in escrow");
    assert_says(&repaired.stdout, "SETTLED");
}

#[test]
fn only_the_repaired_reference_passes_the_repaired_cases_and_it_earns_no_level() {
    let (repaired, report) = run(&["--repaired", "--strict"]);
    assert_eq!((repaired.status, &report["level"]), (0, &json!("none")), "{}", repaired.stdout);
    assert!(with_outcome(&report, "pass").iter().any(|id| id.starts_with("bare/repair/")));

    let (written, _) = run(&["--repaired", "--only", "bare/repair/*", "--", BINARY, "serve"]);
    assert_eq!(written.status, 1);
}

#[test]
fn a_repair_that_contradicts_a_must_fails_its_case() {
    for (repair, case) in [
        ("repair/party-enforces-assert", "enforce/signer/asserter-of-the-other-milestone"),
        ("repair/one-redraw", "ruling/by-forum/second-replacement"),
        ("repair/forum-survives-forks", "chain/current-head/rule-behind-the-head"),
    ] {
        let (finished, _) = run(&["--only", case, "--", BINARY, "serve", "--with", repair]);
        assert_eq!(finished.status, 1, "{repair} passes {case}");
    }
}

#[test]
fn a_withdrawn_repair_says_why_and_a_precondition_is_no_what_if() {
    let withdrawn = anp_conform(&["check", "quorum", "--with", "repair/records-count"]);
    assert_eq!(withdrawn.status, 0);
    assert_says(&withdrawn.stderr, "which §6.5 forbids");

    for rule in ["ruling/open-dispute", "assert/when-executed"] {
        let refused = anp_conform(&["check", "dispute", "--without", rule]);
        assert_eq!(refused.status, 2);
        assert_says(&refused.stderr, "precondition");
    }
}

#[test]
fn shards_of_a_search_merge_and_a_missing_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["1.json", "2.json", "whole.json", "merged.json"].map(|it| folder.path().join(it));
    let [first, second, whole, merged] = paths.each_ref().map(|path| path.to_str().unwrap());
    let search = ["check", "quorum", "--without", "witness/once", "--report"];
    for (path, shard) in [(first, "1/2"), (second, "2/2"), (whole, "1/1")] {
        assert_eq!(anp_conform(&[&search[..], &[path, "--shard", shard]].concat()).status, 1);
    }
    assert_eq!(anp_conform(&["merge", first, second, "--report", merged]).status, 1);
    let [whole, merged] = [whole, merged].map(|path| {
        let report: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
        let (model, properties) = (&report["models"][0], &report["models"][0]["properties"]);
        let verdict = |it: &Value| json!([it["holds"], it["counterexample"]["length"]]);
        (
            model["states"].clone(),
            Value::from_iter(properties.as_array().unwrap().iter().map(verdict)),
        )
    });
    assert_eq!(merged, whole);

    let partial = anp_conform(&["merge", first]);
    assert_eq!(partial.status, 2);
    assert_says(&partial.stderr, "2/2");
}

#[test]
fn a_files_invariant_is_searched_and_its_counterexample_plays() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["deal.yaml", "saved", "saved/unpaid.yaml"].map(|it| folder.path().join(it));
    let [deal, saved, story] = paths.each_ref().map(|path| path.to_str().unwrap());
    let check = |invariant: &str| {
        let text = format!(
            "format: 1
steps: [play: asserted]
always:
  unpaid: {invariant}"
        );
        fs::write(deal, text).unwrap();
        anp_conform(&["check", deal, "--repaired", "--save", saved])
    };
    assert_eq!(check("burned == 0").status, 0);
    let violated = check("paid.seller == 0");
    assert_eq!(violated.status, 1);
    assert_says(&violated.stdout, "unpaid: violated in 2 steps");
    assert_eq!(anp_conform(&["play", "--repaired", story]).status, 0);

    let mistaken = check("paid.selller == 0");
    assert_eq!(mistaken.status, 2);
    assert_says(&mistaken.stderr, "deal.yaml:4:11: unpaid names the unknown field selller");
}

#[test]
fn the_explorer_serves_a_model_on_loopback() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let refused = anp_conform(&[
        "check",
        "quorum",
        "--explore",
        &taken.local_addr().unwrap().port().to_string(),
    ]);
    assert_eq!(refused.status, 2);
    assert_says(&refused.stderr, "cannot listen on port");

    let mut explorer = Command::new(BINARY)
        .args(["check", "quorum", "--witnesses", "2", "--explore", "0"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut announced = String::new();
    BufReader::new(explorer.stdout.take().unwrap()).read_line(&mut announced).unwrap();
    let address = announced.split('/').nth(2).unwrap();
    let pause = std::time::Duration::from_millis(50);
    let stream = (0..200)
        .find_map(|_| TcpStream::connect(address).inspect_err(|_| std::thread::sleep(pause)).ok());
    let mut status = String::new();
    if let Some(mut stream) = stream {
        stream.write_all(b"GET /.status HTTP/1.0\r\n\r\n").unwrap();
        stream.read_to_string(&mut status).unwrap();
    }
    explorer.kill().unwrap();
    explorer.wait().unwrap();
    assert!(address.starts_with("127.0.0.1:"));
    assert_says(&status, "witnessed-exactly-by-quorum");
}
