//! Searching a model with stateright: what a model must offer, and what the search makes of it.

mod configuration;
mod judge;
mod liveness;
mod report;
mod space;
mod story;

pub(crate) use configuration::{
    Configuration, Played, Promise, PromiseName, Role, Told, Trail, named, replay,
};
pub(crate) use judge::{check, is_broken_by, shortest_trail};
pub(crate) use liveness::MOST_PARTIES;
pub use report::{ModelReport, PropertyReport};
pub(crate) use space::{explore, worlds};
pub use story::{Step, Story};
