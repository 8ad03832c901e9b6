//! Mutations of any JSON. None of them knows a rule: they know only that a story is a list of
//! steps, which may wait, and that people have names.

use std::collections::BTreeMap;

use json_patch::jsonptr::Pointer;
use serde_json::{Value, json};

use super::lookalikes::{HOST_WORDS, lookalikes};
use super::{Dice, EVERYONE};

/// Makes one change to a script's source.
pub(super) fn mutate(source: &mut Value, dice: &mut Dice<'_>) {
    let steps = source.get_mut("steps").and_then(Value::as_array_mut);
    let Some(steps) = steps.filter(|steps| !steps.is_empty() && dice.one_in(2)) else {
        return mutate_a_value(source, dice);
    };
    let index = dice.below(steps.len());
    match dice.below(5) {
        0 => drop(steps.remove(index)),
        1 => repeat(steps, dice),
        2 => reorder(steps, dice),
        3 => steps
            .insert(index, json!({"wait": dice.pick(["PT1S", "PT30M", "PT1H", "P1D", "P40D"])})),
        _ => change_signer(&mut steps[index], dice),
    }
}

/// Makes one change anywhere within `root`.
pub(super) fn mutate_a_value(root: &mut Value, dice: &mut Dice<'_>) {
    let places = places(root);
    let Some(place) = dice.among(&places) else { return };
    let name = place.rsplit('/').next();
    let namesakes: Vec<_> =
        places.iter().filter(|other| other.rsplit('/').next() == name).collect();
    let borrowed = dice.among(&namesakes).and_then(|other| root.pointer(other)).cloned();
    let Some(value) = root.pointer_mut(place) else { return };
    match (dice.below(10), value) {
        (8 | 9, Value::String(text)) => {
            *text = dice.among(lookalikes(text)).copied().unwrap_or(dice.pick(HOST_WORDS)).into()
        }
        (8, Value::Number(number)) => *number = dice.pick([-1_i64, 10_001, 65_536, 1 << 32]).into(),
        (8, Value::Array(items)) => items.clear(),
        (0, _) => drop(remove(root, place)),
        (1, value) => *value = borrowed.unwrap_or_default(),
        (2 | 3, value) => respell(value, dice),
        (4 | 5, Value::Array(items)) => repeat(items, dice),
        (_, Value::Array(items)) => reorder(items, dice),
        (4, value) => change_signer(value, dice),
        (_, Value::Object(members)) => {
            let word = dice.pick(HOST_WORDS);
            let name = dice.pick(["note", "milestone", "proof", "é", word, word]);
            members.insert(name.into(), dice.pick([Value::Null, json!({"b": 1, "a": 2})]));
        }
        (_, Value::Bool(flag)) => *flag = !*flag,
        (_, value) => nudge(value, dice),
    }
}

/// Writes a time, a duration, a DID, a digest or an amount in another way. Each kind that `root` has
/// is as likely as any other.
pub(super) fn misspell(root: &mut Value, dice: &mut Dice<'_>) -> Option<()> {
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for place in places(root) {
        let others = root.pointer(&place)?.as_str().map(lookalikes).unwrap_or_default();
        kinds.entry(others).or_default().push(place);
    }
    kinds.retain(|others, _| !others.is_empty());
    let (others, places) = kinds.iter().nth(dice.below(kinds.len()))?;
    let value = root.pointer_mut(dice.among(places)?)?;
    match dice.below(8) {
        5 => *value = format!("{}\n", value.as_str()?).into(),
        6 | 7 => respell(value, dice),
        _ => *value = (*dice.among(others)?).into(),
    }
    Some(())
}

/// A JSON Pointer to everything within `root`, each container before what it holds.
pub fn places(root: &Value) -> Vec<String> {
    let mut found = vec![(String::new(), root)];
    let mut next = 0;
    while let Some((place, value)) = found.get(next).cloned() {
        let escaped = |name: &str| name.replace('~', "~0").replace('/', "~1");
        let members = value.as_object().into_iter().flatten();
        found.extend(members.map(|(name, member)| (format!("{place}/{}", escaped(name)), member)));
        let items = value.as_array().into_iter().flatten().enumerate();
        found.extend(items.map(|(index, item)| (format!("{place}/{index}"), item)));
        next += 1;
    }
    found.into_iter().skip(1).map(|(place, _)| place).collect()
}

/// Takes out the member or item at `place`.
pub fn remove(root: &mut Value, place: &str) -> Option<Value> {
    Pointer::parse(place).ok()?.delete(root)
}

fn repeat(items: &mut Vec<Value>, dice: &mut Dice<'_>) {
    let original = dice.below(items.len());
    if let Some(copy) = items.get(original).cloned() {
        items.insert(original + 1 + dice.below(items.len() - original), copy);
    }
}

fn reorder(items: &mut [Value], dice: &mut Dice<'_>) {
    if let Some(pair) = items.get_mut(dice.below(items.len().saturating_sub(1))..) {
        let reach = dice.pick([2, 2, 3, 5]).min(pair.len());
        pair[..reach].reverse();
    }
}

/// Gives someone's part in `value` to someone else.
pub(super) fn change_signer(value: &mut Value, dice: &mut Dice<'_>) {
    let text = value.to_string();
    let present: Vec<_> =
        EVERYONE.iter().filter(|name| text.contains(&format!("{name}\""))).collect();
    if let Some(old) = dice.among(&present) {
        let changed = text.replace(&format!("{old}\""), &format!("{}\"", dice.pick(EVERYONE)));
        *value = serde_json::from_str(&changed).unwrap_or_default();
    }
}

/// Changes a number a little, or one that stands in a string such as an amount or a time.
fn nudge(value: &mut Value, dice: &mut Dice<'_>) {
    let text = value.as_str().map_or_else(|| value.to_string(), String::from);
    let runs: Vec<_> =
        text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).collect();
    let numbers: Vec<_> = (0..runs.len()).filter(|run| runs[*run][0].is_ascii_digit()).collect();
    let Some(&chosen) = dice.among(&numbers) else { return change_signer(value, dice) };

    let number: u64 = String::from_utf8_lossy(runs[chosen]).parse().unwrap_or_default();
    let nudged = dice.pick([
        number.saturating_add(1),
        number.saturating_sub(1),
        number.saturating_mul(2),
        number / 2,
        0,
    ]);
    let width =
        if runs[chosen].starts_with(b"0") || runs.len() > 3 { runs[chosen].len() } else { 1 };
    let digits = format!("{nudged:0width$}");
    let bytes =
        [&runs[..chosen].concat(), digits.as_bytes(), &runs[chosen + 1..].concat()].concat();
    *value = match value {
        Value::String(_) => String::from_utf8_lossy(&bytes).into(),
        _ => serde_json::from_slice(&bytes).unwrap_or_default(),
    };
}

/// Writes a value as a careless encoder might.
fn respell(value: &mut Value, dice: &mut Dice<'_>) {
    const SWAPS: [(&str, &str); 8] = [
        ("Z", "+00:00"),
        ("Z", ".000Z"),
        ("T", "t"),
        ("T", " "),
        ("H", "H0S"),
        ("sha3-384", "sha384"),
        ("-", "+"),
        ("urn:uuid:", ""),
    ];
    let Some(text) = value.as_str() else {
        *value = dice.pick([
            Value::Null,
            json!([value]),
            json!(value.to_string()),
            json!({}),
            json!(0.5),
        ]);
        return;
    };
    let swaps: Vec<_> = SWAPS.iter().filter(|(old, _)| text.contains(old)).collect();
    *value = match (dice.below(8), dice.among(&swaps)) {
        (0..4, Some((old, new))) => text.replacen(old, new, 1).into(),
        (0 | 4, _) => text.to_uppercase().into(),
        (1 | 5, _) => format!("{text}{}", dice.pick(["=", "\n", " ", ".0", "0", "A"])).into(),
        (2 | 6, _) => format!("{}{text}", dice.pick(["0", "-", " ", "\u{feff}"])).into(),
        _ => text.parse::<u32>().map_or_else(|_| dice.pick([Value::Null, json!("")]), Value::from),
    };
}

/// Changes a text's bytes, heedless of its grammar.
pub(super) fn damage(text: &mut Vec<u8>, dice: &mut Dice<'_>) {
    let at = dice.below(text.len());
    match dice.below(5) {
        0 => text.truncate(at),
        1 => drop(text.drain(at..text.len().min(at + 1))),
        2 => text.insert(at, dice.any()),
        3 => text.extend(dice.pick(["\n", ",", "{}", "\0", "\u{a0}"]).bytes()),
        _ => drop(text.splice(..0, dice.pick([" ", "\u{feff}", "\u{b}"]).bytes())),
    }
}
