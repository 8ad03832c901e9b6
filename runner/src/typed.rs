//! What users type: numbers of seconds, and names that may be misspelt.

use std::time::Duration;

/// The end of an error message that offers the nearest of `known` to what was `typed`.
pub(crate) fn suggestion<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    // A glob stands for the start of many ids, so it is compared with their starts.
    let stem =
        typed.split(['*', '?', '[', '{']).next().filter(|stem| !stem.is_empty() && *stem != typed);
    let distance = |known: &&str| match stem {
        Some(stem) => strsim::damerau_levenshtein(stem, known.get(..stem.len()).unwrap_or(known)),
        None => strsim::damerau_levenshtein(typed, known),
    };
    known
        .min_by_key(|known| (distance(known), known.len()))
        .map(|nearest| format!("; the nearest is {nearest}"))
        .unwrap_or_default()
}

/// Two of `names` that differ by one letter. Each is compared with only the first few.
pub(crate) fn lookalikes(names: &[String]) -> Option<(&String, &String)> {
    let is_numbered = |name: &str| name.ends_with(|c: char| c.is_ascii_digit());
    let mut pairs =
        names.iter().take(8).flat_map(|one| names.iter().map(move |other| (one, other)));
    pairs.find(|(one, other)| {
        !is_numbered(other) && !is_numbered(one) && strsim::damerau_levenshtein(one, other) == 1
    })
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}
