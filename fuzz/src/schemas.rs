//! The published schemas, compiled apart from the reference and with `jsonschema`'s own calendar.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use jsonschema::{Registry, Validator};
use serde_json::{Value, json};

/// Whether `value` fits the schema at `place`, which is a path under `schemas/` and any fragment.
pub(crate) fn fits(place: &str, value: &Value) -> bool {
    static COMPILED: LazyLock<Mutex<HashMap<String, Validator>>> = LazyLock::new(Mutex::default);
    let mut compiled = COMPILED.lock().expect("no schema failed to compile");
    compiled.entry(place.into()).or_insert_with(|| compile(place)).is_valid(value)
}

/// Whether `text` is spelt as the primitive of this `name`.
pub(crate) fn is_a(name: &str, text: &str) -> bool {
    fits(&format!("v0.3/primitives.json#/$defs/{name}"), &json!(text))
}

/// Whether `object` fits the envelope's schema, and its body that of its type.
pub(crate) fn is_an_object(object: &Value) -> bool {
    let body = || format!("v0.3/body-{}.json", object["type"].as_str().unwrap_or_default());
    fits("v0.3/envelope.json", object) && fits(&body(), &object["body"])
}

fn compile(place: &str) -> Validator {
    static REGISTRY: LazyLock<Registry<'static>> = LazyLock::new(|| {
        Registry::new().extend(files()).and_then(|all| all.prepare()).expect("the schemas load")
    });
    let options = jsonschema::options().with_registry(&REGISTRY).should_validate_formats(true);
    options.build(&json!({"$ref": format!("anp:///{place}")})).expect("a schema that exists")
}

/// Each schema, and the URI that the others know it by.
pub(crate) fn files() -> impl Iterator<Item = (String, Value)> {
    [("v0.3", anp_schemas::V0_3), ("harness", anp_schemas::HARNESS)].into_iter().flat_map(
        |(folder, files)| {
            files.iter().map(move |(name, text)| {
                (
                    format!("anp:///{folder}/{name}"),
                    serde_json::from_str(text).expect("a schema is JSON"),
                )
            })
        },
    )
}
