//! What a signed Object says, and what the ledger around it shows.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Mandate, Statement};
use crate::machine::deal::{
    Actor, Bench, Claim, Directive, Name, ObjectRef, Scope, Shared, Split, Terms, Units,
};
use crate::machine::escrow::{Call, Operation};
use crate::rules::{Refusal, Rule, Rulebook};
use crate::values::ObjectType;

#[derive(Clone, Debug)]
pub struct Act {
    pub object: ObjectRef,
    /// The head that it was signed against, which may since have moved.
    pub previous: Option<ObjectRef>,
    pub signers: Vec<Signatory>,
    pub body: Body,
}

impl Act {
    /// Whether `party` signed, itself or through its mandated Agent.
    pub fn speaks_for(&self, party: Actor) -> bool {
        self.signers.iter().any(|signer| signer.speaks_for(party))
    }

    /// Everyone for whom it speaks, the signers first.
    pub(crate) fn voices(&self) -> impl Iterator<Item = Actor> {
        let principals = self.signers.iter().filter_map(Signatory::principal);
        self.signers.iter().map(|signer| signer.id).chain(principals)
    }

    /// The party that makes the act. Only a wrong rulebook lets that be an outsider.
    pub(super) fn party(&self, terms: &Terms) -> Actor {
        let party = self.voices().find(|voice| terms.parties.contains(voice));
        party.or_else(|| self.voices().next()).unwrap_or(Actor(u32::MAX))
    }

    pub(in crate::machine) fn is_by_a_party(&self, terms: &Terms) -> bool {
        self.voices().any(|voice| terms.parties.contains(&voice))
    }

    /// How many members of `bench` it speaks for.
    pub(super) fn votes_on(&self, bench: &Bench) -> usize {
        BTreeSet::from_iter(self.voices().filter(|voice| bench.0.contains(voice))).len()
    }

    /// §9.2: a bench decides by majority.
    pub(in crate::machine) fn has_majority_of(&self, bench: &Bench) -> bool {
        self.votes_on(bench) > bench.0.len() / 2
    }

    /// Whether `call` tells the contract what the act says (§6.2.1).
    pub(in crate::machine) fn is_recorded_by(&self, call: &Call) -> bool {
        match (&call.operation, &self.body) {
            (
                Operation::Assert { object, scope, claim, .. },
                Body::Assert { scope: signed, claim: claimed },
            ) => (*object, scope, claim) == (self.object, signed, claimed),
            (Operation::Dispute { object, scope, .. }, Body::Dispute { scope: signed }) => {
                (*object, scope) == (self.object, signed)
            }
            (Operation::Settle(sent), Body::Enforce { escrow, directive }) => {
                (call.escrow, sent) == (*escrow, directive)
            }
            _ => false,
        }
    }

    /// §7.2: a co-signed Object carries every party's signature.
    pub(super) fn require_unanimous(
        &self,
        rule: Rule,
        terms: &Terms,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        rules.require(rule, terms.parties.iter().all(|party| self.speaks_for(*party)))
    }
}

#[derive(Clone, Debug)]
pub struct Signatory {
    pub id: Actor,
    /// Its own mandate first and its Principal's grant last; empty if it acts for itself.
    pub chain: Arc<[Arc<Mandate>]>,
}

impl Signatory {
    pub fn for_itself(id: Actor) -> Self {
        Self { id, chain: Arc::default() }
    }

    pub fn principal(&self) -> Option<Actor> {
        self.chain.last().map(|root| root.issuer)
    }

    pub fn speaks_for(&self, party: Actor) -> bool {
        self.id == party || self.principal() == Some(party)
    }

    pub(super) fn is_party_to(&self, terms: &Terms) -> bool {
        terms.parties.contains(&self.id)
            || self.principal().is_some_and(|it| terms.parties.contains(&it))
    }
}

#[derive(Clone, Debug)]
pub enum Body {
    Offer(Shared<Terms>),
    CounterOffer(Shared<Terms>),
    Memorandum(Shared<Terms>),
    Amend(Shared<Terms>),
    Accept { target: ObjectRef },
    Approve { target: ObjectRef },
    Terminate,
    Rescind(Option<Split>),
    Execute { escrow: Name },
    Attest(Arc<Statement>),
    Witness { target: ObjectRef, concurs: bool },
    Revoke { target: ObjectRef },
    Assert { scope: Scope, claim: Claim },
    Settle { scope: Scope, split: Split },
    Dispute { scope: Scope },
    Evidence { target: ObjectRef },
    Rule { scope: Scope, split: Split },
    Appeal { scope: Scope },
    Enforce { escrow: Name, directive: Directive },
}

impl Body {
    pub fn object_type(&self) -> ObjectType {
        match self {
            Self::Offer(_) => ObjectType::Offer,
            Self::CounterOffer(_) => ObjectType::CounterOffer,
            Self::Memorandum(_) => ObjectType::Memorandum,
            Self::Amend(_) => ObjectType::Amend,
            Self::Accept { .. } => ObjectType::Accept,
            Self::Approve { .. } => ObjectType::Approve,
            Self::Terminate => ObjectType::Terminate,
            Self::Rescind(_) => ObjectType::Rescind,
            Self::Execute { .. } => ObjectType::Execute,
            Self::Attest(_) => ObjectType::Attest,
            Self::Witness { .. } => ObjectType::Witness,
            Self::Revoke { .. } => ObjectType::Revoke,
            Self::Assert { .. } => ObjectType::Assert,
            Self::Settle { .. } => ObjectType::Settle,
            Self::Dispute { .. } => ObjectType::Dispute,
            Self::Evidence { .. } => ObjectType::Evidence,
            Self::Rule { .. } => ObjectType::Rule,
            Self::Appeal { .. } => ObjectType::Appeal,
            Self::Enforce { .. } => ObjectType::Enforce,
        }
    }

    /// What it is attached to, if it is an attachment.
    pub fn target(&self) -> Option<ObjectRef> {
        match *self {
            Self::Accept { target }
            | Self::Approve { target }
            | Self::Witness { target, .. }
            | Self::Revoke { target }
            | Self::Evidence { target } => Some(target),
            _ => None,
        }
    }

    /// The milestone that an act of Pillar III names, if it names one.
    pub fn scope(&self) -> Scope {
        match *self {
            Self::Assert { scope, .. }
            | Self::Settle { scope, .. }
            | Self::Dispute { scope }
            | Self::Rule { scope, .. }
            | Self::Appeal { scope }
            | Self::Enforce { directive: Directive { scope, .. }, .. } => scope,
            _ => None,
        }
    }

    pub fn terms(&self) -> Option<&Shared<Terms>> {
        match self {
            Self::Offer(terms)
            | Self::CounterOffer(terms)
            | Self::Memorandum(terms)
            | Self::Amend(terms) => Some(terms),
            _ => None,
        }
    }
}

/// What the linkage layer knows about an anchored act.
#[derive(Clone, Debug)]
pub struct Facts {
    /// No counted Object of the Thread has its `object_id`.
    pub is_new: bool,
    /// None that has it shares a signer with it.
    pub is_new_to_signers: bool,
    pub is_in_thread_suite: bool,
    /// The Object that it names, as its target or its predecessor, is counted in this Thread.
    pub has_counted_target: bool,
    /// Its `sequence` follows from that of the Object that it names.
    pub has_right_sequence: bool,
    /// If its target is an accept, the target of that.
    pub accepted_terms: Option<ObjectRef>,
    /// For a revoke: those among its voices whom an agreement designates to revoke its target.
    pub designated: BTreeSet<Actor>,
    /// It has waited for its Principal (§5.3), and so brings the record of its own transaction.
    pub was_held: bool,
    /// The call that told the contract the same.
    pub record: Option<Record>,
}

#[derive(Clone, Debug)]
pub struct Record {
    pub escrow: Name,
    /// The bond that the call staked, or why the contract refused it.
    pub stake: Result<Units, Refusal>,
}

impl Facts {
    /// Those of an act that was properly made and anchored.
    pub const IN_ORDER: Self = Self {
        is_new: true,
        is_new_to_signers: true,
        is_in_thread_suite: true,
        has_counted_target: true,
        has_right_sequence: true,
        accepted_terms: None,
        designated: BTreeSet::new(),
        was_held: false,
        record: None,
    };

    /// §6.2.1: the contract must know of the act too. Gives the bond that it holds behind it.
    pub(in crate::machine) fn require_record(
        &self,
        escrow: Name,
        rules: &Rulebook,
    ) -> Result<Units, Refusal> {
        match &self.record {
            Some(record) if record.escrow == escrow => record.stake.clone(),
            _ => rules.forbid(Rule::ContractRecord).map(|()| Units::MAX),
        }
    }
}
