//! The signed messages of a negotiation.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::machine::{self, Act};
use crate::spelling::integer;
use crate::token::{self, Token};
use crate::{Digest, KeyId, Kind, Price, Refusal, Rule, Rulebook, SigningKey, UnixTime};

const MAX_ID_BYTES: usize = 128;

/// A message whose signature holds. Whether it is in turn is for a
/// [`Negotiation`](crate::Negotiation) to say.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    token: Token,
    pub(super) payload: Payload,
}

impl Message {
    /// Opens a negotiation as its buyer. A fresh `id` tells it from an earlier, equal offer.
    pub fn offer(
        key: &SigningKey,
        seller: KeyId,
        id: &str,
        item: Item,
        terms: Terms,
        expires: UnixTime,
    ) -> Result<Self, Refusal> {
        let payload = Payload {
            kind: Kind::Offer,
            id: id.into(),
            from: key.id(),
            to: seller,
            in_reply_to: None,
            prev: None,
            item,
            terms: Some(terms),
            expires,
        };
        Self::sign(&payload, key)
    }

    pub(super) fn sign(payload: &Payload, key: &SigningKey) -> Result<Self, Refusal> {
        // It would be written over the price itself.
        if payload.terms.as_ref().is_some_and(|terms| terms.other.contains_key("price")) {
            return Err(
                Refusal::new(Rule::TokenPayload).because("the other terms have a price too")
            );
        }
        Self::verify(token::sign(payload, key))
    }

    /// Reads a token as it was received.
    pub fn verify(token: impl AsRef<[u8]>) -> Result<Self, Refusal> {
        Self::verify_with_rulebook(token.as_ref(), &Rulebook::STANDARD)
    }

    /// The same under other rules than the standard ones.
    pub fn verify_with_rulebook(token: &[u8], rules: &Rulebook) -> Result<Self, Refusal> {
        let (token, payload) = Token::verify::<Payload>(token, rules)?;
        let refusal = Refusal::new(Rule::TokenPayload);
        if !(1..=MAX_ID_BYTES).contains(&payload.id.len()) {
            return Err(refusal.because(format!("an id has from 1 to {MAX_ID_BYTES} bytes")));
        }
        if payload.terms.is_none() && payload.kind != Kind::Reject {
            return Err(refusal.because("only a reject may leave out the terms"));
        }
        Ok(Self { token, payload })
    }

    /// What to send or store.
    pub fn token(&self) -> &str {
        &self.token.text
    }

    /// The hash of its token.
    pub fn hash(&self) -> Digest {
        self.token.hash
    }

    /// Its type.
    pub fn kind(&self) -> Kind {
        self.payload.kind
    }

    /// Who signed it.
    pub fn sender(&self) -> KeyId {
        self.payload.from
    }

    /// Whom it is for.
    pub fn recipient(&self) -> KeyId {
        self.payload.to
    }

    /// What is being bought.
    pub fn item(&self) -> &Item {
        &self.payload.item
    }

    /// What it proposes or accepts. A reject may have no terms.
    pub fn terms(&self) -> Option<&Terms> {
        self.payload.terms.as_ref()
    }

    pub(super) fn act(&self) -> Act<Digest> {
        let Payload { kind, id, from, to, in_reply_to, prev, item, terms, expires } = &self.payload;
        Act {
            kind: *kind,
            id: Digest::of(id),
            hash: self.hash(),
            from: name(*from),
            to: name(*to),
            in_reply_to: in_reply_to.as_ref().map(Digest::of),
            prev: *prev,
            item: item.hash(),
            terms: terms.as_ref().map(|terms| machine::Terms {
                price: terms.price,
                other: Digest::of_json(&json!(terms.other)),
            }),
            expires: *expires,
        }
    }
}

/// What the machine calls a key.
pub(super) fn name(key: KeyId) -> Digest {
    Digest::of(key.to_string())
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Payload {
    #[serde(rename = "type")]
    pub(super) kind: Kind,
    pub(super) id: String,
    pub(super) from: KeyId,
    pub(super) to: KeyId,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) in_reply_to: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) prev: Option<Digest>,
    pub(super) item: Item,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) terms: Option<Terms>,
    #[serde(deserialize_with = "integer")]
    pub(super) expires: UnixTime,
}

impl token::Payload for Payload {
    const CONTEXT: &'static str = "negotiation/0.1";

    fn signer(&self) -> KeyId {
        self.from
    }
}

/// What is being bought: one call of a site's action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Item {
    /// The action's name.
    pub action: String,
    /// What it is called with.
    pub input: Value,
}

impl Item {
    /// A call of `action` with `input`.
    pub fn new(action: impl Into<String>, input: Value) -> Self {
        Self { action: action.into(), input }
    }

    /// The hash of its canonical form. Two items are the same if their hashes are.
    pub fn hash(&self) -> Digest {
        Digest::of_json(&json!(self))
    }
}

/// What one side proposes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    /// The price.
    pub price: Price,
    /// Anything else, such as `deliver_by`.
    #[serde(flatten)]
    pub other: Map<String, Value>,
}
