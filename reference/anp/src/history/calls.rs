//! Calls to the contract as JSON writes them, and the same over interned ids.

use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;

use super::{Names, Profile};
use crate::machine::Anchor;
use crate::machine::deal::{
    Basis, BondRule, Claim, Directive, Milestone, Process, Schedule, Split, Units,
};
use crate::machine::escrow::{
    BondRole, Call, Conditions, FirstArbiter, Opening, Operation, RepairedOperation, Tiers,
};
use crate::rules::{Refusal, Rule};
use crate::values::{Did, Digest, Duration, Time};
use crate::wire::{Registry, json};

/// Calls to the escrow and bond contract, each with its sender and time.
#[derive(Debug)]
pub struct Calls {
    pub(crate) calls: Vec<WireCall>,
    pub(crate) rulings: Vec<WireRuling>,
    pub(crate) profile: Option<Profile>,
}

impl Calls {
    /// Reads `{"calls": […], "rulings": […], "profile": …}`, or refuses it with a pointer to the fault.
    pub fn read(input: &Value) -> Result<Self, Refusal> {
        Registry::standard()?.validate("harness/calls.json", input, Rule::HistoryShape)?;
        let calls: Vec<WireCall> =
            json::typed(input.get("calls").unwrap_or(&Value::Null), Rule::HistoryShape)
                .map_err(|refusal| refusal.at("/calls"))?;
        require_in_order("/calls", calls.iter().map(|call| call.timestamp))?;
        let rulings: Option<Vec<WireRuling>> =
            json::typed(input.get("rulings").unwrap_or(&Value::Null), Rule::HistoryShape)
                .map_err(|refusal| refusal.at("/rulings"))?;
        let rulings = rulings.unwrap_or_default();
        require_in_order("/rulings", rulings.iter().map(|ruling| ruling.timestamp))?;
        Ok(Self { calls, rulings, profile: Profile::of(input)? })
    }
}

/// Every window is counted in ledger time, so it must not run backward.
pub(super) fn require_in_order(
    list: &str,
    times: impl Iterator<Item = Time> + Clone,
) -> Result<(), Refusal> {
    match times.clone().zip(times.skip(1)).zip(1..).find(|((earlier, later), _)| later < earlier) {
        Some(((earlier, later), index)) => Err(Refusal::new(Rule::HistoryShape)
            .at(format!("{list}/{index}"))
            .because(format!("its timestamp, {later}, is before the previous entry's, {earlier}"))),
        None => Ok(()),
    }
}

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
    #[serde(rename = "record.execute")]
    Execute { object_hash: Digest, until: Time },
    #[serde(rename = "record.amend")]
    Amend { object_hash: Digest, amount: Count, conditions: Box<WireConditions> },
    #[serde(rename = "record.ruling")]
    Ruling { object_hash: Digest, milestone: Option<String>, split: Split },
    #[serde(rename = "record.appeal")]
    Appeal { object_hash: Digest, milestone: Option<String> },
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
    pub(crate) fn lower(&self, names: &mut Names) -> Anchor {
        let (thread, ruling) = (names.name(&self.thread_ref), names.object(self.object_hash));
        Anchor { thread, ruling: Some(ruling), act: None }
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
    forum: Option<WireTiers>,
}

#[derive(Debug, Deserialize)]
struct WireTiers {
    arbiter: Option<String>,
    #[serde(default)]
    pool: Vec<String>,
    seats: Option<usize>,
    #[serde(default)]
    panel: Vec<String>,
    evidence_window: Duration,
    ruling_deadline: Duration,
    appeal_window: Option<Duration>,
    timeout_default: Option<Split>,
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
                Operation::Open(
                    Opening {
                        thread: names.name(thread_ref),
                        terms: names.object(*terms_hash),
                        parties: parties
                            .iter()
                            .map(|party| (names.actor(&party.did), names.account(&party.account)))
                            .collect(),
                        asset: names.name(asset),
                        conditions: conditions.lower(amount.0, names),
                    }
                    .into(),
                )
            }
            Method::Fund { amount } => Operation::Fund(amount.0),
            Method::Cancel => Operation::Repaired(RepairedOperation::Cancel),
            Method::Execute { object_hash, until } => {
                Operation::Repaired(RepairedOperation::Execute {
                    object: names.object(*object_hash),
                    until: *until,
                })
            }
            Method::Amend { object_hash, amount, conditions } => {
                Operation::Repaired(RepairedOperation::Amend {
                    object: names.object(*object_hash),
                    conditions: conditions.lower(amount.0, names).into(),
                })
            }
            Method::Ruling { object_hash, milestone, split } => {
                Operation::Repaired(RepairedOperation::Ruling {
                    object: names.object(*object_hash),
                    scope: name(names, milestone),
                    split: *split,
                })
            }
            Method::Appeal { object_hash, milestone } => {
                Operation::Repaired(RepairedOperation::Appeal {
                    object: names.object(*object_hash),
                    scope: name(names, milestone),
                })
            }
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
            Method::Execute { .. } => "record.execute",
            Method::Amend { .. } => "record.amend",
            Method::Ruling { .. } => "record.ruling",
            Method::Appeal { .. } => "record.appeal",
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
        // A formula that does not add up is refused even where no window gives it a use.
        let unsound = self.split.filter(|split| !split.is_whole()).map(|_| Duration::default());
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
            process: self.challenge_window.or(unsound).map(process),
            arbiters: self.arbiters.iter().map(|account| names.account(account)).collect(),
            first_arbiter: first.map(|account| FirstArbiter {
                account: names.account(account),
                window: self.ruling_window,
            }),
            forum: self.forum.as_ref().map(|forum| Tiers {
                arbiter: forum.arbiter.as_deref().map(|account| names.account(account)),
                pool: forum.pool.iter().map(|account| names.account(account)).collect(),
                seats: forum.seats.unwrap_or(1),
                panel: forum.panel.iter().map(|account| names.account(account)).collect(),
                evidence_window: forum.evidence_window,
                ruling_deadline: forum.ruling_deadline,
                appeal_window: forum.appeal_window,
                timeout_default: forum.timeout_default.unwrap_or(Split::EVEN),
            }),
        }
    }
}
