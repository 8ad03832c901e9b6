//! How each kind of value is spelt, in every member of that kind (§5.1, §6.1, §6.5, Appendix A).
//!
//! A signature is 3 KB that does not compress, so faults and members are not multiplied. Every member
//! meets its kind's likeliest faults, and the others go round the members in turn.

use std::collections::HashSet;

use anp_reference::{Did, Digest, Duration, ObjectType, Rule, Time};
use serde_json::{Value, json};

use super::examples::{example, id_of};
use crate::crafted::{Cases, Specimen};

/// How many members each of the less likely faults meets.
const TURNS: usize = 2;

/// A name, and the new value given the old one's text.
type Respelling = (&'static str, fn(&str) -> Value);

const NEWLINE: Respelling = ("with-newline", |text| json!(format!("{text}\n")));
const UPPER_CASE: Respelling = ("in-upper-case", |text| json!(text.to_uppercase()));
const NULL: Respelling = ("null", |_| Value::Null);
const IN_ARRAY: Respelling = ("in-array", |text| json!([text]));

/// The same day at another time.
fn at(time: &str, clock: &str) -> Value {
    json!(time.chars().take("2026-06-01".len()).chain(clock.chars()).collect::<String>())
}

struct Kind {
    name: &'static str,
    fits: fn(&Value) -> bool,
    likeliest: &'static [Respelling],
    others: &'static [Respelling],
    /// Each is tried in all the members of an example at once.
    valid: &'static [Respelling],
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A member is of the first kind that fits its value.
const KINDS: &[Kind] = &[
    Kind {
        name: "time",
        fits: |value| text(value).parse::<Time>().is_ok(),
        likeliest: &[NEWLINE, ("on-june-31", |_| json!("2026-06-31T09:00:00Z"))],
        others: &[
            ("with-offset-24", |time| at(time, "T09:00:00+24:00")),
            ("with-offset-minute-60", |time| at(time, "T09:00:00+01:60")),
            ("with-comma", |time| at(time, "T09:00:00,5Z")),
            ("with-offset-unpunctuated", |time| at(time, "T09:00:00+0200")),
            ("with-space", |time| at(time, " 09:00:00Z")),
            ("with-ten-decimals", |time| at(time, "T09:00:00.0000000001Z")),
            ("without-seconds", |time| at(time, "T09:00Z")),
            ("without-clock", |time| at(time, "")),
            ("at-24", |time| at(time, "T24:00:00Z")),
            ("leaping-before-utc-midnight", |_| json!("2016-12-31T23:59:60+01:00")),
            ("on-a-centurys-leap-day", |_| json!("2100-02-29T09:00:00Z")),
        ],
        valid: &[
            ("in-lower-case", |time| json!(time.to_lowercase())),
            ("with-unknown-offset", |time| json!(time.replace('Z', "-00:00"))),
            ("with-widest-offset", |time| json!(time.replace('Z', "-23:59"))),
            ("with-nine-decimals", |time| json!(time.replace('Z', ".999999999+05:45"))),
            ("in-a-far-year", |time| json!(time.replace("2026", "9998"))),
        ],
    },
    Kind {
        name: "duration",
        fits: |value| text(value).parse::<Duration>().is_ok(),
        likeliest: &[NEWLINE],
        others: &[
            ("out-of-order", |_| json!("PT5S2H")),
            ("with-unit-twice", |_| json!("PT1H1H")),
            ("with-days-after-t", |_| json!("PT1D")),
            ("without-t", |_| json!("P24H")),
            ("with-weeks-and-days", |_| json!("P1W1D")),
            ("with-fraction", |_| json!("PT1.5S")),
            ("in-lower-case", |text| json!(text.to_lowercase())),
        ],
        valid: &[
            ("in-weeks", |_| json!("P2W")),
            ("in-minutes-past-an-hour", |_| json!("PT90M")),
            ("in-nine-digits-of-seconds", |_| json!("PT100000000S")),
            ("with-leading-zeros", |_| json!("P01DT00H05M")),
        ],
    },
    Kind {
        name: "did",
        fits: |value| text(value).parse::<Did>().is_ok(),
        likeliest: &[NEWLINE],
        others: &[
            ("with-fragment", |did| json!(format!("{did}#key-1"))),
            ("with-path", |did| json!(format!("{did}/path"))),
            ("ending-in-colon", |did| json!(format!("{did}:"))),
            ("with-broken-escape", |did| json!(format!("{did}%4"))),
            ("with-other-letter", |did| json!(format!("{did}\u{e9}"))),
            ("with-upper-case-method", |did| json!(did.replace("example", "Example"))),
        ],
        valid: &[("with-every-mark", |did| {
            json!(did.replace("example:", "web3:Example.org%3a8443::a_b-"))
        })],
    },
    Kind {
        name: "digest",
        fits: |value| text(value).parse::<Digest>().is_ok(),
        likeliest: &[NEWLINE],
        others: &[
            ("with-upper-case-digit", |digest| {
                json!(digest.replace('a', "A").replacen('A', "a", 1))
            }),
            ("with-upper-case-tag", |digest| json!(digest.replace("sha", "SHA"))),
            ("with-odd-digit", |digest| json!(format!("{digest}0"))),
            IN_ARRAY,
        ],
        valid: &[],
    },
    Kind {
        name: "id",
        fits: |value| text(value).starts_with("urn:uuid:"),
        likeliest: &[NEWLINE],
        others: &[UPPER_CASE, ("without-hyphens", |id| json!(id.replace('-', "")))],
        valid: &[("of-no-version", |id| json!(id.replace("-4c3f-8e55-", "-0c3f-0e55-")))],
    },
    Kind {
        name: "decimal",
        fits: |value| text(value).parse::<f64>().is_ok(),
        likeliest: &[NEWLINE],
        others: &[
            ("with-leading-zero", |_| json!("00.80")),
            ("with-plus", |_| json!("+0.80")),
            ("without-whole-part", |_| json!(".80")),
            ("with-bare-point", |_| json!("1.")),
            ("with-underscore", |_| json!("1_000")),
            ("not-a-number", |_| json!("NaN")),
            ("empty", |_| json!("")),
            ("as-number", |_| json!(1)),
        ],
        valid: &[],
    },
    Kind {
        name: "percentage",
        fits: |value| text(value).ends_with('%'),
        likeliest: &[NEWLINE],
        others: &[("without-sign", |_| json!("5")), ("negative", |_| json!("-5%"))],
        valid: &[("with-fraction", |_| json!("0.25%"))],
    },
    Kind {
        name: "integer",
        fits: Value::is_number,
        likeliest: &[("as-string", |digits| json!(digits))],
        others: &[("as-boolean", |_| json!(true)), ("with-fraction", |_| json!(1.5)), NULL],
        valid: &[],
    },
    Kind {
        name: "flag",
        fits: Value::is_boolean,
        likeliest: &[("as-string", |word| json!(word))],
        others: &[("as-number", |_| json!(1))],
        valid: &[],
    },
    Kind {
        name: "word",
        fits: Value::is_string,
        likeliest: &[NEWLINE],
        others: &[IN_ARRAY],
        valid: &[],
    },
];

/// A place in an example whose spelling the schemas fix.
struct Member {
    object_type: ObjectType,
    pointer: String,
    text: String,
    kind: &'static str,
}

pub(super) fn state(cases: &mut Cases) {
    let all = members();
    for kind in KINDS {
        let members = Vec::from_iter(all.iter().filter(|member| member.kind == kind.name));
        assert!(members.len() >= TURNS, "the examples have too few of kind {}", kind.name);
        for fault in kind.likeliest {
            for member in &members {
                refuses(cases, member, fault);
            }
        }
        let members = Vec::from_iter(members.into_iter().filter(|it| !is_cosigned(it.object_type)));
        // One fault's members lie far apart, and so in different parts of the schemas.
        for (index, fault) in kind.others.iter().enumerate() {
            for turn in 0..TURNS {
                let position = index + turn * members.len() / TURNS;
                refuses(cases, members[position % members.len()], fault);
            }
        }
        for (name, respell) in kind.valid {
            let object_type = members[0].object_type;
            let mut object = example(object_type);
            // The signer stays a party.
            let signer = object.unsigned()["signers"][0]["did"].clone();
            let is_free =
                |member: &&&Member| member.object_type == object_type && signer != member.text;
            for member in members.iter().filter(is_free) {
                object = object.set(&member.pointer, respell(&member.text));
            }
            let summary = format!("Any {} may be {}.", kind.name, name.replace('-', " "));
            let id = format!("object/{}-{name}/everywhere", kind.name);
            cases.verifies(Rule::BodySchema, &id, &summary, object);
        }
    }
}

/// Such an example costs two signatures, so it is used only where no other will do.
fn is_cosigned(object_type: ObjectType) -> bool {
    example(object_type).unsigned()["signers"].get(1).is_some()
}

fn refuses(cases: &mut Cases, member: &Member, (name, respell): &Respelling) {
    let Member { object_type, pointer, kind, .. } = member;
    let rule = if pointer.starts_with("/body/") { Rule::BodySchema } else { Rule::EnvelopeSchema };
    let path = format!("{object_type}{}", pointer.trim_start_matches("/body")).replace('_', "-");
    let value = respell(&member.text);
    let summary = format!("In this {object_type}, {pointer} cannot be {value}.");
    let object = example(*object_type).set(pointer, value);
    cases.unlike(&id_of(*object_type)).refuses(
        rule,
        &format!("{kind}-{name}/{path}"),
        &summary,
        object,
    );
}

/// Every member of the examples that is not free text. What several types share is listed once.
fn members() -> Vec<Member> {
    let files = anp_schemas::V0_3.iter().map(|(name, text)| {
        (format!("anp:///{name}"), serde_json::from_str::<Value>(text).expect("a schema"))
    });
    let registry = jsonschema::Registry::new().extend(files).and_then(|it| it.prepare());
    let registry = registry.expect("the published schemas");

    let (mut members, mut seen) = (Vec::new(), HashSet::new());
    let mut types = ObjectType::ALL.to_vec();
    types.sort_by_key(|object_type| is_cosigned(*object_type));
    for object_type in types {
        let schema = json!({
            "$ref": "anp:///envelope.json",
            "properties": {"body": {"$ref": format!("anp:///body-{object_type}.json")}},
        });
        let schema =
            jsonschema::options().with_registry(&registry).build(&schema).expect("a schema");
        let is_valid = |object: &Specimen| {
            let mut object = object.unsigned().clone();
            object["proof"] = json!([{"did": "did:example:anyone", "alg": "any", "value": "AA"}]);
            schema.is_valid(&object)
        };
        let object = example(object_type);
        assert!(is_valid(&object), "the example of {object_type} is invalid");

        for (pointer, value) in leaves(String::new(), object.unsigned()) {
            // Another rule is about the version, and a signer's DID is in its proof and its document too.
            let has_own_cases = pointer == "/anp_version" || pointer.ends_with("/did");
            let text = value.as_str().map_or_else(|| value.to_string(), String::from);
            if has_own_cases || is_valid(&object.clone().set(&pointer, format!("{text}\n"))) {
                continue;
            }
            let Some(kind) = KINDS.iter().find(|kind| (kind.fits)(value)) else { continue };
            let is_shared = !pointer.starts_with("/body/")
                || pointer.starts_with("/body/terms/") && pointer != "/body/terms/parties/1"
                || pointer.starts_with("/body/outcome/") && object_type != ObjectType::Enforce;
            if seen.insert((pointer.clone(), (!is_shared).then_some(object_type))) {
                members.push(Member { object_type, pointer, text, kind: kind.name });
            }
        }
    }
    members
}

fn leaves(pointer: String, value: &Value) -> Vec<(String, &Value)> {
    let below = |name: &dyn std::fmt::Display, inner| leaves(format!("{pointer}/{name}"), inner);
    match value {
        Value::Object(members) => members.iter().flat_map(|(name, it)| below(name, it)).collect(),
        // The last item, since whoever checks only one checks the first.
        Value::Array(items) => {
            items.last().map(|it| below(&(items.len() - 1), it)).unwrap_or_default()
        }
        _ => vec![(pointer, value)],
    }
}
