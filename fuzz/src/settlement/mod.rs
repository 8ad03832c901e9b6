//! The bare contract, with up to 9 parties and 12 milestones, and any call from anyone.
//!
//! No rulebook makes it panic. As written and repaired, money is conserved, a tranche pays once, a
//! timely dispute bars an uncontested payout, and a refusal changes nothing.

mod books;
mod setup;

use anp_reference::machine::deal::{Actor, ObjectRef};
use anp_reference::{Duration, Time};
use anp_vectors::TestSuite;
use arbitrary::{Arbitrary, Unstructured};

use crate::golden;
use books::Books;
use setup::{CAST_SIZE, Setup};

#[derive(Arbitrary)]
struct Input {
    setup: [u8; 6],
    /// It does not begin with an escrow that is ready for an assert.
    starts_bare: bool,
    entries: Vec<Step>,
}

/// One call. A byte that is zero asks for what an honest party would do.
#[derive(Clone, Copy, Debug, Arbitrary)]
struct Step {
    method: Method,
    wait: u8,
    by: u8,
    /// Which milestone it is about.
    which: u8,
    /// How it departs from the usual.
    twist: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Arbitrary)]
enum Method {
    Open,
    Fund,
    ApproveAdjustment,
    Adjust,
    ApproveSettlement,
    Settle,
    Assert,
    Dispute,
    Post,
    Slash,
    Release,
    Challenge,
    Resolve,
    Finalize,
    Cancel,
    RecordExecute,
    RecordAmend,
    RecordRuling,
    RecordAppeal,
}

/// Seconds before a step. Every window is a day or an hour, so these land on and around their ends.
const WAITS: [u32; 8] = [0, 1, 1800, 3599, 3600, 86_399, 86_400, 8 * 86_400];

impl Step {
    /// Someone other than the usual sender.
    fn sender(self) -> Option<Actor> {
        u32::from(self.by / 4).checked_sub(64 - CAST_SIZE).map(Actor)
    }
}

/// Panics if `input` breaks a law.
pub fn check(input: &[u8]) {
    let Ok(Input { setup, starts_bare, entries }) =
        Input::arbitrary_take_rest(Unstructured::new(input))
    else {
        return;
    };
    let setup = Setup::new(setup);
    let (mut books, mut now) = (Books::new(&setup), Time::EPOCH);
    let opening = [Method::Open, Method::Fund, Method::Post]
        .into_iter()
        .chain(setup.parties.iter().map(|_| Method::RecordExecute));
    let opening = opening.filter(|_| !starts_bare).map(|method| Step {
        method,
        wait: 0,
        by: 0,
        which: 0,
        twist: 0,
    });
    for (number, step) in (1..).zip(opening.chain(entries)) {
        now = now + Duration::seconds(WAITS[usize::from(step.wait % 8)]);
        books.make(step, ObjectRef(number), now);
    }
}

/// Any bytes make a story.
pub fn seeds(_: &TestSuite) -> Vec<Vec<u8>> {
    // A list goes on only while the byte before each item is odd.
    let lengthen = |mut seed: Vec<u8>| {
        seed.iter_mut().skip(7).step_by(9).for_each(|byte| *byte |= 1);
        seed
    };
    golden::noise(8).into_iter().map(lengthen).collect()
}
