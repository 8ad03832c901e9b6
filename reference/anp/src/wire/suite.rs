//! Suites: which signatures and which hash an Object uses (§6.5).

use crate::values::HashAlgorithm;
use crate::wire::Algorithm;

/// One entry of the suite registry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suite {
    pub(crate) id: String,
    pub(crate) algs: Vec<Algorithm>,
    pub(crate) hash: HashAlgorithm,
}

impl Suite {
    /// The id of the one suite that the specification names.
    pub const DEFAULT_ID: &'static str = "anp-suite-2";

    /// What an Object's `suite` member calls it.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The algorithms that a proof may use.
    pub fn algorithms(&self) -> &[Algorithm] {
        &self.algs
    }

    /// The hash of its anchors and references.
    pub fn hash(&self) -> HashAlgorithm {
        self.hash
    }
}
