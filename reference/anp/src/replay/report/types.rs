//! What a replay found. Serialized, it is the result of the harness's `replay`.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::books::Balance;
use super::spending::{self, Overspend, Spend};
use crate::replay::lower::Verdict;
use crate::rules::{Refusal, Rule};
use crate::values::{Did, Digest, State, Time};

/// The outcome of replaying a History.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Replay {
    /// One for each ledger entry.
    pub entries: Vec<EntryReport>,
    /// Every Thread in which something counted, in the order in which they opened.
    pub threads: Vec<ThreadReport>,
    /// Where every unit that was deposited now is.
    pub balances: Vec<Balance>,
    /// The arbiters' fees that each loser could not cover (§10.3).
    pub deficits: Vec<Balance>,
    /// Every Thread's warnings together.
    pub warnings: Vec<Rule>,
    /// What was handed in and cannot be used. Each place is a JSON Pointer into the History.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "with_places")]
    pub unusable: Vec<Refusal>,
    /// What may not be as it was meant, such as an Object that nothing anchors. Placed likewise.
    #[serde(skip)]
    pub remarks: Vec<Refusal>,
    /// The entries and the deadlines that passed, in order and in words.
    #[serde(skip)]
    pub timeline: Vec<Moment>,
    #[serde(skip)]
    pub(super) spends: Vec<Spend>,
    #[serde(skip)]
    pub(super) promises: Vec<Spend>,
}

impl Replay {
    /// The Principal's own accounting: each agreement that took an Agent past its aggregate cap.
    /// It is complete only if the History holds all of that Agent's Threads.
    pub fn overspending(&self) -> Vec<Overspend> {
        spending::overspending(&self.spends)
    }

    /// The same, if every assent that still awaits another's came to bind.
    #[doc(hidden)]
    pub fn overpromising(&self) -> Vec<Overspend> {
        spending::overspending(&self.promises)
    }
}

fn with_places<S: Serializer>(refusals: &[Refusal], output: S) -> Result<S::Ok, S::Error> {
    let placed =
        |it: &Refusal| json!({"place": it.place(), "reason": it.rule(), "detail": it.detail()});
    output.collect_seq(refusals.iter().map(placed))
}

/// What became of one ledger entry.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct EntryReport {
    /// Whether it counted when it was made. Nothing later changes this.
    pub counted: bool,
    /// Why not.
    #[serde(flatten)]
    pub refusal: Option<Refusal>,
    /// For an anchor with a call: whether the contract took the call, which it may do regardless.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accepted: Option<bool>,
    /// For a counted anchor: whether its Object is shown to have reached the other parties (§6.4).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delivered: Option<bool>,
    /// For a completion assert under acceptance criteria: whether its evidence meets them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub criteria_met: Option<bool>,
    /// Advice that it does not follow.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Rule>,
}

impl EntryReport {
    pub(super) fn of(refusal: Option<Refusal>) -> Self {
        Self {
            counted: refusal.is_none(),
            refusal,
            accepted: None,
            delivered: None,
            criteria_met: None,
            warnings: Vec::new(),
        }
    }
}

/// Where one Thread stands at the History's `now`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ThreadReport {
    /// Its id.
    pub thread_ref: String,
    /// Its state; in a notary's Thread, that of the attestation at the head.
    pub state: State,
    /// The anchored hash of its head.
    pub head: Digest,
    /// Whether no window is open and no money is held, so that its Objects may be erased (§12).
    pub erasable: bool,
    /// For an agreement: whether the parties are bound by it now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub binding: Option<bool>,
    /// For an agreement: the hash of the Object whose terms are on the table, or in force.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub terms: Option<Digest>,
    /// The acceptance criteria of those terms, their own first and then each milestone's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub criteria: Vec<CriterionReport>,
    /// Its tranches, once it is EXECUTED.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tranches: Vec<TrancheReport>,
    /// For an attestation: `observed` or `relayed` (§8.1).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub witnessing: Option<String>,
    /// For an attestation: whether a status list suspends it now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suspended: Option<bool>,
    /// For an attestation: who is invited to witness it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub witnesses: Vec<Did>,
    /// Advice that it does not follow.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Rule>,
    /// Who can do what next, and by when, in words.
    #[serde(skip)]
    pub next_steps: Vec<String>,
}

/// Whether any attestation in the History meets one acceptance criterion.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CriterionReport {
    /// The milestone that it belongs to, if not to the terms as a whole.
    pub milestone: Option<String>,
    /// Whether one does.
    pub met: bool,
    /// The first that does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<Digest>,
    /// Why none could, if its kind is unknown or what it pins cannot be used.
    #[serde(flatten)]
    pub refusal: Option<Refusal>,
}

impl CriterionReport {
    pub(super) fn of((milestone, verdict): (Option<String>, Verdict)) -> Self {
        let (by, refusal) = (verdict.clone().ok().flatten(), verdict.err());
        Self { milestone, met: by.is_some(), by, refusal }
    }
}

/// Where one tranche of an escrow stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TrancheReport {
    /// Its milestone, or `None` for the escrow as a whole.
    pub milestone: Option<String>,
    /// Its phase.
    pub state: State,
}

/// One line of the timeline. Its words are for people, may change, and quote the History.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moment {
    /// When it happened.
    pub time: Time,
    /// The index of its ledger entry, or `None` if a deadline passed.
    pub entry: Option<usize>,
    /// The Thread that it concerns, if any.
    pub thread_ref: Option<String>,
    /// What happened.
    pub what: String,
    /// What came of it, such as who was paid what.
    pub effects: Vec<String>,
    /// That Thread's state afterwards.
    pub state: Option<State>,
}

impl Moment {
    pub(super) fn of_entry(index: usize, time: Time) -> Self {
        Self {
            time,
            entry: Some(index),
            thread_ref: None,
            what: String::new(),
            effects: Vec::new(),
            state: None,
        }
    }
}
