//! Suites: which signatures and which hash an Object uses (§6.5).

use crate::{Algorithm, Digest, HashAlgorithm, Refusal, Registry, Rule, Rulebook};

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

    /// The suite of this id in the standard registry.
    pub fn named(id: &str) -> Result<&'static Self, Refusal> {
        Rulebook::STANDARD.suite(id)
    }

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

impl Rulebook {
    /// The suite of this id, as this rulebook has it.
    #[doc(hidden)]
    pub fn suite(&self, id: &str) -> Result<&'static Suite, Refusal> {
        let registry = Registry::standard()?;
        let find = |id: &str| registry.suites().iter().find(|suite| suite.id == id);
        let fallback = || find(Suite::DEFAULT_ID).filter(|_| !self.has(Rule::SuiteSupported));
        find(id).or_else(fallback).ok_or_else(|| {
            Refusal::new(Rule::SuiteSupported).because(format!("no suite is named {id:?}"))
        })
    }

    /// The digest of `message` in `suite`, as this rulebook has it.
    #[doc(hidden)]
    pub fn digest(&self, suite: &Suite, message: impl AsRef<[u8]>) -> Digest {
        match self.has(Rule::DigestSuiteHash) {
            true => suite.hash.digest(message),
            false => HashAlgorithm::Sha3_384.digest(message),
        }
    }
}
