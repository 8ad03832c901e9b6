//! Keys, numbered in the order in which they are met.

use std::hash::{BuildHasher, RandomState};

use hashbrown::HashTable;

use crate::KeyId;

#[derive(Debug, Default)]
pub(super) struct Nodes {
    table: HashTable<(KeyId, u32)>,
    /// Keyed, since strangers choose the keys.
    hasher: RandomState,
}

impl Nodes {
    /// The number of each key. Attestations about 2^32 keys would take a terabyte, so it fits.
    ///
    /// A large table outgrows the cache. With the hashing done first, the processor waits for many
    /// lookups at once.
    pub(super) fn number(&mut self, keys: &[KeyId]) -> Vec<u32> {
        let Self { table, hasher } = self;
        let hashes: Vec<u64> = keys.iter().map(|key| hasher.hash_one(key)).collect();
        let number = |(key, hash): (&KeyId, u64)| {
            let next = table.len() as u32;
            let entry = table.entry(hash, |node| node.0 == *key, |node| hasher.hash_one(node.0));
            entry.or_insert((*key, next)).get().1
        };
        keys.iter().zip(hashes).map(number).collect()
    }

    pub(super) fn get(&self, key: KeyId) -> Option<usize> {
        let node = self.table.find(self.hasher.hash_one(key), |node| node.0 == key);
        node.map(|node| node.1 as usize)
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = KeyId> {
        self.table.iter().map(|node| node.0)
    }

    pub(super) fn len(&self) -> usize {
        self.table.len()
    }
}
