//! The game of one deal: who may do what, and what chance does.

use std::rc::Rc;

use num_traits::{ToPrimitive, Zero};

use super::assumptions::Assumptions;
use super::claim::Claim;
use super::exact::{Exact, WHOLE, per_cent, whole};
use super::leaf::Leaves;
use super::moves::{Forum, Move, Ruling, Stakes, split};
use super::outcome::{Account, Unplayable};
use super::solver::{Both, Branch, Game, Side};

type Built = Result<Rc<Game<Claim>>, Unplayable>;

/// Builds the game.
pub(super) struct Tree<'a> {
    pub(super) leaves: &'a Leaves<'a>,
    pub(super) stakes: Stakes,
    pub(super) assumed: &'a Assumptions,
    /// The party that shares a purse with the arbiter, which then always rules for it.
    pub(super) ally: Option<Side>,
}

/// What has happened so far.
#[derive(Clone)]
struct Position {
    /// The provider if it did the work, and otherwise the payer.
    in_the_right: Side,
    moves: Vec<Move>,
}

impl Position {
    fn after(&self, next: Move) -> Self {
        Self { moves: [&self.moves[..], &[next]].concat(), ..*self }
    }

    fn latest_ruling(&self) -> Option<(Forum, Ruling)> {
        self.moves.iter().rev().find_map(|it| match *it {
            Move::Rule(forum, ruling) => Some((forum, ruling)),
            _ => None,
        })
    }
}

impl Tree<'_> {
    pub(super) fn build(&self) -> Built {
        let bond = self.assumed.arbiter_bond.given(self.stakes.escrow).ceil().to_u128();
        let bond = bond.filter(|bond| *bond > 0 && self.ally.is_some());
        let moves = Vec::from_iter(bond.map(Move::ArbiterStakes));
        let worked = Position { in_the_right: Side::Provider, moves };
        let shirked = Position { in_the_right: Side::Payer, ..worked.clone() };
        let provider = self.name(Side::Provider);

        let asserted = self.asserted(&worked, Side::Provider)?;
        let works = honest(format!("{provider} does the work and asserts completion"), asserted);
        let shirks =
            dishonest(Claim::WorkPays, format!("{provider} does no work"), self.shirked(&shirked)?);
        Ok(Game::choice(Side::Provider, vec![works, shirks]))
    }

    fn shirked(&self, at: &Position) -> Built {
        let (provider, payer) = (self.name(Side::Provider), self.name(Side::Payer));
        let recourse = vec![
            honest(format!("{payer} asserts non-performance"), self.asserted(at, Side::Payer)?),
            dishonest(Claim::RecoursePays, format!("{payer} does nothing"), self.end(at)?),
        ];
        let lie = format!("{provider} falsely asserts completion");
        let options = vec![
            honest(format!("{provider} asserts nothing"), Game::choice(Side::Payer, recourse)),
            dishonest(Claim::FalseAssertLoses, lie, self.asserted(at, Side::Provider)?),
        ];
        Ok(Game::choice(Side::Provider, options))
    }

    fn asserted(&self, before: &Position, asserter: Side) -> Built {
        let (at, other) = (before.after(Move::Assert(asserter)), self.name(asserter.other()));
        let stands = self.end(&at.after(Move::Stands(asserter)))?;
        let (watching, mut events) = (&self.assumed.watching, Events::default());
        events.add(watching.clone(), String::new(), || self.seen(&at, asserter, &stands))?;
        events
            .add(whole(1) - watching, format!("{other} is not watching"), || Ok(stands.clone()))?;
        Ok(events.into_game())
    }

    /// The other party has seen the assert in time.
    fn seen(&self, at: &Position, asserter: Side, stands: &Rc<Game<Claim>>) -> Built {
        let (by, is_true) = (asserter.other(), asserter == at.in_the_right);
        let (name, asserters_name) = (self.name(by), self.name(asserter));
        let frivolous = match self.leaves.deal.is_small_claims {
            true => Claim::ReputationDeters,
            false => Claim::FrivolousDisputeLoses,
        };
        let (yielding, disputing) =
            if is_true { (None, Some(frivolous)) } else { (Some(Claim::RecoursePays), None) };
        let disputed = self.disputed(&at.after(Move::Dispute(by)))?;
        let alone = || {
            let (yields, disputes) = (format!("{name} lets it stand"), format!("{name} disputes"));
            vec![
                Branch { words: yields, breach: yielding, game: stands.clone() },
                Branch { words: disputes, breach: disputing, game: disputed.clone() },
            ]
        };
        let settled = |release_bps| self.end(&at.after(Move::Settle { asserter, release_bps }));

        let mut options = alone();
        let in_full = settled(self.ruling_for(asserter).release_bps)?;
        options.push(Branch {
            words: format!("{name} settles in full"),
            breach: yielding,
            game: in_full,
        });

        let release_bps = match at.in_the_right {
            Side::Provider => WHOLE - self.assumed.concession_bps,
            Side::Payer => self.assumed.concession_bps,
        };
        let answers = vec![
            honest(format!("{asserters_name} refuses"), Game::choice(by, alone())),
            honest(format!("{asserters_name} agrees"), settled(release_bps)?),
        ];
        options.push(Branch {
            words: format!("{name} offers to settle at {}", split(release_bps)),
            breach: if is_true { Some(Claim::HoldUpLoses) } else { None },
            game: Game::choice(asserter, answers),
        });
        Ok(Game::choice(by, options))
    }

    fn disputed(&self, at: &Position) -> Built {
        if self.leaves.deal.is_small_claims {
            return self.end(&at.after(Move::PartyEnforces(at.in_the_right)));
        }
        let Some(ally) = self.ally else { return self.heard(at, Forum::Arbiter) };

        let ruled = at.after(Move::Rule(Forum::Arbiter, self.ruling_for(ally)));
        let words = format!("the arbiter rules for {}", self.name(ally));
        let mut options = vec![honest(words.clone(), self.ruled(&ruled)?)];
        // It is an option only where the contract pays on it.
        let hasty = ruled.after(Move::ForumEnforces(Forum::Arbiter));
        let has_appeal = self.leaves.deal.panellists > 0;
        if has_appeal && self.leaves.outcome(self.stakes, &hasty.moves)?.left_in_escrow == 0 {
            let words = format!("{words} and enforces before any appeal");
            options.push(honest(words, self.end(&hasty)?));
        }
        Ok(Game::choice(ally, options))
    }

    /// A forum that is in league with nobody has its turn.
    fn heard(&self, at: &Position, forum: Forum) -> Built {
        let (name, odds) = match forum {
            Forum::Arbiter => ("the arbiter", &self.assumed.arbiter),
            Forum::Panel => ("the panel", &self.assumed.panel),
        };
        let for_the_right = whole(1) - &odds.errs - &odds.silent;
        let nitpicks = match at.in_the_right {
            Side::Provider => &for_the_right * &odds.nitpicks,
            Side::Payer => Exact::zero(),
        };
        let trimmed = Ruling { release_bps: WHOLE - self.assumed.deduction_bps, penalty_bps: 0 };
        let rulings = [
            (for_the_right - &nitpicks, "rightly rules", self.ruling_for(at.in_the_right)),
            (nitpicks, "finds a flaw and rules", trimmed),
            (odds.errs.clone(), "wrongly rules", self.ruling_for(at.in_the_right.other())),
        ];

        let mut events = Events::default();
        for (chance, verb, ruling) in rulings {
            let mut words = format!("{name} {verb} {}", split(ruling.release_bps));
            if ruling.penalty_bps > 0 {
                words += &format!(" with a penalty of {}%", per_cent(ruling.penalty_bps));
            }
            events.add(chance, words, || self.ruled(&at.after(Move::Rule(forum, ruling))))?;
        }
        events.add(odds.silent.clone(), format!("{name} is silent"), || {
            let at = at.after(Move::Silence(forum));
            match forum {
                Forum::Arbiter if self.leaves.deal.panellists > 0 => self.heard(&at, Forum::Panel),
                _ => self.finalized(&at),
            }
        })?;
        Ok(events.into_game())
    }

    /// Each party that did not get everything may appeal, the provider first.
    fn ruled(&self, at: &Position) -> Built {
        let Some((Forum::Arbiter, ruling)) = at.latest_ruling() else { return self.finalized(at) };
        if self.leaves.deal.panellists == 0 {
            return self.finalized(at);
        }
        let mut game = self.finalized(&at.after(Move::NoAppeal))?;
        for by in Side::BOTH.into_iter().rev().filter(|by| ruling.share_of(*by) < WHOLE) {
            let appeal = Branch {
                words: format!("{} appeals", self.name(by)),
                breach: if by == at.in_the_right {
                    None
                } else {
                    Some(Claim::GroundlessAppealLoses)
                },
                game: self.heard(&at.after(Move::Appeal(by)), Forum::Panel)?,
            };
            let accept = honest(format!("{} accepts the ruling", self.name(by)), game);
            game = Game::choice(by, vec![accept, appeal]);
        }
        Ok(game)
    }

    /// No tier is left, and whoever could enforce tries to.
    fn finalized(&self, at: &Position) -> Built {
        let Some((forum, ruling)) = at.latest_ruling() else {
            return self.end(&at.after(Move::PartyEnforces(at.in_the_right)));
        };
        let winner = if ruling.release_bps > 0 { Side::Provider } else { Side::Payer };
        let is_bonded = matches!(at.moves.first(), Some(Move::ArbiterStakes(_)));
        let is_overturned = self.ally.is_some_and(|ally| ally != winner);
        let at =
            if is_bonded && is_overturned { at.after(Move::Slash(winner)) } else { at.clone() };

        let is_allied = self.ally.is_some() && forum == Forum::Arbiter;
        let vanishes = if is_allied { Exact::zero() } else { self.assumed.vanishes.clone() };
        let mut events = Events::default();
        events.add(whole(1) - &vanishes, String::new(), || {
            self.end(&at.after(Move::ForumEnforces(forum)))
        })?;
        events.add(vanishes, "whoever ruled never enforces".into(), || {
            self.end(&at.after(Move::PartyEnforces(winner)))
        })?;
        Ok(events.into_game())
    }

    fn end(&self, at: &Position) -> Built {
        let (assumed, escrow) = (self.assumed, self.stakes.escrow);
        let outcome = self.leaves.outcome(self.stakes, &at.moves)?;
        let mut payoffs = Both::from_fn(|side| {
            let mut payoff = self.net(&outcome.parties[side], outcome.hours);
            if self.ally == Some(side) {
                payoff += self.net(&outcome.arbiter, outcome.hours);
            }
            if side != at.in_the_right && self.is_exposed(at) {
                payoff -= assumed.reputation.given(escrow);
            }
            payoff
        });
        if at.in_the_right == Side::Provider {
            payoffs.provider -= &assumed.work_cost * whole(escrow);
            payoffs.payer += &assumed.work_worth * whole(escrow);
        }
        let words = if outcome.left_in_escrow > 0 { "the money stays in the contract" } else { "" };
        Ok(Game::end(words.into(), payoffs))
    }

    /// What an account got out, less what it put in and what its acts cost.
    fn net(&self, account: &Account, end: u64) -> Exact {
        let worth = |amount: u128, hours: u64| {
            if hours == 0 {
                return whole(amount);
            }
            let lost = &self.assumed.waiting * whole(hours.into()) / whole(24);
            whole(amount) * (whole(1) - lost.min(whole(1)))
        };
        let deposited: Exact = account.deposits.iter().map(|&(it, hours)| worth(it, hours)).sum();
        let acts = self.assumed.act_cost.given(self.stakes.escrow) * whole(account.acts);
        worth(account.paid, end) - deposited - acts
    }

    /// Whether outsiders learn who was in the wrong. Under small claims any dispute is taken to tell them.
    fn is_exposed(&self, at: &Position) -> bool {
        match at.latest_ruling() {
            Some((_, ruling)) => ruling.share_of(at.in_the_right) > 0,
            None if self.leaves.deal.is_small_claims => {
                at.moves.iter().any(|it| matches!(it, Move::Dispute(_)))
            }
            None => false,
        }
    }

    fn ruling_for(&self, side: Side) -> Ruling {
        match side {
            Side::Provider => Ruling { release_bps: WHOLE, penalty_bps: 0 },
            Side::Payer => Ruling { release_bps: 0, penalty_bps: self.leaves.deal.penalty_bps },
        }
    }

    fn name(&self, side: Side) -> &str {
        &self.leaves.deal.names[side]
    }
}

/// What chance may bring. An event that never happens is no part of the game.
#[derive(Default)]
struct Events(Vec<(Exact, Branch<Claim>)>);

impl Events {
    fn add(
        &mut self,
        chance: Exact,
        words: String,
        game: impl FnOnce() -> Built,
    ) -> Result<(), Unplayable> {
        if !chance.is_zero() {
            self.0.push((chance, honest(words, game()?)));
        }
        Ok(())
    }

    fn into_game(self) -> Rc<Game<Claim>> {
        match &self.0[..] {
            [(_, certain)] if certain.words.is_empty() => certain.game.clone(),
            _ => Game::chance(self.0),
        }
    }
}

fn honest(words: String, game: Rc<Game<Claim>>) -> Branch<Claim> {
    Branch { words, breach: None, game }
}

fn dishonest(claim: Claim, words: String, game: Rc<Game<Claim>>) -> Branch<Claim> {
    Branch { words, breach: Some(claim), game }
}
