//! An agreement's Thread composed with its escrow, with up to 9 parties and 12 milestones.
//!
//! No rulebook makes it panic. Under the standard one nobody is bound without their own assent to
//! the same terms, nor at a threshold without their Principal's; only all together get out again;
//! a revoked mandate bars what follows; a ruling is appealed at most once; outsiders, repeats,
//! stale Objects and refusals change nothing; and the contract keeps its own promises.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use anp_reference::machine::escrow::Operation;
use anp_reference::machine::{
    Act, Actor, Basis, Deed, Mandate, ObjectRef, Phase, Pillar, Reading, Record, Scope, Signatory,
    Split, Standing, StatusHistory, Thread,
};
use anp_reference::{Duration, ObjectType, Time};
use anp_vectors::TestSuite;

use crate::golden;
use crate::machines::{
    self, Books, Chain, ESCROW, Method, Move, PANEL, PAYER, PRINCIPAL, Setup, Step, THREAD, euros,
};

const THRESHOLD: u128 = 2;
const REVOKED_AFTER: Duration = Duration::hours(10 * 24);

/// Panics if `input` breaks a law.
pub fn check(input: &[u8]) {
    let Some((setup, steps)) = machines::read(input) else { return };
    let (chain, books) = (Chain::new(&setup), Books::new(&setup));
    let mut story =
        Story { setup: &setup, chain, books, dispute: ObjectRef(0), ghost: Ghost::default() };
    steps.for_each(|step| story.take(step));
}

struct Story<'a> {
    setup: &'a Setup,
    chain: Chain<'a>,
    books: Books<'a>,
    dispute: ObjectRef,
    ghost: Ghost,
}

/// What has happened, by the acts that counted alone.
#[derive(Default)]
struct Ghost {
    /// For each Object with terms: who assented to it, and whether it is worth the threshold.
    assents: BTreeMap<ObjectRef, (BTreeSet<Actor>, bool)>,
    was_bound: bool,
    all_rescinded: bool,
    appealed: BTreeSet<Scope>,
}

impl Story<'_> {
    fn take(&mut self, step: Step) {
        self.chain.wait(step);
        let now = self.chain.now;
        match step.what {
            Move::Act(object_type) => self.act(object_type, step),
            Move::Call(method) => drop(self.books.make(method, step, ObjectRef(0), now)),
            Move::Beacon => self
                .chain
                .thread
                .iter_mut()
                .for_each(|thread| thread.draw(now, &mut |_| vec![PANEL[0]])),
        }
        if let Some(thread) = &mut self.chain.thread {
            thread.observe(THREAD, self.books.escrow(), &self.setup.rules);
        }
        if self.setup.is_standard() {
            self.only_assent_binds();
        }
    }

    fn act(&mut self, object_type: ObjectType, step: Step) {
        let Some((usual, deed, record)) = self.deed(object_type, step) else { return };
        let signers = match step.by {
            Some(by) if usual.len() == 1 || step.twist.is_multiple_of(2) => vec![by],
            Some(absent) => usual.into_iter().filter(|signer| *signer != absent).collect(),
            None => usual,
        };
        let signers = signers.into_iter().map(|signer| self.signatory(signer)).collect();
        let Some(act) = self.chain.anchor(step, signers, deed, record) else { return };

        let (object, by) = (act.object, act.signers[0].id);
        match act.deed {
            Deed::Dispute { .. } => self.dispute = object,
            Deed::Rule { scope, split } => {
                self.books.ground(Basis::Ruling, object, scope, split, by)
            }
            Deed::Settle { scope, split } => {
                self.books.ground(Basis::Mutual, object, scope, split, by)
            }
            Deed::Rescind(Some(split)) => self.books.ground(Basis::Mutual, object, None, split, by),
            _ => {}
        }
        if let Some(terms) = act.deed.terms() {
            self.books.terms =
                (object, terms.escrow.as_ref().map(|it| it.schedule.clone()).unwrap_or_default());
        }
        if self.setup.is_standard() {
            self.remember(&act);
        }
    }

    /// Who would usually sign, what they would say, and the call that would go with it.
    fn deed(
        &mut self,
        object_type: ObjectType,
        step: Step,
    ) -> Option<(Vec<Actor>, Deed, Option<Record>)> {
        let (setup, scope) = (self.setup, self.setup.scope(step.which));
        let terms = |has_escrow| Arc::new(setup.terms((step.which % 4).into(), has_escrow));
        let split = Split::releasing([7000, 0, 10_000, 3333][usize::from(step.twist % 4)]);
        let target = self.chain.target(step, self.books.terms.0);
        let (payer, all) = (vec![PAYER], || setup.parties.clone());
        let (signers, deed) = match object_type {
            ObjectType::Offer => (payer, Deed::Offer(terms(true))),
            ObjectType::CounterOffer => (payer, Deed::CounterOffer(terms(true))),
            ObjectType::Memorandum => (all(), Deed::Memorandum(terms(false))),
            ObjectType::Amend => (all(), Deed::Amend(terms(true))),
            ObjectType::Accept => (self.yet_to_accept(step), Deed::Accept { target }),
            ObjectType::Approve => (vec![PRINCIPAL], Deed::Approve { target }),
            ObjectType::Terminate => (payer, Deed::Terminate),
            ObjectType::Rescind => (all(), Deed::Rescind((step.twist % 8 < 7).then_some(split))),
            ObjectType::Execute => (payer, Deed::Execute { escrow: ESCROW }),
            ObjectType::Settle => (all(), Deed::Settle { scope, split }),
            ObjectType::Evidence => {
                (payer, Deed::Evidence { target: self.chain.target(step, self.dispute) })
            }
            ObjectType::Rule => (PANEL.into(), Deed::Rule { scope, split }),
            ObjectType::Appeal => (payer, Deed::Appeal { scope }),
            ObjectType::Assert => return self.recorded(Method::Assert, step),
            ObjectType::Dispute => return self.recorded(Method::Dispute, step),
            ObjectType::Enforce => return self.recorded(Method::Settle, step),
            _ => return None,
        };
        Some((signers, deed, None))
    }

    /// An act that says what its call does.
    fn recorded(
        &mut self,
        method: Method,
        step: Step,
    ) -> Option<(Vec<Actor>, Deed, Option<Record>)> {
        let record = self.books.make(method, step, self.chain.next_object(), self.chain.now);
        let sender = Actor(record.call.sender.0);
        let deed = match record.call.operation {
            Operation::Assert { scope, claim, .. } => Deed::Assert { scope, claim },
            Operation::Dispute { scope, .. } => Deed::Dispute { scope },
            Operation::Settle(directive) => Deed::Enforce { escrow: ESCROW, directive },
            _ => return None,
        };
        Some((
            if PANEL.contains(&sender) { PANEL.into() } else { vec![sender] },
            deed,
            Some(record),
        ))
    }

    /// The provider first; then everyone else at once, or with a twist only the next of them.
    fn yet_to_accept(&self, step: Step) -> Vec<Actor> {
        let assented = self.ghost.assents.get(&self.books.terms.0).map(|(assented, _)| assented);
        let is_missing = |party: &Actor| assented.is_none_or(|assented| !assented.contains(party));
        let missing = self.setup.parties.iter().copied().rev().filter(is_missing);
        let is_alone = step.twist % 2 == 1 || assented.is_some_and(BTreeSet::is_empty);
        let signers: Vec<_> = missing.take(if is_alone { 1 } else { usize::MAX }).collect();
        if signers.is_empty() { vec![PAYER] } else { signers }
    }

    fn signatory(&self, id: Actor) -> Signatory {
        static CHAIN: LazyLock<Arc<[Arc<Mandate>]>> =
            LazyLock::new(|| [Arc::new(mandate())].into());
        match id == PAYER && self.setup.is_delegated {
            true => Signatory { id, chain: CHAIN.clone() },
            false => Signatory::for_itself(id),
        }
    }

    fn remember(&mut self, act: &Act) {
        let signers = act.signers.iter().map(|signer| signer.id);
        let is_delegated = act.signers.iter().any(|signer| signer.principal().is_some());
        assert!(
            !is_delegated || self.chain.now < Time::EPOCH + REVOKED_AFTER,
            "the mandate is revoked"
        );

        if let Some(terms) = act.deed.terms() {
            let is_assent = matches!(act.deed, Deed::Memorandum(_) | Deed::Amend(_));
            let escalates =
                self.setup.is_delegated && terms.worth[0].amount >= euros(THRESHOLD).amount;
            self.ghost
                .assents
                .insert(act.object, (signers.clone().filter(|_| is_assent).collect(), escalates));
        }
        match act.deed {
            Deed::Accept { target } | Deed::Approve { target } => {
                self.ghost.assents.entry(target).or_default().0.extend(signers);
            }
            Deed::Rescind(_) => {
                self.ghost.all_rescinded = signers.eq(self.setup.parties.iter().copied())
            }
            Deed::Appeal { scope } => {
                assert!(self.ghost.appealed.insert(scope), "a second appeal counts")
            }
            _ => {}
        }
    }

    fn only_assent_binds(&mut self) {
        let Some(contract) = self.chain.thread.as_ref().and_then(Thread::contract) else { return };
        if !matches!(contract.phase, Phase::Bound(_)) {
            return assert_eq!(
                self.ghost.was_bound, self.ghost.all_rescinded,
                "someone got out alone"
            );
        }
        self.ghost.was_bound = true;
        let (assented, escalates) = &self.ghost.assents[&contract.terms_object];
        let mut needed = self.setup.parties.iter().chain(escalates.then_some(&PRINCIPAL));
        assert!(needed.all(|needed| assented.contains(needed)), "only {assented:?} assented");
    }
}

fn mandate() -> Mandate {
    let reading = |from, standing| Reading { from, until: None, standing };
    let revoked = reading(Time::EPOCH + REVOKED_AFTER, Standing::Revoked);
    Mandate {
        issuer: PRINCIPAL,
        scope: Pillar::ALL.iter().copied().collect(),
        actions: ObjectType::ALL.iter().copied().collect(),
        counterparties: None,
        max_value: euros(THRESHOLD),
        escalation_threshold: euros(THRESHOLD),
        per_scope: BTreeMap::new(),
        rates: None,
        not_before: Time::EPOCH,
        expires: Time::EPOCH + REVOKED_AFTER + REVOKED_AFTER,
        status: StatusHistory::new(vec![reading(Time::EPOCH, Standing::Good), revoked]),
    }
}

/// The outlines of the golden Histories.
pub fn seeds(suite: &TestSuite) -> Vec<Vec<u8>> {
    machines::seeds(golden::params(suite, "replay"))
}
