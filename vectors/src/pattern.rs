//! Matching a result against what a case allows.
//!
//! An object asserts only the members that it names, an array each item in turn, and anything else
//! itself. Operators, each an object of one member, say the rest: `$oneOf`, `$allOf`, `$unordered`,
//! `$includes`, `$excludes` and `$between`.

use serde_json::Value;

/// The first place where a result departs from what its case allows.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// A JSON Pointer into the result.
    pub path: String,
    /// The pattern at that place.
    pub expected: Value,
    /// What stood there, if anything did.
    pub got: Option<Value>,
}

pub(crate) fn compare(pattern: &Value, got: Option<&Value>, path: &str) -> Result<(), Difference> {
    let differs = || Difference { path: path.into(), expected: pattern.clone(), got: got.cloned() };
    let holds = |condition: bool| if condition { Ok(()) } else { Err(differs()) };
    let items = got.and_then(Value::as_array);

    if let Some(Value::Array(choices)) = pattern.get("$oneOf") {
        return holds(choices.iter().any(|choice| compare(choice, got, path).is_ok()));
    }
    if let Some(Value::Array(all)) = pattern.get("$allOf") {
        return all.iter().try_for_each(|pattern| compare(pattern, got, path));
    }
    let has =
        |item| items.map(|items| items.iter().any(|got| compare(item, Some(got), path).is_ok()));
    if let Some(item) = pattern.get("$includes") {
        return holds(has(item) == Some(true));
    }
    if let Some(item) = pattern.get("$excludes") {
        return holds(got.is_none() || has(item) == Some(false));
    }
    if let Some(bounds) = pattern.get("$between") {
        let units = |value: Option<&Value>| value?.as_str()?.parse::<u128>().ok();
        let within =
            || Some((units(bounds.get(0))?..=units(bounds.get(1))?).contains(&units(got)?));
        return holds(within() == Some(true));
    }
    if let Some(Value::Array(patterns)) = pattern.get("$unordered") {
        let items = items.filter(|items| items.len() == patterns.len()).ok_or_else(differs)?;
        return compare_unordered(patterns, items, path);
    }
    match (pattern, got) {
        (Value::Object(members), Some(Value::Object(got))) => {
            // A wrong verdict explains every other difference, and a wrong entry a wrong state.
            let mut members: Vec<_> = members.iter().collect();
            members.sort_by_key(|(name, _)| {
                !matches!(name.as_str(), "verdict" | "entries" | "calls" | "counted")
            });
            let mut members = members.into_iter();
            members.try_for_each(|(name, pattern)| {
                compare(pattern, got.get(name), &format!("{path}/{name}"))
            })
        }
        (Value::Array(patterns), Some(Value::Array(items))) if patterns.len() == items.len() => {
            let mut pairs = patterns.iter().zip(items).enumerate();
            pairs.try_for_each(|(index, (pattern, item))| {
                compare(pattern, Some(item), &format!("{path}/{index}"))
            })
        }
        _ => holds(got == Some(pattern)),
    }
}

/// Each pattern takes the first item left that fits it, so no two of them may fit one item.
fn compare_unordered(patterns: &[Value], items: &[Value], path: &str) -> Result<(), Difference> {
    let mut left: Vec<_> = items.iter().enumerate().collect();
    let mut unmatched = Vec::new();
    for pattern in patterns {
        match left.iter().position(|(_, item)| compare(pattern, Some(item), path).is_ok()) {
            Some(position) => drop(left.remove(position)),
            None => unmatched.push(pattern),
        }
    }
    let mut leftovers = unmatched.into_iter().zip(left);
    leftovers.try_for_each(|(pattern, (index, item))| {
        compare(pattern, Some(item), &format!("{path}/{index}"))
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn departs_at(pattern: Value, got: Value) -> Option<String> {
        compare(&pattern, Some(&got), "").err().map(|difference| difference.path)
    }

    #[test]
    fn only_named_members_are_asserted_and_a_missing_one_is_not_null() {
        assert_eq!(departs_at(json!({"a": 1}), json!({"a": 1, "b": 2})), None);
        assert_eq!(departs_at(json!({"a": null}), json!({})), Some("/a".into()));
        assert_eq!(departs_at(json!({}), json!([])), Some("".into()));
    }

    #[test]
    fn arrays_must_have_every_item_and_no_more() {
        assert_eq!(departs_at(json!([1, 2]), json!([1, 3])), Some("/1".into()));
        assert_eq!(departs_at(json!([1]), json!([1, 1])), Some("".into()));
        assert_eq!(departs_at(json!({"$unordered": [1, 2]}), json!([2, 1])), None);
        assert_eq!(departs_at(json!({"$unordered": [1, 2]}), json!([1, 1])), Some("/1".into()));
        assert_eq!(departs_at(json!({"$unordered": [1]}), json!([1, 2])), Some("".into()));
    }

    #[test]
    fn a_result_cannot_pass_by_echoing_an_operator() {
        for pattern in [json!({"$oneOf": [1]}), json!({"$includes": 1}), json!({"$excludes": 1})] {
            assert_eq!(departs_at(pattern.clone(), pattern), Some("".into()));
        }
    }

    #[test]
    fn a_range_has_both_its_ends_and_compares_numbers() {
        let range = json!({"$allOf": [{"$between": ["9", "100"]}, {"$between": ["0", "20"]}]});
        for (got, is_within) in
            [("8", false), ("9", true), ("20", true), ("21", false), ("", false)]
        {
            assert_eq!(departs_at(range.clone(), json!(got)).is_none(), is_within, "{got}");
        }
    }

    #[test]
    fn what_is_excluded_is_a_pattern_too() {
        let got = json!([{"id": "a", "amount": "1"}]);
        assert_eq!(departs_at(json!({"$excludes": {"id": "a"}}), got.clone()), Some("".into()));
        assert_eq!(departs_at(json!({"$excludes": {"id": "b"}}), got), None);
    }

    #[test]
    fn an_absent_list_includes_nothing() {
        assert_eq!(departs_at(json!({"w": {"$excludes": 1}}), json!({})), None);
        assert_eq!(
            departs_at(json!({"w": {"$excludes": 1}}), json!({"w": [1]})),
            Some("/w".into())
        );
        assert_eq!(departs_at(json!({"w": {"$includes": 1}}), json!({})), Some("/w".into()));
    }
}
