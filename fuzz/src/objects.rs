//! The envelope parser, on Objects that are nearly valid: generated or golden, and then mutated.
//!
//! The laws are those of [`envelope`], and no other spelling changes the verdict or the hash.

use anp_harness::ReferenceAdapter;
use anp_reference::{Object, json as strict};
use anp_vectors::TestSuite;
use anp_vectors::generate::{Dice, Repertoire, Script, Subject, respelt};
use serde_json::json;

use crate::{envelope, golden};

/// Panics if `input` breaks a law.
pub fn check(input: &[u8]) {
    let (script, mut dice) = script(Subject::Object, input);
    let Some(request) = script.rehearse() else { return };
    for text in request.texts() {
        envelope::check(text.as_ref());
        if let Ok(value) = strict::parse(text.as_ref()) {
            let verdict = |text| Object::parse(text).map(|it| it.hash()).map_err(|it| it.rule());
            assert_eq!(verdict(respelt(&value, &mut dice).as_bytes()), verdict(text.as_ref()));
        }
    }
}

/// The script that `input` stands for, and the dice that are left. An input is a script's source
/// on one line and then the dice that mutate it, or else dice alone, which generate one first.
pub(crate) fn script(subject: Subject, input: &[u8]) -> (Script, Dice<'_>) {
    static EVERYTHING: std::sync::LazyLock<Repertoire> =
        std::sync::LazyLock::new(|| Repertoire::of(&ReferenceAdapter::new().hello()));

    let (line, rest) = input.split_at(input.iter().position(|byte| *byte == b'\n').unwrap_or(0));
    let source = strict::parse(line).ok();
    let is_generated = source.is_none();
    let mut dice = Dice::new(if is_generated { input } else { rest });
    let mutations = dice.pick([0, 1, 0, 1, 2]);
    let mut script = match source {
        Some(source) => Script { subject, source },
        None => Script::generate(subject, &EVERYTHING, &mut dice),
    };
    if is_generated && dice.one_in(2) {
        script = script.sequel(None, &EVERYTHING, &mut dice);
    }
    (0..mutations).for_each(|_| script.mutate(&mut dice));
    (script, dice)
}

/// The Objects of the `verify` cases without their proofs, and their hashes as dice.
pub fn seeds(suite: &TestSuite) -> Vec<Vec<u8>> {
    let seeds = |text: Vec<u8>| {
        let mut object = strict::parse(&text).ok()?;
        object.as_object_mut()?.remove("proof");
        Some([format!("{}\n", json!({"object": object})).into_bytes(), dice_of(&text)])
    };
    golden::texts(suite, "verify", 8 << 10).into_iter().filter_map(seeds).flatten().collect()
}

/// Enough well-mixed bytes to generate a whole story from.
pub(crate) fn dice_of(text: &[u8]) -> Vec<u8> {
    let block = |index| anp_reference::HashAlgorithm::Sha384.digest([&[index], text].concat());
    (0..16).flat_map(|index| block(index).as_bytes().to_vec()).collect()
}
