//! Drawing witnesses and arbiters from a pool, so that anyone can check who was drawn (§8.3, §9.2).

use sha3::{Digest as _, Sha3_384};

use crate::history::Names;
use crate::machine::deal::Actor;
use crate::machine::thread::Draw;
use crate::values::{Did, Digest};

/// Every member's ticket is a hash of its own, so each set of members is as likely as any other.
fn tickets(subject: Digest, beacon: &str) -> impl Fn(&Did) -> [u8; 48] + use<> {
    let shared = Sha3_384::new_with_prefix(format!("anp-draw/1\n{subject}\n{beacon}\n"));
    move |member| shared.clone().chain_update(member.as_str()).finalize().into()
}

/// The members with the lowest tickets, lowest first.
pub(super) fn winners(Draw { subject, pool }: &Draw, beacon: &str, names: &Names) -> Vec<Actor> {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::values::HashAlgorithm;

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
