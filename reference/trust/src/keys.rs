//! Ed25519 keys, which are the only identities there are.

use std::{fmt, str::FromStr};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use ed25519_dalek::{Signature, Signer, VerifyingKey};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::{Digest, Misspelt};

/// A public key, written as `ed25519:` and unpadded base64url.
#[derive(
    Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr,
)]
pub struct KeyId([u8; 32]);

impl KeyId {
    /// Strict verification refuses keys of small order, for which anyone can sign.
    pub(crate) fn verifies(&self, message: &[u8], signature: &Signature) -> bool {
        VerifyingKey::from_bytes(&self.0)
            .is_ok_and(|key| key.verify_strict(message, signature).is_ok())
    }
}

impl FromStr for KeyId {
    type Err = Misspelt;

    fn from_str(text: &str) -> Result<Self, Misspelt> {
        text.strip_prefix("ed25519:")
            .and_then(|key| BASE64_URL_SAFE_NO_PAD.decode(key).ok()?.try_into().ok())
            .map(Self)
            .ok_or(Misspelt::expected("a key id: ed25519: and 43 characters of base64url"))
    }
}

impl fmt::Display for KeyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ed25519:{}", BASE64_URL_SAFE_NO_PAD.encode(self.0))
    }
}

impl fmt::Debug for KeyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A private key. It signs deterministically, so the same payload always gives the same token.
#[derive(Clone)]
pub struct SigningKey(ed25519_dalek::SigningKey);

impl SigningKey {
    /// The key of a secret `seed`, as RFC 8032 derives it.
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        Self(seed.into())
    }

    /// The id of its public key.
    pub fn id(&self) -> KeyId {
        KeyId(self.0.verifying_key().to_bytes())
    }

    pub(crate) fn sign(&self, message: &[u8]) -> Signature {
        self.0.sign(message)
    }

    /// A secret seed for another `purpose`, from which this key cannot be recovered.
    pub(crate) fn derive_seed(&self, purpose: &str) -> [u8; 32] {
        Digest::of([purpose.as_bytes(), &[0], self.0.as_bytes()].concat()).0
    }
}

impl fmt::Debug for SigningKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SigningKey({})", self.id())
    }
}
