//! Mandates, accreditations and status lists in a story.

use anp_reference::credentials::{Credential, StatusList, StatusPurpose};
use anp_reference::{Algorithm, Capability, Role, SigningKey, Time, json as strict};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Story, hours, start};
use crate::author::cast::ACCREDITOR;
use crate::author::specimen::{self, digest_of, uuid};
use crate::author::{Actor, cast};

/// The id of an issuer's status list, up to its name.
pub(in crate::author) const STATUS_LIST: &str = "https://status.example/";

/// A mandate for everything, capped at 5,000 EUR with a threshold of 1,000. It holds from a day before
/// the story until thirty days into it, and its status is bit 1 of its issuer's list.
#[derive(Clone)]
#[must_use]
pub(in crate::author) struct Mandate {
    pub(in crate::author) issuer: Actor,
    pub(in crate::author) agent: Actor,
    subject: Value,
}

impl Mandate {
    pub(in crate::author) fn new(issuer: Actor, agent: Actor) -> Self {
        let number = digest_of(agent.0).as_bytes()[..4]
            .iter()
            .fold(0, |number, byte| number << 8 | usize::from(*byte));
        let subject = json!({
            "mandate_id": uuid(number),
            "principal": issuer,
            "agent": agent,
            "scope": ["contracting", "notarization", "dispute"],
            "constraints": {
                "max_value": {"amount": "5000", "currency": "EUR"},
                "escalation_threshold": {"amount": "1000", "currency": "EUR"},
                "allowed_counterparties": ["*"],
                "allowed_actions": anp_reference::ObjectType::ALL,
            },
            "sub_delegation": {"allowed": false, "max_depth": 0},
            "not_before": start() - hours(24),
            "expires": start() + hours(30 * 24),
            "status_list": format!("{STATUS_LIST}{}#1", issuer.0),
        });
        Self { issuer, agent, subject }
    }

    /// The same grant, passed on by its Agent.
    pub(in crate::author) fn passed_to(&self, agent: Actor) -> Self {
        Self::new(self.agent, agent)
            .set("/parent", self.id())
            .set("/constraints", &self.subject["constraints"])
    }

    pub(in crate::author) fn delegable(self, depth: usize) -> Self {
        self.set("/sub_delegation", json!({"allowed": true, "max_depth": depth}))
    }

    pub(in crate::author) fn set(mut self, pointer: &str, value: impl Serialize) -> Self {
        specimen::set(&mut self.subject, pointer, json!(value));
        self
    }

    pub(in crate::author) fn id(&self) -> &Value {
        &self.subject["mandate_id"]
    }

    pub(in crate::author) fn credential(&self) -> Credential {
        Credential::mandate(self.subject.clone()).expect("a mandate that fits its schema")
    }
}

/// A compact JWS of any header and payload.
pub(in crate::author) fn jws(header: &Value, payload: &Value, key: &SigningKey) -> String {
    let input = [header, payload]
        .map(|part| BASE64_URL_SAFE_NO_PAD.encode(strict::canonical(part)))
        .join(".");
    format!("{input}.{}", BASE64_URL_SAFE_NO_PAD.encode(cast::sign(key, input.as_bytes())))
}

impl Story {
    /// The key with which `issuer` signs credentials, which goes into its document.
    pub(in crate::author) fn issuing_key(
        &mut self,
        issuer: Actor,
        algorithm: Algorithm,
    ) -> std::sync::Arc<SigningKey> {
        self.documents.insert((issuer, algorithm));
        issuer.key(algorithm)
    }

    /// Signs any claims as `issuer`, and hands the token in.
    pub(in crate::author) fn issue(&mut self, issuer: Actor, claims: &Value) -> String {
        let token = jws(
            &json!({"alg": "ML-DSA-65", "typ": "vc+jwt"}),
            claims,
            &self.issuing_key(issuer, Algorithm::MlDsa65),
        );
        self.present(&token);
        token
    }

    pub(in crate::author) fn present(&mut self, token: &str) {
        self.needs.insert(Capability::Mandates);
        self.hand_in("credentials", token);
    }

    /// From now on the Agent signs under `mandate`, whether or not that is handed in.
    pub(in crate::author) fn acts_under(&mut self, mandate: &Mandate) {
        self.needs.insert(Capability::Mandates);
        self.capacities.insert(
            mandate.agent,
            json!({"role": "agent", "authority": {"mandate": mandate.id()}}),
        );
    }

    pub(in crate::author) fn acts_for_itself(&mut self, actor: Actor) {
        self.capacities.remove(&actor);
    }

    /// Issues `mandate` with a clear status list, and lets its Agent sign under it.
    pub(in crate::author) fn grant(&mut self, mandate: &Mandate) -> String {
        self.clear_list(mandate.issuer);
        self.acts_under(mandate);
        self.issue(mandate.issuer, mandate.credential().claims())
    }

    /// Grants a mandate as [`Self::grant`] does, for use outside the cases.
    pub fn delegate(&mut self, principal: Actor, agent: Actor) {
        self.grant(&Mandate::new(principal, agent));
    }

    /// The claims of `issuer`'s status list, dated `from`, with these bits set.
    pub(in crate::author) fn list_claims(
        issuer: Actor,
        purpose: StatusPurpose,
        from: Time,
        set: &[usize],
    ) -> Value {
        let list = StatusList::with_set(set.iter().copied()).expect("indexes within the limit");
        Credential::status_list(
            &format!("{STATUS_LIST}{}", issuer.0),
            &issuer.did(),
            purpose,
            from,
            &list,
        )
        .claims()
        .clone()
    }

    pub(in crate::author) fn list(
        &mut self,
        issuer: Actor,
        purpose: StatusPurpose,
        from: Time,
        set: &[usize],
    ) {
        self.issue(issuer, &Self::list_claims(issuer, purpose, from, set));
    }

    pub(in crate::author) fn clear_list(&mut self, issuer: Actor) {
        self.list(issuer, StatusPurpose::Revocation, start() - hours(24), &[]);
    }

    /// The accreditor vouches for `subject` for ten days, and `signer` signs in `role` on the strength of it.
    pub(in crate::author) fn accredit(
        &mut self,
        signer: Actor,
        role: Role,
        subject: Actor,
        edit: impl FnOnce(&mut Value),
    ) {
        let id = uuid(0xacc);
        let valid = start() - hours(24)..start() + hours(240);
        let mut claims =
            Credential::role(&id, &ACCREDITOR.did(), &subject.did(), role, valid).claims().clone();
        edit(&mut claims);
        self.issue(ACCREDITOR, &claims);
        self.capacities.insert(signer, json!({"role": role, "authority": {"accreditation": id}}));
    }
}
