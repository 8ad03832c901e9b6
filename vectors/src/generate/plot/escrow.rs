//! Calls to the contract: funding, bonds, adjustments, and the status window.

use anp_reference::Capability;
use serde_json::{Value, json};

use super::deal::{FUNDING_WINDOW, STATUS_WINDOW};
use super::{Name, Plot, Theme, Verb, units};

const ROLES: [Name; 5] = ["asserter", "challenger", "performance", "arbiter", "watcher"];

impl Plot<'_, '_> {
    /// From the opening of an escrow to the return of its bonds.
    pub(super) fn escrowed_life(&mut self) {
        if self.can(Capability::Contracting) && self.favoured(Theme::Terms, 16) {
            self.execute_in_vain();
        }
        if self.favoured(Theme::Anything, 3) {
            self.open_and_fund();
        } else {
            self.play("funded", 3 + usize::from(self.deal.performance_bond > 0), &["execute"]);
        }
        if self.favoured(Theme::Terms, 6) {
            self.amend_and_adjust();
        }
        if self.can(Capability::Contracting) && self.favoured(Theme::Terms, 16) {
            self.amend_the_clause();
        }
        if self.can(Capability::Dispute) && !self.dice.one_in(8) {
            self.perform();
        } else {
            self.milestone = None;
            self.rescind();
            self.settle_by_assent();
        }
        (0..self.dice.below(4)).for_each(|_| self.aside(Self::release));
    }

    /// An execute that nobody funds in time, after which the terms may change.
    fn execute_in_vain(&mut self) {
        self.step("execute", &["buyer"], json!({}));
        self.wait_out("execute", FUNDING_WINDOW);
        if self.dice.one_in(2) {
            self.revise("amend", self.deal.parties);
            self.approve();
        }
    }

    fn open_and_fund(&mut self) {
        // An escrow that asks less collateral than the terms do, and gets what it asks.
        let smaller = (self.deal.performance_bond > 0 && self.dice.one_in(8))
            .then(|| self.deal.performance_bond - 1);
        let call =
            smaller.map(|bond| json!({"conditions": {"performance_bond": bond.to_string()}}));
        self.act("escrow.open", &["buyer"], json!({"call": call}));
        if self.can(Capability::Contracting) && self.favoured(Theme::Terms, 12) {
            self.amend_the_clause();
        }
        let (party, is_funded_first) = (self.party(), self.dice.one_in(4));
        if is_funded_first {
            self.make(Self::fund);
        }
        self.act("execute", &[party], json!({}));
        self.beat("execute", FUNDING_WINDOW);
        if !is_funded_first {
            self.make(Self::fund);
        }
        if self.deal.performance_bond > 0 && !self.dice.one_in(10) {
            self.beat("execute", FUNDING_WINDOW);
            self.act(
                "bond.post",
                &["seller"],
                json!({"role": "performance", "amount": smaller.map(units)}),
            );
        }
    }

    /// Keys for the tranche in hand.
    pub(super) fn scope(&self) -> Value {
        json!({"milestone": self.milestone})
    }

    /// On a slip, an amount in place of the one that the signer works out, which is `usual`.
    pub(super) fn odd_amount(&mut self, usual: u128) -> Value {
        let odd = [usual.saturating_sub(1), usual + 1, 0];
        json!(self.dice.mostly(None, odd.map(Some)).map(units))
    }

    fn fund(&mut self) {
        let whole = self.deal.amount(None);
        if self.dice.one_in(6) {
            for part in [whole / 2, whole.div_ceil(2)] {
                self.step("escrow.fund", &["buyer"], json!({"amount": units(part)}));
            }
        } else {
            let amount = self.odd_amount(whole);
            self.step("escrow.fund", &["buyer"], json!({"amount": amount}));
        }
    }

    pub(super) fn adjust(&mut self) {
        for (verb, by) in [("escrow.approve_adjustment", "seller"), ("escrow.adjust", "buyer")] {
            let amount = self.odd_amount(self.deal.amount(self.milestone));
            self.step(verb, &[by], json!({"milestone": self.milestone, "amount": amount}));
        }
    }

    pub(super) fn post(&mut self, by: Name, role: Name) {
        self.step("bond.post", &[by], json!({"role": role, "amount": units(300)}));
    }

    /// The id that the signer gives a bond in this `role`.
    fn bond_id(&self, role: Name) -> String {
        match (role, self.milestone) {
            ("asserter" | "challenger", Some(milestone)) => format!("{role}-{milestone}"),
            _ => role.into(),
        }
    }

    pub(super) fn release(&mut self) {
        let posts = |role: Name| self.steps.iter().any(|step| step["role"] == role);
        let role =
            if posts("arbiter") && self.dice.one_in(2) { "arbiter" } else { self.dice.pick(ROLES) };
        let by = self.dice.pick(["buyer", "seller", "arbiter", "panellist-1"]);
        self.step("bond.release", &[by], json!({"bond": self.bond_id(role)}));
    }

    pub(super) fn slash(&mut self) {
        let role = self.dice.pick(ROLES);
        if matches!(role, "arbiter" | "watcher") {
            self.post("arbiter", role);
        }
        let keys = json!({
            "bond": self.bond_id(role),
            "milestone": self.milestone,
            "basis": self.dice.pick(["ruling", "ruling", "mutual_settlement"]),
            "amount": units(self.dice.pick([7, 7, 90, 0, 100_000])),
            "harmed": self.dice.pick(["buyer", "seller", "buyer", "outsider"]),
        });
        let by = self.dice.pick([self.bench()[0], self.bench()[0], "buyer"]);
        self.step("bond.slash", &[by], keys);
    }

    /// Under optimistic status enforcement, sees the latest `transition` through its window.
    pub(super) fn await_finality(&mut self, transition: Verb) {
        if self.scene.pointer("/profile/status_enforcement").is_none() {
            return;
        }
        if self.dice.one_in(2) {
            self.beat(transition, STATUS_WINDOW);
            self.make(Self::challenge_status);
            self.make(Self::resolve_status);
            if self.times.contains_key("dispute") && self.dice.one_in(2) {
                // As if the challenge had undone the dispute.
                self.wait_out("assert", self.deal.window(self.milestone));
                let keys = json!({"milestone": self.milestone, "of": "assert"});
                self.aside(|plot| plot.step("enforce", &["seller"], keys));
            }
        } else {
            self.wait_out(transition, STATUS_WINDOW);
        }
        let party = self.party();
        self.act("status.finalize", &[party], self.scope());
    }

    fn challenge_status(&mut self) {
        let (by, mut keys) = (self.dice.pick(["buyer", "seller", "outsider"]), self.scope());
        if by == "outsider" && !self.dice.one_in(3) {
            self.post(by, "watcher");
            keys["bond"] = "watcher".into();
        }
        self.step("status.challenge", &[by], keys);
    }

    fn resolve_status(&mut self) {
        let keys = json!({"milestone": self.milestone, "upheld": self.dice.one_in(2)});
        let by = self.dice.pick([self.bench()[0], "panellist-1", self.bench()[0], "outsider"]);
        self.step("status.resolve", &[by], keys);
    }

    pub(super) fn stray_call(&mut self) {
        let (anyone, role) = (self.anyone(), self.dice.pick(ROLES));
        if self.scene["records"] == true && self.dice.one_in(2) {
            return self.stray_record();
        }
        match self.dice.below(9) {
            0 => self.step("escrow.open", &["buyer"], json!({})),
            1 => self.fund(),
            2 => self.adjust(),
            3 => self.slash(),
            4 => self.release(),
            5 => self.challenge_status(),
            6 => self.resolve_status(),
            7 => self.step("status.finalize", &[anyone], self.scope()),
            _ => self.post(anyone, role),
        }
    }

    /// A call that only a repaired contract has, and that no Object need bear out.
    fn stray_record(&mut self) {
        let (party, anyone, judge) = (self.party(), self.anyone(), self.bench()[0]);
        let by = self.dice.pick([party, party, anyone]);
        match self.dice.below(6) {
            0 => self.step("escrow.cancel", &[by], json!({})),
            1 => self.step("record.execute", &[by], json!({})),
            2 => self.step("record.amend", &[by], json!({})),
            3 => self.step("record.appeal", &[by], self.scope()),
            _ => {
                let by = self.dice.pick([judge, "panellist-1", "panellist-2", anyone]);
                let split = self.dice.pick([None, Some("100/0"), Some("30/70")]);
                let keys = json!({"milestone": self.milestone, "split": split});
                self.step("record.ruling", &[by], keys);
            }
        }
    }
}
