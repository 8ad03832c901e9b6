//! The contract, the calls that are made to it, and the promises that it keeps about money.

use std::collections::{BTreeMap, BTreeSet};

use anp_reference::Time;
use anp_reference::machine::deal::{
    Actor, Basis, Claim, Directive, Event, Name, ObjectRef, Scope, Split, Units,
};
use anp_reference::machine::escrow::{BondRole, Call, Escrow, Operation, RepairedOperation};
use anp_reference::machine::{Entry, Ledger};

use super::setup::{ASSET, ESCROW, HOUR, OUTSIDER, PANEL, PAYER, PROVIDER, Setup, account};
use super::{Method, Step};

const ROLES: [BondRole; 6] = [
    BondRole::Performance,
    BondRole::Asserter,
    BondRole::Challenger,
    BondRole::Arbiter,
    BondRole::Notary,
    BondRole::Watcher,
];

pub(crate) struct Books<'a> {
    setup: &'a Setup,
    ledger: Ledger,
    /// For each tranche, the payout that an honest party would ask for, and who would send it.
    grounds: BTreeMap<Scope, (Directive, Actor)>,
    /// How many calls have been sent that each party, or each of the panel, sends in its turn.
    turns: usize,
    ghost: Ghost,
}

/// What has happened, by the calls and the events alone.
#[derive(Default)]
struct Ghost {
    held: Units,
    window_ends: BTreeMap<Scope, Time>,
    disputed_in_time: BTreeSet<Scope>,
    paid: BTreeSet<Scope>,
}

impl<'a> Books<'a> {
    pub(crate) fn new(setup: &'a Setup) -> Self {
        Self {
            setup,
            ledger: Ledger::new(setup.options),
            grounds: BTreeMap::new(),
            turns: 0,
            ghost: Ghost::default(),
        }
    }

    fn escrow(&self) -> Option<&Escrow> {
        self.ledger.contract.escrow(ESCROW)
    }

    /// Makes the call that `step` stands for. An assert or a dispute is recorded as `object`.
    pub(super) fn make(&mut self, step: Step, object: ObjectRef, now: Time) {
        let (usual, operation) = self.operation(step, object, now);
        let (by, process) = (step.sender().unwrap_or(usual), self.setup.process);
        if let Operation::Assert { bond: Some(bond), .. }
        | Operation::Dispute { bond: Some(bond), .. } = operation
        {
            let role = if step.method == Method::Assert {
                BondRole::Asserter
            } else {
                BondRole::Challenger
            };
            let amount = process.bond.size(self.setup.schedule(1).amount);
            self.call(by, Operation::PostBond { bond, role, amount, asset: ASSET }, now);
        }
        match (self.call(by, operation.clone(), now), operation, process.split) {
            (true, Operation::Assert { scope, claim, .. }, _) => {
                self.ground(Basis::Uncontested, object, scope, claim.split(), by)
            }
            (true, Operation::Dispute { scope, .. }, Some(split)) => {
                self.ground(Basis::Formula, object, scope, split, by)
            }
            (true, Operation::Dispute { scope, .. }, None) => {
                self.ground(Basis::Ruling, object, scope, Split::releasing(7000), PANEL[0])
            }
            _ => {}
        }
    }

    fn next_of(&mut self, all: &[Actor]) -> Actor {
        self.turns += 1;
        all[self.turns % all.len()]
    }

    fn ground(&mut self, basis: Basis, anchor: ObjectRef, scope: Scope, split: Split, by: Actor) {
        self.grounds.insert(scope, (Directive { basis, anchor, scope, split }, by));
    }

    fn operation(&mut self, step: Step, object: ObjectRef, now: Time) -> (Actor, Operation) {
        let (Step { twist, .. }, scope) = (step, self.setup.scope(step.which));
        let (setup, raised) = (self.setup, self.setup.schedule(1));
        let (adjusted, amount) = raised.tranches().next().unwrap_or_default();
        let twisted = |amount: Units| {
            [amount, amount / 2, amount.saturating_add(1), 0, Units::MAX]
                [usize::from(twist / 8) % 5]
        };
        let role = ROLES[usize::from(twist % 8) % ROLES.len()];
        let bond = |role: BondRole| {
            Name(200 + role as u32 * 16 + scope.map_or(0, |Name(index)| index + 1))
        };
        let staked = |role| (twist < 128).then(|| bond(role));
        let claim = if twist % 2 == 0 { Claim::Completion } else { Claim::NonPerformance };
        let (directive, enforcer) = self.directive(scope, twist);
        match step.method {
            Method::Open => (PAYER, Operation::Open(setup.opening().into())),
            Method::Fund => (PAYER, Operation::Fund(twisted(setup.schedule(0).amount))),
            Method::ApproveAdjustment => (
                PROVIDER,
                Operation::ApproveAdjustment { scope: scope.or(adjusted), amount: twisted(amount) },
            ),
            Method::Adjust => {
                (PAYER, Operation::Adjust { scope: scope.or(adjusted), amount: twisted(amount) })
            }
            Method::ApproveSettlement => {
                let directive = Directive { basis: Basis::Mutual, ..directive };
                self.grounds.insert(scope, (directive, PAYER));
                (self.next_of(&setup.parties), Operation::ApproveSettlement(directive))
            }
            Method::Settle => (enforcer, Operation::Settle(directive)),
            Method::Assert => {
                let by = if claim == Claim::Completion { PROVIDER } else { PAYER };
                (by, Operation::Assert { object, scope, claim, bond: staked(BondRole::Asserter) })
            }
            Method::Dispute => {
                let by = if enforcer == PAYER { PROVIDER } else { PAYER };
                (by, Operation::Dispute { object, scope, bond: staked(BondRole::Challenger) })
            }
            Method::Post => (
                PROVIDER,
                Operation::PostBond { bond: bond(role), role, amount: twisted(300), asset: ASSET },
            ),
            Method::Slash => {
                let directive = self.directive(scope, 0).0;
                (
                    PANEL[0],
                    Operation::SlashBond {
                        bond: bond(role),
                        directive,
                        harm: twisted(70),
                        harmed: account(PAYER),
                    },
                )
            }
            Method::Release => (PROVIDER, Operation::ReleaseBond(bond(role))),
            Method::Challenge => {
                (PROVIDER, Operation::ChallengeStatus { scope, bond: staked(BondRole::Watcher) })
            }
            Method::Resolve => {
                (PANEL[1], Operation::ResolveStatus { scope, upheld: twist % 2 == 0 })
            }
            Method::Finalize => (OUTSIDER, Operation::FinalizeStatus(scope)),
            Method::Cancel => (PAYER, Operation::Repaired(RepairedOperation::Cancel)),
            Method::RecordExecute => {
                let record = RepairedOperation::Execute {
                    object: ObjectRef((twist / 128).into()),
                    until: now + HOUR,
                };
                (self.next_of(&setup.parties), Operation::Repaired(record))
            }
            Method::RecordAmend => {
                let record = RepairedOperation::Amend {
                    object: ObjectRef((twist / 128).into()),
                    conditions: setup.conditions(raised).into(),
                };
                (self.next_of(&setup.parties), Operation::Repaired(record))
            }
            Method::RecordRuling => {
                let record = RepairedOperation::Ruling {
                    object: directive.anchor,
                    scope,
                    split: directive.split,
                };
                (self.next_of(&PANEL), Operation::Repaired(record))
            }
            Method::RecordAppeal => {
                (PAYER, Operation::Repaired(RepairedOperation::Appeal { object, scope }))
            }
        }
    }

    fn directive(&self, scope: Scope, twist: u8) -> (Directive, Actor) {
        let groundless = Directive {
            basis: Basis::Mutual,
            anchor: ObjectRef(0),
            scope,
            split: Split::releasing(5000),
        };
        let (usual, by) = self.grounds.get(&scope).copied().unwrap_or((groundless, PAYER));
        let directive = match twist % 16 {
            1..5 => Directive { basis: Basis::ALL[usize::from(twist % 4)], ..usual },
            5 => Directive { anchor: ObjectRef((twist / 16).into()), ..usual },
            6 => Directive {
                split: Split { penalty_bps: 10_000, ..Split::releasing(3333) },
                ..usual
            },
            7 => Directive { split: Split { refund_bps: 10_000, ..usual.split }, ..usual },
            8 => Directive { split: Claim::Completion.split(), basis: Basis::Uncontested, ..usual },
            _ => usual,
        };
        (directive, by)
    }

    /// Gives whether it was accepted.
    fn call(&mut self, by: Actor, operation: Operation, now: Time) -> bool {
        let (call, mut events) =
            (Call { sender: account(by), escrow: ESCROW, operation }, Vec::new());
        self.ledger.step(Entry::Wait, now, &self.setup.rules, &mut events);
        let before = self.setup.is_lawful().then(|| self.ledger.clone());
        let outcome = self.ledger.step(Entry::Call(&call), now, &self.setup.rules, &mut events);
        let is_accepted = matches!(outcome.call, Some(Ok(_)));
        match before {
            Some(_) if is_accepted => {
                self.money_is_conserved(&events);
                self.payouts_are_due(&call.operation, now);
            }
            Some(before) => assert!(
                events.is_empty() && self.ledger == before,
                "a refusal changed something: {call:?}"
            ),
            None => {}
        }
        is_accepted
    }

    fn money_is_conserved(&mut self, events: &[Event]) {
        for event in events {
            let held = match *event {
                Event::Deposited(amount) => self.ghost.held.checked_add(amount),
                Event::Paid { amount, .. } | Event::Burned(amount) => {
                    self.ghost.held.checked_sub(amount)
                }
                _ => continue,
            };
            self.ghost.held = held.expect("no more is paid than was deposited");
        }
        let in_bonds =
            |escrow: &Escrow| escrow.bonds.values().map(|bond| bond.amount).sum::<Units>();
        assert_eq!(
            self.escrow().map(|escrow| escrow.balance() + in_bonds(escrow)),
            Some(self.ghost.held)
        );
    }

    /// A tranche pays once, and as uncontested only after a window in which nobody disputed it.
    fn payouts_are_due(&mut self, accepted: &Operation, now: Time) {
        let Ghost { window_ends, disputed_in_time, paid, .. } = &mut self.ghost;
        let mut pay =
            |scope| assert!(!paid.contains(&None) && paid.insert(scope), "{scope:?} is paid twice");
        match *accepted {
            Operation::Assert { scope, .. } => {
                _ = window_ends.insert(scope, now + self.setup.window(scope))
            }
            Operation::Dispute { scope, .. } if now < window_ends[&scope] => {
                _ = disputed_in_time.insert(scope)
            }
            Operation::ResolveStatus { scope, upheld: true } => _ = disputed_in_time.remove(&scope),
            Operation::Settle(Directive { basis, scope, .. }) => {
                let is_unopposed =
                    || now >= window_ends[&scope] && !disputed_in_time.contains(&scope);
                assert!(
                    basis != Basis::Uncontested || is_unopposed(),
                    "{scope:?} is paid as uncontested"
                );
                if self.setup.options.status_window.is_none() {
                    pay(scope);
                }
            }
            Operation::FinalizeStatus(scope) => pay(scope),
            _ => {}
        }
    }
}
