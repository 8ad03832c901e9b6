//! Payments. The payer signs an order and the payee a receipt for it, so neither can invent one.

use serde::{Deserialize, Serialize};

use crate::spelling::integer;
use crate::token::{self, Token};
use crate::{Agreement, Digest, KeyId, Price, Refusal, Rule, Rulebook, SigningKey, UnixTime};

/// A request to be charged under an agreement, whose signature holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    token: Token,
    payload: OrderPayload,
}

impl Order {
    /// Offers to pay `price` under `agreement`. Only the agreed price will be taken.
    pub fn sign(
        key: &SigningKey,
        agreement: &Agreement,
        price: Price,
        expires: UnixTime,
    ) -> Result<Self, Refusal> {
        let (from, to, agreement) = (key.id(), agreement.seller(), agreement.id());
        Self::verify(token::sign(&OrderPayload { from, to, agreement, price, expires }, key))
    }

    /// Reads a token as it was received.
    pub fn verify(token: impl AsRef<[u8]>) -> Result<Self, Refusal> {
        Self::verify_with_rulebook(token.as_ref(), &Rulebook::STANDARD)
    }

    /// The same under other rules than the standard ones.
    pub fn verify_with_rulebook(token: &[u8], rules: &Rulebook) -> Result<Self, Refusal> {
        Token::verify(token, rules).map(|(token, payload)| Self { token, payload })
    }

    /// What to send.
    pub fn token(&self) -> &str {
        &self.token.text
    }

    /// Who pays.
    pub fn payer(&self) -> KeyId {
        self.payload.from
    }

    /// Who is paid.
    pub fn payee(&self) -> KeyId {
        self.payload.to
    }

    /// The [id](Agreement::id) of the agreement.
    pub fn agreement(&self) -> Digest {
        self.payload.agreement
    }

    /// How much.
    pub fn price(&self) -> Price {
        self.payload.price
    }

    /// From when it can no longer be charged.
    pub fn expires(&self) -> UnixTime {
        self.payload.expires
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct OrderPayload {
    from: KeyId,
    to: KeyId,
    agreement: Digest,
    price: Price,
    #[serde(deserialize_with = "integer")]
    expires: UnixTime,
}

impl token::Payload for OrderPayload {
    const CONTEXT: &'static str = "order/0.1";

    fn signer(&self) -> KeyId {
        self.from
    }
}

/// A payee's word that an order was paid: the record of a payment ledger. Both signatures hold.
#[derive(Clone, Debug, PartialEq)]
pub struct Receipt {
    token: Token,
    order: Order,
    at: UnixTime,
}

impl Receipt {
    pub(crate) fn sign(key: &SigningKey, order: Order, at: UnixTime) -> Result<Self, Refusal> {
        let payload = ReceiptPayload { from: key.id(), order: order.token.text, at };
        Self::verify(token::sign(&payload, key))
    }

    /// Reads a token as it was received.
    pub fn verify(token: impl AsRef<[u8]>) -> Result<Self, Refusal> {
        Self::verify_with_rulebook(token.as_ref(), &Rulebook::STANDARD)
    }

    /// The same under other rules than the standard ones.
    pub fn verify_with_rulebook(token: &[u8], rules: &Rulebook) -> Result<Self, Refusal> {
        let (token, ReceiptPayload { from, order, at }) = Token::verify(token, rules)?;
        let order = Order::verify_with_rulebook(order.as_bytes(), rules)
            .map_err(|refusal| refusal.at("its order"))?;
        rules.require(Rule::ReceiptPayee, from == order.payee())?;
        Ok(Self { token, order, at })
    }

    /// What to send or store.
    pub fn token(&self) -> &str {
        &self.token.text
    }

    /// What was paid, by whom and to whom.
    pub fn order(&self) -> &Order {
        &self.order
    }

    /// When, in the payee's word.
    pub fn at(&self) -> UnixTime {
        self.at
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ReceiptPayload {
    from: KeyId,
    order: Box<str>,
    #[serde(deserialize_with = "integer")]
    at: UnixTime,
}

impl token::Payload for ReceiptPayload {
    const CONTEXT: &'static str = "receipt/0.1";

    fn signer(&self) -> KeyId {
        self.from
    }
}
