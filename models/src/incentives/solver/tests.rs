//! The solver against games worked by hand, and against every pair of strategies.

use std::collections::HashMap;

use super::Side::{Payer, Provider};
use super::*;

type Small = Game<()>;

fn number(number: i64) -> Exact {
    Exact::from_integer(number.into())
}

fn both(provider: i64, payer: i64) -> Payoffs {
    Both { provider: number(provider), payer: number(payer) }
}

fn end(provider: i64, payer: i64) -> Rc<Small> {
    Game::end(String::new(), both(provider, payer))
}

fn honest(words: &str, game: Rc<Small>) -> Branch<()> {
    Branch { words: words.into(), breach: None, game }
}

fn dishonest(words: &str, game: Rc<Small>) -> Branch<()> {
    Branch { breach: Some(()), ..honest(words, game) }
}

/// A lie takes 1,000 unless it is seen, which happens nine times in ten. Then it costs the bond.
fn lie(bond: i64) -> Rc<Small> {
    let seen = vec![honest("disputes", end(-bond, bond - 40)), honest("yields", end(1000, -1000))];
    let lie = Game::chance(vec![
        (number(9) / number(10), honest("seen", Game::choice(Payer, seen))),
        (number(1) / number(10), honest("unseen", end(1000, -1000))),
    ]);
    Game::choice(Provider, vec![dishonest("lies", lie), honest("is quiet", end(0, 0))])
}

#[test]
fn a_lie_pays_until_the_bond_outweighs_it() {
    // 0.1 × 1,000 − 0.9 × 100 = 10, and 0.9 × 60 − 0.1 × 1,000 = −46.
    let game = lie(100);
    let [deviation] = &game.deviations()[..] else { panic!("there is one dishonest option") };
    assert_eq!(Both::from_fn(|side| deviation.gain(side)), both(10, -46));
    let endings = Vec::from_iter(game.endings().into_iter().map(|it| it.steps.join(" ")));
    assert_eq!(endings, ["lies seen disputes ", "lies unseen "]);

    assert!(lie(111).deviations()[0].pays());
    assert!(!lie(112).deviations()[0].pays());
    assert_eq!(lie(112).selfish, both(0, 0));
}

#[test]
fn an_empty_threat_deters_nobody() {
    let reply = vec![honest("fights", end(-1, -1)), honest("yields", end(1, 1))];
    let enter = dishonest("enters", Game::choice(Payer, reply));
    let game = Game::choice(Provider, vec![honest("stays out", end(0, 2)), enter]);
    assert_eq!(game.selfish, both(1, 1));
}

#[test]
fn a_tie_goes_to_honesty() {
    let game = Game::choice(Payer, vec![dishonest("", end(0, 5)), honest("", end(7, 5))]);
    assert_eq!(game.selfish, both(7, 5));
    assert!(!game.deviations()[0].pays());
}

#[test]
fn a_later_lie_does_not_hide_an_earlier_one() {
    let later = Game::choice(Provider, vec![honest("", end(0, 0)), dishonest("", end(9, 0))]);
    let game = Game::choice(Provider, vec![honest("", later), dishonest("", end(5, 0))]);
    let gains = Vec::from_iter(game.deviations().iter().map(|it| it.gain(Provider)));
    assert_eq!(gains, [number(5), number(9)]);
}

/// Payoffs come from so wide a range that no two options tie.
fn random(dice: &mut fastrand::Rng, depth: u8) -> Rc<Small> {
    if depth == 0 || dice.u8(..6) == 0 {
        return end(dice.i64(-1 << 40..1 << 40), dice.i64(-1 << 40..1 << 40));
    }
    let (first, second) = (honest("", random(dice, depth - 1)), random(dice, depth - 1));
    if dice.u8(..3) == 0 {
        let chance = number(dice.i64(1..7)) / number(7);
        return Game::chance(vec![(number(1) - &chance, first), (chance, honest("", second))]);
    }
    let second = if dice.bool() { honest("", second) } else { dishonest("", second) };
    Game::choice(if dice.bool() { Provider } else { Payer }, vec![first, second])
}

/// The option that is taken at each choice.
type Strategies = HashMap<*const Small, usize>;

fn choices(game: &Small) -> Vec<(&Small, Side, &[Branch<()>])> {
    match &game.turn {
        Turn::End(_) => Vec::new(),
        Turn::Chance(events) => events.iter().flat_map(|(_, it)| choices(&it.game)).collect(),
        Turn::Choice(by, options) => {
            let later = options.iter().flat_map(|option| choices(&option.game));
            [(game, *by, &options[..])].into_iter().chain(later).collect()
        }
    }
}

fn payoff(game: &Small, strategies: &Strategies, side: Side) -> Exact {
    match &game.turn {
        Turn::End(_) => game.selfish[side].clone(),
        Turn::Chance(events) => {
            events.iter().map(|(chance, it)| chance * payoff(&it.game, strategies, side)).sum()
        }
        Turn::Choice(_, options) => {
            payoff(&options[strategies[&(game as *const _)]].game, strategies, side)
        }
    }
}

/// The payoffs of each pair of strategies that nobody can better, from any position, by any other
/// whole strategy.
fn equilibria(game: &Small, keeps_honest: Option<Side>) -> Vec<Payoffs> {
    let choices = choices(game);
    let mut all = vec![Strategies::new()];
    for &(choice, by, options) in &choices {
        let is_open = |index: &usize| options[*index].breach.is_none() || keeps_honest != Some(by);
        let with = |index| {
            all.iter().cloned().map(move |mut strategies| {
                strategies.insert(choice, index);
                strategies
            })
        };
        all = (0..options.len()).filter(is_open).flat_map(with).collect();
    }
    let differs_only_for = |side, one: &Strategies, other: &Strategies| {
        let mut theirs = choices.iter().filter(|(_, by, _)| *by != side);
        theirs.all(|(choice, ..)| one[&(*choice as *const _)] == other[&(*choice as *const _)])
    };
    let is_stable = |strategies: &&Strategies| {
        choices.iter().rev().all(|&(choice, by, _)| {
            let kept = payoff(choice, strategies, by);
            let mut others = all.iter().filter(|other| differs_only_for(by, strategies, other));
            others.all(|other| payoff(choice, other, by) <= kept)
        })
    };
    let stable = all.iter().filter(is_stable);
    stable.map(|strategies| Both::from_fn(|side| payoff(game, strategies, side))).collect()
}

#[test]
fn the_solver_agrees_with_brute_force_over_all_strategies() {
    let (mut dice, mut paying, mut losing) = (fastrand::Rng::with_seed(1), 0, 0);
    for _ in 0..300 {
        let game = random(&mut dice, 3);
        for keeps_honest in [None, Some(Provider), Some(Payer)] {
            assert_eq!(equilibria(&game, keeps_honest), [game.value(keeps_honest).clone()]);
        }
        let expected = |side| game.endings().iter().map(|it| &it.chance * &it.payoffs[side]).sum();
        assert_eq!(Both::from_fn(expected), game.selfish);

        for deviation @ Deviation { by, taken, instead, .. } in &game.deviations() {
            let gain = &equilibria(&taken.game, None)[0][*by]
                - &equilibria(&instead.game, Some(*by))[0][*by];
            assert_eq!(deviation.gain(*by), gain);
            *(if deviation.pays() { &mut paying } else { &mut losing }) += 1;
        }
    }
    assert!(paying > 100 && losing > 100, "{paying} deviations paid, and {losing} did not");
}
