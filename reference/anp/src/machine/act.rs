//! What a signed Object says, and what the ledger around it shows.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::escrow::{Call, Opening, Operation};
use super::{Actor, Mandate, Name, ObjectRef, Scope, Statement, Terms, Units};
use crate::spelling::named_enum;
use crate::{ObjectType, Refusal, Rule, Rulebook};

#[derive(Clone, Debug)]
pub struct Act {
    pub object: ObjectRef,
    /// The head that it was signed against, which may since have moved.
    pub previous: Option<ObjectRef>,
    pub signers: Vec<Signatory>,
    pub deed: Deed,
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
}

#[derive(Clone, Debug)]
pub enum Deed {
    Offer(Arc<Terms>),
    CounterOffer(Arc<Terms>),
    Memorandum(Arc<Terms>),
    Amend(Arc<Terms>),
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

impl Deed {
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

    pub fn terms(&self) -> Option<&Arc<Terms>> {
        match self {
            Self::Offer(terms)
            | Self::CounterOffer(terms)
            | Self::Memorandum(terms)
            | Self::Amend(terms) => Some(terms),
            _ => None,
        }
    }
}

named_enum! {
    /// What an assert claims (§9.3).
    pub enum Claim {
        Completion = "completion",
        NonPerformance = "non_performance",
    }
}

impl Claim {
    /// §6.2.1: a full release, or a full refund.
    pub fn split(self) -> Split {
        Split::releasing(if self == Self::Completion { Split::WHOLE } else { 0 })
    }
}

named_enum! {
    /// The four paths to a payout (§6.2.1).
    pub enum Basis {
        Ruling = "ruling",
        Uncontested = "uncontested_assertion",
        Mutual = "mutual_settlement",
        Formula = "formula_split",
    }
}

/// How a tranche divides, in basis points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Deserialize)]
pub struct Split {
    pub release_bps: u16,
    pub refund_bps: u16,
    #[serde(default)]
    pub penalty_bps: u16,
}

impl Split {
    pub const WHOLE: u16 = 10_000;

    pub const fn releasing(release_bps: u16) -> Self {
        Self { release_bps, refund_bps: Self::WHOLE.saturating_sub(release_bps), penalty_bps: 0 }
    }

    pub(crate) fn require_whole(self, rules: &Rulebook) -> Result<(), Refusal> {
        rules.require(
            Rule::DirectiveWhole,
            self.release_bps.checked_add(self.refund_bps) == Some(Self::WHOLE),
        )
    }
}

/// An outcome directive (§6.2.1), less the escrow that it is addressed to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Directive {
    pub basis: Basis,
    pub anchor: ObjectRef,
    pub scope: Scope,
    pub split: Split,
}

/// What the linkage layer knows about an anchored act.
#[derive(Clone, Debug)]
pub struct Facts {
    /// Its Object can be produced (§6.4).
    pub is_available: bool,
    /// No counted Object of the Thread has its `object_id`.
    pub is_new: bool,
    /// None that has it shares a signer with it.
    pub is_new_to_signers: bool,
    pub is_in_thread_suite: bool,
    /// The Object that it names, as its target or its predecessor, is counted in this Thread.
    pub has_counted_target: bool,
    /// Its `sequence` follows from that of the Object that it names.
    pub has_right_sequence: bool,
    /// Who made the anchor, if that is known.
    pub anchored_by: Option<Actor>,
    /// For a revoke: those among its voices whom an agreement designates to revoke its target.
    pub designated: BTreeSet<Actor>,
    /// The contract call that was made in the same transaction.
    pub record: Option<Record>,
}

impl Facts {
    /// Those of an act that was properly made and anchored by itself.
    pub const IN_ORDER: Self = Self {
        is_available: true,
        is_new: true,
        is_new_to_signers: true,
        is_in_thread_suite: true,
        has_counted_target: true,
        has_right_sequence: true,
        anchored_by: None,
        designated: BTreeSet::new(),
        record: None,
    };

    /// §6.2.1: the contract must know of `act` too. Gives the bond that it holds behind it.
    pub(super) fn require_record(
        &self,
        act: &Act,
        escrow: Name,
        rules: &Rulebook,
    ) -> Result<Units, Refusal> {
        match self
            .record
            .as_ref()
            .filter(|record| record.call.escrow == escrow && record.is_of(act))
        {
            Some(record) => record.stake.clone(),
            None => rules.forbid(Rule::ContractRecord).map(|()| Units::MAX),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Record {
    pub call: Call,
    /// The bond that the call staked, or why the contract refused it.
    pub stake: Result<Units, Refusal>,
}

impl Record {
    /// What the accepted call says by itself, as an act of whoever holds the sending account.
    pub(super) fn as_act(&self, opening: &Opening, terms: &Terms) -> Option<Act> {
        let (object, deed) = match self.call.operation {
            Operation::Assert { object, scope, claim, .. } => {
                (object, Deed::Assert { scope, claim })
            }
            Operation::Dispute { object, scope, .. } => (object, Deed::Dispute { scope }),
            Operation::Settle(directive) => {
                (directive.anchor, Deed::Enforce { escrow: self.call.escrow, directive })
            }
            _ => return None,
        };
        let party = opening.parties.iter().find(|(_, account)| *account == self.call.sender);
        // Any other account that the contract listens to is the forum's.
        let signers: Vec<_> = match party {
            Some((party, _)) => vec![*party],
            None => terms.clause.iter().flat_map(|clause| clause.forum.members()).collect(),
        };
        let signers = signers.into_iter().map(Signatory::for_itself).collect();
        self.stake.is_ok().then_some(Act { object, previous: None, signers, deed })
    }

    fn is_of(&self, act: &Act) -> bool {
        match (&self.call.operation, &act.deed) {
            (
                Operation::Assert { object, scope, claim, .. },
                Deed::Assert { scope: signed, claim: claimed },
            ) => (*object, scope, claim) == (act.object, signed, claimed),
            (Operation::Dispute { object, scope, .. }, Deed::Dispute { scope: signed }) => {
                (*object, scope) == (act.object, signed)
            }
            (Operation::Settle(sent), Deed::Enforce { escrow, directive }) => {
                (self.call.escrow, sent) == (*escrow, directive)
            }
            _ => false,
        }
    }
}
