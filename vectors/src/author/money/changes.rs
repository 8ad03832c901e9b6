//! Amending and rescinding over a funded escrow (§7.4).

use anp_reference::Rule::*;
use anp_reference::State::*;
use serde_json::json;

use super::BOTH;
use crate::author::cast::OUTSIDER;
use crate::author::story::{Bonds, Deal, Escrowed, Outcome, Paid, Teller, hours};
use crate::author::{BUYER, Cases, SELLER, Terms};

fn worth(amount: u128) -> Terms {
    Deal { amount, ..Deal::default() }.terms()
}

pub(super) fn state(cases: &mut Cases) {
    adjusting(&mut cases.on_the_contract());
    amending(&mut cases.on_the_ledger());
    rescinding(cases);
}

fn adjusting(tell: &mut Teller<'_>) {
    for (name, summary, entitled, other, amount) in [
        ("payer-takes-it-back", "The payer cannot lower the escrow by itself.", SELLER, BUYER, 0),
        ("stranger-tops-up", "A top-up comes from the payer.", BUYER, OUTSIDER, 1500),
    ] {
        tell.contrasts(AdjustByGiver, name, summary, |s| {
            s.executed(Deal::default());
            s.adjust(s.pick(entitled, other), None, amount);
            s.is_at_issue();
            s.leaves(s.pick(
                &[(Escrowed, amount), (Paid(BUYER), 1000u128.saturating_sub(amount))][..],
                &[(Escrowed, 1000)],
            ));
        });
    }
    tell.contrasts(
        TranchePaysOnce,
        "adjusted-afterwards",
        "A paid tranche cannot be refunded by an adjustment.",
        |s| {
            let assert = s.asserted(Deal::default());
            s.is_faulty()
                .then(|| s.after(hours(25)).enforce(SELLER, &Outcome::uncontested(assert, 10_000)));
            s.adjust(SELLER, None, 1);
            s.is_at_issue();
        },
    )
    .by_convention();
}

fn amending(tell: &mut Teller<'_>) {
    tell.shows(
        AmendEscrowMatches,
        "same-amount",
        "An amend that keeps the amount keeps the Thread EXECUTED.",
        |s| {
            s.executed(Deal::default());
            let amend = s.amend(BOTH, worth(1000).set("/subject", "also in Spanish"));
            s.ends_in(Executed);
            s.ends_with("terms", amend.hash);
        },
    );
    for (name, summary, by, amount, short) in [
        (
            "top-up",
            "A raised amount takes effect only once it is in the escrow.",
            BUYER,
            1500,
            1499,
        ),
        (
            "refund",
            "A lowered amount takes effect only once the difference is refunded.",
            SELLER,
            600,
            601,
        ),
    ] {
        tell.contrasts(AmendEscrowMatches, name, summary, |s| {
            let offer = s.executed(Deal::default());
            let amend = s.amend(BOTH, worth(amount));
            s.adjust(by, None, s.pick(amount, short));
            // As written the Thread drops to ACCEPTED, where the seller cannot even assert.
            s.ends_in_one_of(s.pick(&[Executed][..], &[Accepted, Executed]));
            s.ends_with("terms", s.pick(amend, offer).hash);
        });
    }
    tell.shows(
        AmendEscrowMatches,
        "paid-in-full",
        "After a top-up the amended amount is paid, with no new execute.",
        |s| {
            s.executed(Deal::default());
            s.amend(BOTH, worth(1500));
            s.adjust(BUYER, None, 1500);
            s.expect_deal(Deal { amount: 1500, ..Deal::default() });
            let assert = s.assert_completion(SELLER);
            s.after(hours(25)).enforce(SELLER, &Outcome::uncontested(assert, 10_000));
            s.leaves(&[(Paid(SELLER), 1500), (Bonds, 150)]);
        },
    );
    tell.contrasts(
        AmendEscrowMatches,
        "each-milestone",
        "The right total in the wrong tranches is no match.",
        |s| {
            let offer = s.executed(Deal::staged());
            let amend = s.amend(
                BOTH,
                Deal {
                    amount: 1100,
                    milestones: &[("draft", 400), ("final", 700)],
                    ..Deal::default()
                }
                .terms(),
            );
            let (milestone, amount) = s.pick(("final", 700), ("draft", 500));
            s.adjust(BUYER, Some(milestone), amount);
            s.ends_with("terms", s.pick(amend, offer).hash);
        },
    );
    tell.contrasts(
        ExecutedForTerms,
        "amended-before",
        "After an amend, the escrow names the amended terms.",
        |s| {
            let offer = s.strike(Deal::default());
            let amend = s.amend(BOTH, worth(1000).set("/subject", "also in Spanish"));
            s.carry_out(s.pick(amend, offer));
            s.ends_in(s.pick(Executed, Accepted));
        },
    );
    for (name, summary, terms) in [
        (
            "swaps-roles",
            "A funded escrow cannot change its payer.",
            worth(1000).set("/parties", json!([SELLER, BUYER])),
        ),
        (
            "drops-the-escrow",
            "A funded escrow cannot be amended away.",
            worth(1000).without("/escrow"),
        ),
        ("adds-milestones", "A funded escrow cannot be divided anew.", Deal::staged().terms()),
    ] {
        tell.contrasts(AmendKeepsEscrow, name, summary, |s| {
            if s.is_faulty() {
                s.executed(Deal::default())
            } else {
                s.strike(Deal::default())
            };
            s.amend(BOTH, terms.clone());
            s.is_at_issue();
        });
    }
}

fn rescinding(cases: &mut Cases) {
    let tell = &mut cases.on_both();
    tell.shows(
        MutualAllAssent,
        "rescission",
        "A rescind's split is paid at once, with no assert and no window.",
        |s| {
            s.executed(Deal::default());
            let outcome = Outcome::mutual(s.rescind(BOTH, Some(2500)), 2500);
            s.assent(BOTH, &outcome);
            s.enforce(BOTH, &outcome);
            s.ends_in_one_of(&[Rescinded, Settled]);
            s.leaves(&[(Paid(SELLER), 250), (Paid(BUYER), 750)]);
        },
    );
    tell.shows(
        TranchePaysOnce,
        "rescission-of-the-rest",
        "A rescind divides only what is still unpaid.",
        |s| {
            s.executed(Deal::staged());
            let draft = Outcome::uncontested(s.assert_milestone("draft"), 10_000).on("draft");
            s.after(hours(25)).enforce(SELLER, &draft);
            let outcome = Outcome::mutual(s.rescind(BOTH, Some(0)), 0);
            s.assent(BOTH, &outcome);
            s.enforce(BOTH, &outcome);
            s.leaves(&[(Paid(SELLER), 400), (Paid(BUYER), 600), (Bonds, 40)]);
        },
    );

    let tell = &mut cases.on_the_ledger();
    tell.contrasts(
        RescindHasSplit,
        "missing",
        "A rescind over a funded escrow says how it divides.",
        |s| {
            s.executed(Deal::default());
            s.rescind(BOTH, s.pick(Some(0), None));
            s.is_at_issue();
        },
    );
    tell.contrasts(
        EnforceMatches,
        "not-the-rescind",
        "An enforce carries the split that the rescind does.",
        |s| {
            s.executed(Deal::default());
            let outcome = Outcome::mutual(s.rescind(BOTH, Some(2500)), s.pick(2500, 7500));
            s.assent(BOTH, &outcome);
            s.enforce(BOTH, &outcome);
            s.is_at_issue();
        },
    );
    tell.shows(
        ThreadEnded,
        "assent-withheld",
        "As written an earlier assert is still paid after a rescind; refusing that is safer.",
        |s| {
            let assert = s.asserted(Deal::default());
            s.rescind(BOTH, Some(0));
            s.after(hours(25)).enforce(SELLER, &Outcome::uncontested(assert, 10_000));
            s.may_count();
            s.leaves_one_of(&[
                &[(Paid(SELLER), 1000), (Bonds, 100)],
                &[(Escrowed, 1000), (Bonds, 100)],
            ]);
        },
    )
    .by_convention();
}
