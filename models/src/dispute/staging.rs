//! The dispute model's stories, signed, on the terms that the model has.

use std::collections::HashMap;

use anp_reference::machine::escrow::BondRole;
use anp_reference::machine::{
    self, Award, Basis, Directive, Hearing, Name, ObjectRef, Phase, Scope, Split, Terms, Tranche,
    Turn, Units,
};
use anp_reference::{Amount, Digest, HashAlgorithm, ObjectType, State};
use anp_vectors::author::{Actor, BUYER, Ref, SELLER, Trace};
use serde_json::{Value, json};

use super::deal::{self, ARBITERS, BOND, COLLATERAL, CURRENCY, NOW, PANEL, RAISED};
use super::ledger::{HARM, PERFORMANCE_BOND, bond};
use super::moves::{AGREED, Flaw, Move, directive, object};
use super::{Disputing, Seen, World};
use crate::Twist;
use crate::search::Played;
use crate::traces::Staged;

const ESCROW: &str = "0xe5c1";
const PARTIES: &[Actor] = &[BUYER, SELLER];
const AGENT: Actor = Actor("buyers-agent");
/// An `object_id` that no other Object has.
const CONTESTED_ID: usize = 0xdead;

fn cast(machine::Actor(index): machine::Actor) -> Actor {
    let cast = [BUYER, SELLER, Actor("outsider"), Actor("arbiter-1"), Actor("arbiter-2")];
    cast.get(index as usize).copied().unwrap_or(Actor("panellist-1"))
}

impl Staged for Disputing {
    const BYSTANDERS: (&'static [Actor], Option<&'static str>) = (PARTIES, Some("m1"));

    fn phase(&self, world: &World) -> (&'static str, Option<State>) {
        let tranche = world.tranche(Some(Name(0)));
        let awaits_escrow =
            matches!(world.phase(), Some(Phase::Bound(agreement)) if agreement.awaits_adjustment());
        let name = match tranche {
            None => return ("rescinded-with-escrow", Some(State::Rescinded)),
            Some(Tranche::Open { .. }) if awaits_escrow => "awaiting-adjustment",
            Some(Tranche::Open { .. }) => "executed",
            Some(Tranche::Asserted { .. }) => "asserted",
            Some(Tranche::Challenged { hearing: Hearing::Drawing { .. }, .. }) => {
                "awaiting-the-draw"
            }
            Some(Tranche::Challenged {
                hearing: Hearing::Sitting { turn: Turn::Panel, .. },
                ..
            }) => "escalated",
            Some(Tranche::Challenged { evidence_ends, .. }) if *evidence_ends > NOW => {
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
        (name, tranche.map(Tranche::state))
    }

    fn anchors(&self, world: &World, played: Move, seen: &Seen) -> Option<(ObjectType, bool)> {
        played
            .object_type()
            .filter(|_| world.ghost.allows(self.deal, played))
            .map(|kind| (kind, seen.counted))
    }

    fn cause(played: Move) -> &'static str {
        match played {
            Move::Beacon { .. } => "a beacon",
            Move::Adjust => "escrow.adjust",
            _ => "a deadline",
        }
    }

    fn stage(&self, steps: &[Played<Self>]) -> Trace {
        let mut play = Play {
            model: self,
            trace: Trace::default(),
            objects: HashMap::new(),
            heads: Vec::new(),
        };
        play.open();
        steps.iter().for_each(|step| play.perform(step));
        play.trace
    }
}

struct Play<'a> {
    model: &'a Disputing,
    trace: Trace,
    /// The newest Object in each part.
    objects: HashMap<ObjectRef, Digest>,
    heads: Vec<Ref>,
}

fn shares(Split { release_bps, refund_bps, penalty_bps }: Split) -> Value {
    json!({"release_bps": release_bps, "refund_bps": refund_bps, "penalty_bps": penalty_bps})
}

fn with(mut object: Value, members: Value) -> Value {
    if let (Some(object), Value::Object(members)) = (object.as_object_mut(), members) {
        object.extend(members.into_iter().filter(|(_, member)| !member.is_null()));
    }
    object
}

fn milestone(scope: Scope) -> Value {
    json!(scope.map(|Name(index)| format!("m{}", index + 1)))
}

fn bond_id(Name(number): Name) -> String {
    format!("bond-{number}")
}

impl Play<'_> {
    fn open(&mut self) {
        let Disputing { deal, papers, .. } = self.model;
        let status = papers
            .options
            .status_window
            .map(|window| json!({"mode": "optimistic", "window": window}));
        self.trace.on_profile(with(
            json!({"burn_bps": papers.options.burn_bps}),
            json!({"status_enforcement": status}),
        ));
        for mandate in papers.mandate.iter().filter(|_| deal.has(Twist::Agent)) {
            self.trace.delegate_up_to(
                BUYER,
                AGENT,
                &mandate.max_value,
                &mandate.escalation_threshold,
            );
        }
        let terms = self.terms(&papers.terms);
        let offer = self.trace.act(ObjectType::Offer, &[BUYER], None, terms);
        PARTIES.iter().for_each(|party| {
            _ = self.trace.act(ObjectType::Accept, &[*party], Some(offer), json!({}))
        });

        let told = &papers.opening.conditions;
        let stages = told
            .schedule
            .tranches()
            .map(|(scope, amount)| json!({"id": milestone(scope), "amount": amount.to_string()}));
        let conditions = json!({
            "payer": BUYER.0, "provider": SELLER.0, "performance_bond": COLLATERAL.to_string(),
            "arbiters": Vec::from_iter(papers.forum.iter().map(|arbiter| cast(*arbiter).0)),
            "milestones": Vec::from_iter(stages),
        });
        let process = json!({
            "due": self.deadline(),
            "challenge_window": told.process.map(|process| process.challenge_window),
            "bond_bps": told.process.map(|process| process.bond.bps),
            "arbiter_fee": told.process.map(|process| process.arbiter_fee.to_string()),
            "split": told.process.and_then(|process| process.split).map(shares),
        });
        let opening = json!({
            "thread_ref": self.trace.thread_ref(), "terms_hash": offer.hash(),
            "parties": ([BUYER, SELLER].map(|party| json!({"did": party, "account": party.0}))),
            "amount": deal.amount().to_string(), "asset": CURRENCY, "conditions": with(conditions, process),
        });
        self.trace.call(
            if deal.has(Twist::Conditions) { SELLER } else { BUYER },
            "escrow.open",
            opening,
        );
        self.heads.push(self.trace.act(
            ObjectType::Execute,
            &[BUYER],
            None,
            json!({"escrow_id": ESCROW}),
        ));
        PARTIES.iter().filter(|_| !deal.has(Twist::Funding)).for_each(|party| self.deposit(*party));
    }

    fn deadline(&self) -> Option<Value> {
        self.model.deal.due().map(|due| self.trace.time_in(due - NOW))
    }

    fn terms(&mut self, terms: &Terms) -> Value {
        let decimal = |units| Amount::from_units(units, 6);
        let schedule =
            terms.escrow.as_ref().map(|escrow| escrow.schedule.clone()).unwrap_or_default();
        let stages = schedule
            .tranches()
            .map(|(scope, amount)| json!({"id": milestone(scope), "amount": decimal(amount)}));
        let money = json!({
            "parties": PARTIES,
            "escrow": {"required": true, "amount": decimal(schedule.amount), "currency": CURRENCY},
            "performance_bond": deal::money(schedule.performance_bond),
            "milestones": Vec::from_iter(stages),
        });
        let clause = terms.clause.as_ref().map(|clause| self.clause(clause));
        json!({"terms": with(money, json!({"deadline": self.deadline(), "dispute": clause}))})
    }

    fn clause(&mut self, machine::Clause { process, forum }: &machine::Clause) -> Value {
        let shared = json!({"challenge_window": process.challenge_window, "bond": {"bps_of_escrow": process.bond.bps}});
        let profile = match process.split {
            Some(split) => {
                json!({"process_profile": "urn:anp:dispute:small-claims-v1", "split": shares(split)})
            }
            None => json!({
                "process_profile": "urn:anp:dispute:optimistic-v1",
                "arbiter": forum.arbiter.map(cast),
                "arbiter_pool": forum.pool.as_ref().map(|_| self.trace.list("arbiters", &ARBITERS.map(cast))),
                "arbiter_fee": Amount::from_units(process.arbiter_fee, 6),
                "evidence_window": forum.evidence_window,
                "ruling_deadline": forum.ruling_deadline,
                "appeal": forum.appeal_window.map_or(json!({"allowed": false}), |window| {
                    json!({"allowed": true, "appeal_window": window, "panel": self.trace.list("panel", &[cast(PANEL)])})
                }),
            }),
        };
        with(shared, profile)
    }

    fn perform(&mut self, step @ Played { before, played, after, .. }: &Played<Disputing>) {
        let (scope, by) = (played.scope(), played.maker().map_or(BUYER, cast));
        let scoped =
            |members| with(with(json!({}), json!({"milestone": milestone(scope)})), members);
        match *played {
            Move::Assert { claim, .. } => {
                self.record(step, BondRole::Asserter, scoped(json!({"claim": claim})))
            }
            Move::Dispute { .. } => self.record(step, BondRole::Challenger, scoped(json!({}))),
            Move::Rule { split, .. } => {
                _ = self.act(step, json!({"outcome": scoped(shares(split))}))
            }
            Move::Appeal { .. } => _ = self.act(step, scoped(json!({}))),
            Move::Settle(_) | Move::Rescind | Move::WaiveAlone(_) => {
                _ = self.act(step, scoped(json!({"outcome": shares(AGREED)})))
            }
            Move::Execute { .. } => _ = self.act(step, json!({"escrow_id": ESCROW})),
            Move::Amend(twist) => {
                let terms = self.terms(self.model.papers.amended(twist));
                self.act(step, terms);
            }
            Move::Enforce { directive, .. } => {
                let outcome = self.outcome(directive);
                self.act(step, outcome.clone());
                self.trace.with_call(by, "escrow.settle", outcome);
            }
            Move::Assent { to, .. } => {
                self.trace.call(by, "escrow.approve_settlement", self.outcome(to))
            }
            Move::Adjust => {
                let raise =
                    json!({"milestone": milestone(Some(Name(0))), "amount": RAISED.to_string()});
                self.trace.call(SELLER, "escrow.approve_adjustment", raise.clone());
                self.trace.call(BUYER, "escrow.adjust", raise);
            }
            Move::Slash { by: arbiter, split, .. } => {
                let slash = json!({"bond_id": bond_id(PERFORMANCE_BOND), "harm": HARM.to_string(), "harmed": BUYER.0});
                let outcome = self.outcome(directive(Basis::Ruling, scope, split, arbiter));
                self.trace.call(by, "bond.slash", with(slash, outcome));
            }
            Move::Release { .. } => {
                let bonds = |world: &World| {
                    Vec::from_iter(
                        world.escrow.iter().flat_map(|escrow| escrow.bonds.keys().copied()),
                    )
                };
                let kept = bonds(after);
                bonds(before)
                    .into_iter()
                    .filter(|bond| !kept.contains(bond))
                    .for_each(|bond| self.release(by, bond));
            }
            Move::Deposit { .. } => self.deposit(by),
            Move::Cancel { .. } => self.trace.call(by, "escrow.cancel", json!({})),
            Move::ChallengeStatus { .. } => {
                self.trace.call(by, "status.challenge", scoped(json!({})))
            }
            Move::DismissChallenge { .. } => {
                self.trace.call(by, "status.resolve", scoped(json!({"upheld": false})))
            }
            Move::FinalizeStatus { .. } => {
                self.trace.call(by, "status.finalize", scoped(json!({})))
            }
            Move::Beacon { draws } => {
                let dispute = self.hash(object(ObjectType::Dispute, Some(Name(0)), draws));
                self.trace.beacon(dispute, &ARBITERS.map(cast), cast(draws));
            }
            Move::Linger => self.trace.wait(deal::WEEK),
            Move::Wait => self.trace.wait(before.clone().wait(self.model).0),
        }
    }

    /// Signs and anchors the move's Object, with whatever is amiss with it.
    fn act(
        &mut self,
        Played { played, seen, .. }: &Played<Disputing>,
        body: Value,
    ) -> Option<Digest> {
        let (kind, maker) = (played.object_type()?, played.maker());
        let mut signers = maker.map_or(PARTIES.into(), |by| vec![cast(by)]);
        match played.flaw() {
            Some(Flaw::Stale) => self.trace.against(self.heads.iter().rev().nth(1).copied()),
            Some(Flaw::AgentAlone) => signers = vec![AGENT],
            Some(Flaw::IdTaken) => {
                let squatter = if maker == Some(deal::BUYER) { SELLER } else { BUYER };
                self.trace.with_id(CONTESTED_ID);
                self.trace.act(
                    ObjectType::Accept,
                    &[squatter],
                    self.heads.last().copied(),
                    json!({}),
                );
                self.trace.with_id(CONTESTED_ID);
            }
            _ => {}
        }
        let made = self.trace.act(kind, &signers, None, body);
        if played.flaw() == Some(Flaw::Withheld) {
            self.trace.withhold();
        }
        match seen.counted {
            true => self.heads.push(made),
            false => self.trace.is_ignored(),
        }
        if seen.counted || seen.accepted {
            self.objects
                .insert(object(kind, played.scope(), maker.unwrap_or(deal::BUYER)), made.hash());
        }
        Some(made.hash())
    }

    fn record(
        &mut self,
        step @ Played { played, .. }: &Played<Disputing>,
        role: BondRole,
        body: Value,
    ) {
        let by = played.maker().map_or(BUYER, cast);
        let bond = (played.flaw() != Some(Flaw::Unbonded)).then(|| bond(role, *played));
        bond.into_iter().for_each(|bond| self.post(by, bond, role, BOND));
        let staked =
            json!({"object_hash": self.act(step, body.clone()), "bond_id": bond.map(bond_id)});
        let method = if role == BondRole::Asserter { "record.assert" } else { "record.dispute" };
        self.trace.with_call(by, method, with(body, staked));
    }

    fn deposit(&mut self, by: Actor) {
        match by {
            BUYER => self.trace.call(
                by,
                "escrow.fund",
                json!({"amount": self.model.deal.amount().to_string()}),
            ),
            _ => self.post(by, PERFORMANCE_BOND, BondRole::Performance, COLLATERAL),
        }
    }

    fn post(&mut self, by: Actor, bond: Name, role: BondRole, amount: Units) {
        let post = json!({"bond_id": bond_id(bond), "role": role, "amount": amount.to_string(), "asset": CURRENCY});
        self.trace.call(by, "bond.post", post);
    }

    fn release(&mut self, by: Actor, bond: Name) {
        self.trace.call(by, "bond.release", json!({"bond_id": bond_id(bond)}));
    }

    /// A directive may name an Object that nobody has anchored.
    fn hash(&self, part: ObjectRef) -> Digest {
        self.objects
            .get(&part)
            .copied()
            .unwrap_or_else(|| HashAlgorithm::Sha3_384.digest(part.0.to_be_bytes()))
    }

    fn outcome(&self, Directive { basis, anchor, scope, split }: Directive) -> Value {
        let addressed = json!({"escrow_id": ESCROW, "basis": basis, "basis_anchor": self.hash(anchor), "milestone": milestone(scope)});
        json!({"outcome": with(shares(split), addressed)})
    }
}
