//! RFC 8785 and tagged digests, on valid JSON (§6.3, §6.5).

use anp_reference::{Bytes, Capability, Rule, Suite, Tier};
use serde_json::json;
use sha3::Digest;

use super::{HOST_NAMES, PLACES};
use crate::Case;
use crate::crafted::Cases;

/// A name, a summary, an input and its canonical form.
const FORMS: &[[&str; 4]] = &[
    ["empty-object", "An empty object stays empty.", "{ }", "{}"],
    ["empty-array", "An empty array stays empty.", "[\n]", "[]"],
    [
        "white-space",
        "All four kinds of white space go.",
        "\t{\r\n \"a\" : [ 1 ,\t2 ] }\r\n",
        r#"{"a":[1,2]}"#,
    ],
    [
        "white-space-in-string",
        "White space inside a string stays.",
        r#"[" a  b "]"#,
        r#"[" a  b "]"#,
    ],
    ["null-member", "A null member is kept.", r#"{"b":null,"a":true}"#, r#"{"a":true,"b":null}"#],
    ["array-order", "Arrays keep their order.", r#"[3,"b",1,"a"]"#, r#"[3,"b",1,"a"]"#],
    [
        "sort-nested",
        "Members are sorted at every depth.",
        r#"{"z":[{"y":1,"x":2}],"a":{"d":1,"c":2}}"#,
        r#"{"a":{"c":2,"d":1},"z":[{"x":2,"y":1}]}"#,
    ],
    [
        "sort-case",
        "Upper case sorts before lower case, whatever the locale.",
        r#"{"a":1,"B":2,"_":3,"A":4}"#,
        r#"{"A":4,"B":2,"_":3,"a":1}"#,
    ],
    [
        "sort-prefix",
        "A name sorts before the names that it begins.",
        r#"{"a!":1,"a":2,"":3,"a b":4}"#,
        r#"{"":3,"a":2,"a b":4,"a!":1}"#,
    ],
    [
        "sort-digits",
        "Names that look like integers sort as text.",
        r#"{"9":1,"10":2,"-1":3,"a":4}"#,
        r#"{"-1":3,"10":2,"9":1,"a":4}"#,
    ],
    [
        "sort-utf16",
        "Names sort by UTF-16 code unit, not by code point.",
        r#"{"\uf8ff":1,"\ud83e\udd1d":2}"#,
        "{\"\u{1f91d}\":2,\"\u{f8ff}\":1}",
    ],
    [
        "sort-utf16-unescaped",
        "Names that arrive unescaped also sort by UTF-16 code unit.",
        "{\"\u{ff21}\":1,\"\u{10400}\":2,\"\u{d7a3}\":3}",
        "{\"\u{d7a3}\":3,\"\u{10400}\":2,\"\u{ff21}\":1}",
    ],
    [
        "sort-before-escaping",
        "Names sort by their characters, not by their escapes.",
        r#"{"A":1,"\n":2,"\"":3}"#,
        r#"{"\n":2,"\"":3,"A":1}"#,
    ],
    [
        "name-proto",
        "A member named __proto__ is an ordinary member.",
        r#"{"constructor":1,"__proto__":{"a":2}}"#,
        r#"{"__proto__":{"a":2},"constructor":1}"#,
    ],
    [
        "name-to-json",
        "A member named toJSON is an ordinary member.",
        r#"{"toJSON":1,"b":2,"a":3}"#,
        r#"{"a":3,"b":2,"toJSON":1}"#,
    ],
    [
        "name-private-number",
        "A name that a JSON library reserves is an ordinary name.",
        r#"{"$serde_json::private::Number":"7"}"#,
        r#"{"$serde_json::private::Number":"7"}"#,
    ],
    [
        "name-private-raw",
        "A name that a JSON library reserves for raw text is an ordinary name.",
        r#"{"$serde_json::private::RawValue":"[1]"}"#,
        r#"{"$serde_json::private::RawValue":"[1]"}"#,
    ],
    [
        "name-repeated-apart",
        "One name may appear in several objects.",
        r#"{"a":{"a":1},"b":[{"a":2},{"a":3}]}"#,
        r#"{"a":{"a":1},"b":[{"a":2},{"a":3}]}"#,
    ],
    [
        "string-needless-escapes",
        "Needless escapes are resolved.",
        r#""\u0041\/\u00e9\u20AC""#,
        "\"A/\u{e9}\u{20ac}\"",
    ],
    [
        "string-short-escapes",
        "Seven characters have short escapes.",
        r#""\u0008\u0009\u000a\u000c\u000d\u0022\u005c""#,
        r#""\b\t\n\f\r\"\\""#,
    ],
    [
        "string-control-escapes",
        "Control characters without a short escape are escaped in lower-case hex.",
        r#""\u0000\u000B\u001F""#,
        r#""\u0000\u000b\u001f""#,
    ],
    [
        "string-delete",
        "DEL and the C1 controls are not escaped.",
        r#""\u007f\u0085""#,
        "\"\u{7f}\u{85}\"",
    ],
    [
        "string-line-separators",
        "U+2028 and U+2029 are not escaped.",
        r#""\u2028\u2029""#,
        "\"\u{2028}\u{2029}\"",
    ],
    [
        "string-html",
        "Characters special to HTML are not escaped.",
        r#""<a href='x'>&</a>""#,
        r#""<a href='x'>&</a>""#,
    ],
    [
        "string-surrogate-pair",
        "An escaped pair becomes one character.",
        r#""\uD83D\uDCDC""#,
        "\"\u{1f4dc}\"",
    ],
    [
        "string-not-normalised",
        "Unicode is never normalised.",
        r#"{"\u00c5":1,"A\u030a":2,"\u212b":3}"#,
        "{\"A\u{30a}\":2,\"\u{c5}\":1,\"\u{212b}\":3}",
    ],
    [
        "string-inner-bom",
        "U+FEFF and U+FFFD inside a string are ordinary characters.",
        "\"\u{feff}\u{fffd}\"",
        "\"\u{feff}\u{fffd}\"",
    ],
    [
        "string-escaped-backslash",
        "An escaped backslash does not begin another escape.",
        r#""\\ud800\\""#,
        r#""\\ud800\\""#,
    ],
    [
        "string-like-number",
        "A string is never read as a number or a date.",
        r#"["0.50","1e3","2026-06-01T09:00:00.000+00:00"]"#,
        r#"["0.50","1e3","2026-06-01T09:00:00.000+00:00"]"#,
    ],
    ["number-whole", "A whole number has no fraction.", "[7.0,7.000,70e-1,0.7E1]", "[7,7,7,7]"],
    [
        "number-small-plain",
        "Down to a millionth there is no exponent.",
        "[1e-6,-5e-6,1.25e-5]",
        "[0.000001,-0.000005,0.0000125]",
    ],
    [
        "number-small-exponent",
        "Below a millionth there is an exponent, with no padding.",
        "[0.0000009,1.5E-07]",
        "[9e-7,1.5e-7]",
    ],
    [
        "number-large-plain",
        "Below 1e21 there is no exponent.",
        "[1e16,8e20,1.25e20]",
        "[10000000000000000,800000000000000000000,125000000000000000000]",
    ],
    [
        "number-large-exponent",
        "From 1e21 there is an exponent, with its sign.",
        "[1E21,-2.5e30]",
        "[1e+21,-2.5e+30]",
    ],
    [
        "number-shortest",
        "A number has the fewest digits that identify its double.",
        "[0.10000000000000001,0.30000000000000004,5.2000000000000002]",
        "[0.1,0.30000000000000004,5.2]",
    ],
    [
        "number-nearest-double",
        "A number is read as exactly the nearest double.",
        "[2.2250738585072011e-308,1.0000000000000001111,1e23]",
        "[2.225073858507201e-308,1.0000000000000002,1e+23]",
    ],
    [
        "number-extremes",
        "The largest and smallest doubles survive.",
        "[1.7976931348623157e308,4.9e-324]",
        "[1.7976931348623157e+308,5e-324]",
    ],
    [
        "number-largest-safe",
        "Integers up to 2^53 - 1 are exact.",
        "[9007199254740991,-9007199254740991,4294967297]",
        "[9007199254740991,-9007199254740991,4294967297]",
    ],
];

/// The same, where the RFCs leave a choice. ANP never canonicalizes a bare scalar, an erratum to RFC 8785
/// advises refusing negative zero, and ECMAScript may drop digits after the twentieth.
const CONVENTIONAL_FORMS: &[[&str; 4]] = &[
    ["top-level-string", "A string may stand at the top.", r#" "terms" "#, r#""terms""#],
    ["top-level-number", "A number may stand at the top.", "12.50", "12.5"],
    ["top-level-null", "Null may stand at the top.", "null\n", "null"],
    ["top-level-false", "False may stand at the top.", "false", "false"],
    ["number-negative-zero-read", "Negative zero is read, as zero.", "[-0]", "[0]"],
    [
        "number-every-digit",
        "Every digit counts in finding the nearest double.",
        "[1.00000000000000011102230246251565404236316680908203126]",
        "[1.0000000000000002]",
    ],
];

/// The same, for input that a reader may refuse.
const FORMS_OR_REFUSALS: &[[&str; 4]] = &[
    ["number-negative-zero", "Negative zero is zero, or refused.", "[-0,-0.0,-0e5]", "[0,0,0]"],
    [
        "number-wide-integer",
        "An integer past 2^53 is rounded or refused, never kept.",
        "[9007199254740995]",
        "[9007199254740996]",
    ],
    [
        "number-wide-negative",
        "A negative integer past 2^53 is rounded or refused, never kept.",
        "[-9007199254740997]",
        "[-9007199254740996]",
    ],
    [
        "number-past-64-bits",
        "An integer past 64 bits is rounded or refused, never kept.",
        "[18446744073709551617]",
        "[18446744073709552000]",
    ],
    ["number-underflow", "A number too small for a double is zero, or refused.", "[1e-999]", "[0]"],
    [
        "string-noncharacter",
        "A noncharacter is kept or refused, never replaced.",
        r#""\ufdd0\uffff""#,
        "\"\u{fdd0}\u{ffff}\"",
    ],
];

/// A name, an input and its canonical form, to be hashed in every suite.
const HASHED: &[[&str; 3]] = &[
    ["canonical-input", r#"{"a":1}"#, r#"{"a":1}"#],
    ["untidy-input", "{ \"b\": 2.0,\n \"a\": [] }\n", r#"{"a":[],"b":2}"#],
    ["utf8", r#"["\u00fc\ud83d\udcdc"]"#, "[\"\u{fc}\u{1f4dc}\"]"],
];

pub(super) fn state(cases: &mut Cases) {
    let rule = Rule::CanonicalForm;
    for [name, summary, input, form] in FORMS {
        let id = format!("canonical/{name}");
        cases.canonicalizes(rule, &id, summary, &contained(input), &contained(form));
        for [place, before, after] in PLACES {
            let [input, form] = [input, form].map(|text| format!("{before}{text}{after}"));
            cases.canonicalizes(rule, &format!("{id}/{place}"), summary, &input, &form);
        }
        // A name goes through other code than a value does.
        if input.starts_with('"') {
            let [input, form] = [input, form].map(|text| format!("{{{text}:0}}"));
            cases.canonicalizes(rule, &format!("{id}/in-name"), summary, &input, &form);
        }
    }
    for [name, summary, input, form] in CONVENTIONAL_FORMS {
        cases
            .canonicalizes(rule, &format!("canonical/{name}"), summary, input, form)
            .in_tier(Tier::Convention);
    }
    for [name, summary, input, form] in FORMS_OR_REFUSALS {
        cases
            .canonicalizes(
                rule,
                &format!("canonical/{name}"),
                summary,
                &contained(input),
                &contained(form),
            )
            .or_refused("canonical/number-largest-safe");
    }
    for (name, member) in HOST_NAMES {
        let input =
            format!(r#"{{"~":1,"{member}":[{{"~":2,"{member}":{{"b":3,"a":4}},"!":5}}],"!":6}}"#);
        let form =
            format!(r#"{{"!":6,"{member}":[{{"!":5,"{member}":{{"a":4,"b":3}},"~":2}}],"~":1}}"#);
        let summary = format!("Members are sorted beside and below one named {member}.");
        cases.canonicalizes(
            rule,
            &format!("canonical/sort-around-{name}"),
            &summary,
            &input,
            &form,
        );
    }
    digests(cases);
}

/// Puts a bare string in an array, since reading one at the top is only a convention.
fn contained(text: &str) -> String {
    if text.starts_with('"') { format!("[{text}]") } else { text.into() }
}

fn digests(cases: &mut Cases) {
    for suite in [Suite::DEFAULT_ID, "x-ml-dsa-87", "x-slh-dsa-shake-128f"] {
        for [name, input, form] in HASHED {
            let digest = match suite {
                "x-ml-dsa-87" => format!("sha384:{}", hex::encode(sha2::Sha384::digest(form))),
                _ => format!("sha3-384:{}", hex::encode(sha3::Sha3_384::digest(form))),
            };
            let summary =
                "A digest is the suite's hash of the canonical form's UTF-8, with its tag.";
            let case =
                Case::about(Rule::DigestSuiteHash, &format!("digest/{suite}/{name}"), summary);
            let params = json!({"input": Bytes::new(*input), "suite": suite});
            let expect = json!({"verdict": "accept", "digest": digest});
            let case = case.asking(Capability::Canonicalization, "digest", params, expect);
            cases.add(Case { suites: vec![suite.into()], ..case });
        }
    }
    for (rule, name, summary, input, suite) in [
        (
            Rule::SuiteSupported,
            "digest-unknown",
            "An unknown suite has no digest.",
            r#"{"a":1}"#,
            "x-never-registered",
        ),
        (
            Rule::JsonUniqueNames,
            "digest",
            "What has no canonical form has no digest.",
            r#"{"a":1,"a":1}"#,
            Suite::DEFAULT_ID,
        ),
    ] {
        let params = json!({"input": Bytes::new(input), "suite": suite});
        let case = Case::about(rule, &format!("{rule}/{name}"), summary);
        cases.add(Case {
            suites: vec![Suite::DEFAULT_ID.into()],
            fault: Some(String::new()),
            twin: Some("digest/anp-suite-2/canonical-input".into()),
            ..case.asking(
                Capability::Canonicalization,
                "digest",
                params,
                json!({"verdict": "reject"}),
            )
        });
    }
}

impl Cases {
    /// `canonicalize` turns `input` into `form`.
    pub(super) fn canonicalizes(
        &mut self,
        rule: Rule,
        id: &str,
        summary: &str,
        input: &str,
        form: &str,
    ) -> &mut Case {
        let params = json!({"input": Bytes::new(input)});
        let expect = json!({"verdict": "accept", "canonical": form});
        self.add(Case::about(rule, id, summary).asking(
            Capability::Canonicalization,
            "canonicalize",
            params,
            expect,
        ))
    }
}
