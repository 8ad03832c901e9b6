//! Packs the golden files, which would otherwise be half of the binary.

use std::io::{self, Write};
use std::{env, fs, path::Path};

use flate2::{Compression, write::DeflateEncoder};

fn main() -> io::Result<()> {
    // `include_dir!` does not notice a new scenario by itself.
    println!("cargo::rerun-if-changed=scenarios");
    println!("cargo::rerun-if-changed=golden");
    let out = env::var_os("OUT_DIR").unwrap_or_default();
    for entry in fs::read_dir("golden")? {
        let entry = entry?;
        let packed = fs::File::create(Path::new(&out).join(entry.file_name()))?;
        let mut packer = DeflateEncoder::new(packed, Compression::default());
        packer.write_all(&fs::read(entry.path())?)?;
        packer.finish()?;
    }
    Ok(())
}
