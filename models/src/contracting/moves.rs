//! What anyone may try in a negotiation, entitled or not.

use anp_reference::machine::deal::{
    Actor, EscrowTerms, Name, ObjectRef, Schedule, Shared, Terms, Units,
};
use anp_reference::machine::thread::Body;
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
const AN_ACCEPT: ObjectRef = ObjectRef(u32::MAX - 1);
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
        /// It names the Agent's accept of them.
        of_accept: bool,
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
}

impl Table {
    pub(super) fn signatories(self) -> impl Iterator<Item = Actor> {
        (0..self.parties.into()).map(Actor)
    }

    pub(super) fn terms(self, high: bool) -> Shared<Terms> {
        let escrow = (self.theme == Theme::Funding).then(|| EscrowTerms {
            payer: AGENT,
            provider: SELLER,
            asset: ASSET,
            value: euros(AMOUNT),
            is_payable: true,
            funding_deadline: FUNDING_DEADLINE,
            schedule: schedule(),
        });
        let (parties, worth) = (self.signatories().collect(), vec![euros(price(high))]);
        Terms { parties, worth, escrow, ..Terms::default() }.into()
    }
}

impl Move {
    pub(super) fn all(table: Table) -> Vec<Self> {
        let mut moves = Vec::new();
        let sequences = || (0..table.chain.into()).map(ObjectRef);
        for by in table.signatories().chain([OUTSIDER]) {
            let withheld = [Manner::Withheld]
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
            moves.extend(sequences().map(|terms| Self::Approve { by, terms, of_accept: false }));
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
        moves.extend(sequences().map(|terms| Self::Approve {
            by: PRINCIPAL,
            terms,
            of_accept: true,
        }));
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
        self.manner() == Manner::Withheld
    }

    /// Whether there is anything for it to name, and room for it within the bounds.
    pub(super) fn is_possible(
        self,
        table: Table,
        World { ghost, ledger, revealed, .. }: &World,
    ) -> bool {
        let length = ghost.chain.len();
        match self {
            _ if self.is_withheld() && (length == 0 || revealed.is_some() || ghost.was_bound) => {
                false
            }
            Self::Accept { by, terms, manner: Manner::Again } => {
                ghost.signed.contains(&(terms, by))
            }
            Self::Approve { terms, of_accept: true, .. } => ghost.signed.contains(&(terms, AGENT)),
            Self::Accept { terms, .. } | Self::Approve { terms, .. } => (terms.0 as usize) < length,
            Self::Reveal => revealed.is_some(),
            Self::CoSign { .. } if length == 0 && table.theme == Theme::Withholding => false,
            Self::Deposit => binding_terms(ledger).is_some() && ghost.deposited < 2 * AMOUNT,
            Self::Revoke | Self::MissFundingDeadline => true,
            _ => length < table.chain.into() && (length > 0 || !self.is_stale()),
        }
    }

    /// Who signs, and what, if it anchors an Object.
    pub(super) fn script(
        self,
        table: Table,
        [low, at_threshold]: &[Shared<Terms>; 2],
        world: &World,
    ) -> Option<(Vec<Actor>, Body)> {
        let terms = |high| if high { at_threshold.clone() } else { low.clone() };
        let cosigners = |by_all: bool| {
            table.signatories().take(usize::from(table.parties) - usize::from(!by_all)).collect()
        };
        let is_first = world.ledger.threads.is_empty();
        Some(match self {
            Self::Propose { by, high, .. } if is_first => (vec![by], Body::Offer(terms(high))),
            Self::Propose { by, high, .. } => (vec![by], Body::CounterOffer(terms(high))),
            Self::CoSign { by_all, high, .. } if is_first => {
                (cosigners(by_all), Body::Memorandum(terms(high)))
            }
            Self::CoSign { by_all, high, .. } => (cosigners(by_all), Body::Amend(terms(high))),
            Self::Terminate { by, .. } => (vec![by], Body::Terminate),
            Self::Accept { by, terms, .. } => (vec![by], Body::Accept { target: terms }),
            Self::Approve { by, of_accept: true, .. } => {
                (vec![by], Body::Approve { target: AN_ACCEPT })
            }
            Self::Approve { by, terms, .. } => (vec![by], Body::Approve { target: terms }),
            Self::Rescind { by_all } => (cosigners(by_all), Body::Rescind(None)),
            Self::Execute { by } => (vec![by], Body::Execute { escrow: ESCROW }),
            Self::Deposit | Self::MissFundingDeadline | Self::Revoke | Self::Reveal => return None,
        })
    }

    pub(super) fn tell(self, before: &World, counted: bool) -> search::Told {
        let name = |Actor(index)| NAMES.get(index as usize).copied().unwrap_or_default();
        let value = |high| if high { "at the threshold" } else { "below the threshold" };
        let all = |by_all| if by_all { "all parties" } else { "all parties but one" };
        let is_first = before.ledger.threads.is_empty();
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
            Self::Approve { by, terms, of_accept } => {
                let accept = if of_accept { "the Agent's accept of " } else { "" };
                (name(by), format!("approves {accept}the terms at sequence {}", terms.0))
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
            Self::Deposit => return search::Told::by(name(AGENT), "deposits half of the escrow"),
            Self::MissFundingDeadline => {
                return search::Told::after(
                    FUNDING_DEADLINE.whole_seconds(),
                    "the funding deadline passes",
                );
            }
            Self::Revoke => {
                return search::Told {
                    takes_seconds: 3600,
                    ..search::Told::by(name(PRINCIPAL), "revokes the mandate")
                };
            }
            Self::Reveal => return search::Told::after(0, "the withheld Object is produced"),
        };
        let manner = match self.manner() {
            Manner::Plain => "",
            Manner::Stale => ", against a head that has since moved",
            Manner::Again => ", by anchoring the same Object again",
            Manner::Withheld => ", anchoring the hash but withholding the Object",
        };
        search::Told::by(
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
