//! The buyer's side: it haggles within its person's limits and mandate.

use std::io;

use agent_trust::{
    Agreement, Item, Limits, Mandate, Message, Negotiation, Price, Refusal, Response, Role,
    SigningKey, Status, UnixTime,
};

use crate::client::bad_reply;
use crate::protocol::LIFETIME;
use crate::{BuyerError, Client, now};

/// An agent that buys for a person.
#[derive(Debug)]
pub struct Buyer {
    key: SigningKey,
    limits: Limits,
    mandate: Option<Mandate>,
}

/// Whom a [`Buyer`] answers to.
pub trait Person {
    /// Whether the buyer may sign `price`, which is above the threshold in its limits.
    fn approves(&mut self, price: Price) -> io::Result<bool>;

    /// Keeps the negotiation, which has one more message. One of the buyer's own is sent only after
    /// this returns, so nothing that could bind the person goes unrecorded.
    fn record(&mut self, negotiation: &Negotiation) -> io::Result<()>;

    /// Whether they have called the haggling off. From then on nothing is signed, or sent again.
    fn has_cancelled(&self) -> bool {
        false
    }
}

/// How haggling ended.
///
/// Without a deal, a dishonest seller can still disown its own replies and accept one of the buyer's
/// proposals until that expires. Each was within the buyer's limits, and none pays without an order.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// There is a deal.
    Agreed(Box<Agreement>),
    /// One side walked away.
    Rejected,
    /// The next step was to sign this price, and the person did not approve it.
    NeedsApproval(Price),
    /// The mandate stood in the way, for this reason.
    OverMandate(Refusal),
    /// The person called it off.
    Cancelled,
}

impl Buyer {
    /// A buyer that keeps to `limits`, read as a buyer's, and to `mandate` if it has one.
    pub fn new(
        key: SigningKey,
        mut limits: Limits,
        mandate: Option<Mandate>,
    ) -> Result<Self, Refusal> {
        limits.role = Role::Buyer;
        limits.check().map(|()| Self { key, limits, mandate })
    }

    /// Haggles with `seller` over `item`, until one side accepts or gives up.
    ///
    /// After an error, the last proposal that was recorded can still be accepted until it expires,
    /// which is within five minutes.
    pub fn haggle(
        &self,
        seller: &Client,
        item: &Item,
        person: &mut impl Person,
    ) -> Result<Outcome, BuyerError> {
        let (mut negotiation, mut id, mut limits) = (Negotiation::new(), None, self.limits.clone());
        loop {
            if person.has_cancelled() {
                return Ok(Outcome::Cancelled);
            }
            let now = now();
            if let Some(mandate) = &self.mandate {
                limits = match limits.within(mandate, now) {
                    Ok(limits) => limits,
                    Err(refusal) => return Ok(Outcome::OverMandate(refusal)),
                };
            }
            let message = match limits.respond(&negotiation, now)? {
                Some(Response::Offer(terms)) => {
                    let (to, item) = (seller.seller(), item.clone());
                    Message::offer(&self.key, to, &fresh_id()?, item, terms, self.expiry(now))?
                }
                Some(Response::Send(reply)) => {
                    negotiation.sign_reply(&self.key, reply, self.expiry(now))?
                }
                Some(Response::Ask(price))
                    if person.approves(price).map_err(BuyerError::Person)? =>
                {
                    limits.ask_above = Some(price.amount);
                    continue;
                }
                Some(Response::Ask(price)) => return Ok(Outcome::NeedsApproval(price)),
                None => return Err(bad_reply("it neither answers nor ends the negotiation")),
            };
            negotiation.receive(message.clone(), now)?;
            person.record(&negotiation).map_err(BuyerError::Person)?;

            let Some(reply) = seller.send(&message, id, &|| person.has_cancelled())? else {
                return Ok(Outcome::Cancelled);
            };
            id = Some(reply.negotiation_id);
            if let Some(token) = reply.token.filter(|_| negotiation.status(now) == Status::Open) {
                let answer = Message::verify(token).map_err(bad_reply)?;
                negotiation.receive(answer, crate::now()).map_err(bad_reply)?;
                person.record(&negotiation).map_err(BuyerError::Person)?;
            }
            if let Some(outcome) = self.outcome(&negotiation, now) {
                return Ok(outcome);
            }
        }
    }

    /// The seller can accept a proposal until it expires, so none outlives the mandate.
    fn expiry(&self, now: UnixTime) -> UnixTime {
        self.mandate.map_or(UnixTime::MAX, |mandate| mandate.expires).min(now + LIFETIME)
    }

    fn outcome(&self, negotiation: &Negotiation, now: UnixTime) -> Option<Outcome> {
        if let Some(agreement) = negotiation.agreement() {
            // The limits were narrowed to the mandate at `now`, so it covers whatever they signed.
            return Some(Outcome::Agreed(agreement.into()));
        }
        if negotiation.status(now) != Status::Rejected {
            return None;
        }
        // The mandate is to blame if the seller's last price was one that the limits alone allow.
        let sellers = negotiation.messages().skip(1).step_by(2).filter_map(Message::terms);
        let asked = sellers.last().map(|terms| terms.price);
        let allowed = asked.filter(|price| price.amount <= self.limits.walk_away);
        let refusal =
            allowed.zip(self.mandate).and_then(|(price, mandate)| mandate.covers(price, now).err());
        Some(refusal.map_or(Outcome::Rejected, Outcome::OverMandate))
    }
}

/// Without it, an offer like an earlier one in the same second would be taken for a repeat.
fn fresh_id() -> Result<String, BuyerError> {
    let mut bytes = [0; 12];
    getrandom::fill(&mut bytes).map_err(|error| BuyerError::NoRandomness(error.to_string()))?;
    Ok(hex::encode(bytes))
}
