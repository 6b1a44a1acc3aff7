//! The passes of a plan: their attachments, launches and kernel slots.

use super::{Attachment, Binding, Dispatch, PassStep, Purpose, Slot, Step, memory, pipelines};
use crate::format::{SceneFlags, Target};
use crate::package::{Extent, Pass, Stage};
use crate::validate::Plan;

/// The kernel slots, from 0, that the engine fills for every ray pass.
pub(super) const FIXED_KERNEL_SLOTS: u32 = 5;
const ACCELERATION_SLOT: u32 = 5;
const BUFFER_SLOTS: [u32; 2] = [6, 7];
const VISIBILITY_SLOTS: [u32; 2] = [8, 9];
const SHADER_TEXTURE_SLOTS: [u32; 3] = [8, 9, 10];
const STORAGE_TEXTURE_SLOT: u32 = 10;
const SAMPLED_SLOTS: [u32; 3] = [12, 16, 17];
const SCENE_SLOTS: [(SceneFlags, u32, Binding); 4] = [
    (SceneFlags::AERIAL_PERSPECTIVE, 11, Binding::AerialPerspective),
    (SceneFlags::LTC_TABLE, 13, Binding::Memory(Purpose::LtcTable)),
    (SceneFlags::FAILURE_SUMMARY, 14, Binding::FailureSummary),
    (SceneFlags::ATMOSPHERE_SKY, 15, Binding::Sky),
];

pub(super) fn surface<'p>(plan: &Plan<'_>) -> Option<Step<'p>> {
    let mut resources = plan.package.indexed_resources();
    let (id, surface) =
        resources.find(|(id, resource)| resource.is_surface.is_set() && resource.backing == Some(*id))?;
    Some(Step::UseSurface { resource: id, size: plan.size(surface) })
}

pub(super) fn prepare_passes<'p>(plan: &Plan<'p>, target: Target, steps: &mut Vec<Step<'p>>) {
    let attachment = |id: Option<_>, load, store| {
        Some(Attachment { resource: id?, backing: plan.package.resource(id)?.backing?, load, store })
    };
    for (index, pass) in plan.package.passes.iter().enumerate() {
        // Only a package built in memory, which no decoder would take, can lack one.
        let Some((pipeline, resolve)) = pipelines::of_pass(plan, target, pass) else { continue };
        steps.push(Step::PreparePass(PassStep {
            index,
            pass,
            pipeline,
            resolve,
            source: pass.source_color.filter(|_| !pass.is_ray()),
            color: attachment(pass.color, pass.color_load, pass.color_store),
            depth: attachment(pass.depth, pass.depth_load, pass.depth_store),
            dispatch: pass.is_ray().then(|| dispatch(plan, target, pass)).flatten(),
        }));
        if pass.is_ray() {
            kernel_bindings(plan, index, pass, |slot, binding| {
                steps.push(Step::Bind(Slot { pass: index, slot, binding }))
            });
        }
    }
}

/// A ray pass launches its work items, else its launch size, else its colour's size.
pub(super) fn dispatch(plan: &Plan<'_>, target: Target, pass: &Pass<'_>) -> Option<Dispatch> {
    let work_items = pass.has_work_items().then_some(Extent::new(pass.work_item_count, 1));
    let items = work_items.or(pass.launch_size()).or_else(|| memory::color_size(plan, pass))?;
    let kernel = plan.package.stage(pipelines::kernel(plan, target, pass)?, target)?;
    let workgroup = kernel.workgroup.unwrap_or(Stage::IMPLIED_WORKGROUP);
    let cover = |items: u32, threads: u32| items.div_ceil(threads.max(1));
    let groups = Extent::new(cover(items.width, workgroup.width), cover(items.height, workgroup.height));
    Some(Dispatch { items, workgroup, groups })
}

/// Calls `bind` with each slot of a ray pass past the fixed ones.
pub(super) fn kernel_bindings(plan: &Plan<'_>, index: usize, pass: &Pass<'_>, mut bind: impl FnMut(u32, Binding)) {
    if pass.traversal.is_native() {
        bind(ACCELERATION_SLOT, Binding::AccelerationStructure);
    }
    if plan.coverage.has_persistent_kernel() {
        for (slot, buffer) in BUFFER_SLOTS.into_iter().zip([pass.buffer0, pass.buffer1]) {
            bind(slot, buffer.map_or(Binding::StandIn, |id| Binding::Memory(Purpose::Buffer(id))));
        }
    }
    for record in &plan.package.storage {
        bind(record.slot, Binding::Memory(Purpose::Storage { pass: index, slot: record.slot }));
    }
    let mut bind_each = |slots: &[u32], images: &[Option<_>], how: fn(_) -> Binding| {
        slots
            .iter()
            .zip(images)
            .filter_map(|(slot, id)| Some((*slot, how((*id)?))))
            .for_each(|(slot, b)| bind(slot, b));
    };
    let [second, third] = pass.sampled_textures;
    bind_each(&VISIBILITY_SLOTS, &[pass.visibility, pass.visibility_depth], Binding::Sampled);
    bind_each(&SHADER_TEXTURE_SLOTS, &pass.shader_textures, Binding::Written);
    bind_each(&[STORAGE_TEXTURE_SLOT], &[pass.color.filter(|_| pass.storage_texture)], Binding::Written);
    bind_each(&SAMPLED_SLOTS, &[pass.source_color, second, third], Binding::Sampled);
    for (_, slot, binding) in SCENE_SLOTS.into_iter().filter(|(flag, ..)| plan.package.scene_flags.intersects(*flag)) {
        bind(slot, binding);
    }
}
