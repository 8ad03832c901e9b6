//! The words that a fuzzer would never guess.

use anp_vectors::generate::items;
use serde_json::Value;

use crate::schemas;

/// The corners of JSON's grammar.
pub(crate) fn syntax() -> Vec<Vec<u8>> {
    words(
        r#"null true false [] {} "": ,"a": \u \u0000 \ud800 \udc00 \ud83d\ude00 \uffff \\ \/
        -0 .0 e+ E- 1e21 1e-7 5e-324 1e400 9007199254740993 $serde_json::private::Number"#,
    )
}

/// The parts of DIDs, digests, times, durations and amounts.
pub(crate) fn spellings() -> Vec<Vec<u8>> {
    words(
        "did: did:key:z z6Mk %2F sha3-384: sha384: urn:uuid: 0000- 9999- -02-29 -12-31 T23:59:60 \
        T00:00:00 .999999999 Z +23:59 -23:59 P PT W D H M S 99999 999999999 0. .000000 \
        340282366920938463463374607431768211455",
    )
}

/// All of those, every name and constant in the schemas, and those of credentials and JSON-RPC.
pub(crate) fn protocol() -> Vec<Vec<u8>> {
    let others = words(
        r#""_sd":[] "_sd_alg": "sha-384" {"...":"@0"} "@1" "crit": "alg": "EdDSA" "nbf": "exp": ~
        "validUntil": "StatusList2021Credential" "x-ml-dsa-87" "$head" "$next" "$hash:0" "$oneOf":"#,
    );
    let names = schemas::files().flat_map(|(_, schema)| names_in(&schema));
    let names: std::collections::BTreeSet<_> =
        names.map(|name| format!("\"{name}\"").into_bytes()).collect();
    [syntax(), spellings(), others, names.into_iter().collect()].concat()
}

/// A run of moves that are made in the usual way.
pub(crate) fn moves() -> Vec<Vec<u8>> {
    vec![vec![0; 4]]
}

fn names_in(schema: &Value) -> Vec<String> {
    let names = schema["properties"].as_object().into_iter().flat_map(|members| members.keys());
    let constants = items(&schema["enum"]).chain([&schema["const"]]).filter_map(Value::as_str);
    let inner =
        schema.as_object().into_iter().flat_map(|members| members.values()).chain(items(schema));
    names
        .map(String::as_str)
        .chain(constants)
        .map(String::from)
        .chain(inner.flat_map(names_in))
        .collect()
}

fn words(text: &str) -> Vec<Vec<u8>> {
    text.split_whitespace().map(Vec::from).collect()
}
