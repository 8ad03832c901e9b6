//! Corroboration, reports and the ranking of search results.

use agent_trust::Rule::*;
use serde_json::{Value, json};

use super::tokens::id;
use super::{Question, START};
use crate::crafted::Cases;

const SOURCE: &str = "https://example.com/tower";
const ATLAS: &str = "https://example.org/tower";
/// A page on a site that has no record.
const UNKNOWN: &str = "https://example.net/tower";

fn height(metres: &str) -> Value {
    json!({"subject": "height of the tower", "numbers": [metres]})
}

fn architect(name: &str) -> Value {
    json!({"subject": "architect of the tower", "names": [name]})
}

/// What has been checked and reported of one source.
struct Record {
    source: &'static str,
    checks: Vec<Value>,
    findings: Vec<Vec<&'static str>>,
    reports: Vec<Value>,
}

impl Record {
    fn of(source: &'static str) -> Self {
        Self { source, checks: Vec::new(), findings: Vec::new(), reports: Vec::new() }
    }

    /// Each reference is a URL, what it says, and the finding that it gives.
    fn checked(mut self, fact: Value, references: &[(&str, Value, &'static str)]) -> Self {
        self.findings.push(references.iter().map(|reference| reference.2).collect());
        let references: Vec<_> =
            references.iter().map(|(url, fact, _)| json!({"url": url, "fact": fact})).collect();
        self.checks.push(json!({"fact": fact, "source": self.source, "references": references}));
        self
    }

    fn reported(mut self, reporter: &str, right: bool, at: u64) -> Self {
        self.reports.push(json!({
            "reporter": id(reporter),
            "source": self.source,
            "fact": height("330"),
            "right": right,
            "at": at,
        }));
        self
    }

    /// The source's page, scored between two unknown ones that are a hair above and below it, ends
    /// up in this place of the three. That holds under any neutral prior.
    fn comes(self, place: usize) -> Question {
        let [above, below] = ["above", "below"].map(|path| format!("{UNKNOWN}/{path}"));
        let results = [(&*above, 0.5001), (self.source, 0.5), (&below, 0.4999)];
        let mut order = vec![json!({"url": above}), json!({"url": below})];
        order.insert(place, json!({"url": self.source}));
        self.question(&results, json!({"results": order}))
    }

    fn has_accuracy(self, right: u8, of: u8) -> Question {
        let accuracy = f64::from(right) / f64::from(of);
        // A search score of a half keeps the product exact.
        let result =
            json!({"url": self.source, "source_accuracy": accuracy, "score": accuracy / 2.0});
        self.question(
            &[(self.source, 0.5)],
            json!({"findings": self.findings, "results": [result]}),
        )
    }

    fn question(&self, results: &[(&str, f64)], expect: Value) -> Question {
        let results: Vec<_> =
            results.iter().map(|(url, score)| json!({"url": url, "score": score})).collect();
        let params = json!({"checks": self.checks, "reports": self.reports, "results": results});
        Question { method: "rank_sources", params, expect, fault: None }
    }
}

pub(super) fn state(cases: &mut Cases) {
    ranking(cases);
    sites(cases);
    matching(cases);
    counting(cases);
}

fn ranking(cases: &mut Cases) {
    let against =
        |fact, url, theirs, finding| Record::of(SOURCE).checked(fact, &[(url, theirs, finding)]);
    let supported = || against(height("330"), ATLAS, height("330"), "supports");
    cases
        .shows(SourceSupported, "rises", "A corroborated source rises.", supported().comes(0))
        .and(SourceRanking);
    let other_number = against(height("300"), ATLAS, height("330"), "contradicts");
    cases
        .shows(
            SourceContradicted,
            "number",
            "A source with another number sinks.",
            other_number.comes(2),
        )
        .and(SourceRanking);
    let other_name = against(architect("Ada"), ATLAS, architect("Ben"), "contradicts");
    cases.shows(
        SourceContradicted,
        "name",
        "A source with another name sinks.",
        other_name.comes(2),
    );
    let elsewhere = json!({"subject": "depth of the lake", "numbers": ["12"]});
    let unrelated = against(height("330"), ATLAS, elsewhere, "unrelated");
    cases.shows(
        SourceContradicted,
        "other-subject",
        "A page on another subject shows nothing.",
        unrelated.comes(1),
    );
    let own_page = against(height("330"), "https://example.com/again", height("330"), "same_site");
    cases.shows(
        SourceIndependent,
        "own-page",
        "A site gains nothing by repeating itself.",
        own_page.comes(1),
    );

    for (name, right, place) in [("right", true, 0), ("wrong", false, 2)] {
        let reported = Record::of(SOURCE).reported("ann", right, START);
        let summary = format!("A source that is reported {name} moves accordingly.");
        cases.shows(SourceReported, name, &summary, reported.comes(place));
    }
    let results = [(UNKNOWN, 0.9), (SOURCE, 0.1)];
    let outscored =
        supported().question(&results, json!({"results": [{"url": UNKNOWN}, {"url": SOURCE}]}));
    cases.shows(
        SourceRanking,
        "multiplies",
        "Accuracy scales a score, and does not replace it.",
        outscored,
    );
}

fn sites(cases: &mut Cases) {
    for (name, source, reference, is_same) in [
        ("subdomain", "https://news.example.com/", "http://WWW.Example.COM.:8080/", true),
        ("user-info", SOURCE, "https://example.org@example.com/", true),
        ("two-label-suffix", "https://a.example.co.uk/", "https://b.example.co.uk/", true),
        ("under-one-suffix", "https://example.co.uk/", "https://example-two.co.uk/", false),
        ("private-suffix", "https://example.github.io/", "https://example-two.github.io/", false),
        ("addresses", "http://192.0.2.1/", "http://198.51.2.1/", false),
    ] {
        let (finding, sites, right, of) =
            if is_same { ("same_site", "one site", 1, 2) } else { ("supports", "two sites", 2, 3) };
        let record =
            Record::of(source).checked(height("330"), &[(reference, height("330"), finding)]);
        let summary = format!("{source} and {reference} are {sites}.");
        cases.shows(SourceRegistrable, name, &summary, record.has_accuracy(right, of));
    }
}

fn matching(cases: &mut Cases) {
    let ours = json!({"subject": "The Tower", "numbers": ["330.0"], "names": ["Ada  Mason"]});
    let theirs =
        json!({"subject": " the  tower", "numbers": ["1889", "330"], "names": ["ADA MASON"]});
    let respelt = Record::of(SOURCE).checked(ours.clone(), &[(ATLAS, theirs.clone(), "supports")]);
    cases
        .shows(
            SourceSupported,
            "respelt",
            "Case, spacing, zeros and extra numbers do not matter.",
            respelt.has_accuracy(2, 3),
        )
        .by_convention();
    let silent = Record::of(SOURCE).checked(theirs, &[(ATLAS, ours, "unrelated")]);
    cases
        .shows(
            SourceContradicted,
            "says-less",
            "A page that says less does not contradict.",
            silent.has_accuracy(1, 2),
        )
        .by_convention();
    let empty = Record::of(SOURCE)
        .checked(json!({"subject": "height of the tower"}), &[(ATLAS, height("330"), "unrelated")]);
    cases
        .shows(
            SourceSupported,
            "says-nothing",
            "A source gains nothing by stating nothing.",
            empty.has_accuracy(1, 2),
        )
        .by_convention();
    let wide = Record::of(SOURCE)
        .checked(height("9007199254740993"), &[(ATLAS, height("9007199254740992"), "contradicts")]);
    cases
        .shows(
            SourceContradicted,
            "exact",
            "Numbers are not rounded to doubles.",
            wide.has_accuracy(1, 3),
        )
        .by_convention();
}

fn counting(cases: &mut Cases) {
    cases.shows(
        SourcePrior,
        "no-record",
        "A site starts at a half.",
        Record::of(SOURCE).has_accuracy(1, 2),
    );
    let mixed = [("ann", true), ("bob", true), ("cem", true), ("dov", false)]
        .into_iter()
        .fold(Record::of(SOURCE), |record, (reporter, right)| {
            record.reported(reporter, right, START)
        });
    cases.shows(
        SourcePrior,
        "three-to-one",
        "Three right and one wrong make 2/3.",
        mixed.has_accuracy(2, 3),
    );

    let agrees =
        [(ATLAS, height("330"), "supports"), ("https://example.org/2", height("330"), "supports")];
    let again = Record::of(SOURCE).checked(height("330"), &agrees).checked(height("330"), &agrees);
    cases.shows(
        SourceOneFinding,
        "again",
        "Two pages, checked twice, count once.",
        again.has_accuracy(2, 3),
    );
    let split = [("https://example.org/2", height("300"), "contradicts"), agrees[0].clone()];
    let split = Record::of(SOURCE).checked(height("330"), &split);
    cases.shows(
        SourceOneFinding,
        "split",
        "A site of two minds contradicts.",
        split.has_accuracy(1, 3),
    );

    let retracted = [(true, 0), (false, 2), (true, 1)]
        .into_iter()
        .fold(Record::of(SOURCE), |record, (right, later)| {
            record.reported("ann", right, START + later)
        });
    cases.shows(
        SourceLatestReport,
        "retracted",
        "A reporter's latest word is its only one.",
        retracted.has_accuracy(1, 3),
    );
}
