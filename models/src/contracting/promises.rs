//! What the specification promises about being bound.

use anp_reference::machine::deal::{Actor, ObjectRef};

use super::moves::{AMOUNT, PRINCIPAL};
use super::{Agreeing, World, binding_terms};
use crate::search::{Promise, named};

pub(super) const PROMISES: &[Promise<Agreeing>] = &[
    Promise {
        name: named!("bound-only-by-own-assent"),
        section: "7.4",
        statement: "Nobody is bound without their own assent to the same terms.",
        is_kept: |world, _| {
            !world.is_bound()
                || (0..world.ghost.parties.into()).all(|party| world.has_signed(Actor(party)))
        },
        role: None,
        witness: "the parties are bound",
        is_witness: |world, _| world.is_bound(),
    },
    Promise {
        name: named!("no-one-sided-exit"),
        section: "7.4",
        statement: "Once the parties are bound, only all of them together can end it.",
        is_kept: |world, _| !world.ghost.was_bound || world.ghost.all_rescinded || world.is_bound(),
        role: None,
        witness: "bound parties leave together",
        is_witness: |world, _| world.ghost.was_bound && !world.is_bound(),
    },
    Promise {
        name: named!("once-bound-always-bound"),
        section: "6.4",
        statement: "Producing a withheld Object never frees the parties from terms that bound them.",
        is_kept: |world, seen| {
            !seen.was_revealed
                || !world.is_bound()
                || world.binds_once_revealed() == binding_terms(&world.ledger)
        },
        role: None,
        witness: "a withheld Object is produced, and changes the Thread",
        is_witness: |world, seen| {
            seen.was_revealed && world.revealed.as_deref() != Some(&world.ledger)
        },
    },
    Promise {
        name: named!("withholding-gives-no-choice"),
        section: "6.4",
        statement: "Nobody can choose later, by producing an Object or not, whether the parties are bound.",
        is_kept: |world, seen| {
            !seen.was_revealed || world.binds_once_revealed() == binding_terms(&world.ledger)
        },
        role: None,
        witness: "a withheld Object is produced, and the parties are bound either way",
        is_witness: |world, seen| {
            seen.was_revealed && world.is_bound() && world.binds_once_revealed().is_some()
        },
    },
    Promise {
        name: named!("executed-only-when-funded"),
        section: "7.4",
        statement: "A Thread is EXECUTED only once the whole amount has been deposited.",
        is_kept: |world, seen| !seen.is_executed || world.ghost.deposited >= AMOUNT,
        role: None,
        witness: "a Thread is EXECUTED",
        is_witness: |_, seen| seen.is_executed,
    },
    Promise {
        name: named!("outsiders-and-repeats-change-nothing"),
        section: "6.1",
        statement: "An outsider's Object, or one anchored again, changes nothing.",
        is_kept: |_, seen| !seen.outsider_mattered,
        role: None,
        witness: "there is an open negotiation, with an accept to repeat",
        is_witness: |world, _| !world.ghost.was_bound && !world.ghost.signed.is_empty(),
    },
    Promise {
        name: named!("first-anchored-wins-a-fork"),
        section: "7.4",
        statement: "An Object that names a head which has since moved changes nothing.",
        is_kept: |_, seen| !seen.stale_object_mattered,
        role: None,
        witness: "the head has moved",
        is_witness: |world, _| world.ghost.chain.len() > 1,
    },
    Promise {
        name: named!("threshold-needs-the-principal"),
        section: "5.3",
        statement: "Nothing at or above the threshold binds without the Principal's approve.",
        is_kept: |world, _| !world.is_bound_high() || world.has_signed(PRINCIPAL),
        role: None,
        witness: "terms at the threshold bind",
        is_witness: |world, _| world.is_bound_high(),
    },
    Promise {
        name: named!("revocation-is-never-retroactive"),
        section: "5.3",
        statement: "A revocation never undoes what was anchored before it.",
        is_kept: |_, seen| !seen.later_revocation_mattered,
        role: None,
        witness: "an agreement outlives the mandate",
        is_witness: |world, _| world.ghost.is_revoked && world.is_bound(),
    },
    Promise {
        name: named!("revoked-agent-changes-nothing"),
        section: "5.3",
        statement: "Nothing that an Agent anchors after its revocation counts.",
        is_kept: |_, seen| !seen.revoked_agent_mattered,
        role: None,
        witness: "the mandate is revoked in mid-negotiation",
        is_witness: |world, _| {
            world.ghost.is_revoked && !world.ledger.threads.is_empty() && !world.ghost.was_bound
        },
    },
    Promise {
        name: named!("refusal-changes-nothing"),
        section: "6.1",
        statement: "An anchor that does not count leaves the Thread as it was.",
        is_kept: |_, seen| !seen.refusal_mattered,
        role: None,
        witness: "the parties are bound, so that most acts are refused",
        is_witness: |world, _| world.is_bound(),
    },
];

impl World {
    fn binds_once_revealed(&self) -> Option<ObjectRef> {
        binding_terms(self.revealed.as_ref()?)
    }

    fn is_bound(&self) -> bool {
        binding_terms(&self.ledger).is_some()
    }

    fn is_bound_high(&self) -> bool {
        binding_terms(&self.ledger)
            .is_some_and(|ObjectRef(index)| self.ghost.chain.get(index as usize) == Some(&true))
    }

    fn has_signed(&self, actor: Actor) -> bool {
        binding_terms(&self.ledger).is_some_and(|terms| self.ghost.signed.contains(&(terms, actor)))
    }
}
