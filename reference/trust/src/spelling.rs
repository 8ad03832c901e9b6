//! Values with one way to write them in JSON.

use serde::{Deserialize, Deserializer, Serialize, de::DeserializeOwned, de::Error};
use serde_json::Value;

use crate::{Refusal, Rule};

/// The largest amount or time: every JSON reader holds it exactly, and no larger number rounds to it.
pub(crate) const MAX_INTEGER: u64 = (1 << 53) - 1;

/// A string is not the kind of value that it should be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}")]
pub struct Misspelt {
    expected: &'static str,
}

impl Misspelt {
    pub(crate) const fn expected(expected: &'static str) -> Self {
        Self { expected }
    }
}

/// Deserializes an amount or a time.
pub(crate) fn integer<'de, D: Deserializer<'de>>(input: D) -> Result<u64, D::Error> {
    let integer = Value::deserialize(input)?.as_u64().filter(|integer| *integer <= MAX_INTEGER);
    integer.ok_or_else(|| Error::custom("expected a whole number from 0 to 2^53 - 1"))
}

/// Reads `value` as a `T` that writes it back unchanged, or refuses by `rule`.
///
/// A derived reader alone would take an array for an object, and `null` for an absent member.
pub(crate) fn exactly<T>(value: &Value, rule: Rule) -> Result<T, Refusal>
where
    T: Serialize + DeserializeOwned,
{
    let typed: T = serde_path_to_error::deserialize(value)
        .map_err(|error| Refusal::new(rule).because(error))?;
    match serde_json::to_value(&typed).is_ok_and(|written| written == *value) {
        true => Ok(typed),
        false => Err(Refusal::new(rule).because("a member is missing, null or of the wrong type")),
    }
}

/// Serializes a type by its `Display` and deserializes it by its `FromStr`.
macro_rules! serde_as_string {
    ($name:ty) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                String::deserialize(input)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

pub(crate) use serde_as_string;
