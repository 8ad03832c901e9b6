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

/// docs/models.md names the MUST behind each.
#[test]
fn the_repaired_reference_conforms_but_for_the_repairs_that_the_text_forbids() {
    let forbidden = [
        ("repair/party-enforces-ruling", "enforce/signer/ruling-by-buyer"),
        ("repair/party-enforces-assert", "enforce/signer/asserter-of-the-other-milestone"),
        ("repair/waiver-is-assent", "mutual/all-assent/buyer"),
        ("repair/records-count", "thread/authorized-writer/dispute"),
        ("repair/withheld-blocks-binding", "thread/authorized-writer/anothers-agent"),
        ("repair/one-redraw", "ruling/by-forum/second-replacement"),
        ("repair/forum-survives-forks", "chain/current-head/rule-behind-the-head"),
        ("repair/forum-owns-its-ids", "ruling/timeout/late/with/after-a-used-id"),
    ];
    let without = forbidden.iter().flat_map(|(repair, _)| ["--without", repair]);
    let serve = ["--require", "full", "--", BINARY, "serve", "--repaired"];
    let (finished, report) = run(&Vec::from_iter(serve.into_iter().chain(without)));
    assert_eq!(finished.status, 0, "{}", finished.stdout);
    // Conventions about an amendment that the contract has not followed, which a repair makes it do.
    let conventions =
        ["executed/conditions/deadline-extended", "assert/when-executed/awaiting-the-top-up"];
    let mut failed = with_outcome(&report, "fail");
    failed.retain(|id| !id.contains("/with/"));
    assert_eq!(failed, conventions);

    for (repair, case) in forbidden {
        let (finished, _) = run(&["--only", case, "--", BINARY, "serve", "--with", repair]);
        assert_eq!(finished.status, 1, "{repair} passes {case}");
    }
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
