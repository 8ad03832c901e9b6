//! Agents: in the suite, in a user's own story, and against each other.

use std::fs;

use serde_json::Value;

use crate::{BINARY, anp_conform, assert_says, run, with_outcome};

const FORK: &str = "format: 1
deal: sale
steps:
  - offer: buyer
  - {counter_offer: seller, terms: {price: {amount: '600'}}}
  - {counter_offer: seller, extends: offer, counts: false}
  - accept: buyer
  - accept: seller
ends: {state: ACCEPTED}
";

/// `anp-conform COMMAND FILE …`, where the file holds `story`.
fn on(command: &str, story: &str, arguments: &[&str]) -> crate::Finished {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("story.yaml");
    fs::write(&path, story).unwrap();
    anp_conform(&[&[command, path.to_str().unwrap()], arguments].concat())
}

#[test]
fn an_implementation_plays_a_role_of_a_users_own_story() {
    let played = on("play", FORK, &["--as", "buyer", "--", BINARY, "serve"]);
    assert_eq!(played.status, 0, "{}{}", played.stdout, played.stderr);
    assert_says(&played.stdout, "did:example:reference:actor-1");

    let misled = on(
        "play",
        FORK,
        &[
            "-q",
            "--as",
            "buyer",
            "--",
            BINARY,
            "serve",
            "--without",
            "chain/current-head",
            "--without",
            "chain/sequence",
        ],
    );
    assert_eq!(misled.status, 1);
    for words in [
        "asked to accept, as buyer",
        "does not count: attachment/target",
        "2  counter_offer by seller (does not count)",
        "it sent: ",
    ] {
        assert_says(&misled.stdout, words);
    }
}

#[test]
fn a_role_that_no_agent_can_play_is_the_storys_mistake() {
    for (arguments, words) in [
        (
            &["--as", "seller"][..],
            "story.yaml:6:38: an agent plays this step, and works out its own `extends`",
        ),
        (&["--as", "byuer"], "the nearest is buyer"),
        (&["--as", "arbiter"], "arbiter does nothing"),
        (&["--", BINARY, "serve"], "say with --as"),
    ] {
        let played = on("play", FORK, arguments);
        assert_eq!(played.status, 2, "{arguments:?}");
        assert_says(&played.stderr, words);
    }
}

#[test]
fn interop_tells_every_assignment_and_blames_the_side_that_is_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let report = folder.path().join("interop.json");
    let [right, wrong] =
        ["", " --without accept/every-party"].map(|rules| format!("'{BINARY}' serve{rules}"));
    let arguments =
        ["--adapter", &right, "--adapter", &wrong, "--report", report.to_str().unwrap()];
    let half = "format: 1\ndeal: sale\nsteps: [{offer: buyer}, {accept: seller}]";
    let told = on("interop", half, &arguments);
    assert_eq!(told.status, 1, "{}", told.stderr);
    assert_says(
        &told.stdout,
        "B, replaying: threads/0/state: expected \"PROPOSED\", got \"ACCEPTED\"",
    );

    let report: Value = serde_json::from_slice(&fs::read(report).unwrap()).unwrap();
    assert_eq!(with_outcome(&report, "fail").len(), 4);
    let history = report["cases"][1]["history"].as_str().unwrap();
    assert!(history.ends_with("story-ab.json"), "{history}");
    assert_eq!(anp_conform(&["verify", history]).status, 0);
}

#[test]
fn the_reference_deals_with_itself_in_every_built_in_story() {
    let reference = format!("'{BINARY}' serve");
    let told = anp_conform(&["interop", "--adapter", &reference, "--adapter", &reference]);
    assert_eq!(told.status, 0, "{}", told.stdout);
    insta::assert_snapshot!(told.stdout);
    assert_says(&anp_conform(&["interop", "--adapter", &reference]).stderr, "from 2 to 8");
}

/// The reference, but with `action` in place of answering `act`.
#[cfg(unix)]
fn agent_that(action: &str) -> String {
    format!(
        r#"while read -r line; do case $line in *'"method":"act"'*) {action} ;; *) printf '%s\n' "$line" | '{BINARY}' serve ;; esac; done"#
    )
}

#[cfg(unix)]
#[test]
fn an_agent_that_hangs_or_babbles_gets_a_clear_outcome_and_the_run_goes_on() {
    // The variation is run last.
    let chosen = [
        "--only",
        "acting/accept/*",
        "--only",
        "proof/order/swapped",
        "--only",
        "accept/current-head/stale/with/offsets",
    ];
    for (action, outcome, words) in [
        ("sleep 60", "timeout", "it was not asked, since it has hung on `"),
        ("echo garbage", "bad-reply", "a line that is not JSON"),
        ("exit 3", "crash", "asked to accept, as seller"),
    ] {
        let script = agent_that(action);
        let timeout = if outcome == "timeout" { "2" } else { "20" };
        let (finished, report) =
            run(&[&chosen[..], &["--timeout", timeout, "--", "sh", "-c", &script]].concat());
        assert_eq!((finished.status, &report["ending"]), (1, &"finished".into()), "{action}");
        assert!(with_outcome(&report, outcome).len() > 20, "{action}");
        assert_eq!(with_outcome(&report, "pass").len(), 2, "{action}");
        assert_says(&report["cases"].to_string(), words);
    }
}
