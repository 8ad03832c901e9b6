//! The credentials that were handed in (§5.2).

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::keyring::{Epoch, Keyring};
use super::notes::Notes;
use super::status_lists::StatusLists;
use crate::rules::{Refusal, Rule, Rulebook};
use crate::values::{Did, Digest, HashAlgorithm, Time};
use crate::wire::Registry;
use crate::wire::credentials::{
    Claims, MANDATE, ROLE, Remains, StatusEntry, Token, id_in, malformed,
};

#[derive(Default)]
pub(super) struct Wallet<'a> {
    pub(super) lists: StatusLists,
    /// Each token, with its place in the History.
    by_id: HashMap<String, Vec<(usize, Token<'a>)>>,
    /// The id of each credential, by the hashes of its JWS.
    by_hash: HashMap<Digest, String>,
    unreadable: usize,
    verified: HashMap<String, (Epoch, Result<Rc<Claims>, Refusal>)>,
    /// The tokens that are no status lists, until they are seen to verify.
    unproven: HashMap<usize, Token<'a>>,
    notes: Notes,
}

impl<'a> Wallet<'a> {
    /// `attested` are the status entries that attestations name, each with one of its signers.
    pub(super) fn new<'b>(
        texts: &'a [String],
        attested: impl Iterator<Item = (StatusEntry, &'b Did)>,
        keyring: &mut Keyring<'_>,
        rules: &Rulebook,
    ) -> Self {
        let mut wallet = Self::default();
        for (entry, issuer) in attested {
            wallet.lists.expect(&entry, issuer);
        }
        let mut seen = HashSet::new();
        let distinct = texts.iter().enumerate().filter(|(_, text)| seen.insert(*text));
        let filed: Vec<_> =
            distinct.map(|(index, text)| (index, text, wallet.file(index, text, rules))).collect();

        for (index, text, filed) in filed {
            let outcome =
                filed.and_then(|(id, token)| wallet.sort(index, &id, token, keyring, rules));
            let Err(refusal) = outcome else { continue };
            let voids = rules.has(Rule::StatusUnusableList)
                && wallet.lists.add_unusable(&Remains::of(text), refusal.rule(), keyring);
            let outcome = if voids { "; it may revoke, so what rests on it is void" } else { "" };
            let detail = refusal.detail() + outcome;
            wallet.notes.unusable(place(index), &Refusal::new(refusal.rule()).because(detail));
        }
        wallet
    }

    /// Files a token under its id, and notes the status entries that it names.
    fn file(
        &mut self,
        index: usize,
        text: &'a str,
        rules: &Rulebook,
    ) -> Result<(String, Token<'a>), Refusal> {
        let identified = Token::parse(text).and_then(|token| {
            let payload = token.claims().or_else(|_| token.payload())?;
            Ok((id_in(&payload).ok_or_else(|| malformed("it has no id"))?.to_owned(), token))
        });
        let (id, token) = identified.inspect_err(|_| self.unreadable += 1)?;
        if let Ok(claims) = Claims::read(&token, rules) {
            for entry in claims.status.iter().filter(|_| !claims.is_list()) {
                self.lists.expect(entry, &claims.issuer);
            }
        }
        for algorithm in HashAlgorithm::ALL {
            self.by_hash.insert(algorithm.digest(token.jws), id.clone());
        }
        self.by_id.entry(id.clone()).or_default().push((index, token.clone()));
        Ok((id, token))
    }

    /// A status list is verified now, under the keys of its own date. The rest wait until needed.
    fn sort(
        &mut self,
        index: usize,
        id: &str,
        token: Token<'a>,
        keyring: &mut Keyring<'_>,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        let claims = Claims::read(&token, rules)?;
        if !claims.is_list() && !self.lists.is_expected_from(id, &claims.issuer) {
            if claims.is(MANDATE) {
                Registry::standard()?
                    .validate("v0.3/mandate.json", &claims.subject, Rule::CredentialShape)
                    .map_err(|refusal| refusal.at("/credentialSubject"))?;
            } else if !claims.is(ROLE) {
                return Err(malformed(format!("it is no {MANDATE}, {ROLE} or status list")));
            }
            self.unproven.insert(index, token);
            return Ok(());
        }

        keyring.check_token(&token, &claims, claims.from)?;
        self.lists.add(id, &claims, rules)?;
        if !self.lists.is_named(id) {
            let detail = format!("no credential or attestation names the status list {id}");
            self.notes.remark(place(index), Rule::StatusKnown, detail);
        } else if !self.lists.is_expected_from(id, &claims.issuer) {
            let issuer = claims.issuer.abbreviated();
            let detail = format!("it is by {issuer}, who issued nothing that names {id}");
            self.notes
                .unusable(place(index), &Refusal::new(Rule::StatusListIssuer).because(detail));
        }
        Ok(())
    }

    /// The credential of this `id` and `kind`, under the keys of `time`. It is verified only once.
    pub(super) fn get(
        &mut self,
        id: &str,
        kind: &str,
        time: Time,
        keyring: &mut Keyring<'_>,
        rules: &Rulebook,
    ) -> Result<Rc<Claims>, Refusal> {
        let epoch = keyring.epoch(time);
        let outcome = match self.verified.remove(id) {
            Some((checked_in, outcome)) if checked_in == epoch => outcome,
            _ => self.select(id, time, keyring, rules).map(Rc::new),
        };
        self.verified.insert(id.into(), (epoch, outcome.clone()));
        let credential = outcome?;
        if !credential.is(kind) {
            return Err(malformed(format!("it is no {kind}")));
        }
        Ok(credential)
    }

    /// A namesake that does not verify spoils nothing.
    fn select(
        &mut self,
        id: &str,
        time: Time,
        keyring: &mut Keyring<'_>,
        rules: &Rulebook,
    ) -> Result<Claims, Refusal> {
        let (mut valid, mut fault) = (Vec::new(), None);
        for (index, token) in self.by_id.get(id).into_iter().flatten() {
            match verify(token, Some(time), keyring, rules) {
                Ok(claims) => {
                    self.unproven.remove(index);
                    valid.push((*index, claims));
                }
                Err(refusal) => fault = Some(refusal),
            }
        }
        if let Err(refusal) = rules.require(Rule::CredentialUnique, valid.len() <= 1) {
            for (index, _) in valid {
                self.notes.unusable(place(index), &refusal);
            }
            return Err(refusal);
        }
        valid.pop().map(|(_, claims)| claims).ok_or_else(|| {
            let others = match self.unreadable {
                0 => String::new(),
                count => format!(", and {count} could not be read at all"),
            };
            let detail = format!("no credential has the id {id}{others}");
            fault.unwrap_or(Refusal::new(Rule::CredentialSupplied).because(detail))
        })
    }

    pub(super) fn id_of(&self, hash: Digest) -> Option<String> {
        self.by_hash.get(&hash).cloned()
    }

    /// Names every token that cannot be used, whether or not anything asked for it.
    pub(super) fn audit(&mut self, keyring: &mut Keyring<'_>, rules: &Rulebook, notes: &mut Notes) {
        notes.append(&mut self.notes);
        for (index, token) in &self.unproven {
            if let Err(refusal) = verify(token, None, keyring, rules) {
                notes.unusable(place(*index), &refusal);
            }
        }
    }
}

fn verify(
    token: &Token<'_>,
    time: Option<Time>,
    keyring: &mut Keyring<'_>,
    rules: &Rulebook,
) -> Result<Claims, Refusal> {
    let claims = Claims::read(token, rules)?;
    keyring.check_token(token, &claims, time)?;
    Ok(claims)
}

fn place(index: usize) -> String {
    format!("/credentials/{index}")
}
