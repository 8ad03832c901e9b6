//! What the specification promises about being bound.

use anp_reference::machine::{Actor, ObjectRef};

use super::moves::{AMOUNT, PRINCIPAL};
use super::{Contracting, World, binding_terms};
use crate::search::{Promise, Test::Always};

pub(super) const PROMISES: &[Promise<Contracting>] = &[
    Promise {
        name: "bound-only-by-own-assent",
        section: "7.4",
        statement: "Nobody is bound without their own assent to the same terms.",
        test: Always(|world, _| {
            !world.is_bound()
                || (0..world.ghost.parties.into()).all(|party| world.has_signed(Actor(party)))
        }),
        witness: "the parties are bound",
        is_witness: |world, _| world.is_bound(),
    },
    Promise {
        name: "no-one-sided-exit",
        section: "7.4",
        statement: "Once the parties are bound, only all of them together can end it.",
        test: Always(|world, _| {
            !world.ghost.was_bound || world.ghost.all_rescinded || world.is_bound()
        }),
        witness: "bound parties leave together",
        is_witness: |world, _| world.ghost.was_bound && !world.is_bound(),
    },
    Promise {
        name: "once-bound-always-bound",
        section: "6.4",
        statement: "Producing a withheld Object never frees the parties from terms that bound them.",
        test: Always(|world, seen| {
            !seen.was_revealed
                || !world.is_bound()
                || binding_terms(&world.revealed) == binding_terms(&world.thread)
        }),
        witness: "a withheld Object is produced, and changes the Thread",
        is_witness: |world, seen| seen.was_revealed && world.revealed != world.thread,
    },
    Promise {
        name: "executed-only-when-funded",
        section: "7.4",
        statement: "A Thread is EXECUTED only once the whole amount has been deposited.",
        test: Always(|world, seen| !seen.is_executed || world.ghost.deposited >= AMOUNT),
        witness: "a Thread is EXECUTED",
        is_witness: |_, seen| seen.is_executed,
    },
    Promise {
        name: "outsiders-and-repeats-change-nothing",
        section: "6.1",
        statement: "An outsider's Object, or one anchored again, changes nothing.",
        test: Always(|_, seen| !seen.outsider_mattered),
        witness: "there is an open negotiation, with an accept to repeat",
        is_witness: |world, _| !world.ghost.was_bound && !world.ghost.signed.is_empty(),
    },
    Promise {
        name: "first-anchored-wins-a-fork",
        section: "7.4",
        statement: "An Object that names a head which has since moved changes nothing.",
        test: Always(|_, seen| !seen.stale_object_mattered),
        witness: "the head has moved",
        is_witness: |world, _| world.ghost.chain.len() > 1,
    },
    Promise {
        name: "threshold-needs-the-principal",
        section: "5.3",
        statement: "Nothing at or above the threshold binds without the Principal's approve.",
        test: Always(|world, _| !world.is_bound_high() || world.has_signed(PRINCIPAL)),
        witness: "terms at the threshold bind",
        is_witness: |world, _| world.is_bound_high(),
    },
    Promise {
        name: "revocation-is-never-retroactive",
        section: "5.3",
        statement: "A revocation never undoes what was anchored before it.",
        test: Always(|_, seen| !seen.later_revocation_mattered),
        witness: "an agreement outlives the mandate",
        is_witness: |world, _| world.ghost.is_revoked && world.is_bound(),
    },
    Promise {
        name: "revoked-agent-changes-nothing",
        section: "5.3",
        statement: "Nothing that an Agent anchors after its revocation counts.",
        test: Always(|_, seen| !seen.revoked_agent_mattered),
        witness: "the mandate is revoked in mid-negotiation",
        is_witness: |world, _| {
            world.ghost.is_revoked && world.thread.is_some() && !world.ghost.was_bound
        },
    },
    Promise {
        name: "refusal-changes-nothing",
        section: "6.1",
        statement: "An anchor that does not count leaves the Thread as it was.",
        test: Always(|_, seen| !seen.refusal_mattered),
        witness: "the parties are bound, so that most acts are refused",
        is_witness: |world, _| world.is_bound(),
    },
];

impl World {
    fn is_bound(&self) -> bool {
        binding_terms(&self.thread).is_some()
    }

    fn is_bound_high(&self) -> bool {
        binding_terms(&self.thread)
            .is_some_and(|ObjectRef(index)| self.ghost.chain.get(index as usize) == Some(&true))
    }

    fn has_signed(&self, actor: Actor) -> bool {
        binding_terms(&self.thread).is_some_and(|terms| self.ghost.signed.contains(&(terms, actor)))
    }
}
