//! The quorum model's phases, and its stories as scenarios.

use anp_reference::machine::deal::Actor;
use anp_reference::{ObjectType, State};
use serde_json::json;

use super::{Move, NOTARY, Seen, UNINVITED, Witnessing, World};
use crate::outline::{Outline, Outlined};
use crate::search::Played;

impl Witnessing {
    /// The last of the pool is never invited.
    pub(super) fn name(&self, actor: Actor) -> String {
        let place = match actor {
            NOTARY => self.n.into(),
            UNINVITED => usize::from(self.n) + 1,
            Actor(index) => index as usize,
        };
        match (self.names.get(place), actor) {
            (Some(name), _) => name.clone(),
            (None, NOTARY) => "notary".into(),
            (None, UNINVITED) => format!("witness-{}", self.pool_size()),
            (None, _) => format!("witness-{}", place + 1),
        }
    }

    fn pool_size(&self) -> usize {
        usize::from(self.n).max(5) + 1
    }

    pub(super) fn write(&self, steps: &[Played<Self>], of: Option<&str>, outline: &mut Outline) {
        for step in steps {
            match step.played {
                Move::CloseWindow => outline.wait(self.window),
                Move::Revoke { by } => {
                    _ = outline.step("revoke", json!(self.name(by)), json!({"of": of}))
                }
                Move::Vote { by, concurs } => {
                    let verdict = (!concurs).then_some("dissent");
                    outline.step(
                        "witness",
                        json!(self.name(by)),
                        json!({"verdict": verdict, "of": of}),
                    );
                }
            }
        }
    }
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
        let pool =
            Vec::from_iter((1..=self.pool_size()).map(|number| format!("$witness-{number}")));
        let mut outline =
            Outline::new(json!({"artifacts": {"pool": {"id": "witnesses", "members": pool}}}));
        let quorum = json!({
            "witness_pool": "$pin:pool", "selection": "explicit", "witness_set": pool.get(..n.into()),
            "n": n, "m": m, "witness_window": self.window,
        });
        outline.step("attest", json!("notary"), json!({"body": {"quorum": quorum}}));
        self.write(steps, None, &mut outline);
        outline
    }
}
