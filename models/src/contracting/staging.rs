//! The contracting model's stories, signed.

use std::collections::BTreeMap;

use anp_reference::machine::{self, Agreement, Execution, ObjectRef, Phase, Thread};
use anp_reference::{ObjectType, State};
use anp_vectors::author::{Actor, BUYER, Ref, SELLER, Terms, Trace};
use serde_json::{Value, json};

use super::moves::{AGENT, AMOUNT, FUNDING_DEADLINE, Move, OUTSIDER, PRINCIPAL, price};
use super::{Contracting, Seen, Theme, World, binding_terms};
use crate::search::Played;
use crate::traces::Staged;

fn cast(machine::Actor(index): machine::Actor) -> Actor {
    let cast = ["buyers-agent", SELLER.0, "carrier", "insurer", "inspector", "outsider"];
    cast.get(index as usize).copied().map_or(BUYER, Actor)
}

impl Staged for Contracting {
    const BYSTANDERS: (&'static [Actor], Option<&'static str>) = (&[SELLER], None);

    fn phase(&self, world: &World) -> (&'static str, Option<State>) {
        let Some(contract) = world.thread.as_ref().and_then(Thread::contract) else {
            return ("draft", None);
        };
        let state = contract.state(&self.rules);
        let name = match (&contract.phase, state) {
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
        let (_, deed) =
            played.script(self.table, world).filter(|_| played.is_possible(self.table, world))?;
        Some((deed.object_type(), seen.counted))
    }

    fn cause(played: Move) -> &'static str {
        if played == Move::Deposit { "escrow.fund" } else { "a deadline" }
    }

    fn stage(&self, steps: &[Played<Self>]) -> Trace {
        let mut trace = Trace::default();
        trace.delegate(cast(PRINCIPAL), cast(AGENT));
        if self.table.theme == Theme::Funding {
            trace.on_profile(json!({"assets": {"EUR": 0}}));
        }
        let is_revealed = steps.iter().any(|step| step.seen.was_revealed);
        let (mut chain, mut accepts) = (Vec::<Ref>::new(), BTreeMap::new());
        for Played { before, played, seen, .. } in steps {
            let Some((signers, deed)) = played.script(self.table, before) else {
                match played {
                    Move::Revoke => trace.revoke_mandate(cast(PRINCIPAL)),
                    Move::MissFundingDeadline => trace.wait(FUNDING_DEADLINE),
                    Move::Deposit => self.stage_deposit(before, &chain, &mut trace),
                    _ => {}
                }
                continue;
            };
            let signers: Vec<_> = signers.into_iter().map(cast).collect();
            if played.is_stale() {
                trace.against(chain.iter().rev().nth(1).copied());
            }
            let target =
                deed.target().and_then(|ObjectRef(index)| chain.get(index as usize).copied());
            match accepts.get(&(signers.clone(), deed.target())).filter(|_| played.is_repeat()) {
                Some(accept) => trace.anchor_again(*accept),
                None => {
                    let object =
                        trace.act(deed.object_type(), &signers, target, self.body(*played));
                    accepts.insert((signers, deed.target()), object);
                    chain.extend((seen.counted && target.is_none()).then_some(object));
                }
            }
            if played.is_relayed() {
                trace.anchored_by(cast(OUTSIDER));
            }
            if played.is_withheld() && !is_revealed {
                trace.withhold();
            }
            if !seen.counted {
                trace.is_ignored();
            }
        }
        trace
    }
}

impl Contracting {
    fn body(&self, played: Move) -> Value {
        let (Move::Propose { high, .. } | Move::CoSign { high, .. }) = played else {
            return if matches!(played, Move::Execute { .. }) {
                json!({"escrow_id": "0xe5c1"})
            } else {
                json!({})
            };
        };
        let parties: Vec<_> = self.table.signatories().map(cast).collect();
        let mut terms = json!(Terms::between(&parties).price(&price(high).to_string()));
        if let Some(terms) = terms.as_object_mut().filter(|_| self.table.theme == Theme::Funding) {
            let escrow = json!({"required": true, "amount": AMOUNT.to_string(), "currency": "EUR", "funding_deadline": FUNDING_DEADLINE});
            terms.insert("escrow".into(), escrow);
        }
        json!({"terms": terms})
    }

    fn stage_deposit(&self, before: &World, chain: &[Ref], trace: &mut Trace) {
        let payer = cast(AGENT);
        if before.escrow.is_none() {
            let terms = binding_terms(&before.thread)
                .and_then(|ObjectRef(index)| chain.get(index as usize));
            let parties = self
                .table
                .signatories()
                .map(cast)
                .map(|party| json!({"did": party, "account": party.0}));
            let opening = json!({
                "thread_ref": trace.thread_ref(), "terms_hash": terms.map(Ref::hash), "parties": Vec::from_iter(parties),
                "amount": AMOUNT.to_string(), "asset": "EUR", "conditions": {"payer": payer.0, "provider": SELLER.0},
            });
            trace.call(payer, "escrow.open", opening);
        }
        trace.call(payer, "escrow.fund", json!({"amount": (AMOUNT / 2).to_string()}));
    }
}
