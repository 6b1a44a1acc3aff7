//! The walk over the frame: what is defined after each pass, and what must be at the end.

use std::fmt::Display;

use crate::diagnostic::{Code, Diagnostic, TableField};
use crate::format::{Load, ResourceKind, Store, limits};
use crate::package::{CameraField, Pass, PassField, Record, Resource, ResourceField, ResourceId};
use crate::validate::plan::{Plan, ResourceSet};

pub(super) struct Walk<'w> {
    pub plan: &'w Plan<'w>,
    pub findings: &'w mut Vec<Diagnostic>,
    /// The pass being checked.
    pub index: usize,
    pub pass: &'w Pass<'w>,

    pub color_defined: ResourceSet,
    /// Indexed by backing.
    pub depth_defined: ResourceSet,
    pub ray_written: ResourceSet,
    /// Bit `n` is set once a pass has written camera `n`'s target.
    routed: u32,
    pub ray_passes: usize,
    pub ray_run_ended: bool,
    pub run_has_visibility: bool,

    /// Resources with faults of their own, which satisfy any rule.
    pub suspect: ResourceSet,
    /// Resources that count as defined only because a faulty pass may have meant to write them.
    pub guessed: ResourceSet,
    pub previous_was_faulty: bool,
}

pub(super) fn check_frame(plan: &Plan<'_>, suspect: ResourceSet, findings: &mut Vec<Diagnostic>) {
    let passes = &plan.package.passes;
    let Some(first) = passes.first() else { return };
    let mut walk = Walk {
        plan,
        findings,
        index: 0,
        pass: first,
        color_defined: suspect,
        depth_defined: suspect,
        ray_written: suspect,
        routed: 0,
        ray_passes: 0,
        ray_run_ended: false,
        run_has_visibility: false,
        suspect,
        guessed: suspect,
        previous_was_faulty: false,
    };
    walk.check_cameras();
    let kernels_write_textures = passes.iter().any(|pass| pass.storage_texture || pass.has_shader_textures());
    for (index, pass) in passes.iter().enumerate() {
        (walk.index, walk.pass) = (index, pass);
        walk.check_pass(kernels_write_textures);
    }
    walk.check_end();
}

impl<'w> Walk<'w> {
    fn check_cameras(&mut self) {
        for (index, camera) in self.plan.package.cameras.iter().enumerate() {
            let (code, problem) = match self.plan.package.resource(camera.target) {
                None => (Code::BAD_CAMERA_TARGET, "has no target"),
                Some(_) if self.suspect.contains(camera.target) => continue,
                Some(target) if target.is_output() => continue,
                Some(_) => (Code::CAMERA_TARGET_NOT_OUTPUT, "has a target that never leaves the graph"),
            };
            let (message, found) = (format_args!("camera {index} {problem}"), self.plan.describe(camera.target));
            self.findings.push(code.at(CameraField::Target.at(index), message, found));
            self.routed |= camera_bit(index);
        }
    }

    #[inline(always)]
    fn check_pass(&mut self, kernels_write_textures: bool) {
        let (pass, before) = (self.pass, self.findings.len());
        self.check_sampling();
        if kernels_write_textures {
            self.check_written_textures();
        }
        if pass.technique.is_image() {
            self.check_image_pass();
        } else {
            self.check_operands();
            match pass.technique.family() {
                Some(family) => self.check_raster_pass(family),
                None => self.check_ray_pass(),
            }
        }
        self.ray_run_ended = !pass.is_ray() && self.ray_passes > 0;
        self.route();
        let any_suspect = self.suspect != ResourceSet::default();
        self.previous_was_faulty = self.findings.len() > before;
        if self.previous_was_faulty || (any_suspect && pass.resources().any(|id| self.suspect.contains(id))) {
            self.assume_repaired();
        }
    }

    /// What ray and raster passes share.
    #[inline(always)]
    fn check_operands(&mut self) {
        let (pass, package) = (self.pass, self.plan.package);
        if package.camera(pass.camera).is_none() && !pass.has_work_items() {
            self.refuse(Code::BAD_PASS_CAMERA, PassField::Camera, "has no camera");
        }
        if !pass.is_ray() && package.resource(pass.depth).is_none() {
            self.refuse(Code::BAD_PASS_DEPTH, PassField::Depth, "has no depth");
        }
        if !pass.allows_repeated_coverage.is_valid() {
            self.refuse(Code::BAD_FLAG, PassField::AllowsRepeatedCoverage, "has a flag that is neither 0 nor 1");
        }
    }

    #[inline(always)]
    fn route(&mut self) {
        let pass = self.pass;
        let Some((id, camera)) = pass.camera.zip(self.plan.package.camera(pass.camera)) else { return };
        if [pass.color, pass.depth].contains(&camera.target) || pass.shader_textures.contains(&camera.target) {
            self.routed |= camera_bit(id.index());
        }
    }

    /// Counts whatever a faulty pass reads or may have meant to write as defined, so that nothing later blames it.
    #[cold]
    fn assume_repaired(&mut self) {
        let (pass, package) = (self.pass, self.plan.package);
        let is = |id, kind| package.resource(id).is_some_and(|resource| resource.kind == kind);
        let names_its_output = (is(pass.color, ResourceKind::Color) && pass.color != pass.source_color)
            || (is(pass.depth, ResourceKind::Depth) && pass.technique.family().is_some())
            || pass.has_work_items()
            || pass.is_texture_only();
        let mut meant = if names_its_output { ResourceSet::default() } else { ResourceSet::ALL };
        for id in pass.resources() {
            meant.insert(id);
            meant.insert(package.resource(id).and_then(|resource| resource.backing));
        }
        for set in [&mut self.color_defined, &mut self.depth_defined, &mut self.ray_written, &mut self.guessed] {
            set.add_all(meant);
        }
        self.routed |= match pass.camera.filter(|id| package.camera(*id).is_some()) {
            Some(id) => camera_bit(id.index()),
            None if pass.has_work_items() => 0,
            None => u32::MAX,
        };
    }

    fn check_end(&mut self) {
        let plan = self.plan;
        for (index, camera) in plan.package.cameras.iter().enumerate() {
            if self.routed & camera_bit(index) == 0 && !self.suspect.contains(camera.target) {
                let message = format_args!("no pass of camera {index} writes its target");
                self.findings.push(Code::CAMERA_NOT_ROUTED.at(
                    CameraField::Target.at(index),
                    message,
                    plan.describe(camera.target),
                ));
            }
        }
        for (id, resource) in
            plan.package.indexed_resources().filter(|(id, r)| r.is_output() && !self.suspect.contains(*id))
        {
            let is_depth = resource.kind == ResourceKind::Depth;
            if !if is_depth { self.depth_defined.contains(resource.backing) } else { self.color_defined.contains(id) } {
                let field =
                    if resource.is_exported.is_set() { ResourceField::IsExported } else { ResourceField::IsSurface };
                let fault =
                    plan.resource_fault(Code::UNDEFINED_OUTPUT, id, field, "leaves the graph with undefined contents");
                let (found, _) = history(plan, plan.package.passes.len(), id, is_depth);
                self.findings.push(Diagnostic { found, ..fault });
            }
        }
        if let Some(technique) = plan.used_techniques().nth(limits::USED_TECHNIQUES) {
            let index = plan.package.passes.iter().position(|pass| pass.technique == technique).unwrap_or_default();
            let fault =
                plan.pass_fault(Code::TOO_MANY_TECHNIQUES, index, PassField::Technique, "uses a ninth technique");
            self.findings.push(Diagnostic { found: format!("{} techniques", plan.used_techniques().count()), ..fault });
        }
    }

    /// Reports a field of the current pass.
    #[cold]
    pub fn refuse(&mut self, code: Code, field: PassField, problem: impl Display) {
        self.findings.push(self.plan.pass_fault(code, self.index, field, problem));
    }

    /// Reports the first of these fields that is at fault.
    #[inline(always)]
    pub fn refuse_first<const N: usize>(&mut self, code: Code, fields: [(PassField, bool); N], problem: &str) {
        if let Some((field, _)) = fields.into_iter().find(|(_, at_fault)| *at_fault) {
            self.refuse(code, field, problem);
        }
    }

    /// Reports the first field that only a ray pass may set.
    #[inline(always)]
    pub fn refuse_ray_fields(&mut self) {
        let pass = self.pass;
        let fields = [
            (PassField::RayProgram, pass.ray_program.0 != 0),
            (PassField::Buffer0, pass.buffer0.is_some()),
            (PassField::Buffer1, pass.buffer1.is_some()),
            (PassField::Visibility, pass.visibility.is_some()),
            (PassField::VisibilityDepth, pass.visibility_depth.is_some()),
        ];
        self.refuse_first(Code::FIELD_NOT_FOR_PASS, fields, "sets a field that only ray passes have");
    }

    /// Whether `id` is out of range, or names a sound resource that fails `test`.
    #[inline(always)]
    pub fn fails(&self, id: Option<ResourceId>, test: impl FnOnce(&Resource) -> bool) -> bool {
        self.plan.package.resource(id).is_none_or(|resource| !self.suspect.contains(id) && !test(resource))
    }

    /// The resource, if it is in range and has no fault of its own.
    #[inline(always)]
    pub fn sound(&self, id: Option<ResourceId>) -> Option<&'w Resource> {
        self.plan.package.resource(id).filter(|_| !self.suspect.contains(id))
    }
}

fn camera_bit(index: usize) -> u32 {
    1_u32.checked_shl(index as u32).unwrap_or(0)
}

pub(super) fn is_off_screen_color(resource: &Resource) -> bool {
    resource.kind == ResourceKind::Color && !resource.is_surface.is_set()
}

/// The load and the store of a pass's colour, each with whether it differs from the one wanted.
#[inline(always)]
pub(super) fn color_actions(pass: &Pass<'_>, load: Load, store: Store) -> [(PassField, bool); 2] {
    [(PassField::ColorLoad, pass.color_load != load), (PassField::ColorStore, pass.color_store != store)]
}

/// The depth fields of a pass, each with whether it shows any use of depth.
#[inline(always)]
pub(super) fn depth_uses(pass: &Pass<'_>) -> [(PassField, bool); 3] {
    [
        (PassField::Depth, pass.depth.is_some()),
        (PassField::DepthLoad, pass.depth_load != Load::Discard),
        (PassField::DepthStore, pass.depth_store != Store::Discard),
    ]
}

/// The fields that accumulate, tone-map or denoise, each with whether it is in use.
pub(super) fn post_processing(pass: &Pass<'_>) -> [(PassField, bool); 3] {
    let is_set = |field| (field, pass.word(field) != 0);
    [is_set(PassField::AccumulationSamples), (PassField::Exposure, pass.exposure.is_on()), is_set(PassField::Denoising)]
}

/// Why a colour or a depth is undefined before pass `end`, and the pass that left it so.
#[cold]
pub(super) fn history(plan: &Plan<'_>, end: usize, id: ResourceId, is_depth: bool) -> (String, Option<usize>) {
    let backing_of = |id| plan.package.resource(id).and_then(|resource| resource.backing);
    let backing = backing_of(Some(id));
    let touches = |pass: &Pass<'_>| pass.color == backing || backing_of(pass.depth) == backing;
    let (label, last) = (plan.labels.resource(id), plan.package.passes[..end].iter().rposition(touches));
    let Some(index) = last else { return (format!("no earlier pass writes {label}"), None) };
    let pass = &plan.package.passes[index];
    let store = if is_depth { pass.depth_store } else { pass.color_store };
    let how = if store == Store::Discard { "discarded" } else { "neither cleared nor loaded" };
    (
        format!("{label} was {how} by {}", plan.labels.pass(index)),
        last.filter(|_| store == Store::Discard && pass.technique.family().is_some()),
    )
}
