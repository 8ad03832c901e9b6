//! §9.4's forum, as a contract can follow it: by accounts, numbers and time.

use std::collections::BTreeMap;

use crate::machine::deal::{Account, ObjectRef, Split};
use crate::machine::escrow::Tiers;
use crate::rules::{Refusal, Rule, Rulebook};
use crate::values::Time;

/// Where one disputed tranche stands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Case {
    Open {
        tier: Tier,
        opens: Time,
        closes: Time,
        votes: Votes,
    },
    Ruled {
        ruling: Recorded,
        appeal_ends: Time,
    },
    Appealed {
        ruling: Recorded,
        closes: Time,
        votes: Votes,
    },
    Final(Recorded),
    /// Nobody ruled, and this is the timeout default.
    Lapsed(Split),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tier {
    First,
    Replacement,
    Panel,
}

/// Each account's latest record of a ruling: its hash, and what it awards.
type Votes = BTreeMap<Account, (ObjectRef, Split)>;

/// A ruling that a majority of its bench has recorded.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Recorded {
    pub object: ObjectRef,
    pub split: Split,
    /// The account that completed it comes first.
    pub by: Vec<Account>,
}

impl Case {
    pub(super) fn disputed(tiers: &Tiers, now: Time) -> Self {
        Self::before(Tier::First, now + tiers.evidence_window, tiers)
    }

    fn before(tier: Tier, opens: Time, tiers: &Tiers) -> Self {
        Self::Open { tier, opens, closes: opens + tiers.ruling_deadline, votes: Votes::new() }
    }

    /// Expires every deadline up to and including `now`.
    pub(super) fn advance(&mut self, tiers: &Tiers, now: Time, rules: &Rulebook) {
        loop {
            *self = match &*self {
                &Self::Open { tier, closes, .. } if now >= closes => match tier {
                    // With no end to the draws, the pool's turn has none either.
                    _ if !tiers.pool.is_empty() && !rules.is_repaired_by(Rule::OneRedraw) => {
                        Self::Open {
                            tier: Tier::Replacement,
                            opens: closes,
                            closes: Time::MAX,
                            votes: Votes::new(),
                        }
                    }
                    Tier::First if !tiers.pool.is_empty() => {
                        Self::before(Tier::Replacement, closes, tiers)
                    }
                    Tier::First | Tier::Replacement if !tiers.panel.is_empty() => {
                        Self::before(Tier::Panel, closes, tiers)
                    }
                    _ => Self::Lapsed(tiers.timeout_default),
                },
                Self::Ruled { ruling, appeal_ends: ends }
                | Self::Appealed { ruling, closes: ends, .. }
                    if now >= *ends =>
                {
                    Self::Final(ruling.clone())
                }
                _ => return,
            };
        }
    }

    /// `record.ruling`: one account's vote. The ruling is made once a majority has cast the same.
    pub(super) fn vote(
        &mut self,
        sender: Account,
        (object, split): (ObjectRef, Split),
        tiers: &Tiers,
        now: Time,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        let (tier, votes) = match self {
            Self::Open { tier, opens, votes, .. } => {
                rules.require(Rule::RulingAfterEvidence, now >= *opens)?;
                (*tier, votes)
            }
            Self::Appealed { votes, .. } => (Tier::Panel, votes),
            _ => return Err(Refusal::new(Rule::RulingOpenDispute)),
        };
        let (is_seated, seats) = match (tier, tiers.arbiter) {
            (Tier::First, Some(arbiter)) => (sender == arbiter, 1),
            // It cannot tell who was drawn, so it takes the word of any of the pool.
            (Tier::First | Tier::Replacement, _) => (tiers.pool.contains(&sender), tiers.seats),
            (Tier::Panel, _) => (tiers.panel.contains(&sender), tiers.panel.len()),
        };
        rules.require(Rule::RulingByForum, is_seated)?;
        split.require_whole(rules)?;

        votes.insert(sender, (object, split));
        let alike =
            votes.iter().filter(|(other, vote)| **other != sender && **vote == (object, split));
        let by = [sender].into_iter().chain(alike.map(|(other, _)| *other)).collect();
        let ruling = Recorded { object, split, by };
        if ruling.by.len() > seats / 2 || !rules.has(Rule::RulingMajority) {
            *self = match tiers.appeal_window {
                Some(window) if tier != Tier::Panel => {
                    Self::Ruled { ruling, appeal_ends: now + window }
                }
                _ => Self::Final(ruling),
            };
        }
        Ok(())
    }

    /// `record.appeal`: once, within its window.
    pub(super) fn appeal(
        &mut self,
        tiers: &Tiers,
        now: Time,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        let ruling = self.ruling().ok_or(Refusal::new(Rule::AppealNeedsRuling))?.clone();
        rules.require(Rule::AppealOpenRuling, matches!(self, Self::Ruled { .. }))?;
        *self = Self::Appealed { ruling, closes: now + tiers.ruling_deadline, votes: Votes::new() };
        Ok(())
    }

    pub(super) fn is_in_first_turn(&self) -> bool {
        matches!(self, Self::Open { tier: Tier::First, .. })
    }

    /// The latest ruling, final or not.
    pub fn ruling(&self) -> Option<&Recorded> {
        match self {
            Self::Ruled { ruling, .. } | Self::Appealed { ruling, .. } | Self::Final(ruling) => {
                Some(ruling)
            }
            Self::Open { .. } | Self::Lapsed(_) => None,
        }
    }

    pub(super) fn deadlines(&mut self, visit: &mut dyn FnMut(&mut Time)) {
        match self {
            Self::Open { opens, closes: Time::MAX, .. } => visit(opens),
            Self::Open { opens, closes, .. } => [opens, closes].into_iter().for_each(visit),
            Self::Ruled { appeal_ends: ends, .. } | Self::Appealed { closes: ends, .. } => {
                visit(ends)
            }
            Self::Final(_) | Self::Lapsed(_) => {}
        }
    }
}
