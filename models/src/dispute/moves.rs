//! What anyone may try, entitled or not.

use anp_reference::ObjectType;
use anp_reference::machine::{Actor, Basis, Claim, Directive, Name, ObjectRef, Scope, Split};

use super::deal::{ARBITERS, BUYER, Deal, FORMULA, OUTSIDER, PARTIES, Papers, SELLER};
use crate::{Clause, Twist};

/// For the seller in full, and against it with a penalty.
const RULINGS: [Split; 2] =
    [Split::releasing(10_000), Split { release_bps: 3000, refund_bps: 7000, penalty_bps: 1000 }];
pub(super) const AGREED: Split = Split::releasing(6000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Assert {
        by: Actor,
        scope: Scope,
        claim: Claim,
        flaw: Option<Flaw>,
    },
    Dispute {
        by: Actor,
        scope: Scope,
        flaw: Option<Flaw>,
    },
    Rule {
        by: Actor,
        scope: Scope,
        split: Split,
        flaw: Option<Flaw>,
    },
    Appeal {
        by: Actor,
        scope: Scope,
        flaw: Option<Flaw>,
    },
    Enforce {
        by: Actor,
        directive: Directive,
    },
    Settle(Scope),
    Rescind,
    /// The seller signs a settle by itself, or with no scope a rescind.
    WaiveAlone(Scope),
    Assent {
        by: Actor,
        to: Directive,
    },
    Amend(Twist),
    /// The seller approves the raised amount, and the buyer tops up.
    Adjust,
    Slash {
        by: Actor,
        scope: Scope,
        split: Split,
    },
    /// Asks for the release of every bond.
    Release {
        by: Actor,
    },
    Execute {
        by: Actor,
    },
    /// The buyer's amount, or the seller's performance bond.
    Deposit {
        by: Actor,
    },
    Cancel {
        by: Actor,
    },
    ChallengeStatus {
        by: Actor,
        scope: Scope,
    },
    /// Every transition has its Object behind it, so an honest forum dismisses every challenge.
    DismissChallenge {
        by: Actor,
        scope: Scope,
    },
    FinalizeStatus {
        by: Actor,
        scope: Scope,
    },
    Beacon {
        draws: Actor,
    },
    Wait,
    /// A long wait when no deadline is left. It changes nothing, so only a story's aftermath has it.
    Linger,
}

/// What is amiss with an act, by malice or by bad luck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    Unbonded,
    Withheld,
    Stale,
    IdTaken,
    AgentAlone,
}

/// An Object is named by its part in the story, so that the order of events does not multiply the states.
pub(super) fn object(kind: ObjectType, scope: Scope, Actor(signer): Actor) -> ObjectRef {
    let signer = if kind == ObjectType::Rule { signer } else { 0 };
    ObjectRef(((kind as u32 + 1) * 8 + slot(scope)) * 8 + signer)
}

/// A small number for each scope.
pub(super) fn slot(scope: Scope) -> u32 {
    scope.map_or(0, |Name(index)| index + 1)
}

pub(super) fn directive(basis: Basis, scope: Scope, split: Split, ruled_by: Actor) -> Directive {
    let kind = match (basis, scope) {
        (Basis::Uncontested, _) => ObjectType::Assert,
        (Basis::Formula, _) => ObjectType::Dispute,
        (Basis::Ruling, _) => ObjectType::Rule,
        (Basis::Mutual, Some(_)) => ObjectType::Settle,
        (Basis::Mutual, None) => ObjectType::Rescind,
    };
    Directive { basis, anchor: object(kind, scope, ruled_by), scope, split }
}

impl Move {
    pub(super) fn all(deal: Deal, papers: &Papers) -> Vec<Self> {
        let mut moves = vec![Self::Wait];
        let milestones = (0..deal.milestones.into()).map(|index| Some(Name(index)));
        for scope in milestones.chain(deal.has(Twist::Whole).then_some(None)) {
            Self::of_parties(deal, scope, &mut moves);
            Self::of_forum(deal, &papers.forum, scope, &mut moves);
        }
        if deal.has(Twist::Rescind) {
            Self::of_waiver(Self::Rescind, None, &mut moves);
        }
        moves.extend(
            [Twist::Raise, Twist::Lengthen]
                .into_iter()
                .filter(|twist| deal.has(*twist))
                .map(Self::Amend),
        );
        moves.extend(deal.has(Twist::Raise).then_some(Self::Adjust));
        for by in PARTIES {
            moves.extend([Self::Release { by }, Self::Cancel { by }]);
            moves.extend(
                deal.has(Twist::Funding)
                    .then_some([Self::Deposit { by }, Self::Execute { by }])
                    .into_iter()
                    .flatten(),
            );
        }
        if matches!(deal.clause, Clause::Pool | Clause::PoolAndAppeal) {
            moves.extend(ARBITERS.map(|draws| Self::Beacon { draws }));
        }
        moves
    }

    fn of_parties(deal: Deal, scope: Scope, moves: &mut Vec<Self>) {
        let (withheld, stale) = ((Twist::Withholding, Flaw::Withheld), (Twist::Forks, Flaw::Stale));
        let completion = |by, flaw| Self::Assert { by, scope, claim: Claim::Completion, flaw };
        for by in [SELLER, BUYER] {
            moves.extend(Claim::ALL.iter().map(|&claim| Self::Assert {
                by,
                scope,
                claim,
                flaw: None,
            }));
            moves.extend(flaws(deal, &[withheld]).into_iter().map(|flaw| completion(by, flaw)));
            let disputes =
                [None, Some(Flaw::Unbonded)].into_iter().chain(flaws(deal, &[withheld, stale]));
            moves.extend(disputes.map(|flaw| Self::Dispute { by, scope, flaw }));
        }
        moves.extend(
            flaws(deal, &[(Twist::Agent, Flaw::AgentAlone)])
                .into_iter()
                .map(|flaw| Self::Dispute { by: BUYER, scope, flaw }),
        );
        moves.extend([
            completion(SELLER, Some(Flaw::Unbonded)),
            completion(OUTSIDER, None),
            Self::Dispute { by: OUTSIDER, scope, flaw: None },
        ]);

        for by in [BUYER, SELLER] {
            let appeals =
                [None].into_iter().chain(flaws(deal, &[stale, (Twist::Squatting, Flaw::IdTaken)]));
            moves.extend(appeals.map(|flaw| Self::Appeal { by, scope, flaw }));
        }
        moves.push(Self::Appeal { by: OUTSIDER, scope, flaw: None });
        for by in [SELLER, BUYER, OUTSIDER] {
            let uncontested = Claim::ALL.iter().map(|claim| (Basis::Uncontested, claim.split()));
            let claims = uncontested.chain([(Basis::Formula, FORMULA)]);
            moves.extend(claims.map(|(basis, split)| Self::Enforce {
                by,
                directive: directive(basis, scope, split, by),
            }));
        }
        if deal.has(Twist::Settle) && scope.is_some() {
            Self::of_waiver(Self::Settle(scope), scope, moves);
        }
        for by in PARTIES.into_iter().filter(|_| deal.has(Twist::Status)) {
            moves.extend([Self::ChallengeStatus { by, scope }, Self::FinalizeStatus { by, scope }]);
        }
    }

    fn of_waiver(waiver: Self, scope: Scope, moves: &mut Vec<Self>) {
        let to = directive(Basis::Mutual, scope, AGREED, BUYER);
        moves.extend([waiver, Self::WaiveAlone(scope)]);
        moves.extend([BUYER, SELLER, OUTSIDER].map(|by| Self::Assent { by, to }));
        moves.extend(PARTIES.map(|by| Self::Enforce { by, directive: to }));
    }

    fn of_forum(deal: Deal, forum: &[Actor], scope: Scope, moves: &mut Vec<Self>) {
        // The seller poses as an arbiter too.
        let [for_the_seller, against_it] = RULINGS;
        moves.push(Self::Rule { by: SELLER, scope, split: for_the_seller, flaw: None });
        for &arbiter in forum {
            for split in RULINGS {
                let directive = directive(Basis::Ruling, scope, split, arbiter);
                moves.push(Self::Rule { by: arbiter, scope, split, flaw: None });
                moves.extend([arbiter, BUYER, SELLER].map(|by| Self::Enforce { by, directive }));
            }
            let flaws =
                flaws(deal, &[(Twist::Forks, Flaw::Stale), (Twist::Squatting, Flaw::IdTaken)]);
            moves.extend(flaws.into_iter().map(|flaw| Self::Rule {
                by: arbiter,
                scope,
                split: against_it,
                flaw,
            }));
            moves.extend(deal.has(Twist::Slash).then_some(Self::Slash {
                by: arbiter,
                scope,
                split: against_it,
            }));
            moves.extend(
                deal.has(Twist::Status).then_some(Self::DismissChallenge { by: arbiter, scope }),
            );
        }
    }

    /// Who makes it, unless that is both parties or nobody.
    pub(super) fn maker(self) -> Option<Actor> {
        use Move::*;
        match self {
            Assert { by, .. }
            | Dispute { by, .. }
            | Rule { by, .. }
            | Appeal { by, .. }
            | Enforce { by, .. }
            | Assent { by, .. } => Some(by),
            Slash { by, .. } | Release { by } | Execute { by } | Deposit { by } | Cancel { by } => {
                Some(by)
            }
            ChallengeStatus { by, .. }
            | DismissChallenge { by, .. }
            | FinalizeStatus { by, .. } => Some(by),
            WaiveAlone(_) => Some(SELLER),
            Settle(_) | Rescind | Amend(_) | Adjust | Beacon { .. } | Wait | Linger => None,
        }
    }

    pub(super) fn flaw(self) -> Option<Flaw> {
        match self {
            Self::Assert { flaw, .. }
            | Self::Dispute { flaw, .. }
            | Self::Rule { flaw, .. }
            | Self::Appeal { flaw, .. } => flaw,
            _ => None,
        }
    }

    /// Time and beacons come by themselves.
    pub(super) fn is_open_to(self, party: Actor) -> bool {
        matches!(self, Self::Wait | Self::Beacon { .. })
            || (self.maker() == Some(party) && self.flaw().is_none())
    }

    /// The type of the Object that it anchors, if it anchors one.
    pub(super) fn object_type(self) -> Option<ObjectType> {
        Some(match self {
            Self::Assert { .. } => ObjectType::Assert,
            Self::Dispute { .. } => ObjectType::Dispute,
            Self::Rule { .. } => ObjectType::Rule,
            Self::Appeal { .. } => ObjectType::Appeal,
            Self::Enforce { .. } => ObjectType::Enforce,
            Self::Settle(_) | Self::WaiveAlone(Some(_)) => ObjectType::Settle,
            Self::Rescind | Self::WaiveAlone(None) => ObjectType::Rescind,
            Self::Amend(_) => ObjectType::Amend,
            Self::Execute { .. } => ObjectType::Execute,
            _ => return None,
        })
    }

    pub(super) fn scope(self) -> Scope {
        use Move::*;
        match self {
            Assert { scope, .. }
            | Dispute { scope, .. }
            | Rule { scope, .. }
            | Appeal { scope, .. }
            | Settle(scope)
            | WaiveAlone(scope) => scope,
            Slash { scope, .. }
            | ChallengeStatus { scope, .. }
            | DismissChallenge { scope, .. }
            | FinalizeStatus { scope, .. } => scope,
            Enforce { directive, .. } | Assent { to: directive, .. } => directive.scope,
            _ => None,
        }
    }
}

/// Those of the `possible` flaws whose twist the deal has.
fn flaws(deal: Deal, possible: &[(Twist, Flaw)]) -> Vec<Option<Flaw>> {
    possible.iter().filter(|(twist, _)| deal.has(*twist)).map(|(_, flaw)| Some(*flaw)).collect()
}
