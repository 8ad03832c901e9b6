//! A deal under given stakes and assumptions, and how each claim fares in it.

use std::rc::Rc;

use super::assumptions::{Assumptions, Reliability};
use super::claim::Claim;
use super::exact::whole;
use super::leaf::Leaves;
use super::moves::Stakes;
use super::outcome::Unplayable;
use super::solver::{Deviation, Game, Side};
use super::tree::Tree;

#[derive(Clone)]
pub(super) struct Setting<'a> {
    pub(super) leaves: &'a Leaves<'a>,
    pub(super) stakes: Stakes,
    pub(super) assumed: Assumptions,
}

/// The games in which some claims are tested.
pub(super) struct Games {
    plain: Option<Rc<Game<Claim>>>,
    /// The panel is known to be silent.
    stalled: Option<Rc<Game<Claim>>>,
    leagues: Vec<(Side, Rc<Game<Claim>>)>,
}

impl Setting<'_> {
    /// Builds only what these `claims` need.
    pub(super) fn games(&self, claims: &[Claim]) -> Result<Games, Unplayable> {
        let (leaves, stakes) = (self.leaves, self.stakes);
        let build = |assumed, ally| Tree { leaves, stakes, assumed, ally }.build();
        let mut games = Games { plain: None, stalled: None, leagues: Vec::new() };
        if claims.iter().any(|it| !matches!(it, Claim::StallingLoses | Claim::CollusionLoses)) {
            games.plain = Some(build(&self.assumed, None)?);
        }
        let panel = Reliability { silent: whole(1), ..Reliability::default() };
        let stalled = Assumptions { panel, ..self.assumed.clone() };
        if claims.contains(&Claim::StallingLoses) && leaves.deal.panellists > 0 {
            games.stalled = Some(build(&stalled, None)?);
        }
        if claims.contains(&Claim::CollusionLoses) && !leaves.deal.is_small_claims {
            for ally in Side::BOTH {
                games.leagues.push((ally, build(&self.assumed, Some(ally))?));
            }
        }
        Ok(games)
    }

    /// Those of `claims` against which some deviation pays.
    pub(super) fn failing(&self, claims: &[Claim]) -> Result<Vec<Claim>, Unplayable> {
        let games = self.games(claims)?;
        let fails = |claim: &Claim| games.most_profitable(*claim).is_some_and(|it| it.pays());
        Ok(claims.iter().copied().filter(fails).collect())
    }
}

impl Games {
    /// `None` if nobody ever has the chance. Of equal ones, the first in the game.
    pub(super) fn most_profitable(&self, claim: Claim) -> Option<Deviation<'_, Claim>> {
        let mut deviations = match claim {
            Claim::StallingLoses => {
                breaches(self.stalled.as_ref()?, &[Claim::GroundlessAppealLoses])
            }
            Claim::CollusionLoses => {
                let lies = [Claim::FalseAssertLoses, Claim::FrivolousDisputeLoses];
                let by_the_ally = self.leagues.iter().flat_map(|(ally, game)| {
                    breaches(game, &lies).into_iter().filter(move |it| it.by == *ally)
                });
                by_the_ally.collect()
            }
            _ => breaches(self.plain.as_ref()?, &[claim]),
        };
        deviations.reverse();
        deviations.into_iter().max_by_key(|it| it.gain(it.by))
    }
}

fn breaches<'a>(game: &'a Game<Claim>, claims: &[Claim]) -> Vec<Deviation<'a, Claim>> {
    let mut deviations = game.deviations();
    deviations.retain(|it| it.taken.breach.is_some_and(|claim| claims.contains(&claim)));
    deviations
}
