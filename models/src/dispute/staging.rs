//! The dispute model's stories, signed, on the terms that the model has.

use std::collections::HashMap;

use anp_reference::machine::{
    self, Award, Directive, Execution, Hearing, Name, ObjectRef, Split, Terms, Thread, Tranche,
};
use anp_reference::{Amount, Digest, HashAlgorithm, ObjectType, State, Time};
use anp_vectors::author::{Actor, BUYER, SELLER, Trace};
use serde_json::{Value, json};

use super::ledger::{self, ARBITERS, BOND, OPTIONS, PERFORMANCE_BOND};
use super::moves::{
    self, AGREED, APPEAL, ASSERT, ASSERTERS_BOND, CHALLENGERS_BOND, DISPUTE, ENFORCE, HARM,
    RESCIND, SETTLE, ruling_of,
};
use super::{Disputing, Move, World};
use crate::traces::{Staged, Step};

const ESCROW: &str = "0xe5c1";
const ASSET: &str = "USDC.e";
const MILESTONE: &str = "delivery";
const PARTIES: &[Actor] = &[BUYER, SELLER];

fn cast(machine::Actor(index): machine::Actor) -> Actor {
    let cast = [BUYER, SELLER, Actor("outsider"), Actor("arbiter-1"), Actor("arbiter-2")];
    cast.get(index as usize).copied().unwrap_or(Actor("panellist-1"))
}

fn tranche(world: &World) -> Option<&Tranche> {
    match world.thread.as_ref()?.contract()?.execution()? {
        Execution::Executed { tranches, .. } => tranches.values().next(),
        _ => None,
    }
}

impl Staged for Disputing {
    const BYSTANDERS: (&'static [Actor], Option<&'static str>) = (PARTIES, Some(MILESTONE));

    fn phase(&self, world: &World) -> (&'static str, Option<State>) {
        let name = match tranche(world) {
            None => return ("rescinded-with-escrow", Some(State::Rescinded)),
            Some(Tranche::Open { .. }) => "executed",
            Some(Tranche::Asserted { .. }) => "asserted",
            Some(Tranche::Challenged { hearing: Hearing::Drawing { .. }, .. }) => {
                "awaiting-the-draw"
            }
            Some(Tranche::Challenged {
                hearing: Hearing::Sitting { is_last_tier: true, .. },
                ..
            }) => "escalated",
            Some(Tranche::Challenged { evidence_ends, .. }) if *evidence_ends > Time::EPOCH => {
                "taking-evidence"
            }
            Some(Tranche::Challenged { .. }) => "awaiting-the-ruling",
            Some(Tranche::Ruled { .. }) => "ruled",
            Some(Tranche::Appealed { .. }) => "appealed",
            Some(Tranche::Finalized(Award::Uncontested { .. })) => "final-uncontested",
            Some(Tranche::Finalized(Award::Mutual { .. })) => "final-by-settle",
            Some(Tranche::Finalized(Award::Ruling(_))) => "final-by-ruling",
            Some(Tranche::Finalized(Award::Formula { .. })) => "final-by-formula",
            Some(Tranche::Finalized(Award::TimeoutDefault { .. })) => "final-by-timeout",
            Some(Tranche::Settled) => "settled",
        };
        (name, tranche(world).map(Tranche::state))
    }

    fn thread(world: &World) -> Option<&Thread> {
        world.thread.as_ref()
    }

    fn object_type(_: &World, played: &Move) -> Option<ObjectType> {
        Some(match played {
            Move::Assert { .. } => ObjectType::Assert,
            Move::Dispute { .. } => ObjectType::Dispute,
            Move::Settle => ObjectType::Settle,
            Move::Rescind => ObjectType::Rescind,
            Move::Rule { .. } => ObjectType::Rule,
            Move::Appeal { .. } => ObjectType::Appeal,
            Move::Enforce { .. } => ObjectType::Enforce,
            _ => return None,
        })
    }

    fn stage(&self, start: &World, steps: &[Step<'_, Self>]) -> Trace {
        let mut play = Play { trace: Trace::default(), hashes: HashMap::new() };
        play.execute(&ledger::terms(start.setup).0, start);
        for step in steps {
            play.perform(step);
            if !step.changed_thread && Self::object_type(step.before, step.played).is_some() {
                play.trace.is_ignored();
            }
        }
        play.trace
    }
}

struct Play {
    trace: Trace,
    /// The newest Object in each part.
    hashes: HashMap<ObjectRef, Digest>,
}

fn shares(Split { release_bps, refund_bps, penalty_bps }: Split) -> Value {
    json!({"release_bps": release_bps, "refund_bps": refund_bps, "penalty_bps": penalty_bps})
}

fn with(mut object: Value, members: Value) -> Value {
    object
        .as_object_mut()
        .zip(members.as_object())
        .into_iter()
        .for_each(|(object, members)| object.extend(members.clone()));
    object
}

fn bond_id(Name(number): Name) -> String {
    format!("bond-{number}")
}

impl Play {
    fn execute(&mut self, terms: &Terms, start: &World) {
        let (Some(escrow), Some(machine::Clause { process, forum })) =
            (&terms.escrow, &terms.clause)
        else {
            return;
        };
        let (schedule, trace) = (&escrow.schedule, &mut self.trace);
        let (decimal, due) = (
            |units| Amount::from_units(units, 6),
            schedule.due.map(|due| trace.time_in(due - Time::EPOCH)),
        );
        let clause = match process.split {
            Some(split) => {
                json!({"process_profile": "urn:anp:dispute:small-claims-v1", "split": shares(split)})
            }
            None => json!({
                "process_profile": "urn:anp:dispute:optimistic-v1",
                if forum.pool.is_some() { "arbiter_pool" } else { "arbiter" }:
                    forum.arbiter.map_or_else(|| trace.list("arbiters", &ARBITERS.map(cast)), |arbiter| json!(cast(arbiter))),
                "arbiter_fee": decimal(process.arbiter_fee),
                "evidence_window": forum.evidence_window,
                "ruling_deadline": forum.ruling_deadline,
                "appeal": forum.appeal_window.map_or(json!({"allowed": false}), |window| {
                    json!({"allowed": true, "appeal_window": window, "panel": trace.list("panel", &[cast(ledger::PANEL)])})
                }),
            }),
        };
        let terms = json!({
            "parties": PARTIES,
            "deadline": due,
            "escrow": {"required": true, "amount": decimal(schedule.amount), "currency": ASSET},
            "performance_bond": {"amount": decimal(schedule.performance_bond), "currency": ASSET},
            "milestones": [{"id": MILESTONE, "amount": decimal(schedule.amount)}],
            "dispute": with(clause, json!({"challenge_window": process.challenge_window, "bond": {"bps_of_escrow": process.bond.bps}})),
        });
        let arbiters = start
            .escrow
            .opening
            .conditions
            .arbiters
            .iter()
            .map(|account| cast(machine::Actor(account.0)).0);
        let conditions = json!({
            "payer": BUYER.0, "provider": SELLER.0, "due": due, "arbiters": arbiters.collect::<Vec<_>>(),
            "performance_bond": schedule.performance_bond.to_string(), "arbiter_fee": process.arbiter_fee.to_string(),
            "milestones": [{"id": MILESTONE, "amount": schedule.amount.to_string()}],
            "challenge_window": process.challenge_window, "bond_bps": process.bond.bps,
        });
        let conditions = with(
            conditions,
            process.split.map_or(json!({}), |split| json!({"split": shares(split)})),
        );

        trace.burning(OPTIONS.burn_bps);
        let offer = trace.act(ObjectType::Offer, &[BUYER], None, json!({"terms": terms}));
        PARTIES
            .iter()
            .for_each(|party| _ = trace.act(ObjectType::Accept, &[*party], Some(offer), json!({})));
        let (amount, parties) = (
            schedule.amount.to_string(),
            [BUYER, SELLER].map(|party| json!({"did": party, "account": party.0})),
        );
        let opening = json!({"thread_ref": trace.thread_ref(), "terms_hash": offer.hash(), "parties": parties, "amount": amount, "asset": ASSET, "conditions": conditions});
        trace.call(BUYER, "escrow.open", opening);
        trace.act(ObjectType::Execute, &[BUYER], None, json!({"escrow_id": ESCROW}));
        trace.call(BUYER, "escrow.fund", json!({"amount": amount}));
        self.post(SELLER, PERFORMANCE_BOND, "performance", schedule.performance_bond);
    }

    fn perform(&mut self, &Step { before, played, .. }: &Step<'_, Disputing>) {
        let scoped = json!({"milestone": MILESTONE});
        match *played {
            Move::Assert { by, claim, bonded } => {
                let bond = bonded.then_some((ASSERTERS_BOND, "asserter"));
                self.record(
                    cast(by),
                    bond,
                    ASSERT,
                    ObjectType::Assert,
                    with(scoped, json!({"claim": claim})),
                );
            }
            Move::Dispute { by, bonded } => self.record(
                cast(by),
                bonded.then_some((CHALLENGERS_BOND, "challenger")),
                DISPUTE,
                ObjectType::Dispute,
                scoped,
            ),
            Move::Settle => self.act(
                SETTLE,
                ObjectType::Settle,
                PARTIES,
                with(scoped, json!({"outcome": shares(AGREED)})),
            ),
            Move::Rescind => {
                self.act(RESCIND, ObjectType::Rescind, PARTIES, json!({"outcome": shares(AGREED)}))
            }
            Move::Rule { by, split } => self.act(
                ruling_of(by),
                ObjectType::Rule,
                &[cast(by)],
                json!({"outcome": with(shares(split), scoped)}),
            ),
            Move::Appeal { by } => self.act(APPEAL, ObjectType::Appeal, &[cast(by)], scoped),
            Move::Enforce { by, directive } => {
                let outcome = self.outcome(directive);
                self.act(ENFORCE, ObjectType::Enforce, &[cast(by)], outcome.clone());
                self.trace.with_call(cast(by), "escrow.settle", outcome);
            }
            Move::Assent { by, to } => {
                self.trace.call(cast(by), "escrow.approve_settlement", self.outcome(to))
            }
            Move::Slash { by } => {
                let slash = json!({"bond_id": bond_id(PERFORMANCE_BOND), "harm": HARM.to_string(), "harmed": BUYER.0});
                self.trace.call(
                    cast(by),
                    "bond.slash",
                    with(slash, self.outcome(moves::slashing_by(by))),
                );
            }
            Move::ReleaseBond(bond) => {
                self.trace.call(SELLER, "bond.release", json!({"bond_id": bond_id(bond)}))
            }
            Move::Beacon { draws } => {
                self.trace.beacon(self.hash(DISPUTE), &ARBITERS.map(cast), cast(draws))
            }
            Move::Wait => {
                self.trace.wait(before.clone().next_deadline().unwrap_or(Time::EPOCH) - Time::EPOCH)
            }
        }
    }

    fn act(&mut self, part: ObjectRef, object_type: ObjectType, by: &[Actor], body: Value) {
        self.hashes.insert(part, self.trace.act(object_type, by, None, body).hash());
    }

    fn post(&mut self, by: Actor, bond: Name, role: &str, amount: u128) {
        self.trace.call(by, "bond.post", json!({"bond_id": bond_id(bond), "role": role, "amount": amount.to_string(), "asset": ASSET}));
    }

    fn record(
        &mut self,
        by: Actor,
        bond: Option<(Name, &str)>,
        part: ObjectRef,
        object_type: ObjectType,
        body: Value,
    ) {
        bond.into_iter().for_each(|(bond, role)| self.post(by, bond, role, BOND));
        self.act(part, object_type, &[by], body.clone());
        let staked = bond.map_or(json!({}), |(bond, _)| json!({"bond_id": bond_id(bond)}));
        self.trace.with_call(
            by,
            &format!("record.{object_type}"),
            with(with(body, staked), json!({"object_hash": self.hash(part)})),
        );
    }

    /// A directive may name an Object that nobody has signed.
    fn hash(&self, part: ObjectRef) -> Digest {
        self.hashes
            .get(&part)
            .copied()
            .unwrap_or_else(|| HashAlgorithm::Sha3_384.digest(part.0.to_be_bytes()))
    }

    fn outcome(&self, Directive { basis, anchor, scope, split }: Directive) -> Value {
        let addressed = json!({"escrow_id": ESCROW, "basis": basis, "basis_anchor": self.hash(anchor), "milestone": scope.map(|_| MILESTONE)});
        json!({"outcome": with(shares(split), addressed)})
    }
}
