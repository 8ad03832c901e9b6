//! What anyone may try, entitled or not.

use anp_reference::ObjectType;
use anp_reference::machine::deal::{Actor, Basis, Claim, Directive, Name, ObjectRef, Scope, Split};

use super::papers::{BUYER, MINORITY, OUTSIDER, POOL, Papers, SELLER};
use crate::bounds::Twist;

/// For the seller in full, and against it with a penalty.
pub(super) const RULINGS: [Split; 2] =
    [Split::releasing(10_000), Split { release_bps: 3000, refund_bps: 7000, penalty_bps: 1000 }];
pub(super) const AGREED: Split = Split::releasing(6000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    /// A move of one part, about the tranche at this index or else about the whole.
    By {
        by: Actor,
        scope: Scope,
        action: Action,
        flaw: Option<Flaw>,
    },
    /// All parties sign a settle.
    Settle(Scope),
    Rescind,
    /// With the accounts' records, under a repair that asks for them, unless it is `unrecorded`.
    Amend {
        twist: Twist,
        unrecorded: bool,
    },
    /// The seller approves the raised amount, and the buyer tops up.
    Adjust,
    Beacon {
        draws: Actor,
    },
    Wait,
    /// A long wait when no deadline is left. It changes nothing, so only a story's aftermath has it.
    Linger,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Accept,
    Terminate,
    Open,
    Execute,
    /// The buyer's amount, or the seller's performance bond.
    Deposit,
    RecordExecute,
    RecordAmend,
    Cancel,
    Assert(Claim),
    Dispute,
    Evidence,
    Rule(Split),
    Appeal,
    Enforce(Directive),
    /// It signs a settle by itself, or with no scope a rescind.
    WaiveAlone,
    Assent(Directive),
    Slash(Split),
    /// Asks for the release of every bond.
    Release,
    ChallengeStatus,
    /// Every transition has its Object behind it, so an honest forum dismisses every challenge.
    DismissChallenge,
    FinalizeStatus,
}

/// What is amiss with an act, by malice or by bad luck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    Unbonded,
    /// The record is made, and no Object stands behind it.
    Withheld,
    Stale,
    IdTaken,
    AgentAlone,
    /// The Object is anchored without its record.
    Unrecorded,
    /// The record says what the move does, and the Object the opposite.
    Misrecorded,
    /// A member of the pool records a ruling, though it was not drawn.
    Undrawn,
}

/// An Object is named by its part in the story, so that the order of events does not multiply the states.
pub(super) fn object(kind: ObjectType, scope: Scope, Actor(signer): Actor) -> ObjectRef {
    let signer = if kind == ObjectType::Rule { signer } else { 0 };
    let kind = if kind == ObjectType::Rescind { ObjectType::Settle } else { kind };
    ObjectRef(((kind as u32 + 1) * 8 + slot(scope)) * 16 + signer)
}

/// A small number for each scope.
pub(super) fn slot(scope: Scope) -> u32 {
    scope.map_or(0, |Name(index)| index + 1)
}

pub(super) fn directive(basis: Basis, scope: Scope, split: Split, ruled_by: Actor) -> Directive {
    let kind = match basis {
        Basis::Uncontested => ObjectType::Assert,
        Basis::Formula => ObjectType::Dispute,
        Basis::Ruling => ObjectType::Rule,
        Basis::Mutual => ObjectType::Settle,
    };
    Directive { basis, anchor: object(kind, scope, ruled_by), scope, split }
}

/// The moves of one deal, as they are listed.
struct List<'a> {
    papers: &'a Papers,
    scope: Scope,
    moves: Vec<Move>,
}

impl Move {
    /// `is_unopened` if the story begins before the parties are bound, or the escrow is opened.
    pub(super) fn all(papers: &Papers, is_unopened: bool) -> Vec<Self> {
        let mut list = List { papers, scope: None, moves: vec![Self::Wait] };
        let has_escrow = papers.terms.escrow.is_some();
        let whole = (papers.has(Twist::Whole) && !papers.milestones.is_empty()).then_some(None);
        for scope in papers.scopes().into_iter().chain(whole).filter(|_| has_escrow) {
            list.scope = scope;
            list.of_parties();
            list.of_forum();
        }
        list.scope = None;
        list.of_the_whole(is_unopened);
        list.moves.push(Self::Linger);
        list.moves
    }

    pub(super) const fn by(by: Actor, scope: Scope, action: Action) -> Self {
        Self::By { by, scope, action, flaw: None }
    }

    /// Who makes it, unless that is all parties or nobody.
    pub(super) fn maker(self) -> Option<Actor> {
        if let Self::By { by, .. } = self { Some(by) } else { None }
    }

    pub(super) fn action(self) -> Option<Action> {
        if let Self::By { action, .. } = self { Some(action) } else { None }
    }

    pub(super) fn flaw(self) -> Option<Flaw> {
        if let Self::By { flaw, .. } = self { flaw } else { None }
    }

    pub(super) fn scope(self) -> Scope {
        if let Self::By { scope, .. } | Self::Settle(scope) = self { scope } else { None }
    }

    /// The type of the Object that it anchors, if it anchors one.
    pub(super) fn object_type(self) -> Option<ObjectType> {
        Some(match (self, self.action()) {
            (_, Some(Action::Accept)) => ObjectType::Accept,
            (_, Some(Action::Terminate)) => ObjectType::Terminate,
            (_, Some(Action::Execute)) => ObjectType::Execute,
            (_, Some(Action::Assert(_))) => ObjectType::Assert,
            (_, Some(Action::Dispute)) => ObjectType::Dispute,
            (_, Some(Action::Evidence)) => ObjectType::Evidence,
            (_, Some(Action::Rule(_))) => ObjectType::Rule,
            (_, Some(Action::Appeal)) => ObjectType::Appeal,
            (_, Some(Action::Enforce(_))) => ObjectType::Enforce,
            (Self::Settle(_), _) | (Self::By { scope: Some(_), .. }, Some(Action::WaiveAlone)) => {
                ObjectType::Settle
            }
            (Self::Rescind, _) | (_, Some(Action::WaiveAlone)) => ObjectType::Rescind,
            (Self::Amend { .. }, _) => ObjectType::Amend,
            _ => return None,
        })
    }
}

impl List<'_> {
    fn add(&mut self, by: Actor, action: Action) {
        self.moves.push(Move::by(by, self.scope, action));
    }

    /// With each of `flaws` whose twist the deal has.
    fn add_flawed(&mut self, by: Actor, action: Action, flaws: &[Flaw]) {
        for &flaw in flaws {
            let is_possible = match flaw {
                Flaw::Unbonded => self.papers.bond(self.scope) > 0,
                Flaw::Withheld if matches!(action, Action::Assert(_) | Action::Dispute) => {
                    self.papers.has(Twist::Withholding)
                }
                Flaw::Withheld | Flaw::Unrecorded | Flaw::Misrecorded => {
                    self.papers.has(Twist::Records)
                }
                Flaw::Stale => self.papers.has(Twist::Forks),
                Flaw::IdTaken => self.papers.has(Twist::Squatting),
                Flaw::AgentAlone => self.papers.has(Twist::Agent),
                Flaw::Undrawn => self.papers.has(Twist::Undrawn) && POOL.contains(&by),
            };
            if is_possible {
                self.moves.push(Move::By { by, scope: self.scope, action, flaw: Some(flaw) });
            }
        }
    }

    fn of_parties(&mut self) {
        use Flaw::*;
        let (papers, scope, completion) =
            (self.papers, self.scope, Action::Assert(Claim::Completion));
        let parties = papers.parties();
        for &by in parties.iter().rev() {
            Claim::ALL.iter().for_each(|claim| self.add(by, Action::Assert(*claim)));
            self.add_flawed(by, completion, &[Withheld, Unrecorded, Misrecorded]);
            self.add(by, Action::Dispute);
            self.add_flawed(by, Action::Dispute, &[Unbonded, Withheld, Stale, Unrecorded]);
        }
        self.add_flawed(BUYER, Action::Dispute, &[AgentAlone]);
        self.add_flawed(SELLER, completion, &[Unbonded]);
        self.add(OUTSIDER, completion);
        self.add(OUTSIDER, Action::Dispute);

        for &by in &parties {
            self.add(by, Action::Appeal);
            self.add_flawed(by, Action::Appeal, &[Stale, IdTaken, Withheld, Unrecorded]);
        }
        self.add(OUTSIDER, Action::Appeal);
        let uncontested = Claim::ALL.iter().map(|claim| (Basis::Uncontested, claim.split()));
        for by in parties.iter().rev().copied().chain([OUTSIDER]) {
            for (basis, split) in uncontested.clone().chain([(Basis::Formula, formula(papers))]) {
                self.add(by, Action::Enforce(directive(basis, scope, split, by)));
            }
        }
        if papers.scopes().contains(&scope) && papers.has(Twist::Settle) {
            self.of_waiver(Move::Settle(scope));
        }
        for &by in parties.iter().filter(|_| papers.has(Twist::Status)) {
            self.add(by, Action::ChallengeStatus);
            self.add(by, Action::FinalizeStatus);
        }
    }

    fn of_waiver(&mut self, waiver: Move) {
        self.moves.push(waiver);
        self.add(SELLER, Action::WaiveAlone);
        for &split in &self.papers.waivers {
            let agreed = directive(Basis::Mutual, self.scope, split, BUYER);
            self.papers
                .parties()
                .into_iter()
                .chain([OUTSIDER])
                .for_each(|by| self.add(by, Action::Assent(agreed)));
            self.papers.parties().into_iter().for_each(|by| self.add(by, Action::Enforce(agreed)));
        }
    }

    fn of_forum(&mut self) {
        use Flaw::*;
        let ([for_the_seller, against_it], papers) = (RULINGS, self.papers);
        // The seller poses as an arbiter too.
        self.add(SELLER, Action::Rule(for_the_seller));
        for bench in papers.benches() {
            for &split in &papers.rulings {
                let ruled = directive(Basis::Ruling, self.scope, split, bench);
                self.add(bench, Action::Rule(split));
                [bench, BUYER, SELLER]
                    .into_iter()
                    .for_each(|by| self.add(by, Action::Enforce(ruled)));
            }
            self.add_flawed(
                bench,
                Action::Rule(against_it),
                &[Stale, IdTaken, Withheld, Unrecorded, Misrecorded, Undrawn],
            );
            if papers.has(Twist::Slash) {
                self.add(bench, Action::Slash(against_it));
            }
            if papers.has(Twist::Status) {
                self.add(bench, Action::DismissChallenge);
            }
        }
        if papers.cast.contains_key(&MINORITY) {
            self.add(MINORITY, Action::Rule(against_it));
            self.add(
                BUYER,
                Action::Enforce(directive(Basis::Ruling, self.scope, against_it, MINORITY)),
            );
        }
        if !papers.benches().is_empty() {
            self.add(BUYER, Action::Evidence);
        }
    }

    fn of_the_whole(&mut self, is_unopened: bool) {
        let papers = self.papers;
        if papers.has(Twist::Rescind) {
            self.of_waiver(Move::Rescind);
        }
        self.moves
            .extend(papers.amended.keys().map(|&twist| Move::Amend { twist, unrecorded: false }));
        if papers.has(Twist::Raise) {
            self.moves.push(Move::Adjust);
        }
        if papers.has(Twist::Lengthen) && papers.has(Twist::Records) {
            self.moves.push(Move::Amend { twist: Twist::Lengthen, unrecorded: true });
            [BUYER, SELLER].into_iter().for_each(|by| self.add(by, Action::RecordAmend));
        }
        for by in papers.parties() {
            self.add(by, Action::Release);
            self.add(by, Action::Cancel);
            if is_unopened {
                self.add(by, Action::Accept);
                self.add(by, Action::Terminate);
            }
            if papers.has(Twist::Funding) {
                self.add(by, Action::Deposit);
                self.add(by, Action::Execute);
            }
            if papers.has(Twist::Funding) || papers.has(Twist::Conditions) {
                self.add(by, Action::RecordExecute);
                self.add_flawed(by, Action::RecordExecute, &[Flaw::Withheld]);
            }
        }
        if is_unopened && papers.terms.escrow.is_some() {
            self.add(BUYER, Action::Open);
        }
        let pool = POOL.into_iter().filter(|member| papers.cast.contains_key(member));
        self.moves.extend(pool.map(|draws| Move::Beacon { draws }));
    }
}

/// The small-claims formula, or else the timeout default.
pub(super) fn formula(papers: &Papers) -> Split {
    let clause = papers.terms.clause.as_ref();
    clause
        .and_then(|clause| clause.process.split.or(clause.forum.timeout_default))
        .unwrap_or(Split::EVEN)
}
