//! The bare settlement contract, driven by calls (§10.1). Nothing here is signed.

use serde::Serialize;

use super::report::{Balance, Books};
use crate::history::{Calls, Names, Profile};
use crate::machine::{Entry, Ledger};
use crate::rules::{Refusal, Rulebook};

/// What the contract made of its calls.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SettlementReport {
    /// One for each call.
    pub calls: Vec<CallReport>,
    /// Where every unit that was deposited now is.
    pub balances: Vec<Balance>,
    /// The arbiters' fees that each loser could not cover (§10.3).
    pub deficits: Vec<Balance>,
}

/// What became of one call.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CallReport {
    /// Whether the contract took it.
    pub accepted: bool,
    /// Why not.
    #[serde(flatten)]
    pub refusal: Option<Refusal>,
}

impl Calls {
    /// Makes each call in turn.
    pub fn settle(&self) -> SettlementReport {
        self.settle_with_rulebook(&Rulebook::STANDARD)
    }

    /// The same under other rules than the standard ones.
    pub fn settle_with_rulebook(&self, rules: &Rulebook) -> SettlementReport {
        let mut ledger =
            Ledger::new(self.profile.as_ref().map(Profile::options).unwrap_or_default());
        let (mut names, mut books, mut calls) = (Names::default(), Books::default(), Vec::new());
        let mut rulings = self.rulings.iter().peekable();
        for wire in &self.calls {
            let mut events = Vec::new();
            while let Some(ruling) = rulings.next_if(|it| it.timestamp <= wire.timestamp) {
                let anchor = ruling.lower(&mut names);
                ledger.step(Entry::Anchor(&anchor, None), ruling.timestamp, rules, &mut events);
            }
            let call = wire.lower(&mut names);
            let outcome = ledger.step(Entry::Call(&call), wire.timestamp, rules, &mut events);
            books.note(call.escrow, &events, &ledger);
            let refusal = outcome.call.and_then(Result::err).filter(|it| rules.reports(it));
            calls.push(CallReport { accepted: refusal.is_none(), refusal });
        }
        SettlementReport {
            calls,
            balances: books.balances(&ledger, &names),
            deficits: books.deficits(&names),
        }
    }
}
