//! A concluded negotiation, and what may be paid under it.

use serde::{Deserialize, Serialize, Serializer};

use super::message::name;
use crate::machine::{Charge, Deal, check_mandate};
use crate::spelling::integer;
use crate::{
    Digest, Item, KeyId, Order, Price, Receipt, Received, Refusal, Rulebook, SigningKey, Terms,
    UnixTime,
};

/// Terms that both sides signed. Only a [`Negotiation`](crate::Negotiation) makes one.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Agreement {
    #[serde(rename = "id", serialize_with = "id_of")]
    pub(super) deal: Deal<Digest>,
    pub(super) buyer: KeyId,
    pub(super) seller: KeyId,
    pub(super) item: Item,
    pub(super) terms: Terms,
    pub(super) chain: Vec<Received>,
    #[serde(skip)]
    pub(super) rules: Rulebook,
}

impl Agreement {
    /// The hash of its last accept, which covers the whole chain.
    pub fn id(&self) -> Digest {
        self.deal.id
    }

    /// Who made the offer.
    pub fn buyer(&self) -> KeyId {
        self.buyer
    }

    /// Who received it.
    pub fn seller(&self) -> KeyId {
        self.seller
    }

    /// What is bought.
    pub fn item(&self) -> &Item {
        &self.item
    }

    /// On which terms.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// Every message that led to it.
    pub fn chain(&self) -> &[Received] {
        &self.chain
    }

    /// Whether the buyer's `mandate` covers it at `now`.
    pub fn check_against_mandate(&self, mandate: &Mandate, now: UnixTime) -> Result<(), Refusal> {
        check_mandate(mandate, self.terms.price, now, &self.rules)
    }

    /// Whether `order` is its buyer's, for its price, and still good at `now`.
    pub fn check_order(&self, order: &Order, now: UnixTime) -> Result<(), Refusal> {
        let charge = Charge {
            agreement: order.agreement(),
            payer: name(order.payer()),
            payee: name(order.payee()),
            price: order.price(),
            expires: order.expires(),
        };
        self.deal.check(&charge, now, &self.rules)
    }

    /// Checks `order`, and signs the seller's receipt for it. A payment [`Log`](crate::Log) takes
    /// one receipt for an agreement.
    pub fn settle(
        &self,
        order: Order,
        seller: &SigningKey,
        now: UnixTime,
    ) -> Result<Receipt, Refusal> {
        self.check_order(&order, now)?;
        Receipt::sign(seller, order, now)
    }
}

fn id_of<S: Serializer>(deal: &Deal<Digest>, output: S) -> Result<S::Ok, S::Error> {
    deal.id.serialize(output)
}

/// What a person lets their agent spend on one deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Mandate {
    /// The highest price.
    pub cap: Price,
    /// From when it covers nothing.
    #[serde(deserialize_with = "integer")]
    pub expires: UnixTime,
}

impl Mandate {
    /// Up to `cap`, until `expires`.
    pub fn new(cap: Price, expires: UnixTime) -> Self {
        Self { cap, expires }
    }

    /// Whether it lets its holder spend `price` at `now`.
    pub fn covers(&self, price: Price, now: UnixTime) -> Result<(), Refusal> {
        check_mandate(self, price, now, &Rulebook::STANDARD)
    }
}
