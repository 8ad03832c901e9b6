//! The reference as an adapter, on raw lines, with real keys and signatures.
//!
//! Its response is one line that the runner can read. A result fits the harness's schema, and the
//! order of a History's Objects and credentials does not change it.

use std::sync::{LazyLock, Mutex};

use anp_harness::{ReferenceAdapter, rpc};
use anp_reference::json;
use anp_vectors::TestSuite;
use anp_vectors::generate::{places, remove};
use serde_json::Value;

use crate::schemas;

/// A History with a few signatures. `histories` has the long ones, and checks none.
const MAX_SEED_BYTES: usize = 24 << 10;

/// Panics if `input` breaks a law.
pub fn check(input: &[u8]) {
    // It keeps the keys that it has decoded, each of which costs ten signature checks.
    static REFERENCE: LazyLock<Mutex<ReferenceAdapter>> = LazyLock::new(Mutex::default);
    let mut reference = REFERENCE.lock().expect("no earlier input panicked");
    let Some(line) = reference.answer_line(input) else { return };
    assert_eq!(line.find('\n'), Some(line.len() - 1));
    let response = json::parse(line.as_bytes()).expect("a response is strict JSON");
    let (Some(result), Ok(mut request)) = (response.get("result"), json::parse(input)) else {
        return assert!(response["error"]["code"].is_i64(), "{line}");
    };

    let method = request["method"].as_str().unwrap_or_default().to_owned();
    if let Some(name) = ["Canonicalize", "Digest", "Verify", "Sign", "Replay", "Settle", "Hello"]
        .into_iter()
        .find(|name| name.eq_ignore_ascii_case(&method))
    {
        assert!(
            schemas::fits(&format!("harness/messages.json#/$defs/{name}Result"), result),
            "{line}"
        );
    }
    // The second replay doubles the cost, so only some inputs get it.
    if method == "replay" && input.len().is_multiple_of(4) {
        for list in ["objects", "credentials", "documents", "artifacts"] {
            let items = request["params"].get_mut(list).and_then(|list| list.as_array_mut());
            items.into_iter().for_each(|items| items.reverse());
        }
        let again = reference.answer(&method, &request["params"]).expect("the same History");
        assert_eq!(outcome(&again), outcome(result));
    }
}

/// The Threads and the balances, without a criterion's `detail`, which may name a place in a list.
fn outcome(replay: &Value) -> Value {
    let mut outcome = Value::from([replay["threads"].clone(), replay["balances"].clone()]);
    for place in places(&outcome).iter().filter(|place| place.ends_with("/detail")) {
        remove(&mut outcome, place);
    }
    outcome
}

/// The request of every case for ANP itself that is short.
pub fn seeds(suite: &TestSuite) -> Vec<Vec<u8>> {
    let hello = ReferenceAdapter::new().hello();
    let methods = ["canonicalize", "digest", "verify", "sign", "replay", "settle"];
    let cases = suite.cases().iter().filter(|case| methods.contains(&&*case.method));
    let lines = cases.filter_map(|case| {
        Some(rpc::request(1, &case.method, suite.exchange(case, &hello)?.params()))
    });
    lines.map(String::into_bytes).filter(|line| line.len() <= MAX_SEED_BYTES).collect()
}
