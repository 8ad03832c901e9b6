//! Finite games of two players who see every move, solved backwards as they are built.

use std::ops::Index;
use std::rc::Rc;

use num_traits::Zero;

use super::exact::{Exact, whole};

/// A player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Side {
    Provider,
    Payer,
}

/// One value for each player.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Both<T> {
    pub(super) provider: T,
    pub(super) payer: T,
}

/// What each player expects to gain.
pub(super) type Payoffs = Both<Exact>;

/// A position, and its value. `B` names what a dishonest option breaches.
pub(super) struct Game<B> {
    turn: Turn<B>,
    /// If each does what is best for itself from here on.
    pub(super) selfish: Payoffs,
    /// If that player keeps to honest options from here on, and the other knows it.
    honest: Both<Payoffs>,
}

enum Turn<B> {
    /// With a last word on how it ends.
    End(String),
    Chance(Vec<(Exact, Branch<B>)>),
    Choice(Side, Vec<Branch<B>>),
}

/// An option of a player, or an event.
pub(super) struct Branch<B> {
    /// Empty if it is not worth telling.
    pub(super) words: String,
    /// `None` if it is honest.
    pub(super) breach: Option<B>,
    pub(super) game: Rc<Game<B>>,
}

/// A dishonest option, beside the best honest one in the same position.
pub(super) struct Deviation<'a, B> {
    pub(super) by: Side,
    pub(super) lead_up: Vec<&'a str>,
    pub(super) taken: &'a Branch<B>,
    pub(super) instead: &'a Branch<B>,
}

/// One way in which selfish play ends.
pub(super) struct Ending<'a> {
    pub(super) chance: Exact,
    pub(super) steps: Vec<&'a str>,
    pub(super) payoffs: &'a Payoffs,
}

impl Side {
    pub(super) const BOTH: [Self; 2] = [Self::Provider, Self::Payer];

    pub(super) fn other(self) -> Self {
        match self {
            Self::Provider => Self::Payer,
            Self::Payer => Self::Provider,
        }
    }
}

impl<T> Both<T> {
    pub(super) fn from_fn(value: impl Fn(Side) -> T) -> Self {
        Self { provider: value(Side::Provider), payer: value(Side::Payer) }
    }
}

impl<T> Index<Side> for Both<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Provider => &self.provider,
            Side::Payer => &self.payer,
        }
    }
}

impl<B: Copy> Game<B> {
    pub(super) fn end(words: String, payoffs: Payoffs) -> Rc<Self> {
        let honest = Both::from_fn(|_| payoffs.clone());
        Rc::new(Self { turn: Turn::End(words), selfish: payoffs, honest })
    }

    /// The chances add up to one.
    pub(super) fn chance(events: Vec<(Exact, Branch<B>)>) -> Rc<Self> {
        let expected = |value: &dyn Fn(&Self) -> &Payoffs| {
            Both::from_fn(|side| {
                events.iter().map(|(chance, event)| chance * &value(&event.game)[side]).sum()
            })
        };
        let selfish = expected(&|game| &game.selfish);
        let honest = Both::from_fn(|side| {
            let is_the_same = |(_, it): &(_, Branch<B>)| it.game.honest[side] == it.game.selfish;
            if events.iter().all(is_the_same) {
                return selfish.clone();
            }
            expected(&|game| &game.honest[side])
        });
        Rc::new(Self { turn: Turn::Chance(events), selfish, honest })
    }

    /// At least one option is honest.
    pub(super) fn choice(by: Side, options: Vec<Branch<B>>) -> Rc<Self> {
        let value = |keeps_honest| {
            let best = best(by, &options, keeps_honest);
            best.map(|option| option.game.value(keeps_honest).clone()).unwrap_or_default()
        };
        let (selfish, honest) = (value(None), Both::from_fn(|side| value(Some(side))));
        Rc::new(Self { turn: Turn::Choice(by, options), selfish, honest })
    }

    fn value(&self, keeps_honest: Option<Side>) -> &Payoffs {
        keeps_honest.map_or(&self.selfish, |side| &self.honest[side])
    }

    /// Every dishonest option in the game, whether or not selfish play comes to it.
    pub(super) fn deviations(&self) -> Vec<Deviation<'_, B>> {
        let mut found = Vec::new();
        self.collect_deviations(&mut Vec::new(), &mut found);
        found
    }

    fn collect_deviations<'a>(
        &'a self,
        lead_up: &mut Vec<&'a str>,
        found: &mut Vec<Deviation<'a, B>>,
    ) {
        let branches = match &self.turn {
            Turn::End(_) => return,
            Turn::Chance(events) => Vec::from_iter(events.iter().map(|(_, event)| event)),
            Turn::Choice(by, options) => {
                if let Some(instead) = best(*by, options, Some(*by)) {
                    for taken in options.iter().filter(|option| option.breach.is_some()) {
                        found.push(Deviation { by: *by, lead_up: lead_up.clone(), taken, instead });
                    }
                }
                Vec::from_iter(options)
            }
        };
        for branch in branches {
            lead_up.push(&branch.words);
            branch.game.collect_deviations(lead_up, found);
            lead_up.pop();
        }
    }

    pub(super) fn endings(&self) -> Vec<Ending<'_>> {
        let onward = match &self.turn {
            Turn::End(words) => {
                return vec![Ending {
                    chance: whole(1),
                    steps: vec![words],
                    payoffs: &self.selfish,
                }];
            }
            Turn::Chance(events) => {
                Vec::from_iter(events.iter().map(|(chance, event)| (chance.clone(), event)))
            }
            Turn::Choice(by, options) => {
                Vec::from_iter(best(*by, options, None).map(|option| (whole(1), option)))
            }
        };
        let mut endings = Vec::new();
        for (chance, branch) in onward {
            for mut ending in branch.game.endings() {
                ending.chance *= &chance;
                ending.steps.insert(0, &branch.words);
                endings.push(ending);
            }
        }
        endings
    }
}

/// Of options that are equally good, an honest one is taken, and then the first.
fn best<B: Copy>(
    by: Side,
    options: &[Branch<B>],
    keeps_honest: Option<Side>,
) -> Option<&Branch<B>> {
    let open = options.iter().filter(|it| it.breach.is_none() || keeps_honest != Some(by));
    open.rev().max_by_key(|option| (&option.game.value(keeps_honest)[by], option.breach.is_none()))
}

impl<B: Copy> Deviation<'_, B> {
    /// What each would have had if the one who deviates had been honest from here on.
    pub(super) fn baseline(&self) -> &Payoffs {
        &self.instead.game.honest[self.by]
    }

    pub(super) fn gain(&self, side: Side) -> Exact {
        &self.taken.game.selfish[side] - &self.baseline()[side]
    }

    pub(super) fn pays(&self) -> bool {
        self.gain(self.by) > Exact::zero()
    }
}

#[cfg(test)]
mod tests;
