//! JUnit XML. It is red exactly when the run's exit status is not 0.

use anp_reference::Capability;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::words;
use crate::run::outcome::{Outcome, Verdict};
use crate::run::report::Report;

pub(super) fn document(report: &Report<'_>) -> anyhow::Result<String> {
    let of_capability = |capability: &Capability| {
        let verdicts = report.cases.iter().filter(|verdict| verdict.case.capability == *capability);
        let mut suite = TestSuite::new(capability.name());
        suite.add_test_cases(verdicts.map(|verdict| case(report, verdict)));
        (!suite.test_cases.is_empty()).then_some(suite)
    };
    let mut document = quick_junit::Report::new("anp-conform");
    document
        .add_test_suite(about(report))
        .add_test_suites(Capability::ALL.iter().filter_map(of_capability));
    // junit-10.xsd allows this count on a suite, but not on the root, where it comes first.
    Ok(document.to_string()?.replacen(&format!(r#" skipped="{}""#, document.skipped), "", 1))
}

/// What was run, and whatever fails the run without being a case.
fn about(report: &Report<'_>) -> TestSuite {
    let mut suite = TestSuite::new("run");
    let facts =
        words::provenance(report).into_iter().chain([("Level", report.standing.level.into())]);
    let facts = facts.chain(words::warnings(report).map(|warning| ("Warning", warning))).chain(
        report.untestable.iter().map(|requirement| ("Untestable", words::untestable(requirement))),
    );
    suite.add_properties(
        facts.map(|(name, fact)| (name.to_lowercase().replace(',', "").replace(' ', "_"), fact)),
    );

    let ending = words::shortfall(report).map(|why| ("the run as a whole".into(), why));
    let complaints =
        report.complaints().into_iter().map(|(subject, why)| (format!("baseline {subject}"), why));
    for (name, why) in ending.into_iter().chain(complaints) {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status.set_message(why);
        suite.add_test_case(TestCase::new(name, status));
    }
    suite
}

fn case(report: &Report<'_>, verdict @ Verdict { case, outcome, .. }: &Verdict<'_>) -> TestCase {
    let mut status = match outcome {
        Outcome::Pass => TestCaseStatus::success(),
        _ if !report.counts(verdict) => TestCaseStatus::skipped(),
        Outcome::Fail => TestCaseStatus::non_success(NonSuccessKind::Failure),
        _ => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    status.set_message(outcome.to_string());
    if outcome.is_failure() {
        let headline = words::excuse(report, verdict)
            .unwrap_or_else(|| format!("{} ({})", case.summary, words::grounds(case)));
        let description =
            format!("{}\nrerun: {}", words::difference(verdict), words::rerun(report, case));
        status.set_message(headline).set_type(outcome.to_string()).set_description(description);
    }
    let mut test = TestCase::new(&case.id, status);
    test.set_classname(case.capability.name());
    test
}
