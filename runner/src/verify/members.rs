//! Members that no rule reads. The formats are open, so a misspelt one would be dropped unseen.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use anp_reference::credentials::Token;
use anp_reference::{Bytes, DidDocument, MAX_OBJECT_BYTES, json};
use serde::Deserialize;
use serde_json::{Value, json};

use super::findings::Finding;
use crate::terminal::clipped;

/// Every schema by its file's name, and outlines of the two formats that have none here.
static SCHEMAS: LazyLock<HashMap<&str, Value>> = LazyLock::new(|| {
    let files = anp_schemas::V0_3.iter().chain(anp_schemas::HARNESS);
    let mut schemas: HashMap<_, _> =
        files.map(|(name, text)| (*name, serde_json::from_str(text).unwrap_or_default())).collect();
    let methods = json!({"items": {"properties": {
        "id": {}, "publicKeyMultibase": {}, "publicKeyJwk": {}, "revoked": {}, "expires": {},
    }}});
    let document =
        json!({"properties": {"verificationMethod": methods, "assertionMethod": methods}});
    let credential = json!({"properties": {
        "validFrom": {}, "validUntil": {}, "issuanceDate": {}, "expirationDate": {},
        "credentialStatus": {}, "credentialSubject": {"$ref": "mandate.json"},
    }});
    schemas.extend([("document", document), ("credential", credential)]);
    schemas
});

/// A member that its schema does not know.
struct Stray {
    place: String,
    name: String,
    nearest: &'static str,
    /// It is spelt almost as `nearest` is, and that is missing.
    is_near_miss: bool,
}

/// Faults and warnings. A History is our own format, so every unknown member of it is named.
pub(super) fn of_history(history: &Value) -> (Vec<Finding>, Vec<Finding>) {
    let (faults, mut warnings) = of_own_format(history, "history.json");
    let listed =
        |name| history.get(name).and_then(Value::as_array).into_iter().flatten().enumerate();
    for (index, object) in listed("objects") {
        let bytes =
            Bytes::deserialize(object).ok().filter(|it| it.as_ref().len() <= MAX_OBJECT_BYTES);
        if let Some(object) = bytes.and_then(|bytes| json::parse(bytes.as_ref()).ok()) {
            warnings.extend(within(format!("/objects/{index}"), of_object(&object)));
        }
    }
    for (index, token) in listed("credentials") {
        if let Some(claims) = token.as_str().and_then(|it| Token::parse(it).ok()?.claims().ok()) {
            let found = near_misses(&claims, "credential", "");
            warnings.extend(within(format!("/credentials/{index}"), found));
        }
    }
    for (index, document) in listed("documents") {
        warnings.extend(near_misses(document, "document", &format!("/documents/{index}")));
    }
    for (index, rotation) in listed("rotations") {
        let document = rotation.get("document").unwrap_or(&Value::Null);
        warnings.extend(near_misses(document, "document", &format!("/rotations/{index}/document")));
    }
    (faults, warnings)
}

pub(super) fn of_calls(calls: &Value) -> (Vec<Finding>, Vec<Finding>) {
    of_own_format(calls, "calls.json")
}

/// Anyone may extend a body, so only what looks like a slip is named.
pub(super) fn of_object(object: &Value) -> Vec<Finding> {
    let mut found = near_misses(object, "envelope.json", "");
    if let (Some(Value::String(kind)), Some(body)) = (object.get("type"), object.get("body")) {
        found.extend(near_misses(body, &format!("body-{kind}.json"), "/body"));
    }
    found
}

pub(super) fn of_document(document: &DidDocument) -> impl Iterator<Item = Finding> {
    let id = document.id().abbreviated();
    let in_document =
        move |it: Finding| Finding::new("", None, format!("in {id}'s document, {}", it.detail));
    near_misses(&json!(document), "document", "").into_iter().map(in_document)
}

/// Places what was found inside a string at that string.
fn within(place: String, found: Vec<Finding>) -> impl Iterator<Item = Finding> {
    found.into_iter().map(move |finding| Finding::new(&place, None, finding.detail))
}

fn of_own_format(value: &Value, file: &str) -> (Vec<Finding>, Vec<Finding>) {
    let mut found = strays(value, file, "");
    found.extend(strays(value.get("profile").unwrap_or(&Value::Null), "profile.json", "/profile"));
    // An anchor's members are judged by the replay, and a document's are its own affair.
    let is_ours = |stray: &Stray| {
        let parent = stray.place.rsplit_once('/').map_or("", |(parent, _)| parent);
        !(parent.ends_with("/anchor")
            || parent.ends_with("/document")
            || parent.starts_with("/documents/"))
    };
    let (near, far): (Vec<_>, Vec<_>) =
        found.into_iter().filter(is_ours).partition(|it| it.is_near_miss);
    (near.iter().map(Stray::finding).collect(), far.iter().map(Stray::finding).collect())
}

fn near_misses(value: &Value, file: &str, place: &str) -> Vec<Finding> {
    strays(value, file, place).iter().filter(|it| it.is_near_miss).map(Stray::finding).collect()
}

impl Stray {
    fn finding(&self) -> Finding {
        let Self { place, name, nearest, is_near_miss } = self;
        let detail = match is_near_miss {
            true => format!(
                "nothing reads {name:?}, so there is no {nearest}; did you mean {nearest:?}?"
            ),
            false => format!("nothing reads {name:?}; the nearest known member is {nearest:?}"),
        };
        Finding::new(place, None, detail)
    }
}

/// A subschema, with the whole of its file.
type Schema = (&'static Value, &'static Value);

fn strays(value: &Value, file: &str, place: &str) -> Vec<Stray> {
    let mut found = Vec::new();
    if let Some(root) = SCHEMAS.get(file) {
        walk(value, &[(root, root)], place, &mut found);
    }
    found
}

fn walk(value: &Value, schemas: &[Schema], place: &str, found: &mut Vec<Stray>) {
    if schemas.is_empty() || !(value.is_object() || value.is_array()) {
        return;
    }
    let mut all = Vec::new();
    for schema in schemas {
        expand(*schema, value, &mut all);
    }
    let inner = |pick: &dyn Fn(&'static Value) -> Option<&'static Value>| -> Vec<Schema> {
        all.iter().filter_map(|(schema, root)| Some((pick(schema)?, *root))).collect()
    };
    let Value::Object(members) = value else {
        let items = inner(&|schema| schema.get("items"));
        for (index, item) in value.as_array().into_iter().flatten().enumerate() {
            walk(item, &items, &format!("{place}/{index}"), found);
        }
        return;
    };

    let listed = all.iter().filter_map(|(schema, _)| schema.get("properties")?.as_object());
    let known: BTreeSet<&'static str> =
        listed.flat_map(|it| it.keys().map(String::as_str)).collect();
    let others = inner(&|schema| schema.get("additionalProperties").filter(|it| it.is_object()));
    for (name, member) in members {
        let place = format!("{place}/{}", clipped(name, 64).replace('~', "~0").replace('/', "~1"));
        if known.contains(name.as_str()) {
            walk(member, &inner(&|schema| schema.get("properties")?.get(name)), &place, found);
        } else if !others.is_empty() {
            walk(member, &others, &place, found);
        } else if name != "$schema" {
            let name = clipped(name, 64);
            let Some(nearest) = known.iter().min_by_key(|known| distance(&name, known)) else {
                continue;
            };
            let tolerance = if nearest.len() < 7 { 1 } else { 2 };
            let is_near_miss =
                distance(&name, nearest) <= tolerance && !members.contains_key(*nearest);
            found.push(Stray { place, name, nearest, is_near_miss });
        }
    }
}

/// Adds `schema`, and every other that it applies to the same `value`.
fn expand((schema, root): Schema, value: &Value, all: &mut Vec<Schema>) {
    all.push((schema, root));
    if let Some(reference) = schema.get("$ref").and_then(Value::as_str) {
        let (path, pointer) = reference.split_once('#').unwrap_or((reference, ""));
        let root = path.rsplit('/').next().and_then(|file| SCHEMAS.get(file)).unwrap_or(root);
        if let Some(target) = root.pointer(pointer) {
            expand((target, root), value, all);
        }
    }
    let branches =
        ["allOf", "anyOf", "oneOf"].iter().filter_map(|name| schema.get(name)?.as_array());
    for branch in branches.flatten() {
        expand((branch, root), value, all);
    }
    // Each `if` of ours asks for constants, and nothing else.
    if let (Some(condition), Some(then)) = (schema.get("if"), schema.get("then")) {
        let mut asked =
            condition.get("properties").and_then(Value::as_object).into_iter().flatten();
        if asked.all(|(name, asked)| asked.get("const") == value.get(name)) {
            expand((then, root), value, all);
        }
    }
}

/// Neither case nor separators count, so `gracePeriod` is `grace_period`.
fn distance(typed: &str, known: &str) -> usize {
    let [typed, known] =
        [typed, known].map(|name| name.to_lowercase().replace(['_', '-', ' '], ""));
    strsim::damerau_levenshtein(&typed, &known)
}
