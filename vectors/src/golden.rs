//! The suite, read from the golden files.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use anp_harness::Hello;
use anp_reference::Digest;
use serde::Deserialize;
use serde_json::Value;

use crate::case::Unsigned;
use crate::features::Features;
use crate::files::text as file;
use crate::{Case, Exchange, Mistake, repaired, stories};

/// The version of the golden files' format.
#[cfg(feature = "source")]
pub(crate) const FORMAT: u32 = 1;

/// How a reference to a shared value begins.
pub(crate) const SHARED_PREFIX: &str = "shared.json#/";

/// Every case, and the values that they share.
#[derive(Debug)]
pub struct TestSuite {
    digest: Digest,
    cases: Vec<Case>,
    positions: OnceLock<HashMap<String, usize>>,
    /// The text behind each reference. Params are nearly all of the files, and few commands need many.
    unread: HashMap<String, &'static str>,
}

#[derive(Deserialize)]
struct Index {
    suite_digest: Digest,
    case_files: Vec<String>,
}

impl TestSuite {
    /// Reads the embedded [`FILES`](crate::FILES).
    pub fn embedded() -> serde_json::Result<Self> {
        let index: Index = serde_json::from_str(file("index.json"))?;
        let (mut cases, mut unread) = (Vec::new(), HashMap::new());
        for name in &index.case_files {
            for (position, text) in layout::items(file(name)).enumerate() {
                let reference = format!("{name}#/{position}/params");
                let (before, params, after) =
                    layout::around(text, "params", "expect").unwrap_or_default();
                cases.push(serde_json::from_str(&format!(
                    r#"{before}{{"$ref":"{reference}"}},{after}"#
                ))?);
                unread.insert(reference, params);
            }
        }
        let unsigned: Vec<Case> = serde_json::from_str(file("unsigned.json"))?;
        let story = Some(Unsigned::Story);
        cases.extend(unsigned.into_iter().map(|case| Case { unsigned: story.clone(), ..case }));
        cases.sort_by_key(|case| case.capability);
        Ok(Self { digest: index.suite_digest, cases, positions: OnceLock::new(), unread })
    }

    /// Adds cases that were generated on demand. The digest stays that of the golden files.
    #[doc(hidden)]
    pub fn extend(&mut self, derived: Vec<Case>) {
        self.cases.extend(derived);
        self.positions = OnceLock::new();
    }

    /// Puts the repaired protocol's cases in place of its own. If `is_quick`, it leaves out the slow ones.
    #[doc(hidden)]
    pub fn repair(&mut self, is_quick: bool) -> Result<(), Mistake> {
        self.cases.retain(|case| !(is_quick && case.is_slow()));
        (self.cases, self.positions) = (repaired::in_place_of(&self.cases)?, OnceLock::new());
        Ok(())
    }

    /// The digest that identifies exactly the golden cases.
    pub fn digest(&self) -> Digest {
        self.digest
    }

    /// The cases, grouped by capability.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// The case of this id.
    pub fn case(&self, id: &str) -> Option<&Case> {
        let ids =
            || self.cases.iter().enumerate().rev().map(|(index, case)| (case.id.clone(), index));
        self.cases.get(*self.positions.get_or_init(|| ids().collect()).get(id)?)
    }

    /// The params of `case`, in full.
    pub fn params(&self, case: &Case) -> Value {
        self.resolve(&self.signed(case).params)
    }

    /// `case` with its steps and its pattern, if it is one that is signed on demand.
    ///
    /// A test signs all of those. Were one to fail, it would ask for null, and so would not pass.
    #[doc(hidden)]
    pub fn signed<'a>(&self, case: &'a Case) -> Cow<'a, Case> {
        let signed = match &case.unsigned {
            None => None,
            Some(Unsigned::Scenario(scenario)) => scenario.signed(case).ok(),
            Some(Unsigned::Story | Unsigned::Variation) => {
                stories::scenario(&case.id).and_then(|it| it.signed(case).ok())
            }
        };
        signed.map_or(Cow::Borrowed(case), Cow::Owned)
    }

    /// The intermediate values of `case`, if it has any.
    pub fn worked(&self, case: &Case) -> Option<Value> {
        case.worked.as_ref().map(|worked| self.resolve(worked))
    }

    /// Puts `case` to the adapter that said `hello`, unless that adapter does not support it.
    pub fn exchange<'a>(&self, case: &'a Case, hello: &Hello) -> Option<Exchange<'a>> {
        let declared = Features::declared(hello);
        let exchange = self.exchange_whatever_its_features(case, hello);
        exchange
            .filter(|exchange| declared == Features::ALL || declared.covers(exchange.features()))
    }

    /// The same, even if the case needs a feature that the adapter has not declared.
    #[doc(hidden)]
    pub fn exchange_whatever_its_features<'a>(
        &self,
        case: &'a Case,
        hello: &Hello,
    ) -> Option<Exchange<'a>> {
        let supported = case.is_supported_by(&hello.capabilities, &hello.suites);
        let mut case = supported.then(|| self.signed(case))?;
        let params = match &mut case {
            Cow::Owned(signed) => signed.params.take(),
            Cow::Borrowed(golden) => self.resolve(&golden.params),
        };
        Exchange::new(case, params, hello)
    }

    fn resolve(&self, value: &Value) -> Value {
        let mut value = value.clone();
        self.expand(&mut value);
        value
    }

    fn expand(&self, value: &mut Value) {
        static SHARED: LazyLock<HashMap<&str, &str>> =
            LazyLock::new(|| layout::members(file("shared.json")).collect());
        let text = value.get("$ref").and_then(Value::as_str).and_then(|to| {
            match to.strip_prefix(SHARED_PREFIX) {
                Some(key) => SHARED.get(key),
                None => self.unread.get(to),
            }
        });
        if let Some(Ok(read)) =
            text.map(|text| Value::deserialize(&mut serde_json::Deserializer::from_str(text)))
        {
            *value = read;
        }
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| self.expand(item)),
            Value::Object(members) => members.values_mut().for_each(|member| self.expand(member)),
            _ => {}
        }
    }
}

/// Finds values in the golden files by their indentation, without parsing them: even skipping
/// through 15 MB of JSON would be most of the start-up time. A raw line break
/// cannot be inside a JSON string, and a test compares the result with a parse of the whole.
mod layout {
    use memchr::memmem;

    /// Each object of a top-level array.
    pub(super) fn items(file: &str) -> impl Iterator<Item = &str> {
        let (starts, ends) = (
            memmem::find_iter(file.as_bytes(), "\n  {"),
            memmem::find_iter(file.as_bytes(), "\n  }"),
        );
        starts.zip(ends).filter_map(|(start, end)| file.get(start..end + "\n  }".len()))
    }

    /// Such an object's text before the value of `member`, from that value on, and from the `next` member on.
    pub(super) fn around<'a>(
        item: &'a str,
        member: &str,
        next: &str,
    ) -> Option<(&'a str, &'a str, &'a str)> {
        let [member, next] = [member, next].map(|name| format!("\n    \"{name}\":"));
        let (before, value) = item
            .split_at_checked(memmem::find(item.as_bytes(), member.as_bytes())? + member.len())?;
        Some((before, value, value.get(memmem::find(value.as_bytes(), next.as_bytes())?..)?))
    }

    /// Each name of a top-level object, and the text from its value on.
    pub(super) fn members(file: &str) -> impl Iterator<Item = (&str, &str)> {
        let starts = memmem::find_iter(file.as_bytes(), "\n  \"");
        starts.filter_map(|start| file.get(start + "\n  \"".len()..)?.split_once("\":"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reading_lazily_gives_what_a_parse_of_the_whole_does() {
        let suite = TestSuite::embedded().unwrap();
        let whole = |wanted: &str| serde_json::from_str::<Value>(file(wanted)).unwrap();
        for (key, value) in whole("shared.json").as_object().unwrap() {
            assert_eq!(
                suite.resolve(&serde_json::json!({"$ref": format!("{SHARED_PREFIX}{key}")})),
                suite.resolve(value)
            );
        }
        let index: Index = serde_json::from_value(whole("index.json")).unwrap();
        let cases = Vec::from_iter(
            index
                .case_files
                .iter()
                .flat_map(|name| serde_json::from_value::<Vec<Case>>(whole(name)).unwrap()),
        );
        let signed = Vec::from_iter(suite.cases().iter().filter(|case| !case.is_slow()));
        assert_eq!(cases.len(), signed.len());
        for (read, lazy) in cases.iter().zip(signed) {
            assert_eq!(suite.params(read), suite.params(lazy));
            assert!(!suite.params(lazy).to_string().contains(SHARED_PREFIX), "{}", read.id);
            assert_eq!(read, &Case { params: read.params.clone(), ..lazy.clone() });
        }
    }
}
