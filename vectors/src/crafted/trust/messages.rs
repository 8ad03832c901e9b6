//! Which messages count, what they agree, and what may be paid under it.

use agent_trust::Rule::*;
use serde_json::{Value, json};

use super::haggling::{BUYER, Haggling, LIFETIME, SELLER, item, terms};
use super::tokens::{ORDER, hash, id, order, token, usd, with};
use super::{Question, START, Take};
use crate::crafted::Cases;

/// After an offer and a counter the buyer accepts, with one member changed in the faulty take.
fn accept_with(name: &'static str, faulty: Value) -> impl Fn(Take) -> Question {
    move |take| {
        let haggling = Haggling::of(&[4000, 4800]);
        let accept = take.pick(haggling.accept(), with(haggling.accept(), name, faulty.clone()));
        haggling.tries(accept, take).ends(take.pick("agreed", "open"))
    }
}

/// The same for the seller's counter to the offer.
fn counter_with(name: &'static str, faulty: Value) -> impl Fn(Take) -> Question {
    move |take| {
        let haggling = Haggling::of(&[4000]);
        let counter = haggling.proposal(4800);
        haggling
            .tries(take.pick(counter.clone(), with(counter, name, faulty.clone())), take)
            .ends("open")
    }
}

/// The same for the offer.
fn offer_with(name: &'static str, faulty: Value) -> impl Fn(Take) -> Question {
    move |take| {
        let offer = Haggling::new().proposal(4000);
        let offer = take.pick(offer.clone(), with(offer, name, faulty.clone()));
        Haggling::new().tries(offer, take).ends(take.pick("open", "empty"))
    }
}

/// Puts a `mandate` or an `order` to the deal at 4800.
fn checking(member: &str, value: Value, take: Take) -> Question {
    let mut question = Haggling::agreed().ends("agreed");
    question.params[member] = value;
    question.expect[member] = json!({"accepted": take == Take::Valid});
    Question { fault: take.pick(None, Some(format!("/{member}"))), ..question }
}

pub(super) fn state(cases: &mut Cases) {
    parties(cases);
    turns(cases);
    content(cases);
    expiry(cases);
    endings(cases);
    mandates(cases);
    orders(cases);
}

fn parties(cases: &mut Cases) {
    cases.contrasts(
        TokenSignature,
        "forged-accept",
        "A seller cannot accept in the buyer's name.",
        |take| {
            let haggling = Haggling::of(&[4000, 4800]);
            let accept = haggling.accept();
            haggling
                .signed_by(take.pick(BUYER, SELLER), accept, take)
                .ends(take.pick("agreed", "open"))
        },
    );
    for (name, summary, from, to) in [
        ("outsider", "An outsider cannot accept.", "outsider", SELLER),
        ("own-proposal", "Nobody accepts their own proposal.", SELLER, BUYER),
        ("misaddressed", "An accept goes to the proposer.", BUYER, "outsider"),
    ] {
        cases.contrasts(MessageParty, name, summary, |take| {
            let haggling = Haggling::of(&[4000, 4800]);
            let (from, to) = take.pick((BUYER, SELLER), (from, to));
            let accept = with(with(haggling.accept(), "from", id(from)), "to", id(to));
            haggling.signed_by(from, accept, take).ends(take.pick("agreed", "open"))
        });
    }
    let to_itself = offer_with("to", id(BUYER).into());
    cases
        .contrasts(MessageParty, "to-itself", "Nobody haggles with themselves.", to_itself)
        .by_convention();
}

fn turns(cases: &mut Cases) {
    let unasked = offer_with("type", "counter".into());
    cases.contrasts(MessageOfferFirst, "counter-first", "A counter opens nothing.", unasked);
    let second = counter_with("type", "offer".into());
    cases.contrasts(MessageOfferFirst, "second-offer", "An offer is no reply.", second);

    let unnamed = accept_with("in_reply_to", Value::Null);
    cases.contrasts(MessageTurn, "unnamed", "A reply says what it answers.", unnamed);
    cases
        .contrasts(
            MessageTurn,
            "stale",
            "An accept of an earlier counter is out of turn.",
            |take| {
                let haggling = Haggling::of(&[4000, 4800, 4400, 4800]);
                let accept = with(haggling.accept(), "in_reply_to", take.pick("o4", "o2"));
                let accept = with(accept, "prev", haggling.hash(take.pick(3, 1)));
                haggling.tries(accept, take).ends(take.pick("agreed", "open"))
            },
        )
        .and(MessagePrev);
    let spliced = accept_with("prev", Haggling::of(&[3000, 4800]).hash(1).into());
    cases.contrasts(
        MessagePrev,
        "spliced",
        "An accept from another negotiation does not fit.",
        spliced,
    );
    cases.contrasts(
        MessageFreshId,
        "reused",
        "An id is used once.",
        accept_with("id", "o1".into()),
    );

    cases.contrasts(
        MessageSameItem,
        "then-in-turn",
        "A refused message leaves the turn open.",
        |take| {
            let mut haggling = Haggling::of(&[4000]);
            if take == Take::Faulty {
                let swap = with(haggling.proposal(4800), "item", item("c-8"));
                haggling = haggling.tries(swap, take);
            }
            let accept = haggling.accept();
            haggling.then(accept).ends("agreed")
        },
    );
}

fn content(cases: &mut Cases) {
    let other_action = with(item("c-7"), "action", "shop.example/subscribe");
    let in_euros = json!({"price": {"amount": 4800, "currency": "EUR"}});
    let hurried = with(terms(4800), "deliver_by", "2026-06-02");
    for (rule, name, summary, member, faulty) in [
        (MessageSameItem, "input", "An accept cannot change the cart.", "item", item("c-8")),
        (MessageSameItem, "action", "An accept cannot change the action.", "item", other_action),
        (AcceptExactTerms, "a-cent-less", "An accept repeats the amount.", "terms", terms(4799)),
        (
            AcceptExactTerms,
            "currency",
            "An accept repeats the currency.",
            "terms",
            in_euros.clone(),
        ),
        (AcceptExactTerms, "added-term", "An accept adds no term.", "terms", hurried.clone()),
        (TokenPayload, "accept-without-terms", "An accept has terms.", "terms", Value::Null),
    ] {
        cases.contrasts(rule, name, summary, accept_with(member, faulty));
    }
    cases.contrasts(AcceptExactTerms, "dropped-term", "An accept leaves no term out.", |take| {
        let offer = with(Haggling::new().proposal(4800), "terms", hurried.clone());
        let haggling = Haggling::new().then(offer);
        let accept = with(haggling.accept(), "terms", take.pick(hurried.clone(), terms(4800)));
        haggling.tries(accept, take).ends(take.pick("agreed", "open"))
    });
    let switched = counter_with("terms", in_euros);
    cases.contrasts(
        MessageSameCurrency,
        "euros",
        "A counter stays in the offer's currency.",
        switched,
    );

    for (name, summary, price) in [
        ("negative-price", "A price is not negative.", json!({"amount": -1, "currency": "USD"})),
        (
            "fractional-price",
            "A price is in minor units.",
            json!({"amount": 48.5, "currency": "USD"}),
        ),
        ("wide-price", "A price is below 2^53.", usd(1 << 53)),
        ("price-as-array", "A price is an object.", json!([4800, "USD"])),
    ] {
        cases.contrasts(TokenPayload, name, summary, offer_with("terms", json!({"price": price})));
    }
}

fn expiry(cases: &mut Cases) {
    let spent = |early: u64, late: u64| {
        move |take: Take| {
            let haggling = Haggling::of(&[4000]);
            let accept = with(haggling.accept(), "expires", take.pick(START + early, START - late));
            haggling.tries(accept, take).ends(take.pick("agreed", "open"))
        }
    };
    cases.contrasts(MessageUnexpired, "late", "A message that has expired is void.", spent(60, 60));
    cases
        .contrasts(
            MessageUnexpired,
            "on-the-edge",
            "It is void from that very second.",
            spent(1, 0),
        )
        .by_convention();

    let answered = |early: u64, late: u64| {
        move |take: Take| {
            let haggling =
                Haggling::of(&[4000]).after(take.pick(LIFETIME - early, LIFETIME + late));
            let accept = haggling.accept();
            let mut question = haggling.tries(accept, take).ends(take.pick("agreed", "expired"));
            // The draft has no name for this state. That nothing is agreed is asserted.
            question.expect =
                take.pick(question.expect.clone(), with(question.expect, "status", ()));
            question
        }
    };
    cases.contrasts(
        MessageAnswersInTime,
        "late",
        "An expired offer cannot be accepted.",
        answered(60, 60),
    );
    cases
        .contrasts(
            MessageAnswersInTime,
            "on-the-edge",
            "An offer is over at its very second.",
            answered(1, 0),
        )
        .by_convention();

    let lapsed = Haggling::of(&[4000]).after(LIFETIME);
    cases
        .shows(
            MessageAnswersInTime,
            "status",
            "An unanswered offer expires.",
            lapsed.ends("expired"),
        )
        .by_convention();
    let rejected = lapsed.clone().then(lapsed.reject()).ends("rejected");
    cases
        .shows(MessageAnswersInTime, "reject", "An expired offer can be rejected.", rejected)
        .by_convention();
    let kept = Haggling::agreed().after(10 * LIFETIME).ends("agreed");
    cases.shows(MessageClosed, "outlives-its-messages", "An agreement does not expire.", kept);
}

fn endings(cases: &mut Cases) {
    cases.contrasts(
        MessageClosed,
        "reject-after-accept",
        "An agreement cannot be rejected.",
        |take| {
            let haggling = take.pick(Haggling::of(&[4000, 4800, 4400]), Haggling::agreed());
            let reject = haggling.reject();
            haggling.tries(reject, take).ends(take.pick("rejected", "agreed"))
        },
    );
    cases.contrasts(MessageClosed, "counter-after-reject", "A rejection is final.", |take| {
        let haggling = Haggling::of(&[4000]);
        let reply = with(haggling.proposal(4800), "type", take.pick("counter", "reject"));
        let haggling = haggling.then(reply);
        let counter = haggling.proposal(4400);
        haggling.tries(counter, take).ends(take.pick("open", "rejected"))
    });

    let confirming = |haggling: Haggling, status| {
        let question = haggling.ends(status);
        Question { params: with(question.params, "assent", "confirmed"), ..question }
    };
    let accepted = Haggling::agreed();
    let half = confirming(accepted.clone(), "open");
    cases.shows(
        AcceptConfirmed,
        "awaited",
        "Where confirmation is asked for, one accept binds nobody.",
        half,
    );
    let whole = confirming(accepted.clone().then(accepted.accept()), "agreed");
    cases.shows(AcceptConfirmed, "given", "The proposer's accept completes it.", whole);
    cases
        .contrasts(
            MessageClosed,
            "counter-for-confirmation",
            "An accept can be rejected but not countered.",
            |take| {
                let reply = take.pick(accepted.reject(), accepted.proposal(5000));
                confirming(accepted.clone().tries(reply, take), take.pick("rejected", "open"))
            },
        )
        .by_convention();
}

fn mandates(cases: &mut Cases) {
    let mandate = |cap: Value, expires: u64, take| {
        checking("mandate", json!({"cap": cap, "expires": expires}), take)
    };
    cases.contrasts(
        MandateCap,
        "a-cent-over",
        "A deal at the cap is covered, and one above is not.",
        |take| mandate(usd(take.pick(4800, 4799)), START + 60, take),
    );
    cases.contrasts(MandateCurrency, "yen", "A cap in yen covers no dollars.", |take| {
        mandate(json!({"amount": 5000, "currency": take.pick("USD", "JPY")}), START + 60, take)
    });
    cases.contrasts(
        MandateUnexpired,
        "on-the-edge",
        "A mandate ends at its very second.",
        |take| mandate(usd(5000), take.pick(START + 1, START), take),
    );
}

fn orders(cases: &mut Cases) {
    let valid = order(BUYER, SELLER, Haggling::agreed().hash(2), 4800);
    for (rule, name, summary, signer, member, faulty) in [
        (ChargePrice, "less", "A buyer cannot pay less.", BUYER, "price", usd(4000)),
        (ChargePrice, "more", "Nor is it charged more.", BUYER, "price", usd(4801)),
        (
            ChargePrice,
            "currency",
            "Nor in another currency.",
            BUYER,
            "price",
            with(usd(4800), "currency", "JPY"),
        ),
        (
            ChargeBuyer,
            "outsider",
            "A price is only for the key that haggled.",
            "outsider",
            "from",
            id("outsider").into(),
        ),
        (
            ChargeAgreement,
            "another",
            "An order is for one agreement.",
            BUYER,
            "agreement",
            hash("another").into(),
        ),
        (
            ChargeAgreement,
            "other-payee",
            "An order pays the seller.",
            BUYER,
            "to",
            id("outsider").into(),
        ),
        (
            ChargeUnexpired,
            "on-the-edge",
            "An order ends at its very second.",
            BUYER,
            "expires",
            START.into(),
        ),
        (
            TokenSignature,
            "forged-order",
            "A seller cannot order for the buyer.",
            SELLER,
            "from",
            id(BUYER).into(),
        ),
    ] {
        cases.contrasts(rule, name, summary, |take| {
            let faulty = with(valid.clone(), member, faulty.clone());
            let order = take.pick(token(BUYER, ORDER, &valid), token(signer, ORDER, &faulty));
            checking("order", order.into(), take)
        });
    }
}
