//! The ways in which rules are classed: by force, by capability and by what they do.

use super::Rule;
use crate::spelling::named_enum;

named_enum! {
    /// What gives a rule or a case its force.
    #[non_exhaustive]
    pub enum Tier {
        /// The text requires it.
        Spec = "spec",
        /// The text recommends it. The reference warns.
        Advice = "advice",
        /// The text is silent or has two readings, and we chose.
        Convention = "convention",
        /// It departs from the text, because the text breaks its own promise. No case has this tier.
        Repair = "repair",
    }
}

named_enum! {
    /// A part of the protocol that can be implemented and certified by itself.
    #[non_exhaustive]
    pub enum Capability {
        /// Strict JSON, RFC 8785 and digests.
        Canonicalization = "canonicalization",
        /// Verifying one Object.
        Envelope = "envelope",
        /// Signing an Object.
        Signing = "signing",
        /// Delegated authority and credentials (§5).
        Mandates = "mandates",
        /// Agreements (§7).
        Contracting = "contracting",
        /// Attestations and quorums (§8).
        Notarization = "notarization",
        /// The escrow and bond contract (§10).
        Settlement = "settlement",
        /// Optimistic disputes (§9).
        Dispute = "dispute",
        /// The small-claims profile (§9.4).
        SmallClaims = "small-claims",
        /// Reputation from signed logs, of the trust and negotiation draft. It is no part of ANP.
        Reputation = "reputation",
        /// Haggling over a price, of the same draft.
        Negotiation = "negotiation",
        /// Producing Objects and calls as an agent. It counts toward no level.
        Acting = "acting",
    }
}

impl Capability {
    /// Whether it is part of ANP, and not of the second draft.
    pub const fn is_anp(self) -> bool {
        !matches!(self, Self::Reputation | Self::Negotiation)
    }
}

/// What a rule does, and so what switching it off means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleKind {
    /// Input must have a form. Types stay strict, so it cannot be switched off.
    Shape,
    /// It refuses an act. Switched off, the act goes through.
    Guard,
    /// It decides a result. Switched off, this happens instead.
    Effect(&'static str),
    /// A guard that cannot be switched off, for this reason.
    Fixed(&'static str),
    /// It amends this rule. Switched off, as it is by default, that rule holds as written.
    Repair(Rule),
    /// It refuses an act that has nothing to act on, such as a ruling with no dispute. Switched off,
    /// the act is only reported as counted, and changes nothing.
    Precondition,
    /// It was a repair, and is none any more, for this reason. It cannot be switched on.
    Withdrawn(&'static str),
}
