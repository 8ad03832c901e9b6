//! The states that replay derives, by the specification's names (§7.4, §8.7, §9.4).

use crate::spelling::named_enum;

named_enum! {
    /// Where a Thread, or one tranche of it, stands.
    #[non_exhaustive]
    pub enum State {
        /// Terms are on the table.
        Proposed = "PROPOSED",
        /// Every party has accepted. It binds unless an approve is still missing.
        Accepted = "ACCEPTED",
        /// Approves were needed, and all are in.
        Approved = "APPROVED",
        /// The escrow is funded.
        Executed = "EXECUTED",
        /// It ended before anyone was bound.
        Terminated = "TERMINATED",
        /// All parties unwound it.
        Rescinded = "RESCINDED",
        /// An outcome is claimed, and can be disputed.
        Asserted = "ASSERTED",
        /// The claim is disputed.
        Challenged = "CHALLENGED",
        /// There is a ruling, which can be appealed.
        Ruled = "RULED",
        /// The ruling is before the final panel.
        Appealed = "APPEALED",
        /// The outcome is final, and not yet enforced.
        Finalized = "FINALIZED",
        /// The outcome is enforced.
        Settled = "SETTLED",
        /// The attestation stands, with no quorum behind it.
        Anchored = "ANCHORED",
        /// Its quorum has concurred.
        Witnessed = "WITNESSED",
        /// It is withdrawn.
        Revoked = "REVOKED",
    }
}
