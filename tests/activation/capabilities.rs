//! Each row of the capability table, at its boundary, and the built-in devices.

use lurgrt::Status::{CapacityExceeded, InvalidDescription, Unsupported};
use lurgrt::activation::{Outcome, Request, plan};
use lurgrt::format::{ResourceKind, SceneFlags, Traversal};
use lurgrt::host::device::{Bound, Capability, Device, Limit};
use lurgrt::package::{Extent, Resource, ResourceId, StorageRecord};
use lurgrt::{Code, Package, Status, Target};

use crate::support::base;
use crate::{codes, on, on_every_target, sample};

#[track_caller]
fn requires(package: &Package<'_>, capability: Capability) {
    assert_eq!(on(package, &Device::UNLIMITED).outcome, Outcome::Activates);
    let device = Device::UNLIMITED.with_capability(capability, false);
    let activation = on(package, &device);
    assert_eq!((codes(&activation).last(), activation.status()), (Some(&Code::MISSING_CAPABILITY), Some(Unsupported)));
}

/// The package activates with exactly this amount, and not with one less.
#[track_caller]
fn needs_on(device: Device, package: &Package<'_>, limit: Limit, amount: u64, status: Status) {
    let enough = device.clone().with_limit(limit, Bound::Exactly(amount));
    assert_eq!(on(package, &enough).cause(), None);
    let too_little = device.with_limit(limit, Bound::Exactly(amount - 1));
    let activation = on(package, &too_little);
    assert_eq!(
        activation.cause().map(|cause| (cause.code, cause.status)),
        Some((Code::OVER_DEVICE_LIMIT, Some(status)))
    );
}

#[track_caller]
fn needs(package: &Package<'_>, limit: Limit, amount: u64, status: Status) {
    needs_on(Device::UNLIMITED, package, limit, amount, status);
}

/// One ray pass over a 100x50 image, with a 16x8 workgroup and no buffers.
fn small_ray() -> Package<'static> {
    let mut package = base("ray-v24");
    package.resources = vec![Resource { width: 100, height: 50, backing: ResourceId::new(0), ..Resource::default() }];
    package.resources[0].is_exported.0 = 1;
    package.cameras[0].target = ResourceId::new(0);
    package.passes.retain(|pass| pass.is_ray());
    package.passes.truncate(1);
    package.passes[0].color = ResourceId::new(0);
    package.passes[0].traversal = Traversal::NativeQuery;
    package.stages.iter_mut().for_each(|stage| stage.workgroup = stage.workgroup.and(Some(Extent::new(16, 8))));
    package
}

fn with_buffer(mut package: Package<'static>, bytes: u32) -> Package<'static> {
    let backing = ResourceId::new(package.resources.len());
    package.resources.push(Resource {
        width: bytes,
        height: 1,
        kind: ResourceKind::Buffer,
        backing,
        ..Resource::default()
    });
    package
}

#[test]
fn an_off_screen_image() {
    requires(&sample("flat-v02"), Capability::ColorTargets);
    needs(&sample("flat-v02"), Limit::AttachmentSize, 1280, Unsupported);
    let tiny = Device::UNLIMITED.with_limit(Limit::AttachmentSize, Bound::Exactly(1));
    assert_eq!(on(&sample("masked-uniforms-v12"), &tiny).outcome, Outcome::Activates, "the surface is the host's");
}

#[test]
fn exported_depth_and_visibility() {
    requires(&base("depth-only-v02"), Capability::SampledDepth);
    requires(&base("visibility-v10"), Capability::SampledDepth);
    let device = Device::UNLIMITED.with_capability(Capability::SampledDepth, false);
    assert_eq!(on(&sample("flat-v02"), &device).outcome, Outcome::Activates);
}

#[test]
fn vertex_inputs() {
    for (name, attributes) in [("flat-v02", 6), ("visibility-v10", 8), ("forward-v12", 16)] {
        needs(&base(name), Limit::VertexAttributes, attributes, InvalidDescription);
    }
}

#[test]
fn binding_layouts() {
    needs(&base("forward-v12"), Limit::Bindings, 10, Unsupported);
    needs(&base("clustered-v23"), Limit::Bindings, 11, Unsupported);
    needs(&sample("masked-uniforms-v12"), Limit::Bindings, 4, Unsupported);
    needs(&sample("masked-uniforms-v12"), Limit::StageUniforms, 2, Unsupported);
    needs(&base("sampled-storage-v47"), Limit::Bindings, 18, Unsupported);
    needs(&base("sampled-storage-v47"), Limit::StageTextures, 3, Unsupported);

    let (mut package, mut glsl) = (base("deferred-glsl-v30"), Device::UNLIMITED);
    glsl.target = Some(Target::GlslEs);
    let index = package.stages.iter().position(|stage| !stage.textures.is_empty()).unwrap();
    let mut texture = package.stages[index].textures[0].clone();
    package.stages.iter_mut().for_each(|stage| stage.textures.clear());
    for (slot, sampler) in [(10, 14), (11, 14), (12, 15)] {
        (texture.slot, texture.sampler) = (slot, lurgrt::package::SamplerSlot::new(sampler));
        package.stages[index].textures.push(texture.clone());
    }
    needs_on(glsl.clone(), &package, Limit::StageTextures, 3, Unsupported);
    needs_on(glsl, &package, Limit::StageSamplers, 2, Unsupported);
}

#[test]
fn a_buffer_even_unused() {
    let package = with_buffer(sample("flat-v02"), 4096);
    requires(&package, Capability::Compute);
    needs(&package, Limit::BufferSize, 4096, InvalidDescription);
}

#[test]
fn a_buffer_bound_to_a_ray_pass() {
    needs(&sample("pathtracer-v33"), Limit::StorageRange, 640 * 360 * 64, InvalidDescription);
}

#[test]
fn the_launch_of_a_ray_pass() {
    let mut package = small_ray();
    requires(&package, Capability::Compute);
    needs(&package, Limit::WorkgroupWidth, 16, Unsupported);
    needs(&package, Limit::WorkgroupHeight, 8, Unsupported);
    needs(&package, Limit::WorkgroupThreads, 128, Unsupported);
    needs(&package, Limit::DispatchSize, 7, Unsupported);
    (package.passes[0].launch_width, package.passes[0].launch_height) = (16, 81);
    needs(&package, Limit::DispatchSize, 11, Unsupported);
}

#[test]
fn the_memory_of_a_ray_pass() {
    needs(&small_ray(), Limit::StorageRange, 32 * 100 * 50, CapacityExceeded);
    let mut device = Device::UNLIMITED;
    device.budget = Some(64 * 100 * 50);
    assert_eq!(on(&small_ray(), &device).status(), Some(CapacityExceeded));
}

#[test]
fn the_storage_bindings_of_a_ray_pass() {
    let mut package = small_ray();
    needs(&package, Limit::StorageBindings, 4, Unsupported);
    package.storage = vec![StorageRecord { slot: 6, stride: 4, count: 1, is_read_only: false }];
    needs(&package, Limit::StorageBindings, 5, Unsupported);

    let mut package = sample("pathtracer-v33");
    let (ltc, summary) = (SceneFlags::LTC_TABLE, SceneFlags::FAILURE_SUMMARY);
    for (flags, bindings) in [(SceneFlags::NONE, 6), (ltc, 7), (summary, 7), (ltc | summary, 8)] {
        package.scene_flags = flags;
        needs(&package, Limit::StorageBindings, bindings, Unsupported);
    }
}

#[test]
fn native_traversals() {
    for package in [small_ray(), base("pipeline-v20")] {
        requires(&package, Capability::StaticTriangles);
        requires(&package, Capability::RayQueries);
    }
    requires(&base("pipeline-v20"), Capability::RayPipelines);
    let vulkan = Device::built_in(Target::Spirv).with_capability(Capability::RayPipelines, true);
    assert_eq!(codes(&on(&base("pipeline-v20"), &vulkan)), [Code::TARGET_NOT_RUNNABLE], "only Metal has the stages");
}

#[test]
fn a_storage_record() {
    let mut package = small_ray();
    package.storage = vec![StorageRecord { slot: 6, stride: 64, count: 0, is_read_only: false }];
    needs(&package, Limit::StorageRange, 64 * 100 * 50, CapacityExceeded);

    let mut device = Device::UNLIMITED;
    device.budget = on(&small_ray(), &device).memory.map(|memory| memory.total_bytes);
    assert_eq!(on(&package, &device).status(), Some(CapacityExceeded));

    package.resources[0].view_numerator = 1;
    let at = |view| plan(&package, &Request { view, ..Request::default() }).cause().map(|cause| cause.code);
    assert_eq!(
        [Extent::new(4096, 4096), Extent::new(4096, 4097)].map(at),
        [None, Some(Code::TOO_MANY_STORAGE_ELEMENTS)]
    );
}

#[test]
fn deferred() {
    let package = sample("deferred-v33");
    for capability in [Capability::Compute, Capability::HalfFloatTargets, Capability::SampledDepth] {
        requires(&package, capability);
    }
    needs(&package, Limit::ColorAttachments, 3, Unsupported);
    needs(&package, Limit::Bindings, 16, Unsupported);
    needs(&package, Limit::StorageBindings, 2, Unsupported);
    needs(&package, Limit::StorageRange, 3_407_872, Unsupported);
}

#[test]
fn metalfx_and_denoising() {
    requires(&base("metalfx-v17"), Capability::MetalFx);
    requires(&base("metalfx-perceptual-v17"), Capability::MetalFx);
    requires(&base("denoise-v16"), Capability::Denoising);
}

#[test]
fn each_built_in_has_what_its_backend_offers() {
    let having = |capability| -> Vec<_> {
        Device::built_ins().into_iter().filter(|device| device.has(capability)).map(|device| device.name).collect()
    };
    assert_eq!(having(Capability::Compute), ["metal", "vulkan", "webgpu", "d3d12"]);
    assert_eq!(having(Capability::RayQueries), ["metal", "vulkan"]);
    for capability in [Capability::RayPipelines, Capability::MetalFx, Capability::Denoising] {
        assert_eq!(having(capability), ["metal"]);
    }
    assert_eq!(
        Device::built_ins().map(|device| (device.target, device.budget)),
        Target::ALL.map(|t| (Some(t), Some(512 << 20)))
    );
}

#[test]
fn a_need_past_a_guarantee_is_not_checked_and_one_past_a_fixed_limit_is_refused() {
    let mut package = on_every_target(sample("flat-v02"));
    package.resources.iter_mut().for_each(|resource| resource.width = 8193);
    let verdicts = Device::built_ins().map(|device| {
        let activation = on(&package, &device);
        let met = activation.needs().find(|need| need.limit == Limit::AttachmentSize).unwrap().is_met();
        let noted = activation.notes().iter().any(|note| note.found.contains("attachment_size 8193"));
        assert_eq!((noted, activation.outcome == Outcome::Refused), (met.is_none(), met == Some(false)));
        met
    });
    assert_eq!(verdicts, [None, None, Some(false), None, Some(true)]);
}
