//! The aggregate cap (§5.3). A counterparty cannot see an Agent's other Threads, so this never
//! decides whether an entry counts: it is for the Principal, who can.

use std::collections::BTreeMap;

use super::delegation::Aggregate;
use super::{Replay, Replayer};
use crate::machine::{Act, Deed, Name, ObjectRef, Phase};
use crate::{Amount, Authority, Money, Object, Time};

/// An Agent's assent to one set of terms, under a mandate with an aggregate cap.
#[derive(Clone, Debug)]
pub(super) struct Commitment {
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

impl Replayer<'_> {
    pub(super) fn note_commitments(&mut self, thread: Name, object: &Object, act: &Act) {
        let (terms, terms_object) =
            match (&act.deed, self.thread(thread).and_then(|thread| thread.contract())) {
                (Deed::Memorandum(terms) | Deed::Amend(terms), _) => (terms.clone(), act.object),
                (Deed::Accept { target }, Some(contract)) => (contract.terms.clone(), *target),
                _ => return,
            };
        for signer in object.signers() {
            let Some(Authority::Mandate(id)) = &signer.authority else { continue };
            for link in self.links(id).iter().flat_map(|links| links.iter()) {
                let Some(aggregate) = link.aggregate.clone() else { continue };
                let mut values = terms.worth.iter().map(|money| {
                    link.mandate.convert(money, &aggregate.cap.currency, self.rules).ok()
                });
                let value =
                    values.try_fold(Amount::default(), |most, value| Some(most.max(value?)));
                self.commitments.push(Commitment {
                    mandate_id: link.id.clone(),
                    aggregate,
                    thread,
                    terms: terms_object,
                    time: self.now,
                    value,
                });
            }
        }
    }

    /// One commitment for each mandate and each Thread that binds, on the terms in force.
    pub(super) fn binding_commitments(&mut self) -> Vec<Commitment> {
        let mut seen = std::collections::HashSet::new();
        let mut commitments = std::mem::take(&mut self.commitments);
        commitments.retain(|Commitment { mandate_id, thread, terms, .. }| {
            let contract = self.thread(*thread).and_then(|thread| thread.contract());
            let binds = contract.is_some_and(|contract| {
                matches!(contract.phase, Phase::Bound(_)) && contract.terms_object == *terms
            });
            binds && seen.insert((mandate_id.clone(), *thread))
        });
        commitments
    }
}

impl Replay {
    /// The Principal's own accounting: each agreement that took an Agent past its aggregate cap.
    /// It is complete only if the History holds all of that Agent's Threads.
    pub fn overspending(&self) -> Vec<Overspend> {
        let mut windows =
            BTreeMap::<&str, (Amount, std::collections::VecDeque<(Time, &Amount)>)>::new();
        let mut found = Vec::new();
        for Commitment { mandate_id, aggregate: Aggregate { cap, window }, time, value, .. } in
            &self.commitments
        {
            let (total, recent) = windows.entry(mandate_id).or_default();
            while let Some((_, expired)) =
                recent.front().filter(|(then, _)| *then + *window <= *time)
            {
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
}
