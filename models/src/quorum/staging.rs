//! The quorum model's stories, signed.

use anp_reference::machine;
use anp_reference::{ObjectType, State};
use anp_vectors::author::{Actor, Trace};
use serde_json::json;

use super::{Move, Seen, UNINVITED, WINDOW, Witnessing, World};
use crate::search::Played;
use crate::traces::Staged;

const NOTARY: Actor = Actor("notary");
const POOL: [Actor; 6] = [
    Actor("witness-1"),
    Actor("witness-2"),
    Actor("witness-3"),
    Actor("witness-4"),
    Actor("witness-5"),
    Actor("witness-6"),
];

/// The last of the pool is never invited.
fn cast(actor: machine::Actor) -> Actor {
    let member = if actor == UNINVITED { POOL.last() } else { POOL.get(actor.0 as usize) };
    member.copied().unwrap_or(NOTARY)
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

    fn anchors(&self, _: &World, played: Move, seen: &Seen) -> Option<(ObjectType, bool)> {
        match played {
            Move::Vote { .. } => Some((ObjectType::Witness, seen.counted)),
            Move::Revoke { .. } => Some((ObjectType::Revoke, seen.counted)),
            Move::CloseWindow => None,
        }
    }

    fn cause(_: Move) -> &'static str {
        "a deadline"
    }

    fn stage(&self, steps: &[Played<Self>]) -> Trace {
        let Self { m, n, .. } = *self;
        let mut trace = Trace::default();
        let (pool, invited) = (trace.list("witnesses", &POOL), POOL.get(..n.into()));
        let quorum = json!({"witness_pool": pool, "selection": "explicit", "witness_set": invited, "n": n, "m": m, "witness_window": WINDOW});
        let body = json!({"subject_kind": "event", "witnessing": "observed", "statement": {"claim": "delivered"}, "quorum": quorum});
        let attestation = Some(trace.act(ObjectType::Attest, &[NOTARY], None, body));
        for step in steps {
            match step.played {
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
