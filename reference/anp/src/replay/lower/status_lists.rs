//! What the status lists say, over time, of each entry that anything names (§8.6).

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::keyring::Keyring;
use crate::machine::thread::{Listing, Standing, StatusHistory};
use crate::rules::{Refusal, Rule, Rulebook};
use crate::values::{Did, Time};
use crate::wire::credentials::{Claims, Remains, StatusEntry, StatusPurpose};

#[derive(Default)]
pub(super) struct StatusLists {
    by_id: HashMap<String, List>,
}

#[derive(Default)]
struct List {
    /// The indexes that anything names.
    named: BTreeSet<usize>,
    /// Whoever issued something that names it.
    issuers: BTreeSet<Did>,
    versions: BTreeMap<Did, Vec<Version>>,
}

/// A list is unpacked once, read at the indexes that are named, and dropped.
struct Version {
    /// `None` for an unusable list with no date, which could be the one that holds at any time.
    from: Option<Time>,
    until: Option<Time>,
    bits: Result<Bits, Rule>,
}

struct Bits {
    purposes: Vec<StatusPurpose>,
    length: usize,
    /// In order.
    set: Vec<usize>,
}

impl StatusLists {
    /// Says that something by `issuer` names `entry`. All such calls come before the first `add`.
    pub(super) fn expect(&mut self, entry: &StatusEntry, issuer: &Did) {
        let list = self.by_id.entry(entry.list.clone()).or_default();
        list.named.insert(entry.index);
        list.issuers.insert(issuer.clone());
    }

    pub(super) fn is_named(&self, id: &str) -> bool {
        self.by_id.contains_key(id)
    }

    pub(super) fn is_expected_from(&self, id: &str, issuer: &Did) -> bool {
        self.by_id.get(id).is_some_and(|list| list.issuers.contains(issuer))
    }

    /// Adds a version whose signature holds.
    pub(super) fn add(
        &mut self,
        id: &str,
        claims: &Claims,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        let (bits, purposes) = claims.bits()?;
        if claims.from.is_none() {
            let detail = "it has no validFrom, issuanceDate or nbf, so nothing says when it held";
            return Err(Refusal::new(Rule::StatusListShape).because(detail));
        }
        let Some(list) = self.by_id.get_mut(id) else { return Ok(()) };
        let set = list.named.iter().copied().filter(|index| bits.is_set(*index, rules)).collect();
        let bits = Ok(Bits { purposes, length: bits.length(), set });
        let version = Version { from: claims.from, until: claims.until, bits };
        list.versions.entry(claims.issuer.clone()).or_default().push(version);
        Ok(())
    }

    /// Lets an unusable token stand as an unreadable version, for each issuer whose it may be.
    /// Says whether there is one.
    pub(super) fn add_unusable(
        &mut self,
        token: &Remains,
        why: Rule,
        keyring: &mut Keyring<'_>,
    ) -> bool {
        let lists: Vec<_> = match &token.id {
            Some(id) => self.by_id.get_mut(id).into_iter().collect(),
            None if token.looks_like_list => self.by_id.values_mut().collect(),
            None => Vec::new(),
        };
        let why = if why == Rule::LimitStatusList { why } else { Rule::StatusListShape };
        let mut is_by = HashMap::new();
        for List { issuers, versions, .. } in lists {
            for issuer in &*issuers {
                let check = || keyring.may_have_signed(issuer, token);
                if *is_by.entry(issuer).or_insert_with(check) {
                    let version = Version { from: token.from, until: None, bits: Err(why) };
                    versions.entry(issuer.clone()).or_default().push(version);
                }
            }
        }
        is_by.into_values().any(|is_by| is_by)
    }

    /// The gravest that the lists of these `issuers` say of `entries`, together with a revocation
    /// on the ledger.
    pub(super) fn history(
        &self,
        entries: &[StatusEntry],
        issuers: &[Did],
        revoked_at: Option<Time>,
        rules: &Rulebook,
    ) -> StatusHistory {
        let mut listings = match entries {
            [entry] => self.listings(entry, issuers, rules),
            _ => gravest(entries.iter().map(|entry| self.listings(entry, issuers, rules)), rules),
        };
        if let Some(from) = revoked_at {
            listings.push(Listing { from, until: None, standing: Standing::Revoked });
        }
        StatusHistory::new(listings)
    }

    fn listings(&self, entry: &StatusEntry, issuers: &[Did], rules: &Rulebook) -> Vec<Listing> {
        let Some(List { versions, .. }) = self.by_id.get(&entry.list) else { return Vec::new() };
        let believed: Vec<_> = match rules.has(Rule::StatusListIssuer) {
            true => issuers.iter().filter_map(|issuer| versions.get(issuer)).flatten().collect(),
            false => versions.values().flatten().collect(),
        };
        let undated = believed.iter().find(|version| version.from.is_none());
        let at_best = undated.map_or(Standing::Good, |version| version.standing(entry));
        let listing = |version: &&Version| Listing {
            from: version.from.unwrap_or(Time::MIN),
            until: version.until,
            standing: version.standing(entry).max(at_best),
        };
        let mut listings: Vec<_> = believed.iter().map(listing).collect();
        listings.sort_by_key(|it| (it.from, it.standing, Reverse(it.until.unwrap_or(Time::MAX))));

        // Most versions say of an entry what the last one did, and each mandate keeps its listings.
        listings.dedup_by(|next, last| {
            let runs_on = last.until.is_none_or(|until| next.from <= until);
            let is_repeat = runs_on && next.standing == last.standing;
            if is_repeat {
                // One that expires before its own date must not cut the last one short.
                last.until = next.until.map(|until| until.max(next.from));
            }
            is_repeat
        });
        listings.shrink_to_fit();
        listings
    }
}

impl Version {
    fn standing(&self, StatusEntry { index, purpose, .. }: &StatusEntry) -> Standing {
        let Bits { purposes, length, set } = match &self.bits {
            Ok(bits) => bits,
            Err(why) => return Standing::Unknown(*why),
        };
        let means = |meaning| purposes.contains(&meaning) && purpose.is_none_or(|it| it == meaning);
        let if_set = match (means(StatusPurpose::Revocation), means(StatusPurpose::Suspension)) {
            (true, _) if index < length => Standing::Revoked,
            (_, true) if index < length => Standing::Suspended,
            _ => return Standing::Unknown(Rule::StatusListShape),
        };
        if set.binary_search(index).is_ok() { if_set } else { Standing::Good }
    }
}

/// At each time at which any of them changes, the gravest of several entries' standings.
fn gravest(entries: impl Iterator<Item = Vec<Listing>>, rules: &Rulebook) -> Vec<Listing> {
    let (mut changes, mut histories) = (BTreeSet::new(), Vec::new());
    for listings in entries {
        changes.extend(listings.iter().flat_map(|it| it.until.into_iter().chain([it.from])));
        histories.push(StatusHistory::new(listings));
    }
    let listing = |from| {
        let standing = histories.iter().map(|history| history.at(from, rules)).max()?;
        Some(Listing { from, until: None, standing })
    };
    changes.into_iter().filter_map(listing).collect()
}
