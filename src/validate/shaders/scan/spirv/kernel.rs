//! A kernel's workgroup size and ray queries.

use spirv::{BuiltIn, Decoration, ExecutionMode, Op};

use super::super::verdicts::{Workgroup, error_if};
use super::{instruction::Instruction, module::Module};
use crate::diagnostic::Code;
use crate::format::Role;
use crate::validate::shaders::subject::Subject;

pub(super) fn check(subject: &mut Subject<'_>, module: &Module<'_>, entry: Instruction<'_>, is_admitted: bool) {
    let (byte, size) = built_in_workgroup(module).or_else(|| declared_workgroup(module, entry)).unzip();
    subject.check_workgroup(byte.unwrap_or(entry.byte()), size);
    if let Some(capability) = module.ray_query_capability.filter(|_| is_admitted) {
        check_ray_queries(subject, module, capability);
    }
}

/// A constant that is decorated as the workgroup size wins over the execution mode.
fn built_in_workgroup(module: &Module<'_>) -> Option<(usize, Workgroup)> {
    let wanted = [Decoration::BuiltIn as u32, BuiltIn::WorkgroupSize as u32];
    let decorations = module.globals().filter(|instruction| instruction.is(Op::Decorate));
    let [id, ..] = decorations.filter_map(Instruction::operands::<3>).find(|operands| operands[1..] == wanted)?;
    let composites = module.globals().filter(|it| it.is(Op::ConstantComposite) || it.is(Op::SpecConstantComposite));
    composites.filter_map(|composite| Some((composite, composite.operands()?))).find_map(
        |(composite, [_, result, x, y, z])| {
            (result == id).then(|| (composite.byte(), [x, y, z].map(|axis| module.constant(axis))))
        },
    )
}

fn declared_workgroup(module: &Module<'_>, entry: Instruction<'_>) -> Option<(usize, Workgroup)> {
    let [_, function] = entry.operands()?;
    module.modes().filter(|mode| mode.is(Op::ExecutionMode) || mode.is(Op::ExecutionModeId)).find_map(|mode| {
        let [_, kind, x, y, z] = mode.operands::<5>().filter(|[target, ..]| *target == function)?;
        match ExecutionMode::from_u32(kind)? {
            ExecutionMode::LocalSize => Some((mode.byte(), [x, y, z].map(Some))),
            ExecutionMode::LocalSizeId => Some((mode.byte(), [x, y, z].map(|axis| module.constant(axis)))),
            _ => None,
        }
    })
}

fn check_ray_queries(subject: &mut Subject<'_>, module: &Module<'_>, capability: usize) {
    let package = subject.plan.package;
    let is_reader = subject.stage.role == Role::RECORD_READ_COMPUTE;
    let passes = || package.ray_passes().filter(|(_, pass)| package.shared_record.is_read_by(pass) == is_reader);
    let Some((index, first)) = passes().next() else { return };
    if passes().any(|(_, pass)| pass.traversal.is_native()) {
        return;
    }
    let query = module.code().find(|instruction| instruction.is(Op::RayQueryInitializeKHR));
    let has_no_scene_to_query = package.ray_passes().all(|(_, pass)| !pass.traversal.is_native());
    let what = if query.is_some() { "a ray query" } else { "the RayQueryKHR capability" };
    let found = format_args!("{what}; {} has traversal {}", subject.plan.labels.pass(index), first.traversal);
    let (byte, problem) = (query.map_or(capability, Instruction::byte), "has ray queries, and its passes ask for none");
    let fault = subject.fault_at(Code::UNREQUESTED_RAY_QUERY, byte, problem, found);
    subject.report(error_if(query.is_some() && has_no_scene_to_query, fault));
}
