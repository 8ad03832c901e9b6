//! What anyone may try, entitled or not.

use std::fmt;

use anp_reference::machine::escrow::{BondRole, Operation, Stage};
use anp_reference::machine::{
    Account, Actor, Basis, Claim, Deed, Directive, Name, ObjectRef, Scope, Split,
};
use anp_reference::{Rulebook, Time};

use super::ledger::{
    ARBITERS, ASSET, BOND, BUYER, ESCROW, FORMULA, MILESTONE, OUTSIDER, PANEL, PERFORMANCE_BOND,
    SELLER,
};
use super::{Setup, World};

const SCOPE: Scope = Some(MILESTONE);
const PARTIES: [Actor; 2] = [BUYER, SELLER];
const NAMES: [&str; 6] = [
    "the buyer",
    "the seller",
    "an outsider",
    "the arbiter",
    "the pool's other arbiter",
    "the panel",
];

// An Object is named by its part in the story, so that the order of events does not multiply the states.
pub(super) const ASSERT: ObjectRef = ObjectRef(2);
pub(super) const SETTLE: ObjectRef = ObjectRef(3);
pub(super) const RESCIND: ObjectRef = ObjectRef(4);
pub(super) const DISPUTE: ObjectRef = ObjectRef(5);
pub(super) const APPEAL: ObjectRef = ObjectRef(6);
pub(super) const ENFORCE: ObjectRef = ObjectRef(7);
pub(super) const fn ruling_of(Actor(arbiter): Actor) -> ObjectRef {
    ObjectRef(8 + arbiter)
}

pub(super) const ASSERTERS_BOND: Name = Name(5);
pub(super) const CHALLENGERS_BOND: Name = Name(6);

/// For the seller in full, and against it with a penalty.
const RULINGS: [Split; 2] =
    [Split::releasing(10_000), Split { release_bps: 300, refund_bps: 9700, penalty_bps: 1000 }];
pub(super) const AGREED: Split = Split::releasing(7000);

pub(super) const HARM: u128 = 7;

pub(super) fn slashing_by(arbiter: Actor) -> Directive {
    Directive { basis: Basis::Ruling, anchor: ruling_of(arbiter), scope: SCOPE, split: FORMULA }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Assert { by: Actor, claim: Claim, bonded: bool },
    Dispute { by: Actor, bonded: bool },
    Settle,
    Rescind,
    Assent { by: Actor, to: Directive },
    Rule { by: Actor, split: Split },
    Appeal { by: Actor },
    Enforce { by: Actor, directive: Directive },
    Slash { by: Actor },
    ReleaseBond(Name),
    Beacon { draws: Actor },
    Wait,
}

impl Move {
    pub(super) fn all(setup: Setup) -> Vec<Self> {
        let directive = |basis, anchor, split| Directive { basis, anchor, scope: SCOPE, split };
        let mutual = [
            directive(Basis::Mutual, SETTLE, AGREED),
            Directive { scope: None, ..directive(Basis::Mutual, RESCIND, AGREED) },
        ];
        let uncontested =
            Claim::ALL.iter().map(|claim| directive(Basis::Uncontested, ASSERT, claim.split()));
        let by_a_party: Vec<_> = uncontested
            .chain(mutual)
            .chain([directive(Basis::Formula, DISPUTE, FORMULA)])
            .collect();

        let mut moves = vec![Self::Wait, Self::Settle, Self::Rescind];
        for by in [SELLER, BUYER, OUTSIDER] {
            for bonded in [true, false] {
                moves.extend(Claim::ALL.iter().map(|&claim| Self::Assert { by, claim, bonded }));
                moves.push(Self::Dispute { by, bonded });
            }
            moves.push(Self::Appeal { by });
            moves.extend(mutual.map(|to| Self::Assent { by, to }));
            moves.extend(by_a_party.iter().map(|&directive| Self::Enforce { by, directive }));
        }
        for by in ARBITERS.into_iter().chain([PANEL, SELLER]) {
            moves.extend(RULINGS.map(|split| Self::Rule { by, split }));
            moves.extend(RULINGS.map(|split| Self::Enforce {
                by,
                directive: directive(Basis::Ruling, ruling_of(by), split),
            }));
            moves.push(Self::Slash { by });
        }
        moves.extend([ASSERTERS_BOND, CHALLENGERS_BOND, PERFORMANCE_BOND].map(Self::ReleaseBond));
        moves.extend(
            ARBITERS
                .map(|draws| Self::Beacon { draws })
                .into_iter()
                .filter(|_| setup == Setup::PoolAndAppeal),
        );
        moves
    }

    pub(super) fn play(self, world: &mut World, rules: &Rulebook) {
        match self {
            Self::Assert { by, claim, bonded } => {
                let operation = Operation::Assert {
                    object: ASSERT,
                    scope: SCOPE,
                    claim,
                    bond: Some(ASSERTERS_BOND),
                };
                let bond = bonded.then_some((ASSERTERS_BOND, BondRole::Asserter));
                world.record(
                    by,
                    bond,
                    operation,
                    ASSERT,
                    Deed::Assert { scope: SCOPE, claim },
                    rules,
                );
            }
            Self::Dispute { by, bonded } => {
                let stage = world.escrow.tranches.get(&SCOPE).map(|tranche| &tranche.stage);
                let is_open = matches!(stage, Some(Stage::Asserted { assert, window_ends, .. }) if assert.by != Account(by.0) && *window_ends > Time::EPOCH);
                world.ghost.was_disputed_in_time |= is_open && bonded && PARTIES.contains(&by);
                let operation = Operation::Dispute {
                    object: DISPUTE,
                    scope: SCOPE,
                    bond: Some(CHALLENGERS_BOND),
                };
                let bond = bonded.then_some((CHALLENGERS_BOND, BondRole::Challenger));
                world.record(by, bond, operation, DISPUTE, Deed::Dispute { scope: SCOPE }, rules);
            }
            Self::Enforce { by, directive } => {
                let record = world.call(by, Operation::Settle(directive), rules);
                world.ghost.paid_as_uncontested |=
                    record.stake.is_ok() && directive.basis == Basis::Uncontested;
                world.anchor(
                    &[by],
                    ENFORCE,
                    Deed::Enforce { escrow: ESCROW, directive },
                    Some(record),
                    rules,
                );
            }
            Self::Appeal { by } => {
                let counted =
                    world.anchor(&[by], APPEAL, Deed::Appeal { scope: SCOPE }, None, rules);
                world.ghost.appeals = 2.min(world.ghost.appeals + u8::from(counted));
            }
            Self::Settle => {
                _ = world.anchor(
                    &PARTIES,
                    SETTLE,
                    Deed::Settle { scope: SCOPE, split: AGREED },
                    None,
                    rules,
                )
            }
            Self::Rescind => {
                _ = world.anchor(&PARTIES, RESCIND, Deed::Rescind(Some(AGREED)), None, rules)
            }
            Self::Rule { by, split } => {
                _ = world.anchor(
                    &[by],
                    ruling_of(by),
                    Deed::Rule { scope: SCOPE, split },
                    None,
                    rules,
                )
            }
            // Nobody assents to a directive after the payout, when it could change nothing.
            Self::Assent { by, to } if world.ghost.payouts == 0 => {
                _ = world.call(by, Operation::ApproveSettlement(to), rules)
            }
            Self::Assent { .. } => {}
            Self::Slash { by } => {
                let directive = slashing_by(by);
                world.call(
                    by,
                    Operation::SlashBond {
                        bond: PERFORMANCE_BOND,
                        directive,
                        harm: HARM,
                        harmed: Account(BUYER.0),
                    },
                    rules,
                );
            }
            Self::ReleaseBond(bond) => _ = world.call(SELLER, Operation::ReleaseBond(bond), rules),
            Self::Beacon { draws } => world
                .thread
                .iter_mut()
                .for_each(|thread| thread.draw(Time::EPOCH, &mut |_| vec![draws])),
            Self::Wait => world.wait(rules),
        }
    }
}

impl World {
    /// Posts any bond, and anchors an assert or a dispute with its call. A bond that the contract
    /// does not stake is withdrawn at once.
    fn record(
        &mut self,
        by: Actor,
        bond: Option<(Name, BondRole)>,
        operation: Operation,
        object: ObjectRef,
        deed: Deed,
        rules: &Rulebook,
    ) {
        let posted = bond.filter(|&(bond, role)| {
            self.call(by, Operation::PostBond { bond, role, amount: BOND, asset: ASSET }, rules)
                .stake
                .is_ok()
        });
        let record = self.call(by, operation, rules);
        if let (Some((bond, _)), Err(_)) = (posted, &record.stake) {
            self.call(by, Operation::ReleaseBond(bond), rules);
        }
        self.anchor(&[by], object, deed, Some(record), rules);
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |Actor(index)| NAMES.get(index as usize).copied().unwrap_or_default();
        let bond = |bonded| if bonded { "posting a bond" } else { "with no bond" };
        let shares =
            |split: Split| format!("{}/{}", split.release_bps / 100, split.refund_bps / 100);
        match *self {
            Self::Assert { by, claim, bonded } => {
                write!(f, "{} asserts {claim}, {}", name(by), bond(bonded))
            }
            Self::Dispute { by, bonded } => write!(f, "{} disputes, {}", name(by), bond(bonded)),
            Self::Settle => write!(f, "both parties sign a settle at {}", shares(AGREED)),
            Self::Rescind => write!(f, "both parties sign a rescind at {}", shares(AGREED)),
            Self::Assent { by, to } => write!(
                f,
                "{}'s account assents to the {}",
                name(by),
                if to.anchor == SETTLE { "settle" } else { "rescind" }
            ),
            Self::Rule { by, split } => write!(f, "{} rules {}", name(by), shares(split)),
            Self::Appeal { by } => write!(f, "{} appeals", name(by)),
            Self::Enforce { by, directive } => write!(
                f,
                "{} enforces {} on the basis {}",
                name(by),
                shares(directive.split),
                directive.basis
            ),
            Self::Slash { by } => write!(f, "{} slashes the performance bond", name(by)),
            Self::ReleaseBond(_) => f.write_str("a bond is released"),
            Self::Beacon { draws } => write!(f, "a beacon draws {}", name(draws)),
            Self::Wait => f.write_str("time runs to the next deadline"),
        }
    }
}
