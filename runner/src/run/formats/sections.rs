//! What each section of the specification is about.

use crate::terminal::cited;

const TITLES: [(&str, &str); 32] = [
    ("5.1", "DIDs and keys"),
    ("5.2", "Credentials"),
    ("5.3", "Mandates"),
    ("5.4", "Trusting third parties"),
    ("6.1", "The envelope"),
    ("6.2", "Anchors"),
    ("6.2.1", "Directives"),
    ("6.3", "Canonical forms"),
    ("6.4", "Availability"),
    ("6.5", "Suites and status"),
    ("6.6", "Commitments"),
    ("7.2", "Contracting's Objects"),
    ("7.3", "Terms"),
    ("7.4", "An agreement's states"),
    ("7.5", "Determinism"),
    ("8.1", "Observed and relayed"),
    ("8.2", "Attestations"),
    ("8.3", "Quorums"),
    ("8.4", "Weighing a report"),
    ("8.5", "Provenance"),
    ("8.6", "Revocation"),
    ("8.7", "An attestation's states"),
    ("9.2", "The dispute clause"),
    ("9.3", "A dispute's Objects"),
    ("9.4", "Asserts, disputes and rulings"),
    ("10.1", "The contract"),
    ("10.2", "Assets"),
    ("10.3", "Bonds and fees"),
    ("11", "Security"),
    ("12", "Erasure"),
    ("13.1", "Ledger requirements"),
    ("A", "The schema registry"),
];

/// "§7.3 Terms". The second draft's sections are words already.
pub(super) fn titled(section: &str) -> String {
    match TITLES.iter().find(|(number, _)| *number == section) {
        Some((_, title)) => format!("{} {title}", cited(section)),
        None if section.is_empty() => "scenarios".into(),
        None => cited(section),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_section_that_has_a_case_has_a_title() {
        for case in anp_vectors::TestSuite::embedded().unwrap().cases() {
            assert!(titled(&case.section).contains(' '), "{}", case.section);
        }
    }
}
