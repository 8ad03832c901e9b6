//! Input under test, carried inside JSON so that no parser on the way can repair it.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use serde_json::{Map, Value};

/// Any bytes, as `{"text": "…"}` when they are valid UTF-8 and as `{"base64": "…"}` otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bytes(Vec<u8>);

impl Bytes {
    /// Wraps `bytes`.
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        Self(bytes.into())
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let mut members = output.serialize_map(Some(1))?;
        match str::from_utf8(&self.0) {
            Ok(text) => members.serialize_entry("text", text)?,
            Err(_) => members.serialize_entry("base64", &BASE64_STANDARD.encode(&self.0))?,
        }
        members.end()
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let mut members = Map::deserialize(input)?;
        match (members.remove("text"), members.remove("base64")) {
            (Some(Value::String(text)), None) => Ok(Self::new(text)),
            (None, Some(Value::String(encoded))) => {
                BASE64_STANDARD.decode(encoded).map(Self).map_err(Error::custom)
            }
            _ => Err(Error::custom(r#"expected either {"text": "…"} or {"base64": "…"}"#)),
        }
    }
}
