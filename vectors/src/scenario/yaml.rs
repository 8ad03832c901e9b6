//! YAML as a tree that knows where each of its parts was written.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::{Location, Spanned, UserMessageFormatter};

use super::mistake::{Mistake, Result};

const MAX_BYTES: usize = 4 << 20;
const MAX_DEPTH: usize = 32;
const MAX_ALIASES: usize = 10_000;
/// These two count what aliases repeat.
const MAX_NODES: usize = 250_000;
const MAX_SCALAR_BYTES: usize = 2 * MAX_BYTES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) line: u64,
    pub(super) column: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Node {
    pub(super) place: Place,
    pub(super) content: Content,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Content {
    Scalar(Value),
    List(Vec<Node>),
    Mapping(Vec<Member>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Member {
    pub(super) key: String,
    pub(super) place: Place,
    pub(super) value: Node,
}

impl Place {
    pub(super) const START: Self = Self { line: 1, column: 1 };

    fn of(location: Location) -> Self {
        Self { line: location.line().max(1), column: location.column().max(1) }
    }
}

impl Node {
    pub(super) fn parse(text: &str) -> Result<Self> {
        if text.len() > MAX_BYTES {
            return Err(Mistake::new("it is over the limit of 4 MiB").at(Place::START));
        }
        let options = serde_saphyr::options! {
            strict_booleans: true,
            with_snippet: false,
            reject_unsupported_tags: true,
            budget: serde_saphyr::budget! {
                max_depth: MAX_DEPTH,
                flow_nesting_limit: MAX_DEPTH,
                max_aliases: MAX_ALIASES,
                max_nodes: MAX_NODES,
                max_total_scalar_bytes: MAX_SCALAR_BYTES,
                enforce_alias_anchor_ratio: false,
            },
        };
        serde_saphyr::from_str_with_options(text, options).map_err(|error| {
            let place = error.location().map_or(Place::START, Place::of);
            Mistake::new(explained(&error)).at(place)
        })
    }

    pub(super) fn members(&self) -> &[Member] {
        match &self.content {
            Content::Mapping(members) => members,
            _ => &[],
        }
    }

    pub(super) fn items(&self) -> &[Self] {
        match &self.content {
            Content::List(items) => items,
            _ => &[],
        }
    }

    pub(super) fn scalar(&self) -> Option<&Value> {
        match &self.content {
            Content::Scalar(value) => Some(value),
            _ => None,
        }
    }

    pub(super) fn text(&self) -> Option<&str> {
        self.scalar()?.as_str()
    }

    pub(super) fn member(&self, key: &str) -> Option<&Member> {
        self.members().iter().find(|member| member.key == key)
    }

    pub(super) fn get(&self, key: &str) -> Option<&Self> {
        self.member(key).map(|member| &member.value)
    }

    pub(super) fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let Content::Mapping(members) = &mut self.content else { return None };
        members.iter_mut().find(|member| member.key == key).map(|member| &mut member.value)
    }

    pub(super) fn take(&mut self, key: &str) -> Option<Self> {
        let Content::Mapping(members) = &mut self.content else { return None };
        let position = members.iter().position(|member| member.key == key)?;
        Some(members.remove(position).value)
    }

    /// The items of a list, or the values of a mapping.
    pub(super) fn children(&self) -> impl Iterator<Item = &Self> {
        self.items().iter().chain(self.members().iter().map(|member| &member.value))
    }

    /// The node at `path`, or the last on the way to it.
    pub(super) fn find(&self, path: impl IntoIterator<Item = impl AsRef<str>>) -> &Self {
        let mut node = self;
        for key in path {
            let item = key.as_ref().parse().ok().and_then(|index: usize| node.items().get(index));
            match item.or(node.get(key.as_ref())) {
                Some(child) => node = child,
                // One item may stand for a list of it.
                None if key.as_ref() == "0" => {}
                None => break,
            }
        }
        node
    }

    pub(super) fn mistake(&self, message: impl fmt::Display) -> Mistake {
        Mistake::new(message).at(self.place)
    }

    pub(super) fn to_json(&self) -> Value {
        match &self.content {
            Content::Scalar(value) => value.clone(),
            Content::List(items) => items.iter().map(Self::to_json).collect(),
            Content::Mapping(members) => {
                members.iter().map(|member| (&member.key, member.value.to_json())).collect()
            }
        }
    }
}

fn explained(error: &serde_saphyr::Error) -> String {
    let limit = match error.budget_breach() {
        Some(BudgetBreach::Depth { .. }) => format!("{MAX_DEPTH} levels of nesting"),
        Some(BudgetBreach::Aliases { .. }) => format!("{MAX_ALIASES} aliases"),
        Some(BudgetBreach::ScalarBytes { .. }) => "8 MiB of text, with what aliases repeat".into(),
        Some(_) => format!("{MAX_NODES} keys and values, with what aliases repeat"),
        None => {
            let message = error.render_with_formatter(&UserMessageFormatter);
            // The scanner's word for brackets that nest too deeply.
            if message.contains("recursion limit") {
                return format!("it is over the limit of {MAX_DEPTH} levels of nesting");
            }
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            return format!("it is not valid YAML: {cause}");
        }
    };
    format!("it is over the limit of {limit}")
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
        let Spanned { value, defined, .. } = Spanned::deserialize(input)?;
        Ok(Self { place: Place::of(defined), content: value })
    }
}

impl<'de> Deserialize<'de> for Content {
    fn deserialize<D: Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
        input.deserialize_any(ContentVisitor)
    }
}

struct ContentVisitor;

macro_rules! visit_scalars {
    ($($method:ident $scalar:ty),*) => {$(
        fn $method<E>(self, scalar: $scalar) -> std::result::Result<Content, E> {
            Ok(Content::Scalar(scalar.into()))
        }
    )*};
}

impl<'de> Visitor<'de> for ContentVisitor {
    type Value = Content;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value that JSON can hold")
    }

    visit_scalars!(visit_bool bool, visit_i64 i64, visit_u64 u64, visit_f64 f64, visit_str &str);

    fn visit_unit<E>(self) -> std::result::Result<Content, E> {
        Ok(Content::Scalar(Value::Null))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut input: A) -> std::result::Result<Content, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = input.next_element()? {
            items.push(item);
        }
        Ok(Content::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut input: A) -> std::result::Result<Content, A::Error> {
        let mut members = Vec::new();
        while let Some((key, value)) = input.next_entry::<Spanned<String>, Node>()? {
            members.push(Member { place: Place::of(key.defined), key: key.value, value });
        }
        Ok(Content::Mapping(members))
    }
}
