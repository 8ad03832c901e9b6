//! The quorum model's phases, and its stories as scenarios.

use anp_reference::machine::Actor;
use anp_reference::{ObjectType, State};
use serde_json::{Value, json};

use super::{Move, Seen, UNINVITED, WINDOW, Witnessing, World};
use crate::outline::Outline;
use crate::search::Played;
use crate::traces::Outlined;

const POOL: [&str; 6] =
    ["witness-1", "witness-2", "witness-3", "witness-4", "witness-5", "witness-6"];

/// The last of the pool is never invited.
fn name(actor: Actor) -> &'static str {
    let member = if actor == UNINVITED { POOL.last() } else { POOL.get(actor.0 as usize) };
    member.copied().unwrap_or("notary")
}

impl Outlined for Witnessing {
    const BYSTANDERS: (&'static [&'static str], Option<&'static str>) = (&["notary"], None);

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

    fn outline(&self, steps: &[Played<Self>]) -> Outline {
        let Self { m, n, .. } = *self;
        let pool = POOL.map(|name| format!("${name}"));
        let mut outline =
            Outline::new(json!({"artifacts": {"pool": {"id": "witnesses", "members": pool}}}));
        let quorum = json!({
            "witness_pool": "$pin:pool", "selection": "explicit", "witness_set": pool.get(..n.into()),
            "n": n, "m": m, "witness_window": WINDOW,
        });
        outline.step("attest", json!("notary"), json!({"body": {"quorum": quorum}}));
        for step in steps {
            match step.played {
                Move::CloseWindow => outline.wait(WINDOW),
                Move::Revoke { by } => _ = outline.step("revoke", json!(name(by)), Value::Null),
                Move::Vote { by, concurs } => {
                    let verdict = (!concurs).then_some("dissent");
                    outline.step("witness", json!(name(by)), json!({"verdict": verdict}));
                }
            }
        }
        outline
    }
}
