//! The report on each entry as it is taken, and on the whole once all are.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value;

use super::books::Books;
use super::spending::{self, Spend};
use super::types::{CriterionReport, EntryReport, Moment, Replay, ThreadReport};
use super::{mismatches, narrative, standings};
use crate::history::{Content, LedgerEntry};
use crate::machine::Ledger;
use crate::machine::deal::{Event, Name, Units};
use crate::machine::escrow::{Call, Operation};
use crate::machine::thread::{Body, Execution, Standing, Thread};
use crate::replay::lower::{Anchored, Lowering, Notes, Sources};
use crate::rules::{Refusal, Rule};

/// An entry that the ledger has taken.
pub(in crate::replay) struct Taken {
    pub(in crate::replay) verdict: Result<(), Refusal>,
    pub(in crate::replay) call: Option<(Call, Result<Units, Refusal>)>,
    pub(in crate::replay) anchored: Option<Anchored>,
    pub(in crate::replay) events: Vec<Event>,
}

#[derive(Default)]
pub(in crate::replay) struct Reporter {
    entries: Vec<EntryReport>,
    timeline: Vec<Moment>,
    books: Books,
    spends: Vec<Spend>,
    warnings: HashMap<Name, BTreeSet<Rule>>,
    /// The escrow of each Thread's last counted enforce.
    enforced_on: HashMap<Name, Name>,
    notes: Notes,
}

impl Reporter {
    pub(in crate::replay) fn entry(
        &mut self,
        entry: &LedgerEntry,
        taken: Taken,
        lowering: &mut Lowering<'_>,
        ledger: &Ledger,
    ) {
        let Taken { verdict, call, anchored, events } = taken;
        let rules = lowering.sources.rules;
        let mut report = EntryReport::of(verdict.err().filter(|it| rules.reports(it)));
        let mut moment = Moment::of_entry(self.entries.len(), entry.time);
        self.timeline
            .extend(events.iter().filter_map(|it| narrative::lapse(it, &lowering.sources.names)));

        if let (Some(wire), Some((call, _))) = (entry.call(), &call) {
            moment.what =
                format!("{} by {} on {}", wire.method_name(), wire.sender, wire.escrow_id);
            self.call(call, &events, &mut moment, &lowering.sources, ledger);
        }
        match (&entry.content, anchored) {
            (Content::Anchor { record, .. }, Some(anchored)) => {
                report.accepted = call
                    .as_ref()
                    .map(|(_, stake)| !stake.as_ref().is_err_and(|it| rules.reports(it)));
                self.anchor(
                    (record, anchored),
                    &events,
                    (&mut report, &mut moment),
                    lowering,
                    ledger,
                );
            }
            (content, _) => side_entry(content, &events, &mut moment, lowering),
        }

        let is_backed = report.counted && entry.anchors_any_of(&["assert", "dispute", "enforce"]);
        if let Some((call, Ok(_))) = &call
            && !is_backed
        {
            self.flag_divergence(call, &lowering.sources, ledger);
        }
        self.entries.push(report);
        self.timeline.push(moment);
    }

    fn call(
        &mut self,
        call: &Call,
        events: &[Event],
        moment: &mut Moment,
        sources: &Sources<'_>,
        ledger: &Ledger,
    ) {
        self.books.note(call.escrow, events, ledger);
        if let Some(asset) = ledger.contract.escrow(call.escrow).map(|it| it.opening.asset) {
            moment
                .effects
                .extend(events.iter().filter_map(|it| narrative::payment(it, asset, sources)));
        }
        for thread in ledger.threads_of(call.escrow) {
            self.touch(thread, events, moment, sources, ledger);
        }
    }

    fn anchor(
        &mut self,
        (record, Anchored { object, counted }): (&Value, Anchored),
        events: &[Event],
        (report, moment): (&mut EntryReport, &mut Moment),
        lowering: &mut Lowering<'_>,
        ledger: &Ledger,
    ) {
        let text = |name| record.get(name).and_then(Value::as_str).unwrap_or_default();
        let what = match &object {
            Some(object) => narrative::object(object),
            None => format!("{} anchored by {}", text("object_type"), text("anchored_by")),
        };
        moment.what =
            if moment.what.is_empty() { what } else { format!("{what}, with {}", moment.what) };
        moment.thread_ref = Some(text("thread_ref").into());

        if let Some(refusal) = report.refusal.take() {
            // Only another reading refuses an assert for its criteria.
            report.criteria_met = (refusal.rule() == Rule::CriterionStanding).then_some(false);
            report.refusal = Some(mismatches::with_values(record, refusal, lowering, ledger));
        }
        if let [approved, _] = &counted[..] {
            moment
                .effects
                .push(format!("the {} counts from now", narrative::object(&approved.object)));
        }
        for arrival in &counted {
            self.warnings.entry(arrival.thread).or_default().extend(&arrival.warnings);
            self.spends.extend(spending::of(arrival, lowering, ledger));
            if let Body::Enforce { escrow, .. } = arrival.act.body {
                self.enforced_on.insert(arrival.thread, escrow);
            }
            self.touch(arrival.thread, events, moment, &lowering.sources, ledger);
            report.delivered = Some(arrival.was_delivered(&mut lowering.sources, ledger));
            report.criteria_met = lowering.criteria(ledger).are_met_by(arrival);
            report.warnings = arrival.warnings.iter().copied().collect();
        }
    }

    /// Files `moment` under a Thread that it concerns, and compares that Thread with its escrow.
    fn touch(
        &mut self,
        name: Name,
        events: &[Event],
        moment: &mut Moment,
        sources: &Sources<'_>,
        ledger: &Ledger,
    ) {
        let (thread, rules) = (ledger.thread(name), sources.rules);
        moment.thread_ref = Some(sources.names.text(name).into());
        moment.state = thread.map(|thread| thread.state(rules));

        // A repair keeps terms from resting on other conditions, and then the warning says why.
        let is_at_gate = rules.is_repaired_by(Rule::ConditionsGateExecuted)
            && matches!(thread.and_then(Thread::execution), Some(Execution::Funding { .. }));
        let to_be_compared = is_at_gate || events.contains(&Event::Backed(name));
        let departs =
            mismatches::compare_escrow(name, to_be_compared, sources, ledger, &mut self.notes);
        if departs && rules.has(Rule::ExecutedConditions) {
            self.warnings.entry(name).or_default().insert(Rule::ExecutedConditions);
        }
    }

    /// The contract cannot see an Object, so a call with nothing valid behind it can still run out a
    /// window and move money. A party that reads only the Thread's state would never know.
    fn flag_divergence(&mut self, call: &Call, sources: &Sources<'_>, ledger: &Ledger) {
        let is_recorded = matches!(
            call.operation,
            Operation::Assert { .. } | Operation::Dispute { .. } | Operation::Settle(_)
        );
        if !is_recorded || !sources.rules.has(Rule::ContractDiverged) {
            return;
        }
        let detail = match ledger.contract.escrow(call.escrow).map(|it| it.opening.thread) {
            Some(thread)
                if ledger.thread(thread).is_some()
                    && ledger.is_named_by_an_execute(call.escrow) =>
            {
                self.warnings.entry(thread).or_default().insert(Rule::ContractDiverged);
                "the contract took this call, and no counted Object stands behind it"
            }
            _ => "the contract took this call on an escrow that no execute names",
        };
        self.notes.remark(
            format!("/ledger/{}", self.entries.len()),
            Rule::ContractDiverged,
            detail,
        );
    }

    /// `events` are those of the wait from the last entry until the History's `now`.
    pub(in crate::replay) fn conclude(
        mut self,
        events: &[Event],
        lowering: &mut Lowering<'_>,
        ledger: &Ledger,
    ) -> Replay {
        self.timeline
            .extend(events.iter().filter_map(|it| narrative::lapse(it, &lowering.sources.names)));
        // A deadline is noticed late, but falls before whatever was anchored at its very time.
        self.timeline.sort_by_key(|moment| (moment.time, moment.entry));

        let (mut search, mut threads) = (lowering.criteria(ledger).search(), Vec::new());
        for name in Vec::from_iter(lowering.links.threads.keys().copied()) {
            let verdicts = lowering.criteria(ledger).of_thread(name, &mut search);
            let criteria = verdicts.into_iter().map(CriterionReport::of).collect();
            let warnings = self.warnings.remove(&name).into_iter().flatten().collect();
            let standing = standings::of(
                name,
                self.enforced_on.get(&name).copied(),
                &lowering.sources,
                ledger,
            );
            threads.extend(standing.map(|report| ThreadReport { criteria, warnings, ..report }));
        }

        let Lowering { sources, links, .. } = lowering;
        sources.audit(&mut self.notes);
        for object in links.counted.keys().filter(|it| links.attestation(**it, ledger).is_some()) {
            if let Some(object) = sources.object(*object)
                && let Standing::Unknown(rule) = sources.listed_standing(&object)
            {
                let detail = format!(
                    "no list says whether the attestation {} is revoked now",
                    object.hash()
                );
                self.notes.remark("/credentials", rule, detail);
            }
        }
        let (unusable, remarks) = self.notes.finish(sources.rules);
        let warnings =
            BTreeSet::from_iter(threads.iter().flat_map(|thread| &thread.warnings).copied());
        Replay {
            entries: self.entries,
            threads,
            balances: self.books.balances(ledger, &sources.names),
            deficits: self.books.deficits(&sources.names),
            warnings: warnings.into_iter().collect(),
            unusable,
            remarks,
            timeline: self.timeline,
            promises: spending::promised(&self.spends, ledger),
            spends: spending::binding(self.spends, ledger),
        }
    }
}

/// Words for the entries that carry neither an act nor a call.
fn side_entry(
    content: &Content,
    events: &[Event],
    moment: &mut Moment,
    lowering: &mut Lowering<'_>,
) {
    let Lowering { sources, links, .. } = lowering;
    match content {
        Content::Beacon(_) => {
            moment.what = "randomness beacon".into();
            for event in events {
                if let Event::Drawn { thread, members } = event {
                    let (thread, members) =
                        (sources.names.text(*thread), narrative::listed(&sources.names, members));
                    moment.effects.push(format!("drawn for {thread}: {members}"));
                }
            }
        }
        Content::Status(change) => {
            moment.what = format!("status set to {}", change.status);
            let changed = links.counted.get(&sources.names.object(change.object_hash));
            moment.thread_ref = changed.map(|changed| sources.names.text(changed.thread).into());
        }
        Content::Commitment(commitment) => {
            moment.what = "sealed commitment".into();
            if let Ok(Some(object)) = sources.open(*commitment) {
                moment.thread_ref = Some(object.thread_ref().into());
                moment.effects.push(format!("it opens to the {}", narrative::object(&object)));
            }
        }
        Content::Anchor { .. } | Content::Call(_) => {}
    }
}
