//! The bits of a Bitstring Status List or a StatusList2021 (§8.6).

use std::io::Read;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::Compression;
use flate2::read::{GzEncoder, MultiGzDecoder};

use crate::rules::{Refusal, Rule, Rulebook};
use crate::spelling::named_enum;

/// The size of the largest list, unpacked.
pub const MAX_STATUS_LIST_BYTES: usize = 16 << 20;

/// 131,072 bits: a smaller list would show which credential a verifier is asking about.
const MIN_BYTES: usize = 16 << 10;

named_enum! {
    /// What a set bit means.
    #[non_exhaustive]
    pub enum StatusPurpose {
        /// Withdrawn for good.
        Revocation = "revocation",
        /// Withdrawn while the bit is set.
        Suspension = "suspension",
    }
}

/// One bit for each of an issuer's credentials.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatusList(Vec<u8>);

impl StatusList {
    /// The smallest list in which these bits, and no others, are set.
    pub fn with_set(indexes: impl IntoIterator<Item = usize>) -> Result<Self, Refusal> {
        let mut bytes = vec![0; MIN_BYTES];
        for index in indexes {
            if index / 8 >= MAX_STATUS_LIST_BYTES {
                return Err(Refusal::new(Rule::LimitStatusList));
            }
            bytes.resize(bytes.len().max(index / 8 + 1), 0);
            if let Some(byte) = bytes.get_mut(index / 8) {
                *byte |= 0x80 >> (index % 8);
            }
        }
        Ok(Self(bytes))
    }

    /// Reads a Bitstring Status List's `encodedList`: `u`, then gzip in base64url.
    pub fn decode(encoded: &str) -> Result<Self, Refusal> {
        let digits = encoded.strip_prefix('u');
        let digits = digits.ok_or_else(|| misshapen("it lacks the multibase prefix u"))?;
        Self::unpack(&BASE64_URL_SAFE_NO_PAD.decode(digits).map_err(|why| not("base64url", why))?)
    }

    /// Reads StatusList2021's, which has no prefix. Its drafts and its libraries differ over the
    /// alphabet and the padding.
    pub(crate) fn decode_2021(encoded: &str) -> Result<Self, Refusal> {
        let digits = encoded.trim_end_matches('=').replace('+', "-").replace('/', "_");
        Self::unpack(&BASE64_URL_SAFE_NO_PAD.decode(digits).map_err(|why| not("base64url", why))?)
    }

    /// A bomb is stopped at the limit.
    fn unpack(packed: &[u8]) -> Result<Self, Refusal> {
        let mut bytes = Vec::new();
        MultiGzDecoder::new(packed)
            .take(MAX_STATUS_LIST_BYTES as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(|why| not("gzip", why))?;
        if bytes.len() > MAX_STATUS_LIST_BYTES {
            return Err(Refusal::new(Rule::LimitStatusList));
        }
        Ok(Self(bytes))
    }

    /// As a Bitstring Status List's `encodedList`.
    pub fn encode(&self) -> String {
        let packed = GzEncoder::new(&self.0[..], Compression::best());
        let packed: Vec<u8> =
            std::io::BufReader::new(packed).bytes().map_while(Result::ok).collect();
        format!("u{}", BASE64_URL_SAFE_NO_PAD.encode(packed))
    }

    /// Whether a bit is set, or `None` past the end of the list.
    pub fn get(&self, index: usize) -> Option<bool> {
        self.0.get(index / 8).map(|byte| byte & (0x80 >> (index % 8)) != 0)
    }

    pub(crate) fn is_set(&self, index: usize, rules: &Rulebook) -> bool {
        self.get(if rules.has(Rule::StatusBitOrder) { index } else { index ^ 7 }) == Some(true)
    }

    /// In bits.
    pub(crate) fn length(&self) -> usize {
        self.0.len() * 8
    }

    /// Refuses a list that is too small to hide one credential among many.
    pub(crate) fn require_herd(&self) -> Result<(), Refusal> {
        match self.0.len() >= MIN_BYTES {
            true => Ok(()),
            false => Err(misshapen(format!("it has {} bits, and needs 131072", self.length()))),
        }
    }
}

fn not(format: &str, why: impl std::fmt::Display) -> Refusal {
    misshapen(format!("its encodedList is not {format}: {why}"))
}

fn misshapen(why: impl std::fmt::Display) -> Refusal {
    Refusal::new(Rule::StatusListShape).because(why)
}
