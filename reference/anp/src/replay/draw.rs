//! Drawing witnesses and arbiters from a pool, so that anyone can check who was drawn (§8.3, §9.2).

use super::{EntryReport, Moment, Replayer};
use crate::machine::{Actor, Contract, Draw, Execution, Tranche};
use crate::{Did, Digest, HashAlgorithm, Rule};

/// Every member's ticket is a hash of its own, so each set of members is as likely as any other.
fn ticket(subject: Digest, beacon: &str, member: &Did) -> Digest {
    HashAlgorithm::Sha3_384.digest(format!("anp-draw/1\n{subject}\n{beacon}\n{member}"))
}

impl Replayer<'_> {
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
            thread.draw(self.now, &mut |Draw { subject, pool }| {
                let mut members: Vec<Actor> = pool.members.to_vec();
                members.sort_by_cached_key(|member| {
                    Some(ticket(names.digest(*subject)?, beacon, names.did(*member)?))
                });
                members.truncate(pool.seats);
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

    #[test]
    fn every_member_wins_about_equally_often() {
        let pool = ["a", "b", "c", "d", "e"]
            .map(|name| format!("did:example:{name}").parse::<Did>().unwrap());
        let subject = HashAlgorithm::Sha3_384.digest("an attestation");
        let mut wins = [0; 5];
        for beacon in 0..5000 {
            wins[(0..5)
                .min_by_key(|&index| ticket(subject, &format!("{beacon:032x}"), &pool[index]))
                .unwrap()] += 1;
        }
        // Four standard deviations either side of 1,000.
        assert!(wins.iter().all(|count| (887..1113).contains(count)), "{wins:?}");
    }
}
