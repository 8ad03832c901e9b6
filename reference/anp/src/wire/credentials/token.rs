//! A credential as it travels: a compact JWS (RFC 7515), perhaps with disclosures (RFC 9901).

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde_json::Value;

use super::{malformed, sd_jwt};
use crate::rules::{Refusal, Rulebook};
use crate::wire::{Algorithm, MAX_OBJECT_BYTES, PublicKey, SigningKey, json};

/// A token that has been taken apart, and not yet verified.
#[derive(Clone, Debug)]
pub struct Token<'a> {
    /// The part that the issuer made, without any disclosures.
    pub(crate) jws: &'a str,
    pub(crate) signing_input: &'a str,
    /// By the name that [`Algorithm`] gives it.
    pub(crate) alg: String,
    /// The header may repeat the claim of this name.
    pub(crate) iss: Option<Value>,
    pub(crate) signature: Vec<u8>,
    payload: Vec<u8>,
    /// `None` unless it is an SD-JWT.
    pub(crate) disclosures: Option<Vec<&'a str>>,
}

impl<'a> Token<'a> {
    /// Takes a token apart. A key-binding JWT is not verified: the Object's proof does its job.
    pub fn parse(text: &'a str) -> Result<Self, Refusal> {
        if text.len() > MAX_OBJECT_BYTES {
            return Err(malformed("it is over 1 MiB"));
        }
        if text.contains(|c: char| c.is_whitespace() || c == '\u{feff}') {
            return Err(malformed(
                "it has white space, such as a final newline, or a byte order mark",
            ));
        }
        let mut parts = text.split('~');
        let (jws, binding) = (parts.next().unwrap_or_default(), parts.next_back());
        if binding.is_some_and(|last| !last.is_empty() && !is_jwt(last)) {
            return Err(malformed("what follows its last ~ is no key-binding JWT"));
        }
        let disclosures = binding.map(|_| parts.collect());
        let not_compact = || malformed("it is not three parts joined by dots");
        let (signing_input, signature) = jws.rsplit_once('.').ok_or_else(not_compact)?;
        let (header, payload) = signing_input.split_once('.').ok_or_else(not_compact)?;

        let header = decode_json(header)?;
        let alg = header
            .get("alg")
            .and_then(Value::as_str)
            .ok_or_else(|| malformed("its header has no alg"))?;
        if header.get("crit").is_some() {
            return Err(malformed("its header demands an extension"));
        }
        Ok(Self {
            jws,
            signing_input,
            // RFC 9864 names the one curve that "EdDSA" can mean here.
            alg: if alg == "Ed25519" { Algorithm::Ed25519.name() } else { alg }.into(),
            iss: header.get("iss").cloned(),
            signature: decode(signature)?,
            payload: decode(payload)?,
            disclosures,
        })
    }

    /// Whether `key` signed it, in the algorithm that its header names.
    pub fn is_signed_by(&self, key: &PublicKey) -> bool {
        key.algorithm().name() == self.alg
            && key.verifies(self.signing_input.as_bytes(), &self.signature)
    }

    /// What it says, with its disclosures put in place. This proves nothing about who said it.
    pub fn claims(&self) -> Result<Value, Refusal> {
        Ok(self.disclose(&Rulebook::STANDARD)?.0)
    }

    /// The same, with a pointer to each object that has members left undisclosed.
    pub(crate) fn disclose(&self, rules: &Rulebook) -> Result<(Value, Vec<String>), Refusal> {
        // A plain JWS goes the same way, or stripping the tildes off would hide that claims are hidden.
        sd_jwt::disclose(self.payload()?, self.disclosures.as_deref().unwrap_or_default(), rules)
    }

    pub(crate) fn payload(&self) -> Result<Value, Refusal> {
        json::parse(&self.payload).map_err(|refusal| malformed(refusal.detail()))
    }
}

fn is_jwt(text: &str) -> bool {
    let is_object = |part| decode_json(part).is_ok_and(|value| value.is_object());
    matches!(
        text.splitn(4, '.').collect::<Vec<_>>()[..],
        [header, payload, signature] if is_object(header) && is_object(payload) && decode(signature).is_ok()
    )
}

pub(super) fn sign(header: &Value, payload: &Value, key: &SigningKey) -> String {
    let input = format!("{}.{}", encode(json::canonical(header)), encode(json::canonical(payload)));
    format!("{input}.{}", encode(key.sign(input.as_bytes())))
}

pub(super) fn encode(bytes: impl AsRef<[u8]>) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(bytes)
}

fn decode(part: &str) -> Result<Vec<u8>, Refusal> {
    BASE64_URL_SAFE_NO_PAD
        .decode(part)
        .map_err(|error| malformed(format!("it is not base64url: {error}")))
}

pub(super) fn decode_json(part: &str) -> Result<Value, Refusal> {
    json::parse(&decode(part)?).map_err(|refusal| malformed(refusal.detail()))
}
