//! Writes each target's seeds to `fuzz/corpus/TARGET`, and its dictionary to `fuzz/corpus/TARGET.dict`.

use std::error::Error;
use std::fs;
use std::path::Path;

use anp_fuzz::TARGETS;
use anp_reference::HashAlgorithm;
use anp_vectors::TestSuite;

fn main() -> Result<(), Box<dyn Error>> {
    let (suite, corpus) =
        (TestSuite::embedded()?, Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus"));
    for target in TARGETS {
        let folder = corpus.join(target.name);
        fs::create_dir_all(&folder)?;
        for seed in (target.seeds)(&suite) {
            let digest = HashAlgorithm::Sha384.digest(&seed);
            let name: String =
                digest.as_bytes().iter().take(8).map(|byte| format!("{byte:02x}")).collect();
            fs::write(folder.join(format!("seed-{name}")), seed)?;
        }
        let escaped =
            |word: &Vec<u8>| word.iter().map(|byte| format!("\\x{byte:02x}")).collect::<String>();
        let lines: String =
            (target.dictionary)().iter().map(|word| format!("\"{}\"\n", escaped(word))).collect();
        fs::write(folder.with_extension("dict"), lines)?;
    }
    Ok(())
}
