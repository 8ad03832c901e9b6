//! Two agents with any limits, through the second draft's library from an offer to a reputation.
//!
//! Haggling ends, and within both limits. A deal is paid once, its transcript and its ledger read
//! back, its receipt makes praise weigh more, and it binds the same two parties in ANP.

use agent_trust::{
    Agreement, Assent, Attestation, Claim, Evidence, Item, Limits, Log, Message, Negotiation,
    Observer, Order, Receipt, Response, Role, SigningKey, bridge,
};
use anp_reference::History;
use anp_vectors::generate::Dice;
use anp_vectors::{TestSuite, cast};
use serde_json::json;

use crate::objects;

const NOW: u64 = 1_800_000_000;
const EXPIRES: u64 = NOW + 300;

/// Panics if `input` breaks a law.
pub fn check(input: &[u8]) {
    let dice = &mut Dice::new(input);
    let keys = [1, 2].map(|seed| SigningKey::from_seed(&[seed; 32]));
    let currency = dice.pick(["USD", "JPY", "KWD", "XAU"]);
    let limits = [Role::Buyer, Role::Seller].map(|role| any_limits(role, currency, dice));
    if limits.iter().any(|limits| limits.check().is_err()) {
        return;
    }
    let assent = dice.pick([Assent::default(), Assent::Confirmed]);
    let negotiation = haggle(&keys, &limits, assent);
    let read_back = Negotiation::with_assent(assent).replay(&negotiation.transcript());
    let read_back = read_back.expect("a transcript reads back");
    assert_eq!(read_back.status(NOW), negotiation.status(NOW));
    assert!(
        read_back.messages().map(Message::token).eq(negotiation.messages().map(Message::token))
    );

    let Some(agreement) = negotiation.agreement() else { return };
    let price = agreement.terms().price.amount;
    assert!((limits[1].walk_away..=limits[0].walk_away).contains(&price), "{price}: {limits:?}");
    pay_and_praise(&agreement, &keys);
    // Signing in ML-DSA costs more than all the rest.
    if dice.one_in(8)
        && let Ok(history) = bridge::history(&agreement, keys.each_ref(), cast::start())
    {
        assert_eq!(bridge::enforced_threads(history.clone()).ok(), Some(Vec::new()));
        let replay = History::read(history).expect("the bridge writes a History").replay();
        assert_eq!(replay.threads[0].binding, Some(true));
    }
}

fn any_limits(role: Role, currency: &str, dice: &mut Dice<'_>) -> Limits {
    let scale = dice.pick([1, 100, 1 << 44]);
    let [low, high] = [dice.below(100), 100 + dice.below(100)].map(|price| price as u64 * scale);
    let (opening, walk_away) = if role == Role::Buyer { (low, high) } else { (high, low) };
    let mut limits = Limits::new(role, opening, walk_away, currency.parse().expect("a currency"));
    limits.share_bps = dice.pick([5000, 10_000, 3333, 1, 0]);
    limits.max_rounds = dice.pick([5, 1, 2, 9]);
    limits
}

fn haggle(keys: &[SigningKey; 2], limits: &[Limits; 2], assent: Assent) -> Negotiation {
    let item = Item::new("checkout", json!({"cart": 7}));
    let offer =
        Message::offer(&keys[0], keys[1].id(), "o1", item, limits[0].opening_terms(), EXPIRES);
    let mut negotiation = Negotiation::with_assent(assent);
    negotiation.receive(offer.expect("an offer can be signed"), NOW).expect("an offer opens");
    for turn in 1.. {
        let (key, limits) = (&keys[turn % 2], &limits[turn % 2]);
        let response = limits.respond(&negotiation, NOW).expect("sound limits give a response");
        let Some(Response::Send(reply)) = response else { break };
        let message = negotiation.sign_reply(key, reply, EXPIRES).expect("a reply can be signed");
        negotiation.receive(message, NOW).expect("an agent's own reply counts");
        assert!(turn <= 2 * usize::from(limits.max_rounds) + 2, "the haggling does not end");
    }
    negotiation
}

fn pay_and_praise(agreement: &Agreement, [buyer, seller]: &[SigningKey; 2]) {
    let receipt = || {
        let order = Order::sign(buyer, agreement, agreement.terms().price, EXPIRES)?;
        agreement.settle(order, seller, NOW)
    };
    let mut ledger = Log::new();
    let entry = receipt().and_then(|receipt| ledger.append(receipt)).expect("a deal can be paid");
    assert!(receipt().and_then(|receipt| ledger.append(receipt)).is_err(), "it is paid twice");
    let text = format!("{}\n{}\n", Log::<Receipt>::header(), json!(entry));
    let ledger = Log::verify(text, ledger.head()).expect("a ledger reads back");

    let praise =
        Attestation::sign(buyer, seller.id(), Claim::Paid, Evidence::Hash(entry.hash), NOW);
    let praise = [praise.expect("praise can be signed")];
    let mut observer = Observer::trusting([buyer.id()]);
    let unbacked = observer.score(&praise, NOW).of(seller.id());
    observer.receipts.add_ledger(&ledger);
    let scores = observer.score(&praise, NOW);
    assert!(scores.of(seller.id()) > unbacked && scores.explain(seller.id())[0].is_receipted);
    assert_eq!(
        Vec::from_iter(scores.ranking().into_iter().map(|(key, _)| key)),
        [buyer.id(), seller.id()]
    );
}

/// Dice alone.
pub fn seeds(_: &TestSuite) -> Vec<Vec<u8>> {
    (0..100).map(|seed| objects::dice_of(&[seed]).into_iter().take(16).collect()).collect()
}
