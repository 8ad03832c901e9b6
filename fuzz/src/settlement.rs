//! The bare contract, with up to 9 parties and 12 milestones.
//!
//! No rulebook makes it panic. Under the standard one money is conserved, a tranche pays once, a
//! timely dispute bars an uncontested payout, and a refusal changes nothing.

use anp_reference::Time;
use anp_reference::machine::ObjectRef;
use anp_vectors::TestSuite;

use crate::golden;
use crate::machines::{self, Books, Move};

/// Panics if `input` breaks a law.
pub fn check(input: &[u8]) {
    let Some((setup, steps)) = machines::read(input) else { return };
    let (mut books, mut now) = (Books::new(&setup), Time::EPOCH);
    for (number, step) in (1..).zip(steps) {
        now = now + step.wait;
        if let Move::Call(method) = step.what {
            books.make(method, step, ObjectRef(number), now);
        }
    }
}

/// The outlines of the `settle` cases.
pub fn seeds(suite: &TestSuite) -> Vec<Vec<u8>> {
    machines::seeds(golden::params(suite, "settle"))
}
