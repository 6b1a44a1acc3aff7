//! What a plan asks of a device: the capability table of `spec/activation.md`.

use std::fmt;

use super::memory::{ACCUMULATION_BYTES, LTC_TABLE_BYTES, color_size, storage_elements};
use super::{Dispatch, frame, pipelines, selection};
use crate::diagnostic::{Code, Diagnostic, FieldPath, StageField, Table, TableField};
use crate::format::Status::{self, CapacityExceeded, InvalidDescription, Unsupported};
use crate::format::{Denoising, ResourceKind, Role, SceneFlags, Target, UniformStages, limits};
use crate::host::device::{Bound, Capability, Device, Limit};
use crate::package::{Pass, PassField, ResourceField, ResourceId, StorageRecordField, UniformBindingField};
use crate::validate::{Plan, admission::DeviceCheck};

/// The most that a plan needs of one limit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Need {
    /// The limit.
    pub limit: Limit,
    /// How much the plan needs.
    pub amount: u64,
    /// What the device has.
    pub bound: Bound,
}

impl Need {
    /// Whether the device has enough. `None` is "not checked".
    pub const fn is_met(self) -> Option<bool> {
        self.bound.allows(self.amount)
    }
}

/// Such as `storage_bindings 6 (4 guaranteed)`.
impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.limit, self.amount)?;
        if let Bound::AtLeast(least) = self.bound { write!(f, " ({least} guaranteed)") } else { Ok(()) }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Needs([u64; Limit::ALL.len()]);

impl Needs {
    pub fn against(self, device: &Device) -> impl Iterator<Item = Need> {
        let drawn_on = Limit::ALL.iter().zip(self.0).filter(|(_, amount)| *amount != 0);
        drawn_on.map(|(limit, amount)| Need { limit: *limit, amount, bound: device.limit(*limit) })
    }
}

/// Puts a plan's demands to a device. Each capability and each limit is reported once.
pub(super) struct Demands<'a> {
    plan: &'a Plan<'a>,
    target: Target,
    device: &'a Device,
    needs: Needs,
    reported: [bool; Capability::ALL.len()],
    faults: Vec<Diagnostic>,
}

impl<'a> Demands<'a> {
    pub fn new(plan: &'a Plan<'a>, target: Target, device: &'a Device) -> Self {
        Self { plan, target, device, needs: Needs::default(), reported: Default::default(), faults: Vec::new() }
    }

    /// The questions within admission. The plan may still be invalid here.
    pub fn at_admission(&mut self, check: DeviceCheck, findings: &mut Vec<Diagnostic>) {
        match check {
            DeviceCheck::RayPipelines => self.native_rays(),
            DeviceCheck::DeferredLimits => self.deferred(),
            DeviceCheck::UpscalerAndDenoiser => self.upscaler_and_denoiser(),
            DeviceCheck::SampledDepth => self.sampled_depth(),
        }
        if !self.faults.is_empty() {
            findings.append(&mut self.faults);
        }
    }

    /// The questions that creating an admitted plan's resources and pipelines asks.
    pub fn at_setup(mut self, findings: &mut Vec<Diagnostic>) -> Needs {
        self.resources();
        self.stages();
        self.uniforms();
        for (index, pass) in self.plan.package.ray_passes() {
            self.require(Capability::Compute, PassField::Technique.at(index));
            self.launch(index, pass);
            self.kernel_bindings(index, pass);
            self.kernel_memory(index, pass);
        }
        findings.append(&mut self.faults);
        self.needs
    }

    fn native_rays(&mut self) {
        for (index, pass) in self.plan.package.ray_passes() {
            // The first that is missing explains the rest.
            let needed = selection::native_capabilities(pass.traversal);
            if let Some(capability) = needed.iter().find(|capability| !self.device.has(**capability)) {
                self.require(*capability, PassField::Traversal.at(index));
            }
        }
    }

    fn deferred(&mut self) {
        const LIMITS: [(Limit, u64); 4] = [
            (Limit::ColorAttachments, 3),
            (Limit::Bindings, 16),
            (Limit::StorageBindings, 2),
            (Limit::StorageRange, LTC_TABLE_BYTES),
        ];
        let Some(field) = self.first_stage(Role::DEFERRED_GBUFFER_FRAGMENT) else { return };
        // A device with no compute reports no storage limits.
        for capability in [Capability::Compute, Capability::HalfFloatTargets, Capability::SampledDepth] {
            self.require(capability, field);
        }
        for (limit, amount) in LIMITS {
            self.need(limit, amount, Unsupported, field);
        }
    }

    fn upscaler_and_denoiser(&mut self) {
        for (index, pass) in self.plan.package.passes.iter().enumerate() {
            if pass.technique.is_metalfx() {
                self.require(Capability::MetalFx, PassField::Technique.at(index));
            }
            if pass.denoising != Denoising::None {
                self.require(Capability::Denoising, PassField::Denoising.at(index));
            }
        }
    }

    fn sampled_depth(&mut self) {
        let package = self.plan.package;
        for (index, resource) in package.resources.iter().enumerate() {
            if resource.kind == ResourceKind::Depth && resource.is_exported.is_set() {
                self.require(Capability::SampledDepth, ResourceField::IsExported.at(index));
            }
        }
        for (index, _) in package.ray_passes().filter(|(_, pass)| pass.has_visibility()) {
            self.require(Capability::SampledDepth, PassField::VisibilityDepth.at(index));
        }
    }

    fn resources(&mut self) {
        for (id, resource) in self.plan.package.indexed_resources() {
            let (size, index) = (self.plan.size(resource), id.index());
            let size_field = if resource.is_relative() { ResourceField::ViewNumerator } else { ResourceField::Width };
            if resource.kind == ResourceKind::Buffer {
                self.require(Capability::Compute, ResourceField::Kind.at(index));
                self.need(Limit::BufferSize, size.width.into(), InvalidDescription, size_field.at(index));
            } else if resource.backing == Some(id) && !resource.is_surface.is_set() {
                self.require(Capability::ColorTargets, ResourceField::Kind.at(index));
                self.need(Limit::AttachmentSize, size.width.max(size.height).into(), Unsupported, size_field.at(index));
            }
        }
    }

    fn stages(&mut self) {
        const LIGHTING_BINDINGS: [(Role, u64); 2] =
            [(Role::CLUSTERED_FORWARD_FRAGMENT, 11), (Role::FORWARD_VERTEX, 10)];
        for (index, stage) in pipelines::compiled_stages(self.plan, self.target) {
            let attributes = stage.inputs.formats().len() as u64;
            self.need(Limit::VertexAttributes, attributes, InvalidDescription, StageField::InputCount.at(index));
            if let Some((_, slots)) = LIGHTING_BINDINGS.iter().find(|(role, _)| *role == stage.role) {
                self.need(Limit::Bindings, *slots, Unsupported, StageField::Role.at(index));
            }
            // Only GLSL records list what a stage binds.
            if stage.target == Target::GlslEs {
                let samplers = stage.textures.iter().filter_map(|texture| texture.sampler);
                let samplers = samplers.fold(0_u64, |set, slot| set | 1 << (slot.index() % 64)).count_ones();
                let (blocks, textures) = (StageField::BlockNameCount.at(index), StageField::TextureCount.at(index));
                self.need(Limit::StageUniforms, stage.block_names.len() as u64, Unsupported, blocks);
                self.need(Limit::StageTextures, stage.textures.len() as u64, Unsupported, textures);
                self.need(Limit::StageSamplers, samplers.into(), Unsupported, textures);
            }
        }
    }

    fn uniforms(&mut self) {
        let (mut technique, mut in_vertex, mut in_fragment) = (None, 0, 0);
        // Admission has them sorted by technique.
        for (index, binding) in self.plan.package.uniforms.bindings.iter().enumerate() {
            if technique.replace(binding.technique) != Some(binding.technique) {
                (in_vertex, in_fragment) = (0, 0);
            }
            in_vertex += u64::from(binding.stages != UniformStages::Fragment);
            in_fragment += u64::from(binding.stages != UniformStages::Vertex);
            let field = UniformBindingField::Slot.at(index);
            self.need(Limit::Bindings, u64::from(binding.slot) + 1, Unsupported, field);
            self.need(Limit::StageUniforms, in_vertex.max(in_fragment), Unsupported, field);
        }
    }

    fn launch(&mut self, index: usize, pass: &Pass<'_>) {
        let Some(Dispatch { workgroup, groups, .. }) = frame::dispatch(self.plan, self.target, pass) else { return };
        for (limit, amount) in [
            (Limit::WorkgroupWidth, workgroup.width.into()),
            (Limit::WorkgroupHeight, workgroup.height.into()),
            (Limit::WorkgroupThreads, workgroup.area()),
            (Limit::DispatchSize, groups.width.max(groups.height).into()),
        ] {
            self.need(limit, amount, Unsupported, PassField::Technique.at(index));
        }
    }

    fn kernel_bindings(&mut self, index: usize, pass: &Pass<'_>) {
        const FIXED_STORAGE: u64 = 4;
        let (package, field) = (self.plan.package, PassField::Technique.at(index));
        let flags = [SceneFlags::LTC_TABLE, SceneFlags::FAILURE_SUMMARY];
        let optional = flags.into_iter().filter(|flag| package.scene_flags.intersects(*flag)).count();
        let buffers = if self.plan.coverage.has_persistent_kernel() { 2 } else { package.storage.len() };
        self.need(Limit::StorageBindings, FIXED_STORAGE + (buffers + optional) as u64, Unsupported, field);

        let (mut slots, mut textures) = (frame::FIXED_KERNEL_SLOTS, 0);
        frame::kernel_bindings(self.plan, index, pass, |slot, binding| {
            slots = slots.max(slot.saturating_add(1));
            textures += u64::from(binding.is_sampled());
        });
        self.need(Limit::Bindings, slots.into(), Unsupported, field);
        self.need(Limit::StageTextures, textures, Unsupported, field);
    }

    fn kernel_memory(&mut self, index: usize, pass: &Pass<'_>) {
        let plan = self.plan;
        for (field, id) in [(PassField::Buffer0, pass.buffer0), (PassField::Buffer1, pass.buffer1)] {
            if let Some(buffer) = plan.package.resource(id) {
                self.need(Limit::StorageRange, plan.size(buffer).width.into(), InvalidDescription, field.at(index));
            }
        }
        if let Some(size) = color_size(plan, pass) {
            let bytes = size.area().saturating_mul(ACCUMULATION_BYTES);
            self.need(Limit::StorageRange, bytes, CapacityExceeded, PassField::Color.at(index));
        }
        for (at, record) in plan.package.storage.iter().enumerate() {
            let Some(elements) = storage_elements(plan, pass, record) else { continue };
            let field = StorageRecordField::Count.at(at);
            if elements > limits::RAY_ITEMS.into() {
                let message = format_args!("storage record {at} is too long for {}", plan.labels.pass(index));
                self.faults.push(Code::TOO_MANY_STORAGE_ELEMENTS.at(
                    field,
                    message,
                    format_args!("{elements} elements"),
                ));
            }
            self.need(Limit::StorageRange, elements.saturating_mul(record.stride.into()), CapacityExceeded, field);
        }
    }

    fn first_stage(&self, role: Role) -> Option<FieldPath> {
        let (index, _) = self.plan.coverage.has(role).then(|| self.plan.package.first_stage(role))??;
        Some(StageField::Role.at(index))
    }

    #[inline]
    fn require(&mut self, capability: Capability, field: FieldPath) {
        if !self.device.has(capability) && !std::mem::replace(&mut self.reported[capability as usize], true) {
            self.refuse_capability(capability, field);
        }
    }

    #[inline]
    fn need(&mut self, limit: Limit, amount: u64, status: Status, field: FieldPath) {
        let earlier = self.needs.0[limit as usize];
        self.needs.0[limit as usize] = earlier.max(amount);
        if let Bound::Exactly(most) = self.device.limit(limit)
            && (earlier..amount).contains(&most)
        {
            self.refuse_amount(limit, amount, most, status, field);
        }
    }

    #[cold]
    fn refuse_capability(&mut self, capability: Capability, field: FieldPath) {
        let message =
            format_args!("{} needs {}, which {} lacks", self.subject(field), capability.summary(), self.device);
        let fault = Code::MISSING_CAPABILITY.at(field, message, format_args!("a device without {capability}"));
        self.faults.push(fault);
    }

    #[cold]
    fn refuse_amount(&mut self, limit: Limit, amount: u64, most: u64, status: Status, field: FieldPath) {
        let message = format_args!("{} needs more {} than {} has", self.subject(field), limit.summary(), self.device);
        let fault = Code::OVER_DEVICE_LIMIT.at(field, message, amount).with_status(status);
        self.faults.push(fault.expecting(format_args!("at most {most}, the device's {limit}")));
    }

    fn subject(&self, field: FieldPath) -> String {
        let Plan { labels, package, .. } = self.plan;
        match field.record() {
            Some((Table::Passes, index)) => labels.pass(index),
            Some((Table::Resources, index)) => labels.resource(ResourceId::new(index)),
            Some((Table::Stages, index)) => format!("the {} stage", package.stages[index].role),
            Some((Table::Storage, index)) => format!("storage record {index}"),
            Some((Table::UniformBindings, index)) => format!("uniform binding {index}"),
            _ => field.to_string(),
        }
    }
}
