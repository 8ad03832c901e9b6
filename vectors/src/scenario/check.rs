//! Whether a story is well formed. The published schema decides, so that editors and we agree.

use std::sync::LazyLock;

use anp_reference::Rule;
use jsonschema::error::ValidationErrorKind;
use jsonschema::{ValidationError, Validator};
use serde_json::Value;

use super::format::Verb;
use super::mistake::{self, Mistake, Result};
use super::yaml::Node;

static SCHEMA: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(anp_schemas::SCENARIO).unwrap_or_default());
static VALIDATOR: LazyLock<Option<Validator>> =
    LazyLock::new(|| jsonschema::validator_for(&SCHEMA).ok());

const WITH_TERMS: &str = "offer counter_offer memorandum amend play";
const DIRECTIVES: &str = "enforce escrow.settle escrow.approve_settlement bond.slash";

/// Keys that only some verbs read, and those verbs. `Object` and `call` stand for any such verb.
const READERS: &[(&str, &[&str])] = &[
    ("terms", &[WITH_TERMS]),
    ("of", &[DIRECTIVES, "accept approve witness evidence revoke receipt escrow.open"]),
    ("of", &["record.assert record.dispute beacon status play"]),
    ("milestone", &[DIRECTIVES, "assert dispute evidence settle rule appeal play bond.post"]),
    ("milestone", &["record.assert record.dispute escrow.adjust escrow.approve_adjustment"]),
    ("of", &["record.execute record.amend record.ruling record.appeal"]),
    ("milestone", &["record.ruling record.appeal"]),
    ("split penalty", &["record.ruling"]),
    ("records", &["execute amend approve rule appeal settle rescind escrow.fund bond.post"]),
    ("account call accepted", &["rule appeal"]),
    ("milestone", &["status.challenge status.resolve status.finalize"]),
    ("wants suits done for does milestone split", &["decide"]),
    ("refuses", &["Object call"]),
    ("claim", &["assert record.assert"]),
    ("verdict", &["witness"]),
    ("still_held", &["approve"]),
    ("basis", &[DIRECTIVES]),
    ("split penalty outcome", &[DIRECTIVES, "rule settle rescind play"]),
    ("account call", &["assert dispute enforce"]),
    ("call with_anchor", &["call"]),
    ("bond", &["assert dispute record.assert record.dispute status.challenge"]),
    ("bond", &["bond.post bond.slash bond.release"]),
    ("role", &["bond.post"]),
    ("amount", &["assert dispute bond.post bond.slash play"]),
    ("amount", &["escrow.fund escrow.adjust escrow.approve_adjustment"]),
    ("harmed", &["bond.slash"]),
    ("upheld", &["status.resolve"]),
    ("assents", &["enforce"]),
    ("backed_by", &["status"]),
    ("value", &["beacon"]),
    ("salt revealed", &["commitment"]),
    ("extends body object produced anchor", &["Object"]),
    ("suite keys in_person", &["Object play"]),
    ("anchor", &["again"]),
    ("escrow", &["call execute assert dispute enforce play"]),
    ("accepted", &["call execute assert dispute enforce play"]),
    ("delivered criteria_met", &["Object play again"]),
];

const CREDENTIAL_READERS: &[(&str, &[&str])] = &[
    ("from", &["mandate accreditation"]),
    ("parent list", &["mandate"]),
    ("role", &["accreditation"]),
    ("at purpose set bytes prefix", &["status_list"]),
    ("with claims header disclosures shown issuer", &["mandate accreditation status_list"]),
    ("key alg altered signature", &["mandate accreditation status_list"]),
];

/// Checks a story without tables or sides.
pub(super) fn check(story: &Node, json: &Value) -> Result<()> {
    let validator = VALIDATOR.as_ref().ok_or_else(|| story.mistake("the schema is broken"))?;
    let mistakes = validator.iter_errors(json).take(100).map(|error| {
        // A key is often missing because it is misspelt, which says more.
        (matches!(error.kind(), ValidationErrorKind::Required { .. }), explain(&error, story))
    });
    let first =
        mistakes.min_by_key(|(is_missing, mistake)| (*is_missing, mistake.line_and_column()));
    if let Some((_, mistake)) = first {
        return Err(mistake);
    }

    let items = |key| story.get(key).map_or(&[][..], Node::items);
    for step in items("steps") {
        let verb = the_verb(step, "offer: buyer", |key| key.parse::<Verb>().is_ok())?;
        let class = match verb.parse() {
            Ok(Verb::Object(_)) => "Object",
            Ok(Verb::Call(_)) => "call",
            _ => verb,
        };
        require_readers(step, [verb, class], READERS)?;
    }
    for credential in items("credentials") {
        let is_kind =
            |key: &str| matches!(key, "mandate" | "accreditation" | "status_list" | "token");
        let kind = the_verb(credential, "mandate: agent", is_kind)?;
        require_readers(credential, [kind, kind], CREDENTIAL_READERS)?;
    }
    let endings = story.get("ends").into_iter().flat_map(|ends| ends.items().iter().chain([ends]));
    for warning in endings.filter_map(|ending| ending.get("warns")).flat_map(Node::members) {
        rule(&warning.key).map_err(|mistake| mistake.at(warning.place))?;
    }
    let mut terms = items("steps").iter().chain([story]).filter_map(|part| part.get("terms"));
    terms.try_for_each(require_no_near_miss)
}

pub(super) fn rule(id: &str) -> Result<Rule> {
    let known = Rule::ALL.iter().chain(Rule::REPAIRS).copied().find(|rule| rule.id() == id);
    known.ok_or_else(|| Mistake::unknown("rule", id, Rule::ALL.iter().map(|rule| rule.id())))
}

fn explain(error: &ValidationError<'_>, story: &Node) -> Mistake {
    let path = error.instance_path().as_str().split('/').skip(1);
    let node = story.find(path.map(|key| key.replace("~1", "/").replace("~0", "~")));
    let (holder, _) = error.schema_path().as_str().rsplit_once('/').unwrap_or_default();
    let schema = SCHEMA.pointer(holder).unwrap_or(&Value::Null);
    let wanted = schema.get("title").and_then(Value::as_str);

    match (error.kind(), node.scalar(), wanted) {
        (ValidationErrorKind::AdditionalProperties { unexpected }, ..) => {
            let key = unexpected.first().map_or("", String::as_str);
            let place = node.member(key).map_or(node.place, |member| member.place);
            Mistake::unknown("key", key, properties(schema)).at(place)
        }
        (ValidationErrorKind::Enum { options }, Some(Value::String(word)), _) => {
            let options = options.as_array().into_iter().flatten().filter_map(Value::as_str);
            Mistake::unknown(wanted.unwrap_or("word"), word, options).at(node.place)
        }
        (ValidationErrorKind::Enum { options }, ..) => {
            node.mistake(format!("expected one of {options}"))
        }
        (ValidationErrorKind::Required { property }, ..) => {
            node.mistake(format!("it has no {}", property.as_str().unwrap_or_default()))
        }
        (ValidationErrorKind::MaxItems { limit }, ..) => {
            node.mistake(format!("it is over the limit of {limit} items"))
        }
        (ValidationErrorKind::Type { .. }, Some(Value::Number(_)), Some(wanted))
            if schema.get("type") != Some(&"integer".into()) =>
        {
            node.mistake(format!("expected {wanted}; put a number in quotes, or YAML may round it"))
        }
        (.., Some(wanted)) => node.mistake(format!("expected {wanted}")),
        _ => node.mistake(error.masked_with("it")),
    }
}

fn properties(schema: &Value) -> impl Iterator<Item = &str> {
    let properties = schema.get("properties").and_then(Value::as_object);
    properties.into_iter().flat_map(|properties| properties.keys().map(String::as_str))
}

fn the_verb<'a>(item: &'a Node, example: &str, is_verb: impl Fn(&str) -> bool) -> Result<&'a str> {
    let mut verbs = item.members().iter().filter(|member| is_verb(&member.key));
    match (verbs.next(), verbs.next()) {
        (Some(verb), None) => Ok(&verb.key),
        (Some(first), Some(second)) => {
            let (first, key) = (&first.key, &second.key);
            Err(Mistake::new(format!("{first} and {key} each need a dash of their own"))
                .at(second.place))
        }
        (None, _) => Err(item.mistake(format!("it does not say what it is, as `{example}` does"))),
    }
}

/// A key that its verb would pass over is a mistake.
fn require_readers(item: &Node, verb: [&str; 2], table: &[(&str, &[&str])]) -> Result<()> {
    let has = |words: &str, word: &str| words.split(' ').any(|known| known == word);
    for member in item.members() {
        let rows = table.iter().filter(|(keys, _)| has(keys, &member.key));
        let mut readers = rows.flat_map(|(_, readers)| readers.iter()).peekable();
        if readers.peek().is_some() && !readers.any(|it| verb.iter().any(|verb| has(it, verb))) {
            let [verb, _] = verb;
            return Err(Mistake::new(format!("{verb} takes no {}", member.key)).at(member.place));
        }
    }
    Ok(())
}

/// Terms may have members of their own (§7.3), but one that is nearly the text's is a slip.
fn require_no_near_miss(terms: &Node) -> Result<()> {
    let known = || properties(SCHEMA.pointer("/$defs/terms").unwrap_or(&Value::Null));
    for member in terms.members().iter().filter(|member| !member.key.starts_with('/')) {
        let is_slip =
            |(edits, known): (usize, &str)| known != member.key && edits <= known.len().div_ceil(4);
        if member.key.len() < 80 && mistake::nearest(&member.key, known()).is_some_and(is_slip) {
            return Err(Mistake::unknown("key", &member.key, known()).at(member.place));
        }
    }
    Ok(())
}
