//! The payments that can back an attestation.

use std::collections::HashMap;

use crate::{Attestation, Digest, Evidence, KeyId, Log, Receipt, Rule, Rulebook};

/// Who has paid whom, by the hash that an attestation cites as its evidence.
#[derive(Clone, Debug, Default)]
pub struct Receipts(HashMap<Digest, [KeyId; 2]>);

impl Receipts {
    /// Adds every payment in `ledger`, under the hash of its entry.
    pub fn add_ledger(&mut self, ledger: &Log<Receipt>) {
        for (hash, receipt) in ledger.entries() {
            self.add(hash, [receipt.order().payer(), receipt.order().payee()]);
        }
    }

    pub(crate) fn add(&mut self, evidence: Digest, parties: [KeyId; 2]) {
        self.0.insert(evidence, parties);
    }

    pub(super) fn back(&self, attestation: &Attestation, rules: &Rulebook) -> bool {
        let Evidence::Hash(hash) = attestation.evidence() else { return false };
        let (signer, subject) = (attestation.signer(), attestation.subject());
        self.0.get(hash).is_some_and(|parties| {
            [[signer, subject], [subject, signer]].contains(parties)
                || !rules.has(Rule::ScoreOwnReceipt)
        })
    }
}
