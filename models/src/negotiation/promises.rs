//! What the second draft promises about a negotiation.

use agent_trust::machine::{Act, Deal, Kind, Status};

use super::{BUYER, CAP, Haggling, SELLER, World};
use crate::search::{Promise, named};

pub(super) const PROMISES: &[Promise<Haggling>] = &[
    Promise {
        name: named!("at-most-one-agreement"),
        section: "negotiation",
        statement: "A side's agreement never changes, and two sides never hold different ones.",
        is_kept: |world, seen| {
            !seen.agreement_changed && world.deals().zip(world.deals().skip(1)).all(|(a, b)| a == b)
        },
        role: None,
        witness: "the last accept is lost, so that one side is bound and the other does not know",
        is_witness: |world, _| {
            world.sides.iter().all(Option::is_some) && world.deals().count() == 1
        },
    },
    Promise {
        name: named!("both-signed-the-same-terms"),
        section: "negotiation",
        statement: "The buyer and the seller have each signed an agreement's very terms.",
        is_kept: |world, _| {
            world
                .deals()
                .all(|deal| world.has_signed(BUYER, &deal) && world.has_signed(SELLER, &deal))
        },
        role: None,
        witness: "both sides hold an agreement",
        is_witness: |world, _| world.deals().count() == 2,
    },
    Promise {
        name: named!("no-price-beyond-a-limit"),
        section: "negotiation",
        statement: "No honest side signs a price past its walk-away price, its mandate, or what it must ask about.",
        is_kept: |world, _| world.signed.iter().all(|act| world.is_within_limits(act)),
        role: None,
        witness: "the buyer signs the very price of its mandate",
        is_witness: |world, _| {
            world.side(BUYER).is_some_and(|side| side.progress.last == Some(CAP))
        },
    },
    Promise {
        name: named!("nothing-is-agreed-late"),
        section: "negotiation",
        statement: "No agreement comes of a message that had expired.",
        is_kept: |_, seen| !seen.agreed_too_late,
        role: None,
        witness: "a proposal expires unanswered",
        is_witness: |world, _| world.is_anywhere(Status::Expired),
    },
    Promise {
        name: named!("haggling-always-ends"),
        section: "negotiation",
        statement: "An honest side signs at most its rounds and one last word, whatever is lost, repeated or forged.",
        is_kept: |world, _| {
            let has_overrun = |party| {
                let signed = world.signed.iter().filter(|act| act.from == party).count();
                world
                    .side(party)
                    .is_some_and(|side| signed > usize::from(side.strategy.max_rounds) + 1)
            };
            !has_overrun(BUYER) && !has_overrun(SELLER)
        },
        role: None,
        witness: "a side runs out of rounds, and rejects",
        is_witness: |world, _| world.is_anywhere(Status::Rejected),
    },
];

impl World {
    fn has_signed(&self, party: u8, deal: &Deal<u8>) -> bool {
        self.signed.iter().any(|act| {
            act.from == party
                && act.kind != Kind::Reject
                && (act.item, act.terms) == (deal.item, Some(deal.terms))
        })
    }

    fn is_within_limits(&self, act: &Act<u8>) -> bool {
        let Some((side, terms)) = self.side(act.from).zip(act.terms) else { return true };
        let (price, strategy) = (terms.price.amount, side.strategy);
        match act.from {
            BUYER => price <= strategy.walk_away.min(strategy.ask_above.unwrap_or(CAP)).min(CAP),
            _ => price >= strategy.walk_away,
        }
    }

    fn is_anywhere(&self, status: Status) -> bool {
        self.sides.iter().flatten().any(|side| side.machine.status(self.now) == status)
    }
}
