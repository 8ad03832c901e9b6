//! The runner's reading of what an adapter writes: lines, responses, a hello, and the judge.
//!
//! Splitting into lines loses nothing. A response is taken only if a second parser reads the same
//! id and result, and a result passes a case only if it gives each verdict that the case states.
//!
//! An input's first byte chooses the case, and the rest is the adapter's output.

use std::sync::LazyLock;

use anp_harness::{Hello, ReferenceAdapter, rpc};
use anp_reference::json as strict;
use anp_vectors::generate::items;
use anp_vectors::{Case, TestSuite};
use serde_json::{Value, json};

#[path = "../../runner/src/lines.rs"]
mod lines;

use lines::Line;

static SUITE: LazyLock<TestSuite> =
    LazyLock::new(|| TestSuite::embedded().expect("the golden files"));
static HELLO: LazyLock<Hello> = LazyLock::new(|| ReferenceAdapter::new().hello());

/// Panics if `input` breaks a law.
pub fn check(input: &[u8]) {
    let Some((choice, mut output)) = input.split_first() else { return };
    let mut written =
        output.split(|byte| *byte == b'\n').filter(|line| !line.trim_ascii().is_empty());
    while let Some(line) = lines::read(&mut output).expect("a slice can be read") {
        let (Line::Whole(line) | Line::Unfinished(line)) = line else { return };
        assert_eq!(Some(&line[..]), written.next());
        if let Ok(result) = rpc::read_response(&line, 1) {
            check_response(&line, &result);
            check_judgement(case(&SUITE, *choice), &result);
        }
    }
    assert_eq!(written.next(), None);
}

fn check_response(line: &[u8], result: &Value) {
    let response: Value = serde_json::from_slice(line).expect("a response is JSON");
    assert!(response["id"].as_f64() == Some(1.0) && response.get("error").is_none());
    assert_eq!(strict::parse(response["result"].to_string().as_bytes()).as_ref(), Ok(result));
    if let Ok(hello) = Hello::read(result) {
        assert_eq!(Hello::read(&json!(hello)), Ok(hello));
    }
}

fn check_judgement(case: &Case, result: &Value) {
    let exchange = SUITE.exchange(case, &HELLO).expect("the reference supports every case");
    if exchange.judge(result).is_err() {
        return;
    }
    let agrees = |expected: &Value, got: &Value| {
        let names = ["verdict", "canonical", "digest", "object_hash", "counted", "accepted"];
        names.iter().all(|name| {
            expected[name].is_null() || expected[name].is_object() || expected[name] == got[name]
        })
    };
    assert!(agrees(&case.expect, result), "{} passes {result}", case.id);
    for list in ["entries", "calls"].into_iter().filter(|list| case.expect[list].is_array()) {
        let (expected, got) = (items(&case.expect[list]), items(&result[list]));
        assert!(
            expected.len() == got.len()
                && expected.zip(got).all(|(expected, got)| agrees(expected, got))
        );
    }
}

/// One of 256 cases that are spread over the suite.
fn case(suite: &TestSuite, choice: u8) -> &Case {
    &suite.cases()[usize::from(choice) * suite.cases().len() / 256]
}

/// The reference's hello, and its response to each of those cases.
pub fn seeds(suite: &TestSuite) -> Vec<Vec<u8>> {
    let mut reference = ReferenceAdapter::new();
    let mut hello = json!(*HELLO);
    (hello["signers"], hello["profile"]) =
        (json!([{"suite": "anp-suite-2", "did": "did:example:a"}]), json!("evm"));
    let hello = (0, Ok(hello));
    let answer = |choice| {
        let case = case(suite, choice);
        Some((choice, reference.answer(&case.method, suite.exchange(case, &HELLO)?.params())))
    };
    let answers = (0..=u8::MAX).filter_map(answer).chain([hello]);
    answers
        .map(|(choice, answer)| [&[choice], rpc::response(1, answer).as_bytes()].concat())
        .collect()
}
