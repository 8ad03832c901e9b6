//! From the credential that a signer names to typed facts: a chain of mandates (§5.3), or an
//! accreditation (§5.4).

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::{rc::Rc, sync::Arc};

use serde::Deserialize;
use serde_json::Value;

use super::artifacts::Pin;
use super::keyring::Epoch;
use super::objects::member;
use super::rates::RateTables;
use super::sources::Sources;
use crate::machine::thread::{Caps, Mandate, Pillar, Rates};
use crate::rules::{OtherReading, Refusal, Rule};
use crate::values::{Did, Digest, Duration, Money, ObjectType, Time};
use crate::wire::credentials::{MANDATE, ROLE, malformed};
use crate::wire::{Object, Registry, Role, Signer, json};

const MAX_CHAIN: usize = 8;

/// A chain, from the Agent's own mandate to the Principal's.
type Links = Rc<[Rc<Link>]>;

#[derive(Default)]
pub(in crate::replay) struct Mandates {
    /// Both caches hold for one epoch of keys.
    epoch: Epoch,
    links: HashMap<String, Result<Rc<Link>, Refusal>>,
    chains: HashMap<String, Result<Links, Refusal>>,
    revoked_at: HashMap<String, Time>,
    rate_tables: Option<RateTables>,
}

pub(in crate::replay) struct Link {
    pub(in crate::replay) id: String,
    pub(in crate::replay) mandate: Arc<Mandate>,
    pub(in crate::replay) aggregate: Option<Aggregate>,
    issuer: Did,
    agent: Did,
    parent: Option<String>,
    /// How many links may follow it.
    depth: usize,
    is_selective: bool,
}

#[derive(Clone, Debug, Deserialize)]
pub(in crate::replay) struct Aggregate {
    #[serde(flatten)]
    pub(in crate::replay) cap: Money,
    pub(in crate::replay) window: Duration,
}

#[derive(Deserialize)]
struct WireMandate {
    mandate_id: String,
    principal: Did,
    agent: Did,
    parent: Option<String>,
    scope: BTreeSet<Pillar>,
    constraints: Constraints,
    sub_delegation: SubDelegation,
    not_before: Time,
    expires: Time,
}

#[derive(Deserialize)]
struct Constraints {
    max_value: Money,
    escalation_threshold: Money,
    aggregate_value: Option<Aggregate>,
    allowed_counterparties: Vec<String>,
    allowed_actions: BTreeSet<ObjectType>,
    #[serde(default)]
    per_scope: BTreeMap<Pillar, Caps>,
    fx_ref: Option<String>,
    fx_hash: Option<Digest>,
}

#[derive(Deserialize)]
struct SubDelegation {
    allowed: bool,
    max_depth: usize,
}

#[derive(Deserialize)]
struct WireRole {
    id: Did,
    role: Role,
}

impl Mandates {
    /// The mandates under which `agent` acts, its own first.
    pub(super) fn chain(
        &mut self,
        sources: &mut Sources<'_>,
        id: &str,
        agent: &Did,
        warnings: &mut BTreeSet<Rule>,
    ) -> Result<Arc<[Arc<Mandate>]>, Refusal> {
        let links = self.links(sources, id)?;
        sources
            .rules
            .require(Rule::MandateAgent, links.first().is_some_and(|own| own.agent == *agent))?;
        if sources.rules.has(Rule::MandateSelectiveDisclosure)
            && links.iter().any(|link| !link.is_selective)
        {
            warnings.insert(Rule::MandateSelectiveDisclosure);
        }
        Ok(links.iter().map(|link| link.mandate.clone()).collect())
    }

    pub(in crate::replay) fn links(
        &mut self,
        sources: &mut Sources<'_>,
        id: &str,
    ) -> Result<Links, Refusal> {
        let epoch = sources.keyring.epoch(sources.now);
        if std::mem::replace(&mut self.epoch, epoch) != epoch {
            self.links.clear();
            self.chains.clear();
        }
        if let Some(known) = self.chains.get(id) {
            return known.clone();
        }
        let links = self.follow(sources, id);
        self.chains.insert(id.into(), links.clone());
        links
    }

    /// §5.3: the whole chain is validated, back to the Principal.
    fn follow(&mut self, sources: &mut Sources<'_>, id: &str) -> Result<Links, Refusal> {
        let profile_depth = sources
            .history
            .profile
            .as_ref()
            .map_or(MAX_CHAIN, crate::history::Profile::max_delegation_depth);
        let mut child = self.link(sources, id)?;
        let mut links = vec![child.clone()];
        while let Some(id) = &child.parent {
            if links.len() == MAX_CHAIN {
                return Err(Refusal::new(Rule::LimitMandateChain));
            }
            let parent = self.link(sources, id)?;
            sources.rules.require(Rule::DelegationLinked, child.issuer == parent.agent)?;
            sources
                .rules
                .require(Rule::DelegationDepth, links.len() <= parent.depth.min(profile_depth))?;
            sources
                .rules
                .require(Rule::DelegationNarrows, narrows(&child.mandate, &parent.mandate))?;
            links.push(parent.clone());
            child = parent;
        }
        Ok(links.into())
    }

    fn link(&mut self, sources: &mut Sources<'_>, id: &str) -> Result<Rc<Link>, Refusal> {
        if let Some(known) = self.links.get(id) {
            return known.clone();
        }
        let link = self.read_link(sources, id).map(Rc::new);
        self.links.insert(id.into(), link.clone());
        link
    }

    fn read_link(&mut self, sources: &mut Sources<'_>, id: &str) -> Result<Link, Refusal> {
        let credential = sources.credential(id, MANDATE)?;
        let wire = read_mandate(id, &credential.subject)?;
        sources.rules.require(Rule::MandateIssuer, credential.issuer == wire.principal)?;

        let limits = wire.constraints;
        sources.rules.require_under(
            OtherReading::AggregateRequired,
            Rule::CredentialShape,
            || limits.aggregate_value.is_some(),
        )?;
        let rates = self.rates(sources, &limits);
        let counterparties = limits
            .allowed_counterparties
            .iter()
            .map(|did| did.parse().ok().map(|did| sources.names.actor(&did)));
        let revoked_at = self.revoked_at.get(id).copied();
        let mandate = Mandate {
            // Only "*" is no DID, and it allows anyone.
            counterparties: counterparties.collect(),
            issuer: sources.names.actor(&wire.principal),
            scope: wire.scope,
            actions: limits.allowed_actions,
            max_value: limits.max_value,
            escalation_threshold: limits.escalation_threshold,
            per_scope: limits.per_scope,
            rates,
            not_before: credential.from.into_iter().fold(wire.not_before, Time::max),
            expires: credential.until.into_iter().fold(wire.expires, Time::min),
            status: sources.wallet.lists.history(
                &credential.status,
                std::slice::from_ref(&wire.principal),
                revoked_at,
                sources.rules,
            ),
        };
        Ok(Link {
            id: wire.mandate_id,
            mandate: Arc::new(mandate),
            aggregate: limits.aggregate_value,
            issuer: wire.principal,
            agent: wire.agent,
            parent: wire.parent,
            depth: if wire.sub_delegation.allowed { wire.sub_delegation.max_depth } else { 0 },
            is_selective: credential.is_selective,
        })
    }

    fn rates(&mut self, sources: &mut Sources<'_>, limits: &Constraints) -> Option<Rates> {
        let id = limits.fx_ref.clone()?;
        if let Some(hash) =
            limits.fx_hash.filter(|_| !sources.rules.reads(OtherReading::FxHashUnknown))
        {
            return sources.artifacts.rates(&Pin { id, hash }, sources.rules).ok();
        }
        let artifacts = &sources.history.parts.artifacts;
        let tables = self.rate_tables.get_or_insert_with(|| RateTables::new(artifacts));
        tables.get(&id, &limits.max_value.currency).cloned()
    }

    /// §5.3: a revoke may name a mandate's JWS instead of an attestation. Says whether `object` does.
    pub(super) fn revoke(
        &mut self,
        sources: &mut Sources<'_>,
        object: &Object,
    ) -> Result<bool, Refusal> {
        if object.object_type() != ObjectType::Revoke {
            return Ok(false);
        }
        let Some(id) = sources.wallet.id_of(member(object, "/revokes")?) else { return Ok(false) };
        let credential = sources.credential(&id, MANDATE)?;
        let principal = read_mandate(&id, &credential.subject)?.principal;
        sources.rules.require(Rule::MandateIssuer, credential.issuer == principal)?;
        sources.rules.require(
            Rule::RevokeByIssuer,
            object.signers().iter().any(|signer| signer.did == credential.issuer),
        )?;
        Refusal::unless(Rule::RevokeFinal, !self.revoked_at.contains_key(&id))?;
        self.links.remove(&id);
        self.chains.clear();
        self.revoked_at.insert(id, sources.now);
        Ok(true)
    }
}

/// Who accredits `signer`. Whether that issuer is to be trusted, only a trust list can say.
pub(super) fn accreditor(
    sources: &mut Sources<'_>,
    id: &str,
    signer: &Signer,
) -> Result<Did, Refusal> {
    let credential = sources.credential(id, ROLE)?;
    let subject = credential
        .subject
        .is_object()
        .then(|| WireRole::deserialize(&credential.subject).ok())
        .flatten();
    let subject = subject.ok_or_else(|| malformed("its subject is not an id and a role"))?;
    sources.rules.require(
        Rule::AccreditationSubject,
        (&subject.id, subject.role) == (&signer.did, signer.role),
    )?;
    sources.rules.require(Rule::AccreditationValidity, credential.holds_at(sources.now))?;
    if !credential.status.is_empty() {
        let status = sources.wallet.lists.history(
            &credential.status,
            std::slice::from_ref(&credential.issuer),
            None,
            sources.rules,
        );
        status.at(sources.now, sources.rules).require_good(sources.rules)?;
    }
    Ok(credential.issuer.clone())
}

fn read_mandate(id: &str, subject: &Value) -> Result<WireMandate, Refusal> {
    let in_mandate = |refusal: Refusal| malformed(format!("in its mandate, {}", refusal.detail()));
    Registry::standard()?
        .validate("v0.3/mandate.json", subject, Rule::CredentialShape)
        .map_err(in_mandate)?;
    let wire: WireMandate = json::typed(subject, Rule::CredentialShape).map_err(in_mandate)?;
    if wire.mandate_id != id {
        return Err(malformed("its id is not its mandate_id"));
    }
    Ok(wire)
}

fn narrows(child: &Mandate, parent: &Mandate) -> bool {
    let is_within = |child: &Money, parent: &Money| {
        child.currency == parent.currency && child.amount <= parent.amount
    };
    let caps_narrow = |pillar: &Pillar| {
        let ((cap, threshold), (parent_cap, parent_threshold)) =
            (child.caps(Some(*pillar)), parent.caps(Some(*pillar)));
        is_within(cap, parent_cap) && is_within(threshold, parent_threshold)
    };
    let allowed = |parents: &BTreeSet<_>| {
        child.counterparties.as_ref().is_some_and(|own| own.is_subset(parents))
    };
    child.scope.is_subset(&parent.scope)
        && child.actions.is_subset(&parent.actions)
        && child.scope.iter().all(caps_narrow)
        && parent.counterparties.as_ref().is_none_or(allowed)
        && (parent.not_before <= child.not_before && child.expires <= parent.expires)
}
