//! The least value of one lever at which claims hold, all else being equal.
//!
//! More is not always better: a large bond also deters a true dispute. So the search climbs a
//! ladder from zero, and only then halves the step below the first rung that holds.

use rayon::prelude::*;

use super::assumptions::Sum;
use super::claim::Claim;
use super::exact::{WHOLE, of_bps, whole};
use super::outcome::Unplayable;
use super::report::{BreakEven, Lever, Number};
use super::setting::Setting;

/// Every lever is in basis points, and is searched to this many.
const STEP: u128 = 10;

/// One lever's rungs, each with the claims that fail on it.
pub(super) struct Ladder<'a> {
    setting: &'a Setting<'a>,
    lever: Lever,
    rungs: Vec<(u128, Vec<Claim>)>,
}

impl<'a> Ladder<'a> {
    /// The deal's `own` value is a rung too, so that a deal that holds is never told that none does.
    pub(super) fn climb(
        setting: &'a Setting<'a>,
        lever: Lever,
        own: u128,
        claims: &[Claim],
    ) -> Result<Self, Unplayable> {
        let deal = setting.leaves.deal;
        let per_cents: &[u128] = match lever {
            // Small claims has no floor, so its bond cannot exceed the escrow.
            Lever::Bond if deal.is_small_claims => &[0, 5, 10, 20, 50, 100],
            Lever::Bond | Lever::Reputation => &[0, 5, 10, 20, 50, 100, 300, 1000],
            Lever::Watching => &[25, 50, 75, 90, 100],
            Lever::Burn => &[0, 50, 100],
        };
        let mut values = Vec::from_iter(per_cents.iter().map(|it| it * 100).chain([own]));
        if lever == Lever::Bond && deal.fee > deal.escrow {
            values.push(10 * WHOLE * deal.fee.div_ceil(deal.escrow));
        }
        if lever == Lever::Watching {
            // If nobody watches then nobody can dispute, and a claim would hold only in name.
            values.retain(|value| *value > 0);
            values.push(STEP);
        }
        values.sort_unstable();
        values.dedup();
        let rung = |bps| Ok((bps, set(setting, lever, bps).failing(claims)?));
        let rungs = values.into_par_iter().map(rung).collect::<Result<_, Unplayable>>()?;
        Ok(Self { setting, lever, rungs })
    }

    pub(super) fn lever(&self) -> Lever {
        self.lever
    }

    pub(super) fn break_even(&self, claims: &[Claim]) -> Result<BreakEven, Unplayable> {
        let holds = |failing: &[Claim]| !claims.iter().any(|claim| failing.contains(claim));
        let mut found = BreakEven {
            lever: self.lever,
            least_bps: None,
            least_amount: None,
            fails_again_bps: None,
            tried_up_to_bps: self.rungs.last().map_or(WHOLE, |(bps, _)| *bps),
        };
        let Some(&(mut high, _)) = self.rungs.iter().find(|(_, failing)| holds(failing)) else {
            return Ok(found);
        };
        let failed = || self.rungs.iter().filter(|(_, it)| !holds(it)).map(|(bps, _)| *bps);
        found.fails_again_bps = failed().find(|bps| *bps > high);

        let mut low = failed().rfind(|bps| *bps < high).unwrap_or(0) / STEP;
        while high.div_ceil(STEP) > low + 1 {
            let middle = low.midpoint(high.div_ceil(STEP));
            if set(self.setting, self.lever, middle * STEP).failing(claims)?.is_empty() {
                high = middle * STEP;
            } else {
                low = middle;
            }
        }
        found.least_bps = Some(high);
        if self.lever == Lever::Bond {
            found.least_amount =
                Some(Number((of_bps(high) * whole(self.setting.stakes.escrow)).ceil()));
        }
        Ok(found)
    }
}

fn set<'a>(setting: &Setting<'a>, lever: Lever, bps: u128) -> Setting<'a> {
    let mut setting = setting.clone();
    match lever {
        Lever::Bond => setting.stakes.bond_bps = Some(bps),
        Lever::Burn => setting.stakes.burn_bps = bps,
        Lever::Watching => setting.assumed.watching = of_bps(bps),
        Lever::Reputation => setting.assumed.reputation = Sum::ShareOfEscrow(of_bps(bps)),
    }
    setting
}
