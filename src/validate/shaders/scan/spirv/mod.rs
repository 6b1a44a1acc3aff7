//! SPIR-V: the module's framing and entry point, then its interface against the records.

mod inputs;
mod instruction;
mod kernel;
mod module;
mod types;
mod uniforms;
mod usage;

use spirv::{ExecutionModel, Op};

pub(super) use module::Tables;

use crate::diagnostic::Code;
use crate::format::ShaderKind;
use crate::validate::drawing::has_spirv_header;
use crate::validate::shaders::subject::Subject;
use instruction::Instruction;
use module::{Damage, Module};
use usage::Usage;

pub(super) fn check(subject: &mut Subject<'_>, is_admitted: bool, tables: &mut Tables) {
    let (artifact, role) = (&*subject.stage.artifact, subject.stage.role);
    if !has_spirv_header(artifact) {
        // In a stage that the engine compiles, this has been reported as `not-spirv`.
        if !subject.plan.compiles(role) {
            report_malformed(subject, 0, "no SPIR-V header");
        }
        return;
    }
    // The engine binds slots of its own in every other stage, and an unused technique can have no bindings.
    let technique = role.technique().filter(|technique| is_admitted && subject.plan.uses(*technique));
    let indexed = technique.is_some() || role.kind() == ShaderKind::Vertex;
    let module = match Module::read(artifact.as_chunks().0, indexed, tables) {
        Ok(module) => module,
        Err(Damage::Malformed(byte, found)) => return report_malformed(subject, byte, &found),
        Err(Damage::Truncated(byte, found)) => return subject.report_truncated(byte, found),
    };
    let Some(entry) = check_entry(subject, &module) else { return };
    let usage = Usage::of(&module);
    match role.kind() {
        ShaderKind::Vertex => inputs::check(subject, &module, &usage, entry),
        ShaderKind::Compute => kernel::check(subject, &module, entry, is_admitted),
        ShaderKind::Fragment | ShaderKind::RayLibrary => {}
    }
    if let Some(technique) = technique {
        uniforms::check(subject, &module, &usage, technique);
    }
}

#[cold]
fn report_malformed(subject: &mut Subject<'_>, byte: usize, found: &str) {
    subject.report(subject.fault_at(Code::MALFORMED_SPIRV, byte, "is damaged", found));
}

/// Gives the recorded entry point, if it is there and of the right kind. Several kinds may share a name.
fn check_entry<'m>(subject: &mut Subject<'_>, module: &Module<'m>) -> Option<Instruction<'m>> {
    let (name, needed) = (subject.entry()?, subject.stage.role.kind());
    let entries = || module.modes().filter(|mode| mode.is(Op::EntryPoint));
    let named = || entries().filter(|entry| entry.string(2).is_some_and(|(theirs, _)| theirs == name));
    let Some(entry) = named().find(|entry| kind_of(*entry) == Some(needed)).or_else(|| named().next()) else {
        subject.report_missing_entry(entries().find_map(|entry| Some((entry.byte(), entry.string(2)?.0))));
        return None;
    };
    subject.check_kind(entry.byte(), kind_of(entry)).then_some(entry)
}

fn kind_of(entry: Instruction<'_>) -> Option<ShaderKind> {
    let [model] = entry.operands()?;
    match ExecutionModel::from_u32(model)? {
        ExecutionModel::Vertex => Some(ShaderKind::Vertex),
        ExecutionModel::Fragment => Some(ShaderKind::Fragment),
        ExecutionModel::GLCompute => Some(ShaderKind::Compute),
        _ => None,
    }
}
