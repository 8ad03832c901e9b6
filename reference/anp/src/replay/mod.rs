//! Replay: one pass over the ledger, from which every Thread's state follows (§6.2).
//!
//! ```text
//! anchor → Object → act, with its signers' mandates → admit → machine → state and events
//! ```

mod accounting;
mod anchors;
mod approvals;
mod artifacts;
mod candidates;
mod criteria;
mod deeds;
mod delegation;
mod draw;
mod keyring;
mod mismatches;
mod narrative;
mod notes;
mod objects;
mod pinned_schema;
mod rates;
mod readings;
mod rehearsal;
mod report;
mod requests;
mod side_entries;
mod standings;
mod status_lists;
mod terms;
mod wallet;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

pub use accounting::Overspend;
pub(crate) use rehearsal::rehearse;
pub use report::{CriterionReport, EntryReport, Moment, Replay, ThreadReport, TrancheReport};

use crate::history::{Content, History};
use crate::machine::escrow::Operation;
use crate::machine::{Actor, Contract, Execution, Name, ObjectRef, Record, Thread};
use crate::names::Names;
use crate::settlement::{Books, WireCall, WireRuling};
use crate::{Did, Digest, ObjectType, Rule, Rulebook, Time, Verifier};
use artifacts::Artifacts;
use keyring::Keyring;
use notes::Notes;
use objects::Objects;
use wallet::Wallet;

pub(crate) struct Replayer<'a> {
    history: &'a History,
    rules: &'a Rulebook,
    /// The time of the entry in hand, and after the last one the History's `now`.
    now: Time,
    names: Names,
    keyring: Keyring<'a>,
    objects: Objects,
    deeds: HashMap<Digest, Option<deeds::Reading>>,
    artifacts: Artifacts<'a>,
    wallet: Wallet<'a>,
    delegations: delegation::Delegations,
    /// The members of each pool, which many Threads can share.
    pools: HashMap<Digest, Arc<[Actor]>>,
    books: Books,
    /// In the order in which they opened.
    threads: IndexMap<Name, Chain>,
    /// The linkage layer: what the machines do not keep of the Objects that counted.
    counted: IndexMap<ObjectRef, Counted>,
    /// Acts that wait for their Principals.
    held: HashMap<ObjectRef, anchors::Arrival>,
    requests: requests::Requests,
    /// For each escrow, the last Thread whose execute named it.
    executed_on: HashMap<Name, Name>,
    /// Threads that a beacon may concern.
    drawing: BTreeSet<Name>,
    /// The opening of each commitment, by the commitment.
    openings: HashMap<Digest, usize>,
    commitments: Vec<accounting::Commitment>,
    timeline: Vec<Moment>,
    notes: Notes,
}

struct Chain {
    thread: Option<Thread>,
    suite: String,
    /// Each `object_id` that has counted, with its signers.
    used_ids: HashMap<String, BTreeSet<Actor>>,
    warnings: BTreeSet<Rule>,
    /// The escrow of its last counted enforce.
    enforced_on: Option<Name>,
}

struct Counted {
    thread: Name,
    object_type: ObjectType,
    sequence: u64,
    previous: Option<ObjectRef>,
    target: Option<ObjectRef>,
    /// The signers, and whoever accredited them.
    vouchers: Vec<Did>,
}

impl<'a> Replayer<'a> {
    pub(crate) fn new(
        history: &'a History,
        rules: &'a Rulebook,
        verifier: &'a mut Verifier,
    ) -> Self {
        let parts = &history.parts;
        let mut keyring = Keyring::new(parts, rules, verifier);
        let objects = Objects::new(&parts.objects, rules);
        let wallet = Wallet::new(&parts.credentials, objects.status_entries(), &mut keyring, rules);
        Self {
            history,
            rules,
            now: parts.now,
            names: Names::default(),
            keyring,
            objects,
            artifacts: Artifacts::new(&parts.artifacts),
            wallet,
            delegations: Default::default(),
            pools: HashMap::new(),
            books: Books::new(history.profile.as_ref()),
            threads: IndexMap::new(),
            counted: IndexMap::new(),
            held: HashMap::new(),
            requests: Default::default(),
            executed_on: HashMap::new(),
            drawing: BTreeSet::new(),
            openings: side_entries::commitments_of(&parts.openings),
            deeds: HashMap::new(),
            commitments: Vec::new(),
            timeline: Vec::new(),
            notes: Notes::default(),
        }
    }

    pub(crate) fn run(mut self) -> Replay {
        let parts = &self.history.parts;
        let mut entries = Vec::with_capacity(parts.ledger.len());
        for (index, entry) in parts.ledger.iter().enumerate() {
            self.now = entry.time;
            let mut moment = Moment::of_entry(index, entry.time);
            entries.push(match &entry.content {
                Content::Anchor { record, call } => {
                    self.show_ruling(record);
                    let called = call.as_ref().map(|call| self.call(call, &mut moment));
                    let mut report = self.anchor(record, called.clone(), &mut moment);
                    report.refusal =
                        report.refusal.map(|refusal| self.with_values(record, refusal));
                    let is_its_own = matches!(
                        record.get("object_type").and_then(Value::as_str),
                        Some("assert" | "dispute" | "enforce")
                    );
                    if let Some(called) = called.filter(|_| !(report.counted && is_its_own)) {
                        self.flag_divergence(&called, &mut moment);
                    }
                    report
                }
                Content::Call(call) => {
                    let called = self.call(call, &mut moment);
                    self.flag_divergence(&called, &mut moment);
                    EntryReport::of(called.stake.map(drop))
                }
                Content::Status(change) => EntryReport::of(self.status_change(change, &mut moment)),
                Content::Commitment(commitment) => {
                    EntryReport::of(self.commitment(*commitment, &mut moment))
                }
                Content::Beacon(value) => self.beacon(value, &mut moment),
            });
            self.timeline.push(moment);
        }
        self.now = parts.now;
        self.conclude(entries)
    }

    /// The contract sees a ruling's anchor, whether or not it counts.
    fn show_ruling(&mut self, record: &Value) {
        if record.get("object_type").is_some_and(|object_type| object_type == "rule")
            && let Ok(ruling) = WireRuling::deserialize(record)
        {
            ruling.tell(&mut self.books.contract, &mut self.names);
        }
    }

    /// The contract acts on a call whatever a verifier makes of it.
    fn call(&mut self, wire: &WireCall, moment: &mut Moment) -> Record {
        let call = wire.lower(&mut self.names);
        if self.rules.has_repairs() {
            self.brief(call.escrow);
        }
        let outcome = self.books.call(&call, self.now, self.rules);
        moment.what = format!("{} by {} on {}", wire.method_name(), wire.sender, wire.escrow_id);

        let opening =
            self.books.contract.escrows.get(&call.escrow).map(|escrow| escrow.opening.clone());
        if let (Some(opening), Ok((_, events))) = (&opening, &outcome) {
            moment
                .effects
                .extend(events.iter().map(|event| self.tell_payment(event, opening.asset)));
        }
        let threads = self
            .executed_on
            .get(&call.escrow)
            .copied()
            .into_iter()
            .chain(opening.map(|opening| opening.thread));
        for name in threads.collect::<BTreeSet<_>>() {
            self.advance(name);
            self.observe(name);
            self.place(name, moment);
        }
        Record { call, stake: outcome.map(|(staked, _)| staked) }
    }

    /// The contract cannot see an Object, so a call with nothing valid behind it can still run out a
    /// window and move money. A party that reads only the Thread's state would never know.
    fn flag_divergence(&mut self, record: &Record, moment: &mut Moment) {
        let Record { call, stake } = record;
        let is_recorded = matches!(
            call.operation,
            Operation::Assert { .. } | Operation::Dispute { .. } | Operation::Settle(_)
        );
        let opened_for =
            self.books.contract.escrows.get(&call.escrow).map(|escrow| escrow.opening.thread);
        if is_recorded && stake.is_ok() && self.rules.has(Rule::ContractDiverged) {
            let is_executed = self.executed_on.contains_key(&call.escrow);
            let detail = match opened_for.and_then(|name| self.threads.get_mut(&name)) {
                Some(chain) if is_executed => {
                    chain.warnings.insert(Rule::ContractDiverged);
                    "the contract took this call, and no counted Object stands behind it"
                }
                _ => "the contract took this call on an escrow that no execute names",
            };
            let place = format!("/ledger/{}", moment.entry.unwrap_or_default());
            self.notes.remark(place, Rule::ContractDiverged, detail);
        }
        let escrow = self.books.contract.escrows.get(&call.escrow);
        if let Some((escrow, name)) = escrow.zip(opened_for)
            && let Some(thread) =
                self.threads.get_mut(&name).and_then(|chain| chain.thread.as_mut())
        {
            thread.overhear(record, escrow, self.now, self.rules);
            self.drawing.extend(self.rules.has(Rule::RecordsCount).then_some(name));
            if moment.state.is_some() {
                self.place(name, moment);
            }
        }
    }

    /// Tells a repaired contract where the Thread that it names stands.
    fn brief(&mut self, escrow: Name) {
        let Some(name) = self.books.contract.escrows.get(&escrow).map(|held| held.opening.thread)
        else {
            return;
        };
        self.advance(name);
        let thread = self.threads.get(&name).and_then(|chain| chain.thread.as_ref());
        if let Some((held, thread)) = self.books.contract.escrows.get_mut(&escrow).zip(thread) {
            held.follow(escrow, thread, self.rules);
        }
    }

    /// A Thread's deadlines expire only when something looks at it, so an entry costs the same
    /// however many Threads there are.
    fn advance(&mut self, name: Name) {
        let mut events = Vec::new();
        if let Some(thread) = self.threads.get_mut(&name).and_then(|chain| chain.thread.as_mut()) {
            thread.advance(self.now, self.rules, &mut events);
        }
        let moments: Vec<_> =
            events.iter().filter_map(|event| self.tell_lapse(event, name)).collect();
        self.timeline.extend(moments);
    }

    /// Shows a Thread the escrow that it waits for.
    fn observe(&mut self, name: Name) {
        let Some(Chain { thread: Some(thread), warnings, .. }) = self.threads.get_mut(&name) else {
            return;
        };
        let Some(escrow_name) =
            thread.contract().and_then(Contract::execution).map(Execution::escrow)
        else {
            return;
        };
        let mut escrow =
            escrow_name.and_then(|escrow| self.books.contract.escrows.get_mut(&escrow));
        let funded_terms = |thread: &Thread| {
            let contract = thread
                .contract()
                .filter(|contract| contract.execution().is_some_and(Execution::is_funded));
            contract.map(|contract| contract.terms_object)
        };
        let before = funded_terms(thread);
        thread.observe(name, escrow.as_deref(), self.rules);
        if let Some((held, escrow)) =
            escrow.as_mut().filter(|held| held.opening.thread == name).zip(escrow_name)
        {
            held.follow(escrow, thread, self.rules);
        }
        self.executed_on.extend(escrow_name.map(|escrow| (escrow, name)));

        // Whenever terms come to rest on a funded escrow, by an execute or by an amendment. A repair
        // keeps them from doing so, and then the warning says why.
        let is_gate = self.rules.has(Rule::ConditionsGateExecuted) && before.is_none();
        let contract = thread.contract().filter(|_| funded_terms(thread) != before || is_gate);
        let departs =
            contract.zip(escrow).is_some_and(|(contract, escrow)| !escrow.copies(&contract.terms));
        if departs && self.rules.has(Rule::ExecutedConditions) {
            warnings.insert(Rule::ExecutedConditions);
        }
        self.compare_escrow(name, departs);
    }

    fn thread(&self, name: Name) -> Option<&Thread> {
        self.threads.get(&name)?.thread.as_ref()
    }
}
