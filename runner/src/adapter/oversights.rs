//! What in a `hello` would be passed over. A misspelt name must not look merely unsupported.

use anp_harness::{Hello, Identity};
use anp_reference::{Capability, Registry, Suite};
use anp_vectors::features::Features;
use serde_json::Value;

use crate::terminal::{clipped, plain};
use crate::typed;

const MEMBERS: [&str; 8] = [
    "harness",
    "implementation",
    "capabilities",
    "suites",
    "signers",
    "identities",
    "features",
    "profile",
];
const MOST_OF_A_KIND: usize = 20;

/// One sentence for each. `result` is what `hello` was read from.
pub(super) fn oversights(hello: &Hello, result: &Value) -> Vec<String> {
    let capabilities = Vec::from_iter(
        Capability::ALL.iter().map(|known| known.name()).chain([anp_vectors::tokens::CAPABILITY]),
    );
    let registry = Registry::standard().map(Registry::suites).unwrap_or_default();
    let suites = Vec::from_iter(registry.iter().map(Suite::id));
    let members = result.as_object().into_iter().flat_map(|members| members.keys());
    let signed = Vec::from_iter(hello.signers.iter().map(|signer| &signer.suite));

    let mut found = unknown("member of hello", members, &MEMBERS);
    found.extend(unknown("capability", &hello.capabilities, &capabilities));
    found.extend(unknown("suite", &hello.suites, &suites));
    found.extend(unknown("signer's suite", signed.iter().copied(), &suites));
    let features = Vec::from_iter(Features::ALL.each().map(|(_, name)| name));
    found.extend(unknown("feature", hello.features.iter().flatten(), &features));
    found.extend(unknown(
        "role",
        hello.identities.iter().flat_map(|it| &it.roles),
        &Identity::ROLES,
    ));
    found.extend(unknown("identity's suite", hello.identities.iter().map(|it| &it.suite), &suites));
    for suite in suites {
        let is_declared = hello.suites.iter().any(|declared| declared == suite);
        let has_signer = signed.iter().any(|signed| *signed == suite);
        if has_signer && !is_declared {
            found.push(format!("The signer in {suite} is not tested: `suites` lacks that suite."));
        } else if is_declared && !has_signer && hello.declares(Capability::Signing) {
            found.push(format!("Signing in {suite} is not tested: `signers` has none in it."));
        }
    }
    found
}

fn unknown<'a>(
    kind: &str,
    names: impl IntoIterator<Item = &'a String>,
    known: &[&str],
) -> Vec<String> {
    let mut unknown = names.into_iter().filter(|name| !known.contains(&name.as_str()));
    let mut found = Vec::new();
    for name in unknown.by_ref().take(MOST_OF_A_KIND) {
        let name = clipped(name, 40);
        let nearest = typed::suggestion(&name.to_lowercase(), known.iter().copied());
        found.push(format!("No {kind} is named {}{nearest}.", plain(name)));
    }
    if let more @ 1.. = unknown.count() {
        found.push(format!("The same goes for {more} more."));
    }
    found
}
