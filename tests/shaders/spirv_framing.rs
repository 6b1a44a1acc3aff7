//! The header, the lengths and the entry point.

use lurgrt::Target::Spirv;
use lurgrt::format::{Role, Technique};
use lurgrt::{Code, Options};
use spirv::{ExecutionModel, Op};

use crate::assembly::Assembly;
use crate::edit::Edit;

#[test]
fn every_cut_of_a_module_is_an_error() {
    let edit = Edit::sample("flat-v02", Technique::COLOR_AND_DEPTH.roles().unwrap()[1], Spirv);
    let module = edit.current_artifact();
    for length in (20..module.len()).step_by(4) {
        assert_eq!(edit.clone().artifact(&module[..length]).verdict(), "error[truncated-shader]", "{length} bytes");
    }
}

#[test]
fn a_cut_between_functions_is_an_error() {
    let edit = Edit::fragment(Spirv).spirv(|module| {
        let (result, callee) = (module.new_id(), module.new_id());
        module.insert_before(Op::Return, Op::FunctionCall, &[1, result, callee]);
    });
    assert_eq!(edit.verdict(), "error[truncated-shader]");
}

#[test]
fn a_length_of_zero_is_found_where_it_is() {
    let edit = Edit::fragment(Spirv);
    let module = edit.current_artifact();
    for at in [20, module.len() - 8, module.len() - 4] {
        let zeroed = edit.clone().stage(|stage| stage.artifact.to_mut()[at + 2..at + 4].fill(0));
        assert_eq!(zeroed.verdict(), "error[malformed-spirv]");
        let offset = zeroed.findings()[0].offset.unwrap();
        assert_eq!(zeroed.bytes()[offset..offset + 4], [module[at], module[at + 1], 0, 0]);
    }
}

#[test]
fn impossible_headers_and_instructions_are_errors() {
    let changes: [fn(&mut Assembly); 9] = [
        |module| module.header[1] = 0,
        |module| module.header[1] = 0x0002_0000,
        |module| module.header[1] = 0x0001_0301,
        |module| module.header[3] = 0,
        |module| module.header[4] = 1,
        |module| module.first(Op::EntryPoint).truncate(3),
        |module| module.first(Op::Decorate).truncate(1),
        |module| module.first(Op::Function).truncate(1),
        |module| module.instructions.push((Op::FunctionEnd, Vec::new())),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        assert_eq!(Edit::fragment(Spirv).spirv(change).verdict(), "error[malformed-spirv]", "change {index}");
    }
}

#[test]
fn the_largest_id_bound_is_no_fault() {
    assert_eq!(Edit::vertex(Spirv).spirv(|module| module.header[3] = u32::MAX).verdict(), "");
}

#[test]
fn the_entry_is_chosen_by_name_and_model() {
    let shared_name = Edit::fragment(Spirv).spirv(|module| {
        let mut other = module.first(Op::EntryPoint).clone();
        other[0] = ExecutionModel::Vertex as u32;
        module.insert_before(Op::EntryPoint, Op::EntryPoint, &other);
    });
    assert_eq!(shared_name.verdict(), "");
    let kernel = Edit::kernel(Spirv).spirv(|module| module.first(Op::EntryPoint)[0] = ExecutionModel::Kernel as u32);
    assert_eq!(kernel.verdict(), "error[wrong-shader-stage]");
    // The module has this as a debug name only.
    assert_eq!(Edit::fragment(Spirv).entry("opaqueFragment").verdict(), "error[entry-not-found]");
}

#[test]
fn what_shader_creation_refuses_is_reported_once() {
    let no_header = Edit::fragment(Spirv).artifact("text");
    for (edit, code) in [(no_header, Code::NOT_SPIRV), (Edit::fragment(Spirv).entry("a-b"), Code::UNUSABLE_ENTRY_NAME)]
    {
        let findings = lurgrt::validate(&edit.bytes(), &Options::default()).diagnostics;
        assert_eq!(findings.iter().map(|finding| finding.code).collect::<Vec<_>>(), [code]);
    }
}

#[test]
fn a_stage_that_is_never_compiled_only_warns() {
    let spare = |artifact: Vec<u8>| {
        Edit::fragment(Spirv).package(|package| {
            let pair: [Role; 2] = Technique::DEPTH_ONLY.roles().unwrap();
            let mut copies = package.stages[..8].to_vec();
            copies.iter_mut().for_each(|stage| stage.role = pair[stage.role.index()]);
            copies.iter_mut().rfind(|stage| stage.target == Spirv).unwrap().artifact = artifact.into();
            package.stages.extend(copies);
        })
    };
    assert_eq!(spare(b"text".to_vec()).verdict(), "warning[malformed-spirv]");
    assert_eq!(spare(Edit::vertex(Spirv).current_artifact()).verdict(), "warning[wrong-shader-stage]");
}
