//! `init`: writes a starter adapter and a baseline.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::{Args, ValueEnum};

use crate::adapter::quoted;
use crate::terminal::{STRONG, plain};
use crate::{Status, run};

const BASELINE: &str = "anp-baseline.toml";

#[derive(Args)]
pub(crate) struct InitArgs {
    /// The language of your implementation
    #[arg(long)]
    lang: Language,
    /// The folder to write to. No file there is overwritten
    #[arg(default_value = ".")]
    dir: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Language {
    Typescript,
    Python,
}

struct Starter {
    files: &'static [(&'static str, &'static str)],
    set_up: Option<&'static str>,
    command: &'static str,
}

macro_rules! embed {
    ($folder:literal: $($name:literal)*) => {
        &[$(($name, include_str!(concat!("../adapters/", $folder, "/", $name)))),*]
    };
}

const TYPESCRIPT: Starter = Starter {
    files: embed!("typescript-starter": "adapter.ts" "package.json" "tsconfig.json"),
    set_up: Some("npm install && npm run build"),
    command: "node dist/adapter.js",
};

const PYTHON: Starter = Starter {
    files: embed!("python": "adapter.py" "agent.py"),
    set_up: None,
    command: if cfg!(windows) { "python adapter.py" } else { "python3 adapter.py" },
};

pub(crate) fn init(
    InitArgs { lang, dir }: &InitArgs,
    out: &mut impl Write,
) -> anyhow::Result<Status> {
    let Starter { files, set_up, command } = match lang {
        Language::Typescript => TYPESCRIPT,
        Language::Python => PYTHON,
    };
    let files = [files, &[(BASELINE, run::EMPTY_BASELINE)]].concat();
    for path in files.iter().map(|(name, _)| dir.join(name)) {
        ensure!(
            path.symlink_metadata().is_err(),
            "{} is there already; name another folder",
            path.display()
        );
    }
    for (name, content) in &files {
        let path = dir.join(name);
        let written = fs::create_dir_all(dir)
            .and_then(|()| File::create_new(&path)?.write_all(content.as_bytes()));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }

    let names = Vec::from_iter(files.iter().map(|(name, _)| *name)).join(", ");
    writeln!(out, "Wrote {names}.\n\n{STRONG}For a first verdict{STRONG:#}")?;
    if dir != Path::new(".") {
        writeln!(out, "  cd {}", plain(quoted(dir.as_os_str())))?;
    }
    set_up.iter().try_for_each(|line| writeln!(out, "  {line}"))?;
    writeln!(out, "  anp-conform run --baseline {BASELINE} -- {command}")?;
    Ok(Status::AllIsWell)
}
