//! Issuing credentials, secured by JOSE or as an SD-JWT.

use serde_json::{Value, json};

use super::token::{encode, sign};
use super::{BITSTRING_LIST, CONTEXT, MANDATE, ROLE, StatusList, StatusPurpose, malformed, sd_jwt};
use crate::rules::{Refusal, Rule};
use crate::values::{Did, HashAlgorithm, Time};
use crate::wire::{Registry, Role, SigningKey, json};

/// A VC 2.0 credential that is not yet signed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Credential {
    claims: Value,
    key_id: Option<String>,
}

impl Credential {
    fn new(kind: &str, id: &Value, issuer: &Value, subject: Value) -> Self {
        let types = ["VerifiableCredential", kind];
        let claims = json!({"@context": [CONTEXT], "type": types, "id": id, "issuer": issuer, "credentialSubject": subject});
        Self { claims, key_id: None }
    }

    /// One with exactly these claims, which nothing has checked.
    #[doc(hidden)]
    pub fn of_claims(claims: Value) -> Self {
        Self { claims, key_id: None }
    }

    /// A Mandate (§5.3), given as `mandate.json` describes it. Its `principal` issues it.
    pub fn mandate(mandate: Value) -> Result<Self, Refusal> {
        Registry::standard()?.validate("v0.3/mandate.json", &mandate, Rule::CredentialShape)?;
        let [id, issuer] =
            ["mandate_id", "principal"].map(|name| mandate.get(name).cloned().unwrap_or_default());
        Ok(Self::new(MANDATE, &id, &issuer, mandate))
    }

    /// An accreditation (§5.4) of `subject` in `role`, from one time until just before another.
    pub fn role(
        id: &str,
        issuer: &Did,
        subject: &Did,
        role: Role,
        valid: std::ops::Range<Time>,
    ) -> Self {
        Self::new(ROLE, &json!(id), &json!(issuer), json!({"id": subject, "role": role}))
            .with("validFrom", json!(valid.start))
            .with("validUntil", json!(valid.end))
    }

    /// A Bitstring Status List (§8.6), which holds until a newer one with the same `id` does.
    pub fn status_list(
        id: &str,
        issuer: &Did,
        purpose: StatusPurpose,
        from: Time,
        list: &StatusList,
    ) -> Self {
        let subject = json!({"type": "BitstringStatusList", "statusPurpose": purpose, "encodedList": list.encode()});
        Self::new(BITSTRING_LIST, &json!(id), &json!(issuer), subject)
            .with("validFrom", json!(from))
    }

    /// Sets a member at the top, such as `validUntil`.
    #[must_use]
    pub fn with(mut self, name: &str, value: Value) -> Self {
        if let Some(members) = self.claims.as_object_mut() {
            members.insert(name.into(), value);
        }
        self
    }

    /// Names the verification method that will sign, as the header's `kid`. By default that is a
    /// `did:key`'s own, or else the one that [`DidDocument::new`](crate::DidDocument::new) makes.
    #[must_use]
    pub fn with_key_id(self, did_url: &str) -> Self {
        Self { key_id: Some(did_url.into()), ..self }
    }

    /// What will be signed.
    pub fn claims(&self) -> &Value {
        &self.claims
    }

    /// Signs it as a compact JWS, which shows everything to whoever gets it.
    pub fn to_jwt(&self, key: &SigningKey) -> String {
        sign(&self.header("vc+jwt", key), &self.claims, key)
    }

    /// Signs it as an SD-JWT, in which the claims at these JSON Pointers can be left undisclosed.
    ///
    /// The salts derive from `seed`, which must be secret and new. Name inner claims before the
    /// ones that hold them.
    pub fn to_sd_jwt(
        &self,
        key: &SigningKey,
        concealable: &[&str],
        seed: &[u8; 32],
    ) -> Result<SdJwt, Refusal> {
        let mut claims = self.clone().with("_sd_alg", json!("sha-384")).claims;
        let mut disclosures = Vec::new();
        for pointer in concealable {
            let salt = HashAlgorithm::Sha3_384.digest([seed, pointer.as_bytes()].concat());
            let salt = encode(salt.as_bytes().get(..16).unwrap_or_default());
            let disclosure = conceal(&mut claims, pointer, &salt)
                .ok_or_else(|| malformed("there is no such claim").at(pointer))?;
            disclosures.push(((*pointer).to_owned(), disclosure));
        }
        Ok(SdJwt { jws: sign(&self.header("vc+sd-jwt", key), &claims, key), disclosures })
    }

    /// VC-JOSE-COSE asks for a `kid` that is the absolute URL of a verification method.
    fn header(&self, media_type: &str, key: &SigningKey) -> Value {
        let issuer = self.claims.pointer("/issuer/id").or(self.claims.get("issuer"));
        let issuer = issuer.and_then(Value::as_str).unwrap_or_default();
        let usual = || format!("{issuer}#{}", issuer.strip_prefix("did:key:").unwrap_or("key-1"));
        let kid = self.key_id.clone().unwrap_or_else(usual);
        json!({"alg": key.public_key().algorithm(), "kid": kid, "typ": media_type})
    }
}

/// Replaces the claim at `pointer` by its digest, and gives its disclosure.
fn conceal(claims: &mut Value, pointer: &str, salt: &str) -> Option<String> {
    let disclose = |parts: Value| {
        let disclosure = encode(json::canonical(&parts));
        sd_jwt::digest("sha-384", &disclosure).ok().map(|digest| (disclosure, digest))
    };
    let (parent, name) = pointer.rsplit_once('/')?;
    if let Value::Object(members) = claims.pointer_mut(parent)? {
        let name = name.replace("~1", "/").replace("~0", "~");
        let (disclosure, digest) = disclose(json!([salt, name, members.remove(&name)?]))?;
        let digests = members.entry("_sd").or_insert(json!([])).as_array_mut()?;
        digests.push(digest.into());
        // Their order must not give away the claims' order.
        digests.sort_by_key(Value::to_string);
        return Some(disclosure);
    }
    let item = claims.pointer_mut(pointer)?;
    let (disclosure, digest) = disclose(json!([salt, item]))?;
    *item = json!({"...": digest});
    Some(disclosure)
}

/// An SD-JWT as its holder keeps it, with every disclosure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SdJwt {
    jws: String,
    disclosures: Vec<(String, String)>,
}

impl SdJwt {
    /// The token that discloses the claims whose pointers `disclose` picks.
    pub fn presenting(&self, disclose: impl Fn(&str) -> bool) -> String {
        let picked = self.disclosures.iter().filter(|(pointer, _)| disclose(pointer));
        [&self.jws]
            .into_iter()
            .chain(picked.map(|(_, disclosure)| disclosure))
            .map(|part| format!("{part}~"))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::token::decode_json;
    use super::*;
    use crate::wire::{Algorithm, DidDocument};

    #[test]
    fn the_kid_is_a_verification_method_of_the_issuer() {
        let key = SigningKey::from_seed(Algorithm::Ed25519, &[1; 32]);
        let role =
            |did: &Did| Credential::role("urn:x", did, did, Role::Notary, Time::EPOCH..Time::EPOCH);
        let kid =
            |token: String| decode_json(token.split('.').next().unwrap()).unwrap()["kid"].clone();

        let named: Did = "did:example:issuer".parse().unwrap();
        let document = json!(DidDocument::new(named.clone(), key.public_key()));
        assert_eq!(kid(role(&named).to_jwt(&key)), document["assertionMethod"][0]);
        assert_eq!(
            kid(role(&named).with_key_id("did:example:issuer#b").to_jwt(&key)),
            "did:example:issuer#b"
        );

        let spelt = Did::from_key(key.public_key());
        let token = role(&spelt).to_sd_jwt(&key, &[], &[2; 32]).unwrap().presenting(|_| true);
        assert_eq!(kid(token), format!("{spelt}#{}", key.public_key().to_multibase()));
    }
}
