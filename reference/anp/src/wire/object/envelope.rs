//! The envelope, and what §6.1 asks of it apart from its proofs.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::rules::{OtherReading, Refusal, Rule, Rulebook};
use crate::spelling::named_enum;
use crate::values::{Did, Digest, ObjectType, Time};
use crate::wire::{Registry, Suite};

/// Who signs an Object, and by what right.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Signer {
    /// Whose key signs.
    pub did: Did,
    /// In what capacity.
    pub role: Role,
    /// The credential that the act is checked against.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub authority: Option<Authority>,
}

impl Signer {
    /// A signer in any role.
    pub fn new(did: Did, role: Role, authority: Option<Authority>) -> Self {
        Self { did, role, authority }
    }

    /// A signer that acts for itself.
    pub fn principal(did: Did) -> Self {
        Self::new(did, Role::Principal, None)
    }

    fn check_authority(&self, rules: &Rulebook) -> Result<(), Refusal> {
        rules.require(Rule::SignerAuthority, self.authority_fits_role())?;
        let reading = match self.role {
            Role::Arbiter => OtherReading::ArbiterAccredited,
            Role::Notary | Role::Oracle | Role::Witness => OtherReading::NotaryAccredited,
            Role::Principal | Role::Agent | Role::Owner => return Ok(()),
        };
        rules.require_under(reading, Rule::SignerAuthority, || self.authority.is_some())
    }

    fn authority_fits_role(&self) -> bool {
        match &self.authority {
            None => self.role != Role::Agent,
            Some(Authority::Mandate(_)) => self.role == Role::Agent,
            Some(Authority::Accreditation(_)) => {
                !matches!(self.role, Role::Agent | Role::Principal)
            }
        }
    }
}

named_enum! {
    /// The capacity in which someone signs (§2.2).
    #[non_exhaustive]
    pub enum Role {
        /// Acts for itself.
        Principal = "principal",
        /// Acts under a mandate.
        Agent = "agent",
        /// Issues attestations.
        Notary = "notary",
        /// Votes in a quorum.
        Witness = "witness",
        /// Attests to facts outside the ledger.
        Oracle = "oracle",
        /// Rules on disputes.
        Arbiter = "arbiter",
        /// Controls what is attested.
        Owner = "owner",
    }
}

/// The credential that a signer acts under, by its `urn:uuid:`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Authority {
    /// An Agent's mandate (§5.3).
    Mandate(String),
    /// A third party's role credential (§5.4).
    Accreditation(String),
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Envelope {
    #[serde(rename = "type")]
    pub(super) object_type: ObjectType,
    pub(super) object_id: String,
    pub(super) thread_ref: String,
    pub(super) sequence: u64,
    pub(super) previous_hash: Option<Digest>,
    pub(super) timestamp: Time,
    suite: String,
    pub(super) signers: Vec<Signer>,
}

impl Envelope {
    /// Appendix A: `anp_version` selects the schemas of the envelope and the body.
    pub(super) fn read(object: &Value) -> Result<Self, Refusal> {
        Self::require_version(object)?;
        let registry = Registry::standard()?;
        registry.validate("v0.3/envelope.json", object, Rule::EnvelopeSchema)?;
        let envelope = Self::typed(object)?;

        let schema = format!("v0.3/body-{}.json", envelope.object_type);
        registry
            .validate(&schema, object.get("body").unwrap_or(&Value::Null), Rule::BodySchema)
            .map_err(|refusal| refusal.at("/body"))?;
        Ok(envelope)
    }

    pub(crate) fn require_version(object: &Value) -> Result<(), Refusal> {
        let version = object.get("anp_version").and_then(Value::as_str);
        if let Some(unknown) = version.filter(|version| *version != Registry::VERSION) {
            let detail = format!("only {:?} is known, not {unknown:?}", Registry::VERSION);
            return Err(Refusal::new(Rule::EnvelopeVersion).at("/anp_version").because(detail));
        }
        Ok(())
    }

    pub(crate) fn typed(object: &Value) -> Result<Self, Refusal> {
        Self::deserialize(object).map_err(|error| Refusal::new(Rule::EnvelopeSchema).because(error))
    }

    /// What no schema can check. Gives the suite.
    pub(super) fn check(
        &self,
        object: &Value,
        rules: &Rulebook,
    ) -> Result<&'static Suite, Refusal> {
        let suite = rules.suite(&self.suite).map_err(|refusal| refusal.at("/suite"))?;
        self.check_suite_binding(object, suite, rules)?;
        self.check_signers(rules)?;

        let is_attachment = self.object_type.target_member().is_some();
        rules
            .require(Rule::AttachmentNoPrevious, !is_attachment || self.previous_hash.is_none())
            .map_err(|refusal| refusal.at("/previous_hash"))?;
        Ok(suite)
    }

    /// §6.1, §6.5: the terms and every reference within the Thread agree with the suite.
    fn check_suite_binding(
        &self,
        object: &Value,
        suite: &Suite,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        let text_at = |pointer: &str| object.pointer(pointer).and_then(Value::as_str);

        let pointer = "/body/terms/governing_suite";
        if let Some(named) = self.object_type.carries_terms().then(|| text_at(pointer)).flatten() {
            rules.require(Rule::SuiteGoverning, named == self.suite).map_err(|refusal| {
                refusal.at(pointer).because(format!("{named:?} is not the Object's {}", self.suite))
            })?;
        }

        let in_body = self.object_type.reference_pointer();
        for pointer in ["/previous_hash"].into_iter().chain(in_body.as_deref()) {
            let Some((tag, _)) = text_at(pointer).and_then(|digest| digest.split_once(':')) else {
                continue;
            };
            rules.require(Rule::SuiteDigestTag, tag == suite.hash().name()).map_err(|refusal| {
                let detail = format!("{} hashes with {}, not {tag}", suite.id(), suite.hash());
                refusal.at(pointer).because(detail)
            })?;
        }
        Ok(())
    }

    fn check_signers(&self, rules: &Rulebook) -> Result<(), Refusal> {
        let mut seen = HashSet::new();
        for (index, signer) in self.signers.iter().enumerate() {
            rules
                .require(Rule::SignerDistinct, seen.insert(&signer.did))
                .and_then(|()| signer.check_authority(rules))
                .map_err(|refusal| refusal.at(format!("/signers/{index}")))?;
        }
        Ok(())
    }
}
