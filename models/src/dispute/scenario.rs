//! The dispute model's phases, and its stories as scenarios on the terms that it has.

use std::collections::HashMap;

use anp_reference::machine::escrow::BondRole;
use anp_reference::machine::{
    self, Actor, Award, Basis, Directive, Hearing, Name, ObjectRef, Phase, Scope, Split, Terms,
    Tranche, Turn, Units,
};
use anp_reference::{Amount, ObjectType, State};
use anp_vectors::cast;
use serde_json::{Value, json};

use super::deal::{self, ARBITERS, BOND, BUYER, FORMULA, NOW, PANEL, RAISED, SELLER};
use super::ledger::{HARM, PERFORMANCE_BOND, bond};
use super::moves::{AGREED, Flaw, Move, directive, object};
use super::{Disputing, Seen, World};
use crate::Twist;
use crate::outline::Outline;
use crate::search::Played;
use crate::traces::Outlined;

const PARTIES: &[&str] = &["buyer", "seller"];
/// An `object_id` that no other Object has.
const CONTESTED_ID: &str = "$id:999";

fn name(Actor(index): Actor) -> &'static str {
    let names = ["buyer", "seller", "outsider", "arbiter-1", "arbiter-2", "panellist-1"];
    names.get(index as usize).copied().unwrap_or("buyers-agent")
}

impl Outlined for Disputing {
    const BYSTANDERS: (&'static [&'static str], Option<&'static str>) = (PARTIES, Some("m1"));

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

    fn outline(&self, steps: &[Played<Self>]) -> Outline {
        let outline = Outline::new(self.scene());
        let mut writer =
            Writer { model: self, outline, objects: HashMap::new(), heads: Vec::new() };
        writer.open();
        steps.iter().for_each(|step| writer.write(step));
        writer.outline
    }
}

impl Disputing {
    fn scene(&self) -> Value {
        let Self { deal, papers, .. } = self;
        let status = match papers.options.status_window {
            Some(window) => json!({"mode": "optimistic", "window": window}),
            None => json!({"mode": "none"}),
        };
        let mandates = papers.mandate.iter().filter(|_| deal.has(Twist::Agent)).map(|mandate| {
            let caps = json!({"max_value": mandate.max_value, "escalation_threshold": mandate.escalation_threshold});
            json!({"mandate": name(deal::AGENT), "from": name(BUYER), "with": {"constraints": caps}})
        });
        let forum = papers.terms.clause.as_ref().map(|clause| &clause.forum);
        let lists = [
            ("pool", &ARBITERS[..], forum.is_some_and(|forum| forum.pool.is_some())),
            ("panel", &[PANEL], deal.has_appeal()),
        ];
        let lists =
            lists.into_iter().filter(|(.., is_pinned)| *is_pinned).map(|(id, members, _)| {
                (id, json!({"id": id, "members": Vec::from_iter(members.iter().copied().map(did))}))
            });
        json!({
            "terms": self.terms(&papers.terms),
            "profile": {"burn_bps": papers.options.burn_bps, "status_enforcement": status},
            "artifacts": serde_json::Map::from_iter(lists.map(|(id, list)| (id.into(), list))),
            "credentials": Vec::from_iter(mandates),
        })
    }

    fn terms(&self, terms: &Terms) -> Value {
        let schedule = terms.escrow.as_ref().map(|it| it.schedule.clone()).unwrap_or_default();
        let stage = |(scope, amount)| json!({"id": milestone(scope), "amount": units(amount)});
        json!({
            "escrow": {"amount": units(schedule.amount)},
            "performance_bond": deal::money(schedule.performance_bond),
            "milestones": Vec::from_iter(schedule.tranches().map(stage)),
            "deadline": self.deal.due().map(|due| cast::start() + (due - NOW)),
            "dispute": terms.clause.as_ref().map(clause),
        })
    }
}

/// As a patch of the standard deal's.
fn clause(machine::Clause { process, forum }: &machine::Clause) -> Value {
    let (window, bond) = (process.challenge_window, json!({"bps_of_escrow": process.bond.bps}));
    if let Some(Split { release_bps, refund_bps, .. }) = process.split {
        return json!({
            "process_profile": "urn:anp:dispute:small-claims-v1", "challenge_window": window, "bond": bond,
            "split": {"release_bps": release_bps, "refund_bps": refund_bps},
            "arbiter": null, "arbiter_fee": null, "evidence_window": null, "ruling_deadline": null, "appeal": null,
        });
    }
    json!({
        "challenge_window": window,
        "bond": bond,
        "arbiter": forum.arbiter.map(did),
        "arbiter_pool": forum.pool.as_ref().map(|_| "$pin:pool"),
        "arbiter_fee": units(process.arbiter_fee),
        "evidence_window": forum.evidence_window,
        "ruling_deadline": forum.ruling_deadline,
        "appeal": forum.appeal_window.map_or(json!({"allowed": false}), |window| {
            json!({"allowed": true, "appeal_window": window, "panel": "$pin:panel"})
        }),
    })
}

fn did(actor: Actor) -> String {
    format!("${}", name(actor))
}

fn units(amount: Units) -> String {
    format!("{amount} units")
}

fn milestone(scope: Scope) -> Option<String> {
    scope.map(|Name(index)| format!("m{}", index + 1))
}

fn shares(Split { release_bps, refund_bps, penalty_bps }: Split) -> Value {
    let [release, refund, penalty] =
        [release_bps, refund_bps, penalty_bps].map(|bps| Amount::from_units(bps.into(), 2));
    json!({"split": format!("{release}/{refund}"), "penalty": (penalty_bps > 0).then(|| format!("{penalty}%"))})
}

fn bond_id(bond: Name) -> String {
    match bond {
        PERFORMANCE_BOND => "performance".into(),
        Name(number) => format!("bond-{number}"),
    }
}

struct Writer<'a> {
    model: &'a Disputing,
    outline: Outline,
    /// The step that made the newest Object in each part, and the split that it stands for.
    objects: HashMap<ObjectRef, (usize, Option<Split>)>,
    heads: Vec<usize>,
}

impl Writer<'_> {
    fn open(&mut self) {
        let Disputing { deal, papers, .. } = self.model;
        if !deal.has(Twist::Conditions) && !deal.has(Twist::Funding) {
            self.heads.push(self.outline.step("play", json!("executed"), Value::Null));
            return;
        }
        self.outline.step("play", json!("agreed"), Value::Null);
        if deal.has(Twist::Conditions) {
            let window = papers.opening.conditions.process.map(|process| process.challenge_window);
            self.step(
                "escrow.open",
                SELLER,
                json!({"call": {"conditions": {"challenge_window": window}}}),
            );
        } else {
            self.step("escrow.open", BUYER, Value::Null);
        }
        let execute = self.step("execute", BUYER, Value::Null);
        self.heads.push(execute);
        if !deal.has(Twist::Funding) {
            self.deposit(BUYER);
            self.deposit(SELLER);
        }
    }

    fn step(&mut self, verb: &'static str, by: Actor, keys: Value) -> usize {
        self.outline.step(verb, json!(name(by)), keys)
    }

    fn write(&mut self, step @ Played { before, played, after, .. }: &Played<Disputing>) {
        let (scope, by) = (played.scope(), played.maker().unwrap_or(BUYER));
        let scoped = json!({"milestone": milestone(scope)});
        let staked = |role| match played.flaw() {
            Some(Flaw::Unbonded) => json!({"bond": "none"}),
            _ => json!({"bond": bond_id(bond(role, *played)), "amount": units(BOND)}),
        };
        match *played {
            Move::Assert { claim, .. } => {
                self.act(step, staked(BondRole::Asserter), Some(claim.split()));
                self.outline.amend_last(json!({"claim": claim}));
            }
            Move::Dispute { .. } => self.act(step, staked(BondRole::Challenger), None),
            Move::Rule { split, .. } => self.act(step, shares(split), Some(split)),
            Move::Settle(_) | Move::Rescind | Move::WaiveAlone(_) => {
                self.act(step, shares(AGREED), Some(AGREED));
            }
            Move::Appeal { .. } | Move::Execute { .. } => self.act(step, Value::Null, None),
            Move::Amend(twist) => {
                let terms = self.model.terms(self.model.papers.amended(twist));
                self.act(step, json!({"terms": terms}), None);
            }
            Move::Enforce { directive, .. } => {
                let keys = self.directive(directive);
                self.act(step, keys, None);
                let is_mutual = directive.basis == Basis::Mutual;
                self.outline.amend_last(json!({"assents": is_mutual.then(|| json!([]))}));
            }
            Move::Assent { to, .. } => {
                let keys = self.directive(to);
                self.step("escrow.approve_settlement", by, keys);
            }
            Move::Slash { split, .. } => {
                let keys = self.directive(directive(Basis::Ruling, scope, split, by));
                self.step("bond.slash", by, keys);
                self.outline.amend_last(
                    json!({"bond": "performance", "amount": units(HARM), "harmed": "buyer"}),
                );
            }
            Move::Adjust => {
                let raise = json!({"milestone": milestone(Some(Name(0))), "amount": units(RAISED)});
                self.step("escrow.approve_adjustment", SELLER, raise.clone());
                self.step("escrow.adjust", BUYER, raise);
            }
            Move::Release { .. } => {
                let is_kept =
                    |bond| after.escrow.iter().any(|escrow| escrow.bonds.contains_key(bond));
                let bonds = before.escrow.iter().flat_map(|escrow| escrow.bonds.keys());
                for bond in bonds.filter(|bond| !is_kept(*bond)) {
                    self.step("bond.release", by, json!({"bond": bond_id(*bond)}));
                }
            }
            Move::Deposit { .. } => self.deposit(by),
            Move::Cancel { .. } => _ = self.step("escrow.cancel", by, Value::Null),
            Move::ChallengeStatus { .. } => _ = self.step("status.challenge", by, scoped),
            Move::DismissChallenge { .. } => {
                self.step(
                    "status.resolve",
                    by,
                    json!({"milestone": milestone(scope), "upheld": false}),
                );
            }
            Move::FinalizeStatus { .. } => _ = self.step("status.finalize", by, scoped),
            Move::Beacon { draws } => {
                let dispute = self.objects.get(&object(ObjectType::Dispute, Some(Name(0)), draws));
                let dispute = dispute.map(|(dispute, _)| self.outline.name_of(*dispute));
                let winner = if dispute.is_some() { name(draws) } else { "anyone" };
                self.outline.step("beacon", json!(winner), json!({"of": dispute}));
            }
            Move::Linger => self.outline.wait(deal::WEEK),
            Move::Wait => self.outline.wait(before.clone().wait(self.model).0),
        }
    }

    /// The step that anchors the move's Object, with whatever is amiss with it.
    fn act(
        &mut self,
        Played { played, seen, .. }: &Played<Disputing>,
        keys: Value,
        split: Option<Split>,
    ) {
        let (Some(kind), maker) = (played.object_type(), played.maker()) else { return };
        let mut signers = maker.map_or(PARTIES.into(), |by| vec![name(by)]);
        let flawed = match played.flaw() {
            Some(Flaw::Stale) => {
                let old_head = self.heads.iter().rev().nth(1);
                json!({"extends": old_head.map_or("nothing".into(), |head| self.outline.name_of(*head))})
            }
            Some(Flaw::IdTaken) => {
                let contested = json!({"object": {"object_id": CONTESTED_ID}});
                self.step(
                    "accept",
                    if maker == Some(BUYER) { SELLER } else { BUYER },
                    contested.clone(),
                );
                contested
            }
            Some(Flaw::AgentAlone) => {
                signers = vec![name(deal::AGENT)];
                Value::Null
            }
            Some(Flaw::Withheld) => json!({"produced": "never"}),
            _ => Value::Null,
        };
        let step = self.outline.step(kind.name(), json!(signers), keys);
        self.outline.amend_last(flawed);
        let counts = (!seen.counted).then_some(false);
        self.outline.amend_last(json!({"milestone": milestone(played.scope()), "counts": counts}));
        if seen.counted {
            self.heads.push(step);
        }
        if seen.counted || seen.accepted {
            self.objects
                .insert(object(kind, played.scope(), maker.unwrap_or(BUYER)), (step, split));
        }
    }

    fn deposit(&mut self, by: Actor) {
        match by {
            BUYER => {
                self.step("escrow.fund", by, json!({"amount": units(self.model.deal.amount())}))
            }
            _ => self.step("bond.post", by, json!({"role": "performance"})),
        };
    }

    /// The keys that state it. It may name an Object that nobody has anchored, or another split.
    fn directive(&mut self, Directive { basis, anchor, scope, split }: Directive) -> Value {
        let grounds = self.objects.get(&anchor).copied();
        let of = grounds.map(|(step, _)| self.outline.name_of(step));
        let is_formula = basis == Basis::Formula
            && split == FORMULA
            && self.model.deal.clause == crate::Clause::SmallClaims;
        if grounds.is_some_and(|(_, stated)| stated == Some(split) || is_formula) {
            return json!({"of": of});
        }
        let Split { release_bps, refund_bps, penalty_bps } = split;
        let mut outcome = json!({
            "release_bps": release_bps, "refund_bps": refund_bps, "penalty_bps": penalty_bps, "milestone": milestone(scope),
        });
        if let (None, Some(outcome)) = (&of, outcome.as_object_mut()) {
            outcome.insert("basis_anchor".into(), "$digest:nothing".into());
        }
        json!({"of": of, "basis": basis, "outcome": outcome})
    }
}
