//! Expected against got, in words.

use anp_vectors::{Case, Difference};
use serde_json::Value;

use crate::terminal::clipped;

/// How many characters to show on either side of the first that differs.
const CONTEXT: usize = 24;

pub(crate) fn describe(case: &Case, difference: &Difference, result: &Value) -> String {
    let Difference { path, expected, got, .. } = difference;
    let place = place(case, path);
    let mut message = match (expected.as_str(), got.as_ref().and_then(Value::as_str)) {
        (Some(expected), Some(got)) if path == "/canonical" || expected.len() > 2 * CONTEXT => {
            first_difference(&place, expected, got)
        }
        _ if path.ends_with("/counted") || path.ends_with("/accepted") => {
            let words = if path.ends_with("/counted") {
                ["counted", "ignored"]
            } else {
                ["accepted", "refused"]
            };
            let word = |value: &Value| {
                value.as_bool().map_or_else(
                    || clipped(value, 200),
                    |yes| if yes { words[0] } else { words[1] }.into(),
                )
            };
            let place = place.rsplit_once(": ").map_or(&*place, |(step, _)| step);
            format!(
                "{place}: expected {}, got {}",
                word(expected),
                got.as_ref().map_or("nothing".into(), word)
            )
        }
        _ if path == "/balances" => format!(
            "{place}: expected {}, got {}",
            clipped(expected, 600),
            clipped(got.as_ref().unwrap_or(&Value::Null), 600)
        ),
        _ => {
            let got = got.as_ref().map_or("nothing".into(), |got| clipped(got, 200));
            format!("{place}: expected {}, got {got}", wanted(expected))
        }
    };

    let around = path.rsplit_once('/').and_then(|(parent, _)| result.pointer(parent));
    let reasons = ["reason", "detail"].map(|name| around?.get(name)?.as_str());
    let reasons: Vec<_> = reasons.into_iter().flatten().collect();
    if !reasons.is_empty() {
        message += &format!("\nits reason: {}", clipped(reasons.join(": "), 300));
    }
    message
}

/// Names a ledger entry or a call by what it is, and anything else by its path.
fn place(case: &Case, path: &str) -> String {
    let mut parts = path.splitn(4, '/').skip(1);
    let (list, index, member) = (parts.next(), parts.next(), parts.next().unwrap_or("result"));
    let step = index.and_then(|index| Some((index, case.steps.get(index.parse::<usize>().ok()?)?)));
    match (list, step) {
        (Some("entries"), Some((index, step))) => format!("ledger entry {index}, {step}: {member}"),
        (Some("calls"), Some((index, step))) => format!("call {index}, {step}: {member}"),
        (None, _) => "result".into(),
        _ => path.trim_start_matches('/').into(),
    }
}

fn wanted(pattern: &Value) -> String {
    if let Some(Value::Array(choices)) = pattern.get("$oneOf") {
        choices.iter().map(wanted).collect::<Vec<_>>().join(" or ")
    } else if let Some(item) = pattern.get("$includes") {
        format!("a list with {item}")
    } else if let Some(item) = pattern.get("$excludes") {
        format!("a list without {item}")
    } else if let Some(items) = pattern
        .get("$unordered")
        .unwrap_or(pattern)
        .as_array()
        .filter(|items| items.iter().all(Value::is_object))
    {
        format!("a list of {}", items.len())
    } else {
        clipped(pattern, 300)
    }
}

fn first_difference(place: &str, expected: &str, got: &str) -> String {
    let byte = expected.bytes().zip(got.bytes()).take_while(|(a, b)| a == b).count();
    let shared = expected.chars().zip(got.chars()).take_while(|(a, b)| a == b).count();
    let skipped = shared.saturating_sub(CONTEXT);
    let window = |text: &str| {
        let rest: String = text.chars().skip(skipped).take(2 * CONTEXT + 1).collect();
        let found = text.as_bytes().get(byte).map_or("ends".into(), |byte| format!("0x{byte:02x}"));
        format!("{}{}  ({found})", if skipped > 0 { "…" } else { "" }, clipped(rest, 2 * CONTEXT))
    };
    format!(
        "{place}: first differs at byte {byte}\n  expected {}\n  got      {}",
        window(expected),
        window(got)
    )
}
