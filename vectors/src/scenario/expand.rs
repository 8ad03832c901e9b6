//! From one story as it is written to the many that it stands for: a row of its table at a time,
//! and with its fault or without.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::mistake::{Mistake, Result};
use super::yaml::{Content, Member, Node};

/// A file stands for at most this many keys and values, with 16 bytes of text counted as one.
const MAX_WEIGHT: usize = 2_000_000;

/// What is left of the limit on a file's expansion.
pub(super) struct Allowance(usize);

impl Allowance {
    pub(super) fn new() -> Self {
        Self(MAX_WEIGHT)
    }

    pub(super) fn copy(&mut self, node: &Node) -> Result<Node> {
        let over = || format!("its stories are over the limit of {MAX_WEIGHT} keys and values");
        self.0 = self.0.checked_sub(weight(node)).ok_or_else(|| node.mistake(over()))?;
        Ok(node.clone())
    }
}

fn weight(node: &Node) -> usize {
    let keys: usize = node.members().iter().map(|member| 1 + member.key.len() / 16).sum();
    1 + node.text().map_or(0, str::len) / 16 + keys + node.children().map(weight).sum::<usize>()
}

/// The story once for each row of its `table`, or for each combination of rows of its `tables`.
pub(super) fn rows(mut story: Node, allowance: &mut Allowance) -> Result<Vec<Node>> {
    let mut tables = Vec::from_iter(story.take("table"));
    if let Some(several) = story.take("tables") {
        tables.extend(filled(&several, "a list of tables")?.iter().cloned());
    }
    let mut stories = vec![story];
    let mut columns = HashSet::new();
    for table in &tables {
        let rows = filled(table, "a list of rows")?;
        let own: HashSet<_> = rows.iter().flat_map(Node::members).map(|cell| &*cell.key).collect();
        let (mut expanded, mut used) = (Vec::new(), HashSet::new());
        for story in &stories {
            for row in rows {
                if row.members().is_empty() {
                    return Err(row.mistake("expected a row, such as {name: late}"));
                }
                let cells = row.members().iter().map(|cell| (&*cell.key, &cell.value)).collect();
                let mut story = allowance.copy(story)?;
                Row { cells, columns: &own, used: &mut used, allowance }.fill(&mut story)?;
                expanded.push(story);
            }
        }
        if let Some(cell) = rows.iter().flat_map(Node::members).find(|it| !used.contains(&it.key)) {
            return Err(Mistake::new(format!("the story has no <{}>", cell.key)).at(cell.place));
        }
        stories = expanded;
        columns.extend(own);
    }
    if !tables.is_empty() {
        stories.iter().try_for_each(|story| require_no_blank(story, &columns))?;
    }
    Ok(stories)
}

fn filled<'a>(list: &'a Node, what: &str) -> Result<&'a [Node]> {
    match list.items() {
        [] => Err(list.mistake(format!("expected {what}"))),
        items => Ok(items),
    }
}

struct Row<'a> {
    cells: HashMap<&'a str, &'a Node>,
    /// Those of every row of its table.
    columns: &'a HashSet<&'a str>,
    used: &'a mut HashSet<String>,
    allowance: &'a mut Allowance,
}

impl Row<'_> {
    /// Puts cells in place of `<column>`. Gives false if `node` stands for a cell that is left out.
    fn fill(&mut self, node: &mut Node) -> Result<bool> {
        if let Some(column) = node.text().and_then(blank).filter(|it| self.columns.contains(it)) {
            self.used.insert(column.into());
            let Some(cell) = self.cells.get(column) else { return Ok(false) };
            *node = self.allowance.copy(cell)?;
            return Ok(true);
        }
        match &mut node.content {
            Content::Scalar(Value::String(text)) => *text = self.spell_out(text)?,
            Content::Scalar(_) => {}
            Content::List(items) => {
                for mut item in std::mem::take(items) {
                    if self.fill(&mut item)? {
                        items.push(item);
                    }
                }
            }
            Content::Mapping(members) => {
                for mut member in std::mem::take(members) {
                    member.key = self.spell_out(&member.key)?;
                    if self.fill(&mut member.value)? {
                        members.push(member);
                    }
                }
            }
        }
        Ok(true)
    }

    fn spell_out(&mut self, text: &str) -> Result<String> {
        let mut parts = text.split('<');
        let mut spelt = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let Some((column, rest)) =
                part.split_once('>').filter(|(column, _)| self.columns.contains(column))
            else {
                spelt.extend(["<", part]);
                continue;
            };
            self.used.insert(column.into());
            if let Some(cell) = self.cells.get(column) {
                match self.allowance.copy(cell)?.content {
                    Content::Scalar(Value::String(word)) => spelt += &word,
                    Content::Scalar(other) => spelt += &other.to_string(),
                    _ => return Err(cell.mistake(format!("<{column}> stands within text"))),
                }
            }
            spelt += rest;
        }
        Ok(spelt)
    }
}

fn blank(text: &str) -> Option<&str> {
    text.strip_prefix('<')?.strip_suffix('>').filter(|column| !column.contains(['<', ' ']))
}

fn require_no_blank(node: &Node, columns: &HashSet<&str>) -> Result<()> {
    match node.text().and_then(blank) {
        Some(column) => {
            Err(Mistake::unknown("column", column, columns.iter().copied()).at(node.place))
        }
        None => node.children().try_for_each(|child| require_no_blank(child, columns)),
    }
}

/// Which of a pair of stories is being told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Twin,
    Faulty,
}

/// Whether the story is a pair.
pub(super) fn has_fault(node: &Node) -> bool {
    let is_marker = |key: &str| matches!(key, "faulty" | "only" | "at_issue" | "window");
    // `window` is also a member of a mandate, where it is a duration.
    let marks = |Member { key, value, .. }: &Member| {
        is_marker(key) && !(key == "window" && value.text().is_some_and(|it| it.starts_with('P')))
    };
    node.members().iter().any(marks) || node.children().any(has_fault)
}

/// Lets each `faulty` take effect or drops it, and drops what is `only` for the other side.
pub(super) fn take_side(node: &mut Node, side: Side) -> Result<()> {
    if let Some(faulty) = node.take("faulty") {
        let Content::Mapping(changes) = faulty.content else {
            return Err(faulty.mistake("expected the members that differ, such as {of: offer}"));
        };
        if let (Side::Faulty, Content::Mapping(members)) = (side, &mut node.content) {
            replace(members, changes);
        }
    }
    match &mut node.content {
        Content::Scalar(_) => {}
        Content::Mapping(members) => {
            members.iter_mut().try_for_each(|member| take_side(&mut member.value, side))?;
        }
        Content::List(items) => {
            for mut item in std::mem::take(items) {
                if only(&mut item)?.is_none_or(|only| only == side) {
                    take_side(&mut item, side)?;
                    items.push(item);
                }
            }
        }
    }
    Ok(())
}

/// A null takes a member out. If there is none it stays, to take effect in a merge patch.
fn replace(members: &mut Vec<Member>, changes: Vec<Member>) {
    let present: HashSet<_> = members.iter().map(|member| member.key.clone()).collect();
    let changed: HashSet<_> = changes.iter().map(|change| &change.key).collect();
    members.retain(|member| !changed.contains(&member.key));
    let removes = |change: &Member| {
        change.value.scalar() == Some(&Value::Null) && present.contains(&change.key)
    };
    members.extend(changes.into_iter().filter(|change| !removes(change)));
}

fn only(item: &mut Node) -> Result<Option<Side>> {
    let Some(only) = item.take("only") else { return Ok(None) };
    match only.text().unwrap_or_default() {
        "twin" => Ok(Some(Side::Twin)),
        "faulty" => Ok(Some(Side::Faulty)),
        other => Err(Mistake::unknown("side", other, ["twin", "faulty"]).at(only.place)),
    }
}

/// Puts the items of each inner list in its place, so that an alias can stand for several.
pub(super) fn flatten(list: &mut Node) {
    let Content::List(items) = &mut list.content else { return };
    for mut item in std::mem::take(items) {
        flatten(&mut item);
        match item.content {
            Content::List(inner) => items.extend(inner),
            _ => items.push(item),
        }
    }
}
