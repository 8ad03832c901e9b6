//! Calls to the contract, by themselves or with an anchor. An actor's account bears its name.

use anp_reference::{Capability, ObjectType};
use serde_json::{Value, json};

use super::deal::without_nulls;
use super::objects::hash_or_nothing;
use super::{Made, Signer};
use crate::cast::{self, thread_ref};
use crate::scenario::format::{Expected, Part, Split, Step};
use crate::scenario::mistake::{Mistake, Result, Within};

pub(super) const MUTUAL: &str = "mutual_settlement";

impl Signer<'_> {
    pub(crate) fn escrow_of(thread: u16) -> String {
        format!("0xe5c{thread}")
    }

    pub(super) fn escrow_id(&self, step: &Step) -> String {
        step.escrow.clone().unwrap_or_else(|| Self::escrow_of(self.thread_of(step)))
    }

    pub(super) fn call_step(&mut self, method: &str, sender: &str, step: &Step) -> Result<()> {
        let params = self.params(method, step)?;
        match step.with_anchor {
            true => self.call_with_anchor(method, sender, params, step),
            false => self.call(method, sender, params, step),
        }
    }

    fn params(&mut self, method: &str, step: &Step) -> Result<Value> {
        let (deal, milestone) = (self.deal(step), step.milestone.as_deref());
        let needs = |key: &str| Mistake::new(format!("{method} needs `{key}`"));
        let given = step.amount.as_ref().map(|sum| deal.units(sum)).transpose().within("amount")?;
        let amount = |usual: Result<u128>| given.map_or(usual, Ok).map(|units| units.to_string());
        let bond = || step.bond.as_ref().ok_or_else(|| needs("bond"));

        Ok(without_nulls(match method {
            "escrow.open" => self.opening(step)?,
            "escrow.fund" => json!({"amount": amount(deal.amount(None))?}),
            "escrow.adjust" | "escrow.approve_adjustment" => {
                json!({"amount": amount(deal.amount(milestone))?, "milestone": milestone})
            }
            "escrow.settle" | "escrow.approve_settlement" => {
                self.has_assented |= method == "escrow.approve_settlement";
                json!({"outcome": self.directive(step)?})
            }
            "record.assert" | "record.dispute" => json!({
                "object_hash": hash_or_nothing(self.subject(step)?),
                "claim": (method == "record.assert").then(|| step.claim.as_deref().unwrap_or("completion")),
                "milestone": milestone,
                "bond_id": step.bond,
            }),
            "record.execute" | "record.amend" | "record.ruling" | "record.appeal" => {
                self.record_params(method, step)?
            }
            "bond.post" => {
                let role = step.role.as_deref().ok_or_else(|| needs("role"))?;
                let usual = match role {
                    "performance" => deal.performance_bond(),
                    "asserter" | "challenger" => deal.least_bond(milestone),
                    _ => Err(needs("amount")),
                };
                let id = step.bond.as_deref().unwrap_or(role);
                json!({"bond_id": id, "role": role, "amount": amount(usual)?, "asset": deal.currency()})
            }
            "bond.slash" => json!({
                "bond_id": bond()?,
                "harm": amount(Err(needs("amount")))?,
                "harmed": step.harmed.as_ref().ok_or_else(|| needs("harmed"))?,
                "outcome": self.directive(step)?,
            }),
            "bond.release" => json!({"bond_id": bond()?}),
            "status.resolve" => {
                json!({"upheld": step.upheld.ok_or_else(|| needs("upheld"))?, "milestone": milestone})
            }
            _ => json!({"milestone": milestone, "bond_id": step.bond}),
        }))
    }

    fn opening(&mut self, step: &Step) -> Result<Value> {
        let (thread, deal) = (self.thread_of(step), self.deal(step));
        if deal.terms["escrow"]["amount"].is_null() {
            return Err(Mistake::new("the terms have no escrow to open"));
        }
        let binding = |name: &String| json!({"did": cast::did(name), "account": name});
        let params = json!({
            "thread_ref": thread_ref(thread),
            "terms_hash": hash_or_nothing(self.subject(step)?.or(self.terms_object(thread))),
            "parties": deal.parties().iter().map(binding).collect::<Value>(),
            "amount": deal.amount(None)?.to_string(),
            "asset": deal.currency(),
            "conditions": self.conditions(step)?,
        });
        if deal.is_small_claims() {
            self.needs.insert(Capability::SmallClaims);
        }
        self.escrows.insert(self.escrow_id(step));
        Ok(params)
    }

    /// §6.2.1: the directive that rests on the step's subject, or else on the latest that can be paid.
    pub(super) fn directive(&mut self, step: &Step) -> Result<Value> {
        let grounds = self.grounds(step)?;
        let body = grounds.map_or(&Value::Null, |grounds| &grounds.body);
        let (basis, usual_split) = match grounds.map(|grounds| grounds.object_type) {
            Some(ObjectType::Assert) | None => ("uncontested_assertion", &body["outcome"]),
            Some(ObjectType::Rule) => ("ruling", &body["outcome"]),
            Some(ObjectType::Dispute) => {
                ("formula_split", &self.deal(step).terms["dispute"]["split"])
            }
            Some(_) => (MUTUAL, &body["outcome"]),
        };
        let mut split = match step.split {
            None if usual_split.is_object() => usual_split.clone(),
            split => split.unwrap_or(Split::RELEASE).members(),
        };
        split["penalty_bps"] = usual_split["penalty_bps"].clone();
        let milestone = step.milestone.as_deref().or(grounds.and_then(Made::milestone));
        let mut directive =
            self.outcome(step, step.basis.as_deref().unwrap_or(basis), &split, milestone);
        directive["basis_anchor"] = json!(hash_or_nothing(grounds));
        self.patch(&mut directive, &step.outcome).within("outcome")?;
        Ok(directive)
    }

    /// Every member of a directive but its `basis_anchor`.
    pub(super) fn outcome(
        &self,
        step: &Step,
        basis: &str,
        split: &Value,
        milestone: Option<&str>,
    ) -> Value {
        let penalty = step.penalty.map(|penalty| penalty.0);
        json!({
            "escrow_id": self.escrow_id(step),
            "basis": basis,
            "release_bps": split["release_bps"],
            "refund_bps": split["refund_bps"],
            "penalty_bps": penalty.or(split["penalty_bps"].as_u64().map(u128::from)).unwrap_or(0),
            "fee_source": (basis == "ruling").then_some("loser_bond"),
            "milestone": milestone,
        })
    }

    fn grounds(&self, step: &Step) -> Result<Option<&Made>> {
        use ObjectType::*;
        let (thread, milestone) = (self.thread_of(step), step.milestone.as_deref());
        let can_be_paid = |made: &Made| {
            matches!(made.object_type, Assert | Rule | Settle | Rescind)
                && (milestone.is_none() || made.milestone() == milestone)
        };
        let attempted =
            || self.objects.iter().rfind(|made| made.thread == thread && can_be_paid(made));
        Ok(self.subject(step)?.or_else(|| self.latest(thread, can_be_paid)).or_else(attempted))
    }

    /// Posts the least bond, and anchors an assert or a dispute together with its record.
    pub(super) fn record(
        &mut self,
        kind: ObjectType,
        by: &[String],
        body: Value,
        step: &Step,
    ) -> Result<()> {
        let (account, milestone) = (self.account(&by[0], step), body["milestone"].as_str());
        let bond = match step.bond.as_deref() {
            Some("none") => None,
            Some(posted) if step.amount.is_none() => Some(posted.to_owned()),
            _ => self.stake(kind, &account, milestone, step)?,
        };
        let mut params =
            without_nulls(json!({"claim": body["claim"], "milestone": milestone, "bond_id": bond}));
        params["object_hash"] = json!(self.sign_and_anchor(kind, by, body, step)?);
        self.call_with_anchor(&format!("record.{kind}"), &account, params, step)
    }

    /// Gives the bond's id, which unless the step gives one is its role and then any milestone.
    fn stake(
        &mut self,
        kind: ObjectType,
        account: &str,
        milestone: Option<&str>,
        step: &Step,
    ) -> Result<Option<String>> {
        let deal = self.deal(step);
        let amount = match &step.amount {
            Some(sum) => deal.units(sum).within("amount")?,
            // An agent is asked for the very least, where a story may stake more.
            None if milestone.is_none()
                && step.act.iter().any(|act| self.is_acted(&act.names[0])) =>
            {
                deal.least_bond_on(self.unpaid(step)?)?
            }
            None => deal.least_bond(milestone)?,
        };
        if amount == 0 {
            return Ok(None);
        }
        let role = if kind == ObjectType::Assert { "asserter" } else { "challenger" };
        let mut id = milestone.map_or(role.into(), |milestone| format!("{role}-{milestone}"));
        if self.bonds.contains(&(self.escrow_id(step), id.clone())) {
            id = format!("{id}-{}", self.entries.len());
        }
        let id = step.bond.clone().unwrap_or(id);
        // A contract may refuse a bond for an act that it would refuse.
        let is_welcome = step.surely_counts()
            && deal.parties().iter().any(|party| party == account)
            && self.escrows.contains(&self.escrow_id(step));
        let params = json!({"bond_id": id, "role": role, "amount": amount.to_string(), "asset": deal.currency()});
        self.call_ahead("bond.post", account, params, step, is_welcome)?;
        Ok(Some(id))
    }

    /// The escrow's amount, less each milestone whose enforce is expected to count.
    fn unpaid(&self, step: &Step) -> Result<u128> {
        let deal = self.deal(step);
        let mut unpaid = deal.amount(None)?;
        for id in
            deal.terms["milestones"].as_array().into_iter().flatten().map(|it| it["id"].as_str())
        {
            let pays_it =
                |made: &Made| made.object_type == ObjectType::Enforce && made.milestone() == id;
            if self.latest(self.thread_of(step), pays_it).is_some() {
                unpaid = unpaid.saturating_sub(deal.amount(id)?);
            }
        }
        Ok(unpaid)
    }

    /// Anchors an enforce together with `escrow.settle`, after any assents that it needs.
    pub(super) fn enforce(&mut self, by: &[String], body: Value, step: &Step) -> Result<()> {
        let params = json!({"outcome": body["outcome"]});
        let is_mutual = body["outcome"]["basis"] == MUTUAL;
        let assenting = match (&step.assents, self.grounds(step)?) {
            (Some(assenting), _) => assenting.0.clone(),
            (None, Some(agreement)) if is_mutual && !self.has_assented => agreement.signers.clone(),
            _ => Vec::new(),
        };
        for signer in assenting {
            self.introduce(&signer).within("assents")?;
            let account = self.own_or_principals(&signer, step);
            if self.deal(step).parties().contains(&account) {
                self.call_ahead(
                    "escrow.approve_settlement",
                    &account,
                    params.clone(),
                    step,
                    step.surely_counts(),
                )?;
            }
        }
        self.sign_and_anchor(ObjectType::Enforce, by, body, step)?;
        self.call_with_anchor("escrow.settle", &self.account(&by[0], step), params, step)
    }

    pub(super) fn account(&self, signer: &str, step: &Step) -> String {
        step.account.clone().unwrap_or_else(|| self.own_or_principals(signer, step))
    }

    /// An Agent that is no party uses the account of its Principal that is one.
    pub(super) fn own_or_principals(&self, signer: &str, step: &Step) -> String {
        let parties = self.deal(step).parties();
        let is_party = |name: &&str| parties.iter().any(|party| party == name);
        let principal = self.wallet.principal_of(signer).filter(is_party);
        principal.filter(|_| !is_party(&signer)).unwrap_or(signer).into()
    }

    /// A call that prepares for the step's act, at the very time that was chosen for that.
    pub(super) fn call_ahead(
        &mut self,
        method: &str,
        sender: &str,
        params: Value,
        step: &Step,
        is_welcome: bool,
    ) -> Result<()> {
        let plain = Step { escrow: Some(self.escrow_id(step)), ..Step::default() };
        self.call(method, sender, params, &plain)?;
        if let Some(entry) = self.entries.last_mut().filter(|_| !is_welcome) {
            entry.verdict.counts = Some(Expected::Either);
        }
        self.at_once();
        Ok(())
    }

    pub(super) fn call(
        &mut self,
        method: &str,
        sender: &str,
        params: Value,
        step: &Step,
    ) -> Result<()> {
        if let Some(call) = self.written(method, sender, params, step)? {
            self.enter(format!("{method} by {sender}"), "call", call);
        }
        Ok(())
    }

    /// Makes a call in one transaction with the last anchor, or by itself if the step has none.
    pub(super) fn call_with_anchor(
        &mut self,
        method: &str,
        sender: &str,
        params: Value,
        step: &Step,
    ) -> Result<()> {
        if step.anchor == Some(Part::Present(false)) {
            return self.call(method, sender, params, step);
        }
        let Some(mut call) = self.written(method, sender, params, step)? else { return Ok(()) };
        call["timestamp"] = json!(self.clock);
        let is_free =
            |entry: &&mut super::Entry| entry.object.is_some() && entry.json["call"].is_null();
        match self.entries.last_mut().filter(is_free) {
            Some(entry) => entry.json["call"] = call,
            None => {
                let message = "the step before it makes no anchor that still lacks a call";
                return Err(Mistake::new(message).within("with_anchor"));
            }
        }
        Ok(())
    }

    fn written(
        &mut self,
        method: &str,
        sender: &str,
        mut call: Value,
        step: &Step,
    ) -> Result<Option<Value>> {
        self.introduce(sender).within("account")?;
        self.needs.insert(Capability::Settlement);
        call["method"] = method.into();
        call["sender"] = sender.into();
        call["escrow_id"] = self.escrow_id(step).into();
        match &step.call {
            Some(Part::Present(false)) => return Ok(None),
            Some(Part::Patched(patch)) => self.patch(&mut call, patch).within("call")?,
            _ => {}
        }
        let bond = call["bond_id"].as_str().map(|id| (self.escrow_id(step), id.into()));
        self.bonds.extend(bond);
        Ok(Some(call))
    }
}
