//! The bare settlement contract, driven by calls in JSON (§10.1). Nothing here is signed.

mod books;
mod wire;

use serde::Serialize;
use serde_json::Value;

pub(crate) use books::Books;
pub use books::{Balance, Holder};
pub(crate) use wire::{WireCall, WireDirective, WireRuling};

use crate::history::require_in_order;
use crate::names::Names;
use crate::{Profile, Refusal, Registry, Rule, Rulebook, json};

/// Calls to the escrow and bond contract, each with its sender and time.
#[derive(Debug)]
pub struct Calls {
    calls: Vec<WireCall>,
    rulings: Vec<WireRuling>,
    profile: Option<Profile>,
}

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
    /// Reads `{"calls": […], "rulings": […], "profile": …}`, or refuses it with a pointer to the fault.
    pub fn read(input: &Value) -> Result<Self, Refusal> {
        Registry::standard()?.validate("harness/calls.json", input, Rule::HistoryShape)?;
        let calls: Vec<WireCall> =
            json::typed(input.get("calls").unwrap_or(&Value::Null), Rule::HistoryShape)
                .map_err(|refusal| refusal.at("/calls"))?;
        require_in_order("/calls", calls.iter().map(|call| call.timestamp))?;
        let rulings: Option<Vec<WireRuling>> =
            json::typed(input.get("rulings").unwrap_or(&Value::Null), Rule::HistoryShape)
                .map_err(|refusal| refusal.at("/rulings"))?;
        let rulings = rulings.unwrap_or_default();
        require_in_order("/rulings", rulings.iter().map(|ruling| ruling.timestamp))?;
        Ok(Self { calls, rulings, profile: Profile::of(input)? })
    }

    /// Makes each call in turn.
    pub fn settle(&self) -> SettlementReport {
        self.settle_with_rulebook(&Rulebook::STANDARD)
    }

    /// The same under other rules than the standard ones.
    pub fn settle_with_rulebook(&self, rules: &Rulebook) -> SettlementReport {
        let (mut names, mut books) = (Names::default(), Books::new(self.profile.as_ref()));
        let mut rulings = self.rulings.iter().peekable();
        let mut make = |wire: &WireCall| {
            while let Some(ruling) = rulings.next_if(|it| it.timestamp <= wire.timestamp) {
                ruling.tell(&mut books.contract, &mut names);
            }
            let refusal = books.call(&wire.lower(&mut names), wire.timestamp, rules).err();
            CallReport { accepted: refusal.is_none(), refusal }
        };
        let calls = self.calls.iter().map(&mut make).collect();
        SettlementReport {
            calls,
            balances: books.balances(&names),
            deficits: books.deficits(&names),
        }
    }
}
