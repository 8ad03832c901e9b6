//! An Object's two canonical forms (§6.3).

use std::collections::BTreeMap;

use serde_json::Value;

use crate::rules::{Rule, Rulebook};

#[derive(Clone, Debug)]
pub(super) struct Forms {
    pub(super) signing: String,
    pub(super) anchored: String,
}

impl Forms {
    /// Canonicalizes each member once, and joins the members with and without `proof`.
    ///
    /// `object` has passed the envelope's schema, so its names are ASCII: they need no escapes, and
    /// sort as RFC 8785 sorts them.
    pub(super) fn of(object: &Value, rules: &Rulebook) -> Self {
        let members = object.as_object().into_iter().flatten();
        let mut members: BTreeMap<_, _> =
            members.map(|(name, value)| (name.as_str(), rules.canonical(value))).collect();
        let anchored = join(&members);
        match rules.has(Rule::FormSigning) {
            true => members.remove("proof"),
            false => members.insert("proof", "[]".into()),
        };
        Self { signing: join(&members), anchored }
    }
}

fn join(members: &BTreeMap<&str, String>) -> String {
    let openers = ["{\""].into_iter().chain(std::iter::repeat(",\""));
    let parts =
        openers.zip(members).flat_map(|(opener, (name, value))| [opener, name, "\":", value]);
    parts.chain(["}"]).collect::<Vec<_>>().concat()
}
