//! `lurgrt fuzz` against a decoder with one fault after another.

use std::fs;

use lurgrt::format::{Feature, Role, Traversal, limits};
use lurgrt::{Code, Level, Options, Package};
use serde_json::Value;

use crate::{decoder, support};

/// The report of 1,500 runs, and the bytes of each finding.
pub fn fuzz(options: &[&str], decoder_arguments: &[&str]) -> (Value, Vec<Vec<u8>>) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = support::lurgrt();
    command.args(["fuzz", "--format", "json", "--out"]).arg(folder.path()).args(options);
    if !options.contains(&"--runs") {
        command.args(["--runs", "1500"]);
    }
    let run = command.arg("--").arg(decoder::path()).args(decoder_arguments).assert();
    let report = support::json(&run);
    let findings = report["findings"].as_array().unwrap_or_else(|| panic!("{report}"));
    let saved: Vec<_> = findings.iter().map(|finding| fs::read(finding["path"].as_str().unwrap()).unwrap()).collect();
    run.code(i32::from(!saved.is_empty()));
    (report, saved)
}

/// Plants a fault, and gives the package of the one finding.
fn found(fault: &str, kind: &str) -> Vec<u8> {
    found_with(&[], &["--fault", fault], kind)
}

fn found_with(options: &[&str], decoder_arguments: &[&str], kind: &str) -> Vec<u8> {
    let (report, mut saved) = fuzz(&[&["--persistent"], options].concat(), decoder_arguments);
    assert_eq!(saved.len(), 1, "{report:#}");
    let finding = &report["findings"][0];
    assert_eq!((&finding["kind"], &finding["repeats"]), (&kind.into(), &true.into()), "{report:#}");
    assert!(saved[0].len() < 1024, "{report:#}");
    println!("{decoder_arguments:?}: run {}, {} bytes", finding["run"], finding["bytes"]);
    saved.remove(0)
}

fn decode_fault(bytes: &[u8]) -> Code {
    Package::parse(bytes).unwrap_err().code()
}

#[test]
fn the_sound_decoder_has_no_findings() {
    let (report, saved) = fuzz(&["--persistent"], &[]);
    assert!(saved.is_empty(), "{report:#}");
    assert_eq!(report["summary"]["runs"], 1500);
    assert!(["valid", "invalid"].iter().all(|side| report["summary"][side].as_u64() > Some(300)), "{report:#}");
    assert!(fuzz(&["--runs", "300"], &["{}"]).1.is_empty());
    assert!(fuzz(&["--persistent", "--level", "plan"], &["--plan"]).1.is_empty());
}

#[test]
fn an_older_decoder_is_sound_only_with_engine() {
    assert!(fuzz(&["--persistent", "--engine", "20"], &["--engine", "20"]).1.is_empty());
    let (report, saved) = fuzz(&["--persistent", "--runs", "100"], &["--engine", "33"]);
    assert_eq!(report["findings"][0]["kind"], "too-strict");
    assert!(saved.iter().any(|bytes| lurgrt::codec::peek(bytes).unwrap().1 == 34), "{report:#}");
}

#[test]
fn ignored_padding() {
    assert_eq!(decode_fault(&found("ignores-padding", "too-lenient")), Code::NONZERO_PADDING);
}

#[test]
fn ignored_trailing_bytes() {
    assert_eq!(decode_fault(&found("ignores-trailing-bytes", "too-lenient")), Code::TRAILING_BYTES);
}

#[test]
fn duplicate_stages_taken() {
    assert_eq!(decode_fault(&found("takes-duplicate-stages", "too-lenient")), Code::DUPLICATE_STAGE);
}

#[test]
fn lenient_at_a_limit_only() {
    assert_eq!(decode_fault(&found("takes-one-camera-too-many", "too-lenient")), Code::TOO_MANY_RECORDS);
}

#[test]
fn lenient_at_one_version_only() {
    assert_eq!(decode_fault(&found("takes-a-traversal-one-version-early", "too-lenient")), Code::VALUE_TOO_NEW);
}

#[test]
fn lenient_in_admission() {
    let bytes = found_with(&["--level", "plan"], &["--plan", "--fault", "takes-any-depth-load"], "too-lenient");
    let report = lurgrt::validate(&bytes, &Options { level: Level::Plan, ..Options::default() });
    assert_eq!(report.diagnostics[0].code, Code::UNDEFINED_DEPTH_LOAD);
}

#[test]
fn strict_at_one_version_only() {
    let bytes = found("refuses-one-version", "too-strict");
    assert_eq!(Package::parse(&bytes).unwrap(), Package::new(lurgrt::Magic::Runtime, Feature::MetalFx.since()));
}

#[test]
fn strict_at_a_count_limit_only() {
    assert_eq!(Package::parse(&found("refuses-full-pass-table", "too-strict")).unwrap().passes.len(), limits::PASSES);
}

#[test]
fn strict_at_a_length_limit_only() {
    let bytes = found("refuses-longest-entry-name", "too-strict");
    assert!(Package::parse(&bytes).unwrap().stages.iter().any(|stage| stage.entry.len() == limits::SHADER_NAME_BYTES));
}

#[test]
fn strict_about_a_feature() {
    assert!(Package::parse(&found("refuses-deferred", "too-strict")).unwrap().coverage().is_deferred());
}

#[test]
fn an_abort() {
    let bytes = found("aborts-on-long-pass-name", "crash");
    assert_eq!(Package::parse(&bytes).unwrap().passes[0].name.len(), limits::PASS_NAME_BYTES);
}

#[test]
fn a_panic() {
    let bytes = found("panics-on-record-reader", "crash");
    assert!(Package::parse(&bytes).unwrap().coverage().has(Role::RECORD_READ_COMPUTE));
}

#[test]
fn a_strange_exit_on_a_faulty_file() {
    assert_eq!(decode_fault(&found("exits-on-cut-stage", "crash")), Code::TRUNCATED);
}

#[test]
fn a_hang() {
    let bytes = found_with(&["--timeout", "2", "--jobs", "10"], &["--fault", "hangs-on-custom-traversal"], "hang");
    assert_eq!(Package::parse(&bytes).unwrap().passes[0].traversal, Traversal::Custom);
}

#[test]
fn a_line_that_is_no_verdict() {
    assert_eq!(Package::parse(&found("chatters", "crash")).unwrap().storage.len(), 1);
}

#[test]
fn a_wrong_status() {
    let (report, _) = fuzz(&["--persistent", "--runs", "300"], &["--fault", "confuses-statuses"]);
    let findings = report["findings"].as_array().unwrap();
    assert!(!findings.is_empty());
    assert!(findings.iter().all(|found| found["kind"] == "wrong-status" && found["expected"] == "CapacityExceeded"));
}

#[test]
fn a_fault_that_needs_earlier_packages_is_reported_unshrunk() {
    let (report, _) = fuzz(&["--persistent", "--jobs", "1"], &["--fault", "wears-out"]);
    let finding = &report["findings"][0];
    assert_eq!((&finding["repeats"], &finding["run"]), (&false.into(), &1001.into()), "{report:#}");
    assert_eq!(finding["bytes"], finding["original_bytes"]);
}

#[test]
fn silent_faults_with_one_symptom_are_told_apart() {
    let faults =
        ["--fault", "refuses-deferred", "--fault", "refuses-longest-entry-name", "--fault", "refuses-one-version"];
    let (report, saved) = fuzz(&["--persistent"], &faults);
    assert_eq!(saved.len(), 3, "{report:#}");
}

#[test]
fn a_fault_is_found_through_files_too() {
    let (report, saved) = fuzz(&["--runs", "200"], &["--fault", "refuses-one-version", "{}"]);
    assert_eq!(saved.len(), 1, "{report:#}");
    assert_eq!(report["findings"][0]["version"], Feature::MetalFx.since().get());
}

#[test]
fn the_findings_do_not_depend_on_the_number_of_jobs() {
    let with_jobs = |jobs| {
        let faults = ["--fault", "ignores-padding", "--fault", "refuses-deferred"];
        let (report, saved) = fuzz(&["--persistent", "--runs", "400", "--seed", "9", "--jobs", jobs], &faults);
        let places: Vec<_> =
            report["findings"].as_array().unwrap().iter().map(|f| [&f["run"], &f["count"]].map(Value::clone)).collect();
        (places, saved)
    };
    let alone = with_jobs("1");
    assert_eq!(alone.1.len(), 2);
    assert_eq!(alone, with_jobs("3"));
}
