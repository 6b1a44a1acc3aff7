//! Arguments, streams, exit codes and JSON.

use lurgrt::Package;
use serde_json::json;

use crate::scratch::Scratch;
use crate::support::{self, stderr, stdout};

fn flat_and_deferred() -> Scratch {
    Scratch::with(&[("flat.lurgrt", "flat-v02"), ("deferred.lurgrt", "deferred-v33")])
}

#[test]
fn bad_usage_is_exit_2_and_writes_nothing() {
    let scratch = flat_and_deferred();
    std::fs::create_dir(scratch.path("empty")).unwrap();
    let before = scratch.contents();
    for (arguments, message) in [
        ("flat.lurgrt --to 43", "--in-place"),
        ("flat.lurgrt --to 43 --in-place --dry-run", "cannot be used with"),
        ("flat.lurgrt --to 43 --in-place -o x", "cannot be used with"),
        ("flat.lurgrt --in-place", "--to"),
        ("flat.lurgrt --to 48 --in-place", "a version from 2 to 47, or `lowest`"),
        ("flat.lurgrt --to 1 --in-place", "a version from 2 to 47"),
        ("- --to 43 --in-place", "standard input has no name"),
        ("- flat.lurgrt --to 43 -o out", "standard input has no name"),
        ("- - --to 43 --dry-run", "only once"),
        (". --to 43 -o -", "standard output takes one package"),
        (". --to 43 -o flat.lurgrt", "-o must be a folder"),
        ("flat.lurgrt --to 43 -o - --format json", "cannot share standard output"),
        ("empty --to 43 --dry-run", "no packages found"),
        ("missing.lurgrt --to 43 -o x.lurgrt", "cannot read missing.lurgrt"),
    ] {
        let run = scratch.convert(arguments).code(2);
        assert!(stderr(&run).contains(message), "{arguments}: {}", stderr(&run));
    }
    assert!(scratch.contents() == before);
}

#[test]
fn a_dry_run_answers_and_writes_nothing() {
    let scratch = flat_and_deferred();
    let before = scratch.contents();
    let run = scratch.convert(". --to 43 --dry-run").code(1);
    assert!(stdout(&run).ends_with("2 packages: 1 would convert, 1 refused\n"), "{}", stdout(&run));
    assert!(scratch.contents() == before);
}

#[test]
fn lowest_follows_the_flags() {
    let scratch = Scratch::with(&[("a.lurgrt", "compute-bvh-v43")]);
    let package = support::sample("compute-bvh-v43");
    let package = Package::parse(&package).unwrap();
    let mut lowest = Vec::new();
    for (flags, options) in [("", crate::STRICT), (" --allow-loss --allow-abi-change", crate::ANYTHING)] {
        scratch.convert(&format!("a.lurgrt --to lowest -o b.lurgrt{flags}")).success();
        lowest.push(scratch.version_of("b.lurgrt"));
        assert_eq!(lowest.last(), Some(&lurgrt::convert::reachable_versions_with(&package, &options)[0].get()));
    }
    assert!(lowest[1] < lowest[0], "{lowest:?}");
}

#[test]
fn a_package_goes_through_a_pipe_with_the_report_aside() {
    let run = Scratch::new().command("- --to 43 -o -").write_stdin(support::sample("flat-v02")).assert().success();
    assert_eq!(Package::parse(&run.get_output().stdout).unwrap().version.get(), 43);
    assert_eq!(stderr(&run), "converted - -> - (version 2 to 43)\n");

    let run = flat_and_deferred().convert("deferred.lurgrt --to 43 -o -").code(1).stdout("");
    assert!(stderr(&run).contains("it can reach 31-39"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_no_binary() {
    let scratch = flat_and_deferred();
    let line = format!("'{}' convert flat.lurgrt --to 43 -o -", env!("CARGO_BIN_EXE_lurgrt"));
    let run =
        assert_cmd::Command::new("script").current_dir(scratch.root()).args(["-qec", &line, "/dev/null"]).assert();
    let shown = stdout(&run.code(2));
    assert!(shown.contains("standard output is a terminal") && !shown.contains("LURG"), "{shown}");
}

#[test]
fn a_package_that_has_the_version_is_left_untouched() {
    let scratch = flat_and_deferred();
    let file = std::fs::File::options().write(true).open(scratch.path("flat.lurgrt")).unwrap();
    let long_ago = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1 << 30);
    file.set_modified(long_ago).unwrap();
    scratch.convert("flat.lurgrt --to 2 --in-place").success();
    assert_eq!(scratch.path("flat.lurgrt").metadata().unwrap().modified().unwrap(), long_ago);

    scratch.convert("flat.lurgrt --to 2 -o copy.lurgrt").success();
    assert!(scratch.read("copy.lurgrt") == scratch.read("flat.lurgrt"));
}

#[test]
fn json_has_every_outcome() {
    let scratch = flat_and_deferred();
    scratch.write("same.lurgrt", support::sample("compute-bvh-v43"));
    scratch.write("cut.lurgrt", &support::sample("flat-v02")[..200]);
    let run =
        scratch.convert("flat.lurgrt same.lurgrt deferred.lurgrt cut.lurgrt gone.lurgrt --to 43 -o out --format json");
    let report = support::json(&run.code(2));
    assert_eq!(report["summary"], json!({"files": 5, "converted": 1, "unchanged": 1, "refused": 2, "failed": 1}));

    let files = report["files"].as_array().unwrap();
    let column = |key: &str| serde_json::Value::from_iter(files.iter().map(|file| file[key].clone()));
    assert_eq!(column("outcome"), json!(["converted", "unchanged", "refused", "refused", "failed"]));
    assert_eq!(column("version"), json!([2, 43, 33, 2, null]));
    assert_eq!(column("to"), json!([43, 43, 43, null, null]));
    assert_eq!(files[0]["output"], json!(std::path::Path::new("out").join("flat.lurgrt")));
    assert_eq!(files[2]["reachable"], json!([31, 32, 33, 34, 35, 36, 37, 38, 39]));
    assert_eq!(files[2]["diagnostics"][0]["code"], "shader-contract-differs");
    assert!(files[2]["diagnostics"][0]["offset"].is_u64() && files[2]["output"].is_null());
    assert_eq!(files[3]["diagnostics"][0]["code"], "truncated");
    assert!(files[4]["error"].as_str().unwrap().starts_with("cannot read gone.lurgrt"));
}
