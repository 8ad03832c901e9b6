//! The gate between ACCEPTED and EXECUTED (§7.4).

use anp_reference::Rule::*;
use anp_reference::State::*;
use serde_json::json;

use crate::author::cast::OUTSIDER;
use crate::author::specimen::digest_of;
use crate::author::story::{Deal, Escrowed, OTHER_THREAD, Side, Teller, hours, profile};
use crate::author::{BUYER, Cases, SELLER};

pub(super) fn state(cases: &mut Cases) {
    let tell = &mut cases.on_the_ledger();
    backing(tell);
    deadlines(tell);
    conditions(tell);
}

fn backing(tell: &mut Teller<'_>) {
    tell.contrasts(
        ExecutedFunded,
        "one-unit-short",
        "An escrow that is one unit short does not make EXECUTED.",
        |s| {
            let terms = s.strike(Deal::default());
            s.open(terms);
            s.execute(BUYER);
            s.fund(BUYER, s.pick(1000, 999));
            s.ends_in(s.pick(Executed, Accepted));
        },
    );
    tell.contrasts(
        ExecutedFunded,
        "never-implied",
        "A funded escrow does not make EXECUTED without an execute.",
        |s| {
            let terms = s.strike(Deal::default());
            s.open(terms);
            s.fund(BUYER, 1000);
            (!s.is_faulty()).then(|| s.execute(SELLER));
            s.ends_in(s.pick(Executed, Accepted));
            s.leaves(&[(Escrowed, 1000)]);
        },
    );
    tell.shows(
        ExecutedFunded,
        "anchor-on-deposit",
        "The execute and the deposit may be one transaction.",
        |s| {
            let terms = s.strike(Deal::default());
            s.open(terms);
            s.execute(BUYER);
            s.in_same_transaction(|s| s.fund(BUYER, 1000));
            s.ends_in(Executed);
            s.ends_with_tranches(&[(None, Executed)]);
        },
    );
    for (rule, name, summary, member, value, amount) in [
        (
            ExecutedFunded,
            "smaller-escrow",
            "A full escrow of a smaller amount is not the agreed one.",
            "amount",
            json!("999"),
            999,
        ),
        (
            ExecutedFunded,
            "other-asset",
            "The agreed amount of another asset is not the agreed escrow.",
            "asset",
            json!("USDC"),
            1000,
        ),
        (
            ExecutedForTerms,
            "other-thread",
            "Another Thread's escrow does not back this one.",
            "thread_ref",
            json!(OTHER_THREAD),
            1000,
        ),
        (
            ExecutedForTerms,
            "other-terms",
            "An escrow for other terms does not back these.",
            "terms_hash",
            json!(digest_of("other terms")),
            1000,
        ),
    ] {
        tell.contrasts(rule, name, summary, |s| {
            let terms = s.strike(Deal::default());
            s.open(terms);
            if s.is_faulty() {
                s.but_on_the_ledger(&format!("/call/{member}"), &value);
            }
            s.execute(BUYER);
            s.fund(BUYER, s.pick(1000, amount));
            s.ends_in(s.pick(Executed, Accepted));
        });
    }
    tell.contrasts(
        ExecutedBonded,
        "missing",
        "A Thread waits for the agreed performance bond.",
        |s| {
            let terms = s.strike(Deal { performance_bond: 200, ..Deal::default() });
            s.open(terms);
            s.execute(BUYER);
            s.fund(BUYER, 1000);
            if !s.is_faulty() {
                s.post(SELLER, "performance", "performance", 200);
            }
            s.ends_in(s.pick(Executed, Accepted));
        },
    );
    tell.contrasts(ThreadAuthorizedWriter, "execute", "An outsider cannot execute.", |s| {
        let terms = s.strike(Deal::default());
        s.open(terms);
        s.fund(BUYER, 1000);
        s.execute(s.pick(BUYER, OUTSIDER));
        s.is_at_issue();
    });
    tell.contrasts(
        ExecuteWholeUnits,
        "profile-decimals",
        "The profile says how finely an asset divides.",
        |s| {
            s.on_profile(profile(json!({"assets": {"USDC.e": s.pick(6, 2)}})));
            s.strike(Deal::default());
            s.execute(BUYER);
            s.is_at_issue();
        },
    );
    tell.contrasts(
        TerminateBeforeBinding,
        "executed",
        "Nobody walks away from a funded escrow.",
        |s| {
            if s.is_faulty() {
                s.executed(Deal::default())
            } else {
                s.offer(BUYER, Deal::default().terms())
            };
            s.terminate(BUYER);
            s.is_at_issue();
            s.ends_in(s.pick(Terminated, Executed));
        },
    );
}

fn deadlines(tell: &mut Teller<'_>) {
    tell.brackets(
        ExecuteFundingDeadline,
        "late",
        "Funds that come after the deadline do not revive the execute.",
        Side::Until,
        |s, near| {
            s.expect_deal(Deal::default());
            let terms = s.agree(Deal::default().terms().set("/escrow/funding_deadline", "PT3H"));
            s.open(terms);
            let execute = s.execute(BUYER);
            s.at(near(execute.time + hours(3))).fund(BUYER, 1000);
            if s.is_faulty() {
                s.may_count();
            }
            s.ends_in(s.pick(Executed, Accepted));
        },
    );
    tell.contrasts(
        ExecuteFundingDeadline,
        "default",
        "The funding deadline is one hour by default.",
        |s| {
            let terms = s.strike(Deal::default());
            s.open(terms);
            s.execute(BUYER);
            s.after(anp_reference::Duration::seconds(s.pick(3540, 3660))).fund(BUYER, 1000);
            if s.is_faulty() {
                s.may_count();
            }
            s.ends_in(s.pick(Executed, Accepted));
        },
    )
    .in_tier(anp_reference::Tier::Advice);
    tell.brackets(
        ExecuteOnce,
        "second-try",
        "A new execute follows only a void one.",
        Side::From,
        |s, near| {
            s.expect_deal(Deal::default());
            let terms = s.agree(Deal::default().terms().set("/escrow/funding_deadline", "PT3H"));
            let first = s.execute(BUYER);
            s.at(near(first.time + hours(3))).execute(BUYER);
            s.is_at_issue();
            if !s.is_faulty() {
                s.open(terms);
                s.fund(BUYER, 1000);
                s.ends_in(Executed);
            }
        },
    );
    tell.contrasts(
        ExecuteOnce,
        "when-executed",
        "An executed Thread is not executed again.",
        |s| {
            if s.is_faulty() {
                s.executed(Deal::default())
            } else {
                s.strike(Deal::default())
            };
            s.after(hours(2)).execute(BUYER);
            s.is_at_issue();
        },
    );
    tell.contrasts(
        ErasureAfterWindows,
        "money-held",
        "A Thread is not erasable while its escrow holds money.",
        |s| {
            let assert = s.asserted(Deal::default());
            if !s.is_faulty() {
                s.after(hours(25))
                    .enforce(SELLER, &crate::author::story::Outcome::uncontested(assert, 10_000));
            }
            s.ends_with("erasable", !s.is_faulty());
        },
    );
}

fn conditions(tell: &mut Teller<'_>) {
    for (name, pointer, value) in [
        ("one-second-window", "/conditions/challenge_window", json!("PT1S")),
        ("payer-as-arbiter", "/conditions/arbiters", json!(["buyer"])),
        ("no-bonds", "/conditions/bond_bps", json!(0)),
        ("provider-impersonated", "/parties/1/did", json!(OUTSIDER)),
    ] {
        tell.contrasts(
            ExecutedConditions,
            name,
            "An escrow whose conditions depart from the terms is flagged.",
            |s| {
                let terms = s.strike(Deal::default());
                s.open(terms);
                if s.is_faulty() {
                    s.but_on_the_ledger(&format!("/call{pointer}"), &value);
                }
                s.execute(BUYER);
                s.fund(BUYER, 1000);
                s.ends_in_one_of(s.pick(&[Executed][..], &[Executed, Accepted]));
                s.warns(ExecutedConditions, s.is_faulty());
            },
        );
    }
    tell.contrasts(
        ExecutedConditions,
        "spelt-out",
        "A window that a milestone inherits in the terms may be spelt out in the escrow.",
        |s| {
            let terms = s.strike(Deal::staged());
            s.open(terms);
            s.but_on_the_ledger(
                "/call/conditions/milestones/0/challenge_window",
                s.pick("PT24H", "PT23H"),
            );
            s.execute(BUYER);
            s.fund(BUYER, 1000);
            s.ends_in_one_of(s.pick(&[Executed][..], &[Executed, Accepted]));
            s.warns(ExecutedConditions, s.is_faulty());
        },
    );
}
