//! What a replay says of each entry and each Thread. Nothing here changes what counts.

mod books;
mod entries;
mod mismatches;
mod narrative;
mod outlook;
mod spending;
mod standings;
mod types;

pub(super) use books::Books;
pub use books::{Balance, Holder};
pub(super) use entries::{Reporter, Taken};
pub(super) use mismatches::with_values;
pub use spending::Overspend;
pub use types::{CriterionReport, EntryReport, Moment, Replay, ThreadReport, TrancheReport};
