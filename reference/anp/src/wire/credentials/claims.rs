//! What a token's payload says, read as a credential (VC 2.0, and VC-JOSE-COSE's rules for a JWT).

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{BITSTRING_LIST, CONTEXT, LIST_2021, MANDATE, ROLE};
use super::{StatusList, StatusPurpose, Token, malformed};
use crate::rules::{Refusal, Rule, Rulebook};
use crate::values::{Did, Time};
use crate::wire::json;

/// Where a mandate may leave members undisclosed, provided that it shows its `per_scope`.
const CONSTRAINTS: &str = "/credentialSubject/constraints";

/// A well-formed credential. Nothing here shows who signed it.
pub(crate) struct Claims {
    pub(crate) issuer: Did,
    pub(crate) subject: Value,
    pub(crate) from: Option<Time>,
    pub(crate) until: Option<Time>,
    /// Every bit that can revoke or suspend it.
    pub(crate) status: Vec<StatusEntry>,
    pub(crate) is_selective: bool,
    types: Vec<String>,
}

/// One bit of one list.
pub(crate) struct StatusEntry {
    pub(crate) list: String,
    pub(crate) index: usize,
    /// What the bit means, if the entry says so. Otherwise the list does.
    pub(crate) purpose: Option<StatusPurpose>,
}

impl Claims {
    pub(crate) fn read(token: &Token<'_>, rules: &Rulebook) -> Result<Self, Refusal> {
        let (payload, hiding) = token.disclose(rules)?;
        let shows_scopes = payload.pointer(&format!("{CONSTRAINTS}/per_scope")).is_some();
        for place in hiding {
            rules
                .require(Rule::CredentialDisclosed, place == CONSTRAINTS && shows_scopes)
                .map_err(|refusal| refusal.because(format!("it hides claims in \"{place}\"")))?;
        }
        Self::of_payload(payload, token, rules).map_err(|refusal| malformed(refusal.detail()))
    }

    fn of_payload(payload: Value, token: &Token<'_>, rules: &Rulebook) -> Result<Self, Refusal> {
        let mut payload = unwrapped(payload);
        let types: Vec<String> = json::typed(listed(&payload, "type"), Rule::CredentialShape)
            .map_err(|refusal| refusal.at("/type"))?;
        let is = |kind: &str| types.iter().any(|known| known == kind);
        // StatusList2021 dates from the first version of the data model.
        let may_be_older = is(LIST_2021) && !is(MANDATE) && !is(ROLE);
        let is_version_2 = listed(&payload, "@context").get(0).is_some_and(|it| it == CONTEXT);
        if !is("VerifiableCredential") || !(is_version_2 || may_be_older) {
            return Err(malformed("it is not a VC 2.0 credential"));
        }
        if !may_be_older && ["vc", "vp"].iter().any(|name| payload.get(name).is_some()) {
            return Err(malformed("a VC 2.0 has no claim named vc or vp"));
        }
        // RFC 7519 §4.1.3. Anyone may replay a History, so a verifier is in nobody's audience.
        if payload.get("aud").is_some() {
            return Err(malformed("it is meant only for the audience in its aud"));
        }

        let named = payload.pointer("/issuer/id").or(payload.get("issuer"));
        let issuer = named.and_then(Value::as_str).and_then(|did| did.parse().ok());
        let issuer = issuer.ok_or_else(|| malformed("its issuer is no DID"))?;
        if let Some(iss) =
            payload.get("iss").into_iter().chain(&token.iss).find(|it| Some(*it) != named)
        {
            return Err(malformed(format!("its iss is {iss}, and its issuer {issuer}")));
        }

        let (from, until) = (start(&payload)?, end(&payload)?);
        let mut status = match rules.has(Rule::StatusEveryEntry) {
            true => StatusEntry::of_w3c(&payload)?,
            false => Vec::new(),
        };
        let subject = payload.get_mut("credentialSubject").filter(|subject| subject.is_object());
        let subject =
            subject.map(Value::take).ok_or_else(|| malformed("its subject is not one object"))?;
        if let Some(entry) = subject.get("status_list") {
            let misspelt = || malformed(format!("its status_list, {entry}, is not LIST#INDEX"));
            status.push(entry.as_str().and_then(StatusEntry::parse).ok_or_else(misspelt)?);
        }
        let is_selective = token.disclosures.is_some();
        Ok(Self { issuer, subject, from, until, status, is_selective, types })
    }

    pub(crate) fn is(&self, kind: &str) -> bool {
        self.types.iter().any(|known| known == kind)
    }

    pub(crate) fn is_list(&self) -> bool {
        self.is(BITSTRING_LIST) || self.is(LIST_2021)
    }

    pub(crate) fn holds_at(&self, time: Time) -> bool {
        self.from.is_none_or(|from| from <= time) && self.until.is_none_or(|until| time < until)
    }

    /// A status list's bits, and what a set one can mean.
    pub(crate) fn bits(&self) -> Result<(StatusList, Vec<StatusPurpose>), Refusal> {
        let misshapen = |why| Refusal::new(Rule::StatusListShape).because(why);
        if !self.is_list() {
            return Err(misshapen("it has a status list's id, but not its type"));
        }
        if self.subject.get("statusSize").is_some_and(|size| size != 1) {
            return Err(misshapen("its statusSize is not 1"));
        }
        let purposes = listed(&self.subject, "statusPurpose");
        let purposes = purposes.as_array().into_iter().flatten();
        let purposes: Vec<_> = purposes.filter_map(|name| name.as_str()?.parse().ok()).collect();
        if purposes.is_empty() {
            return Err(misshapen("its statusPurpose is neither revocation nor suspension"));
        }
        let encoded = self.subject.get("encodedList").and_then(Value::as_str);
        let encoded = encoded.ok_or_else(|| misshapen("it has no encodedList"))?;
        let list = match self.is(BITSTRING_LIST) {
            true => StatusList::decode(encoded)?,
            false => StatusList::decode_2021(encoded)?,
        };
        list.require_herd()?;
        Ok((list, purposes))
    }
}

impl StatusEntry {
    /// As ANP writes one: the list's id, `#`, and the index.
    pub(crate) fn parse(entry: &str) -> Option<Self> {
        let (list, index) = entry.rsplit_once('#')?;
        Some(Self { list: list.into(), index: decimal(index)?, purpose: None })
    }

    /// As W3C does. One that cannot be read must not pass for "not revoked".
    fn of_w3c(payload: &Value) -> Result<Vec<Self>, Refusal> {
        let mut entries = Vec::new();
        for entry in listed(payload, "credentialStatus").as_array().into_iter().flatten() {
            let refuse = |why: &str| malformed(why).at("/credentialStatus");
            let text = |name| entry.get(name).and_then(Value::as_str);
            if !matches!(text("type"), Some("BitstringStatusListEntry" | "StatusList2021Entry")) {
                return Err(refuse("it is no BitstringStatusListEntry or StatusList2021Entry"));
            }
            let purpose = match text("statusPurpose").unwrap_or_default() {
                // Neither says anything of whether the credential holds.
                "refresh" | "message" => continue,
                name => name.parse().map_err(|_| refuse("its statusPurpose is unknown"))?,
            };
            if entry.get("statusSize").is_some_and(|size| size != 1) {
                return Err(refuse("its statusSize is not 1"));
            }
            let list = text("statusListCredential").ok_or_else(|| refuse("it names no list"))?;
            let index = match entry.get("statusListIndex") {
                Some(Value::Number(index)) => decimal(&index.to_string()),
                _ => text("statusListIndex").and_then(decimal),
            };
            let index = index.ok_or_else(|| refuse("its statusListIndex is no whole number"))?;
            entries.push(Self { list: list.into(), index, purpose: Some(purpose) });
        }
        Ok(entries)
    }
}

/// An index too large to hold is past the end of every list.
fn decimal(digits: &str) -> Option<usize> {
    let is_decimal = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_decimal.then(|| digits.parse().unwrap_or(usize::MAX))
}

/// The id by which a credential is found, wherever its version of the data model puts it.
pub(crate) fn id_in(payload: &Value) -> Option<&str> {
    let id = match is_wrapped(payload) {
        true => payload.pointer("/vc/id").or(payload.get("jti")),
        false => payload.get("id"),
    };
    id?.as_str()
}

fn is_wrapped(payload: &Value) -> bool {
    payload.get("vc").is_some_and(Value::is_object) && payload.get("type").is_none()
}

/// VC 1.1 puts the credential under `vc`, and moves some of its members to a JWT's own claims.
pub(super) fn unwrapped(mut payload: Value) -> Value {
    if !is_wrapped(&payload) {
        return payload;
    }
    let mut members = match payload.get_mut("vc").map(Value::take) {
        Some(Value::Object(members)) => members,
        _ => Map::new(),
    };
    for name in ["vc", "iss", "nbf", "exp", "aud"] {
        if let Some(claim) = payload.get(name) {
            members.insert(name.into(), claim.clone());
        }
    }
    if let Some(iss) = payload.get("iss") {
        members.entry("issuer").or_insert(iss.clone());
    }
    members.into()
}

/// The latest of its starting dates, since each narrows when it holds.
pub(super) fn start(payload: &Value) -> Result<Option<Time>, Refusal> {
    Ok(dates(payload, ["validFrom", "issuanceDate"], "nbf")?.max())
}

fn end(payload: &Value) -> Result<Option<Time>, Refusal> {
    Ok(dates(payload, ["validUntil", "expirationDate"], "exp")?.min())
}

fn dates(
    payload: &Value,
    [name, older_name]: [&str; 2],
    numeric: &str,
) -> Result<impl Iterator<Item = Time> + use<>, Refusal> {
    let numeric = member(payload, numeric)?.map(Time::from_numeric_date);
    Ok([member(payload, name)?, member(payload, older_name)?, numeric].into_iter().flatten())
}

/// `None` only if it is absent: a null is as wrong as any other value.
fn member<T: DeserializeOwned>(payload: &Value, name: &str) -> Result<Option<T>, Refusal> {
    let read = |value| json::typed(value, Rule::CredentialShape);
    payload.get(name).map(read).transpose().map_err(|refusal| refusal.at(format!("/{name}")))
}

/// JSON-LD writes a set of one without its brackets.
fn listed(holder: &Value, name: &str) -> Value {
    match holder.get(name) {
        Some(items @ Value::Array(_)) => items.clone(),
        one => one.into_iter().cloned().collect(),
    }
}
