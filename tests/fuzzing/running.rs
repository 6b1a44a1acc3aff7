//! How `lurgrt fuzz` starts, stops, reports and replays.

use std::fs;
use std::path::Path;

use assert_cmd::assert::Assert;

use crate::{decoder, support};

fn fuzz(out: &Path, arguments: &[&str]) -> Assert {
    support::lurgrt().args(["fuzz", "--out"]).arg(out).args(arguments).assert()
}

fn refusal(arguments: &[&str]) -> String {
    support::stderr(&fuzz(tempfile::tempdir().unwrap().path(), arguments).code(2))
}

fn decoder() -> &'static str {
    decoder::path().to_str().unwrap()
}

#[test]
fn mistakes_in_the_command_are_usage_errors() {
    assert!(refusal(&["--", "no-such-decoder", "{}"]).contains("cannot start no-such-decoder"));
    assert!(refusal(&["--persistent", "--", "no-such-decoder"]).contains("cannot start no-such-decoder"));
    assert!(refusal(&["--", decoder()]).contains("has no {}"));
    assert!(refusal(&["--persistent", "--", decoder(), "{}"]).contains("stands for nothing"));
    assert!(refusal(&["--timeout", "nan", "--", decoder(), "{}"]).contains("number of seconds"));
    assert!(refusal(&["--magic", "LURP", "--engine", "3", "--", decoder(), "{}"]).contains("no valid LURP package"));
    let mute = refusal(&["--persistent", "--", decoder(), "--fault"]);
    assert!(mute.contains("it exits with 2 (error: --fault needs a value); with --persistent it must"), "{mute}");
}

#[test]
fn a_package_of_another_magic_is_not_replayed() {
    let arguments = ["fuzz", "--replay", "corpus/conformance/packages/lurp-v06.lurgrd", "--", decoder(), "{}"];
    assert!(support::stderr(&support::lurgrt().args(arguments).assert().code(2)).contains("give --magic LURP"));
}

#[test]
fn a_folder_that_cannot_be_written_is_refused_first() {
    let run = fuzz(&support::corpus("samples/flat-v02.lurgrt"), &["--", decoder(), "{}"]).code(2);
    assert!(support::stderr(&run).contains("cannot write in"));
}

#[test]
fn a_finding_is_saved_with_the_command_that_replays_it() {
    let folder = tempfile::Builder::new().prefix("two words; $HOME").tempdir().unwrap();
    let arguments = ["--runs", "200", "--persistent", "--engine", "30", "--", decoder(), "--engine", "30"];
    let run = fuzz(folder.path(), &[&arguments[..], &["--fault", "refuses-one-version"]].concat()).code(1);
    let expected = snapbox::str![[r#"
too-strict: the decoder answers Malformed; the engine answers Ready
  --> [..]too-strict-[..].lurgrt: 108 bytes, version 17
  seen: in [..] runs, first in run [..] with [..] bytes
  replay: [..] fuzz --replay [..] --engine 30 --timeout 5 --persistent -- [..] --fault refuses-one-version

200 runs ([..] valid, [..] faulty): 1 finding

"#]];
    snapbox::assert_data_eq!(support::stdout(&run), expected);

    let mut files = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path());
    let note = fs::read_to_string(files.find(|path| path.extension().unwrap() == "txt").unwrap()).unwrap();
    let words = shlex::split(note.lines().find_map(|line| line.strip_prefix("  replay: ")).unwrap()).unwrap();
    let replay = |words: &[String]| assert_cmd::Command::new(&words[0]).args(&words[1..]).assert();
    assert!(support::stdout(&replay(&words).code(1)).starts_with("too-strict"));
    replay(&words[..words.len() - 2]).code(0).stdout("1 run (1 valid, 0 faulty): no findings\n");
}

#[cfg(unix)]
mod with_scripts {
    use std::process::{Command, Stdio};
    use std::time::{Duration, Instant};

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    fn replay(options: &[&str], script: &str, argument: &str) -> serde_json::Value {
        let mut command = support::lurgrt();
        command.args(["fuzz", "--format", "json", "--replay", "corpus/samples/deferred-v33.lurgrt"]).args(options);
        support::json(&command.args(["--", "sh", "-c", script, "sh", argument]).assert())
    }

    fn eventually(what: &str, holds: impl Fn() -> bool) {
        let start = Instant::now();
        while !holds() {
            assert!(start.elapsed() < Duration::from_secs(60), "{what}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// A killed orphan stays a zombie where nothing reaps it.
    fn assert_all_dead(pids: &Path) {
        let pids = fs::read_to_string(pids).unwrap();
        assert!(!pids.is_empty());
        for pid in pids.lines() {
            let state = || Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
            eventually("a child outlived the run", || matches!(state().trim_ascii(), [] | [b'Z', ..]));
        }
    }

    #[test]
    fn a_wrapper_whose_program_is_missing_cannot_start() {
        assert!(refusal(&["--", "sh", "-c", "no-such-decoder {}"]).contains("cannot start sh: it exits with 127"));
    }

    #[test]
    fn a_hung_decoder_is_killed_with_its_children() {
        let pids = tempfile::NamedTempFile::new().unwrap();
        let script = format!("test -s $1 || exit 1; sleep 600 & echo $! >> {}; wait", pids.path().display());
        assert_eq!(replay(&["--timeout", "1"], &script, "{}")["findings"][0]["kind"], "hang");
        assert_all_dead(pids.path());
    }

    #[test]
    fn a_hang_shrinks_in_a_decoder_that_is_slow_on_all_but_the_shortest_files() {
        let folder = tempfile::tempdir().unwrap();
        let script = "size=$(wc -c <$1); test $size -ge 104 || exit 1; sleep 0.12; test $size -eq 104 || sleep 600";
        let arguments = ["--format", "json", "--runs", "1", "--timeout", "1", "--", "sh", "-c", script, "sh", "{}"];
        let report = support::json(&fuzz(folder.path(), &arguments).code(1));
        assert!((105..500).contains(&report["findings"][0]["bytes"].as_u64().unwrap()), "{report:#}");
    }

    #[test]
    fn an_interrupt_kills_the_decoder_and_still_reports() {
        let folder = tempfile::tempdir().unwrap();
        let pids = folder.path().join("pids");
        let script = format!("test -s $1 || exit 1; sleep 600 & echo $! >> {}; wait", pids.display());
        let mut command = Command::new(env!("CARGO_BIN_EXE_lurgrt"));
        command.args(["fuzz", "--timeout", "600", "--out"]).arg(folder.path()).stdout(Stdio::piped());
        let child = command.args(["--", "sh", "-c", &script, "sh", "{}"]).spawn().unwrap();
        eventually("the decoder never ran", || fs::metadata(&pids).is_ok_and(|file| file.len() > 0));
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(output.stdout.ends_with(b"stopped early: interrupted\n"));
        assert_all_dead(&pids);
    }

    #[test]
    fn a_persistent_decoder_that_stops_reading_is_a_hang() {
        // It answers the empty package, and reads only the length of one that is larger than a pipe holds.
        let script = "test $(dd bs=4 count=1 2>/dev/null | tr -d '\\0' | wc -c) = 0 && echo reject || sleep 600";
        assert_eq!(replay(&["--persistent", "--timeout", "1"], script, "")["findings"][0]["kind"], "hang");
    }

    #[test]
    fn a_flood_of_output_neither_blocks_nor_reaches_the_terminal() {
        let script = r"yes | head -c 5000000; printf 'bad \033[2J %s\n' $1 >&2; exit 7";
        let finding = &replay(&["--timeout", "60"], script, "{}")["findings"][0];
        assert_eq!(finding["behaviour"], "exits with 7");
        assert_eq!(finding["message"], r"bad \u{1b}[2J {}");
    }

    #[test]
    fn the_package_can_come_on_standard_input() {
        let report = replay(&["--stdin"], "cmp -s - $1", "corpus/samples/deferred-v33.lurgrt");
        assert_eq!(report["summary"]["findings"], 0);
        assert_eq!(replay(&["--stdin"], "cmp -s - $1", "Cargo.toml")["summary"]["findings"], 1);
    }

    #[test]
    fn a_sanitizer_is_told_not_to_exit_as_a_rejection() {
        let report = replay(&[], r#"code=${ASAN_OPTIONS%%:*}; exit "${code#exitcode=}""#, "{}");
        assert_eq!(report["findings"][0]["kind"], "crash");
    }
}
