//! The contract's interface (§10.1), with the records that §6.2.1 asks it to keep.

use std::collections::BTreeSet;

use super::BondRole;
use crate::machine::deal::{
    Account, Actor, Claim, Directive, Name, ObjectRef, Process, Schedule, Scope, Shared, Split,
    Units,
};
use crate::rules::{Refusal, Rule};
use crate::values::{Duration, Time};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub sender: Account,
    pub escrow: Name,
    pub operation: Operation,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operation {
    Open(Shared<Opening>),
    Fund(Units),
    Adjust { scope: Scope, amount: Units },
    ApproveAdjustment { scope: Scope, amount: Units },
    ApproveSettlement(Directive),
    Settle(Directive),
    Assert { object: ObjectRef, scope: Scope, claim: Claim, bond: Option<Name> },
    Dispute { object: ObjectRef, scope: Scope, bond: Option<Name> },
    PostBond { bond: Name, role: BondRole, amount: Units, asset: Name },
    SlashBond { bond: Name, directive: Directive, harm: Units, harmed: Account },
    ReleaseBond(Name),
    ChallengeStatus { scope: Scope, bond: Option<Name> },
    ResolveStatus { scope: Scope, upheld: bool },
    FinalizeStatus(Scope),
    Repaired(RepairedOperation),
}

/// The calls that only a [repaired](crate::machine::repairs) contract has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RepairedOperation {
    Cancel,
    Execute { object: ObjectRef, until: Time },
    Amend { object: ObjectRef, conditions: Shared<Conditions> },
    Ruling { object: ObjectRef, scope: Scope, split: Split },
    Appeal { object: ObjectRef, scope: Scope },
}

impl RepairedOperation {
    /// The refusal of a contract that lacks it.
    pub(in crate::machine) fn unknown(&self) -> Refusal {
        let repair = match self {
            Self::Cancel => Rule::CancelEscrow,
            Self::Execute { .. } => Rule::EscrowAwaitsExecute,
            Self::Amend { .. } => Rule::AmendUpdatesConditions,
            Self::Ruling { .. } | Self::Appeal { .. } => Rule::FinalRulingOnly,
        };
        Refusal::new(repair).because("§10.1 has no such call")
    }
}

/// What the opener tells the contract. The contract cannot check it against the terms.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Opening {
    pub thread: Name,
    pub terms: ObjectRef,
    pub parties: Vec<(Actor, Account)>,
    pub asset: Name,
    pub conditions: Conditions,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Conditions {
    pub payer: Account,
    pub provider: Account,
    pub schedule: Schedule,
    /// Without a dispute clause, only a mutual settlement pays.
    pub process: Option<Process>,
    /// Everyone who could come to rule. The contract takes the word of any of them.
    pub arbiters: BTreeSet<Account>,
    /// Whose turn comes first, if the clause names one.
    pub first_arbiter: Option<FirstArbiter>,
    /// Only a repaired contract reads it.
    pub forum: Option<Tiers>,
}

/// A clause's forum, in accounts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tiers {
    pub arbiter: Option<Account>,
    pub pool: BTreeSet<Account>,
    /// How many are drawn from the pool.
    pub seats: usize,
    pub panel: BTreeSet<Account>,
    pub evidence_window: Duration,
    pub ruling_deadline: Duration,
    pub appeal_window: Option<Duration>,
    pub timeout_default: Split,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FirstArbiter {
    pub account: Account,
    /// How long after a dispute it has to rule, if the contract was told.
    pub window: Option<Duration>,
}
