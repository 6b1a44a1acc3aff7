//! The wording of every code. `SNAPSHOTS=overwrite` renews the golden file.

use std::fmt::Write;

use lurgrt::Target::{GlslEs, Metal, Spirv, Wgsl};
use lurgrt::diagnostic::Group;
use lurgrt::validate::{Compilation, Compiler, Place, Shader, Surroundings, validate_in};
use lurgrt::{Diagnostic, Level, Options};
use spirv::Decoration;

use crate::edit::{Edit, shader_findings, verdict};
use crate::spirv_interface::{last_field, with_member, without_native_passes};
use crate::{dxil, support};

/// Refuses WGSL at its second line, and has no verdict on the rest.
#[derive(Debug)]
struct Grumbler;

impl Compiler for Grumbler {
    fn compile(&self, shader: Shader<'_>) -> Compilation {
        match shader.target {
            Wgsl => Compilation::Refused { message: "grumbler: no\n\x1b[2J".into(), place: Some(Place::Line(2)) },
            _ => Compilation::NotChecked { reason: "grumbler reads only WGSL".into() },
        }
    }
}

fn compiled(path: &str, compiler: Option<&dyn Compiler>) -> Vec<Diagnostic> {
    let mut around = Surroundings::default();
    around.compiler = compiler;
    validate_in(&support::read(path), &Options { level: Level::Compile, ..Options::default() }, around).diagnostics
}

#[test]
fn every_code_shows_its_message() {
    let edits = [
        Edit::fragment(GlslEs).replace("#version", "\u{feff}#version"),
        Edit::fragment(GlslEs).replace("300 es", "310 es"),
        Edit::fragment(GlslEs).replace("#version", "\n#version"),
        Edit::fragment(GlslEs).replace("void main()", "uniform sampler2D fog;\nvoid f() { fog; }\nvoid main()"),
        Edit::fragment(Metal).replace("[[fragment]]", "/*"),
        Edit::fragment(Metal).replace("[[fragment]]", ""),
        Edit::kernel(Wgsl).replace("(8, 8, 1)", "(width, 8)"),
        Edit::fragment(Spirv).spirv(|module| module.header[1] = 0),
        Edit::vertex(Spirv).spirv(|module| module.decoration(Decoration::Location, 5)[2] = 6),
        Edit::fragment(Spirv).spirv(|module| module.decoration(Decoration::Binding, 1)[2] = 2),
        Edit::fragment(Spirv).package(|package| last_field(package).byte_offset = 20),
        with_member(32, true, |module| module.floats(4)),
        without_native_passes(3),
        dxil::changed(|container| container.push(0)),
    ];
    let mut findings: Vec<_> = support::packages_in("faulty").values().flat_map(|it| shader_findings(it)).collect();
    findings.extend(edits.iter().flat_map(Edit::findings));
    findings.extend(compiled("samples/flat-v02.lurgrt", Some(&Grumbler)));
    for code in Group::SHADERS.codes {
        assert!(findings.iter().any(|finding| finding.code == *code), "{code} has no example");
    }
    let mut text = String::new();
    for finding in findings {
        writeln!(text, "{finding}\n  found {}\n  expected {}", finding.found, finding.expected).unwrap();
        if let Some(excerpt) = finding.excerpt {
            writeln!(text, "  {} | {}", excerpt.line, excerpt.text).unwrap();
        }
    }
    snapbox::assert_data_eq!(text, snapbox::file!["messages.txt"].raw());
}

#[test]
fn without_a_compiler_each_target_gets_a_note() {
    assert_eq!(
        verdict(&compiled("samples/flat-v02.lurgrt", None)),
        "note[shader-not-compiled] note[shader-not-compiled]"
    );
}

#[test]
fn a_stage_with_a_fault_is_not_compiled_as_well() {
    let findings = compiled("faulty/wgsl-entry-missing.lurgrt", Some(&Grumbler));
    assert_eq!(verdict(&findings), "error[entry-not-found] error[shader-does-not-compile] note[shader-not-compiled]");
}
