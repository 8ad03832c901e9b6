//! Proofs, and how they must correspond to the signers (§6.1, §6.3).

use std::collections::{HashMap, HashSet};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Signer;
use crate::rules::{Refusal, Rule, Rulebook};
use crate::values::Did;
use crate::wire::{Algorithm, Suite};

/// One signer's signature. It can travel apart from its Object, as JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proof {
    pub(super) did: Did,
    pub(super) alg: String,
    #[serde(rename = "value", serialize_with = "encode", deserialize_with = "decode")]
    pub(super) signature: Vec<u8>,
}

impl Proof {
    /// Whose it claims to be.
    pub fn did(&self) -> &Did {
        &self.did
    }

    /// The algorithm that it names, if that is a known one.
    pub fn algorithm(&self) -> Option<Algorithm> {
        self.alg.parse().ok()
    }
}

fn encode<S: Serializer>(signature: &[u8], output: S) -> Result<S::Ok, S::Error> {
    output.serialize_str(&BASE64_URL_SAFE_NO_PAD.encode(signature))
}

/// Refuses stray bits too: the hash covers the text, so a second spelling would be a second hash.
fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<u8>, D::Error> {
    BASE64_URL_SAFE_NO_PAD.decode(String::deserialize(input)?).map_err(de::Error::custom)
}

/// One proof per signer, in the signers' order, each in an algorithm of the suite.
pub(super) fn check(
    signers: &[Signer],
    proofs: &[Proof],
    suite: &Suite,
    rules: &Rulebook,
) -> Result<(), Refusal> {
    let proven: HashSet<&Did> = proofs.iter().map(Proof::did).collect();
    let mut positions = HashMap::new();
    for (index, Signer { did, .. }) in signers.iter().enumerate() {
        positions.entry(did).or_insert(index);
        rules.require(Rule::ProofEverySigner, proven.contains(did)).map_err(|refusal| {
            let detail = format!("{} has no proof", did.abbreviated());
            refusal.at(format!("/signers/{index}")).because(detail)
        })?;
    }

    let mut seen = HashSet::new();
    let mut last_position = 0;
    for (index, proof) in proofs.iter().enumerate() {
        let here = |refusal: Refusal| refusal.at(format!("/proof/{index}"));
        let position = positions.get(&proof.did).copied();
        rules.require(Rule::ProofListedSigner, position.is_some()).map_err(here)?;
        rules.require(Rule::ProofOnePerSigner, seen.insert(&proof.did)).map_err(here)?;
        let position = position.unwrap_or(last_position);
        rules.require(Rule::ProofOrder, position >= last_position).map_err(here)?;
        last_position = position;
        require_in_suite(&proof.alg, suite, rules).map_err(|refusal| here(refusal.at("/alg")))?;
    }
    Ok(())
}

pub(super) fn require_in_suite(alg: &str, suite: &Suite, rules: &Rulebook) -> Result<(), Refusal> {
    let permitted = suite.algorithms().iter().any(|algorithm| algorithm.name() == alg);
    rules
        .require(Rule::SuiteProofAlg, permitted)
        .map_err(|refusal| refusal.because(format!("{} does not permit {alg:?}", suite.id())))
}
