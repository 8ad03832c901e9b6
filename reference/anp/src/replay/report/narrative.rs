//! The timeline's words: what happened, and who was paid.

use serde_json::Value;

use super::types::Moment;
use crate::history::Names;
use crate::history::Profile;
use crate::machine::deal::{Actor, Event, Lapse, Name, Purpose, Scope};
use crate::replay::lower::Sources;
use crate::values::Amount;
use crate::wire::Object;

/// A Thread can have thousands of parties.
pub(super) const MOST_LISTED: usize = 6;

pub(super) fn listed<'a>(names: &Names, actors: impl IntoIterator<Item = &'a Actor>) -> String {
    let mut dids = actors.into_iter().filter_map(|actor| names.did(*actor));
    let shown: Vec<_> = dids.by_ref().take(MOST_LISTED).map(|did| did.abbreviated()).collect();
    match (shown.join(", "), dids.count()) {
        (shown, _) if shown.is_empty() => "nobody".into(),
        (shown, 0) => shown,
        (shown, more) => format!("{shown} and {more} more"),
    }
}

pub(super) fn object(object: &Object) -> String {
    let signers: Vec<_> =
        object.signers().iter().take(MOST_LISTED).map(|signer| signer.did.abbreviated()).collect();
    let at = |pointer| object.body().pointer(pointer);
    let word = |pointer| {
        at(pointer).and_then(Value::as_str).map(|word| word.chars().take(64).collect::<String>())
    };
    let details = [
        word("/terms/price/amount")
            .zip(word("/terms/price/currency"))
            .map(|(amount, currency)| format!("{amount} {currency}")),
        word("/witnessing"),
        word("/verdict"),
        word("/claim"),
        word("/outcome/basis"),
        at("/outcome/release_bps")
            .and_then(Value::as_f64)
            .map(|bps| format!("{}% released", bps / 100.0)),
        word("/milestone").or(word("/outcome/milestone")).map(|id| format!("milestone {id}")),
    ];
    let details: Vec<_> = details.into_iter().flatten().collect();
    let details =
        if details.is_empty() { String::new() } else { format!(" ({})", details.join(", ")) };
    format!("{} by {}{details}", object.object_type(), signers.join(" and "))
}

pub(super) fn payment(event: &Event, asset: Name, sources: &Sources<'_>) -> Option<String> {
    let names = &sources.names;
    let asset = names.text(asset);
    let money = |units| match Profile::decimals(sources.history.profile.as_ref(), asset) {
        Some(decimals) => format!("{} {asset}", Amount::from_units(units, decimals)),
        None => format!("{units} base units of {asset}"),
    };
    Some(match *event {
        Event::Deposited(amount) => format!("{} is deposited", money(amount)),
        Event::Burned(amount) => format!("{} is burned", money(amount)),
        Event::Deficit { of, amount } => {
            format!("{} still owes {} of the arbiter's fee", names.account_text(of), money(amount))
        }
        Event::Paid { to, amount, purpose } => {
            let why = match purpose {
                Purpose::Release => "released from escrow",
                Purpose::Refund => "refunded from escrow",
                Purpose::Penalty => "a penalty, from the performance bond",
                Purpose::ArbiterFee => "the arbiter's fee",
                Purpose::ForfeitedBond => "the loser's bond",
                Purpose::Compensation => "compensation, from a slashed bond",
                Purpose::ReturnedBond => "its own bond, returned",
            };
            format!("{} is paid {}: {why}", names.account_text(to), money(amount))
        }
        _ => return None,
    })
}

pub(super) fn lapse(event: &Event, names: &Names) -> Option<Moment> {
    let Event::Lapsed { thread, at, scope, lapse } = *event else { return None };
    let what = match lapse {
        Lapse::Funding => "the funding deadline passes, and the execute is void",
        Lapse::ChallengeWindow => "the challenge window closes undisputed, and the assert is final",
        Lapse::ArbiterReplaced => "the arbiter misses its deadline; the next beacon draws another",
        Lapse::ArbiterEscalated => "the arbiter misses its deadline; the panel takes over",
        Lapse::LastTier => "the last tier misses its deadline; the timeout default applies",
        Lapse::AppealWindow => "the appeal window closes, and the ruling is final",
        Lapse::Panel => "the panel misses its deadline, and the first ruling is final",
    };
    let thread_ref = Some(names.text(thread).into());
    Some(Moment {
        time: at,
        entry: None,
        thread_ref,
        what: scoped(scope, what, names),
        effects: Vec::new(),
        state: None,
    })
}

pub(super) fn scoped(scope: Scope, text: &str, names: &Names) -> String {
    scope.map_or(text.into(), |id| format!("milestone {}: {text}", names.text(id)))
}
