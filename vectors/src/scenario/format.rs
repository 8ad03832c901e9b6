//! The parts of a scenario, as a file spells them. `schemas/scenario.json` describes each key.

use std::collections::BTreeMap;
use std::{fmt, ops::Not, str::FromStr};

use anp_reference::credentials::StatusPurpose;
use anp_reference::{Algorithm, Amount, Duration, ObjectType, Role, Rule, State, Time};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;
use serde_saphyr::FlowSeq;
use serde_with::{DeserializeFromStr, SerializeDisplay, apply};

use super::patch::Patch;
use super::spelling::{Spelling, TokenPart};

/// Whom a story is told to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Audience {
    /// As a History, for `replay`.
    #[default]
    Verifier,
    /// As its calls alone, for `settle`.
    Contract,
}

/// One item, which is written by itself, or a list.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "OneOrList<T>")]
pub(crate) struct Several<T>(pub(crate) Vec<T>);

#[derive(Deserialize)]
#[serde(untagged)]
enum OneOrList<T> {
    List(Vec<T>),
    One(T),
}

#[apply(
    Option => #[serde(default, skip_serializing_if = "Option::is_none")],
    BTreeMap => #[serde(default, skip_serializing_if = "BTreeMap::is_empty")],
    Patch => #[serde(default, skip_serializing_if = "Patch::is_empty")],
    Several => #[serde(default, skip_serializing_if = "Several::is_empty")],
    bool => #[serde(default, skip_serializing_if = "Not::not")],
)]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Step {
    #[serde(flatten, skip_serializing_if = "Option::is_none")]
    #[serde_with(skip_apply)]
    pub(crate) act: Option<Act>,
    pub(crate) name: Option<String>,

    pub(crate) at: Option<Time>,
    pub(crate) since: Option<String>,
    pub(crate) after: Option<Duration>,
    pub(crate) aside: bool,

    pub(crate) thread: Option<u16>,
    pub(crate) escrow: Option<String>,
    pub(crate) of: Option<String>,
    pub(crate) extends: Option<String>,

    pub(crate) terms: Patch,
    pub(crate) milestone: Option<String>,
    pub(crate) claim: Option<String>,
    pub(crate) verdict: Option<String>,
    pub(crate) basis: Option<String>,
    pub(crate) split: Option<Split>,
    pub(crate) penalty: Option<Percent>,
    pub(crate) outcome: Patch,

    pub(crate) account: Option<String>,
    pub(crate) bond: Option<String>,
    pub(crate) role: Option<String>,
    pub(crate) amount: Option<Sum>,
    pub(crate) harmed: Option<String>,
    pub(crate) upheld: Option<bool>,
    pub(crate) assents: Option<Several<String>>,
    pub(crate) with_anchor: bool,
    pub(crate) still_held: bool,
    pub(crate) records: Option<bool>,

    pub(crate) backed_by: Option<String>,
    pub(crate) value: Option<String>,
    pub(crate) salt: Option<String>,
    pub(crate) revealed: Option<String>,

    pub(crate) suite: Option<String>,
    pub(crate) keys: BTreeMap<String, String>,
    pub(crate) in_person: Several<String>,
    pub(crate) body: Patch,
    pub(crate) object: Patch,
    pub(crate) produced: Option<Produced>,
    pub(crate) anchor: Option<Part>,
    pub(crate) call: Option<Part>,

    pub(crate) wants: Option<String>,
    pub(crate) suits: Several<String>,
    pub(crate) done: Option<bool>,
    #[serde(rename = "for")]
    pub(crate) lasts: Option<Duration>,
    pub(crate) does: BTreeMap<String, bool>,
    pub(crate) refuses: bool,

    pub(crate) counts: Option<Expected>,
    pub(crate) accepted: Option<Expected>,
    pub(crate) delivered: Option<bool>,
    pub(crate) criteria_met: Option<bool>,

    /// The fault of its story keeps it from counting.
    #[serde(skip)]
    #[serde_with(skip_apply)]
    pub(crate) is_at_issue: bool,
    /// If it is one second from the edge of a window, whether it is before that.
    #[serde(skip)]
    #[serde_with(skip_apply)]
    pub(crate) is_a_second_early: Option<bool>,
}

/// A step's verb, and the names that follow it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<Verb, Several<String>>", into = "BTreeMap<Verb, Several<String>>")]
pub(crate) struct Act {
    pub(crate) verb: Verb,
    pub(crate) names: Vec<String>,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr,
)]
pub(crate) enum Verb {
    Object(ObjectType),
    Call(&'static str),
    Play,
    Wait,
    Again,
    Beacon,
    Status,
    Commitment,
    Decide,
}

const CALLS: [&str; 19] = [
    "escrow.open",
    "escrow.fund",
    "escrow.approve_adjustment",
    "escrow.adjust",
    "escrow.approve_settlement",
    "escrow.settle",
    "escrow.cancel",
    "record.assert",
    "record.dispute",
    "record.execute",
    "record.amend",
    "record.ruling",
    "record.appeal",
    "bond.post",
    "bond.slash",
    "bond.release",
    "status.challenge",
    "status.resolve",
    "status.finalize",
];

/// Whether a step has its anchor or its call, or else how that differs from the usual one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Part {
    Present(bool),
    Patched(Patch),
}

/// What is handed in for an Object, if not its anchored form.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Produced {
    Never,
    Indented,
    Truncated,
    #[serde(untagged)]
    Altered(Patch),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Expected {
    Either,
    #[serde(untagged)]
    Is(bool),
}

/// Money: an amount of the deal's currency, or a number of its base units.
#[derive(Clone, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub(crate) enum Sum {
    Decimal(Amount),
    Units(u128),
}

/// A share, in basis points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub(crate) struct Percent(pub(crate) u128);

/// The provider's and the payer's share, in basis points. A faulty one does not add up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub(crate) struct Split {
    pub(crate) release: u128,
    pub(crate) refund: u128,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rotation {
    pub(crate) actor: String,
    pub(crate) at: Time,
    /// The name that the new key is derived from.
    pub(crate) key: String,
}

/// It has one of the first four members.
#[apply(
    Option => #[serde(default, skip_serializing_if = "Option::is_none")],
    Patch => #[serde(default, skip_serializing_if = "Patch::is_empty")],
    Several => #[serde(default, skip_serializing_if = "Several::is_empty")],
    bool => #[serde(default, skip_serializing_if = "Not::not")],
)]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Credential {
    pub(crate) mandate: Option<String>,
    pub(crate) accreditation: Option<String>,
    pub(crate) status_list: Option<String>,
    pub(crate) token: Option<String>,
    pub(crate) name: Option<String>,

    pub(crate) from: Option<String>,
    pub(crate) parent: Option<String>,
    pub(crate) role: Option<Role>,
    pub(crate) list: Option<bool>,

    pub(crate) at: Option<Time>,
    pub(crate) purpose: Option<StatusPurpose>,
    pub(crate) set: Several<usize>,
    pub(crate) bytes: Option<usize>,
    pub(crate) prefix: Option<String>,

    pub(crate) with: Patch,
    pub(crate) claims: Patch,
    pub(crate) header: Patch,
    pub(crate) disclosures: Patch,
    pub(crate) shown: Option<Several<String>>,

    pub(crate) issuer: Option<String>,
    pub(crate) key: Option<String>,
    pub(crate) alg: Option<Algorithm>,
    pub(crate) altered: Patch,
    pub(crate) signature: Option<String>,
    pub(crate) respelt: Option<(TokenPart, Spelling)>,
    pub(crate) suffix: Option<String>,
    pub(crate) withheld: bool,
}

/// One way in which a story may end.
#[apply(
    Option => #[serde(default, skip_serializing_if = "Option::is_none")],
    BTreeMap => #[serde(default, skip_serializing_if = "BTreeMap::is_empty")],
)]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ending {
    /// What it expects of these steps, in place of what they say themselves.
    pub(crate) steps: BTreeMap<String, Verdict>,
    #[serde(flatten)]
    pub(crate) first_thread: ThreadEnding,
    pub(crate) threads: BTreeMap<String, ThreadEnding>,
    pub(crate) warns: BTreeMap<Rule, bool>,
    pub(crate) paid: BTreeMap<String, Share>,
    pub(crate) holds: BTreeMap<String, Share>,
    pub(crate) balances: Option<Several<BTreeMap<String, Sum>>>,
    pub(crate) owed: Option<BTreeMap<String, Sum>>,
}

#[apply(Option => #[serde(default, skip_serializing_if = "Option::is_none")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ThreadEnding {
    pub(crate) state: Option<Several<State>>,
    pub(crate) binding: Option<bool>,
    pub(crate) terms: Option<String>,
    pub(crate) tranches: Option<BTreeMap<String, State>>,
    pub(crate) milestones: Option<BTreeMap<String, Several<State>>>,
    pub(crate) criteria: Option<Vec<bool>>,
    pub(crate) witnessing: Option<String>,
    pub(crate) witnesses: Option<Vec<String>>,
    pub(crate) suspended: Option<bool>,
    pub(crate) erasable: Option<bool>,
}

/// The key of `tranches` for the one that has no name. No milestone's id has brackets.
pub(crate) const WHOLE: &str = "(whole)";

#[apply(Option => #[serde(default, skip_serializing_if = "Option::is_none")])]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Verdict {
    pub(crate) counts: Option<Expected>,
    pub(crate) accepted: Option<Expected>,
}

/// What one holder must have.
#[apply(Option => #[serde(default, skip_serializing_if = "Option::is_none")])]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
pub(crate) enum Share {
    Exactly(Sum),
    Within { at_least: Option<Sum>, at_most: Option<Sum> },
}

impl Step {
    pub(crate) fn new(verb: Verb, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let names = names.into_iter().map(Into::into).collect();
        Self { act: Some(Act { verb, names }), ..Self::default() }
    }

    pub(crate) fn surely_counts(&self) -> bool {
        self.counts.is_none_or(|counts| counts == Expected::Is(true))
    }
}

impl<T> Several<T> {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T> Default for Several<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> From<OneOrList<T>> for Several<T> {
    fn from(written: OneOrList<T>) -> Self {
        match written {
            OneOrList::List(items) => Self(items),
            OneOrList::One(item) => Self(vec![item]),
        }
    }
}

impl<T: Serialize> Serialize for Several<T> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        match &self.0[..] {
            [item] => item.serialize(output),
            items => FlowSeq(items).serialize(output),
        }
    }
}

impl TryFrom<BTreeMap<Verb, Several<String>>> for Act {
    type Error = &'static str;

    fn try_from(mut verbs: BTreeMap<Verb, Several<String>>) -> Result<Self, Self::Error> {
        match verbs.pop_first() {
            Some((verb, Several(names))) if verbs.is_empty() => Ok(Self { verb, names }),
            _ => Err("a step has exactly one verb"),
        }
    }
}

impl From<Act> for BTreeMap<Verb, Several<String>> {
    fn from(Act { verb, names }: Act) -> Self {
        Self::from([(verb, Several(names))])
    }
}

impl Verb {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Object(object_type) => object_type.name(),
            Self::Call(method) => method,
            Self::Play => "play",
            Self::Wait => "wait",
            Self::Again => "again",
            Self::Beacon => "beacon",
            Self::Status => "status",
            Self::Commitment => "commitment",
            Self::Decide => "decide",
        }
    }
}

impl fmt::Display for Verb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Verb {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        use Verb::*;
        let objects = ObjectType::ALL.iter().copied().map(Object);
        let mut all = objects
            .chain(CALLS.map(Call))
            .chain([Play, Wait, Again, Beacon, Status, Commitment, Decide]);
        all.find(|verb| verb.name() == word).ok_or("expected a verb")
    }
}

impl Expected {
    pub(crate) fn demand(self) -> Option<bool> {
        match self {
            Self::Is(it_is) => Some(it_is),
            Self::Either => None,
        }
    }
}

impl Sum {
    /// `None` if it is no whole number of base units, or too many.
    pub(crate) fn units(&self, decimals: u8) -> Option<u128> {
        match self {
            Self::Decimal(amount) => amount.to_units(decimals),
            Self::Units(units) => Some(*units),
        }
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Decimal(amount) => amount.fmt(f),
            Self::Units(1) => f.write_str("1 unit"),
            Self::Units(units) => write!(f, "{units} units"),
        }
    }
}

impl FromStr for Sum {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.strip_suffix(" units").or(text.strip_suffix(" unit")) {
            Some(units) => units.parse().map(Self::Units).or(Err("expected under 2^128 units")),
            None => text.parse().map(Self::Decimal).or(Err("expected an amount")),
        }
    }
}

fn basis_points(per_cent: &str) -> Option<u128> {
    per_cent.parse::<Amount>().ok()?.to_units(2).filter(|points| *points <= 100_000)
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", Amount::from_units(self.0, 2))
    }
}

impl FromStr for Percent {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.strip_suffix('%').and_then(basis_points).map(Self).ok_or("expected a percentage")
    }
}

impl Split {
    pub(crate) const RELEASE: Self = Self { release: 10_000, refund: 0 };
    pub(crate) const REFUND: Self = Self { release: 0, refund: 10_000 };

    pub(crate) fn members(self) -> Value {
        serde_json::json!({"release_bps": self.release, "refund_bps": self.refund})
    }
}

impl fmt::Display for Split {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", Amount::from_units(self.release, 2), Amount::from_units(self.refund, 2))
    }
}

impl FromStr for Split {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (release, refund) = text.split_once('/').unwrap_or_default();
        match (basis_points(release), basis_points(refund)) {
            (Some(release), Some(refund)) => Ok(Self { release, refund }),
            _ => Err("expected a split, such as 70/30"),
        }
    }
}
