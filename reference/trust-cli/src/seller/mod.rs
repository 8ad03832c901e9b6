//! The seller's side: it answers within a site's limits, and charges what was agreed.

mod error;
mod recent;
mod routes;
mod store;

use std::path::Path;
use std::sync::Arc;

use agent_trust::{
    Agreement, Entry, Item, KeyId, Kind, Limits, Message, Negotiation, Order, Receipt, Reply,
    Response, Role, SigningKey, Status,
};
pub use error::SellerError;
use store::Store;
pub use store::{StoreError, back_up, export_ledger};

use crate::now;
use crate::protocol::{LIFETIME, Turn, TurnReply};

/// A site's negotiator. Clones share one database.
///
/// Each request is one transaction, on disk before it is answered. The methods block on that, so
/// call them from `spawn_blocking`.
#[derive(Clone)]
pub struct Seller(Arc<Shop>);

struct Shop {
    key: SigningKey,
    store: Store,
    limits_for: Box<LimitsFor>,
}

type LimitsFor = dyn Fn(&Item) -> Option<Limits> + Send + Sync;

/// A payment that is in the ledger.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Charge {
    /// What was bought, by whom and for how much.
    pub agreement: Agreement,
    /// The ledger's entry, which holds the receipt.
    pub entry: Entry,
    /// Whether an earlier request made it. If so, nothing was charged now: do not deliver again.
    pub is_repeat: bool,
}

impl Seller {
    /// Opens the SQLite database at `path`, or creates it.
    ///
    /// `limits_for` gives the seller's limits for an item. An item with none is rejected.
    pub fn open(
        path: &Path,
        key: SigningKey,
        limits_for: impl Fn(&Item) -> Option<Limits> + Send + Sync + 'static,
    ) -> Result<Self, StoreError> {
        let store = Store::open(path, key.id())?;
        Ok(Self(Arc::new(Shop { key, store, limits_for: Box::new(limits_for) })))
    }

    /// The key to which offers are addressed.
    pub fn key(&self) -> KeyId {
        self.0.key.id()
    }

    /// The newest agreement of `buyer` on `item`, unless it has been charged.
    pub fn agreement(&self, buyer: KeyId, item: &Item) -> Result<Option<Agreement>, SellerError> {
        self.0.store.transact(|books| {
            let negotiation = books.unpaid_for(buyer, item)?;
            Ok(negotiation.map(|id| books.agreement(&id)).transpose()?)
        })
    }

    /// Records the payment that the token `order` asks for, if it is from the key that made an
    /// agreement and for the agreed price. Moving the money is for the site's own action to do.
    pub fn charge(&self, order: &str) -> Result<Charge, SellerError> {
        let order = Order::verify(order)?;
        let charge = self.0.store.transact(|books| {
            if let Some((negotiation, entry)) = books.payment_under(order.agreement())? {
                return repeated_charge(books.agreement(&negotiation)?, entry, &order);
            }
            let negotiation = books.unpaid(order.agreement())?.ok_or(SellerError::NoAgreement)?;
            let agreement = books.agreement(&negotiation)?;
            let receipt = agreement.settle(order, &self.0.key, now())?;
            let entry = books.add_payment(&negotiation, &receipt)?;
            Ok(Charge { agreement, entry, is_repeat: false })
        })?;
        // So that the database's own file has every payment, however the seller ends. If a reader
        // is in the way, this one is still safe in the log.
        let _ = self.0.store.checkpoint(false);
        Ok(charge)
    }

    /// Leaves everything in the database's own file, and nothing only in the `-wal` file beside it.
    /// Call it once the last request has been answered.
    pub fn checkpoint(&self) -> Result<(), StoreError> {
        self.0.store.checkpoint(true)
    }

    fn take_turn(&self, turn: Turn) -> Result<TurnReply, SellerError> {
        let message = Message::verify(&turn.token)?;
        if message.recipient() != self.key() {
            return Err(SellerError::Misaddressed(self.key()));
        }
        let is_new = turn.negotiation_id.is_none();
        // Named after its offer, so that an offer sent twice opens one negotiation.
        let id = turn.negotiation_id.unwrap_or_else(|| message.hash().to_string());
        self.0.store.negotiate(&id, |negotiation| {
            if negotiation.latest().is_none() && !is_new {
                return Err(SellerError::UnknownNegotiation);
            }
            let known = negotiation.position(&message);
            let position = known.unwrap_or(negotiation.taken().len());
            if known.is_none() {
                self.answer(negotiation, message)?;
            }
            Ok(reply_to(position, id.clone(), negotiation))
        })
    }

    fn answer(&self, negotiation: &mut Negotiation, message: Message) -> Result<(), SellerError> {
        let (now, limits) = (now(), (self.0.limits_for)(message.item()));
        negotiation.receive(message, now)?;
        if negotiation.status(now) != Status::Open {
            return Ok(());
        }
        let reply = match limits {
            None => Reply::Reject,
            Some(limits) => match (limits.role, limits.respond(negotiation, now)) {
                (Role::Seller, Ok(Some(Response::Send(reply)))) => reply,
                (_, Err(refusal)) => return Err(SellerError::Limits(refusal.detail())),
                _ => return Err(SellerError::Limits("they are a buyer's".into())),
            },
        };
        let reply = negotiation.sign_reply(&self.0.key, reply, now + LIFETIME)?;
        Ok(negotiation.receive(reply, now)?)
    }
}

/// The reply to the buyer's message at `position`, which is the same whatever has happened since.
fn reply_to(position: usize, negotiation_id: String, negotiation: &Negotiation) -> TurnReply {
    let at = |position: usize| negotiation.taken().get(position).map(|(message, _)| message);
    let (request, reply) = (at(position), at(position + 1));
    let state = match reply.or(request).map(Message::kind) {
        Some(Kind::Accept) => Status::Agreed,
        Some(Kind::Reject) => Status::Rejected,
        _ => Status::Open,
    };
    TurnReply { negotiation_id, token: reply.map(|reply| reply.token().into()), state }
}

/// A buyer whose receipt was lost gets it again, for the same order or for a fresh one like it.
fn repeated_charge(
    agreement: Agreement,
    entry: Entry,
    order: &Order,
) -> Result<Charge, SellerError> {
    let receipt = Receipt::verify(&entry.token).map_err(StoreError::damaged)?;
    if receipt.order() != order {
        agreement.check_order(order, now())?;
    }
    Ok(Charge { agreement, entry, is_repeat: true })
}
