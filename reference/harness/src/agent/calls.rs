//! Calls to the contract, worked out from the terms and the Thread's state.

use anp_reference::machine::deal::EscrowTerms;
use anp_reference::machine::deal::{Actor, Basis, Directive, Name, Units};
use anp_reference::machine::thread::{Execution, Phase, Tranche};
use anp_reference::{Object, ObjectType, Time};
use serde_json::{Map, Value, json};

use super::{Agent, Declined, Result, members};
use crate::act::{Action, Instruction, Transaction};

type Call = Map<String, Value>;

impl Agent<'_> {
    pub(super) fn call(&self, instruction: &Instruction) -> Result<Action> {
        let params = match instruction.verb.as_str() {
            "escrow.open" => self.opening(instruction)?,
            "escrow.fund" => json!({"amount": self.escrow_terms()?.schedule.amount.to_string()}),
            "escrow.approve_settlement" => {
                json!({"outcome": self.agreed_directive(self.object(instruction.of)?)})
            }
            "call" => json!(instruction.call),
            _ => return Err(Declined::Because("it knows no such instruction")),
        };
        let escrow_id = instruction.escrow_id.as_deref().or(self.escrow_id());
        let call = Some(self.addressed(&instruction.verb, escrow_id, params));
        let action =
            Action { ledger: vec![Transaction { anchor: None, call }], ..Action::default() };
        self.try_out(&action).map(|_| action)
    }

    fn addressed(&self, method: &str, escrow_id: Option<&str>, params: Value) -> Call {
        let mut call =
            members(json!({"method": method, "sender": self.account, "escrow_id": escrow_id}));
        call.extend(members(params));
        call
    }

    /// The bond to post ahead of `object`, and the call to make with its anchor.
    pub(super) fn calls_with(
        &self,
        object: &Object,
        instruction: &Instruction,
    ) -> Result<(Option<Call>, Option<Call>)> {
        let (kind, body, escrow_id) = (object.object_type(), object.body(), self.escrow_id());
        let role = match kind {
            _ if escrow_id.is_none() => return Ok((None, None)),
            ObjectType::Assert => "asserter",
            ObjectType::Dispute => "challenger",
            ObjectType::Enforce => {
                return Ok((
                    None,
                    Some(self.addressed(
                        "escrow.settle",
                        escrow_id,
                        json!({"outcome": body["outcome"]}),
                    )),
                ));
            }
            _ => return Ok((None, None)),
        };
        let (amount, asset) =
            (self.least_bond()?, self.state.names.text(self.escrow_terms()?.asset));
        let bond_id = instruction.bond_id.as_ref().filter(|_| amount > 0 || instruction.is_posted);
        let post = bond_id.filter(|_| !instruction.is_posted).map(|id| {
            let params =
                json!({"bond_id": id, "role": role, "amount": amount.to_string(), "asset": asset});
            self.addressed("bond.post", escrow_id, params)
        });
        let record = json!({
            "object_hash": object.hash(), "claim": body["claim"], "milestone": body["milestone"], "bond_id": bond_id,
        });
        Ok((post, Some(self.addressed(&format!("record.{kind}"), escrow_id, record))))
    }

    /// §9.4. An assert that names no milestone is about all that are unpaid.
    fn least_bond(&self) -> Result<Units> {
        let clause = self.contracting()?.terms.clause.as_ref();
        let is_covered = |scope: Option<Name>| match self.scope {
            None => {
                self.thread().and_then(|thread| thread.tranche(scope)) != Some(&Tranche::Settled)
            }
            named => named == scope,
        };
        let tranches =
            self.escrow_terms()?.schedule.tranches().filter(|(scope, _)| is_covered(*scope));
        let amount = tranches.map(|(_, amount)| amount).fold(0, Units::saturating_add);
        Ok(clause.map_or(0, |clause| clause.process.bond.size(amount)))
    }

    fn escrow_terms(&self) -> Result<&EscrowTerms> {
        self.contracting()?
            .terms
            .escrow
            .as_ref()
            .ok_or(Declined::Because("the terms have no escrow"))
    }

    pub(super) fn escrow_id(&self) -> Option<&str> {
        let name = match &self.contracting().ok()?.phase {
            Phase::Rescinded { unpaid, .. } => unpaid.map(|(escrow, _)| escrow),
            _ => self.thread()?.execution().and_then(Execution::escrow),
        };
        Some(self.state.names.text(name?))
    }

    pub(super) fn tranche(&self) -> Option<&Tranche> {
        self.thread()?.tranche(self.scope)
    }

    /// §6.2.1: what the rescind or the finalized tranche is to be paid by.
    pub(super) fn final_directive(&self) -> Result<Value> {
        let Directive { basis, anchor, split, .. } =
            match (&self.contracting()?.phase, self.tranche()) {
                (Phase::Rescinded { rescind, unpaid: Some((_, split)) }, _) => {
                    Directive { basis: Basis::Mutual, anchor: *rescind, scope: None, split: *split }
                }
                (_, Some(Tranche::Finalized(award))) => award.directive(self.scope),
                _ => return Err(Declined::Because("no outcome is final")),
            };
        let mut directive = members(json!(split));
        directive.extend(members(json!({
            // The schema wants one even where there is no escrow.
            "escrow_id": self.escrow_id().unwrap_or("none"),
            "basis": basis,
            "basis_anchor": self.state.names.digest(anchor),
            "fee_source": (basis == Basis::Ruling).then_some("loser_bond"),
            "milestone": self.milestone,
        })));
        Ok(directive.into())
    }

    fn agreed_directive(&self, agreement: &Object) -> Call {
        let mut directive = members(agreement.body()["outcome"].clone());
        directive.extend(members(json!({
            "escrow_id": self.escrow_id(),
            "basis": Basis::Mutual,
            "basis_anchor": agreement.hash(),
            "milestone": agreement.body()["milestone"],
        })));
        directive
    }

    /// §10.1: bindings and conditions that copy the terms.
    fn opening(&self, Instruction { accounts, .. }: &Instruction) -> Result<Value> {
        let (contracting, names) = (self.contracting()?, &self.state.names);
        let EscrowTerms { payer, provider, asset, schedule, .. } = self.escrow_terms()?;
        let account = |actor: Actor| accounts.get(names.did(actor)?.as_str());
        let binding = |party: &Actor| json!({"did": names.did(*party), "account": account(*party)});
        let milestones = Vec::from_iter(schedule.milestones.iter().map(|milestone| {
            members(json!({
                "id": names.text(milestone.id),
                "amount": milestone.amount.to_string(),
                "due": milestone.due,
                "challenge_window": milestone.challenge_window,
            }))
        }));
        let mut conditions = members(json!({
            "payer": account(*payer),
            "provider": account(*provider),
            "due": schedule.due,
            "performance_bond": schedule.performance_bond.to_string(),
            "milestones": (!milestones.is_empty()).then_some(milestones),
        }));
        if let Some(clause) = &contracting.terms.clause {
            let (process, forum, has_forum) =
                (clause.process, &clause.forum, clause.process.split.is_none());
            let ruling_window =
                Time::EPOCH + forum.evidence_window + forum.ruling_deadline - Time::EPOCH;
            conditions.extend(members(json!({
                "challenge_window": process.challenge_window,
                "bond_bps": process.bond.bps,
                "bond_floor": process.bond.floor.to_string(),
                "arbiter_fee": process.arbiter_fee.to_string(),
                "split": process.split,
                "arbiters": Vec::from_iter(forum.members().filter_map(account)),
                "drawn": has_forum && forum.arbiter.is_none(),
                "ruling_window": has_forum.then_some(ruling_window),
            })));
        }
        Ok(json!({
            "thread_ref": self.thread_ref,
            "terms_hash": names.digest(contracting.terms_object),
            "parties": Vec::from_iter(contracting.terms.parties.iter().map(binding)),
            "amount": schedule.amount.to_string(),
            "asset": names.text(*asset),
            "conditions": conditions,
        }))
    }
}
