//! Baselines, shards and reports, as a team's CI uses them.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::{BINARY, Finished, NOTARY, anp_conform, assert_says, run, with_outcome};

const MUTANT: &[&str] = &["--", BINARY, "serve", "--without", "proof/order"];
const PROOFS: &[&str] = &["--only", "proof/o*"];

fn path(folder: &Path, name: &str) -> String {
    folder.join(name).to_str().unwrap().into()
}

fn with_baseline(text: impl AsRef<[u8]>, rest: &[&str]) -> Finished {
    let folder = tempfile::tempdir().unwrap();
    let file = path(folder.path(), "baseline.toml");
    fs::write(&file, text).unwrap();
    anp_conform(&[&["run", "--baseline", &file], PROOFS, rest].concat())
}

fn entry(id: &str) -> String {
    format!("\n[[failure]]\nid = \"{id}\"\nreason = \"proofs are sorted by DID\"\n")
}

#[test]
fn a_written_baseline_passes_the_same_run_and_earns_no_level() {
    let folder = tempfile::tempdir().unwrap();
    let file = path(folder.path(), "ci/baseline.toml");
    assert_eq!(
        anp_conform(&[&["run", "--write-baseline", &file], PROOFS, MUTANT].concat()).status,
        0
    );
    let (finished, report) = run(&[&["--quick", "--baseline", &file], MUTANT].concat());
    assert_eq!(finished.status, 0, "{}", finished.stdout);
    assert_says(&finished.stdout, "failed as the baseline expects");
    assert!(with_outcome(&report, "fail").contains(&"proof/order/swapped"));

    let options = ["run", "--baseline", &file, "--require", "minimal"];
    let required = anp_conform(&[&options, NOTARY, &["--without", "proof/order"]].concat());
    assert_eq!(required.status, 1);
    assert_says(&required.stdout, "The level minimal is required");
}

#[test]
fn a_new_failure_an_unexpected_pass_and_an_idle_entry_each_fail_the_run() {
    let failing = with_outcome(&run(&[PROOFS, MUTANT].concat()).1, "fail")
        .into_iter()
        .map(entry)
        .collect::<String>();
    let current = format!("format = 1\n{failing}");
    assert_eq!(with_baseline(&current, MUTANT).status, 0);
    for (text, adapter, words) in [
        ("format = 1".into(), MUTANT, "FAIL proof/order/swapped"),
        (current.clone(), &[][..], "It passes now"),
        (
            current.clone() + &entry("proof/ordr/swapped"),
            MUTANT,
            "the nearest is proof/order/swapped",
        ),
    ] {
        let finished = with_baseline(text, adapter);
        assert_eq!(finished.status, 1, "{words}");
        assert_says(&finished.stdout, words);
    }

    let on_windows = format!("\u{feff}{}", current.replace('\n', "\r\n"));
    assert_eq!(with_baseline(&on_windows, MUTANT).status, 0);
    assert_eq!(
        with_baseline(Vec::from_iter(on_windows.encode_utf16().flat_map(u16::to_le_bytes)), MUTANT)
            .status,
        0
    );
}

#[test]
fn a_faulty_baseline_is_refused_with_its_cause() {
    for (text, cause) in [
        ("format = 1\n[[failure]]\nid = \"a\"", "missing field `reason`"),
        ("format = 1\n[[failure]]\nid = \"a\"\nreason = \" \"", "a has an empty reason"),
        ("format = 1\n[[failures]]", "line 2"),
        ("format = 2", "format 2"),
    ] {
        let finished = with_baseline(text, &[]);
        assert_eq!(finished.status, 2, "{text}");
        assert_says(&finished.stderr, cause);
    }
}

#[test]
fn rewriting_a_baseline_keeps_what_people_wrote_and_overwrites_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let file = path(folder.path(), "baseline.toml");
    let write =
        || anp_conform(&[&["run", "--write-baseline", &file], PROOFS, MUTANT].concat()).status;
    let kept = format!(
        "format = 1\n\n# ask the platform team{}{}",
        entry("proof/order/swapped"),
        entry("json/syntax/comment")
    );
    fs::write(&file, kept.clone() + &entry("proof/one-per-signer/*") + &entry("gone")).unwrap();
    assert_eq!(write(), 0);
    let written = fs::read_to_string(&file).unwrap();
    assert!(
        written.starts_with(&kept) && !written.contains("one-per") && !written.contains("gone"),
        "{written}"
    );

    let wider = format!("format = 1\n{}", entry("proof/*"));
    let inline =
        "format = 1\nfailure = [\n  # why\n  {id = 'proof/order/swapped', reason = 'sorted'},\n]";
    for (text, status) in [("[package]", 2), (inline, 2), (&wider, 1)] {
        fs::write(&file, text).unwrap();
        assert_eq!((write(), fs::read_to_string(&file).unwrap().as_str()), (status, text));
    }
}

#[test]
fn a_run_that_cannot_start_leaves_no_earlier_report_standing() {
    let folder = tempfile::tempdir().unwrap();
    let report = path(folder.path(), "report.xml");
    fs::write(&report, "<testsuites failures='0'/>").unwrap();
    assert_eq!(
        anp_conform(&["run", "--baseline", "no-such-file.toml", "--report", &report]).status,
        2
    );
    assert_eq!(fs::read_to_string(report).unwrap(), "");
}

#[test]
fn merged_shards_are_the_report_of_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let name = |name: &str| path(folder.path(), name);
    let adapter = [&["--strict"], NOTARY, &["--without", "witness/independent"]].concat();
    anp_conform(&[&["run", "--report", &name("whole.json")][..], &adapter].concat());
    for shard in ["1", "2", "3"] {
        let options =
            ["run", "--shard", &format!("{shard}/3"), "--report", &name(&format!("{shard}.json"))];
        assert_says(&anp_conform(&[&options[..], &adapter].concat()).stdout, "Level: none");
    }
    let merge = |shards: &[&str]| {
        let (shards, merged) = (
            Vec::from_iter(shards.iter().map(|shard| name(&format!("{shard}.json")))),
            name("merged.json"),
        );
        anp_conform(&Vec::from_iter(
            ["merge", "--report", &merged].into_iter().chain(shards.iter().map(String::as_str)),
        ))
    };
    let merged = merge(&["3", "1", "2"]);
    assert_eq!(merged.status, 1);
    assert_says(&merged.stdout, "Level: minimal");
    assert!(fs::read(name("merged.json")).unwrap() == fs::read(name("whole.json")).unwrap());

    let third: Value = serde_json::from_slice(&fs::read(name("3.json")).unwrap()).unwrap();
    for (copy, member, value) in [
        ("other-suite", "suite_digest", json!(format!("sha3-384:{}", "0".repeat(96)))),
        ("other-adapter", "implementation", json!({"name": "another", "version": "1"})),
        ("cut-short", "cases", json!([])),
    ] {
        let mut edited = third.clone();
        edited[member] = value;
        fs::write(name(&format!("{copy}.json")), edited.to_string()).unwrap();
    }
    for (shards, cause) in [
        (&["1", "3"][..], "shard 2/3 is missing"),
        (&["1", "2", "2", "3"], "shard 2/3 is given twice"),
        (&["1", "2", "other-suite"], "another suite"),
        (&["1", "2", "other-adapter"], "another implementation"),
        (&["1", "2", "cut-short"], "does not have the cases of shard 3/3"),
        (&["whole"], "had no --shard"),
    ] {
        let refused = merge(shards);
        assert_eq!(refused.status, 2, "{cause}");
        assert_says(&refused.stderr, cause);
    }
}

#[test]
fn merge_refuses_a_report_that_no_run_could_have_written() {
    let (_, honest) = run(&[&["--shard", "1/1"], PROOFS, MUTANT].concat());
    let cases = honest["cases"].as_array().unwrap();
    let first = |outcome| cases.iter().position(|case| case["outcome"] == outcome).unwrap();
    let (pass, fail) = (format!("/cases/{}", first("pass")), format!("/cases/{}", first("fail")));
    let file = tempfile::NamedTempFile::new().unwrap();
    let merge = |report: &Value| {
        fs::write(&file, report.to_string()).unwrap();
        anp_conform(&["merge", file.path().to_str().unwrap()])
    };
    assert_eq!(merge(&honest).status, 1);

    for (place, value, cause) in [
        ("/capabilities".into(), json!(["canonicalization"]), "cannot have ended as"),
        (format!("{pass}/outcome"), json!("unsupported"), "cannot have ended as unsupported"),
        (format!("{fail}/outcome"), json!("pass"), "cannot have ended as pass"),
        (format!("{pass}/outcome"), json!("not-run"), "a case was not run"),
        (format!("{fail}/tier"), json!("advice"), "does not fit the suite"),
        ("/ending".into(), json!("gave-up"), "every case was run"),
        ("/implementation".into(), Value::Null, "invalid type"),
        ("/saved_cases".into(), json!(true), "no shard has the options"),
        ("/required_level".into(), json!("none"), "no shard has the options"),
        ("/level".into(), json!("full"), "its level does not follow"),
        ("/exit_status".into(), json!(0), "its exit_status does not follow"),
    ] {
        let mut edited = honest.clone();
        *edited.pointer_mut(&place).unwrap() = value;
        let refused = merge(&edited);
        assert_eq!(refused.status, 2, "{place}");
        assert_says(&refused.stderr, cause);
    }
}

#[test]
fn a_junit_report_has_only_what_junit_10_xsd_allows() {
    let folder = tempfile::tempdir().unwrap();
    let file = path(folder.path(), "report.xml");
    let mutant = [MUTANT, &["--without", "suite/digest-tag"]].concat();
    anp_conform(&[&["run", "--report", &file, "--only", "suite/*"], PROOFS, &mutant].concat());
    let xml = fs::read_to_string(file).unwrap();
    assert!(xml.contains("<skipped") && xml.contains("<failure"));
    for node in roxmltree::Document::parse(&xml).unwrap().descendants().filter(|it| it.is_element())
    {
        let parent = node.parent_element().map_or("", |parent| parent.tag_name().name());
        let allowed = match (parent, node.tag_name().name()) {
            ("", "testsuites") => "name tests failures errors",
            ("testsuites", "testsuite") => "name tests failures errors skipped",
            ("testsuite", "properties") => "",
            ("properties", "property") => "name value",
            ("testsuite", "testcase") => "name classname",
            ("testcase", "failure" | "error" | "skipped") => "type message",
            misplaced => panic!("{misplaced:?}"),
        };
        let is_allowed = |name| allowed.split(' ').any(|allowed| allowed == name);
        assert!(node.attributes().all(|attribute| is_allowed(attribute.name())), "{node:?}");
    }
}

#[test]
fn a_json_report_fits_its_schema_however_the_run_ends() {
    let validator =
        jsonschema::validator_for(&serde_json::from_str(anp_schemas::REPORT).unwrap()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let baseline = path(folder.path(), "baseline.toml");
    let options = [
        "--write-baseline",
        &baseline,
        "--shard",
        "1/1",
        "--traces",
        "--only",
        "trace/ruled/appeal/*",
    ];
    for arguments in [[&options, PROOFS, MUTANT].concat(), vec!["--", "no-such-program-anywhere"]] {
        let mut report = run(&arguments).1;
        validator.validate(&report).unwrap();
        assert!(report["untestable"].as_array().unwrap().len() > 10);
        report["cases"][0]["outcome"] = json!("passed");
        assert!(!validator.is_valid(&report));
    }
}

#[cfg(unix)]
#[test]
fn an_adapters_text_stays_text_in_every_report() {
    let text = "<script>alert(1)</script>]]>\n```\n# pwned \u{1b}[2J\u{0}\u{ffff}";
    let hello = json!({"harness": 1, "implementation": {"name": text, "version": "1"}, "capabilities": ["canonicalization"], "suites": []});
    let [hello, error] = [
        json!({"jsonrpc": "2.0", "id": 1, "result": hello}),
        json!({"jsonrpc": "2.0", "id": 2, "error": {"code": 1, "message": text}}),
    ];
    let script =
        format!("read -r line; printf '%s\\n' '{hello}'; read -r line; printf '%s\\n' '{error}'");

    let folder = tempfile::tempdir().unwrap();
    let files =
        ["xml", "md", "html"].map(|format| path(folder.path(), &format!("report.{format}")));
    let reports = files.iter().flat_map(|file| ["--report", file]);
    let arguments = ["run", "--only", "canonical/empty-object"]
        .into_iter()
        .chain(reports)
        .chain(["--", "sh", "-c", &script]);
    assert_eq!(anp_conform(&Vec::from_iter(arguments)).status, 1);
    let [xml, markdown, html] = files.map(|file| fs::read_to_string(file).unwrap());

    let digest = anp_vectors::TestSuite::embedded().unwrap().digest().to_string();
    for report in [&xml, &markdown, &html] {
        assert!(
            report.contains(&digest)
                && report.contains("--only canonical/empty-object")
                && report.contains("Not observable")
        );
        assert!(report.contains("pwned") && !report.contains(['\u{1b}', '\0']));
    }
    let parsed = roxmltree::Document::parse(&xml).unwrap();
    let errors = Vec::from_iter(parsed.descendants().filter(|node| node.has_tag_name("error")));
    assert!(
        errors.len() == 1 && errors[0].text().unwrap().contains("<script>alert(1)</script>]]>")
    );
    assert_eq!(html.matches("<script").count(), 1);

    let mut is_code = false;
    for event in pulldown_cmark::Parser::new(&markdown) {
        use pulldown_cmark::{Event, Tag, TagEnd};
        match event {
            Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => is_code = !is_code,
            event => assert!(
                is_code
                    || !["pwned", "alert"].iter().any(|word| format!("{event:?}").contains(word)),
                "{event:?}"
            ),
        }
    }
}

#[test]
fn completions_and_help_cover_every_command() {
    let script = anp_conform(&["completions", "bash"]).stdout;
    for command in [
        "run",
        "doctor",
        "merge",
        "fuzz",
        "check",
        "incentives",
        "verify",
        "serve",
        "rules",
        "explain",
        "completions",
    ] {
        assert_says(&script, command);
        assert_says(&anp_conform(&[command, "--help"]).stdout, &format!("anp-conform {command} "));
        assert_says(&anp_conform(&[command, "--help"]).stdout, "Example");
    }
    assert_says(&script, "--write-baseline");
    assert_says(
        &anp_conform(&["run", "--only", "prof/order/*"]).stderr,
        "the nearest is proof/order/",
    );
}
