//! What the decoder refuses in the sections that describe a kernel's memory and bindings.

use crate::diagnostic::{PackageField, Table};
use crate::format::{Magic, ResourceKind, Role, SceneFlags, Traversal, Word, limits};
use crate::generate::change::{Change, changes};
use crate::generate::parts::Part;
use crate::generate::rewrite::buffer;
use crate::package::{Extent, Resource, SharedRecord, StorageRecordField};

pub(super) fn add(list: &mut Vec<Change>) {
    let (low, high) = limits::STORAGE_SLOTS.into_inner();
    let reading = Role::RECORD_READ_COMPUTE;
    let bound_flags = SceneFlags::ALL.bits().filter(|(flag, _)| *flag != SceneFlags::LIGHT_TRANSFORMER);
    let kernel_users = [Part::Sampling, Part::StorageTexture, Part::ShaderTextures];
    changes! { list, d;
        STORAGE {
            VALUE_OUT_OF_RANGE "slot {slot}" [] for slot in [low - 1, high + 1] => {
                d.storage.truncate(1);
                d.storage[0].slot = slot;
            };
            BAD_STORAGE_RECORDS "slots {slots:?}" [] for slots in [[low, low], [high, low]] => {
                d.fill(Table::Storage, slots.len())?;
                d.storage.iter_mut().zip(slots).for_each(|(record, slot)| record.slot = slot);
            };
            VALUE_OUT_OF_RANGE "stride {stride}" [] for stride in [0, 6, limits::ELEMENT_BYTES + 4] =>
                d.storage_record().stride = stride;
            VALUE_OUT_OF_RANGE "one element too many" [] => d.storage_record().count = limits::RAY_ITEMS + 1;
            UNKNOWN_VALUE "read-only 2" [] => d.set(StorageRecordField::IsReadOnly, 2);
        }
        PACKAGE {
            BAD_STORAGE_RECORDS "storage and no ray pass" [NoRays] since StorageRecords => d.fill(Table::Storage, 1)?;
            BAD_STORAGE_RECORDS "storage beside a shared record" [NativeRecord] => d.fill(Table::Storage, 1)?;

            UNKNOWN_VALUE "scene bit {bit}" [SceneKernel] since SceneFlags
                for bit in [SceneFlags::ALL.to_word() + 1, 1 << 31] =>
                d.store(PackageField::SceneFlags, [bit]);
            VALUE_TOO_NEW "the Light Transformer" [] since SceneFlags early Transformer;
            VALUE_TOO_NEW "the atmosphere's sky" [] since SceneFlags early Sky;
            VALUE_TOO_NEW "aerial perspective" [] since SceneFlags early Aerial;
            KERNEL_MISSING "{flag} and no kernel" [NoRays] from (since) for (flag, since) in bound_flags =>
                d.scene_flags = flag;
            KERNEL_MISSING "{part} and no kernel" [part, NoRecord] for part in kernel_users => d.remove_kernel();

            VALUE_OUT_OF_RANGE "record stride {stride}" [NativeRecord] for stride in [2, limits::BUFFER_BYTES + 4] => {
                let id = d.ray_passes().next()?.1.buffer1;
                d.resource_mut(id)?.width = stride.next_multiple_of(limits::BUFFER_ALIGNMENT);
                d.shared_record.stride = stride;
            };
            BAD_SHARED_RECORD "a record and no ray pass" [NoRays] since SharedRecord => d.shared_record.stride = 4;
            BAD_SHARED_RECORD "a record and no native stages" [NativeRecord] => {
                d.remove_roles(&[Role::NATIVE_RAY_STAGES]);
                d.passes.iter_mut().for_each(|pass| pass.traversal = Traversal::NativeQuery);
            };
            BAD_SHARED_RECORD "a record and no persistent kernel" [NativeRecord] =>
                d.use_kernel(Role::SCENE_RAY_COMPUTE);
            VALUE_OUT_OF_RANGE "a reader bit one too high" [Readers] =>
                d.shared_record.reader_mask |= 1 << limits::RAY_PROGRAMS;
            UNUSED_MANDATORY_FEATURE "no record" [Readers] before ShaderTextures => {
                d.remove_roles(&[reading]);
                d.shared_record = SharedRecord::default();
            };
            UNUSED_MANDATORY_FEATURE "a record with no readers" [Readers, Pipeline] before ShaderTextures => {
                d.remove_roles(&[reading]);
                d.shared_record.reader_mask = 0;
            };
            BAD_RECORD_READERS "a reading kernel and no mask" [Readers] since ShaderTextures =>
                d.shared_record = SharedRecord::default();
            BAD_RECORD_READERS "a mask and no stride" [Readers] => d.shared_record.stride = 0;
            BAD_RECORD_READERS "a mask and no reading kernel" [Readers] => d.remove_roles(&[reading]);
            BAD_RECORD_READERS "no reading kernel on one target" [Readers, AllTargets] => d.remove_one(reading)?;
            BAD_RECORD_READERS "a reading kernel with another workgroup" [Readers] =>
                d.edit_role(reading, |stage| stage.workgroup = Some(Extent::new(64, 2)))?;
            BAD_RECORD_READERS "a reader bit with no pass" [Readers] => {
                let is_run = |program: &u32| d.passes.iter().any(|pass| pass.ray_program.0 == *program);
                let idle = (0..limits::RAY_PROGRAMS as u32).rfind(|program| !is_run(program))?;
                d.shared_record.reader_mask |= 1 << idle;
            };
        }
        RAY_PASS {
            BAD_SHARED_RECORD "a buffer one word short of the record" [NativeRecord] => {
                let id = d.pass().buffer1;
                d.resource_mut(id)?.width = limits::BUFFER_ALIGNMENT;
                d.shared_record.stride = limits::BUFFER_ALIGNMENT + 4;
            };
            BAD_SHARED_RECORD "no buffer for the record" [Readers] => d.pass().buffer1 = None;
            BAD_SHARED_RECORD "a buffer of its own for the record" [NativeRecord] => {
                d.shared_record.stride = 4;
                d.pass().buffer1 = d.add_resource(buffer());
            };
            BAD_SHARED_RECORD "the record in a colour" [NativeRecord] => {
                let color = d.add_resource(Resource { kind: ResourceKind::Color, ..buffer() });
                d.shared_record.stride = 4;
                d.passes.iter_mut().filter(|pass| pass.is_ray()).for_each(|pass| pass.buffer1 = color);
            };
            BAD_RECORD_READERS "the only reader is a pipeline" [Readers, Pipeline] =>
                d.pass().traversal = Traversal::HardwarePipeline;
        }
        SAMPLING_PASS {
            TOO_MANY_KERNEL_BINDINGS "every binding of a diagnostics kernel"
                [SeveralSampled, ShaderTextures, Readers, LtcTable, FailureSummary, Sky, Aerial] is diagnostics => {
                d.magic = Magic::Diagnostics;
                d.pass().sampled_textures = [d.pass().source_color; _];
                d.pass().shader_textures = std::array::from_fn(|_| d.add_small_color());
                d.pass().visibility = d.add_small_color();
            };
        }
    }
}
