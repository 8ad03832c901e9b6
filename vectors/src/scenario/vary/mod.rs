//! The same story, but bigger or less tidy. `docs/reference/variations.md` says why each keeps its verdict.
//!
//! A variation never asks the reference. It states what a story must be like for the text to give
//! the same verdict, and does not fit any other.

mod delegation;
mod history;
mod pair;
mod parties;
#[cfg(feature = "source")]
mod plan;
mod refusals;
mod story;
mod values;

pub(crate) use pair::Pair;
#[cfg(feature = "source")]
pub(crate) use {pair::Planned, plan::Plan};

use anp_reference::Tier;

use super::Scenario;
use super::retelling::{Order, Unit};
use story::Story;

/// One way to vary a story.
pub(crate) struct Variation {
    /// It is part of permanent ids.
    pub(crate) name: &'static str,
    pub(crate) dimension: &'static str,
    /// What is different, to follow "fails when".
    pub(crate) effect: &'static str,
    /// Changes the scenario, or gives `None` if it does not fit the story that this began as.
    apply: fn(&mut Scenario, &Story) -> Option<()>,
}

macro_rules! variations {
    ($($dimension:literal [$($name:literal $effect:literal $apply:expr;)*])*) => {
        &[$(&[$(Variation { name: $name, dimension: $dimension, effect: $effect, apply: $apply }),*]),*]
    };
}

/// Those of one group exclude one another. The groups are applied in this order.
pub(crate) const GROUPS: &[&[Variation]] = variations! {
    "Repetition" [
        "after-paid-milestones" "it is the first of three milestones, with a longer window, and the others are paid already" history::after_paid_milestones;
        "after-a-ruling" "it is the middle of three milestones, and another has been fought over to the end" history::after_a_ruling;
        "beside-a-dispute" "it is the last of three milestones, with a shorter window, and another is in dispute" history::beside_a_dispute;
        "around-a-dispute" "it is the first of three milestones, and another is disputed just before its last step" history::around_a_dispute;
    ]
    "Change" [
        "amended-first" "its terms are those of an amendment, and the first ones differed" history::amended_first;
        "amended-when-funded" "its forum's windows are those of an amendment to the funded deal" history::amended_when_funded;
        "topped-up" "its escrow was smaller, and has been adjusted twice" |it, story| history::adjusted(it, story, [300, 700]);
        "cut-down" "its escrow was larger, and has been adjusted twice" |it, story| history::adjusted(it, story, [1400, 1200]);
    ]
    "Delegation" [
        "through-agents" "each party acts through an Agent wherever it may" delegation::through_agents;
        "as-agents" "each party is the Agent of a Principal" |it, story| delegation::as_agents(it, story, 0);
        "as-sub-agents" "each party is at the end of a chain of three mandates" |it, story| delegation::as_agents(it, story, 2);
        "deeper-mandates" "each mandate reaches its Agent through two deputies" delegation::deeper_mandates;
    ]
    "Position" [
        "others-first" "two more parties are listed and sign first" |it, story| parties::crowd(it, story, 0);
        "others-between" "two more parties are listed and sign in the middle" |it, story| parties::crowd(it, story, 1);
        "others-last" "two more parties are listed and sign last" |it, story| parties::crowd(it, story, 2);
        "countered" "its terms are the second party's counter-offer, and the first ones differed" history::countered;
    ]
    "Repetition" [
        "after-a-thread" "the same actors have seen another Thread to its end" |it, story| parties::other_thread(it, story, true);
        "beside-a-thread" "the same actors have another Thread open" |it, story| parties::other_thread(it, story, false);
        "around-a-thread" "the same actors open another Thread just before its last step" parties::around_a_thread;
    ]
    "Change" [
        "keys-rotated" "every key was rotated and restored before the story, and rotated after it" delegation::keys_rotated;
        "keys-rotated-midway" "signers rotate their keys in mid-story" delegation::keys_rotated_midway;
        "neighbours-revoked" "the bits beside each mandate's are set, and its own only after the story" delegation::neighbours_revoked;
    ]
    "Distinctness" [
        "own-accounts" "no account is named after its actor" values::own_accounts;
        "priced" "the deal has a price that is not its escrow" values::priced;
    ]
    "Position" [
        "reversed" "every list whose order means nothing is reversed, and the members of Objects are shuffled" |it, story| values::reordered(it, story, Order::Reversed);
        "rotated" "the first item of every such list is in its middle" |it, story| values::reordered(it, story, Order::Rotated);
    ]
    "Names" [
        "names-by-case" "DIDs and milestones differ only in case" |it, story| values::renamed(it, story, values::by_case);
        "names-by-suffix" "each DID and milestone is the start of the next" |it, story| values::renamed(it, story, values::by_suffix);
        "host-words" "DIDs, accounts and milestones are words such as constructor" |it, story| values::renamed(it, story, values::host_word);
        "names-by-path" "each DID and milestone is a path under the one before" |it, story| values::renamed(it, story, values::by_path);
    ]
    "Magnitude" [
        "past-a-double" "amounts are past what a double holds" |it, story| values::dearer(it, story, 123_456_789_012_347);
        "near-64-bits" "amounts fit in 64 bits, and their basis points do not" |it, story| values::dearer(it, story, 5_000_000_000_000_003);
        "past-96-bits" "amounts are past what 64 bits or a fixed decimal type holds" |it, story| values::dearer(it, story, 1_234_567_890_123_456_789_012_345_677);
    ]
    "Magnitude" [
        "over-months" "an hour takes about nine days" |it, story| values::slower(it, story, 210);
        "over-decades" "a day takes 69 years, more seconds than 31 bits hold" |it, story| values::slower(it, story, 25_200);
        "in-2038" "it starts just before seconds outgrow 31 bits" |it, story| values::starting(it, story, "2038-01-19T03:10:00Z");
        "in-2400" "it starts just before a leap day, when nanoseconds have outgrown 63 bits" |it, story| values::starting(it, story, "2400-02-28T23:57:00Z");
    ]
    "Spelling" [
        "offsets" "instants are written in many time zones" values::offsets;
        "fractions" "instants have fractions, and an act is a quarter of a second from its window's edge" values::fractions;
        "nanoseconds" "an act is 100 nanoseconds from its window's edge" values::nanoseconds;
        "one-instant" "steps that give no time share one instant" values::one_instant;
    ]
    "Spelling" [
        "in-seconds" "windows are written in seconds" |it, story| values::durations(it, story, Unit::Seconds);
        "in-minutes" "windows are written in minutes" |it, story| values::durations(it, story, Unit::Minutes);
        "in-days" "windows are written in days or weeks" |it, story| values::durations(it, story, Unit::Days);
        "in-mixed-units" "windows are written in days, hours, minutes and seconds at once" |it, story| values::durations(it, story, Unit::Mixed);
    ]
    "Repetition" [
        "refused-twice" "the act that is refused is tried twice" refusals::refused_twice;
    ]
    "Repetition" [
        "after-a-forgery" "its last act follows a forged copy with the same id" refusals::after_a_forgery;
        "after-an-outsider" "its last act follows an outsider's copy with the same id" refusals::after_an_outsider;
        "after-a-gap" "its last act follows a copy that is out of sequence" refusals::after_a_gap;
        "after-a-used-id" "its last act follows a copy with the id of the Thread's first Object" refusals::after_a_used_id;
    ]
    "Spelling" [
        "signed-just-before" "its Objects are dated a minute and a half before their anchors" values::signed_just_before;
    ]
};

impl Variation {
    pub(crate) fn all() -> impl Iterator<Item = &'static Self> {
        GROUPS.iter().copied().flatten()
    }

    /// The variations of these names, if they are in order and none excludes another.
    pub(crate) fn named<'a>(
        names: impl IntoIterator<Item = &'a str>,
    ) -> Option<Vec<&'static Self>> {
        let mut groups = GROUPS.iter();
        let find = |name| groups.find_map(|group| group.iter().find(|it| it.name == name));
        names.into_iter().map(find).collect()
    }

    fn apply_to(&self, scenario: &mut Scenario, story: &Story) -> Option<()> {
        let is_excepted =
            |word: &String| word == self.name || word.eq_ignore_ascii_case(self.dimension);
        if scenario.heading.except.iter().any(is_excepted) {
            return None;
        }
        (self.apply)(scenario, story)
    }
}

impl Scenario {
    /// It under each of `variations`, if they all fit.
    pub(crate) fn varied(&self, variations: &[&Variation]) -> Option<Self> {
        self.varied_as(&Story::of(self)?, variations)
    }

    /// It under the variation that `choose` takes from each group, given the group's size. One that
    /// does not fit is left out.
    pub(crate) fn varied_by(&self, mut choose: impl FnMut(usize) -> Option<usize>) -> Option<Self> {
        let (story, mut varied) = (Story::of(self)?, self.clone());
        for variation in GROUPS.iter().filter_map(|group| group.get(choose(group.len())?)) {
            let mut further = varied.clone();
            if variation.apply_to(&mut further, &story).is_some() {
                varied = further;
            }
        }
        Some(varied)
    }

    fn varied_as(&self, story: &Story, variations: &[&Variation]) -> Option<Self> {
        let mut varied = self.clone().unplaced();
        for variation in variations {
            variation.apply_to(&mut varied, story)?;
        }
        let suffix = String::from_iter(variations.iter().map(|it| format!("/{}", it.name)));
        varied.heading.id += &format!("/with{suffix}");
        if let Some(twin) = &mut varied.heading.twin {
            *twin += &format!("/with{suffix}");
        }
        Some(varied)
    }

    fn rests_on_a_convention(&mut self) {
        self.heading.tier = Some(Tier::Convention);
    }
}

/// Lets a precondition end a variation with `?`.
fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}
