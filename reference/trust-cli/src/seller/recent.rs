//! Long negotiations that were verified lately, so that a turn need not verify all before it.

use std::collections::HashMap;
use std::mem;

use agent_trust::Negotiation;

/// A shorter one costs less to verify again than to keep.
const FEWEST_MESSAGES: usize = 8;
const GENERATION_BYTES: usize = 8 << 20;

/// Each is the start of what the database holds, which only grows. When the young generation is
/// full, the old one is forgotten.
#[derive(Default)]
pub(super) struct Recent {
    young: HashMap<String, Kept>,
    old: HashMap<String, Kept>,
    young_bytes: usize,
}

#[derive(Default)]
pub(super) struct Kept {
    pub(super) negotiation: Negotiation,
    /// How many of its messages `bytes` counts.
    measured: usize,
    bytes: usize,
}

impl Recent {
    /// What is known of this negotiation, which may be nothing.
    pub(super) fn take(&mut self, id: &str) -> Kept {
        let Some(kept) = self.young.remove(id) else {
            return self.old.remove(id).unwrap_or_default();
        };
        self.young_bytes -= kept.bytes;
        kept
    }

    pub(super) fn put(&mut self, id: &str, mut kept: Kept) {
        let messages = kept.negotiation.taken();
        if messages.len() < FEWEST_MESSAGES {
            return;
        }
        for (message, _) in messages.iter().skip(kept.measured) {
            kept.bytes += message.token().len();
        }
        kept.measured = messages.len();
        self.young_bytes += kept.bytes;
        self.young.insert(id.into(), kept);
        if self.young_bytes > GENERATION_BYTES {
            (self.old, self.young_bytes) = (mem::take(&mut self.young), 0);
        }
    }
}
