//! The bridge to ANP: an agreement becomes a Thread, and an enforced Thread a receipt.
//!
//! No signature carries over, since Ed25519 is in no ANP suite. The parties sign anew, as DIDs.

use std::collections::HashMap;

/// The crate whose types these functions take and give.
pub use anp_reference;
use anp_reference::{
    Algorithm, Bytes, Did, Draft, History, Object, ObjectType, Signer, State, Time, UnsignedObject,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Agreement, Digest, KeyId, Receipts, Refusal, Rule, SigningKey};

/// The term of an agreement that holds an ANP dispute clause, and so asks for an escrow.
const DISPUTE_TERM: &str = "anp_dispute";

/// The ANP offer that restates `agreement`, for `buyer` to sign.
///
/// Its ids follow from the agreement's, so one agreement opens one Thread. If the agreed terms have
/// a dispute clause under `anp_dispute`, the offer has that clause and an escrow of the price.
pub fn offer(
    agreement: &Agreement,
    [buyer, seller]: [&Did; 2],
    now: Time,
) -> Result<UnsignedObject, Refusal> {
    let price = agreement.terms().price;
    let amount = price.decimal().ok_or_else(|| {
        let cause = format!("ISO 4217 gives {} no number of decimals", price.currency);
        Refusal::new(Rule::BridgeAnp).because(cause)
    })?;
    let mut terms = json!({
        "subject": agreement.item().action,
        "parties": [buyer, seller],
        "price": {"amount": amount, "currency": price.currency},
        "negotiated": {
            "agreement": agreement.id(),
            "item": agreement.item(),
            "terms": agreement.terms(),
        },
    });
    if let (Some(clause), Some(terms)) =
        (agreement.terms().other.get(DISPUTE_TERM), terms.as_object_mut())
    {
        let escrow = json!({"required": true, "amount": amount, "currency": price.currency});
        terms.extend([("dispute".into(), clause.clone()), ("escrow".into(), escrow)]);
    }
    let [id, thread] = ["offer", "thread"].map(|what| uuid(&format!("{what} {}", agreement.id())));
    let draft = Draft::new(ObjectType::Offer, &id, &thread, now).body(json!({"terms": terms}));
    draft.signer(Signer::principal(buyer.clone())).finish().map_err(in_anp)
}

/// The accept of `offer` for `party` to sign. ANP needs one from the proposer too.
pub fn accept(offer: &Object, party: &Did, now: Time) -> Result<UnsignedObject, Refusal> {
    let id = uuid(&format!("accept {} {party}", offer.hash()));
    let draft = Draft::new(ObjectType::Accept, &id, offer.thread_ref(), now).linked_to(offer);
    draft.signer(Signer::principal(party.clone())).finish().map_err(in_anp)
}

/// An ML-DSA-65 key for the holder of `key` to use in ANP, and its `did:key`.
pub fn anp_identity(key: &SigningKey) -> (Did, anp_reference::SigningKey) {
    let key = anp_reference::SigningKey::from_seed(Algorithm::MlDsa65, &key.derive_seed("anp/0.3"));
    (Did::from_key(key.public_key()), key)
}

/// A History in which the [`offer`] and both [`accept`]s are anchored at `now`, each signed by its
/// party's [`anp_identity`]. It takes both keys, the buyer's first, so it is for rehearsals.
pub fn history(agreement: &Agreement, keys: [&SigningKey; 2], now: Time) -> Result<Value, Refusal> {
    if keys.map(SigningKey::id) != [agreement.buyer(), agreement.seller()] {
        let (buyer, seller) = (agreement.buyer(), agreement.seller());
        let cause = format!("it takes the keys of the buyer, {buyer}, and the seller, {seller}");
        return Err(Refusal::new(Rule::BridgeAnp).because(cause));
    }
    let [buyer, seller] = keys.map(anp_identity);
    let signed = |unsigned: UnsignedObject, (did, key): &(Did, anp_reference::SigningKey)| {
        unsigned.sign(did, key).and_then(|proof| unsigned.assemble([proof])).map_err(in_anp)
    };
    let offer = signed(offer(agreement, [&buyer.0, &seller.0], now)?, &buyer)?;
    let sellers = signed(accept(&offer, &seller.0, now)?, &seller)?;
    let buyers = signed(accept(&offer, &buyer.0, now)?, &buyer)?;

    let objects = [(offer, &buyer.0), (sellers, &seller.0), (buyers, &buyer.0)];
    let ledger = objects.each_ref().map(|(object, by)| {
        json!({"anchor": {
            "object_hash": object.hash(),
            "object_type": object.object_type(),
            "thread_ref": object.thread_ref(),
            "status": "active",
            "anchored_by": by,
            "timestamp": now,
        }})
    });
    let objects = objects.each_ref().map(|(object, _)| Bytes::new(object.anchored_form()));
    let history = json!({"objects": objects, "ledger": ledger, "now": now});

    // A schema does not see all that can be wrong with a dispute clause.
    let replay = History::read(history.clone()).map_err(in_anp)?.replay();
    match replay.entries.into_iter().find_map(|entry| entry.refusal) {
        Some(refusal) => Err(in_anp(refusal)),
        None => Ok(history),
    }
}

/// A Thread whose outcome was enforced, and whose escrow has paid out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EnforcedThread {
    /// Its id.
    pub thread_ref: String,
    /// What an attestation cites: the SHA-256 of the text of its terms' anchored hash.
    pub evidence: Digest,
    /// Who funded the escrow.
    pub payer: Did,
    /// Who was to perform.
    pub provider: Did,
}

/// Replays an ANP History, and gives its enforced Threads.
pub fn enforced_threads(history: Value) -> Result<Vec<EnforcedThread>, Refusal> {
    let received =
        history.get("objects").and_then(|objects| Vec::<Bytes>::deserialize(objects).ok());
    let replay = History::read(history).map_err(in_anp)?.replay();
    let objects = received.iter().flatten().filter_map(|bytes| Object::parse(bytes.as_ref()).ok());
    let objects: HashMap<_, _> = objects.map(|object| (object.hash(), object)).collect();

    // A SETTLED Thread is erasable only once its escrow is empty, so no payout is still pending.
    let paid_out = replay
        .threads
        .into_iter()
        .filter(|thread| thread.state == State::Settled && thread.erasable);
    let enforced = paid_out.filter_map(|thread| {
        let terms = objects.get(&thread.terms?)?;
        let party = |named: &str, by_default: &str| {
            Did::deserialize(terms.body().pointer(named).or(terms.body().pointer(by_default))?).ok()
        };
        Some(EnforcedThread {
            thread_ref: thread.thread_ref,
            evidence: Digest::of(terms.hash().to_string()),
            payer: party("/terms/escrow/payer", "/terms/parties/0")?,
            provider: party("/terms/escrow/provider", "/terms/parties/1")?,
        })
    });
    Ok(enforced.collect())
}

impl Receipts {
    /// Adds `thread` as a payment between two keys. Nothing in a Thread shows whose keys its DIDs
    /// are, so that is the caller's word.
    pub fn add_thread(&mut self, thread: &EnforcedThread, payer: KeyId, provider: KeyId) {
        self.add(thread.evidence, [payer, provider]);
    }
}

/// A UUID of version 8 (RFC 9562), from the hash of `name`.
fn uuid(name: &str) -> String {
    let bytes = Digest::of(name).0.first_chunk().copied().unwrap_or_default();
    uuid::Builder::from_custom_bytes(bytes).into_uuid().urn().to_string()
}

fn in_anp(refusal: anp_reference::Refusal) -> Refusal {
    Refusal::new(Rule::BridgeAnp).because(refusal)
}
