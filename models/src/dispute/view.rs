//! What an invariant can see. `docs/guides/questions.md` describes each field.

use std::collections::BTreeMap;

use anp_reference::machine::deal::{Account, Event, Purpose, Units};
use serde::Serialize;

use super::Disputing;
use super::moves::{Action, Move};
use super::papers::Member;
use super::seen::Seen;
use super::world::{Custody, World};
use super::writer::{milestone, name};

/// What has left the contract since the search began. A bond that goes back to its owner is no payout.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Tally {
    paid: BTreeMap<Account, Units>,
    burned: Units,
}

/// CEL's `int`. Every amount is in base units.
type Int = i64;

#[derive(Serialize)]
pub(super) struct View<'a> {
    state: String,
    tranches: Vec<TrancheView<'a>>,
    unit: Int,
    amount: Int,
    escrow: Int,
    bonds: BTreeMap<&'a str, Int>,
    paid: BTreeMap<&'a str, Int>,
    burned: Int,
    last: LastStep<'a>,
}

#[derive(Serialize)]
struct TrancheView<'a> {
    id: &'a str,
    state: String,
    contract: &'static str,
    amount: Int,
}

#[derive(Default, Serialize)]
struct LastStep<'a> {
    actor: &'a str,
    action: &'static str,
    milestone: &'a str,
    counted: bool,
    accepted: bool,
    basis: String,
    paid: BTreeMap<&'a str, Int>,
}

impl Tally {
    pub(super) fn add(&mut self, events: &[Event]) {
        for event in events {
            match *event {
                Event::Paid { to, amount, purpose } if purpose != Purpose::ReturnedBond => {
                    *self.paid.entry(to).or_default() += amount
                }
                Event::Burned(amount) => self.burned += amount,
                _ => {}
            }
        }
    }
}

fn int(units: Units) -> Int {
    units.try_into().unwrap_or(Int::MAX)
}

impl Disputing {
    /// Whether CEL's integers have room for all that can be paid.
    pub(super) fn fits_an_int(&self) -> bool {
        let (papers, schedule) = (&self.papers, &self.papers.opening.conditions.schedule);
        let bonds = papers.scopes().into_iter().map(|scope| papers.bond(scope).saturating_mul(2));
        let all = bonds
            .chain([schedule.amount, schedule.performance_bond, self.start.held()])
            .fold(0, Units::saturating_add);
        int(all) < Int::MAX && papers.decimals <= 18
    }

    /// `last` is the move that led here, with what it showed and what it paid.
    pub(super) fn view(
        &self,
        world: &World,
        tally: &Tally,
        last: Option<(Move, &Seen, &Tally)>,
    ) -> View<'_> {
        let (papers, schedule) = (&self.papers, &self.papers.opening.conditions.schedule);
        let by_name = |amount: &dyn Fn(Account) -> Units| {
            papers
                .cast
                .values()
                .flatten()
                .map(|Member { name, account, .. }| (name.as_str(), int(amount(*account))))
                .collect()
        };
        let paid =
            |tally: &Tally| by_name(&|account| tally.paid.get(&account).copied().unwrap_or(0));
        let bonds = || world.escrow().into_iter().flat_map(|escrow| escrow.bonds.values());
        let state =
            world.thread().map(|thread| thread.state(&self.rules).to_string()).unwrap_or_default();
        let tranches =
            papers.scopes().into_iter().zip(schedule.tranches()).map(|(index, (scope, amount))| {
                TrancheView {
                    id: milestone(papers, index).unwrap_or(""),
                    state: world
                        .tranche(scope)
                        .map_or(state.clone(), |tranche| tranche.state().to_string()),
                    contract: match world.in_contract(scope) {
                        Custody::Held => "held",
                        Custody::Frozen => "frozen",
                        Custody::Paid => "paid",
                    },
                    amount: int(amount),
                }
            });
        View {
            tranches: tranches.collect(),
            state,
            unit: int(Units::pow(10, papers.decimals.min(18).into())),
            amount: int(schedule.amount),
            escrow: int(world.escrow().map_or(0, |escrow| escrow.balance())),
            bonds: by_name(&|account| {
                bonds().filter(|bond| bond.owner == account).map(|bond| bond.amount).sum()
            }),
            paid: paid(tally),
            burned: int(tally.burned),
            last: match last {
                None => LastStep { paid: paid(tally), ..LastStep::default() },
                Some((played, seen, tally)) => LastStep {
                    actor: played.maker().map_or("", |by| name(papers, by)),
                    action: verb(played),
                    milestone: milestone(papers, played.scope()).unwrap_or(""),
                    counted: seen.counted,
                    accepted: seen.accepted,
                    basis: seen.paid_on.map(|basis| basis.to_string()).unwrap_or_default(),
                    paid: paid(tally),
                },
            },
        }
    }
}

/// As a scenario would have it.
fn verb(played: Move) -> &'static str {
    match (played, played.action()) {
        (Move::Beacon { .. }, _) => "beacon",
        (_, Some(Action::Open)) => "escrow.open",
        (Move::By { by: super::papers::BUYER, .. }, Some(Action::Deposit)) => "escrow.fund",
        (_, Some(Action::Deposit)) => "bond.post",
        (_, Some(Action::RecordExecute)) => "record.execute",
        (_, Some(Action::Cancel)) => "escrow.cancel",
        (_, Some(Action::Assent(_))) => "escrow.approve_settlement",
        (_, Some(Action::Slash(_))) => "bond.slash",
        (_, Some(Action::Release)) => "bond.release",
        (_, Some(Action::ChallengeStatus)) => "status.challenge",
        (_, Some(Action::DismissChallenge)) => "status.resolve",
        (_, Some(Action::FinalizeStatus)) => "status.finalize",
        _ => played.object_type().map_or("wait", |kind| kind.name()),
    }
}
