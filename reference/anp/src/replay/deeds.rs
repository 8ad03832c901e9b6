//! What an Object's body says, over interned ids.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::Replayer;
use super::artifacts::Pin;
use crate::machine::{Deed, Invited, Quorum, Scope, Statement};
use crate::settlement::WireDirective;
use crate::{Did, Duration, Object, ObjectType, Refusal, Rule, json};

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

/// A deed with its warnings, or `None` for a receipt, which is no act in any Thread.
pub(super) type Reading = Result<Option<(Deed, BTreeSet<Rule>)>, Refusal>;

/// A member of a body that its schema has already vouched for.
pub(super) fn member<'a, T: Deserialize<'a>>(
    object: &'a Object,
    pointer: &str,
) -> Result<T, Refusal> {
    static ABSENT: Value = Value::Null;
    json::typed(object.body().pointer(pointer).unwrap_or(&ABSENT), Rule::BodySchema)
        .map_err(|refusal| refusal.at(format!("/body{pointer}")))
}

impl Replayer<'_> {
    /// A small anchor can name a large Object again and again, so a second reading is kept.
    pub(super) fn deed(&mut self, object: &Object) -> Reading {
        let is_repeat = match self.deeds.get(&object.hash()) {
            Some(Some(reading)) => return reading.clone(),
            seen => seen.is_some(),
        };
        let mut warnings = BTreeSet::new();
        let reading =
            self.read_deed(object, &mut warnings).map(|deed| deed.map(|deed| (deed, warnings)));
        self.deeds.insert(object.hash(), is_repeat.then(|| reading.clone()));
        reading
    }

    fn read_deed(
        &mut self,
        object: &Object,
        warnings: &mut BTreeSet<Rule>,
    ) -> Result<Option<Deed>, Refusal> {
        let target = |this: &mut Self| {
            let pointer = format!("/{}", object.object_type().target_member().unwrap_or_default());
            member(object, &pointer).map(|hash| this.names.object(hash))
        };
        Ok(Some(match object.object_type() {
            ObjectType::Offer => Deed::Offer(self.terms(object, warnings)?),
            ObjectType::CounterOffer => Deed::CounterOffer(self.terms(object, warnings)?),
            ObjectType::Memorandum => Deed::Memorandum(self.terms(object, warnings)?),
            ObjectType::Amend => Deed::Amend(self.terms(object, warnings)?),
            ObjectType::Accept => Deed::Accept { target: target(self)? },
            ObjectType::Approve => Deed::Approve { target: target(self)? },
            ObjectType::Terminate => Deed::Terminate,
            ObjectType::Rescind => Deed::Rescind(member(object, "/outcome")?),
            ObjectType::Execute => {
                Deed::Execute { escrow: self.names.name(member(object, "/escrow_id")?) }
            }
            ObjectType::Attest => Deed::Attest(Arc::new(self.statement(object)?)),
            ObjectType::Witness => Deed::Witness {
                target: target(self)?,
                concurs: member::<&str>(object, "/verdict")? == "concur",
            },
            ObjectType::Revoke => Deed::Revoke { target: target(self)? },
            ObjectType::Assert => {
                Deed::Assert { scope: self.scope(object)?, claim: member(object, "/claim")? }
            }
            ObjectType::Settle => {
                Deed::Settle { scope: self.scope(object)?, split: member(object, "/outcome")? }
            }
            ObjectType::Dispute => Deed::Dispute { scope: self.scope(object)? },
            ObjectType::Evidence => Deed::Evidence { target: target(self)? },
            ObjectType::Rule => {
                Deed::Rule { scope: self.scope(object)?, split: member(object, "/outcome")? }
            }
            ObjectType::Appeal => Deed::Appeal { scope: self.scope(object)? },
            ObjectType::Enforce => {
                let outcome: WireDirective = member(object, "/outcome")?;
                Deed::Enforce {
                    escrow: self.names.name(&outcome.escrow_id),
                    directive: outcome.lower(&mut self.names),
                }
            }
            ObjectType::Receipt => {
                return self.rules.forbid(Rule::ReceiptNotAnchored).map(|()| None);
            }
        }))
    }

    /// The milestone may be named beside the outcome or in it, but not differently in each.
    fn scope(&mut self, object: &Object) -> Result<Scope, Refusal> {
        let named = ["/milestone", "/outcome/milestone"]
            .map(|pointer| object.body().pointer(pointer).and_then(Value::as_str));
        if let [Some(beside), Some(within)] = named {
            self.rules
                .require(Rule::TrancheExists, beside == within)
                .map_err(|refusal| refusal.because("it names two milestones"))?;
        }
        Ok(named.into_iter().flatten().next().map(|id| self.names.name(id)))
    }

    fn statement(&mut self, object: &Object) -> Result<Statement, Refusal> {
        let quorum: Option<WireQuorum> = member(object, "/quorum")?;
        Ok(Statement {
            fee: member(object, "/fee")?,
            revoker: member::<Option<Did>>(object, "/revoker")?.map(|did| self.names.actor(&did)),
            quorum: quorum
                .map(|quorum| self.quorum(&quorum).map_err(|refusal| refusal.at("/body/quorum")))
                .transpose()?,
        })
    }

    /// §8.3: the invited set must be one that anyone can verify.
    pub(super) fn quorum(&mut self, quorum: &WireQuorum) -> Result<Quorum, Refusal> {
        let is_explicit = quorum.selection == "explicit";
        self.rules.require(
            Rule::QuorumSize,
            quorum.m <= quorum.n && (!is_explicit || quorum.witness_set.len() == quorum.n),
        )?;
        let invited = if is_explicit {
            let pool = self.artifacts.members(&quorum.witness_pool, self.rules);
            let in_pool = pool.is_ok_and(|pool| {
                quorum.witness_set.iter().all(|did| pool.binary_search(did).is_ok())
            });
            let set = quorum.witness_set.iter().map(|did| self.names.actor(did)).collect();
            if in_pool { Invited::These(set) } else { Invited::Unverifiable(set) }
        } else {
            let pool = self.pool(&quorum.witness_pool, quorum.n);
            if pool.members.is_empty() {
                Invited::Unverifiable(BTreeSet::new())
            } else {
                Invited::Undrawn(pool)
            }
        };
        Ok(Quorum { invited, m: quorum.m, window: quorum.witness_window })
    }
}
