//! The contract together with a tally of all that has left it.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use crate::machine::escrow::{Call, Settlement};
use crate::machine::{Account, Event, Name, Units};
use crate::names::Names;
use crate::spelling::named_enum;
use crate::{Profile, Refusal, Rulebook, Time};

/// So many base units of an asset, in one place. None is ever zero.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Balance {
    /// The kind of place.
    pub holder: Holder,
    /// The account, or the escrow that holds it or its bonds. Empty for what was burned.
    pub id: String,
    /// The asset's symbol.
    pub asset: String,
    /// A string in JSON, since it may not fit a double.
    #[serde(serialize_with = "as_string")]
    pub amount: u128,
}

fn as_string<S: Serializer>(amount: &u128, output: S) -> Result<S::Ok, S::Error> {
    output.collect_str(amount)
}

named_enum! {
    /// Where a deposited unit can be.
    #[non_exhaustive]
    pub enum Holder {
        /// Paid out to an account.
        Account = "account",
        /// Still in an escrow.
        Escrow = "escrow",
        /// Still in an escrow's bonds.
        Bonds = "bonds",
        /// Destroyed.
        Burned = "burned",
    }
}

pub(crate) struct Books {
    pub(crate) contract: Settlement,
    /// By asset and account; no account means burned.
    paid: BTreeMap<(Name, Option<Account>), Units>,
    owed: BTreeMap<(Name, Option<Account>), Units>,
}

impl Books {
    pub(crate) fn new(profile: Option<&Profile>) -> Self {
        let contract = Settlement::new(profile.map(Profile::options).unwrap_or_default());
        Self { contract, paid: BTreeMap::new(), owed: BTreeMap::new() }
    }

    /// Makes the call, and gives the bond that it staked and the money that it moved.
    pub(crate) fn call(
        &mut self,
        call: &Call,
        now: Time,
        rules: &Rulebook,
    ) -> Result<(Units, Vec<Event>), Refusal> {
        let mut events = Vec::new();
        let staked = self.contract.call(call, now, rules, &mut events)?;
        let Some(asset) =
            self.contract.escrows.get(&call.escrow).map(|escrow| escrow.opening.asset)
        else {
            return Ok((staked, events));
        };
        for event in &events {
            let (book, account, amount) = match *event {
                Event::Paid { to, amount, .. } => (&mut self.paid, Some(to), amount),
                Event::Burned(amount) => (&mut self.paid, None, amount),
                Event::Deficit { of, amount } => (&mut self.owed, Some(of), amount),
                Event::Deposited(_) | Event::Lapsed { .. } => continue,
            };
            let total = book.entry((asset, account)).or_default();
            *total = total.saturating_add(amount);
        }
        Ok((staked, events))
    }

    pub(crate) fn balances(&self, names: &Names) -> Vec<Balance> {
        let held = self.contract.escrows.iter().flat_map(|(name, escrow)| {
            let bonds =
                escrow.bonds.values().fold(0, |sum: Units, bond| sum.saturating_add(bond.amount));
            [(Holder::Escrow, escrow.balance()), (Holder::Bonds, bonds)].map(|(holder, amount)| {
                Balance {
                    holder,
                    id: names.text(*name).into(),
                    asset: names.text(escrow.opening.asset).into(),
                    amount,
                }
            })
        });
        let mut all: Vec<_> =
            listed(&self.paid, names).chain(held).filter(|balance| balance.amount > 0).collect();
        all.sort();
        all
    }

    pub(crate) fn deficits(&self, names: &Names) -> Vec<Balance> {
        listed(&self.owed, names).collect()
    }
}

fn listed(
    book: &BTreeMap<(Name, Option<Account>), Units>,
    names: &Names,
) -> impl Iterator<Item = Balance> {
    book.iter().map(|(&(asset, account), &amount)| Balance {
        holder: if account.is_some() { Holder::Account } else { Holder::Burned },
        id: account.map_or("", |account| names.account_text(account)).into(),
        asset: names.text(asset).into(),
        amount,
    })
}
