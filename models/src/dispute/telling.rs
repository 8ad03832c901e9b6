//! The dispute model's stories, in words.

use anp_reference::machine::deal::{Actor, Basis, Claim, Event, Lapse, Name, Scope, Split};
use anp_reference::machine::escrow::Stage;
use anp_reference::machine::repairs::records_rulings;
use anp_reference::machine::thread::{Award, Phase, Tranche};
use anp_reference::{Amount, Duration, ObjectType};

use super::Disputing;
use super::deal::RAISED;
use super::moves::{AGREED, Action, Flaw, Move, directive};
use super::papers::{ARBITER, BUYER, MINORITY, NOW, OUTSIDER, PANEL, POOL, SELLER};
use super::world::{Custody, World};
use crate::bounds::Twist;
use crate::search::{Configuration, Played, Told};

pub(super) const WEEK: Duration = Duration::hours(7 * 24);

pub(super) fn name(model: &Disputing, part: Actor) -> String {
    match (part, model.papers.members(part)) {
        (PANEL, _) => "the panel".into(),
        (MINORITY, _) => "a minority of the panel".into(),
        (OUTSIDER, _) => "an outsider".into(),
        (_, [member]) if model.deal.is_none() => member.name.clone(),
        (BUYER, _) => "the buyer".into(),
        (SELLER, _) => "the seller".into(),
        _ if part == ARBITER || Some(&part) == POOL.first() => "the arbiter".into(),
        _ => "the other arbiter".into(),
    }
}

fn shares(split: Split) -> String {
    format!("{}/{}", f64::from(split.release_bps) / 100.0, f64::from(split.refund_bps) / 100.0)
}

pub(super) fn opening(model: &Disputing) -> String {
    let Some(deal) = model.deal else {
        let state = model.start.thread().map(|thread| thread.state(&model.rules).to_string());
        return format!("the file's steps leave the Thread {}", state.unwrap_or_default());
    };
    let state = if deal.has(Twist::Funding) { "executed" } else { "funded" };
    let parts = if deal.milestones > 1 {
        format!(" in {} milestones", deal.milestones)
    } else {
        String::new()
    };
    let catch = if deal.has(Twist::Conditions) {
        "; the terms give 24 hours to dispute, and the seller opened it with 1"
    } else {
        ""
    };
    format!(
        "the buyer has {state} an escrow of {}{parts}, under {}{catch}",
        deal.amount(),
        deal.clause.summary()
    )
}

pub(super) fn tell(
    model: &Disputing,
    Played { before, played, seen, .. }: &Played<Disputing>,
) -> Told {
    let milestones = &model.papers.milestones;
    let on = |scope: Scope| match (
        scope,
        scope.and_then(|Name(index)| milestones.get(index as usize)),
    ) {
        _ if milestones.len() <= 1 => String::new(),
        (Some(Name(index)), _) if model.deal.is_some() => format!(" on milestone {}", index + 1),
        (_, Some((_, id))) => format!(" on milestone {id}"),
        _ => " on all milestones".into(),
    };
    let (place, first) = (on(played.scope()), on(Some(Name(0))));
    let action = match *played {
        Move::Wait => return wait(model, before, &on),
        Move::Linger => {
            return Told::after(
                WEEK.whole_seconds(),
                "a week passes, and nobody else is heard from",
            );
        }
        Move::Beacon { draws } => {
            return Told::after(0, format!("a beacon draws {}", name(model, draws)));
        }
        Move::Settle(_) => format!("sign a settle at {}{place}", shares(AGREED)),
        Move::Rescind => format!("sign a rescind at {}", shares(AGREED)),
        Move::Amend { twist: Twist::Raise, .. } => format!("amend the amount{first} to {RAISED}"),
        Move::Amend { unrecorded: false, .. } => {
            "amend the challenge window from 24 hours to 48".into()
        }
        Move::Amend { .. } => {
            "amend the challenge window from 24 hours to 48, and record nothing yet".into()
        }
        Move::Adjust => format!("top the escrow up to {RAISED}{first}"),
        Move::By { by, action, .. } => words(by, action, played.object_type(), &place),
    };
    let is_bonded = matches!(played.action(), Some(Action::Assert(_) | Action::Dispute));
    let manner = match played.flaw() {
        Some(Flaw::Unbonded) => ", with no bond",
        Some(Flaw::Withheld) if is_bonded => ", posting a bond but withholding the Object",
        Some(Flaw::Withheld) => ", with no Object behind the record",
        Some(Flaw::Stale) => ", against the head that has just moved",
        Some(Flaw::IdTaken) => ", but a party has seen it and anchored an Object with its id first",
        Some(Flaw::AgentAlone) => " through its Agent, above the Agent's threshold",
        Some(Flaw::Unrecorded) => ", and sends no record",
        Some(Flaw::Misrecorded) => " by its record, and says the opposite in the Object",
        Some(Flaw::Undrawn) => ", though it was not drawn",
        None if is_bonded && model.papers.bond(played.scope()) > 0 => ", posting a bond",
        None => "",
    };
    let has_call = match (played.object_type(), played.flaw()) {
        (_, Some(Flaw::Unrecorded)) => false,
        (Some(ObjectType::Rule | ObjectType::Appeal), _) => records_rulings(&model.rules),
        (None | Some(ObjectType::Assert | ObjectType::Dispute | ObjectType::Enforce), _) => true,
        _ => false,
    };
    let upshot =
        match (has_call.then_some(seen.accepted), played.object_type().map(|_| seen.counted)) {
            (Some(true), Some(false)) => "; the contract takes it, and the Thread does not",
            (Some(false), _) => "; the contract refuses",
            (None, Some(false)) => "; it does not count",
            _ => "",
        };
    let all = if model.papers.parties().len() == 2 { "both parties" } else { "all parties" };
    Told::by(
        played.maker().map_or(all.into(), |by| name(model, by)),
        format!("{action}{manner}{upshot}"),
    )
}

fn words(by: Actor, action: Action, kind: Option<ObjectType>, place: &str) -> String {
    match action {
        Action::Accept => "accepts".into(),
        Action::Terminate => "terminates".into(),
        Action::Open => "opens the escrow".into(),
        Action::Execute => "executes".into(),
        Action::Deposit if by == BUYER => "funds the escrow".into(),
        Action::Deposit => "posts its performance bond".into(),
        Action::RecordExecute => "records the execute".into(),
        Action::RecordAmend => "records the longer challenge window".into(),
        Action::Cancel => "asks for the deposits back".into(),
        Action::Assert(Claim::Completion) => format!("asserts completion{place}"),
        Action::Assert(Claim::NonPerformance) => format!("asserts non-performance{place}"),
        Action::Dispute => format!("disputes{place}"),
        Action::Evidence => format!("gives evidence{place}"),
        Action::Rule(split) => format!("rules {}{place}", shares(split)),
        Action::Appeal => format!("appeals{place}"),
        Action::Enforce(directive) => {
            format!("enforces {}{place}, as {}", shares(directive.split), directive.basis)
        }
        Action::WaiveAlone => format!(
            "signs a {} at {} by itself{place}",
            kind.map_or("", ObjectType::name),
            shares(AGREED)
        ),
        Action::Assent(agreed) => {
            format!("has its account assent to {}{place}", shares(agreed.split))
        }
        Action::Slash(_) => "slashes the performance bond".into(),
        Action::Release => "has the free bonds released".into(),
        Action::ChallengeStatus => format!("challenges the status change{place}"),
        Action::DismissChallenge => format!("dismisses the status challenge{place}"),
        Action::FinalizeStatus => format!("asks for the pending payout{place}"),
    }
}

fn wait(model: &Disputing, before: &World, on: &dyn Fn(Scope) -> String) -> Told {
    let mut after = before.clone();
    let mut events = Vec::new();
    let time = after.wait(&model.rules, &mut events) - NOW;
    let words = |event: &Event| {
        let Event::Lapsed { scope, lapse, .. } = event else { return None };
        let words = match lapse {
            Lapse::Funding => {
                return Some("the funding deadline passes, and the execute is void".into());
            }
            Lapse::ChallengeWindow => "the challenge window closes",
            Lapse::ArbiterReplaced => "the arbiter misses its deadline, and another is to be drawn",
            Lapse::ArbiterEscalated => "the arbiter misses its deadline, and the panel takes over",
            Lapse::LastTier => "the last tier misses its deadline, and the timeout default applies",
            Lapse::AppealWindow => "the appeal window closes",
            Lapse::Panel => "the panel misses its deadline, and the first ruling stands",
        };
        Some(format!("{words}{}", on(model.papers.index_of(*scope))))
    };
    let lapses = Vec::from_iter(events.iter().filter_map(words)).join("; ");
    Told::after(
        time.whole_seconds(),
        if lapses.is_empty() { quiet_deadline(model, before, &after).into() } else { lapses },
    )
}

/// A deadline that passes with no event in the Thread.
fn quiet_deadline(model: &Disputing, before: &World, after: &World) -> &'static str {
    let is_taking_evidence = |world: &World| match world.tranche(model.papers.scope(Some(Name(0))))
    {
        Some(Tranche::Challenged { evidence_ends, .. }) => *evidence_ends > NOW,
        _ => false,
    };
    let is_window_open = |world: &World| {
        let mut tranches = world.escrow().into_iter().flat_map(|escrow| escrow.tranches.values());
        tranches
            .any(|it| matches!(it.stage, Stage::Asserted { window_ends, .. } if window_ends > NOW))
    };
    if is_taking_evidence(before) && !is_taking_evidence(after) {
        "the evidence window closes"
    } else if is_window_open(before) && !is_window_open(after) {
        "the challenge window closes in the contract"
    } else {
        "time passes"
    }
}

pub(super) fn ending(
    model: &Disputing,
    Played { after, played, .. }: &Played<Disputing>,
) -> String {
    let scope = model.papers.scope(played.scope().or(Some(Name(0))));
    let mut state =
        after.thread().map(|thread| thread.state(&model.rules).to_string()).unwrap_or_default();
    if let Some(tranche) = after.tranche(scope).filter(|_| scope.is_some()) {
        state += &format!(", and the milestone {}", tranche.state());
    }
    let Some(escrow) = after.escrow() else { return format!("the Thread is {state}") };
    let custody = match after.in_contract(scope) {
        Custody::Held => "has accepted no payout",
        Custody::Frozen => "has frozen the tranche",
        Custody::Paid => "has accepted the payout",
    };
    let [escrowed, bonded] = [escrow.balance(), escrow.bonded()]
        .map(|units| Amount::from_units(units, model.papers.decimals));
    format!(
        "the Thread is {state}; the contract {custody}, and holds {escrowed} in escrow and {bonded} in bonds"
    )
}

/// The party waits until nothing more comes, or the same comes again. Then it asks for what it is owed.
pub(super) fn aftermath(model: &Disputing, party: usize, world: &World) -> Vec<Move> {
    let (mut moves, mut worlds) = (Vec::new(), vec![world.clone()]);
    let natural = POOL.iter().take(1).map(|&draws| Move::Beacon { draws }).chain([Move::Wait]);
    while let Some((played, next)) = worlds.last().and_then(|now| {
        natural
            .clone()
            .map(|played| (played, model.after(now, model.index_of(played)).0))
            .find(|(_, next)| next != now)
    }) {
        moves.push(played);
        if worlds.contains(&next) {
            return moves;
        }
        worlds.push(next);
    }

    moves.push(Move::Linger);
    let (by, end, papers) = (Actor(party as u32), worlds.last().unwrap_or(world), &model.papers);
    let owed = papers.scopes().into_iter().find_map(|scope| {
        match (end.phase()?, end.tranche(papers.scope(scope))) {
            (Phase::Rescinded { unpaid, .. }, _) => {
                Some(directive(Basis::Mutual, None, unpaid.map_or(AGREED, |it| it.1), by))
            }
            (_, Some(Tranche::Finalized(award))) => {
                let bench = if let Award::Ruling(ruling) = award {
                    ruling.bench.0.first().copied()
                } else {
                    None
                };
                let due = award.directive(scope);
                Some(directive(
                    due.basis,
                    scope,
                    due.split,
                    bench.and_then(|it| papers.part_of(it)).unwrap_or(by),
                ))
            }
            _ => None,
        }
    });
    match (owed, end.tranche(papers.scope(Some(Name(0))))) {
        (Some(owed), _) => {
            if owed.basis == Basis::Mutual {
                moves.push(Move::by(by, owed.scope, Action::Assent(owed)));
            }
            moves.push(Move::by(by, owed.scope, Action::Enforce(owed)));
        }
        (None, None) => moves.push(Move::by(by, None, Action::Cancel)),
        // These are no moves, and so are passed over, unless the deal has a status window.
        (None, Some(_)) => moves.extend(
            papers.scopes().into_iter().map(|scope| Move::by(by, scope, Action::FinalizeStatus)),
        ),
    }
    moves
}
