//! Mandates, accreditations, and the status lists behind them.

use anp_reference::ObjectType;
use serde_json::{Value, json};

use super::super::cast::{self, ACCREDITOR, AGENT, DEPUTY, Name, OUTSIDER, OWNER};
use super::super::stage::{overlaid, push};
use super::super::{items, time, uuid};
use super::deal::{ASSET, money};
use super::{DAY, MINUTE, Plot, span};

/// The number in the id of the mandate that the Principal issues. Each later link has the next.
const ROOT_MANDATE: usize = 0x10;
const ACCREDITATION: usize = 0x20;

impl Plot<'_, '_> {
    /// Either `party` becomes an Agent of its owner, or it appoints an Agent to sign in its place.
    pub(super) fn delegate(&mut self, party: Name) {
        let (principal, agent) = self.dice.pick([(OWNER, party), (OWNER, party), (party, AGENT)]);
        let chain: &[Name] = match self.dice.one_in(3) {
            true => &[principal, DEPUTY, agent],
            false => &[principal, agent],
        };
        // One credential has more ways to be wrong than a whole story has steps.
        let care = std::mem::replace(&mut self.dice.care, 24);
        let mut constraints = self.constraints();
        for (link, pair) in chain.windows(2).enumerate() {
            if link > 0 && self.dice.one_in(4) {
                constraints = self.constraints();
            }
            self.mandate(link, pair[0], pair[1], constraints.clone());
        }
        let mandate = uuid(self.dice.mostly(ROOT_MANDATE + chain.len() - 2, [ROOT_MANDATE, 0]));
        self.dice.care = care;

        self.capacities.insert(agent, json!({"role": "agent", "authority": {"mandate": mandate}}));
        self.principal = Some(principal);
        self.proxy = (agent != party).then_some((party, agent));
    }

    fn constraints(&mut self) -> Value {
        let worth = self.deal.amount(None);
        let ample = worth * 10;
        let mut actions = ObjectType::ALL.to_vec();
        if self.dice.one_in(8) {
            actions.retain(|_| self.dice.one_in(2));
        }
        let everyone = json!(cast::dids(&cast::PARTIES));
        let mut constraints = json!({
            "max_value": money(self.dice.pick([ample, ample, ample, ample, worth, worth - 1])),
            "escalation_threshold": money(self.dice.pick([ample, worth, worth + 1, 1])),
            "allowed_counterparties": self.dice.mostly(json!(["*"]), [everyone, json!([]), json!([cast::did(OUTSIDER)])]),
            "allowed_actions": actions,
        });
        match self.dice.below(8) {
            5 => {
                let pillar = self.dice.pick(["contracting", "dispute", "notarization"]);
                let cap = self.dice.pick(["max_value", "escalation_threshold"]);
                constraints["per_scope"] =
                    json!({pillar: {cap: money(self.dice.pick([1, ample * 2]))}});
            }
            6 => {
                let rate = self.dice.pick(["0.5", "1", "20"]);
                let pin = self.pin(json!({"id": "rates", "base": "EUR", "rates": {ASSET: rate}}));
                constraints["max_value"]["currency"] = "EUR".into();
                constraints["escalation_threshold"]["currency"] = "EUR".into();
                (constraints["fx_ref"], constraints["fx_hash"]) =
                    (pin["id"].clone(), pin["hash"].clone());
            }
            7 => {
                constraints["aggregate_value"] =
                    overlaid(money(worth / 2), &json!({"window": span(DAY)}))
            }
            _ => {}
        }
        constraints
    }

    fn mandate(&mut self, link: usize, issuer: Name, agent: Name, constraints: Value) {
        let id = uuid(ROOT_MANDATE + link);
        let issuer = self.dice.mostly(issuer, [OUTSIDER]);
        let every_pillar = &["contracting", "notarization", "dispute"][..];
        let mut subject = json!({
            "mandate_id": id,
            "principal": cast::did(self.dice.mostly(issuer, [OUTSIDER])),
            "agent": cast::did(self.dice.mostly(agent, [OUTSIDER])),
            "scope": self.dice.mostly(every_pillar, [&["contracting"], &["dispute"]]),
            "constraints": constraints,
            "sub_delegation": {"allowed": !self.dice.slips(), "max_depth": self.dice.mostly(1, [0])},
            "not_before": time(self.dice.mostly(0, [2 * MINUTE, DAY])),
            "expires": time(self.dice.mostly(30 * DAY, [2 * MINUTE, 10 * MINUTE])),
            "status_list": self.status_entry(issuer),
        });
        if link > 0 {
            subject["parent"] = uuid(ROOT_MANDATE + link - 1).into();
        }
        let issuer = self.dice.mostly(issuer, [OUTSIDER]);
        let mut credential = self.credential("AnpMandate", &id, issuer, subject);
        if self.dice.one_in(3) {
            self.conceal(&mut credential);
        }
        if self.dice.slips() {
            let mut namesake = credential.clone();
            namesake["claims"]["name"] = "a second edition".into();
            push(&mut self.source, "credentials", namesake);
        }
        push(&mut self.source, "credentials", credential);
    }

    /// Makes an SD-JWT of a mandate, in which one constraint and one item of a list can be hidden.
    fn conceal(&mut self, credential: &mut Value) {
        let constraints = &mut credential["claims"]["credentialSubject"]["constraints"];
        let mut disclosures = vec![
            json!(["salt-1", "aggregate_note", "hidden"]),
            json!(["salt-2", cast::did(cast::STRANGER)]),
        ];
        if !self.dice.one_in(8) {
            constraints["_sd"] = json!(["$disclosure:salt-1"]);
        }
        push(constraints, "allowed_counterparties", json!({"...": "$disclosure:salt-2"}));
        match self.dice.below(6) {
            3 => disclosures.push(disclosures[1].clone()),
            4 => drop(disclosures.remove(0)),
            5 => drop(disclosures.remove(1)),
            _ => {}
        }
        credential["disclosures"] = disclosures.into();
    }

    pub(super) fn accredit(&mut self, notary: Name) {
        let id = uuid(ACCREDITATION);
        let subject = json!({
            "id": cast::did(self.dice.pick([notary, notary, notary, notary, OUTSIDER])),
            "role": self.dice.mostly("notary", ["oracle"]),
        });
        let mut credential = self.credential("AnpRole", &id, ACCREDITOR, subject);
        credential["claims"]["validFrom"] = json!(time(0));
        credential["claims"]["validUntil"] = json!(time(self.dice.pick([DAY, DAY, DAY, 0])));
        push(&mut self.source, "credentials", credential);
        self.capacities
            .insert(notary, json!({"role": "notary", "authority": {"accreditation": id}}));
    }

    /// An entry in `issuer`'s status list, of which one version or several are handed in.
    pub(super) fn status_entry(&mut self, issuer: Name) -> String {
        let id = format!("https://status.example/{issuer}");
        let index = self.dice.pick([1, 6, 12]);
        let is_known = items(&self.source["credentials"]).any(|known| known["claims"]["id"] == id);
        let versions = if is_known { 0 } else { self.dice.pick([1, 1, 1, 2, 3]) };
        for version in 0..versions {
            let bit = match version {
                0 => self.dice.pick([0, 0, 0, 1, 6, 11]),
                _ => self.dice.pick([index, 0]),
            };
            let subject = json!({
                "type": "BitstringStatusList",
                "statusPurpose": self.dice.pick(["revocation", "revocation", "suspension"]),
                "encodedList": format!("$bits:{bit}"),
            });
            let signer = self.dice.mostly(issuer, [OUTSIDER]);
            let mut list = self.credential("BitstringStatusListCredential", &id, signer, subject);
            let date =
                version * self.dice.pick([MINUTE, 3 * MINUTE, DAY]) + self.dice.mostly(0, [DAY]);
            list["claims"]["validFrom"] = json!(time(date));
            if self.dice.slips() {
                list["claims"]["validUntil"] = json!(time(date + 4 * MINUTE));
            }
            push(&mut self.source, "credentials", list);
        }
        format!("{id}#{index}")
    }

    fn credential(&mut self, kind: &str, id: &str, issuer: Name, subject: Value) -> Value {
        let algorithm = self.dice.mostly("ML-DSA-65", ["EdDSA", "ML-DSA-44"]);
        let mut credential = json!({"header": {"alg": algorithm}, "claims": {
            "@context": ["https://www.w3.org/ns/credentials/v2"],
            "type": ["VerifiableCredential", kind],
            "id": id,
            "issuer": cast::did(issuer),
            "credentialSubject": subject,
        }});
        if self.dice.slips() {
            credential["key"] = cast::STRANGER.into();
        }
        credential
    }

    /// The Principal revokes its mandate on the ledger.
    pub(super) fn revoke_mandate(&mut self) {
        let body = json!({"revokes": format!("$token:{}", uuid(ROOT_MANDATE))});
        self.act(ObjectType::Revoke, &[self.principal.unwrap_or(OWNER)], body);
    }
}
