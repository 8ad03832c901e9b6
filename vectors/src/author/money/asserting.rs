//! Assert and wait, and the challenge that interrupts it (§6.2.1, §9.4).

use anp_reference::Rule::*;
use anp_reference::State::*;
use serde_json::json;

use crate::author::cast::{CARRIER, OUTSIDER};
use crate::author::specimen::digest_of;
use crate::author::story::{Bonds, Deal, Escrowed, Outcome, Paid, Side, Teller, hours};
use crate::author::{BUYER, Cases, SELLER};

pub(super) fn state(cases: &mut Cases) {
    asserts(&mut cases.on_both());
    stakes(&mut cases.on_both());
    challenges(&mut cases.on_both());
    uncontested(&mut cases.on_both());
    senders(&mut cases.on_the_contract());
    records(&mut cases.on_the_ledger());
}

fn asserts(tell: &mut Teller<'_>) {
    tell.contrasts(
        AssertNeedsClause,
        "assert",
        "With no dispute clause there is no path to enforcement.",
        |s| {
            s.asserted(Deal { has_clause: !s.is_faulty(), ..Deal::default() });
            s.is_at_issue();
        },
    );
    tell.contrasts(
        AssertOnePerTranche,
        "counter-assert",
        "An opposite assert is no dispute, and cannot become final too.",
        |s| {
            s.executed(Deal::default());
            s.at(Deal::deadline() + hours(1));
            s.is_faulty().then(|| s.assert_completion(SELLER));
            s.assert_non_performance(BUYER);
            s.is_at_issue();
        },
    );
    tell.brackets(
        AssertAfterDeadline,
        "early",
        "Non-performance waits for the deadline and its grace.",
        Side::From,
        |s, near| {
            s.executed(Deal { grace_hours: 12, ..Deal::default() });
            s.at(near(Deal::deadline() + hours(12))).assert_non_performance(BUYER);
            s.is_at_issue();
        },
    );
    tell.shows(
        EnforceMatches,
        "silent-seller",
        "A buyer whose seller has gone silent gets its money back.",
        |s| {
            s.executed(Deal::default());
            let assert = s.at(Deal::deadline() + hours(1)).assert_non_performance(BUYER);
            s.after(hours(25)).enforce(BUYER, &Outcome::uncontested(assert, 0));
            s.release(BUYER, "asserter");
            s.ends_in(Settled);
            s.leaves(&[(Paid(BUYER), 1100)]);
        },
    );
    tell.shows(
        EnforceSigner,
        "payer-asserts-completion",
        "Either side may assert, and the release still goes to the provider.",
        |s| {
            s.executed(Deal::default());
            let assert = s.assert_completion(BUYER);
            s.after(hours(25)).enforce(BUYER, &Outcome::uncontested(assert, 10_000));
            s.leaves(&[(Paid(SELLER), 1000), (Bonds, 100)]);
        },
    );
}

fn stakes(tell: &mut Teller<'_>) {
    let completion = || json!({"claim": "completion"});
    for (name, summary, deal, enough) in [
        ("one-unit-short", "A bond one unit short is no bond.", Deal::default(), 100),
        (
            "under-the-floor",
            "A bond covers the arbiter's fee, where the clause says so.",
            Deal { floor: 250, fee: 250, ..Deal::default() },
            250,
        ),
        (
            "under-a-stated-floor",
            "A bond is at least the stated floor.",
            Deal { floor: 300, ..Deal::default() },
            300,
        ),
    ] {
        tell.contrasts(AssertBonded, name, summary, |s| {
            s.executed(deal.clone());
            s.post(SELLER, "stake", "asserter", enough - s.pick(0, 1));
            s.record(SELLER, SELLER, completion(), Some("stake"));
            s.is_at_issue();
            s.ends_in(s.pick(Asserted, Executed));
        });
    }
    tell.contrasts(AssertBonded, "rounded-up", "A tenth of 1,001 units is a bond of 101.", |s| {
        s.executed(Deal { amount: 1001, ..Deal::default() });
        s.post(SELLER, "stake", "asserter", s.pick(101, 100));
        s.record(SELLER, SELLER, completion(), Some("stake"));
        s.is_at_issue();
    })
    .by_convention();
    tell.contrasts(AssertBonded, "anothers-bond", "Nobody asserts on another's bond.", |s| {
        s.executed(Deal::default());
        s.post(s.pick(SELLER, BUYER), "stake", "asserter", 100);
        s.record(SELLER, SELLER, completion(), Some("stake"));
        s.is_at_issue();
    });
    tell.contrasts(
        AssertBonded,
        "starts-no-window",
        "An assert without a bond starts no window.",
        |s| {
            s.executed(Deal::default());
            let assert = if s.is_faulty() {
                s.record(SELLER, SELLER, completion(), None)
            } else {
                s.assert_completion(SELLER)
            };
            s.is_at_issue();
            s.after(hours(25)).enforce(SELLER, &Outcome::uncontested(assert, 10_000));
            if s.is_faulty() {
                s.is_ignored();
                s.leaves(&[(Escrowed, 1000)]);
            }
        },
    );
    tell.contrasts(
        DisputeBonded,
        "stops-no-window",
        "A dispute with too small a bond stops no window.",
        |s| {
            let assert = s.asserted(Deal::default());
            s.post(BUYER, "stake", "challenger", s.pick(100, 99));
            s.record(BUYER, BUYER, json!({}), Some("stake"));
            s.is_at_issue();
            if s.is_faulty() {
                s.after(hours(25)).enforce(SELLER, &Outcome::uncontested(assert, 10_000));
            }
            s.ends_in(s.pick(Challenged, Settled));
        },
    );
}

fn challenges(tell: &mut Teller<'_>) {
    tell.brackets(
        DisputeInWindow,
        "late",
        "A dispute after the challenge window does not count.",
        Side::Until,
        |s, near| {
            let assert = s.asserted(Deal::default());
            s.at(near(assert.time + hours(24))).dispute(BUYER);
            s.is_at_issue();
            s.ends_in(s.pick(Challenged, Finalized));
        },
    );
    tell.contrasts(
        DisputeOpenAssert,
        "nothing-asserted",
        "There is nothing to dispute before an assert.",
        |s| {
            if s.is_faulty() {
                s.executed(Deal::default())
            } else {
                s.asserted(Deal::default())
            };
            s.dispute(BUYER);
            s.is_at_issue();
        },
    );
    tell.contrasts(
        DisputeOpenAssert,
        "twice",
        "A second dispute does not restart the clocks.",
        |s| {
            if s.is_faulty() {
                s.disputed(Deal::default())
            } else {
                s.asserted(Deal::default())
            };
            s.dispute(BUYER);
            s.is_at_issue();
        },
    );
    tell.contrasts(DisputeOtherParty, "own-assert", "Nobody disputes their own assert.", |s| {
        s.asserted(Deal::default());
        s.dispute(s.pick(BUYER, SELLER));
        s.is_at_issue();
    });
    tell.shows(
        DisputeOtherParty,
        "third-party",
        "Any other party may dispute, not only the payer.",
        |s| {
            s.asserted(Deal { parties: vec![BUYER, SELLER, CARRIER], ..Deal::default() });
            s.dispute(CARRIER);
            s.ends_in(Challenged);
            s.leaves(&[(Escrowed, 1000), (Bonds, 200)]);
        },
    )
    .in_tier(anp_reference::Tier::Spec);
}

fn uncontested(tell: &mut Teller<'_>) {
    tell.brackets(
        EnforceWindowElapsed,
        "early",
        "An assert is not paid while it can still be disputed.",
        Side::From,
        |s, near| {
            let assert = s.asserted(Deal::default());
            s.at(near(assert.time + hours(24)))
                .enforce(SELLER, &Outcome::uncontested(assert, 10_000));
            s.is_at_issue();
            s.leaves(&[(s.pick(Paid(SELLER), Escrowed), 1000), (Bonds, 100)]);
        },
    );
    tell.contrasts(
        EnforceUndisputed,
        "disputed",
        "A disputed assert is never paid as uncontested.",
        |s| {
            let assert = s.asserted(Deal::default());
            s.is_faulty().then(|| s.after(hours(23)).dispute(BUYER));
            s.after(hours(25)).enforce(SELLER, &Outcome::uncontested(assert, 10_000));
            s.is_at_issue();
            s.leaves_among_others(s.pick(Paid(SELLER), Escrowed), 1000);
        },
    );
    tell.contrasts(
        EnforceWhenFinal,
        "nothing-asserted",
        "An execute releases nothing by itself.",
        |s| {
            let anchor = if s.is_faulty() {
                s.executed(Deal::default())
            } else {
                s.asserted(Deal::default())
            };
            s.after(hours(25)).enforce(SELLER, &Outcome::uncontested(anchor, 10_000));
            s.is_at_issue();
        },
    );
    for (rule, name, summary, edits) in [
        (
            EnforceMatches,
            "partial",
            "An uncontested completion releases in full.",
            vec![("release_bps", json!(9999)), ("refund_bps", json!(1))],
        ),
        (
            EnforceMatches,
            "reversed",
            "An uncontested completion is no refund.",
            vec![("release_bps", json!(0)), ("refund_bps", json!(10_000))],
        ),
        (
            EnforceBasis,
            "other-anchor",
            "A directive names the assert that it rests on.",
            vec![("basis_anchor", json!(digest_of("another assert")))],
        ),
    ] {
        tell.contrasts(rule, name, summary, |s| {
            let outcome = Outcome::uncontested(s.asserted(Deal::default()), 10_000);
            let edited = edits
                .iter()
                .fold(outcome.clone(), |outcome, (name, value)| outcome.with(name, value.clone()));
            let outcome = s.pick(outcome, edited);
            s.after(hours(25)).enforce(SELLER, &outcome);
            s.is_at_issue();
        });
    }
    tell.contrasts(
        EnforceMatches,
        "unclaimed-penalty",
        "An uncontested refund takes no penalty on top.",
        |s| {
            s.executed(Deal { performance_bond: 200, ..Deal::default() });
            let assert = s.at(Deal::deadline() + hours(1)).assert_non_performance(BUYER);
            let outcome = Outcome::uncontested(assert, 0).with("penalty_bps", s.pick(0, 2000));
            s.after(hours(25)).enforce(BUYER, &outcome);
            s.is_at_issue();
        },
    );
    tell.contrasts(EnforceSigner, "outsider", "An outsider does not enforce an assert.", |s| {
        let (assert, by) = (s.asserted(Deal::default()), s.pick(SELLER, OUTSIDER));
        s.after(hours(25)).enforce(by, &Outcome::uncontested(assert, 10_000));
        s.is_at_issue();
    })
    .by_convention_on_the_contract();
    tell.shows(
        EnforceSigner,
        "vanished-asserter",
        "As written only the asserter enforces; letting the other party do so is safer.",
        |s| {
            s.executed(Deal::default());
            let assert = s.assert_completion(BUYER);
            s.after(hours(25)).enforce(SELLER, &Outcome::uncontested(assert, 10_000));
            s.may_count();
            s.leaves_one_of(&[
                &[(Escrowed, 1000), (Bonds, 100)],
                &[(Paid(SELLER), 1000), (Bonds, 100)],
            ]);
        },
    );
    tell.contrasts(TranchePaysOnce, "enforced-twice", "A directive pays once.", |s| {
        let outcome = Outcome::uncontested(s.asserted(Deal::default()), 10_000);
        s.after(hours(25)).enforce(SELLER, &outcome);
        s.is_faulty().then(|| s.enforce(SELLER, &outcome));
        s.is_at_issue();
        s.leaves(&[(Paid(SELLER), 1000), (Bonds, 100)]);
    })
    .and(EnforceWhenFinal);
}

fn senders(tell: &mut Teller<'_>) {
    let unbonded = Deal { bond_bps: 0, ..Deal::default() };
    tell.contrasts(EscrowBoundAccount, "dispute", "An outsider's dispute freezes nothing.", |s| {
        let assert = s.asserted(unbonded.clone());
        s.dispute(s.pick(BUYER, OUTSIDER));
        s.is_at_issue();
        s.is_faulty()
            .then(|| s.after(hours(25)).enforce(SELLER, &Outcome::uncontested(assert, 10_000)));
    });
    tell.contrasts(EscrowBoundAccount, "assert", "An outsider's assert starts nothing.", |s| {
        s.executed(unbonded.clone());
        s.assert_completion(s.pick(SELLER, OUTSIDER));
        s.is_at_issue();
    });
    tell.contrasts(EscrowBoundAccount, "bond", "An outsider posts no challenger's bond.", |s| {
        s.asserted(Deal::default());
        s.post(s.pick(BUYER, OUTSIDER), "stake", "challenger", 100);
        s.is_at_issue();
    });
}

/// Where the verifier knows more than the contract.
fn records(tell: &mut Teller<'_>) {
    tell.contrasts(
        ContractRecord,
        "dispute-off-contract",
        "A dispute that the contract cannot read does not count.",
        |s| {
            s.disputed(Deal::default());
            if s.is_faulty() {
                s.but_without_its_call();
            }
            s.is_at_issue();
        },
    );
    tell.contrasts(
        ContractRecord,
        "enforce-off-contract",
        "An enforce that pays nothing settles nothing.",
        |s| {
            let outcome = Outcome::uncontested(s.asserted(Deal::default()), 10_000);
            s.after(hours(25)).enforce(SELLER, &outcome);
            if s.is_faulty() {
                s.but_without_its_call();
            }
            s.is_at_issue();
            s.ends_in(s.pick(Settled, Finalized));
        },
    );
    tell.contrasts(
        ContractRecord,
        "other-claim",
        "The contract's record says what the assert says.",
        |s| {
            s.executed(Deal::default());
            s.at(Deal::deadline() + hours(1)).assert_completion(BUYER);
            let recorded = s.pick("completion", "non_performance");
            s.but_on_the_ledger("/call/claim", recorded).is_at_issue();
            s.is_reported("accepted", true);
        },
    )
    .by_convention();
    tell.contrasts(
        ContractDiverged,
        "assert-withheld",
        "An assert that only the contract knows of is flagged, since its window runs all the same.",
        |s| {
            s.asserted(Deal::default());
            if s.is_faulty() {
                s.but_produced_as(|_| None).is_ignored();
            }
            s.warns(ContractDiverged, s.is_faulty());
        },
    );
    tell.contrasts(
        AnchorAgrees,
        "outcome",
        "An enforce's anchor carries the directive that was signed.",
        |s| {
            let outcome = Outcome::uncontested(s.asserted(Deal::default()), 10_000);
            s.after(hours(25)).enforce(SELLER, &outcome);
            let release = s.pick(10_000, 9000);
            s.but_on_the_ledger("/anchor/outcome/release_bps", release).is_at_issue();
        },
    );
    tell.contrasts(
        AssertBonded,
        "by-the-terms",
        "A lax contract does not excuse the bond that the terms ask.",
        |s| {
            let terms = s.strike(Deal::default());
            s.expect_deal(Deal { bond_bps: s.pick(1000, 10), ..Deal::default() });
            s.carry_out(terms);
            s.assert_completion(SELLER);
            s.is_at_issue();
        },
    );
    tell.contrasts(
        AssertWhenExecuted,
        "no-execute",
        "Nothing is asserted in a Thread that was never executed.",
        |s| {
            let terms = s.strike(Deal::default());
            s.open(terms);
            s.fund(BUYER, 1000);
            (!s.is_faulty()).then(|| s.execute(BUYER));
            s.assert_completion(SELLER);
            s.is_at_issue();
        },
    );
    tell.contrasts(
        ThreadAuthorizedWriter,
        "dispute",
        "A dispute is signed by a party, whoever's account sends it.",
        |s| {
            s.asserted(Deal::default());
            s.bonded(s.pick(BUYER, OUTSIDER), BUYER, json!({}));
            s.is_at_issue();
            s.ends_in(s.pick(Challenged, Asserted));
        },
    );
    tell.contrasts(
        StatusChangeBacked,
        "disputed",
        "A status of disputed freezes nothing without a dispute.",
        |s| {
            let assert = s.asserted(Deal::default());
            let dispute = (!s.is_faulty()).then(|| s.dispute(BUYER));
            s.set_status(assert, "disputed", dispute);
            s.is_at_issue();
            s.after(hours(25));
            s.ends_in(s.pick(Challenged, Finalized));
        },
    );
    tell.contrasts(ThreadEnded, "after-payout", "A settled Thread cannot be rescinded.", |s| {
        let terms =
            if s.is_faulty() { s.asserted(Deal::default()) } else { s.strike(Deal::default()) };
        s.is_faulty()
            .then(|| s.after(hours(25)).enforce(SELLER, &Outcome::uncontested(terms, 10_000)));
        s.rescind(super::BOTH, Some(0));
        s.is_at_issue();
    });
}
