//! The contracting model's stories, signed.

use std::collections::BTreeMap;

use anp_reference::machine::{self, Agreement, ObjectRef, Phase, Thread};
use anp_reference::{ObjectType, State};
use anp_vectors::author::{Actor, BUYER, SELLER, Terms, Trace};
use serde_json::json;

use super::{AGENT, Contracting, Move, PRINCIPAL, THRESHOLD, World};
use crate::traces::{Staged, Step};

fn cast(machine::Actor(index): machine::Actor) -> Actor {
    let cast = [Actor("buyers-agent"), SELLER, Actor("carrier"), Actor("outsider")];
    cast.get(index as usize).copied().unwrap_or(BUYER)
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
            (Phase::Bound(_), State::Approved) => "approved",
            (Phase::Bound(_), _) => "accepted",
            (Phase::Terminated, _) => "terminated",
            (Phase::Rescinded { .. }, _) => "rescinded",
        };
        (name, Some(state))
    }

    fn thread(world: &World) -> Option<&Thread> {
        world.thread.as_ref()
    }

    fn object_type(world: &World, played: &Move) -> Option<ObjectType> {
        super::script(world, *played).map(|(_, deed)| deed.object_type())
    }

    fn stage(&self, start: &World, steps: &[Step<'_, Self>]) -> Trace {
        let mut trace = Trace::default();
        trace.delegate(cast(PRINCIPAL), cast(AGENT));
        let parties: Vec<_> = (0..start.parties).map(machine::Actor).map(cast).collect();
        let (mut chain, mut accepts) = (Vec::new(), BTreeMap::new());
        for &Step { before, played, changed_thread } in steps {
            let Some((signers, deed)) = super::script(before, *played) else {
                trace.revoke_mandate(cast(PRINCIPAL));
                continue;
            };
            let signers: Vec<_> = signers.into_iter().map(cast).collect();
            if let Move::Propose { stale: true, .. }
            | Move::CoSign { stale: true, .. }
            | Move::Terminate { stale: true, .. } = played
            {
                trace.against(chain.iter().rev().nth(1).copied());
            }
            let body = match *played {
                Move::Propose { high, .. } | Move::CoSign { high, .. } => {
                    json!({"terms": Terms::between(&parties).price(&(THRESHOLD - u128::from(!high)).to_string())})
                }
                _ => json!({}),
            };
            let target =
                deed.target().and_then(|ObjectRef(index)| chain.get(index as usize).copied());
            match (played, accepts.get(&(signers.clone(), deed.target()))) {
                (Move::Accept { again: true, .. }, Some(accept)) => trace.anchor_again(*accept),
                _ => {
                    let object = trace.act(deed.object_type(), &signers, target, body);
                    accepts.insert((signers, deed.target()), object);
                    chain.extend((changed_thread && target.is_none()).then_some(object));
                }
            }
            if !changed_thread {
                trace.is_ignored();
            }
        }
        trace
    }
}
