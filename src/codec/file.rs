//! The sections of a file, in stored order. That is also the order of the engine's checks.

use super::fault::fail;
use super::reader::{Observer, Reader};
use super::writer::{Sink, Writer};
use super::{Parsed, header, pass, ray, record, stage, stage_groups, tail, textures};
use crate::diagnostic::{Code, Diagnostic, PackageField};
use crate::format::Version;
use crate::package::{Coverage, Package};

/// Fills an empty package.
pub(super) fn read<'a>(
    bytes: &'a [u8],
    engine: Option<Version>,
    observer: impl Observer,
    package: &mut Package<'a>,
) -> Parsed<()> {
    let (reader, mut coverage) = (&mut Reader::new(bytes, engine, observer), Coverage::EMPTY);
    let counts = header::read(reader, package)?;
    record::read_resources(reader, counts.resources, &mut package.resources)?;
    record::read_table(reader, counts.cameras, &mut package.cameras, |_, _, _| Ok(()))?;
    pass::read_all(reader, counts.passes, &mut package.passes)?;
    record::read_uniforms(reader, &counts, &mut package.uniforms)?;
    stage::read_all(reader, counts.stages, &mut package.stages, &mut coverage)?;
    stage_groups::check(package, &coverage)?;
    ray::read_shared_record(reader, package, &coverage)?;
    ray::read_storage(reader, package)?;
    tail::read(reader, package)?;
    textures::read(reader, package)?;
    check_end(reader)?;
    pass::finish(reader, &mut package.passes, &coverage)?;
    ray::check_kernel(package, &coverage)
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

#[inline(always)]
fn check_end(reader: &Reader<'_, impl Observer>) -> Parsed<()> {
    let (offset, length, version) = (reader.offset(), reader.remaining(), reader.version);
    if length == 0 {
        return Ok(());
    }
    fail(move || {
        let message = format_args!("the file goes on after the last section of version {version}");
        let fault = Code::TRAILING_BYTES.at(PackageField::End, message, format_args!("{length} more bytes"));
        Diagnostic { offset: Some(offset), length, ..fault }
    })
}
