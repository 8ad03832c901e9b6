//! The bytes of an input, and how a golden story becomes them.

use anp_reference::machine::Actor;
use anp_reference::{Duration, ObjectType, Time};
use anp_vectors::generate::items;
use serde_json::Value;

use super::{CAST_SIZE, Setup};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Act(ObjectType),
    Call(Method),
    Beacon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    Open,
    Fund,
    ApproveAdjustment,
    Adjust,
    ApproveSettlement,
    Settle,
    Assert,
    Dispute,
    Post,
    Slash,
    Release,
    Challenge,
    Resolve,
    Finalize,
}

const METHODS: [(&str, Method); 14] = [
    ("escrow.open", Method::Open),
    ("escrow.fund", Method::Fund),
    ("escrow.approve_adjustment", Method::ApproveAdjustment),
    ("escrow.adjust", Method::Adjust),
    ("escrow.approve_settlement", Method::ApproveSettlement),
    ("escrow.settle", Method::Settle),
    ("record.assert", Method::Assert),
    ("record.dispute", Method::Dispute),
    ("bond.post", Method::Post),
    ("bond.slash", Method::Slash),
    ("bond.release", Method::Release),
    ("status.challenge", Method::Challenge),
    ("status.resolve", Method::Resolve),
    ("status.finalize", Method::Finalize),
];

/// Every type of Object, every method, and a beacon.
pub(crate) const MOVES: usize = ObjectType::ALL.len() + METHODS.len() + 1;

/// Seconds before a step. Every window is a day or an hour, so these land on and around their ends.
const WAITS: [u32; 8] = [0, 1, 1800, 3599, 3600, 86_399, 86_400, 8 * 86_400];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(crate) what: Move,
    pub(crate) wait: Duration,
    /// Someone other than the usual one.
    pub(crate) by: Option<Actor>,
    /// Which milestone it is about, or which party is meant.
    pub(crate) which: u8,
    /// How it departs from the usual.
    pub(crate) twist: u8,
}

pub(crate) fn read(input: &[u8]) -> Option<(Setup, impl Iterator<Item = Step>)> {
    let (setup, steps) = input.split_first_chunk()?;
    let step = |&[what, timing, which, twist]: &[u8; 4]| {
        let what = usize::from(what) % MOVES;
        let call = what.checked_sub(ObjectType::ALL.len()).and_then(|index| METHODS.get(index));
        let act = ObjectType::ALL.get(what).copied().map(Move::Act);
        Step {
            what: act.or(call.map(|(_, method)| Move::Call(*method))).unwrap_or(Move::Beacon),
            wait: Duration::seconds(WAITS[usize::from(timing % 8)]),
            by: u32::from(timing / 8).checked_sub(32 - CAST_SIZE).map(Actor),
            which,
            twist,
        }
    };
    Some((Setup::new(*setup), steps.as_chunks().0.iter().map(step)))
}

/// The outline of each story: its kinds of step, their waits and their milestones. Half get the
/// plainest setup, and the others a variety.
pub(crate) fn seeds(stories: impl Iterator<Item = Value>) -> Vec<Vec<u8>> {
    let seed = |(number, story): (usize, Value)| {
        let setup = if number % 2 == 0 {
            [0; 6]
        } else {
            [0, 0, number / 2, number / 6, number / 10, number / 14]
        };
        let mut seed = setup.map(|choice| choice as u8).to_vec();
        let mut clock = None;
        for entry in items(&story["ledger"]).chain(items(&story["calls"])) {
            let call = entry.get("call").unwrap_or(entry);
            let types = ObjectType::ALL.iter().map(|object_type| object_type.name());
            let name = entry["anchor"].get("object_type").unwrap_or(&call["method"]);
            let what = types
                .chain(METHODS.map(|(name, _)| name))
                .take_while(|known| name != known)
                .count();

            let stamp = entry["anchor"].get("timestamp").unwrap_or(&call["timestamp"]);
            let time = stamp.as_str().and_then(|stamp| stamp.parse::<Time>().ok());
            let gap = time.zip(clock).map(|(time, clock)| time - clock).unwrap_or_default();
            clock = time.or(clock);
            let wait = WAITS.iter().rposition(|wait| Duration::seconds(*wait) <= gap).unwrap_or(0);

            let milestone = call.get("milestone").unwrap_or(&call["outcome"]["milestone"]);
            let which = u8::from(milestone.is_string()) + u8::from(milestone == "final");
            seed.extend([
                what as u8,
                wait as u8,
                which,
                u8::from(call["claim"] == "non_performance"),
            ]);
        }
        seed
    };
    stories.enumerate().map(seed).collect()
}
