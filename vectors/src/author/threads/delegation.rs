//! Chains of mandates (§5.3).

use anp_reference::Rule::{self, *};
use anp_reference::State::*;
use anp_reference::credentials::StatusPurpose;
use serde_json::json;

use super::mandates::{authorizes, noted_purchase, purchase};
use crate::author::cast::{BUYERS_AGENT, CARRIER, OUTSIDER};
use crate::author::story::{Mandate, Story, Teller, hours, profile, start};
use crate::author::{Actor, BUYER, SELLER};

const DEPUTIES: [Actor; 8] = [
    Actor("deputy-1"),
    Actor("deputy-2"),
    Actor("deputy-3"),
    Actor("deputy-4"),
    Actor("deputy-5"),
    Actor("deputy-6"),
    Actor("deputy-7"),
    Actor("deputy-8"),
];

fn root() -> Mandate {
    Mandate::new(BUYER, DEPUTIES[0]).delegable(1)
}

/// Grants `root`, and passes it through so many deputies to the buyer's Agent.
fn pass_down(s: &mut Story, root: Mandate, deputies: usize) {
    let mut mandate = root;
    s.grant(&mandate);
    for agent in DEPUTIES[1..deputies].iter().chain([&BUYERS_AGENT]) {
        mandate = mandate.passed_to(*agent).delegable(20);
        s.grant(&mandate);
    }
}

pub(super) fn state(tell: &mut Teller<'_>) {
    links(tell);
    narrowing(tell);
}

fn links(tell: &mut Teller<'_>) {
    authorizes(
        tell,
        &[DelegationDepth],
        "not-allowed",
        "A mandate that forbids sub-delegation cannot be passed on.",
        |s| {
            pass_down(s, root().set("/sub_delegation/allowed", !s.is_faulty()), 1);
        },
    );
    authorizes(
        tell,
        &[DelegationDepth],
        "too-deep",
        "The Principal's depth holds however much its deputies allow.",
        |s| {
            pass_down(s, root().delegable(s.pick(2, 1)), 2);
        },
    );
    authorizes(tell, &[DelegationDepth], "profile", "The profile bounds the depth too.", |s| {
        s.on_profile(profile(json!({"max_delegation_depth": s.pick(2, 1)})));
        pass_down(s, root().delegable(5), 2);
    });
    authorizes(
        tell,
        &[DelegationLinked],
        "strangers-parent",
        "Only a mandate's own Agent passes it on.",
        |s| {
            s.grant(&root());
            s.grant(
                &Mandate::new(s.pick(DEPUTIES[0], OUTSIDER), BUYERS_AGENT)
                    .set("/parent", root().id()),
            );
        },
    );
    authorizes(
        tell,
        &[CredentialSupplied],
        "parent-missing",
        "A chain is followed all the way to the Principal.",
        |s| {
            (!s.is_faulty()).then(|| s.grant(&root()));
            s.grant(&root().passed_to(BUYERS_AGENT));
        },
    );
    authorizes(
        tell,
        &[StatusRevoked, MandateEveryLink],
        "parent",
        "Revoking a mandate ends all that derive from it.",
        |s| {
            pass_down(s, root(), 1);
            s.list(BUYER, StatusPurpose::Revocation, start(), &[s.pick(2, 1)]);
        },
    );
    tell.contrasts(
        LimitMandateChain,
        "nine-links",
        "A chain of eight is followed, and one of nine is not.",
        |s| {
            pass_down(s, root().delegable(20), s.pick(7, 8));
            s.offer(BUYERS_AGENT, purchase("500"));
            s.is_at_issue();
        },
    );
    tell.contrasts(
        LimitMandateChain,
        "circle",
        "A mandate that is its own parent is refused, in finite time.",
        |s| {
            let own = Mandate::new(BUYERS_AGENT, BUYERS_AGENT).delegable(20);
            s.grant(&s.pick(super::mandates::mandate(), own.clone().set("/parent", own.id())));
            s.offer(BUYERS_AGENT, purchase("500"));
            s.is_at_issue();
        },
    );
    tell.contrasts(
        ApproveByPrincipal,
        "deputy",
        "The Principal at the root approves, not the deputy in between.",
        |s| {
            pass_down(s, root(), 1);
            let memorandum = s.memorandum([BUYERS_AGENT, SELLER], noted_purchase("2000"));
            s.approve(s.pick(BUYER, DEPUTIES[0]), memorandum);
            s.is_at_issue();
            s.ends_in_one_of(s.pick(&[Approved, Accepted][..], &[Accepted]));
            s.ends_with("binding", !s.is_faulty());
        },
    );
}

fn narrowing(tell: &mut Teller<'_>) {
    let mut passes = |rule: Rule, name: &str, summary: &str, pointer: &str, narrow, price| {
        let mut told = tell.contrasts(rule, name, summary, |s| {
            s.grant(&s.pick(root(), root().set(pointer, &narrow)));
            s.grant(&root().passed_to(BUYERS_AGENT));
            s.offer(BUYERS_AGENT, purchase(price));
            s.is_at_issue();
        });
        if rule != DelegationNarrows {
            told.and(DelegationNarrows);
        }
    };
    for (name, pointer, narrow) in [
        ("cap", "/constraints/max_value/amount", json!("4999.99")),
        ("threshold", "/constraints/escalation_threshold/amount", json!("999.99")),
        ("scope", "/scope", json!(["contracting"])),
        ("actions", "/constraints/allowed_actions", json!(["offer"])),
        ("counterparties", "/constraints/allowed_counterparties", json!([SELLER, CARRIER])),
        ("expiry", "/expires", json!(start() + hours(24))),
    ] {
        let summary = format!(
            "A sub-delegation that widens its parent's {name} is void, even for an act within both."
        );
        passes(DelegationNarrows, name, &summary, pointer, narrow, "500");
    }
    passes(
        MandateMaxValue,
        "parents-cap",
        "A deputy cannot pass on more than it has.",
        "/constraints/max_value/amount",
        json!("100"),
        "500",
    );
}
