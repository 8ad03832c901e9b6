//! A story and its twin, which are varied together or not at all.

use anp_reference::Tier;

use super::{Story, Variation};
use crate::scenario::case::Signing;
use crate::{Case, Scenario};

pub(crate) type Row = Vec<&'static Variation>;

/// A story, after its twin if it has one.
pub(crate) struct Pair<'a>(Vec<(&'a Scenario, Story)>);

/// Their unsigned cases under one row of variations.
pub(crate) struct Planned {
    #[cfg(feature = "source")]
    pub(crate) variations: Row,
    pub(crate) cases: Vec<Case>,
}

impl<'a> Pair<'a> {
    pub(crate) fn of(stories: impl IntoIterator<Item = &'a Scenario>) -> Option<Self> {
        stories.into_iter().map(|it| Some((it, Story::of(it)?))).collect::<Option<_>>().map(Self)
    }

    /// `None` unless `variations` fit both, and leave stories that can be told.
    pub(crate) fn planned(&self, variations: Row) -> Option<Planned> {
        let varied = self.0.iter().map(|(scenario, story)| scenario.varied_as(story, &variations));
        let mut varied = varied.collect::<Option<Vec<_>>>()?;
        let weakest: Option<Tier> = varied.iter().map(Scenario::tier).max();
        varied.iter_mut().for_each(|scenario| scenario.heading.tier = weakest);
        Some(Planned {
            cases: Scenario::cases(varied, "", Signing::OnDemand).ok()?,
            #[cfg(feature = "source")]
            variations,
        })
    }

    /// Takes out of `wanted` as many as go together and leave the story in `tier`.
    #[cfg(feature = "source")]
    pub(super) fn take_row(&self, wanted: &mut Row, tier: Tier) -> Option<Planned> {
        let (mut row, mut varied) =
            (Row::new(), Vec::from_iter(self.0.iter().map(|it| it.0.clone())));
        for &variation in &*wanted {
            let goes_with_the_row =
                Variation::named(row.iter().chain([&variation]).map(|it| it.name));
            let mut further = varied.clone();
            let mut each = further.iter_mut().zip(&self.0);
            let fits =
                each.all(|(scenario, (_, story))| variation.apply_to(scenario, story).is_some());
            if goes_with_the_row.is_some() && fits && further.iter().all(|it| it.tier() <= tier) {
                row.push(variation);
                varied = further;
            }
        }
        // Steps that one adds can leave no time for the story's own. Those come first in a row.
        let planned =
            (0..row.len()).find_map(|dropped| self.planned(row.get(dropped..)?.into()))?;
        wanted.retain(|it| planned.variations.iter().all(|taken| taken.name != it.name));
        Some(planned)
    }
}
