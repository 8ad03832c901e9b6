//! The threshold at which the Principal must approve (§5.3, §7.4).

use anp_reference::Rule::*;
use anp_reference::State::*;
use serde_json::json;

use super::mandates::{mandate, noted_purchase, purchase};
use crate::author::cast::{BUYERS_AGENT, OUTSIDER, SELLERS_AGENT};
use crate::author::story::{Deal, Mandate, Ref, Story, Teller};
use crate::author::{Actor, BUYER, SELLER, Terms};

const BOTH: [Actor; 2] = [BUYERS_AGENT, SELLER];

/// The seller offers, and it and the buyer's Agent accept. Gives the offer, and the Agent's accept.
fn accepted(s: &mut Story, terms: Terms) -> (Ref, Ref) {
    s.grant(&mandate());
    let offer = s.offer(SELLER, terms);
    s.accept(SELLER, offer);
    (offer, s.accept(BUYERS_AGENT, offer))
}

pub(super) fn state(tell: &mut Teller<'_>) {
    thresholds(tell);
    approving(tell);
    waiting(tell);
}

fn thresholds(tell: &mut Teller<'_>) {
    for (name, price, binds) in [
        ("below", "999.99", true),
        ("at", "1000.00", false),
        ("above", "1000.01", false),
        ("a-hair-below", "999.99999999999999999", true),
    ] {
        let summary = format!(
            "At {price} against a threshold of 1000, an Agent {} alone.",
            if binds { "binds" } else { "does not bind" }
        );
        tell.shows(MandateEscalation, &format!("accept-{name}"), &summary, |s| {
            accepted(s, purchase(price));
            s.ends_in(Accepted);
            s.ends_with("binding", binds);
        });
        tell.shows(MandateEscalation, &format!("memorandum-{name}"), &summary, |s| {
            s.grant(&mandate());
            s.memorandum(BOTH, noted_purchase(price));
            s.ends_with("binding", binds);
        });
        tell.shows(MandateEscalation, &format!("amend-{name}"), &summary, |s| {
            let (offer, _) = accepted(s, purchase("500"));
            let amend = s.amend(BOTH, purchase(price));
            s.ends_with("terms", if binds { amend.hash } else { offer.hash });
        });
    }
    for (name, under) in [("at", "1000"), ("above", "1000.01")] {
        tell.contrasts(
            MandateCosigned,
            &format!("attest-{name}"),
            "The threshold cannot be bypassed by way of a notarization.",
            |s| {
                s.grant(&mandate());
                s.attest(
                    BUYERS_AGENT,
                    json!({"fee": {"amount": s.pick("999.99", under), "currency": "EUR"}}),
                );
                s.is_at_issue();
            },
        );
    }
    tell.contrasts(
        MandateCosigned,
        "rescind",
        "A rescind over the threshold carries the Principal's signature.",
        |s| {
            let (_, accept) = accepted(s, purchase("2000"));
            s.approve(BUYER, accept);
            s.rescind(&[BUYERS_AGENT, SELLER, BUYER][..s.pick(3, 2)], Some(0));
            s.is_at_issue();
        },
    )
    .by_convention();
    tell.shows(
        MandateEscalation,
        "principal-signs-too",
        "A Principal that co-signs a memorandum has approved it.",
        |s| {
            s.grant(&mandate());
            s.memorandum([BUYERS_AGENT, SELLER, BUYER], noted_purchase("2000"));
            s.ends_with("binding", true);
        },
    )
    .by_convention();
}

fn approving(tell: &mut Teller<'_>) {
    for (name, impostor) in
        [("agent", BUYERS_AGENT), ("counterparty", SELLER), ("stranger", OUTSIDER)]
    {
        tell.contrasts(
            ApproveByPrincipal,
            name,
            &format!("An approve by the {name} is not the Principal's."),
            |s| {
                let (_, accept) = accepted(s, purchase("2000"));
                s.approve(s.pick(BUYER, impostor), accept);
                s.is_at_issue();
                s.ends_in(s.pick(Approved, Accepted));
                s.ends_with("binding", !s.is_faulty());
            },
        );
    }
    tell.shows(
        ApproveCurrentTerms,
        "names-the-terms",
        "An approve may name the terms instead of the Agent's accept.",
        |s| {
            s.grant(&mandate());
            let offer = s.offer(SELLER, purchase("2000"));
            s.accept(BUYERS_AGENT, offer);
            s.approve(BUYER, offer);
            s.accept(SELLER, offer);
            s.ends_in(Approved);
        },
    )
    .by_convention();
    tell.contrasts(
        ApproveCurrentTerms,
        "old-terms",
        "An approve of earlier terms is none of the present ones.",
        |s| {
            s.grant(&mandate());
            let offer = s.offer(SELLER, purchase("2000"));
            let old = s.accept(BUYERS_AGENT, offer);
            let counter = s.counter_offer(SELLER, purchase("4900"));
            s.accept(SELLER, counter);
            let new = s.accept(BUYERS_AGENT, counter);
            s.approve(BUYER, s.pick(new, old));
            s.is_at_issue();
            s.ends_in(s.pick(Approved, Accepted));
        },
    );
    tell.shows(
        MandateEscalation,
        "not-carried-over",
        "An approve does not survive a counter-offer.",
        |s| {
            s.grant(&mandate());
            let offer = s.offer(SELLER, purchase("2000"));
            s.accept(BUYERS_AGENT, offer);
            s.approve(BUYER, offer);
            s.may_count();
            let counter = s.counter_offer(SELLER, purchase("4900"));
            s.accept(SELLER, counter);
            s.accept(BUYERS_AGENT, counter);
            s.ends_with("binding", false);
        },
    );
    tell.contrasts(
        MandateEscalation,
        "both-principals",
        "Each Agent over its threshold needs its own Principal.",
        |s| {
            s.grant(&mandate());
            s.grant(&Mandate::new(SELLER, SELLERS_AGENT));
            let memorandum = s.memorandum(
                [BUYERS_AGENT, SELLERS_AGENT],
                Terms::between(&[BUYERS_AGENT, SELLERS_AGENT]).price("2000"),
            );
            [BUYER, SELLER][..s.pick(2, 1)]
                .iter()
                .for_each(|principal| _ = s.approve(*principal, memorandum));
            s.ends_with("binding", !s.is_faulty());
        },
    );
    tell.shows(
        MandateEscalation,
        "amend-approved",
        "An amendment over the threshold takes effect with its approve.",
        |s| {
            accepted(s, purchase("500"));
            let amend = s.amend(BOTH, purchase("2000"));
            s.approve(BUYER, amend);
            s.ends_in_one_of(&[Approved, Accepted]);
            s.ends_with("terms", amend.hash);
        },
    );
    tell.contrasts(
        ApproveAwaited,
        "needless",
        "An approve that nothing waits for does not count.",
        |s| {
            let (_, accept) = accepted(s, purchase(s.pick("2000", "500")));
            s.approve(BUYER, accept);
            s.is_at_issue();
        },
    );
}

fn waiting(tell: &mut Teller<'_>) {
    tell.contrasts(
        ExecuteWhenBound,
        "before-approval",
        "Nothing is executed while an approve is missing.",
        |s| {
            let terms = Deal { parties: BOTH.into(), ..Deal::default() }.terms();
            let (_, accept) =
                accepted(s, terms.set("/escrow/currency", "EUR").set("/escrow/amount", "2000"));
            if !s.is_faulty() {
                s.approve(BUYER, accept);
            }
            s.execute(SELLER);
            s.is_at_issue();
            s.ends_in(s.pick(Approved, Accepted));
        },
    );
    tell.contrasts(
        TerminateBeforeBinding,
        "after-approval",
        "A party may leave until the last approve, and not after it.",
        |s| {
            let (_, accept) = accepted(s, purchase("2000"));
            if s.is_faulty() {
                s.approve(BUYER, accept);
            }
            s.terminate(SELLER);
            s.is_at_issue();
            s.ends_in(s.pick(Terminated, Approved));
        },
    )
    .by_convention();
    tell.contrasts(
        MandateSamePrincipal,
        "rescinds-in-its-own-name",
        "An Agent cannot escape its mandate by rescinding in its own name.",
        |s| {
            accepted(s, purchase("500"));
            if s.is_faulty() {
                s.acts_for_itself(BUYERS_AGENT);
            }
            s.rescind(BOTH, Some(0));
            s.is_at_issue();
        },
    );
    tell.shows(
        MandateEscalation,
        "bystander",
        "A co-signer that is no party cannot make the agreement wait for its Principal.",
        |s| {
            s.grant(&Mandate::new(OUTSIDER, SELLERS_AGENT));
            let offer = s.offer(BUYER, super::sale().price("2000"));
            s.accept(BUYER, offer);
            s.accept([SELLER, SELLERS_AGENT], offer);
            s.ends_with("binding", true);
        },
    )
    .by_convention();
    tell.contrasts(
        MandateSamePrincipal,
        "sheds-its-mandate",
        "An Agent cannot escape its caps by amending in its own name.",
        |s| {
            accepted(s, purchase("500"));
            if s.is_faulty() {
                s.acts_for_itself(BUYERS_AGENT);
            }
            s.amend(BOTH, purchase("900"));
            s.is_at_issue();
        },
    );
}
