//! Cases that one text or one Object can show.

mod bodies;
mod canonical;
mod envelope;
mod examples;
mod keys;
mod lexical;
mod positions;
mod proofs;
mod signing;
mod strictness;

use anp_reference::{Bytes, Capability, Rule};
use serde_json::{Value, json};

use super::Cases;
use super::specimen::Signed;
use crate::Case;

pub(super) fn state(cases: &mut Cases) {
    canonical::state(cases);
    strictness::state(cases);
    examples::state(cases);
    envelope::state(cases);
    bodies::state(cases);
    lexical::state(cases);
    proofs::state(cases);
    positions::state(cases);
    keys::state(cases);
    signing::state(cases);
}

/// Names that mean something to a host language or its JSON library, each with a name for its cases.
/// All sort after `!` and before `~`.
const HOST_NAMES: [(&str, &str); 8] = [
    ("proto", "__proto__"),
    ("constructor", "constructor"),
    ("to-json", "toJSON"),
    ("has-own-property", "hasOwnProperty"),
    ("length", "length"),
    ("index", "7"),
    ("ref", "$ref"),
    ("proof", "proof"),
];

/// Where else a value can stand: a name for its cases, and the canonical text before and after it.
const PLACES: [[&str; 3]; 2] = [
    ["in-array", r#"{"a":[0,[{"b":[true,"#, r#",null]}],1]}"#],
    ["under-host-names", r#"{"__proto__":{"1":{"constructor":"#, r#","toJSON":0}},"z":0}"#],
];

/// All those names, at two depths.
fn host_names() -> Value {
    let level = |inner: Value| Value::from_iter(HOST_NAMES.map(|(_, name)| (name, inner.clone())));
    level(json!([level(json!({"10": 1, "9": 2}))]))
}

impl Cases {
    /// `verify` accepts `object`, and gives its hash.
    fn verifies(
        &mut self,
        rule: Rule,
        id: &str,
        summary: &str,
        object: impl Into<Signed>,
    ) -> &mut Case {
        let object = object.into();
        let expect = json!({"verdict": "accept", "object_hash": object.hash()});
        let params =
            json!({"object": Bytes::new(object.anchored_form()), "documents": object.documents});
        let case =
            Case::about(rule, id, summary).asking(Capability::Envelope, "verify", params, expect);
        self.add(Case { suites: vec![object.suite.id().into()], ..case })
    }

    /// The negative cases that differ from the valid case `twin` by one fault each.
    fn unlike(&mut self, twin: &str) -> Faults<'_> {
        Faults { cases: self, twin: twin.into() }
    }
}

struct Faults<'a> {
    cases: &'a mut Cases,
    twin: String,
}

impl Faults<'_> {
    /// `verify` refuses `object` by `rule`. The case's id is the rule's, then `name`.
    fn refuses(
        &mut self,
        rule: Rule,
        name: &str,
        summary: &str,
        object: impl Into<Signed>,
    ) -> &mut Case {
        let case = self.cases.verifies(rule, &format!("{rule}/{name}"), summary, object);
        case.expect = json!({"verdict": "reject"});
        case.fault = Some(String::new());
        case.twin = Some(self.twin.clone());
        case
    }
}

impl Case {
    /// Sends other bytes than the Object's canonical form.
    fn received_as<T: Into<Vec<u8>>>(&mut self, respell: impl FnOnce(&str) -> T) -> &mut Self {
        let canonical = self.params["object"]["text"].as_str().expect("an Object as text");
        let respelt = Bytes::new(respell(canonical));
        assert_ne!(respelt.as_ref(), canonical.as_bytes(), "{}: nothing was respelt", self.id);
        self.params["object"] = json!(respelt);
        self
    }

    /// Allows a refusal too, from an implementation that passes `twin`.
    fn or_refused(&mut self, twin: &str) -> &mut Self {
        self.expect = json!({"$oneOf": [self.expect, {"verdict": "reject"}]});
        self.twin = Some(twin.into());
        self
    }
}
