//! Reputation from signed logs, and haggling over a price: an implementation of the draft "Trust,
//! reputation and negotiation between agents". The draft gives no wire format and no formulas, so
//! both are ours.
//!
//! The crate does no I/O and reads no clock or random source: seeds, ids and times are arguments.
//! Every check is a named [`Rule`], and every failure a [`Refusal`] that names one.
//!
//! Two agents reach a deal, it is paid, and the buyer's praise counts double:
//!
//! ```
//! use agent_trust::*;
//!
//! // Real seeds are secret, and come from the operating system's random source.
//! let (buyer, seller) = (SigningKey::from_seed(&[1; 32]), SigningKey::from_seed(&[2; 32]));
//! let (now, expires) = (1_800_000_000, 1_800_000_300);
//! let buying = Limits::new(Role::Buyer, 4000, 5000, "USD".parse()?);
//! let selling = Limits::new(Role::Seller, 6000, 4500, "USD".parse()?);
//!
//! let item = Item::new("shop.example/checkout", serde_json::json!({"cart": 7}));
//! let mut negotiation = Negotiation::new();
//! let offer = Message::offer(&buyer, seller.id(), "o1", item, buying.opening_terms(), expires)?;
//! negotiation.receive(offer, now)?;
//! for (key, limits) in [(&seller, &selling), (&buyer, &buying)].into_iter().cycle() {
//!     let Some(Response::Send(reply)) = limits.respond(&negotiation, now)? else { break };
//!     negotiation.receive(negotiation.sign_reply(key, reply, expires)?, now)?;
//! }
//! let agreement = negotiation.agreement().unwrap();
//! assert_eq!(agreement.terms().price.to_string(), "50.00 USD");
//!
//! let mut ledger = Log::new();
//! let order = Order::sign(&buyer, &agreement, agreement.terms().price, expires)?;
//! let entry = ledger.append(agreement.settle(order, &seller, now)?)?;
//!
//! let evidence = Evidence::Hash(entry.hash);
//! let praise = Attestation::sign(&buyer, seller.id(), Claim::DeliveredAsDescribed, evidence, now)?;
//! let mut observer = Observer::trusting([buyer.id()]);
//! observer.receipts.add_ledger(&ledger);
//! assert_eq!(observer.score([&praise], now).of(seller.id()), 750_000);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attestation;
pub mod bridge;
mod digest;
mod fact;
mod keys;
mod log;
#[doc(hidden)]
pub mod machine;
mod money;
mod negotiation;
mod payment;
mod refusal;
mod reputation;
mod rules;
mod site;
mod sources;
mod spelling;
mod token;

pub use anp_reference::{Capability, Misspelt, RuleKind, Tier};
pub use attestation::{Attestation, Claim, Evidence};
pub use digest::Digest;
pub use fact::{Decimal, Fact, Finding};
pub use keys::{KeyId, SigningKey};
pub use log::{Entry, Head, Log, Record};
pub use machine::{Assent, Kind, Role, Status};
pub use money::{Currency, Price};
pub use negotiation::{
    Agreement, Item, Limits, Mandate, Message, Negotiation, Received, Reply, Response, Terms,
};
pub use payment::{Order, Receipt};
pub use refusal::Refusal;
pub use reputation::{Contribution, Observer, Receipts, Scores, Weights};
pub use rules::{Rule, Rulebook};
pub use site::{Site, Url};
pub use sources::{Accuracy, Ranked, Reference, Report, Sources};

pub use token::MAX_TOKEN_BYTES;

/// Whole seconds since the start of 1970, in UTC.
pub type UnixTime = u64;
