//! An Object's two canonical forms (§6.3).

use std::collections::BTreeMap;

use serde_json::Value;

use crate::{Rule, Rulebook};

#[derive(Clone, Debug)]
pub(super) struct Forms {
    pub(super) signing: String,
    pub(super) anchored: String,
}

impl Forms {
    /// Canonicalizes each member once, and joins the members with and without `proof`.
    ///
    /// `object` has passed the envelope's schema, so its names are ASCII and sort as RFC 8785 sorts
    /// them, and there are members on both sides of `proof`.
    pub(super) fn of(object: &Value, rules: &Rulebook) -> Self {
        let members = object.as_object().into_iter().flatten();
        let (before, after): (BTreeMap<_, _>, BTreeMap<_, _>) = members
            .filter(|(name, _)| *name != "proof")
            .partition(|(name, _)| name.as_str() < "proof");
        let (before, after) = (rules.canonical_view(&before), rules.canonical_view(&after));
        let before = before.strip_suffix('}').unwrap_or_default();
        let after = after.strip_prefix('{').unwrap_or_default();

        let with_proof = |proof: &str| [before, r#","proof":"#, proof, ",", after].concat();
        Self {
            signing: match rules.has(Rule::SigningForm) {
                true => [before, ",", after].concat(),
                false => with_proof("[]"),
            },
            anchored: with_proof(&rules.canonical_view(&object.get("proof"))),
        }
    }
}
