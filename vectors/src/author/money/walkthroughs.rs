//! Appendix B's stories with money in them, put in the order that the normative text demands.

use anp_reference::Role;
use anp_reference::Rule::*;
use anp_reference::State::*;
use serde_json::json;

use crate::author::cast::{ACCREDITOR, ARBITER, BUYERS_AGENT, NOTARY, SELLERS_AGENT};
use crate::author::specimen::THREAD;
use crate::author::story::{
    ASSET, Deal, Mandate, OTHER_THREAD, Outcome, Paid, Ref, Story, hours, trust_list,
};
use crate::author::{Actor, BUYER, Cases, SELLER};

const AGENTS: [Actor; 2] = [BUYERS_AGENT, SELLERS_AGENT];
/// 4,200.50 USDC.e, and a tenth of it.
const PRICE: u128 = 4_200_500_000;
const BOND: u128 = 420_050_000;

/// Two Agents haggle over a purchase above their thresholds, their Principals approve, and it is funded.
fn purchase(s: &mut Story) {
    let rates = s.publish(json!({"id": "daily-fix", "base": "EUR", "rates": {ASSET: "0.92"}}));
    for (principal, agent) in [(BUYER, BUYERS_AGENT), (SELLER, SELLERS_AGENT)] {
        let autonomous =
            json!({"dispute": {"escalation_threshold": {"amount": "5000", "currency": "EUR"}}});
        let mandate = Mandate::new(principal, agent).set("/constraints/per_scope", autonomous);
        s.grant(
            &mandate
                .set("/constraints/fx_ref", &rates["id"])
                .set("/constraints/fx_hash", &rates["hash"]),
        );
    }
    let inspection = json!([{"kind": "attestation", "issuer_trust_list": s.publish(trust_list("inspectors", &[ACCREDITOR]))}]);
    let deal = |amount| Deal { parties: AGENTS.into(), amount, grace_hours: 24, ..Deal::default() };

    s.offer(BUYERS_AGENT, deal(4_000_000_000).terms());
    let terms =
        s.counter_offer(SELLERS_AGENT, deal(PRICE).terms().set("/acceptance_criteria", inspection));
    let [buyers, sellers] = AGENTS.map(|agent| s.accept(agent, terms));
    s.approve(BUYER, buyers);
    s.approve(SELLER, sellers);
    s.expect_deal(deal(PRICE));
    s.carry_out(terms);
}

/// An accredited notary attests the delivery, and the seller asserts completion on the strength of it.
fn delivery(s: &mut Story) -> Ref {
    s.accredit(NOTARY, Role::Notary, NOTARY, |_| {});
    let attestation = s
        .in_thread(OTHER_THREAD)
        .attest(NOTARY, json!({"subject_kind": "event", "statement": {"claim": "delivered"}}));
    let assert = s.in_thread(THREAD).bonded(
        SELLERS_AGENT,
        SELLERS_AGENT,
        json!({"claim": "completion", "evidence": [attestation.hash]}),
    );
    s.is_reported("criteria_met", true);
    assert
}

pub(super) fn state(cases: &mut Cases) {
    let tell = &mut cases.on_the_ledger();
    tell.shows(
        EnforceWindowElapsed,
        "walkthrough-b1",
        "B.1: a purchase is approved, funded, delivered and paid once the window closes.",
        |s| {
            purchase(s);
            let assert = delivery(s);
            s.after(hours(25)).enforce(SELLERS_AGENT, &Outcome::uncontested(assert, 10_000));
            s.release(SELLERS_AGENT, "asserter");
            s.ends_in(Settled);
            s.leaves(&[(Paid(SELLERS_AGENT), PRICE + BOND)]);
        },
    );
    tell.shows(
        SettleAllSign,
        "walkthrough-b1",
        "B.1, faster: a satisfied buyer co-signs a settle.",
        |s| {
            purchase(s);
            delivery(s);
            let outcome = Outcome::mutual(s.settle(AGENTS, 10_000), 10_000);
            s.assent(AGENTS, &outcome);
            s.enforce(AGENTS, &outcome);
            s.release(SELLERS_AGENT, "asserter");
            s.leaves(&[(Paid(SELLERS_AGENT), PRICE + BOND)]);
        },
    );
    tell.shows(
        EnforceMatches,
        "walkthrough-b1",
        "B.1, with a silent seller: the buyer reclaims the escrow after deadline and grace.",
        |s| {
            purchase(s);
            let assert = s.at(Deal::deadline() + hours(25)).assert_non_performance(BUYERS_AGENT);
            s.after(hours(25)).enforce(BUYERS_AGENT, &Outcome::uncontested(assert, 0));
            s.release(BUYERS_AGENT, "asserter");
            s.leaves(&[(Paid(BUYERS_AGENT), PRICE + BOND)]);
        },
    );

    let seventy_thirty = |s: &mut Story| {
        let dispute = s.disputed(Deal { appeal: true, ..Deal::default() });
        s.evidence(SELLER, dispute);
        s.evidence(BUYER, dispute);
        let ruling = s.after(hours(49)).rule(ARBITER, 7000);
        s.after(hours(49)).enforce(ARBITER, &Outcome::ruled(ruling, 7000));
        s.ends_in(Settled);
    };
    let tell = &mut cases.on_both();
    tell.shows(
        BondForfeit,
        "walkthrough-b4",
        "B.4: a ruling of 70/30 stands unappealed, and a bond pays the arbiter.",
        |s| {
            seventy_thirty(s);
            s.leaves_among_others(Paid(ARBITER), 40);
        },
    );
    tell.shows(
        BondForfeit,
        "walkthrough-b4-in-full",
        "B.4 to the last unit: the seller, whose assert was not granted, is the loser.",
        |s| {
            seventy_thirty(s);
            s.release(BUYER, "challenger");
            s.leaves(&[(Paid(SELLER), 700), (Paid(BUYER), 300 + 60 + 100), (Paid(ARBITER), 40)]);
        },
    )
    .by_convention();
}
