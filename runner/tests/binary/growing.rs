//! An implementation that is not finished: its first files, its features, and what to do next.

use std::fs;

use crate::{BINARY, anp_conform, assert_says, run, with_outcome};

/// `serve` with these options, whose hello is changed by this script for sed.
#[cfg(unix)]
fn greeting(options: &str, script: &str) -> String {
    format!(
        r#"'{BINARY}' serve {options} | {{ read -r hello; printf '%s\n' "$hello" | sed '{script}'; exec cat; }}"#
    )
}

#[test]
fn init_writes_a_starter_and_overwrites_nothing() {
    for (language, adapter) in [("python", "adapter.py"), ("typescript", "adapter.ts")] {
        let folder = tempfile::tempdir().unwrap();
        let place = folder.path().join("new");
        let init = || anp_conform(&["init", "--lang", language, place.to_str().unwrap()]);
        assert_says(&init().stdout, "anp-conform run --baseline anp-baseline.toml -- ");
        let baseline = place.join("anp-baseline.toml");
        assert_eq!(
            run(&["--only", "proof/order/swapped", "--baseline", baseline.to_str().unwrap()])
                .0
                .status,
            0
        );

        fs::write(&baseline, "mine").unwrap();
        fs::remove_file(place.join(adapter)).unwrap();
        assert_eq!(init().status, 2);
        assert!(!place.join(adapter).exists() && fs::read(baseline).unwrap() == b"mine");
    }
}

#[test]
fn cases_are_listed_and_chosen_by_capability() {
    let listed = anp_conform(&["run", "--list", "--capability", "signing"]).stdout;
    let (finished, report) = run(&["--capability", "signing"]);
    let ids = Vec::from_iter(listed.lines().filter_map(|line| line.split('\t').next()));
    assert!(!ids.is_empty() && ids == with_outcome(&report, "pass"), "{listed}");
    assert_eq!((finished.status, &report["level"]), (0, &"none".into()));
    assert_says(
        &anp_conform(&["run", "--quick", "--capability", "acting"]).stderr,
        "no case of acting",
    );
}

#[cfg(unix)]
#[test]
fn what_needs_an_undeclared_feature_is_left_out_and_earns_nothing() {
    let adapter =
        greeting("", r#"s/"capabilities":/"features":["counter-offers","mielstones"],&/"#);
    let (finished, report) =
        run(&["--quick", "--capability", "contracting", "--", "sh", "-c", &adapter]);
    assert_eq!(finished.status, 0);
    let (passed, unsupported) =
        (with_outcome(&report, "pass"), with_outcome(&report, "unsupported"));
    assert!(passed.contains(&"accept/current-head/stale"));
    assert!(unsupported.contains(&"memorandum/all-sign/one-missing") && unsupported.len() > 100);
    for words in ["the nearest is milestones", "What to do next", "Build the feature "] {
        assert_says(&finished.stdout, words);
    }

    let folder = tempfile::tempdir().unwrap();
    let shards = ["1/2", "2/2"].map(|shard| {
        let path = folder.path().join(shard.replace('/', "-") + ".json").display().to_string();
        anp_conform(&[
            "run",
            "--quick",
            "--capability",
            "contracting",
            "--shard",
            shard,
            "--report",
            &path,
            "--",
            "sh",
            "-c",
            &adapter,
        ]);
        path
    });
    assert_eq!(anp_conform(&["merge", &shards[0], &shards[1]]).stdout, finished.stdout);
}

#[cfg(unix)]
#[test]
fn the_fuzzer_keeps_to_the_declared_features() {
    let folder = tempfile::tempdir().unwrap();
    let fuzz = |hello: &str| {
        let script = greeting("--without counter/voids-accepts", hello);
        anp_conform(&[
            "fuzz",
            "--runs",
            "200",
            "--out",
            folder.path().to_str().unwrap(),
            "--",
            "sh",
            "-c",
            &script,
        ])
    };
    let only = r#"s/"capabilities":\[[^]]*]/"capabilities":["contracting"]/"#;
    assert_eq!(fuzz(only).status, 1);
    let spared = fuzz(&format!(r#"{only};s/"suites":/"features":["amendments","memoranda"],&/"#));
    assert_eq!(spared.status, 0, "{}", spared.stdout);
}

#[cfg(unix)]
#[test]
fn failures_are_grouped_by_cause_and_the_largest_is_what_to_build_next() {
    let script = format!(
        r#"while read -r line; do printf '%s\n' "$line" | sed 's/_type":"amend"/_type":"unknown"/g'; done | '{BINARY}' serve"#
    );
    let (finished, report) =
        run(&["--quick", "--capability", "contracting", "--", "sh", "-c", &script]);
    assert_eq!(report["causes"][0]["cause"], "the feature amendments seems not to be built");
    assert_eq!(report["causes"][0]["cases"], with_outcome(&report, "fail").len());
    assert!(finished.stdout.lines().next().unwrap().ends_with("amendments seems not to be built"));
    assert_says(finished.stdout.lines().last().unwrap(), "Build the feature amendments (up to ");
}

#[test]
fn a_small_input_is_shown_in_place() {
    let (finished, _) = run(&[
        "--only",
        "canonical/number-small-plain",
        "--",
        BINARY,
        "serve",
        "--without",
        "canonical/form",
    ]);
    assert_says(&finished.stdout, "  given: [");
}

#[cfg(unix)]
#[test]
fn a_missing_method_is_one_named_cause_with_a_short_list_and_totals_that_add_up() {
    let script = format!(
        r#"while read -r line; do printf '%s\n' "$line" | sed 's/"method":"replay"/"method":"other"/'; done | '{BINARY}' serve"#
    );
    let (finished, report) = run(&["--only", "amend/*", "--", "sh", "-c", &script]);
    assert_eq!(report["causes"][0]["cause"], "it gives a JSON-RPC error for `replay`");
    assert_eq!(finished.stdout.matches("\nBAD-REPLY ").count(), 10, "{}", finished.stdout);
    let rows = report["cases"].as_array().unwrap();
    let apart = rows.iter().filter(|row| row["tier"] != "spec").count();
    assert_says(&finished.stdout, &format!("\n{apart} cases outside the spec tier also failed"));
}

#[test]
fn a_misspelt_actor_is_pointed_out() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "format: 1\nsteps: [{play: asserted}, {dispute: byer, counts: false}]")
        .unwrap();
    let played = anp_conform(&["play", file.path().to_str().unwrap()]);
    assert_says(&played.stderr, "buyer and byer are two actors");
}
