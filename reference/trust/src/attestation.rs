//! What one key says of another, and on what evidence.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::spelling::integer;
use crate::token::{self, Token};
use crate::{Digest, KeyId, Misspelt, Refusal, Rule, Rulebook, SigningKey, UnixTime, Url};

/// An attestation whose signature holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Attestation {
    token: Token,
    from: KeyId,
    about: KeyId,
    claim: Claim,
    evidence: Evidence,
    at: UnixTime,
}

impl Attestation {
    /// Says `claim` about another key.
    pub fn sign(
        key: &SigningKey,
        about: KeyId,
        claim: Claim,
        evidence: Evidence,
        at: UnixTime,
    ) -> Result<Self, Refusal> {
        let (claim, evidence) = (claim.to_string(), Some(evidence.to_string()));
        Self::verify(token::sign(&Payload { from: key.id(), about, claim, evidence, at }, key))
    }

    /// Reads a token as it was received.
    pub fn verify(token: impl AsRef<[u8]>) -> Result<Self, Refusal> {
        Self::verify_with_rulebook(token.as_ref(), &Rulebook::STANDARD)
    }

    /// The same under other rules than the standard ones.
    pub fn verify_with_rulebook(token: &[u8], rules: &Rulebook) -> Result<Self, Refusal> {
        let (token, Payload { from, about, claim, evidence, at }) = Token::verify(token, rules)?;
        let misspelt = |rule| move |error: Misspelt| Refusal::new(rule).because(error);
        let claim = claim.parse().map_err(misspelt(Rule::AttestationClaim))?;
        let evidence =
            evidence.unwrap_or_default().parse().map_err(misspelt(Rule::AttestationEvidence))?;
        rules.require(Rule::AttestationOtherKey, from != about)?;
        Ok(Self { token, from, about, claim, evidence, at })
    }

    /// What to send or store.
    pub fn token(&self) -> &str {
        &self.token.text
    }

    /// The hash of its token.
    pub fn hash(&self) -> Digest {
        self.token.hash
    }

    /// Who says it.
    pub fn signer(&self) -> KeyId {
        self.from
    }

    /// Whom it is about.
    pub fn subject(&self) -> KeyId {
        self.about
    }

    /// What is said.
    pub fn claim(&self) -> Claim {
        self.claim
    }

    /// Where it can be checked.
    pub fn evidence(&self) -> &Evidence {
        &self.evidence
    }

    /// When, in the signer's own word.
    pub fn at(&self) -> UnixTime {
        self.at
    }
}

/// The claim and the evidence stay text here, so that each is refused by its own rule.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Payload {
    from: KeyId,
    about: KeyId,
    claim: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    evidence: Option<String>,
    #[serde(deserialize_with = "integer")]
    at: UnixTime,
}

impl token::Payload for Payload {
    const CONTEXT: &'static str = "attestation/0.1";

    fn signer(&self) -> KeyId {
        self.from
    }
}

/// What can be said of a key.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr,
)]
#[non_exhaustive]
pub enum Claim {
    /// It delivered what it promised.
    DeliveredAsDescribed,
    /// Its data proved right.
    DataCorrect,
    /// Its data proved wrong.
    DataWrong,
    /// It paid.
    Paid,
    /// The deal was undone.
    Refunded,
}

impl Claim {
    /// Every claim.
    pub const ALL: &'static [Self] = &[
        Self::DeliveredAsDescribed,
        Self::DataCorrect,
        Self::DataWrong,
        Self::Paid,
        Self::Refunded,
    ];

    /// The name on the wire.
    pub const fn name(self) -> &'static str {
        match self {
            Self::DeliveredAsDescribed => "delivered_as_described",
            Self::DataCorrect => "data_correct",
            Self::DataWrong => "data_wrong",
            Self::Paid => "paid",
            Self::Refunded => "refunded",
        }
    }
}

impl FromStr for Claim {
    type Err = Misspelt;

    fn from_str(name: &str) -> Result<Self, Misspelt> {
        Self::ALL.iter().copied().find(|claim| claim.name() == name).ok_or(Misspelt::expected(
            "a claim: delivered_as_described, data_correct, data_wrong, paid or refunded",
        ))
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Where a claim can be checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evidence {
    /// The hash of something, which counts if it is a [receipt](crate::Receipts).
    Hash(Digest),
    /// A page. It is never fetched.
    Url(Url),
}

impl FromStr for Evidence {
    type Err = Misspelt;

    fn from_str(text: &str) -> Result<Self, Misspelt> {
        text.parse().map(Self::Hash).or_else(|_| text.parse().map(Self::Url)).map_err(|_| {
            Misspelt::expected("evidence: sha256: and 64 lower-case hex digits, or an http(s) URL")
        })
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hash(hash) => hash.fmt(f),
            Self::Url(url) => url.fmt(f),
        }
    }
}
