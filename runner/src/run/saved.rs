//! Cases in files of their own, as `fuzz` saves them and `run --cases` reads them.

use std::fs;
use std::path::{Path, PathBuf};

use anp_reference::json as strict;
use anp_vectors::{Case, TestSuite};
use anyhow::{Context, ensure};
use serde_json::{Value, json};

use crate::files;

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

/// Adds every `.json` file in `folder` to `suite`, in the order of their names. Gives their number.
pub(super) fn add_to(suite: &mut TestSuite, folder: &Path) -> anyhow::Result<usize> {
    let entries =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        entries.with_context(|| format!("cannot read the folder {}", folder.display()))?;
    // Editors and archivers leave hidden files beside the ones that they touch.
    let is_hidden = |path: &Path| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    paths.retain(|path| {
        !is_hidden(path) && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"))
    });
    paths.sort();
    ensure!(!paths.is_empty(), "{} holds no .json file", folder.display());

    for path in &paths {
        let case = read(&files::read(path)?)
            .with_context(|| format!("{} is not a saved case", path.display()))?;
        ensure!(
            suite.case(&case.id).is_none(),
            "{}: another case has the id {}",
            path.display(),
            case.id
        );
        let twin = case.twin.as_ref().filter(|twin| suite.case(twin).is_none());
        ensure!(
            twin.is_none(),
            "{}: its twin is in neither the suite nor an earlier file",
            path.display()
        );
        suite.extend(vec![case]);
    }
    Ok(paths.len())
}

fn read(bytes: &[u8]) -> anyhow::Result<Case> {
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
    case.summary = crate::terminal::plain(&case.summary);
    Ok(case)
}
