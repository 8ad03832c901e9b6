//! The stories' variations as cases. Each is signed only when it is run.

use serde::Serialize;

use crate::case::{Unsigned, WITH};
use crate::scenario::vary::{Pair, Variation};
use crate::{Case, TestSuite, sharing, stories};

/// Those that a run has. Working out which fit takes seconds, so the golden files list them.
pub fn planned(suite: &TestSuite) -> Vec<Case> {
    let case = |line: &str| {
        let mut words = line.split(' ');
        let id = words.next()?;
        let (story, names) = id.split_once(WITH)?;
        let story = suite.case(story)?;
        let (tier, capability) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
        Some(Case {
            also_needs: words.map(str::parse).collect::<Result<_, _>>().ok()?,
            suites: story.suites.clone(),
            rules: story.rules.clone(),
            twin: story.twin.as_ref().map(|twin| format!("{twin}{WITH}{names}")),
            method: story.method.clone(),
            unsigned: Some(Unsigned::Variation),
            ..Case::new(id, &story.summary, &story.section, tier, capability)
        })
    };
    crate::files::text("variations.txt").lines().filter_map(case).collect()
}

/// That list: for each, its id, its tier and the capabilities that it needs.
#[cfg(feature = "source")]
pub(crate) fn listing(stories: &[Vec<crate::scenario::vary::Planned>]) -> String {
    let line = |case: &Case| {
        let needs = String::from_iter(case.needs().map(|capability| format!(" {capability}")));
        format!("{} {}{needs}\n", case.id, case.tier)
    };
    stories.iter().flatten().flat_map(|planned| &planned.cases).map(line).collect()
}

/// The variation of this id, after its twin, whether or not a run has it. None if it does not fit.
pub fn named(id: &str) -> Vec<Case> {
    let planned = || {
        let (story, names) = id.split_once(WITH)?;
        let variations = Variation::named(names.split('/'))?;
        // A twin's tier is that of its pair.
        let faulty = story.strip_suffix("/twin").and_then(stories::golden_story);
        let story = faulty.or(stories::golden_story(story))?;
        let pair = story.twin().and_then(stories::golden_story).into_iter().chain([story]);
        Pair::of(pair)?.planned(variations)
    };
    let cases = planned().into_iter().flat_map(|planned| planned.cases);
    cases.map(|case| Case { unsigned: Some(Unsigned::Variation), ..case }).collect()
}

/// A variation's story, and for each of its variations the dimension, the name and the effect.
pub fn parts(id: &str) -> Option<(&str, Vec<[&'static str; 3]>)> {
    let (story, names) = id.split_once(WITH)?;
    let variations = Variation::named(names.split('/'))?;
    Some((story, variations.iter().map(|it| [it.dimension, it.name, it.effect]).collect()))
}

/// These cases in the golden format, and the content of the file that they refer to.
pub fn signed(
    suite: &TestSuite,
    cases: &[Case],
    shared_file: &str,
) -> (Vec<Case>, impl Serialize + use<>) {
    let mut signed = Vec::from_iter(cases.iter().map(|case| suite.signed(case).into_owned()));
    let shared = sharing::share(&mut signed, shared_file);
    (signed, shared)
}
