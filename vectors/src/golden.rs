//! The golden files, embedded.

use anp_harness::Hello;
use anp_reference::Digest;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{Case, Exchange};

/// The version of the golden files' format.
pub(crate) const FORMAT: u32 = 1;

/// How a reference to a shared value begins.
pub(crate) const SHARED_PREFIX: &str = "shared.json#/";

macro_rules! embed {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../golden/", $name)))),*] };
}

/// Every golden file: its name, and its content.
pub const FILES: &[(&str, &str)] = embed! {
    "README.md" "index.json" "keys.json" "shared.json"
    "canonicalization.json" "envelope.json" "signing.json" "mandates.json" "contracting.json"
    "notarization.json" "settlement.json" "dispute.json" "small-claims.json" "reputation.json"
    "negotiation.json"
};

/// Every case, and the values that they share.
#[derive(Debug)]
pub struct TestSuite {
    digest: Digest,
    cases: Vec<Case>,
    shared: Map<String, Value>,
}

#[derive(Deserialize)]
struct Index {
    suite_digest: Digest,
    case_files: Vec<String>,
}

impl TestSuite {
    /// Reads the embedded [`FILES`].
    pub fn embedded() -> serde_json::Result<Self> {
        let file =
            |wanted: &str| FILES.iter().find(|(name, _)| *name == wanted).map_or("", |file| file.1);
        let index: Index = serde_json::from_str(file("index.json"))?;
        let mut cases = Vec::new();
        for name in &index.case_files {
            cases.extend(serde_json::from_str::<Vec<Case>>(file(name))?);
        }
        let shared = serde_json::from_str(file("shared.json"))?;
        Ok(Self { digest: index.suite_digest, cases, shared })
    }

    /// Adds cases that were generated on demand. The digest stays that of the golden files.
    pub fn extend(&mut self, derived: Vec<Case>) {
        self.cases.extend(derived);
    }

    /// The digest that identifies exactly the golden cases.
    pub fn digest(&self) -> Digest {
        self.digest
    }

    /// The cases, grouped by capability.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// The case of this id.
    pub fn case(&self, id: &str) -> Option<&Case> {
        self.cases.iter().find(|case| case.id == id)
    }

    /// The params of `case`, in full.
    pub fn params(&self, case: &Case) -> Value {
        self.resolve(&case.params)
    }

    /// The intermediate values of `case`, if it has any.
    pub fn worked(&self, case: &Case) -> Option<Value> {
        case.worked.as_ref().map(|worked| self.resolve(worked))
    }

    /// Puts `case` to the adapter that said `hello`, unless that adapter does not support it.
    pub fn exchange<'a>(&self, case: &'a Case, hello: &Hello) -> Option<Exchange<'a>> {
        let supported = case.needs().all(|capability| hello.declares(capability))
            && case.suites.iter().all(|suite| hello.suites.contains(suite));
        supported.then(|| Exchange::new(case, self.params(case), hello)).flatten()
    }

    fn resolve(&self, value: &Value) -> Value {
        let key =
            value.get("$ref").and_then(Value::as_str).and_then(|to| to.strip_prefix(SHARED_PREFIX));
        match key.and_then(|key| self.shared.get(key)).unwrap_or(value) {
            Value::Array(items) => items.iter().map(|item| self.resolve(item)).collect(),
            Value::Object(members) => {
                members.iter().map(|(name, member)| (name.clone(), self.resolve(member))).collect()
            }
            plain => plain.clone(),
        }
    }
}
