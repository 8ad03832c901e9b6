//! Storing the long values of a file's cases once.

use std::collections::HashSet;

use anp_reference::HashAlgorithm;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::Case;

/// Strings longer than this are stored once, which takes in every key and every signed Object.
const LONGEST_INLINE: usize = 400;

/// In the order of their first use, so that near copies are neighbours and compress well.
#[derive(Default)]
pub(crate) struct Shared {
    keys: HashSet<String>,
    members: Vec<(String, Value)>,
}

impl Serialize for Shared {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_map(self.members.iter().map(|(key, value)| (key, value)))
    }
}

/// Replaces them by references into `file`, and gives that file's content.
pub(crate) fn share(cases: &mut [Case], file: &str) -> Shared {
    let mut shared = Shared::default();
    for value in cases.iter_mut().flat_map(|case| case.worked.iter_mut().chain([&mut case.params]))
    {
        replace(value, file, &mut shared);
    }
    shared
}

fn replace(value: &mut Value, file: &str, shared: &mut Shared) {
    let is_document = value.get("verificationMethod").is_some();
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| replace(item, file, shared)),
        Value::Object(members) => members.values_mut().for_each(|it| replace(it, file, shared)),
        _ => {}
    }
    if is_document || value.as_str().is_some_and(|text| text.len() > LONGEST_INLINE) {
        let digest = HashAlgorithm::Sha3_384.digest(value.to_string());
        let key = hex::encode(digest.as_bytes().split_at(8).0);
        let reference = json!({"$ref": format!("{file}#/{key}")});
        let long = std::mem::replace(value, reference);
        if shared.keys.insert(key.clone()) {
            shared.members.push((key, long));
        }
    }
}
