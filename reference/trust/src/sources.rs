//! How often each site has proved right, as a signal for ranking search results.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use crate::{Fact, Finding, KeyId, Rule, Rulebook, Site, UnixTime, Url};

/// The record of every site.
///
/// ```
/// use agent_trust::{Fact, Finding, Reference, Sources};
///
/// let height = |metres: &str| metres.parse().map(|metres| Fact::new("the tower", [metres], []));
/// let blog = "https://blog.example.com/tower".parse()?;
/// let atlas = Reference::new("https://example.org/tower".parse()?, height("330")?);
///
/// let mut sources = Sources::new();
/// assert_eq!(sources.corroborate(&height("300")?, &blog, &[atlas]), [Finding::Contradicts]);
/// assert_eq!(sources.source_accuracy(&blog).rate(), 1.0 / 3.0);
///
/// let ranked = sources.rank([(blog, 0.9), ("https://example.net/".parse()?, 0.8)]);
/// assert_eq!(ranked[0].url.site().to_string(), "example.net");
/// # Ok::<(), agent_trust::Misspelt>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sources {
    sites: HashMap<Site, Record>,
    rules: Rulebook,
}

#[derive(Clone, Debug, Default)]
struct Record {
    /// Whether the site was right, by the fact and the site that it was checked against.
    findings: BTreeMap<(Fact, Site), bool>,
    reports: BTreeMap<(Fact, KeyId), (UnixTime, bool)>,
    accuracy: Accuracy,
}

impl Sources {
    /// A record in which every site is neutral.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same under other rules than the standard ones.
    pub fn with_rulebook(rules: Rulebook) -> Self {
        Self { rules, ..Self::default() }
    }

    /// Checks a `fact` taken from `source` against each reference, and records what other sites say.
    /// Doing it again changes nothing.
    pub fn corroborate(
        &mut self,
        fact: &Fact,
        source: &Url,
        references: &[Reference],
    ) -> Vec<Finding> {
        let rules = &self.rules;
        let source = source.site_under(rules);
        let record = self.sites.entry(source.clone()).or_default();
        let check = |reference: &Reference| {
            let site = reference.url.site_under(rules);
            let finding = match site == source && rules.has(Rule::SourceIndependent) {
                true => Finding::SameSite,
                false => fact.compare(&reference.fact, rules),
            };
            if let Finding::Supports | Finding::Contradicts = finding {
                let key = (fact.clone(), site);
                let stays_wrong =
                    record.findings.get(&key) == Some(&false) && rules.has(Rule::SourceOneFinding);
                let is_right = finding == Finding::Supports && !stays_wrong;
                record.accuracy.replace(record.findings.insert(key, is_right), is_right);
            }
            finding
        };
        references.iter().map(check).collect()
    }

    /// Records an agent's word on a source. Every reporter weighs the same, so pass on only the
    /// reports of those you trust: fresh keys could stuff the count.
    pub fn report_source(&mut self, report: Report) {
        let Report { reporter, source, fact, right, at } = report;
        let record = self.sites.entry(source.site_under(&self.rules)).or_default();
        let key = (fact, reporter);
        // Of two reports at one time the complaint stands, whichever came first.
        let is_news = record.reports.get(&key).is_none_or(|&(then, was_right)| {
            (at, !right) > (then, !was_right) && self.rules.has(Rule::SourceLatestReport)
        });
        if is_news && self.rules.has(Rule::SourceReported) {
            let earlier = record.reports.insert(key, (at, right));
            record.accuracy.replace(earlier.map(|(_, was_right)| was_right), right);
        }
    }

    /// The record of the site that `url` is on.
    pub fn source_accuracy(&self, url: &Url) -> Accuracy {
        let record = self.sites.get(&url.site_under(&self.rules));
        record.map(|record| record.accuracy).unwrap_or_default()
    }

    /// Multiplies each search score, which should not be negative, by its site's accuracy. The best
    /// comes first, and equals keep their order.
    pub fn rank(&self, results: impl IntoIterator<Item = (Url, f64)>) -> Vec<Ranked> {
        let weigh = |(url, score): (Url, f64)| {
            let accuracy @ Accuracy { right, wrong } = self.source_accuracy(&url);
            let source_accuracy = match self.rules.has(Rule::SourcePrior) || right + wrong == 0 {
                true => accuracy.rate(),
                false => right as f64 / (right + wrong) as f64,
            };
            let factor = if self.rules.has(Rule::SourceRanking) { source_accuracy } else { 1.0 };
            Ranked { url, score: score * factor, source_accuracy }
        };
        let mut ranked: Vec<_> = results.into_iter().map(weigh).collect();
        ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
        ranked
    }
}

/// How often a site was found right and wrong.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Accuracy {
    /// Supporting sites and favourable reports.
    pub right: u64,
    /// Contradicting sites and complaints.
    pub wrong: u64,
}

impl Accuracy {
    /// The share of right ones, with one of each kind added: a half for a site with no record.
    pub fn rate(self) -> f64 {
        let (right, wrong) = (self.right as f64, self.wrong as f64);
        (right + 1.0) / (right + wrong + 2.0)
    }

    fn replace(&mut self, was_right: Option<bool>, is_right: bool) {
        self.right = self.right + u64::from(is_right) - u64::from(was_right == Some(true));
        self.wrong = self.wrong + u64::from(!is_right) - u64::from(was_right == Some(false));
    }
}

/// A page, and what it says.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Reference {
    /// Where it is.
    pub url: Url,
    /// What it says.
    pub fact: Fact,
}

impl Reference {
    /// The page at `url` says `fact`.
    pub fn new(url: Url, fact: Fact) -> Self {
        Self { url, fact }
    }
}

/// An agent's word that a source proved right or wrong.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// Who says so.
    pub reporter: KeyId,
    /// The page.
    pub source: Url,
    /// What it said.
    pub fact: Fact,
    /// Whether that was right.
    pub right: bool,
    /// When this was reported.
    pub at: UnixTime,
}

impl Report {
    /// At this time, `reporter` says whether `source` was `right` about `fact`.
    pub fn new(reporter: KeyId, source: Url, fact: Fact, right: bool, at: UnixTime) -> Self {
        Self { reporter, source, fact, right, at }
    }
}

/// A search result, weighed by its source.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ranked {
    /// The page.
    pub url: Url,
    /// Its search score, times `source_accuracy`.
    pub score: f64,
    /// The [rate](Accuracy::rate) of its site.
    pub source_accuracy: f64,
}
