//! Text that has no canonical form, each beside a twin that has one (§6.3).

use anp_reference::{Bytes, Capability, Rule, Tier};
use serde_json::json;

use super::{HOST_NAMES, PLACES};
use crate::Case;
use crate::crafted::Cases;

/// A name, a summary, the faulty input, and the same input repaired, which is canonical already.
type Row = (&'static str, &'static str, &'static [u8], &'static str);

const ENCODING: &[Row] = &[
    (
        "latin1",
        "A byte that is not UTF-8 is refused, not replaced.",
        b"\"caf\xe9\"",
        "\"caf\u{e9}\"",
    ),
    ("overlong", "An overlong encoding is refused.", b"\"\xc0\xaf\"", "\"/\""),
    ("truncated", "A character cut short is refused.", b"\"\xe2\x82\"", "\"\u{20ac}\""),
    (
        "encoded-surrogates",
        "Surrogates encoded one by one are refused.",
        b"\"\xed\xa0\xbd\xed\xb3\x9c\"",
        "\"\u{1f4dc}\"",
    ),
    (
        "past-unicode",
        "A code point past U+10FFFF is refused.",
        b"\"\xf4\x90\x80\x80\"",
        "\"\u{100000}\"",
    ),
];

const SYNTAX: &[Row] = &[
    ("empty", "Empty input is refused.", b"", "[0]"),
    ("second-value", "Nothing may follow the value.", b"{} {}", "[{},{}]"),
    ("trailing-nul", "A NUL does not end the input.", b"[2]\0", "[2]"),
    ("unclosed", "An unclosed object is refused.", br#"{"a":1"#, r#"{"a":1}"#),
    ("trailing-comma", "A trailing comma is refused.", b"[1,2,]", "[1,2]"),
    ("trailing-comma-in-object", "A trailing comma is refused.", br#"{"c":1,}"#, r#"{"c":1}"#),
    ("leading-point", "A point needs digits before it.", b"[.5]", "[0.5]"),
    ("bare-exponent", "An exponent needs digits.", b"[8e]", "[8]"),
    ("other-digits", "Digits are ASCII.", b"[1\xd9\xa1]", "[11]"),
    ("form-feed", "A form feed is not white space.", b"[\x0c9]", "[9]"),
    ("raw-tab", "A tab in a string must be escaped.", b"\"a\tb\"", r#""a\tb""#),
    ("signed-escape", "An escape has four hex digits.", br#""\u+042""#, r#""B""#),
    ("comment", "A comment is refused.", b"[3/* three */]", "[3]"),
    ("single-quotes", "Single quotes are refused.", b"['a']", r#"["a"]"#),
    ("bare-name", "A name needs quotes.", b"{b:1}", r#"{"b":1}"#),
    ("leading-zero", "A leading zero is refused.", b"[017]", "[17]"),
    ("plus-sign", "A leading plus is refused.", b"[+4]", "[4]"),
    ("bare-point", "A point needs digits after it.", b"[5.]", "[5]"),
    ("nan", "NaN is not JSON.", b"[NaN]", r#"["NaN"]"#),
    ("infinity", "Infinity is not JSON.", b"[-Infinity]", r#"["-Infinity"]"#),
    ("raw-newline", "A control character in a string must be escaped.", b"\"a\nb\"", r#""a\nb""#),
    ("unknown-escape", "An unknown escape is refused.", br#""\x41""#, r#""A""#),
    ("other-white-space", "A no-break space is not white space.", b"[\xc2\xa06]", "[6]"),
];

const REPRESENTABLE: &[Row] = &[
    ("lone-high", "A high surrogate alone is refused.", br#""\ud83d""#, "\"\u{1f4dc}\""),
    ("lone-low", "A low surrogate alone is refused.", br#""x\udcdc""#, "\"x\u{1f4dc}\""),
    (
        "reversed-pair",
        "A pair in the wrong order is refused.",
        br#""\udcdc\ud83dy""#,
        "\"\u{1f4dc}y\"",
    ),
    (
        "lone-in-name",
        "A lone surrogate in a name is refused.",
        br#"{"\ud83d":1}"#,
        "{\"\u{1f4dc}\":1}",
    ),
    ("overflow", "A number too large for a double is refused.", b"[2e308]", "[1e+308]"),
    (
        "negative-overflow",
        "A number too far below zero for a double is refused.",
        br#"{"a":-1e999}"#,
        r#"{"a":-1e+99}"#,
    ),
];

const UNIQUE_NAMES: &[Row] = &[
    (
        "different-values",
        "Two members of one name are refused.",
        br#"{"amount":"1","amount":"1000"}"#,
        r#"{"amount":"1","amounts":"1000"}"#,
    ),
    (
        "equal-values",
        "Two members of one name are refused even when they agree.",
        br#"{"a":1,"b":2,"a":1}"#,
        r#"{"a":1,"b":2,"c":1}"#,
    ),
    (
        "escaped",
        "Names are compared after their escapes are resolved.",
        br#"{"k":1,"\u006b":2}"#,
        r#"{"K":2,"k":1}"#,
    ),
    (
        "nested",
        "Two members of one name are refused at any depth.",
        br#"[{"a":{"x":null,"x":0}}]"#,
        r#"[{"a":{"x":null,"y":0}}]"#,
    ),
    (
        "proto",
        "Two members named __proto__ are refused.",
        br#"{"__proto__":1,"__proto__":2}"#,
        r#"{"__proto__":1,"proto":2}"#,
    ),
];

pub(super) fn state(cases: &mut Cases) {
    for (rule, rows) in [
        (Rule::JsonUtf8, ENCODING),
        (Rule::JsonSyntax, SYNTAX),
        (Rule::JsonRepresentable, REPRESENTABLE),
        (Rule::JsonUniqueNames, UNIQUE_NAMES),
    ] {
        for (name, summary, faulty, repaired) in rows {
            // A bare string goes in an array, since reading one at the top is only a convention.
            let is_string = faulty.starts_with(b"\"");
            let mut places = vec![if is_string { ["", "[", "]"] } else { ["", "", ""] }];
            places.extend(PLACES);
            places.extend(is_string.then_some(["in-name", r#"[{"#, r#":0}]"#]));
            for [place, before, after] in places {
                let name = format!("{name}/{place}");
                let faulty = [before.as_bytes(), faulty, after.as_bytes()].concat();
                let repaired = [before, repaired, after].concat();
                cases.has_no_form(rule, name.trim_end_matches('/'), summary, &faulty, &repaired);
            }
        }
    }
    for (name, member) in HOST_NAMES {
        let faulty = format!(r#"[0,{{"{member}":null,"~":1,"{member}":2}}]"#);
        let repaired = format!(r#"[0,{{"{member}":null,"~":1}}]"#);
        let summary = format!("Two members named {member} are refused, with another between.");
        cases.has_no_form(
            Rule::JsonUniqueNames,
            &format!("{name}-apart"),
            &summary,
            faulty.as_bytes(),
            &repaired,
        );
    }

    let rule = Rule::JsonUtf8;
    cases.has_no_form(rule, "utf16", "UTF-16 is refused.", b"\xff\xfe[\x001\x00]\x00", "[1]");
    let summary = "A byte order mark is ignored or refused (RFC 8259 §8.1), and never kept.";
    cases.canonicalizes(rule, "json/utf8/bom/twin", "The valid twin of json/utf8/bom.", "{}", "{}");
    cases
        .canonicalizes(rule, "json/utf8/bom", summary, "\u{feff}{}", "{}")
        .or_refused("json/utf8/bom/twin");
    let summary = "A byte order mark is refused.";
    cases
        .has_no_form(rule, "bom-refused", summary, b"\xef\xbb\xbf[]", "[]")
        .in_tier(Tier::Convention);

    let arrays = |depth| "[".repeat(depth) + &"]".repeat(depth);
    let objects = |depth| r#"{"a":"#.repeat(depth) + "0" + &"}".repeat(depth);
    let summary = "65 nested containers are refused, and 64 are not.";
    cases.has_no_form(Rule::LimitDepth, "arrays", summary, arrays(65).as_bytes(), &arrays(64));
    cases.has_no_form(Rule::LimitDepth, "objects", summary, objects(65).as_bytes(), &objects(64));

    let summary = "Brackets that never close are refused without overflowing the stack.";
    cases
        .has_no_form(Rule::JsonSyntax, "endless-nesting", summary, &[b'['; 50_000], &arrays(3))
        .also_breaks(Rule::LimitDepth)
        .in_tier(Tier::Spec);
}

impl Cases {
    /// `canonicalize` refuses `faulty` by `rule`, and returns `repaired` as it is.
    fn has_no_form(
        &mut self,
        rule: Rule,
        name: &str,
        summary: &str,
        faulty: &[u8],
        repaired: &str,
    ) -> &mut Case {
        let id = format!("{rule}/{name}");
        let twin = format!("{id}/twin");
        self.canonicalizes(rule, &twin, &format!("The valid twin of {id}."), repaired, repaired);

        let (params, expect) = (json!({"input": Bytes::new(faulty)}), json!({"verdict": "reject"}));
        let case = Case::about(rule, &id, summary).asking(
            Capability::Canonicalization,
            "canonicalize",
            params,
            expect,
        );
        self.add(Case { fault: Some(String::new()), twin: Some(twin), ..case })
    }
}
