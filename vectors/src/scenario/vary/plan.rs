//! Which variations are told together, for each story.
//!
//! The full product is far too large. A *row* takes at most one variation of each group. A *sheet* is
//! a few rows that between them take every variation, and each story gets one sheet. The sheets are
//! drawn from a seed, until every two variations of different groups share a row.

use std::collections::BTreeSet;

use anp_reference::Tier;

use super::pair::{Pair, Planned, Row};
use super::{GROUPS, Variation};
use crate::{Scenario, cast};

/// Changing it changes which ids are run, and the meaning of none.
const SEED: u64 = 1;
const ROWS: usize = 4;
/// A story for agents, or outside the `spec` tier, earns no level and gets only the first rows of its sheet.
const LESSER_ROWS: usize = 2;

pub(crate) struct Plan {
    sheets: Vec<Vec<Row>>,
}

impl Plan {
    pub(crate) fn new() -> Self {
        let mut wanted = all_pairs();
        let (mut rng, mut sheets) = (fastrand::Rng::with_seed(SEED), Vec::new());
        while !wanted.is_empty() {
            let news = |sheet: &Vec<Row>| pairs(sheet).filter(|pair| wanted.contains(pair)).count();
            let best = (0..200).map(|_| sheet(&mut rng)).max_by_key(news).unwrap_or_default();
            pairs(&best).for_each(|pair| _ = wanted.remove(&pair));
            sheets.push(best);
        }
        Self { sheets }
    }

    /// The rows of each story. A story comes after its twin, if it has one.
    pub(crate) fn of(&self, scenarios: &[Scenario]) -> Vec<Vec<Planned>> {
        let stories = scenarios.chunk_by(|twin, faulty| faulty.twin() == Some(twin.id()));
        let stories = Vec::from_iter(stories.filter_map(|it| Some((Pair::of(it)?, it.last()?))));
        let mut planned = Vec::from_iter(stories.iter().map(|(pair, it)| self.rows(pair, it)));

        // Two that share a row of a sheet may not both fit any story that has that sheet.
        let rows = Vec::from_iter(planned.iter().flatten().map(|row| row.variations.clone()));
        for (one, other) in all_pairs().difference(&pairs(&rows).collect()) {
            let row = Variation::named([*one, *other]).unwrap_or_default();
            let mut each = stories.iter().zip(&mut planned);
            let fit = each.find_map(|((pair, _), rows)| Some((pair.planned(row.clone())?, rows)));
            if let Some((row, rows)) = fit {
                rows.push(row);
            }
        }
        planned
    }

    fn rows(&self, pair: &Pair<'_>, story: &Scenario) -> Vec<Planned> {
        // By the rule, since its stories have openings in common, which are then signed once.
        let rule = Vec::from_iter(story.id().split('/').take(2)).join("/");
        let choice = cast::digest_of(&rule).as_bytes().first().map_or(0, |byte| usize::from(*byte));
        let mut sheet = self.sheets.get(choice % self.sheets.len()).cloned().unwrap_or_default();
        if story.tier() != Tier::Spec || !story.acted().is_empty() {
            sheet.truncate(LESSER_ROWS);
        }

        // Those that rest on a convention, or that fit alone but not in their row, get further rows.
        let (mut rows, mut left) = (Vec::new(), Row::new());
        for wanted in &mut sheet {
            rows.extend(pair.take_row(wanted, story.tier()));
            left.append(wanted);
        }
        left.retain(|variation| pair.planned(vec![variation]).is_some());
        let mut left = Row::from_iter(
            Variation::all().filter(|it| left.iter().any(|left| left.name == it.name)),
        );
        for tier in [story.tier(), Tier::Convention] {
            rows.extend(std::iter::from_fn(|| pair.take_row(&mut left, tier)));
        }
        rows
    }
}

/// Every two variations of different groups, by name.
fn all_pairs() -> BTreeSet<(&'static str, &'static str)> {
    let mut pairs = BTreeSet::new();
    for (index, group) in GROUPS.iter().enumerate() {
        let later = || GROUPS.iter().skip(index + 1).copied().flatten();
        pairs.extend(group.iter().flat_map(|one| later().map(|other| (one.name, other.name))));
    }
    pairs
}

fn sheet(rng: &mut fastrand::Rng) -> Vec<Row> {
    let mut rows = vec![Row::new(); ROWS];
    for group in GROUPS {
        // In 64 bits, so that every machine draws the same.
        let mut order = Vec::from_iter(rows.iter_mut().map(|row| (rng.u64(..), row)));
        order.sort_by_key(|(ticket, _)| *ticket);
        order.into_iter().zip(*group).for_each(|((_, row), variation)| row.push(variation));
    }
    rows
}

fn pairs(sheet: &[Row]) -> impl Iterator<Item = (&'static str, &'static str)> {
    sheet.iter().flat_map(|row| {
        let later = move |(index, one): (usize, &&'static Variation)| {
            let one = one.name;
            row.iter().skip(index + 1).map(move |other| (one, other.name))
        };
        row.iter().enumerate().flat_map(later)
    })
}
