//! The contract's interface (§10.1), with the records that §6.2.1 asks it to keep.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::BondRole;
use crate::Duration;
use crate::machine::{
    Account, Actor, Claim, Directive, Name, ObjectRef, Process, Schedule, Scope, Units,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub sender: Account,
    pub escrow: Name,
    pub operation: Operation,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operation {
    Open(Arc<Opening>),
    Fund(Units),
    /// Only a repaired contract has it.
    Cancel,
    Adjust {
        scope: Scope,
        amount: Units,
    },
    ApproveAdjustment {
        scope: Scope,
        amount: Units,
    },
    ApproveSettlement(Directive),
    Settle(Directive),
    Assert {
        object: ObjectRef,
        scope: Scope,
        claim: Claim,
        bond: Option<Name>,
    },
    Dispute {
        object: ObjectRef,
        scope: Scope,
        bond: Option<Name>,
    },
    PostBond {
        bond: Name,
        role: BondRole,
        amount: Units,
        asset: Name,
    },
    SlashBond {
        bond: Name,
        directive: Directive,
        harm: Units,
        harmed: Account,
    },
    ReleaseBond(Name),
    ChallengeStatus {
        scope: Scope,
        bond: Option<Name>,
    },
    ResolveStatus {
        scope: Scope,
        upheld: bool,
    },
    FinalizeStatus(Scope),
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FirstArbiter {
    pub account: Account,
    /// How long after a dispute it has to rule, if the contract was told.
    pub window: Option<Duration>,
}
