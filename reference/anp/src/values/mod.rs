//! Values that have one spelling and no rule: amounts, times, DIDs, digests and names.

mod amount;
mod bytes;
mod did;
mod digest;
mod object_type;
mod state;
mod time;

pub use amount::{Amount, Money};
pub use bytes::Bytes;
pub use did::Did;
pub use digest::{Digest, HashAlgorithm};
pub use object_type::ObjectType;
pub use state::State;
pub use time::{Duration, Time};
