//! Calls to the contract: funding, bonds, adjustments, and the status window.

use anp_reference::{Capability, ObjectType};
use serde_json::{Value, json};

use super::super::cast::{self, ARBITER, Name, OUTSIDER, PANEL, PARTIES};
use super::super::stage::overlaid;
use super::super::uuid;
use super::deal::{ASSET, FUNDING_WINDOW};
use super::{HOUR, Plot, span};

const STATUS_WINDOW: u32 = HOUR / 2;
const BONDS: [&str; 5] = ["asserter", "challenger", "performance", "arbiter", "watcher"];

impl Plot<'_, '_> {
    /// Sometimes a ledger that burns, that enforces optimistically, or that limits delegation.
    pub(super) fn choose_profile(&mut self) {
        if !self.dice.one_in(if self.can(Capability::Contracting) { 5 } else { 2 }) {
            return;
        }
        let requirements = "cheap_anchoring fast_finality smart_contracts programmatic_wallets \
            quantum_pairing contract_readable_records anchor_discovery";
        let optimistic = json!({"mode": "optimistic", "window": span(STATUS_WINDOW)});
        self.source["profile"] = json!({
            "name": "generated",
            "ledger": requirements.split(' ').map(|name| (name, true)).collect::<Value>(),
            "did_methods": [{"method": "example", "guarantees": "none"}],
            "availability": {"mechanisms": ["receipts"], "retention": "none"},
            "vrf_selection": false,
            "hashes": {"compares_digests": true, "recomputes": [], "recomputation": "dispute-path"},
            "status_enforcement": self.dice.pick([optimistic.clone(), optimistic, json!({"mode": "none"})]),
            "max_delegation_depth": self.dice.pick([7, 1, 0]),
            "burn_bps": self.dice.pick([2500, 0, 10_000]),
            "assets": {ASSET: self.dice.mostly(6, [2])},
        });
    }

    /// From the opening of an escrow to the return of its bonds.
    pub(super) fn escrowed_life(&mut self) {
        self.make(Self::open);
        let executed = self.clock;
        self.make(Self::execute);
        self.beat(executed + FUNDING_WINDOW);
        self.make(Self::fund);
        if self.deal.performance_bond > 0 && !self.dice.one_in(10) {
            self.make(|plot| plot.post(PARTIES[1], "performance", plot.deal.performance_bond));
        }
        if self.dice.one_in(6) {
            let milestone = self.amend();
            self.make(|plot| plot.adjust(milestone));
        }
        if self.can(Capability::Dispute) && !self.dice.one_in(8) {
            self.perform();
        } else {
            self.milestone = None;
            let split = self.rescind();
            self.settle_by_assent(ObjectType::Rescind, &split);
        }
        (0..self.dice.below(4)).for_each(|_| self.aside(Self::release));
    }

    pub(super) fn escrow_id(&mut self) -> &'static str {
        // Less often than other slips, since every call has this chance.
        if self.dice.slips() && self.dice.one_in(4) { "escrow-2" } else { "escrow-1" }
    }

    fn written_call(&mut self, sender: Name, method: &str, params: Value) -> Value {
        let sender = if self.dice.slips() { self.anyone() } else { sender };
        overlaid(
            params,
            &json!({"method": method, "sender": sender, "escrow_id": self.escrow_id()}),
        )
    }

    pub(super) fn call(&mut self, sender: Name, method: &str, params: Value) {
        let call = self.written_call(sender, method, params);
        self.step(json!({"call": call}));
    }

    /// Makes a call in one transaction with the last anchor.
    pub(super) fn call_with_anchor(&mut self, sender: Name, method: &str, params: Value) {
        let call = self.written_call(sender, method, params);
        if let Some(step) = self.steps.last_mut().filter(|_| !self.dice.slips()) {
            step["call"] = call;
        }
    }

    /// The tranche in hand, as a member to add to a body or a call.
    pub(super) fn scope(&mut self) -> Value {
        let milestone = self.dice.mostly(self.milestone, [None, Some("draft"), Some("final")]);
        milestone.map_or(json!({}), |milestone| json!({"milestone": milestone}))
    }

    fn units(&mut self, meant: u128) -> String {
        self.dice.mostly(meant, [meant.saturating_sub(1), meant + 1, 0]).to_string()
    }

    fn open(&mut self) {
        let binding = |name: &Name| json!({"did": cast::did(name), "account": name});
        let params = json!({
            "thread_ref": uuid(self.dice.mostly(self.thread, [7])),
            "terms_hash": if self.dice.slips() { self.any_object() } else { self.terms.clone() },
            "parties": self.deal.parties.iter().map(binding).collect::<Value>(),
            "amount": self.units(self.deal.amount(None)),
            "asset": self.dice.mostly(ASSET, ["EUR"]),
            "conditions": self.conditions(),
        });
        self.call(PARTIES[0], "escrow.open", params);
    }

    fn fund(&mut self) {
        let amount = self.deal.amount(None);
        let first = if self.dice.one_in(6) { amount / 2 } else { 0 };
        for part in [first, amount - first].into_iter().filter(|part| *part > 0) {
            let params = json!({"amount": self.units(part)});
            self.call(PARTIES[0], "escrow.fund", params);
        }
    }

    fn adjust(&mut self, milestone: Option<&'static str>) {
        self.milestone = milestone;
        for (sender, method) in
            [(PARTIES[1], "escrow.approve_adjustment"), (PARTIES[0], "escrow.adjust")]
        {
            let params = json!({"amount": self.units(self.deal.amount(milestone))});
            let params = overlaid(params, &self.scope());
            self.call(sender, method, params);
        }
    }

    /// A bond's id is its role, and for a stake then any milestone.
    pub(super) fn bond_id(&self, role: &str) -> String {
        let milestone = self.milestone.filter(|_| matches!(role, "asserter" | "challenger"));
        format!("{role}{}", milestone.map(|milestone| format!("-{milestone}")).unwrap_or_default())
    }

    pub(super) fn post(&mut self, by: Name, role: &str, amount: u128) {
        let params = json!({
            "bond_id": self.bond_id(role),
            "role": self.dice.mostly(role, ["asserter", "notary", "performance"]),
            "amount": self.units(amount),
            "asset": self.dice.mostly(ASSET, ["EUR"]),
        });
        self.call(by, "bond.post", params);
    }

    fn release(&mut self) {
        let (role, by) = (self.dice.pick(BONDS), self.party());
        self.call(by, "bond.release", json!({"bond_id": self.bond_id(role)}));
    }

    pub(super) fn slash(&mut self) {
        let role = self.dice.pick(BONDS);
        if matches!(role, "arbiter" | "watcher") {
            self.post(ARBITER, role, 300);
        }
        let (basis, split) =
            (self.dice.pick(["ruling", "ruling", "mutual_settlement"]), self.any_split());
        let params = json!({
            "bond_id": self.bond_id(role),
            "outcome": self.directive(basis, ObjectType::Rule, &split),
            "harm": self.dice.pick(["7", "0", "100000"]),
            "harmed": self.dice.pick([PARTIES[0], PARTIES[1], PARTIES[0], OUTSIDER]),
        });
        let by = self.dice.pick([self.bench()[0], self.bench()[0], PARTIES[0]]);
        self.call(by, "bond.slash", params);
    }

    /// Under optimistic status enforcement, sees the last transition through its window.
    pub(super) fn await_finality(&mut self) {
        if self.source["profile"]["status_enforcement"]["mode"] != "optimistic" {
            return;
        }
        let ends = self.clock - super::MINUTE + STATUS_WINDOW;
        if self.dice.one_in(2) {
            self.beat(ends);
            self.make(Self::challenge_status);
            self.make(Self::resolve_status);
        } else {
            self.wait_out(ends);
        }
        self.make(Self::finalize_status);
    }

    fn challenge_status(&mut self) {
        let (by, mut params) = (self.dice.pick([PARTIES[0], PARTIES[1], OUTSIDER]), self.scope());
        if by == OUTSIDER && !self.dice.one_in(3) {
            self.post(by, "watcher", 5);
            params["bond_id"] = "watcher".into();
        }
        self.call(by, "status.challenge", params);
    }

    fn resolve_status(&mut self) {
        let params = overlaid(self.scope(), &json!({"upheld": self.dice.one_in(2)}));
        let by = self.dice.pick([self.bench()[0], PANEL[0], self.bench()[0], OUTSIDER]);
        self.call(by, "status.resolve", params);
    }

    fn finalize_status(&mut self) {
        let (by, params) = (self.party(), self.scope());
        self.call(by, "status.finalize", params);
    }

    pub(super) fn stray_call(&mut self) {
        match self.dice.below(9) {
            0 => self.open(),
            1 => self.fund(),
            2 => self.adjust(self.milestone),
            3 => self.slash(),
            4 => self.release(),
            5 => self.challenge_status(),
            6 => self.resolve_status(),
            7 => self.finalize_status(),
            _ => {
                let (by, role) = (self.anyone(), self.dice.pick(BONDS));
                self.post(by, role, 500);
            }
        }
    }
}
