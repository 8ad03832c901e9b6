//! The release binary's commands, each beside the work that it cannot avoid.
//!
//! Words after `--` choose among `run`, `verify`, `check`, `fuzz` and `incentives`. `ANP_CONFORM`
//! names the binary, which is otherwise built first. `ANP_CONFORM_BEFORE` names an older one, for
//! `check` and `fuzz` to be compared with.

#![expect(
    clippy::unwrap_used,
    clippy::indexing_slicing,
    reason = "a benchmark that cannot be set up should stop"
)]

use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use anp_benches::print_time_ratio;
use anp_harness::{ReferenceAdapter, rpc};
use anp_reference::{Algorithm, HashAlgorithm, Object};
use anp_vectors::TestSuite;
use anp_vectors::cast::BUYER;
use ml_dsa::{MlDsa65, Signature, VerifyingKey};
use serde_json::{Value, json};
use wait4::Wait4;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// What one command took.
struct Cost {
    seconds: f64,
    cpu_seconds: f64,
    megabytes: u64,
}

fn main() {
    let binary = env::var_os("ANP_CONFORM").map_or_else(build, PathBuf::from);
    let asked: Vec<_> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    // Those that measure memory come first, since a child's peak starts from this process's.
    for (name, measure) in [
        ("check", check as fn(&Path)),
        ("run", run),
        ("verify", verify),
        ("fuzz", fuzz),
        ("incentives", incentives),
    ] {
        if asked.is_empty() || asked.iter().any(|word| word == name) {
            measure(&binary);
        }
    }
}

fn build() -> PathBuf {
    let status =
        Command::new(env!("CARGO")).args(["build", "--release", "-p", "anp-conform"]).status();
    assert!(status.unwrap().success());
    let target = env::current_exe().unwrap().ancestors().nth(2).unwrap().to_owned();
    target.join("anp-conform")
}

fn cost(binary: &Path, arguments: &[&str]) -> Cost {
    let started = Instant::now();
    let command =
        Command::new(binary).args(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    let used = command.unwrap().wait4().unwrap();
    assert!(matches!(used.status.code(), Some(0 | 1)), "{arguments:?} could not run");
    Cost {
        seconds: started.elapsed().as_secs_f64(),
        cpu_seconds: (used.rusage.utime + used.rusage.stime).as_secs_f64(),
        megabytes: used.rusage.maxrss >> 20,
    }
}

fn median(rounds: usize, binary: &Path, arguments: &[&str]) -> Cost {
    let mut costs = Vec::from_iter((0..rounds).map(|_| cost(binary, arguments)));
    costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    costs.swap_remove(rounds / 2)
}

fn run(binary: &Path) {
    let Cost { seconds, megabytes, .. } = median(3, binary, &["run"]);
    println!("the whole suite (targets 20 s, 300 MB): {seconds:.2} s, {megabytes} MB");
    let Cost { seconds, megabytes, .. } = median(3, binary, &["run", "--quick"]);
    println!("--quick (targets 1.7 s, 150 MB): {seconds:.2} s, {megabytes} MB");
    let traced =
        median(5, binary, &["run", "--traces", "--only", "trace/accepted/accept/*"]).seconds;
    println!("start-up with --traces (target 1 s): {traced:.2} s");
    let story = format!("{ROOT}/benches/fifteen-steps.yaml");
    let played = median(21, binary, &["play", &story]).seconds;
    println!("playing 15 steps (target 100 ms): {:.0} ms", played * 1e3);
    let one =
        median(21, binary, &["run", "--jobs", "1", "--only", "canonical/empty-object"]).seconds;
    println!("start-up, as a run of one case (target 50 ms): {:.0} ms", one * 1e3);

    // The reference needs a few microseconds for each, so what they add is the harness's cost.
    let small = ["run", "--jobs", "1", "--only", "canonical/*", "--only", "json/*"];
    let suite = TestSuite::embedded().unwrap();
    let count = suite
        .cases()
        .iter()
        .filter(|case| case.id.starts_with("canonical/") || case.id.starts_with("json/"))
        .count();
    let each = (median(21, binary, &small).seconds - one) / (count - 1) as f64;
    println!("each further small case, there and back (target 200 µs): {:.0} µs", each * 1e6);

    let in_process = || {
        let (suite, mut adapter) = (TestSuite::embedded().unwrap(), ReferenceAdapter::new());
        let hello = adapter.hello();
        for case in suite.cases().iter().filter(|case| !case.is_slow()) {
            let exchange = suite.exchange(case, &hello).unwrap();
            exchange.judge(&adapter.answer(&case.method, exchange.params()).unwrap()).unwrap();
        }
    };
    let through = || _ = cost(binary, &["run", "--quick", "--jobs", "1"]);
    print_time_ratio(
        "through the harness / in process, one job each (target 1.5)",
        5,
        through,
        in_process,
    );
}

fn verify(binary: &Path) {
    const ROUNDS: u32 = 500;
    let suite = TestSuite::embedded().unwrap();
    let params = suite.params(suite.case("object/offer").unwrap());
    let microseconds = |job: &mut dyn FnMut()| {
        // The first half warms caches and compilers up.
        (0..ROUNDS).for_each(|_| job());
        let started = Instant::now();
        (0..ROUNDS).for_each(|_| job());
        started.elapsed().as_secs_f64() * 1e6 / f64::from(ROUNDS)
    };

    let object = Object::parse(params["object"]["text"].as_str().unwrap().as_bytes()).unwrap();
    let secret = BUYER.key(Algorithm::MlDsa65);
    let key = VerifyingKey::<MlDsa65>::decode(
        secret.public_key().to_bytes().as_slice().try_into().unwrap(),
    );
    let signature = secret.sign(object.signing_form().as_bytes());
    let floor = microseconds(&mut || {
        let signature = Signature::try_from(black_box(signature.as_slice())).unwrap();
        assert!(key.verify_with_context(object.signing_form().as_bytes(), &[], &signature));
        black_box(HashAlgorithm::Sha3_384.digest(object.anchored_form()));
    });
    println!("verifying an offer, floor: {floor:.0} µs");

    let typescript = Path::new(ROOT).join("runner/adapters/typescript/dist/main.js");
    for (name, program, argument) in
        [("reference", binary, Path::new("serve")), ("TypeScript", Path::new("node"), &typescript)]
    {
        if name == "TypeScript" && !typescript.exists() {
            println!("the TypeScript implementation is not built");
            continue;
        }
        let mut adapter = Command::new(program)
            .arg(argument)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut input, mut output) =
            (adapter.stdin.take().unwrap(), BufReader::new(adapter.stdout.take().unwrap()).lines());
        let request = rpc::request(1, "verify", &params);
        let time = microseconds(&mut || {
            input.write_all(request.as_bytes()).unwrap();
            assert!(output.next().unwrap().unwrap().contains("accept"));
        });
        println!(
            "verifying an offer over a pipe, {name}: {time:.0} µs, {:.1} times the floor",
            time / floor
        );
        drop(input);
        adapter.wait().unwrap();
    }
}

fn check(binary: &Path) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("check.json");
    for rules in [&[][..], &["--repaired"]] {
        let all = [&["check"], rules].concat();
        let Cost { seconds, megabytes, .. } = median(3, binary, &all);
        println!("check {} (targets 45 s, 2 GB): {seconds:.1} s, {megabytes} MB", rules.concat());
        if let Some(before) = env::var_os("ANP_CONFORM_BEFORE") {
            let speed = median(3, Path::new(&before), &all).seconds / seconds;
            println!("  its speed, now / before (target 1): {speed:.2}");
        }
        let Cost { seconds, cpu_seconds, .. } = cost(
            binary,
            &[&["check", "dispute", "--report", path.to_str().unwrap()], rules].concat(),
        );
        let report: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        assert_eq!(report["models"][0]["complete"], json!(true));
        let states = report["models"][0]["states"].as_f64().unwrap();
        println!(
            "  dispute (target 50,000 states a second): {:.0}, and {:.0} a CPU-second",
            states / seconds,
            states / cpu_seconds
        );
    }
}

fn incentives(binary: &Path) {
    let folder = tempfile::tempdir().unwrap();
    let [deal, page] = ["deal.yaml", "region.html"].map(|name| folder.path().join(name));
    let [deal, page] = [&deal, &page].map(|path| path.to_str().unwrap());
    for name in ["[]", "appealable"] {
        fs::write(deal, format!("{{format: 1, deal: {name}, steps: [play: agreed]}}")).unwrap();
        let answer = median(5, binary, &["incentives", deal]).seconds;
        let drawing = median(3, binary, &["incentives", deal, "--report", page]).seconds;
        println!(
            "incentives, deal {name} (targets 2 s, 10 s): {answer:.2} s, drawn {drawing:.2} s"
        );
    }
}

/// A campaign against the reference. Its CPU time includes the adapter's.
fn fuzz(binary: &Path) {
    const RUNS: u32 = 5000;
    let speed = |binary: &Path| {
        let Cost { seconds, cpu_seconds, megabytes } =
            cost(binary, &["fuzz", "--runs", &RUNS.to_string()]);
        let (speed, each) = (f64::from(RUNS) / seconds, cpu_seconds * 1e3 / f64::from(RUNS));
        println!(
            "{} fuzz: {speed:.0} runs a second, {each:.1} ms of CPU each, {megabytes} MB",
            binary.display()
        );
        speed
    };
    let now = speed(binary);
    if let Some(before) = env::var_os("ANP_CONFORM_BEFORE") {
        println!("now / before (target 5): {:.1}", now / speed(Path::new(&before)));
    }
}
