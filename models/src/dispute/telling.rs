//! The dispute model's stories, in words.

use anp_reference::Rulebook;
use anp_reference::machine::escrow::Stage;
use anp_reference::machine::{
    Actor, Basis, Claim, Directive, Event, Lapse, Name, Phase, Scope, Split, Tranche,
};

use super::deal::{ARBITERS, BUYER, COLLATERAL, Deal, NOW, RAISED, WEEK};
use super::moves::{AGREED, Flaw, Move, directive};
use super::promises::Custody;
use super::{Disputing, World};
use crate::Twist;
use crate::search::{Configuration, Deed, Played};

const NAMES: [&str; 6] =
    ["the buyer", "the seller", "an outsider", "the arbiter", "the other arbiter", "the panel"];

fn name(Actor(index): Actor) -> &'static str {
    NAMES.get(index as usize).copied().unwrap_or_default()
}

fn shares(split: Split) -> String {
    format!("{}/{}", split.release_bps / 100, split.refund_bps / 100)
}

pub(super) fn opening(deal: Deal) -> String {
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

pub(super) fn deed(
    model: &Disputing,
    Played { before, played, seen, .. }: &Played<Disputing>,
) -> Deed {
    let on = |scope: Scope| match scope {
        _ if model.deal.milestones == 1 => String::new(),
        Some(Name(index)) => format!(" on milestone {}", index + 1),
        None => " on all milestones".into(),
    };
    let place = on(played.scope());
    let action = match *played {
        Move::Wait => return wait(model, before, &on),
        Move::Linger => {
            return Deed::after(WEEK.whole_hours(), "a week passes, and nobody else is heard from");
        }
        Move::Beacon { draws } => return Deed::after(0, format!("a beacon draws {}", name(draws))),
        Move::Assert { claim: Claim::Completion, .. } => format!("asserts completion{place}"),
        Move::Assert { .. } => format!("asserts non-performance{place}"),
        Move::Dispute { .. } => format!("disputes{place}"),
        Move::Rule { split, .. } => format!("rules {}{place}", shares(split)),
        Move::Appeal { .. } => format!("appeals{place}"),
        Move::Enforce { directive, .. } => {
            format!("enforces {}{place}, as {}", shares(directive.split), directive.basis)
        }
        Move::Settle(_) => format!("sign a settle at {}{place}", shares(AGREED)),
        Move::Rescind => format!("sign a rescind at {}", shares(AGREED)),
        Move::WaiveAlone(scope) => format!(
            "signs a {} at {} by itself{place}",
            if scope.is_some() { "settle" } else { "rescind" },
            shares(AGREED)
        ),
        Move::Assent { .. } => format!("has its account assent to {}{place}", shares(AGREED)),
        Move::Amend(Twist::Raise) => format!("amend the amount{} to {RAISED}", on(Some(Name(0)))),
        Move::Amend(_) => "amend the challenge window from 24 hours to 48".into(),
        Move::Adjust => format!("top the escrow up to {RAISED}{}", on(Some(Name(0)))),
        Move::Slash { .. } => "slashes the performance bond".into(),
        Move::Release { .. } => "has the free bonds released".into(),
        Move::Execute { .. } => "executes again".into(),
        Move::Deposit { by: BUYER } => "funds the escrow".into(),
        Move::Deposit { .. } => format!("posts its performance bond of {COLLATERAL}"),
        Move::Cancel { .. } => "asks for the deposits back".into(),
        Move::ChallengeStatus { .. } => format!("challenges the status change{place}"),
        Move::DismissChallenge { .. } => format!("dismisses the status challenge{place}"),
        Move::FinalizeStatus { .. } => format!("asks for the pending payout{place}"),
    };
    let manner = match (played.flaw(), played) {
        (Some(Flaw::Unbonded), _) => ", with no bond",
        (Some(Flaw::Withheld), _) => ", posting a bond but withholding the Object",
        (Some(Flaw::Stale), _) => ", against the head that has just moved",
        (Some(Flaw::IdTaken), _) => {
            ", but a party has seen it and anchored an Object with its id first"
        }
        (Some(Flaw::AgentAlone), _) => " through its Agent, above the Agent's threshold",
        (None, Move::Assert { .. } | Move::Dispute { .. }) => ", posting a bond",
        (None, _) => "",
    };
    let has_call = played.object_type().is_none()
        || matches!(played, Move::Assert { .. } | Move::Dispute { .. } | Move::Enforce { .. });
    let upshot =
        match (has_call.then_some(seen.accepted), played.object_type().map(|_| seen.counted)) {
            (Some(true), Some(false)) => "; the contract takes it, and the Thread does not",
            (Some(false), _) => "; the contract refuses",
            (None, Some(false)) => "; it does not count",
            _ => "",
        };
    Deed::by(played.maker().map_or("both parties", name), format!("{action}{manner}{upshot}"))
}

fn wait(model: &Disputing, before: &World, on: &dyn Fn(Scope) -> String) -> Deed {
    let mut after = before.clone();
    let (time, events) = after.wait(model);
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
        Some(format!("{words}{}", on(*scope)))
    };
    let lapses = Vec::from_iter(events.iter().filter_map(words)).join("; ");
    Deed::after(
        time.whole_hours(),
        if lapses.is_empty() { quiet_deadline(before, &after).into() } else { lapses },
    )
}

/// A deadline that passes with no event in the Thread.
fn quiet_deadline(before: &World, after: &World) -> &'static str {
    let is_taking_evidence = |world: &World| matches!(world.tranche(Some(Name(0))), Some(Tranche::Challenged { evidence_ends, .. }) if *evidence_ends > NOW);
    let is_window_open = |world: &World| {
        let mut tranches = world.escrow.iter().flat_map(|escrow| escrow.tranches.values());
        tranches.any(|tranche| matches!(tranche.stage, Stage::Asserted { window_ends, .. } if window_ends > NOW))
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
    let scope = played.scope().or(Some(Name(0)));
    let whole =
        after.thread.as_ref().and_then(|thread| Some(thread.contract()?.state(&model.rules)));
    let tranche =
        after.tranche(scope).map(|tranche| format!(", and the milestone {}", tranche.state()));
    let custody = match after.in_contract(scope) {
        Custody::Held => "has accepted no payout",
        Custody::Frozen => "has frozen the tranche",
        Custody::Paid => "has accepted the payout",
    };
    let escrowed = after.escrow.as_ref().map_or(0, |escrow| escrow.balance());
    let state = whole.map(|state| state.to_string()).into_iter().chain(tranche);
    format!(
        "the Thread is {}; the contract {custody}, and holds {escrowed} in escrow and {} in bonds",
        String::from_iter(state),
        after.held() - escrowed
    )
}

/// The party waits until nothing more comes, or the same comes again. Then it asks for what it is owed.
pub(super) fn aftermath(model: &Disputing, by: Actor, world: &World) -> Vec<Move> {
    let (mut moves, mut worlds) = (Vec::new(), vec![world.clone()]);
    let natural = ARBITERS.iter().take(1).map(|&draws| Move::Beacon { draws }).chain([Move::Wait]);
    while let Some((played, next)) = worlds.last().and_then(|now| {
        natural
            .clone()
            .map(|played| (played, model.after(now, played).0))
            .find(|(_, next)| next != now)
    }) {
        moves.push(played);
        if worlds.contains(&next) {
            return moves;
        }
        worlds.push(next);
    }

    moves.push(Move::Linger);
    let end = worlds.last().unwrap_or(world);
    let scopes = (0..model.deal.milestones.into()).map(|index| Some(Name(index)));
    let owed = scopes.clone().find_map(|scope| match (end.phase()?, end.tranche(scope)) {
        (Phase::Rescinded { .. }, _) => Some(directive(Basis::Mutual, None, AGREED, by)),
        (_, Some(Tranche::Finalized(award))) => {
            let (basis, anchor, split) = award.terms(&Rulebook::REPAIRED)?;
            Some(Directive { basis, anchor, scope, split })
        }
        _ => None,
    });
    match (owed, end.tranche(Some(Name(0)))) {
        (Some(directive), _) => {
            moves.extend(
                (directive.basis == Basis::Mutual).then_some(Move::Assent { by, to: directive }),
            );
            moves.push(Move::Enforce { by, directive });
        }
        (None, None) => moves.push(Move::Cancel { by }),
        (None, Some(_)) => moves.extend(
            scopes
                .filter(|_| model.deal.has(Twist::Status))
                .map(|scope| Move::FinalizeStatus { by, scope }),
        ),
    }
    moves
}
