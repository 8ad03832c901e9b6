//! The linkage layer (§6.1): what the machines do not keep of the Objects that counted.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use indexmap::IndexMap;

use super::sources::Sources;
use crate::history::StatusChange;
use crate::machine::Ledger;
use crate::machine::deal::{Actor, Name, ObjectRef};
use crate::machine::thread::{Act, Attestation, Facts, Record, Signatory};
use crate::rules::{OtherReading, Refusal, Rule, Rulebook};
use crate::values::{Did, ObjectType};
use crate::wire::Object;

#[derive(Default)]
pub(in crate::replay) struct Links {
    /// In the order in which they opened.
    pub(in crate::replay) threads: IndexMap<Name, ThreadLinks>,
    pub(in crate::replay) counted: IndexMap<ObjectRef, Counted>,
}

pub(in crate::replay) struct ThreadLinks {
    pub(in crate::replay) suite: String,
    /// Each `object_id` that has counted, with its signers.
    used_ids: HashMap<String, BTreeSet<Actor>>,
}

pub(in crate::replay) struct Counted {
    pub(in crate::replay) thread: Name,
    pub(in crate::replay) object_type: ObjectType,
    sequence: u64,
    previous: Option<ObjectRef>,
    target: Option<ObjectRef>,
    /// The signers, and whoever accredited them.
    pub(super) vouchers: Vec<Did>,
}

/// An anchored act whose Object and credentials hold.
#[derive(Clone)]
pub(in crate::replay) struct Arrival {
    pub(in crate::replay) thread: Name,
    pub(in crate::replay) object: Rc<Object>,
    pub(in crate::replay) act: Act,
    pub(in crate::replay) warnings: BTreeSet<Rule>,
    pub(super) anchored_by: Actor,
    pub(super) has_locator: bool,
    pub(super) vouchers: Vec<Did>,
    /// If it has been held for its Principal, the record that came with it.
    pub(super) record: Option<Record>,
}

impl Links {
    pub(super) fn facts(
        &self,
        Arrival { thread, object, act, .. }: &Arrival,
        rules: &Rulebook,
    ) -> Facts {
        let in_thread =
            |named: Option<ObjectRef>| self.counted.get(&named?).filter(|it| it.thread == *thread);
        let (target, links) = (in_thread(act.body.target()), self.threads.get(thread));
        let sequence = match (act.body.target(), act.previous) {
            (Some(_), _) => target.map(|target| target.sequence),
            (None, None) if rules.reads(OtherReading::AnyFirstSequence) => None,
            (None, None) => Some(0),
            (None, previous) => in_thread(previous).map(|previous| previous.sequence + 1),
        };
        let used_by = links.and_then(|links| links.used_ids.get(object.object_id()));
        Facts {
            is_new: used_by.is_none(),
            is_new_to_signers: used_by
                .is_none_or(|all| act.signers.iter().all(|it| !all.contains(&it.id))),
            is_in_thread_suite: links.is_none_or(|links| links.suite == object.suite().id()),
            has_counted_target: in_thread(act.body.target().or(act.previous)).is_some(),
            has_right_sequence: sequence.is_none_or(|sequence| sequence == object.sequence()),
            accepted_terms: match target {
                Some(Counted { object_type: ObjectType::Accept, target, .. }) => *target,
                _ => None,
            },
            ..Facts::IN_ORDER
        }
    }

    pub(super) fn count(&mut self, Arrival { thread, object, act, vouchers, .. }: &Arrival) {
        let counted = Counted {
            thread: *thread,
            object_type: object.object_type(),
            sequence: object.sequence(),
            previous: act.previous,
            target: act.body.target(),
            vouchers: vouchers.clone(),
        };
        self.counted.insert(act.object, counted);
        let opened = || ThreadLinks { suite: object.suite().id().into(), used_ids: HashMap::new() };
        let used_ids = &mut self.threads.entry(*thread).or_insert_with(opened).used_ids;
        used_ids
            .entry(object.object_id().into())
            .or_default()
            .extend(act.signers.iter().map(|it| it.id));
    }

    /// §6.5: a chain key alone can record a transition. Only a signed Object makes it mean anything.
    pub(in crate::replay) fn require_backed(
        &self,
        change: &StatusChange,
        sources: &mut Sources<'_>,
    ) -> Result<(), Refusal> {
        let object = sources.names.object(change.object_hash);
        let backing =
            change.backed_by.and_then(|hash| self.counted.get(&sources.names.object(hash)));
        let (Some(changed), Some(backing)) = (self.counted.get(&object), backing) else {
            return sources.rules.forbid(Rule::StatusChangeBacked);
        };
        let is_backed = match (change.status.as_str(), backing.object_type) {
            ("revoked", ObjectType::Revoke) => backing.target == Some(object),
            ("superseded", ObjectType::CounterOffer | ObjectType::Amend) => {
                backing.previous == Some(object)
            }
            ("disputed", ObjectType::Dispute) | ("enforced", ObjectType::Enforce) => {
                backing.thread == changed.thread
            }
            _ => false,
        };
        sources.rules.require(Rule::StatusChangeBacked, is_backed)
    }

    pub(in crate::replay) fn attestation<'a>(
        &self,
        object: ObjectRef,
        ledger: &'a Ledger,
    ) -> Option<&'a Attestation> {
        ledger.thread(self.counted.get(&object)?.thread)?.attestation(object)
    }
}

impl Arrival {
    /// Takes those of `approvers` that are its signers' Principals as co-signers. Says whether any was.
    pub(super) fn add_principals(&mut self, approvers: impl Iterator<Item = Actor>) -> bool {
        let signers = &mut self.act.signers;
        let before = signers.len();
        for approver in approvers {
            if signers.iter().any(|signer| signer.principal() == Some(approver))
                && signers.iter().all(|signer| signer.id != approver)
            {
                signers.push(Signatory::for_itself(approver));
            }
        }
        signers.len() > before
    }

    /// §6.4: it has a locator, or every party that did not sign it has signed a receipt for it.
    pub(in crate::replay) fn was_delivered(
        &self,
        sources: &mut Sources<'_>,
        ledger: &Ledger,
    ) -> bool {
        let in_force = || Some(&ledger.thread(self.thread)?.contracting()?.terms);
        let parties =
            self.act.body.terms().or_else(in_force).into_iter().flat_map(|terms| &terms.parties);
        self.has_locator
            || !sources.rules.has(Rule::AnchorDelivered)
            || sources
                .has_receipts(&self.object, parties.copied().filter(|it| !self.act.speaks_for(*it)))
    }
}
