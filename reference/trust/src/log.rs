//! Append-only, hash-chained logs, of attestations or of payments.

use std::collections::HashSet;
use std::{fmt, str::FromStr};

use anp_reference::json;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::spelling::exactly;
use crate::{Attestation, Digest, MAX_TOKEN_BYTES, Misspelt, Receipt, Refusal, Rule, Rulebook};

const FORMAT: u32 = 1;

/// Room for the longest token and the rest of its entry.
const MAX_LINE_BYTES: usize = MAX_TOKEN_BYTES + 1024;

/// A log in which every link and every signature holds.
///
/// Its text is JSON Lines: the [`header`](Self::header), and then each [`Entry`].
///
/// ```
/// use agent_trust::{Attestation, Claim, Log, Rule, SigningKey};
///
/// let (key, shop) = (SigningKey::from_seed(&[1; 32]), SigningKey::from_seed(&[2; 32]).id());
/// let evidence = "https://shop.example/orders/7".parse()?;
/// let mut log = Log::new();
/// log.append(Attestation::sign(&key, shop, Claim::DataWrong, evidence, 1_800_000_000)?)?;
/// assert_eq!(Log::<Attestation>::verify(log.to_string(), log.head())?.records().len(), 1);
///
/// // A log that was cut short is valid by itself. Only a remembered head shows the loss.
/// let emptied = Log::<Attestation>::header();
/// assert!(Log::<Attestation>::verify(&emptied, None).is_ok());
/// let refusal = Log::<Attestation>::verify(&emptied, log.head()).unwrap_err();
/// assert_eq!(refusal.rule(), Rule::LogAppendOnly);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Log<R> {
    records: Vec<R>,
    hashes: Vec<Digest>,
    identities: HashSet<Digest>,
}

impl<R: Record> Log<R> {
    /// An empty log.
    pub fn new() -> Self {
        Self { records: Vec::new(), hashes: Vec::new(), identities: HashSet::new() }
    }

    /// The first line of its text, without the line end.
    pub fn header() -> String {
        json!({"format": FORMAT, "log": R::LOG}).to_string()
    }

    /// Reads a log's text, and refuses it at its first wrong entry.
    ///
    /// A chain cannot show that it was cut short or written anew. A `remembered` head does.
    pub fn verify(text: impl AsRef<[u8]>, remembered: Option<Head>) -> Result<Self, Refusal> {
        Self::verify_with_rulebook(text.as_ref(), remembered, &Rulebook::STANDARD)
    }

    /// The same under other rules than the standard ones.
    pub fn verify_with_rulebook(
        text: &[u8],
        remembered: Option<Head>,
        rules: &Rulebook,
    ) -> Result<Self, Refusal> {
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        let lines = text.split(|byte| *byte == b'\n').map(<[u8]>::trim_ascii);
        let mut lines = (1_usize..).zip(lines).filter(|(_, line)| !line.is_empty());

        let (number, header) = lines.next().unwrap_or((1, b"null"));
        Self::check_header(header).map_err(|refusal| refusal.at(format_args!("line {number}")))?;
        let mut log = Self::new();
        for (index, (number, line)) in lines.enumerate() {
            log.read_entry(line, remembered, rules).map_err(|refusal| {
                refusal.in_entry(index).at(format_args!("line {number}, entry {index}"))
            })?;
        }

        let (length, expected) = (log.hashes.len(), remembered.map_or(0, |head| head.length));
        rules.require(Rule::LogAppendOnly, length as u64 >= expected).map_err(|refusal| {
            refusal.in_entry(length).because(format!("it had {expected} entries and has {length}"))
        })?;
        Ok(log)
    }

    /// Adds `record`, and gives the entry to write after the others.
    pub fn append(&mut self, record: R) -> Result<Entry, Refusal> {
        let entry = Entry::after(self.head(), record.token());
        self.push(record, entry.hash, &Rulebook::STANDARD)?;
        Ok(entry)
    }

    /// What to remember of it, unless it is empty.
    pub fn head(&self) -> Option<Head> {
        self.hashes.last().map(|&hash| Head { length: self.hashes.len() as u64, hash })
    }

    /// Its records, oldest first.
    pub fn records(&self) -> &[R] {
        &self.records
    }

    /// Each record, with the hash of its entry.
    pub fn entries(&self) -> impl Iterator<Item = (Digest, &R)> {
        self.hashes.iter().copied().zip(&self.records)
    }

    fn check_header(line: &[u8]) -> Result<(), Refusal> {
        let header = parse_line(line)?;
        let cause = match (header.get("format"), header.get("log")) {
            (Some(format), Some(log)) if *format == FORMAT && log == R::LOG => return Ok(()),
            (Some(format), Some(_)) if *format != FORMAT => {
                format!("it is in format {format}, and this release reads format {FORMAT}")
            }
            (Some(_), Some(log)) => format!("it is a log of {log}, not of {:?}", R::LOG),
            _ => format!("expected the header {}", Self::header()),
        };
        Err(Refusal::new(Rule::LogShape).because(cause))
    }

    fn read_entry(
        &mut self,
        line: &[u8],
        remembered: Option<Head>,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        let entry: Entry = exactly(&parse_line(line)?, Rule::LogShape)?;
        let position = self.hashes.len() as u64;
        rules.require(Rule::LogLink, entry.prev.as_ref() == self.hashes.last())?;
        rules.require(Rule::LogSequence, entry.seq == position)?;
        rules.require(Rule::LogEntryHash, entry.is_intact())?;
        let record = R::read(entry.token.as_bytes(), rules)?;
        if let Some(head) = remembered.filter(|head| head.length == position + 1) {
            rules.require(Rule::LogAppendOnly, head.hash == entry.hash).map_err(|refusal| {
                refusal.because("it is not the remembered head: it or an earlier one was replaced")
            })?;
        }
        self.push(record, entry.hash, rules)
    }

    fn push(&mut self, record: R, hash: Digest, rules: &Rulebook) -> Result<(), Refusal> {
        rules.require(Rule::LogOnce, self.identities.insert(record.identity()))?;
        self.records.push(record);
        self.hashes.push(hash);
        Ok(())
    }
}

impl<R: Record> Default for Log<R> {
    fn default() -> Self {
        Self::new()
    }
}

/// Its whole text.
impl<R: Record> fmt::Display for Log<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", Self::header())?;
        let mut prev = None;
        (0..).zip(self.entries()).try_for_each(|(seq, (hash, record))| {
            let prev = prev.replace(hash);
            writeln!(f, "{}", Entry { seq, prev, token: record.token().into(), hash })
        })
    }
}

fn parse_line(line: &[u8]) -> Result<Value, Refusal> {
    let refusal = Refusal::new(Rule::LogShape);
    if line.len() > MAX_LINE_BYTES {
        return Err(refusal.because(format!("it is longer than {MAX_LINE_BYTES} bytes")));
    }
    json::parse(line).map_err(|cause| {
        // The parser saw this line alone, so its own count of lines would mislead.
        let cause = cause.detail().replace(" at line 1 column ", " at column ");
        refusal.because(format!("it is not one whole JSON value: {cause}"))
    })
}

/// One line of a log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Entry {
    /// Its position, from 0.
    pub seq: u64,
    /// The hash of the entry before it.
    pub prev: Option<Digest>,
    /// The signed record.
    pub token: String,
    /// The hash of the other three members. An attestation cites a payment by it.
    pub hash: Digest,
}

impl Entry {
    /// The entry that follows `head`, for a store that does not hold its whole [`Log`] in memory.
    pub fn after(head: Option<Head>, token: &str) -> Self {
        let (seq, prev) = (head.map_or(0, |head| head.length), head.map(|head| head.hash));
        Self { seq, prev, token: token.into(), hash: Self::hash_of(seq, prev, token) }
    }

    /// The head of a log that ends with it.
    pub fn head(&self) -> Head {
        Head { length: self.seq.saturating_add(1), hash: self.hash }
    }

    /// Whether its hash is that of its content.
    pub fn is_intact(&self) -> bool {
        self.hash == Self::hash_of(self.seq, self.prev, &self.token)
    }

    fn hash_of(seq: u64, prev: Option<Digest>, token: &str) -> Digest {
        Digest::of_json(&json!({"seq": seq, "prev": prev, "token": token}))
    }
}

/// Its line, without the line end.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        json!(self).fmt(f)
    }
}

/// What a reader remembers of a log, written as `LENGTH:HASH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Head {
    /// How many entries it had.
    pub length: u64,
    /// The hash of the last of them.
    pub hash: Digest,
}

impl FromStr for Head {
    type Err = Misspelt;

    fn from_str(text: &str) -> Result<Self, Misspelt> {
        let head = text.split_once(':').and_then(|(length, hash)| {
            Some(Self { length: length.parse().ok()?, hash: hash.parse().ok()? })
        });
        head.filter(|head| head.length > 0)
            .ok_or(Misspelt::expected("a length above 0 and a hash, such as 12:sha256:9f…"))
    }
}

impl fmt::Display for Head {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.length, self.hash)
    }
}

/// What a [`Log`] can hold: an [`Attestation`], or in a payment ledger a [`Receipt`].
pub trait Record: sealed::Record {}

impl Record for Attestation {}
impl Record for Receipt {}

mod sealed {
    use super::*;

    pub trait Record: Sized {
        /// What the header calls a log of these.
        const LOG: &'static str;

        fn read(token: &[u8], rules: &Rulebook) -> Result<Self, Refusal>;

        fn token(&self) -> &str;

        /// What no two records of one log share.
        fn identity(&self) -> Digest;
    }

    impl Record for Attestation {
        const LOG: &'static str = "attestations";

        fn read(token: &[u8], rules: &Rulebook) -> Result<Self, Refusal> {
            Self::verify_with_rulebook(token, rules)
        }

        fn token(&self) -> &str {
            self.token()
        }

        fn identity(&self) -> Digest {
            self.hash()
        }
    }

    impl Record for Receipt {
        const LOG: &'static str = "payments";

        fn read(token: &[u8], rules: &Rulebook) -> Result<Self, Refusal> {
            Self::verify_with_rulebook(token, rules)
        }

        fn token(&self) -> &str {
            self.token()
        }

        /// With the payer, so that a stranger cannot use up an agreement by naming it first.
        fn identity(&self) -> Digest {
            Digest::of(format!("{} {}", self.order().payer(), self.order().agreement()))
        }
    }
}
