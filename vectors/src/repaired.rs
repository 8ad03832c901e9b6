//! The cases of the repaired protocol. `docs/findings/repaired.md` describes it.

use anp_reference::{Capability, Rule, Rulebook, Tier};

use crate::case::{Case, Unsigned};
use crate::scenario::{Mistake, Scenario, Signing};
use crate::stories;

/// Each story that the repairs contradict, and the repairs that do.
pub fn contradicted() -> impl Iterator<Item = (&'static str, Vec<Rule>)> {
    let lines = include_str!("contradicted.txt").lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| {
        let mut words = line.split_whitespace();
        Some((
            words.next()?,
            words.filter_map(|repair| format!("repair/{repair}").parse().ok()).collect(),
        ))
    })
}

/// `case` among accounts that send the records that the repaired contract needs. It expects the same.
pub fn retold(case: &Case) -> Case {
    let is_about_money = case.needs().any(|needed| needed == Capability::Settlement);
    match stories::golden_story(&case.id).filter(|_| is_about_money) {
        Some(story) => Case {
            unsigned: Some(Unsigned::Scenario(story.under(&Rulebook::REPAIRED).into())),
            ..case.clone()
        },
        None => case.clone(),
    }
}

/// The stories that only the repaired protocol has. In a run of it they have the force of `spec`.
pub fn own_cases() -> Result<Vec<Case>, Mistake> {
    let stories = Scenario::read_all(stories::text(stories::REPAIRED))?;
    let stories = stories.iter().map(|story| story.under(&Rulebook::REPAIRED)).collect();
    let cases = Scenario::cases(stories, "", Signing::OnDemand)?;
    Ok(cases.into_iter().map(|case| Case { tier: Tier::Spec, ..case }).collect())
}

/// What takes the place of `cases`.
pub(crate) fn in_place_of(cases: &[Case]) -> Result<Vec<Case>, Mistake> {
    let gone = Vec::from_iter(contradicted().map(|(id, _)| id));
    let stands =
        |case: &&Case| case.twin.iter().chain([&case.id]).all(|id| !gone.contains(&id.as_str()));
    let mut cases = Vec::from_iter(cases.iter().filter(stands).map(retold).chain(own_cases()?));
    cases.sort_by_key(|case| case.capability);
    Ok(cases)
}
