//! A call as JSON writes it, and the same over interned ids.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, de::Error};

use crate::machine::escrow::{
    BondRole, Call, Conditions, FirstArbiter, Opening, Operation, Settlement,
};
use crate::machine::{
    Basis, BondRule, Claim, Directive, Milestone, Process, Schedule, Split, Units,
};
use crate::names::Names;
use crate::{Did, Digest, Duration, Time};

#[derive(Debug, Deserialize)]
pub(crate) struct WireCall {
    pub(crate) sender: String,
    pub(crate) timestamp: Time,
    pub(crate) escrow_id: String,
    #[serde(flatten)]
    method: Method,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "method")]
enum Method {
    #[serde(rename = "escrow.open")]
    Open {
        thread_ref: String,
        terms_hash: Digest,
        parties: Vec<Binding>,
        amount: Count,
        asset: String,
        conditions: Box<WireConditions>,
    },
    #[serde(rename = "escrow.fund")]
    Fund { amount: Count },
    #[serde(rename = "escrow.cancel")]
    Cancel,
    #[serde(rename = "escrow.adjust")]
    Adjust { amount: Count, milestone: Option<String> },
    #[serde(rename = "escrow.approve_adjustment")]
    ApproveAdjustment { amount: Count, milestone: Option<String> },
    #[serde(rename = "escrow.approve_settlement")]
    ApproveSettlement { outcome: WireDirective },
    #[serde(rename = "escrow.settle")]
    Settle { outcome: WireDirective },
    #[serde(rename = "record.assert")]
    Assert { object_hash: Digest, claim: Claim, milestone: Option<String>, bond_id: Option<String> },
    #[serde(rename = "record.dispute")]
    Dispute { object_hash: Digest, milestone: Option<String>, bond_id: Option<String> },
    #[serde(rename = "bond.post")]
    PostBond { bond_id: String, role: BondRole, amount: Count, asset: String },
    #[serde(rename = "bond.slash")]
    SlashBond { bond_id: String, outcome: WireDirective, harm: Count, harmed: String },
    #[serde(rename = "bond.release")]
    ReleaseBond { bond_id: String },
    #[serde(rename = "status.challenge")]
    ChallengeStatus { milestone: Option<String>, bond_id: Option<String> },
    #[serde(rename = "status.resolve")]
    ResolveStatus { milestone: Option<String>, upheld: bool },
    #[serde(rename = "status.finalize")]
    FinalizeStatus { milestone: Option<String> },
}

/// What the contract reads of a ruling's anchor.
#[derive(Debug, Deserialize)]
pub(crate) struct WireRuling {
    thread_ref: String,
    object_hash: Digest,
    pub(crate) timestamp: Time,
}

impl WireRuling {
    pub(crate) fn tell(&self, contract: &mut Settlement, names: &mut Names) {
        let (thread, ruling) = (names.name(&self.thread_ref), names.object(self.object_hash));
        contract.rulings.hear(thread, ruling, self.timestamp);
    }
}

#[derive(Debug, Deserialize)]
struct Binding {
    did: Did,
    account: String,
}

#[derive(Debug, Deserialize)]
struct WireConditions {
    payer: String,
    provider: String,
    #[serde(default)]
    performance_bond: Count,
    due: Option<Time>,
    #[serde(default)]
    milestones: Vec<WireMilestone>,
    challenge_window: Option<Duration>,
    #[serde(default)]
    bond_bps: u16,
    #[serde(default)]
    bond_floor: Count,
    #[serde(default)]
    arbiter_fee: Count,
    #[serde(default)]
    arbiters: Vec<String>,
    #[serde(default)]
    drawn: bool,
    ruling_window: Option<Duration>,
    split: Option<Split>,
}

#[derive(Debug, Deserialize)]
struct WireMilestone {
    id: String,
    amount: Count,
    due: Option<Time>,
    challenge_window: Option<Duration>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct WireDirective {
    pub(crate) escrow_id: String,
    basis: Basis,
    basis_anchor: Digest,
    milestone: Option<String>,
    #[serde(flatten)]
    split: Split,
}

/// Base units, written as a string.
#[derive(Clone, Copy, Debug, Default)]
struct Count(Units);

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let text = String::deserialize(input)?;
        text.parse()
            .map(Self)
            .map_err(|_| Error::custom(format!("{text} is not a number of base units below 2^128")))
    }
}

impl WireDirective {
    pub(crate) fn lower(&self, names: &mut Names) -> Directive {
        let scope = self.milestone.as_deref().map(|id| names.name(id));
        Directive {
            basis: self.basis,
            anchor: names.object(self.basis_anchor),
            scope,
            split: self.split,
        }
    }
}

impl WireCall {
    pub(crate) fn lower(&self, names: &mut Names) -> Call {
        let name = |names: &mut Names, id: &Option<String>| id.as_deref().map(|id| names.name(id));
        let mut addressee = Some(&self.escrow_id);
        let mut directive = |names: &mut Names, outcome: &WireDirective| {
            addressee.take_if(|id| **id != outcome.escrow_id);
            outcome.lower(names)
        };
        let operation = match &self.method {
            Method::Open { thread_ref, terms_hash, parties, amount, asset, conditions } => {
                Operation::Open(Arc::new(Opening {
                    thread: names.name(thread_ref),
                    terms: names.object(*terms_hash),
                    parties: parties
                        .iter()
                        .map(|party| (names.actor(&party.did), names.account(&party.account)))
                        .collect(),
                    asset: names.name(asset),
                    conditions: conditions.lower(amount.0, names),
                }))
            }
            Method::Fund { amount } => Operation::Fund(amount.0),
            Method::Cancel => Operation::Cancel,
            Method::Adjust { amount, milestone } => {
                Operation::Adjust { scope: name(names, milestone), amount: amount.0 }
            }
            Method::ApproveAdjustment { amount, milestone } => {
                Operation::ApproveAdjustment { scope: name(names, milestone), amount: amount.0 }
            }
            Method::ApproveSettlement { outcome } => {
                Operation::ApproveSettlement(directive(names, outcome))
            }
            Method::Settle { outcome } => Operation::Settle(directive(names, outcome)),
            Method::Assert { object_hash, claim, milestone, bond_id } => Operation::Assert {
                object: names.object(*object_hash),
                scope: name(names, milestone),
                claim: *claim,
                bond: name(names, bond_id),
            },
            Method::Dispute { object_hash, milestone, bond_id } => Operation::Dispute {
                object: names.object(*object_hash),
                scope: name(names, milestone),
                bond: name(names, bond_id),
            },
            Method::PostBond { bond_id, role, amount, asset } => Operation::PostBond {
                bond: names.name(bond_id),
                role: *role,
                amount: amount.0,
                asset: names.name(asset),
            },
            Method::SlashBond { bond_id, outcome, harm, harmed } => Operation::SlashBond {
                bond: names.name(bond_id),
                directive: directive(names, outcome),
                harm: harm.0,
                harmed: names.account(harmed),
            },
            Method::ReleaseBond { bond_id } => Operation::ReleaseBond(names.name(bond_id)),
            Method::ChallengeStatus { milestone, bond_id } => Operation::ChallengeStatus {
                scope: name(names, milestone),
                bond: name(names, bond_id),
            },
            Method::ResolveStatus { milestone, upheld } => {
                Operation::ResolveStatus { scope: name(names, milestone), upheld: *upheld }
            }
            Method::FinalizeStatus { milestone } => {
                Operation::FinalizeStatus(name(names, milestone))
            }
        };
        // A call whose directive is for another escrow names none at all: no id is empty.
        let escrow = names.name(addressee.map_or("", String::as_str));
        Call { sender: names.account(&self.sender), escrow, operation }
    }

    pub(crate) fn method_name(&self) -> &'static str {
        match self.method {
            Method::Open { .. } => "escrow.open",
            Method::Fund { .. } => "escrow.fund",
            Method::Cancel => "escrow.cancel",
            Method::Adjust { .. } => "escrow.adjust",
            Method::ApproveAdjustment { .. } => "escrow.approve_adjustment",
            Method::ApproveSettlement { .. } => "escrow.approve_settlement",
            Method::Settle { .. } => "escrow.settle",
            Method::Assert { .. } => "record.assert",
            Method::Dispute { .. } => "record.dispute",
            Method::PostBond { .. } => "bond.post",
            Method::SlashBond { .. } => "bond.slash",
            Method::ReleaseBond { .. } => "bond.release",
            Method::ChallengeStatus { .. } => "status.challenge",
            Method::ResolveStatus { .. } => "status.resolve",
            Method::FinalizeStatus { .. } => "status.finalize",
        }
    }
}

impl WireConditions {
    fn lower(&self, amount: Units, names: &mut Names) -> Conditions {
        let milestone =
            |WireMilestone { id, amount, due, challenge_window }: &WireMilestone| Milestone {
                id: names.name(id),
                amount: amount.0,
                due: *due,
                challenge_window: *challenge_window,
            };
        let milestones = self.milestones.iter().map(milestone).collect();
        let process = |challenge_window| Process {
            challenge_window,
            bond: BondRule { bps: self.bond_bps, floor: self.bond_floor.0 },
            arbiter_fee: self.arbiter_fee.0,
            split: self.split,
        };
        let first = self.arbiters.first().filter(|_| !self.drawn && self.split.is_none());
        Conditions {
            payer: names.account(&self.payer),
            provider: names.account(&self.provider),
            schedule: Schedule {
                amount,
                performance_bond: self.performance_bond.0,
                due: self.due,
                milestones,
            },
            process: self.challenge_window.map(process),
            arbiters: self.arbiters.iter().map(|account| names.account(account)).collect(),
            first_arbiter: first.map(|account| FirstArbiter {
                account: names.account(account),
                window: self.ruling_window,
            }),
        }
    }
}
