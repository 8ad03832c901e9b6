//! Whether an attestation satisfies an acceptance criterion (§7.3, §8). Nothing is gated on it: the
//! answer is reported, for a party to accept or to dispute by.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;

use super::artifacts::Pin;
use super::candidates::{Candidate, Candidates, Demands};
use super::deeds::member;
use super::objects::status_entry;
use super::{CriterionReport, Replayer, requests};
use crate::machine::{Attestation, Claim, Deed, Machine, Name, ObjectRef, Standing};
use crate::{Digest, Object, ObjectType, OtherReading, Refusal, Rule, State, Time};

#[derive(PartialEq, Eq, Hash, Deserialize)]
struct Criterion {
    kind: String,
    schema: Option<Pin>,
    issuer_trust_list: Option<Pin>,
    witnessing: Option<Value>,
    quorum: Option<Value>,
    revoker: Option<Value>,
}

#[derive(Default, Deserialize)]
struct Stage {
    id: Option<String>,
    acceptance_criteria: Option<Vec<Criterion>>,
}

/// The attestations in force at the History's `now`, and the criteria that have been put to them.
pub(super) struct Judge {
    candidates: Candidates,
    judged: HashMap<Criterion, Result<Option<Digest>, Refusal>>,
}

impl Replayer<'_> {
    pub(super) fn judge(&self) -> Judge {
        let in_force = self.counted.keys().filter_map(|object| self.candidate(*object));
        Judge { candidates: Candidates::new(in_force.collect()), judged: HashMap::new() }
    }

    /// The terms' own criteria, and then each milestone's.
    fn criteria_of(&self, thread: Name) -> Vec<Stage> {
        let terms =
            self.thread(thread).and_then(|thread| self.object(thread.contract()?.terms_object));
        let Some(terms) = terms else { return Vec::new() };
        let whole = Stage {
            id: None,
            acceptance_criteria: member(&terms, "/terms/acceptance_criteria").unwrap_or_default(),
        };
        let milestones: Option<Vec<Stage>> =
            member(&terms, "/terms/milestones").unwrap_or_default();
        [whole].into_iter().chain(milestones.into_iter().flatten()).collect()
    }

    /// Each criterion of a Thread, against every attestation in the History, as of now.
    pub(super) fn judge_thread(&mut self, thread: Name, judge: &mut Judge) -> Vec<CriterionReport> {
        let mut reports = Vec::new();
        for Stage { id, acceptance_criteria } in self.criteria_of(thread) {
            for criterion in acceptance_criteria.unwrap_or_default() {
                let outcome = judge.judged.entry(criterion).or_insert_with_key(|criterion| {
                    Ok(judge.candidates.first_to_meet(&self.demands(criterion)?))
                });
                let (by, refusal) = (outcome.clone().ok().flatten(), outcome.clone().err());
                reports.push(CriterionReport {
                    milestone: id.clone(),
                    met: by.is_some(),
                    by,
                    refusal,
                });
            }
        }
        reports
    }

    /// Whether the attestations that a completion assert cites meet all the criteria that govern it.
    pub(super) fn judge_assert(
        &mut self,
        thread: Name,
        object: &Object,
        deed: &Deed,
    ) -> Option<bool> {
        let Deed::Assert { claim: Claim::Completion, scope } = deed else { return None };
        let mut stages = self.criteria_of(thread);
        if let Some(milestone) = scope.map(|scope| self.names.text(scope)) {
            let own = stages.iter().position(|stage| {
                stage.id.as_deref() == Some(milestone) && stage.acceptance_criteria.is_some()
            });
            stages = stages.into_iter().nth(own.unwrap_or(0)).into_iter().collect();
        }
        let criteria: Vec<_> =
            stages.into_iter().filter_map(|stage| stage.acceptance_criteria).flatten().collect();
        let cited: Option<Vec<Digest>> = member(object, "/evidence").unwrap_or_default();
        let cited: Vec<_> =
            cited.into_iter().flatten().map(|hash| self.names.object(hash)).collect();
        let cited: Vec<_> = cited.into_iter().filter_map(|cited| self.candidate(cited)).collect();
        let is_met = |criterion| {
            self.demands(criterion).is_ok_and(|demands| cited.iter().any(|it| it.meets(&demands)))
        };
        (!criteria.is_empty()).then(|| criteria.iter().all(is_met))
    }

    /// Refuses a criterion that no attestation could meet, whatever it said.
    fn demands(&mut self, criterion: &Criterion) -> Result<Demands, Refusal> {
        let Criterion { kind, schema, issuer_trust_list, witnessing, quorum, revoker } = criterion;
        let rules = self.rules;
        if kind != "attestation" {
            let detail = format!("nothing meets a criterion of the kind {kind:?}");
            self.notes.remark("/objects", Rule::CriterionSchema, &detail);
            return Err(Refusal::new(Rule::CriterionSchema).because(detail));
        }
        let schema = schema.as_ref().filter(|_| rules.has(Rule::CriterionSchema));
        let schema = schema.map(|pin| self.artifacts.schema(pin, rules));
        let trusted = issuer_trust_list.as_ref().filter(|_| rules.has(Rule::CriterionIssuer));
        let trusted = trusted.map(|pin| self.artifacts.members(pin, rules));
        let observed = rules.reads(OtherReading::RelayedNeverMeets).then(|| "observed".into());
        Ok(Demands {
            schema: schema.transpose()?,
            trusted: trusted.transpose()?,
            witnessing: witnessing
                .clone()
                .or(observed)
                .filter(|_| rules.has(Rule::CriterionObserved)),
            quorum: quorum.clone().filter(|_| rules.has(Rule::CriterionQuorum)),
            revoker: requests::did(revoker.as_ref()).filter(|_| rules.has(Rule::CriterionStanding)),
        })
    }

    /// `None` unless `object` is an attestation that has counted, and is in force now.
    fn candidate(&self, object: ObjectRef) -> Option<Candidate> {
        let (attestation, counted) = (self.attestation(object)?, self.counted.get(&object)?);
        let (adopted, revokers) = (self.requests.adopted(object), self.requests.revokers(object));
        let object = self.object(object)?;
        let is_issuers_only = self.rules.reads(OtherReading::ListedIssuersOnly);
        let signers = if is_issuers_only { object.signers().len() } else { 0 };
        let [from, until] = ["/validity/not_before", "/validity/expires"]
            .map(|at| member::<Option<Time>>(&object, at).ok().flatten());
        let is_in_force = from.is_none_or(|from| from <= self.now)
            && until.is_none_or(|until| self.now < until)
            && attestation.state() != State::Revoked
            && self.listed_standing(&object) == Standing::Good;
        (is_in_force || !self.rules.has(Rule::CriterionStanding)).then(|| Candidate {
            object,
            vouchers: counted.vouchers.iter().skip(signers).cloned().collect(),
            adopted,
            revokers,
            is_witnessed: attestation.meets_quorum(self.rules),
        })
    }

    /// What its issuer's status lists say of an attestation now. Good, if it names none.
    pub(super) fn listed_standing(&self, attestation: &Object) -> Standing {
        let Some(entry) = status_entry(attestation) else { return Standing::Good };
        let issuers: Vec<_> =
            attestation.signers().iter().map(|signer| signer.did.clone()).collect();
        self.wallet.lists.history(&[entry], &issuers, None, self.rules).at(self.now, self.rules)
    }

    pub(super) fn attestation(&self, object: ObjectRef) -> Option<&Attestation> {
        let counted = self
            .counted
            .get(&object)
            .filter(|counted| counted.object_type == ObjectType::Attest)?;
        match &self.thread(counted.thread)?.machine {
            Machine::Notarization(notarization) => notarization.attestations.get(&object),
            Machine::Contract(_) => None,
        }
    }

    pub(super) fn object(&self, object: ObjectRef) -> Option<std::rc::Rc<Object>> {
        self.objects.get(self.names.digest(object)?)
    }
}
