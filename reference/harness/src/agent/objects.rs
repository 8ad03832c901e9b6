//! Writing, signing and anchoring an Object.

use std::collections::BTreeSet;

use anp_reference::machine::deal::Basis;
use anp_reference::machine::thread::Tranche;
use anp_reference::{Bytes, Did, Draft, Object, ObjectType, UnsignedObject};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Agent, Declined, Result, members};
use crate::act::{Action, Delivery, Instruction, Transaction};

impl Agent<'_> {
    pub(super) fn write(&self, kind: ObjectType, instruction: &Instruction) -> Result<Action> {
        let unsigned = self.draft(kind, instruction)?;
        let asks = self.try_out(&self.send(&unsigned.rehearse()?, instruction)?)?;
        if unsigned.signers().len() > 1 && instruction.draft.is_none() {
            return Ok(Action {
                draft: Some(Bytes::new(unsigned.signing_form())),
                ..Action::default()
            });
        }
        let own = unsigned.sign(&self.me.did, self.key)?;
        let object = unsigned.assemble(instruction.proofs.iter().cloned().chain([own]))?;
        Ok(Action { asks, ..self.send(&object, instruction)? })
    }

    pub(super) fn cosign(&self, instruction: &Instruction) -> Result<Action> {
        let draft = instruction.draft.as_ref().ok_or(Declined::Because("no draft is given"))?;
        let unsigned = UnsignedObject::parse(draft.as_ref())?;
        if !unsigned.signers().contains(&self.me) {
            return Err(Declined::Because("the draft does not list this signer as it is"));
        }
        let asks = self.try_anchoring(self.anchor(&unsigned.rehearse()?))?;
        Ok(Action {
            asks,
            proof: Some(unsigned.sign(&self.me.did, self.key)?),
            ..Action::default()
        })
    }

    fn draft(&self, kind: ObjectType, instruction: &Instruction) -> Result<UnsignedObject> {
        let id = self.fresh_id(&format!("{kind} {:?}", instruction.of)).urn().to_string();
        let mut body = members(self.body(kind, instruction)?);
        body.extend(instruction.body.clone());
        let mut draft = Draft::new(kind, &id, &self.thread_ref, self.state.now).body(body.into());
        if let Some(other) = self.link(kind, instruction)? {
            draft = draft.linked_to(other);
        }
        let alone = std::slice::from_ref(&self.me);
        let signers = if instruction.signers.is_empty() { alone } else { &instruction.signers };
        Ok(signers.iter().cloned().fold(draft, Draft::signer).finish()?)
    }

    /// §6.1: what it extends, or is attached to.
    fn link(&self, kind: ObjectType, instruction: &Instruction) -> Result<Option<&Object>> {
        if instruction.of.is_some() {
            return self.object(instruction.of).map(Some);
        }
        if kind != ObjectType::Evidence {
            return Ok(self.head());
        }
        match self.tranche() {
            Some(Tranche::Challenged { dispute, .. }) => {
                self.object(self.state.names.digest(*dispute)).map(Some)
            }
            _ => Err(Declined::Because("the tranche is not in dispute")),
        }
    }

    fn body(&self, kind: ObjectType, instruction: &Instruction) -> Result<Value> {
        use ObjectType::*;
        let Instruction { terms, verdict, escrow_id, claim, evidence, .. } = instruction;
        let milestone = &self.milestone;
        let outcome = |basis: Basis| {
            let mut outcome = members(json!(instruction.split?));
            outcome.extend(members(
                json!({"basis": basis, "escrow_id": self.escrow_id(), "milestone": milestone}),
            ));
            Some(outcome)
        };
        Ok(match kind {
            Offer | Memorandum => json!({"terms": terms}),
            CounterOffer | Amend => {
                let mut terms = members(self.latest_terms().clone());
                terms.extend(instruction.changes.clone().unwrap_or_default());
                json!({"terms": members(terms.into())})
            }
            Execute => json!({"escrow_id": escrow_id}),
            Witness => json!({"verdict": verdict}),
            Assert => json!({
                "claim": claim,
                "milestone": milestone,
                "evidence": evidence,
                "contract_head": self.state.names.digest(self.contracting()?.terms_object),
            }),
            Dispute | Appeal => json!({"milestone": milestone}),
            Evidence => json!({"evidence": evidence}),
            Rule => json!({"outcome": outcome(Basis::Ruling)}),
            Settle | Rescind => json!({"outcome": outcome(Basis::Mutual), "milestone": milestone}),
            Enforce => json!({"outcome": self.final_directive()?}),
            _ => json!({}),
        })
    }

    /// Those of the Thread's latest Object that counted and has any. An amendment may still wait.
    fn latest_terms(&self) -> &Value {
        let latest = self.state.counted.iter().rev().filter(|(_, kind)| kind.carries_terms());
        let mut objects =
            latest.filter_map(|(object, _)| self.objects.get(&self.state.names.digest(*object)?));
        let object = objects.find(|object| object.thread_ref() == self.thread_ref);
        object.map_or(&Value::Null, |object| &object.body()["terms"])
    }

    /// Its anchor, and the calls that go with that.
    fn send(&self, object: &Object, instruction: &Instruction) -> Result<Action> {
        let mut action = self.anchor(object);
        let (bond, call) = self.calls_with(object, instruction)?;
        if let Some(anchoring) = action.ledger.last_mut() {
            anchoring.call = call;
        }
        action.ledger.splice(..0, bond.map(|call| Transaction { anchor: None, call: Some(call) }));
        Ok(action)
    }

    /// §6.4: delivers it to everyone whom it concerns, and anchors it.
    fn anchor(&self, object: &Object) -> Action {
        let parties =
            |terms: &Value| Vec::<Did>::deserialize(&terms["parties"]).unwrap_or_default();
        let mut to = BTreeSet::from_iter(object.signers().iter().map(|signer| signer.did.clone()));
        to.extend([&object.body()["terms"], self.latest_terms()].into_iter().flat_map(parties));
        to.remove(&self.me.did);

        let kind = object.object_type();
        let anchor = members(json!({
            "object_hash": object.hash(),
            "object_type": kind,
            "thread_ref": object.thread_ref(),
            "status": "active",
            "anchored_by": self.me.did,
            "outcome": (kind == ObjectType::Enforce).then(|| &object.body()["outcome"]),
        }));
        let anchoring = Transaction { anchor: Some(anchor), call: None };
        Action {
            objects: vec![Delivery {
                object: Bytes::new(object.anchored_form()),
                to: to.into_iter().collect(),
            }],
            ledger: if kind == ObjectType::Receipt { Vec::new() } else { vec![anchoring] },
            ..Action::default()
        }
    }
}
