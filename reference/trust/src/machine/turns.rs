//! Whose turn it is, and what may be said in it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Deal;
use crate::{Price, Refusal, Rule, Rulebook, UnixTime};

/// One negotiation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Machine<N> {
    /// What it takes to agree.
    pub assent: Assent,
    /// Nothing until the offer.
    pub table: Option<Table<N>>,
}

/// What stands after the latest message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Table<N> {
    /// Whether more can be said. It is never `Empty` or `Expired`.
    pub status: Status,
    /// Who made the offer.
    pub buyer: N,
    /// Who received it.
    pub seller: N,
    /// The latest message.
    pub latest: Act<N>,
}

/// What a signed message says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Act<N> {
    /// Its type.
    pub kind: Kind,
    /// The id that its sender chose.
    pub id: N,
    /// The hash of its token.
    pub hash: N,
    /// Its signer.
    pub from: N,
    /// Its addressee.
    pub to: N,
    /// The id of the message that it answers.
    pub in_reply_to: Option<N>,
    /// The hash of the message that it answers.
    pub prev: Option<N>,
    /// What is being bought.
    pub item: N,
    /// Only a reject may have none.
    pub terms: Option<Terms<N>>,
    /// From when it is void.
    pub expires: UnixTime,
}

/// A price, and a name for all else that is proposed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Terms<N> {
    /// The price.
    pub price: Price,
    /// The other terms.
    pub other: N,
}

impl<N: Copy + Eq> Machine<N> {
    /// A negotiation in which nothing has been said.
    pub fn new(assent: Assent) -> Self {
        Self { assent, table: None }
    }

    /// Takes the next message. `is_fresh_id` says that no message taken so far had its id.
    pub fn receive(
        &mut self,
        act: Act<N>,
        is_fresh_id: bool,
        now: UnixTime,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        let latest = self.table.map(|table| table.latest);
        let is_confirming = latest.is_some_and(|latest| latest.kind == Kind::Accept);
        let is_open = self.table.is_none_or(|table| table.status == Status::Open);
        // An accept that awaits confirmation has ended the haggling.
        let reopens = is_confirming && act.kind == Kind::Counter;
        rules.require(Rule::MessageClosed, is_open && !reopens)?;
        rules.require(Rule::MessageOfferFirst, (act.kind == Kind::Offer) == latest.is_none())?;
        let goes_back = latest.is_none_or(|latest| (act.from, act.to) == (latest.to, latest.from));
        rules.require(Rule::MessageParty, goes_back && act.from != act.to)?;
        rules.require(Rule::MessageTurn, act.in_reply_to == latest.map(|latest| latest.id))?;
        rules.require(Rule::MessagePrev, act.prev == latest.map(|latest| latest.hash))?;
        rules.require(Rule::MessageFreshId, is_fresh_id)?;
        rules.require(Rule::MessageUnexpired, now < act.expires)?;
        latest.map_or(Ok(()), |latest| act.check_answers(&latest, now, rules))?;

        let needs_two = self.assent == Assent::Confirmed && rules.has(Rule::AcceptConfirmed);
        let status = match act.kind {
            Kind::Accept if is_confirming || !needs_two => Status::Agreed,
            Kind::Accept | Kind::Offer | Kind::Counter => Status::Open,
            Kind::Reject => Status::Rejected,
        };
        let (buyer, seller) =
            self.table.map_or((act.from, act.to), |table| (table.buyer, table.seller));
        self.table = Some(Table { status, buyer, seller, latest: act });
        Ok(())
    }

    /// Where it stands at `now`.
    pub fn status(&self, now: UnixTime) -> Status {
        match self.table {
            None => Status::Empty,
            Some(Table { status: Status::Open, latest, .. }) if now >= latest.expires => {
                Status::Expired
            }
            Some(table) => table.status,
        }
    }

    /// What was agreed, if anything was.
    pub fn deal(&self) -> Option<Deal<N>> {
        let Table { buyer, seller, latest, .. } =
            self.table.filter(|table| table.status == Status::Agreed)?;
        Some(Deal { id: latest.hash, buyer, seller, item: latest.item, terms: latest.terms? })
    }
}

impl<N: Copy + Eq> Act<N> {
    fn check_answers(&self, latest: &Self, now: UnixTime, rules: &Rulebook) -> Result<(), Refusal> {
        let in_time = now < latest.expires || self.kind == Kind::Reject;
        rules.require(Rule::MessageAnswersInTime, in_time)?;
        rules.require(Rule::MessageSameItem, self.item == latest.item)?;
        let currency = |act: &Self| act.terms.map(|terms| terms.price.currency);
        match self.kind {
            Kind::Offer | Kind::Counter => {
                rules.require(Rule::MessageSameCurrency, currency(self) == currency(latest))
            }
            Kind::Accept => rules.require(Rule::AcceptExactTerms, self.terms == latest.terms),
            Kind::Reject => Ok(()),
        }
    }
}

/// The type of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// The buyer's first proposal.
    Offer,
    /// A proposal in answer to another.
    Counter,
    /// Assent to the latest proposal.
    Accept,
    /// The end, without a deal.
    Reject,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Offer => "offer",
            Self::Counter => "counter",
            Self::Accept => "accept",
            Self::Reject => "reject",
        })
    }
}

/// The two readings of an agreement that both sides have signed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Assent {
    /// One side's proposal, and the other's accept.
    #[default]
    Single,
    /// That, and then the proposer's accept too. Until then the proposer may reject.
    Confirmed,
}

/// Where a negotiation stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// There is no offer yet.
    Empty,
    /// The latest message awaits its answer.
    Open,
    /// It has run out, and can only be rejected.
    Expired,
    /// There is an agreement.
    Agreed,
    /// One side walked away.
    Rejected,
}
