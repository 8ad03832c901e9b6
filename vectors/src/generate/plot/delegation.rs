//! Mandates, and the status lists behind them.

use anp_reference::ObjectType;
use serde_json::{Value, json};

use super::super::{items, push, time};
use super::{DAY, HOUR, MINUTE, Name, Plot, Verb, money, overlay};

#[derive(Clone, Copy)]
pub(super) struct Delegation {
    pub(super) principal: Name,
    /// The party itself, or someone who signs in its place.
    agent: Name,
    party: Name,
}

impl Plot<'_, '_> {
    /// Either `party` becomes an Agent of its patron, or it appoints an Agent to sign in its place.
    pub(super) fn delegate(&mut self, party: Name) {
        // A second Agent has a Principal of its own, or the same.
        let is_second = !self.delegations.is_empty();
        let (principal, agent) = match is_second {
            true => (self.dice.pick(["sponsor", "sponsor", "patron"]), party),
            false => self.dice.pick([("patron", party), ("patron", party), (party, "broker")]),
        };
        let mut constraints = self.constraints();
        let mut mandate = json!({"mandate": agent, "from": principal, "name": "mandate"});
        if !is_second && self.dice.one_in(3) {
            mandate["mandate"] = "deputy".into();
            let depth = self.dice.pick([1, 2]);
            mandate["with"] = json!({"sub_delegation": {"allowed": true, "max_depth": depth}});
            self.mandate(mandate, principal, constraints.clone());
            let mut parent = "deputy";
            if self.dice.one_in(4) {
                let with = json!({"sub_delegation": {"allowed": true, "max_depth": 1}});
                let middle = json!({"mandate": "stranger", "parent": parent, "with": with});
                self.mandate(middle, parent, constraints.clone());
                parent = "stranger";
            }
            if self.dice.one_in(4) {
                constraints = self.constraints();
            }
            self.mandate(json!({"mandate": agent, "parent": parent}), parent, constraints);
        } else {
            self.mandate(mandate, principal, constraints);
        }
        self.delegations.push(Delegation { principal, agent, party });
    }

    /// Puts the Agent in its party's place, and sometimes its Principal beside it.
    pub(super) fn sign_by_proxy(&mut self, verb: Verb, names: &mut Vec<Name>, step: &mut Value) {
        let concerned = self.delegations.iter().find(|it| names.contains(&it.party));
        let Some(&Delegation { principal, agent, party }) = concerned.or(self.delegations.first())
        else {
            return;
        };
        let is_personal = matches!(verb, "accept" | "approve") != self.dice.one_in(6);
        if !is_personal && !names.contains(&agent) {
            names.iter_mut().filter(|name| **name == party).for_each(|name| *name = agent);
        }
        if names.contains(&agent) && !names.contains(&principal) && self.dice.one_in(5) {
            names.push(principal);
        }
        if names.contains(&agent) && self.dice.one_in(12) {
            step["in_person"] = agent.into();
        }
    }

    /// If there is a Principal, it mostly approves what its Agent has just agreed to.
    pub(super) fn approve(&mut self) {
        for Delegation { principal, .. } in self.delegations.clone() {
            if !self.dice.one_in(4) {
                let by = self.dice.pick([principal, principal, principal, "deputy"]);
                self.act("approve", &[by], json!({}));
            }
        }
    }

    /// A Principal may approve any other act that its Agent has just signed, at once or much later.
    pub(super) fn approve_if_held(&mut self, verb: Verb) {
        let signers =
            self.steps.iter().rev().find_map(|step| step.get(verb)).cloned().unwrap_or_default();
        let by_agent =
            self.delegations.iter().find(|it| items(&signers).any(|name| name == it.agent));
        let can_be_held =
            !["offer", "counter_offer", "accept", "approve", "execute", "receipt"].contains(&verb);
        if let Some(&Delegation { principal, .. }) =
            by_agent.filter(|_| can_be_held && self.dice.one_in(3))
        {
            if self.dice.one_in(3) {
                let wait = self.dice.pick([10 * MINUTE, DAY + HOUR, 40 * DAY]);
                self.put_off(verb, wait);
            }
            self.step("approve", &[principal], json!({"of": verb}));
        }
    }

    fn constraints(&mut self) -> Value {
        let (worth, ample) = (self.deal.amount(None), self.deal.amount(None) * 10);
        let mut constraints = json!({
            "max_value": money(self.dice.pick([ample, ample, ample, ample, ample, worth, worth, worth - 1])),
            "escalation_threshold": money(self.dice.pick([ample, worth, worth + 1, 1])),
        });
        match self.dice.below(8) {
            3 => {
                let actions = ObjectType::ALL.iter().filter(|_| !self.dice.one_in(5));
                constraints["allowed_actions"] = json!(Vec::from_iter(actions));
            }
            4 | 5 => {
                let pillar = self.dice.pick(["contracting", "dispute", "notarization"]);
                let cap = self.dice.pick(["max_value", "escalation_threshold"]);
                constraints["per_scope"] =
                    json!({pillar: {cap: money(self.dice.pick([1, ample * 2]))}});
            }
            6 => {
                let rates = json!({"USDC.e": self.dice.pick(["0.5", "1", "20"])});
                let pin = self.pin("rates", json!({"base": "EUR", "rates": rates}));
                constraints["max_value"]["currency"] = "EUR".into();
                constraints["escalation_threshold"]["currency"] = "EUR".into();
                constraints["fx_ref"] = "rates".into();
                if self.dice.one_in(2) {
                    constraints["fx_hash"] = pin["hash"].as_str().unwrap_or("$hash:rates").into();
                }
                if self.dice.one_in(2) {
                    self.scene["artifacts"]["rival"] = json!({
                        "id": self.dice.pick(["rates", "other"]),
                        "base": self.dice.pick(["EUR", "EUR", "CHF"]),
                        "rates": {"USDC.e": self.dice.pick(["0.1", "30"])},
                    });
                }
            }
            7 => {
                constraints["aggregate_value"] = money(worth / 2);
                constraints["aggregate_value"]["window"] = "P1D".into();
            }
            _ => {}
        }
        constraints
    }

    fn mandate(&mut self, mut mandate: Value, issuer: Name, constraints: Value) {
        mandate["with"]["constraints"] = constraints;
        if self.dice.one_in(3) {
            mandate["list"] = false.into();
            self.status_lists(issuer);
        }
        if self.dice.one_in(2) {
            self.conceal(&mut mandate);
        }
        if self.dice.one_in(40) {
            let mut namesake = mandate.clone();
            namesake["claims"]["name"] = "a second edition".into();
            push(&mut self.scene, "credentials", namesake);
        }
        self.issue("mandate", mandate, 16);
    }

    /// Makes an SD-JWT of a mandate, in which one constraint and one item of a list can be hidden.
    fn conceal(&mut self, mandate: &mut Value) {
        mandate["disclosures"] =
            json!({"note": ["c2FsdC0x", "note", "hidden"], "carrier": ["c2FsdC0y", "$carrier"]});
        let shown = [&["note", "carrier"][..], &["note"], &["carrier"], &["note", "note"]];
        mandate["shown"] = json!(shown[self.dice.pick([0, 0, 0, 0, 1, 1, 2, 3])]);
        let constraints = &mut mandate["with"]["constraints"];
        constraints["allowed_counterparties"] = json!(["*", {"...": "$disclosure:carrier"}]);
        if !self.dice.one_in(8) {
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
                "bytes": self.dice.pick([16_384, 16_384, 16_385]),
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
