//! One move on its way through the ledger, and what it showed.

use anp_reference::machine::deal::{Actor, Event, Units};
use anp_reference::machine::escrow::{Call, Operation, RepairedOperation};
use anp_reference::machine::repairs::copies_forum;
use anp_reference::machine::thread::{Execution, Thread};
use anp_reference::machine::{Anchor, Entry, Ledger};
use anp_reference::{ObjectType, Rule, Rulebook};

use super::dues;
use super::moves::{Action, Flaw, Move, object};
use super::papers::{NOW, OUTSIDER, POOL, Papers};
use super::script::{HEAD, Scribe, Script};
use super::seen::Seen;
use super::world::World;
use crate::bounds::Twist;

pub(super) struct Transaction<'a> {
    papers: &'a Papers,
    rules: &'a Rulebook,
    before: &'a World,
    world: &'a mut World,
    events: &'a mut Vec<Event>,
    seen: Seen,
    /// The contract took a call that the move's outcome does not tell of.
    has_prepared: bool,
    /// What went into the contract by the calls' own words, so that it cannot misreport that.
    deposited: Units,
    /// The same ledger, on which no Object can be produced.
    blind: Option<Ledger>,
}

impl<'a> Transaction<'a> {
    /// Plays a move in `world`, which comes in equal to `before`. `None` if it was refused.
    pub(super) fn play(
        (papers, rules): (&'a Papers, &'a Rulebook),
        (played, script): (Move, &Script),
        (before, world): (&'a World, &'a mut World),
        events: &'a mut Vec<Event>,
    ) -> Option<Seen> {
        let mut run = |world: &mut World, blind| {
            events.clear();
            let (seen, events) = (Seen::default(), &mut *events);
            let mut transaction = Transaction {
                papers,
                rules,
                before,
                world,
                events,
                seen,
                has_prepared: false,
                deposited: 0,
                blind,
            };
            transaction.perform(played, script)?;
            transaction.judge(played)
        };
        let seen = run(world, None)?;
        // A second ledger is dear, so where nothing is withheld only a payout gets one.
        if papers.has(Twist::Withholding) || seen.paid_on.is_some() {
            return run(&mut before.clone(), Some(before.ledger.without_threads()));
        }
        Some(seen)
    }

    fn perform(&mut self, played: Move, script: &Script) -> Option<()> {
        let Self { papers, rules, before, .. } = *self;
        match (played, played.maker().zip(played.action())) {
            (Move::Linger, _) => return None,
            (Move::Wait, _) => {
                self.seen.concedes = before.ghost.concedes_by(self.world.wait(rules, self.events))
            }
            (Move::Beacon { draws }, _) => {
                let select =
                    |_: &_| papers.members(draws).iter().map(|member| member.actor).collect();
                self.world.ledger.step(Entry::Beacon(&select), NOW, rules, self.events);
            }
            (_, Some((by, Action::Release))) => {
                for &bond in before.escrow()?.bonds.keys() {
                    self.seen.accepted |= self.call(&self.by(by, Operation::ReleaseBond(bond)));
                }
            }
            (_, Some((by, Action::RecordExecute))) => {
                self.seen.accepted = self.call(&self.execute_record(by, played.flaw())?)
            }
            (_, Some((_, Action::Open)))
                if before.escrow().is_some() || before.thread()?.execution().is_none() =>
            {
                return None;
            }
            // An arbiter of the pool knows whether it was drawn, and records nothing if it was not.
            (_, Some((by, Action::Rule(_)))) if POOL.contains(&by) => {
                match (self.is_drawn(by, played), played.flaw()) {
                    (true, Some(Flaw::Undrawn)) => return None,
                    (true, _) | (false, Some(Flaw::Undrawn)) => self.follow(script),
                    (false, _) => self.enter(script.anchor.as_ref(), None),
                }
            }
            _ => self.follow(script),
        }
        // Parties that sign a waiver together see that it would not count before their accounts assent.
        if matches!(played, Move::Settle(_) | Move::Rescind)
            && self.has_prepared
            && !self.seen.counted
        {
            self.world.clone_from(before);
            return None;
        }
        Some(())
    }

    fn follow(&mut self, script: &Script) {
        for call in &script.ahead {
            self.has_prepared |= self.call(call);
        }
        self.enter(script.anchor.as_ref(), script.call.as_ref());
        if let Some(call) =
            script.otherwise.as_ref().filter(|_| self.has_prepared && !self.seen.accepted)
        {
            self.has_prepared = !self.call(call);
        }
        for call in &script.afterwards {
            if self.seen.counted {
                self.seen.accepted = self.call(call);
            }
        }
    }

    fn enter(&mut self, anchor: Option<&Anchor>, call: Option<&Call>) {
        let Some(anchor) = anchor else {
            self.seen.accepted = call.is_some_and(|call| self.call(call));
            return;
        };
        let outcome =
            self.world.ledger.step(Entry::Anchor(anchor, call), NOW, self.rules, self.events);
        self.seen.counted = matches!(outcome.act, Some(Ok(())));
        if let Some(call) = call {
            self.seen.accepted = self.tally(call, matches!(outcome.call, Some(Ok(_))));
        }
    }

    fn call(&mut self, call: &Call) -> bool {
        let outcome = self.world.ledger.step(Entry::Call(call), NOW, self.rules, self.events);
        self.tally(call, matches!(outcome.call, Some(Ok(_))))
    }

    fn tally(&mut self, call: &Call, accepted: bool) -> bool {
        if let Some(blind) = &mut self.blind {
            blind.step(Entry::Call(call), NOW, self.rules, &mut Vec::new());
        }
        self.deposited += match call.operation {
            _ if !accepted => 0,
            Operation::Fund(amount) | Operation::PostBond { amount, .. } => amount,
            Operation::Adjust { scope, amount } => {
                amount
                    - self
                        .before
                        .escrow()
                        .and_then(|it| it.tranches.get(&scope))
                        .map_or(0, |it| it.amount)
            }
            _ => 0,
        };
        if accepted {
            self.world.ledger.forget_the_past();
            self.blind.iter_mut().for_each(Ledger::forget_the_past);
        }
        accepted
    }

    fn by(&self, by: Actor, operation: Operation) -> Call {
        Scribe { papers: self.papers, rules: self.rules }.call(self.papers.account(by), operation)
    }

    fn is_drawn(&self, arbiter: Actor, played: Move) -> bool {
        let (papers, tranche) =
            (self.papers, self.before.tranche(self.papers.scope(played.scope())));
        let bench = tranche
            .zip(papers.terms.clause.as_ref())
            .and_then(|(it, clause)| it.bench(&clause.forum));
        bench.is_some_and(|bench| {
            papers.members(arbiter).iter().all(|it| bench.0.contains(&it.actor))
        })
    }

    /// An honest party records an execute that waits, until its deadline, on an escrow that the
    /// rules let it accept. A false record needs neither.
    fn execute_record(&self, by: Actor, flaw: Option<Flaw>) -> Option<Call> {
        let (escrow, terms) = (self.before.escrow()?, &self.before.thread()?.contracting()?.terms);
        let is_acceptable = !self.rules.has(Rule::ConditionsGateExecuted)
            || (escrow.copies(terms) && copies_forum(escrow, terms, self.rules));
        let until = match (self.before.thread().and_then(Thread::execution), flaw) {
            (_, Some(_)) => NOW + terms.escrow.as_ref()?.funding_deadline,
            (Some(&Execution::Funding { deadline, .. }), None) if is_acceptable => deadline,
            _ => return None,
        };
        let object = self.papers.object(object(ObjectType::Execute, None, by));
        Some(self.by(by, Operation::Repaired(RepairedOperation::Execute { object, until })))
    }

    fn judge(self, played: Move) -> Option<Seen> {
        let Self { papers, rules, before, world, events, mut seen, .. } = self;
        let is_natural = matches!(played, Move::Wait | Move::Beacon { .. });
        if !(seen.accepted || seen.counted || self.has_prepared || is_natural) {
            // A dispute, a ruling or an appeal was made in time whether or not anyone took it.
            played
                .action()
                .filter(|it| matches!(it, Action::Dispute | Action::Rule(_) | Action::Appeal))?;
            world.ghost.note(papers, rules, played, &mut seen);
            return (world.ghost != before.ghost).then_some(seen);
        }
        if seen.counted {
            world.ledger.threads.values_mut().for_each(|thread| thread.head = HEAD);
            world.ledger.forget_the_past();
        }

        let paid = events.iter().map(|event| match *event {
            Event::Paid { amount, .. } | Event::Burned(amount) => amount,
            _ => 0,
        });
        seen.money_went_astray =
            world.held() + paid.sum::<Units>() != before.held() + self.deposited;
        seen.outsider_mattered = played.maker() == Some(OUTSIDER) && world.ledger != before.ledger;
        seen.unbonded_mattered =
            played.flaw() == Some(Flaw::Unbonded) && world.ledger != before.ledger;
        if !is_natural {
            // Once a call is taken the Thread may move too, since it looks at its escrow.
            let has_called = seen.accepted || self.has_prepared;
            seen.refusal_mattered = match (has_called, seen.counted) {
                (false, _) => world.escrow() != before.escrow(),
                (true, false) => {
                    played.object_type().is_some() && world.thread() != before.thread()
                }
                (true, true) => false,
            };
            seen.objects_mattered = self.blind.is_some_and(|blind| {
                (&blind.contract.escrows, &blind.dockets)
                    != (&world.ledger.contract.escrows, &world.ledger.dockets)
            });
        }
        let payout = world.ghost.note(papers, rules, played, &mut seen);
        if let (Some(payout), Some(earlier), Some(later)) =
            (payout, before.escrow(), world.escrow())
        {
            seen.dues = dues::audit(papers, payout, [earlier, later], events);
        }
        Some(seen)
    }
}
