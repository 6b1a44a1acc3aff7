//! The sections of a file, in stored order. That is also the order of the engine's checks.

use super::reader::{Observer, Reader, fail};
use super::writer::{Sink, Writer};
use super::{Parsed, header, pass, ray, record, stage, stage_groups, tail, textures};
use crate::diagnostic::{Code, Diagnostic, PackageField};
use crate::package::{Coverage, Package};

#[inline(always)]
pub(super) fn read<'a>(reader: &mut Reader<'a, impl Observer>) -> Parsed<Package<'a>> {
    let (mut package, counts) = header::read(reader)?;
    let mut coverage = Coverage::EMPTY;

    package.resources = record::read_resources(reader, counts.resources)?;
    package.cameras = record::read_table(reader, counts.cameras, |_, _, _| Ok(()))?;
    package.passes = pass::read_all(reader, counts.passes)?;
    record::read_uniforms(reader, &counts, &mut package.uniforms)?;
    package.stages = stage::read_all(reader, counts.stages, &mut coverage)?;
    stage_groups::check(&package, &coverage)?;
    ray::read_shared_record(reader, &mut package, &coverage)?;
    ray::read_storage(reader, &mut package)?;
    tail::read(reader, &mut package)?;
    textures::read(reader, &mut package)?;
    check_end(reader)?;
    pass::finish(reader, &mut package.passes, &coverage)?;
    ray::check_kernel(&package, &coverage)?;
    Ok(package)
}

pub(super) fn write(writer: &mut Writer<impl Sink>, package: &Package<'_>) {
    header::write(writer, package);
    record::write_table(writer, &package.resources);
    record::write_table(writer, &package.cameras);
    pass::write_all(writer, &package.passes);
    record::write_uniforms(writer, &package.uniforms);
    package.stages.iter().for_each(|each| stage::write(writer, each));
    ray::write_shared_record(writer, package.shared_record);
    ray::write_storage(writer, &package.storage);
    tail::write(writer, package);
    textures::write(writer, &package.passes);
}

fn check_end(reader: &Reader<'_, impl Observer>) -> Parsed<()> {
    let length = reader.remaining();
    if length == 0 {
        return Ok(());
    }
    let message = format_args!("the file goes on after the last section of version {}", reader.version);
    let fault = Code::TRAILING_BYTES.at(PackageField::End, message, format_args!("{length} more bytes"));
    fail(Diagnostic { offset: Some(reader.offset()), length, ..fault })
}
