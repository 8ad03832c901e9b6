//! Web addresses, and who stands behind one.

use std::{fmt, net::IpAddr, str::FromStr};

use fluent_uri::Iri;
use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::{Misspelt, Rule, Rulebook};

/// An `http` or `https` URL whose host is ASCII, so that a site has one spelling.
#[derive(Clone, Debug, PartialEq, Eq, Hash, SerializeDisplay, DeserializeFromStr)]
pub struct Url {
    text: Box<str>,
    host: Box<str>,
}

impl Url {
    /// The site that it is on.
    pub fn site(&self) -> Site {
        self.site_under(&Rulebook::STANDARD)
    }

    pub(crate) fn site_under(&self, rules: &Rulebook) -> Site {
        let is_name = self.host.parse::<IpAddr>().is_err();
        let domain =
            psl::domain_str(&self.host).filter(|_| is_name && rules.has(Rule::SourceRegistrable));
        Site(domain.unwrap_or(&self.host).into())
    }
}

impl FromStr for Url {
    type Err = Misspelt;

    fn from_str(text: &str) -> Result<Self, Misspelt> {
        let iri = Iri::parse(text).ok().filter(|iri| {
            ["http", "https"].iter().any(|web| iri.scheme().as_str().eq_ignore_ascii_case(web))
        });
        let host = iri.and_then(|iri| {
            let host = iri.authority()?.host();
            match host.trim_matches(['[', ']']).parse::<IpAddr>() {
                Ok(address) => Some(address.to_canonical().to_string()),
                Err(_) => domain_name(host),
            }
        });
        let host = host.ok_or(Misspelt::expected("an http(s) URL, with its host in ASCII"))?;
        Ok(Self { text: text.into(), host: host.into() })
    }
}

fn domain_name(host: &str) -> Option<String> {
    let name = host.strip_suffix('.').unwrap_or(host).to_ascii_lowercase();
    let is_label = |label: &str| {
        !label.is_empty()
            && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
    };
    // Browsers read `0x7f.1` as an address, which would give one machine many sites.
    let is_address = name.rsplit('.').next()?.starts_with(|first: char| first.is_ascii_digit());
    (name.split('.').all(is_label) && !is_address).then_some(name)
}

impl fmt::Display for Url {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// A registrable domain, such as `example.co.uk`; or a host that has none, such as an address.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize)]
pub struct Site(Box<str>);

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
