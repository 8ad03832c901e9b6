//! Tranches that settle and freeze independently (§7.3).

use anp_reference::Rule::*;
use anp_reference::State::*;
use serde_json::json;

use super::BOTH;
use crate::author::cast::{ARBITER, NOTARY};
use crate::author::specimen::THREAD;
use crate::author::story::{
    Bonds, Deal, Escrowed, OTHER_THREAD, Outcome, Paid, Side, Story, Teller, hours,
};
use crate::author::{BUYER, Cases, SELLER};

pub(super) fn state(cases: &mut Cases) {
    independence(&mut cases.on_both());
    scopes(&mut cases.on_both());
    the_rest(&mut cases.on_the_ledger());
    criteria(&mut cases.on_the_ledger());
}

/// The seller asserts a milestone, waits, and is paid.
fn deliver(s: &mut Story, milestone: &str) -> Outcome {
    let outcome = Outcome::uncontested(s.assert_milestone(milestone), 10_000).on(milestone);
    s.after(hours(25)).enforce(SELLER, &outcome);
    outcome
}

fn independence(tell: &mut Teller<'_>) {
    tell.shows(
        TrancheExists,
        "first-of-two",
        "A milestone releases only its tranche, and the Thread stays EXECUTED.",
        |s| {
            s.executed(Deal::staged());
            let _ = deliver(s, "draft");
            s.ends_in(Executed);
            s.ends_with_tranches(&[(Some("draft"), Settled), (Some("final"), Executed)]);
            s.leaves(&[(Paid(SELLER), 400), (Escrowed, 600), (Bonds, 40)]);
        },
    );
    tell.contrasts(
        TrancheExists,
        "out-of-order",
        "The Thread closes with its last unpaid tranche, not with the one listed last.",
        |s| {
            s.executed(Deal::staged());
            let _ = deliver(s, "final");
            (!s.is_faulty()).then(|| deliver(s, "draft"));
            s.ends_in(s.pick(Settled, Executed));
            s.leaves_among_others(Paid(SELLER), s.pick(1000, 600));
        },
    );
    tell.contrasts(
        EnforceUndisputed,
        "only-its-tranche",
        "A dispute freezes its own tranche, and no other.",
        |s| {
            s.executed(Deal::staged());
            let draft = s.assert_milestone("draft");
            s.assert_milestone("final");
            s.dispute_milestone(s.pick("final", "draft"));
            s.after(hours(25)).enforce(SELLER, &Outcome::uncontested(draft, 10_000).on("draft"));
            s.is_at_issue();
            s.ends_with_tranches(&[
                (Some("draft"), s.pick(Settled, Challenged)),
                (Some("final"), s.pick(Challenged, Finalized)),
            ]);
        },
    );
    tell.brackets(
        EnforceWindowElapsed,
        "own-window",
        "A milestone's own window of six hours governs it.",
        Side::From,
        |s, near| {
            s.executed(Deal::staged());
            let assert = s.assert_milestone("final");
            s.at(near(assert.time + hours(6)))
                .enforce(SELLER, &Outcome::uncontested(assert, 10_000).on("final"));
            s.is_at_issue();
        },
    )
    .and(MilestoneWindow);
    tell.contrasts(
        AssertAfterDeadline,
        "own-deadline",
        "A milestone's own deadline governs it.",
        |s| {
            s.executed(Deal::staged());
            let body = json!({"claim": "non_performance", "milestone": s.pick("draft", "final")});
            s.at(Deal::deadline() + hours(1)).bonded(BUYER, BUYER, body);
            s.is_at_issue();
        },
    );
    tell.shows(
        BondForfeit,
        "one-milestone",
        "A ruling divides its own tranche, and takes only the bond staked on it.",
        |s| {
            s.executed(Deal::staged());
            s.assert_milestone("draft");
            s.assert_milestone("final");
            s.dispute_milestone("final");
            let ruling =
                s.after(hours(49)).with("/body/outcome/milestone", "final").rule(ARBITER, 0);
            s.enforce(ARBITER, &Outcome::ruled(ruling, 0).on("final"));
            s.leaves(&[
                (Paid(BUYER), 600 + 20),
                (Paid(ARBITER), 40),
                (Escrowed, 400),
                (Bonds, 40 + 60),
            ]);
        },
    )
    .by_convention();
    tell.shows(MutualAllAssent, "one-milestone", "A settle may be scoped to one milestone.", |s| {
        s.executed(Deal::staged());
        s.assert_milestone("draft");
        let outcome = Outcome::mutual(s.with("/body/milestone", "draft").settle(BOTH, 9000), 9000)
            .on("draft");
        s.assent(BOTH, &outcome);
        s.enforce(BOTH, &outcome);
        s.ends_in(Executed);
        s.leaves(&[(Paid(SELLER), 360), (Paid(BUYER), 40), (Escrowed, 600), (Bonds, 40)]);
    });
}

fn scopes(tell: &mut Teller<'_>) {
    tell.contrasts(TrancheExists, "unknown", "An assert names a milestone of the terms.", |s| {
        s.executed(Deal::staged());
        s.assert_milestone(s.pick("draft", "bonus"));
        s.is_at_issue();
    });
    tell.contrasts(
        TrancheExists,
        "whole-for-a-part",
        "An assert on one milestone does not release the whole escrow.",
        |s| {
            s.executed(Deal::staged());
            let whole = Outcome::uncontested(s.assert_milestone("draft"), 10_000);
            let outcome = s.pick(whole.clone().on("draft"), whole);
            s.after(hours(25)).enforce(SELLER, &outcome);
            s.is_at_issue();
            s.leaves_among_others(Escrowed, s.pick(600, 1000));
        },
    )
    .and(EnforceWhenFinal);
    tell.contrasts(
        EnforceWhenFinal,
        "other-milestone",
        "An assert on one milestone does not release another.",
        |s| {
            s.executed(Deal::staged());
            let outcome = Outcome::uncontested(s.assert_milestone("draft"), 10_000)
                .on(s.pick("draft", "final"));
            s.after(hours(25)).enforce(SELLER, &outcome);
            s.is_at_issue();
        },
    );
    tell.contrasts(
        TranchePaysOnce,
        "milestone",
        "A second enforce of one milestone is not paid from another's funds.",
        |s| {
            s.executed(Deal::staged());
            let outcome = deliver(s, "draft");
            s.is_faulty().then(|| s.enforce(SELLER, &outcome));
            s.is_at_issue();
            s.leaves_among_others(Escrowed, 600);
        },
    )
    .and(EnforceWhenFinal);
    tell.contrasts(
        TranchePaysOnce,
        "asserted-again",
        "A paid milestone cannot be asserted again.",
        |s| {
            s.executed(Deal::staged());
            let _ = deliver(s, "draft");
            s.assert_milestone(s.pick("final", "draft"));
            s.is_at_issue();
        },
    );
    tell.shows(
        TrancheExists,
        "all-the-rest",
        "An assert that names no milestone covers all that are unpaid.",
        |s| {
            s.executed(Deal::staged());
            let _ = deliver(s, "draft");
            let assert = s.assert_completion(SELLER);
            s.after(hours(25)).enforce(SELLER, &Outcome::uncontested(assert, 10_000));
            s.ends_in(Settled);
            s.leaves_among_others(Paid(SELLER), 1000);
        },
    )
    .by_convention();
    tell.contrasts(
        EnforceWindowElapsed,
        "longest-window",
        "An assert on the whole has the longest of its milestones' windows.",
        |s| {
            s.executed(Deal { milestones: &[("draft", 400), ("audit", 600)], ..Deal::default() });
            let (assert, wait) = (s.assert_completion(SELLER), hours(s.pick(73, 71)));
            s.after(wait).enforce(SELLER, &Outcome::uncontested(assert, 10_000));
            s.is_at_issue();
        },
    )
    .by_convention();
    tell.contrasts(
        AssertOnePerTranche,
        "whole-over-a-frozen-part",
        "An assert on the whole does not thaw a disputed milestone.",
        |s| {
            s.executed(Deal::staged());
            if s.is_faulty() {
                s.assert_milestone("draft");
                s.dispute_milestone("draft");
            }
            s.assert_completion(SELLER);
            s.is_at_issue();
        },
    );
}

/// The seller has an attestation, and asserts completion on terms that ask for an observed one.
/// What a verifier makes of an assert on the whole, once a milestone is paid.
fn the_rest(tell: &mut Teller<'_>) {
    tell.shows(TrancheExists, "paid-ones-stay-apart", "An assert on the whole merges the unpaid milestones, and leaves the paid ones as they are.", |s| {
        s.executed(Deal::staged());
        let _ = deliver(s, "draft");
        s.assert_completion(SELLER);
        s.ends_with_tranches(&[(None, Asserted), (Some("draft"), Settled)]);
    })
    .by_convention();
}

fn criteria(tell: &mut Teller<'_>) {
    for (rule, name, summary, cites, revoked_before) in [
        (
            CriterionStanding,
            "not-cited",
            "An assert is judged by the evidence that it cites, and counts either way.",
            false,
            false,
        ),
        (
            CriterionStanding,
            "revoked-before-the-assert",
            "Evidence is judged at the assert's anchor time.",
            true,
            true,
        ),
    ] {
        tell.contrasts(rule, name, summary, |s| {
            let attestation = s.in_thread(OTHER_THREAD).attest(NOTARY, json!({}));
            let revokes_first = s.is_faulty() && revoked_before;
            revokes_first.then(|| s.revoke(NOTARY, attestation));
            s.in_thread(THREAD).expect_deal(Deal::default());
            let terms = s.agree(
                Deal::default()
                    .terms()
                    .set("/acceptance_criteria", json!([{"kind": "attestation"}])),
            );
            s.carry_out(terms);
            let evidence = Vec::from_iter((cites || !s.is_faulty()).then_some(attestation.hash));
            s.bonded(SELLER, SELLER, json!({"claim": "completion", "evidence": evidence}));
            s.is_reported("criteria_met", !s.is_faulty());
            s.ends_in(Asserted);
            (!revokes_first).then(|| s.in_thread(OTHER_THREAD).revoke(NOTARY, attestation));
        })
        .by_convention();
    }
    tell.shows(
        EnforceWhenFinal,
        "attestation-releases-nothing",
        "An attestation that meets the criteria releases no money by itself (§7.4).",
        |s| {
            s.expect_deal(Deal::default());
            let terms = s.agree(
                Deal::default()
                    .terms()
                    .set("/acceptance_criteria", json!([{"kind": "attestation"}])),
            );
            s.carry_out(terms);
            s.ends_in(Executed);
            s.in_thread(OTHER_THREAD).attest(NOTARY, json!({}));
            s.after(hours(999)).leaves(&[(Escrowed, 1000)]);
        },
    );
    tell.contrasts(CriterionObserved, "own-criteria", "A milestone's own criteria govern an assert on it.", |s| {
        let attestation = s.in_thread(OTHER_THREAD).attest(NOTARY, json!({"witnessing": "relayed"}));
        s.in_thread(THREAD).expect_deal(Deal::staged());
        let terms = Deal::staged().terms().set("/acceptance_criteria", json!([{"kind": "attestation"}]));
        let terms = s.agree(terms.set("/milestones/1/acceptance_criteria", json!([{"kind": "attestation", "witnessing": "observed"}])));
        s.carry_out(terms);
        s.bonded(SELLER, SELLER, json!({"claim": "completion", "milestone": s.pick("draft", "final"), "evidence": [attestation.hash]}));
        s.is_reported("criteria_met", !s.is_faulty());
    });
}
