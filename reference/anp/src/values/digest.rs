//! Tagged hashes (§6.5).

use std::{fmt, str::FromStr};

use serde_with::{DeserializeFromStr, SerializeDisplay};
use sha3::Digest as _;

use crate::spelling::Misspelt;
use crate::spelling::named_enum;

/// A hash together with the algorithm that made it, written `sha3-384:9f…`.
#[derive(
    Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr,
)]
pub struct Digest {
    algorithm: HashAlgorithm,
    bytes: [u8; 48],
}

impl Digest {
    /// The algorithm that its tag names.
    pub fn algorithm(&self) -> HashAlgorithm {
        self.algorithm
    }

    /// The hash without its tag.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }
}

named_enum! {
    /// A hash that is strong enough for an anchor, named by its tag.
    #[non_exhaustive]
    pub enum HashAlgorithm {
        /// SHA3-384, of FIPS 202.
        Sha3_384 = "sha3-384",
        /// SHA-384, of FIPS 180-4.
        Sha384 = "sha384",
    }
}

impl HashAlgorithm {
    /// Hashes `message`.
    pub fn digest(self, message: impl AsRef<[u8]>) -> Digest {
        let bytes = match self {
            Self::Sha3_384 => sha3::Sha3_384::digest(message).into(),
            Self::Sha384 => sha2::Sha384::digest(message).into(),
        };
        Digest { algorithm: self, bytes }
    }
}

impl FromStr for Digest {
    type Err = Misspelt;

    fn from_str(text: &str) -> Result<Self, Misspelt> {
        let misspelt = Misspelt::expected("sha3-384: or sha384: and 96 lower-case hex digits");
        let (tag, digits) = text.split_once(':').ok_or(misspelt)?;
        let mut bytes = [0; 48];
        hex::decode_to_slice(digits, &mut bytes).map_err(|_| misspelt)?;
        if digits.bytes().any(|digit| digit.is_ascii_uppercase()) {
            return Err(misspelt);
        }
        Ok(Self { algorithm: tag.parse().map_err(|_| misspelt)?, bytes })
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.algorithm, hex::encode(self.bytes))
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
