//! Each command, on honest input and on mistakes.

use std::io::Write;
use std::process::{Command, Stdio};
use std::{fs, path::Path};

use anp_vectors::{TestSuite, acting, variations};
use serde_json::{Value, json};

use super::{BINARY, anp_conform, assert_says, run, with_outcome};

#[test]
fn the_reference_is_certified() {
    let mut suite = TestSuite::embedded().unwrap();
    suite.extend(acting::cases().unwrap());
    let (finished, report) = run(&["--strict"]);
    assert_eq!(finished.status, 0, "{}", finished.stdout);
    let count = suite.cases().len() + variations::planned(&suite).len();
    assert_eq!(with_outcome(&report, "pass").len(), count);
    assert_eq!(report["level"], "full");
    assert_eq!(report["suite_digest"], json!(suite.digest()));
    insta::assert_snapshot!(finished.stdout);
}

#[test]
fn a_failure_tells_its_reader_what_to_do_next() {
    let only = ["--only", "canonical/number-small-plain", "--only", "proof/order/swapped"];
    let mutant = ["--", BINARY, "serve", "--without", "canonical/form", "--without", "proof/order"];
    let (finished, report) = run(&[&only[..], &mutant].concat());
    assert_eq!((finished.status, &report["level"]), (1, &json!("none")));
    insta::assert_snapshot!(
        finished.stdout.replace(&*shlex::try_quote(BINARY).unwrap(), "anp-conform")
    );
}

#[test]
fn conventions_count_only_when_strict() {
    let arguments = [
        "--only",
        "suite/digest-tag/receipt",
        "--only",
        "canonical/empty-object",
        "--",
        BINARY,
        "serve",
        "--without",
        "suite/digest-tag",
    ];
    let (lenient, report) = run(&arguments);
    assert_eq!((lenient.status, with_outcome(&report, "fail").len()), (0, 1));
    assert_eq!(run(&[&["--strict"], &arguments[..]].concat()).0.status, 1);
}

#[test]
fn a_bound_of_a_model_that_is_not_searched_is_named() {
    let finished = anp_conform(&["check", "quorum", "--witnesses", "1", "--rounds", "1"]);
    assert_says(&finished.stderr, "--rounds bounds only the model negotiation");
    assert!(!finished.stderr.contains("--witnesses"));
}

#[test]
fn a_mistake_exits_2_and_names_its_cause() {
    for (arguments, cause) in [
        (&["run", "--only", "proof/ordr/swapped"][..], "the nearest is proof/order/swapped"),
        (&["run", "--report", "report.txt"], "must end in .json"),
        (&["run", "--timeout", "0"], "above 0"),
        (&["run", "--"], "no command follows --"),
        (&["merge", "a.json", "--report", "a.json"], "this command also reads it"),
        (&["run", "--", "no-such-program-anywhere"], "cannot start no-such-program-anywhere"),
        (&["serve", "--without", "json/syntax"], "cannot be switched off"),
        (&["explain", "proof/ordre"], "the nearest is proof/order"),
        (&["verify", "no-such-file.json"], "cannot read no-such-file.json"),
    ] {
        let finished = anp_conform(arguments);
        assert_eq!(finished.status, 2, "{arguments:?}");
        assert_says(&finished.stderr, cause);
    }
}

#[test]
fn an_explained_request_can_be_piped_into_an_adapter_that_outlives_bad_lines() {
    let explained = anp_conform(&["explain", "canonical/sort-utf16-unescaped"]).stdout;
    let mut adapter = Command::new(BINARY)
        .arg("serve")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let bad_params = r#"{"jsonrpc":"2.0","id":"a","method":"verify","params":{"object":"x"}}"#;
    writeln!(
        adapter.stdin.take().unwrap(),
        "nonsense\n{bad_params}\r\n{}",
        explained.lines().last().unwrap()
    )
    .unwrap();

    let output = adapter.wait_with_output().unwrap().stdout;
    let answers: Vec<Value> =
        serde_json::Deserializer::from_slice(&output).into_iter().map(Result::unwrap).collect();
    assert_eq!([&answers[0]["error"]["code"], &answers[1]["error"]["code"]], [-32700, -32602]);
    assert_eq!(
        answers[2]["result"]["canonical"],
        "{\"\u{d7a3}\":3,\"\u{10400}\":2,\"\u{ff21}\":1}"
    );
}

#[test]
fn verify_explains_an_object_and_never_repairs_it() {
    let suite = TestSuite::embedded().unwrap();
    let params = suite.params(suite.case("object/counter-offer").unwrap());
    let object = params["object"]["text"].as_str().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let verify = |object: &str, documents: &str| {
        let paths = ["object.json", "documents.json"]
            .map(|name| folder.path().join(name).display().to_string());
        fs::write(&paths[0], object).and_then(|()| fs::write(&paths[1], documents)).unwrap();
        anp_conform(&["verify", &paths[0], "--documents", &paths[1]])
    };
    let documents = format!("\u{feff}{:#}", params["documents"]).replace('\n', "\r\n");

    let valid = verify(&object.replace('\n', "\r\n"), &documents);
    let refused = [
        verify(&object.replace("0.80", "0.08"), &documents),
        verify(&object.replace("PT24H", "24 hours"), &documents),
        verify(&format!("\u{feff}{object}"), &documents),
        verify(object, "[]"),
    ];
    assert_eq!((valid.status, refused.each_ref().map(|finished| finished.status)), (0, [1; 4]));
    insta::assert_snapshot!(valid.stdout + &refused.map(|finished| finished.stdout).concat());
}

#[test]
fn export_writes_the_golden_files_and_spares_other_peoples() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    let export = || anp_conform(&["vectors", "export", "--quick", path]).status;
    let readme = folder.path().join("README.md");
    fs::write(&readme, "mine").unwrap();
    assert_eq!((export(), fs::read_to_string(&readme).unwrap()), (2, "mine".into()));

    fs::remove_file(readme).unwrap();
    let schema = folder.path().join("schemas/report.json");
    fs::create_dir(folder.path().join("schemas")).unwrap();
    fs::write(&schema, "mine").unwrap();
    assert_eq!((export(), fs::read_to_string(&schema).unwrap()), (2, "mine".into()));

    fs::remove_file(schema).unwrap();
    assert_eq!([export(), export()], [0, 0]);
    for (name, content) in anp_vectors::FILES {
        assert!(fs::read_to_string(folder.path().join(name)).unwrap() == *content, "{name}");
    }
}

#[test]
fn the_rule_table_is_the_same_in_json_and_in_the_manual() {
    let rules: Value = serde_json::from_str(&anp_conform(&["rules", "--json"]).stdout).unwrap();
    let order = rules.as_array().unwrap().iter().find(|rule| rule["id"] == "proof/order").unwrap();
    assert_eq!(
        (&order["tier"], &order["section"], &order["switchable"]),
        (&json!("spec"), &json!("6.3"), &json!(true))
    );

    let page = fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/reference/rules.md"),
    )
    .unwrap();
    assert!(
        page == anp_conform(&["rules", "--markdown"]).stdout,
        "run `anp-conform rules --markdown > docs/reference/rules.md`"
    );
}
