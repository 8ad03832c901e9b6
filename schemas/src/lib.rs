//! The JSON Schemas and the suite registry of ANP v0.3, embedded as text.
//!
//! This crate only carries the files. `anp_reference::Registry` checks them against their hash and
//! compiles them.

/// A file's name, and its content.
pub type File = (&'static str, &'static str);

macro_rules! embed {
    ($folder:literal: $($name:literal)*) => {
        &[$((
            concat!($name, ".json"),
            include_str!(concat!("../", $folder, "/", $name, ".json")),
        )),*]
    };
}

/// The registry that `anp_version` 0.3 selects (Appendix A).
pub const V0_3: &[File] = embed! {
    "v0.3":
    "anchor" "envelope" "mandate" "outcome" "primitives" "quorum" "suite-registry" "suites" "terms"
    "trust-list"
    "body-accept" "body-amend" "body-appeal" "body-approve" "body-assert" "body-attest"
    "body-counter_offer" "body-dispute" "body-enforce" "body-evidence" "body-execute"
    "body-memorandum" "body-offer" "body-receipt" "body-rescind" "body-revoke" "body-rule"
    "body-settle" "body-terminate" "body-witness"
};

/// A JSON object that gives each `anp_version` the published hash of its registry.
pub const REGISTRY_HASHES: &str = include_str!("../registry-hashes.json");

/// Schemas of what passes between the runner and an adapter. They are no part of any registry.
pub const HARNESS: &[File] =
    embed! { "harness": "acting" "calls" "history" "messages" "profile" "trust" "values" };

/// Declarations of the ledger profiles that §13 describes.
pub const PROFILES: &[File] = embed! { "profiles": "evm" "iota" };

/// The schema of a scenario file, for editors and for the loader.
pub const SCENARIO: &str = include_str!("../scenario.json");

/// The schema of the JSON report of `anp-conform run`.
pub const REPORT: &str = include_str!("../report.json");
