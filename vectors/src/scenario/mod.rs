//! Stories as data: unsigned, with names for actors and steps, and with what must come of them.
//!
//! ```text
//! YAML → read (tables, twins, edges) → Scenario → sign → History or calls, and an expectation
//! ```

mod assumptions;
mod case;
mod check;
mod contrast;
mod derive;
mod emptied;
mod expand;
mod expect;
mod format;
mod mistake;
mod patch;
mod perform;
mod play;
mod read;
mod resume;
mod retelling;
mod sign;
mod spelling;
pub(crate) mod vary;
mod yaml;

use std::collections::BTreeMap;
use std::{fmt, str::FromStr, sync::Arc};

use anp_reference::machine::repairs::records_rulings;
use anp_reference::{Algorithm, Duration, Rule, Rulebook, Tier};
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[doc(hidden)]
pub use case::Signing;
pub use mistake::Mistake;
#[doc(hidden)]
pub use perform::{Cast, Flaw, FlawKind, Performance};
pub use play::{Failure, Played, Report};
#[doc(hidden)]
pub use resume::{Anchored, Resumed};

use format::{Audience, Credential, Ending, Rotation, Several, Step};
pub(crate) use patch::Patch;
use retelling::Retelling;
use sign::{Effort, Signer};

const FORMAT: u32 = 1;

/// One story, and what must come of it. `docs/guides/scenarios.md` teaches the format.
///
/// ```
/// use anp_vectors::Scenario;
///
/// let scenario: Scenario = "
/// format: 1
/// steps:
///   - play: executed
///   - assert: seller
///   - enforce: seller
///     after: PT24H
/// ends: {state: SETTLED}
/// "
/// .parse()?;
/// assert!(scenario.play(&Default::default())?.failures.is_empty());
/// # Ok::<(), anp_vectors::Mistake>(())
/// ```
///
/// It is displayed as YAML that reads back. Its `Deserialize` takes that plain form alone, with no
/// table or twin, and checks less than reading does.
#[serde_with::apply(
    Option => #[serde(default, skip_serializing_if = "Option::is_none")],
    BTreeMap => #[serde(default, skip_serializing_if = "BTreeMap::is_empty")],
    Vec => #[serde(default, skip_serializing_if = "Vec::is_empty")],
    Patch => #[serde(default, skip_serializing_if = "Patch::is_empty")],
    Several => #[serde(default, skip_serializing_if = "Several::is_empty")],
)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    #[serde(deserialize_with = "known_format")]
    format: u32,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    summary: String,
    #[serde(default, skip_serializing_if = "is_the_verifier")]
    to: Audience,
    /// The actors whom an agent plays.
    #[serde(rename = "as")]
    acted: Several<String>,
    deal: Several<String>,
    terms: Patch,
    profile: Option<Value>,
    suite: Option<String>,
    pace: Option<Duration>,
    artifacts: Patch,
    withheld: Several<String>,
    documents: BTreeMap<String, Several<Algorithm>>,
    document_patches: Patch,
    rotations: Vec<Rotation>,
    credentials: Vec<Credential>,
    accredited: Option<bool>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    records: bool,
    token: Option<Value>,
    sweep: Option<bool>,
    strays: Vec<Value>,
    assumptions: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Retelling::is_plain")]
    retold: Retelling,
    steps: Vec<Step>,
    ends: Several<Ending>,
    always: BTreeMap<String, String>,

    #[serde(skip)]
    heading: Heading,
    #[serde(skip)]
    source: Source,
}

/// What a file says of the case that a story becomes.
#[derive(Clone, Debug, Default, PartialEq)]
struct Heading {
    id: String,
    rules: Vec<Rule>,
    tier: Option<Tier>,
    twin: Option<String>,
    /// Variations and dimensions that do not fit it, although they seem to.
    except: Vec<String>,
}

/// Where each part was written, if it was read from text.
type Source = Option<Arc<yaml::Node>>;

impl Scenario {
    /// Every story that a file stands for, with its tables and twins spelt out. A twin comes just
    /// before its faulty story.
    pub fn read_all(text: &str) -> Result<Vec<Self>, Mistake> {
        read::read(text)
    }

    /// What tells it from the others of its file. It is empty if the file needs none.
    pub fn id(&self) -> &str {
        &self.heading.id
    }

    /// What it shows.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// The harness method that it is for: `replay`, or `settle` if it is told to the contract alone.
    pub fn method(&self) -> &'static str {
        match self.to {
            Audience::Verifier => "replay",
            Audience::Contract => "settle",
        }
    }

    /// Signs it. This gives the params of its [method](Self::method): a History, or calls.
    pub fn sign(&self) -> Result<Value, Mistake> {
        self.params(&self.told(Effort::Signed)?)
    }

    /// The same with no true signature and no key, at a tenth of the cost.
    #[doc(hidden)]
    pub fn rehearse(&self) -> Result<Value, Mistake> {
        self.params(&self.told(Effort::Rehearsal)?)
    }

    /// Whether a contract under `rules` must be told more than one as written.
    #[doc(hidden)]
    pub fn needs_records(rules: &Rulebook) -> bool {
        let repairs =
            [Rule::EscrowAwaitsExecute, Rule::AmendUpdatesConditions, Rule::WaiverIsAssent];
        records_rulings(rules) || repairs.into_iter().any(|repair| rules.has(repair))
    }

    /// The same story among accounts that send the records that `rules` need.
    #[doc(hidden)]
    pub fn under(&self, rules: &Rulebook) -> Self {
        Self { records: self.records || Self::needs_records(rules), ..self.clone() }
    }

    /// Without the places of its parts, which take more memory than it does.
    pub(crate) fn unplaced(self) -> Self {
        Self { source: None, ..self }
    }

    /// The story's own, or else its rule's.
    pub(crate) fn tier(&self) -> Tier {
        let rule = self.heading.rules.first();
        self.heading.tier.or(rule.map(|rule| rule.tier())).unwrap_or(Tier::Spec)
    }

    /// The id of its valid twin, if it has one.
    pub(crate) fn twin(&self) -> Option<&str> {
        self.heading.twin.as_deref()
    }

    fn told(&self, effort: Effort) -> Result<Signer<'_>, Mistake> {
        let effort = if self.to == Audience::Contract { Effort::Outline } else { effort };
        Signer::tell(self, effort).map_err(|mistake| self.placed(mistake))
    }

    fn params(&self, told: &Signer<'_>) -> Result<Value, Mistake> {
        match self.to {
            Audience::Verifier => told.history().map_err(|mistake| self.placed(mistake)),
            Audience::Contract => Ok(told.calls()),
        }
    }

    fn placed(&self, mistake: Mistake) -> Mistake {
        mistake.found_in(self.source.as_deref())
    }
}

/// Reads a file that stands for exactly one story.
impl FromStr for Scenario {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        match <[Self; 1]>::try_from(Self::read_all(text)?) {
            Ok([scenario]) => Ok(scenario),
            Err(many) => {
                let message = format!("it stands for {} stories, and not for one", many.len());
                Err(Mistake::new(message).at(yaml::Place::START))
            }
        }
    }
}

impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let options = serde_saphyr::ser_options! {
            compact_list_indent: false,
            prefer_block_scalars: false,
        };
        serde_saphyr::to_fmt_writer_with_options(f, self, options).map_err(|_| fmt::Error)
    }
}

fn is_the_verifier(to: &Audience) -> bool {
    *to == Audience::Verifier
}

fn known_format<'de, D: serde::Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    match u32::deserialize(input)? {
        FORMAT => Ok(FORMAT),
        other => Err(serde::de::Error::custom(format!(
            "this release reads format {FORMAT}, not {other}"
        ))),
    }
}
