//! How a story's values are written out, if not as the story has them.
//!
//! The signer works in the story's own names, times and amounts. All that it hands out goes through
//! here, expectations included, so that no verdict changes.

use std::collections::BTreeMap;

use anp_reference::{Amount, Duration, Time};
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::cast;

const ACCOUNTS: [&str; 6] = ["sender", "account", "payer", "provider", "harmed", "arbiters"];
const AMOUNTS: [&str; 6] =
    ["amount", "arbiter_fee", "floor", "harm", "bond_floor", "performance_bond"];
/// Lists whose order means nothing.
const SETS: [&str; 7] = [
    "members",
    "witness_set",
    "scope",
    "allowed_actions",
    "allowed_counterparties",
    "milestones",
    "verificationMethod",
];
/// In minutes. Some change the date, and some are no whole hour.
const OFFSETS: [i32; 7] = [120, -30, 840, -720, 345, -210, 0];

#[serde_with::apply(
    Option => #[serde(default, skip_serializing_if = "Option::is_none")],
    BTreeMap => #[serde(default, skip_serializing_if = "BTreeMap::is_empty")],
    bool => #[serde(default, skip_serializing_if = "std::ops::Not::not")],
)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Retelling {
    pub(super) start: Option<Time>,
    /// Every length of time is so many times as long.
    pub(super) slower: Option<u32>,
    /// Instants are written in many time zones.
    pub(super) offsets: bool,
    pub(super) durations: Option<Unit>,
    /// Every amount is so many times as large.
    pub(super) dearer: Option<Amount>,
    /// Of actors and of milestones.
    pub(super) names: BTreeMap<String, String>,
    /// An account's name has nothing of its actor's.
    pub(super) own_accounts: bool,
    pub(super) order: Option<Order>,
    /// Those of the actors whom agents play.
    #[serde(skip)]
    #[serde_with(skip_apply)]
    pub(super) dids: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Unit {
    Seconds,
    Minutes,
    /// Or weeks, where they are whole.
    Days,
    Mixed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Order {
    Reversed,
    /// The first goes to the middle.
    Rotated,
}

impl Retelling {
    pub(crate) fn is_plain(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn of(&self, mut json: Value) -> Value {
        if !self.is_plain() {
            self.rewrite("", &mut json);
        }
        json
    }

    fn rewrite(&self, key: &str, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.text(key, text).unwrap_or(std::mem::take(text)),
            Value::Array(items) => {
                items.iter_mut().for_each(|item| self.rewrite(key, item));
                if SETS.contains(&key) {
                    self.reorder(items);
                }
            }
            Value::Object(members) => {
                members.iter_mut().for_each(|(key, member)| self.rewrite(key, member));
            }
            _ => {}
        }
    }

    /// Whether Objects are handed in with their members out of order.
    pub(crate) fn shuffles(&self) -> bool {
        self.order == Some(Order::Reversed)
    }

    pub(crate) fn reorder(&self, items: &mut [Value]) {
        match self.order {
            Some(Order::Reversed) => items.reverse(),
            Some(Order::Rotated) => items.rotate_right(items.len() / 2),
            None => {}
        }
    }

    fn text(&self, key: &str, text: &str) -> Option<String> {
        if cast::name_in(text) != text {
            let end = text.find('#').unwrap_or(text.len());
            let (did, fragment) = text.split_at_checked(end)?;
            Some(self.did(cast::name_in(did)) + fragment)
        } else if ACCOUNTS.contains(&key) {
            Some(self.account(text))
        } else if AMOUNTS.contains(&key) {
            Some((&text.parse::<Amount>().ok()? * self.dearer.as_ref()?).to_string())
        } else if matches!(key, "milestone" | "id") {
            self.names.get(text).cloned()
        } else if text.starts_with('P') {
            self.duration(text.parse().ok()?)
        } else if text.len() < 40 && text.get(4..5) == Some("-") {
            self.instant(text.parse().ok()?)
        } else {
            None
        }
    }

    fn name<'a>(&'a self, name: &'a str) -> &'a str {
        self.names.get(name).map_or(name, String::as_str)
    }

    pub(crate) fn did(&self, actor: &str) -> String {
        self.dids.get(actor).cloned().unwrap_or_else(|| cast::did(self.name(actor)))
    }

    pub(crate) fn account(&self, actor: &str) -> String {
        match self.own_accounts {
            true => format!("0x{}", hex::encode(cast::digest_of(actor).as_bytes().split_at(20).0)),
            false => self.name(actor).into(),
        }
    }

    /// `None` past 128 bits.
    pub(crate) fn units(&self, units: u128) -> Option<u128> {
        self.dearer.as_ref().map_or(Some(units), |factor| units.checked_mul(factor.to_units(0)?))
    }

    fn stretched(&self, length: SignedDuration) -> Option<SignedDuration> {
        length.checked_mul(self.slower.unwrap_or(1).try_into().ok()?)
    }

    fn instant(&self, time: Time) -> Option<String> {
        let start = timestamp(cast::start())?;
        let elapsed = timestamp(time)?.duration_since(start);
        // What came before the story keeps its distance, and so stays after 1970.
        let elapsed = if elapsed.is_negative() { elapsed } else { self.stretched(elapsed)? };
        // What is too far off to be written is as good as never.
        let never = Timestamp::constant(250_000_000_000, 0);
        let moved = self.start.map_or(Some(start), timestamp)?.checked_add(elapsed);
        let moved = moved.unwrap_or(never).min(never);
        // By the instant alone, so that equal values stay equal.
        let zone = OFFSETS.get(
            usize::from(*cast::digest_of(&time.to_string()).as_bytes().first()?) % OFFSETS.len(),
        );
        Some(match zone.filter(|_| self.offsets) {
            Some(minutes) => {
                moved.display_with_offset(Offset::from_seconds(minutes * 60).ok()?).to_string()
            }
            None => moved.to_string(),
        })
    }

    fn duration(&self, duration: Duration) -> Option<String> {
        if self.slower.is_none() && self.durations.is_none() {
            return None;
        }
        let length = timestamp(Time::EPOCH + duration)?.as_duration();
        let seconds = self.stretched(length)?.as_secs();
        let (days, rest) = (seconds / 86_400, seconds % 86_400);
        let spelt = match self.durations {
            Some(Unit::Minutes) if seconds % 60 == 0 => format!("PT{}M", seconds / 60),
            Some(Unit::Seconds | Unit::Minutes) => format!("PT{seconds}S"),
            Some(Unit::Days) if seconds % 604_800 == 0 => format!("P{}W", days / 7),
            Some(Unit::Days) if rest == 0 => format!("P{days}D"),
            Some(Unit::Days) => format!("P{days}DT{}H{}S", rest / 3600, rest % 3600),
            // Each unit in turn leaves one of itself to the smaller ones.
            Some(Unit::Mixed) if seconds >= 3600 => {
                let days = (seconds - 3600) / 86_400;
                let rest = seconds - days * 86_400 - 3600;
                format!("P{days}DT{}H59M{}S", rest / 3600, rest % 3600 + 60)
            }
            _ => String::new(),
        };
        // The schema allows each unit only so many digits.
        let usual = || {
            let end: Time = Timestamp::from_second(seconds).ok()?.to_string().parse().ok()?;
            Some((end - Time::EPOCH).to_string())
        };
        if spelt.parse::<Duration>().is_ok() { Some(spelt) } else { usual() }
    }
}

fn timestamp(time: Time) -> Option<Timestamp> {
    time.to_string().parse().ok()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn another_spelling_has_the_same_value() {
        for durations in [Unit::Seconds, Unit::Minutes, Unit::Days, Unit::Mixed].map(Some) {
            let retelling = Retelling { durations, offsets: true, ..Retelling::default() };
            for window in ["PT24H", "PT2H5S", "P14DT0S", "PT100H"] {
                let spelt = retelling.text("", window).unwrap();
                assert_ne!(spelt, window);
                assert_eq!(spelt.parse::<Duration>(), window.parse());
            }
            let spelt = retelling.text("", "2026-06-01T09:00:00.25Z").unwrap();
            assert!(!spelt.ends_with('Z'));
            assert_eq!(spelt.parse::<Time>(), "2026-06-01T09:00:00.25Z".parse());
        }
    }

    #[test]
    fn times_and_amounts_grow_in_proportion() {
        let retelling =
            Retelling { slower: Some(7), dearer: "3".parse().ok(), ..Retelling::default() };
        let story =
            json!({"at": "2026-06-02T09:00:00Z", "window": "PT24H", "amount": "0.5", "n": "2"});
        let retold =
            json!({"at": "2026-06-08T09:00:00Z", "window": "PT168H", "amount": "1.5", "n": "2"});
        assert_eq!(retelling.of(story), retold);
    }
}
