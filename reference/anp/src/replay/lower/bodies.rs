//! What an Object's body says, over interned ids.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::artifacts::Pin;
use super::objects::member;
use super::sources::Sources;
use super::terms::terms;
use crate::history::WireDirective;
use crate::machine::deal::Scope;
use crate::machine::thread::{Body, Invited, Quorum, Statement};
use crate::rules::{Refusal, Rule};
use crate::values::{Did, Digest, Duration, ObjectType};
use crate::wire::Object;

#[derive(Debug, Deserialize)]
pub(super) struct WireQuorum {
    witness_pool: Pin,
    selection: String,
    #[serde(default)]
    witness_set: Vec<Did>,
    n: usize,
    m: usize,
    witness_window: Duration,
}

/// A body with its warnings, or `None` for a receipt, which is no act in any Thread.
type Read = Result<Option<(Body, BTreeSet<Rule>)>, Refusal>;

/// A small anchor can name a large Object again and again, so a body that is read twice is kept.
#[derive(Default)]
pub(in crate::replay) struct Bodies(HashMap<Digest, Option<Read>>);

impl Bodies {
    pub(in crate::replay) fn read(&mut self, sources: &mut Sources<'_>, object: &Object) -> Read {
        let is_repeat = match self.0.get(&object.hash()) {
            Some(Some(read)) => return read.clone(),
            seen => seen.is_some(),
        };
        let mut warnings = BTreeSet::new();
        let read =
            body(sources, object, &mut warnings).map(|body| body.map(|body| (body, warnings)));
        self.0.insert(object.hash(), is_repeat.then(|| read.clone()));
        read
    }
}

fn body(
    sources: &mut Sources<'_>,
    object: &Object,
    warnings: &mut BTreeSet<Rule>,
) -> Result<Option<Body>, Refusal> {
    let target = |sources: &mut Sources<'_>| {
        let pointer = format!("/{}", object.object_type().target_member().unwrap_or_default());
        member(object, &pointer).map(|hash| sources.names.object(hash))
    };
    Ok(Some(match object.object_type() {
        ObjectType::Offer => Body::Offer(terms(sources, object, warnings)?),
        ObjectType::CounterOffer => Body::CounterOffer(terms(sources, object, warnings)?),
        ObjectType::Memorandum => Body::Memorandum(terms(sources, object, warnings)?),
        ObjectType::Amend => Body::Amend(terms(sources, object, warnings)?),
        ObjectType::Accept => Body::Accept { target: target(sources)? },
        ObjectType::Approve => Body::Approve { target: target(sources)? },
        ObjectType::Terminate => Body::Terminate,
        ObjectType::Rescind => Body::Rescind(member(object, "/outcome")?),
        ObjectType::Execute => {
            Body::Execute { escrow: sources.names.name(member(object, "/escrow_id")?) }
        }
        ObjectType::Attest => Body::Attest(Arc::new(statement(sources, object)?)),
        ObjectType::Witness => Body::Witness {
            target: target(sources)?,
            concurs: member::<&str>(object, "/verdict")? == "concur",
        },
        ObjectType::Revoke => Body::Revoke { target: target(sources)? },
        ObjectType::Assert => {
            Body::Assert { scope: scope(sources, object)?, claim: member(object, "/claim")? }
        }
        ObjectType::Settle => {
            Body::Settle { scope: scope(sources, object)?, split: member(object, "/outcome")? }
        }
        ObjectType::Dispute => Body::Dispute { scope: scope(sources, object)? },
        ObjectType::Evidence => Body::Evidence { target: target(sources)? },
        ObjectType::Rule => {
            Body::Rule { scope: scope(sources, object)?, split: member(object, "/outcome")? }
        }
        ObjectType::Appeal => Body::Appeal { scope: scope(sources, object)? },
        ObjectType::Enforce => {
            let outcome: WireDirective = member(object, "/outcome")?;
            Body::Enforce {
                escrow: sources.names.name(&outcome.escrow_id),
                directive: outcome.lower(&mut sources.names),
            }
        }
        ObjectType::Receipt => {
            return sources.rules.forbid(Rule::ReceiptNotAnchored).map(|()| None);
        }
    }))
}

/// The milestone may be named beside the outcome or in it, but not differently in each.
fn scope(sources: &mut Sources<'_>, object: &Object) -> Result<Scope, Refusal> {
    let named = ["/milestone", "/outcome/milestone"]
        .map(|pointer| object.body().pointer(pointer).and_then(Value::as_str));
    if let [Some(beside), Some(within)] = named {
        Refusal::unless(Rule::TrancheExists, beside == within)
            .map_err(|refusal| refusal.because("it names two milestones"))?;
    }
    Ok(named.into_iter().flatten().next().map(|id| sources.names.name(id)))
}

fn statement(sources: &mut Sources<'_>, object: &Object) -> Result<Statement, Refusal> {
    let stated: Option<WireQuorum> = member(object, "/quorum")?;
    Ok(Statement {
        fee: member(object, "/fee")?,
        revoker: member::<Option<Did>>(object, "/revoker")?.map(|did| sources.names.actor(&did)),
        quorum: stated
            .map(|wire| quorum(sources, &wire).map_err(|refusal| refusal.at("/body/quorum")))
            .transpose()?,
    })
}

/// §8.3: the invited set must be one that anyone can verify.
pub(super) fn quorum(sources: &mut Sources<'_>, quorum: &WireQuorum) -> Result<Quorum, Refusal> {
    let is_explicit = quorum.selection == "explicit";
    sources.rules.require(
        Rule::QuorumSize,
        quorum.m <= quorum.n && (!is_explicit || quorum.witness_set.len() == quorum.n),
    )?;
    let invited = if is_explicit {
        let pool = sources.artifacts.members(&quorum.witness_pool, sources.rules);
        let in_pool = pool
            .is_ok_and(|pool| quorum.witness_set.iter().all(|did| pool.binary_search(did).is_ok()));
        let set = quorum.witness_set.iter().map(|did| sources.names.actor(did)).collect();
        if in_pool { Invited::These(set) } else { Invited::Unverifiable(set) }
    } else {
        let pool = sources.pool(&quorum.witness_pool, quorum.n);
        if pool.members.is_empty() {
            Invited::Unverifiable(BTreeSet::new())
        } else {
            Invited::Undrawn(pool)
        }
    };
    Ok(Quorum { invited, m: quorum.m, window: quorum.witness_window })
}
