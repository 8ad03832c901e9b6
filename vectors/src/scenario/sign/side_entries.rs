//! Ledger entries that are neither anchors nor calls.

use anp_reference::{Digest, HashAlgorithm, ObjectType, json as strict};
use serde_json::json;
use sha3::{Digest as _, Sha3_384};

use super::objects::hash_or_nothing;
use super::{Made, Signer};
use crate::scenario::format::Step;
use crate::scenario::mistake::{Mistake, Result, Within};

/// How many tickets may be worked out in search of one beacon.
const MAX_TICKETS: usize = 200_000;

impl Signer<'_> {
    /// A beacon whose value happens to draw these `winners` first, in this order.
    pub(super) fn beacon(&mut self, winners: &[String], step: &Step) -> Result<()> {
        let position = self.entries.len();
        let mut values = (0..).map(|attempt: usize| {
            let label = match attempt {
                0 => format!("beacon {position}"),
                _ => format!("beacon {position}, attempt {attempt}"),
            };
            hex::encode(&Sha3_384::digest(label)[..32])
        });
        let value = match (winners == ["anyone"], &step.value) {
            (true, given) => given.clone().or_else(|| values.next()),
            (false, Some(_)) => {
                return Err(Mistake::new("a beacon with a value draws `anyone`").within("beacon"));
            }
            // A bare contract sees no beacon, and an outline no true hash.
            (false, None) if self.effort == super::Effort::Outline => values.next(),
            (false, None) => {
                let (subject, pool) = self.draw_awaited(step)?;
                if let Some(stranger) = winners.iter().find(|winner| !pool.contains(winner)) {
                    let members = pool.iter().map(String::as_str);
                    return Err(Mistake::unknown("pool member", stranger, members).within("beacon"));
                }
                let mut values = values.take(MAX_TICKETS / pool.len().max(1));
                values.find(|value| self.ranked(subject, value, &pool).starts_with(winners))
            }
        };
        let unlikely = || Mistake::new("no beacon was found that draws them; name fewer");
        let value = value.ok_or_else(unlikely).within("beacon")?;
        self.enter("beacon".into(), "beacon", json!({"value": value}));
        Ok(())
    }

    /// The hash that a draw is for, and its pool.
    fn draw_awaited(&self, step: &Step) -> Result<(Digest, Vec<String>)> {
        let is_drawn_for =
            |made: &Made| matches!(made.object_type, ObjectType::Attest | ObjectType::Dispute);
        let subject = self.subject(step)?.or(self.latest(self.thread_of(step), is_drawn_for));
        let subject = subject.ok_or_else(|| Mistake::new("no attest or dispute awaits a draw"))?;
        let pool = match subject.object_type {
            ObjectType::Attest => &subject.body["quorum"]["witness_pool"],
            _ => &self.deal(step).terms["dispute"]["arbiter_pool"],
        };
        Ok((subject.hash, self.members_of(pool)))
    }

    pub(super) fn status_change(&mut self, status: &str, step: &Step) -> Result<()> {
        let subject = self.subject(step)?.or(self.head(self.thread_of(step)));
        let backing = step.backed_by.as_deref().map(|name| self.made(name));
        let backing = backing.transpose().within("backed_by")?.map(|made| made.hash);
        let change = json!({"object_hash": hash_or_nothing(subject), "status": status, "backed_by": backing});
        self.enter(format!("status set to {status}"), "status", change);
        Ok(())
    }

    /// §6.6: commits to an Object, and hands in the opening.
    pub(super) fn commitment(&mut self, name: &str, step: &Step) -> Result<()> {
        let hash = self.made(name).within("commitment")?.hash;
        let salt = step.salt.clone().unwrap_or_else(|| "5a".repeat(16));
        let opening = |salt: &str| json!({"object_hash": hash, "salt": salt});
        let sealed = HashAlgorithm::Sha3_384.digest(strict::canonical(&opening(&salt)));
        self.openings.push(opening(step.revealed.as_ref().unwrap_or(&salt)));
        self.enter("commitment".into(), "commitment", json!({"value": sealed}));
        Ok(())
    }

    /// The draw, written from the manual and not taken from the reference.
    fn ranked(&self, subject: Digest, beacon: &str, pool: &[String]) -> Vec<String> {
        let (mut members, lines) = (pool.to_vec(), format!("anp-draw/1\n{subject}\n{beacon}\n"));
        members.sort_by_cached_key(|member| {
            Sha3_384::digest(lines.clone() + &self.scenario.retold.did(member)).to_vec()
        });
        members
    }
}
