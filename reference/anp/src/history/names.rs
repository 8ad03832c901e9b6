//! Interning: the machines see small opaque ids where the wire has DIDs, hashes and names.

use std::hash::Hash;

use indexmap::IndexSet;

use crate::machine::deal::{Account, Actor, Name, ObjectRef};
use crate::values::{Did, Digest};

#[doc(hidden)]
#[derive(Default)]
pub struct Names {
    dids: IndexSet<Did>,
    digests: IndexSet<Digest>,
    texts: IndexSet<String>,
}

impl Names {
    pub fn actor(&mut self, did: &Did) -> Actor {
        Actor(intern(&mut self.dids, did.clone()))
    }

    pub fn object(&mut self, hash: Digest) -> ObjectRef {
        ObjectRef(intern(&mut self.digests, hash))
    }

    pub fn name(&mut self, text: &str) -> Name {
        Name(intern(&mut self.texts, text.to_owned()))
    }

    pub fn account(&mut self, text: &str) -> Account {
        Account(self.name(text).0)
    }

    pub fn did(&self, Actor(index): Actor) -> Option<&Did> {
        self.dids.get_index(index as usize)
    }

    pub fn digest(&self, ObjectRef(index): ObjectRef) -> Option<Digest> {
        self.digests.get_index(index as usize).copied()
    }

    pub fn text(&self, Name(index): Name) -> &str {
        self.texts.get_index(index as usize).map_or("", String::as_str)
    }

    pub fn account_text(&self, Account(index): Account) -> &str {
        self.text(Name(index))
    }
}

/// Memory runs out long before the index could pass 32 bits.
fn intern<T: Hash + Eq>(known: &mut IndexSet<T>, value: T) -> u32 {
    known.insert_full(value).0 as u32
}
