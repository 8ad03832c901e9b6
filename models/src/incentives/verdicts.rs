//! Each claim's verdict, with its story and its break-even.

use num_traits::ToPrimitive;
use rayon::prelude::*;

use super::break_even::Ladder;
use super::claim::Claim;
use super::exact::{Exact, WHOLE, whole};
use super::outcome::Unplayable;
use super::report::{BreakEven, Deviation, Ending, Gains, Lever, Number, Verdict};
use super::setting::Setting;
use super::solver::{self, Both, Payoffs};

/// Also gives the break-even of all claims together.
pub(super) fn judge(
    setting: &Setting<'_>,
    bond_bps: u128,
) -> Result<(Vec<Verdict>, Vec<BreakEven>), Unplayable> {
    let (deal, games) = (setting.leaves.deal, setting.games(&Claim::ALL)?);
    let mut verdicts = Vec::new();
    for claim in Claim::ALL {
        let Some(deviation) = games.most_profitable(claim) else { continue };
        let (name, section, statement) = claim.wording();
        let verdict = Verdict {
            name,
            section,
            statement,
            is_in_the_text: claim.is_in_the_text(deal.is_small_claims),
            holds: !deviation.pays(),
            deviation: tell(&deviation, &deal.names),
            break_even: Vec::new(),
        };
        verdicts.push((claim, verdict));
    }

    let has_failed_collusion =
        verdicts.iter().any(|(claim, it)| *claim == Claim::CollusionLoses && !it.holds);
    let ladders = ladders(setting, bond_bps, has_failed_collusion)?;
    let break_even = |claims: &[Claim]| -> Result<Vec<_>, _> {
        let bears =
            |it: &&Ladder<'_>| it.lever() != Lever::Burn || claims == [Claim::CollusionLoses];
        ladders.par_iter().filter(bears).map(|ladder| ladder.break_even(claims)).collect()
    };
    let with_break_even = |(claim, mut verdict): (Claim, Verdict)| {
        verdict.break_even = break_even(&[claim])?;
        Ok(verdict)
    };
    let (verdicts, together) = rayon::join(
        || verdicts.into_par_iter().map(with_break_even).collect::<Result<_, Unplayable>>(),
        || break_even(&Claim::ALL),
    );
    Ok((verdicts?, together?))
}

fn ladders<'a>(
    setting: &'a Setting<'a>,
    bond_bps: u128,
    has_burn: bool,
) -> Result<Vec<Ladder<'a>>, Unplayable> {
    let Setting { assumed, stakes, .. } = setting;
    let bps = |share: &Exact| (share * whole(WHOLE)).ceil().to_u128().unwrap_or(WHOLE);
    let mut levers = vec![
        (Lever::Bond, bond_bps, &Claim::ALL[..]),
        (Lever::Watching, bps(&assumed.watching), &Claim::ALL),
    ];
    if setting.leaves.deal.is_small_claims {
        let reputation = assumed.reputation.given(stakes.escrow) / whole(stakes.escrow);
        levers.push((Lever::Reputation, bps(&reputation), &Claim::ALL));
    }
    if has_burn {
        levers.push((Lever::Burn, stakes.burn_bps, &[Claim::CollusionLoses]));
    }
    let climb = |(lever, own, claims)| Ladder::climb(setting, lever, own, claims);
    levers.into_par_iter().map(climb).collect()
}

fn tell(deviation: &solver::Deviation<'_, Claim>, names: &Both<String>) -> Deviation {
    let baseline = deviation.baseline();
    let gains = |payoffs: &Payoffs| Gains {
        provider: Number(&payoffs.provider - &baseline.provider),
        payer: Number(&payoffs.payer - &baseline.payer),
    };
    let told = |steps: &[&str]| {
        Vec::from_iter(steps.iter().filter(|it| !it.is_empty()).map(|it| it.to_string()))
    };
    let mut endings = Vec::from_iter(deviation.taken.game.endings().into_iter().map(|it| Ending {
        chance: Number(it.chance),
        steps: told(&it.steps),
        gains: gains(it.payoffs),
    }));
    endings.sort_by(|one, other| other.chance.cmp(&one.chance));
    Deviation {
        by: names[deviation.by].clone(),
        gain: Number(deviation.gain(deviation.by)),
        lead_up: told(&deviation.lead_up),
        act: deviation.taken.words.clone(),
        instead_of: deviation.instead.words.clone(),
        gains: gains(&deviation.taken.game.selfish),
        endings,
    }
}
