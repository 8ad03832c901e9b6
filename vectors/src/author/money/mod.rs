//! Cases in which money moves. Where a rule binds both the verifier and the bare contract, its story
//! is told to each.
//!
//! The suite never demands that someone lose money: where the text as written would, a case allows
//! the safer answer too.

mod arbitration;
mod asserting;
mod bonds;
mod changes;
mod escrow;
mod funding;
mod milestones;
mod mutual;
mod optimistic;
mod small_claims;
mod walkthroughs;

use super::story::{Deal, Outcome, Ref, Story, hours};
use super::{Actor, BUYER, Cases, SELLER};

const BOTH: [Actor; 2] = [BUYER, SELLER];

pub(super) fn state(cases: &mut Cases) {
    escrow::state(cases);
    funding::state(cases);
    asserting::state(cases);
    mutual::state(cases);
    arbitration::state(cases);
    bonds::state(cases);
    milestones::state(cases);
    changes::state(cases);
    small_claims::state(cases);
    optimistic::state(cases);
    walkthroughs::state(cases);
}

impl Story {
    /// The seller asserts completion of an executed `deal`.
    fn asserted(&mut self, deal: Deal) -> Ref {
        self.executed(deal);
        self.assert_completion(SELLER)
    }

    /// And the buyer disputes it.
    fn disputed(&mut self, deal: Deal) -> Ref {
        self.asserted(deal);
        self.dispute(BUYER)
    }

    /// And once evidence has closed, the fixed arbiter releases so many basis points.
    fn ruled(&mut self, deal: Deal, release: u16) -> Outcome {
        self.disputed(deal);
        Outcome::ruled(self.after(hours(49)).rule(super::cast::ARBITER, release), release)
    }
}
