//! What a plan allocates, and whether that fits the budget. Sums saturate, so an overflow is never under budget.

use super::{Allocation, Origin, Purpose, checks};
use crate::diagnostic::{Code, Diagnostic};
use crate::format::{Denoising, ResourceKind, SceneFlags, Target, Technique};
use crate::host::device::{Device, Limit};
use crate::package::{Extent, Package, Pass, ResourceId, StorageRecord};
use crate::validate::Plan;

// Bytes for each pixel.
const IMAGE_BYTES: u64 = 8;
const WEBGL2_IMAGE_BYTES: u64 = 12;
const GBUFFER_BYTES: u64 = 36;
const RAY_IMAGES_BYTES: u64 = 64;
pub(super) const ACCUMULATION_BYTES: u64 = 32;

const RAY_STATE_BYTES: u64 = 240 + 16;
const STAND_IN_BYTES: u64 = 16;
pub(super) const LTC_TABLE_BYTES: u64 = 3_407_872;
const DENOISER_SCRATCH_BYTES: u64 = 256 << 20;
const UNIFORM_GRAIN: u64 = 16;

/// Memory that a graph takes, and that its package does not tell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`summary` describes each")]
pub enum Unknown {
    Scene,
    DriverPadding,
    IdleTextures,
    ShadowAtlases,
    RayScenes,
    AccelerationStructures,
    FurtherUniformSets,
    UniformAlignment,
    StorageTargets,
    ColorlessRayPasses,
}

impl Unknown {
    /// What it is, as a noun phrase.
    pub const fn summary(self) -> &'static str {
        match self {
            Self::Scene => "the scene's meshes, textures and skin targets",
            Self::DriverPadding => "driver padding",
            Self::IdleTextures => "idle textures in the attachment pool",
            Self::ShadowAtlases => "shadow atlases",
            Self::RayScenes => "packed ray scenes",
            Self::AccelerationStructures => "acceleration structures",
            Self::FurtherUniformSets => "uniform value sets after the first",
            Self::UniformAlignment => "the device's uniform alignment",
            Self::StorageTargets => "images that a kernel writes directly",
            Self::ColorlessRayPasses => "the images of ray passes with no colour",
        }
    }

    fn of(plan: &Plan<'_>, device: &Device) -> [Option<Self>; UNKNOWN_KINDS] {
        let any_ray_pass = |test: fn(&Pass<'_>) -> bool| plan.package.ray_passes().any(|(_, pass)| test(pass));
        let has_uniforms = !plan.package.uniforms.bindings.is_empty();
        [
            (Self::Scene, true),
            (Self::DriverPadding, true),
            (Self::IdleTextures, true),
            (Self::ShadowAtlases, plan.coverage.is_forward()),
            (Self::RayScenes, plan.uses(Technique::RAY_TRACING)),
            (Self::AccelerationStructures, any_ray_pass(|pass| pass.traversal.is_native())),
            (Self::FurtherUniformSets, has_uniforms),
            (Self::UniformAlignment, has_uniforms && device.limit(Limit::UniformAlignment).amount().is_none()),
            (Self::StorageTargets, any_ray_pass(|pass| pass.storage_texture || pass.has_shader_textures())),
            (Self::ColorlessRayPasses, any_ray_pass(|pass| pass.color.is_none())),
        ]
        .map(|(unknown, applies)| applies.then_some(unknown))
    }
}

const UNKNOWN_KINDS: usize = 10;

/// What a plan costs. Each figure leaves out what is [unknown](Self::unknown), so it is a lower bound.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Memory {
    /// The new graph's bytes.
    pub total_bytes: u64,
    /// The active graph's bytes.
    pub active_bytes: u64,
    /// Both together, as they are until the switch.
    pub peak_bytes: u64,
    /// The device's budget.
    pub budget_bytes: Option<u64>,
    /// The denoiser's scratch memory, which is outside the budget and the other figures.
    pub scratch_bytes: u64,
    /// If the peak is over budget, the largest view of the same shape that fits it and the device's limits.
    pub largest_view: Option<Extent>,
    unknown: [Option<Unknown>; UNKNOWN_KINDS],
}

impl Memory {
    pub(super) fn of(
        plan: &Plan<'_>,
        active: Option<&Plan<'_>>,
        allocated: [&[Allocation]; 2],
        target: Target,
        device: &Device,
    ) -> Self {
        let [total_bytes, active_bytes] = allocated.map(known_bytes);
        let peak_bytes = total_bytes.saturating_add(active_bytes);
        let largest_view = device.budget.filter(|budget| peak_bytes > *budget).and_then(|budget| {
            let bytes_at =
                |view, plan: &Plan<'_>| known_bytes(&allocations(&Plan::new(plan.package, &[], view), target, device));
            let peak_at = |view| bytes_at(view, plan).saturating_add(active.map_or(0, |active| bytes_at(view, active)));
            // A view that fits the budget is no use if a limit then refuses it. Faults that no view mends do not count.
            let faults_at = |view| checks::sized_faults(&Plan::new(plan.package, &[], view), target, device);
            let lasting_faults = faults_at(Extent::new(1, 1));
            // Admission can refuse a view for being too small: an upscale's fixed source must stay below it.
            largest_view(plan.view, |view| peak_at(view) <= budget && faults_at(view) == lasting_faults)
                .filter(|view| checks::is_admitted(&Plan::new(plan.package, &[], *view), target))
        });
        let denoises = plan.package.passes.iter().any(|pass| pass.denoising != Denoising::None);
        let (ours, theirs) = (Unknown::of(plan, device), active.map(|active| Unknown::of(active, device)));
        Self {
            total_bytes,
            active_bytes,
            peak_bytes,
            budget_bytes: device.budget,
            scratch_bytes: if denoises { DENOISER_SCRATCH_BYTES } else { 0 },
            largest_view,
            unknown: theirs.map_or(ours, |theirs| std::array::from_fn(|kind| ours[kind].or(theirs[kind]))),
        }
    }

    /// What either graph takes besides, in amounts that cannot be known from a package.
    pub fn unknown(&self) -> impl Iterator<Item = Unknown> + use<> {
        self.unknown.into_iter().flatten()
    }

    pub(super) fn budget_fault(&self, view: Extent) -> Option<Diagnostic> {
        let budget = self.budget_bytes.filter(|budget| self.peak_bytes > *budget)?;
        let fits_alone = self.total_bytes <= budget;
        let subject = if fits_alone { "the new graph and the active one are together" } else { "the graph is" };
        let found = match self.active_bytes {
            0 => format!("{} bytes", self.total_bytes),
            active => format!("{} bytes: {} new and {active} active", self.peak_bytes, self.total_bytes),
        };
        let smaller = match self.largest_view {
            Some(largest) => format!("use a view of at most {largest}, or raise the host's budget"),
            None => "no smaller view works; shrink the fixed sizes, or raise the host's budget".into(),
        };
        let help = format_args!("{smaller}{}", if fits_alone { "; after a restart it fits as it is" } else { "" });
        let fault = Code::OVER_BUDGET.unlocated(format_args!("{subject} over the memory budget at {view}"), found);
        Some(fault.expecting(format_args!("at most {budget} bytes")).with_help(help))
    }
}

fn known_bytes(allocations: &[Allocation]) -> u64 {
    allocations.iter().filter_map(|allocation| allocation.bytes).fold(0, u64::saturating_add)
}

/// The size of a pass's colour.
pub(super) fn color_size(plan: &Plan<'_>, pass: &Pass<'_>) -> Option<Extent> {
    plan.package.resource(pass.color).map(|color| plan.size(color))
}

pub(super) fn storage_elements(plan: &Plan<'_>, pass: &Pass<'_>, record: &StorageRecord) -> Option<u64> {
    if record.count == 0 { color_size(plan, pass).map(Extent::area) } else { Some(record.count.into()) }
}

fn image(purpose: Purpose, size: Option<Extent>, pixel_bytes: u64) -> Allocation {
    Allocation { size, ..plain(purpose, size.map(|size| size.area().saturating_mul(pixel_bytes))) }
}

fn plain(purpose: Purpose, bytes: Option<u64>) -> Allocation {
    Allocation { purpose, size: None, bytes, origin: Origin::New }
}

/// The allocations of a plan. Nothing aliases within one.
pub(super) fn allocations(plan: &Plan<'_>, target: Target, device: &Device) -> Vec<Allocation> {
    const USUAL_ALLOCATIONS: usize = 12;
    let (package, mut all) = (plan.package, Vec::with_capacity(USUAL_ALLOCATIONS));
    let mut allocate = |allocation| all.push(allocation);
    let image_bytes = if target == Target::GlslEs { WEBGL2_IMAGE_BYTES } else { IMAGE_BYTES };
    for (id, resource) in package.indexed_resources().filter(|(id, r)| r.backing == Some(*id) && !r.is_surface.is_set())
    {
        let size = plan.size(resource);
        allocate(if resource.kind == ResourceKind::Buffer {
            plain(Purpose::Buffer(id), Some(size.width.into()))
        } else if is_storage_target(package, id) {
            Allocation { size: Some(size), ..plain(Purpose::StorageTarget(id), None) }
        } else {
            let is_exported = package.resources.iter().any(|on| on.backing == Some(id) && on.is_exported.is_set());
            let origin = if is_exported { Origin::New } else { Origin::Pool };
            Allocation { origin, ..image(Purpose::Image(id), Some(size), image_bytes) }
        });
    }
    for (index, pass) in package.passes.iter().enumerate() {
        pass_allocations(plan, index, pass, &mut allocate);
    }
    if plan.coverage.is_deferred() || package.scene_flags.intersects(SceneFlags::LTC_TABLE) {
        allocate(plain(Purpose::LtcTable, Some(LTC_TABLE_BYTES)));
    }
    let alignment = device.limit(Limit::UniformAlignment).amount().unwrap_or(0).max(UNIFORM_GRAIN);
    for (id, _) in package.uniforms.indexed_bindings() {
        let bytes = u64::from(package.uniforms.bound_range(id)).div_ceil(alignment).saturating_mul(alignment);
        allocate(plain(Purpose::UniformValues(id), Some(bytes)));
    }
    all
}

fn pass_allocations(plan: &Plan<'_>, index: usize, pass: &Pass<'_>, allocate: &mut impl FnMut(Allocation)) {
    let draws_to_surface = || plan.package.resource(pass.color).is_some_and(|color| color.is_surface.is_set());
    if pass.is_ray() {
        allocate(image(Purpose::RayImages(index), color_size(plan, pass), RAY_IMAGES_BYTES));
        let absent = u64::from(pass.buffer0.is_none()) + u64::from(pass.buffer1.is_none());
        let stand_ins = if plan.coverage.has_persistent_kernel() { absent * STAND_IN_BYTES } else { 0 };
        allocate(plain(Purpose::RayState(index), Some(RAY_STATE_BYTES + stand_ins)));
        for record in &plan.package.storage {
            let bytes = storage_elements(plan, pass, record).map(|count| count.saturating_mul(record.stride.into()));
            allocate(plain(Purpose::Storage { pass: index, slot: record.slot }, bytes));
        }
    } else if pass.technique == Technique::COLOR_AND_DEPTH && plan.coverage.is_deferred() {
        allocate(image(Purpose::GBuffer(index), color_size(plan, pass), GBUFFER_BYTES));
    } else if pass.technique.is_metalfx() && draws_to_surface() {
        allocate(image(Purpose::UpscaleOutput(index), color_size(plan, pass), IMAGE_BYTES));
    }
}

fn is_storage_target(package: &Package<'_>, id: ResourceId) -> bool {
    let writes =
        |pass: &Pass<'_>| (pass.storage_texture && pass.color == Some(id)) || pass.shader_textures.contains(&Some(id));
    package.passes.iter().any(writes)
}

/// The largest view of this one's shape that `fits`, which holds up to some size and not at `view`.
///
/// A ratio of small terms, such as 16:9, is kept exactly. Any other is kept to the nearest pixel.
fn largest_view(view: Extent, fits: impl Fn(Extent) -> bool) -> Option<Extent> {
    const SMALL_TERM: u32 = 64;
    let largest_part = |parts: u32| {
        let scale =
            |axis: u32, part: u32| (u64::from(axis) * u64::from(part) + u64::from(parts / 2)) / u64::from(parts);
        let at = |part| Extent::new(scale(view.width, part).max(1) as u32, scale(view.height, part).max(1) as u32);
        let (mut fitting, mut too_large) = (0, parts);
        while too_large - fitting > 1 {
            let middle = fitting.midpoint(too_large);
            if fits(at(middle)) { fitting = middle } else { too_large = middle }
        }
        (fitting > 0).then(|| at(fitting))
    };
    let (long_side, divisor) = (view.width.max(view.height), greatest_common_divisor(view.width, view.height).max(1));
    (long_side / divisor <= SMALL_TERM).then(|| largest_part(divisor)).flatten().or_else(|| largest_part(long_side))
}

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
