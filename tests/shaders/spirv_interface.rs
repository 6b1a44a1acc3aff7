//! A module against the records: workgroups, ray queries, vertex inputs and uniforms.

use lurgrt::Target::Spirv;
use lurgrt::format::{Role, Traversal, UniformStages};
use lurgrt::package::{Package, UniformField};
use spirv::{BuiltIn, Capability, Decoration, ExecutionMode, Op, StorageClass};

use crate::assembly::Assembly;
use crate::edit::Edit;

#[test]
fn the_workgroup_is_compared_in_each_of_its_spellings() {
    for (width, op, expected) in [
        (8, Op::Constant, ""),
        (4, Op::Constant, "error[workgroup-mismatch]"),
        (4, Op::SpecConstant, "note[shader-not-checked]"),
    ] {
        let axes = |module: &mut Assembly| {
            [module.integer(op, width), module.integer(Op::Constant, 8), module.integer(Op::Constant, 1)]
        };
        let by_id = Edit::kernel(Spirv).spirv(|module| {
            let (at, [x, y, z]) = (module.position(Op::ExecutionMode), axes(module));
            let function = module.instructions[at].1[0];
            module.instructions[at] = (Op::ExecutionModeId, vec![function, ExecutionMode::LocalSizeId as u32, x, y, z]);
        });
        assert_eq!(by_id.verdict(), expected);
        let built_in = Edit::kernel(Spirv).spirv(|module| {
            module.first(Op::ExecutionMode)[2] = 1;
            let (vector, axes) = (module.floats(3), axes(module));
            let composite = if op == Op::Constant { Op::ConstantComposite } else { Op::SpecConstantComposite };
            let size = module.declare(composite, vector, &axes);
            module.decorate(size, Decoration::BuiltIn, &[BuiltIn::WorkgroupSize as u32]);
        });
        assert_eq!(built_in.verdict(), expected);
    }
    let deep = Edit::kernel(Spirv).spirv(|module| module.first(Op::ExecutionMode)[4] = 2);
    assert_eq!(deep.verdict(), "error[workgroup-mismatch]");
    let without = Edit::kernel(Spirv).spirv(|module| module.instructions.retain(|(op, _)| *op != Op::ExecutionMode));
    assert_eq!(without.verdict(), "error[workgroup-mismatch]");
}

/// The path tracer, whose kernel has ray queries, with so many of its three passes not asking for them.
pub fn without_native_passes(count: usize) -> Edit {
    Edit::sample("pathtracer-v33", Role::PERSISTENT_RAY_COMPUTE, Spirv).package(|package| {
        let passes = package.passes.iter_mut().filter(|pass| pass.is_ray());
        passes.take(count).for_each(|pass| pass.traversal = Traversal::ComputeBvh);
    })
}

#[test]
fn ray_queries_need_a_pass_that_asks() {
    assert_eq!(without_native_passes(2).verdict(), "");
    assert_eq!(without_native_passes(3).verdict(), "error[unrequested-ray-query]");
    let declared_only = Edit::kernel(Spirv)
        .spirv(|module| module.insert_before(Op::Capability, Op::Capability, &[Capability::RayQueryKHR as u32]));
    assert_eq!(declared_only.verdict(), "warning[unrequested-ray-query]");
}

fn with_input(location: u32, is_read: bool, held: impl FnOnce(&mut Assembly) -> u32) -> String {
    let edit = Edit::vertex(Spirv).spirv(|module| {
        let held = held(module);
        let input = module.variable(StorageClass::Input, held);
        module.decorate(input, Decoration::Location, &[location]);
        module.first(Op::EntryPoint).push(input);
        if is_read {
            module.read(input, None);
        }
    });
    edit.verdict()
}

#[test]
fn inputs_that_are_read_must_be_recorded() {
    let (error, warning) = ("error[vertex-input-mismatch]", "warning[vertex-input-mismatch]");
    assert_eq!(with_input(6, true, |module| module.floats(2)), error);
    assert_eq!(with_input(u32::MAX, true, |module| module.floats(2)), error);
    assert_eq!(with_input(6, false, |module| module.floats(2)), "");
    assert_eq!(with_input(5, true, |module| module.declare_type(Op::TypeInt, &[32, 0])), error);
    assert_eq!(with_input(0, true, |module| module.floats(4)), warning);
    let matrix = |module: &mut Assembly| {
        let column = module.floats(4);
        module.declare_type(Op::TypeMatrix, &[column, 4])
    };
    assert_eq!(with_input(1, true, matrix), "");
    assert_eq!(with_input(3, true, matrix), error);
}

#[test]
fn a_block_that_is_read_must_be_bound_for_its_stage() {
    let moved =
        |decoration, from, to| Edit::fragment(Spirv).spirv(|module| module.decoration(decoration, from)[2] = to);
    assert_eq!(moved(Decoration::Binding, 1, 2).verdict(), "error[unbound-uniform]");
    // Slot 3 is bound for another technique, and slot 0 for the vertex stage.
    assert_eq!(moved(Decoration::Binding, 1, 3).verdict(), "error[unbound-uniform]");
    assert_eq!(moved(Decoration::Binding, 1, 0).verdict(), "error[unbound-uniform]");
    assert_eq!(moved(Decoration::DescriptorSet, 0, 1).verdict(), "warning[unbound-uniform]");
    let both = Edit::fragment(Spirv).package(|package| package.uniforms.bindings[1].stages = UniformStages::Both);
    assert_eq!(both.verdict(), "");
    let unread = Edit::fragment(Spirv).spirv(|module| {
        let float = module.floats(1);
        let layout = module.structure(&[(float, 0)]);
        module.uniform(7, layout);
    });
    assert_eq!(unread.verdict(), "");
}

#[test]
fn records_that_the_shader_does_not_use_are_silent() {
    let flat = Edit::sample("flat-v02", Role::ALL[1], Spirv).current_artifact();
    assert_eq!(Edit::fragment(Spirv).artifact(flat).verdict(), "");
}

/// The float at byte 16 of the fragment stage's block.
pub fn last_field<'p>(package: &'p mut Package<'_>) -> &'p mut UniformField {
    let mut fields = package.uniforms.fields.iter_mut();
    fields.rfind(|field| field.binding.index() == 1 && field.target == Spirv).unwrap()
}

#[test]
fn a_field_must_lie_where_the_shader_reads() {
    let moved = Edit::fragment(Spirv).package(|package| last_field(package).byte_offset = 20);
    assert_eq!(moved.verdict(), "error[uniform-field-mismatch]");
    // Admission refuses this one, and that is all there is to say.
    assert_eq!(Edit::fragment(Spirv).package(|package| last_field(package).byte_offset = 32).verdict(), "");
}

/// Gives the fragment stage a second view of its block, with one member that is read or not.
pub fn with_member(offset: u32, is_read: bool, held: impl FnOnce(&mut Assembly) -> u32) -> Edit {
    Edit::fragment(Spirv).spirv(|module| {
        let members = [(module.floats(4), 0), (held(module), offset)];
        let layout = module.structure(&members);
        let block = module.uniform(1, layout);
        module.read(block, Some(is_read.into()));
    })
}

#[test]
fn only_members_that_are_read_count() {
    let floats = |offset, count, is_read| with_member(offset, is_read, |module| module.floats(count)).verdict();
    assert_eq!(floats(16, 1, true), "");
    assert_eq!(floats(24, 1, true), "error[uniform-field-mismatch]");
    assert_eq!(floats(24, 1, false), "");
    assert_eq!(floats(16, 2, true), "warning[uniform-field-mismatch]");
    assert_eq!(floats(32, 4, true), "error[uniform-block-too-small]");
    assert_eq!(floats(u32::MAX, 4, true), "error[uniform-block-too-small]");
    assert_eq!(floats(32, 4, false), "");
    let integer = with_member(16, true, |module| module.declare_type(Op::TypeInt, &[32, 1]));
    assert_eq!(integer.verdict(), "error[uniform-field-mismatch]");
}

#[test]
fn nested_structs_and_arrays_are_unfolded() {
    let array = |length| {
        let edit = with_member(0, true, |module| {
            let operands = [module.floats(1), module.integer(Op::Constant, length)];
            let array = module.declare_type(Op::TypeArray, &operands);
            module.decorate(array, Decoration::ArrayStride, &[16]);
            module.structure(&[(array, 16)])
        });
        edit.verdict()
    };
    assert_eq!(array(1), "");
    assert_eq!(array(u32::MAX), "warning[uniform-block-too-small]");
}

#[test]
fn a_matrix_that_no_field_reaches_must_misdraw() {
    let matrix = |offset| {
        let edit = with_member(offset, true, |module| {
            let column = module.floats(4);
            module.declare_type(Op::TypeMatrix, &[column, 4])
        });
        let edit = edit.spirv(|module| {
            let layout = module.find(Op::MemberDecorate, |it| it[1..] == [1, Decoration::Offset as u32, offset])[0];
            module.insert_before(Op::Decorate, Op::MemberDecorate, &[layout, 1, Decoration::MatrixStride as u32, 16]);
        });
        edit.verdict()
    };
    assert_eq!(matrix(32), "error[uniform-block-too-small]");
    assert_eq!(matrix(0), "warning[uniform-field-mismatch]");
}

#[test]
fn a_type_that_holds_itself_is_not_followed_for_ever() {
    let edit = with_member(0, true, |module| {
        let itself = module.header[3];
        module.structure(&[(itself, 0), (itself, 0)])
    });
    assert_eq!(edit.verdict(), "note[shader-not-checked]");
}
