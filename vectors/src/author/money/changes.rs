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
    for (name, summary, amount, approved, sender) in [
        (
            "payer-takes-it-back",
            "The payer cannot lower the escrow past what was approved.",
            0,
            600,
            BUYER,
        ),
        (
            "inflates-the-bond",
            "The payer cannot price the provider out of a dispute by a top-up.",
            1_000_000,
            1500,
            BUYER,
        ),
        (
            "provider-dodges-a-penalty",
            "The provider cannot shrink the tranche by itself.",
            1,
            1,
            SELLER,
        ),
        ("stranger-tops-up", "A top-up comes from the payer.", 1500, 1500, OUTSIDER),
    ] {
        tell.contrasts(AdjustByConsent, name, summary, |s| {
            s.executed(Deal::default());
            s.call(SELLER, "escrow.approve_adjustment", json!({"amount": approved.to_string()}));
            s.call(
                s.pick(BUYER, sender),
                "escrow.adjust",
                json!({"amount": s.pick(approved, amount).to_string()}),
            );
            s.is_at_issue();
            s.leaves(s.pick(
                &[(Escrowed, approved), (Paid(BUYER), 1000u128.saturating_sub(approved))][..],
                &[(Escrowed, 1000)],
            ));
        });
    }
    tell.contrasts(
        AdjustByConsent,
        "approves-its-own",
        "Only the provider approves an adjustment.",
        |s| {
            s.executed(Deal::default());
            s.call(s.pick(SELLER, BUYER), "escrow.approve_adjustment", json!({"amount": "0"}));
            s.is_at_issue();
        },
    );
    for (name, summary, scope) in [
        (
            "its-milestone-adjusted",
            "Assent to a milestone's split lapses when it is adjusted, and not when another is.",
            Some("final"),
        ),
        (
            "a-part-adjusted",
            "Assent to a split of the whole lapses when any milestone is adjusted.",
            None,
        ),
    ] {
        tell.contrasts(MutualAllAssent, name, summary, |s| {
            let whole = Outcome::mutual(s.executed(Deal::staged()), 5000);
            let outcome = s.pick(Some("draft"), scope).map_or(whole.clone(), |id| whole.on(id));
            s.assent(BOTH, &outcome);
            s.adjust(Some("final"), 700);
            s.enforce(BOTH, &outcome);
            s.is_at_issue();
        })
        .by_convention();
    }
    tell.contrasts(
        MutualAllAssent,
        "after-an-adjustment",
        "Assent to a split lapses when the amount changes.",
        |s| {
            let outcome = Outcome::mutual(s.executed(Deal::default()), 5000);
            s.assent(BUYER, &outcome);
            s.adjust(None, 1500);
            s.assent(&BOTH[s.pick(0, 1)..], &outcome);
            s.enforce(BOTH, &outcome);
            s.is_at_issue();
        },
    )
    .by_convention();
    tell.contrasts(
        TranchePaysOnce,
        "adjusted-afterwards",
        "A paid tranche cannot be refunded by an adjustment.",
        |s| {
            if s.is_faulty() {
                let assert = s.asserted(Deal::default());
                s.after(hours(25)).enforce(SELLER, &Outcome::uncontested(assert, 10_000));
            } else {
                s.executed(Deal::default());
            }
            s.adjust(None, 1);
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
    for (name, summary, amount, short) in [
        ("top-up", "A raised amount takes effect only once it is in the escrow.", 1500, 1499),
        ("refund", "A lowered amount takes effect only once the difference is refunded.", 600, 601),
    ] {
        tell.contrasts(AmendEscrowMatches, name, summary, |s| {
            let offer = s.executed(Deal::default());
            let amend = s.amend(BOTH, worth(amount));
            s.adjust(None, s.pick(amount, short));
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
            s.adjust(None, 1500);
            s.expect_deal(Deal { amount: 1500, ..Deal::default() });
            let assert = s.assert_completion(SELLER);
            s.after(hours(25)).enforce(SELLER, &Outcome::uncontested(assert, 10_000));
            s.leaves(&[(Paid(SELLER), 1500), (Bonds, 150)]);
        },
    );
    tell.contrasts(
        ExecuteOnce,
        "voided-by-an-amend",
        "An amend voids an execute that still awaits its funds, so that another may follow.",
        |s| {
            s.strike(Deal::default());
            s.execute(BUYER);
            if !s.is_faulty() {
                s.amend(BOTH, worth(1500));
            }
            s.execute(BUYER);
            s.is_at_issue();
        },
    )
    .by_convention();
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
            s.adjust(Some(milestone), amount);
            s.ends_with("terms", s.pick(amend, offer).hash);
        },
    )
    .by_convention();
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
    )
    .by_convention();
    tell.contrasts(
        ExecutedConditions,
        "deadline-extended",
        "The contract still keeps the old deadline after an amend, which is flagged.",
        |s| {
            s.executed(Deal::default());
            s.amend(BOTH, worth(1500).set("/deadline", Deal::deadline() + hours(s.pick(0, 48))));
            s.adjust(None, 1500);
            s.warns(ExecutedConditions, s.is_faulty());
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
        (
            "raises-the-collateral",
            "A funded escrow cannot take more collateral.",
            Deal { performance_bond: 200, ..Deal::default() }.terms(),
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
    tell.contrasts(
        ContractRecord,
        "dummy-escrow",
        "A rescind is enforced on the Thread's own escrow, not on a decoy.",
        |s| {
            let terms = s.executed(Deal::default());
            let rescind = s.rescind(BOTH, Some(0));
            if s.is_faulty() {
                s.on_escrow("0xdec0");
                s.open(terms);
                s.fund(BUYER, 1000);
            }
            let outcome = Outcome::mutual(rescind, 0).with("escrow_id", s.pick("0xe5c1", "0xdec0"));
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
