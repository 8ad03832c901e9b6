//! Opening, funding and dividing an escrow, on the bare contract (§10.1).

use anp_reference::Rule::*;
use serde_json::json;

use super::BOTH;
use crate::author::cast::OUTSIDER;
use crate::author::story::{Deal, Escrowed, Outcome, Paid, Story, Teller};
use crate::author::{BUYER, Cases, SELLER};

pub(super) fn state(cases: &mut Cases) {
    let tell = &mut cases.on_the_contract();
    opening(tell);
    depositing(tell);
    dividing(tell);
}

fn opening(tell: &mut Teller<'_>) {
    for (rule, name, summary, pointer, value) in [
        (
            EscrowBindings,
            "shared-account",
            "Two parties cannot share an account.",
            "/parties/1/account",
            json!("buyer"),
        ),
        (
            EscrowBindings,
            "pays-itself",
            "The payer is not the provider.",
            "/conditions/provider",
            json!("buyer"),
        ),
        (
            EscrowBindings,
            "unbound-provider",
            "The provider is a bound party.",
            "/conditions/provider",
            json!("outsider"),
        ),
        (
            MilestoneSum,
            "open",
            "The tranches add up to the escrow.",
            "/conditions/milestones/0/amount",
            json!("401"),
        ),
        (
            MilestoneUniqueId,
            "open",
            "Two tranches cannot share an id.",
            "/conditions/milestones/1/id",
            json!("draft"),
        ),
        (
            DirectiveWhole,
            "open",
            "A formula that pays out more than there is is refused.",
            "/conditions/split",
            json!({"release_bps": 6000, "refund_bps": 6000}),
        ),
    ] {
        tell.contrasts(rule, name, summary, |s| {
            let terms = s.strike(Deal::staged());
            s.open(terms);
            if s.is_faulty() {
                s.but_on_the_ledger(&format!("/call{pointer}"), &value);
            }
            s.is_at_issue();
            s.leaves(&[]);
        });
    }
    tell.contrasts(EscrowUniqueId, "reopened", "A funded escrow cannot be opened over.", |s| {
        let terms = s.executed(Deal::default());
        s.open(terms);
        let id = s.pick("0xe5c2", "0xe5c1");
        s.but_on_the_ledger("/call/escrow_id", id).is_at_issue();
        s.leaves(&[(Escrowed, 1000)]);
    });
}

fn opened(s: &mut Story, amount: u128) {
    let terms = s.strike(Deal { amount, ..Deal::default() });
    s.open(terms);
}

fn depositing(tell: &mut Teller<'_>) {
    tell.contrasts(
        EscrowExists,
        "fund",
        "Nothing is deposited in an escrow that was never opened.",
        |s| {
            opened(s, 1000);
            s.fund(BUYER, 1000);
            let id = s.pick("0xe5c1", "0xdead");
            s.but_on_the_ledger("/call/escrow_id", id).is_at_issue();
            s.leaves(&[(Escrowed, s.pick(1000, 0))]);
        },
    );
    tell.contrasts(
        EscrowExists,
        "directive",
        "A directive for one escrow does not pay out another.",
        |s| {
            let assert = s.asserted(Deal::default());
            let outcome =
                Outcome::uncontested(assert, 10_000).with("escrow_id", s.pick("0xe5c1", "0xe5c2"));
            s.after(crate::author::story::hours(25)).enforce(SELLER, &outcome);
            s.is_at_issue();
        },
    );
    tell.contrasts(FundByPayer, "stranger", "Only the payer funds, since refunds go to it.", |s| {
        opened(s, 1000);
        s.fund(s.pick(BUYER, OUTSIDER), 1000);
        s.is_at_issue();
    });
    tell.contrasts(
        FundNoExcess,
        "one-unit",
        "Deposits add up, and one unit too many is refused.",
        |s| {
            opened(s, 1000);
            s.fund(BUYER, 600);
            s.fund(BUYER, s.pick(400, 401));
            s.is_at_issue();
            s.leaves(&[(Escrowed, s.pick(1000, 600))]);
        },
    );
    tell.shows(EscrowFunded, "settle", "An escrow that is short never pays more than it holds. Refunding it by agreement is allowed.", |s| {
        let terms = s.strike(Deal::default());
        s.open(terms);
        s.fund(BUYER, 999);
        s.assent(BOTH, &Outcome::mutual(terms, 0));
        s.enforce(BOTH, &Outcome::mutual(terms, 0));
        s.may_count();
        s.leaves_one_of(&[&[(Escrowed, 999)], &[(Paid(BUYER), 999)]]);
    });
    tell.contrasts(
        EscrowFunded,
        "assert",
        "Nothing is asserted on an escrow that is short.",
        |s| {
            opened(s, 1000);
            s.fund(BUYER, s.pick(1000, 999));
            s.assert_completion(SELLER);
            s.is_at_issue();
        },
    );
    tell.contrasts(EscrowNoOverflow, "top-up", "A top-up that would overflow is refused.", |s| {
        opened(s, u128::MAX - 9);
        s.fund(BUYER, u128::MAX - 9);
        s.post(SELLER, "asserter", "asserter", 5);
        s.adjust(None, u128::MAX - s.pick(5, 4));
        s.is_at_issue();
    });
    tell.contrasts(EscrowNoOverflow, "bond", "A deposit that would overflow is refused.", |s| {
        opened(s, u128::MAX - 5);
        s.fund(BUYER, u128::MAX - 5);
        s.post(SELLER, "asserter", "asserter", s.pick(5, 6));
        s.is_at_issue();
    });
}

fn dividing(tell: &mut Teller<'_>) {
    const U64: u128 = u64::MAX as u128;
    let divide = |s: &mut Story, amount, release| {
        let terms = s.executed(Deal { amount, ..Deal::default() });
        s.assent(BOTH, &Outcome::mutual(terms, release));
        s.enforce(BOTH, &Outcome::mutual(terms, release));
    };
    // The amount, the provider's basis points, and its share rounded down.
    for (name, amount, release, share) in [
        ("one-unit", 1, 5000, 0),
        ("odd-units", 101, 5000, 50),
        ("thirds", 1000, 3333, 333),
        ("one-point", 9999, 1, 0),
        ("past-a-double", (1 << 53) + 1, 9999, 9_006_298_534_815_518),
        ("largest-u64", U64, 7000, 12_912_720_851_596_686_130),
    ] {
        tell.shows(PayoutWholeTranche, name, &format!("{amount} units at {release} basis points leave none behind, whichever way they round."), |s| {
            divide(s, amount, release);
            s.leaves_one_of(&[&[(Paid(SELLER), share), (Paid(BUYER), amount - share)], &[(Paid(SELLER), share + 1), (Paid(BUYER), amount - share - 1)]]);
        });
        tell.shows(
            PayoutWholeTranche,
            &format!("{name}-rounding"),
            "The provider's share is rounded down, and the payer gets the rest.",
            |s| {
                divide(s, amount, release);
                s.leaves(&[(Paid(SELLER), share), (Paid(BUYER), amount - share)]);
            },
        )
        .by_convention();
    }
    tell.shows(
        PayoutWholeTranche,
        "largest-u128",
        "The largest amount divides without overflow.",
        |s| {
            divide(s, u128::MAX, 5000);
            s.leaves(&[(Paid(SELLER), u128::MAX / 2), (Paid(BUYER), u128::MAX / 2 + 1)]);
        },
    )
    .by_convention();
    for (name, summary, refund) in [
        ("over", "A directive cannot pay out more than the tranche.", 3001),
        ("under", "A directive cannot leave part of the tranche behind.", 2999),
    ] {
        tell.contrasts(DirectiveWhole, name, summary, |s| {
            let terms = s.executed(Deal::default());
            let outcome = Outcome::mutual(terms, 7000).with("refund_bps", s.pick(3000, refund));
            for party in BOTH {
                s.assent(party, &outcome);
                s.may_count();
            }
            s.enforce(BOTH, &outcome);
            s.is_at_issue();
        });
    }
}
