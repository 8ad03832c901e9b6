//! The failures that a team knows of, each with its reason. They do not fail a run, and earn nothing.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io::Write};

use anp_vectors::{Case, acting};
use anyhow::{Context, ensure};
use globset::{Glob, GlobMatcher};
use serde::{Deserialize, Serialize};
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, value};

use super::outcome::{Outcome, Verdict};
use super::report::Report;
use crate::terminal::{self, clipped, plain};
use crate::{files, typed};

/// The version of the file's format.
const FORMAT: i64 = 1;

pub(crate) const NEW_FILE: &str =
    "# Known failures, for `anp-conform run --baseline`. An id may be a glob.\nformat = 1\n";

pub(crate) struct Baseline(Vec<(Entry, GlobMatcher)>);

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry {
    id: String,
    reason: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: i64,
    #[serde(default)]
    failure: Vec<Entry>,
}

/// How a run bore a baseline out.
#[derive(Serialize, Deserialize)]
pub(super) struct Comparison {
    pub(super) entries: Vec<Entry>,
    /// Cases that an entry matches, and that pass.
    pub(super) unexpected_passes: Vec<String>,
    /// Entries that match no case which the adapter supports.
    pub(super) unmatched: Vec<String>,
}

impl Baseline {
    pub(crate) fn read(path: &Path) -> anyhow::Result<Self> {
        let bytes = files::read(path)?;
        files::text(&bytes).and_then(|text| Self::parse(&text)).with_context(|| not_valid(path))
    }

    fn parse(text: &str) -> anyhow::Result<Self> {
        let File { format, failure } = toml_edit::de::from_str(text)?;
        ensure!(
            format == FORMAT,
            "it is in format {format}, and this release reads format {FORMAT}"
        );
        Self::of(failure)
    }

    pub(super) fn of(entries: Vec<Entry>) -> anyhow::Result<Self> {
        let compile = |entry: Entry| {
            ensure!(!entry.reason.trim().is_empty(), "{} has an empty reason", entry.id);
            let matcher = Glob::new(&with_its_scenario(&entry.id))?.compile_matcher();
            Ok((entry, matcher))
        };
        entries.into_iter().map(compile).collect::<anyhow::Result<_>>().map(Self)
    }

    pub(crate) fn reason_for(&self, id: &str) -> Option<&str> {
        self.0
            .iter()
            .find(|(_, matcher)| matcher.is_match(id))
            .map(|(entry, _)| entry.reason.as_str())
    }

    /// An entry for a case excuses its variations too.
    pub(super) fn excuse(&self, case: &Case) -> Option<&str> {
        self.reason_for(&case.id).or_else(|| self.reason_for(case.varies()?))
    }

    pub(super) fn compare(&self, report: &Report<'_>) -> Comparison {
        let passes = passes(report);
        let is_surprise = |verdict: &&Verdict<'_>| {
            passes.contains(verdict.case.id.as_str()) && self.reason_for(&verdict.case.id).is_some()
        };
        let unmatched =
            self.0.iter().filter(|(entry, matcher)| matches_nothing(entry, matcher, report));
        Comparison {
            entries: self.0.iter().map(|(entry, _)| entry.clone()).collect(),
            unexpected_passes: report
                .cases
                .iter()
                .filter(is_surprise)
                .map(|verdict| verdict.case.id.clone())
                .collect(),
            unmatched: unmatched.map(|(entry, _)| entry.id.clone()).collect(),
        }
    }
}

/// A glob for `id`. If that names a cause's findings, or one of them, it takes in the scenarios that
/// were saved beside them, whose ids come from their files' names.
fn with_its_scenario(id: &str) -> String {
    let Some(finding) = id.strip_prefix("fuzz/") else { return id.into() };
    let (name, mark) = match finding.strip_suffix("/*") {
        Some(cause) => (cause, format!("-{}", "[0-9a-f]".repeat(8))),
        None => (finding, String::new()),
    };
    match name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '/' | '-')) {
        true => {
            // One that is told to the contract alone ends in `/bare`.
            let story = format!("scenario/{}{mark}", name.replace('/', "-"));
            format!("{{{id},{story},{story}/bare}}")
        }
        false => id.into(),
    }
}

/// The cases whose entries would be stale. A variation that passes says nothing of the others, and a
/// case has not passed while one of its variations fails.
fn passes<'a>(report: &'a Report<'_>) -> HashSet<&'a str> {
    let plain = report.cases.iter().filter(|verdict| verdict.case.varies().is_none());
    let passed = plain.filter(|verdict| verdict.outcome == Outcome::Pass);
    let mut passes: HashSet<_> = passed.map(|verdict| verdict.case.id.as_str()).collect();
    let failed = report.cases.iter().filter(|verdict| verdict.outcome.is_failure());
    for story in failed.filter_map(|verdict| verdict.case.varies()) {
        passes.remove(story);
    }
    passes
}

/// Judged against the whole suite, so that a filtered or sharded run can use the same file.
fn matches_nothing(
    entry: &Entry,
    matcher: &GlobMatcher,
    report @ Report { suite, options, declared, .. }: &Report<'_>,
) -> bool {
    let is_out_of_sight = declared.is_none()
        || (entry.id.starts_with("trace/") && !(options.traces && options.only.is_empty()))
        || (["fuzz/", "scenario/"].iter().any(|it| entry.id.starts_with(it))
            && !options.saved_cases)
        || (entry.id.starts_with(acting::PREFIX)
            && !suite.cases().iter().any(|it| it.id.starts_with(acting::PREFIX)))
        || entry.id.split_once("/with/").is_some_and(|(story, _)| suite.case(story).is_some());
    !is_out_of_sight
        && !suite.cases().iter().any(|case| matcher.is_match(&case.id) && report.supports(case))
}

impl Comparison {
    /// Each way in which the baseline is out of date: its subject, and what to do about it.
    pub(super) fn complaints(&self, report: &Report<'_>) -> Vec<(String, String)> {
        let passes = self
            .unexpected_passes
            .iter()
            .map(|id| (id.clone(), "It passes now. Take it out of the baseline.".into()));
        let ids = || report.suite.cases().iter().map(|case| case.id.as_str());
        let unmatched = self.unmatched.iter().map(|id| {
            let nearest = if ids().any(|known| known == id) {
                String::new()
            } else {
                typed::suggestion(&clipped(id, 200), ids())
            };
            (
                plain(clipped(id, 200)),
                format!("This baseline entry matches no case that the adapter supports{nearest}."),
            )
        });
        passes.chain(unmatched).collect()
    }
}

/// A baseline that is about to be brought up to date.
pub(super) struct Draft {
    path: PathBuf,
    document: DocumentMut,
    before: Baseline,
}

impl Draft {
    /// A file that is there must be a baseline, so that nothing else is overwritten.
    pub(super) fn open(path: &Path) -> anyhow::Result<Self> {
        let bytes = if path.exists() { files::read(path)? } else { Vec::new() };
        let read = || {
            let text = files::text(&bytes)?;
            let text = if text.trim().is_empty() { NEW_FILE } else { &text };
            let (before, document) = (Baseline::parse(text)?, text.parse::<DocumentMut>()?);
            let is_inline =
                document.get("failure").is_some_and(Item::is_array) && !before.0.is_empty();
            ensure!(
                !is_inline,
                "write each entry as a [[failure]] table, so that its comments can be kept"
            );
            anyhow::Ok(Self { path: path.into(), before, document })
        };
        let draft = read().with_context(|| not_valid(path))?;
        files::try_creating(&target(path)).with_context(|| cannot_write(path))?;
        Ok(draft)
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// An entry that the run did not contradict, or saw only part of, stays as it is, with its comments.
    pub(super) fn write(mut self, report: &Report<'_>) -> anyhow::Result<Baseline> {
        let (passed, run) =
            (passes(report), HashSet::<_>::from_iter(report.cases.iter().map(|it| &it.case.id)));
        let is_borne_out = |(entry, matcher): &&(Entry, GlobMatcher)| {
            let passes = passed.iter().any(|id| matcher.is_match(id));
            let is_unrun = |case: &Case| report.supports(case) && !run.contains(&case.id);
            let covers_more = report
                .suite
                .cases()
                .iter()
                .any(|case| is_unrun(case) && matcher.is_match(&case.id));
            let is_mended = entry.id.contains("/with/")
                && report.options.are_whole()
                && !report
                    .cases
                    .iter()
                    .any(|it| it.outcome.is_failure() && matcher.is_match(&it.case.id));
            (!passes || covers_more) && !is_mended && !matches_nothing(entry, matcher, report)
        };
        let kept = Baseline(self.before.0.iter().filter(is_borne_out).cloned().collect());
        let listed =
            self.document.remove("failure").and_then(|item| item.into_array_of_tables().ok());
        let mut tables: ArrayOfTables = listed.unwrap_or_default();
        tables.retain(|table| {
            kept.0
                .iter()
                .any(|(entry, _)| table.get("id").and_then(Item::as_str) == Some(&entry.id))
        });

        let is_new = |verdict: &&Verdict<'_>| {
            verdict.outcome.is_failure() && kept.excuse(verdict.case).is_none()
        };
        let mut listed_now = HashSet::new();
        for Verdict { case, message, outcome, .. } in report.cases.iter().filter(is_new) {
            // One entry for a story, and one that holds whichever of its variations a release runs.
            if !listed_now.insert(case.varies().unwrap_or(&case.id)) {
                continue;
            }
            let id = case.varies().map_or(case.id.clone(), |story| format!("{story}/with/*"));
            let observed = format!(
                "{outcome}: {}",
                message.as_deref().and_then(|message| message.lines().next()).unwrap_or_default()
            );
            let reason = self
                .before
                .reason_for(&case.id)
                .map_or_else(|| plain(clipped(observed, 160)), String::from);
            tables.push(Table::from_iter([("id", value(id)), ("reason", value(reason))]));
        }
        self.document.insert("failure", tables.into());

        let text = self.document.to_string();
        replace(&self.path, &text).with_context(|| cannot_write(&self.path))?;
        for (Entry { id, reason }, _) in self.before.0.iter().filter(|it| !is_borne_out(it)) {
            terminal::warn(format!(
                "the baseline no longer lists {id}, whose reason was: {reason}"
            ));
        }
        Baseline::parse(&text)
    }
}

/// In one step, so that a full disk cannot cost the reasons that people wrote.
fn replace(path: &Path, text: &str) -> std::io::Result<()> {
    let mut file = atomic_write_file::AtomicWriteFile::open(target(path))?;
    file.write_all(text.as_bytes())?;
    file.commit()
}

/// A symbolic link stays one.
fn target(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write the baseline {}", path.display())
}

fn not_valid(path: &Path) -> String {
    format!("{} is not a valid baseline", path.display())
}
