//! The one step: time passes, a call is made, an act is admitted, and a Thread looks at its escrow.

use std::collections::{BTreeMap, BTreeSet};

use super::deal::{Actor, Event, Name, ObjectRef, Units};
use super::escrow::{Call, Context, Escrow, Options, Settlement};
use super::repairs::{self, Dockets};
use super::thread::{Act, Body, Draw, Execution, Facts, Machine, Record, Thread};
use crate::rules::{Refusal, Rulebook};
use crate::values::Time;

/// Every Thread as a verifier derives it, beside the contract. Both read the same entries, each by
/// its own rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ledger {
    pub threads: BTreeMap<Name, Box<Thread>>,
    pub contract: Settlement,
    /// What a repaired contract keeps besides.
    pub dockets: Dockets,
    /// For each escrow, the last Thread whose execute named it.
    executed_on: BTreeMap<Name, Name>,
    /// The Threads that a beacon may concern.
    drawing: BTreeSet<Name>,
}

/// One transaction, or the mere passing of time.
#[derive(Clone, Copy)]
pub enum Entry<'a> {
    Call(&'a Call),
    /// With the call, if any, that was made in the same transaction.
    Anchor(&'a Anchor, Option<&'a Call>),
    /// Randomness, as the members that it selects in each draw.
    Beacon(&'a dyn Fn(&Draw) -> Vec<Actor>),
    Wait,
}

#[derive(Clone, Debug)]
pub struct Anchor {
    pub thread: Name,
    /// The hash, if the anchor calls itself a ruling's. The contract sees that, counted or not.
    pub ruling: Option<ObjectRef>,
    /// `None` if no valid Object stands behind it (§6.4).
    pub act: Option<(Act, Facts)>,
}

/// What became of an entry's call and of its act, where it has them.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// The bond that it staked, or why the contract refused it.
    pub call: Option<Result<Units, Refusal>>,
    pub act: Option<Result<(), Refusal>>,
    /// The call, if it told the contract what the act says.
    pub record: Option<Record>,
}

impl Ledger {
    pub fn new(options: Options) -> Self {
        let mut ledger = Self::default();
        ledger.contract.options = options;
        ledger
    }

    /// Takes `entry`, which was made at `now`, and adds what happened to `events`.
    ///
    /// A deadline expires only when an entry concerns it, so that a step costs the same however many
    /// Threads there are. [`Entry::Wait`] concerns them all.
    pub fn step(
        &mut self,
        entry: Entry<'_>,
        now: Time,
        rules: &Rulebook,
        events: &mut Vec<Event>,
    ) -> Outcome {
        let mut outcome = Outcome::default();
        match entry {
            Entry::Call(call) => outcome.call = Some(self.call(call, now, rules, events)),
            Entry::Anchor(Anchor { thread, ruling, act }, call) => {
                if let Some(ruling) = ruling {
                    self.contract.hear_of_ruling(*thread, *ruling, now);
                }
                // The contract acts on a call whatever a verifier makes of the anchor.
                outcome.call = call.map(|call| self.call(call, now, rules, events));
                let Some((act, facts)) = act else { return outcome };
                if let (Some(call), Some(stake)) = (call, &outcome.call)
                    && !facts.was_held
                    && (act.is_recorded_by(call) || repairs::is_recorded_by(act, call))
                {
                    outcome.record = Some(Record { escrow: call.escrow, stake: stake.clone() });
                }
                let recorded =
                    outcome.record.clone().map(|it| Facts { record: Some(it), ..facts.clone() });
                let facts = recorded.as_ref().unwrap_or(facts);
                outcome.act = Some(self.admit(*thread, act, facts, now, rules, events));
            }
            Entry::Beacon(select) => self.draw(select, now, rules, events),
            Entry::Wait => {
                for (name, escrow) in &mut self.contract.escrows {
                    self.dockets.advance(*name, escrow, now, rules);
                }
                for name in Vec::from_iter(self.threads.keys().copied()) {
                    self.advance(name, now, rules, events);
                }
            }
        }
        outcome
    }

    fn call(
        &mut self,
        call: &Call,
        now: Time,
        rules: &Rulebook,
        events: &mut Vec<Event>,
    ) -> Result<Units, Refusal> {
        let (sender, options) = (call.sender, self.contract.options);
        let context = &mut Context { sender, now, options, rules, events };
        // A contract that is sent its rulings has no use for their anchors.
        let heeds_anchors = !repairs::records_rulings(rules);
        let stake = self.contract.call(call, heeds_anchors, context, |escrow, context| {
            self.dockets.call(call, escrow, context)
        });
        for name in self.threads_of(call.escrow) {
            self.advance(name, now, rules, events);
            if stake.is_ok() {
                self.observe(name, rules, events);
            }
        }
        stake
    }

    fn admit(
        &mut self,
        name: Name,
        act: &Act,
        facts: &Facts,
        now: Time,
        rules: &Rulebook,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        self.advance(name, now, rules, events);
        match self.threads.get_mut(&name) {
            Some(thread) => {
                repairs::admit(thread, act, facts, (&self.contract, &self.dockets), now, rules)?
            }
            None => _ = self.threads.insert(name, Thread::open(act, facts, now, rules)?.into()),
        }
        if let Body::Execute { escrow } = act.body
            && self.thread(name).and_then(Thread::execution).and_then(Execution::escrow).is_some()
        {
            self.executed_on.insert(escrow, name);
        }
        self.observe(name, rules, events);
        self.note_draw(name);
        Ok(())
    }

    fn advance(&mut self, name: Name, now: Time, rules: &Rulebook, events: &mut Vec<Event>) {
        let Some(thread) = self.threads.get_mut(&name) else { return };
        let earlier = events.len();
        repairs::redraw_once(thread, name, now, rules, events);
        thread.advance(name, now, rules, events);
        if events.len() > earlier {
            self.note_draw(name);
        }
    }

    /// Takes the steps that wait only for the escrow: an amendment's, and an execute's (§7.4).
    fn observe(&mut self, name: Name, rules: &Rulebook, events: &mut Vec<Event>) {
        let Some(Thread { machine: Machine::Contracting(contracting), .. }) =
            self.threads.get_mut(&name).map(Box::as_mut)
        else {
            return;
        };
        let named = contracting.execution().and_then(Execution::escrow);
        let escrow = named.and_then(|escrow| self.contract.escrow(escrow));
        if escrow.is_some_and(|escrow| repairs::holds_up_amendment(contracting, escrow, rules)) {
            return;
        }
        let is_amended = contracting.take_amendment(escrow, rules);
        let is_executed = !repairs::holds_up_execute(contracting, escrow, &self.dockets, rules)
            && contracting.take_funds(name, escrow, rules);
        if (is_amended || is_executed) && contracting.execution().is_some_and(Execution::is_funded)
        {
            events.push(Event::Backed(name));
        }
    }

    fn draw(
        &mut self,
        select: &dyn Fn(&Draw) -> Vec<Actor>,
        now: Time,
        rules: &Rulebook,
        events: &mut Vec<Event>,
    ) {
        for name in self.drawing.clone() {
            self.advance(name, now, rules, events);
            let Some(thread) = self.threads.get_mut(&name) else { continue };
            thread.draw(now, &mut |draw| {
                let members = select(draw);
                events.push(Event::Drawn { thread: name, members: members.clone() });
                members
            });
            self.note_draw(name);
        }
    }

    fn note_draw(&mut self, name: Name) {
        if self.thread(name).is_some_and(Thread::awaits_draw) {
            self.drawing.insert(name);
        } else {
            self.drawing.remove(&name);
        }
    }

    pub fn thread(&self, name: Name) -> Option<&Thread> {
        self.threads.get(&name).map(Box::as_ref)
    }

    /// The escrow that a Thread's execute names, if it has been opened.
    pub fn escrow_of(&self, thread: Name) -> Option<&Escrow> {
        self.contract.escrow(self.thread(thread)?.execution()?.escrow()?)
    }

    /// The Threads that a call to `escrow` concerns: the one that it names, and the last to name it.
    pub(crate) fn threads_of(&self, escrow: Name) -> impl Iterator<Item = Name> + use<> {
        let named = self.contract.escrow(escrow).map(|escrow| escrow.opening.thread);
        let naming = self.executed_on.get(&escrow).copied().filter(|it| Some(*it) != named);
        let mut both = [named, naming];
        both.sort();
        both.into_iter().flatten()
    }

    pub(crate) fn is_named_by_an_execute(&self, escrow: Name) -> bool {
        self.executed_on.contains_key(&escrow)
    }

    /// Whether `act` would count in `thread` at `now`, if the contract took whatever call it needs.
    pub(crate) fn would_count(mut thread: Thread, act: &Act, now: Time, rules: &Rulebook) -> bool {
        let (nothing, mut events) = (Self::default(), Vec::new());
        let rules = &rules.without(crate::rules::Rule::ContractRecord).unwrap_or(*rules);
        repairs::redraw_once(&mut thread, Name(0), now, rules, &mut events);
        thread.advance(Name(0), now, rules, &mut events);
        let contract = (&nothing.contract, &nothing.dockets);
        repairs::admit(&mut thread, act, &Facts::IN_ORDER, contract, now, rules).is_ok()
    }

    /// Every deadline, so that a model can count them from its own present.
    pub fn deadlines(&mut self, visit: &mut dyn FnMut(&mut Time)) {
        self.threads.values_mut().for_each(|thread| thread.deadlines(visit));
        self.contract.escrows.values_mut().for_each(|escrow| escrow.deadlines(visit));
        self.dockets.deadlines(visit);
    }

    /// The same ledger as the contract alone sees it.
    pub fn without_threads(&self) -> Self {
        Self { contract: self.contract.clone(), dockets: self.dockets.clone(), ..Self::default() }
    }

    /// Drops what only ever grows, and would keep a model's states from recurring: what tells of
    /// an arbiter's default, the sum of all deposits, and escrows that a stranger's execute has named.
    pub fn forget_the_past(&mut self) {
        self.contract.forget_the_past();
        self.dockets.forget_the_past();
        self.executed_on.clear();
    }
}
