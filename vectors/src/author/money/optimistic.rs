//! Optimistic status enforcement, on a profile with a status window of one hour (§6.5).

use anp_reference::Rule::*;
use anp_reference::Tier;
use serde_json::json;

use super::BOTH;
use crate::author::cast::{ARBITER, OUTSIDER, PANEL};
use crate::author::story::{
    Bonds, Deal, Escrowed, Outcome, Paid, Ref, Side, Story, Teller, hours, profile,
};
use crate::author::{Actor, BUYER, Cases, SELLER};

pub(super) fn state(cases: &mut Cases) {
    let tell = &mut cases.on_the_contract();
    payouts(tell);
    challenges(tell);
    disputes(tell);
    erasure(&mut cases.on_the_ledger());
}

fn optimistic(s: &mut Story) {
    s.on_profile(profile(json!({"status_enforcement": {"mode": "optimistic", "window": "PT1H"}})));
}

/// The seller enforces an uncontested assert, which is now pending.
fn pending(s: &mut Story, deal: Deal) -> Ref {
    optimistic(s);
    let assert = s.asserted(deal);
    s.after(hours(25)).enforce(SELLER, &Outcome::uncontested(assert, 10_000))
}

fn challenge(s: &mut Story, by: Actor) {
    s.call(by, "status.challenge", json!({}));
}

fn resolve(s: &mut Story, by: Actor, upheld: bool) {
    s.call(by, "status.resolve", json!({"upheld": upheld}));
}

fn finalize(s: &mut Story) {
    s.call(SELLER, "status.finalize", json!({}));
}

fn payouts(tell: &mut Teller<'_>) {
    tell.shows(
        OptimisticDelay,
        "pending",
        "An enforce pays nothing during the status window.",
        |s| {
            pending(s, Deal::default());
            s.leaves(&[(Escrowed, 1000), (Bonds, 100)]);
        },
    );
    tell.brackets(
        OptimisticFinal,
        "early",
        "An unchallenged transition is final once its window has passed.",
        Side::From,
        |s, near| {
            let enforce = pending(s, Deal::default());
            finalize(s.at(near(enforce.time + hours(1))));
            s.is_at_issue();
            s.leaves_among_others(s.pick(Paid(SELLER), Escrowed), 1000);
        },
    );
    tell.contrasts(
        OptimisticFinal,
        "challenged",
        "A challenged transition waits for the forum.",
        |s| {
            pending(s, Deal::default());
            challenge(s, BUYER);
            if !s.is_faulty() {
                resolve(s, ARBITER, false);
            }
            finalize(s.after(hours(2)));
            s.is_at_issue();
        },
    );
    tell.contrasts(OptimisticFinal, "twice", "A pending payout is made once.", |s| {
        pending(s, Deal::default());
        (0..s.pick(1, 2)).for_each(|_| finalize(s.after(hours(2))));
        s.is_at_issue();
        s.leaves_among_others(Paid(SELLER), 1000);
    });
    tell.contrasts(
        BondDischarged,
        "pending",
        "The enforcer's bond stays while its transition can be challenged.",
        |s| {
            pending(s, Deal::default());
            if !s.is_faulty() {
                finalize(s.after(hours(2)));
            }
            s.release(SELLER, "asserter");
            s.is_at_issue();
        },
    )
    .in_tier(Tier::Advice);
}

fn challenges(tell: &mut Teller<'_>) {
    tell.brackets(
        OptimisticInWindow,
        "late",
        "A transition is challenged only within its window.",
        Side::Until,
        |s, near| {
            let enforce = pending(s, Deal::default());
            challenge(s.at(near(enforce.time + hours(1))), BUYER);
            s.is_at_issue();
        },
    );
    tell.contrasts(
        OptimisticChallenger,
        "unbonded-watcher",
        "A watcher challenges only under bond.",
        |s| {
            pending(s, Deal::default());
            s.post(OUTSIDER, "watch", "watcher", 10);
            s.call(OUTSIDER, "status.challenge", s.pick(json!({"bond_id": "watch"}), json!({})));
            s.is_at_issue();
        },
    );
    tell.contrasts(
        OptimisticNeedsForum,
        "small-claims",
        "With no arbiter to decide, a challenge would freeze the escrow for good.",
        |s| {
            pending(s, s.pick(Deal::default(), Deal::small_claims()));
            challenge(s, BUYER);
            s.is_at_issue();
        },
    );
    tell.contrasts(
        OptimisticNeedsForum,
        "sole-arbiter",
        "A loser cannot freeze a ruling by a challenge that nobody could decide.",
        |s| {
            optimistic(s);
            let ruling = s.ruled(Deal { appeal: !s.is_faulty(), ..Deal::default() }, 0);
            s.after(hours(49)).enforce(ARBITER, &ruling);
            challenge(s, SELLER);
            s.is_at_issue();
        },
    );
    tell.shows(
        OptimisticFinal,
        "ended-by-agreement",
        "The parties together can end a challenge that the forum leaves open.",
        |s| {
            let outcome = Outcome::mutual(pending(s, Deal::default()), 5000);
            challenge(s, BUYER);
            s.assent([BUYER, SELLER], &outcome);
            s.enforce(BUYER, &outcome);
            finalize(s.after(hours(2)));
            s.leaves(&[(Paid(BUYER), 500), (Paid(SELLER), 500), (Bonds, 100)]);
        },
    )
    .by_convention();
    tell.contrasts(
        OptimisticResolver,
        "party",
        "A challenger does not decide its own challenge.",
        |s| {
            pending(s, Deal::default());
            challenge(s, BUYER);
            resolve(s, s.pick(ARBITER, BUYER), true);
            s.is_at_issue();
        },
    );
    tell.shows(
        OptimisticVoids,
        "enforce",
        "An upheld challenge voids the payout, and costs the enforcer its bond.",
        |s| {
            pending(s, Deal::default());
            challenge(s, BUYER);
            resolve(s, ARBITER, true);
            finalize(s.after(hours(2)));
            s.is_ignored();
            s.leaves_among_others(Escrowed, 1000);
        },
    );
    tell.shows(
        OptimisticVoids,
        "arbiters-bond",
        "An arbiter whose enforce is voided loses its own bond, and no other arbiter does.",
        |s| {
            optimistic(s);
            let ruling = s.ruled(Deal { appeal: true, ..Deal::default() }, 0);
            s.post(ARBITER, "seat", "arbiter", 300);
            s.post(PANEL[1], "other-seat", "arbiter", 70);
            s.after(hours(49)).enforce(ARBITER, &ruling);
            challenge(s, SELLER);
            resolve(s, PANEL[0], true);
            s.leaves(&[(Escrowed, 1000), (Bonds, 100 + 100 + 70), (Paid(SELLER), 300)]);
        },
    )
    .by_convention();
    tell.shows(
        OptimisticFinal,
        "dismissed",
        "A transition is final as soon as its challenge is dismissed.",
        |s| {
            pending(s, Deal::default());
            challenge(s, BUYER);
            resolve(s, ARBITER, false);
            finalize(s);
            s.leaves_among_others(Paid(SELLER), 1000);
        },
    )
    .by_convention();
    tell.contrasts(
        TranchePaysOnce,
        "pending-and-unchallenged",
        "A mutual settlement replaces a pending payout only if that is challenged.",
        |s| {
            let outcome = Outcome::mutual(pending(s, Deal::default()), 5000);
            if !s.is_faulty() {
                challenge(s, BUYER);
            }
            s.assent([BUYER, SELLER], &outcome);
            s.enforce(BUYER, &outcome);
            s.is_at_issue();
        },
    )
    .by_convention();
    tell.contrasts(
        TranchePaysOnce,
        "asserted-while-pending",
        "A tranche whose payout is pending cannot be asserted.",
        |s| {
            optimistic(s);
            let outcome = Outcome::mutual(s.executed(Deal::default()), 5000);
            s.assent([BUYER, SELLER], &outcome);
            s.is_faulty().then(|| s.enforce(BUYER, &outcome));
            s.assert_completion(SELLER);
            s.is_at_issue();
        },
    )
    .by_convention();
    tell.shows(
        OptimisticVoids,
        "bond-to-the-challenger",
        "The voided transition's bond goes to whoever challenged it.",
        |s| {
            pending(s, Deal::default());
            challenge(s, BUYER);
            resolve(s, ARBITER, true);
            s.leaves(&[(Escrowed, 1000), (Paid(BUYER), 100)]);
        },
    )
    .by_convention();
}

fn disputes(tell: &mut Teller<'_>) {
    tell.contrasts(
        EnforceUndisputed,
        "last-minute",
        "A dispute in the last minute freezes the escrow, though its status is still pending.",
        |s| {
            optimistic(s);
            let assert = s.asserted(Deal::default());
            let minute = crate::author::story::MINUTE;
            s.is_faulty().then(|| s.at(assert.time + hours(24) - minute).dispute(BUYER));
            s.at(assert.time + hours(24) + minute)
                .enforce(SELLER, &Outcome::uncontested(assert, 10_000));
            s.is_at_issue();
        },
    )
    .in_tier(Tier::Advice);
    tell.contrasts(
        OptimisticFinal,
        "formula",
        "The formula waits until the dispute's status is final.",
        |s| {
            optimistic(s);
            let dispute = s.disputed(Deal::small_claims());
            s.after(hours(s.pick(2, 0))).enforce(BUYER, &Outcome::formula(dispute, 5000));
            s.is_at_issue();
        },
    );
    tell.shows(
        OptimisticVoids,
        "dispute",
        "A dispute with no Object behind it is voided, and the assert is paid after all.",
        |s| {
            optimistic(s);
            let assert = s.asserted(Deal::default());
            s.dispute(BUYER);
            challenge(s, SELLER);
            resolve(s, ARBITER, true);
            s.after(hours(25)).enforce(SELLER, &Outcome::uncontested(assert, 10_000));
            finalize(s.after(hours(2)));
            s.leaves(&[(Paid(SELLER), 1000 + 100), (Bonds, 100)]);
        },
    )
    .by_convention();
}

fn erasure(tell: &mut Teller<'_>) {
    tell.contrasts(
        ErasureAfterWindows,
        "rescind-pending",
        "A rescinded Thread is not erasable while its payout is pending.",
        |s| {
            optimistic(s);
            s.executed(Deal::default());
            let outcome = Outcome::mutual(s.rescind(BOTH, Some(2500)), 2500);
            s.assent(BOTH, &outcome);
            s.enforce(BOTH, &outcome);
            if !s.is_faulty() {
                finalize(s.after(hours(2)));
            }
            s.ends_with("erasable", !s.is_faulty());
        },
    );
}
