//! The standard values, and the placeholders that stand for DIDs and hashes.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anp_reference::{Algorithm, Amount, Digest, HashAlgorithm, Suite, json as strict};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Signer;
use crate::cast;
use crate::scenario::format::Sum;
use crate::scenario::mistake::{Mistake, Result, Within};
use crate::scenario::patch::Patch;

const PLACEHOLDERS: [&str; 9] =
    ["hash", "sha384", "pin", "digest", "id", "thread", "mandate", "disclosure", "jwk"];

#[derive(Default, Deserialize)]
pub(super) struct Standard {
    terms: Patch,
    deals: BTreeMap<String, NamedDeal>,
    pub(super) attestation: Value,
    pub(super) mandate: Value,
    profile: Value,
}

#[derive(Deserialize)]
struct NamedDeal {
    terms: Patch,
    #[serde(default)]
    artifacts: Patch,
}

pub(super) static STANDARD: LazyLock<Standard> =
    LazyLock::new(|| serde_saphyr::from_str(include_str!("../standard.yaml")).unwrap_or_default());

impl Signer<'_> {
    /// Works out the profile, the artifacts and the terms.
    pub(super) fn set_the_scene(&mut self) -> Result<()> {
        let scenario = self.scenario;
        self.profile = scenario.profile.as_ref().map(profile).transpose().within("profile")?;

        let mut deals = Vec::new();
        for name in &scenario.deal.0 {
            let unknown =
                || Mistake::unknown("deal", name, STANDARD.deals.keys().map(String::as_str));
            deals.push(STANDARD.deals.get(name).ok_or_else(unknown).within("deal")?);
        }
        for artifacts in deals.iter().map(|deal| &deal.artifacts).chain([&scenario.artifacts]) {
            for (name, artifact) in &artifacts.0 {
                let artifact = self.resolve(artifact).within(name).within("artifacts")?;
                let hash = HashAlgorithm::Sha3_384
                    .digest(strict::canonical(&self.retold(artifact.clone())));
                self.artifacts.insert(name.clone(), (artifact, hash));
            }
        }
        for name in &scenario.withheld.0 {
            self.artifact(name).within("withheld")?;
        }

        let mut terms =
            json!({"governing_suite": scenario.suite.as_deref().unwrap_or(Suite::DEFAULT_ID)});
        for patch in [&STANDARD.terms].into_iter().chain(deals.iter().map(|deal| &deal.terms)) {
            self.patch(&mut terms, patch).within("deal")?;
        }
        self.patch_terms(&mut terms, &scenario.terms)?;
        self.terms = terms;
        Ok(())
    }

    /// An asset that the profile does not list has six.
    pub(super) fn decimals(&self, currency: &str) -> u8 {
        let listed = self.profile.as_ref().and_then(|profile| profile["assets"][currency].as_u64());
        listed.and_then(|decimals| decimals.try_into().ok()).unwrap_or(6)
    }

    pub(super) fn introduce(&mut self, actor: &str) -> Result<()> {
        if !self.actors.contains(actor) {
            cast::require_name(actor).map_err(Mistake::new)?;
            self.actors.insert(actor.into());
        }
        Ok(())
    }

    /// Patches `target`, in which a number of units is one of the story's currency.
    pub(super) fn patch(&mut self, target: &mut Value, patch: &Patch) -> Result<()> {
        if patch.is_empty() {
            return Ok(());
        }
        let decimals = self.decimals(super::deal::currency(&self.terms));
        Patch(self.resolve_members(&patch.0)?).apply_to(target)?;
        spell_out_units(target, decimals);
        Ok(())
    }

    /// Patches `terms`, in which a number of units is one of their own currency.
    pub(super) fn patch_terms(&mut self, terms: &mut Value, patch: &Patch) -> Result<()> {
        let resolved = self.resolve_members(&patch.0).within("terms")?;
        Patch(resolved).apply_to(terms).within("terms")?;
        spell_out_units(terms, self.decimals(super::deal::currency(terms)));
        Ok(())
    }

    pub(super) fn resolve(&mut self, value: &Value) -> Result<Value> {
        Ok(match value {
            Value::String(text) => match text.strip_prefix('$') {
                Some(placeholder) => self.fill(placeholder)?,
                None => value.clone(),
            },
            Value::Array(items) => {
                let items = items.iter().enumerate();
                items
                    .map(|(index, item)| self.resolve(item).within(index))
                    .collect::<Result<_>>()?
            }
            Value::Object(members) => self.resolve_members(members)?.into(),
            _ => value.clone(),
        })
    }

    pub(super) fn resolve_members(
        &mut self,
        members: &Map<String, Value>,
    ) -> Result<Map<String, Value>> {
        let members = members.iter();
        members.map(|(key, value)| Ok((key.clone(), self.resolve(value).within(key)?))).collect()
    }

    fn fill(&mut self, placeholder: &str) -> Result<Value> {
        if placeholder.starts_with('$') {
            return Ok(placeholder.into());
        }
        let Some((kind, name)) = placeholder.split_once(':') else {
            let hint = |_| Mistake::new("expected $NAME; for a dollar sign itself, write $$");
            self.introduce(placeholder).map_err(hint)?;
            return Ok(cast::did(placeholder).into());
        };
        let no_number = |_| Mistake::new(format!("expected ${kind}:NUMBER"));
        Ok(match kind {
            "hash" => json!(self.hash_of(name)?),
            "sha384" => {
                let (artifact, _) = self.artifact(name)?;
                json!(
                    HashAlgorithm::Sha384.digest(strict::canonical(&self.retold(artifact.clone())))
                )
            }
            "pin" => self.pin(name)?,
            "digest" => json!(cast::digest_of(name)),
            "id" => cast::uuid(name.parse::<u32>().map_err(no_number)? as usize).into(),
            "thread" => cast::thread_ref(name.parse().map_err(no_number)?).into(),
            "mandate" => super::credentials::mandate_id(name).into(),
            "disclosure" => self.wallet.disclosure_digest(name)?.into(),
            "jwk" => cast::key(name, Algorithm::MlDsa65).public_key().to_jwk(),
            _ => return Err(Mistake::unknown("placeholder", kind, PLACEHOLDERS)),
        })
    }

    /// The hash of a credential, of an artifact, or of a step's Object.
    pub(super) fn hash_of(&self, name: &str) -> Result<Digest> {
        match (self.wallet.hash_of(name), self.artifacts.get(name)) {
            (Some(hash), _) => Ok(hash),
            (_, Some((_, hash))) => Ok(*hash),
            _ => Ok(self.made(name)?.hash),
        }
    }

    fn artifact(&self, name: &str) -> Result<&(Value, Digest)> {
        let known = self.artifacts.keys().map(String::as_str);
        self.artifacts.get(name).ok_or_else(|| Mistake::unknown("artifact", name, known))
    }

    fn pin(&self, name: &str) -> Result<Value> {
        let (artifact, hash) = self.artifact(name)?;
        let id = artifact.get("id").or(artifact.get("$id"));
        let id =
            id.ok_or_else(|| Mistake::new("an artifact needs an id or an $id to be pinned"))?;
        Ok(json!({"id": id, "hash": hash}))
    }

    /// The actors on the trust list that `pin` names, if the story has it.
    pub(super) fn members_of(&self, pin: &Value) -> Vec<String> {
        let Some(hash) = pin["hash"].as_str().and_then(|hash| hash.parse::<Digest>().ok()) else {
            return Vec::new();
        };
        let in_sha384 = |list: &Value| {
            HashAlgorithm::Sha384.digest(strict::canonical(&self.retold(list.clone())))
        };
        let is_other_hash = hash.algorithm() == HashAlgorithm::Sha384;
        let list = self
            .artifacts
            .values()
            .find(|(list, known)| *known == hash || (is_other_hash && in_sha384(list) == hash));
        list.map(|(list, _)| super::deal::actors(&list["members"])).unwrap_or_default()
    }
}

fn profile(written: &Value) -> Result<Value> {
    let Some(name) = written.as_str() else {
        let mut profile = STANDARD.profile.clone();
        Patch::from(written.clone()).apply_to(&mut profile)?;
        return Ok(profile);
    };
    let stem = |file: &'static str| file.trim_end_matches(".json");
    match anp_schemas::PROFILES.iter().find(|(file, _)| stem(file) == name) {
        Some((_, declaration)) => serde_json::from_str(declaration).map_err(Mistake::new),
        None => Err(Mistake::unknown(
            "profile",
            name,
            anp_schemas::PROFILES.iter().map(|it| stem(it.0)),
        )),
    }
}

/// Turns each amount that is written as a number of units into a decimal.
fn spell_out_units(value: &mut Value, decimals: u8) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| spell_out_units(item, decimals)),
        Value::Object(members) => {
            for (key, member) in members {
                let is_amount = matches!(key.as_str(), "amount" | "arbiter_fee" | "floor");
                match member.as_str().filter(|text| is_amount && text.contains(' ')).map(str::parse)
                {
                    Some(Ok(Sum::Units(units))) => {
                        *member = json!(Amount::from_units(units, decimals))
                    }
                    _ => spell_out_units(member, decimals),
                }
            }
        }
        _ => {}
    }
}
