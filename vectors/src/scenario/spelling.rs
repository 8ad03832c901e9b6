//! Spellings of base64url that only a lax decoder reads.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::{Deserialize, Serialize};

/// A part of a compact token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum TokenPart {
    Header,
    Payload,
    Signature,
    Disclosures,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Spelling {
    Padded,
    StandardAlphabet,
    SpareBit,
    TrailingBytes,
    LineBreak,
}

impl Spelling {
    pub(crate) fn of(self, text: &str) -> String {
        let (most, last) = text.split_at_checked(text.len().saturating_sub(1)).unwrap_or_default();
        match self {
            Self::Padded if text.len() % 4 == 3 => format!("{text}="),
            Self::Padded => format!("{text}=="),
            Self::StandardAlphabet => text.replace('-', "+").replace('_', "/"),
            Self::SpareBit if text.len().is_multiple_of(4) => text.into(),
            // A character whose low bits are clear has its successor in ASCII too.
            Self::SpareBit => {
                most.chars().chain(last.bytes().map(|byte| char::from(byte + 1))).collect()
            }
            Self::TrailingBytes => format!("{text}=QUJD"),
            Self::LineBreak => format!("{most}\n{last}"),
        }
    }

    /// Spaces after the JSON leave its last character with spare bits, and room for padding.
    pub(crate) fn of_json(self, mut json: String) -> String {
        while json.len() % 3 != 1 {
            json.push(' ');
        }
        self.of(&BASE64_URL_SAFE_NO_PAD.encode(json))
    }
}
