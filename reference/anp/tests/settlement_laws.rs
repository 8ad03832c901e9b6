//! Laws of the contract under any sequence of calls, tried on many from a fixed seed.

#![expect(clippy::unwrap_used, reason = "in a test, a panic is a failure")]

use std::cell::RefCell;
use std::collections::BTreeSet;

use anp_reference::machine::deal::{
    Account, Actor, Basis, BondRule, Claim, Directive, Event, Milestone, Name, ObjectRef, Process,
    Purpose, Schedule, Split,
};
use anp_reference::machine::escrow::{
    BondRole, Call, Conditions, Opening, Operation, Options, Stage,
};
use anp_reference::machine::{Entry, Ledger};
use anp_reference::{Duration, Rule, Rulebook, Time};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

const ESCROW: Name = Name(0);
const ASSET: Name = Name(1);
const MILESTONES: [Name; 2] = [Name(2), Name(3)];
const PAYER: Account = Account(0);
const PROVIDER: Account = Account(1);
const ARBITER: Account = Account(2);

/// Calls in a row, so that steps which need each other often come together.
type Burst = Vec<(Account, Operation)>;

fn amount() -> impl Strategy<Value = u128> {
    prop_oneof![4 => 0..300u128, 1 => select(vec![u64::MAX.into(), u128::MAX / 3, u128::MAX])]
}

fn opening() -> impl Strategy<Value = (Options, Opening)> {
    let flags = any::<[bool; 3]>();
    (flags, [amount(), amount()], 0..80u128, 0..=10_000u16).prop_map(
        |([staged, small, optimistic], amounts, arbiter_fee, burn_bps)| {
            let amounts = amounts.map(|amount| amount.min(u128::MAX / 3));
            let milestone =
                |(id, amount)| Milestone { id, amount, due: None, challenge_window: None };
            let milestones =
                MILESTONES.into_iter().zip(amounts).map(milestone).filter(|_| staged).collect();
            let schedule =
                Schedule { amount: amounts.iter().sum(), milestones, ..Schedule::default() };
            let split = small.then_some(Split::releasing(5000));
            let process = Process {
                challenge_window: Duration::hours(2),
                bond: BondRule { bps: 0, floor: 20 },
                arbiter_fee,
                split,
            };
            let conditions = Conditions {
                payer: PAYER,
                provider: PROVIDER,
                schedule,
                process: Some(process),
                arbiters: [ARBITER].into(),
                first_arbiter: None,
                forum: None,
            };
            let parties = vec![(Actor(0), PAYER), (Actor(1), PROVIDER)];
            let options =
                Options { status_window: optimistic.then_some(Duration::hours(2)), burn_bps };
            (
                options,
                Opening { thread: Name(9), terms: ObjectRef(0), parties, asset: ASSET, conditions },
            )
        },
    )
}

fn burst() -> impl Strategy<Value = Burst> {
    let (who, scope) = (
        select(vec![PAYER, PROVIDER, ARBITER, Account(3)]),
        select(vec![None, None, Some(MILESTONES[0]), Some(MILESTONES[1])]),
    );
    let split = (select(vec![0, 3333, 5000, 10_000]), select(vec![0, 0, 2500]))
        .prop_map(|(release, penalty_bps)| Split { penalty_bps, ..Split::releasing(release) });
    (
        0..12u8,
        who,
        scope,
        (10..16u32).prop_map(Name),
        amount(),
        select(Basis::ALL),
        split,
        select(BondRole::ALL),
    )
        .prop_map(|(kind, by, scope, bond, amount, basis, split, role)| {
            let (object, directive) =
                (ObjectRef(1), Directive { basis, anchor: ObjectRef(1), scope, split });
            let post = |role| Operation::PostBond { bond, role, amount, asset: ASSET };
            let assent = |party| (party, Operation::ApproveSettlement(directive));
            match kind {
                0 | 1 => vec![
                    (by, post(BondRole::Asserter)),
                    (
                        by,
                        Operation::Assert {
                            object,
                            scope,
                            claim: Claim::Completion,
                            bond: Some(bond),
                        },
                    ),
                ],
                2 | 3 => vec![
                    (by, post(BondRole::Challenger)),
                    (by, Operation::Dispute { object, scope, bond: Some(bond) }),
                ],
                4 => [PAYER, PROVIDER, ARBITER].map(|by| (by, Operation::Settle(directive))).into(),
                5 => vec![assent(PAYER), assent(PROVIDER), (by, Operation::Settle(directive))],
                6 => vec![(by, post(role))],
                7 => vec![(
                    ARBITER,
                    Operation::SlashBond {
                        bond,
                        directive: Directive { basis: Basis::Ruling, ..directive },
                        harm: amount,
                        harmed: by,
                    },
                )],
                8 => vec![(by, Operation::ReleaseBond(bond))],
                9 => vec![
                    (PROVIDER, Operation::ApproveAdjustment { scope, amount }),
                    (by, Operation::Adjust { scope, amount }),
                    (by, Operation::Fund(amount)),
                ],
                10 => vec![
                    (by, Operation::ChallengeStatus { scope, bond: Some(bond) }),
                    (ARBITER, Operation::ResolveStatus { scope, upheld: amount % 2 == 0 }),
                ],
                _ => vec![(by, Operation::FinalizeStatus(scope))],
            }
        })
}

/// Plays one story, and gives every purpose for which money was paid. The laws are checked after
/// every call if `is_lawful`.
fn play(
    options: Options,
    opening: &Opening,
    bursts: &[Burst],
    (rules, is_lawful): (&Rulebook, bool),
) -> BTreeSet<String> {
    let start = vec![
        (PAYER, Operation::Open(opening.clone().into())),
        (PAYER, Operation::Fund(opening.conditions.schedule.amount)),
    ];
    let (mut ledger, mut purposes) = (Ledger::new(options), BTreeSet::new());
    let (mut deposited, mut gone) = (0u128, 0u128);
    for (hour, burst) in (0..).zip([&start].into_iter().chain(bursts)) {
        for (sender, operation) in burst.iter().cloned() {
            let (before, mut events) = (ledger.contract.clone(), Vec::new());
            let call = Call { sender, escrow: ESCROW, operation };
            let outcome = ledger.step(
                Entry::Call(&call),
                Time::EPOCH + Duration::hours(hour),
                rules,
                &mut events,
            );
            purposes.extend(events.iter().filter_map(|event| match event {
                Event::Paid { purpose, .. } => Some(format!("{purpose:?}")),
                _ => None,
            }));
            if !is_lawful {
                continue;
            }
            let contract = &ledger.contract;
            assert!(
                outcome.call.unwrap().is_ok() || (*contract == before && events.is_empty()),
                "refused, yet acted on: {call:?}"
            );

            let mut from_tranches = 0;
            for event in events {
                match event {
                    Event::Deposited(amount) => deposited += amount,
                    Event::Burned(amount) => gone += amount,
                    Event::Paid { amount, purpose, .. } => {
                        gone += amount;
                        from_tranches += if matches!(purpose, Purpose::Release | Purpose::Refund) {
                            amount
                        } else {
                            0
                        };
                    }
                    _ => {}
                }
            }
            let escrow = contract.escrows.get(&ESCROW).unwrap();
            let bonds: u128 = escrow.bonds.values().map(|bond| bond.amount).sum();
            assert_eq!(deposited, gone + escrow.balance() + bonds, "not conserved by {call:?}");

            let Some(earlier) = before.escrows.get(&ESCROW) else { continue };
            assert!(
                from_tranches <= earlier.balance().saturating_sub(escrow.balance()),
                "paid from nothing by {call:?}"
            );
            for (scope, paid) in
                earlier.tranches.iter().filter(|(_, tranche)| tranche.stage == Stage::Settled)
            {
                assert_eq!(
                    escrow.tranches.get(scope),
                    Some(paid),
                    "a paid tranche came back by {call:?}"
                );
            }
        }
    }
    purposes
}

/// Gives every purpose that some story reached. A story that panics is shrunk, and fails the test.
fn purposes_reached(cases: u32, rulebooks: &[Rulebook], is_lawful: bool) -> BTreeSet<String> {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(101),
        failure_persistence: None,
        ..Config::default()
    };
    let (story, reached) =
        ((opening(), prop::collection::vec(burst(), 0..40)), RefCell::new(BTreeSet::new()));
    let outcome = TestRunner::new(config).run(&story, |((options, opening), bursts)| {
        for rules in rulebooks {
            let purposes = play(options, &opening, &bursts, (rules, is_lawful));
            reached.borrow_mut().extend(purposes);
        }
        Ok(())
    });
    outcome.unwrap();
    reached.take()
}

#[test]
fn money_is_conserved_no_tranche_pays_twice_and_a_refusal_changes_nothing() {
    // The laws would hold of a contract that refused everything.
    assert_eq!(purposes_reached(3000, &[Rulebook::STANDARD], true).len(), 7);
}

#[test]
fn no_rulebook_makes_the_contract_panic() {
    let lawless = Rule::ALL
        .iter()
        .fold(Rulebook::STANDARD, |rules, rule| rules.without(*rule).unwrap_or(rules));
    let mutants = Vec::from_iter(
        Rule::ALL.iter().filter_map(|rule| Rulebook::STANDARD.without(*rule)).chain([lawless]),
    );
    // Nor would one that refused everything panic, so every kind of payment must be reached.
    assert_eq!(purposes_reached(300, &mutants, false).len(), 7);
}
