//! Strict JSON, and its canonical form (§6.3, RFC 8785).
//!
//! ```
//! use anp_reference::{Rule, json};
//!
//! let value = json::parse(br#"{"b": 1.0, "a": [1e21]}"#)?;
//! assert_eq!(json::canonical(&value), r#"{"a":[1e+21],"b":1}"#);
//!
//! let twice = json::parse(br#"{"amount": "1", "amount": "1000"}"#).unwrap_err();
//! assert_eq!(twice.rule(), Rule::JsonUniqueNames);
//! # Ok::<(), anp_reference::Refusal>(())
//! ```

use std::{cell::Cell, fmt};

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value, map::Entry};

use crate::rules::{Refusal, Rule, Rulebook};
use crate::wire::MAX_OBJECT_BYTES;

/// How deep arrays and objects may nest.
pub const MAX_DEPTH: usize = 64;

/// What JSON of any length may weigh. A unit of weight takes about 64 bytes once it is parsed.
const FREE_WEIGHT: usize = 4_000_000;

/// Every integer up to this is a double.
const EXACT_INTEGERS: u64 = 1 << 53;

/// Reads JSON that every conforming reader takes for the same value, and refuses the rest.
pub fn parse(bytes: &[u8]) -> Result<Value, Refusal> {
    let text =
        str::from_utf8(bytes).map_err(|error| Refusal::new(Rule::JsonUtf8).because(error))?;
    if text.starts_with('\u{feff}') {
        return Err(Refusal::new(Rule::JsonUtf8).because("it starts with a byte order mark"));
    }
    if bytes.len() > MAX_OBJECT_BYTES {
        require_light([bytes])?;
    }
    let broken = Cell::new(None);
    let mut input = serde_json::Deserializer::from_str(text);
    let value = Strict { depth: 0, broken: &broken }.deserialize(&mut input);
    value.and_then(|value| input.end().map(|()| value)).map_err(|error| {
        // Skipping a value checks its grammar alone, which tells the two remaining faults apart.
        let rule = broken.get().unwrap_or_else(|| match serde_json::from_str::<IgnoredAny>(text) {
            Ok(_) => Rule::JsonRepresentable,
            Err(_) => Rule::JsonSyntax,
        });
        Refusal::new(rule).because(error)
    })
}

/// Refuses texts of so many tiny values that they would take a hundred times their size, parsed.
///
/// Strings are weighed too, which saves reading them, and is where a History keeps its Objects.
pub(crate) fn require_light(texts: impl IntoIterator<Item: AsRef<[u8]>>) -> Result<(), Refusal> {
    let (mut weight, mut length) = (0, 0);
    for text in texts {
        let text = text.as_ref();
        let weigh =
            |byte: &u8| u16::from(matches!(byte, b',' | b'[')) + 10 * u16::from(*byte == b'{');
        // Short sums are vectorized.
        let sums = text.chunks(4096).map(|chunk| chunk.iter().map(weigh).sum::<u16>());
        weight += sums.map(usize::from).sum::<usize>();
        length += text.len();
    }
    let limit = FREE_WEIGHT + length / 8;
    if weight > limit {
        let detail =
            format!("it has too many small values: it weighs {weight}, and the limit is {limit}");
        return Err(Refusal::new(Rule::LimitValues).because(detail));
    }
    Ok(())
}

/// The canonical form of `value`.
pub fn canonical(value: &Value) -> String {
    Rulebook::STANDARD.canonical(value)
}

/// Reads typed values out of `value`, or refuses by `rule` with a pointer to the fault.
pub(crate) fn typed<'de, T: de::Deserialize<'de>>(
    value: impl de::Deserializer<'de>,
    rule: Rule,
) -> Result<T, Refusal> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let steps = error
            .path()
            .iter()
            .map(|step| format!("/{}", step.to_string().trim_matches(['[', ']'])));
        Refusal::new(rule).at(steps.collect::<String>()).because(error.inner())
    })
}

impl Rulebook {
    /// Reads JSON under test, as this rulebook has it.
    #[doc(hidden)]
    pub fn parse(&self, bytes: &[u8]) -> Result<Value, Refusal> {
        let unmarked = bytes.strip_prefix("\u{feff}".as_bytes());
        parse(
            unmarked
                .filter(|_| self.reads(crate::rules::OtherReading::BomIgnored))
                .unwrap_or(bytes),
        )
    }

    /// The canonical form of `value`, as this rulebook has it.
    #[expect(clippy::expect_used, reason = "a `Value` has string names and finite numbers")]
    #[doc(hidden)]
    pub fn canonical(&self, value: &Value) -> String {
        let text = match self.has(Rule::CanonicalForm) && !is_plain(value) {
            true => serde_json_canonicalizer::to_string(value),
            false => serde_json::to_string(value),
        };
        text.expect("JSON values serialize")
    }
}

/// Whether `serde_json` writes `value` just as RFC 8785 does, which it does several times faster.
/// The two escape strings alike, and differ only over numbers and the order of names.
fn is_plain(value: &Value) -> bool {
    match value {
        Value::Number(number) => {
            number.as_i64().is_some_and(|whole| whole.unsigned_abs() <= EXACT_INTEGERS)
        }
        Value::Array(items) => items.iter().all(is_plain),
        Value::Object(members) => {
            members.keys().is_sorted()
                && members.iter().all(|(name, member)| name.is_ascii() && is_plain(member))
        }
        Value::Null | Value::Bool(_) | Value::String(_) => true,
    }
}

/// Builds a [`Value`] where `serde_json`'s own visitor would keep the last of two names, keep wide
/// integers apart though they sign alike, and give some names a private meaning.
#[derive(Clone, Copy)]
struct Strict<'a> {
    depth: usize,
    /// Carries the rule past serde's error type, which holds only text.
    broken: &'a Cell<Option<Rule>>,
}

impl Strict<'_> {
    fn nested<E: de::Error>(self) -> Result<Self, E> {
        if self.depth == MAX_DEPTH {
            return Err(self.refuse(Rule::LimitDepth, format!("nested over {MAX_DEPTH} deep")));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }

    fn refuse<E: de::Error>(self, rule: Rule, detail: String) -> E {
        self.broken.set(Some(rule));
        E::custom(detail)
    }
}

impl<'de> DeserializeSeed<'de> for Strict<'_> {
    type Value = Value;

    fn deserialize<D: de::Deserializer<'de>>(self, input: D) -> Result<Value, D::Error> {
        input.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Strict<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(number(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut input: A) -> Result<Value, A::Error> {
        let inner = self.nested()?;
        let mut items = Vec::new();
        while let Some(item) = input.next_element_seed(inner)? {
            items.push(item);
        }
        Ok(items.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut input: A) -> Result<Value, A::Error> {
        let inner = self.nested()?;
        let mut members = Map::new();
        while let Some(name) = input.next_key::<String>()? {
            match members.entry(name) {
                Entry::Vacant(member) => member.insert(input.next_value_seed(inner)?),
                Entry::Occupied(member) => {
                    let detail = format!("a second member is named {:?}", member.key());
                    return Err(self.refuse(Rule::JsonUniqueNames, detail));
                }
            };
        }
        Ok(members.into())
    }
}

/// One representation for each double, so that `1.0` is as good an integer as `1`.
fn number(value: f64) -> Value {
    match value.fract() == 0.0 && value.abs() <= EXACT_INTEGERS as f64 {
        true => (value as i64).into(),
        false => value.into(),
    }
}
