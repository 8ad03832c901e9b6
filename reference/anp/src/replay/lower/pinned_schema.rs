//! A JSON Schema that terms pin (§7.3). It gives the answer that its standards give, or is refused.

use jsonschema::{Draft, PatternOptions, Registry, Validator};
use jsonschema_graph::{Position, SchemaGraph};
use serde_json::Value;

use crate::rules::{Refusal, Rule};
use crate::wire::json;

/// The Unicode properties that a pattern may name.
const CATEGORIES: &str = "L Lu Ll Lt Lm Lo M Mn Mc Me N Nd Nl No P Pc Pd Ps Pe Pi Pf Po \
    S Sm Sc Sk So Z Zs Zl Zp Cc Cf Letter";

pub(super) struct PinnedSchema {
    validator: Validator,
    /// Places at which a statement has this canonical text, or else nothing at all.
    pub(super) constants: Vec<(Vec<String>, String)>,
}

impl PinnedSchema {
    pub(super) fn compile(schema: &Value) -> Result<Self, Refusal> {
        require_decidable(schema)?;
        let options = jsonschema::draft202012::options().offline();
        let validator = options.with_pattern_options(PatternOptions::regex()).build(schema);
        let validator = validator.map_err(|error| {
            refused(format!("it is no JSON Schema 2020-12: {error}")).at(error.instance_path())
        })?;
        let mut constants = Vec::new();
        find_constants(schema, &mut Vec::new(), &mut constants);
        Ok(Self { validator, constants })
    }

    pub(super) fn accepts(&self, statement: &Value) -> bool {
        self.validator.is_valid(statement)
    }
}

/// Refuses what validators disagree over: references that lead outside or nowhere, and patterns.
fn require_decidable(schema: &Value) -> Result<(), Refusal> {
    const BASE: &str = "json-schema:///";
    let unresolved =
        |error| refused(format!("it refers to something that it does not hold: {error}"));
    let registry = Registry::new().draft(Draft::Draft202012);
    let registry = registry.add(BASE, Draft::Draft202012.create_resource_ref(schema));
    let registry = registry.and_then(|registry| registry.prepare()).map_err(unresolved)?;
    let root = jsonschema::uri::from_str(BASE).and_then(|base| registry.resolver(base).lookup(""));
    let graph = root.and_then(SchemaGraph::build).map_err(unresolved)?;

    let circles = graph.components_by(|edge| edge.position == Position::Instance);
    for id in graph.nodes() {
        let (node, resource) = (graph.node(id), graph.node(id).resource().as_str());
        // The library holds the metaschemas, and would follow a reference into them.
        if resource.contains("://json-schema.org/") {
            return Err(refused(format!("it refers to {resource}, which is not pinned")));
        }
        if circles.is_cyclic(circles.of(id)) {
            let detail = "its references go round in a circle, so it has no answer";
            return Err(refused(detail).at(node.pointer()));
        }
        let keyed = node.contents().get("patternProperties").and_then(Value::as_object);
        let keys = keyed.into_iter().flat_map(|keyed| keyed.keys()).map(String::as_str);
        for pattern in keys.chain(node.contents().get("pattern").and_then(Value::as_str)) {
            if let Some(what) = outside_subset(pattern) {
                let detail =
                    format!("the pattern /{pattern}/ is outside the subset: it has {what}");
                return Err(refused(detail).at(node.pointer()));
            }
        }
    }
    Ok(())
}

/// The first thing in `pattern` that a linear-time engine would not read as ECMA-262 does.
fn outside_subset(pattern: &str) -> Option<&'static str> {
    if !jsonschema_regex::is_valid_ecma_regex(pattern) {
        return Some("a syntax error");
    }
    let (mut rest, mut in_class) = (pattern.chars(), false);
    while let Some(c) = rest.next() {
        let ahead = rest.as_str();
        let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| ahead.starts_with(prefix));
        match c {
            '\\' => match rest.next()? {
                'b' if in_class => {}
                '-' if in_class => {}
                'b' | 'B' => return Some("a word boundary"),
                '1'..='9' | 'k' => return Some("a backreference"),
                'p' | 'P' if !names_category(rest.as_str()) => {
                    return Some("a Unicode property that is no general category");
                }
                'u' if is_surrogate(rest.as_str()) => return Some("an escaped surrogate"),
                c if c.is_ascii_alphanumeric() || r"^$\.*+?()[]{}|/".contains(c) => {}
                _ => return Some("an escape that the u flag forbids"),
            },
            ']' => in_class = false,
            _ if in_class => {}
            '[' if starts(&["]", "^]"]) => return Some("an empty class"),
            '[' => in_class = true,
            '(' if starts(&["?=", "?!", "?<=", "?<!"]) => return Some("a lookaround"),
            '(' if starts(&["?"]) && !starts(&["?:", "?<"]) => return Some("a modifier"),
            _ => {}
        }
    }
    None
}

fn braced(text: &str) -> Option<&str> {
    Some(text.strip_prefix('{')?.split_once('}')?.0)
}

fn names_category(text: &str) -> bool {
    CATEGORIES.split(' ').any(|category| Some(category) == braced(text))
}

fn is_surrogate(text: &str) -> bool {
    let digits = braced(text).or(text.get(..4)).unwrap_or_default();
    u32::from_str_radix(digits, 16).is_ok_and(|code| char::from_u32(code).is_none())
}

fn find_constants(schema: &Value, path: &mut Vec<String>, found: &mut Vec<(Vec<String>, String)>) {
    // Another dialect may pass over what stands beside a `$ref`.
    if !path.is_empty() && schema.get("$schema").is_some() {
        return;
    }
    let only = schema.get("enum").filter(|all| all.get(1).is_none()).and_then(|all| all.get(0));
    if let Some(constant) = schema.get("const").or(only) {
        found.push((path.clone(), json::canonical(constant)));
    }
    for part in schema.get("allOf").and_then(Value::as_array).into_iter().flatten() {
        find_constants(part, path, found);
    }
    for (name, member) in schema.get("properties").and_then(Value::as_object).into_iter().flatten()
    {
        path.push(name.clone());
        find_constants(member, path, found);
        path.pop();
    }
}

fn refused(why: impl std::fmt::Display) -> Refusal {
    Refusal::new(Rule::CriterionSchema).because(why)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_pattern_in_the_subset_gets_ecma_262s_answer() {
        for (pattern, matching, other) in [
            (r"^\d$", "3", "٣"),
            (r"^\w$", "_", "é"),
            (r"^\s$", "\u{feff}", "\u{85}"),
            ("^.$", "😀", "\u{2028}"),
            ("^a$", "a", "a\n"),
            ("^[a&&b]$", "&", "c"),
            ("^[[]$", "[", "]"),
            (r"^[\b\-(?=]$", "\u{8}", "b"),
            (r"^\\b(?<n>\p{Lu})$", r"\bÉ", r"\bé"),
        ] {
            let schema = PinnedSchema::compile(&json!({"pattern": pattern})).unwrap();
            assert!(
                schema.accepts(&json!(matching)) && !schema.accepts(&json!(other)),
                "{pattern}"
            );
        }
    }

    #[test]
    fn any_other_schema_is_refused_by_name() {
        let circle = json!({"$ref": "#/$defs/a", "$defs": {"a": {"not": {"$ref": "#"}}}});
        for (schema, cause) in [
            (json!({"pattern": "(?<!a)b"}), "a lookaround"),
            (json!({"items": {"pattern": r"(a)\1"}}), "at /items: the pattern"),
            (json!({"patternProperties": {r"a\B": {}}}), "a word boundary"),
            (json!({"$ref": "#/x", "x": {"pattern": r"\<"}}), "the u flag forbids"),
            (json!({"pattern": "(?i)a"}), "a syntax error"),
            (json!({"pattern": "(?i:a)"}), "a modifier"),
            (json!({"pattern": r"\ud83d\ude00"}), "surrogate"),
            (json!({"pattern": r"\p{Script=Greek}"}), "Unicode property"),
            (json!({"pattern": "((a{999}){999}){999}"}), "a{999}"),
            (json!({"$ref": "#"}), "circle"),
            (circle, "circle"),
            (json!({"$ref": "https://schemas.example/other"}), "does not hold"),
            (json!({"$ref": "#/$defs/missing"}), "does not hold"),
            (json!({"$ref": "https://json-schema.org/draft/2020-12/schema"}), "json-schema.org"),
            (json!({"type": "text"}), "no JSON Schema"),
            (json!(7), "no JSON Schema"),
        ] {
            let detail = PinnedSchema::compile(&schema).err().map(|refusal| refusal.detail());
            assert!(detail.as_ref().is_some_and(|it| it.contains(cause)), "{schema}: {detail:?}");
        }
    }

    #[test]
    fn a_schema_may_recur_into_the_statement_and_name_any_dialect() {
        for dialect in ["http://json-schema.org/draft-07/schema#", "https://dialects.example/own"] {
            let tree = json!({"$schema": dialect, "$id": "urn:example:tree", "type": "array", "items": {"$ref": "#"}});
            let schema = PinnedSchema::compile(&tree).unwrap();
            assert!(schema.accepts(&json!([[], [[]]])) && !schema.accepts(&json!([[1]])));
        }
    }
}
