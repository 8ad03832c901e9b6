//! The suite's own scenario files, embedded.

use std::collections::HashMap;
use std::sync::LazyLock;

use anp_reference::Tier;
use include_dir::{Dir, include_dir};

use crate::case::WITH;
pub use crate::scenario::Signing;
use crate::scenario::vary::Variation;
use crate::{Case, Mistake, Scenario};

static FOLDER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

/// The one file that is generated. It is outside the folders, and has no golden cases.
const TRACES: &str = "traces.yaml";
/// The repaired protocol's own stories, which have none either.
pub(crate) const REPAIRED: &str = "repaired.yaml";
/// Nor have those for a contract that holds real tokens.
pub(crate) const TOKENS: &str = "tokens.yaml";
/// Nor those in which an agent has a part, though they have variations.
pub(crate) const ACTING: [&str; 3] = ["acting.yaml", "duties.yaml", "refusals.yaml"];
/// Nor those in which agents deal with each other.
pub(crate) const INTEROP: &str = "interop.yaml";

pub(crate) fn text(name: &str) -> &'static str {
    FOLDER.get_file(name).and_then(|file| file.contents_utf8()).unwrap_or_default()
}

/// Every file's path within `scenarios/`, and its text.
pub fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
    let files = FOLDER.dirs().flat_map(Dir::files).chain(FOLDER.files());
    files.filter_map(|file| Some((file.path().to_str()?, file.contents_utf8()?)))
}

/// The scenario behind a golden case, a variation or a trace, if it is a story.
pub fn scenario(id: &str) -> Option<Scenario> {
    for (start, name) in [
        ("trace/", TRACES),
        ("repair/", REPAIRED),
        ("bare/repair/", REPAIRED),
        ("bare/token/", TOKENS),
    ] {
        if id.starts_with(start) {
            return Scenario::read_all(text(name)).ok()?.into_iter().find(|story| story.id() == id);
        }
    }
    if let Some(story) = id.strip_suffix("/emptied") {
        return golden_story(story)?.emptied();
    }
    match id.split_once(WITH) {
        Some((story, names)) => golden_story(story)?.varied(&Variation::named(names.split('/'))?),
        None => golden_story(id).cloned(),
    }
}

pub(crate) fn golden_story(id: &str) -> Option<&'static Scenario> {
    static STORIES: LazyLock<HashMap<String, Scenario>> = LazyLock::new(|| {
        let texts = files()
            .filter(|(path, _)| ![TRACES, REPAIRED, TOKENS, INTEROP].contains(path))
            .map(|(_, text)| text);
        let stories = texts.flat_map(Scenario::read_all).flatten();
        stories.map(|story| (story.id().into(), story.unplaced())).collect()
    });
    STORIES.get(id)
}

/// The golden cases that one file states.
pub fn golden_cases(text: &str) -> Result<Vec<Case>, Mistake> {
    let scenarios = Scenario::read_all(text)?;
    scenarios.iter().try_for_each(Scenario::require_rule)?;
    Scenario::into_cases(scenarios, "")
}

/// The stored traces. Each is signed only when it is run.
pub fn traces() -> Result<Vec<Case>, Mistake> {
    trace_cases(text(TRACES), Signing::OnDemand)
}

/// They take the reference's word, so they never count toward a level.
pub fn trace_cases(text: &str, signing: Signing) -> Result<Vec<Case>, Mistake> {
    let cases = Scenario::cases(Scenario::read_all(text)?, "", signing)?;
    Ok(cases
        .into_iter()
        .map(|case| Case { tier: Tier::Convention, derived: true, ..case })
        .collect())
}
