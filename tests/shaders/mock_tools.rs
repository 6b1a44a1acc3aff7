//! `--level compile` with shell scripts in place of the tools.

use std::fs;
use std::path::Path;

use lurgrt::Target::{self, GlslEs, Spirv};
use tempfile::TempDir;

use crate::compile::{command, findings_on};
use crate::support;

const SAMPLE: &str = "corpus/samples/masked-uniforms-v12.lurgrt";
const TOOLS: [(&str, Target); 2] = [("spirv-val", Spirv), ("glslangValidator", GlslEs)];

/// A folder with one tool, which answers `--version` with `version` and otherwise runs `script`.
fn mock(name: &str, version: &str, script: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let text = format!("#!/bin/sh\nPATH=/bin:/usr/bin\n[ \"$1\" = --version ] && echo '{version}' && exit\n{script}\n");
    // Written by a child, as a file cannot be run while another test's fork still holds it open for writing.
    let mut writer = assert_cmd::Command::new("sh");
    writer.args(["-c", "cat > \"$0\" && chmod +x \"$0\""]).arg(path).write_stdin(text).assert().success();
    folder
}

/// The package stays valid, and one note covers the target's four stages.
#[track_caller]
fn assert_not_checked(folder: &Path, target: Target, seconds: &str, reason: &str) {
    let run = command().arg(SAMPLE).env("PATH", folder).env("LURGRT_COMPILE_SECONDS", seconds).assert().success();
    let [note] = findings_on(target, &run).try_into().unwrap();
    assert_eq!((&note["code"], &note["severity"]), (&"shader-not-compiled".into(), &"note".into()));
    assert!(note["message"].as_str().unwrap().contains("and 3 more"), "{note:#}");
    assert!(note["found"].as_str().unwrap().contains(reason), "{note:#}");
    assert!(support::json(&run)["summary"]["not_checked"].as_u64().unwrap() > 0);
}

#[test]
fn tools_without_a_verdict_leave_shaders_not_checked() {
    let nowhere = tempfile::tempdir().unwrap();
    for (name, target) in TOOLS {
        assert_not_checked(nowhere.path(), target, "60", "is not on PATH");
        for script in ["kill -KILL $$", "exit 1", "echo 'error: ERROR: out of memory'; exit 70"] {
            assert_not_checked(mock(name, "v2025.1", script).path(), target, "60", "crashed or gave no verdict");
        }
        assert_not_checked(mock(name, "v2025.1", "exec sleep 600").path(), target, "0.3", "did not finish in 300ms");
        assert_not_checked(mock(name, "v2025.1", "").path(), target, "soon", "must be a positive number");
    }
    let refuses = "echo 'error: line 5: refused'; exit 1";
    for (version, reason) in
        [("SPIRV-Tools v2024.4 v2024.4.rc2", "2024.4 is too old"), ("?", "does not name its release")]
    {
        assert_not_checked(mock("spirv-val", version, refuses).path(), Spirv, "60", reason);
    }
}

#[test]
fn an_old_tool_does_not_hide_a_newer_one() {
    let old = mock("spirv-val", "SPIRV-Tools v2023.1", "exit 0");
    let new = mock("spirv-val", "SPIRV-Tools v2025.10-dev", "echo 'error: line 5: refused'; exit 1");
    let path = std::env::join_paths([old.path(), new.path()]).unwrap();
    let findings = findings_on(Spirv, &command().arg(SAMPLE).env("PATH", path).assert().code(1));
    assert_eq!(findings[0]["found"], "spirv-val: line 5: refused");
}

#[test]
fn identical_artifacts_are_compiled_once() {
    let tool = mock("spirv-val", "v2025.1", "echo ran >> \"$0.log\"");
    let copies = tempfile::tempdir().unwrap();
    for copy in 0..4 {
        fs::copy(support::corpus("../").join(SAMPLE), copies.path().join(format!("{copy}.lurgrt"))).unwrap();
    }
    command().arg(copies.path()).env("PATH", tool.path()).assert().success();
    // The two techniques share their vertex shader.
    assert_eq!(fs::read_to_string(tool.path().join("spirv-val.log")).unwrap().lines().count(), 3);
}
