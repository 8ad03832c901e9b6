//! The moves that involve the contract. An actor's account bears its name.

use anp_reference::{Capability, ObjectType};
use serde_json::{Value, json};

use super::acts::split;
use super::{ASSET, Deal, Ref, Signers, Story};
use crate::author::{Actor, BUYER, SELLER};

pub(in crate::author) use Place::{Bonds, Burned, Escrowed, Paid};

pub(super) const ESCROW: &str = "0xe5c1";

/// Where money can be at the end of a story.
#[derive(Clone, Copy)]
pub(in crate::author) enum Place {
    Paid(Actor),
    Escrowed,
    Bonds,
    Burned,
}

impl Place {
    pub(super) fn holding(self, amount: u128) -> Value {
        let (holder, id) = match self {
            Paid(actor) => ("account", actor.0),
            Escrowed => ("escrow", ESCROW),
            Bonds => ("bonds", ESCROW),
            Burned => ("burned", ""),
        };
        json!({"holder": holder, "id": id, "asset": ASSET, "amount": amount.to_string()})
    }
}

/// An outcome directive.
#[derive(Clone)]
#[must_use]
pub(in crate::author) struct Outcome(pub(in crate::author) Value);

impl Outcome {
    fn new(basis: &str, anchor: Ref, release: u16) -> Self {
        Self(split(release))
            .with("escrow_id", ESCROW)
            .with("basis", basis)
            .with("basis_anchor", json!(anchor.hash))
    }

    pub(in crate::author) fn uncontested(assert: Ref, release: u16) -> Self {
        Self::new("uncontested_assertion", assert, release)
    }

    pub(in crate::author) fn ruled(ruling: Ref, release: u16) -> Self {
        Self::new("ruling", ruling, release).with("fee_source", "loser_bond")
    }

    pub(in crate::author) fn mutual(agreement: Ref, release: u16) -> Self {
        Self::new("mutual_settlement", agreement, release)
    }

    pub(in crate::author) fn formula(dispute: Ref, release: u16) -> Self {
        Self::new("formula_split", dispute, release)
    }

    pub(in crate::author) fn on(self, milestone: &str) -> Self {
        self.with("milestone", milestone)
    }

    pub(in crate::author) fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.0[name] = value.into();
        self
    }
}

/// A ledger that meets §13.1, with these members added or replaced.
pub(in crate::author) fn profile(members: Value) -> Value {
    let requirements = "cheap_anchoring fast_finality smart_contracts programmatic_wallets quantum_pairing contract_readable_records anchor_discovery";
    let mut profile = json!({
        "name": "test ledger",
        "ledger": requirements.split(' ').map(|name| (name, true)).collect::<Value>(),
        "did_methods": [{"method": "example", "guarantees": "as the History's rotations say"}],
        "availability": {"mechanisms": ["receipts"], "retention": "for the case's length"},
        "vrf_selection": false,
        "hashes": {"compares_digests": true, "recomputes": [], "recomputation": "dispute-path"},
        "status_enforcement": {"mode": "none"},
        "max_delegation_depth": 7,
        "assets": {ASSET: 6},
    });
    members
        .as_object()
        .into_iter()
        .flatten()
        .for_each(|(name, value)| profile[name] = value.clone());
    profile
}

impl Story {
    pub(in crate::author) fn call(&mut self, sender: Actor, method: &str, mut params: Value) {
        (params["method"], params["sender"], params["escrow_id"]) =
            (json!(method), json!(sender.0), json!(self.escrow));
        self.needs.insert(Capability::Settlement);
        self.entry(&format!("{method} by {}", sender.0), "call", params);
    }

    /// Later calls go to another escrow.
    pub(in crate::author) fn on_escrow(&mut self, id: &'static str) {
        self.escrow = id;
    }

    /// Makes a call in the same transaction as the last anchor.
    pub(in crate::author) fn in_same_transaction(&mut self, call: impl FnOnce(&mut Self)) {
        call(self.at(self.clock));
        let mut call = self.steps.pop().expect("a call");
        self.last().entry["call"] = call.entry["call"].take();
    }

    /// Takes the call out of the last anchor's transaction.
    pub(in crate::author) fn but_without_its_call(&mut self) {
        self.last().entry.as_object_mut().expect("an entry").remove("call");
    }

    /// The parties agree to `deal`.
    pub(in crate::author) fn strike(&mut self, deal: Deal) -> Ref {
        let offer = self.offer(deal.parties[0], deal.terms());
        deal.parties.iter().rev().for_each(|party| _ = self.accept(*party, offer));
        self.expect_deal(deal);
        offer
    }

    /// Later moves are about `deal`.
    pub(in crate::author) fn expect_deal(&mut self, deal: Deal) {
        deal.artifacts().into_iter().for_each(|artifact| self.hand_in("artifacts", artifact));
        self.needs.extend(deal.formula.map(|_| Capability::SmallClaims));
        self.deal = deal;
    }

    pub(in crate::author) fn open(&mut self, terms: Ref) {
        let parties: Vec<_> = self
            .deal
            .parties
            .iter()
            .map(|party| json!({"did": party, "account": party.0}))
            .collect();
        let params = json!({
            "thread_ref": self.thread,
            "terms_hash": terms.hash,
            "parties": parties,
            "amount": self.deal.amount.to_string(),
            "asset": ASSET,
            "conditions": self.deal.conditions(),
        });
        self.call(self.deal.parties[0], "escrow.open", params);
    }

    pub(in crate::author) fn fund(&mut self, by: Actor, amount: u128) {
        self.call(by, "escrow.fund", json!({"amount": amount.to_string()}));
    }

    pub(in crate::author) fn execute(&mut self, by: impl Signers) -> Ref {
        self.act(ObjectType::Execute, by, None, json!({"escrow_id": ESCROW}))
    }

    /// Opens the escrow for `terms`, executes, funds it, and posts any performance bond.
    pub(in crate::author) fn carry_out(&mut self, terms: Ref) {
        let Deal { amount, performance_bond, .. } = self.deal;
        let (payer, provider) = (self.deal.parties[0], self.deal.parties[1]);
        self.open(terms);
        self.execute(payer);
        self.fund(payer, amount);
        if performance_bond > 0 {
            self.post(provider, "performance", "performance", performance_bond);
        }
    }

    /// From nothing to EXECUTED.
    pub(in crate::author) fn executed(&mut self, deal: Deal) -> Ref {
        let offer = self.strike(deal);
        self.carry_out(offer);
        offer
    }

    pub(in crate::author) fn post(&mut self, by: Actor, bond: &str, role: &str, amount: u128) {
        self.call(
            by,
            "bond.post",
            json!({"bond_id": bond, "role": role, "amount": amount.to_string(), "asset": ASSET}),
        );
    }

    pub(in crate::author) fn release(&mut self, by: Actor, bond: &str) {
        self.call(by, "bond.release", json!({"bond_id": bond}));
    }

    pub(in crate::author) fn slash(
        &mut self,
        by: Actor,
        bond: &str,
        ruling: &Outcome,
        harm: u128,
        harmed: Actor,
    ) {
        self.call(by, "bond.slash", json!({"bond_id": bond, "outcome": ruling.0, "harm": harm.to_string(), "harmed": harmed.0}));
    }

    /// The seller approves a new amount, and the buyer adjusts to it.
    pub(in crate::author) fn adjust(&mut self, milestone: Option<&str>, amount: u128) {
        let params = json!({"milestone": milestone, "amount": amount.to_string()});
        self.call(SELLER, "escrow.approve_adjustment", params.clone());
        self.call(BUYER, "escrow.adjust", params);
    }

    /// Anchors an assert or a dispute together with its record, staking a bond posted earlier.
    pub(in crate::author) fn record(
        &mut self,
        by: impl Signers,
        account: Actor,
        mut body: Value,
        bond: Option<&str>,
    ) -> Ref {
        let is_assert = body.get("claim").is_some();
        let object = self.act(
            if is_assert { ObjectType::Assert } else { ObjectType::Dispute },
            by,
            None,
            body.clone(),
        );
        body["object_hash"] = json!(object.hash);
        body.as_object_mut().expect("a body").remove("evidence");
        bond.into_iter().for_each(|bond| body["bond_id"] = json!(bond));
        self.in_same_transaction(|story| {
            story.call(account, if is_assert { "record.assert" } else { "record.dispute" }, body)
        });
        object
    }

    /// The same under the bond that the deal asks, whose id is the role and then any milestone.
    pub(in crate::author) fn bonded(
        &mut self,
        by: impl Signers,
        account: Actor,
        body: Value,
    ) -> Ref {
        let role = if body.get("claim").is_some() { "asserter" } else { "challenger" };
        let milestone = body["milestone"].as_str();
        let (size, mut bond) = (
            self.deal.bond(milestone),
            [role].into_iter().chain(milestone).collect::<Vec<_>>().join("-"),
        );
        if self.steps.iter().any(|step| step.entry["call"]["bond_id"] == bond) {
            bond += &format!("-{}", self.steps.len());
        }
        if size > 0 {
            // Posted at the very time that was chosen for the act itself.
            self.post(account, &bond, role, size);
            self.at(self.clock);
        }
        self.record(by, account, body, (size > 0).then_some(&bond))
    }

    pub(in crate::author) fn assert_completion(&mut self, by: Actor) -> Ref {
        self.bonded(by, by, json!({"claim": "completion"}))
    }

    pub(in crate::author) fn assert_non_performance(&mut self, by: Actor) -> Ref {
        self.bonded(by, by, json!({"claim": "non_performance"}))
    }

    pub(in crate::author) fn assert_milestone(&mut self, milestone: &str) -> Ref {
        self.bonded(SELLER, SELLER, json!({"claim": "completion", "milestone": milestone}))
    }

    pub(in crate::author) fn dispute(&mut self, by: Actor) -> Ref {
        self.bonded(by, by, json!({}))
    }

    pub(in crate::author) fn dispute_milestone(&mut self, milestone: &str) -> Ref {
        self.bonded(BUYER, BUYER, json!({"milestone": milestone}))
    }

    pub(in crate::author) fn evidence(&mut self, by: Actor, dispute: Ref) -> Ref {
        self.act(ObjectType::Evidence, by, Some(dispute), json!({"dispute_hash": dispute.hash}))
    }

    pub(in crate::author) fn rule(&mut self, by: impl Signers, release: u16) -> Ref {
        self.act(ObjectType::Rule, by, None, json!({"outcome": split(release)}))
    }

    pub(in crate::author) fn appeal(&mut self, by: Actor) -> Ref {
        self.act(ObjectType::Appeal, by, None, json!({}))
    }

    pub(in crate::author) fn settle(&mut self, by: impl Signers, release: u16) -> Ref {
        self.act(ObjectType::Settle, by, None, json!({"outcome": split(release)}))
    }

    pub(in crate::author) fn assent(&mut self, by: impl Signers, outcome: &Outcome) {
        by.all().into_iter().for_each(|party| {
            self.call(party, "escrow.approve_settlement", json!({"outcome": outcome.0}))
        });
    }

    /// Anchors an enforce together with `escrow.settle`, which the first signer sends.
    pub(in crate::author) fn enforce(&mut self, by: impl Signers, outcome: &Outcome) -> Ref {
        let (signers, body) = (by.all(), json!({"outcome": outcome.0}));
        let enforce = self.act(ObjectType::Enforce, &signers[..], None, body.clone());
        self.in_same_transaction(|story| story.call(signers[0], "escrow.settle", body));
        enforce
    }
}
