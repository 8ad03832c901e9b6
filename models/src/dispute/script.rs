//! Each move as the entries that it puts on the ledger. They are written once, before the search.

use anp_reference::machine::Anchor;
use anp_reference::machine::deal::{
    Account, Actor, Basis, Claim, Directive, Name, ObjectRef, Scope, Units,
};
use anp_reference::machine::escrow::{BondRole, Call, Operation, RepairedOperation};
use anp_reference::machine::repairs::records_rulings;
use anp_reference::machine::thread::{Act, Body, Facts, Signatory};
use anp_reference::{ObjectType, Rule, Rulebook};

use super::moves::{AGREED, Action, Flaw, Move, RULINGS, directive, object, slot};
use super::papers::{self, AGENT, BUYER, FRESH, Member, Papers, SELLER};
use crate::bounds::Twist;

/// Which Object is the head matters only to one that names another, so the head always has this name.
pub(super) const HEAD: ObjectRef = ObjectRef(FRESH - 1);
const OLD_HEAD: ObjectRef = ObjectRef(FRESH - 2);

pub(super) const HARM: Units = 7;

#[derive(Default)]
pub(super) struct Script {
    /// Calls that prepare for it.
    pub(super) ahead: Vec<Call>,
    pub(super) anchor: Option<Anchor>,
    /// In one transaction with the anchor, if there is one.
    pub(super) call: Option<Call>,
    /// If that is refused: takes back the bond that was posted for it.
    pub(super) otherwise: Option<Call>,
    /// If the anchor counts.
    pub(super) afterwards: Vec<Call>,
}

pub(super) fn bond_name(role: BondRole, Actor(owner): Actor, scope: Scope) -> Name {
    Name(FRESH + 100 + (4 * role as u32 + slot(scope)) * 8 + owner)
}

pub(super) struct Scribe<'a> {
    pub(super) papers: &'a Papers,
    pub(super) rules: &'a Rulebook,
}

impl Scribe<'_> {
    /// The moves that depend on the world have an empty one.
    pub(super) fn script(&self, played: Move) -> Script {
        let Self { papers, rules } = *self;
        let (parties, scope) = (papers.parties(), papers.scope(played.scope()));
        let everyone =
            Vec::from_iter(parties.iter().flat_map(|party| papers.members(*party)).cloned());
        let signed_by_all = |body| Some(self.anchor(played, &everyone, body));
        match played {
            Move::By { by, action, .. } => self.of_one(played, by, action),
            Move::Settle(_) | Move::Rescind => {
                let agreed =
                    self.directive(directive(Basis::Mutual, played.scope(), AGREED, BUYER));
                let assenting = everyone.iter().filter(|_| rules.has(Rule::WaiverIsAssent));
                let body = match played {
                    Move::Rescind => Body::Rescind(papers.terms.escrow.as_ref().map(|_| AGREED)),
                    _ => Body::Settle { scope, split: AGREED },
                };
                Script {
                    ahead: assenting
                        .map(|it| self.call(it.account, Operation::ApproveSettlement(agreed)))
                        .collect(),
                    anchor: signed_by_all(body),
                    ..Script::default()
                }
            }
            Move::Amend { twist, unrecorded } => {
                let recording = parties
                    .iter()
                    .filter(|_| rules.has(Rule::AmendUpdatesConditions) && !unrecorded);
                Script {
                    anchor: papers
                        .amended
                        .get(&twist)
                        .cloned()
                        .map(Body::Amend)
                        .and_then(signed_by_all),
                    afterwards: recording.filter_map(|by| self.amend_record(*by, twist)).collect(),
                    ..Script::default()
                }
            }
            Move::Adjust => {
                let raised =
                    papers.amended.get(&Twist::Raise).and_then(|terms| terms.escrow.as_ref());
                let (scope, amount) =
                    raised.and_then(|it| it.schedule.tranches().next()).unwrap_or_default();
                Script {
                    ahead: vec![self.call(
                        papers.account(SELLER),
                        Operation::ApproveAdjustment { scope, amount },
                    )],
                    call: Some(
                        self.call(papers.account(BUYER), Operation::Adjust { scope, amount }),
                    ),
                    ..Script::default()
                }
            }
            Move::Beacon { .. } | Move::Wait | Move::Linger => Script::default(),
        }
    }

    fn of_one(&self, played: Move, by: Actor, action: Action) -> Script {
        let (papers, is_misrecorded) = (self.papers, played.flaw() == Some(Flaw::Misrecorded));
        let (scope, object) = (papers.scope(played.scope()), self.object_of(played));
        let schedule = &papers.opening.conditions.schedule;
        let mut script = Script::default();
        let (body, operation) = match action {
            Action::Accept => (Some(Body::Accept { target: HEAD }), None),
            Action::Terminate => (Some(Body::Terminate), None),
            Action::Open => (None, Some(Operation::Open(papers.opening.clone()))),
            Action::Execute => (Some(Body::Execute { escrow: papers.escrow }), None),
            Action::Deposit if by == BUYER => (None, Some(Operation::Fund(schedule.amount))),
            Action::Deposit if by == SELLER && schedule.performance_bond > 0 => (
                None,
                Some(self.post(
                    papers.performance_bond,
                    BondRole::Performance,
                    schedule.performance_bond,
                )),
            ),
            Action::RecordAmend => {
                (None, self.amend_record(by, Twist::Lengthen).map(|call| call.operation))
            }
            Action::Cancel => (None, Some(Operation::Repaired(RepairedOperation::Cancel))),
            Action::Assert(claim) => {
                let bond = self.stake(played, BondRole::Asserter, &mut script);
                let signed = if is_misrecorded { Claim::NonPerformance } else { claim };
                (
                    Some(Body::Assert { scope, claim: signed }),
                    Some(Operation::Assert { object, scope, claim, bond }),
                )
            }
            Action::Dispute => {
                let bond = self.stake(played, BondRole::Challenger, &mut script);
                (Some(Body::Dispute { scope }), Some(Operation::Dispute { object, scope, bond }))
            }
            Action::Evidence => {
                let target =
                    papers.object(super::moves::object(ObjectType::Dispute, played.scope(), by));
                (Some(Body::Evidence { target }), None)
            }
            Action::Rule(split) => {
                let [opposite, _] = RULINGS;
                let vote = self.forum_record(RepairedOperation::Ruling { object, scope, split });
                let others = papers
                    .members(by)
                    .iter()
                    .skip(1)
                    .filter(|_| played.flaw() != Some(Flaw::Unrecorded));
                script.ahead = others
                    .filter_map(|member| Some(self.call(member.account, vote.clone()?)))
                    .collect();
                (
                    Some(Body::Rule {
                        scope,
                        split: if is_misrecorded { opposite } else { split },
                    }),
                    vote,
                )
            }
            Action::Appeal => (
                Some(Body::Appeal { scope }),
                self.forum_record(RepairedOperation::Appeal { object, scope }),
            ),
            Action::Enforce(directive) => {
                let directive = self.directive(directive);
                (
                    Some(Body::Enforce { escrow: papers.escrow, directive }),
                    Some(Operation::Settle(directive)),
                )
            }
            Action::WaiveAlone if scope.is_some() => {
                (Some(Body::Settle { scope, split: AGREED }), None)
            }
            Action::WaiveAlone => (Some(Body::Rescind(Some(AGREED))), None),
            Action::Assent(agreed) => {
                (None, Some(Operation::ApproveSettlement(self.directive(agreed))))
            }
            Action::Slash(split) => {
                let directive = self.directive(directive(Basis::Ruling, played.scope(), split, by));
                let (bond, harmed) = (papers.performance_bond, papers.account(BUYER));
                (None, Some(Operation::SlashBond { bond, directive, harm: HARM, harmed }))
            }
            Action::ChallengeStatus => {
                (None, Some(Operation::ChallengeStatus { scope, bond: None }))
            }
            Action::DismissChallenge => {
                (None, Some(Operation::ResolveStatus { scope, upheld: false }))
            }
            Action::FinalizeStatus => (None, Some(Operation::FinalizeStatus(scope))),
            Action::Deposit | Action::RecordExecute | Action::Release => (None, None),
        };
        let operation = operation.filter(|_| played.flaw() != Some(Flaw::Unrecorded));
        script.call = operation.map(|operation| self.call(papers.account(by), operation));
        script.anchor = body.map(|body| self.anchor(played, papers.members(by), body));
        script
    }

    /// Posts a bond ahead of the call that stakes it.
    fn stake(&self, played: Move, role: BondRole, script: &mut Script) -> Option<Name> {
        let (by, amount) = (played.maker()?, self.papers.bond(played.scope()));
        if amount == 0 || matches!(played.flaw(), Some(Flaw::Unbonded | Flaw::Unrecorded)) {
            return None;
        }
        let (bond, sender) = (bond_name(role, by, played.scope()), self.papers.account(by));
        script.ahead.push(self.call(sender, self.post(bond, role, amount)));
        script.otherwise = Some(self.call(sender, Operation::ReleaseBond(bond)));
        Some(bond)
    }

    fn post(&self, bond: Name, role: BondRole, amount: Units) -> Operation {
        Operation::PostBond { bond, role, amount, asset: self.papers.opening.asset }
    }

    fn forum_record(&self, record: RepairedOperation) -> Option<Operation> {
        records_rulings(self.rules).then_some(Operation::Repaired(record))
    }

    fn amend_record(&self, by: Actor, twist: Twist) -> Option<Call> {
        let conditions =
            papers::conditions(self.papers.amended.get(&twist)?, |Actor(id)| Account(id)).into();
        let object = self.papers.object(object(ObjectType::Amend, None, by));
        Some(self.call(
            self.papers.account(by),
            Operation::Repaired(RepairedOperation::Amend { object, conditions }),
        ))
    }

    pub(super) fn call(&self, sender: Account, operation: Operation) -> Call {
        Call { sender, escrow: self.papers.escrow, operation }
    }

    fn object_of(&self, played: Move) -> ObjectRef {
        let kind = played.object_type().unwrap_or(ObjectType::Receipt);
        self.papers.object(object(kind, played.scope(), played.maker().unwrap_or(BUYER)))
    }

    fn directive(&self, directive: Directive) -> Directive {
        Directive {
            anchor: self.papers.object(directive.anchor),
            scope: self.papers.scope(directive.scope),
            ..directive
        }
    }

    fn anchor(&self, played: Move, by: &[Member], body: Body) -> Anchor {
        let flaw = played.flaw();
        let signers = match (flaw, self.papers.members(AGENT)) {
            (Some(Flaw::AgentAlone), [agent]) => {
                vec![Signatory { id: agent.actor, chain: self.papers.mandate.clone() }]
            }
            _ => by.iter().map(|member| Signatory::for_itself(member.actor)).collect(),
        };
        let previous = Some(if flaw == Some(Flaw::Stale) { OLD_HEAD } else { HEAD });
        let act = Act { object: self.object_of(played), previous, signers, body };
        let facts = Facts { is_new: flaw != Some(Flaw::IdTaken), ..Facts::IN_ORDER };
        // No arbiter here has a bond, which is all that the anchor of a ruling could cost it.
        Anchor {
            thread: self.papers.thread,
            ruling: None,
            act: (flaw != Some(Flaw::Withheld)).then_some((act, facts)),
        }
    }
}
