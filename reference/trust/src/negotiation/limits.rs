//! What a person lets their agent sign, and what it therefore answers.

use anp_reference::json;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::machine::{Move, Strategy, check_mandate};
use crate::{
    Currency, Kind, Mandate, Negotiation, Price, Refusal, Reply, Role, Rule, Rulebook, Status,
    Terms, UnixTime,
};

/// One side's limits. Amounts are in minor units of `currency`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Limits {
    /// Which side.
    pub role: Role,
    /// Its first price.
    pub opening: u64,
    /// The worst price that it signs.
    pub walk_away: u64,
    /// The only currency that it deals in.
    pub currency: Currency,
    /// How much of the gap it gives up in a round, in basis points. Half by default.
    #[serde(default = "half")]
    pub share_bps: u16,
    /// How many proposals it makes. Five by default.
    #[serde(default = "five")]
    pub max_rounds: u16,
    /// The highest price that a buyer signs without asking its person.
    pub ask_above: Option<u64>,
    /// Terms besides the price that a deal must have.
    #[serde(default)]
    pub terms: Map<String, Value>,
    /// The names of further terms that the other side may set as it likes. Any other is rejected.
    #[serde(default)]
    pub open_terms: Vec<String>,
}

fn half() -> u16 {
    5000
}

fn five() -> u16 {
    5
}

impl Limits {
    /// Limits on the price alone, with the default pace.
    pub fn new(role: Role, opening: u64, walk_away: u64, currency: Currency) -> Self {
        Self {
            role,
            opening,
            walk_away,
            currency,
            share_bps: half(),
            max_rounds: five(),
            ask_above: None,
            terms: Map::new(),
            open_terms: Vec::new(),
        }
    }

    /// Refuses limits that contradict themselves.
    pub fn check(&self) -> Result<(), Refusal> {
        if self.terms.contains_key("price") {
            return Err(Refusal::new(Rule::LimitsShape).because("the price is not a fixed term"));
        }
        self.strategy().check()
    }

    /// A buyer's limits, narrowed so that it signs nothing that `mandate` does not cover. It is
    /// refused if not even the opening price is covered at `now`.
    pub fn within(self, mandate: &Mandate, now: UnixTime) -> Result<Self, Refusal> {
        self.within_with_rulebook(mandate, now, &Rulebook::STANDARD)
    }

    /// The same under other rules than the standard ones.
    pub fn within_with_rulebook(
        self,
        mandate: &Mandate,
        now: UnixTime,
        rules: &Rulebook,
    ) -> Result<Self, Refusal> {
        if self.role != Role::Buyer {
            return Err(Refusal::new(Rule::LimitsShape).because("only a buyer has a mandate"));
        }
        check_mandate(mandate, self.price(self.opening), now, rules)?;
        Ok(Self { walk_away: self.strategy().capped(mandate.cap.amount, rules).walk_away, ..self })
    }

    /// The terms of a buyer's [offer](crate::Message::offer).
    pub fn opening_terms(&self) -> Terms {
        Terms { price: self.price(self.opening), other: self.terms.clone() }
    }

    /// What this side does next, or `None` if the negotiation is over or it is not its turn.
    pub fn respond(
        &self,
        negotiation: &Negotiation,
        now: UnixTime,
    ) -> Result<Option<Response>, Refusal> {
        self.check()?;
        let (strategy, rules) = (self.strategy(), &negotiation.rules);
        // The sides alternate, and the buyer begins.
        let first_turn = usize::from(self.role == Role::Seller);
        if negotiation.messages.len() % 2 != first_turn {
            return Ok(None);
        }
        let Some(latest) = negotiation.latest() else {
            return Ok(Some(match strategy.open(rules) {
                Move::Ask(amount) => Response::Ask(self.price(amount)),
                _ => Response::Offer(self.opening_terms()),
            }));
        };
        let theirs = match (negotiation.status(now), latest.terms()) {
            (Status::Open, Some(terms)) => terms,
            (Status::Expired, _) => return Ok(Some(Response::Send(Reply::Reject))),
            _ => return Ok(None),
        };

        let own = negotiation.progress.get(first_turn).copied().unwrap_or_default();
        Ok(Some(match strategy.respond(own, theirs.price.amount, self.suits(theirs), rules) {
            Move::Accept => Response::Send(Reply::Accept),
            Move::Reject => Response::Send(Reply::Reject),
            // An accept that awaits confirmation cannot be countered.
            Move::Propose(_) if latest.kind() == Kind::Accept => Response::Send(Reply::Reject),
            Move::Propose(amount) => {
                let terms = Terms { price: self.price(amount), other: theirs.other.clone() };
                Response::Send(Reply::Counter(terms))
            }
            Move::Ask(amount) => Response::Ask(self.price(amount)),
        }))
    }

    fn suits(&self, terms: &Terms) -> bool {
        let has = |(name, ours): (&String, &Value)| {
            terms.other.get(name).map(json::canonical) == Some(json::canonical(ours))
        };
        let is_known = |name| self.terms.contains_key(name) || self.open_terms.contains(name);
        terms.price.currency == self.currency
            && self.terms.iter().all(has)
            && terms.other.keys().all(is_known)
    }

    fn strategy(&self) -> Strategy {
        let Self { role, opening, walk_away, share_bps, max_rounds, ask_above, .. } = *self;
        Strategy { role, opening, walk_away, share_bps, max_rounds, ask_above }
    }

    fn price(&self, amount: u64) -> Price {
        Price { amount, currency: self.currency }
    }
}

/// What a side does in its turn.
#[derive(Clone, Debug, PartialEq)]
pub enum Response {
    /// It opens with an [offer](crate::Message::offer) of these terms.
    Offer(Terms),
    /// It [signs](Negotiation::sign_reply) this.
    Send(Reply),
    /// It signs nothing until its person approves this price. Then raise
    /// [`ask_above`](Limits::ask_above) to it, and respond again.
    Ask(Price),
}
