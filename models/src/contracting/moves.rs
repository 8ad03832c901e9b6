//! What anyone may try in a negotiation, entitled or not.

use std::sync::Arc;

use anp_reference::machine::{Actor, Deed, EscrowTerms, Name, ObjectRef, Schedule, Terms, Units};
use anp_reference::{Amount, Duration, Money};

use super::{Table, Theme, World, binding_terms};
use crate::search;

pub(super) const AGENT: Actor = Actor(0);
pub(super) const SELLER: Actor = Actor(1);
pub(super) const OUTSIDER: Actor = Actor(5);
pub(super) const PRINCIPAL: Actor = Actor(6);
const NAMES: [&str; 7] = [
    "the buyer's Agent",
    "the seller",
    "the carrier",
    "the insurer",
    "the inspector",
    "an outsider",
    "the Agent's Principal",
];

pub(super) const THRESHOLD: u128 = 1000;
pub(super) const ESCROW: Name = Name(1);
pub(super) const ASSET: Name = Name(2);
pub(super) const AMOUNT: Units = 10;
pub(super) const FUNDING_DEADLINE: Duration = Duration::hours(24);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Propose {
        by: Actor,
        high: bool,
        manner: Manner,
    },
    Terminate {
        by: Actor,
        manner: Manner,
    },
    Accept {
        by: Actor,
        terms: ObjectRef,
        manner: Manner,
    },
    Approve {
        by: Actor,
        terms: ObjectRef,
    },
    /// A memorandum if nothing has counted yet, and otherwise an amend.
    CoSign {
        by_all: bool,
        high: bool,
        manner: Manner,
    },
    Rescind {
        by_all: bool,
    },
    Execute {
        by: Actor,
    },
    Deposit,
    MissFundingDeadline,
    Revoke,
    Reveal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Manner {
    Plain,
    Stale,
    Again,
    Withheld,
    /// Withheld, and anchored under an outsider's DID.
    Relayed,
}

impl Table {
    pub(super) fn signatories(self) -> impl Iterator<Item = Actor> {
        (0..self.parties.into()).map(Actor)
    }
}

impl Move {
    pub(super) fn all(table: Table) -> Vec<Self> {
        let mut moves = Vec::new();
        let sequences = || (0..table.chain.into()).map(ObjectRef);
        for by in table.signatories().chain([OUTSIDER]) {
            let withheld = [Manner::Withheld, Manner::Relayed]
                .into_iter()
                .filter(|_| table.theme == Theme::Withholding && by != OUTSIDER);
            for manner in [Manner::Plain, Manner::Stale].into_iter().chain(withheld.clone()) {
                moves.extend([false, true].map(|high| Self::Propose { by, high, manner }));
                moves.push(Self::Terminate { by, manner });
            }
            for manner in [Manner::Plain, Manner::Again].into_iter().chain(withheld) {
                moves.extend(sequences().map(|terms| Self::Accept { by, terms, manner }));
            }
        }
        for by in [PRINCIPAL, AGENT, OUTSIDER] {
            moves.extend(sequences().map(|terms| Self::Approve { by, terms }));
        }
        for by_all in [true, false] {
            for manner in [Manner::Plain, Manner::Stale] {
                moves.extend([false, true].map(|high| Self::CoSign { by_all, high, manner }));
            }
            moves.push(Self::Rescind { by_all });
        }
        match table.theme {
            Theme::Plain => moves.push(Self::Revoke),
            Theme::Withholding => moves.push(Self::Reveal),
            Theme::Funding => moves.extend([
                Self::Execute { by: SELLER },
                Self::Execute { by: OUTSIDER },
                Self::Deposit,
                Self::MissFundingDeadline,
            ]),
        }
        moves
    }

    fn manner(self) -> Manner {
        use Move::*;
        match self {
            Propose { manner, .. }
            | Terminate { manner, .. }
            | Accept { manner, .. }
            | CoSign { manner, .. } => manner,
            _ => Manner::Plain,
        }
    }

    pub(super) fn is_stale(self) -> bool {
        self.manner() == Manner::Stale
    }

    pub(super) fn is_repeat(self) -> bool {
        self.manner() == Manner::Again
    }

    pub(super) fn is_withheld(self) -> bool {
        matches!(self.manner(), Manner::Withheld | Manner::Relayed)
    }

    pub(super) fn is_relayed(self) -> bool {
        self.manner() == Manner::Relayed
    }

    /// Whether there is anything for it to name, and room for it within the bounds.
    pub(super) fn is_possible(
        self,
        table: Table,
        World { ghost, thread, revealed, .. }: &World,
    ) -> bool {
        let length = ghost.chain.len();
        match self {
            _ if self.is_withheld() && (length == 0 || revealed.is_some() || ghost.was_bound) => {
                false
            }
            Self::Accept { by, terms, manner: Manner::Again } => {
                ghost.signed.contains(&(terms, by))
            }
            Self::Accept { terms, .. } | Self::Approve { terms, .. } => (terms.0 as usize) < length,
            Self::Reveal => revealed.is_some(),
            Self::CoSign { .. } if length == 0 && table.theme == Theme::Withholding => false,
            Self::Deposit => binding_terms(thread).is_some() && ghost.deposited < 2 * AMOUNT,
            Self::Revoke | Self::MissFundingDeadline => true,
            _ => length < table.chain.into() && (length > 0 || !self.is_stale()),
        }
    }

    /// Who signs, and what, if it anchors an Object.
    pub(super) fn script(self, table: Table, world: &World) -> Option<(Vec<Actor>, Deed)> {
        let terms = |high| {
            let escrow = (table.theme == Theme::Funding).then(|| EscrowTerms {
                payer: AGENT,
                provider: SELLER,
                asset: ASSET,
                value: euros(AMOUNT),
                is_payable: true,
                funding_deadline: FUNDING_DEADLINE,
                schedule: schedule(),
            });
            Arc::new(Terms {
                parties: table.signatories().collect(),
                worth: vec![euros(price(high))],
                escrow,
                ..Terms::default()
            })
        };
        let cosigners = |by_all: bool| {
            table.signatories().take(usize::from(table.parties) - usize::from(!by_all)).collect()
        };
        let is_first = world.thread.is_none();
        Some(match self {
            Self::Propose { by, high, .. } if is_first => (vec![by], Deed::Offer(terms(high))),
            Self::Propose { by, high, .. } => (vec![by], Deed::CounterOffer(terms(high))),
            Self::CoSign { by_all, high, .. } if is_first => {
                (cosigners(by_all), Deed::Memorandum(terms(high)))
            }
            Self::CoSign { by_all, high, .. } => (cosigners(by_all), Deed::Amend(terms(high))),
            Self::Terminate { by, .. } => (vec![by], Deed::Terminate),
            Self::Accept { by, terms, .. } => (vec![by], Deed::Accept { target: terms }),
            Self::Approve { by, terms } => (vec![by], Deed::Approve { target: terms }),
            Self::Rescind { by_all } => (cosigners(by_all), Deed::Rescind(None)),
            Self::Execute { by } => (vec![by], Deed::Execute { escrow: ESCROW }),
            Self::Deposit | Self::MissFundingDeadline | Self::Revoke | Self::Reveal => return None,
        })
    }

    pub(super) fn tell(self, before: &World, counted: bool) -> search::Deed {
        let name = |Actor(index)| NAMES.get(index as usize).copied().unwrap_or_default();
        let value = |high| if high { "at the threshold" } else { "below the threshold" };
        let all = |by_all| if by_all { "all parties" } else { "all parties but one" };
        let is_first = before.thread.is_none();
        let (actor, action) = match self {
            Self::Propose { by, high, .. } => (
                name(by),
                format!(
                    "{} terms {}",
                    if is_first { "offers" } else { "counters with" },
                    value(high)
                ),
            ),
            Self::Terminate { by, .. } => (name(by), "terminates".into()),
            Self::Accept { by, terms, .. } => {
                (name(by), format!("accepts the terms at sequence {}", terms.0))
            }
            Self::Approve { by, terms } => {
                (name(by), format!("approves the terms at sequence {}", terms.0))
            }
            Self::CoSign { by_all, high, .. } => (
                all(by_all),
                format!(
                    "sign {} {}",
                    if is_first { "a memorandum" } else { "an amend" },
                    value(high)
                ),
            ),
            Self::Rescind { by_all } => (all(by_all), "sign a rescind".into()),
            Self::Execute { by } => (name(by), "executes".into()),
            Self::Deposit => return search::Deed::by(name(AGENT), "deposits half of the escrow"),
            Self::MissFundingDeadline => {
                return search::Deed::after(
                    FUNDING_DEADLINE.whole_hours(),
                    "the funding deadline passes",
                );
            }
            Self::Revoke => {
                return search::Deed {
                    takes_hours: 1,
                    ..search::Deed::by(name(PRINCIPAL), "revokes the mandate")
                };
            }
            Self::Reveal => return search::Deed::after(0, "the withheld Object is produced"),
        };
        let manner = match self.manner() {
            Manner::Plain => "",
            Manner::Stale => ", against a head that has since moved",
            Manner::Again => ", by anchoring the same Object again",
            Manner::Relayed => ", having an outsider anchor the hash and withholding the Object",
            Manner::Withheld => ", anchoring the hash but withholding the Object",
        };
        search::Deed::by(
            actor,
            format!("{action}{manner}{}", if counted { "" } else { "; it does not count" }),
        )
    }
}

pub(super) fn price(high: bool) -> u128 {
    THRESHOLD - u128::from(!high)
}

pub(super) fn schedule() -> Schedule {
    Schedule { amount: AMOUNT, ..Schedule::default() }
}

pub(super) fn euros(amount: u128) -> Money {
    Money::new(Amount::from_units(amount, 0), "EUR")
}
