//! `fuzz`, and `run --cases` on what it saves.

#![expect(clippy::indexing_slicing, reason = "a member that JSON lacks reads as null")]

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anp_vectors::generate::{places, remove};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{BINARY, Finished, anp_conform, assert_says, run, with_outcome};

/// The arguments that name an adapter, or none for the reference.
fn command<'a>(adapter: &[&'a str]) -> Vec<&'a str> {
    if adapter.is_empty() { vec![] } else { [&["--"], adapter].concat() }
}

fn fuzz(options: &[&str], adapter: &[&str]) -> (Finished, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let out = ["fuzz", "--timeout", "60", "--out", folder.path().to_str().unwrap()];
    (anp_conform(&[&out, options, &command(adapter)].concat()), folder)
}

/// Each saved case, by the name of its file.
fn saved(folder: &Path) -> BTreeMap<String, Value> {
    let read = |file: fs::DirEntry| {
        let case = serde_json::from_slice(&fs::read(file.path()).unwrap()).unwrap();
        (file.file_name().into_string().unwrap(), case)
    };
    let files = fs::read_dir(folder).unwrap().map(Result::unwrap);
    files.filter(|file| file.path().extension().unwrap() == "json").map(read).collect()
}

/// The class and the cause of each finding.
fn findings(folder: &TempDir) -> Vec<String> {
    let told = |case: Value| {
        ["class", "cause"].map(|name| case["finding"][name].as_str().unwrap().to_owned())
    };
    saved(folder.path()).into_values().map(|case| told(case).join(": ")).collect()
}

fn replay(folder: &Path, adapter: &[&str]) -> (Finished, Value) {
    run(&[&["--cases", folder.to_str().unwrap()], &command(adapter)[..]].concat())
}

#[test]
fn only_a_spec_case_in_the_baseline_excuses_a_spec_violation() {
    let suite = anp_vectors::TestSuite::embedded().unwrap();
    let rule = anp_reference::Rule::AcceptCurrentHead;
    let file = tempfile::NamedTempFile::new().unwrap();
    for (tier, status) in [("convention", 1), ("spec", 0)] {
        let mut cases = suite.cases().iter().filter(|case| case.rules.contains(&rule));
        let id = &cases.find(|case| case.tier.name() == tier).unwrap().id;
        fs::write(&file, format!("format = 1\n[[failure]]\nid = '{id}'\nreason = 'Soon.'"))
            .unwrap();
        let options = ["--runs", "200", "--baseline", file.path().to_str().unwrap()];
        let (finished, _) = fuzz(&options, &[BINARY, "serve", "--without", rule.id()]);
        assert_says(&finished.stdout, "SPEC VIOLATION accept/current-head");
        assert_eq!(finished.status, status, "{}", finished.stdout);
    }
}

#[test]
fn one_fault_has_one_name_though_a_convention_explains_a_corner_of_it() {
    let mutant = [BINARY, "serve", "--without", "accept/every-party"];
    let (finished, folder) = fuzz(&["--runs", "64", "--lenient"], &mutant);
    assert_eq!(findings(&folder), ["spec violation: accept/every-party"], "{}", finished.stdout);
    assert_eq!(finished.status, 1);
}

#[test]
fn the_reference_has_no_findings() {
    let (finished, folder) = fuzz(&["--runs", "70"], &[]);
    assert_eq!((finished.status, findings(&folder)), (0, vec![]), "{}", finished.stdout);
    assert_says(&finished.stdout, "70 runs reached");

    let (replayed, report) = replay(folder.path(), &[]);
    assert_eq!((replayed.status, &report["cases"]), (0, &json!([])), "{}", replayed.stderr);
    fs::write(folder.path().join("misnamed.yam"), "format: 1").unwrap();
    let replayed = anp_conform(&["run", "--cases", folder.path().to_str().unwrap()]);
    assert_says(&replayed.stderr, "holds no .json or .yaml file");
}

#[test]
fn a_finding_is_explained_and_its_case_tells_the_mutant_from_the_reference() {
    let mutant = [BINARY, "serve", "--without", "form/anchored"];
    let (finished, folder) = fuzz(&["--runs", "6"], &mutant);
    assert_eq!(
        (finished.status, findings(&folder)),
        (1, vec!["spec violation: form/anchored".into()])
    );
    assert_says(&finished.stdout, "An Object's hash covers its canonical form");
    assert_says(&finished.stdout, "rerun: anp-conform run --only fuzz/form/anchored/");
    assert_eq!(saved(folder.path()).pop_first().unwrap().1["method"], "verify");

    let files = fs::read_dir(folder.path()).unwrap().count();
    let (failed, report) = replay(folder.path(), &mutant);
    assert_eq!((failed.status, with_outcome(&report, "fail").len()), (1, files));
    let (passed, report) = replay(folder.path(), &[]);
    assert_eq!((passed.status, with_outcome(&report, "pass").len()), (0, files));
    assert_eq!(report["level"], "none");
}

#[test]
fn a_story_is_saved_as_a_short_scenario_that_tells_the_mutant_from_the_reference() {
    // The first changes a verdict, and the second only who is paid.
    for (rule, runs, expectation) in
        [("accept/current-head", "200", "counts: false"), ("bond/forfeit", "64", "balances:")]
    {
        let mutant = [BINARY, "serve", "--without", rule];
        let (finished, folder) = fuzz(&["--runs", runs], &mutant);
        let case = folder.path().join(saved(folder.path()).pop_first().unwrap().0);
        let path = case.with_extension("yaml");
        assert_says(&finished.stdout, &format!("scenario: {}", path.display()));
        let story = fs::read_to_string(&path).unwrap();
        assert!(story.lines().count() <= 40 && story.contains(expectation), "{story}");

        let (failed, report) = replay(folder.path(), &mutant);
        assert_eq!((failed.status, with_outcome(&report, "fail").len()), (1, 2));
        let (passed, report) = replay(folder.path(), &[]);
        assert_eq!((passed.status, with_outcome(&report, "pass").len()), (0, 2));

        let baseline = tempfile::NamedTempFile::new().unwrap();
        let entry = format!("format = 1\n[[failure]]\nid = 'fuzz/{rule}/*'\nreason = 'Soon.'");
        fs::write(&baseline, entry).unwrap();
        let [cases, baseline] = [folder.path(), baseline.path()].map(|it| it.to_str().unwrap());
        let (excused, _) =
            run(&[&["--cases", cases, "--baseline", baseline, "--"], &mutant[..]].concat());
        assert_eq!(excused.status, 0, "{}", excused.stdout);
    }
}

#[test]
fn what_cannot_be_fuzzed_is_an_error_and_no_pass() {
    for (options, adapter, cause) in [
        (&["--shard", "0/2"][..], &[][..], "expected I/N with I from 1 to N"),
        (&["--runs", "1", "--shard", "2/2"], &[], "no run was made"),
        (&[], &["no-such-adapter"], "did not complete the handshake"),
        (&["--against", "no-such-adapter"], &[], "--against: the adapter did not complete"),
        (&["--against", "'open"], &[], "--against: expected a command"),
    ] {
        let (finished, _) = fuzz(options, adapter);
        assert_eq!(finished.status, 2);
        assert_says(&finished.stderr, cause);
    }
}

#[test]
fn a_saved_case_is_read_as_editors_save_it_or_refused_by_name() {
    let case = json!({
        "format": 1, "id": "mine/one", "summary": "One is one.", "section": "6.3",
        "tier": "convention", "capability": "canonicalization", "method": "canonicalize",
        "params": {"input": {"text": "\u{feff}1"}}, "expect": {"verdict": "reject"},
    });
    let replay_of = |bytes: &[u8]| {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("one.json"), bytes).unwrap();
        anp_conform(&["run", "--cases", folder.path().to_str().unwrap()])
    };
    let on_windows = format!("\u{feff}\n{case:#}\n\n").replace('\n', "\r\n");
    let utf_16: Vec<_> = on_windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [on_windows.as_bytes(), &utf_16] {
        assert_says(&replay_of(bytes).stdout, "1 passed, 0 failed");
    }

    for (member, value, status, cause) in [
        ("format", json!(2), 2, "one.json is not a saved case: it is in format 2"),
        ("tier", json!("law"), 2, "one.json is not a saved case: tier"),
        ("expect", json!({}), 2, "it expects nothing"),
        ("id", json!("proof/order/swapped"), 2, "another case has the id"),
        ("expect", json!({"verdict": "accept"}), 1, "0 passed, 1 failed"),
    ] {
        let mut edited = case.clone();
        edited[member] = value;
        let finished = replay_of(edited.to_string().as_bytes());
        assert_eq!(finished.status, status);
        assert_says(&(finished.stderr + &finished.stdout), cause);
    }
}

/// Adapters made of the reference and `sed`. They declare one capability that needs no signatures,
/// and so are quick to fuzz.
#[cfg(unix)]
mod edited {
    use super::*;

    /// A script that serves `capability` with these `options`, and makes `edit` to every response.
    fn adapter(capability: &str, options: &str, edit: &str) -> String {
        format!(
            r#"'{BINARY}' serve {options} | sed -u -E -e 's/"capabilities":[^]]*/"capabilities":["{capability}"/' -e '{edit}'"#
        )
    }

    fn fuzz_script(options: &[&str], script: &str) -> (Finished, TempDir) {
        fuzz(options, &["sh", "-c", script])
    }

    #[test]
    fn findings_are_classed_by_their_rules_and_do_not_depend_on_jobs() {
        let script = adapter("settlement", "--without bond/asset --without fund/by-payer", "");
        let [(_, alone), (_, together)] =
            ["1", "3"].map(|jobs| fuzz_script(&["--runs", "700", "--jobs", jobs], &script));
        assert_eq!(findings(&alone), ["spec violation: bond/asset", "convention: fund/by-payer"]);
        assert_eq!(saved(alone.path()), saved(together.path()));
    }

    #[test]
    fn a_baseline_excuses_the_findings_that_it_knows_and_no_others() {
        let script = adapter("settlement", "--without bond/asset --without fund/by-payer", "");
        let file = tempfile::NamedTempFile::new().unwrap();
        for (id, lenient, status) in [
            ("bare/bond/asset/*", &["--lenient"][..], 0),
            ("fuzz/bond/asset/*", &["--lenient"], 0),
            ("bare/bond/asset/*", &[], 1),
            ("proof/order/*", &["--lenient"], 1),
        ] {
            fs::write(&file, format!("format = 1\n[[failure]]\nid = '{id}'\nreason = 'Soon.'"))
                .unwrap();
            let options = ["--runs", "700", "--baseline", file.path().to_str().unwrap()];
            let (finished, folder) = fuzz_script(&[&options, lenient].concat(), &script);
            assert_eq!(
                (finished.status, findings(&folder).len()),
                (status, 2),
                "{}",
                finished.stdout
            );
        }
    }

    #[test]
    fn a_report_is_not_written_over_a_saved_case() {
        let folder = tempfile::tempdir().unwrap();
        let case = folder.path().join("case.json");
        fs::write(&case, "mine").unwrap();
        let paths = [folder.path(), &case].map(|path| path.to_str().unwrap());
        let finished = anp_conform(&["run", "--cases", paths[0], "--report", paths[1]]);
        assert_eq!((finished.status, fs::read_to_string(&case).unwrap()), (2, "mine".into()));
    }

    #[test]
    fn a_shard_is_no_way_to_pass_without_a_case_or_a_level() {
        let script = adapter("canonicalization", "", "");
        let shard = |options: &[&str]| {
            anp_conform(
                &[&["run", "--shard", "1/1"], options, &["--", "sh", "-c", &script]].concat(),
            )
        };
        assert_eq!(shard(&["--only", "proof/*"]).status, 2);
        assert_says(
            &shard(&["--require", "full"]).stdout,
            "Only `merge` can judge --require full.",
        );
    }

    #[test]
    fn nothing_more_can_be_removed_from_a_finding() {
        let script = adapter("settlement", "--without bond/asset", "");
        let (_, folder) = fuzz_script(&["--runs", "700"], &script);
        let params = saved(folder.path()).pop_first().unwrap().1["params"].take();
        let lax =
            anp_reference::Rulebook::STANDARD.without(anp_reference::Rule::BondAsset).unwrap();
        let differs = |params: &Value| {
            let verdicts = |rules| {
                let report = anp_reference::Calls::read(params).ok()?.settle_with_rulebook(rules);
                Some(report.calls.iter().map(|call| call.accepted).collect::<Vec<_>>())
            };
            verdicts(&lax) != verdicts(&anp_reference::Rulebook::STANDARD)
        };
        assert!(differs(&params));
        for place in places(&params) {
            let mut smaller = params.clone();
            remove(&mut smaller, &place).unwrap();
            assert!(!differs(&smaller), "{place} can go from {params}");
        }
    }

    #[test]
    fn money_that_appears_breaks_a_law_though_no_rule_explains_it() {
        let script = adapter("settlement", "", r#"s/"balances":\[\{"amount":"/&1/"#);
        let (finished, folder) = fuzz_script(&["--runs", "20"], &script);
        assert_eq!(findings(&folder), ["spec violation: law/conservation"]);
        assert_says(&finished.stdout, "units were deposited, and its balances hold");
    }

    #[test]
    fn a_payout_without_a_basis_is_a_spec_violation_that_no_convention_excuses() {
        let edit = r#"s/"accepted":false,"detail":"[^"]*","reason":"enforce.window-elapsed"/"accepted":true/"#;
        let (finished, folder) =
            fuzz_script(&["--runs", "400", "--lenient"], &adapter("settlement", "", edit));
        assert_eq!(
            findings(&folder),
            ["spec violation: enforce/window-elapsed"],
            "{}",
            finished.stdout
        );
        assert_eq!(saved(folder.path()).pop_first().unwrap().1["finding"]["law"], "law/basis");
        assert_says(&finished.stdout, "though no assert has outlasted its window undisputed");
        assert_eq!(finished.status, 1);
    }

    #[test]
    fn two_implementations_are_faulted_only_where_they_differ() {
        let both = "--without fund/by-payer";
        let peer = |options: &str| {
            shlex::try_join(["sh", "-c", &adapter("settlement", options, "")]).unwrap()
        };
        let script = adapter("settlement", both, r#"s/"deficits"/"debts"/"#);
        let (finished, folder) = fuzz_script(&["--runs", "700", "--against", &peer(both)], &script);
        assert_eq!((finished.status, findings(&folder)), (0, vec![]), "{}", finished.stdout);

        let laxer = peer("--without bond/asset");
        let (finished, folder) = fuzz_script(&["--runs", "700", "--against", &laxer], &script);
        assert_eq!(findings(&folder), ["spec violation: bond/asset", "convention: fund/by-payer"]);
        let culprits =
            saved(folder.path()).into_values().map(|case| case["finding"]["adapter"].to_string());
        assert_eq!(Vec::from_iter(culprits.map(|it| it.contains("bond/asset"))), [true, false]);
        assert_eq!(finished.status, 1);
    }

    #[test]
    fn a_verdict_that_changes_with_the_names_breaks_a_law() {
        let script =
            format!("sed -u s/Counterparty/counterparty/g | {}", adapter("settlement", "", ""));
        let (finished, folder) = fuzz_script(&["--runs", "200", "--lenient"], &script);
        assert!(
            findings(&folder).contains(&"spec violation: law/variation".into()),
            "{}",
            finished.stdout
        );
        assert_eq!(finished.status, 1);
    }

    #[test]
    fn a_wrong_canonical_form_is_one_spec_violation_whatever_shows_it() {
        let edit = r#"/"canonical":.*toJSON/s/"canonical":"/& /"#;
        let (finished, folder) =
            fuzz_script(&["--runs", "400"], &adapter("canonicalization", "", edit));
        assert_eq!(findings(&folder), ["spec violation: canonical/form"], "{}", finished.stdout);
    }

    #[test]
    fn the_second_draft_is_fuzzed_and_its_rules_are_blamed() {
        for (capability, rule) in [
            ("reputation", "trust/attestation/other-key"),
            ("negotiation", "trust/accept/exact-terms"),
        ] {
            let script = adapter(capability, &format!("--without {rule}"), "");
            let (finished, folder) = fuzz_script(&["--runs", "400"], &script);
            assert_eq!(
                findings(&folder),
                [format!("spec violation: {rule}")],
                "{}",
                finished.stdout
            );
            assert_eq!(replay(folder.path(), &[]).0.status, 0);
        }
    }

    #[test]
    fn a_proof_that_does_not_verify_is_a_spec_violation() {
        let script = adapter("signing", "", r#"s/("value":")[A-M]/\1Z/"#);
        let (finished, folder) = fuzz_script(&["--runs", "20"], &script);
        assert_eq!(findings(&folder), ["spec violation: form/signing"], "{}", finished.stdout);
        assert_eq!(replay(folder.path(), &[]).0.status, 0);
    }

    #[test]
    fn a_rule_whose_absence_would_refuse_everything_is_not_blamed_for_one_refusal() {
        let script =
            adapter("envelope", "", r#"s/"object_hash":"sha3-384:[0-7][^}]*/"verdict":"reject"/"#);
        let (finished, folder) = fuzz_script(&["--runs", "100"], &script);
        assert_eq!(
            findings(&folder),
            ["unattributed: verify/refuses/input"],
            "{}",
            finished.stdout
        );
    }

    #[test]
    fn reasons_and_optional_members_are_not_held_against_an_adapter() {
        let edit = r#"s/"reason":"[^"]*"/"reason":"mine"/g; s/"deficits"/"debts"/"#;
        let (finished, _) = fuzz_script(&["--runs", "100"], &adapter("settlement", "", edit));
        assert_eq!(finished.status, 0, "{}", finished.stdout);
    }

    #[test]
    fn refusing_what_the_text_lets_it_refuse_is_no_finding_and_refusing_more_is() {
        let refusing = |what: &str| {
            let log = tempfile::NamedTempFile::new().unwrap();
            let edit =
                format!(r#"/"canonical":.*{what}/s/"accept"/"reject"/w {}"#, log.path().display());
            let (_, folder) =
                fuzz_script(&["--runs", "1500"], &adapter("canonicalization", "", &edit));
            assert_ne!(fs::read_to_string(log.path()).unwrap(), "", "it never refused {what}");
            folder
        };
        assert_eq!(findings(&refusing("18446744073709552000")), [""; 0]);
        assert_eq!(findings(&refusing("1e\\+21")), ["unattributed: canonicalize/refuses/input"]);
    }

    #[test]
    fn a_crash_is_shrunk_and_saved_and_the_adapters_words_stay_text() {
        let script = format!(
            r#"{{ read -r hello; echo "$hello"; while read -r line; do
                case $line in *true*) printf '\033[2Jboom\n' >&2; exit 3;; esac; printf '%s\n' "$line"; done; }} | {}"#,
            adapter("canonicalization", "", "")
        );
        let (finished, folder) = fuzz_script(&["--runs", "60"], &script);
        assert_eq!(finished.status, 1);
        assert!(findings(&folder).iter().all(|finding| finding.ends_with("/crash")));
        assert_says(&finished.stdout, r"stderr: \u{1b}[2Jboom");
        let (_, report) = replay(folder.path(), &["sh", "-c", &script]);
        assert_eq!(with_outcome(&report, "crash").len(), findings(&folder).len());
    }

    #[test]
    fn shards_share_the_runs() {
        let script = adapter("canonicalization", "", "");
        for (shard, runs) in [("1/3", "4 runs reached"), ("3/3", "3 runs reached")] {
            assert_says(&fuzz_script(&["--runs", "10", "--shard", shard], &script).0.stdout, runs);
        }
    }
}

#[test]
fn the_repaired_protocol_is_fuzzed_by_its_own_rules() {
    let options = ["--repaired", "--runs", "400"];
    let (clean, _) = fuzz(&options, &[]);
    assert_eq!(clean.status, 0, "{}", clean.stdout);

    let repair = "repair/escrow-awaits-execute";
    let (finished, folder) = fuzz(&options, &[BINARY, "serve", "--repaired", "--without", repair]);
    assert_eq!(finished.status, 1);
    assert!(findings(&folder).iter().any(|it| it.ends_with(repair)), "{}", finished.stdout);
    assert_eq!(replay(folder.path(), &[BINARY, "serve", "--repaired"]).0.status, 0);
}
