//! The unanimous waiver of a window (§6.2.1, §9.4).

use anp_reference::Rule::*;
use anp_reference::State::*;

use super::BOTH;
use crate::author::cast::{CARRIER, OUTSIDER};
use crate::author::story::{Bonds, Deal, Escrowed, Outcome, Paid, Side, Teller, hours};
use crate::author::{BUYER, Cases, SELLER};

pub(super) fn state(cases: &mut Cases) {
    assents(&mut cases.on_both());
    waivers(&mut cases.on_the_ledger());
    by_milestone(&mut cases.on_the_contract());
    cases.on_the_contract().contrasts(
        EscrowBoundAccount,
        "assent",
        "An outsider's assent is not taken.",
        |s| {
            let terms = s.executed(Deal::default());
            s.assent(s.pick(BUYER, OUTSIDER), &Outcome::mutual(terms, 0));
            s.is_at_issue();
        },
    );
}

fn assents(tell: &mut Teller<'_>) {
    for withholder in BOTH {
        tell.contrasts(
            MutualAllAssent,
            withholder.0,
            &format!("Nothing is paid without the assent of the {}'s account.", withholder.0),
            |s| {
                s.asserted(Deal::default());
                let outcome = Outcome::mutual(s.settle(BOTH, 9000), 9000);
                let assenting: Vec<_> = BOTH
                    .into_iter()
                    .filter(|party| !s.is_faulty() || *party != withholder)
                    .collect();
                s.assent(&assenting[..], &outcome);
                s.enforce(BOTH, &outcome);
                s.is_at_issue();
                s.leaves(s.pick(
                    &[(Paid(SELLER), 900), (Paid(BUYER), 100), (Bonds, 100)][..],
                    &[(Escrowed, 1000), (Bonds, 100)],
                ));
            },
        );
    }
    tell.contrasts(
        MutualAllAssent,
        "third-party",
        "A party with no share must assent too, and assenting twice is not two assents.",
        |s| {
            let parties = [BUYER, SELLER, CARRIER];
            s.asserted(Deal { parties: parties.into(), ..Deal::default() });
            let outcome = Outcome::mutual(s.settle(parties, 9000), 9000);
            s.assent([BUYER, SELLER, s.pick(CARRIER, SELLER)], &outcome);
            s.may_count();
            s.enforce(parties, &outcome);
            s.is_at_issue();
        },
    );
    tell.contrasts(
        MutualSameDirective,
        "other-split",
        "Assent to one split is none to another.",
        |s| {
            s.asserted(Deal::default());
            let settle = s.settle(BOTH, 9000);
            s.assent(BUYER, &Outcome::mutual(settle, s.pick(9000, 8999)));
            s.assent(SELLER, &Outcome::mutual(settle, 9000));
            s.enforce(BOTH, &Outcome::mutual(settle, 9000));
            s.is_at_issue();
        },
    );
    tell.contrasts(
        MutualSameDirective,
        "penalty-slipped-in",
        "Assent to a split is none to a penalty on top.",
        |s| {
            s.asserted(Deal { performance_bond: 200, ..Deal::default() });
            let settle = s.with("/body/outcome/penalty_bps", 1000).settle(BOTH, 9000);
            let outcome = Outcome::mutual(settle, 9000).with("penalty_bps", 1000);
            s.assent(SELLER, &s.pick(outcome.clone(), Outcome::mutual(settle, 9000)));
            s.assent(BUYER, &outcome);
            s.enforce(BOTH, &outcome);
            s.is_at_issue();
        },
    );
    tell.contrasts(
        MutualSameDirective,
        "replaced",
        "An account's newest assent replaces its earlier one.",
        |s| {
            s.asserted(Deal::default());
            let settle = s.settle(BOTH, 9000);
            s.assent(BOTH, &Outcome::mutual(settle, 9000));
            s.assent(BUYER, &Outcome::mutual(settle, s.pick(9000, 0)));
            s.enforce(BOTH, &Outcome::mutual(settle, 9000));
            s.is_at_issue();
        },
    )
    .by_convention();
}

fn by_milestone(tell: &mut Teller<'_>) {
    tell.shows(
        MutualAllAssent,
        "each-milestone",
        "Settling one milestone leaves the assents to another in force.",
        |s| {
            let terms = s.executed(Deal::staged());
            let outcomes = ["draft", "final"].map(|id| Outcome::mutual(terms, 5000).on(id));
            outcomes.iter().for_each(|outcome| s.assent(BOTH, outcome));
            outcomes.iter().for_each(|outcome| _ = s.enforce(BOTH, outcome));
            s.leaves(&[(Paid(BUYER), 500), (Paid(SELLER), 500)]);
        },
    )
    .by_convention();
    tell.contrasts(
        TrancheExists,
        "settled-by-nobody",
        "A mutual settlement of a milestone that does not exist is refused.",
        |s| {
            let outcome = Outcome::mutual(s.executed(Deal::staged()), 5000);
            s.assent(BOTH, &outcome.clone().on("draft"));
            s.enforce(BOTH, &outcome.on(s.pick("draft", "extra")));
            s.is_at_issue();
        },
    )
    .by_convention();
}

fn waivers(tell: &mut Teller<'_>) {
    for alone in BOTH {
        tell.contrasts(
            SettleAllSign,
            alone.0,
            &format!("The {} cannot waive the window alone.", alone.0),
            |s| {
                s.asserted(Deal::default());
                s.settle(s.pick(&BOTH[..], &[alone]), 0);
                s.is_at_issue();
                s.ends_in_one_of(s.pick(&[Finalized, Asserted][..], &[Asserted]));
            },
        );
    }
    tell.contrasts(SettleOpenWindow, "nothing-asserted", "A settle answers an assert.", |s| {
        if s.is_faulty() {
            s.executed(Deal::default())
        } else {
            s.asserted(Deal::default())
        };
        s.settle(BOTH, 5000);
        s.is_at_issue();
    });
    tell.brackets(
        SettleOpenWindow,
        "late",
        "A window that has closed cannot be waived.",
        Side::Until,
        |s, near| {
            let assert = s.asserted(Deal::default());
            s.at(near(assert.time + hours(24))).settle(BOTH, 5000);
            s.is_at_issue();
        },
    );
    tell.contrasts(
        EnforceMatches,
        "not-the-settle",
        "An enforce carries the split that the settle does.",
        |s| {
            s.asserted(Deal::default());
            let outcome = Outcome::mutual(s.settle(BOTH, 9000), s.pick(9000, 1000));
            s.assent(BOTH, &outcome);
            s.enforce(BOTH, &outcome);
            s.is_at_issue();
        },
    );
    tell.shows(
        EnforceSigner,
        "one-party-sends",
        "One party may anchor the enforce, since the contract has everyone's assent.",
        |s| {
            s.asserted(Deal::default());
            let outcome = Outcome::mutual(s.settle(BOTH, 10_000), 10_000);
            s.assent(BOTH, &outcome);
            s.enforce(BUYER, &outcome);
            s.ends_in(Settled);
        },
    )
    .by_convention();
}
