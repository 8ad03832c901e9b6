//! Decentralized identifiers (§5.1).

use std::{fmt, str::FromStr, sync::Arc};

use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::spelling::Misspelt;

/// A DID, with no path, query or fragment. Two are the same only if they are spelt the same.
#[derive(
    Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr,
)]
pub struct Did(pub(crate) Arc<str>);

impl Did {
    /// The whole identifier.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The identifier cut to fit a line, since a post-quantum `did:key` fills a page.
    pub fn abbreviated(&self) -> String {
        let tail = self.0.len().checked_sub(8).and_then(|start| self.0.get(start..));
        match (self.0.get(..24), tail) {
            (Some(head), Some(tail)) if self.0.len() > 64 => format!("{head}…{tail}"),
            _ => self.to_string(),
        }
    }

    /// The key in multibase, if this is a `did:key`.
    pub(crate) fn spelt_key(&self) -> Option<&str> {
        self.0.strip_prefix("did:key:")
    }
}

impl FromStr for Did {
    type Err = Misspelt;

    fn from_str(text: &str) -> Result<Self, Misspelt> {
        let parts = text.strip_prefix("did:").and_then(|rest| rest.split_once(':'));
        match parts {
            Some((method, id)) if is_method(method) && is_specific_id(id) => Ok(Self(text.into())),
            _ => Err(Misspelt::expected("a DID, such as did:example:buyer")),
        }
    }
}

fn is_method(method: &str) -> bool {
    !method.is_empty() && method.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'))
}

fn is_specific_id(id: &str) -> bool {
    let allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"._:-%".contains(&byte);
    let escape_is_whole =
        |after: &str| after.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
    !id.is_empty()
        && !id.ends_with(':')
        && id.bytes().all(allowed)
        && id.split('%').skip(1).all(escape_is_whole)
}

impl fmt::Display for Did {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
