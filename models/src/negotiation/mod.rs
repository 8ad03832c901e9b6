//! Haggling under the second draft, over a network that loses, delays and repeats messages.

mod promises;

use agent_trust::machine::{
    self, Act, Assent, Deal, Kind, Machine, Progress, Role, Status, Strategy, Terms,
};
use agent_trust::{Currency, Price, Rulebook, UnixTime};

use crate::search::{Configuration, Played, Promise, Told};

const BUYER: u8 = 0;
const SELLER: u8 = 1;
const OUTSIDER: u8 = 2;
const NAMES: [&str; 3] = ["the buyer", "the seller", "an outsider"];

const LIFETIME: UnixTime = 3600;
/// Below the buyer's walk-away price, so that it is the mandate that binds.
const CAP: u64 = 7;
const MOST_FORGED: usize = 3;
/// Only a rulebook under which the haggling never ends comes near it.
const MOST_SIGNED: usize = 12;

/// One configuration.
pub(crate) struct Haggling {
    assent: Assent,
    /// `None` for a side that signs whatever it likes.
    strategies: [Option<Strategy>; 2],
    currency: Currency,
    rules: Rulebook,
    moves: Vec<Move>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct World {
    /// The ghost: every message that anyone has signed. Its index is its id and its hash.
    signed: Vec<Act<u8>>,
    /// What each honest side has made of the messages that reached it.
    sides: [Option<Side>; 2],
    now: UnixTime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Side {
    /// As its person set it, before any mandate.
    strategy: Strategy,
    machine: Machine<u8>,
    progress: Progress,
    /// A bit for each message that it has taken.
    taken: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Seen {
    was_refused: bool,
    agreement_changed: bool,
    agreed_too_late: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    /// An honest side takes its turn.
    Speak(u8),
    /// Someone signs a message of their own choosing, in answer to any other.
    Forge {
        by: u8,
        kind: Kind,
        price: u64,
        answers: Option<u8>,
    },
    /// Any message can arrive any number of times, or never.
    Deliver(u8),
    Expire,
}

impl Haggling {
    /// Two honest sides whose limits overlap and do not, and each against a hostile one, under both
    /// readings of an agreement.
    pub(crate) fn all(rounds: u8, rules: Rulebook) -> Vec<Self> {
        let side = |role, opening, walk_away| {
            Some(Strategy {
                role,
                opening,
                walk_away,
                share_bps: 5000,
                max_rounds: rounds.into(),
                ask_above: None,
            })
        };
        let (buyer, seller) = (side(Role::Buyer, 2, 9), side(Role::Seller, 12, 5));
        let careful = buyer.map(|buyer| Strategy { ask_above: Some(CAP - 1), ..buyer });
        let pairs = [
            [buyer, None],
            [None, seller],
            [careful, None],
            [buyer, side(Role::Seller, 12, 10)],
            [buyer, seller],
        ];
        let configurations = pairs
            .into_iter()
            .flat_map(|pair| [Assent::Confirmed, Assent::Single].map(|assent| (pair, assent)));
        let new = |(strategies, assent)| {
            Some(Self {
                assent,
                strategies,
                currency: "USD".parse().ok()?,
                rules,
                moves: Move::all(strategies),
            })
        };
        configurations.filter_map(new).collect()
    }

    fn message(
        &self,
        world: &World,
        by: u8,
        kind: Kind,
        price: u64,
        answers: Option<u8>,
    ) -> Act<u8> {
        let id = world.signed.len() as u8;
        let terms = (kind != Kind::Reject)
            .then_some(Terms { price: Price { amount: price, currency: self.currency }, other: 0 });
        let to = if by == BUYER { SELLER } else { BUYER };
        Act {
            kind,
            id,
            hash: id,
            from: by,
            to,
            in_reply_to: answers,
            prev: answers,
            item: 0,
            terms,
            expires: world.now + LIFETIME,
        }
    }

    /// What an honest side signs now, if it is its turn.
    fn turn(&self, world: &World, by: u8) -> Option<Act<u8>> {
        let Side { strategy, machine, progress, .. } = world.side(by)?;
        let strategy = if by == BUYER { strategy.capped(CAP, &self.rules) } else { strategy };
        let latest = machine.table.map(|table| table.latest);
        let theirs = latest.and_then(|latest| Some(latest.terms?.price.amount));
        let choice = match (machine.status(world.now), latest) {
            (Status::Empty, _) if by == BUYER => strategy.open(&self.rules),
            (Status::Open, Some(Act { kind: Kind::Accept, to, .. })) if to == by => {
                machine::Move::Accept
            }
            (Status::Open, Some(latest)) if latest.to == by => {
                strategy.respond(progress, theirs?, true, &self.rules)
            }
            _ => return None,
        };
        let (kind, price) = match choice {
            machine::Move::Propose(price) => {
                (if latest.is_none() { Kind::Offer } else { Kind::Counter }, price)
            }
            machine::Move::Accept => (Kind::Accept, theirs?),
            machine::Move::Reject => (Kind::Reject, 0),
            machine::Move::Ask(_) => return None,
        };
        Some(self.message(world, by, kind, price, latest.map(|latest| latest.id)))
    }

    fn receive(&self, world: &mut World, by: u8, act: Act<u8>) -> Option<Seen> {
        let answered = act.prev.and_then(|id| world.signed.get(usize::from(id)));
        let is_late = world.now >= act.expires
            || answered.is_some_and(|answered| world.now >= answered.expires);
        let side = world.sides.get_mut(usize::from(by))?.as_mut()?;
        let (had, bit) = (side.machine.deal(), 1 << act.id);
        if side.machine.receive(act, side.taken & bit == 0, world.now, &self.rules).is_err() {
            return Some(Seen { was_refused: true, ..Seen::default() });
        }
        side.taken |= bit;
        let has = side.machine.deal();
        Some(Seen {
            was_refused: false,
            agreement_changed: had.is_some() && has != had,
            agreed_too_late: is_late && has.is_some(),
        })
    }
}

impl World {
    fn side(&self, party: u8) -> Option<Side> {
        *self.sides.get(usize::from(party))?
    }

    fn deals(&self) -> impl Iterator<Item = Deal<u8>> {
        self.sides.iter().flatten().filter_map(|side| side.machine.deal())
    }
}

impl Move {
    fn all(strategies: [Option<Strategy>; 2]) -> Vec<Self> {
        let mut moves = vec![Self::Expire];
        let ids = || 0..MOST_SIGNED as u8;
        for (by, strategy) in (BUYER..).zip(strategies) {
            let forgeries = [
                (Kind::Counter, CAP),
                (Kind::Counter, CAP + 2),
                (Kind::Accept, 2),
                (Kind::Accept, 12),
            ];
            let forgeries = ids().flat_map(|id| {
                forgeries.map(|(kind, price)| Self::Forge { by, kind, price, answers: Some(id) })
            });
            let offers = [3, CAP]
                .map(|price| Self::Forge { by, kind: Kind::Offer, price, answers: None })
                .into_iter()
                .filter(|_| by == BUYER);
            match strategy {
                Some(_) => moves.push(Self::Speak(by)),
                None => moves.extend(offers.chain(forgeries)),
            }
        }
        if strategies.iter().all(Option::is_some) {
            moves.push(Self::Forge {
                by: OUTSIDER,
                kind: Kind::Accept,
                price: 2,
                answers: Some(0),
            });
        }
        moves.extend(ids().map(Self::Deliver));
        moves
    }
}

impl Configuration for Haggling {
    type World = World;
    type Move = Move;
    type Seen = Seen;

    const PROMISES: &'static [Promise<Self>] = promises::PROMISES;

    fn start(&self) -> World {
        let side = |strategy| Side {
            strategy,
            machine: Machine::new(self.assent),
            progress: Progress::default(),
            taken: 0,
        };
        World {
            signed: Vec::new(),
            sides: self.strategies.map(|strategy| strategy.map(side)),
            now: 0,
        }
    }

    fn moves(&self) -> &[Move] {
        &self.moves
    }

    fn play(&self, before: &World, index: usize, after: &mut World) -> Option<Seen> {
        let played = *self.moves.get(index)?;
        let has_room = before.signed.len() < MOST_SIGNED;
        match played {
            Move::Expire => after.now = LIFETIME,
            Move::Deliver(id) => {
                let act = *before.signed.get(usize::from(id))?;
                return self.receive(after, act.to, act);
            }
            Move::Speak(by) => {
                let act = self.turn(before, by).filter(|_| has_room)?;
                let seen = self.receive(after, by, act);
                after.signed.push(act);
                let proposed = act.terms.filter(|_| act.kind != Kind::Accept);
                if let Some((Some(side), terms)) =
                    after.sides.get_mut(usize::from(by)).zip(proposed)
                {
                    side.progress = side.progress.after(terms.price.amount);
                }
                return seen;
            }
            Move::Forge { by, kind, price, answers } => {
                let forged =
                    before.signed.iter().filter(|act| before.side(act.from).is_none()).count();
                let is_answerable = answers.is_none_or(|id| {
                    before.signed.get(usize::from(id)).is_some_and(|act| act.from != by)
                });
                let has_room = has_room && forged < if by == OUTSIDER { 1 } else { MOST_FORGED };
                (has_room && is_answerable)
                    .then(|| after.signed.push(self.message(before, by, kind, price, answers)))?;
            }
        }
        Some(Seen::default())
    }

    fn opening(&self) -> String {
        let side = |(name, strategy): (&str, Option<Strategy>)| match strategy {
            Some(Strategy { opening, walk_away, .. }) => {
                format!("{name} opens at {opening} and walks away at {walk_away}")
            }
            None => format!("{name} is hostile"),
        };
        let sides = Vec::from_iter(NAMES.into_iter().zip(self.strategies).map(side)).join("; ");
        let confirmed =
            if self.assent == Assent::Confirmed { "; an accept must be confirmed" } else { "" };
        format!("{sides}; the buyer's mandate is for {CAP}{confirmed}")
    }

    fn tell(&self, Played { played, seen, after, .. }: &Played<Self>) -> Told {
        let name = |party: u8| NAMES.get(usize::from(party)).copied().unwrap_or_default();
        let words = |act: &Act<u8>| {
            let price =
                act.terms.map(|terms| format!(" at {}", terms.price.amount)).unwrap_or_default();
            let answers =
                act.prev.map(|id| format!(", answering message {id}")).unwrap_or_default();
            format!("message {}: {}{price}{answers}", act.id, act.kind)
        };
        let (act, is_delivery) = match *played {
            Move::Expire => {
                return Told::after(LIFETIME, "all that was signed so far expires");
            }
            Move::Deliver(id) => (after.signed.get(usize::from(id)), true),
            Move::Speak(_) | Move::Forge { .. } => (after.signed.last(), false),
        };
        match act {
            Some(act) if is_delivery => Told::by(
                name(act.to),
                format!(
                    "{} message {}",
                    if seen.was_refused { "refuses" } else { "takes" },
                    act.id
                ),
            ),
            Some(act) => Told::by(name(act.from), format!("signs {}", words(act))),
            None => Told::after(0, "nothing happens"),
        }
    }

    fn ending(&self, Played { after, .. }: &Played<Self>) -> String {
        let view = |(name, side): (&str, Option<Side>)| {
            let deal = side?
                .machine
                .deal()
                .map(|deal| format!("an agreement at {}", deal.terms.price.amount));
            Some(format!("{name} has {}", deal.unwrap_or("no agreement".into())))
        };
        Vec::from_iter(NAMES.into_iter().zip(after.sides).filter_map(view)).join("; ")
    }
}
