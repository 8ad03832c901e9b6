//! `verify` on one Object, or on a draft of one.

use std::io::{self, Write};

use anp_reference::{Authority, DidDocument, Inspection, ObjectType, Refusal, Rule, Signer, json};
use anyhow::ensure;
use serde::Deserialize;
use serde_json::{Value, json};

use super::findings::{Checked, Finding};
use super::{Setting, members};
use crate::terminal::{BAD, GOOD, cited, plain};

impl Setting<'_> {
    /// `documents` are those that came with it.
    pub(super) fn object(
        &self,
        bytes: &[u8],
        documents: &[DidDocument],
        out: &mut impl Write,
    ) -> anyhow::Result<Checked> {
        ensure!(!self.args.accounting, "--accounting needs a History, and this is an Object");
        let documents = || self.documents.iter().chain(documents);
        let (kind, found) = match self.args.draft {
            true => ("draft", Inspection::of_draft(bytes, &self.rules)),
            false => {
                ("object", Inspection::of(bytes, &documents().cloned().collect(), &self.rules))
            }
        };
        let object = json::parse(bytes).unwrap_or_default();
        let mut checked = Checked::new(kind, json!({"object_hash": found.hash}));

        if found.faults.is_empty() {
            describe(&object, &found, out)?;
        }
        for refusal in &found.faults {
            let (rule, hint) = (refusal.rule(), hint(refusal, &object));
            let (section, tier) = (cited(rule.section()), rule.tier());
            writeln!(out, "{BAD}INVALID{BAD:#} {rule}  ({section}, {tier})\n  {}", rule.summary())?;
            if refusal.detail() != rule.summary() {
                writeln!(out, "  {}", plain(refusal.detail()))?;
            }
            if let Some(hint) = hint {
                writeln!(out, "  {hint}")?;
            }
            checked.faults.push(Finding { hint, ..refusal.into() });
        }
        checked.warnings = members::of_object(&object);
        checked.warnings.extend(documents().flat_map(members::of_document));
        checked.warnings.extend(found.warnings.iter().map(Finding::from));
        checked.warnings.iter().try_for_each(|warning| warning.print_as_warning(out))?;
        Ok(checked)
    }
}

/// The likely mistake behind a fault.
fn hint(refusal: &Refusal, object: &Value) -> Option<&'static str> {
    let (detail, value) = (refusal.detail(), object.pointer(refusal.place()));
    let is_misspelt = |what: &str| detail.ends_with(&format!("well-formed {what}"));
    Some(match refusal.rule() {
        Rule::JsonUtf8 => "An Object is never repaired: save it as plain UTF-8.",
        Rule::JsonSyntax if detail.contains("trailing characters") => {
            "A file holds one Object. Give several as several files."
        }
        Rule::DidResolves if detail.contains("no document") => {
            "Hand in DID documents with --documents FILE."
        }
        Rule::DidResolves => "A key signs only if the document lists it under assertionMethod.",
        Rule::ProofSignature => {
            "Sign the canonical form (RFC 8785) with `proof` removed, in pure mode with an empty context."
        }
        Rule::EnvelopeSchema if object.is_array() => {
            "A file holds one Object. Give several as several files."
        }
        Rule::EnvelopeSchema if object.get("text").or(object.get("base64")).is_some() => {
            "Only a History wraps its Objects. Give the Object's own JSON."
        }
        Rule::EnvelopeSchema
            if detail.starts_with("\"proof\"")
                || value == Some(&json!([])) && refusal.place() == "/proof" =>
        {
            "Check an Object that is not yet signed with --draft."
        }
        Rule::EnvelopeSchema | Rule::ProofEncoding if refusal.place().starts_with("/proof") => {
            r#"`proof` is an array of {"did", "alg", "value"}, each value in base64url with no padding."#
        }
        _ if value.is_some_and(Value::is_number) && detail.ends_with("\"string\"") => {
            r#"Write it as a string. An amount is a decimal in quotes, such as "100.50"."#
        }
        _ if is_misspelt("duration") => "A duration is ISO 8601, such as PT24H or P3D.",
        _ if is_misspelt("time") => "A time is RFC 3339, such as 2026-06-01T09:00:00Z.",
        _ if is_misspelt("uuid") => "An id is urn:uuid: and a UUID in lower case.",
        _ if is_misspelt("digest") => {
            "A digest is its hash's tag, such as sha3-384:, and lower-case hex."
        }
        _ => return None,
    })
}

fn describe(object: &Value, found: &Inspection, out: &mut impl Write) -> io::Result<()> {
    let text = |pointer: &str| object.pointer(pointer).and_then(Value::as_str);
    let [kind, suite, id, thread] =
        ["/type", "/suite", "/object_id", "/thread_ref"].map(|at| plain(text(at).unwrap_or("")));
    match found.hash {
        Some(hash) => writeln!(out, "{GOOD}VALID{GOOD:#} {kind} in {suite}\n  hash      {hash}")?,
        None => writeln!(out, "{GOOD}READY TO SIGN{GOOD:#} {kind} in {suite}")?,
    }
    writeln!(out, "  id        {id}")?;
    writeln!(
        out,
        "  thread    {thread}, sequence {}",
        object.get("sequence").unwrap_or(&Value::Null)
    )?;
    if let Some(previous) = text("/previous_hash") {
        writeln!(out, "  extends   {previous}")?;
    }
    let target_member = kind.parse().ok().and_then(ObjectType::target_member);
    if let Some(target) = target_member.and_then(|member| text(&format!("/body/{member}"))) {
        writeln!(out, "  target    {target}")?;
    }
    let label = if found.hash.is_some() { "signed by" } else { "signer   " };
    let signers = object.get("signers").and_then(|all| Vec::<Signer>::deserialize(all).ok());
    for signer in signers.unwrap_or_default() {
        let authority = match &signer.authority {
            Some(Authority::Mandate(id)) => format!(", under mandate {id}"),
            Some(Authority::Accreditation(id)) => format!(", under accreditation {id}"),
            _ => String::new(),
        };
        writeln!(out, "  {label} {} as {}{authority}", signer.did.abbreviated(), signer.role)?;
    }
    writeln!(
        out,
        "Whether it counts, and whether its signers had the authority, only its Thread can show."
    )
}
