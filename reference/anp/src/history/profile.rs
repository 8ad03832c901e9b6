//! Ledger profiles (§13): what one must declare, and the few things in it that rules read.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::machine::escrow::Options;
use crate::rules::{Refusal, Rule};
use crate::values::Duration;
use crate::wire::{Registry, json};

const RULE: Rule = Rule::ProfileRequirements;

/// §13.1's seven requirements, by the member of `ledger` that declares each.
const REQUIREMENTS: [(&str, &str); 7] = [
    ("cheap_anchoring", "anchoring costs next to nothing"),
    ("fast_finality", "an anchor is final within a few seconds"),
    ("smart_contracts", "contracts can hold escrows and bonds"),
    ("programmatic_wallets", "software can create and use accounts unaided"),
    ("quantum_pairing", "post-quantum Objects can be anchored on it"),
    ("contract_readable_records", "a contract can read whether a dispute was anchored in a window"),
    ("anchor_discovery", "anyone can list all anchors of a Thread"),
];

/// The declaration of a ledger that meets §13.1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile(Declaration);

/// Apart from [`Profile`], so that none can be deserialized past its checks.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
struct Declaration {
    name: String,
    did_methods: Vec<DidMethod>,
    availability: Availability,
    vrf_selection: bool,
    randomness_source: Option<String>,
    hashes: Hashes,
    status_enforcement: StatusEnforcement,
    max_delegation_depth: usize,
    assets: BTreeMap<String, u8>,
    #[serde(default)]
    burn_bps: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
struct DidMethod {
    method: String,
    guarantees: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
struct Availability {
    mechanisms: Vec<String>,
    retention: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
struct Hashes {
    compares_digests: bool,
    recomputes: Vec<String>,
    recomputation: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
struct StatusEnforcement {
    mode: String,
    window: Option<Duration>,
}

impl Profile {
    /// Reads a declaration, or the name of an embedded one: `"iota"` or `"evm"`.
    pub fn read(profile: &Value) -> Result<Self, Refusal> {
        let Some(name) = profile.as_str() else { return Self::check(profile) };
        let embedded =
            anp_schemas::PROFILES.iter().find(|(file, _)| file.strip_suffix(".json") == Some(name));
        let unknown = || {
            Refusal::new(RULE)
                .because(format!("no profile is named {name:?}; give its declaration"))
        };
        Self::check(&json::parse(embedded.ok_or_else(unknown)?.1.as_bytes())?)
    }

    fn check(declaration: &Value) -> Result<Self, Refusal> {
        Registry::standard()?.validate("harness/profile.json", declaration, RULE)?;
        let refuse = |place: &str, why: &str| Err(Refusal::new(RULE).at(place).because(why));
        for (number, (member, duty)) in (1..).zip(REQUIREMENTS) {
            let place = format!("/ledger/{member}");
            if declaration.pointer(&place) != Some(&Value::Bool(true)) {
                return refuse(&place, &format!("requirement {number} of §13.1 is that {duty}"));
            }
        }
        let profile: Declaration = json::typed(declaration, RULE)?;
        let Hashes { compares_digests, recomputes, recomputation } = &profile.hashes;
        if profile.vrf_selection && profile.randomness_source.is_none() {
            return refuse(
                "/randomness_source",
                "a profile that draws must name its post-anchor randomness",
            );
        }
        if !compares_digests {
            return refuse(
                "/hashes/compares_digests",
                "a contract must be able to compare a basis_anchor",
            );
        }
        if recomputation != "dispute-path" && !recomputes.contains(recomputation) {
            return refuse(
                "/hashes/recomputation",
                "it must be a hash that the chain recomputes, or dispute-path",
            );
        }
        Ok(Self(profile))
    }

    /// What it calls itself.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// What it says of its ledger that no harness can observe, in words.
    pub fn claims(&self) -> Vec<String> {
        let Availability { mechanisms, retention } = &self.0.availability;
        let requirements =
            (1..).zip(REQUIREMENTS).map(|(number, (_, duty))| format!("§13.1 ({number}): {duty}"));
        let methods = self
            .0
            .did_methods
            .iter()
            .map(|did| format!("§5.1: did:{}: {}", did.method, did.guarantees));
        let randomness = self
            .0
            .randomness_source
            .iter()
            .map(|source| format!("§13.1: randomness after an anchor: {source}"));
        let rest = [
            format!("§6.4: Objects stay available by {}: {retention}", mechanisms.join(" or ")),
            format!("§6.5: status enforcement is {}", self.0.status_enforcement.mode),
            format!("§13.1: hashes are recomputed by {}", self.0.hashes.recomputation),
        ];
        requirements.chain(methods).chain(randomness).chain(rest).collect()
    }

    /// How many decimals `asset` has. With no profile, every asset has six.
    pub(crate) fn decimals(profile: Option<&Self>, asset: &str) -> Option<u8> {
        profile.map_or(Some(6), |profile| profile.0.assets.get(asset).copied())
    }

    pub(crate) fn max_delegation_depth(&self) -> usize {
        self.0.max_delegation_depth
    }

    pub(crate) fn options(&self) -> Options {
        let StatusEnforcement { mode, window } = &self.0.status_enforcement;
        Options {
            status_window: window.filter(|_| mode == "optimistic"),
            burn_bps: self.0.burn_bps,
        }
    }

    /// The profile in the `profile` member of a History or of a list of calls, if there is one.
    pub(crate) fn of(input: &Value) -> Result<Option<Self>, Refusal> {
        input.get("profile").map(Self::read).transpose().map_err(|refusal| refusal.at("/profile"))
    }
}
