//! Cases in files of their own, for `run --cases`: those that `fuzz` saves, and scenarios.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{ffi::OsStr, fs};

use anp_reference::json as strict;
use anp_vectors::{Case, Scenario, TestSuite};
use anyhow::{Context, ensure};
use serde_json::{Value, json};
use walkdir::{DirEntry, WalkDir};

use crate::terminal::plain;
use crate::{acting, files, play};

/// The version of a saved case's format.
const FORMAT: u32 = 1;

/// Saves `case` in `folder`, with an account of the `finding` that it came from.
pub(crate) fn write(folder: &Path, case: &Case, finding: Value) -> anyhow::Result<PathBuf> {
    let path = folder.join(case.id.trim_start_matches("fuzz/").replace('/', "-") + ".json");
    let mut saved = json!(case);
    let members = [("format".into(), FORMAT.into()), ("finding".into(), finding)];
    saved.as_object_mut().into_iter().for_each(|saved| saved.extend(members.clone()));
    fs::create_dir_all(folder)
        .and_then(|()| fs::write(&path, format!("{saved:#}\n")))
        .with_context(|| format!("cannot save {}", path.display()))?;
    Ok(path)
}

/// Adds the cases of every file in `folder` and its subfolders to `suite`, in the order of their names.
pub(super) fn add_to(suite: &mut TestSuite, folder: &Path) -> anyhow::Result<()> {
    let cannot_read = || format!("cannot read the folder {}", folder.display());
    // A campaign with no findings leaves its folder so.
    let is_empty = fs::read_dir(folder).with_context(cannot_read)?.next().is_none();
    // Editors and archivers leave hidden files beside the ones that they touch.
    let is_shown = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();

    let mut ids: HashSet<_> = suite.cases().iter().map(|case| case.id.clone()).collect();
    let known = ids.len();
    for entry in walk.into_iter().filter_entry(is_shown) {
        let path = entry.with_context(cannot_read)?.into_path();
        let cases = match files::extension(&path).as_str() {
            _ if path.is_dir() => continue,
            "yaml" | "yml" => scenarios(&path, folder)?,
            "json" if is_scenario(&path)? => scenarios(&path, folder)?,
            "json" => vec![read(&path)?],
            _ => continue,
        };
        for Case { id, twin, .. } in &cases {
            let has_twin = twin.as_ref().is_none_or(|twin| ids.contains(twin));
            ensure!(
                has_twin,
                "{}: its twin is in neither the suite nor an earlier file",
                path.display()
            );
            ensure!(ids.insert(id.clone()), "{}: another case has the id {id}", path.display());
        }
        suite.extend(cases);
    }
    ensure!(ids.len() > known || is_empty, "{} holds no .json or .yaml file", folder.display());
    Ok(())
}

/// JSON is YAML too. A saved case has a method.
fn is_scenario(path: &Path) -> anyhow::Result<bool> {
    let bytes = files::read(path)?;
    let json = files::text(&bytes).ok().and_then(|text| strict::parse(text.as_bytes()).ok());
    let has = |member| json.as_ref().is_some_and(|json| json.get(member).is_some());
    Ok(!has("method") && !has("params") && (has("steps") || has("stories")))
}

/// Their ids begin with the file's path within `folder`.
fn scenarios(path: &Path, folder: &Path) -> anyhow::Result<Vec<Case>> {
    let prefix = format!("scenario/{}", id_of(path.strip_prefix(folder)?));
    let stories = play::read(path)?;
    let acted =
        stories.iter().filter(|story| !story.acted().is_empty()).try_for_each(acting::try_out);
    let cases = acted.and_then(|()| Scenario::into_cases(stories, &prefix));
    let mut cases = cases.map_err(|mistake| play::in_file(path, &mistake))?;
    for case in &mut cases {
        case.summary = plain(if case.summary.is_empty() {
            path.display().to_string()
        } else {
            case.summary.clone()
        });
    }
    Ok(cases)
}

/// A file's path as part of an id, without its extension.
pub(super) fn id_of(path: &Path) -> String {
    let spelt = |c: char| match c {
        'a'..='z' | '0'..='9' => c.into(),
        _ if c.is_ascii() => "-".into(),
        _ => format!("u{:x}", u32::from(c)),
    };
    let part =
        |part: &OsStr| String::from_iter(part.to_string_lossy().to_lowercase().chars().map(spelt));
    Vec::from_iter(path.with_extension("").iter().map(part)).join("/")
}

pub(crate) fn read(path: &Path) -> anyhow::Result<Case> {
    parse(&files::read(path)?).with_context(|| format!("{} is not a saved case", path.display()))
}

fn parse(bytes: &[u8]) -> anyhow::Result<Case> {
    let saved = strict::parse(files::text(bytes)?.as_bytes())
        .map_err(|refusal| anyhow::anyhow!(refusal.detail()))?;
    files::require_format(&saved, FORMAT)?;
    let mut case: Case = serde_path_to_error::deserialize(saved)?;
    let is_plain = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'/' | b'-');
    ensure!(
        !case.id.is_empty() && case.id.bytes().all(is_plain),
        "an id is made of a-z, 0-9, / and -"
    );
    ensure!(
        case.expect.as_object().is_some_and(|members| !members.is_empty()),
        "it expects nothing"
    );
    // Whatever the file says, it cannot count toward a level or write to the terminal.
    case.derived = true;
    case.summary = plain(&case.summary);
    Ok(case)
}
