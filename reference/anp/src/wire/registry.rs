//! The schemas and suites that an `anp_version` selects, pinned by one hash (Appendix A).

use std::collections::{BTreeMap, HashMap};
use std::sync::{LazyLock, OnceLock};

use jsonschema::{PatternOptions, ValidationError, Validator};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::rules::{Refusal, Rule, Rulebook};
use crate::values::{Digest, HashAlgorithm, Time};
use crate::wire::{Algorithm, Suite, json};

/// Where the files appear to lie, so that they can refer to each other by name.
const BASE_URI: &str = "anp:///";

/// A registry that has been checked against its hash.
pub struct Registry {
    hash: Digest,
    suites: Vec<Suite>,
    schemas: jsonschema::Registry<'static>,
    /// Compiled on first use: that costs fifty validations, and most runs need only a few.
    validators: HashMap<String, OnceLock<Result<Validator, Refusal>>>,
}

impl Registry {
    /// The version of ANP that this crate implements.
    pub const VERSION: &'static str = "0.3";

    /// The embedded registry of [`VERSION`](Self::VERSION).
    pub fn standard() -> Result<&'static Self, Refusal> {
        static STANDARD: LazyLock<Result<Registry, Refusal>> = LazyLock::new(|| {
            let published: BTreeMap<String, Digest> =
                serde_json::from_str(anp_schemas::REGISTRY_HASHES).map_err(invalid)?;
            let hash = published.get(Registry::VERSION).ok_or_else(|| invalid("none is published"));
            Registry::load(anp_schemas::V0_3, *hash?)
        });
        STANDARD.as_ref().map_err(Refusal::clone)
    }

    /// Refuses a mirror's `files`, as names and contents, if they differ from the `published` hash.
    pub fn check_mirror(files: &[(&str, &str)], published: Digest) -> Result<(), Refusal> {
        Self::load(files, published).map(drop)
    }

    fn load(files: &[(&str, &str)], published: Digest) -> Result<Self, Refusal> {
        let mut parsed = Map::new();
        for (name, text) in files {
            let file = json::parse(text.as_bytes()).map_err(|refusal| refusal.at(name))?;
            parsed.insert((*name).to_owned(), file);
        }
        let hash = HashAlgorithm::Sha3_384.digest(json::canonical(&parsed.clone().into()));
        if hash != published {
            return Err(invalid(format!("it hashes to {hash}, not to {published}")));
        }

        let suites = parsed.remove("suites.json").unwrap_or_default();
        let suites = SuiteRegistry::deserialize(suites).map_err(invalid)?.suites;
        let suites =
            suites.into_iter().map(|(id, SuiteEntry { algs, hash })| Suite { id, algs, hash });
        // Ours, and outside the hash.
        let harness = anp_schemas::HARNESS
            .iter()
            .map(|(name, text)| Ok((format!("harness/{name}"), json::parse(text.as_bytes())?)));
        let parsed = parsed.into_iter().map(|(name, file)| Ok((format!("v0.3/{name}"), file)));
        let parsed = parsed.chain(harness).collect::<Result<Map<_, _>, Refusal>>()?;
        let validators = parsed.keys().map(|name| (name.clone(), OnceLock::new())).collect();
        let files = parsed.into_iter().map(|(name, file)| (format!("{BASE_URI}{name}"), file));
        let schemas = jsonschema::Registry::new().extend(files).and_then(|all| all.prepare());
        Ok(Self { hash, suites: suites.collect(), schemas: schemas.map_err(invalid)?, validators })
    }

    /// The hash that identifies it.
    pub fn hash(&self) -> Digest {
        self.hash
    }

    /// Its suites, ordered by id.
    pub fn suites(&self) -> &[Suite] {
        &self.suites
    }

    /// Refuses by `rule`, naming the place, unless `value` satisfies the schema in `file`, which
    /// is a path under `schemas/`.
    pub(crate) fn validate(&self, file: &str, value: &Value, rule: Rule) -> Result<(), Refusal> {
        self.validator(file)?.validate(value).map_err(|error| explain(rule, &error))
    }

    /// The same, with every fault and not only the first.
    pub(crate) fn faults(&self, file: &str, value: &Value, rule: Rule) -> Vec<Refusal> {
        match self.validator(file) {
            Ok(validator) => validator.iter_errors(value).map(|it| explain(rule, &it)).collect(),
            Err(refusal) => vec![refusal],
        }
    }

    fn validator(&self, file: &str) -> Result<&Validator, Refusal> {
        let slot = self.validators.get(file).ok_or_else(|| invalid(format!("it lacks {file}")))?;
        slot.get_or_init(|| self.compile(file)).as_ref().map_err(Refusal::clone)
    }

    fn compile(&self, file: &str) -> Result<Validator, Refusal> {
        jsonschema::options()
            .with_registry(&self.schemas)
            .with_pattern_options(PatternOptions::regex())
            // The schema and the typed reader must not have two calendars.
            .with_format("date-time", |text: &str| text.parse::<Time>().is_ok())
            .should_validate_formats(true)
            .build(&json!({"$ref": format!("{BASE_URI}{file}")}))
            .map_err(invalid)
    }
}

impl Suite {
    /// The suite of this id in the standard registry.
    pub fn named(id: &str) -> Result<&'static Self, Refusal> {
        Rulebook::STANDARD.suite(id)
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

#[derive(Deserialize)]
struct SuiteRegistry {
    suites: BTreeMap<String, SuiteEntry>,
}

#[derive(Deserialize)]
struct SuiteEntry {
    algs: Vec<Algorithm>,
    hash: HashAlgorithm,
}

fn explain(rule: Rule, error: &ValidationError<'_>) -> Refusal {
    let refusal = Refusal::new(rule).at(error.instance_path());
    // A primitive's name says more than the regular expression that defines it.
    let location = error.schema_path().as_str();
    let primitive = location.strip_prefix("/$defs/").and_then(|rest| rest.strip_suffix("/pattern"));
    match (error.instance().as_ref(), primitive.filter(|name| !name.contains('/'))) {
        (value, Some(name)) => refusal.because(format!("{value} is not a well-formed {name}")),
        (Value::Object(_) | Value::Array(_), _) => refusal.because(error.masked()),
        _ => refusal.because(error),
    }
}

fn invalid(why: impl std::fmt::Display) -> Refusal {
    Refusal::new(Rule::RegistryHash).because(format!("the registry is invalid: {why}"))
}
