//! A formula instead of a forum (§9.4).

use anp_reference::Rule::*;
use anp_reference::State::*;
use serde_json::json;

use super::BOTH;
use crate::author::cast::{ARBITER, OUTSIDER};
use crate::author::story::{Bonds, Deal, Escrowed, Outcome, Paid, Teller, hours};
use crate::author::{BUYER, Cases, SELLER};

pub(super) fn state(cases: &mut Cases) {
    formulas(&mut cases.on_both());
    no_forum(cases);
}

fn formulas(tell: &mut Teller<'_>) {
    tell.shows(
        EnforceWindowElapsed,
        "small-claims",
        "The happy path is unchanged, and needs no bond.",
        |s| {
            let assert = s.asserted(Deal::small_claims());
            s.after(hours(25)).enforce(SELLER, &Outcome::uncontested(assert, 10_000));
            s.ends_in(Settled);
            s.leaves(&[(Paid(SELLER), 1000)]);
        },
    );
    for by in BOTH {
        tell.contrasts(
            EnforceSigner,
            &format!("formula-by-{}", by.0),
            "Either party enforces the formula at once, and nobody else.",
            |s| {
                let dispute = s.disputed(Deal { formula: Some(3000), ..Deal::small_claims() });
                s.enforce(s.pick(by, OUTSIDER), &Outcome::formula(dispute, 3000));
                s.is_at_issue();
                s.leaves(
                    s.pick(&[(Paid(SELLER), 300), (Paid(BUYER), 700)][..], &[(Escrowed, 1000)]),
                );
            },
        )
        .by_convention_on_the_contract();
    }
    tell.shows(
        SmallClaimsNoForum,
        "one-unit",
        "A dispute over a single unit ends in the formula, with no arbiter and no fee.",
        |s| {
            let dispute = s.disputed(Deal { amount: 1, formula: Some(0), ..Deal::small_claims() });
            s.enforce(BUYER, &Outcome::formula(dispute, 0));
            s.ends_in(Settled);
            s.leaves(&[(Paid(BUYER), 1)]);
        },
    );
    tell.contrasts(
        EnforceMatches,
        "formula",
        "The directive is the split that was recorded at funding.",
        |s| {
            let dispute = s.disputed(Deal::small_claims());
            s.enforce(BUYER, &Outcome::formula(dispute, s.pick(5000, 4999)));
            s.is_at_issue();
        },
    );
    tell.contrasts(EnforceBasis, "formula", "The formula's directive names the dispute.", |s| {
        let assert = s.asserted(Deal::small_claims());
        let dispute = s.dispute(BUYER);
        s.enforce(BUYER, &Outcome::formula(s.pick(dispute, assert), 5000));
        s.is_at_issue();
    });
    tell.contrasts(
        FormulaNeedsDispute,
        "undisputed",
        "The formula is not paid without a dispute.",
        |s| {
            let anchor = if s.is_faulty() {
                s.asserted(Deal::small_claims())
            } else {
                s.disputed(Deal::small_claims())
            };
            s.enforce(BUYER, &Outcome::formula(anchor, 5000));
            s.is_at_issue();
        },
    )
    .and(EnforceWhenFinal);
    tell.contrasts(
        EnforceUndisputed,
        "small-claims",
        "A timely dispute bars the full release.",
        |s| {
            let assert = s.asserted(Deal::small_claims());
            s.is_faulty().then(|| s.dispute(BUYER));
            s.after(hours(25)).enforce(SELLER, &Outcome::uncontested(assert, 10_000));
            s.is_at_issue();
        },
    )
    .and(EnforceBasis)
    .and(EnforceMatches);
    tell.contrasts(
        DisputeBonded,
        "small-claims",
        "A bond that the clause does ask for is needed, and comes back.",
        |s| {
            s.asserted(Deal { bond_bps: 100, ..Deal::small_claims() });
            let dispute = if s.is_faulty() {
                s.record(BUYER, BUYER, json!({}), None)
            } else {
                s.dispute(BUYER)
            };
            s.is_at_issue();
            if !s.is_faulty() {
                s.enforce(BUYER, &Outcome::formula(dispute, 5000));
                s.release(BUYER, "challenger");
                s.leaves(&[(Paid(SELLER), 500), (Paid(BUYER), 510), (Bonds, 10)]);
            }
        },
    );
    tell.shows(
        DisputeInWindow,
        "small-claims",
        "As written a late dispute still takes the split; refusing it is safer.",
        |s| {
            s.asserted(Deal::small_claims());
            let dispute = s.after(hours(25)).dispute(BUYER);
            s.may_count();
            s.enforce(BUYER, &Outcome::formula(dispute, 5000));
            s.may_count();
            s.leaves_one_of(&[&[(Paid(SELLER), 500), (Paid(BUYER), 500)], &[(Escrowed, 1000)]]);
        },
    );
    tell.shows(
        EnforceUndisputed,
        "late-dispute",
        "A late dispute does not stop the asserter from being paid.",
        |s| {
            let assert = s.asserted(Deal::small_claims());
            s.after(hours(25)).dispute(BUYER);
            s.is_ignored_by_the_verifier();
            s.enforce(SELLER, &Outcome::uncontested(assert, 10_000));
            s.leaves(&[(Paid(SELLER), 1000)]);
        },
    );
}

fn no_forum(cases: &mut Cases) {
    cases.on_the_contract().contrasts(
        FormulaSmallClaimsOnly,
        "optimistic",
        "Under the optimistic profile no party can pay itself by formula.",
        |s| {
            let dispute = s.disputed(Deal::default());
            match s.is_faulty() {
                true => s.enforce(BUYER, &Outcome::formula(dispute, 5000)),
                false => s.after(hours(49)).enforce(ARBITER, &Outcome::ruled(dispute, 5000)),
            };
            s.is_at_issue();
        },
    );
    cases.on_the_contract().contrasts(
        SmallClaimsNoForum,
        "ruling",
        "Under small claims no arbiter has a say, even if the conditions list one.",
        |s| {
            let terms = s.strike(Deal::small_claims());
            s.open(terms);
            s.but_on_the_ledger("/call/conditions/arbiters", [ARBITER.0]).fund(BUYER, 1000);
            s.assert_completion(SELLER);
            let dispute = s.dispute(BUYER);
            s.enforce(
                s.pick(BUYER, ARBITER),
                &s.pick(Outcome::formula(dispute, 5000), Outcome::ruled(dispute, 0)),
            );
            s.is_at_issue();
        },
    );
    cases.on_the_ledger().contrasts(
        EvidenceOpenDispute,
        "small-claims",
        "A small claim has no evidence phase.",
        |s| {
            let dispute = s.disputed(Deal::small_claims());
            s.is_faulty().then(|| s.evidence(SELLER, dispute));
            s.is_at_issue();
            s.ends_in_one_of(&[Challenged, Finalized]);
        },
    );
}
