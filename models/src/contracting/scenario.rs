//! The contracting model's phases, and its stories as scenarios.

use std::collections::BTreeMap;

use anp_reference::machine::deal::{Actor, ObjectRef};
use anp_reference::machine::thread::{Agreement, Execution, Phase, Thread};
use anp_reference::{Duration, ObjectType, State};
use serde_json::{Value, json};

use super::moves::{AGENT, AMOUNT, ESCROW, FUNDING_DEADLINE, Move, PRINCIPAL, price};
use super::{Agreeing, Seen, THREAD, Theme, World, binding_terms};
use crate::outline::{Outline, Outlined};
use crate::search::Played;

fn name(Actor(index): Actor) -> &'static str {
    let names = ["buyers-agent", "seller", "carrier", "insurer", "inspector", "outsider"];
    names.get(index as usize).copied().unwrap_or("buyer")
}

impl Outlined for Agreeing {
    const BYSTANDERS: (&'static [&'static str], Option<&'static str>) = (&["seller"], None);

    fn phase(&self, world: &World) -> (&'static str, Option<State>) {
        let Some(contracting) = world.ledger.thread(THREAD).and_then(Thread::contracting) else {
            return ("draft", None);
        };
        let state = contracting.state(&self.rules);
        let name = match (&contracting.phase, state) {
            (Phase::Negotiating(_), State::Proposed) => "proposed",
            (Phase::Negotiating(_), _) => "awaiting-approval",
            (Phase::Bound(Agreement { amendment: Some(_), .. }), _) => "amendment-pending",
            (Phase::Bound(Agreement { execution: Execution::Funding { .. }, .. }), _) => {
                "awaiting-funds"
            }
            (Phase::Bound(_), State::Executed) => "executed-without-clause",
            (Phase::Bound(_), State::Approved) => "approved",
            (Phase::Bound(_), _) => "accepted",
            (Phase::Terminated, _) => "terminated",
            (Phase::Rescinded { .. }, _) => "rescinded",
        };
        (name, Some(state))
    }

    fn anchors(&self, world: &World, played: Move, seen: &Seen) -> Option<(ObjectType, bool)> {
        let (_, body) = played
            .script(self.table, &self.terms, world)
            .filter(|_| played.is_possible(self.table, world))?;
        Some((body.object_type(), seen.counted))
    }

    fn cause(played: Move) -> &'static str {
        if played == Move::Deposit { "escrow.fund" } else { "a deadline" }
    }

    fn outline(&self, steps: &[Played<Self>]) -> Outline {
        let mut outline = Outline::new(self.scene());
        let is_revealed = steps.iter().any(|step| step.seen.was_revealed);
        // The steps of the chain, and of each accept.
        let (mut chain, mut accepts) = (Vec::new(), BTreeMap::new());
        for Played { before, played, seen, .. } in steps {
            let Some((signers, body)) = played.script(self.table, &self.terms, before) else {
                pass(*played, before, &chain, &mut outline);
                continue;
            };
            let act = (signers.clone(), body.target());
            if let Some(&accept) = accepts.get(&act).filter(|_| played.is_repeat()) {
                let accept = outline.name_of(accept);
                outline.step("again", json!(accept), Value::Null);
                continue;
            }
            let target = match *played {
                Move::Approve { terms, of_accept: true, .. } => {
                    accepts.get(&(vec![AGENT], Some(terms)))
                }
                _ => body.target().and_then(|ObjectRef(index)| chain.get(index as usize)),
            };
            // An Object that comes to light later must not become what the others were signed against.
            let is_linked_by_hand = body.target().is_none() && (played.is_stale() || is_revealed);
            let head = chain.iter().rev().nth(played.is_stale().into());
            let keys = json!({
                "of": target.map(|target| outline.name_of(*target)),
                "extends": is_linked_by_hand.then(|| head.map_or("nothing".into(), |head| outline.name_of(*head))),
                "terms": match *played {
                    Move::Propose { high, .. } | Move::CoSign { high, .. } => json!({"price": {"amount": price(high).to_string()}}),
                    _ => Value::Null,
                },
                "produced": (played.is_withheld() && !is_revealed).then_some("never"),
                "counts": (!seen.counted).then_some(false),
            });
            let step = outline.step(
                body.object_type().name(),
                signers.into_iter().map(name).collect(),
                keys,
            );
            accepts.insert(act, step);
            if seen.counted && body.target().is_none() {
                chain.push(step);
            }
        }
        outline
    }
}

impl Agreeing {
    fn scene(&self) -> Value {
        let parties =
            Vec::from_iter(self.table.signatories().map(|party| format!("${}", name(party))));
        let (terms, profile) = match self.table.theme {
            Theme::Funding => {
                let escrow = json!({"required": true, "amount": AMOUNT.to_string(), "currency": "EUR", "funding_deadline": FUNDING_DEADLINE});
                (json!({"parties": parties, "escrow": escrow}), json!({"assets": {"EUR": 0}}))
            }
            _ => (json!({"parties": parties}), Value::Null),
        };
        let mandate = json!({"mandate": name(AGENT), "from": name(PRINCIPAL)});
        json!({"deal": "priced", "terms": terms, "profile": profile, "credentials": [mandate]})
    }
}

/// A move that anchors nothing.
fn pass(played: Move, before: &World, chain: &[usize], outline: &mut Outline) {
    match played {
        Move::MissFundingDeadline => outline.wait(FUNDING_DEADLINE),
        Move::Revoke => {
            outline.wait(Duration::hours(1));
            outline.hand_in(json!({"status_list": name(PRINCIPAL), "at": outline.clock, "set": 1}));
        }
        Move::Deposit => {
            if before.ledger.contract.escrow(ESCROW).is_none() {
                let terms = binding_terms(&before.ledger).and_then(|it| chain.get(it.0 as usize));
                let terms = terms.map(|terms| outline.name_of(*terms));
                outline.step("escrow.open", json!(name(AGENT)), json!({"of": terms}));
            }
            outline.step(
                "escrow.fund",
                json!(name(AGENT)),
                json!({"amount": (AMOUNT / 2).to_string()}),
            );
        }
        _ => {}
    }
}
