//! From an anchor record to an act (§6.1, §6.2), and what is kept of it once the ledger has answered.

use std::collections::HashMap;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::bodies::Bodies;
use super::criteria::Criteria;
use super::links::{Arrival, Links};
use super::mandates::{Mandates, accreditor};
use super::readings;
use super::requests::Requests;
use super::sources::Sources;
use crate::history::{History, WireRuling};
use crate::machine::deal::{Name, ObjectRef};
use crate::machine::thread::{Act, Body, Facts, Signatory};
use crate::machine::{Anchor, Ledger, Outcome};
use crate::rules::{Refusal, Rule, Rulebook};
use crate::values::{Did, Digest, ObjectType};
use crate::wire::{Authority, Object, Registry, Verifier, json};

const MEMBERS: [&str; 8] = [
    "object_hash",
    "object_type",
    "thread_ref",
    "status",
    "anchored_by",
    "timestamp",
    "locator",
    "outcome",
];

#[derive(Deserialize)]
struct WireAnchor {
    object_hash: Digest,
    object_type: ObjectType,
    thread_ref: String,
    anchored_by: Did,
    locator: Option<String>,
    outcome: Option<Value>,
}

pub(in crate::replay) struct Lowering<'a> {
    pub(in crate::replay) sources: Sources<'a>,
    pub(in crate::replay) links: Links,
    pub(in crate::replay) bodies: Bodies,
    pub(in crate::replay) mandates: Mandates,
    requests: Requests,
    /// Acts that would take effect at once, and so wait outside their Threads until their Principals
    /// approve (§5.3). They move no head and open no window.
    held: HashMap<ObjectRef, Arrival>,
}

/// An anchor on its way to the ledger.
pub(in crate::replay) struct Lowered {
    object: Option<Rc<Object>>,
    /// `None` if it is no act in any Thread, as the revoke of a mandate is not.
    arrival: Result<Option<Arrival>, Refusal>,
    /// The approve for whose sake `arrival`, which was held, is tried again.
    approve: Option<Arrival>,
}

/// What came of an anchor.
#[derive(Default)]
pub(in crate::replay) struct Anchored {
    /// Its Object, if that could be produced and its signatures hold.
    pub(in crate::replay) object: Option<Rc<Object>>,
    /// The acts that counted: its own last, after any that it has approved.
    pub(in crate::replay) counted: Vec<Arrival>,
}

impl<'a> Lowering<'a> {
    pub(in crate::replay) fn new(
        history: &'a History,
        rules: &'a Rulebook,
        verifier: &'a mut Verifier,
    ) -> Self {
        let (links, bodies, mandates, requests, held) = Default::default();
        Self {
            sources: Sources::new(history, rules, verifier),
            links,
            bodies,
            mandates,
            requests,
            held,
        }
    }

    pub(in crate::replay) fn criteria<'b>(&'b mut self, ledger: &'b Ledger) -> Criteria<'b, 'a> {
        Criteria {
            sources: &mut self.sources,
            links: &self.links,
            requests: &self.requests,
            ledger,
        }
    }

    pub(in crate::replay) fn anchor(
        &mut self,
        record: &Value,
        ledger: &Ledger,
    ) -> (Anchor, Lowered) {
        let mut anchor = Anchor { thread: Name(0), ruling: None, act: None };
        if record.get("object_type").is_some_and(|object_type| object_type == "rule")
            && let Ok(ruling) = WireRuling::deserialize(record)
        {
            anchor = ruling.lower(&mut self.sources.names);
        }
        let mut lowered = Lowered { object: None, arrival: Ok(None), approve: None };
        lowered.arrival = self.lower(record, &mut anchor, &mut lowered, ledger);
        (anchor, lowered)
    }

    fn lower(
        &mut self,
        record: &Value,
        anchor: &mut Anchor,
        lowered: &mut Lowered,
        ledger: &Ledger,
    ) -> Result<Option<Arrival>, Refusal> {
        let rules = self.sources.rules;
        let wire = read_anchor(record, rules)?;
        let object = lowered.object.insert(self.sources.verified(wire.object_hash)?);
        require_agreement(&wire, object, rules)?;
        if self.mandates.revoke(&mut self.sources, object)? {
            return Ok(None);
        }
        let Some(mut arrival) = self.arrival(&wire, object)? else { return Ok(None) };
        if let Some(held) = self.approved_by(&arrival)? {
            lowered.approve = Some(std::mem::replace(&mut arrival, held));
        }
        readings::apply(&mut arrival, self.criteria(ledger))?;

        let Self { sources, links, requests, .. } = self;
        let facts = Facts {
            designated: requests.designated(&arrival.act, sources, links, ledger),
            was_held: lowered.approve.is_some(),
            record: arrival.record.clone(),
            ..links.facts(&arrival, rules)
        };
        let mut act = arrival.act.clone();
        if let Some(completed) = requests.with_requested_quorum(&arrival, sources, links, ledger) {
            act.body = completed;
        }
        (anchor.thread, anchor.act) = (arrival.thread, Some((act, facts)));
        Ok(Some(arrival))
    }

    /// What `object` says, and by what authority. `None` for a receipt.
    fn arrival(
        &mut self,
        anchor: &WireAnchor,
        object: &Rc<Object>,
    ) -> Result<Option<Arrival>, Refusal> {
        let sources = &mut self.sources;
        let Some((body, mut warnings)) = self.bodies.read(sources, object)? else {
            return Ok(None);
        };
        let mut vouchers = Vec::from_iter(object.signers().iter().map(|signer| signer.did.clone()));
        let mut signers = Vec::new();
        for (index, signer) in object.signers().iter().enumerate() {
            let mut signatory = Signatory::for_itself(sources.names.actor(&signer.did));
            let outcome = match &signer.authority {
                Some(Authority::Mandate(id)) => {
                    let chain = self.mandates.chain(sources, id, &signer.did, &mut warnings);
                    chain.map(|chain| signatory.chain = chain)
                }
                Some(Authority::Accreditation(id)) => {
                    accreditor(sources, id, signer).map(|it| vouchers.push(it))
                }
                None => Ok(()),
            };
            match outcome {
                Err(refusal) if sources.rules.has(refusal.rule()) => {
                    return Err(refusal.at(format!("/signers/{index}/authority")));
                }
                _ => signers.push(signatory),
            }
        }

        let names = &mut sources.names;
        let previous = object.previous_hash().map(|hash| names.object(hash));
        Ok(Some(Arrival {
            act: Act { object: names.object(object.hash()), previous, signers, body },
            thread: names.name(object.thread_ref()),
            anchored_by: names.actor(&anchor.anchored_by),
            has_locator: anchor.locator.is_some(),
            object: object.clone(),
            vouchers,
            warnings,
            record: None,
        }))
    }

    /// If `approve` is for an act that is held: that act, with the approvers as its co-signers.
    fn approved_by(&self, approve: &Arrival) -> Result<Option<Arrival>, Refusal> {
        let Body::Approve { target } = approve.act.body else { return Ok(None) };
        let Some(held) =
            self.held.get(&target).filter(|_| !self.links.counted.contains_key(&target))
        else {
            return Ok(None);
        };
        let (rules, object, mut held) = (self.sources.rules, &approve.object, held.clone());
        Refusal::unless(Rule::AttachmentTarget, approve.thread == held.thread)?;
        rules.require(Rule::ObjectOnce, self.links.facts(approve, rules).is_new)?;
        rules.require(Rule::ThreadOneSuite, object.suite() == held.object.suite())?;
        rules.require(Rule::AttachmentSequence, object.sequence() == held.object.sequence())?;
        let approvers = approve.act.signers.iter().map(|signer| signer.id);
        rules.require(Rule::ApproveByPrincipal, held.add_principals(approvers))?;
        Ok(Some(held))
    }

    /// Keeps what later entries will need of this one, and says whether it counted.
    pub(in crate::replay) fn note(
        &mut self,
        Lowered { object, arrival, approve }: Lowered,
        anchor: Anchor,
        outcome: &Outcome,
    ) -> (Result<(), Refusal>, Anchored) {
        let mut anchored = Anchored { object, counted: Vec::new() };
        let (Ok(Some(mut arrival)), Some((_, facts)), Some(verdict)) =
            (arrival.clone(), anchor.act, &outcome.act)
        else {
            return (arrival.map(drop), anchored);
        };
        let (object, rules) = (arrival.act.object, self.sources.rules);
        let lacks_principal = verdict.as_ref().is_err_and(|it| it.rule() == Rule::MandateCosigned);
        match verdict {
            Ok(()) => {
                if let Body::Revoke { target } = arrival.act.body {
                    let revokers =
                        facts.designated.iter().filter_map(|it| self.sources.names.did(*it));
                    self.requests.note_withdrawal(target, revokers.cloned());
                }
                self.held.remove(&object);
                anchored.counted.push(arrival);
            }
            Err(_) if lacks_principal && approve.is_some() => _ = self.held.insert(object, arrival),
            Err(refusal) if lacks_principal && rules.has(Rule::ApproveAnyAct) => {
                arrival.record.clone_from(&outcome.record);
                self.held.entry(object).or_insert(arrival);
                return (
                    Err(refusal.clone().because("it waits for an approve by the Principal")),
                    anchored,
                );
            }
            Err(refusal) => return (Err(refusal.clone()), anchored),
        }
        anchored.counted.extend(approve);
        for arrival in &anchored.counted {
            self.links.count(arrival);
            self.requests.note(&mut self.sources, arrival);
        }
        (Ok(()), anchored)
    }
}

/// §6.2: a record carries no payload.
fn read_anchor(record: &Value, rules: &Rulebook) -> Result<WireAnchor, Refusal> {
    let members = record.as_object().into_iter().flatten();
    let (known, extra): (Map<_, _>, Map<_, _>) = members
        .map(|(name, value)| (name.clone(), value.clone()))
        .partition(|(name, _)| MEMBERS.contains(&name.as_str()));
    rules.require(Rule::AnchorNoPayload, extra.is_empty()).map_err(|refusal| {
        refusal.because(format!("it also has {:?}", extra.keys().collect::<Vec<_>>()))
    })?;
    let known = Value::from(known);
    Registry::standard()?.validate("v0.3/anchor.json", &known, Rule::AnchorShape)?;
    let anchor: WireAnchor = json::typed(known, Rule::AnchorShape)?;
    rules.require(
        Rule::AnchorNoPayload,
        anchor.outcome.is_none() || anchor.object_type == ObjectType::Enforce,
    )?;
    Ok(anchor)
}

fn require_agreement(
    anchor: &WireAnchor,
    object: &Object,
    rules: &Rulebook,
) -> Result<(), Refusal> {
    let require = |place, agrees| {
        rules.require(Rule::AnchorAgrees, agrees).map_err(|refusal| refusal.at(place))
    };
    require("/object_type", anchor.object_type == object.object_type())?;
    require("/thread_ref", anchor.thread_ref == object.thread_ref())?;
    require(
        "/outcome",
        object.object_type() != ObjectType::Enforce
            || anchor.outcome.as_ref() == object.body().get("outcome"),
    )
}
