//! A tally of all that has left the contract, and where everything now is.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use crate::history::Names;
use crate::machine::Ledger;
use crate::machine::deal::{Account, Event, Name, Units};
use crate::spelling::named_enum;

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

#[derive(Default)]
pub(in crate::replay) struct Books {
    /// By asset and account; no account means burned.
    paid: BTreeMap<(Name, Option<Account>), Units>,
    owed: BTreeMap<(Name, Option<Account>), Units>,
}

impl Books {
    /// Enters the `events` of a call to `escrow`.
    pub(in crate::replay) fn note(&mut self, escrow: Name, events: &[Event], ledger: &Ledger) {
        let Some(asset) = ledger.contract.escrow(escrow).map(|it| it.opening.asset) else { return };
        for event in events {
            let (book, account, amount) = match *event {
                Event::Paid { to, amount, .. } => (&mut self.paid, Some(to), amount),
                Event::Burned(amount) => (&mut self.paid, None, amount),
                Event::Deficit { of, amount } => (&mut self.owed, Some(of), amount),
                _ => continue,
            };
            let total = book.entry((asset, account)).or_default();
            *total = total.saturating_add(amount);
        }
    }

    pub(in crate::replay) fn balances(&self, ledger: &Ledger, names: &Names) -> Vec<Balance> {
        let held = ledger.contract.escrows.iter().flat_map(|(name, escrow)| {
            [(Holder::Escrow, escrow.balance()), (Holder::Bonds, escrow.bonded())].map(
                |(holder, amount)| Balance {
                    holder,
                    id: names.text(*name).into(),
                    asset: names.text(escrow.opening.asset).into(),
                    amount,
                },
            )
        });
        let mut all: Vec<_> =
            listed(&self.paid, names).chain(held).filter(|balance| balance.amount > 0).collect();
        all.sort();
        all
    }

    pub(in crate::replay) fn deficits(&self, names: &Names) -> Vec<Balance> {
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
