//! Values with one way to write them in JSON.

use serde::{Deserialize, Deserializer, Serialize, de::DeserializeOwned, de::Error};
use serde_json::Value;

use crate::{Refusal, Rule};

/// The largest amount or time: every JSON reader holds it exactly, and no larger number rounds to it.
pub(crate) const MAX_INTEGER: u64 = (1 << 53) - 1;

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
