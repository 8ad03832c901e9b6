//! Drawing witnesses and arbiters from a pool, so that anyone can check who was drawn (§8.3, §9.2).

use sha3::{Digest as _, Sha3_384};

use super::artifacts::Pin;
use super::{EntryReport, Moment, Replayer};
use crate::machine::{Actor, Contract, Draw, Execution, Pool, Tranche};
use crate::names::Names;
use crate::{Did, Digest, Rule};

/// Every member's ticket is a hash of its own, so each set of members is as likely as any other.
fn tickets(subject: Digest, beacon: &str) -> impl Fn(&Did) -> [u8; 48] + use<> {
    let shared = Sha3_384::new_with_prefix(format!("anp-draw/1\n{subject}\n{beacon}\n"));
    move |member| shared.clone().chain_update(member.as_str()).finalize().into()
}

/// The members with the lowest tickets, lowest first.
fn winners(Draw { subject, pool }: &Draw, beacon: &str, names: &Names) -> Vec<Actor> {
    let Some(subject) = names.digest(*subject) else { return Vec::new() };
    let ticket = tickets(subject, beacon);
    let held =
        pool.members.iter().filter_map(|member| Some((ticket(names.did(*member)?), *member)));
    let mut held: Vec<_> = held.collect();
    if pool.seats < held.len() {
        held.select_nth_unstable(pool.seats);
        held.truncate(pool.seats);
    }
    held.sort_unstable();
    held.into_iter().map(|(_, member)| member).collect()
}

impl Replayer<'_> {
    /// A pool that cannot be produced, or that cannot fill its seats, is empty.
    pub(super) fn pool(&mut self, pin: &Pin, seats: usize) -> Pool {
        let Ok(dids) = self.artifacts.members(pin, self.rules) else {
            return Pool { members: [].into(), seats };
        };
        if dids.len() < seats {
            let detail = format!("{} has {} members, for {seats} seats", pin.id, dids.len());
            self.notes.remark("/artifacts", Rule::QuorumInPool, detail);
            return Pool { members: [].into(), seats };
        }
        let intern = || dids.iter().map(|did| self.names.actor(did)).collect();
        Pool { members: self.pools.entry(pin.hash).or_insert_with(intern).clone(), seats }
    }

    pub(super) fn beacon(&mut self, beacon: &str, moment: &mut Moment) -> EntryReport {
        moment.what = "randomness beacon".into();
        let beacon = if self.rules.has(Rule::DrawPostAnchor) { beacon } else { "" };
        for name in std::mem::take(&mut self.drawing) {
            self.advance(name);
            let Some(thread) = self.threads.get_mut(&name).and_then(|chain| chain.thread.as_mut())
            else {
                continue;
            };
            let names = &self.names;
            thread.draw(self.now, &mut |draw| {
                let members = winners(draw, beacon, names);
                moment.effects.push(format!(
                    "drawn for {}: {}",
                    names.text(name),
                    super::narrative::listed(names, &members)
                ));
                members
            });
            // An arbiter may yet miss its deadline, and be replaced.
            let has_pool = |contract: &&Contract| {
                contract.terms.clause.as_ref().is_some_and(|clause| clause.forum.pool.is_some())
            };
            let execution = thread.contract().filter(has_pool).and_then(Contract::execution);
            if let Some(Execution::Executed { tranches, .. }) = execution
                && tranches.values().any(|tranche| matches!(tranche, Tranche::Challenged { .. }))
            {
                self.drawing.insert(name);
            }
        }
        EntryReport::of(Ok(()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::HashAlgorithm;

    #[test]
    fn every_member_wins_about_equally_often() {
        let pool = ["a", "b", "c", "d", "e"]
            .map(|name| format!("did:example:{name}").parse::<Did>().unwrap());
        let subject = HashAlgorithm::Sha3_384.digest("an attestation");
        let mut wins = [0; 5];
        for beacon in 0..5000 {
            wins[(0..5)
                .min_by_key(|&index| tickets(subject, &format!("{beacon:032x}"))(&pool[index]))
                .unwrap()] += 1;
        }
        // Four standard deviations either side of 1,000.
        assert!(wins.iter().all(|count| (887..1113).contains(count)), "{wins:?}");
    }
}
