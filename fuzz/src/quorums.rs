//! A notary's Thread, with any number of attestations and up to 12 witnesses.
//!
//! No rulebook makes it panic. Under the standard one an attestation is WITNESSED exactly when `m`
//! invited witnesses, at least two, have concurred in time with their first votes, and REVOKED for good exactly
//! when its issuer has revoked it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anp_reference::machine::{
    Actor, Deed, Invited, Machine, ObjectRef, Pool, Quorum, Signatory, Statement,
};
use anp_reference::{ObjectType, State, Time};
use anp_vectors::TestSuite;

use crate::golden;
use crate::machines::{self, Chain, HOUR, Move, OUTSIDER, PAYER as NOTARY, Step};

/// What has happened to one attestation, by the anchors alone.
struct Ghost {
    issuer: Actor,
    /// Those who may still vote, or will once they are drawn.
    invited: BTreeSet<Actor>,
    is_drawn: bool,
    m: usize,
    lacking: usize,
    window_ends: Time,
    is_revoked: bool,
}

/// Panics if `input` breaks a law.
pub fn check(input: &[u8]) {
    let Some((setup, steps)) = machines::read(input) else { return };
    let (mut chain, mut ghosts) = (Chain::new(&setup), BTreeMap::<ObjectRef, Ghost>::new());
    for step in steps {
        chain.wait(step);
        let target = chain.target(step, chain.head.unwrap_or(ObjectRef(0)));
        let (now, is_void) = (chain.now, matches!(step.twist, 238 | 239));
        let ghost = ghosts.get_mut(&target).filter(|_| !is_void);
        match step.what {
            Move::Act(ObjectType::Attest) => ghosts.extend(attest(&mut chain, step)),
            Move::Act(ObjectType::Witness) => {
                let next = ghost.as_ref().and_then(|ghost| ghost.invited.first().copied());
                let (by, concurs) = (step.by.or(next).unwrap_or(OUTSIDER), step.twist % 4 != 1);
                chain.anchor(
                    step,
                    vec![Signatory::for_itself(by)],
                    Deed::Witness { target, concurs },
                    None,
                );
                let open =
                    ghost.filter(|it| it.is_drawn && now < it.window_ends && by != it.issuer);
                if let Some(ghost) = open
                    && ghost.invited.remove(&by)
                {
                    ghost.lacking = ghost.lacking.saturating_sub(concurs.into());
                }
            }
            Move::Act(ObjectType::Revoke) => {
                let by = step.by.unwrap_or(NOTARY);
                chain.anchor(step, vec![Signatory::for_itself(by)], Deed::Revoke { target }, None);
                ghost.into_iter().for_each(|ghost| ghost.is_revoked |= by == ghost.issuer);
            }
            Move::Beacon => {
                chain
                    .thread
                    .iter_mut()
                    .for_each(|thread| thread.draw(now, &mut |draw| draw.pool.members.to_vec()));
                ghosts.values_mut().for_each(|ghost| ghost.is_drawn = true);
            }
            _ => continue,
        }
        if let Some(Machine::Notarization(notarization)) =
            chain.thread.as_ref().map(|thread| &thread.machine)
            && setup.is_standard()
        {
            let states = notarization.attestations.values().map(|attestation| attestation.state());
            assert!(
                states.eq(ghosts.values().map(Ghost::state)),
                "after {step:?}: {notarization:?}"
            );
        }
    }
}

fn attest(chain: &mut Chain<'_>, step: Step) -> Option<(ObjectRef, Ghost)> {
    let issuer = step.by.filter(|by| *by != OUTSIDER).unwrap_or(NOTARY);
    let n = 1 + usize::from(step.which.wrapping_add(2) % 12);
    let members: BTreeSet<_> =
        (1..).map(Actor).filter(|member| *member != OUTSIDER).take(n).collect();
    let (m, is_drawn) = (1 + usize::from(step.which / 12 + 1) % n, step.twist.is_multiple_of(2));
    let invited = match is_drawn {
        true => Invited::These(members.clone()),
        false => Invited::Undrawn(Pool { members: members.iter().copied().collect(), seats: n }),
    };
    let statement =
        Statement { quorum: Some(Quorum { invited, m, window: HOUR }), ..Statement::default() };
    let act = chain.anchor(
        step,
        vec![Signatory::for_itself(issuer)],
        Deed::Attest(Arc::new(statement)),
        None,
    )?;
    let window_ends = chain.now + HOUR;
    Some((
        act.object,
        Ghost { issuer, invited: members, is_drawn, m, lacking: m, window_ends, is_revoked: false },
    ))
}

impl Ghost {
    fn state(&self) -> State {
        match (self.is_revoked, self.lacking) {
            (true, _) => State::Revoked,
            (false, 0) if self.m > 1 => State::Witnessed,
            (false, _) => State::Anchored,
        }
    }
}

/// The outlines of the golden Histories that begin with an attestation.
pub fn seeds(suite: &TestSuite) -> Vec<Vec<u8>> {
    let histories = golden::params(suite, "replay");
    machines::seeds(
        histories.filter(|history| history["ledger"][0]["anchor"]["object_type"] == "attest"),
    )
}
