//! What to answer to a price.

use serde::{Deserialize, Serialize};

use crate::spelling::MAX_INTEGER;
use crate::{Refusal, Rule, Rulebook};

const WHOLE_BPS: u16 = 10_000;

/// The numbers of a side's [`Limits`](crate::Limits).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Strategy {
    /// Which way it concedes.
    pub role: Role,
    /// Its first price.
    pub opening: u64,
    /// The worst price that it signs.
    pub walk_away: u64,
    /// How much of the gap it gives up in a round.
    pub share_bps: u16,
    /// How many proposals it makes.
    pub max_rounds: u16,
    /// The highest price that a buyer signs unasked.
    pub ask_above: Option<u64>,
}

/// What a side has proposed so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Progress {
    /// How many proposals.
    pub proposals: u16,
    /// The price of the last.
    pub last: Option<u64>,
}

impl Progress {
    /// This, and then a proposal of `amount`.
    pub fn after(self, amount: u64) -> Self {
        Self { proposals: self.proposals.saturating_add(1), last: Some(amount) }
    }
}

/// What a side does in its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// It offers or counters at this price.
    Propose(u64),
    /// It takes the other side's price.
    Accept,
    /// It walks away.
    Reject,
    /// It signs nothing until its person approves this price.
    Ask(u64),
}

impl Strategy {
    /// Refuses numbers that contradict each other.
    pub fn check(&self) -> Result<(), Refusal> {
        let cause = if self.opening.max(self.walk_away) > MAX_INTEGER {
            "a price is above 2^53 - 1"
        } else if !self.role.is_content(self.opening, self.walk_away) {
            match self.role {
                Role::Buyer => "a buyer's opening price is above its walk-away price",
                Role::Seller => "a seller's opening price is below its walk-away price",
            }
        } else if !(1..=WHOLE_BPS).contains(&self.share_bps) {
            "the share to concede is not from 1 to 10000 basis points"
        } else if self.max_rounds == 0 {
            "the number of rounds is 0"
        } else if self.role == Role::Seller && self.ask_above.is_some() {
            "only a buyer asks above a threshold"
        } else {
            return Ok(());
        };
        Err(Refusal::new(Rule::LimitsShape).because(cause))
    }

    /// A buyer's strategy under a mandate. To check only the finished deal would be too late, since
    /// the seller can bind the buyer by accepting any counter.
    pub fn capped(self, cap: u64, rules: &Rulebook) -> Self {
        match rules.has(Rule::MandateBoundsLimits) {
            true => Self { walk_away: self.walk_away.min(cap), ..self },
            false => self,
        }
    }

    /// The buyer's first move.
    pub fn open(&self, rules: &Rulebook) -> Move {
        self.signing(self.opening, Move::Propose(self.opening), rules)
    }

    /// The answer to a proposal of `theirs`. `suits` says that its other terms are acceptable.
    pub fn respond(&self, own: Progress, theirs: u64, suits: bool, rules: &Rulebook) -> Move {
        if !suits && rules.has(Rule::RespondOtherTerms) {
            return Move::Reject;
        }
        let next = own.last.map_or(self.opening, |last| self.concede(last, theirs, rules));
        let rounds_left = self.max_rounds.saturating_sub(own.proposals);
        let is_last_chance = rounds_left <= 1 && rules.has(Rule::RespondLastChance);
        if self.role.is_content(theirs, next) || is_last_chance && self.allows(theirs, rules) {
            self.signing(theirs, Move::Accept, rules)
        } else if rounds_left == 0 && rules.has(Rule::RespondRounds) {
            Move::Reject
        } else {
            self.signing(next, Move::Propose(next), rules)
        }
    }

    fn concede(&self, last: u64, theirs: u64, rules: &Rulebook) -> u64 {
        let share = if rules.has(Rule::RespondConcedes) { self.share_bps } else { 0 };
        let step =
            (u128::from(last.abs_diff(theirs)) * u128::from(share)).div_ceil(WHOLE_BPS.into());
        let step = u64::try_from(step).unwrap_or(u64::MAX);
        let next =
            if theirs > last { last.saturating_add(step) } else { last.saturating_sub(step) };
        if self.allows(next, rules) { next } else { self.walk_away }
    }

    fn allows(&self, amount: u64, rules: &Rulebook) -> bool {
        self.role.is_content(amount, self.walk_away) || !rules.has(Rule::RespondWalkAway)
    }

    /// A counter needs approval as an accept does: the other side can make it binding.
    fn signing(&self, amount: u64, signed: Move, rules: &Rulebook) -> Move {
        let must_ask = self.ask_above.is_some_and(|threshold| amount > threshold);
        if must_ask && rules.has(Rule::RespondAsks) { Move::Ask(amount) } else { signed }
    }
}

/// A side of a negotiation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// It makes the offer, and pays.
    Buyer,
    /// It answers the offer.
    Seller,
}

impl Role {
    /// Whether `amount` is at least as good for this side as `bound`.
    fn is_content(self, amount: u64, bound: u64) -> bool {
        match self {
            Self::Buyer => amount <= bound,
            Self::Seller => amount >= bound,
        }
    }
}
