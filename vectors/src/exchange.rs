//! A case put to one adapter, and the judgement of its answer.

use std::borrow::Cow;

use anp_harness::{AdapterSigner, Hello};
use anp_reference::{Did, DidDocument, Proof, Refusal, UnsignedObject, Verifier};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::features::Features;
use crate::{Case, Difference, cast, pattern, tokens};

/// Stands in a `sign` case for the DID that the adapter signs as.
pub(crate) const ADAPTER_DID: &str = "did:example:the-implementation-under-test";

/// A request for one adapter, and what is needed to judge its answer.
#[derive(Debug)]
pub struct Exchange<'a> {
    case: Cow<'a, Case>,
    params: Value,
    signer: Option<AdapterSigner>,
    has_tokens: bool,
}

/// Why a result does not pass.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Miss {
    /// It is not a result of this method at all.
    #[error("{0}")]
    Malformed(&'static str),
    /// It is not one that the case allows.
    #[error("at {:?} the case expects {}", .0.path, .0.expected)]
    Differs(Difference),
    /// The proof that it holds does not complete a valid Object.
    #[error("its proof does not verify: {0}")]
    BadProof(String),
    /// The adapter's contract cannot express these calls. That is no failure, and no credit.
    #[error("the adapter cannot express it")]
    Unsupported,
}

impl<'a> Exchange<'a> {
    /// `None` if the case asks for a signature in a suite that the adapter has no signer for, or
    /// for tokens that it does not have.
    pub(crate) fn new(case: Cow<'a, Case>, mut params: Value, hello: &Hello) -> Option<Self> {
        let (mut signer, has_tokens) = (None, tokens::are_declared(hello));
        if !has_tokens
            && case.method == "settle"
            && ["token", "sweep"].iter().any(|name| params.get(name).is_some())
        {
            return None;
        }
        if case.method == "sign" {
            let found = hello.signers.iter().find(|signer| case.suites.contains(&signer.suite))?;
            let text = params.pointer_mut("/object/text")?;
            // A DID has no character that JSON escapes.
            *text = text.as_str()?.replace(ADAPTER_DID, found.did.as_str()).into();
            signer = Some(found.clone());
        }
        Some(Self { case, params, signer, has_tokens })
    }

    /// The case, with its steps and its pattern even if it is one that is signed on demand.
    pub fn case(&self) -> &Case {
        &self.case
    }

    /// The params to send.
    pub fn params(&self) -> &Value {
        &self.params
    }

    /// The features that it needs.
    #[doc(hidden)]
    pub fn features(&self) -> Features {
        Features::needed(&self.params, &self.case.expect, &self.case.rules)
    }

    /// Judges the adapter's `result`. Whether the case's twin passed is for the caller to add.
    pub fn judge(&self, result: &Value) -> Result<(), Miss> {
        if !result.is_object() {
            return Err(Miss::Malformed("the result is not a JSON object"));
        }
        if self.has_tokens && self.case.method == "settle" && result.get("unsupported").is_some() {
            return Err(Miss::Unsupported);
        }
        let gives_verdict = matches!(
            &*self.case.method,
            "canonicalize"
                | "digest"
                | "verify"
                | "sign"
                | "verify_attestation"
                | "verify_log"
                | "respond"
        );
        let verdict = result.get("verdict").and_then(Value::as_str);
        if gives_verdict && !matches!(verdict, Some("accept" | "reject")) {
            return Err(Miss::Malformed(
                r#"the result's verdict is neither "accept" nor "reject""#,
            ));
        }
        let list = [("replay", "entries"), ("settle", "calls")]
            .into_iter()
            .find(|(method, _)| *method == self.case.method);
        if list.is_some_and(|(_, list)| !result.get(list).is_some_and(Value::is_array))
            && verdict.is_none()
        {
            return Err(Miss::Malformed("the result has no array of entries or calls"));
        }
        let ranked = (self.case.method == "score").then(|| with_ranks(result)).transpose()?;
        let result = ranked.as_ref().unwrap_or(result);
        let has_no_books =
            self.has_tokens && self.case.method == "settle" && result.get("deficits").is_none();
        let expect = has_no_books.then(|| tokens::without_books(&self.case.expect));
        pattern::compare(expect.as_ref().unwrap_or(&self.case.expect), Some(result), "")
            .map_err(Miss::Differs)?;

        let Some(signer) = &self.signer else { return Ok(()) };
        let proof = result.get("proof").filter(|proof| proof.is_object());
        let proof = proof.ok_or(Miss::Malformed("the result has no proof object"))?;
        let proof = Proof::deserialize(proof).map_err(|error| Miss::BadProof(error.to_string()))?;
        self.complete(signer, proof).map_err(|refusal| Miss::BadProof(refusal.to_string()))
    }

    /// §6.3: adds the co-signers' proofs, and verifies the whole. Signatures may be randomised, so
    /// their bytes are never compared.
    fn complete(&self, signer: &AdapterSigner, proof: Proof) -> Result<(), Refusal> {
        let text = self.params.pointer("/object/text").and_then(Value::as_str).unwrap_or_default();
        let unsigned = UnsignedObject::parse(text.as_bytes())?;
        let mut proofs = vec![proof];
        let mut documents = Vec::from_iter(signer.document.clone());
        for name in &self.case.cosigners {
            let (Ok(did), Some(algorithm)) =
                (cast::did(name).parse::<Did>(), unsigned.suite().algorithms().first())
            else {
                continue;
            };
            let key = cast::key(name, *algorithm);
            proofs.push(unsigned.sign(&did, &key)?);
            // Base58 would cost more than all the rest.
            let method = json!({"id": "#key-1", "publicKeyJwk": key.public_key().to_jwk()});
            documents
                .extend(DidDocument::deserialize(json!({"id": did, "assertionMethod": [method]})));
        }
        let object = unsigned.assemble(proofs)?;
        let documents = documents.into_iter().collect();
        Verifier::new().verify(object.anchored_form().as_bytes(), &documents).map(drop)
    }
}

/// Adds how many scores are above each. The draft fixes the order of scores but no formula, and the
/// order is worked out here so that it is the scores' own and not the adapter's word.
fn with_ranks(result: &Value) -> Result<Value, Miss> {
    let scores = result.get("scores").and_then(|scores| Vec::<f64>::deserialize(scores).ok());
    let scores = scores.ok_or(Miss::Malformed("the result has no array of numbers as scores"))?;
    let mut descending = scores.clone();
    descending.sort_by(|a, b| b.total_cmp(a));
    let rank = |score: &f64| descending.partition_point(|other| other > score);
    let mut members = result.as_object().cloned().unwrap_or_default();
    members.insert("ranks".into(), scores.iter().map(rank).collect());
    Ok(members.into())
}
