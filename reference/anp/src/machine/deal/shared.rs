//! A large value that many states hold and seldom change.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::{ops::Deref, sync::Arc};

/// It is hashed once, when it is made, since a search hashes every state that it meets.
#[derive(Debug, PartialEq, Eq)]
pub struct Shared<T: Eq>(Arc<(u64, T)>);

impl<T: Eq + Hash> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        let mut hasher = DefaultHasher::new();
        value.hash(&mut hasher);
        Self(Arc::new((hasher.finish(), value)))
    }
}

impl<T: Eq> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Eq> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.1
    }
}

impl<T: Eq> Hash for Shared<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.0);
    }
}
