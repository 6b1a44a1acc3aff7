//! `lurgrt generate` and `lurgrt mutate`.

use std::fs;
use std::path::Path;

use assert_cmd::assert::Assert;
use lurgrt::Options;
use tempfile::tempdir;

use crate::support::{json, lurgrt, stderr, stdout};

const FLAT: &str = "corpus/conformance/packages/flat-v03.lurgrt";

fn run(arguments: &str, out: &Path) -> Assert {
    lurgrt().args(arguments.split(' ')).arg("--out").arg(out).assert()
}

/// The files that `expected.tsv` lists, each checked against its row.
fn listed(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let mut rows = table.lines();
    assert_eq!(rows.next(), Some("file\tdecode\tplan\tcode"));
    let read = |row: &str| {
        let (name, expected) = row.split_once('\t').unwrap();
        let bytes = fs::read(folder.join(name)).unwrap();
        let report = lurgrt::validate(&bytes, &Options::default());
        let plan = report.engine.plan.map_or("-", |plan| plan.name());
        let code = report.errors().next().map_or("-", |error| error.code.name());
        assert_eq!(expected, format!("{}\t{plan}\t{code}", report.engine.decode), "{name}");
        (name.to_owned(), bytes)
    };
    rows.map(read).collect()
}

#[test]
fn generated_packages_pass_validate_and_repeat() {
    let (first, second) = (tempdir().unwrap(), tempdir().unwrap());
    let nested = second.path().join("new/folder");
    assert!(
        stdout(&run("generate --count 50 --seed 4", first.path()).success()).starts_with("wrote 50 valid packages")
    );
    run("generate --count 60 --seed 4", &nested).success();
    assert_eq!(listed(first.path()), listed(&nested)[..50]);
    lurgrt().arg("validate").arg(first.path()).assert().success();
}

#[test]
fn diagnostics_faults_come_only_without_a_magic() {
    for (magic, expected) in [("", true), (" --magic lurg", false)] {
        let out = tempdir().unwrap();
        let done =
            run(&format!("generate --invalid --version 2 --count 200 --format json{magic}"), out.path()).success();
        assert_eq!(json(&done)["summary"]["invalid"], 200);
        let is_diagnostics =
            |(name, bytes): &(String, Vec<u8>)| name.ends_with(".lurgrd") && bytes.starts_with(b"LURP");
        assert_eq!(listed(out.path()).iter().any(is_diagnostics), expected);
    }
}

#[test]
fn the_version_and_the_magic_can_be_chosen() {
    let out = tempdir().unwrap();
    run("generate --version 45..46 --magic LURC --count 8", out.path()).success();
    for (name, bytes) in listed(out.path()) {
        assert!(name.ends_with(".lurgcp") && bytes.starts_with(b"LURC") && [45, 46].contains(&bytes[4]), "{name}");
    }
}

#[test]
fn impossible_requests_write_nothing() {
    let out = tempdir().unwrap();
    for (arguments, cause) in [
        ("generate --version 5 --magic LURP", "no valid LURP package has a version from 5 to 5"),
        ("generate --version 48", "a version from 2 to 47"),
        ("generate --magic LURX", "LURG, LURP or LURC"),
        ("generate --count 99999999999", "1000000"),
        ("mutate absent.lurgrt", "cannot read absent.lurgrt"),
    ] {
        assert!(stderr(&run(arguments, out.path()).code(2)).contains(cause), "{arguments}");
    }
    let refused = run(&format!("mutate {FLAT} corpus/retired/ray-v05.lurgrt --format json"), out.path()).code(1);
    assert_eq!(json(&refused)["diagnostics"][0]["code"], "retired-content");
    assert_eq!(fs::read_dir(out.path()).unwrap().count(), 0);
}

#[test]
fn an_earlier_run_is_kept_and_mentioned() {
    let out = tempdir().unwrap();
    run("generate --count 5", out.path()).success();
    assert!(stderr(&run("generate --count 2", out.path()).success()).contains("also holds 3 packages"));
}

#[test]
fn inputs_take_turns_in_both_modes() {
    for (mode, are_valid) in [("", true), (" --invalid", false)] {
        let out = tempdir().unwrap();
        run(&format!("mutate {FLAT} corpus/conformance/packages/lurc-v06.lurgcp --count 30{mode}"), out.path())
            .success();
        let files = listed(out.path());
        assert_eq!(
            files.iter().filter(|(name, _)| name.contains("-lurc-v06-") && name.ends_with(".lurgcp")).count(),
            15
        );
        assert!(files.iter().all(|(_, bytes)| lurgrt::validate(bytes, &Options::default()).is_valid() == are_valid));
    }
}

#[test]
fn an_input_is_never_written_over() {
    let out = tempdir().unwrap();
    let input = out.path().join("expected.tsv");
    fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join(FLAT), &input).unwrap();
    let refused = lurgrt().arg("mutate").arg(&input).arg("--out").arg(out.path()).assert().code(2);
    assert!(stderr(&refused).contains("is an input"));
    assert!(fs::read(input).unwrap().starts_with(b"LURG"));
}
