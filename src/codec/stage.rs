//! Stage records.

use std::borrow::Cow;

use super::Parsed;
use super::name::{BINDING, ENTRY, read_counted_name, read_name};
use super::reader::{Observer, Reader, WORD, check_at_most, fail, too_new, typed};
use super::writer::{Sink, Writer};
use crate::diagnostic::{Code, FieldPath, StageField, TableField};
use crate::format::{Feature, InputFormat, Retired, Role, Status, Target, VertexInputs, Word, WordKind, limits};
use crate::package::{BlockName, Coverage, Extent, SamplerSlot, Stage, TextureName};

/// The six fixed words, an entry name and an artifact.
const LEAST_WORDS: usize = 8;

#[inline(always)]
pub(super) fn read_all<'a>(
    reader: &mut Reader<'a, impl Observer>,
    count: usize,
    coverage: &mut Coverage,
) -> Parsed<Vec<Stage<'a>>> {
    let mut stages = reader.list(count, LEAST_WORDS);
    for _ in 0..count {
        let stage = read(reader, &stages, coverage)?;
        coverage.insert(stage.role, stage.target);
        stages.push(stage);
    }
    Ok(stages)
}

/// The checks run in the engine's order, which decides between its three statuses.
#[inline(always)]
fn read<'a>(reader: &mut Reader<'a, impl Observer>, earlier: &[Stage<'_>], coverage: &Coverage) -> Parsed<Stage<'a>> {
    let index = earlier.len();
    let role_word = reader.word(StageField::Role.at(index), Role::KIND)?;
    if !reader.has(Feature::RayQueries) && role_word >= Role::RAY_COMPUTE.to_word() {
        check_role_before_rays(reader, index, role_word)?;
    }
    let target_word = reader.word(StageField::Target.at(index), Target::KIND)?;
    let input_count = reader.number(StageField::InputCount.at(index))?;
    let entry_length = reader.number(StageField::EntryLength.at(index))?;
    let artifact_length = reader.number(StageField::ArtifactLength.at(index))?;
    let block_count = reader.number(StageField::BlockNameCount.at(index))?;

    let role: Role = typed(role_word, StageField::Role.at(index))?;
    let target: Target = typed(target_word, StageField::Target.at(index))?;
    if role == Role::NATIVE_RAY_STAGES && target != Target::Metal {
        let message = format_args!("stage {index} is {role} on a target with no ray pipelines");
        return fail(Code::NATIVE_STAGES_OFF_METAL.at(StageField::Target.at(index), message, target));
    }
    check_name_count(block_count, limits::BLOCK_NAMES, target, StageField::BlockNameCount.at(index))?;
    check_role_version(reader, index, role)?;

    let inputs = choose_inputs(reader, index, role, input_count)?;
    let workgroup = read_workgroup(reader, index, role)?;
    read_inputs(reader, index, inputs)?;
    let siblings = coverage.targets(role);
    if !siblings.is_empty() && (role.inputs().len() > 1 || workgroup.is_some()) {
        check_same_shape(earlier, role, inputs, workgroup)?;
    }

    let is_twin = |stage: &Stage<'_>| stage.role == role && stage.target == target;
    let twin = if siblings.contains(target) { earlier.iter().position(is_twin) } else { None };
    let block_names = match block_count {
        0 => Vec::new(),
        _ => read_block_names(reader, index, role, block_count, twin.map_or(&[], |twin| &earlier[twin].block_names))?,
    };
    if artifact_length as usize > limits::ARTIFACT_BYTES {
        let message = format_args!("the {target} {role} shader is over 2 MiB");
        return fail(Code::ARTIFACT_TOO_LARGE.at(StageField::ArtifactLength.at(index), message, artifact_length));
    }
    let textures = if role.is_lighting() { read_textures(reader, index, target)? } else { Vec::new() };

    let entry =
        read_name(reader, &ENTRY, entry_length, [StageField::EntryLength.at(index), StageField::Entry.at(index)])?;
    if artifact_length == 0 || (target == Target::Spirv && !(artifact_length as usize).is_multiple_of(WORD)) {
        let message = format_args!("the {target} {role} shader has an impossible length");
        return fail(Code::BAD_ARTIFACT_LENGTH.at(StageField::ArtifactLength.at(index), message, artifact_length));
    }
    let artifact = reader.artifact(artifact_length as usize, target.is_text(), StageField::Artifact.at(index))?;
    if let Some(twin) = twin {
        let (message, found) = (format_args!("{role} is on {target} twice"), format_args!("stages {twin} and {index}"));
        return fail(Code::DUPLICATE_STAGE.at(StageField::Role.at(index), message, found));
    }
    Ok(Stage { role, target, inputs, workgroup, block_names, textures, entry, artifact: Cow::Borrowed(artifact) })
}

pub(super) fn write(writer: &mut Writer<impl Sink>, stage: &Stage<'_>) {
    let formats = stage.inputs.formats();
    writer.word(stage.role);
    writer.word(stage.target);
    writer.length(formats.len());
    writer.length(stage.entry.len());
    writer.length(stage.artifact.len());
    writer.length(stage.block_names.len());
    if let (Some(feature), Some(workgroup)) = (stage.role.workgroup_feature(), stage.workgroup)
        && writer.has(feature)
    {
        writer.words(&[workgroup.width, workgroup.height, 1]);
    }
    for (location, format) in formats.iter().enumerate() {
        writer.length(location);
        writer.word(*format);
    }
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
    writer.padded(stage.entry.as_bytes());
    writer.padded(&stage.artifact);
}

/// Versions without ray queries judge a role from its word alone, even one that no version defines.
#[cold]
fn check_role_before_rays(reader: &Reader<'_, impl Observer>, index: usize, word: u32) -> Parsed<()> {
    let path = StageField::Role.at(index);
    match typed(word, path) {
        Ok(role) => check_role_version(reader, index, role),
        Err(fault) => fail(fault.with_status(Status::UnsupportedVersion)),
    }
}

#[inline(always)]
fn check_role_version(reader: &Reader<'_, impl Observer>, index: usize, role: Role) -> Parsed<()> {
    let (path, version) = (StageField::Role.at(index), reader.version);
    if let Some(retired) = role.retired_in(version) {
        reader.meet_retired(retired, path)
    } else if reader.has(role.feature()) {
        Ok(())
    } else {
        fail(
            too_new(Code::ROLE_TOO_NEW, path, &role, role.feature(), version)
                .with_status(role.status_when_early(version)),
        )
    }
}

#[inline(always)]
fn choose_inputs(reader: &Reader<'_, impl Observer>, index: usize, role: Role, count: u32) -> Parsed<VertexInputs> {
    let path = StageField::InputCount.at(index);
    let allowed = role.inputs().iter().copied().filter(|inputs| inputs.exists_in(reader.version));
    let Some(inputs) = allowed.clone().find(|inputs| inputs.formats().len() == count as usize) else {
        let counts: Vec<_> = allowed.map(|inputs| inputs.formats().len().to_string()).collect();
        let message = format_args!("{role} has the wrong number of vertex inputs for version {}", reader.version);
        return fail(Code::BAD_VERTEX_INPUTS.at(path, message, count).expecting(counts.join(" or ")));
    };
    if inputs == VertexInputs::RetiredImage {
        reader.meet_retired(Retired::TwoInputImageVertex, path)?;
    }
    Ok(inputs)
}

#[inline(always)]
fn read_workgroup(reader: &mut Reader<'_, impl Observer>, index: usize, role: Role) -> Parsed<Option<Extent>> {
    let Some(feature) = role.workgroup_feature() else { return Ok(None) };
    if !reader.has(feature) {
        return Ok(Some(Stage::IMPLIED_WORKGROUP));
    }
    let path = StageField::Workgroup.at(index);
    match [reader.number(path)?, reader.number(path)?, reader.number(path)?] {
        [x @ (1..), y @ (1..), 1] => Ok(Some(Extent::new(x, y))),
        [x, y, z] => fail(Code::BAD_WORKGROUP.at(
            path,
            format_args!("{role} has an impossible workgroup"),
            format_args!("{x}x{y}x{z}"),
        )),
    }
}

#[inline(always)]
fn read_inputs(reader: &mut Reader<'_, impl Observer>, index: usize, inputs: VertexInputs) -> Parsed<()> {
    #[cold]
    fn wrong(path: FieldPath, kind: WordKind, found: u32, expected: u32) -> Parsed<()> {
        let message = format_args!("{path} is not what the stage's role takes");
        fail(Code::BAD_VERTEX_INPUTS.at(path, message, kind.show(found)).expecting(kind.show(expected)))
    }
    for (input, format) in inputs.formats().iter().enumerate() {
        let mut expect = |field: StageField, kind, expected| match reader.word(field.at(index), kind)? {
            found if found == expected => Ok(()),
            found => wrong(field.at(index), kind, found, expected),
        };
        expect(StageField::InputLocation(input), WordKind::Number, input as u32)?;
        expect(StageField::InputFormat(input), InputFormat::KIND, format.to_word())?;
    }
    Ok(())
}

#[inline(always)]
fn check_same_shape(earlier: &[Stage<'_>], role: Role, inputs: VertexInputs, workgroup: Option<Extent>) -> Parsed<()> {
    let Some(sibling) = earlier.iter().rfind(|stage| stage.role == role) else { return Ok(()) };
    let differs = |field: StageField, found: &dyn std::fmt::Display, expected: &dyn std::fmt::Display| {
        let message = format_args!("{role} does not match its {} stage", sibling.target);
        fail(Code::STAGE_DIFFERS_ACROSS_TARGETS.at(field.at(earlier.len()), message, found).expecting(expected))
    };
    match workgroup.zip(sibling.workgroup) {
        Some((ours, theirs)) if ours != theirs => differs(StageField::Workgroup, &ours, &theirs),
        _ if inputs == sibling.inputs => Ok(()),
        _ => differs(StageField::InputCount, &inputs.formats().len(), &sibling.inputs.formats().len()),
    }
}

#[inline(always)]
fn check_name_count(count: u32, limit: usize, target: Target, path: FieldPath) -> Parsed<()> {
    if count == 0 {
        return Ok(());
    }
    if target != Target::GlslEs {
        return fail(Code::NAMES_OFF_GLSL.at(
            path,
            format_args!("a {target} stage names its blocks or textures"),
            count,
        ));
    }
    check_at_most(count, limit as u32, path)
}

/// Reads a slot below `limit` that is not in `taken`, and adds it there.
fn read_slot(reader: &mut Reader<'_, impl Observer>, path: FieldPath, limit: u32, taken: &mut u32) -> Parsed<u32> {
    let slot = reader.number(path)?;
    check_at_most(slot, limit - 1, path)?;
    if *taken & 1 << slot != 0 {
        return fail(Code::DUPLICATE_SLOT.at(path, format_args!("slot {slot} is named twice"), slot));
    }
    *taken |= 1 << slot;
    Ok(slot)
}

/// The slots of a repeated record's twin count as taken: the engine meets that clash before an oversized artifact.
fn read_block_names<'a>(
    reader: &mut Reader<'a, impl Observer>,
    index: usize,
    role: Role,
    count: u32,
    of_twin: &[BlockName<'_>],
) -> Parsed<Vec<BlockName<'a>>> {
    let mut taken = of_twin.iter().fold(0, |taken, block| taken | 1 << block.slot);
    let mut blocks = reader.list(count as usize, 3);
    for block in 0..count as usize {
        let slot = read_slot(reader, StageField::BlockSlot(block).at(index), role.block_slots(), &mut taken)?;
        let paths = [StageField::BlockNameLength(block), StageField::BlockName(block)].map(|field| field.at(index));
        blocks.push(BlockName { slot, name: read_counted_name(reader, &BINDING, paths)? });
    }
    Ok(blocks)
}

#[inline(always)]
fn read_textures<'a>(
    reader: &mut Reader<'a, impl Observer>,
    index: usize,
    target: Target,
) -> Parsed<Vec<TextureName<'a>>> {
    let path = StageField::TextureCount.at(index);
    let count = reader.number(path)?;
    check_name_count(count, limits::TEXTURE_NAMES, target, path)?;
    if count == 0 { Ok(Vec::new()) } else { read_texture_names(reader, index, count as usize) }
}

fn read_texture_names<'a>(
    reader: &mut Reader<'a, impl Observer>,
    index: usize,
    count: usize,
) -> Parsed<Vec<TextureName<'a>>> {
    let (mut textures, mut taken) = (reader.list(count, 4), 0);
    for texture in 0..count {
        let slot = read_slot(reader, StageField::TextureSlot(texture).at(index), limits::BINDING_SLOTS, &mut taken)?;
        let path = StageField::TextureSampler(texture).at(index);
        let sampler: Option<SamplerSlot> = reader.value(path)?;
        if sampler.is_some() {
            check_at_most(sampler.to_word(), limits::BINDING_SLOTS - 1, path)?;
        }
        let paths =
            [StageField::TextureNameLength(texture), StageField::TextureName(texture)].map(|field| field.at(index));
        textures.push(TextureName { slot, sampler, name: read_counted_name(reader, &BINDING, paths)? });
    }
    Ok(textures)
}
