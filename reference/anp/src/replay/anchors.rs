//! From an anchor record to a counted act (§6.1, §6.2).

use std::collections::BTreeSet;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Chain, Counted, EntryReport, Moment, Replayer};
use crate::machine::{self, Act, Actor, Deed, Facts, Name, ObjectRef, Record, Signatory};
use crate::{
    Authority, Did, Digest, Object, ObjectType, OtherReading, Refusal, Registry, Rule, json,
};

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
struct Anchor {
    object_hash: Digest,
    object_type: ObjectType,
    thread_ref: String,
    anchored_by: Did,
    locator: Option<String>,
    outcome: Option<Value>,
}

/// An anchored act whose Object and credentials hold, and that has yet to be admitted to its Thread.
#[derive(Clone)]
pub(super) struct Arrival {
    pub(super) thread: Name,
    pub(super) object: Rc<Object>,
    pub(super) act: Act,
    pub(super) anchored_by: Actor,
    pub(super) has_locator: bool,
    call: Option<Record>,
    vouchers: Vec<Did>,
    warnings: BTreeSet<Rule>,
}

impl Replayer<'_> {
    pub(super) fn anchor(
        &mut self,
        record: &Value,
        call: Option<Record>,
        moment: &mut Moment,
    ) -> EntryReport {
        let accepted = call.as_ref().map(|call| call.stake.is_ok());
        let text = |name| record.get(name).and_then(Value::as_str).unwrap_or_default();
        let with_call =
            call.as_ref().map(|_| format!(", with {}", moment.what)).unwrap_or_default();
        moment.what = format!("{} anchored by {}", text("object_type"), text("anchored_by"));
        moment.thread_ref = Some(text("thread_ref").into());

        let mut report = match self.count(record, call, moment) {
            Ok(report) => report,
            Err(refusal) if !self.rules.has(refusal.rule()) => EntryReport::of(Ok(())),
            // Only another reading refuses an assert for its criteria.
            Err(refusal) if refusal.rule() == Rule::CriterionStanding => {
                EntryReport { criteria_met: Some(false), ..EntryReport::of(Err(refusal)) }
            }
            Err(refusal) => EntryReport::of(Err(refusal)),
        };
        moment.what += &with_call;
        report.accepted = accepted;
        report
    }

    fn count(
        &mut self,
        record: &Value,
        call: Option<Record>,
        moment: &mut Moment,
    ) -> Result<EntryReport, Refusal> {
        let anchor = self.read_anchor(record)?;
        let object = self.objects.verified(anchor.object_hash, self.now, &mut self.keyring);
        let object = object.inspect_err(|_| self.miss(&anchor))?;
        moment.what = self.tell_object(&object);
        self.require_agreement(&anchor, &object)?;
        if self.revoke_mandate(&object)? {
            return Ok(EntryReport::of(Ok(())));
        }

        let Some((deed, mut warnings)) = self.deed(&object)? else {
            return Ok(EntryReport::of(Ok(())));
        };
        let mut vouchers: Vec<_> =
            object.signers().iter().map(|signer| signer.did.clone()).collect();
        let mut signers = Vec::new();
        for (index, signer) in object.signers().iter().enumerate() {
            let mut signatory = Signatory::for_itself(self.names.actor(&signer.did));
            let outcome = match &signer.authority {
                Some(Authority::Mandate(id)) => {
                    self.chain(id, &signer.did, &mut warnings).map(|chain| signatory.chain = chain)
                }
                Some(Authority::Accreditation(id)) => {
                    self.accreditor(id, signer).map(|issuer| vouchers.push(issuer))
                }
                None => Ok(()),
            };
            match outcome {
                Err(refusal) if self.rules.has(refusal.rule()) => {
                    return Err(refusal.at(format!("/signers/{index}/authority")));
                }
                _ => signers.push(signatory),
            }
        }

        let previous = object.previous_hash().map(|hash| self.names.object(hash));
        let act = Act { object: self.names.object(object.hash()), previous, signers, deed };
        let arrival = Arrival {
            thread: self.names.name(object.thread_ref()),
            anchored_by: self.names.actor(&anchor.anchored_by),
            has_locator: anchor.locator.is_some(),
            object,
            act,
            call,
            vouchers,
            warnings,
        };
        if let Deed::Approve { target } = arrival.act.deed
            && let Some(held) =
                self.held.get(&target).filter(|_| !self.counted.contains_key(&target))
        {
            return self.approve_held(&arrival, held.clone(), moment);
        }
        self.enter_or_hold(arrival, moment)
    }

    pub(super) fn enter(
        &mut self,
        arrival: &mut Arrival,
        moment: &mut Moment,
    ) -> Result<EntryReport, Refusal> {
        self.advance(arrival.thread);
        self.apply_readings(arrival)?;
        self.admit(arrival)?;
        Ok(self.note_counted(arrival, moment))
    }

    pub(super) fn note_counted(&mut self, arrival: &Arrival, moment: &mut Moment) -> EntryReport {
        let Arrival { thread: name, ref object, ref act, ref warnings, .. } = *arrival;
        let counted = Counted {
            thread: name,
            object_type: object.object_type(),
            sequence: object.sequence(),
            previous: act.previous,
            target: act.deed.target(),
            vouchers: arrival.vouchers.clone(),
        };
        self.counted.insert(act.object, counted);
        if let Some(chain) = self.threads.get_mut(&name) {
            let signers = act.signers.iter().map(|signer| signer.id);
            chain.used_ids.entry(object.object_id().into()).or_default().extend(signers);
            chain.warnings.extend(warnings);
            if let Deed::Enforce { escrow, .. } = act.deed {
                chain.enforced_on = Some(escrow);
            }
        }
        if matches!(act.deed, Deed::Attest(_) | Deed::Dispute { .. }) {
            self.drawing.insert(name);
        }
        if act.deed.terms().is_some() {
            self.note_requests(name, act.object, object);
        }
        self.observe(name);
        self.note_commitments(name, object, act);
        self.place(name, moment);
        EntryReport {
            delivered: Some(arrival.has_locator || self.was_delivered(name, object, act)),
            criteria_met: self.judge_assert(name, object, &act.deed),
            warnings: warnings.iter().copied().collect(),
            ..EntryReport::of(Ok(()))
        }
    }

    fn miss(&mut self, anchor: &Anchor) {
        let (name, by) =
            (self.names.name(&anchor.thread_ref), self.names.actor(&anchor.anchored_by));
        let thread = self.threads.get_mut(&name).and_then(|chain| chain.thread.as_mut());
        thread.into_iter().for_each(|thread| thread.miss(by, self.rules));
    }

    /// §6.2: a record carries no payload.
    fn read_anchor(&self, record: &Value) -> Result<Anchor, Refusal> {
        let members = record.as_object().into_iter().flatten();
        let (known, extra): (Map<_, _>, Map<_, _>) = members
            .map(|(name, value)| (name.clone(), value.clone()))
            .partition(|(name, _)| MEMBERS.contains(&name.as_str()));
        self.rules.require(Rule::AnchorNoPayload, extra.is_empty()).map_err(|refusal| {
            refusal.because(format!("it also has {:?}", extra.keys().collect::<Vec<_>>()))
        })?;
        let known = Value::from(known);
        Registry::standard()?.validate("v0.3/anchor.json", &known, Rule::AnchorShape)?;
        let anchor: Anchor = json::typed(known, Rule::AnchorShape)?;
        self.rules.require(
            Rule::AnchorNoPayload,
            anchor.outcome.is_none() || anchor.object_type == ObjectType::Enforce,
        )?;
        Ok(anchor)
    }

    fn require_agreement(&self, anchor: &Anchor, object: &Object) -> Result<(), Refusal> {
        let require = |place, agrees| {
            self.rules.require(Rule::AnchorAgrees, agrees).map_err(|refusal| refusal.at(place))
        };
        require("/object_type", anchor.object_type == object.object_type())?;
        require("/thread_ref", anchor.thread_ref == object.thread_ref())?;
        require(
            "/outcome",
            object.object_type() != ObjectType::Enforce
                || anchor.outcome.as_ref() == object.body().get("outcome"),
        )
    }

    /// Gathers what the linkage layer knows, and lets the rules decide.
    fn admit(&mut self, arrival: &Arrival) -> Result<(), Refusal> {
        let Arrival { thread: name, ref object, ref act, anchored_by, .. } = *arrival;
        let designated = self.designated(act);
        let with_quorum = self.with_requested_quorum(act, object, &arrival.vouchers);
        let in_thread = |named: Option<ObjectRef>| {
            self.counted.get(&named?).filter(|counted| counted.thread == name)
        };
        let (target, chain) = (in_thread(act.deed.target()), self.threads.get(&name));
        let sequence = match (act.deed.target(), act.previous) {
            (Some(_), _) => target.map(|target| target.sequence),
            (None, None) if self.rules.reads(OtherReading::AnyFirstSequence) => None,
            (None, None) => Some(0),
            (None, previous) => in_thread(previous).map(|previous| previous.sequence + 1),
        };
        let signers = act.signers.iter().map(|signer| signer.id);
        let used_by = chain.and_then(|chain| chain.used_ids.get(object.object_id()));
        let facts = Facts {
            is_available: true,
            is_new: used_by.is_none(),
            is_new_to_signers: used_by
                .is_none_or(|used_by| signers.clone().all(|signer| !used_by.contains(&signer))),
            is_in_thread_suite: chain.is_none_or(|chain| chain.suite == object.suite().id()),
            has_counted_target: in_thread(act.deed.target().or(act.previous)).is_some(),
            has_right_sequence: sequence.is_none_or(|sequence| sequence == object.sequence()),
            anchored_by: Some(anchored_by),
            designated,
            record: arrival.call.clone(),
        };
        // To approve an accept is to approve the terms that it accepted.
        let accepted = target
            .filter(|target| target.object_type == ObjectType::Accept)
            .and_then(|accept| accept.target);
        let approval = accepted.filter(|_| matches!(act.deed, Deed::Approve { .. }));
        let deed = approval.map(|target| Deed::Approve { target }).or(with_quorum);
        let completed = deed.map(|deed| Act { deed, ..act.clone() });

        let mut thread = self.threads.get_mut(&name).and_then(|chain| chain.thread.take());
        let outcome = machine::admit(
            &mut thread,
            completed.as_ref().unwrap_or(act),
            &facts,
            self.now,
            self.rules,
        );
        if thread.is_some() {
            let opened = || Chain {
                thread: None,
                suite: object.suite().id().into(),
                used_ids: Default::default(),
                warnings: BTreeSet::new(),
                enforced_on: None,
            };
            self.threads.entry(name).or_insert_with(opened).thread = thread;
        }
        if let (Ok(()), Deed::Revoke { target }) = (&outcome, &act.deed) {
            self.note_withdrawal(*target, &facts.designated);
        }
        outcome
    }

    /// §6.4: every party that did not sign the Object has signed a receipt for it.
    pub(super) fn was_delivered(&mut self, name: Name, object: &Object, act: &Act) -> bool {
        let mut holders = BTreeSet::new();
        for hash in self.objects.receipts_for(object.hash()) {
            let receipt = self.objects.verified(hash, self.now, &mut self.keyring).ok();
            let receipt = receipt.filter(|receipt| receipt.thread_ref() == object.thread_ref());
            holders.extend(
                receipt
                    .iter()
                    .flat_map(|receipt| receipt.signers())
                    .map(|signer| self.names.actor(&signer.did)),
            );
        }
        let terms = act
            .deed
            .terms()
            .or(self.thread(name).and_then(|thread| Some(&thread.contract()?.terms)));
        let mut parties = terms.into_iter().flat_map(|terms| &terms.parties);
        !self.rules.has(Rule::AnchorDelivered)
            || parties.all(|party| holders.contains(party) || act.speaks_for(*party))
    }
}
