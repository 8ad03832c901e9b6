//! From a file to its scenarios.

use std::collections::HashSet;
use std::sync::Arc;

use anp_reference::{Duration, Rule, Tier};
use serde::Deserialize;
use serde_json::Value;

use super::check::{self, check};
use super::expand::{self, Allowance, Side};
use super::format::{Audience, Expected, Several, Step, ThreadEnding};
use super::mistake::{Mistake, Result};
use super::vary::Variation;
use super::yaml::{Content, Node};
use super::{FORMAT, Heading, Scenario};

const SECOND: Duration = Duration::seconds(1);

/// How far a pair of stories keeps from the edge of a window.
#[derive(Clone, Copy)]
struct Margin {
    suffix: &'static str,
    before: Duration,
    after: Duration,
}

/// To either side of the edge, the story's own tier holds. The edge itself rests on our convention
/// that windows are half-open.
const MARGINS: [Margin; 3] = [
    Margin { suffix: "", before: Duration::seconds(60), after: Duration::seconds(60) },
    Margin { suffix: "-on-the-edge", before: SECOND, after: Duration::seconds(0) },
    Margin { suffix: "-by-a-second", before: SECOND, after: SECOND },
];

/// The keys of a story that are about its cases.
#[derive(Deserialize)]
struct Written {
    #[serde(default)]
    id: String,
    #[serde(default)]
    also: Vec<String>,
    #[serde(default)]
    except: Several<String>,
    tier: Option<Tier>,
    contract_tier: Option<Tier>,
    to: Option<String>,
}

pub(super) fn read(text: &str) -> Result<Vec<Scenario>> {
    let mut file = Node::parse(text)?;
    require_format(&mut file)?;
    file.take("shared");
    let stories = match file.take("stories") {
        None => vec![file],
        Some(Node { content: Content::List(stories), .. }) if !stories.is_empty() => {
            if let Some(stray) = file.members().iter().find(|member| member.key != "$schema") {
                let known = ["format", "shared", "stories"];
                return Err(Mistake::unknown("key", &stray.key, known).at(stray.place));
            }
            stories
        }
        Some(other) => return Err(other.mistake("expected a list of stories")),
    };

    let (mut scenarios, mut ids, allowance) = (Vec::new(), HashSet::new(), &mut Allowance::new());
    for story in stories {
        for row in expand::rows(story, allowance)? {
            for scenario in tellings(&row, allowance)? {
                if !ids.insert(scenario.heading.id.clone()) {
                    return Err(row.find(["id"]).mistake("each story needs an id of its own"));
                }
                scenarios.push(scenario);
            }
        }
    }
    Ok(scenarios)
}

fn require_format(file: &mut Node) -> Result<()> {
    let Some(format) = file.take("format") else {
        return Err(file.mistake(format!("a scenario file starts with `format: {FORMAT}`")));
    };
    match format.to_json() {
        known if known == FORMAT => Ok(()),
        Value::String(_) => Err(format.mistake(format!("write `format: {FORMAT}`, unquoted"))),
        other => Err(format
            .mistake(format!("it is in format {other}, and this release reads format {FORMAT}"))),
    }
}

/// One story for each audience, margin and side. A twin comes just before its faulty story.
fn tellings(story: &Node, allowance: &mut Allowance) -> Result<Vec<Scenario>> {
    let audiences: &[_] = match story.get("to").and_then(Node::text) {
        Some("both") => &[Audience::Verifier, Audience::Contract],
        Some("contract") => &[Audience::Contract],
        _ => &[Audience::Verifier],
    };
    let mut scenarios = Vec::new();
    for margin in MARGINS {
        let mut has_window = false;
        for &to in audiences {
            let mut tell = |side| telling(allowance.copy(story)?, to, side, margin);
            let (mut faulty, is_at_an_edge) = tell(Side::Faulty)?;
            has_window = is_at_an_edge;
            if margin.after == Duration::seconds(0) {
                faulty.heading.tier = Some(Tier::Convention);
            }
            if expand::has_fault(story) {
                let (twin, _) = tell(Side::Twin)?;
                scenarios.push(paired(twin, &mut faulty).ok_or_else(|| {
                    story.mistake("it is no different from its twin: say what is `faulty`")
                })?);
            }
            scenarios.push(faulty);
        }
        if !has_window {
            break;
        }
    }
    Ok(scenarios)
}

fn paired(mut twin: Scenario, faulty: &mut Scenario) -> Option<Scenario> {
    let unjudged = |scenario: &Scenario| {
        let steps = scenario.steps.iter().map(|step| Step {
            counts: None,
            is_at_issue: false,
            ..step.clone()
        });
        let (ends, heading, source) = Default::default();
        Scenario { steps: steps.collect(), ends, heading, source, ..scenario.clone() }
    };
    if unjudged(&twin) == unjudged(faulty) {
        return None;
    }
    let id = &faulty.heading.id;
    (twin.heading.id, twin.summary) = match id.as_str() {
        "" => ("twin".into(), "The valid twin.".into()),
        id => (format!("{id}/twin"), format!("The valid twin of {id}.")),
    };
    twin.heading.tier = faulty.heading.tier;
    faulty.heading.twin = Some(twin.heading.id.clone());
    Some(twin)
}

/// Also says whether a step is at the edge of a window.
fn telling(mut story: Node, to: Audience, side: Side, margin: Margin) -> Result<(Scenario, bool)> {
    expand::take_side(&mut story, side)?;
    for list in ["steps", "credentials"] {
        if let Some(list) = story.get_mut(list) {
            expand::flatten(list);
        }
    }
    let mut json = story.to_json();
    check(&story, &json)?;
    let written: Written = typed(&json, &story)?;
    let marks = without_marks(&mut json);
    let mut scenario: Scenario = typed(&json, &story)?;
    scenario.to = to;
    scenario.heading = heading(&written, to, margin, &story)?;
    if to == Audience::Contract && written.to.as_deref() == Some("both") {
        for ending in &mut scenario.ends.0 {
            ending.first_thread = ThreadEnding::default();
            ending.threads.clear();
            ending.warns.clear();
        }
    }

    let (mut has_window, mut has_fault) = (false, false);
    for (index, (step, marks)) in scenario.steps.iter_mut().zip(marks).enumerate() {
        let node = story.find(["steps", &index.to_string()]);
        if marks.is_at_issue && side == Side::Faulty {
            if std::mem::replace(&mut has_fault, true) {
                return Err(node.mistake("only one step is at issue; say `counts: false` here"));
            }
            (step.counts, step.is_at_issue) = (Some(Expected::Is(false)), true);
        }
        if let Some(opens) = marks.window_opens {
            has_window = true;
            let is_before = opens == (side == Side::Faulty);
            step.is_a_second_early =
                (margin.before == margin.after && margin.after == SECOND).then_some(is_before);
            shift(step, margin, is_before).ok_or_else(|| {
                node.mistake("`window` needs `at`, or `after` of a minute or more")
            })?;
        }
    }
    scenario.source = Some(Arc::new(story));
    Ok((scenario, has_window))
}

fn typed<'a, T: Deserialize<'a>>(json: &'a Value, story: &Node) -> Result<T> {
    serde_path_to_error::deserialize(json).map_err(|error| {
        let path = error.path().iter().map(|key| key.to_string().replace(['[', ']'], ""));
        story.find(path).mistake(error.inner())
    })
}

/// What a step says of the pair of stories that it is in.
struct Marks {
    is_at_issue: bool,
    window_opens: Option<bool>,
}

/// Leaves what a plain scenario has.
fn without_marks(json: &mut Value) -> Vec<Marks> {
    let Some(members) = json.as_object_mut() else { return Vec::new() };
    for key in ["$schema", "id", "also", "except", "tier", "contract_tier", "to"] {
        members.remove(key);
    }
    members.insert("format".into(), FORMAT.into());
    let steps = members.get_mut("steps").and_then(Value::as_array_mut).into_iter().flatten();
    let marks = steps.filter_map(Value::as_object_mut).map(|step| Marks {
        is_at_issue: step.remove("at_issue") == Some(true.into()),
        window_opens: step.remove("window").map(|edge| edge == "opens"),
    });
    marks.collect()
}

fn shift(step: &mut Step, Margin { before, after, .. }: Margin, is_before: bool) -> Option<()> {
    let moved = |time| if is_before { time - before } else { time + after };
    match (step.at, step.after) {
        (Some(at), None) => step.at = Some(moved(at)),
        (_, Some(wait)) if wait >= before => {
            let epoch = anp_reference::Time::EPOCH;
            step.after = Some(moved(epoch + wait) - epoch);
        }
        _ => return None,
    }
    Some(())
}

fn heading(written: &Written, to: Audience, margin: Margin, story: &Node) -> Result<Heading> {
    let Written { id, also, tier, contract_tier, except, .. } = written;
    let dimensions = Vec::from_iter(Variation::all().map(|it| it.dimension.to_lowercase()));
    let known = || Variation::all().map(|it| it.name).chain(dimensions.iter().map(String::as_str));
    if let Some(word) = except.0.iter().find(|word| known().all(|known| known != *word)) {
        return Err(Mistake::unknown("variation", word, known()).at(story.find(["except"]).place));
    }
    let starts_id = |rule: &&Rule| id.strip_prefix(rule.id()).is_some_and(|it| it.starts_with('/'));
    let mut rules = Vec::from_iter(Rule::ALL.iter().chain(Rule::REPAIRS).find(starts_id).copied());
    for (index, name) in also.iter().enumerate() {
        let place = story.find(["also", &index.to_string()]).place;
        rules.push(check::rule(name).map_err(|mistake| mistake.at(place))?);
    }
    let (prefix, tier) = match to {
        Audience::Verifier => ("", *tier),
        Audience::Contract => ("bare/", contract_tier.or(*tier)),
    };
    let id = format!("{prefix}{id}{}", margin.suffix).replace("/-", "/");
    Ok(Heading {
        id: id.trim_matches(['/', '-']).into(),
        rules,
        tier,
        twin: None,
        except: except.0.clone(),
    })
}
