//! The one signed format: a canonical JSON payload and its signature, in base64url.

use anp_reference::json;
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use ed25519_dalek::Signature;
use serde::{Serialize, de::DeserializeOwned};

use crate::spelling::exactly;
use crate::{Digest, KeyId, Refusal, Rule, Rulebook, SigningKey};

/// The size of the longest token.
pub const MAX_TOKEN_BYTES: usize = 64 << 10;

/// What one kind of token says.
pub(crate) trait Payload: Serialize + DeserializeOwned {
    /// Signed in front of the payload, so that a token of one kind is never one of another.
    const CONTEXT: &'static str;

    fn signer(&self) -> KeyId;
}

/// A token whose signature holds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Token {
    pub(crate) text: Box<str>,
    pub(crate) hash: Digest,
}

impl Token {
    pub(crate) fn verify<P: Payload>(text: &[u8], rules: &Rulebook) -> Result<(Self, P), Refusal> {
        if text.len() > MAX_TOKEN_BYTES {
            let cause = format!("it has {} bytes, and the limit is {MAX_TOKEN_BYTES}", text.len());
            return Err(Refusal::new(Rule::TokenSize).because(cause));
        }
        let (text, bytes, signature) = split(text).ok_or(Refusal::new(Rule::TokenShape))?;
        let value = json::parse(&bytes)
            .map_err(|refusal| Refusal::new(Rule::TokenShape).because(refusal.detail()))?;
        rules.require(Rule::TokenCanonical, json::canonical(&value).as_bytes() == bytes)?;
        let payload: P = exactly(&value, Rule::TokenPayload)?;
        if rules.has(Rule::TokenSignature)
            && !payload.signer().verifies(&signing_input::<P>(&bytes), &signature)
        {
            let cause = format!("the signature is not that of {}", payload.signer());
            return Err(Refusal::new(Rule::TokenSignature).because(cause));
        }
        Ok((Self { text: text.into(), hash: Digest::of(text) }, payload))
    }
}

/// The text of a token. Callers verify it, so that nobody sends what no reader would take.
pub(crate) fn sign<P: Payload>(payload: &P, key: &SigningKey) -> String {
    let payload = json::canonical(&serde_json::json!(payload));
    let signature = key.sign(&signing_input::<P>(payload.as_bytes()));
    format!("{}.{}", BASE64.encode(payload), BASE64.encode(signature.to_bytes()))
}

fn split(text: &[u8]) -> Option<(&str, Vec<u8>, Signature)> {
    let text = str::from_utf8(text).ok()?;
    let (payload, signature) = text.split_once('.')?;
    let signature = Signature::from_slice(&BASE64.decode(signature).ok()?).ok()?;
    Some((text, BASE64.decode(payload).ok()?, signature))
}

fn signing_input<P: Payload>(payload: &[u8]) -> Vec<u8> {
    [P::CONTEXT.as_bytes(), &[0], payload].concat()
}
