//! Whether an attestation satisfies an acceptance criterion (§7.3, §8). Nothing is gated on it: the
//! answer is reported, for a party to accept or to dispute by.

use serde::Deserialize;
use serde_json::Value;

use super::artifacts::Pin;
use super::deeds::member;
use super::{CriterionReport, Replayer};
use crate::machine::{Attestation, Claim, Deed, Machine, Name, ObjectRef, Standing};
use crate::{Digest, Object, ObjectType, Rule, State, Time};

#[derive(Deserialize)]
struct Criterion {
    kind: String,
    schema: Option<Pin>,
    issuer_trust_list: Option<Pin>,
    witnessing: Option<Value>,
    quorum: Option<Value>,
}

#[derive(Default, Deserialize)]
struct Stage {
    id: Option<String>,
    acceptance_criteria: Option<Vec<Criterion>>,
}

impl Replayer<'_> {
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
    pub(super) fn judge_thread(
        &mut self,
        thread: Name,
        attestations: &[ObjectRef],
    ) -> Vec<CriterionReport> {
        let mut reports = Vec::new();
        for Stage { id, acceptance_criteria } in self.criteria_of(thread) {
            for criterion in acceptance_criteria.unwrap_or_default() {
                let by = attestations
                    .iter()
                    .find(|attestation| self.satisfies(**attestation, &criterion));
                let by = by.and_then(|attestation| self.names.digest(*attestation));
                reports.push(CriterionReport { milestone: id.clone(), met: by.is_some(), by });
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
        (!criteria.is_empty()).then(|| {
            criteria
                .iter()
                .all(|criterion| cited.iter().any(|cited| self.satisfies(*cited, criterion)))
        })
    }

    fn satisfies(&mut self, attestation: ObjectRef, criterion: &Criterion) -> bool {
        let rules = self.rules;
        let standing =
            self.attestation(attestation).map(|found| (found.state(), found.meets_quorum(rules)));
        let (Some((state, meets_quorum)), Some(object)) = (standing, self.object(attestation))
        else {
            return false;
        };
        let body = object.body();
        let is_witnessed = |quorum: &Value| meets_quorum && body.get("quorum") == Some(quorum);
        let is_in_force = || {
            let [from, until] = ["/validity/not_before", "/validity/expires"]
                .map(|at| member::<Time>(&object, at).ok());
            let is_valid = from.is_none_or(|from| from <= self.now)
                && until.is_none_or(|until| self.now < until);
            is_valid && state != State::Revoked && self.listed_standing(&object) == Standing::Good
        };
        let holds = |rule, holds: bool| holds || !rules.has(rule);
        criterion.kind == "attestation"
            && holds(Rule::CriterionStanding, is_in_force())
            && holds(
                Rule::CriterionObserved,
                criterion.witnessing.is_none()
                    || criterion.witnessing.as_ref() == body.get("witnessing"),
            )
            && holds(Rule::CriterionQuorum, criterion.quorum.as_ref().is_none_or(is_witnessed))
            && holds(
                Rule::CriterionIssuer,
                criterion
                    .issuer_trust_list
                    .as_ref()
                    .is_none_or(|list| self.is_vouched_for(attestation, list)),
            )
            && holds(
                Rule::CriterionSchema,
                criterion.schema.as_ref().is_none_or(|schema| {
                    body.get("statement")
                        .is_some_and(|statement| self.artifacts.accepts(schema, statement, rules))
                }),
            )
    }

    fn is_vouched_for(&mut self, attestation: ObjectRef, list: &Pin) -> bool {
        let trusted = self.artifacts.members(list, self.rules).unwrap_or_default();
        let vouchers =
            self.counted.get(&attestation).into_iter().flat_map(|counted| &counted.vouchers);
        vouchers.into_iter().any(|did| trusted.binary_search(did).is_ok())
    }

    /// What its issuer's status lists say of an attestation now. Good, if it names none.
    pub(super) fn listed_standing(&self, attestation: &Object) -> Standing {
        let Ok(entry) = member::<&str>(attestation, "/status_list") else { return Standing::Good };
        let issuers: Vec<_> =
            attestation.signers().iter().map(|signer| signer.did.clone()).collect();
        self.wallet.status(entry, &issuers, None, self.rules).at(self.now, self.rules)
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
