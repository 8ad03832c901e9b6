//! A request for an adapter, and what the adapter must have declared to be asked it.

use std::collections::BTreeSet;

use anp_harness::Hello;
use anp_reference::{Bytes, Capability, ObjectType, Suite, json as strict};
use serde::Deserialize;
use serde_json::Value;

use super::items;
use crate::cast;
use crate::exchange::ADAPTER_DID;

/// A method of the harness, and its params.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    /// Its name.
    pub method: &'static str,
    /// Its params.
    pub params: Value,
}
use crate::features::Features;

/// Capabilities and suites: those that an adapter has, or those that a request needs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Repertoire {
    /// The capabilities.
    pub capabilities: BTreeSet<Capability>,
    /// The ids of the suites.
    pub suites: BTreeSet<String>,
    /// The features that an adapter has left undeclared.
    pub unbuilt: Features,
}

impl Repertoire {
    /// All that `hello` declares.
    pub fn of(hello: &Hello) -> Self {
        Self {
            capabilities: hello.capabilities.iter().filter_map(|name| name.parse().ok()).collect(),
            suites: hello.suites.iter().cloned().collect(),
            unbuilt: Features::ALL.without(Features::declared(hello)),
        }
    }

    /// Whether it has everything that `other` has.
    pub fn covers(&self, other: &Self) -> bool {
        self.capabilities.is_superset(&other.capabilities) && self.suites.is_superset(&other.suites)
    }

    /// Whether an adapter that has it can be asked `request`.
    pub fn admits(&self, request: &Request) -> bool {
        let built = Features::ALL.without(self.unbuilt);
        self.covers(&request.needs())
            && (self.unbuilt.is_empty()
                || built.covers(Features::needed(&request.params, &Value::Null, &[])))
    }

    pub(super) fn has(&self, capability: Capability) -> bool {
        self.capabilities.contains(&capability)
    }

    fn need(&mut self, capability: Capability, is_needed: bool) {
        self.capabilities.extend(is_needed.then_some(capability));
    }

    /// A suite that nobody has registered is needed by nobody, since everyone refuses it.
    fn need_suite(&mut self, id: &Value) {
        let suite = id.as_str().and_then(|id| Suite::named(id).ok());
        self.suites.extend(suite.map(|suite| suite.id().to_owned()));
    }

    fn need_for_act(&mut self, object_type: &Value) {
        use ObjectType::*;
        let needed: &[_] = match ObjectType::deserialize(object_type) {
            Ok(Attest | Witness) => &[Capability::Notarization],
            Ok(Assert | Settle | Dispute | Evidence | Rule | Appeal | Enforce) => {
                &[Capability::Contracting, Capability::Settlement, Capability::Dispute]
            }
            Ok(Approve) => &[Capability::Contracting, Capability::Mandates],
            Ok(Revoke | Receipt) | Err(_) => &[],
            Ok(_) => &[Capability::Contracting],
        };
        self.capabilities.extend(needed);
    }

    fn need_for_object(&mut self, object: &Value) {
        self.need_for_act(&object["type"]);
        let delegates = items(&object["signers"]).any(|signer| signer.get("authority").is_some());
        self.need(Capability::Mandates, delegates || object["body"].get("status_list").is_some());
        let clause = &object["body"]["terms"]["dispute"];
        self.need(Capability::SmallClaims, clause.get("split").is_some());
    }

    fn need_for_call(&mut self, call: &Value) {
        self.need(Capability::Settlement, true);
        let is_small = call["conditions"].get("split").is_some();
        self.need(Capability::SmallClaims, is_small || call["outcome"]["basis"] == "formula_split");
    }
}

impl Request {
    /// Every text under test in it: its input, its Object, or the Objects of its History.
    pub fn texts(&self) -> impl Iterator<Item = Bytes> {
        let lone = ["input", "object"].into_iter().filter_map(|name| self.params.get(name));
        lone.chain(items(&self.params["objects"])).filter_map(|text| Bytes::deserialize(text).ok())
    }

    /// For `sign`: the names of those who sign beside the adapter. `None` unless it is a signer.
    pub fn cosigners(&self) -> Option<Vec<String>> {
        let object = strict::parse(self.texts().next()?.as_ref()).ok()?;
        let dids = items(&object["signers"]).filter_map(|signer| signer["did"].as_str());
        let (own, others): (Vec<_>, Vec<_>) = dids.partition(|did| *did == ADAPTER_DID);
        own.first()?;
        Some(others.into_iter().map(|did| cast::name_in(did).into()).collect())
    }

    /// What an adapter must have declared. It is read off the request, whatever made that.
    pub fn needs(&self) -> Repertoire {
        let mut needs = Repertoire::default();
        let objects = self.texts().filter_map(|text| strict::parse(text.as_ref()).ok());
        match self.method {
            "verify" => {
                needs.need(Capability::Envelope, true);
                objects.for_each(|object| needs.need_suite(&object["suite"]));
            }
            "sign" => {
                needs.need(Capability::Signing, true);
                objects.for_each(|object| needs.need_suite(&object["suite"]));
            }
            "verify_attestation" | "verify_log" | "score" | "rank_sources" => {
                needs.need(Capability::Reputation, true);
            }
            "negotiate" | "respond" => needs.need(Capability::Negotiation, true),
            "settle" => {
                needs.need(Capability::Settlement, true);
                items(&self.params["calls"]).for_each(|call| needs.need_for_call(call));
            }
            "replay" => {
                for object in objects {
                    needs.need_suite(&object["suite"]);
                    needs.need_for_object(&object);
                }
                for entry in items(&self.params["ledger"]) {
                    needs.need_for_act(&entry["anchor"]["object_type"]);
                    entry.get("call").into_iter().for_each(|call| needs.need_for_call(call));
                }
                needs.need(Capability::Mandates, self.params.get("credentials").is_some());
                needs.need(Capability::Contracting, !needs.has(Capability::Notarization));
            }
            _ => {
                needs.need(Capability::Canonicalization, true);
                needs.need_suite(&self.params["suite"]);
            }
        }
        needs
    }
}
