//! `lurgrt shrink`.

use std::fs;

use assert_cmd::assert::Assert;
use lurgrt::{Code, Package};

use crate::{decoder, support};

/// Gives the run, and the result if one was written.
fn shrink(bytes: &[u8], options: &[&str], decoder_arguments: &[&str]) -> (Assert, Option<Vec<u8>>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.lurgrt"), bytes).unwrap();
    let mut command = support::lurgrt();
    command.current_dir(folder.path()).args(["shrink", "in.lurgrt", "-o", "out.lurgrt"]).args(options);
    let run = command.arg("--").arg(decoder::path()).args(decoder_arguments).assert();
    (run, fs::read(folder.path().join("out.lurgrt")).ok())
}

#[test]
fn a_wrongly_rejected_package_stays_valid() {
    let (run, small) = shrink(&support::sample("deferred-v33"), &[], &["--fault", "refuses-deferred", "{}"]);
    let expected = snapbox::str![[r#"
out.lurgrt: [..] bytes, from [..], after [..] attempts
  the command still rejects it
  lurgrt still says Ready

"#]];
    snapbox::assert_data_eq!(support::stdout(&run.success()), expected);
    let small = small.unwrap();
    assert!(small.len() < 1500 && Package::parse(&small).unwrap().coverage().is_deferred());
}

#[test]
fn a_faulty_file_keeps_its_fault_unless_any_verdict_will_do() {
    let bytes = [support::sample("prepass-v23"), vec![0; 8]].concat();
    let (run, small) = shrink(&bytes, &["--format", "json", "--persistent"], &[]);
    let (report, small) = (support::json(&run.success()), small.unwrap());
    assert_eq!((&report["verdict"], &report["bytes"]), (&"trailing-bytes".into(), &small.len().into()));
    assert!(small.len() < 120 && Package::parse(&small).unwrap_err().code() == Code::TRAILING_BYTES);
    assert_eq!(shrink(&bytes, &["--any-verdict"], &["{}"]).1.unwrap(), b"");
}

#[test]
fn a_crash_shrinks_with_its_message() {
    let mut package = support::base("flat-v03");
    package.passes[0].name = "n".repeat(127).into();
    let fault = ["--fault", "aborts-on-long-pass-name", "{}"];
    let (_, small) = shrink(&package.to_bytes().unwrap(), &[], &fault);
    assert_eq!(Package::parse(&small.unwrap()).unwrap().passes[0].name, package.passes[0].name);

    let (run, small) = shrink(&package.to_bytes().unwrap(), &["--match", "never said"], &fault);
    assert!(support::stderr(&run.code(2)).contains("does not print") && small.is_none());
}

#[test]
fn running_out_of_attempts_is_said() {
    let (run, small) = shrink(&support::sample("flat-v02"), &["--attempts", "3"], &["{}"]);
    assert!(support::stdout(&run.success()).contains("out of attempts") && small.is_some());
}

#[test]
fn the_input_is_never_replaced() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, b"precious").unwrap();
    let mut command = support::lurgrt();
    command.arg("shrink").arg(file.path()).arg("-o").arg(file.path()).arg("--").arg(decoder::path()).arg("{}");
    assert!(support::stderr(&command.assert().code(2)).contains("is the input"));
    assert_eq!(fs::read(&file).unwrap(), b"precious");
}

#[test]
fn standard_streams_carry_the_package_alone() {
    let mut command = support::lurgrt();
    command.args(["shrink", "-", "-o", "-", "--persistent", "--"]).arg(decoder::path());
    let run = command.write_stdin(support::sample("flat-v02")).assert().success();
    assert!(Package::parse(&run.get_output().stdout).is_ok());
}

#[cfg(unix)]
#[test]
fn match_keeps_a_text_and_an_unsteady_command_is_refused() {
    let run = |arguments: &[&str]| {
        support::lurgrt().args(["shrink", "-", "-o", "-"]).args(arguments).write_stdin("hay needle hay").assert()
    };
    run(&["--any-verdict", "--match", "needle", "--", "cat", "{}"]).success().stdout("needle");
    let folder = tempfile::tempdir().unwrap();
    let once = run(&["--stdin", "--", "mkdir", folder.path().join("once").to_str().unwrap()]).code(2);
    assert!(support::stderr(&once).contains("does not behave the same twice"));
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_command_runs() {
    let arguments = ["shrink", "corpus/samples/flat-v02.lurgrt", "-o", "corpus", "--", "no-such-decoder", "{}"];
    assert!(support::stderr(&support::lurgrt().args(arguments).assert().code(2)).contains("cannot write corpus"));
}
