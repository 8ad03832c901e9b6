//! Whether honesty pays in a deal: a finite game whose every leaf is played on the reference.
//! `docs/guides/incentives.md` describes the game, and what it cannot say.
//!
//! ```
//! use anp_models::incentives;
//! use anp_reference::Rulebook;
//!
//! let scenario = "{format: 1, assumptions: {watching: 50%}, steps: [play: agreed]}".parse()?;
//! let analysis = incentives::analyse(&scenario, &Rulebook::STANDARD)?;
//! assert!(analysis.claims.iter().any(|it| it.name == "false-assert-loses" && !it.holds));
//! # Ok::<(), anp_vectors::Mistake>(())
//! ```

mod assumptions;
mod break_even;
mod claim;
mod deal;
mod exact;
mod leaf;
mod moves;
mod outcome;
mod playing;
mod region;
mod report;
mod setting;
mod solver;
mod tree;
mod verdicts;

use anp_reference::Rulebook;
use anp_vectors::{Mistake, Scenario};

pub use report::{
    Analysis, Assumption, BreakEven, Deviation, Ending, Gains, Lever, Number, Point, Verdict,
};

use assumptions::Assumptions;
use claim::Claim;
use deal::Deal;
use exact::{WHOLE, whole};
use leaf::Leaves;
use moves::{Move, Stakes};
use playing::Signatures;
use setting::Setting;
use solver::Side;

/// Analyses the terms that `scenario` ends on, under its assumptions. The region is left empty.
pub fn analyse(scenario: &Scenario, rules: &Rulebook) -> Result<Analysis, Mistake> {
    run(scenario, rules, false)
}

/// The same with the [region](Analysis::region), which takes several times as long.
pub fn analyse_with_region(scenario: &Scenario, rules: &Rulebook) -> Result<Analysis, Mistake> {
    run(scenario, rules, true)
}

fn run(scenario: &Scenario, rules: &Rulebook, has_region: bool) -> Result<Analysis, Mistake> {
    let deal = Deal::of(scenario, rules)?;
    let leaves = Leaves::new(&deal, rules, Signatures::Rehearsed);
    let assumed = Assumptions::of(scenario, &deal)?;
    let stakes = Stakes::of(&deal);
    let unplayable =
        |why| scenario.mistake(&["terms"], format!("the deal cannot be played: {why}"));

    // The bond is what the provider deposits to assert, so that its size is not worked out twice.
    let asserted = leaves.outcome(stakes, &[Move::Assert(Side::Provider)]);
    let deposits = asserted.map_err(unplayable)?.parties.provider.deposits;
    let bond = deposits.iter().map(|(amount, _)| amount).sum::<u128>() - deal.performance_bond;
    let bond_bps = bond.saturating_mul(WHOLE).div_ceil(deal.escrow);

    let leaves = leaves.with_needed_bonds_only();
    let setting = Setting { leaves: &leaves, stakes, assumed };
    let (claims, break_even) = verdicts::judge(&setting, bond_bps).map_err(unplayable)?;
    let region = match has_region {
        true => region::draw(&setting, bond_bps).map_err(unplayable)?,
        false => Vec::new(),
    };
    let assumptions = assumptions::written(scenario).map(|(name, value, is_default)| Assumption {
        name,
        value: value.into(),
        is_default,
    });
    Ok(Analysis {
        provider: deal.names.provider.clone(),
        payer: deal.names.payer.clone(),
        currency: deal.currency.clone(),
        decimals: deal.decimals,
        escrow: Number(whole(deal.escrow)),
        bond: Number(whole(bond)),
        fee: Number(whole(deal.fee)),
        assumptions: assumptions.collect(),
        left_out: deal.left_out.clone(),
        not_arising: Claim::ALL
            .iter()
            .map(|it| it.wording().0)
            .filter(|name| claims.iter().all(|it| it.name != *name))
            .collect(),
        claims,
        break_even,
        scenarios: leaves.count(),
        region,
    })
}

#[cfg(test)]
mod tests;
