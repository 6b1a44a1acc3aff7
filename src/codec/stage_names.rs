//! The block and texture names in the record of a GLSL ES stage.

use super::Parsed;
use super::fault::{check_at_most, fail};
use super::name::Name;
use super::reader::{Observer, Reader};
use super::writer::{Sink, Writer};
use crate::diagnostic::{Code, FieldPath, StageField, TableField};
use crate::format::{Target, Word, limits};
use crate::package::{BlockName, SamplerSlot, Stage, TextureName};

#[inline(always)]
pub(super) fn check_count(count: u32, limit: usize, target: Target, path: FieldPath) -> Parsed<()> {
    if count != 0 && target != Target::GlslEs {
        return fail(move || {
            Code::NAMES_OFF_GLSL.at(path, format_args!("a {target} stage names its blocks or textures"), count)
        });
    }
    check_at_most(count, limit as u32, path)
}

/// The slots of a repeated record's `twin` count as taken: the engine meets that clash before an oversized artifact.
#[inline(always)]
pub(super) fn read_blocks<'a>(
    reader: &mut Reader<'a, impl Observer>,
    index: usize,
    stage: &mut Stage<'a>,
    count: u32,
    twin: Option<&Stage<'_>>,
) -> Parsed<()> {
    let mut taken = twin.map_or(0, |twin| twin.block_names.iter().fold(0, |taken, block| taken | 1 << block.slot));
    stage.block_names = reader.list(count as usize, 3);
    for block in 0..count as usize {
        let slot = read_slot(reader, StageField::BlockSlot(block).at(index), stage.role.block_slots(), &mut taken)?;
        let (length, text) = (StageField::BlockNameLength(block), StageField::BlockName(block));
        let name = Name::Binding.read_counted(reader, length.at(index), text.at(index))?;
        stage.block_names.push(BlockName { slot, name: name.into() });
    }
    Ok(())
}

#[inline(always)]
pub(super) fn read_textures<'a>(
    reader: &mut Reader<'a, impl Observer>,
    index: usize,
    stage: &mut Stage<'a>,
) -> Parsed<()> {
    let count = reader.number(StageField::TextureCount.at(index))?;
    if count == 0 {
        return Ok(());
    }
    check_count(count, limits::TEXTURE_NAMES, stage.target, StageField::TextureCount.at(index))?;
    let mut taken = 0;
    stage.textures = reader.list(count as usize, 4);
    for texture in 0..count as usize {
        let slot = read_slot(reader, StageField::TextureSlot(texture).at(index), limits::BINDING_SLOTS, &mut taken)?;
        let path = StageField::TextureSampler(texture).at(index);
        let sampler: Option<SamplerSlot> = reader.value(path)?;
        if sampler.is_some() {
            check_at_most(sampler.to_word(), limits::BINDING_SLOTS - 1, path)?;
        }
        let (length, text) = (StageField::TextureNameLength(texture), StageField::TextureName(texture));
        let name = Name::Binding.read_counted(reader, length.at(index), text.at(index))?;
        stage.textures.push(TextureName { slot, sampler, name: name.into() });
    }
    Ok(())
}

pub(super) fn write(writer: &mut Writer<impl Sink>, stage: &Stage<'_>) {
    for block in &stage.block_names {
        writer.word(block.slot);
        writer.name(&block.name);
    }
    if stage.role.is_lighting() {
        writer.length(stage.textures.len());
        for texture in &stage.textures {
            writer.word(texture.slot);
            writer.word(texture.sampler);
            writer.name(&texture.name);
        }
    }
}

/// Reads a slot below `limit` that is not in `taken`, and adds it there.
#[inline(always)]
fn read_slot(reader: &mut Reader<'_, impl Observer>, path: FieldPath, limit: u32, taken: &mut u32) -> Parsed<u32> {
    let slot = reader.number(path)?;
    check_at_most(slot, limit - 1, path)?;
    if *taken & 1 << slot != 0 {
        return fail(move || Code::DUPLICATE_SLOT.at(path, format_args!("slot {slot} is named twice"), slot));
    }
    *taken |= 1 << slot;
    Ok(slot)
}
