//! Mandates, accreditations and status lists.

use std::collections::{HashMap, HashSet};
use std::io::Read;

use anp_reference::credentials::{MAX_STATUS_LIST_BYTES, StatusPurpose};
use anp_reference::{Algorithm, Capability, Digest, Duration, Role, json as strict};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::{Compression, read::GzEncoder};
use serde_json::{Value, json};
use sha2::{Digest as _, Sha256};

use super::deal::without_nulls;
use super::values::STANDARD;
use super::{Effort, Signer};
use crate::cast;
use crate::scenario::format::Credential;
use crate::scenario::mistake::{Mistake, Result, Within};
use crate::scenario::spelling::TokenPart;

const SMALLEST_LIST_BYTES: usize = 16 << 10;
const DAY: Duration = Duration::hours(24);

#[derive(Default)]
pub(super) struct Wallet {
    pub(super) tokens: Vec<String>,
    /// The role and the authority of each actor that does not sign for itself.
    capacities: HashMap<String, (Role, Value)>,
    /// Who gave each Agent its mandate.
    grantors: HashMap<String, String>,
    /// The ids of those that the signer has issued by itself.
    accreditations: HashSet<String>,
    /// The digest of each credential that has a name.
    hashes: HashMap<String, Digest>,
    /// Those of the credential in hand, encoded.
    disclosures: HashMap<String, String>,
}

impl Wallet {
    /// Who is at the root of an Agent's mandates. They may run in a circle.
    pub(super) fn principal_of(&self, agent: &str) -> Option<&str> {
        let chain = std::iter::successors(self.grantors.get(agent), |it| self.grantors.get(*it));
        chain.take(self.grantors.len()).last().map(String::as_str)
    }

    pub(super) fn hash_of(&self, name: &str) -> Option<Digest> {
        self.hashes.get(name).copied()
    }

    fn disclosure(&self, name: &str) -> Result<&String> {
        let known = self.disclosures.keys().map(String::as_str);
        self.disclosures.get(name).ok_or_else(|| Mistake::unknown("disclosure", name, known))
    }

    pub(super) fn disclosure_digest(&self, name: &str) -> Result<String> {
        Ok(BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(self.disclosure(name)?)))
    }
}

pub(super) fn mandate_id(agent: &str) -> String {
    id_for(agent)
}

fn accreditation_id(holder: &str, role: Role) -> String {
    id_for(&format!("{holder} as {role}"))
}

fn id_for(label: &str) -> String {
    let digest = cast::digest_of(label);
    cast::uuid(
        digest.as_bytes()[..4].iter().fold(0, |number, byte| number << 8 | usize::from(*byte)),
    )
}

fn list_id(issuer: &str) -> String {
    format!("https://status.example/{issuer}")
}

impl Signer<'_> {
    /// An entry of an Object's `signers`. One who signs as a third party, and to whom the story
    /// gives no credential, is accredited in that `role`.
    pub(super) fn capacity(
        &mut self,
        name: &str,
        role: Option<Role>,
        is_in_person: bool,
    ) -> Result<Value> {
        let role = role.filter(|_| self.scenario.accredited.unwrap_or(true));
        let (role, authority) = match (self.wallet.capacities.get(name), role) {
            (Some(capacity), _) if !is_in_person => capacity.clone(),
            (None, Some(role)) if !is_in_person => {
                let id = accreditation_id(name, role);
                if self.wallet.accreditations.insert(id.clone()) {
                    let claims = json!({"validUntil": "2126-01-01T00:00:00Z"}).into();
                    self.issue(&Credential {
                        accreditation: Some(name.into()),
                        role: Some(role),
                        claims,
                        ..Credential::default()
                    })?;
                    self.wallet.capacities.remove(name);
                }
                (role, json!({"accreditation": id}))
            }
            _ => (Role::Principal, Value::Null),
        };
        self.roles.entry(name.into()).or_default().insert(role);
        Ok(without_nulls(json!({"did": cast::did(name), "role": role, "authority": authority})))
    }

    pub(super) fn issue(&mut self, credential: &Credential) -> Result<()> {
        self.needs.insert(Capability::Mandates);
        let (issuer, mut claims) = match credential {
            Credential { mandate: Some(agent), .. } => self.mandate(agent, credential)?,
            Credential { accreditation: Some(holder), .. } => {
                self.accreditation(holder, credential)
            }
            Credential { status_list: Some(issuer), .. } => {
                (issuer.clone(), self.status_list(issuer, credential)?)
            }
            Credential { token, .. } => {
                let token = token.clone().unwrap_or_default();
                self.hand_in(&token, "", credential);
                return Ok(());
            }
        };
        let issuer = credential.issuer.as_ref().unwrap_or(&issuer);
        for actor in
            [&credential.mandate, &credential.accreditation].into_iter().flatten().chain([issuer])
        {
            self.introduce(actor)?;
        }
        claims["@context"] = json!(["https://www.w3.org/ns/credentials/v2"]);
        claims["issuer"] = cast::did(issuer).into();

        self.wallet.disclosures.clear();
        for (name, disclosure) in &credential.disclosures.0 {
            let disclosure = self.resolve(disclosure).within(name).within("disclosures")?;
            let disclosure = self.encoded(credential, TokenPart::Disclosures, &disclosure);
            self.wallet.disclosures.insert(name.clone(), disclosure);
        }
        self.patch(&mut claims["credentialSubject"], &credential.with).within("with")?;
        self.patch(&mut claims, &credential.claims).within("claims")?;
        let jws = self.secure(issuer, claims, credential)?;
        self.hand_in(&jws, &self.shown(credential)?, credential);
        Ok(())
    }

    /// Gives its issuer and its claims. From now on the Agent signs under it.
    fn mandate(&mut self, agent: &str, credential: &Credential) -> Result<(String, Value)> {
        let Some(principal) = credential.from.as_ref().or(credential.parent.as_ref()) else {
            return Err(Mistake::new("a mandate needs `from`, or a `parent`"));
        };
        if credential.list.unwrap_or(!credential.withheld) {
            self.issue(&Credential {
                status_list: Some(principal.clone()),
                ..Credential::default()
            })?;
        }
        let (id, mut mandate) = (mandate_id(agent), STANDARD.mandate.clone());
        mandate["mandate_id"] = json!(id);
        mandate["principal"] = cast::did(principal).into();
        mandate["agent"] = cast::did(agent).into();
        mandate["status_list"] = format!("{}#1", list_id(principal)).into();
        if let Some(parent) = &credential.parent {
            mandate["parent"] = mandate_id(parent).into();
        }
        self.wallet.capacities.insert(agent.into(), (Role::Agent, json!({"mandate": id})));
        self.wallet.grantors.insert(agent.into(), principal.clone());
        Ok((principal.clone(), claims("AnpMandate", &id, mandate)))
    }

    /// Gives its issuer and its claims. From now on the holder signs in that role.
    fn accreditation(&mut self, holder: &str, credential: &Credential) -> (String, Value) {
        let role = credential.role.unwrap_or(Role::Notary);
        let id = accreditation_id(holder, role);
        self.wallet.capacities.insert(holder.into(), (role, json!({"accreditation": id})));

        let mut claims = claims("AnpRole", &id, json!({"id": cast::did(holder), "role": role}));
        claims["validFrom"] = json!(cast::start() - DAY);
        claims["validUntil"] = json!(cast::start() + Duration::hours(240));
        (credential.from.clone().unwrap_or("accreditor".into()), claims)
    }

    fn status_list(&self, issuer: &str, credential: &Credential) -> Result<Value> {
        let size = credential.bytes.unwrap_or(SMALLEST_LIST_BYTES);
        if size > MAX_STATUS_LIST_BYTES + 1 {
            return Err(Mistake::new("it is over the limit of 16 MiB and one byte").within("bytes"));
        }
        let mut bits = vec![0; size];
        for index in &credential.set.0 {
            let past_the_end =
                || Mistake::new(format!("the list has no bit {index}")).within("set");
            *bits.get_mut(index / 8).ok_or_else(past_the_end)? |= 0x80 >> (index % 8);
        }
        let mut packed = Vec::new();
        if self.effort != Effort::Outline {
            GzEncoder::new(&bits[..], Compression::best())
                .read_to_end(&mut packed)
                .map_err(Mistake::new)?;
        }
        let prefix = credential.prefix.as_deref().unwrap_or("u");
        let subject = json!({
            "type": "BitstringStatusList",
            "statusPurpose": credential.purpose.unwrap_or(StatusPurpose::Revocation),
            "encodedList": format!("{prefix}{}", BASE64_URL_SAFE_NO_PAD.encode(packed)),
        });
        let mut claims = claims("BitstringStatusListCredential", &list_id(issuer), subject);
        claims["validFrom"] = json!(credential.at.unwrap_or(cast::start() - DAY));
        Ok(claims)
    }

    /// A compact JWS, under the key that the issuer has at the credential's date.
    fn secure(
        &mut self,
        issuer: &str,
        mut claims: Value,
        credential: &Credential,
    ) -> Result<String> {
        let algorithm = credential.alg.unwrap_or(Algorithm::MlDsa65);
        let media_type = if is_selective(credential) { "vc+sd-jwt" } else { "vc+jwt" };
        let kid = cast::method_id(issuer, algorithm);
        let mut header = json!({"alg": algorithm, "kid": kid, "typ": media_type, "cty": "vc"});
        self.patch(&mut header, &credential.header).within("header")?;
        if !credential.withheld {
            self.keys_used.entry(issuer.into()).or_default().insert(algorithm);
        }

        if self.effort == Effort::Outline {
            return Ok(String::new());
        }
        if self.is_acted(issuer) {
            return self.issued_by_agent(issuer, claims, credential);
        }
        let header = self.encoded(credential, TokenPart::Header, &header);
        let signed = self.encoded(credential, TokenPart::Payload, &claims);
        let date = credential.at.unwrap_or(cast::start() - DAY);
        let key = credential.key.as_deref().unwrap_or(self.key_at(issuer, date));
        let mut signature = match &credential.signature {
            Some(given) => given.clone(),
            None => self.signature(key, algorithm, &format!("{header}.{signed}")),
        };
        if let Some((TokenPart::Signature, spelling)) = credential.respelt {
            signature = spelling.of(&signature);
        }
        self.patch(&mut claims, &credential.altered).within("altered")?;
        Ok(format!(
            "{header}.{}.{signature}",
            self.encoded(credential, TokenPart::Payload, &claims)
        ))
    }

    fn encoded(&self, credential: &Credential, part: TokenPart, json: &Value) -> String {
        let json = strict::canonical(&self.retold(json.clone()));
        match credential.respelt {
            Some((respelt, spelling)) if respelt == part => spelling.of_json(json),
            _ => BASE64_URL_SAFE_NO_PAD.encode(json),
        }
    }

    /// What follows the JWS of an SD-JWT.
    fn shown(&self, credential: &Credential) -> Result<String> {
        let names = match &credential.shown {
            Some(shown) => Vec::from_iter(&shown.0),
            None => credential.disclosures.0.keys().collect(),
        };
        let mut tail = String::from(if is_selective(credential) { "~" } else { "" });
        for name in names {
            tail.extend([self.wallet.disclosure(name).within("shown")?, "~"]);
        }
        Ok(tail)
    }

    fn hand_in(&mut self, jws: &str, tail: &str, credential: &Credential) {
        if let Some(name) = &credential.name {
            self.wallet.hashes.insert(name.clone(), cast::digest_of(jws));
        }
        if !credential.withheld {
            let suffix = credential.suffix.as_deref().unwrap_or_default();
            self.wallet.tokens.push(format!("{jws}{tail}{suffix}"));
        }
    }
}

fn is_selective(credential: &Credential) -> bool {
    !credential.disclosures.is_empty() || credential.shown.is_some()
}

fn claims(kind: &str, id: &str, subject: Value) -> Value {
    json!({"type": ["VerifiableCredential", kind], "id": id, "credentialSubject": subject})
}
