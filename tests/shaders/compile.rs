//! `--level compile` with the real compilers. Those that are not installed are skipped, unless
//! `LURGRT_REQUIRE_COMPILERS` is set.

use lurgrt::Target::{self, GlslEs, Spirv, Wgsl};
use serde_json::Value;
use spirv::Op;

use crate::edit::Edit;
use crate::support::{self, MAIN_SAMPLES};

pub fn command() -> assert_cmd::Command {
    let mut command = support::lurgrt();
    // A busy machine must not turn a verdict into a timeout.
    command.args(["validate", "--level", "compile", "--format", "json"]).env("LURGRT_COMPILE_SECONDS", "120");
    command
}

/// The findings of a run that are about one target.
pub fn findings_on(target: Target, run: &assert_cmd::assert::Assert) -> Vec<Value> {
    let report = support::json(run);
    let findings = report["files"].as_array().unwrap().iter().flat_map(|file| file["diagnostics"].as_array().unwrap());
    findings.filter(|it| it["message"].as_str().unwrap().starts_with(&format!("the {target} "))).cloned().collect()
}

/// The one finding about the edited target, unless its compiler is not installed.
fn sole_finding(edit: &Edit, target: Target) -> Option<Value> {
    let findings = findings_on(target, &command().arg("-").write_stdin(edit.bytes()).assert());
    assert_eq!(findings.len(), 1, "{findings:#?}");
    findings.into_iter().find(|finding| !may_skip(finding))
}

fn may_skip(finding: &Value) -> bool {
    let found = finding["found"].as_str().unwrap();
    let is_missing = found.contains("is not on PATH") || found.contains("is too old");
    assert!(!is_missing || std::env::var_os("LURGRT_REQUIRE_COMPILERS").is_none(), "{found}");
    is_missing
}

#[track_caller]
fn assert_finding(edit: &Edit, target: Target, code: &str, found: &str) {
    assert_eq!(edit.verdict(), "", "the scanners leave this to a compiler");
    if let Some(finding) = sole_finding(edit, target) {
        assert_eq!(finding["code"], code, "{finding:#}");
        assert!(finding["found"].as_str().unwrap().contains(found), "{finding:#}");
    }
}

#[test]
fn the_main_samples_compile() {
    let run = command().args(MAIN_SAMPLES.map(|name| format!("corpus/samples/{name}.lurgrt"))).assert().success();
    for target in [Wgsl, Spirv, GlslEs] {
        let findings = findings_on(target, &run);
        assert!(findings.iter().all(may_skip), "{findings:#?}");
    }
}

#[test]
fn faulty_packages_are_judged_as_labelled() {
    let report = support::json(&command().arg("corpus/faulty").assert().code(1));
    for row in support::rows("faulty/expected.tsv") {
        let mut files = report["files"].as_array().unwrap().iter();
        let file = files.find(|file| file["path"].as_str().unwrap().ends_with(&row[0])).unwrap();
        assert_eq!(file["valid"], row[1] == "yes", "{file:#}");
    }
}

fn wgsl(source: &str) -> Edit {
    Edit::fragment(Wgsl).entry("fs").artifact(source)
}

#[test]
fn naga_finds_faults_when_it_parses_and_when_it_validates() {
    assert_finding(&wgsl("@fragment fn fs() { missing(); }"), Wgsl, "shader-does-not-compile", "`missing`");
    assert_finding(&wgsl("@fragment fn fs(a: f32) {}"), Wgsl, "shader-does-not-compile", "naga: Entry point fs");
}

#[test]
fn what_naga_lacks_is_not_checked() {
    for directive in ["enable subgroups;", "enable chromium_disable_uniformity_analysis;", "requires a_later_feature;"]
    {
        let edit = wgsl(&format!("{directive} @fragment fn fs() {{}}"));
        assert_finding(&edit, Wgsl, "shader-not-compiled", "naga lacks a feature");
    }
    let pointer = wgsl("fn f(a: ptr<storage, f32>) {} @fragment fn fs() {}");
    assert_finding(&pointer, Wgsl, "shader-not-compiled", "naga lacks a feature");
}

#[test]
fn only_a_loop_with_an_exit_needs_a_return_after_it() {
    let with_body = |body| wgsl(&format!("fn f(a: i32) -> i32 {{ {body} }} @fragment fn fs() {{}}"));
    let endless = [
        "for (var i = a; ; i++) { if i > 9 { return i; } }",
        "if a > 0 { return 1; } else { loop { loop { break; } switch a { default { break; } } return 2; } }",
        "switch a { default { loop { return 1; } } }",
    ];
    for body in endless {
        let run = command().arg("-").write_stdin(with_body(body).bytes()).assert();
        assert_eq!(findings_on(Wgsl, &run), [] as [Value; 0], "{body}");
    }
    for body in ["while a > 0 { return 1; }", "loop { { break; } }", "loop { continuing { break if a > 0; } }"] {
        assert_finding(&with_body(body), Wgsl, "shader-does-not-compile", "return");
    }
}

#[test]
fn valid_wgsl_that_is_too_deep_for_naga_is_not_checked() {
    let deep = 200_000;
    let negations = format!("let a = {}true;", "!".repeat(deep));
    let parentheses = format!("let a = {}1{};", "(".repeat(deep), ")".repeat(deep));
    let blocks = "{".repeat(deep) + &"}".repeat(deep);
    for body in [negations, parentheses, blocks] {
        assert_finding(&wgsl(&format!("@fragment fn fs() {{ {body} }}")), Wgsl, "shader-not-compiled", "naga");
    }
}

#[test]
fn spirv_val_finds_faults_and_admits_what_it_lacks() {
    let undefined = Edit::fragment(Spirv).spirv(|module| module.first(Op::FMul)[2] = module.new_id());
    assert_finding(&undefined, Spirv, "shader-does-not-compile", "has not been defined");
    let later = Edit::fragment(Spirv).spirv(|module| module.insert_before(Op::Capability, Op::Capability, &[60_000]));
    assert_finding(&later, Spirv, "shader-not-compiled", "spirv-val lacks a feature");
}

#[test]
fn glslang_finds_faults_and_admits_what_it_lacks() {
    let undefined = Edit::fragment(GlslEs).replace("surface.tint", "missing");
    assert_finding(&undefined, GlslEs, "shader-does-not-compile", "'missing' : undeclared identifier");
    if let Some(finding) = sole_finding(&undefined, GlslEs) {
        let offset = finding["offset"].as_u64().unwrap() as usize;
        let line = undefined.bytes()[offset..].split(|byte| *byte == b'\n').next().unwrap().to_vec();
        assert!(String::from_utf8(line).unwrap().contains("missing"));
    }
    let later = Edit::fragment(GlslEs).replace("300 es\n", "300 es\n#extension GL_LATER_feature : require\n");
    assert_finding(&later, GlslEs, "shader-not-compiled", "lacks the extension GL_LATER_feature");
}
