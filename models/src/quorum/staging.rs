//! The quorum model's stories, signed.

use anp_reference::machine::{self, Thread};
use anp_reference::{ObjectType, State};
use anp_vectors::author::{Actor, Trace};
use serde_json::json;

use super::{Move, WINDOW, Witnessing, World};
use crate::traces::{Staged, Step};

const NOTARY: Actor = Actor("notary");
const POOL: [Actor; 6] = [
    Actor("witness-1"),
    Actor("witness-2"),
    Actor("witness-3"),
    Actor("witness-4"),
    Actor("witness-5"),
    Actor("witness-6"),
];

fn cast(machine::Actor(index): machine::Actor) -> Actor {
    POOL.get(index as usize).copied().unwrap_or(NOTARY)
}

impl Staged for Witnessing {
    const BYSTANDERS: (&'static [Actor], Option<&'static str>) = (&[NOTARY], None);

    fn phase(&self, world: &World) -> (&'static str, Option<State>) {
        let name = match world.state() {
            Some(State::Revoked) => "revoked",
            Some(State::Witnessed) => "witnessed",
            _ if world.ghost.window_has_closed => "quorum-failed",
            _ => "anchored",
        };
        (name, world.state())
    }

    fn thread(world: &World) -> Option<&Thread> {
        world.thread.as_ref()
    }

    fn object_type(_: &World, played: &Move) -> Option<ObjectType> {
        match played {
            Move::Vote { .. } => Some(ObjectType::Witness),
            Move::Revoke { .. } => Some(ObjectType::Revoke),
            Move::CloseWindow => None,
        }
    }

    fn stage(&self, &World { m, n, .. }: &World, steps: &[Step<'_, Self>]) -> Trace {
        let mut trace = Trace::default();
        let (pool, invited) = (trace.list("witnesses", &POOL), POOL.get(..n as usize));
        let quorum = json!({"witness_pool": pool, "selection": "explicit", "witness_set": invited, "n": n, "m": m, "witness_window": WINDOW});
        let body = json!({"subject_kind": "event", "witnessing": "observed", "statement": {"claim": "delivered"}, "quorum": quorum});
        let attestation = Some(trace.act(ObjectType::Attest, &[NOTARY], None, body));
        for step in steps {
            match *step.played {
                Move::CloseWindow => trace.wait(WINDOW),
                Move::Revoke { by } => {
                    _ = trace.act(ObjectType::Revoke, &[cast(by)], attestation, json!({}))
                }
                Move::Vote { by, concurs } => {
                    let verdict = if concurs { "concur" } else { "dissent" };
                    trace.act(
                        ObjectType::Witness,
                        &[cast(by)],
                        attestation,
                        json!({"verdict": verdict}),
                    );
                }
            }
        }
        trace
    }
}
