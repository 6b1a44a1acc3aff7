//! The header: magic, version, counts and identities.

use nom::{Parser, number::complete::le_u32};

use super::Parsed;
use super::fault::{fail, quoted};
use super::reader::{Observer, Reader};
use super::writer::{Sink, Writer};
use crate::diagnostic::{Code, Diagnostic, FieldPath, PackageField, Table};
use crate::format::{Magic, Status, Version, Word, limits};
use crate::package::Package;

pub(super) struct Counts {
    pub resources: usize,
    pub passes: usize,
    pub cameras: usize,
    pub bindings: usize,
    pub blocks: usize,
    pub fields: usize,
    pub stages: usize,
}

/// The magic and the version word, if the bytes start as a package does. Nothing else is checked.
pub fn peek(bytes: &[u8]) -> Option<(Magic, u32)> {
    let (_, (magic, version)) = (le_u32::<_, ()>, le_u32).parse(bytes).ok()?;
    Some((Magic::from_word(magic)?, version))
}

#[inline(always)]
pub(super) fn read(reader: &mut Reader<'_, impl Observer>, package: &mut Package<'_>) -> Parsed<Counts> {
    let size = reader.remaining();
    if size > limits::FILE_BYTES {
        return fail(move || {
            let fault = Code::FILE_TOO_LARGE.at(PackageField::End, "the file is over 16 MiB", "more bytes than that");
            Diagnostic { offset: Some(limits::FILE_BYTES), ..fault }
        });
    }
    read_fields(reader, package).map_err(|mut fault| {
        // The engine looks at the size first, so a short file is Malformed whatever else is wrong with it.
        if size < limits::HEADER_BYTES {
            fault.status = Some(Status::Malformed);
        }
        fault
    })
}

#[inline(always)]
fn read_fields(reader: &mut Reader<'_, impl Observer>, package: &mut Package<'_>) -> Parsed<Counts> {
    let word = reader.word(PackageField::Magic, Magic::KIND)?;
    let Some(magic) = Magic::from_word(word) else {
        return fail(move || {
            let found = quoted(&word.to_le_bytes());
            Code::UNKNOWN_MAGIC.at(PackageField::Magic, "this is not a render-graph package", found)
        });
    };
    reader.version = check_version(reader.number(PackageField::Version)?, reader.engine)?;

    (package.magic, package.version) = (magic, reader.version);
    let resources = read_count(reader, Table::Resources)?;
    let passes = read_count(reader, Table::Passes)?;
    let cameras = read_count(reader, Table::Cameras)?;
    package.uniforms.value_count = read_count(reader, Table::UniformValues)? as u32;
    let bindings = read_count(reader, Table::UniformBindings)?;
    let blocks = read_count(reader, Table::UniformBlocks)?;
    let fields = read_count(reader, Table::UniformFields)?;
    let stages = read_count(reader, Table::Stages)?;
    package.interface_identity = reader.identity(PackageField::InterfaceIdentity)?;
    package.generation_identity = reader.identity(PackageField::GenerationIdentity)?;
    Ok(Counts { resources, passes, cameras, bindings, blocks, fields, stages })
}

pub(super) fn write(writer: &mut Writer<impl Sink>, package: &Package<'_>) {
    let uniforms = &package.uniforms;
    writer.word(package.magic);
    writer.word(package.version.get());
    writer.length(package.resources.len());
    writer.length(package.passes.len());
    writer.length(package.cameras.len());
    writer.word(uniforms.value_count);
    writer.length(uniforms.bindings.len());
    writer.length(uniforms.blocks.len());
    writer.length(uniforms.fields.len());
    writer.length(package.stages.len());
    writer.padded(&package.interface_identity.0);
    writer.padded(&package.generation_identity.0);
}

#[inline(always)]
fn check_version(number: u32, engine: Option<Version>) -> Parsed<Version> {
    match Version::new(number) {
        Some(version) if engine.is_none_or(|engine| version <= engine) => Ok(version),
        _ => fail(move || version_fault(number, engine.unwrap_or(Version::NEWEST))),
    }
}

fn version_fault(number: u32, engine: Version) -> Diagnostic {
    let (code, problem) = match Version::new(number) {
        Some(_) => (Code::NEWER_THAN_ENGINE, "is newer than the engine"),
        None if number < Version::OLDEST.get() => (Code::VERSION_TOO_OLD, "was never published"),
        None => (Code::VERSION_TOO_NEW, "is newer than this release of lurgrt knows, so the rest was not checked"),
    };
    code.at(PackageField::Version, format_args!("version {number} {problem}"), number)
        .expecting(format_args!("{} to {engine}", Version::OLDEST))
}

#[inline(always)]
fn read_count(reader: &mut Reader<'_, impl Observer>, table: Table) -> Parsed<usize> {
    check_count(reader.number(FieldPath::Count(table))?, table, Code::TOO_MANY_RECORDS)
}

#[inline(always)]
pub(super) fn check_count(count: u32, table: Table, code: Code) -> Parsed<usize> {
    if count as usize <= table.limit() {
        return Ok(count as usize);
    }
    fail(move || {
        let message = format_args!("the {} table is over the engine's limit", table.name());
        code.at(FieldPath::Count(table), message, count).expecting(format_args!("at most {}", table.limit()))
    })
}
