//! The faults that the checker has found in the specification, each with its repair, or with the
//! reason that it has none.

mod catalogue;
mod limits;
mod safeguards;
#[cfg(test)]
mod tests;

use std::{fmt, sync::Arc};

use anp_reference::{Rule, Rulebook};
use anp_vectors::Scenario;
use serde_json::Value;

use crate::bounds::Model;
use crate::contracting::{Agreeing, Table};
use crate::dispute::{Deal, Disputing};
use crate::outline::{Outline, Outlined};
use crate::search::{self, Promise, Story, Trail};
pub use limits::Limit;
pub(crate) use safeguards::{APPENDIX_C, OUR_CHOICES, Safeguard};

/// A way in which the specification breaks its own promise.
#[derive(Debug)]
#[non_exhaustive]
pub struct Finding {
    /// Its permanent id, such as `finding/vanished-arbiter`.
    pub id: &'static str,
    /// What goes wrong, in one sentence.
    pub summary: &'static str,
    /// The property that it breaks.
    pub property: &'static str,
    /// What it depends on.
    pub reading: Reading,
    /// The smallest repair.
    pub repair: Rule,
    /// That repair, as text for the specification.
    pub wording: &'static str,
    /// The MUST of the text that the repair contradicts, if there is one.
    pub conflict: Option<&'static str>,
    pub(crate) setting: Setting,
}

/// What a finding depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reading {
    /// The text plainly has the fault, for this reason.
    Text(&'static str),
    /// It needs this reading, and the text allows another.
    OneReading(&'static str),
    /// It needs this convention of ours, so it is not the specification's fault alone.
    Convention(Rule, &'static str),
    /// It comes from how we built the reference, for this reason, and is not the specification's fault.
    Ours(&'static str),
}

/// The smallest configuration in which something shows.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Setting {
    Contracting(Table),
    Dispute(Deal),
}

impl Finding {
    /// Every finding.
    pub const ALL: &'static [Self] = catalogue::FINDINGS;

    /// The model that shows it.
    pub fn model(&self) -> Model {
        self.setting.model()
    }

    /// The section that makes the promise, and the promise.
    #[doc(hidden)]
    pub fn promise(&self) -> Option<(&'static str, &'static str)> {
        self.setting.promise(self.property)
    }

    /// The arguments of `anp-conform check` that isolate it.
    #[doc(hidden)]
    pub fn arguments(&self) -> String {
        format!("{} --repaired --without {}", self.setting.arguments(), self.repair)
    }

    /// Its shortest story, as it goes under the rules as written.
    pub fn story(&self) -> Option<Story> {
        Some(self.setting.under(Rulebook::STANDARD).story(&self.trail()?))
    }

    /// That story as a scenario, which expects what the rules as written make of it.
    pub fn scenario(&self) -> Option<Scenario> {
        let isolating = Rulebook::REPAIRED.without(self.repair)?;
        let outline = self.setting.recording(Rulebook::STANDARD, isolating).outline(&self.trail()?);
        outline.finish(self.summary, &[Rulebook::STANDARD])
    }

    /// That story as a signed History.
    pub fn history(&self) -> Option<Value> {
        self.scenario()?.sign().ok()
    }

    /// Whether the same moves break the same promise under `rules`.
    pub fn survives(&self, rules: Rulebook) -> bool {
        self.trail()
            .is_some_and(|trail| self.setting.under(rules).is_broken_by(self.property, &trail))
    }

    /// With every repair but its own, no other fault can get in first.
    fn trail(&self) -> Option<Trail> {
        self.setting.under(Rulebook::REPAIRED.without(self.repair)?).shortest_trail(self.property)
    }
}

/// Whether no finding breaks `property` under `rules`, so long as only an arbiter that was drawn rules.
/// Only two rulebooks promise anything.
pub(crate) fn is_kept_under(rules: Rulebook, property: &str) -> bool {
    let is_beyond_repair =
        Limit::ALL.iter().any(|it| it.property == property && it.id != "finding/undrawn-arbiter");
    let needs_repair = Finding::ALL.iter().any(|it| it.property == property)
        || catalogue::ALSO_BROKEN.contains(&property);
    !is_beyond_repair
        && (rules == Rulebook::REPAIRED || (rules == Rulebook::STANDARD && !needs_repair))
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(why) => write!(f, "The text alone. {why}"),
            Self::OneReading(which) => write!(f, "One reading of the text. {which}"),
            Self::Ours(why) => write!(f, "Our own artefact, and not the text. {why}"),
            Self::Convention(rule, why) => {
                write!(f, "Our convention `{rule}`, and so not the text alone. {why}")
            }
        }
    }
}

impl Setting {
    fn model(self) -> Model {
        match self {
            Self::Contracting(_) => Model::Contracting,
            Self::Dispute(_) => Model::Dispute,
        }
    }

    pub(crate) fn arguments(self) -> String {
        match self {
            Self::Contracting(Table { parties, chain, .. }) => {
                format!("contracting --parties {parties} --chain {chain}")
            }
            Self::Dispute(deal) => format!("dispute {}", deal.flags()),
        }
    }

    fn promise(self, property: &str) -> Option<(&'static str, &'static str)> {
        self.under(Rulebook::STANDARD).promise(property)
    }

    fn under(self, rules: Rulebook) -> Box<dyn Exhibit> {
        self.recording(rules, rules)
    }

    /// Its scenarios send the records that `recording` needs, so that they can be replayed under both.
    fn recording(self, rules: Rulebook, recording: Rulebook) -> Box<dyn Exhibit> {
        match self {
            Self::Contracting(table) => Box::new(Arc::new(Agreeing::new(table, rules))),
            Self::Dispute(deal) => {
                Box::new(Arc::new(Disputing::new(deal, rules).recording(recording)))
            }
        }
    }
}

/// A configuration of any model, with its promises known by name.
trait Exhibit {
    fn promise(&self, property: &str) -> Option<(&'static str, &'static str)>;
    fn shortest_trail(&self, property: &str) -> Option<Trail>;
    fn is_broken_by(&self, property: &str, trail: &Trail) -> bool;
    fn story(&self, trail: &Trail) -> Story;
    fn outline(&self, trail: &Trail) -> Outline;
}

fn named<S: Outlined>(property: &str) -> Option<&'static Promise<S>> {
    S::PROMISES.iter().find(|promise| promise.name.text == property)
}

impl<S: Outlined> Exhibit for Arc<S> {
    fn promise(&self, property: &str) -> Option<(&'static str, &'static str)> {
        named::<S>(property).map(|promise| (promise.section, promise.statement))
    }

    fn shortest_trail(&self, property: &str) -> Option<Trail> {
        search::shortest_trail(self, named(property)?, u32::MAX).0
    }

    fn is_broken_by(&self, property: &str, trail: &Trail) -> bool {
        named(property).is_some_and(|promise| search::is_broken_by(self, promise, trail))
    }

    fn story(&self, trail: &Trail) -> Story {
        Story::of(&**self, trail)
    }

    fn outline(&self, trail: &Trail) -> Outline {
        S::outline(self, &trail.played(&**self))
    }
}
