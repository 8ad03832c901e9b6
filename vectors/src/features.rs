//! Features: parts of a capability that an adapter may say it has not built yet.
//!
//! What a request needs is read off the request itself, so that it holds for any story or fuzzer.

use std::collections::HashSet;
use std::fmt;

use anp_harness::Hello;
use anp_reference::Rule;
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

/// A feature, and the signs of it. Each list has spaces between its words.
struct Feature {
    name: &'static str,
    /// Names and strings in an Object, on the ledger or in the profile.
    words: &'static str,
    /// The same in a credential.
    claims: &'static str,
    /// Members of the result that a case asks about.
    asked: &'static str,
    /// How the ids of its rules begin.
    rules: &'static str,
}

const fn feature(name: &'static str, words: &'static str) -> Feature {
    Feature { name, words, claims: "", asked: "", rules: "" }
}

/// Stands among the words for what no one word shows.
const MANY_PARTIES: &str = "(many)";
/// No word is this long, and keys and signatures are longer.
const LONGEST_WORD: usize = 32;

const FEATURES: [Feature; 26] = [
    feature("counter-offers", "counter_offer"),
    feature("termination", "terminate"),
    feature("memoranda", "memorandum"),
    feature("many-parties", MANY_PARTIES),
    feature("amendments", "amend escrow.adjust escrow.approve_adjustment"),
    feature("rescission", "rescind"),
    feature("execution", "execute"),
    feature("milestones", "milestones"),
    Feature {
        asked: "criteria criteria_met",
        rules: "criterion/ quorum/requested",
        ..feature("criteria", "revoker")
    },
    feature("key-rotation", "rotations"),
    feature("commitments", "commitment"),
    feature("status-changes", "backed_by"),
    Feature { asked: "delivered", ..feature("delivery", "receipt") },
    Feature { asked: "erasable", ..feature("erasure", "") },
    feature("quorums", "quorum witness"),
    feature("draws", "beacon vrf arbiter_pool"),
    feature("revocation", "revoke"),
    Feature {
        claims: "~ _sd _sd_alg",
        rules: "disclosure/ mandate/selective-disclosure",
        ..feature("selective-disclosure", "")
    },
    Feature { claims: "parent", ..feature("sub-delegation", "") },
    Feature {
        rules: "approve/ mandate/escalation mandate/cosigned",
        ..feature("escalation", "approve")
    },
    Feature { claims: "fx_ref", ..feature("exchange-rates", "") },
    feature("performance-bonds", "performance_bond"),
    feature("mutual-settlement", "settle mutual_settlement escrow.approve_settlement"),
    feature("appeals", "appeal_window"),
    feature("slashing", "bond.slash"),
    feature("optimistic-status", "optimistic status.challenge status.resolve status.finalize"),
];

/// A set of features.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Features(u32);

impl Features {
    /// Every one.
    pub const ALL: Self = Self((1 << FEATURES.len()) - 1);

    /// Those of these names. Any other name is passed over.
    pub fn named(names: &[String]) -> Self {
        Self::of(|feature| names.iter().any(|name| name == feature.name))
    }

    /// An adapter that lists none has all.
    pub fn declared(hello: &Hello) -> Self {
        hello.features.as_deref().map_or(Self::ALL, Self::named)
    }

    /// Those of a History or of calls, of the pattern that is expected of it, and of its `rules`.
    pub fn needed(params: &Value, expect: &Value, rules: &[Rule]) -> Self {
        if params.get("ledger").or(params.get("calls")).is_none() {
            return Self::default();
        }
        let (mut words, mut asked) = (HashSet::new(), HashSet::new());
        for part in ["ledger", "calls", "profile"].iter().filter_map(|name| params.get(name)) {
            collect(part, &mut words);
        }
        words.extend(params.get("rotations").map(|_| "rotations"));
        for text in items(params, "objects").filter_map(|object| object.get("text")?.as_str()) {
            words.extend(quoted(text));
            if parties_in(text) > 2 {
                words.insert(MANY_PARTIES);
            }
        }
        collect(expect, &mut asked);

        let tokens = || items(params, "credentials").filter_map(Value::as_str);
        let payload = |token: &str| {
            String::from_utf8(BASE64_URL_SAFE_NO_PAD.decode(token.split('.').nth(1)?).ok()?).ok()
        };
        let payloads = Vec::from_iter(tokens().filter_map(payload));
        let mut claims: HashSet<_> = payloads.iter().flat_map(|payload| quoted(payload)).collect();
        claims.extend(tokens().find(|token| token.contains('~')).map(|_| "~"));

        let has = |found: &HashSet<&str>, signs: &str| {
            signs.split_whitespace().any(|sign| found.contains(sign))
        };
        let is_about = |start: &str| rules.iter().any(|rule| rule.id().starts_with(start));
        Self::of(|it| {
            has(&words, it.words)
                || has(&claims, it.claims)
                || has(&asked, it.asked)
                || it.rules.split_whitespace().any(is_about)
        })
    }

    fn of(is_among: impl Fn(&Feature) -> bool) -> Self {
        Self(
            FEATURES
                .iter()
                .enumerate()
                .filter(|(_, it)| is_among(it))
                .map(|(bit, _)| 1 << bit)
                .sum(),
        )
    }

    /// Each by itself, with its name.
    pub fn each(self) -> impl Iterator<Item = (Self, &'static str)> {
        let all = FEATURES.iter().enumerate().map(|(bit, feature)| (Self(1 << bit), feature.name));
        all.filter(move |(one, _)| self.covers(*one))
    }

    /// Whether it has all of `other`.
    pub fn covers(self, other: Self) -> bool {
        other.without(self).is_empty()
    }

    /// Those that `other` lacks.
    #[must_use]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Those of both.
    #[must_use]
    pub fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// Those of either.
    #[must_use]
    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }
}

fn items<'a>(json: &'a Value, name: &str) -> impl Iterator<Item = &'a Value> {
    json.get(name).and_then(Value::as_array).into_iter().flatten()
}

fn collect<'a>(json: &'a Value, words: &mut HashSet<&'a str>) {
    match json {
        Value::String(text) if text.len() < LONGEST_WORD => _ = words.insert(text),
        Value::Array(items) => items.iter().for_each(|item| collect(item, words)),
        Value::Object(members) => {
            if items(json, "parties").count() > 2 {
                words.insert(MANY_PARTIES);
            }
            for (name, member) in members {
                words.insert(name);
                collect(member, words);
            }
        }
        _ => {}
    }
}

/// The names and strings of a JSON text, near enough, and even if it does not parse.
fn quoted(text: &str) -> impl Iterator<Item = &str> {
    text.split('"').filter(|word| word.len() < LONGEST_WORD)
}

fn parties_in(text: &str) -> usize {
    let list = text.split_once(r#""parties""#).and_then(|(_, rest)| rest.split_once(']'));
    list.map_or(0, |(list, _)| list.split(',').count())
}

impl fmt::Display for Features {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.each().map(|(_, name)| name)).join(" and "))
    }
}

impl Serialize for Features {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_seq(self.each().map(|(_, name)| name))
    }
}

impl<'de> Deserialize<'de> for Features {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Vec::deserialize(input).map(|names| Self::named(&names))
    }
}
