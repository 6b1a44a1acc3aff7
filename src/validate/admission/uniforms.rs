//! The uniform tables.

use std::fmt::Display;

use crate::diagnostic::{Code, Diagnostic, FieldPath, Table, TableField};
use crate::format::{Target, limits};
use crate::package::{BindingId, Record, UniformBindingField, UniformBlockField, UniformField, UniformFieldField};
use crate::validate::Plan;

/// What the tables say about one binding on one target.
#[derive(Clone, Copy, Default)]
struct Layout {
    block_size: Option<u16>,
    /// The first field that does not continue where the one before it ended.
    first_gap: Option<u8>,
    values_taken: u16,
    /// A fault here has been reported, and would only show again.
    is_faulty: bool,
}

/// The layout of each binding on each target.
pub(super) struct Layouts(Vec<[Layout; Target::ALL.len()]>);

/// Gives the layouts, if there are any to check on a target.
pub(super) fn check(plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) -> Option<Layouts> {
    let uniforms = &plan.package.uniforms;
    let (values, bindings) = (uniforms.value_count, uniforms.bindings.len());
    if (values == 0) != (bindings == 0) {
        let (message, found) =
            ("uniform values and bindings do not go together", format_args!("{values} values and {bindings} bindings"));
        findings.push(Code::UNIFORM_COUNTS_DISAGREE.at(FieldPath::Count(Table::UniformValues), message, found));
    }
    if bindings == 0 {
        return None;
    }
    let mut layouts = Layouts(vec![Default::default(); bindings]);
    layouts.check_bindings(plan, findings);
    layouts.check_blocks(plan, findings);
    layouts.check_fields(plan, findings);
    Some(layouts)
}

#[cold]
fn fault<R: Record<Field: TableField>>(
    code: Code,
    record: &R,
    index: usize,
    field: R::Field,
    problem: impl Display,
) -> Diagnostic {
    let message = format_args!("{} {problem}", FieldPath::Record(R::Field::TABLE, index));
    code.at(field.at(index), message, record.show(field))
}

impl Layouts {
    fn get(&mut self, binding: BindingId, target: Target) -> Option<&mut Layout> {
        self.0.get_mut(binding.index()).map(|targets| &mut targets[target as usize])
    }

    fn check_bindings(&mut self, plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) {
        use UniformBindingField::{Slot, Technique, ValueCount};
        let uniforms = &plan.package.uniforms;
        let mut previous = None;
        for ((index, binding), layouts) in uniforms.bindings.iter().enumerate().zip(&mut self.0) {
            if !plan.uses(binding.technique) {
                findings.push(fault(
                    Code::BINDING_TECHNIQUE_UNUSED,
                    binding,
                    index,
                    Technique,
                    "is for a technique that no pass uses",
                ));
            }
            let end = u64::from(binding.value_offset) + u64::from(binding.value_count);
            if uniforms.value_count != 0 && (binding.value_count == 0 || end > uniforms.value_count.into()) {
                let problem = format_args!("takes values {}..{end} of {}", binding.value_offset, uniforms.value_count);
                findings.push(fault(Code::BAD_BINDING_RANGE, binding, index, ValueCount, problem));
                layouts.iter_mut().for_each(|layout| layout.is_faulty = true);
            }
            let key = Some((binding.technique, binding.slot));
            if std::mem::replace(&mut previous, key) >= key {
                findings.push(fault(
                    Code::UNSORTED_BINDINGS,
                    binding,
                    index,
                    Slot,
                    "does not rise above the one before",
                ));
            }
        }
    }

    fn check_blocks(&mut self, plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) {
        for (index, block) in plan.package.uniforms.blocks.iter().enumerate() {
            let Some(layout) = self.get(block.binding, block.target) else { continue };
            if block.size == 0 || block.size % 4 != 0 {
                findings.push(fault(
                    Code::BAD_BLOCK_SIZE,
                    block,
                    index,
                    UniformBlockField::Size,
                    "has an impossible size",
                ));
                layout.is_faulty = true;
            }
            if layout.block_size.replace(block.size.min(limits::UNIFORM_BLOCK_BYTES) as u16).is_some() {
                let problem = format_args!("is a second block for binding {}", block.binding);
                findings.push(fault(Code::DUPLICATE_BLOCK, block, index, UniformBlockField::Target, problem));
                layout.is_faulty = true;
            }
        }
    }

    fn check_fields(&mut self, plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) {
        let uniforms = &plan.package.uniforms;
        for (index, field) in uniforms.fields.iter().enumerate() {
            let Some(layout) = self.get(field.binding, field.target) else { continue };
            let values = uniforms.bindings[field.binding.index()].value_count;
            if let Some(fault) = field_fault(field, index, values, layout) {
                findings.push(fault);
                layout.is_faulty = true;
            }
            if field.value_offset != u32::from(layout.values_taken) {
                layout.first_gap = layout.first_gap.or(Some(index as u8));
            }
            layout.values_taken = layout.values_taken.wrapping_add(field.components as u16);
        }
    }

    /// On the running target, each binding's fields take its values once and in order.
    pub(super) fn check_complete(&self, plan: &Plan<'_>, target: Target, findings: &mut Vec<Diagnostic>) {
        let (uniforms, code) = (&plan.package.uniforms, Code::INCOMPLETE_UNIFORM_LAYOUT);
        for ((index, binding), layouts) in uniforms.bindings.iter().enumerate().zip(&self.0) {
            let Layout { block_size, first_gap, values_taken, is_faulty } = layouts[target as usize];
            if is_faulty {
                continue;
            }
            if block_size.is_none() {
                let message = format_args!("uniform binding {index} has no block on {target}");
                findings.push(code.at(FieldPath::Count(Table::UniformBlocks), message, "no block"));
            } else if let Some(gap) = first_gap.map(usize::from) {
                let problem = format_args!("does not continue the values of binding {index} on {target}");
                findings.push(fault(code, &uniforms.fields[gap], gap, UniformFieldField::ValueOffset, problem));
            } else if u32::from(values_taken) != binding.value_count {
                let problem = format_args!("has fields for {values_taken} values on {target}");
                findings.push(fault(code, binding, index, UniformBindingField::ValueCount, problem));
            }
        }
    }
}

#[inline(always)]
fn field_fault(field: &UniformField, index: usize, values: u32, layout: &Layout) -> Option<Diagnostic> {
    use UniformFieldField::{ByteOffset, Components, Target, ValueOffset};
    let fault = |code, at, problem: &dyn Display| Some(fault(code, field, index, at, problem));
    if !(1..=4).contains(&field.components) {
        return fault(Code::BAD_FIELD_SHAPE, Components, &"is neither a float nor a vector");
    }
    if !field.byte_offset.is_multiple_of(4) {
        return fault(Code::BAD_FIELD_SHAPE, ByteOffset, &"starts inside a float");
    }
    if layout.is_faulty {
        return None;
    }
    if u64::from(field.value_offset) + u64::from(field.components) > values.into() {
        return fault(
            Code::FIELD_OUTSIDE_BINDING,
            ValueOffset,
            &format_args!("runs past its binding's {values} values"),
        );
    }
    match layout.block_size {
        None => fault(Code::FIELD_OUTSIDE_BLOCK, Target, &"has no block on its target"),
        Some(size) if field.byte_end() > size.into() => {
            fault(Code::FIELD_OUTSIDE_BLOCK, ByteOffset, &format_args!("runs past its block's {size} bytes"))
        }
        Some(_) => None,
    }
}
