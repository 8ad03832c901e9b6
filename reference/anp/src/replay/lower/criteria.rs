//! Whether an attestation satisfies an acceptance criterion (§7.3, §8). Nothing is gated on it: the
//! answer is reported, for a party to accept or to dispute by.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;

use super::artifacts::Pin;
use super::candidates::{Candidate, Candidates, Demands};
use super::links::{Arrival, Links};
use super::objects::member;
use super::requests::{self, Requests};
use super::sources::Sources;
use crate::machine::Ledger;
use crate::machine::deal::{Claim, Name, ObjectRef};
use crate::machine::thread::{Body, Standing};
use crate::rules::{OtherReading, Refusal, Rule};
use crate::values::{Digest, State, Time};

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
struct Part {
    id: Option<String>,
    acceptance_criteria: Option<Vec<Criterion>>,
}

/// The attestations in force at the History's `now`, and the criteria that have been put to them.
pub(in crate::replay) struct Search {
    candidates: Candidates,
    judged: HashMap<Criterion, Verdict>,
}

/// The first attestation that meets a criterion, or why none could.
pub(in crate::replay) type Verdict = Result<Option<Digest>, Refusal>;

/// All that a criterion is judged by.
pub(in crate::replay) struct Criteria<'a, 'history> {
    pub(super) sources: &'a mut Sources<'history>,
    pub(super) links: &'a Links,
    pub(super) requests: &'a Requests,
    pub(super) ledger: &'a Ledger,
}

impl Criteria<'_, '_> {
    pub(in crate::replay) fn search(&self) -> Search {
        let in_force = self.links.counted.keys().filter_map(|object| self.candidate(*object));
        Search { candidates: Candidates::new(in_force.collect()), judged: HashMap::new() }
    }

    /// The terms' own criteria, and then each milestone's.
    fn criteria_of(&self, thread: Name) -> Vec<Part> {
        let terms = self
            .ledger
            .thread(thread)
            .and_then(|thread| self.sources.object(thread.contracting()?.terms_object));
        let Some(terms) = terms else { return Vec::new() };
        let whole = Part {
            id: None,
            acceptance_criteria: member(&terms, "/terms/acceptance_criteria").unwrap_or_default(),
        };
        let milestones: Option<Vec<Part>> = member(&terms, "/terms/milestones").unwrap_or_default();
        [whole].into_iter().chain(milestones.into_iter().flatten()).collect()
    }

    /// Each criterion of a Thread, against every attestation in the History, as of now.
    pub(in crate::replay) fn of_thread(
        &mut self,
        thread: Name,
        search: &mut Search,
    ) -> Vec<(Option<String>, Verdict)> {
        let mut verdicts = Vec::new();
        for Part { id, acceptance_criteria } in self.criteria_of(thread) {
            for criterion in acceptance_criteria.unwrap_or_default() {
                let verdict = search.judged.entry(criterion).or_insert_with_key(|criterion| {
                    Ok(search.candidates.first_to_meet(&self.demands(criterion)?))
                });
                verdicts.push((id.clone(), verdict.clone()));
            }
        }
        verdicts
    }

    /// Whether the attestations that a completion assert cites meet all the criteria that govern it.
    pub(in crate::replay) fn are_met_by(
        &mut self,
        Arrival { thread, object, act, .. }: &Arrival,
    ) -> Option<bool> {
        let Body::Assert { claim: Claim::Completion, scope } = act.body else { return None };
        let mut parts = self.criteria_of(*thread);
        if let Some(milestone) = scope.map(|scope| self.sources.names.text(scope)) {
            let own = parts.iter().position(|part| {
                part.id.as_deref() == Some(milestone) && part.acceptance_criteria.is_some()
            });
            parts = parts.into_iter().nth(own.unwrap_or(0)).into_iter().collect();
        }
        let criteria: Vec<_> =
            parts.into_iter().filter_map(|part| part.acceptance_criteria).flatten().collect();
        let cited: Option<Vec<Digest>> = member(object, "/evidence").unwrap_or_default();
        let cited: Vec<_> =
            cited.into_iter().flatten().map(|hash| self.sources.names.object(hash)).collect();
        let cited: Vec<_> = cited.into_iter().filter_map(|cited| self.candidate(cited)).collect();
        let is_met = |criterion| {
            self.demands(criterion).is_ok_and(|demands| cited.iter().any(|it| it.meets(&demands)))
        };
        (!criteria.is_empty()).then(|| criteria.iter().all(is_met))
    }

    /// Refuses a criterion that no attestation could meet, whatever it said.
    fn demands(&mut self, criterion: &Criterion) -> Result<Demands, Refusal> {
        let Criterion { kind, schema, issuer_trust_list, witnessing, quorum, revoker } = criterion;
        let rules = self.sources.rules;
        if kind != "attestation" {
            let detail = format!("nothing meets a criterion of the kind {kind:?}");
            self.sources.artifacts.notes.remark("/objects", Rule::CriterionSchema, &detail);
            return Err(Refusal::new(Rule::CriterionSchema).because(detail));
        }
        let schema = schema.as_ref().filter(|_| rules.has(Rule::CriterionSchema));
        let schema = schema.map(|pin| self.sources.artifacts.schema(pin, rules));
        let trusted = issuer_trust_list.as_ref().filter(|_| rules.has(Rule::CriterionIssuer));
        let trusted = trusted.map(|pin| self.sources.artifacts.members(pin, rules));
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
        let (attestation, counted) =
            (self.links.attestation(object, self.ledger)?, self.links.counted.get(&object)?);
        let (adopted, revokers) = (self.requests.adopted(object), self.requests.revokers(object));
        let object = self.sources.object(object)?;
        let is_issuers_only = self.sources.rules.reads(OtherReading::ListedIssuersOnly);
        let signers = if is_issuers_only { object.signers().len() } else { 0 };
        let [from, until] = ["/validity/not_before", "/validity/expires"]
            .map(|at| member::<Option<Time>>(&object, at).ok().flatten());
        let is_in_force = from.is_none_or(|from| from <= self.sources.now)
            && until.is_none_or(|until| self.sources.now < until)
            && attestation.state() != State::Revoked
            && self.sources.listed_standing(&object) == Standing::Good;
        (is_in_force || !self.sources.rules.has(Rule::CriterionStanding)).then(|| Candidate {
            object,
            vouchers: counted.vouchers.iter().skip(signers).cloned().collect(),
            adopted,
            revokers,
            is_witnessed: attestation.meets_quorum(self.sources.rules),
        })
    }
}
