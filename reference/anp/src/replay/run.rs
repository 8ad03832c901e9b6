//! The loop.

use super::lower::Lowering;
use super::report::{Replay, Reporter, Taken};
use crate::history::{Content, History, LedgerEntry, Names, Profile};
use crate::machine::deal::ObjectRef;
use crate::machine::thread::Draw;
use crate::machine::{Entry, Ledger};
use crate::rules::{Refusal, Rulebook};
use crate::values::{ObjectType, Time};
use crate::wire::Verifier;

/// Where a History ends, in the machines' own terms, for a model to search on from.
#[doc(hidden)]
pub struct Resumption {
    pub ledger: Ledger,
    pub now: Time,
    pub names: Names,
    /// The Objects that counted, in order.
    pub counted: Vec<(ObjectRef, ObjectType)>,
    pub replay: Replay,
}

impl History {
    /// Derives every Thread's state, in one pass in ledger order.
    pub fn replay(&self) -> Replay {
        self.replay_with_rulebook(&Rulebook::STANDARD)
    }

    /// The same under other rules than the standard ones.
    pub fn replay_with_rulebook(&self, rules: &Rulebook) -> Replay {
        Verifier::with_rulebook(*rules).replay(self)
    }
}

impl Verifier {
    /// Gives what [`History::replay`] does, and is quicker for Histories that have keys in common.
    pub fn replay(&mut self, history: &History) -> Replay {
        self.resume(history).replay
    }

    #[doc(hidden)]
    pub fn resume(&mut self, history: &History) -> Resumption {
        let (rules, now) = (&self.rules.clone(), history.parts.now);
        let mut lowering = Lowering::new(history, rules, self);
        let mut ledger =
            Ledger::new(history.profile.as_ref().map(Profile::options).unwrap_or_default());
        let mut reporter = Reporter::default();
        for entry in &history.parts.ledger {
            lowering.sources.now = entry.time;
            let taken = take(entry, &mut lowering, &mut ledger);
            reporter.entry(entry, taken, &mut lowering, &ledger);
        }

        lowering.sources.now = now;
        let mut events = Vec::new();
        ledger.step(Entry::Wait, now, rules, &mut events);
        let replay = reporter.conclude(&events, &mut lowering, &ledger);
        let counted =
            lowering.links.counted.iter().map(|(object, it)| (*object, it.object_type)).collect();
        Resumption { ledger, now, names: lowering.sources.names, counted, replay }
    }
}

/// Lowers one entry, and has the ledger take it.
pub(super) fn take(entry: &LedgerEntry, lowering: &mut Lowering<'_>, ledger: &mut Ledger) -> Taken {
    let (now, rules, mut events) = (entry.time, lowering.sources.rules, Vec::new());
    let call = entry.call().map(|call| call.lower(&mut lowering.sources.names));
    let (mut stake, mut anchored) = (None, None);
    let verdict: Result<(), Refusal> = match &entry.content {
        Content::Anchor { record, .. } => {
            let (anchor, lowered) = lowering.anchor(record, ledger);
            let outcome =
                ledger.step(Entry::Anchor(&anchor, call.as_ref()), now, rules, &mut events);
            let (verdict, noted) = lowering.note(lowered, anchor, &outcome);
            (stake, anchored) = (outcome.call, Some(noted));
            verdict
        }
        Content::Call(_) => {
            stake = call
                .as_ref()
                .and_then(|call| ledger.step(Entry::Call(call), now, rules, &mut events).call);
            stake.clone().map_or(Ok(()), |stake| stake.map(drop))
        }
        Content::Beacon(value) => {
            let select = |draw: &Draw| lowering.sources.winners(draw, value);
            ledger.step(Entry::Beacon(&select), now, rules, &mut events);
            Ok(())
        }
        Content::Status(change) => lowering.links.require_backed(change, &mut lowering.sources),
        Content::Commitment(commitment) => lowering.sources.open(*commitment).map(drop),
    };
    Taken { verdict, call: call.zip(stake), anchored, events }
}
