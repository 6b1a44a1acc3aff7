//! The sections that describe the ray kernel's memory, and the rule on what needs a kernel.

use std::fmt::Display;

use super::fault::{check_at_most, check_range, fail};
use super::reader::{Observer, Reader};
use super::writer::{Sink, Writer};
use super::{Parsed, header, record};
use crate::diagnostic::{Code, FieldPath, PackageField, StageField, Table, TableField};
use crate::format::{Feature, Magic, ResourceKind, Role, SceneFlags, Target, limits};
use crate::package::{Coverage, Package, Pass, PassField, Record, SharedRecord, StorageRecord, StorageRecordField};

const STRIDE: FieldPath = FieldPath::Package(PackageField::RecordStride);
const MASK: FieldPath = FieldPath::Package(PackageField::ReaderMask);

/// The scene flags that add a binding to the kernel.
fn bound_scene_flags() -> SceneFlags {
    SceneFlags::LTC_TABLE | SceneFlags::FAILURE_SUMMARY | SceneFlags::ATMOSPHERE_SKY | SceneFlags::AERIAL_PERSPECTIVE
}

#[inline(always)]
pub(super) fn read_shared_record(
    reader: &mut Reader<'_, impl Observer>,
    package: &mut Package<'_>,
    coverage: &Coverage,
) -> Parsed<()> {
    if !reader.has(Feature::SharedRecord) {
        return Ok(());
    }
    let stride = reader.number(STRIDE)?;
    let reader_mask = if reader.has(Feature::RecordReaders) { reader.number(MASK)? } else { 0 };
    let version = reader.version;
    package.shared_record = SharedRecord { stride, reader_mask };

    check_range(stride % 4 == 0, STRIDE, stride, "a multiple of 4")?;
    check_at_most(stride, limits::BUFFER_BYTES, STRIDE)?;
    check_at_most(reader_mask, (1 << limits::RAY_PROGRAMS) - 1, MASK)?;
    if reader_mask == 0 && reader.version.mandatory_feature() == Some(Feature::RecordReaders) {
        return fail(move || {
            let message = format_args!("version {version} is only for packages with a record reader");
            Code::UNUSED_MANDATORY_FEATURE.at(MASK, message, reader_mask).expecting("a nonzero mask")
        });
    }
    if stride != 0 {
        check_record_buffer(package)?;
    }
    check_record_readers(package, coverage)
}

pub(super) fn write_shared_record(writer: &mut Writer<impl Sink>, record: SharedRecord) {
    if writer.has(Feature::SharedRecord) {
        writer.word(record.stride);
    }
    if writer.has(Feature::RecordReaders) {
        writer.word(record.reader_mask);
    }
}

fn check_record_buffer(package: &Package<'_>) -> Parsed<()> {
    let stride = package.shared_record.stride;
    let Some((_, first)) = package.ray_passes().next() else {
        return fail(move || Code::BAD_SHARED_RECORD.at(STRIDE, "there is a shared record and no ray pass", stride));
    };
    let holds_record =
        package.resource(first.buffer1).is_some_and(|r| r.kind == ResourceKind::Buffer && r.width >= stride);
    let Some((index, pass)) = package.ray_passes().find(|(_, pass)| !holds_record || pass.buffer1 != first.buffer1)
    else {
        return Ok(());
    };
    fail(move || {
        let message = format_args!("pass {index} does not name the buffer that holds the shared record");
        let found = pass.show(PassField::Buffer1);
        let fault = Code::BAD_SHARED_RECORD.at(PassField::Buffer1.at(index), message, found);
        fault.expecting(format_args!("one buffer of at least {stride} bytes on every ray pass"))
    })
}

fn check_record_readers(package: &Package<'_>, coverage: &Coverage) -> Parsed<()> {
    let record @ SharedRecord { stride, reader_mask } = package.shared_record;
    let (reading, main) = (Role::RECORD_READ_COMPUTE, Role::PERSISTENT_RAY_COMPUTE);
    let refuse = |path, message: &dyn Display| {
        fail(move || Code::BAD_RECORD_READERS.at(path, message, format_args!("stride {stride}, mask {reader_mask:#x}")))
    };

    if reader_mask == 0 {
        if coverage.has(reading) {
            return refuse(MASK, &format_args!("there is a {reading} stage, and no ray program reads the record"));
        }
        let on_metal = |role| coverage.targets(role).contains(Target::Metal);
        if stride != 0 && !(on_metal(main) && on_metal(Role::NATIVE_RAY_STAGES)) {
            return fail(move || {
                let fault = Code::BAD_SHARED_RECORD.at(STRIDE, "no stage reads the shared record", stride);
                let expected = format_args!("a reader mask, or {main} and {} on Metal", Role::NATIVE_RAY_STAGES);
                fault.expecting(expected).with_help("add the stages that read it, or set the stride to 0")
            });
        }
        return Ok(());
    }
    if stride == 0 {
        return refuse(STRIDE, &"ray programs read a record that has no size");
    }
    let Some((index, stage)) = package.first_stage(reading) else {
        return refuse(MASK, &format_args!("ray programs read the record, and there is no {reading} stage"));
    };
    if coverage.targets(reading) != coverage.targets(main) {
        return refuse(StageField::Target.at(index), &format_args!("{reading} is not on the targets of {main}"));
    }
    if package.first_stage(main).is_some_and(|(_, main)| main.workgroup != stage.workgroup) {
        return refuse(StageField::Workgroup.at(index), &format_args!("{reading} has another workgroup than {main}"));
    }
    let readers = package.passes.iter().filter(|pass| record.is_read_by(pass));
    match readers.fold(reader_mask, |idle, pass| idle & !(1 << pass.ray_program.0)) {
        0 => Ok(()),
        idle => refuse(MASK, &format_args!("no compute pass runs reading program {}", idle.trailing_zeros())),
    }
}

#[inline(always)]
pub(super) fn read_storage(reader: &mut Reader<'_, impl Observer>, package: &mut Package<'_>) -> Parsed<()> {
    let path = FieldPath::Count(Table::Storage);
    let count = if reader.has(Feature::StorageRecords) { reader.number(path)? } else { 0 };
    if count == 0 {
        return Ok(());
    }
    if package.shared_record.stride != 0 {
        return fail(move || {
            Code::BAD_STORAGE_RECORDS.at(path, "there are storage records beside a shared record", count)
        });
    }
    let count = header::check_count(count, Table::Storage, Code::TOO_MANY_RECORDS)?;
    let mut previous_slot = 0;
    record::read_table(reader, count, &mut package.storage, |_, index, record: &StorageRecord| {
        let (slot, stride, slot_path) = (record.slot, record.stride, StorageRecordField::Slot.at(index));
        check_range(limits::STORAGE_SLOTS.contains(&slot), slot_path, slot, "6 or 7")?;
        if std::mem::replace(&mut previous_slot, slot) >= slot {
            return fail(move || Code::BAD_STORAGE_RECORDS.at(slot_path, "storage slots do not rise", slot));
        }
        let stride_path = StorageRecordField::Stride.at(index);
        check_range(stride != 0 && stride % 4 == 0, stride_path, stride, "a nonzero multiple of 4")?;
        check_at_most(stride, limits::ELEMENT_BYTES, stride_path)?;
        check_at_most(record.count, limits::RAY_ITEMS, StorageRecordField::Count.at(index))
    })?;
    if !package.has_ray_pass() {
        return fail(move || Code::BAD_STORAGE_RECORDS.at(path, "there are storage records and no ray pass", count));
    }
    Ok(())
}

pub(super) fn write_storage(writer: &mut Writer<impl Sink>, records: &[StorageRecord]) {
    if writer.has(Feature::StorageRecords) {
        writer.length(records.len());
        record::write_table(writer, records);
    }
}

#[inline(always)]
pub(super) fn check_kernel(package: &Package<'_>, coverage: &Coverage) -> Parsed<()> {
    if package.magic == Magic::Diagnostics && uses_every_binding(package, coverage) {
        return fail(move || {
            let message = "the kernel needs more bindings than the engine has";
            Code::TOO_MANY_KERNEL_BINDINGS.at(PackageField::SceneFlags, message, "every optional binding")
        });
    }
    let native_stands_in =
        || package.scene_flags.intersects(SceneFlags::FAILURE_SUMMARY) && coverage.has(Role::NATIVE_RAY_STAGES);
    if coverage.has_main_kernel() || native_stands_in() {
        return Ok(());
    }
    match first_kernel_binding(package) {
        Some(path) => {
            fail(move || Code::KERNEL_MISSING.at(path, format_args!("{path} needs a ray kernel"), "no kernel stage"))
        }
        None => Ok(()),
    }
}

#[inline(always)]
fn first_kernel_binding(package: &Package<'_>) -> Option<FieldPath> {
    if package.scene_flags.intersects(bound_scene_flags()) {
        return Some(PackageField::SceneFlags.into());
    }
    if package.shared_record.stride != 0 {
        return Some(STRIDE);
    }
    package.ray_passes().find_map(|(index, pass)| {
        (pass.source_color.map(|_| PassField::SourceColor.at(index)))
            .or(pass.storage_texture.then_some(PassField::StorageTexture.at(index)))
            .or(pass.has_shader_textures().then_some(FieldPath::ShaderTexture(index, 0)))
    })
}

/// The one combination that takes a diagnostics kernel past the engine's 20 bindings.
fn uses_every_binding(package: &Package<'_>, coverage: &Coverage) -> bool {
    let any = |has: fn(&Pass<'_>) -> bool| package.passes.iter().any(has);
    coverage.has(Role::RECORD_READ_COMPUTE)
        && bound_scene_flags().bits().all(|(flag, _)| package.scene_flags.intersects(flag))
        && any(|pass| pass.visibility.is_some())
        && any(|pass| pass.is_ray() && pass.traversal.is_native())
        && any(|pass| pass.shader_textures.iter().all(Option::is_some))
        && any(|pass| pass.sampled_textures.iter().all(Option::is_some))
}
