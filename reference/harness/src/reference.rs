//! The reference, answering the harness's methods.

use std::sync::LazyLock;

use anp_reference::{
    Bytes, Calls, Capability, Did, DidDocument, History, Refusal, Registry, Rulebook, SigningKey,
    Suite, UnsignedObject, Verifier,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::rpc::{self, Error};
use crate::{AdapterSigner, Hello, Implementation, VERSION, agent, trust};

/// The reference as an adapter.
#[derive(Debug, Default)]
pub struct ReferenceAdapter {
    rules: Rulebook,
    verifier: Verifier,
    trust_rules: agent_trust::Rulebook,
}

impl ReferenceAdapter {
    /// The reference under the standard rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// The reference under other rules: a mutant, which the suite should catch.
    pub fn with_rulebook(rules: Rulebook) -> Self {
        Self { rules, verifier: Verifier::with_rulebook(rules), ..Self::default() }
    }

    /// This adapter, with other rules for the trust and negotiation draft.
    pub fn with_trust_rulebook(self, trust_rules: agent_trust::Rulebook) -> Self {
        Self { trust_rules, ..self }
    }

    /// What it says of itself.
    pub fn hello(&self) -> Hello {
        let signers = SIGNERS.iter().map(|SuiteSigner { suite, did, key }| AdapterSigner {
            suite: suite.id().into(),
            did: did.clone(),
            document: Some(DidDocument::new(did.clone(), key.public_key())),
        });
        let is_standard =
            self.rules == Rulebook::STANDARD && self.trust_rules == agent_trust::Rulebook::STANDARD;
        let name = match is_standard {
            true => "anp-reference",
            false => "anp-reference (altered rules)",
        };
        Hello {
            harness: VERSION,
            implementation: Implementation {
                name: name.into(),
                version: env!("CARGO_PKG_VERSION").into(),
            },
            capabilities: Capability::ALL.iter().map(Capability::to_string).collect(),
            suites: SIGNERS.iter().map(|signer| signer.suite.id().into()).collect(),
            signers: signers.collect(),
            identities: agent::identities(),
            features: None,
            profile: None,
        }
    }

    /// Answers one line with one line. A notification gets no answer.
    pub fn answer_line(&mut self, line: &[u8]) -> Option<String> {
        rpc::serve(line, |method, params| self.answer(method, params))
    }

    /// Answers one call.
    pub fn answer(&mut self, method: &str, params: &Value) -> Result<Value, Error> {
        Ok(match method {
            "hello" => json!(self.hello()),
            "canonicalize" => verdict("canonical", self.canonicalize(&param(params, "input")?)),
            "digest" => {
                let suite: String = param(params, "suite")?;
                verdict("digest", self.digest(&param(params, "input")?, &suite))
            }
            "verify" => {
                let object: Bytes = param(params, "object")?;
                let documents: Option<Vec<DidDocument>> = param(params, "documents")?;
                let documents = documents.into_iter().flatten().collect();
                let verified = self.verifier.verify(object.as_ref(), &documents);
                verdict("object_hash", verified.map(|object| object.hash()))
            }
            "replay" => {
                json!(self.verifier.replay(&History::read(params.clone()).map_err(invalid)?))
            }
            "settle" => {
                json!(Calls::read(params).map_err(invalid)?.settle_with_rulebook(&self.rules))
            }
            "sign" => self.sign(&param(params, "object")?),
            "act" => json!(agent::act(params, &self.rules, &mut self.verifier)?),
            "verify_attestation" => trust::verify_attestation(params, &self.trust_rules)?,
            "verify_log" => trust::verify_log(params, &self.trust_rules)?,
            "score" => trust::score(params, &self.trust_rules)?,
            "rank_sources" => trust::rank_sources(params, &self.trust_rules)?,
            "negotiate" => trust::negotiate(params, &self.trust_rules)?,
            "respond" => trust::respond(params, &self.trust_rules)?,
            _ => {
                return Err(Error::new(
                    Error::METHOD_NOT_FOUND,
                    format!("no method is named {method:?}"),
                ));
            }
        })
    }

    fn canonicalize(&self, input: &Bytes) -> Result<String, Refusal> {
        Ok(self.rules.canonical(&self.rules.parse(input.as_ref())?))
    }

    fn digest(&self, input: &Bytes, suite: &str) -> Result<String, Refusal> {
        Ok(self.rules.digest(self.rules.suite(suite)?, self.canonicalize(input)?).to_string())
    }

    fn sign(&self, object: &Bytes) -> Value {
        let unsigned = match UnsignedObject::parse_with_rulebook(object.as_ref(), &self.rules) {
            Ok(unsigned) => unsigned,
            Err(refusal) => return rejection(&refusal),
        };
        match SIGNERS.iter().find(|signer| signer.suite == unsigned.suite()) {
            Some(SuiteSigner { did, key, .. }) => verdict("proof", unsigned.sign(did, key)),
            None => json!({"verdict": "reject", "detail": "it has no key in this suite"}),
        }
    }
}

/// Who the reference signs as in one suite. The seed is public: these keys are for tests alone.
struct SuiteSigner {
    suite: &'static Suite,
    did: Did,
    key: SigningKey,
}

static SIGNERS: LazyLock<Vec<SuiteSigner>> = LazyLock::new(|| {
    let signer = |suite: &'static Suite| {
        let key = SigningKey::from_seed(
            *suite.algorithms().first()?,
            b"anp-reference, for testing only.",
        );
        let did = format!("did:example:reference:{}", suite.id()).parse().ok()?;
        Some(SuiteSigner { suite, did, key })
    };
    Registry::standard().into_iter().flat_map(Registry::suites).filter_map(signer).collect()
});

pub(crate) fn param<T: DeserializeOwned>(params: &Value, name: &str) -> Result<T, Error> {
    serde_path_to_error::deserialize(params.get(name).unwrap_or(&Value::Null))
        .map_err(|error| Error::new(Error::INVALID_PARAMS, format!("params.{name}: {error}")))
}

pub(crate) fn invalid(refusal: Refusal) -> Error {
    Error::new(Error::INVALID_PARAMS, refusal.detail())
}

fn verdict(name: &str, outcome: Result<impl serde::Serialize, Refusal>) -> Value {
    match outcome {
        Ok(value) => json!({"verdict": "accept", name: value}),
        Err(refusal) => rejection(&refusal),
    }
}

fn rejection(refusal: &Refusal) -> Value {
    json!({"verdict": "reject", "reason": refusal.rule(), "detail": refusal.detail()})
}
