//! The types of Object (§6.1).

use crate::spelling::named_enum;

named_enum! {
    /// What an Object says.
    #[non_exhaustive]
    pub enum ObjectType {
        /// Proposes terms.
        Offer = "offer",
        /// Proposes other terms.
        CounterOffer = "counter_offer",
        /// Assents to the terms at the head.
        Accept = "accept",
        /// A Principal co-signs its Agent's act.
        Approve = "approve",
        /// Names the escrow behind an agreement.
        Execute = "execute",
        /// Ends a negotiation.
        Terminate = "terminate",
        /// Terms that all parties sign at once.
        Memorandum = "memorandum",
        /// Replaces agreed terms.
        Amend = "amend",
        /// Unwinds an agreement.
        Rescind = "rescind",
        /// A notary states a fact.
        Attest = "attest",
        /// A witness votes on an attestation.
        Witness = "witness",
        /// Withdraws an attestation.
        Revoke = "revoke",
        /// Claims an outcome.
        Assert = "assert",
        /// Challenges an assert.
        Dispute = "dispute",
        /// Puts evidence before the arbiter.
        Evidence = "evidence",
        /// An arbiter's ruling.
        Rule = "rule",
        /// Takes a ruling to the final panel.
        Appeal = "appeal",
        /// Tells the escrow to pay.
        Enforce = "enforce",
        /// Waives a challenge window for an agreed split.
        Settle = "settle",
        /// Acknowledges delivery of an Object.
        Receipt = "receipt",
    }
}

impl ObjectType {
    /// For an attachment, the member of the body that holds its target's hash (§6.1).
    pub const fn target_member(self) -> Option<&'static str> {
        match self {
            Self::Accept => Some("accepts_hash"),
            Self::Approve => Some("approves_hash"),
            Self::Witness => Some("attestation_hash"),
            Self::Evidence => Some("dispute_hash"),
            Self::Revoke => Some("revokes"),
            _ => None,
        }
    }

    #[doc(hidden)]
    pub const fn carries_terms(self) -> bool {
        matches!(self, Self::Offer | Self::CounterOffer | Self::Memorandum | Self::Amend)
    }

    /// Where its body refers to another Object of the same Thread.
    pub(crate) fn reference_pointer(self) -> Option<String> {
        let member = self.target_member().or(match self {
            Self::Receipt => Some("receipt_hash"),
            Self::Assert => Some("contract_head"),
            Self::Enforce => Some("outcome/basis_anchor"),
            _ => None,
        });
        member.map(|member| format!("/body/{member}"))
    }
}
