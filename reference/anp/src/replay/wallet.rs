//! The credentials that were handed in, and what their status lists say (§5.2, §8.6).

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use serde::Deserialize;
use serde_json::Value;

use super::keyring::{Epoch, Keyring};
use crate::credentials::{
    BITSTRING_LIST, CONTEXT, LIST_2021, StatusList, StatusPurpose, Token, malformed,
};
use crate::machine::{Reading, Standing, StatusHistory};
use crate::object::Signed;
use crate::{Did, Digest, HashAlgorithm, Refusal, Rule, Rulebook, Time, json};

/// Where a mandate may leave members undisclosed, provided that it shows its `per_scope`.
const CONSTRAINTS: &str = "/credentialSubject/constraints";

/// A credential whose signature holds.
pub(super) struct Verified {
    pub(super) issuer: Did,
    pub(super) subject: Value,
    pub(super) from: Option<Time>,
    pub(super) until: Option<Time>,
    pub(super) is_selective: bool,
    types: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Claims {
    #[serde(rename = "@context")]
    context: Vec<Value>,
    #[serde(rename = "type")]
    types: Vec<String>,
    issuer: Value,
    #[serde(alias = "issuanceDate")]
    valid_from: Option<Time>,
    #[serde(alias = "expirationDate")]
    valid_until: Option<Time>,
    nbf: Option<f64>,
    exp: Option<f64>,
    credential_subject: Value,
}

#[derive(Default)]
pub(super) struct Wallet<'a> {
    by_id: HashMap<String, Vec<Token<'a>>>,
    /// The id of each credential, by the hashes of its JWS.
    by_hash: HashMap<Digest, String>,
    unreadable: usize,
    verified: HashMap<String, (Epoch, Result<Rc<Verified>, Refusal>)>,
    /// For each status entry that anything names, every list's issuer and what that list says.
    readings: HashMap<String, Vec<(Did, Reading)>>,
}

impl<'a> Wallet<'a> {
    /// Each status list is unpacked once, read at the entries that are named, and dropped.
    pub(super) fn new<'b>(
        tokens: &'a [String],
        attested: impl Iterator<Item = &'b str>,
        keyring: &mut Keyring,
        rules: &Rulebook,
    ) -> Self {
        let mut wallet = Self::default();
        let mut named: BTreeSet<String> = attested.map(String::from).collect();
        for text in tokens.iter().collect::<BTreeSet<_>>() {
            let token = Token::parse(text).ok();
            let payload = token
                .as_ref()
                .and_then(|token| token.claims().or_else(|_| token.payload()).ok())
                .unwrap_or_default();
            let text_at =
                |pointer| payload.pointer(pointer).and_then(Value::as_str).map(String::from);
            let (Some(token), Some(id)) = (token, text_at("/id")) else {
                wallet.unreadable += 1;
                continue;
            };
            named.extend(text_at("/credentialSubject/status_list"));
            wallet.by_hash.extend(
                HashAlgorithm::ALL
                    .iter()
                    .map(|algorithm| (algorithm.digest(token.jws), id.clone())),
            );
            wallet.by_id.entry(id).or_default().push(token);
        }

        let mut by_list = HashMap::<&str, Vec<(&String, usize)>>::new();
        for entry in &named {
            if let Some((list, Ok(index))) =
                entry.rsplit_once('#').map(|(list, index)| (list, index.parse()))
            {
                by_list.entry(list).or_default().push((entry, index));
            }
        }
        for (list, entries) in by_list {
            for token in wallet.by_id.get(list).into_iter().flatten() {
                let Some((credential, from)) = verify(token, None, keyring, rules)
                    .ok()
                    .and_then(|list| list.from.map(|from| (list, from)))
                else {
                    continue;
                };
                let bits = credential.bits();
                for &(entry, index) in &entries {
                    let bit = bits
                        .as_ref()
                        .map_err(Refusal::rule)
                        .and_then(|(list, set)| Ok(list.read(index, rules)?.then_some(*set)));
                    let standing =
                        bit.map_or_else(Standing::Unknown, |set| set.unwrap_or(Standing::Good));
                    let reading = Reading { from, until: credential.until, standing };
                    wallet
                        .readings
                        .entry(entry.clone())
                        .or_default()
                        .push((credential.issuer.clone(), reading));
                }
            }
        }
        wallet
    }

    /// The credential of this `id` and `kind`, under the keys of `time`. It is verified only once.
    pub(super) fn get(
        &mut self,
        id: &str,
        kind: &str,
        time: Time,
        keyring: &mut Keyring,
        rules: &Rulebook,
    ) -> Result<Rc<Verified>, Refusal> {
        let epoch = keyring.epoch(time);
        let outcome = match self.verified.remove(id) {
            Some((checked_in, outcome)) if checked_in == epoch => outcome,
            _ => self.select(id, time, keyring, rules).map(Rc::new),
        };
        self.verified.insert(id.into(), (epoch, outcome.clone()));
        outcome.and_then(|credential| {
            if credential.is(kind) {
                Ok(credential)
            } else {
                Err(malformed(format!("it is no {kind}")))
            }
        })
    }

    /// A namesake that does not verify is passed over.
    fn select(
        &self,
        id: &str,
        time: Time,
        keyring: &mut Keyring,
        rules: &Rulebook,
    ) -> Result<Verified, Refusal> {
        let mut outcomes: Vec<_> = self
            .by_id
            .get(id)
            .into_iter()
            .flatten()
            .map(|token| verify(token, Some(time), keyring, rules))
            .collect();
        rules.require(
            Rule::CredentialUnique,
            outcomes.iter().filter(|outcome| outcome.is_ok()).count() <= 1,
        )?;
        outcomes.sort_by_key(Result::is_ok);
        outcomes.pop().unwrap_or_else(|| {
            let unreadable = if self.unreadable > 0 {
                format!(", and {} could not be read at all", self.unreadable)
            } else {
                String::new()
            };
            Err(Refusal::new(Rule::CredentialSupplied)
                .because(format!("no credential has the id {id}{unreadable}")))
        })
    }

    pub(super) fn id_of(&self, hash: Digest) -> Option<String> {
        self.by_hash.get(&hash).cloned()
    }

    /// What the lists of these `issuers` say of `entry`, together with a revocation on the ledger.
    pub(super) fn status(
        &self,
        entry: &str,
        issuers: &[Did],
        revoked_at: Option<Time>,
        rules: &Rulebook,
    ) -> StatusHistory {
        let is_believed =
            |issuer: &Did| issuers.contains(issuer) || !rules.has(Rule::StatusListIssuer);
        let listed = self
            .readings
            .get(entry)
            .into_iter()
            .flatten()
            .filter(|(issuer, _)| is_believed(issuer));
        let anchored =
            revoked_at.map(|from| Reading { from, until: None, standing: Standing::Revoked });
        StatusHistory::new(listed.map(|(_, reading)| *reading).chain(anchored).collect())
    }
}

/// Checks a token under its issuer's keys of `time`; for a status list, of its own date.
fn verify(
    token: &Token<'_>,
    time: Option<Time>,
    keyring: &mut Keyring,
    rules: &Rulebook,
) -> Result<Verified, Refusal> {
    let (claims, hiding) = token.disclose(rules)?;
    let shows_scopes = claims.pointer(&format!("{CONSTRAINTS}/per_scope")).is_some();
    rules.require(
        Rule::CredentialDisclosed,
        hiding.iter().all(|place| place == CONSTRAINTS && shows_scopes),
    )?;
    if !claims.is_object() {
        return Err(malformed("its payload is not an object"));
    }
    let claims: Claims = json::typed(claims, Rule::CredentialShape)
        .map_err(|refusal| malformed(refusal.detail()))?;
    let issuer = Did::deserialize(claims.issuer.get("id").unwrap_or(&claims.issuer))
        .map_err(|_| malformed("its issuer is no DID"))?;

    let credential = Verified {
        issuer,
        subject: claims.credential_subject,
        from: claims.valid_from.max(claims.nbf.map(Time::from_numeric_date)),
        until: claims.valid_until.into_iter().chain(claims.exp.map(Time::from_numeric_date)).min(),
        is_selective: token.disclosures.is_some(),
        types: claims.types,
    };
    // StatusList2021 dates from the first version of the data model.
    let is_version_2 = claims.context.first().is_some_and(|context| context == CONTEXT)
        || credential.is(LIST_2021);
    if !is_version_2 || !credential.is("VerifiableCredential") {
        return Err(malformed("it is not a VC 2.0 credential"));
    }

    let signed = Signed {
        did: &credential.issuer,
        alg: &token.alg,
        message: token.signing_input.as_bytes(),
        signature: &token.signature,
    };
    if let Err(why) = keyring.check(&signed, time.or(credential.from).unwrap_or(Time::EPOCH)) {
        rules.forbid(Rule::CredentialSignature).map_err(|refusal| refusal.because(why.detail()))?;
    }
    Ok(credential)
}

impl Verified {
    fn is(&self, kind: &str) -> bool {
        self.types.iter().any(|known| known == kind)
    }

    pub(super) fn holds_at(&self, time: Time) -> bool {
        self.from.is_none_or(|from| from <= time) && self.until.is_none_or(|until| time < until)
    }

    /// A status list's bits, and what a set one means.
    fn bits(&self) -> Result<(StatusList, Standing), Refusal> {
        let text = |name| self.subject.get(name).and_then(Value::as_str).unwrap_or_default();
        let is_one_bit_each = self.subject.get("statusSize").is_none_or(|size| size == 1);
        let set = match text("statusPurpose").parse() {
            Ok(StatusPurpose::Revocation) if is_one_bit_each => Standing::Revoked,
            Ok(StatusPurpose::Suspension) if is_one_bit_each => Standing::Suspended,
            _ => return Err(Refusal::new(Rule::StatusListShape)),
        };
        match (self.is(BITSTRING_LIST), self.is(LIST_2021)) {
            (true, _) => StatusList::decode(text("encodedList")),
            (_, true) => StatusList::unpack(text("encodedList")),
            _ => Err(Refusal::new(Rule::StatusListShape)),
        }
        .map(|list| (list, set))
    }
}
