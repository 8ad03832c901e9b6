//! The claims over a grid of bonds and escrows. Each point is a game of its own.

use num_traits::ToPrimitive;
use rayon::prelude::*;

use super::claim::Claim;
use super::exact::{WHOLE, whole};
use super::outcome::Unplayable;
use super::report::{Number, Point};
use super::setting::Setting;

/// In per cent of the deal's own escrow.
const ESCROWS: [u128; 7] = [1, 10, 30, 100, 300, 1000, 10_000];
/// In per cent of each escrow. The deal's own is added.
const BONDS: [u128; 8] = [0, 5, 10, 20, 50, 100, 300, 1000];

/// The fee stays as it is, and the performance bond keeps its proportion.
pub(super) fn draw(setting: &Setting<'_>, own_bps: u128) -> Result<Vec<Point>, Unplayable> {
    let deal = setting.leaves.deal;
    let mut escrows = Vec::from(ESCROWS.map(|it| (deal.escrow * it).div_ceil(100)));
    escrows.dedup();
    let mut bonds = Vec::from_iter(BONDS.iter().map(|it| it * 100).chain([own_bps]));
    bonds.retain(|bps| *bps <= WHOLE || !deal.is_small_claims);
    bonds.sort_unstable();
    bonds.dedup();

    let point = |(escrow, bond_bps)| {
        let is_the_deal = escrow == deal.escrow && bond_bps == own_bps;
        let mut setting = setting.clone();
        if !is_the_deal {
            let scaled = whole(deal.performance_bond) * whole(escrow) / whole(deal.escrow);
            setting.stakes.performance_bond = scaled.ceil().to_u128().ok_or("it is too large")?;
            (setting.stakes.escrow, setting.stakes.bond_bps) = (escrow, Some(bond_bps));
        }
        let failing = setting.failing(&Claim::ALL)?.iter().map(|it| it.wording().0).collect();
        Ok(Point { escrow: Number(whole(escrow)), bond_bps, is_the_deal, failing })
    };
    let grid = bonds.iter().flat_map(|bps| escrows.iter().map(|escrow| (*escrow, *bps)));
    Vec::from_iter(grid).into_par_iter().map(point).collect()
}
