//! The runner cannot be fooled or wedged. Each adapter here is a shell script with one vice.

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};

use super::{BINARY, Finished, anp_conform, assert_says, run, with_outcome};

const ONE_CASE: &str = "canonical/empty-object";

fn hello(capabilities: &[&str], name: &str) -> String {
    let implementation = json!({"name": name, "version": "0"});
    let result = json!({"harness": 1, "implementation": implementation, "capabilities": capabilities, "suites": ["anp-suite-2"]});
    format!(
        "read -r line; printf '%s\\n' '{}'",
        json!({"jsonrpc": "2.0", "id": 1, "result": result})
    )
}

/// A script that greets properly, and then runs `vice` on each request. The vice can `answer` with
/// a member of its choice, or answer `honestly`.
fn adapter(vice: &str) -> String {
    format!(
        r#"answer() {{ printf '{{"jsonrpc":"2.0","id":%s,%s}}\n' "$id" "$1"; }}
        honestly() {{ printf '%s\n' "$line" | '{BINARY}' serve; }}
        {}; id=1
        while read -r line; do id=$((id + 1)); {vice}; done"#,
        hello(&["canonicalization"], "vice"),
    )
}

fn run_script(options: &[&str], script: &str) -> (Finished, Value) {
    run(&[options, &["--", "sh", "-c", script]].concat())
}

/// Runs one case, which must end in `outcome` with `cause` named.
#[track_caller]
fn assert_diagnosed(vice: &str, outcome: &str, cause: &str) {
    let timeout = if outcome == "timeout" { "2" } else { "30" };
    let (finished, report) =
        run_script(&["--only", ONE_CASE, "--timeout", timeout], &adapter(vice));
    assert_eq!(
        (finished.status, with_outcome(&report, outcome)),
        (1, vec![ONE_CASE]),
        "{}",
        finished.stdout
    );
    assert_says(&finished.stdout, cause);
}

#[test]
fn accepting_everything_passes_nothing() {
    let (finished, report) = run_script(&[], &adapter(r#"answer '"result":{"verdict":"accept"}'"#));
    assert_eq!((finished.status, with_outcome(&report, "pass")), (1, vec![]));
    assert_says(&finished.stdout, "got nothing");
}

#[test]
fn refusing_everything_passes_nothing() {
    let refuser = adapter(r#"answer '"result":{"verdict":"reject"}'"#);
    let (finished, report) = run_script(&[], &refuser);
    assert_eq!((finished.status, with_outcome(&report, "pass")), (1, vec![]));

    let (finished, report) = run_script(&["--only", "json/syntax/comment"], &refuser);
    assert_eq!(with_outcome(&report, "fail"), ["json/syntax/comment"]);
    assert_says(&finished.stdout, "its valid twin json/syntax/comment/twin did not pass");
}

#[test]
fn declaring_nothing_is_no_pass() {
    let (finished, report) = run_script(&[], &hello(&["canonicalisation"], "idle"));
    assert_eq!((finished.status, &report["level"]), (2, &json!("none")));
    assert_eq!(
        with_outcome(&report, "unsupported").len(),
        report["cases"].as_array().unwrap().len()
    );
    assert_says(&finished.stderr, "no case ran");
    assert_says(&finished.stdout, "the nearest is canonicalization");
}

#[test]
fn a_profile_is_a_claim_and_is_checked_as_one() {
    let claiming = |profile: &str| {
        adapter("honestly")
            .replace(r#""harness":1"#, &format!(r#""harness":1,"profile":"{profile}""#))
    };
    let (finished, report) = run_script(&["--only", ONE_CASE], &claiming("iota"));
    assert_says(&finished.stdout, "the implementer's own claim");
    assert_says(&report["profile"]["claims"].to_string(), "§13.1 (6)");
    assert_says(
        &run_script(&["--only", ONE_CASE], &claiming("abacus")).0.stderr,
        "its profile is refused",
    );
}

#[test]
fn each_garbled_answer_has_its_cause_named() {
    assert_diagnosed(r#"id=99; answer '"result":{}'"#, "bad-reply", "repeat its id");
    assert_diagnosed(
        "echo 'INFO handling a request'; honestly",
        "bad-reply",
        "send logs to stderr",
    );
    assert_diagnosed(r#"answer '"result":{"verdict":"ok"}'"#, "bad-reply", "neither");
    assert_diagnosed(
        r#"answer '"error":{"code":-32601,"message":"what?"}'"#,
        "bad-reply",
        "methods exist",
    );
    assert_diagnosed("cat /dev/zero", "bad-reply", "longer than 64 MiB");
}

#[test]
fn each_silence_has_its_cause_named() {
    assert_diagnosed("sleep 600", "timeout", "It hangs");
    assert_diagnosed("yes ''", "timeout", "It hangs");
    assert_diagnosed("honestly | tr -d '\\n'", "timeout", "no newline");
    assert_diagnosed("exit 0", "crash", "until stdin ends");
    assert_diagnosed("sleep 600 & exit 5", "crash", "exit status: 5");
}

#[test]
fn a_missing_flush_is_told_from_a_hang() {
    let (finished, report) = run_script(&["--timeout", "2"], &format!("'{BINARY}' serve | sort"));
    assert_eq!((finished.status, &report["ending"]), (2, &json!("no-handshake")));
    assert_says(&finished.stderr, "as soon as stdin was closed: flush stdout");
}

#[test]
fn a_crash_costs_only_its_own_case() {
    let vice = "case $line in *three*) echo 'cannot cope' >&2; exit 3;; esac; honestly";
    let (finished, report) = run_script(
        &["--only", "json/syntax/{comment,comment/twin,nan,nan/twin}", "--jobs", "1"],
        &adapter(vice),
    );
    assert_eq!((finished.status, with_outcome(&report, "crash")), (1, vec!["json/syntax/comment"]));
    assert_eq!(
        with_outcome(&report, "pass"),
        ["json/syntax/comment/twin", "json/syntax/nan/twin", "json/syntax/nan"]
    );
    assert_says(&finished.stdout, "stderr: cannot cope");
}

#[test]
fn a_hopeless_run_ends_early_and_keeps_its_results() {
    let vice = r#"case $line in *'"{ }"'*) honestly;; *) exit 1;; esac"#;
    let (finished, report) = run_script(&["--jobs", "1"], &adapter(vice));
    assert_eq!((finished.status, &report["ending"]), (1, &json!("gave-up")));
    assert_eq!(with_outcome(&report, "pass"), [ONE_CASE]);
    assert!((20..25).contains(&with_outcome(&report, "crash").len()));
    assert_says(&finished.stdout, "ended early");
}

#[test]
fn a_flood_on_stderr_is_harmless() {
    let (finished, _) =
        run_script(&["--only", ONE_CASE], &adapter("head -c 50000000 /dev/zero >&2; honestly"));
    assert_eq!(finished.status, 0, "{}", finished.stdout);
}

#[test]
fn an_adapter_that_reads_nothing_cannot_block_the_runner() {
    let script = format!("{}; sleep 600", hello(&["envelope"], "deaf"));
    let (_, report) =
        run_script(&["--only", "limit/object-size/at-limit", "--timeout", "2"], &script);
    assert_eq!(with_outcome(&report, "timeout"), ["limit/object-size/at-limit"]);
}

#[test]
fn an_adapters_text_stays_text() {
    let script = format!(
        "{}; printf '\\033[2Jgone\\rPASS' >&2; exit 1",
        hello(&["canonicalization"], "x\u{1b}[2J\nLevel: full")
    );
    let (finished, _) = run_script(&["--only", ONE_CASE], &script);
    assert_says(&finished.stdout, r"x\u{1b}[2J\nLevel: full");
    assert_says(&finished.stdout, r"stderr: \u{1b}[2Jgone\rPASS");
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_outlives_the_run() {
    let pids = tempfile::NamedTempFile::new().unwrap();
    let note = format!("echo $! >> '{}'", pids.path().display());
    let script = format!(
        "trap '' TERM HUP; sleep 600 & {note}; setsid sleep 600 & {note}; {}; sleep 600",
        adapter("honestly")
    );
    assert_eq!(run_script(&["--only", ONE_CASE], &script).0.status, 0);

    let pids = fs::read_to_string(pids).unwrap();
    assert_eq!(pids.lines().count(), 2);
    assert_eq!(pids.lines().find(|pid| fs::exists(format!("/proc/{pid}")).unwrap()), None);
}

#[test]
fn ctrl_c_still_writes_the_report() {
    let folder = tempfile::tempdir().unwrap();
    let script = adapter("if [ $id = 3 ]; then touch hanging; sleep 600; fi; honestly");
    let runner = Command::new(BINARY)
        .args([
            "run",
            "--jobs",
            "1",
            "--timeout",
            "600",
            "--report",
            "report.json",
            "--",
            "sh",
            "-c",
            &script,
        ])
        .current_dir(&folder)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    while !folder.path().join("hanging").exists() {
        thread::sleep(Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", runner.id())]).status().unwrap();

    let finished = Finished::from(runner.wait_with_output().unwrap());
    let report: Value =
        serde_json::from_slice(&fs::read(folder.path().join("report.json")).unwrap()).unwrap();
    assert_eq!((finished.status, &report["ending"]), (2, &json!("interrupted")));
    assert_eq!(with_outcome(&report, "pass"), [ONE_CASE]);
}

#[test]
fn doctor_names_each_wiring_mistake_and_its_fix() {
    let examine =
        |script: &str| anp_conform(&["doctor", "--timeout", "3", "--", "sh", "-c", script]);
    assert_eq!(anp_conform(&["doctor"]).status, 0);
    let greets =
        |vice: &str| adapter(&format!(r#"case $line in *'"hello"'*) honestly;; *) {vice};; esac"#));
    for (script, fix) in [
        (format!("'{BINARY}' serve | tail"), "flush stdout"),
        (format!("echo starting; exec '{BINARY}' serve"), "send logs to stderr"),
        (adapter(r#"id=1; answer '"result":{}'"#), "repeat its id"),
        (
            greets(r#"answer '"error":{"code":-32601,"message":"no"}'"#),
            "Declare only the capabilities",
        ),
        (
            greets(r#"answer '"result":{"verdict":"accept","canonical":7}'"#),
            "Make it fit schemas/harness/messages.json#/$defs/CanonicalizeResult",
        ),
        (greets("exit 1"), "refuse input with"),
        (
            greets(r#"answer '"result":{"verdict":"reject"}'"#),
            "Read stdin and write stdout as UTF-8",
        ),
        (hello(&["dispute"], "baseless"), "no case of dispute can run"),
        ("exit 3".into(), "try the command by itself"),
        (hello(&["canonicalisation"], "misspelt"), "the nearest is canonicalization"),
    ] {
        let finished = examine(&script);
        assert_eq!(finished.status, 1, "{}", finished.stdout);
        assert_says(&finished.stdout, fix);
    }
}

#[test]
fn every_command_names_what_it_passes_over_in_a_hello() {
    let more = r#""profil":"evm","signers":[{"suite":"x-ml-dsa-87","did":"did:example:a"}]"#;
    let script = adapter("honestly")
        .replace(r#"["canonicalization"]"#, &format!(r#"["canonicalization","envelop"],{more}"#))
        .replace(r#"["anp-suite-2"]"#, r#"["ANP-Suite-2"]"#);
    let folder = tempfile::tempdir().unwrap();
    let [json, xml] =
        ["r.json", "r.xml"].map(|name| folder.path().join(name).display().to_string());
    let run = ["run", "--only", ONE_CASE, "--shard", "1/1", "--report", &json, "--report", &xml];
    let fuzz = ["fuzz", "--runs", "1", "--out", folder.path().to_str().unwrap()];
    let mut told = Vec::new();
    for command in [&run[..], &fuzz, &["doctor"]] {
        let finished = anp_conform(&[command, &["--", "sh", "-c", &script]].concat());
        told.push(finished.stdout + &finished.stderr);
    }
    told.extend([anp_conform(&["merge", &json]).stdout, fs::read_to_string(xml).unwrap()]);
    for text in told {
        assert_says(&text, "named envelop; the nearest is envelope");
        assert_says(&text, "named ANP-Suite-2; the nearest is anp-suite-2");
        assert_says(&text, "named profil; the nearest is profile");
        assert_says(&text, "The signer in x-ml-dsa-87 is not tested");
    }
}

#[test]
fn a_run_in_which_every_case_failed_is_red_unless_the_baseline_expects_it() {
    let (only, crasher) = (["--only", "limit/depth/arrays"], adapter("exit 139"));
    let (finished, report) = run_script(&only, &crasher);
    assert_ne!(report["cases"][0]["tier"], "spec");
    assert_eq!((finished.status, &report["exit_status"]), (1, &json!(1)));
    assert_says(&finished.stdout, "No case passed");

    let baseline = tempfile::NamedTempFile::new().unwrap();
    for flag in ["--write-baseline", "--baseline"] {
        let options = [&only[..], &[flag, baseline.path().to_str().unwrap()]].concat();
        assert_eq!(run_script(&options, &crasher).0.status, 0);
    }
}

#[test]
fn an_adapter_cannot_give_a_command_to_a_ci_service() {
    let text = r"x\n \u00a0::error::a\n##[error]b ##vso[task.complete] ##teamcity[message]";
    let script = adapter(&format!(r#"answer '"error":{{"code":1,"message":"{text}"}}'"#));
    for command in [&["run", "--only", ONE_CASE][..], &["doctor"]] {
        let said = anp_conform(&[command, &["--", "sh", "-c", &script]].concat()).stdout;
        assert_says(&said, r"\::error::a");
        assert!(said.lines().all(|line| !line.trim_start().starts_with("::")), "{said}");
        assert!(["##[", "##vso[", "##teamcity["].iter().all(|it| !said.contains(it)), "{said}");
    }
}

#[test]
fn an_output_that_cannot_be_written_is_found_before_the_adapter_starts() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("findings"), "a file").unwrap();
    for options in [
        &["run", "--write-baseline", "findings/baseline.toml"][..],
        &["run", "--report", "findings/report.json", "--report", "stale.xml"],
        &["fuzz", "--out", "findings/new"],
        &["fuzz"],
    ] {
        fs::write(folder.path().join("stale.xml"), "green").unwrap();
        let mut command = Command::new(BINARY);
        command.args(options).args(["--", "touch", "started"]).current_dir(&folder);
        let finished = Finished::from(command.output().unwrap());
        assert_eq!(finished.status, 2);
        assert_says(&finished.stderr, "findings");
        assert!(!folder.path().join("started").exists(), "{options:?}");
        let is_cleared = fs::read(folder.path().join("stale.xml")).unwrap().is_empty();
        assert_eq!(is_cleared, options.contains(&"stale.xml"));
    }
}

#[test]
fn no_report_is_green_when_another_output_fails_late() {
    for (flag, name) in [("--write-baseline", "gone/b.toml"), ("--report", "gone/r.html")] {
        let folder = tempfile::tempdir().unwrap();
        let script = format!("rm -r gone; {}", adapter("honestly"));
        let reports = ["--report", "r.json", "--report", "r.xml", "--report", "r.md"];
        let mut command = Command::new(BINARY);
        command.args(["run", "--only", ONE_CASE]).args(reports).args([flag, name]);
        let output = command.args(["--", "sh", "-c", &script]).current_dir(&folder).output();
        assert_eq!(Finished::from(output.unwrap()).status, 2);
        for (file, verdict) in
            [("r.json", r#""exit_status": 2"#), ("r.xml", "<failure"), ("r.md", ": failed")]
        {
            let report = fs::read_to_string(folder.path().join(file)).unwrap();
            assert_says(&report, verdict);
            assert_says(&report, name);
        }
    }
}
