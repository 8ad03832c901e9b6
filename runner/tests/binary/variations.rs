//! Variations, as someone whose implementation fails only them meets them.

use std::collections::BTreeSet;
use std::fs;

use anp_reference::OtherReading;
use anp_vectors::{TestSuite, variations};
use serde_json::Value;

use super::{BINARY, anp_conform, assert_says, run, with_outcome};

const STORY: &str = "bare/dispute/in-window/late";
const ONLY: &[&str] = &["--only", STORY, "--only", "bare/dispute/in-window/late/*"];

/// The reference behind a map that loses the key `__proto__`, as a JavaScript object does.
#[cfg(unix)]
const FORGETFUL: &[&str] =
    &["--", "sh", "-c", r#"sed -u 's/__proto__/constructor/g' | "$0" serve"#, BINARY];

#[cfg(unix)]
#[test]
fn a_story_that_fails_only_when_varied_names_the_variation_that_did_it() {
    let (finished, report) = run(&[ONLY, FORGETFUL].concat());
    assert_eq!(finished.status, 1);
    assert!(with_outcome(&report, "pass").contains(&STORY));
    assert!(with_outcome(&report, "fail").iter().all(|id| id.contains("/host-words")));
    assert_says(&finished.stdout, "passes as it stands, and fails when DIDs, accounts and");

    let alone = format!("{STORY}/with/host-words");
    assert_says(&finished.stdout, &format!("anp-conform explain {alone}"));
    assert_says(&anp_conform(&["explain", &alone]).stdout, "retold:");
    let (_, report) = run(&[&["--only", &alone], FORGETFUL].concat());
    assert_eq!(with_outcome(&report, "fail"), [alone]);

    let (finished, _) = run(&[&["--quick"], ONLY, FORGETFUL].concat());
    assert_eq!(finished.status, 0, "{}", finished.stdout);
}

#[test]
fn a_story_that_fails_plainly_is_listed_once_and_has_a_row_for_each_variation() {
    let mutant = ["--", BINARY, "serve", "--without", "dispute/in-window"];
    let (finished, report) = run(&[ONLY, &mutant].concat());
    assert!(with_outcome(&report, "fail").len() > 3);
    assert_eq!(finished.stdout.matches("FAIL ").count(), 1, "{}", finished.stdout);
    assert_says(&finished.stdout, &format!("FAIL {STORY} "));
}

#[cfg(unix)]
#[test]
fn a_baseline_entry_excuses_variations_but_not_the_twins() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("baseline.toml");
    let file = file.to_str().unwrap();
    let status_with = |ids: &[&str], adapter: &[&str]| {
        let entries = ids.iter().map(|id| format!("[[failure]]\nid = '{id}'\nreason = 'known'\n"));
        fs::write(file, format!("format = 1\n{}", String::from_iter(entries))).unwrap();
        anp_conform(&[&["run", "--baseline", file], ONLY, adapter].concat()).status
    };
    let mutant = ["--", BINARY, "serve", "--without", "dispute/in-window"];
    assert_eq!(status_with(&[STORY], &mutant), 0);

    // Most of these variations pass, which makes no entry stale.
    let (own, twins) = (format!("{STORY}/with/*"), format!("{STORY}/twin/with/*"));
    assert_eq!(status_with(&[&own], FORGETFUL), 1);
    assert_eq!(status_with(&[&own, &twins], FORGETFUL), 0);

    fs::remove_file(file).unwrap();
    anp_conform(&[&["run", "--write-baseline", file], ONLY, FORGETFUL].concat());
    let written = fs::read_to_string(file).unwrap();
    assert!(written.contains(&own) && written.contains(&twins), "{written}");
}

/// The golden cases are put to each reading by itself, which would take too long here.
#[test]
fn every_variation_is_fair_to_the_other_readings() {
    let readings = OtherReading::ALL.iter().flat_map(|reading| ["--reading", reading.name()]);
    let serve = ["--require", "full", "--", BINARY, "serve"];
    let (finished, _) = run(&Vec::from_iter(serve.into_iter().chain(readings)));
    assert_eq!(finished.status, 0, "{}", finished.stdout);
}

#[test]
fn a_quick_run_has_no_variation_and_earns_no_level() {
    let (finished, report) = run(&["--quick"]);
    assert_eq!((finished.status, report["level"].as_str()), (0, Some("none")));
    let suite = TestSuite::embedded().unwrap();
    let (slow, signed): (Vec<_>, Vec<_>) = suite.cases().iter().partition(|case| case.is_slow());
    assert_eq!(with_outcome(&report, "pass").len(), signed.len());
    let left_out = anp_conform(&["run", "--quick", "--only", &slow[0].id]);
    assert_says(&left_out.stderr, "leave out --quick");
    assert_says(&finished.stdout, "a run without --quick");
}

#[test]
fn an_export_has_every_variation_signed() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(anp_conform(&["vectors", "export", folder.path().to_str().unwrap()]).status, 0);
    let read = |name: &str| -> Value {
        serde_json::from_slice(&fs::read(folder.path().join(name)).unwrap()).unwrap()
    };
    let mut exported = BTreeSet::new();
    for name in read("index.json")["variation_files"].as_array().unwrap() {
        for case in read(name.as_str().unwrap()).as_array().unwrap() {
            assert!(case["params"].is_object() && case["expect"].is_object(), "{}", case["id"]);
            exported.insert(case["id"].as_str().unwrap().to_owned());
        }
    }
    let mut suite = TestSuite::embedded().unwrap();
    suite.extend(variations::planned(&suite));
    let slow = suite.cases().iter().filter(|case| case.is_slow());
    assert!(exported == slow.map(|case| case.id.clone()).collect());
}
