//! The bits of a Bitstring Status List or a StatusList2021 (§8.6).

use std::io::Read;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::Compression;
use flate2::read::{GzEncoder, MultiGzDecoder};

use crate::spelling::named_enum;
use crate::{Refusal, Rule, Rulebook};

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
            bytes.get_mut(index / 8).into_iter().for_each(|byte| *byte |= 0x80 >> (index % 8));
        }
        Ok(Self(bytes))
    }

    /// Reads a Bitstring Status List's `encodedList`: `u`, then gzip in base64url.
    pub fn decode(encoded: &str) -> Result<Self, Refusal> {
        Self::unpack(
            encoded
                .strip_prefix('u')
                .ok_or_else(|| misshapen("it lacks the multibase prefix u"))?,
        )
    }

    /// Reads StatusList2021's, which has no prefix. A bomb is stopped at the limit.
    pub(crate) fn unpack(encoded: &str) -> Result<Self, Refusal> {
        let packed = BASE64_URL_SAFE_NO_PAD.decode(encoded).map_err(misshapen)?;
        let mut bytes = Vec::new();
        MultiGzDecoder::new(&packed[..])
            .take(MAX_STATUS_LIST_BYTES as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(misshapen)?;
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

    /// The same for a verifier, which also refuses a list that is too small.
    pub(crate) fn read(&self, index: usize, rules: &Rulebook) -> Result<bool, Rule> {
        let index = if rules.has(Rule::StatusBitOrder) { index } else { index ^ 7 };
        self.get(index).filter(|_| self.0.len() >= MIN_BYTES).ok_or(Rule::StatusListShape)
    }
}

fn misshapen(why: impl std::fmt::Display) -> Refusal {
    Refusal::new(Rule::StatusListShape).because(why)
}
