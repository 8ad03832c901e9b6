//! One end of the game, written as a scenario and played on the reference.
//!
//! Nothing here knows who is paid what, or who may enforce. A leaf tries, and reads the balances.

#![expect(
    clippy::indexing_slicing,
    reason = "a missing member of JSON reads as null, and only objects are written to"
)]

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anp_reference::{Duration, Rulebook};
use anp_vectors::Scenario;
use serde_json::{Value, json};

use super::deal::Deal;
use super::exact::{WHOLE, per_cent};
use super::moves::{ACTORS, ARBITER, Forum, Move, Ruling, START, Stakes, split};
use super::outcome::{self, Outcome, Unplayable};
use super::playing::{Signatures, play};
use super::solver::Side;

/// The game starts as the work falls due, which leaves time only to agree and to fund.
const DEADLINE: &str = "2026-06-01T09:01:00Z";

type Played = Arc<OnceLock<Result<Outcome, Unplayable>>>;

/// Plays each leaf of a deal once.
pub(super) struct Leaves<'a> {
    pub(super) deal: &'a Deal,
    rules: &'a Rulebook,
    signatures: Signatures,
    /// Whether an assert, and a dispute, stakes the clause's bond.
    is_bonded: [bool; 2],
    played: Mutex<HashMap<(Stakes, Vec<Move>), Played>>,
}

impl<'a> Leaves<'a> {
    pub(super) fn new(deal: &'a Deal, rules: &'a Rulebook, signatures: Signatures) -> Self {
        Self { deal, rules, signatures, is_bonded: [true; 2], played: Mutex::default() }
    }

    /// Nobody stakes a bond that the rules let it leave out, so this tries leaving each out.
    pub(super) fn with_needed_bonds_only(self) -> Self {
        let stakes = Stakes { bond_bps: Some(WHOLE), ..Stakes::of(self.deal) };
        let disputed = [Move::Assert(Side::Provider), Move::Dispute(Side::Payer)];
        let with = |is_bonded| Self { is_bonded, played: Mutex::default(), ..self };
        let fails = |is_bonded| with(is_bonded).play(stakes, &disputed).is_err();
        with([fails([false, true]), fails([true, false])])
    }

    pub(super) fn count(&self) -> usize {
        self.played.lock().unwrap_or_else(PoisonError::into_inner).len()
    }

    pub(super) fn outcome(&self, stakes: Stakes, moves: &[Move]) -> Result<Outcome, Unplayable> {
        let mut played = self.played.lock().unwrap_or_else(PoisonError::into_inner);
        let leaf = played.entry((stakes, moves.into())).or_default().clone();
        drop(played);
        leaf.get_or_init(|| self.play(stakes, moves)).clone()
    }

    fn play(&self, stakes: Stakes, moves: &[Move]) -> Result<Outcome, Unplayable> {
        let scenario: Scenario =
            serde_json::from_value(self.scenario(stakes, moves)).map_err(|it| it.to_string())?;
        let (history, replay) =
            play(&scenario, self.rules, self.signatures).map_err(|it| it.to_string())?;
        outcome::read(&history, &replay)
    }

    fn scenario(&self, stakes: Stakes, moves: &[Move]) -> Value {
        let mut steps = vec![json!({"play": "executed", "at": START})];
        for (index, next) in moves.iter().enumerate() {
            steps.extend(self.steps(stakes, &moves[..index], *next));
        }
        if let Some(window) = self.deal.status_window() {
            let finalize = json!({"status.finalize": ACTORS.provider, "counts": "either"});
            steps.extend([wait(window), finalize]);
        }
        for (owner, bond) in bonds(stakes, moves) {
            steps.push(json!({"bond.release": owner, "bond": bond, "counts": "either"}));
        }

        let mut scenario =
            json!({"format": 1, "pace": "PT1S", "terms": self.terms(stakes), "steps": steps});
        if self.deal.panellists > 0 {
            let members =
                Vec::from_iter(self.members(Forum::Panel).iter().map(|it| format!("${it}")));
            scenario["artifacts"] = json!({"panel": {"id": "panel", "members": members}});
        }
        if !self.deal.profile.is_null() || stakes.burn_bps > 0 {
            scenario["profile"] = self.deal.profile.clone();
            scenario["profile"]["burn_bps"] = json!(stakes.burn_bps);
            // A ledger that is made up for the burn's sake must still know the currency.
            if self.deal.profile.is_null() {
                scenario["profile"]["assets"] = json!({&self.deal.currency: self.deal.decimals});
            }
        }
        scenario
    }

    fn terms(&self, stakes: Stakes) -> Value {
        let deal = self.deal;
        let mut clause = deal.clause.clone();
        if !deal.is_small_claims {
            clause["arbiter"] = json!(format!("${ARBITER}"));
        }
        if deal.panellists > 0 {
            clause["appeal"]["panel"] = json!("$pin:panel");
        }
        match stakes.bond_bps {
            Some(bps) if bps <= WHOLE => clause["bond"] = json!({"bps_of_escrow": bps}),
            Some(bps) => {
                let floor = units((stakes.escrow * bps).div_ceil(WHOLE));
                clause["bond"] = json!({"bps_of_escrow": 0, "floor": floor});
            }
            None => {}
        }
        // A scenario takes a leading dollar sign for a placeholder's.
        let escape = if deal.currency.starts_with('$') { "$" } else { "" };
        let currency = format!("{escape}{}", deal.currency);
        let money = |amount| json!({"amount": units(amount), "currency": currency});
        let mut terms =
            json!({"deadline": DEADLINE, "escrow": money(stakes.escrow), "/dispute": clause});
        if deal.grace != Duration::default() {
            terms["grace"] = json!(deal.grace);
        }
        if stakes.performance_bond > 0 {
            terms["performance_bond"] = money(stakes.performance_bond);
        }
        terms
    }

    fn steps(&self, stakes: Stakes, before: &[Move], next: Move) -> Vec<Value> {
        let deal = self.deal;
        let [is_assert_bonded, is_dispute_bonded] = self.is_bonded;
        let staking = |is_bonded: bool, mut step: Value| {
            if !is_bonded {
                step["bond"] = json!("none");
            }
            step
        };
        let wait_out = |window| wait(deal.window(window));
        match next {
            Move::ArbiterStakes(amount) => {
                vec![json!({"bond.post": ARBITER, "role": "arbiter", "amount": units(amount)})]
            }
            Move::Assert(Side::Provider) => {
                vec![staking(is_assert_bonded, json!({"assert": ACTORS.provider}))]
            }
            Move::Assert(Side::Payer) => vec![
                json!({"wait": "PT1S", "since": "deadline", "after": deal.grace}),
                staking(
                    is_assert_bonded,
                    json!({"assert": ACTORS.payer, "claim": "non_performance"}),
                ),
            ],
            Move::Stands(asserter) => {
                vec![wait_out("/challenge_window"), pause(), enforce([ACTORS[asserter]])]
            }
            Move::Settle { asserter, release_bps } => {
                let signers = [ACTORS[asserter], ACTORS[asserter.other()]];
                vec![
                    json!({"settle": signers, "split": split(release_bps)}),
                    enforce([ACTORS[asserter]]),
                ]
            }
            Move::Dispute(by) if deal.is_small_claims => {
                vec![staking(is_dispute_bonded, json!({"dispute": ACTORS[by]}))]
            }
            Move::Dispute(by) => {
                vec![
                    staking(is_dispute_bonded, json!({"dispute": ACTORS[by]})),
                    wait_out("/evidence_window"),
                    pause(),
                ]
            }
            Move::Rule(forum, Ruling { release_bps, penalty_bps }) => vec![json!({
                "rule": self.members(forum),
                "split": split(release_bps),
                "penalty": format!("{}%", per_cent(penalty_bps)),
            })],
            Move::Silence(_) => vec![wait_out("/ruling_deadline"), pause()],
            Move::Appeal(by) => vec![json!({"appeal": ACTORS[by]})],
            Move::NoAppeal => vec![wait_out("/appeal/appeal_window"), pause()],
            Move::Slash(harmed) => self.once_the_dispute_is_final(json!({
                "bond.slash": self.members(Forum::Panel).first(),
                "bond": "arbiter",
                "harmed": ACTORS[harmed],
                "amount": units(stakes.escrow),
                "counts": "either",
            })),
            Move::ForumEnforces(forum) => {
                self.once_the_dispute_is_final(enforce(self.members(forum)))
            }
            Move::PartyEnforces(by) => {
                let mut step = enforce([ACTORS[by]]);
                if !before.iter().any(|it| matches!(it, Move::Rule(..))) {
                    step["of"] = json!("dispute");
                    if !deal.is_small_claims {
                        // §9.4 recommends an even split where the clause names none.
                        let default = &deal.clause["timeout_default"];
                        step["split"] = json!("50/50");
                        step["outcome"] = json!(default.as_object().cloned().unwrap_or_default());
                    }
                }
                self.once_the_dispute_is_final(step)
            }
        }
    }

    /// §6.5: evidence may close before the profile's status window does.
    fn once_the_dispute_is_final(&self, step: Value) -> Vec<Value> {
        match self.deal.status_window() {
            Some(window)
                if self.deal.is_small_claims || window > self.deal.window("/evidence_window") =>
            {
                vec![wait(window), step]
            }
            _ => vec![step],
        }
    }

    fn members(&self, forum: Forum) -> Vec<String> {
        match forum {
            Forum::Arbiter => vec![ARBITER.into()],
            Forum::Panel => {
                (1..=self.deal.panellists).map(|it| format!("panellist-{it}")).collect()
            }
        }
    }
}

fn units(amount: u128) -> String {
    format!("{amount} units")
}

fn wait(duration: Duration) -> Value {
    json!({"wait": duration})
}

/// Keeps the next step off a window's edge, which the text leaves open.
fn pause() -> Value {
    wait(Duration::seconds(1))
}

fn enforce(by: impl serde::Serialize) -> Value {
    json!({"enforce": by, "counts": "either"})
}

/// The owner and the id of each bond that may have been posted.
fn bonds(stakes: Stakes, moves: &[Move]) -> Vec<(&'static str, &'static str)> {
    let mut bonds = Vec::from_iter(moves.iter().filter_map(|it| match *it {
        Move::ArbiterStakes(_) => Some((ARBITER, "arbiter")),
        Move::Assert(by) => Some((ACTORS[by], "asserter")),
        Move::Dispute(by) => Some((ACTORS[by], "challenger")),
        _ => None,
    }));
    if stakes.performance_bond > 0 {
        bonds.push((ACTORS.provider, "performance"));
    }
    bonds
}
