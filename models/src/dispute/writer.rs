//! The dispute model's moves as the steps of a scenario.

use std::collections::HashMap;

use anp_reference::machine::deal::{
    Actor, Basis, Claim, Directive, Name, ObjectRef, Scope, Split, Units,
};
use anp_reference::machine::escrow::BondRole;
use anp_reference::{Amount, ObjectType, Rule};
use serde_json::{Value, json};

use super::Disputing;
use super::deal::RAISED;
use super::moves::{AGREED, Action, Flaw, Move, RULINGS, directive, formula, object};
use super::papers::{AGENT, BUYER, NOW, Papers, SELLER};
use super::script::{HARM, bond_name};
use super::telling::WEEK;
use crate::bounds::Twist;
use crate::outline::Outline;
use crate::search::Played;

/// An `object_id` that no other Object has.
const CONTESTED_ID: &str = "$id:999";

pub(super) fn name(papers: &Papers, part: Actor) -> &str {
    papers.members(part).first().map_or("", |member| &member.name)
}

pub(super) fn units(amount: Units) -> String {
    format!("{amount} units")
}

pub(super) fn milestone(papers: &Papers, scope: Scope) -> Option<&str> {
    Some(&papers.milestones.get(scope?.0 as usize)?.1)
}

fn shares(Split { release_bps, refund_bps, penalty_bps }: Split) -> Value {
    let [release, refund, penalty] =
        [release_bps, refund_bps, penalty_bps].map(|bps| Amount::from_units(bps.into(), 2));
    json!({"split": format!("{release}/{refund}"), "penalty": (penalty_bps > 0).then(|| format!("{penalty}%"))})
}

pub(super) struct Writer<'a> {
    model: &'a Disputing,
    pub(super) outline: Outline,
    /// The step that made the newest Object in each part, and the split that it stands for.
    objects: HashMap<ObjectRef, (usize, Option<Split>)>,
    heads: Vec<usize>,
    /// What the file that this goes on from calls its Objects, and its bonds.
    pub(super) earlier: HashMap<ObjectRef, String>,
    pub(super) bonds: HashMap<Name, String>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(model: &'a Disputing, outline: Outline) -> Self {
        let bonds = HashMap::from([(model.papers.performance_bond, "performance".into())]);
        Self {
            model,
            outline,
            objects: HashMap::new(),
            heads: Vec::new(),
            earlier: HashMap::new(),
            bonds,
        }
    }

    pub(super) fn open(&mut self) {
        let papers = &self.model.papers;
        if !papers.has(Twist::Conditions) && !papers.has(Twist::Funding) {
            self.heads.push(self.outline.step("play", json!("executed"), Value::Null));
            return;
        }
        self.outline.step("play", json!("agreed"), Value::Null);
        if papers.has(Twist::Conditions) {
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
        if !papers.has(Twist::Funding) {
            let is_accepted = !self.model.recording.has(Rule::ConditionsGateExecuted);
            self.deposit(BUYER);
            self.deposit(SELLER);
            self.outline.amend_last(
                json!({"records": (is_accepted && self.sends_records()).then_some(true)}),
            );
        }
    }

    fn step(&mut self, verb: &'static str, by: Actor, keys: Value) -> usize {
        self.outline.step(verb, json!(name(&self.model.papers, by)), keys)
    }

    fn sends_records(&self) -> bool {
        anp_vectors::Scenario::needs_records(&self.model.recording)
    }

    /// Keeps the signer from sending, with the last step, records that the move did not.
    fn omit_records(&mut self) {
        self.outline.amend_last(json!({"records": self.sends_records().then_some(false)}));
    }

    pub(super) fn write(&mut self, step @ Played { before, played, .. }: &Played<Disputing>) {
        let papers = &self.model.papers;
        match *played {
            Move::By { by, action, .. } => self.of_one(step, by, action),
            Move::Settle(_) | Move::Rescind => {
                self.act(
                    step,
                    papers.terms.escrow.as_ref().map_or(Value::Null, |_| shares(AGREED)),
                    Some(AGREED),
                );
                if !self.model.recording.has(Rule::WaiverIsAssent) {
                    self.omit_records();
                }
            }
            Move::Amend { twist, unrecorded } => {
                self.act(
                    step,
                    json!({"terms": papers.amended.get(&twist).map(|it| self.model.terms(it))}),
                    None,
                );
                if unrecorded {
                    self.omit_records();
                }
            }
            Move::Adjust => {
                let raise =
                    json!({"milestone": milestone(papers, Some(Name(0))), "amount": units(RAISED)});
                self.step("escrow.approve_adjustment", SELLER, raise.clone());
                self.step("escrow.adjust", BUYER, raise);
            }
            Move::Beacon { draws } => {
                let is_drawing = |scope: &Scope| {
                    before.tranche(papers.scope(*scope)) != step.after.tranche(papers.scope(*scope))
                };
                let scope = papers.scopes().into_iter().find(is_drawing).unwrap_or(Some(Name(0)));
                let dispute = [scope, None]
                    .into_iter()
                    .find_map(|it| self.name_of(object(ObjectType::Dispute, it, draws)));
                let winner = if dispute.is_some() { name(papers, draws) } else { "anyone" };
                self.outline.step("beacon", json!(winner), json!({"of": dispute}));
            }
            Move::Linger => self.outline.wait(WEEK),
            Move::Wait => {
                self.outline.wait(before.clone().wait(&self.model.rules, &mut Vec::new()) - NOW)
            }
        }
    }

    fn of_one(
        &mut self,
        step @ Played { before, played, after, .. }: &Played<Disputing>,
        by: Actor,
        action: Action,
    ) {
        let (papers, scope) = (&self.model.papers, played.scope());
        let scoped = json!({"milestone": milestone(papers, scope)});
        let is_misrecorded = played.flaw() == Some(Flaw::Misrecorded);
        let staked = |role| match (played.flaw(), papers.bond(scope)) {
            (Some(Flaw::Unbonded | Flaw::Unrecorded), _) | (_, 0) => json!({"bond": "none"}),
            (_, amount) => {
                json!({"bond": self.bond_id(bond_name(role, by, scope)), "amount": units(amount)})
            }
        };
        match action {
            Action::Assert(claim) => {
                self.act(step, staked(BondRole::Asserter), Some(claim.split()));
                self.outline.amend_last(match is_misrecorded {
                    true => json!({"claim": Claim::NonPerformance, "call": {"claim": claim}}),
                    false => json!({"claim": claim}),
                });
            }
            Action::Dispute => self.act(step, staked(BondRole::Challenger), None),
            Action::Rule(Split { release_bps, refund_bps, penalty_bps }) if is_misrecorded => {
                let ([opposite, _], recorded) = (
                    RULINGS,
                    json!({"release_bps": release_bps, "refund_bps": refund_bps, "penalty_bps": penalty_bps}),
                );
                self.act(step, shares(opposite), None);
                self.outline.amend_last(json!({"call": {"split": recorded}}));
            }
            Action::Rule(split) => self.act(step, shares(split), Some(split)),
            Action::WaiveAlone => {
                self.act(step, shares(AGREED), Some(AGREED));
                self.omit_records();
            }
            Action::Execute => {
                self.act(step, Value::Null, None);
                self.omit_records();
            }
            Action::Accept | Action::Terminate | Action::Evidence | Action::Appeal => {
                self.act(step, Value::Null, None)
            }
            Action::Enforce(directive) => {
                let keys = self.directive(directive);
                self.act(step, keys, None);
                self.outline.amend_last(
                    json!({"assents": (directive.basis == Basis::Mutual).then(|| json!([]))}),
                );
            }
            Action::Assent(agreed) => {
                let keys = self.directive(agreed);
                self.step("escrow.approve_settlement", by, keys);
            }
            Action::Slash(split) => {
                let keys = self.directive(directive(Basis::Ruling, scope, split, by));
                self.step("bond.slash", by, keys);
                let (bond, harmed) = (self.bond_id(papers.performance_bond), name(papers, BUYER));
                self.outline
                    .amend_last(json!({"bond": bond, "amount": units(HARM), "harmed": harmed}));
            }
            Action::Release => {
                let is_kept =
                    |bond| after.escrow().is_some_and(|escrow| escrow.bonds.contains_key(bond));
                for bond in before
                    .escrow()
                    .into_iter()
                    .flat_map(|it| it.bonds.keys())
                    .filter(|it| !is_kept(*it))
                {
                    self.step("bond.release", by, json!({"bond": self.bond_id(*bond)}));
                }
            }
            Action::RecordExecute => {
                let docket = after.ledger.dockets.of(papers.escrow);
                let until = docket
                    .and_then(|it| it.executes.get(&papers.account(by)))
                    .map_or(NOW + WEEK, |it| it.1);
                self.step(
                    "record.execute",
                    by,
                    json!({"call": {"until": self.outline.clock + (until - NOW)}}),
                );
            }
            Action::Deposit => self.deposit(by),
            Action::Open => _ = self.step("escrow.open", by, Value::Null),
            Action::RecordAmend => _ = self.step("record.amend", by, Value::Null),
            Action::Cancel => _ = self.step("escrow.cancel", by, Value::Null),
            Action::ChallengeStatus => _ = self.step("status.challenge", by, scoped),
            Action::DismissChallenge => {
                self.step("status.resolve", by, scoped);
                self.outline.amend_last(json!({"upheld": false}));
            }
            Action::FinalizeStatus => _ = self.step("status.finalize", by, scoped),
        }
    }

    /// The step that anchors the move's Object, with whatever is amiss with it.
    fn act(
        &mut self,
        Played { played, seen, .. }: &Played<Disputing>,
        keys: Value,
        split: Option<Split>,
    ) {
        let (papers, Some(kind), maker) =
            (&self.model.papers, played.object_type(), played.maker())
        else {
            return;
        };
        let mut parts = maker.map_or(papers.parties(), |by| vec![by]);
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
                parts = vec![AGENT];
                Value::Null
            }
            Some(Flaw::Withheld) => json!({"produced": "never"}),
            Some(Flaw::Unrecorded) if matches!(kind, ObjectType::Assert | ObjectType::Dispute) => {
                json!({"call": false})
            }
            Some(Flaw::Unrecorded) => json!({"records": false}),
            _ => Value::Null,
        };
        let signers =
            Vec::from_iter(parts.iter().flat_map(|it| papers.members(*it)).map(|it| &it.name));
        let step = self.outline.step(kind.name(), json!(signers), keys);
        self.outline.amend_last(flawed);
        let counts = (!seen.counted).then_some(false);
        self.outline
            .amend_last(json!({"milestone": milestone(papers, played.scope()), "counts": counts}));
        if seen.counted && kind.target_member().is_none() {
            self.heads.push(step);
        }
        if seen.counted || seen.accepted {
            self.objects
                .insert(object(kind, played.scope(), maker.unwrap_or(BUYER)), (step, split));
        }
    }

    fn deposit(&mut self, by: Actor) {
        match by {
            BUYER => self.step(
                "escrow.fund",
                by,
                json!({"amount": units(self.model.papers.opening.conditions.schedule.amount)}),
            ),
            _ => self.step("bond.post", by, json!({"role": "performance"})),
        };
        self.omit_records();
    }

    fn bond_id(&self, bond: Name) -> String {
        self.bonds.get(&bond).cloned().unwrap_or_else(|| format!("bond-{}", bond.0 % 1024))
    }

    fn name_of(&mut self, object: ObjectRef) -> Option<String> {
        match self.objects.get(&object) {
            Some((step, _)) => Some(self.outline.name_of(*step)),
            None => self.earlier.get(&object).cloned(),
        }
    }

    /// The keys that state it. It may name an Object that nobody has anchored, or another split.
    fn directive(&mut self, Directive { basis, anchor, scope, split }: Directive) -> Value {
        let (papers, of) = (&self.model.papers, self.name_of(anchor));
        let is_formula =
            basis == Basis::Formula && split == formula(papers) && papers.benches().is_empty();
        if self.objects.get(&anchor).is_some_and(|(_, stated)| *stated == Some(split) || is_formula)
        {
            return json!({"of": of});
        }
        let Split { release_bps, refund_bps, penalty_bps } = split;
        let mut outcome = json!({
            "release_bps": release_bps, "refund_bps": refund_bps, "penalty_bps": penalty_bps, "milestone": milestone(papers, scope),
        });
        if let (None, Some(outcome)) = (&of, outcome.as_object_mut()) {
            outcome.insert("basis_anchor".into(), "$digest:nothing".into());
        }
        json!({"of": of, "basis": basis, "outcome": outcome})
    }
}
