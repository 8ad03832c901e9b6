//! The command line, used as people use it.

#![expect(clippy::unwrap_used, reason = "in a test, a panic is a failure")]

mod acting;
mod adopting;
mod checking;
mod commands;
mod fuzzing;
mod growing;
mod histories;
mod http;
mod incentives;
#[cfg(unix)]
mod misbehaving;
mod released;
mod scenarios;
mod variations;
mod verifying;

use std::process::{Command, Output};

use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_anp-conform");

/// The reference, declaring no more than `minimal` needs, so that a whole run is short. Further
/// arguments go to `serve`.
const NOTARY: &[&str] =
    &["--", "sh", DECLARING, "canonicalization envelope signing mandates notarization", BINARY];
const DECLARING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/declaring.sh");

struct Finished {
    status: i32,
    stdout: String,
    stderr: String,
}

impl From<Output> for Finished {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: status.code().unwrap(), stdout: text(stdout), stderr: text(stderr) }
    }
}

fn anp_conform(arguments: &[&str]) -> Finished {
    Command::new(BINARY).args(arguments).output().unwrap().into()
}

/// `anp-conform run` with these arguments, and the report that it wrote.
fn run(arguments: &[&str]) -> (Finished, Value) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("report.json");
    let finished = anp_conform(&[&["run", "--report", path.to_str().unwrap()], arguments].concat());
    (finished, serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap())
}

/// The ids of the cases with this outcome.
fn with_outcome<'a>(report: &'a Value, outcome: &str) -> Vec<&'a str> {
    let cases = report["cases"].as_array().unwrap().iter();
    cases
        .filter(|case| case["outcome"] == outcome)
        .map(|case| case["id"].as_str().unwrap())
        .collect()
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "{words:?} is not in:\n{text}");
}
