//! What an agent answers, within its limits.

use agent_trust::Rule::*;
use serde_json::{Value, json};

use super::haggling::{BUYER, Haggling, LIFETIME, SELLER, terms};
use super::tokens::{usd, with};
use super::{Question, START, Take};
use crate::crafted::Cases;

fn limits(role: &str, [opening, walk_away]: [u64; 2], share_bps: u16, max_rounds: u16) -> Value {
    json!({
        "role": role,
        "opening": opening,
        "walk_away": walk_away,
        "currency": "USD",
        "share_bps": share_bps,
        "max_rounds": max_rounds,
    })
}

/// From 4000 up to 5000, by halves, with rounds to spare.
fn buyer() -> Value {
    limits(BUYER, [4000, 5000], 5000, 9)
}

/// From 6000 down to 4500, likewise.
fn seller() -> Value {
    limits(SELLER, [6000, 4500], 5000, 9)
}

fn answers(limits: Value, haggling: &Haggling, expect: Value) -> Question {
    let params = json!({"limits": limits, "messages": haggling.messages(), "now": haggling.now});
    Question::with_verdict("respond", params, expect, Take::Valid)
}

fn plainly(name: &str) -> Value {
    json!({"move": name})
}

fn counter(price: u64) -> Value {
    json!({"move": "counter", "terms": terms(price)})
}

fn ask(price: u64) -> Value {
    json!({"move": "ask", "price": usd(price)})
}

pub(super) fn state(cases: &mut Cases) {
    conceding(cases);
    transcripts(cases);
    asking(cases);
    other_terms(cases);
    bounds(cases);
}

fn conceding(cases: &mut Cases) {
    let quarter =
        answers(with(buyer(), "share_bps", 2500), &Haggling::of(&[4000, 6000]), counter(4500));
    cases.shows(RespondConcedes, "buyer", "A buyer comes up by its share of the gap.", quarter);
    let half = answers(seller(), &Haggling::of(&[4000, 6000, 4400]), counter(5200));
    cases.shows(RespondConcedes, "seller", "A seller comes down by its share of the gap.", half);

    for (role, limits, prices, limit) in
        [(BUYER, buyer(), &[4000, 9000][..], 5000), (SELLER, seller(), &[500, 6000, 1000], 4500)]
    {
        // The draft lets it stop at the limit or give up.
        let mut stopped = answers(limits, &Haggling::of(prices), json!({}));
        let choices =
            [counter(limit), plainly("reject")].map(|choice| with(choice, "verdict", "accept"));
        stopped.expect = json!({"$oneOf": choices});
        cases.shows(
            RespondWalkAway,
            role,
            &format!("A {role} concedes nothing past its limit."),
            stopped,
        );
    }

    let stalled = Haggling::of(&[4000, 9000, 5000, 8000, 5000, 7500, 5000, 7250]);
    let spent = answers(with(buyer(), "max_rounds", 2), &stalled, plainly("reject"));
    cases.shows(RespondRounds, "long-past", "An agent does not haggle for ever.", spent);

    let waits = answers(buyer(), &Haggling::of(&[4000]), plainly("none"));
    cases.shows(MessageParty, "waits", "An agent does not answer itself.", waits).by_convention();
    let over = answers(seller(), &Haggling::agreed(), plainly("none"));
    cases
        .shows(MessageClosed, "is-silent", "An agent adds nothing to an agreement.", over)
        .by_convention();
    let lapsed = answers(seller(), &Haggling::of(&[7000]).after(LIFETIME), plainly("reject"));
    cases
        .shows(
            MessageAnswersInTime,
            "lets-go",
            "An agent rejects even a good offer that has expired.",
            lapsed,
        )
        .by_convention();
}

/// Whole negotiations, worked out from the strategy's definition. Each is asked at its last two steps.
fn transcripts(cases: &mut Cases) {
    let meeting = [4000, 6000, 5000, 5500, 5000, 5250, 5000, 5125, 5000];
    let slow = [4000, 6000, 4500, 5625, 4782, 5414, 4940, 5295, 5029, 5228];
    let apart = [4000, 6000, 4400, 5200, 4400, 4800];
    let hasty = [4000, 6000, 4500, 5625];
    for (rule, name, summary, walk_aways, share, rounds, prices, ending) in [
        (
            RespondLastChance,
            "seller",
            "In its last round a seller takes a price within its limit.",
            [5000, 4500],
            5000,
            5,
            &meeting[..],
            "accept",
        ),
        (RespondLastChance, "buyer", "So does a buyer.", [5500, 4500], 2500, 6, &slow, "accept"),
        (
            RespondRounds,
            "apart",
            "Limits that do not overlap end in a rejection.",
            [4400, 4500],
            5000,
            3,
            &apart,
            "reject",
        ),
        (
            RespondRounds,
            "too-few",
            "With too few rounds, so can limits that do.",
            [5000, 4900],
            2500,
            2,
            &hasty,
            "reject",
        ),
    ] {
        let sides = [
            limits(BUYER, [4000, walk_aways[0]], share, rounds),
            limits(SELLER, [6000, walk_aways[1]], share, rounds),
        ];
        let after = |prices: &[u64], expect| {
            answers(sides[prices.len() % 2].clone(), &Haggling::of(prices), expect)
        };
        let (last, earlier) = prices.split_last().expect("a transcript is not empty");
        let before = format!("The counter before {rule}/{name}.");
        cases
            .shows(rule, &format!("{name}/last-counter"), &before, after(earlier, counter(*last)))
            .by_convention();
        cases.shows(rule, name, summary, after(prices, plainly(ending))).by_convention();
    }
    let rounded =
        answers(limits(BUYER, [4000, 5500], 2500, 6), &Haggling::of(&slow[..4]), counter(4782));
    cases
        .shows(RespondConcedes, "rounded-up", "A concession is rounded up.", rounded)
        .by_convention();
    let generous = answers(seller(), &Haggling::of(&[6000]), plainly("accept"));
    cases
        .shows(RespondConcedes, "asking-price", "A seller takes its own opening price.", generous)
        .by_convention();
}

fn asking(cases: &mut Cases) {
    let above = |threshold: u64| with(buyer(), "ask_above", threshold);
    let matched = Haggling::of(&[4000, 6000, 5000, 4900]);
    let eager = with(above(4500), "share_bps", 10_000);
    let asked = answers(eager, &Haggling::of(&[4000, 4800]), plainly("ask"));
    cases.shows(
        RespondAsks,
        "accept",
        "A buyer asks before it takes a price above the threshold.",
        asked,
    );
    let unasked = answers(above(5000), &matched, plainly("accept"));
    cases.shows(RespondAsks, "below", "It takes one below the threshold unasked.", unasked);

    let gap = Haggling::of(&[4000, 6000]);
    let opening = json!({"move": "offer", "terms": terms(4000)});
    for (name, summary, threshold, haggling, expect) in [
        (
            "counter",
            "It asks before a counter too, which the seller could accept.",
            4999,
            &gap,
            ask(5000),
        ),
        ("counter-at", "A counter at the threshold needs no approval.", 5000, &gap, counter(5000)),
        ("offer", "It asks before the offer itself.", 3999, &Haggling::new(), ask(4000)),
        (
            "offer-at",
            "An offer at the threshold needs no approval.",
            4000,
            &Haggling::new(),
            opening,
        ),
    ] {
        cases
            .shows(RespondAsks, name, summary, answers(above(threshold), haggling, expect))
            .by_convention();
    }
}

fn other_terms(cases: &mut Cases) {
    let dated = |day: &str| with(terms(6000), "deliver_by", day);
    let fixed = with(seller(), "terms", json!({"deliver_by": "2026-06-09"}));
    let open = with(seller(), "open_terms", json!(["deliver_by"]));
    let in_yen = json!({"price": {"amount": 6000, "currency": "JPY"}});
    for (name, summary, limits, offered, answer) in [
        ("currency", "6000 yen are not 6000 cents.", seller(), in_yen, "reject"),
        (
            "unknown",
            "An agent signs no term that its person has not provided for.",
            seller(),
            dated("2026-06-02"),
            "reject",
        ),
        ("open", "It signs one that its person left open.", open, dated("2026-06-02"), "accept"),
        (
            "required",
            "It signs the term that its person requires.",
            fixed.clone(),
            dated("2026-06-09"),
            "accept",
        ),
        (
            "changed",
            "It rejects another value of it.",
            fixed.clone(),
            dated("2026-06-02"),
            "reject",
        ),
        ("missing", "It rejects terms without it.", fixed, terms(6000), "reject"),
    ] {
        let offer = with(Haggling::new().proposal(6000), "terms", offered);
        cases.shows(
            RespondOtherTerms,
            name,
            summary,
            answers(limits, &Haggling::new().then(offer), plainly(answer)),
        );
    }
}

fn bounds(cases: &mut Cases) {
    let mandate = |cap: u64| json!({"cap": usd(cap), "expires": START + 60});
    let mut capped = answers(buyer(), &Haggling::of(&[4000, 6000]), counter(4600));
    capped.params["mandate"] = mandate(4600);
    cases.shows(
        MandateBoundsLimits,
        "counter",
        "A buyer's counter stops at its mandate's cap.",
        capped,
    );

    let opens = |limits: Value, mandate: Value, take| {
        let params =
            with(json!({"limits": limits, "messages": [], "now": START}), "mandate", mandate);
        Question::with_verdict("respond", params, plainly("offer"), take)
    };
    cases
        .contrasts(MandateCap, "opening", "A buyer does not open above its mandate.", |take| {
            opens(buyer(), mandate(take.pick(4000, 3999)), take)
        })
        .and(MandateBoundsLimits)
        .by_convention();
    for (name, summary, member, valid, faulty) in [
        ("opens-past-limit", "A buyer opens within its limit.", "opening", 5000, 5001),
        ("no-share", "An agent concedes something.", "share_bps", 1, 0),
        ("more-than-the-gap", "An agent concedes the gap at most.", "share_bps", 10_000, 10_001),
        ("no-rounds", "An agent has a round.", "max_rounds", 1, 0),
    ] {
        cases.contrasts(LimitsShape, name, summary, |take| {
            opens(with(buyer(), member, take.pick(valid, faulty)), Value::Null, take)
        });
    }
}
