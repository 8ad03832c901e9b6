//! Mandates, and the status lists behind them.

use anp_reference::ObjectType;
use serde_json::{Value, json};

use super::super::{push, time};
use super::{DAY, MINUTE, Name, Plot, dids, money, overlay};

/// The least that a status list may hold.
const LIST_BYTES: usize = 16 << 10;

/// A mandate that the story has issued.
#[derive(Clone, Copy)]
pub(super) struct Grant {
    issuer: Name,
    holder: Name,
    /// Its bit in the issuer's status list.
    entry: usize,
}

impl Grant {
    fn list(self) -> Value {
        json!({"status_list": self.issuer, "bytes": LIST_BYTES.max(self.entry / 8 + 1)})
    }
}

impl Plot<'_, '_> {
    pub(super) fn constraints(&mut self, escalates: bool) -> Value {
        let (worth, ample) = (self.deal.amount(None), self.deal.amount(None) * 10);
        let cap =
            if self.dice.one_in(4) { self.dice.pick([worth, worth, worth - 1]) } else { ample };
        let threshold = match escalates {
            true => self.dice.pick([1, worth - 1]),
            false => self.dice.pick([ample, worth, worth + 1]),
        };
        let mut constraints =
            json!({"max_value": money(cap), "escalation_threshold": money(threshold)});
        match self.dice.below(12) {
            4 | 5 => constraints["allowed_counterparties"] = dids(self.deal.parties),
            6 => {
                let actions = ObjectType::ALL.iter().filter(|_| !self.dice.one_in(5));
                constraints["allowed_actions"] = json!(Vec::from_iter(actions));
            }
            7 | 8 => self.cap_a_scope(&mut constraints, "USDC.e"),
            9 | 10 => self.convert(&mut constraints),
            11 => {
                constraints["aggregate_value"] = money(worth / 2);
                constraints["aggregate_value"]["window"] = "P1D".into();
            }
            _ => {}
        }
        constraints
    }

    fn cap_a_scope(&mut self, constraints: &mut Value, currency: &str) {
        let pillar = self.dice.pick(["contracting", "dispute", "notarization"]);
        let cap = self.dice.pick(["max_value", "escalation_threshold"]);
        let worth = self.deal.amount(None);
        let mut sum = money(self.dice.pick([1, worth, worth * 20]));
        sum["currency"] = currency.into();
        constraints["per_scope"] = json!({pillar: {cap: sum}});
    }

    /// States the limits in another currency than the deal's.
    fn convert(&mut self, constraints: &mut Value) {
        let rates = json!({"USDC.e": self.dice.pick(["0.5", "1", "1.004", "0.996", "20"])});
        let pin = self.pin("rates", json!({"base": "EUR", "rates": rates}));
        constraints["max_value"]["currency"] = "EUR".into();
        constraints["escalation_threshold"]["currency"] = "EUR".into();
        constraints["fx_ref"] = "rates".into();
        if !self.dice.one_in(3) {
            constraints["fx_hash"] = pin["hash"].clone();
        }
        if self.dice.one_in(3) {
            self.scene["artifacts"]["rival"] = json!({
                "id": self.dice.pick(["rates", "other"]),
                "base": self.dice.pick(["EUR", "EUR", "CHF"]),
                "rates": {"USDC.e": self.dice.pick(["0.1", "30"])},
            });
        }
        if self.dice.one_in(3) {
            let currency = self.dice.pick(["USDC.e", "EUR"]);
            self.cap_a_scope(constraints, currency);
        }
    }

    /// Issues `mandate`, which so far says only where it comes from and whether it may be passed on.
    pub(super) fn grant(
        &mut self,
        issuer: Name,
        holder: Name,
        mut mandate: Value,
        constraints: &Value,
    ) {
        let is_neighbour = self.grants.iter().any(|it| it.issuer == issuer);
        let entry = if is_neighbour { 6 } else { self.dice.pick([1, 1, 1, 1, 65_537, 200_000]) };
        let grant = Grant { issuer, holder, entry };
        let with = json!({
            "constraints": constraints,
            "status_list": format!("https://status.example/{issuer}#{entry}"),
        });
        let name = format!("mandate-of-{holder}");
        overlay(
            &mut mandate,
            json!({"mandate": holder, "name": name, "list": false, "with": with}),
        );
        if entry == 1 && self.dice.one_in(4) {
            self.status_lists(issuer);
        } else if !is_neighbour {
            push(&mut self.scene, "credentials", grant.list());
        }
        if self.dice.one_in(4) {
            self.conceal(&mut mandate);
        }
        if self.dice.one_in(40) {
            let mut namesake = mandate.clone();
            namesake["claims"]["name"] = "a second edition".into();
            push(&mut self.scene, "credentials", namesake);
        }
        self.issue("mandate", mandate, 24);
        self.grants.push(grant);
    }

    /// From now on, a credential that may have served already is revoked, suspended or expired.
    pub(super) fn withdraw_a_credential(&mut self) {
        let now = time(self.clock + 1);
        let Some(&grant) = self.dice.among(&self.grants).filter(|_| !self.dice.one_in(5)) else {
            let all = self.scene.get_mut("credentials").and_then(Value::as_array_mut);
            let of_a_holder = |it: &&mut Value| it.get("status_list").is_none();
            if let Some(last) = all.and_then(|all| all.iter_mut().rfind(of_a_holder)) {
                overlay(last, json!({"claims": {"validUntil": now}}));
            }
            return;
        };
        if self.dice.one_in(3) {
            let body = json!({"revokes": format!("$hash:mandate-of-{}", grant.holder)});
            self.add("revoke", json!({"revoke": [grant.issuer], "body": body}));
        } else {
            let (mut list, purpose) = (grant.list(), self.dice.pick(["revocation", "suspension"]));
            overlay(&mut list, json!({"at": now, "set": grant.entry, "purpose": purpose}));
            push(&mut self.scene, "credentials", list.clone());
            if self.dice.one_in(3) {
                overlay(&mut list, json!({"at": time(self.clock + 2), "set": []}));
                push(&mut self.scene, "credentials", list);
            }
        }
    }

    /// Makes an SD-JWT of a mandate, in which one constraint and one item of a list can be hidden.
    fn conceal(&mut self, mandate: &mut Value) {
        mandate["disclosures"] =
            json!({"note": ["c2FsdC0x", "note", "hidden"], "carrier": ["c2FsdC0y", "$carrier"]});
        let shown = [&["note", "carrier"][..], &["note"], &["carrier"], &["note", "note"]];
        mandate["shown"] = json!(shown[self.dice.pick([0, 0, 0, 0, 0, 1, 1, 1, 2, 3])]);
        let constraints = &mut mandate["with"]["constraints"];
        constraints["allowed_counterparties"] = json!(["*", {"...": "$disclosure:carrier"}]);
        if !self.dice.one_in(16) {
            constraints["_sd"] = json!(["$disclosure:note"]);
        }
        if self.dice.one_in(4) {
            // The list is hidden too, so that one disclosure lies within another.
            let list = constraints["allowed_counterparties"].take();
            push(constraints, "_sd", "$disclosure:list".into());
            mandate["disclosures"]["list"] = json!(["c2FsdC00", "allowed_counterparties", list]);
            push(mandate, "shown", "list".into());
        }
    }

    /// One version of `issuer`'s list, or several. Bit 1 is the one that matters, and 6 its mirror.
    pub(super) fn status_lists(&mut self, issuer: Name) {
        for version in 0..self.dice.pick([1, 2, 2, 3]) {
            let list = json!({
                "status_list": issuer,
                "at": time(version * self.dice.pick([MINUTE, 3 * MINUTE, DAY])),
                "bytes": self.dice.pick([LIST_BYTES, LIST_BYTES, LIST_BYTES + 1]),
                "set": self.dice.pick([0, 6, version % 2]),
                "purpose": self.dice.pick(["revocation", "revocation", "suspension"]),
            });
            self.issue("status_list", list, 16);
        }
    }

    /// One of this `kind`'s own, or one that any credential can have.
    pub(super) fn credential_slip(&mut self, kind: &str) -> Value {
        let has_an_entry = if kind == "status_list" { kind } else { "status_entry" };
        let kind = self.dice.pick([kind, kind, kind, "credential", "credential", has_an_entry]);
        self.choice(kind)
    }

    /// Hands in a credential, with a slip once in so many `times`.
    pub(super) fn issue(&mut self, kind: &str, mut credential: Value, times: usize) {
        if self.dice.one_in(times) {
            overlay(&mut credential, self.credential_slip(kind));
        }
        push(&mut self.scene, "credentials", credential);
    }
}
