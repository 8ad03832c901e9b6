//! JSON texts, and the many ways to spell one value.
//!
//! A text is sketched as a tree that can hold what a [`Value`] cannot: a string is a token exactly
//! as it will be written, `{"members": [[name, value], …]}` an object, and `{"hex": …}` a string
//! of any bytes.

use anp_reference::json as strict;
use serde_json::{Value, json};

use super::Dice;
use super::lookalikes::HOST_WORDS;

#[rustfmt::skip]
const NUMBERS: [&str; 32] = [
    "0", "-0", "-0.0", "1.0", "1E2", "0.1", "1e-6", "1e-7", "2e-6", "3e20", "1e21", "1.5e+300",
    "4.50", "100e-2", "5e-324", "2.2250738585072014e-308", "1.7976931348623157e308", "1e400",
    "0.30000000000000004", "333333333.33333329", "9007199254740991", "9007199254740993",
    "-2147483649", "18446744073709551616", "999999999999999900000", "1e23", "9.999999999999999e22",
    "0.000001234", "-1.5e-7", "1e-400", "0e0", "123456789012345680000.0",
];

/// Pieces of strings. They differ in how they are escaped, and in how UTF-8 and UTF-16 sort them.
#[rustfmt::skip]
const PIECES: [&str; 34] = [
    "a", "b", "A", "1", "10", " ", "/", "\\/", "\\\"", "\\\\", "\\n", "\\b", "\\u0000", "\\u001F",
    "\\u0061", "\u{7f}", "\u{80}", "é", "e\u{301}", "\u{2028}", "\u{e000}", "\\uFB33", "\u{feff}",
    "\u{10000}", "\\ud83d\\ude00", "<&>", "__proto__", "$ref", "\\f\\r\\t", "\\u000b", "\u{2029}",
    "\u{fffd}", "\\\\u0041", "{,}",
];

const BROKEN_PIECES: [&str; 7] = ["\\ud800", "\\udc00", "\\x41", "\\u12", "\t", "\"", "\u{ffff}"];
const BROKEN_TOKENS: [&str; 9] = ["", "01", "+1", ".5", "1.", "NaN", "'a'", "1,", "/**/1"];
const BROKEN_BYTES: [&str; 5] = ["fe", "c0af", "eda080", "e282", "f4908080"];

const DEPTH: usize = 3;

pub(super) fn sketch(dice: &mut Dice<'_>) -> Value {
    let nesting = dice.mostly(0, [62, 63, 64, 65]);
    let depth = if nesting == 0 { DEPTH } else { 1 };
    (0..nesting).fold(value(dice, depth), |inner, _| json!([inner]))
}

/// Any JSON that nobody may refuse.
pub(super) fn firm_value(dice: &mut Dice<'_>) -> Value {
    let value = strict::parse(&written(&value(dice, DEPTH))).ok();
    value.filter(|it| !may_be_refused(strict::canonical(it).as_bytes())).unwrap_or_default()
}

fn value(dice: &mut Dice<'_>, depth: usize) -> Value {
    let kind = match depth {
        0 => dice.below(3),
        // Any value may stand at the top, but a container holds more to get wrong.
        DEPTH if !dice.one_in(8) => 3 + dice.below(4),
        _ => dice.below(7),
    };
    match kind {
        0 => number(dice).into(),
        1 => string(dice),
        2 if dice.slips() => dice.pick(BROKEN_TOKENS).into(),
        2 => dice.pick(["null", "true", "false"]).into(),
        3 | 4 => (0..dice.below(5)).map(|_| value(dice, depth - 1)).collect(),
        _ => {
            let members = (0..dice.below(5)).map(|_| json!([string(dice), value(dice, depth - 1)]));
            json!({"members": members.collect::<Value>()})
        }
    }
}

fn number(dice: &mut Dice<'_>) -> String {
    match dice.below(6) {
        0 => dice.any::<i32>().to_string(),
        1 => format!("{}.{}e{}", dice.any::<i8>(), dice.any::<u16>(), dice.any::<i8>() / 4),
        2 => format!("{:e}", f64::from_bits(dice.any())),
        _ => dice.pick(NUMBERS).into(),
    }
}

fn string(dice: &mut Dice<'_>) -> Value {
    if dice.one_in(4) {
        return format!("\"{}\"", dice.pick(HOST_WORDS)).into();
    }
    let mut text: String = (0..dice.pick([1, 1, 2, 3, 0])).map(|_| dice.pick(PIECES)).collect();
    match dice.slips().then(|| dice.one_in(2)) {
        Some(true) => return json!({"hex": dice.pick(BROKEN_BYTES)}),
        Some(false) => text += dice.pick(BROKEN_PIECES),
        None => {}
    }
    format!("\"{text}\"").into()
}

/// The bytes that `sketch` stands for.
pub(super) fn written(sketch: &Value) -> Vec<u8> {
    let joined = |items: &Value, part: &dyn Fn(&Value) -> Vec<u8>, glue: u8| {
        items.as_array().into_iter().flatten().map(part).collect::<Vec<_>>().join(&glue)
    };
    let (open, inner, close) = match (sketch, sketch["hex"].as_str()) {
        (Value::String(token), _) => return token.clone().into(),
        (Value::Array(_), _) => (b'[', joined(sketch, &written, b','), b']'),
        (_, Some(bytes)) => (b'"', hex::decode(bytes).unwrap_or_default(), b'"'),
        _ => (b'{', joined(&sketch["members"], &|pair| joined(pair, &written, b':'), b','), b'}'),
    };
    [&[open], &inner[..], &[close]].concat()
}

/// The same value with its members in another order, and with other white space and escapes.
pub fn respelt(value: &Value, dice: &mut Dice<'_>) -> String {
    let space = dice.pick([" ", "", "\n", "\t", "\r\n"]);
    let (open, mut parts, close) = match value {
        Value::Array(items) => ('[', items.iter().map(|item| respelt(item, dice)).collect(), ']'),
        Value::Object(members) => {
            let member = |(name, member): (&String, &Value)| {
                format!("{}:{}", respelt(&name.as_str().into(), dice), respelt(member, dice))
            };
            ('{', members.iter().map(member).collect::<Vec<_>>(), '}')
        }
        Value::String(text) if text.len() < 64 && dice.one_in(8) => {
            let escapes: String =
                text.encode_utf16().map(|unit| format!("\\u{unit:04X}")).collect();
            return format!("\"{escapes}\"{space}");
        }
        plain => return format!("{space}{}", strict::canonical(plain)),
    };
    if value.is_object() {
        dice.shuffle(&mut parts);
    }
    format!("{open}{space}{}{close}{space}", parts.join(","))
}

/// Whether an implementation may refuse `text` though the reference accepts it: for an integer
/// past a double's, a number too small for one, a noncharacter, or a very long decimal amount.
pub fn may_be_refused(text: &[u8]) -> bool {
    let is_doubtful = |token: &str| {
        let digits = token.trim_start_matches('-');
        let is_wide = digits.bytes().all(|byte| byte.is_ascii_digit())
            && digits.parse::<f64>().is_ok_and(|number| number >= 2f64.powi(53));
        let mantissa = digits.split(['e', 'E']).next().unwrap_or_default();
        let vanishes = digits.parse() == Ok(0.0) && mantissa.parse() != Ok(0.0);
        let amount = token.strip_prefix('"').and_then(|token| token.strip_suffix('"'));
        let is_long = |amount: &str| amount.len() > 28 && amount.parse::<f64>().is_ok();
        is_wide || vanishes || amount.is_some_and(is_long)
    };
    let is_noncharacter =
        |c: char| matches!(c, '\u{fdd0}'..='\u{fdef}') || u32::from(c) & 0xfffe == 0xfffe;
    let mut tokens =
        str::from_utf8(text).unwrap_or_default().split(|c| "[]{},: \t\r\n".contains(c));
    tokens.any(is_doubtful)
        || strict::parse(text).is_ok_and(|value| value.to_string().contains(is_noncharacter))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_the_encodings_leave_open_may_be_refused() {
        for open in ["[9007199254740993]", "-18446744073709551616", "1e-400", r#"["\uFFFF"]"#] {
            assert!(may_be_refused(open.as_bytes()), "{open}");
        }
        for firm in ["[9007199254740991]", "3e20", "0.0e5", "5e-324", r#""9007199254740993""#] {
            assert!(!may_be_refused(firm.as_bytes()), "{firm}");
        }
    }
}
