//! The aggregate cap (§5.3). A counterparty cannot see an Agent's other Threads, so this never
//! decides whether an entry counts: it is for the Principal, who can.

use std::collections::{BTreeMap, HashSet, VecDeque};

use crate::machine::Ledger;
use crate::machine::deal::{Name, ObjectRef};
use crate::machine::thread::{Body, Phase, Thread};
use crate::replay::lower::{Aggregate, Arrival, Lowering};
use crate::values::{Amount, Money, Time};
use crate::wire::Authority;

/// An Agent's assent to one set of terms, under a mandate with an aggregate cap.
#[derive(Clone, Debug)]
pub(super) struct Spend {
    mandate_id: String,
    aggregate: Aggregate,
    thread: Name,
    terms: ObjectRef,
    time: Time,
    /// In the cap's currency, if the mandate pins a rate.
    value: Option<Amount>,
}

/// A moment at which an Agent's agreements passed its aggregate cap.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overspend {
    /// The mandate with that cap.
    pub mandate_id: String,
    /// When the agreement that passed it was assented to.
    pub time: Time,
    /// What the window then held, or `None` if that agreement could not be valued.
    pub total: Option<Amount>,
    /// The cap.
    pub cap: Money,
}

/// What an act that has just counted commits its Agents to.
pub(super) fn of(
    Arrival { thread, object, act, .. }: &Arrival,
    lowering: &mut Lowering<'_>,
    ledger: &Ledger,
) -> Vec<Spend> {
    let (terms, terms_object) =
        match (&act.body, ledger.thread(*thread).and_then(Thread::contracting)) {
            (Body::Memorandum(terms) | Body::Amend(terms), _) => (terms, act.object),
            (Body::Accept { target }, Some(contracting)) => (&contracting.terms, *target),
            _ => return Vec::new(),
        };
    let (Lowering { sources, mandates, .. }, mut spends) = (lowering, Vec::new());
    for signer in object.signers() {
        let Some(Authority::Mandate(id)) = &signer.authority else { continue };
        for link in mandates.links(sources, id).iter().flat_map(|links| links.iter()) {
            let Some(aggregate) = link.aggregate.clone() else { continue };
            let converted =
                |money| link.mandate.convert(money, &aggregate.cap.currency, sources.rules).ok();
            let value = terms
                .worth
                .iter()
                .try_fold(Amount::default(), |most, it| Some(most.max(converted(it)?)));
            let (mandate_id, thread, time) = (link.id.clone(), *thread, sources.now);
            spends.push(Spend { mandate_id, aggregate, thread, terms: terms_object, time, value });
        }
    }
    spends
}

/// For each mandate and Thread, the latest spend that binds or may yet come to.
pub(super) fn promised(spends: &[Spend], ledger: &Ledger) -> Vec<Spend> {
    let stands = |Spend { thread, terms, .. }: &Spend| {
        let Some(it) = ledger.thread(*thread).and_then(Thread::contracting) else { return false };
        match &it.phase {
            Phase::Negotiating(_) => it.terms_object == *terms,
            Phase::Bound(agreement) => {
                it.terms_object == *terms
                    || agreement.amendment.as_ref().is_some_and(|waiting| waiting.object == *terms)
            }
            Phase::Terminated | Phase::Rescinded { .. } => false,
        }
    };
    let mut seen = HashSet::new();
    let latest =
        spends.iter().rev().filter(|it| stands(it) && seen.insert((&it.mandate_id, it.thread)));
    let mut promised = Vec::from_iter(latest.cloned());
    promised.reverse();
    promised
}

/// One spend for each mandate and each Thread that binds, on the terms in force.
pub(super) fn binding(mut spends: Vec<Spend>, ledger: &Ledger) -> Vec<Spend> {
    let mut seen = HashSet::new();
    spends.retain(|Spend { mandate_id, thread, terms, .. }| {
        let contracting = ledger.thread(*thread).and_then(Thread::contracting);
        let binds = contracting
            .is_some_and(|it| matches!(it.phase, Phase::Bound(_)) && it.terms_object == *terms);
        binds && seen.insert((mandate_id.clone(), *thread))
    });
    spends
}

pub(super) fn overspending(spends: &[Spend]) -> Vec<Overspend> {
    let mut windows = BTreeMap::<&str, (Amount, VecDeque<(Time, &Amount)>)>::new();
    let mut found = Vec::new();
    for Spend { mandate_id, aggregate: Aggregate { cap, window }, time, value, .. } in spends {
        let (total, recent) = windows.entry(mandate_id).or_default();
        while let Some((_, expired)) = recent.front().filter(|(then, _)| *then + *window <= *time) {
            *total = &*total - expired;
            recent.pop_front();
        }
        if let Some(value) = value {
            *total = &*total + value;
            recent.push_back((*time, value));
        }
        if value.is_none() || *total > cap.amount {
            let total = value.as_ref().map(|_| total.clone());
            found.push(Overspend {
                mandate_id: mandate_id.clone(),
                time: *time,
                total,
                cap: cap.clone(),
            });
        }
    }
    found
}
