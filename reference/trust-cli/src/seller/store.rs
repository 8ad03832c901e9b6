//! The seller's state, in SQLite.

use std::mem;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use agent_trust::{Agreement, Digest, Entry, Item, KeyId, Log, Negotiation, Receipt, Received};
use rusqlite::{
    Connection, OpenFlags, OptionalExtension, Params, Transaction, TransactionBehavior, params,
};

use super::recent::Recent;

/// "AgTr", by which the file is told from other SQLite databases.
const APPLICATION_ID: i32 = 0x4167_5472;
const FORMAT: i32 = 1;

const SCHEMA: &str = "
    CREATE TABLE seller (key TEXT NOT NULL) STRICT;
    CREATE TABLE messages (
        negotiation TEXT NOT NULL, position INTEGER NOT NULL, token TEXT NOT NULL, at INTEGER NOT NULL,
        PRIMARY KEY (negotiation, position)
    ) STRICT;
    CREATE TABLE unpaid (
        buyer TEXT NOT NULL, item TEXT NOT NULL, agreement TEXT NOT NULL UNIQUE, negotiation TEXT NOT NULL,
        PRIMARY KEY (buyer, item)
    ) STRICT;
    CREATE TABLE payments (
        seq INTEGER PRIMARY KEY, agreement TEXT NOT NULL UNIQUE, negotiation TEXT NOT NULL, entry TEXT NOT NULL
    ) STRICT;
";

/// Why the seller's database cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// SQLite failed, in its own words.
    #[error("SQLite: {0}")]
    Sqlite(String),
    /// It is some other program's.
    #[error("it is not a seller's database")]
    Foreign,
    /// Another release wrote it.
    #[error("it is in format {0}, and this release reads format {FORMAT}")]
    Format(i32),
    /// It holds the dealings of this other key.
    #[error("it belongs to the seller {0}")]
    OtherSeller(String),
    /// Another connection kept the log from being moved into the database's own file.
    #[error("another process is using it, so its -wal file still holds part of it")]
    Busy,
    /// What it holds does not verify.
    #[error("it is damaged: {0}")]
    Damaged(String),
}

impl StoreError {
    pub(super) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sqlite(error.to_string())
    }
}

/// The payment ledger in a seller's database, verified. The seller may be running.
pub fn export_ledger(path: &Path) -> Result<Log<Receipt>, StoreError> {
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    check_format(&connection)?;
    let mut text = Log::<Receipt>::header();
    let mut entries = connection.prepare("SELECT entry FROM payments ORDER BY seq")?;
    for entry in entries.query_map([], |row| row.get::<_, String>(0))? {
        text.extend(["\n", &entry?]);
    }
    Log::verify(text, None).map_err(StoreError::damaged)
}

/// Copies a seller's database, whole, to `copy`, which must be absent or empty. The seller may be
/// running.
pub fn back_up(path: &Path, copy: &Path) -> Result<(), StoreError> {
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    check_format(&connection)?;
    let copy = copy.to_str().ok_or_else(|| rusqlite::Error::InvalidPath(copy.into()))?;
    Ok(connection.execute("VACUUM INTO ?", [copy]).map(drop)?)
}

/// A panic rolls its transaction back and loses what it took from `recent`, so both stay sound.
pub(super) struct Store {
    connection: Mutex<Connection>,
    recent: Mutex<Recent>,
}

impl Store {
    pub(super) fn open(path: &Path, seller: KeyId) -> Result<Self, StoreError> {
        let mut connection = Connection::open(path)?;
        connection.pragma_update(None, "synchronous", "FULL")?;
        let setup = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if setup.query_row("SELECT count(*) = 0 FROM sqlite_schema", [], |row| row.get(0))? {
            setup.execute_batch(SCHEMA)?;
            setup.execute("INSERT INTO seller VALUES (?)", [seller.to_string()])?;
            setup.pragma_update(None, "application_id", APPLICATION_ID)?;
            setup.pragma_update(None, "user_version", FORMAT)?;
        }
        check_format(&setup)?;
        let owner: String = setup.query_row("SELECT key FROM seller", [], |row| row.get(0))?;
        if owner != seller.to_string() {
            return Err(StoreError::OtherSeller(owner));
        }
        setup.commit()?;
        // Only now, since it alters the file, which might have been another program's.
        connection.pragma_update(None, "journal_mode", "WAL")?;
        Ok(Self { connection: Mutex::new(connection), recent: Mutex::default() })
    }

    /// Does `work` whole or not at all, and after any other, even one of another process.
    pub(super) fn transact<T, E: From<StoreError>>(
        &self,
        work: impl FnOnce(&Books<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut connection = self.connection.lock().unwrap_or_else(PoisonError::into_inner);
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate);
        let books = Books(transaction.map_err(StoreError::from)?);
        let done = work(&books)?;
        books.0.commit().map_err(StoreError::from)?;
        Ok(done)
    }

    /// Lets `work` add to the negotiation of this id, which is empty if there is none, and stores
    /// what it adds.
    pub(super) fn negotiate<T, E: From<StoreError>>(
        &self,
        id: &str,
        work: impl FnOnce(&mut Negotiation) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        let mut kept = recent.take(id);
        let negotiation = &mut kept.negotiation;
        let mut stored = negotiation.taken().len();
        let done = self.transact(|books| {
            // Another process may have taken turns since.
            *negotiation = books.catch_up(id, mem::take(negotiation))?;
            stored = negotiation.taken().len();
            let done = work(negotiation)?;
            books.record(id, negotiation, stored)?;
            Ok(done)
        });
        // What was rolled back must not be remembered.
        if done.is_ok() || negotiation.taken().len() == stored {
            recent.put(id, kept);
        }
        done
    }

    /// Moves SQLite's write-ahead log into the database's own file. With `wait`, other connections
    /// get a few seconds to let it.
    pub(super) fn checkpoint(&self, wait: bool) -> Result<(), StoreError> {
        let connection = self.connection.lock().unwrap_or_else(PoisonError::into_inner);
        let mode = if wait { "FULL" } else { "PASSIVE" };
        let (is_busy, logged, moved): (bool, i64, i64) =
            connection
                .query_row(&format!("PRAGMA wal_checkpoint({mode})"), [], |row| row.try_into())?;
        if is_busy || moved < logged { Err(StoreError::Busy) } else { Ok(()) }
    }
}

fn check_format(connection: &Connection) -> Result<(), StoreError> {
    let pragma = |name| connection.pragma_query_value(None, name, |row| row.get(0));
    match (pragma("application_id")?, pragma("user_version")?) {
        (APPLICATION_ID, FORMAT) => Ok(()),
        (APPLICATION_ID, format) => Err(StoreError::Format(format)),
        _ => Err(StoreError::Foreign),
    }
}

/// The store, within one transaction.
pub(super) struct Books<'a>(Transaction<'a>);

impl Books<'_> {
    /// Adds to `known` the messages that have followed it in the negotiation of this id.
    fn catch_up(&self, id: &str, known: Negotiation) -> Result<Negotiation, StoreError> {
        let mut messages = self.0.prepare(
            "SELECT token, at FROM messages WHERE negotiation = ? AND position >= ? ORDER BY position",
        )?;
        let transcript = messages.query_map(params![id, known.taken().len() as i64], |row| {
            Ok(Received::new(row.get::<_, String>(0)?, row.get::<_, i64>(1)?.cast_unsigned()))
        })?;
        known.replay(&transcript.collect::<Result<Vec<_>, _>>()?).map_err(StoreError::damaged)
    }

    pub(super) fn agreement(&self, negotiation: &str) -> Result<Agreement, StoreError> {
        let agreement = self.catch_up(negotiation, Negotiation::new())?.agreement();
        agreement.ok_or_else(|| StoreError::damaged(format!("{negotiation} has lost its accept")))
    }

    /// Stores the messages after the first `stored`, and any agreement that they conclude.
    fn record(&self, id: &str, negotiation: &Negotiation, stored: usize) -> Result<(), StoreError> {
        if negotiation.taken().len() == stored {
            return Ok(());
        }
        for (position, (message, at)) in negotiation.taken().iter().enumerate().skip(stored) {
            let row = params![id, position as i64, message.token(), at.cast_signed()];
            self.0.execute("INSERT INTO messages VALUES (?, ?, ?, ?)", row)?;
        }
        negotiation.agreement().map_or(Ok(()), |agreement| self.add_agreement(id, &agreement))
    }

    /// It replaces any unpaid one of the same buyer on the same item.
    fn add_agreement(&self, negotiation: &str, deal: &Agreement) -> Result<(), StoreError> {
        let (buyer, item) = (deal.buyer().to_string(), deal.item().hash().to_string());
        let row = params![buyer, item, deal.id().to_string(), negotiation];
        Ok(self.0.execute("INSERT OR REPLACE INTO unpaid VALUES (?, ?, ?, ?)", row).map(drop)?)
    }

    /// The negotiation that made `agreement`, if that is still to be paid.
    pub(super) fn unpaid(&self, agreement: Digest) -> Result<Option<String>, StoreError> {
        self.text("SELECT negotiation FROM unpaid WHERE agreement = ?", [agreement.to_string()])
    }

    pub(super) fn unpaid_for(
        &self,
        buyer: KeyId,
        item: &Item,
    ) -> Result<Option<String>, StoreError> {
        let key = [buyer.to_string(), item.hash().to_string()];
        self.text("SELECT negotiation FROM unpaid WHERE buyer = ? AND item = ?", key)
    }

    /// The negotiation that made `agreement`, and the entry that paid it.
    pub(super) fn payment_under(
        &self,
        agreement: Digest,
    ) -> Result<Option<(String, Entry)>, StoreError> {
        let query = "SELECT negotiation, entry FROM payments WHERE agreement = ?";
        let row =
            self.0.query_row(query, [agreement.to_string()], |row| row.try_into()).optional()?;
        row.map(|(negotiation, line): (String, String)| Ok((negotiation, entry(&line)?)))
            .transpose()
    }

    pub(super) fn add_payment(
        &self,
        negotiation: &str,
        receipt: &Receipt,
    ) -> Result<Entry, StoreError> {
        let last = self.text("SELECT entry FROM payments ORDER BY seq DESC LIMIT 1", [])?;
        let last = last.as_deref().map(entry).transpose()?;
        let entry = Entry::after(last.as_ref().map(Entry::head), receipt.token());
        let agreement = receipt.order().agreement().to_string();
        let row = params![entry.seq.cast_signed(), agreement, negotiation, entry.to_string()];
        self.0.execute("INSERT INTO payments VALUES (?, ?, ?, ?)", row)?;
        self.0.execute("DELETE FROM unpaid WHERE agreement = ?", [agreement])?;
        Ok(entry)
    }

    fn text(&self, query: &str, params: impl Params) -> Result<Option<String>, StoreError> {
        Ok(self.0.query_row(query, params, |row| row.get(0)).optional()?)
    }
}

fn entry(line: &str) -> Result<Entry, StoreError> {
    serde_json::from_str(line).map_err(StoreError::damaged)
}
