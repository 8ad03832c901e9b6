//! Bonds, fees, penalties and slashing (§7.3, §9.4, §10.3).

use anp_reference::Rule::*;
use serde_json::json;

use super::BOTH;
use crate::author::cast::{ARBITER, NOTARY, OUTSIDER, PANEL};
use crate::author::story::{
    Bonds, Burned, Deal, Escrowed, Outcome, Paid, Story, Teller, hours, profile,
};
use crate::author::{BUYER, Cases, SELLER};

pub(super) fn state(cases: &mut Cases) {
    posting(&mut cases.on_the_contract());
    releasing(&mut cases.on_the_contract());
    forfeiting(&mut cases.on_both());
    shortfalls(&mut cases.on_the_contract());
    slashing(&mut cases.on_the_contract());
}

fn guaranteed(performance_bond: u128) -> Deal {
    Deal { performance_bond, ..Deal::default() }
}

fn posting(tell: &mut Teller<'_>) {
    tell.contrasts(BondUniqueId, "reused", "A bond cannot be posted over another.", |s| {
        s.executed(Deal::default());
        s.post(SELLER, "stake", "asserter", 100);
        s.post(BUYER, s.pick("other", "stake"), "challenger", 100);
        s.is_at_issue();
        s.leaves(&[(Escrowed, 1000), (Bonds, s.pick(200, 100))]);
    });
    tell.contrasts(BondAsset, "other-asset", "A bond in another asset is refused.", |s| {
        s.executed(Deal::default());
        s.post(SELLER, "stake", "asserter", 100);
        let asset = s.pick("USDC.e", "PLAYMONEY");
        s.but_on_the_ledger("/call/asset", asset).is_at_issue();
    });
    for (name, summary, by, amount) in [
        ("short", "A performance bond is posted in full.", SELLER, 199),
        ("by-the-payer", "The provider posts the performance bond.", BUYER, 200),
    ] {
        tell.contrasts(BondPerformance, name, summary, |s| {
            let terms = s.strike(guaranteed(200));
            s.open(terms);
            s.post(s.pick(SELLER, by), "performance", "performance", s.pick(200, amount));
            s.is_at_issue();
        });
    }
    tell.contrasts(AssertBonded, "one-bond-for-two", "One bond does not back two asserts.", |s| {
        s.executed(Deal::staged());
        s.assert_milestone("final");
        s.post(SELLER, "spare", "asserter", 40);
        s.record(
            SELLER,
            SELLER,
            json!({"claim": "completion", "milestone": "draft"}),
            Some(s.pick("spare", "asserter-final")),
        );
        s.is_at_issue();
    });
}

fn releasing(tell: &mut Teller<'_>) {
    for (bond, owner) in [("asserter", SELLER), ("performance", SELLER), ("notary", NOTARY)] {
        tell.contrasts(
            BondDischarged,
            bond,
            &format!("The {bond} bond stays until the escrow is paid out, and then goes back."),
            |s| {
                let assert = s.asserted(guaranteed(200));
                s.post(NOTARY, "notary", "notary", 500);
                s.after(hours(25));
                (!s.is_faulty()).then(|| s.enforce(SELLER, &Outcome::uncontested(assert, 10_000)));
                s.release(owner, bond);
                s.is_at_issue();
            },
        );
    }
    tell.contrasts(
        BondDischarged,
        "challenger",
        "A challenger cannot take its bond back in mid-dispute.",
        |s| {
            let ruling = s.ruled(Deal::default(), 0);
            (!s.is_faulty()).then(|| s.enforce(ARBITER, &ruling));
            s.release(BUYER, "challenger");
            s.is_at_issue();
        },
    );
    tell.contrasts(
        BondDischarged,
        "unstaked",
        "Only its owner withdraws a bond that is not staked yet.",
        |s| {
            s.asserted(Deal::default());
            s.post(BUYER, "stake", "challenger", 100);
            s.release(s.pick(BUYER, SELLER), "stake");
            s.is_at_issue();
        },
    )
    .by_convention();
    tell.contrasts(BondExists, "released-twice", "A bond is released once.", |s| {
        let assert = s.asserted(Deal::default());
        s.after(hours(25)).enforce(SELLER, &Outcome::uncontested(assert, 10_000));
        (0..s.pick(1, 2)).for_each(|_| s.release(SELLER, "asserter"));
        s.is_at_issue();
        s.leaves(&[(Paid(SELLER), 1100)]);
    });
    tell.contrasts(
        EscrowFunded,
        "bond-taken-back",
        "A performance bond that was taken back before funding must be posted again.",
        |s| {
            let terms = s.strike(guaranteed(200));
            s.open(terms);
            s.execute(BUYER);
            s.post(SELLER, "performance", "performance", 200);
            s.post(SELLER, "spare", "asserter", 1);
            s.release(SELLER, s.pick("spare", "performance"));
            s.fund(BUYER, 1000);
            s.assert_completion(SELLER);
            s.is_at_issue();
        },
    )
    .by_convention();
    tell.shows(
        BondDischarged,
        "never-funded",
        "A provider gets its bond back from an escrow that is never funded.",
        |s| {
            let terms = s.strike(guaranteed(200));
            s.open(terms);
            s.post(SELLER, "performance", "performance", 200);
            s.after(hours(2)).release(SELLER, "performance");
            s.leaves(&[(Paid(SELLER), 200)]);
        },
    )
    .by_convention();
}

fn enforced(s: &mut Story, deal: Deal, release: u16, penalty: u16) {
    s.disputed(deal);
    let ruling =
        s.after(hours(49)).with("/body/outcome/penalty_bps", penalty).rule(ARBITER, release);
    s.enforce(ARBITER, &Outcome::ruled(ruling, release).with("penalty_bps", penalty));
}

fn forfeiting(tell: &mut Teller<'_>) {
    tell.shows(
        BondForfeit,
        "false-assert",
        "A false asserter's bond pays the fee, and the rest goes to the challenger.",
        |s| {
            enforced(s, Deal::default(), 0, 0);
            s.release(BUYER, "challenger");
            s.leaves(&[(Paid(BUYER), 1000 + 60 + 100), (Paid(ARBITER), 40)]);
        },
    )
    .by_convention();
    tell.shows(
        BondForfeit,
        "failed-challenge",
        "A failed challenger's bond pays the fee, and the rest goes to the asserter.",
        |s| {
            enforced(s, Deal::default(), 10_000, 0);
            s.release(SELLER, "asserter");
            s.leaves(&[(Paid(SELLER), 1000 + 60 + 100), (Paid(ARBITER), 40)]);
        },
    )
    .by_convention();
    for (name, release, winner, bond) in [
        ("fee-from-the-asserter", 0, BUYER, "challenger"),
        ("fee-from-the-challenger", 10_000, SELLER, "asserter"),
    ] {
        tell.shows(
            BondForfeit,
            name,
            "A bond that just covers the fee goes to the arbiter, and the winner loses nothing.",
            |s| {
                enforced(s, Deal { fee: 100, ..Deal::default() }, release, 0);
                s.release(winner, bond);
                s.leaves(&[(Paid(winner), 1000 + 100), (Paid(ARBITER), 100)]);
            },
        );
    }
    tell.shows(
        BondForfeit,
        "nearly-granted",
        "An assert that is not granted in full has lost.",
        |s| {
            enforced(s, Deal::default(), 9990, 0);
            s.leaves(&[
                (Paid(SELLER), 999),
                (Paid(BUYER), 1 + 60),
                (Paid(ARBITER), 40),
                (Bonds, 100),
            ]);
        },
    )
    .by_convention();
    tell.shows(
        SlashBurn,
        "forfeited-bond",
        "The profile's share of a forfeited bond is burned, after the fee.",
        |s| {
            s.on_profile(profile(json!({"burn_bps": 2500})));
            enforced(s, Deal::default(), 0, 0);
            s.leaves(&[(Paid(BUYER), 1000 + 45), (Burned, 15), (Paid(ARBITER), 40), (Bonds, 100)]);
        },
    );
    for (name, summary, penalty, paid) in [
        (
            "from-the-bond",
            "A penalty comes from the performance bond, on top of the refund.",
            1500,
            150,
        ),
        ("capped", "A penalty is capped at the performance bond.", 5000, 200),
    ] {
        tell.shows(PayoutPenalty, name, summary, |s| {
            enforced(s, guaranteed(200), 0, penalty);
            s.release(SELLER, "performance");
            s.leaves(&[
                (Paid(BUYER), 1000 + 60 + paid),
                (Paid(SELLER), 200 - paid),
                (Paid(ARBITER), 40),
                (Bonds, 100),
            ]);
        });
    }
    tell.shows(
        BondForfeit,
        "settled-out-of-court",
        "Nobody forfeits anything on a mutual settlement.",
        |s| {
            s.disputed(Deal::default());
            let outcome = Outcome::mutual(s.rescind(BOTH, Some(8000)), 8000);
            s.assent(BOTH, &outcome);
            s.enforce(BOTH, &outcome);
            s.release(SELLER, "asserter");
            s.release(BUYER, "challenger");
            s.leaves(&[(Paid(SELLER), 900), (Paid(BUYER), 300)]);
        },
    )
    .by_convention();
}

/// The fee is 250, and the loser's bond only 100.
fn shortfalls(tell: &mut Teller<'_>) {
    let dear = |performance_bond| Deal { fee: 250, ..guaranteed(performance_bond) };
    tell.shows(
        FeeShortfall,
        "from-the-performance-bond",
        "A losing provider with no share pays from its performance bond.",
        |s| {
            enforced(s, dear(200), 0, 0);
            s.leaves(&[(Paid(BUYER), 1000), (Paid(ARBITER), 250), (Bonds, 100 + 50)]);
            s.leaves_owing(&[]);
        },
    );
    tell.shows(
        FeeShortfall,
        "deficit",
        "What nothing covers is a deficit, and is never taken from the winner.",
        |s| {
            enforced(s, dear(120), 0, 0);
            s.leaves(&[(Paid(BUYER), 1000), (Paid(ARBITER), 220), (Bonds, 100)]);
            s.leaves_owing(&[(Paid(SELLER), 30)]);
        },
    );
    tell.shows(
        FeeShortfall,
        "losing-payer",
        "A losing payer's shortfall does not touch the provider's bond.",
        |s| {
            enforced(s, dear(200), 10_000, 0);
            s.leaves(&[(Paid(SELLER), 1000), (Paid(ARBITER), 100), (Bonds, 100 + 200)]);
            s.leaves_owing(&[(Paid(BUYER), 150)]);
        },
    );
    tell.shows(
        FeeShortfall,
        "share-first",
        "The loser's share of the escrow is drawn on before its performance bond.",
        |s| {
            enforced(s, dear(200), 1000, 0);
            s.leaves(&[(Paid(BUYER), 900), (Paid(ARBITER), 250), (Bonds, 100 + 150)]);
        },
    )
    .by_convention();
    tell.shows(
        FeeShortfall,
        "from-the-refund",
        "A losing payer's shortfall comes from its refund.",
        |s| {
            s.executed(dear(0));
            s.at(Deal::deadline() + hours(1)).assert_non_performance(BUYER);
            s.dispute(SELLER);
            let ruling = s.after(hours(49)).rule(ARBITER, 7000);
            s.enforce(ARBITER, &Outcome::ruled(ruling, 7000));
            s.leaves(&[
                (Paid(SELLER), 700),
                (Paid(BUYER), 150),
                (Paid(ARBITER), 250),
                (Bonds, 100),
            ]);
        },
    )
    .by_convention();
}

/// A notary has backed the seller's false assert with a bond of 500.
fn notary_at_fault(s: &mut Story, deal: Deal) -> Outcome {
    s.executed(deal);
    s.post(NOTARY, "notary", "notary", 500);
    s.assert_completion(SELLER);
    s.dispute(BUYER);
    Outcome::ruled(s.after(hours(49)).rule(ARBITER, 0), 0)
}

fn slashing(tell: &mut Teller<'_>) {
    for (name, summary, harm, compensation) in [
        ("within-the-bond", "The harmed party gets its proven harm, and no more.", 300, 300),
        ("past-the-bond", "A slash is capped at the bond.", 9000, 500),
    ] {
        tell.shows(SlashProvenHarm, name, summary, |s| {
            let ruling = notary_at_fault(s, Deal::default());
            s.slash(ARBITER, "notary", &ruling, harm, BUYER);
            s.leaves_among_others(Paid(BUYER), compensation);
        });
    }
    tell.shows(SlashBurn, "distribution", "A slash pays the harm, then the fee, and burns part of the rest. The fee is not paid twice.", |s| {
        s.on_profile(profile(json!({"burn_bps": 2500})));
        let ruling = notary_at_fault(s, Deal::default());
        s.slash(ARBITER, "notary", &ruling, 300, BUYER);
        s.enforce(ARBITER, &ruling);
s.release(NOTARY, "notary");
s.leaves(&[(Paid(BUYER), 300 + 1000 + 75), (Paid(ARBITER), 40), (Paid(NOTARY), 120), (Burned, 40 + 25), (Bonds, 100)]);
    })
    .by_convention();
    tell.shows(SlashProvenHarm, "twice", "A slashed bond has nothing left to give.", |s| {
        let ruling = notary_at_fault(s, Deal::default());
        s.slash(ARBITER, "notary", &ruling, 500, BUYER);
        s.slash(ARBITER, "notary", &ruling, 500, BUYER);
        s.may_count();
        s.leaves(&[(Paid(BUYER), 500), (Escrowed, 1000), (Bonds, 200)]);
    });
    tell.shows(
        SlashProvenHarm,
        "defaulting-arbiter",
        "The panel slashes the bond of an arbiter that missed its deadline.",
        |s| {
            s.disputed(Deal { appeal: true, ..Deal::default() });
            s.post(ARBITER, "arbiter", "arbiter", 70);
            let ruling = Outcome::ruled(s.after(hours(121)).rule(&PANEL[..2], 0), 0);
            s.slash(PANEL[0], "arbiter", &ruling, 70, BUYER);
            s.leaves_among_others(Paid(BUYER), 70);
        },
    )
    .by_convention();
    tell.shows(
        SlashProvenHarm,
        "performance-bond",
        "A party's performance bond can be slashed.",
        |s| {
            let ruling = s.ruled(guaranteed(200), 0);
            s.slash(ARBITER, "performance", &ruling, 200, BUYER);
            s.leaves_among_others(Paid(BUYER), 200);
        },
    );
    tell.shows(
        SlashProvenHarm,
        "rest-still-answers",
        "What a slash leaves of a bond still pays the penalty.",
        |s| {
            let ruling = s.ruled(guaranteed(200), 0).with("penalty_bps", 1500);
            s.slash(ARBITER, "performance", &ruling, 10, BUYER);
            s.enforce(ARBITER, &ruling);
            s.leaves(&[(Paid(BUYER), 10 + 1000 + 150 + 100), (Paid(ARBITER), 40), (Bonds, 100)]);
        },
    )
    .by_convention();
    tell.contrasts(SlashByArbiter, "party", "A party cannot slash a bond itself.", |s| {
        let ruling = notary_at_fault(s, Deal::default());
        s.slash(s.pick(ARBITER, BUYER), "notary", &ruling, 300, BUYER);
        s.is_at_issue();
    });
    tell.contrasts(
        SlashByRuling,
        "no-dispute",
        "No bond is slashed where nothing is disputed.",
        |s| {
            let ruling = if s.is_faulty() {
                Outcome::ruled(s.asserted(guaranteed(200)), 0)
            } else {
                s.ruled(guaranteed(200), 0)
            };
            s.slash(ARBITER, "performance", &ruling, 200, BUYER);
            s.is_at_issue();
        },
    );
    tell.contrasts(SlashToParty, "stranger", "An arbiter cannot steer a bond to a friend.", |s| {
        let ruling = notary_at_fault(s, Deal::default());
        s.slash(ARBITER, "notary", &ruling, 300, s.pick(BUYER, OUTSIDER));
        s.is_at_issue();
    });
    tell.contrasts(
        SlashAtStake,
        "other-milestone",
        "A bond on one milestone does not answer for another.",
        |s| {
            s.executed(Deal::staged());
            s.assert_milestone("draft");
            s.assert_milestone("final");
            let ruling = Outcome::ruled(s.dispute_milestone("final"), 0).on("final");
            let bond = s.pick("asserter-final", "asserter-draft");
            s.after(hours(49)).slash(ARBITER, bond, &ruling, 10, BUYER);
            s.is_at_issue();
        },
    );
}
