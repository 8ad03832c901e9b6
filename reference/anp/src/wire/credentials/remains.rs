//! What can still be made out of a token that cannot be used.
//!
//! Nothing is ever believed on this reading. It tells an issuer's damaged status list, which might
//! revoke, from a stranger's garbage.

use base64::engine::{GeneralPurpose, general_purpose::NO_PAD};
use base64::{Engine, alphabet};
use serde_json::Value;

use super::claims;
use crate::values::{Did, Time};
use crate::wire::{PublicKey, json};

pub(crate) struct Remains {
    pub(crate) id: Option<String>,
    /// `None` if it has no starting date, or one that cannot be read.
    pub(crate) from: Option<Time>,
    /// Whether it has the one member that every status list has.
    pub(crate) looks_like_list: bool,
    issuers: Vec<Did>,
    signing_input: String,
    signature: Vec<u8>,
}

impl Remains {
    pub(crate) fn of(token: &str) -> Self {
        let jws = token.split('~').next().unwrap_or_default();
        let jws = jws.replace(|c: char| c.is_ascii_whitespace() || c == '\u{feff}', "");
        let mut parts = jws.split('.');
        let [header, payload, signature] = [(); 3].map(|()| parts.next().unwrap_or_default());

        let text = String::from_utf8_lossy(&decode(payload)).into_owned();
        let claims: Value = match json::require_light([text.as_bytes()]) {
            Ok(()) => serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap_or_default(),
            Err(_) => Value::Null,
        };
        let id = claims::id_in(&claims).map(String::from);
        let claims = claims::unwrapped(claims);
        let issuers = ["/issuer", "/issuer/id", "/iss"].iter();
        Self {
            id,
            from: claims::start(&claims).ok().flatten(),
            looks_like_list: text.contains("encodedList"),
            issuers: issuers.filter_map(|at| claims.pointer(at)?.as_str()?.parse().ok()).collect(),
            signing_input: format!("{header}.{payload}"),
            signature: decode(signature),
        }
    }

    /// Whether it names `did` as its issuer, or names nobody.
    pub(crate) fn may_be_from(&self, did: &Did) -> bool {
        self.issuers.is_empty() || self.issuers.contains(did)
    }

    /// Whatever its header calls the algorithm.
    pub(crate) fn is_signed_by(&self, key: &PublicKey) -> bool {
        key.verifies(self.signing_input.as_bytes(), &self.signature)
    }
}

/// Reads either alphabet, up to the first character that is in neither.
fn decode(part: &str) -> Vec<u8> {
    const LAX: GeneralPurpose =
        GeneralPurpose::new(&alphabet::URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));
    let mut digits = part.replace('+', "-").replace('/', "_");
    let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
    let length = digits.bytes().take_while(is_digit).count();
    digits.truncate(length - usize::from(length % 4 == 1));
    LAX.decode(digits).unwrap_or_default()
}
