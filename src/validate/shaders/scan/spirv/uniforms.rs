//! A raster shader's uniform blocks against the bindings, blocks and fields of its technique.

use spirv::{Decoration, Op};

use super::super::verdicts::error_if;
use super::instruction::{Id, Instruction};
use super::types::{Numbers, elements};
use super::{module::Module, usage::Usage};
use crate::diagnostic::{Code, Diagnostic};
use crate::format::{ShaderKind, Target, Technique, UniformStages};
use crate::package::{BindingId, UniformField};
use crate::validate::shaders::subject::Subject;

/// How many types one stage's blocks may unfold into. Eight full blocks of scalars need a quarter of it.
const MOST_STEPS: usize = 8192;
const DEEPEST_NESTING: usize = 8;

pub(super) fn check(subject: &mut Subject<'_>, module: &Module<'_>, usage: &Usage<'_>, technique: Technique) {
    let mut comparison = Comparison { subject, module, usage, technique, steps_left: MOST_STEPS };
    for variable in module.uniforms() {
        if comparison.steps_left == 0 {
            break;
        }
        if let Some(block) = Block::of(module, variable) {
            comparison.check_block(&block);
        }
    }
    if comparison.steps_left == 0 {
        subject.report_undecided(0, "all of its uniforms", "blocks with too many members to compare");
    }
}

/// A uniform block as the shader declares it.
struct Block<'m> {
    byte: usize,
    variable: Id,
    layout: Instruction<'m>,
    set: u32,
    slot: u32,
}

impl<'m> Block<'m> {
    fn of(module: &Module<'m>, declaration: Instruction<'m>) -> Option<Self> {
        let [_, variable] = declaration.operands()?;
        let layout = module.pointee(declaration).filter(|layout| layout.is(Op::TypeStruct))?;
        // Without this decoration it is a storage buffer in the old spelling.
        module.decoration(layout.operands::<1>()?[0], Decoration::Block)?;
        let set = module.decoration(variable, Decoration::DescriptorSet).unwrap_or(0);
        let slot = module.decoration(variable, Decoration::Binding)?;
        Some(Self { byte: declaration.byte(), variable, layout, set, slot })
    }
}

/// A member of a struct.
#[derive(Clone, Copy)]
struct Member<'m> {
    owner: Id,
    index: u16,
    held: Instruction<'m>,
    offset: u64,
}

/// A scalar or vector in a block that the records do not describe.
struct Misfit {
    offset: u64,
    read: Numbers,
}

struct Comparison<'c, 's> {
    subject: &'c mut Subject<'s>,
    module: &'c Module<'c>,
    usage: &'c Usage<'c>,
    technique: Technique,
    steps_left: usize,
}

impl<'c> Comparison<'c, '_> {
    fn check_block(&mut self, block: &Block<'c>) {
        self.steps_left -= 1;
        let uniforms = &self.subject.plan.package.uniforms;
        let mut bindings = uniforms.indexed_bindings().filter(|_| block.set == 0);
        let binding = bindings.find(|(_, binding)| binding.technique == self.technique && binding.slot == block.slot);
        let is_vertex = self.subject.stage.role.kind() == ShaderKind::Vertex;
        let other_stage = if is_vertex { UniformStages::Fragment } else { UniformStages::Vertex };
        match binding {
            Some((id, binding)) if binding.stages != other_stage => self.check_members(block, id),
            _ if self.usage.reads(block.variable) => self.report_unbound(block, binding.map(|_| other_stage)),
            _ => {}
        }
    }

    #[cold]
    fn report_unbound(&mut self, block: &Block<'_>, bound_for: Option<UniformStages>) {
        let plan = self.subject.plan;
        let found = match bound_for {
            Some(stage) => format!("a binding for the {stage} stage only"),
            None if block.set != 0 => format!("descriptor set {}, which records do not describe", block.set),
            None => format!("no binding of {} for that slot", self.technique),
        };
        let engine_may_bind = block.set != 0 || plan.coverage.is_forward() || plan.uses(Technique::RAY_TRACING);
        let problem = format_args!("reads uniform slot {}, which is not bound for it", block.slot);
        let fault = self.subject.fault_at(Code::UNBOUND_UNIFORM, block.byte, problem, found);
        self.report(bound_for.is_some() || !engine_may_bind, fault);
    }

    fn check_members(&mut self, block: &Block<'c>, binding: BindingId) {
        for member in members(self.module, block.layout, 0) {
            if self.steps_left == 0 {
                return;
            }
            if let Err(misfit) = self.check_type(binding, member, member.held, member.offset, 0) {
                let is_read = self.usage.reads_member(block.variable, member.index.into());
                if is_read || self.usage.reads_whole(block.variable) {
                    // Which part of an aggregate is read is not tracked, but past the last field any part is wrong.
                    let is_past_fields = self.fields(binding).all(|field| field.byte_end() <= member.offset);
                    let is_surely_read = is_read && (is_past_fields || Numbers::of(self.module, member.held).is_some());
                    self.report_misfit(block, binding, &misfit, is_surely_read);
                }
            }
        }
    }

    /// Finds the first scalar or vector in `held`, which is all or part of `member`, that no field matches.
    fn check_type(
        &mut self,
        binding: BindingId,
        member: Member<'c>,
        held: Instruction<'c>,
        offset: u64,
        depth: usize,
    ) -> Result<(), Misfit> {
        if depth > DEEPEST_NESTING {
            self.steps_left = 0;
        }
        let Some(steps_left) = self.steps_left.checked_sub(1) else { return Ok(()) };
        self.steps_left = steps_left;
        let module = self.module;
        if let Some(read) = Numbers::of(module, held) {
            return self.check_numbers(binding, offset, read);
        }
        if held.is(Op::TypeStruct) {
            for inner in members(module, held, offset) {
                self.check_type(binding, inner, inner.held, inner.offset, depth + 1)?;
                if self.steps_left == 0 {
                    break;
                }
            }
            return Ok(());
        }
        let (Some((element, length)), Some([id])) = (elements(module, held), held.operands()) else { return Ok(()) };
        let of_member = |decoration| module.member_decoration(member.owner, member.index, decoration);
        let is_matrix = held.is(Op::TypeMatrix);
        let stride = if is_matrix {
            of_member(Decoration::MatrixStride)
        } else {
            module.decoration(id, Decoration::ArrayStride)
        };
        let Some(stride) = stride else { return Ok(()) };
        let places =
            |count: u32| (0..count).map(move |index| offset.saturating_add(u64::from(index) * u64::from(stride)));
        if let Some(column) = Numbers::of(module, element).filter(|_| is_matrix && length <= 4)
            && of_member(Decoration::RowMajor).is_some()
        {
            let row = Numbers { count: length, ..column };
            return places(column.count).try_for_each(|offset| self.check_numbers(binding, offset, row));
        }
        places(length)
            .take(self.steps_left)
            .try_for_each(|offset| self.check_type(binding, member, element, offset, depth + 1))
    }

    fn fields(&self, binding: BindingId) -> impl Iterator<Item = &UniformField> {
        self.subject.plan.package.uniforms.fields_of(binding, Target::Spirv).map(|(_, field)| field)
    }

    fn check_numbers(&self, binding: BindingId, offset: u64, read: Numbers) -> Result<(), Misfit> {
        let matches = |field: &UniformField| u64::from(field.byte_offset) == offset && field.components == read.count;
        let fits = read.is_float && read.bits == 32 && self.fields(binding).any(matches);
        if fits { Ok(()) } else { Err(Misfit { offset, read }) }
    }

    #[cold]
    fn report_misfit(&mut self, block: &Block<'_>, binding: BindingId, misfit: &Misfit, is_surely_read: bool) {
        let uniforms = &self.subject.plan.package.uniforms;
        let Some(size) = uniforms.block(binding, Target::Spirv).map(|block| block.size) else { return };
        let Misfit { offset, read } = *misfit;
        let end = offset.saturating_add(read.bytes());
        let place = format!("reads {read} at byte {offset} of uniform slot {}", block.slot);
        let field_at =
            |byte| self.fields(binding).find(|field| (field.byte_offset.into()..field.byte_end()).contains(&byte));
        let (code, problem, found, must_misdraw) = if end > size.into() {
            let is_past_range = end > uniforms.bound_range(binding).into();
            let must_misdraw = is_past_range || field_at(offset).is_none();
            (Code::UNIFORM_BLOCK_TOO_SMALL, "past the recorded block", format!("a block of {size} bytes"), must_misdraw)
        } else if let Some(field) = field_at(offset) {
            let found = format!("a field of {} at byte {}", Numbers::floats(field.components), field.byte_offset);
            let is_shifted = u64::from(field.byte_offset) != offset && field_at(end.saturating_sub(1)).is_none();
            let is_other_type = !read.is_float || read.bits != 32;
            (Code::UNIFORM_FIELD_MISMATCH, "where the records have another field", found, is_shifted || is_other_type)
        } else {
            (Code::UNIFORM_FIELD_MISMATCH, "where the records put no value", "no field at that byte".into(), true)
        };
        let fault = self.subject.fault_at(code, block.byte, format_args!("{place}, {problem}"), found);
        self.report(is_surely_read && must_misdraw, fault);
    }

    /// With several entry points, the code that reads a block may belong to another.
    fn report(&mut self, is_certain: bool, fault: Diagnostic) {
        self.subject.report(error_if(is_certain && self.module.entry_count == 1, fault));
    }
}

fn members<'m>(module: &'m Module<'m>, layout: Instruction<'m>, start: u64) -> impl Iterator<Item = Member<'m>> {
    let owner = layout.operands().map_or(0, |[id]| id);
    // A member without a place ends the list, so that each one that is looked at costs a step.
    (0..=u16::MAX).zip(layout.operands_from(1)).map_while(move |(index, held)| {
        let offset = start.saturating_add(module.member_decoration(owner, index, Decoration::Offset)?.into());
        Some(Member { owner, index, held: module.declaration(held)?, offset })
    })
}
