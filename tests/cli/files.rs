//! Finding and reading packages, and the exit code.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::support::{self, json, sample, stderr, stdout};
use crate::{Scratch, column, invalid};

#[test]
fn folders_are_searched_for_all_three_extensions_in_a_stable_order() {
    let scratch = Scratch::new();
    scratch.put(".gitignore", "out/\n").put("out/notes.txt", "no package").put("out/b.LURGRT", sample("flat-v02"));
    scratch.put("out/.hidden/a.lurgrt", sample("flat-v02"));
    scratch.put("out/c.lurgrd", support::read("conformance/packages/lurp-v06.lurgrd"));
    scratch.put("out/d.lurgrt/e.LurgCp", support::read("conformance/packages/lurc-v06.lurgcp"));
    let report = json(&scratch.run("validate out --format json").code(0));
    assert_eq!(
        column(&report["files"], "path"),
        ["out/.hidden/a.lurgrt", "out/b.LURGRT", "out/c.lurgrd", "out/d.lurgrt/e.LurgCp"]
    );
}

#[test]
fn order_holds_across_batches_of_parallel_work() {
    let (scratch, bytes) = (Scratch::new(), support::read("conformance/packages/flat-v02.lurgrt"));
    let names: Vec<_> = (0..2100).map(|index| format!("many/{index:04}.lurgrt")).collect();
    for name in &names {
        scratch.put(name, &bytes);
    }
    assert_eq!(column(&json(&scratch.run("validate many --format json").code(0))["files"], "path"), names);
}

#[test]
fn the_exit_code_is_the_same_in_every_format() {
    let scratch = Scratch::new();
    scratch.put("good.lurgrt", sample("flat-v02")).put("bad.lurgrt", invalid()).put("empty/readme.md", "");
    for format in ["text", "json", "sarif", "junit", "github"] {
        for (paths, code) in
            [("good.lurgrt", 0), ("good.lurgrt bad.lurgrt", 1), ("missing.lurgrt bad.lurgrt", 2), ("empty", 2)]
        {
            scratch.run(&format!("validate {paths} --format {format}")).code(code);
        }
    }
}

#[test]
fn an_unreadable_file_does_not_stop_the_others() {
    let scratch = Scratch::new();
    scratch.put("good.lurgrt", sample("flat-v02"));
    let report = json(&scratch.run("validate missing.lurgrt good.lurgrt --format json").code(2));
    assert_eq!(report["files"][0]["diagnostics"][0]["code"], "unreadable-file");
    assert_eq!((&report["files"][0]["valid"], &report["files"][1]["valid"]), (&false.into(), &true.into()));
    assert_eq!(report["summary"]["unreadable"], 1);
    assert!(
        stdout(&scratch.run("validate missing.lurgrt")).starts_with("error[unreadable-file]: this could not be read\n")
    );
}

#[test]
fn json_is_printed_even_when_nothing_could_be_asked() {
    let scratch = Scratch::new();
    for (arguments, cause) in [
        ("validate . --format json", "no packages found"),
        ("validate --format=json", "<PATH>"),
        ("validate . --format=json --allow unused-resorce", "did you mean unused-resource?"),
        ("validate . --engine 99 --format json", "a version from 2 to"),
        ("validate . --view 1280 --format json", "WIDTHxHEIGHT"),
        ("validate - - --format json", "only once"),
        ("inspect missing.lurgrt --format json", "cannot read missing.lurgrt"),
    ] {
        let run = scratch.run(arguments).code(2);
        assert!(json(&run)["error"].as_str().unwrap().contains(cause), "{arguments}");
        assert!(stderr(&run).contains(cause), "{arguments}");
    }
}

#[test]
fn standard_input_is_read() {
    let run = support::lurgrt().args(["validate", "-"]).write_stdin(sample("deferred-v33")).assert().code(0);
    assert_eq!(stdout(&run), "ok - (version 33)\n1 package: 1 valid, 0 invalid\n");
}

fn piped(arguments: &[&str]) -> std::process::Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lurgrt"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn endless_input_is_refused_just_past_the_limit() {
    let mut child = piped(&["validate", "-"]);
    let mut stdin = child.stdin.take().unwrap();
    let mebibytes = (0..64).take_while(|_| stdin.write_all(&[b'x'; 1 << 20]).is_ok()).count();
    drop(stdin);
    let output = child.wait_with_output().unwrap();
    assert!((16..=17).contains(&mebibytes), "{mebibytes}");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stdout).unwrap().contains("CapacityExceeded"));
}

#[test]
fn a_closed_pipe_keeps_the_exit_code() {
    for (command, bytes, code) in
        [("validate", invalid(), 1), ("validate", sample("flat-v02"), 0), ("inspect", invalid(), 0)]
    {
        let mut child = piped(&[command, "-"]);
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(&bytes).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(code), &b""[..]));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn odd_names_links_and_pipes_are_harmless() {
    use std::os::unix::{ffi::OsStrExt, fs::symlink};

    let scratch = Scratch::new();
    let at = |name: &str| scratch.path().join(name);
    scratch
        .put(std::ffi::OsStr::from_bytes(b"in/\xff\x1b[2J\n.lurgrt"), sample("flat-v02"))
        .put("elsewhere/a.lurgrt", sample("flat-v02"));
    for (target, link) in [
        (".", "in/loop"),
        ("self", "in/self"),
        ("gone", "in/dangling"),
        ("../elsewhere", "in/one"),
        ("../elsewhere", "in/two"),
    ] {
        symlink(target, at(link)).unwrap();
    }
    let text = stdout(&scratch.run("validate in").code(0));
    assert!(text.contains(r"\u{1b}[2J\n.lurgrt") && text.ends_with("2 packages: 2 valid, 0 invalid\n"), "{text}");

    assert!(Command::new("mkfifo").arg(at("in/pipe.lurgrt")).status().unwrap().success());
    symlink("gone", at("in/lost.lurgrt")).unwrap();
    assert!(stdout(&scratch.run("validate in").code(2)).ends_with("2 valid, 0 invalid, 2 unreadable\n"));
}
