//! What the targets for the state machines share. They enter where the models do, past JSON,
//! hashes and signatures, and go far beyond the models' bounds.
//!
//! An input is a [`Setup`] and then [`Step`]s, each of a few bytes. A byte that is zero asks for
//! what an honest party would do, so that a mutation leaves the rest of a story intact.

mod books;
mod chain;
mod setup;
mod steps;

pub(crate) use books::Books;
pub(crate) use chain::Chain;
pub(crate) use setup::*;
pub(crate) use steps::{MOVES, Method, Move, Step, read, seeds};
