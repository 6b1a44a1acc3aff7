//! Stage records.

use std::fmt::Display;

use super::fault::{self, fail, typed};
use super::name::Name;
use super::reader::{Observer, Reader, WORD};
use super::writer::{Sink, Writer};
use super::{Parsed, stage_names};
use crate::diagnostic::{Code, StageField, TableField};
use crate::format::{Feature, InputFormat, Retired, Role, Status, Target, VertexInputs, Word, WordKind, limits};
use crate::package::{Coverage, Extent, Stage};

/// The six fixed words, an entry name and an artifact.
const LEAST_WORDS: usize = 8;

/// Each role and target is added to `coverage`.
#[inline(always)]
pub(super) fn read_all<'a>(
    reader: &mut Reader<'a, impl Observer>,
    count: usize,
    stages: &mut Vec<Stage<'a>>,
    coverage: &mut Coverage,
) -> Parsed<()> {
    *stages = reader.list(count, LEAST_WORDS);
    let mut last_entry = "";
    for index in 0..count {
        let head = read_head(reader, index)?;
        // Filling the record where it lies is much faster than moving it there.
        stages.extend(std::iter::once_with(|| Stage::new(head.role, head.target, "", &[])));
        let (earlier, rest) = stages.split_at_mut(index);
        read_body(reader, &head, &mut rest[0], earlier, coverage, &mut last_entry)?;
        coverage.insert(head.role, head.target);
    }
    Ok(())
}

/// The six words that every stage starts with.
struct Head {
    role: Role,
    target: Target,
    input_count: u32,
    entry_length: u32,
    artifact_length: u32,
    block_count: u32,
}

/// Here and in the body, the checks run in the engine's order, which decides between its three statuses.
#[inline(always)]
fn read_head(reader: &mut Reader<'_, impl Observer>, index: usize) -> Parsed<Head> {
    const AFTER_ROLE: [(StageField, WordKind); 5] = [
        (StageField::Target, Target::KIND),
        (StageField::InputCount, WordKind::Number),
        (StageField::EntryLength, WordKind::Number),
        (StageField::ArtifactLength, WordKind::Number),
        (StageField::BlockNameCount, WordKind::Number),
    ];
    let role_word = reader.word(StageField::Role.at(index), Role::KIND)?;
    if !reader.has(Feature::RayQueries) {
        check_role_before_rays(reader, index, role_word)?;
    }
    let words = reader.words(AFTER_ROLE.len(), move |at| (AFTER_ROLE[at].0.at(index), AFTER_ROLE[at].1))?;
    let [target_word, input_count, entry_length, artifact_length, block_count] =
        std::array::from_fn(|at| u32::from_le_bytes(words[at]));

    let role: Role = typed(role_word, StageField::Role.at(index))?;
    let target: Target = typed(target_word, StageField::Target.at(index))?;
    if role == Role::NATIVE_RAY_STAGES && target != Target::Metal {
        return fail(move || {
            let message = format_args!("stage {index} is {role} on a target with no ray pipelines");
            Code::NATIVE_STAGES_OFF_METAL.at(StageField::Target.at(index), message, target)
        });
    }
    if block_count != 0 {
        stage_names::check_count(block_count, limits::BLOCK_NAMES, target, StageField::BlockNameCount.at(index))?;
    }
    check_role_version(reader, index, role)?;
    Ok(Head { role, target, input_count, entry_length, artifact_length, block_count })
}

#[inline(always)]
fn read_body<'a>(
    reader: &mut Reader<'a, impl Observer>,
    &Head { role, target, input_count, entry_length, artifact_length, block_count }: &Head,
    stage: &mut Stage<'a>,
    earlier: &[Stage<'_>],
    coverage: &Coverage,
    last_entry: &mut &'a str,
) -> Parsed<()> {
    let (index, siblings) = (earlier.len(), coverage.targets(role));
    let has_shape = stage.workgroup.is_some() || stage.inputs != VertexInputs::None;
    if has_shape || input_count != 0 {
        read_shape(reader, index, stage, input_count)?;
        if !siblings.is_empty() {
            check_same_shape(earlier, stage)?;
        }
    }

    let is_twin = |other: &Stage<'_>| other.role == role && other.target == target;
    let twin = if siblings.contains(target) { earlier.iter().position(is_twin) } else { None };
    if block_count != 0 {
        stage_names::read_blocks(reader, index, stage, block_count, twin.map(|twin| &earlier[twin]))?;
    }
    let refuse_length = move |code: Code, problem: &'static str| {
        let path = StageField::ArtifactLength.at(index);
        fail(move || code.at(path, format_args!("the {target} {role} shader {problem}"), artifact_length))
    };
    if artifact_length as usize > limits::ARTIFACT_BYTES {
        return refuse_length(Code::ARTIFACT_TOO_LARGE, "is over 2 MiB");
    }
    if role.is_lighting() {
        stage_names::read_textures(reader, index, stage)?;
    }

    let entry = Name::Entry.read(
        reader,
        entry_length,
        StageField::EntryLength.at(index),
        StageField::Entry.at(index),
        last_entry,
    )?;
    if artifact_length == 0 || (target == Target::Spirv && !(artifact_length as usize).is_multiple_of(WORD)) {
        return refuse_length(Code::BAD_ARTIFACT_LENGTH, "has an impossible length");
    }
    let artifact = reader.artifact(artifact_length as usize, target.is_text(), StageField::Artifact.at(index))?;
    if let Some(twin) = twin {
        return fail(move || {
            let message = format_args!("{role} is on {target} twice");
            Code::DUPLICATE_STAGE.at(StageField::Role.at(index), message, format_args!("stages {twin} and {index}"))
        });
    }
    stage.entry = entry.into();
    stage.artifact = artifact.into();
    Ok(())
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
    stage_names::write(writer, stage);
    writer.padded(stage.entry.as_bytes());
    writer.padded(&stage.artifact);
}

/// Versions without ray queries judge a role from its word alone, even one that no version defines.
#[inline(always)]
fn check_role_before_rays(reader: &Reader<'_, impl Observer>, index: usize, word: u32) -> Parsed<()> {
    match Role::from_word(word) {
        Some(role) => check_role_version(reader, index, role),
        None => fail(move || {
            fault::unknown_value(StageField::Role.at(index), word, Role::KIND).with_status(Status::UnsupportedVersion)
        }),
    }
}

#[inline(always)]
fn check_role_version(reader: &Reader<'_, impl Observer>, index: usize, role: Role) -> Parsed<()> {
    let (path, version) = (StageField::Role.at(index), reader.version);
    if version >= role.loadable_since() {
        Ok(())
    } else if let Some(retired) = role.retired_in(version) {
        reader.meet_retired(retired, path)
    } else {
        fail(move || {
            fault::too_new(Code::ROLE_TOO_NEW, path, &role, role.feature(), version)
                .with_status(role.status_when_early(version))
        })
    }
}

/// The workgroup and the vertex inputs.
#[inline(always)]
fn read_shape(
    reader: &mut Reader<'_, impl Observer>,
    index: usize,
    stage: &mut Stage<'_>,
    input_count: u32,
) -> Parsed<()> {
    let (role, version) = (stage.role, reader.version);
    let allowed = move || role.inputs().iter().copied().filter(move |inputs| inputs.exists_in(version));
    let Some(inputs) = allowed().find(|inputs| inputs.formats().len() == input_count as usize) else {
        return fail(move || {
            let counts: Vec<_> = allowed().map(|inputs| inputs.formats().len().to_string()).collect();
            let message = format_args!("{role} has the wrong number of vertex inputs for version {version}");
            Code::BAD_VERTEX_INPUTS
                .at(StageField::InputCount.at(index), message, input_count)
                .expecting(counts.join(" or "))
        });
    };
    if inputs == VertexInputs::RetiredImage {
        reader.meet_retired(Retired::TwoInputImageVertex, StageField::InputCount.at(index))?;
    }
    if role.workgroup_feature().is_some_and(|feature| version.has(feature)) {
        stage.workgroup = Some(read_workgroup(reader, index, role)?);
    }
    stage.inputs = inputs;
    read_inputs(reader, index, inputs.formats())
}

#[inline(always)]
fn read_workgroup(reader: &mut Reader<'_, impl Observer>, index: usize, role: Role) -> Parsed<Extent> {
    let words = reader.words(3, move |_| (StageField::Workgroup.at(index), WordKind::Number))?;
    match std::array::from_fn(|axis| u32::from_le_bytes(words[axis])).into() {
        (x @ 1.., y @ 1.., 1) => Ok(Extent::new(x, y)),
        (x, y, z) => fail(move || {
            let message = format_args!("{role} has an impossible workgroup");
            Code::BAD_WORKGROUP.at(StageField::Workgroup.at(index), message, format_args!("{x}x{y}x{z}"))
        }),
    }
}

#[inline(always)]
fn read_inputs(reader: &mut Reader<'_, impl Observer>, index: usize, formats: &'static [InputFormat]) -> Parsed<()> {
    let field = move |position: usize| match (position / 2, position % 2) {
        (input, 0) => (StageField::InputLocation(input).at(index), WordKind::Number),
        (input, _) => (StageField::InputFormat(input).at(index), InputFormat::KIND),
    };
    let words = reader.words(2 * formats.len(), field)?;
    let expected = move |position: usize| {
        if position.is_multiple_of(2) { position as u32 / 2 } else { formats[position / 2].to_word() }
    };
    let pairs = words.as_flattened().as_chunks().0.iter().zip(formats).zip(0..);
    let differences = pairs.fold(0, |differences, ((pair, format), location): ((_, &InputFormat), u64)| {
        differences | u64::from_le_bytes(*pair) ^ (location | u64::from(format.to_word()) << 32)
    });
    if differences == 0 {
        return Ok(());
    }
    fail(move || {
        let found = |position: usize| u32::from_le_bytes(words[position]);
        let position = (0..words.len()).take_while(|position| found(*position) == expected(*position)).count();
        let (path, kind) = field(position);
        let message = format_args!("{path} is not what the stage's role takes");
        Code::BAD_VERTEX_INPUTS.at(path, message, kind.show(found(position))).expecting(kind.show(expected(position)))
    })
}

#[inline(always)]
fn check_same_shape(earlier: &[Stage<'_>], stage: &Stage<'_>) -> Parsed<()> {
    let differs = |sibling: &&Stage<'_>| sibling.inputs != stage.inputs || sibling.workgroup != stage.workgroup;
    let Some(sibling) = earlier.iter().rfind(|other| other.role == stage.role).filter(differs) else { return Ok(()) };
    fail(move || {
        let fault = |field: StageField, found: &dyn Display, expected: &dyn Display| {
            let message = format_args!("{} does not match its {} stage", stage.role, sibling.target);
            Code::STAGE_DIFFERS_ACROSS_TARGETS.at(field.at(earlier.len()), message, found).expecting(expected)
        };
        match stage.workgroup.zip(sibling.workgroup) {
            Some((ours, theirs)) => fault(StageField::Workgroup, &ours, &theirs),
            None => fault(StageField::InputCount, &stage.inputs.formats().len(), &sibling.inputs.formats().len()),
        }
    })
}
