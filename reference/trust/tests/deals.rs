//! Two agents haggle, and what they agree is paid and crosses into ANP.

#![expect(clippy::unwrap_used, reason = "in a test, a panic is a failure")]

use agent_trust::machine::{Move, Progress, Strategy};
use agent_trust::{
    Assent, Item, Limits, Log, Message, Negotiation, Order, Receipt, Response, Role, Rule,
    Rulebook, SigningKey, Status, bridge,
};
use anp_reference::{History, State};
use serde_json::{Value, json};

const NOW: u64 = 1_780_304_400;

fn keys() -> [SigningKey; 2] {
    [1, 2].map(|seed| SigningKey::from_seed(&[seed; 32]))
}

fn haggle(assent: Assent, currency: &str, terms: Value) -> Negotiation {
    let [buyer, seller] = keys();
    let [buying, selling] = [(Role::Buyer, 4000, 5000), (Role::Seller, 6000, 4500)].map(
        |(role, opening, walk_away)| {
            let mut limits = Limits::new(role, opening, walk_away, currency.parse().unwrap());
            limits.terms = terms.as_object().cloned().unwrap();
            limits
        },
    );
    let mut negotiation = Negotiation::with_assent(assent);
    for (key, limits) in [(&buyer, &buying), (&seller, &selling)].into_iter().cycle() {
        let item = Item::new("shop.example/checkout", json!({"cart": 7}));
        let message = match limits.respond(&negotiation, NOW).unwrap() {
            Some(Response::Offer(terms)) => {
                Message::offer(key, seller.id(), "m1", item, terms, NOW + 60)
            }
            Some(Response::Send(reply)) => negotiation.sign_reply(key, reply, NOW + 60),
            _ => break,
        };
        negotiation.receive(message.unwrap(), NOW).unwrap();
    }
    negotiation
}

#[test]
fn agents_reach_the_same_deal_under_either_assent_and_it_can_be_checked_later() {
    for (assent, accepts) in [(Assent::Single, 1), (Assent::Confirmed, 2)] {
        let negotiation = haggle(assent, "USD", json!({"deliver_by": "2026-06-09"}));
        let prices: Vec<_> =
            negotiation.messages().map(|said| said.terms().unwrap().price.amount).collect();
        assert_eq!(prices[..9], [4000, 6000, 5000, 5500, 5000, 5250, 5000, 5125, 5000]);
        assert_eq!(prices[9..], vec![5000; accepts]);

        let mut transcript = negotiation.transcript();
        let again = Negotiation::with_assent(assent).replay(&transcript).unwrap();
        assert_eq!(again.status(NOW + 1000), Status::Agreed);
        assert_eq!(again.agreement(), negotiation.agreement());
        transcript.remove(3);
        let refusal = Negotiation::with_assent(assent).replay(&transcript).unwrap_err();
        assert_eq!((refusal.rule(), refusal.index()), (Rule::MessageParty, Some(3)));
    }
}

#[test]
fn a_ledger_takes_one_payment_for_an_agreement() {
    let ([buyer, seller], mut ledger) = (keys(), Log::new());
    let agreement = haggle(Assent::Single, "USD", json!({})).agreement().unwrap();
    let order =
        |expires| Order::sign(&buyer, &agreement, agreement.terms().price, expires).unwrap();

    let unpaid = agreement.settle(order(NOW + 1), &buyer, NOW).unwrap_err();
    assert_eq!(unpaid.rule(), Rule::ReceiptPayee);
    let entry = ledger.append(agreement.settle(order(NOW + 1), &seller, NOW).unwrap()).unwrap();
    let again = ledger.append(agreement.settle(order(NOW + 2), &seller, NOW).unwrap());
    assert_eq!(again.unwrap_err().rule(), Rule::LogOnce);
    let read = Log::<Receipt>::verify(ledger.to_string(), Some(entry.head())).unwrap();
    assert_eq!(read.records(), ledger.records());
}

#[test]
fn an_agreement_replays_to_accepted_in_anp() {
    let [buyer, seller] = keys();
    let now = "2026-06-01T09:00:00Z".parse().unwrap();
    let cross = |currency, terms, keys| {
        bridge::history(&haggle(Assent::Single, currency, terms).agreement().unwrap(), keys, now)
    };
    let clause = json!({"anp_dispute": {
        "process_profile": "urn:anp:dispute:small-claims-v1",
        "challenge_window": "PT1H",
        "bond": {"bps_of_escrow": 1000},
        "split": {"release_bps": 5000, "refund_bps": 5000},
    }});
    for (currency, terms, amount, escrow) in
        [("USD", json!({}), "50.00", json!(null)), ("JPY", clause, "5000", json!("5000"))]
    {
        let history = cross(currency, terms, [&buyer, &seller]).unwrap();
        let offer: Value =
            serde_json::from_str(history["objects"][0]["text"].as_str().unwrap()).unwrap();
        assert_eq!(
            offer["body"]["terms"]["price"],
            json!({"amount": amount, "currency": currency})
        );
        assert_eq!(offer["body"]["terms"]["escrow"]["amount"], escrow);

        let replay = History::read(history.clone()).unwrap().replay();
        assert_eq!(
            (replay.threads[0].state, replay.threads[0].binding),
            (State::Accepted, Some(true))
        );
        assert_eq!(bridge::enforced_threads(history).unwrap(), []);
    }
    for refused in [
        cross("ZZZ", json!({}), [&buyer, &seller]),
        cross("USD", json!({}), [&seller, &buyer]),
        cross("USD", json!({"anp_dispute": "a coin toss"}), [&buyer, &seller]),
    ] {
        assert_eq!(refused.unwrap_err().rule(), Rule::BridgeAnp);
    }
}

/// The price agreed, if any, and the number of proposals.
fn play(buyer: Strategy, seller: Strategy) -> (Option<u64>, u16) {
    let mut price = buyer.opening;
    let (mut acting, mut waiting) =
        ((seller, Progress::default()), (buyer, Progress::default().after(price)));
    loop {
        let proposals = acting.1.proposals + waiting.1.proposals;
        match acting.0.respond(acting.1, price, true, &Rulebook::STANDARD) {
            Move::Propose(next) => price = next,
            ending => return ((ending == Move::Accept).then_some(price), proposals),
        }
        (acting, waiting) = (waiting, (acting.0, acting.1.after(price)));
    }
}

#[test]
fn no_small_setting_gives_a_deal_outside_a_limit_though_some_miss_one_within() {
    let ranges = || (1..=12).flat_map(|low| (low..=12).map(move |high| (low, high)));
    let paces = [1000, 2500, 5000, 10_000].map(|share| [2, 3, 5].map(|rounds| (share, rounds)));
    let (mut settings, mut overlapping, mut missed) = (0, 0, 0);
    for &(share_bps, max_rounds) in paces.as_flattened() {
        let side = |role, opening, walk_away| Strategy {
            role,
            opening,
            walk_away,
            share_bps,
            max_rounds,
            ask_above: None,
        };
        for ((bid, most), (least, ask)) in
            ranges().flat_map(|buyer| ranges().map(move |seller| (buyer, seller)))
        {
            let (deal, proposals) =
                play(side(Role::Buyer, bid, most), side(Role::Seller, ask, least));
            assert!(deal.is_none_or(|price| (least..=most).contains(&price)));
            assert!(proposals <= 2 * max_rounds);
            settings += 1;
            overlapping += u32::from(least <= most);
            missed += u32::from(least <= most && deal.is_none());
        }
    }
    assert_eq!((settings, overlapping, missed), (73_008, 60_996, 592));
}

#[test]
fn a_second_price_among_the_other_terms_is_never_signed() {
    let [buyer, seller] = keys();
    let mut terms = Limits::new(Role::Buyer, 4000, 5000, "USD".parse().unwrap()).opening_terms();
    let offer = |terms| {
        Message::offer(&buyer, seller.id(), "m1", Item::new("a", json!({})), terms, NOW + 60)
    };
    let mut negotiation = Negotiation::new();
    negotiation.receive(offer(terms.clone()).unwrap(), NOW).unwrap();

    terms.other.insert("price".into(), json!({"amount": 9000, "currency": "USD"}));
    let counter =
        negotiation.sign_reply(&seller, agent_trust::Reply::Counter(terms.clone()), NOW + 60);
    for signed in [offer(terms), counter] {
        assert_eq!(signed.unwrap_err().rule(), Rule::TokenPayload);
    }
}
