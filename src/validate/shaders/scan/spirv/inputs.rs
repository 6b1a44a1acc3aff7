//! A vertex shader's inputs against the record.

use spirv::{Decoration, Op, StorageClass};

use super::super::verdicts::error_if;
use super::types::{Numbers, elements};
use super::{instruction::Instruction, module::Module, usage::Usage};
use crate::diagnostic::Code;
use crate::format::InputFormat;
use crate::validate::shaders::subject::Subject;

pub(super) fn check(subject: &mut Subject<'_>, module: &Module<'_>, usage: &Usage<'_>, entry: Instruction<'_>) {
    let Some((_, interface)) = entry.string(2) else { return };
    let formats = subject.stage.inputs.formats();
    for id in entry.operands_from(interface) {
        let Some(variable) = module.declaration(id).filter(|variable| is_input(*variable)) else { continue };
        // A built-in has no location.
        let Some(first) = module.decoration(id, Decoration::Location) else { continue };
        let Some((read, locations)) = module.pointee(variable).and_then(|held| per_location(module, held)) else {
            continue;
        };
        let mismatch = (first..=u32::MAX).take(locations).find_map(|location| {
            let Some(supplied) = formats.get(location as usize).copied().map(floats_of) else {
                return Some((location, None, true));
            };
            // Floats of 16 bits are converted. Missing components are filled in and spare ones dropped.
            let is_other_type = !read.is_float || read.bits > supplied.bits;
            let is_other_width = read.count != supplied.count && module.decoration(id, Decoration::Component).is_none();
            (is_other_type || is_other_width).then_some((location, Some(supplied), is_other_type))
        });
        if let Some((location, supplied, is_certain)) = mismatch.filter(|_| usage.reads(id)) {
            let (how, expected) = match supplied {
                Some(supplied) => ("as another type than its record has", supplied.to_string()),
                None => ("which its record lacks", format!("a location below {}", formats.len())),
            };
            let problem = format_args!("reads input {location}, {how}");
            let fault = subject.fault_at(Code::VERTEX_INPUT_MISMATCH, variable.byte(), problem, read);
            subject.report(error_if(is_certain, fault.expecting(expected)));
        }
    }
}

fn is_input(variable: Instruction<'_>) -> bool {
    variable.is(Op::Variable) && variable.operands().is_some_and(|[_, _, class]| class == StorageClass::Input as u32)
}

/// What an input takes from each of its locations, and how many it has.
fn per_location<'m>(module: &Module<'m>, mut held: Instruction<'m>) -> Option<(Numbers, usize)> {
    const DEEPEST_NESTING: usize = 4;
    let mut locations = 1_usize;
    for _ in 0..DEEPEST_NESTING {
        if let Some(numbers) = Numbers::of(module, held) {
            return Some((numbers, locations));
        }
        let (element, length) = elements(module, held)?;
        (held, locations) = (element, locations.saturating_mul(length as usize));
    }
    None
}

fn floats_of(format: InputFormat) -> Numbers {
    Numbers::floats(match format {
        InputFormat::Float32 => 1,
        InputFormat::Float2 => 2,
        InputFormat::Float3 => 3,
        InputFormat::Float4 => 4,
    })
}
