//! The `agent-trust` command, run as a user runs it, and its seller over sockets on loopback.

#![expect(
    clippy::unwrap_used,
    clippy::indexing_slicing,
    reason = "in a test, a panic is a failure"
)]

mod buying;
mod logs;
mod released;
mod selling;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::{fs, path::PathBuf};

use tempfile::TempDir;

/// A folder with the keys `buyer.json` and `seller.json`, and the example catalogue.
struct Desk {
    folder: TempDir,
    buyer: String,
    seller: String,
}

struct Finished {
    status: Option<i32>,
    /// Standard output, and then standard error.
    text: String,
}

impl Desk {
    fn new() -> Self {
        let mut desk =
            Self { folder: TempDir::new().unwrap(), buyer: String::new(), seller: String::new() };
        desk.buyer = desk.run("key new buyer.json").succeeds().trim().into();
        desk.seller = desk.run("key new seller.json").succeeds().trim().into();
        desk.write("catalogue.json", include_str!("../../examples/catalogue.json"));
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    fn start(&self, arguments: &str) -> Child {
        Command::new(env!("CARGO_BIN_EXE_agent-trust"))
            .args(arguments.split(' '))
            .current_dir(&self.folder)
            .env("NO_PROXY", "*")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    fn run(&self, arguments: &str) -> Finished {
        self.run_typing(arguments, "")
    }

    fn run_typing(&self, arguments: &str, typed: &str) -> Finished {
        let mut child = self.start(arguments);
        child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        Finished { status: output.status.code(), text }
    }

    fn open_shop(&self) -> Shop {
        let mut process = self
            .start("sell catalogue.json --key seller.json --database shop.db --listen 127.0.0.1:0");
        let greeting =
            BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Shop { process, url: last_word(&greeting) }
    }
}

impl Finished {
    #[track_caller]
    fn succeeds(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.text);
        self.text
    }

    #[track_caller]
    fn fails(self, status: i32, saying: &str) -> String {
        assert!(
            self.status == Some(status) && self.text.contains(saying),
            "{:?}: {}",
            self.status,
            self.text
        );
        self.text
    }
}

/// A running seller. Dropping it is a `kill -9`.
struct Shop {
    process: Child,
    url: String,
}

impl Drop for Shop {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

fn last_word(text: &str) -> String {
    text.split_whitespace().last().unwrap().into()
}
