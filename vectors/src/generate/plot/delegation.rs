//! Agents who sign for a party, and the Principals who approve.

use serde_json::{Value, json};

use super::super::items;
use super::{DAY, HOUR, MINUTE, Name, Plot, Verb, overlay};

#[derive(Clone, Copy)]
pub(super) struct Delegation {
    pub(super) principal: Name,
    /// Who gave the Agent its mandate: the Principal, or a deputy.
    issuer: Name,
    /// The party itself, or someone who signs in its place.
    agent: Name,
    party: Name,
    /// The deal is worth more than the Agent's threshold.
    escalates: bool,
}

impl Plot<'_, '_> {
    /// Either `party` becomes an Agent of its patron, or it appoints an Agent to sign in its place.
    pub(super) fn delegate(&mut self, party: Name) {
        // A second Agent has a Principal of its own, or the same, and no deputy in between.
        let (principal, agent, deputies) = match self.delegations.is_empty() {
            true => {
                let (principal, agent) = self.dice.pick([("patron", party), (party, "broker")]);
                (principal, agent, self.dice.pick([0, 0, 1, 1, 2]))
            }
            false => (self.dice.pick(["sponsor", "patron"]), party, 0),
        };
        let escalates = self.dice.one_in(2);
        let mut constraints = self.constraints(escalates);
        let (mut issuer, mut grantor) = (principal, "from");
        for deputy in ["deputy", "stranger"].into_iter().take(deputies) {
            let allowed = !self.dice.one_in(10);
            let depth = self.dice.pick([2, 2, 2, 3, 1, 1, 0]);
            let with = json!({"sub_delegation": {"allowed": allowed, "max_depth": depth}});
            let mut theirs = constraints.clone();
            if self.dice.one_in(3) {
                theirs["escalation_threshold"] = theirs["max_value"].clone();
            }
            self.grant(issuer, deputy, json!({grantor: issuer, "with": with}), &theirs);
            (issuer, grantor) = (deputy, "parent");
        }
        if deputies > 0 && self.dice.one_in(8) {
            constraints = self.constraints(escalates);
        }
        self.grant(issuer, agent, json!({grantor: issuer}), &constraints);
        self.delegations.push(Delegation { principal, issuer, agent, party, escalates });
    }

    /// An Agent for a witness or a panellist.
    pub(super) fn appoint_a_clerk(&mut self, principal: Name) -> Name {
        let constraints = self.constraints(false);
        self.grant(principal, "clerk", json!({"from": principal}), &constraints);
        "clerk"
    }

    /// Puts the Agent in its party's place, and sometimes its Principal or a deputy beside it.
    pub(super) fn sign_by_proxy(&mut self, verb: Verb, names: &mut Vec<Name>, step: &mut Value) {
        let concerned = self.delegations.iter().find(|it| names.contains(&it.party));
        let Some(&Delegation { principal, issuer, agent, party, .. }) =
            concerned.or(self.delegations.first())
        else {
            return;
        };
        let is_personal = matches!(verb, "accept" | "approve") != self.dice.one_in(6);
        if !is_personal && !names.contains(&agent) {
            names.iter_mut().filter(|name| **name == party).for_each(|name| *name = agent);
        }
        if !names.contains(&agent) {
            if self.is_aside && self.dice.one_in(2) {
                let borrowed = json!({"mandate": format!("$mandate:{agent}")});
                let object = json!({"/signers/0/role": "agent", "/signers/0/authority": borrowed});
                overlay(step, json!({"object": object}));
            }
            return;
        }
        let cosigner = self.dice.pick([principal, issuer]);
        if !names.contains(&cosigner) && self.dice.one_in(4) {
            names.push(cosigner);
        }
        if self.dice.one_in(16) {
            step["in_person"] = agent.into();
        }
    }

    /// A Principal mostly approves what its Agent has just agreed to, if that needs it. A party may
    /// try to leave meanwhile.
    pub(super) fn approve(&mut self) {
        if let [one, other] = self.delegations[..]
            && one.principal != other.principal
            && self.dice.one_in(3)
        {
            let both = [one.principal, other.principal];
            let by = self.dice.pick([&both[..], &both, &both[..1], &both[1..]]);
            return self.act("approve", by, json!({}));
        }
        for Delegation { principal, issuer, escalates, .. } in self.delegations.clone() {
            if escalates && self.dice.one_in(6) {
                let party = self.party();
                self.aside(|plot| plot.step("terminate", &[party], json!({})));
            }
            if escalates != self.dice.one_in(8) {
                let by = if self.dice.one_in(8) { issuer } else { principal };
                self.act("approve", &[by], json!({}));
            }
        }
    }

    /// The same of any other act that its Agent has just signed, at once or much later.
    pub(super) fn approve_if_held(&mut self, verb: Verb) {
        let signers =
            self.steps.iter().rev().find_map(|step| step.get(verb)).cloned().unwrap_or_default();
        let by_agent =
            self.delegations.iter().find(|it| items(&signers).any(|name| name == it.agent));
        let is_about_terms =
            matches!(verb, "offer" | "counter_offer" | "accept" | "amend" | "memorandum");
        let can_be_held =
            !is_about_terms && !matches!(verb, "approve" | "execute" | "terminate" | "receipt");
        if let Some(&Delegation { principal, .. }) =
            by_agent.filter(|it| can_be_held && it.escalates != self.dice.one_in(6))
        {
            if self.dice.one_in(2) {
                let wait = self.dice.pick([10 * MINUTE, 10 * MINUTE, HOUR, DAY + HOUR, 40 * DAY]);
                self.put_off(verb, wait);
            }
            self.step("approve", &[principal], json!({"of": verb}));
        }
    }
}
