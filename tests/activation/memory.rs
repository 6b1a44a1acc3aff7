//! The check vectors of `spec/activation.md`, each row of its memory table, and the budget.

use lurgrt::activation::{Activation, Origin, Outcome, Purpose, Request, Unknown, plan};
use lurgrt::format::{ABSENT, Role, SceneFlags, Word};
use lurgrt::host::device::Device;
use lurgrt::package::{Camera, Extent, Pass, Record, Resource, ResourceId, Stage};
use lurgrt::{Code, Magic, Package, Status, Target, Version};

use crate::support::base;
use crate::{codes, on, on_every_target, over, sample};

const NO: u32 = ABSENT;
const ONE: u32 = 1.0_f32.to_bits();
const FULL_HD: Extent = Extent::new(1920, 1080);
const ULTRA_HD: Extent = Extent::new(3840, 2160);

fn record<R: Record>(stored: &[u32]) -> R {
    let mut words = R::IMPLIED;
    words.as_mut()[..stored.len()].copy_from_slice(stored);
    R::from_words(&words).unwrap()
}

fn vector(roles: &[u32], camera_target: u32, resources: &[[u32; 9]], passes: &[[u32; 21]]) -> Package<'static> {
    let mut package = Package::new(Magic::Runtime, Version::new(33).unwrap());
    package.resources = resources.iter().map(|words| record::<Resource>(words)).collect();
    package.cameras = vec![record::<Camera>(&[camera_target])];
    package.passes = passes.iter().map(|words| record::<Pass<'_>>(words)).collect();
    let stage = |role: &u32| Stage::new(Role::from_word(*role).unwrap(), Target::Metal, "main", &b"code"[..]);
    package.stages = roles.iter().map(stage).collect();
    Package::parse(&package.to_bytes().unwrap()).unwrap().into_owned()
}

const OFF_SCREEN: [[u32; 9]; 2] = [[640, 480, 0, 0, 0, 1, 1, 1, 0], [640, 480, 1, 0, 0, 0, 1, 1, 0]];

fn ray(program: u32, buffers: [u32; 2], exposure: u32) -> [u32; 21] {
    [4, 0, 0, NO, 0, 0, 2, 1, 0, 7, program, buffers[0], buffers[1], NO, NO, 0, exposure, NO, 0, 0, 0]
}

fn half_size_rays() -> Package<'static> {
    let resources = [
        [320, 240, 0, 0, 0, 0, 1, 2, 0],
        [640, 480, 0, 1, 0, 1, 1, 1, 0],
        [4_915_200, 1, 2, 2, 0, 0, 1, 2, 64],
        [4_915_200, 1, 2, 3, 0, 0, 1, 2, 64],
    ];
    let upscale = [33, 0, 1, NO, 0, 0, 2, 1, 0, 0, 0, NO, NO, NO, NO, 0, 0, 0, 0, 0, 0];
    vector(&[0, 1, 9, 10, 68], 1, &resources, &[ray(0, [2, 3], 0), ray(1, [2, 3], 0), ray(2, [2, 3], ONE), upscale])
}

fn full_size_rays() -> Package<'static> {
    let resources = [OFF_SCREEN[0], [19_660_800, 1, 2, 1, 0, 0, 1, 1, 64], [19_660_800, 1, 2, 2, 0, 0, 1, 1, 64]];
    vector(&[0, 1, 9, 10, 68], 0, &resources, &[ray(0, [1, 2], 0), ray(1, [1, 2], 0), ray(2, [1, 2], ONE)])
}

fn at<'p>(package: &'p Package<'p>, view: Extent) -> Activation<'p> {
    plan(package, &Request { view, ..Request::default() })
}

fn bytes_of(activation: &Activation<'_>, is_wanted: impl Fn(Purpose) -> bool) -> Vec<Option<u64>> {
    activation.allocations.iter().filter(|it| is_wanted(it.purpose)).map(|it| it.bytes).collect()
}

/// The vectors leave out the 256 fixed bytes of each ray pass.
fn vector_total(package: &Package<'_>) -> u64 {
    let activation = at(package, FULL_HD);
    assert_eq!(activation.outcome, Outcome::Activates, "{:?}", activation.diagnostics);
    activation.memory.unwrap().total_bytes - 256 * package.ray_passes().count() as u64
}

#[test]
fn the_four_plans_have_their_totals() {
    let raster = |technique, color, actions: [u32; 5], exposure, curve| {
        let [a, b, c, d, repeats] = actions;
        [technique, 0, color, 1, a, b, c, d, repeats, 7, 0, NO, NO, NO, NO, 0, exposure, NO, 0, 0, curve]
    };
    let surface = [[640, 480, 0, 0, 1, 0, 1, 1, 0], [640, 480, 1, 0, 1, 0, 1, 1, 0]];
    assert_eq!(vector_total(&vector(&[0, 1], 0, &surface, &[raster(0, 0, [0; 5], 0, 0)])), 0);

    let passes = [raster(1, NO, [2, 1, 0, 0, 1], 0, 0), raster(0, 0, [0, 0, 1, 0, 1], 0, 0)];
    assert_eq!(vector_total(&vector(&[0, 1, 2, 3, 69, 71, 72, 73, 74, 76, 77], 0, &OFF_SCREEN, &passes)), 16_588_800);

    let deferred = [0, 1, 69, 71, 72, 73, 74, 76, 77, 78, 79, 80, 81, 82];
    assert_eq!(vector_total(&vector(&deferred, 0, &OFF_SCREEN, &[raster(0, 0, [0; 5], ONE, 1)])), 94_646_272);

    assert_eq!(vector_total(&half_size_rays()), 186_624_000);
}

#[test]
fn the_ray_plan_at_full_scale_is_over_budget_and_then_over_the_buffer_limit() {
    let (package, metal) = (full_size_rays(), Device::built_in(Target::Metal));
    assert_eq!(vector_total(&package), 680_140_800);
    let activation = plan(&package, &Request { device: &metal, view: FULL_HD, ..Request::default() });
    assert_eq!((codes(&activation), activation.status()), (vec![Code::OVER_BUDGET], Some(Status::CapacityExceeded)));
    // 328 bytes a pixel: 1696x954 takes 530,699,520 bytes, and 1712x963 takes 540,759,936.
    assert_eq!(activation.memory.unwrap().largest_view, Some(Extent::new(1696, 954)));

    let activation = at(&package, ULTRA_HD);
    assert_eq!(activation.cause().unwrap().code, Code::SCALED_BUFFER_TOO_LARGE);
    assert_eq!(activation.status(), Some(Status::CapacityExceeded));
}

#[test]
fn sizes_round_up() {
    let mut package = half_size_rays();
    let activation = at(&package, Extent::new(193, 129));
    assert_eq!(activation.allocations[0].size, Some(Extent::new(97, 65)));
    assert_eq!(bytes_of(&activation, |purpose| matches!(purpose, Purpose::Buffer(_))), [Some(403_520); 2]);

    package.resources[0].view_denominator = 4;
    assert_eq!(at(&package, Extent::new(1, 1)).allocations[0].size, Some(Extent::new(1, 1)));
}

#[test]
fn an_image_takes_twelve_bytes_a_pixel_on_webgl2() {
    let package = on_every_target(sample("flat-v02"));
    let totals = Device::built_ins().map(|device| on(&package, &device).memory.unwrap().total_bytes / (1280 * 720));
    assert_eq!(totals, [8, 8, 8, 12, 8]);
}

#[test]
fn only_images_with_nothing_exported_on_them_are_pooled() {
    let mut package = half_size_rays();
    let pooled = |package: &Package<'_>| -> Vec<_> {
        at(package, FULL_HD).allocations.iter().filter(|it| it.origin == Origin::Pool).map(|it| it.purpose).collect()
    };
    assert_eq!(pooled(&package), [Purpose::Image(ResourceId::new(0).unwrap())]);

    package = sample("flat-v02");
    (package.resources[0].is_exported.0, package.resources[1].is_exported.0) = (0, 1);
    package.cameras[0].target = ResourceId::new(1);
    package.passes[0].depth_store = lurgrt::format::Store::Store;
    assert_eq!((at(&package, FULL_HD).outcome, pooled(&package)), (Outcome::Activates, vec![]));
}

#[test]
fn a_ray_pass_has_stand_ins_storage_and_the_ltc_table() {
    let mut package = half_size_rays();
    package.passes[1].buffer1 = None;
    (package.passes[2].buffer0, package.passes[2].buffer1) = (None, None);
    package.scene_flags = SceneFlags::LTC_TABLE;
    let activation = at(&package, FULL_HD);
    assert_eq!(bytes_of(&activation, |purpose| matches!(purpose, Purpose::RayState(_))), [256, 272, 288].map(Some));
    assert_eq!(bytes_of(&activation, |purpose| purpose == Purpose::LtcTable), [Some(3_407_872)]);

    let mut package = vector(&[0, 1, 8, 9, 10], 0, &OFF_SCREEN[..1], &[ray(0, [NO; 2], 0), ray(0, [NO; 2], 0)]);
    package.storage = vec![record(&[6, 8, 0, 0]), record(&[7, 4, 10, 0])];
    let activation = at(&package, Extent::new(100, 10));
    assert_eq!(bytes_of(&activation, |it| matches!(it, Purpose::Storage { .. })), [8000, 40, 8000, 40].map(Some));
    assert_eq!(bytes_of(&activation, |purpose| matches!(purpose, Purpose::RayState(_))), [Some(256); 2]);
}

#[test]
fn metalfx_needs_an_image_only_before_the_surface_and_denoising_is_outside_the_total() {
    let mut package = half_size_rays();
    let total = |package: &Package<'_>| at(package, FULL_HD).memory.map(|it| (it.total_bytes, it.scratch_bytes));
    let (plain, _) = total(&package).unwrap();
    package.passes[3].technique = lurgrt::format::Technique::METALFX_SPATIAL;
    package.passes[2].denoising = lurgrt::format::Denoising::High;
    assert_eq!(total(&package), Some((plain, 256 << 20)));

    (package.resources[1].is_surface.0, package.resources[1].is_exported.0) = (1, 0);
    let activation = at(&package, FULL_HD);
    assert_eq!(bytes_of(&activation, |purpose| purpose == Purpose::UpscaleOutput(3)), [Some(16_588_800)]);
    assert_eq!(activation.memory.unwrap().total_bytes, plain);
}

#[test]
fn uniform_values_take_the_alignment_of_the_device() {
    let (package, webgpu) = (sample("masked-uniforms-v12"), Device::built_in(Target::Wgsl));
    let values = |activation| bytes_of(&activation, |purpose| matches!(purpose, Purpose::UniformValues(_)));
    assert_eq!(values(at(&package, FULL_HD)), [Some(32); 5]);
    assert_eq!(values(on(&package, &webgpu)), [Some(256); 5]);
}

#[test]
fn what_cannot_be_known_is_listed_and_is_not_zero() {
    let package = base("shader-textures-v46");
    let activation = at(&package, FULL_HD);
    let targets = bytes_of(&activation, |purpose| matches!(purpose, Purpose::StorageTarget(_)));
    assert!(!targets.is_empty() && targets.iter().all(Option::is_none));
    assert!(activation.memory.unwrap().unknown().any(|unknown| unknown == Unknown::StorageTargets));

    let (flat, work) = (sample("flat-v02"), base("work-items-v39"));
    assert!(bytes_of(&at(&work, FULL_HD), |purpose| matches!(purpose, Purpose::RayImages(_))).contains(&None));
    let unknown: Vec<_> = over(&flat, &flat).memory.unwrap().unknown().collect();
    assert_eq!(unknown, [Unknown::Scene, Unknown::DriverPadding, Unknown::IdleTextures]);
}

#[test]
fn the_peak_decides_and_the_budget_itself_fits() {
    let (package, mut device) = (sample("deferred-v33"), Device::built_in(Target::Spirv));
    let peak = over(&package, &package).memory.unwrap().peak_bytes;
    for (budget, outcome) in [(peak, Outcome::Activates), (peak - 1, Outcome::Refused)] {
        device.budget = Some(budget);
        let request = Request { device: &device, active: Some((&package).into()), ..Request::default() };
        assert_eq!(plan(&package, &request).outcome, outcome);
    }
}

#[test]
fn the_largest_view_activates_and_the_next_does_not() {
    let views = [(ULTRA_HD, (16, 9)), (Extent::new(3000, 4000), (3, 4)), (Extent::new(4001, 2999), (1, 1))];
    for (name, target) in [("deferred-v33", Target::Spirv), ("compute-bvh-v43", Target::Wgsl)] {
        let (package, device) = (sample(name), Device::built_in(target));
        let at = |view| {
            plan(&package, &Request { device: &device, view, active: Some((&package).into()), ..Request::default() })
        };
        for (view, (across, down)) in views {
            let largest = at(view).memory.unwrap().largest_view.unwrap();
            assert_eq!(at(largest).outcome, Outcome::Activates, "{name} {view}");
            assert_eq!(at(Extent::new(largest.width + across, largest.height + down)).outcome, Outcome::Refused);
            assert!((largest.width * view.height / view.width).abs_diff(largest.height) <= 1, "{largest} for {view}");
        }
    }
}

#[test]
fn the_largest_view_also_keeps_the_limits_of_the_device() {
    let mut package = on_every_target(vector(&[0, 1, 8, 9, 10], 0, &OFF_SCREEN[..1], &[ray(0, [NO; 2], 0)]));
    package.passes[0].traversal = lurgrt::format::Traversal::ComputeBvh;
    let device = Device::built_in(Target::Wgsl);
    let activation = plan(&package, &Request { device: &device, view: Extent::new(4000, 4000), ..Request::default() });
    // 32 bytes a pixel fill WebGPU's 128 MiB storage range before 72 fill the budget.
    assert_eq!(activation.memory.unwrap().largest_view, Some(Extent::new(2048, 2048)));
}

#[test]
fn no_view_helps_fixed_sizes() {
    let (package, mut device) = (sample("flat-v02"), Device::built_in(Target::Wgsl));
    device.budget = Some(1000);
    let activation = on(&package, &device);
    assert_eq!((codes(&activation), activation.memory.unwrap().largest_view), (vec![Code::OVER_BUDGET], None));
}

#[test]
fn no_view_is_offered_that_is_smaller_than_an_upscale_source() {
    let (mut package, mut device) = (base("metalfx-v17"), Device::built_in(Target::Metal));
    for source in &mut package.resources[..2] {
        (source.width, source.height, source.view_numerator, source.view_denominator) = (3520, 1980, 0, 1);
    }
    let mut largest_within = |mebibytes: u64| {
        device.budget = Some(mebibytes << 20);
        let activation = plan(&package, &Request { device: &device, view: ULTRA_HD, ..Request::default() });
        assert_eq!(codes(&activation), [Code::OVER_BUDGET]);
        activation.memory.unwrap().largest_view
    };
    assert!(largest_within(112).is_some_and(|view| view.width >= 3520));
    assert_eq!(largest_within(96), None);
}

#[test]
fn absurd_sizes_saturate() {
    let (package, mut active) = (half_size_rays(), half_size_rays());
    active.resources[0] = record(&[u32::MAX, u32::MAX, 0, 0, 0, 0, 0, 1, 0]);
    assert_eq!(over(&package, &active).memory.unwrap().peak_bytes, u64::MAX);
    assert_eq!(at(&package, Extent::new(u32::MAX, u32::MAX)).status(), Some(Status::CapacityExceeded));
    assert_eq!(at(&package, Extent::new(0, 720)).status(), Some(Status::NotReady));
}
