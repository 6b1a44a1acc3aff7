//! `lurgrt.toml`, and flags over it.

use crate::support::{self, json, sample, stderr};
use crate::{Scratch, column, doubtful, invalid};

/// Every key, as release 0.1 reads it. Later releases must read it the same.
const EVERY_KEY: &str = "level = \"plan\"\nengine = 33\ntargets = [\"metal\"]\nview = \"1920x1080\"\n\
                         allow = [\"unused-resource\"]\ndeny = [\"warnings\"]\nexclude = [\"old/\"]\n";

fn with_config(config: impl AsRef<[u8]>) -> Scratch {
    let scratch = Scratch::new();
    scratch.put("lurgrt.toml", config).put("doubtful.lurgrt", doubtful()).put("bad.lurgrt", invalid());
    scratch.put("new.lurgrt", sample("compute-bvh-v43")).put("rays.lurgrt", sample("pathtracer-v33"));
    scratch
}

#[test]
fn each_setting_applies_and_its_flag_wins() {
    for (config, file, code, flag, code_with_flag) in [
        ("level = 'decode'", "bad", 0, "--level plan", 1),
        ("engine = 33", "new", 1, "--engine 43", 0),
        ("targets = ['dxil']", "new", 1, "--target metal", 0),
        ("view = '8192x8192'", "rays", 1, "--view 640x480", 0),
        ("deny = ['warnings']", "doubtful", 1, "--allow repeated-coverage", 0),
        ("deny = ['repeated-coverage']", "doubtful", 1, "--allow repeated-coverage", 0),
        ("allow = ['repeated-coverage']\ndeny = ['warnings']", "doubtful", 0, "--deny repeated-coverage", 1),
        ("deny = ['warnings']", "doubtful", 1, "--no-config", 0),
    ] {
        let scratch = with_config(config);
        scratch.run(&format!("validate {file}.lurgrt")).code(code);
        scratch.run(&format!("validate {file}.lurgrt {flag}")).code(code_with_flag);
    }
}

#[test]
fn the_file_reads_the_same_however_it_was_saved() {
    let crlf = format!("\n\n{EVERY_KEY}").replace('\n', "\r\n").replace("plan", "Plan").replace("metal", "METAL");
    let utf16: Vec<u8> = format!("\u{feff}{crlf}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [EVERY_KEY.into(), format!("\u{feff}{crlf}").into_bytes(), utf16] {
        let report = json(&with_config(saved).run("validate new.lurgrt --format json").code(1));
        assert_eq!(column(&report["files"][0]["diagnostics"], "code"), ["newer-than-engine"]);
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (config, cause) in [
        ("\nlevle = 'plan'", "line 2, `levle = 'plan'`: unknown field `levle`"),
        ("allow = ['unused-resorce']", "`: \"unused-resorce\" is not a diagnostic code"),
        ("engine = 1", "line 1, `engine = 1`: \"1\" is not a version"),
        ("targets = 'metal'", "`: invalid type"),
        (&format!("{}z = 1", "a.".repeat(65)), "over 64 tables"),
        ("exclude = ['a[']", "unclosed character class"),
    ] {
        let message = stderr(&with_config(config).run("validate new.lurgrt").code(2));
        assert!(message.contains("lurgrt.toml: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn exclusions_are_relative_to_the_file_and_spare_named_packages() {
    let scratch = Scratch::new();
    scratch.put("lurgrt.toml", "exclude = ['candidate.lurgrt', 'out/*/build/', '/top.lurgrt']");
    for name in ["top", "out/top", "out/a/candidate", "out/a/build/deep/old", "out/a/main"] {
        scratch.put(format!("{name}.lurgrt"), sample("flat-v02"));
    }
    let paths = |folder: &str, argument: &str| {
        let mut command = support::lurgrt();
        let run =
            command.current_dir(scratch.path().join(folder)).args(["validate", argument, "--format", "json"]).assert();
        column(&json(&run)["files"], "path")
    };
    assert_eq!(paths("", "."), ["./out/a/main.lurgrt", "./out/top.lurgrt"]);
    assert_eq!(paths("out/a", "../../out/a"), ["../../out/a/main.lurgrt"]);
    assert_eq!(paths("", "out/a/build/../candidate.lurgrt"), ["out/a/build/../candidate.lurgrt"]);
}
