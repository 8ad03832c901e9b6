//! Putting an SD-JWT's disclosures in place (RFC 9901, section 7.1).
//!
//! A verifier that fails closed must know *where* claims were left undisclosed, which the SD-JWT
//! crates do not tell.

use std::collections::{HashMap, HashSet};

use serde_json::{Map, Value};
use sha2::{Digest, Sha256, Sha384, Sha512};

use super::malformed;
use super::token::{decode_json, encode};
use crate::rules::{Refusal, Rule, Rulebook};
use crate::wire::json::MAX_DEPTH;

pub(super) fn digest(algorithm: &str, disclosure: &str) -> Result<String, Refusal> {
    match algorithm {
        "sha-256" => Ok(encode(Sha256::digest(disclosure))),
        "sha-384" => Ok(encode(Sha384::digest(disclosure))),
        "sha-512" => Ok(encode(Sha512::digest(disclosure))),
        _ => Err(malformed("its _sd_alg is not sha-256, sha-384 or sha-512")),
    }
}

pub(super) fn disclose(
    mut payload: Value,
    disclosures: &[&str],
    rules: &Rulebook,
) -> Result<(Value, Vec<String>), Refusal> {
    let algorithm = payload.as_object_mut().and_then(|claims| claims.remove("_sd_alg"));
    let algorithm = algorithm.as_ref().map_or(Some("sha-256"), Value::as_str).unwrap_or_default();
    // It must be understood even if nothing is disclosed.
    digest(algorithm, "")?;
    let mut walk = Walk {
        unused: HashMap::new(),
        seen: HashSet::new(),
        hiding: Vec::new(),
        path: Vec::new(),
        rules,
    };
    for disclosure in disclosures {
        let Value::Array(parts) = decode_json(disclosure)? else {
            return Err(malformed("a disclosure is not an array"));
        };
        rules.require(
            Rule::DisclosureOnce,
            walk.unused.insert(digest(algorithm, disclosure)?, parts).is_none(),
        )?;
    }
    let claims = walk.value(payload)?;
    rules.require(Rule::DisclosureSigned, walk.unused.is_empty())?;
    Ok((claims, walk.hiding))
}

struct Walk<'a> {
    unused: HashMap<String, Vec<Value>>,
    seen: HashSet<String>,
    hiding: Vec<String>,
    path: Vec<String>,
    rules: &'a Rulebook,
}

impl Walk<'_> {
    fn value(&mut self, value: Value) -> Result<Value, Refusal> {
        match value {
            Value::Array(items) => self.array(items),
            Value::Object(members) => self.object(members),
            plain => Ok(plain),
        }
    }

    fn inner(&mut self, step: &str, value: Value) -> Result<Value, Refusal> {
        // Disclosures can nest in each other, past the depth of any one of them.
        if self.path.len() == MAX_DEPTH {
            return Err(Refusal::new(Rule::LimitDepth));
        }
        self.path.push(step.chars().take(64).collect::<String>().replace('/', "~1"));
        let value = self.value(value);
        self.path.pop();
        value
    }

    fn array(&mut self, items: Vec<Value>) -> Result<Value, Refusal> {
        let mut shown = Vec::new();
        for item in items {
            let hidden = item
                .as_object()
                .filter(|members| members.len() == 1)
                .and_then(|members| members.get("..."));
            let item = match hidden.map(|digest| self.take(digest)).transpose()? {
                None => item,
                Some(None) => {
                    // Leaving an item out narrows every list but this one, whose items can revoke.
                    if self.path == ["credentialStatus"] {
                        self.hiding.push("/credentialStatus".into());
                    }
                    continue;
                }
                Some(Some(parts)) => match <[Value; 2]>::try_from(parts) {
                    Ok([Value::String(_salt), item]) => item,
                    _ => return Err(malformed("an item's disclosure is not a salt and a value")),
                },
            };
            shown.push(self.inner("-", item)?);
        }
        Ok(shown.into())
    }

    fn object(&mut self, mut members: Map<String, Value>) -> Result<Value, Refusal> {
        let digests = match members.remove("_sd") {
            None => Vec::new(),
            Some(Value::Array(digests)) => digests,
            Some(_) => return Err(malformed("an _sd is not an array")),
        };
        let mut is_hiding = false;
        for digest in &digests {
            match self.take(digest)?.map(<[Value; 3]>::try_from) {
                None => is_hiding = true,
                Some(Ok([Value::String(_salt), Value::String(name), value]))
                    if name != "_sd" && name != "..." && !members.contains_key(&name) =>
                {
                    members.insert(name, value);
                }
                Some(_) => {
                    return Err(malformed(
                        "a member's disclosure is not a salt, a new name and a value",
                    ));
                }
            }
        }
        if is_hiding {
            self.hiding.push(self.path.iter().map(|step| format!("/{step}")).collect());
        }
        members
            .into_iter()
            .map(|(name, value)| self.inner(&name, value).map(|value| (name, value)))
            .collect()
    }

    fn take(&mut self, digest: &Value) -> Result<Option<Vec<Value>>, Refusal> {
        let digest = digest.as_str().ok_or_else(|| malformed("a digest is not a string"))?;
        self.rules.require(Rule::DisclosureOnce, self.seen.insert(digest.into()))?;
        Ok(self.unused.remove(digest))
    }
}
