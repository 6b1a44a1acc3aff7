//! The stages that a plan needs.

use super::Builder;
use crate::format::{Feature, Role, ShaderKind, Target, TargetSet, Technique, UniformStages, VertexInputs, limits};
use crate::generate::draft::{compiled, entry_on};
use crate::generate::parts::Part;
use crate::package::{BlockName, Extent, SamplerSlot, Stage, TextureName};

const ROLES_OF_PARTS: [(Part, &[Role]); 9] = [
    (
        Part::Forward,
        &[
            Role::FORWARD_VERTEX,
            Role::FORWARD_SHADOW,
            Role::LIGHTING_VERTEX,
            Role::LIGHTING_FRAGMENT,
            Role::LIGHTING_SHADOW,
        ],
    ),
    (Part::Realtime, &[Role::FORWARD_REALTIME_FRAGMENT]),
    (Part::ForwardChart, &[Role::FORWARD_SURFACE_CHART_FRAGMENT]),
    (Part::Clustered, &[Role::CLUSTERED_FORWARD_FRAGMENT, Role::FORWARD_DEPTH]),
    (
        Part::Deferred,
        &[
            Role::DEFERRED_GBUFFER_FRAGMENT,
            Role::DEFERRED_LIGHTING_VERTEX,
            Role::DEFERRED_LIGHTING_FRAGMENT,
            Role::DEFERRED_DEPTH_COPY_FRAGMENT,
        ],
    ),
    (Part::Probes, &[Role::DEFERRED_PROBE_GBUFFER_FRAGMENT]),
    (Part::DeferredChart, &[Role::DEFERRED_SURFACE_CHART_GBUFFER_FRAGMENT]),
    (Part::Pipeline, &[Role::NATIVE_RAY_STAGES]),
    (Part::Readers, &[Role::RECORD_READ_COMPUTE]),
];

pub(in crate::generate) fn block_name(slot: u32) -> BlockName<'static> {
    BlockName { slot, name: format!("Block{slot}").into() }
}

pub(in crate::generate) fn texture_name(slot: u32, sampler: Option<u32>) -> TextureName<'static> {
    let sampler = sampler.and_then(|slot| SamplerSlot::new(slot as usize));
    TextureName { slot, sampler, name: format!("texture_{slot}").into() }
}

impl Builder<'_> {
    pub(super) fn stages(&mut self, targets: TargetSet) {
        // One for each length of padding.
        let entry = self.draft.dice.pick(&["rgEntry", "e", "Run2", "_entry"]);
        let (workgroup, roles) = (self.workgroup(), self.roles());
        self.draft.stages.reserve(roles.len() * targets.iter().count());
        for role in roles {
            for target in targets.iter() {
                let mut stage = Stage::new(role, target, entry_on(target, entry), &[][..]);
                stage.workgroup = stage.workgroup.and(Some(workgroup));
                let is_opaque = role.technique() == Some(Technique::COLOR_AND_DEPTH);
                if is_opaque && stage.inputs == VertexInputs::Static && self.has(Part::Visibility) {
                    stage.inputs = VertexInputs::StaticWithVisibility;
                }
                if target == Target::GlslEs {
                    self.name_slots(&mut stage);
                }
                self.draft.stages.push(compiled(stage));
            }
        }
        if self.draft.dice.one_in(4) {
            self.draft.dice.shuffle(&mut self.draft.package.stages);
        }
    }

    fn roles(&self) -> Vec<Role> {
        let mut roles: Vec<_> = self.draft.passes.iter().filter_map(|pass| pass.technique.roles()).flatten().collect();
        roles.extend(ROLES_OF_PARTS.into_iter().filter(|(part, _)| self.has(*part)).flat_map(|(_, roles)| roles));
        if self.has(Part::Forward) && !self.has(Part::Realtime) && !self.has(Part::Clustered) {
            roles.push(Role::FORWARD_FRAGMENT);
        }
        if self.has(Part::Deferred) && self.draft.has(Feature::DeferredOpaque) {
            roles.push(Role::DEFERRED_OPAQUE_GBUFFER_FRAGMENT);
        }
        let kernels = [
            (Part::Persistent, Role::PERSISTENT_RAY_COMPUTE),
            (Part::SceneKernel, Role::SCENE_RAY_COMPUTE),
            (Part::Rays, Role::RAY_COMPUTE),
        ];
        if let Some((_, kernel)) = kernels.into_iter().find(|(part, _)| self.has(*part)) {
            roles.extend([kernel, Role::RAY_IMAGE_VERTEX, Role::RAY_IMAGE_FRAGMENT]);
        }
        roles.sort_unstable();
        roles.dedup();
        roles
    }

    fn workgroup(&mut self) -> Extent {
        // Native stages must have the kernel's workgroup, also in versions that store none for them.
        if !self.has(Part::Workgroup) || (self.has(Part::Pipeline) && !self.draft.has(Feature::NativeWorkgroups)) {
            return Stage::IMPLIED_WORKGROUP;
        }
        let (width, height) = self.draft.dice.pick(&[(8, 8), (1, 1), (16, 4), (1, 32), (128, 1)]);
        Extent::new(width, height)
    }

    fn name_slots(&mut self, stage: &mut Stage<'static>) {
        let is_vertex = stage.role.kind() == ShaderKind::Vertex;
        let bindings = self.draft.uniforms.bindings.iter().filter(|binding| {
            stage.role.technique() == Some(binding.technique) && is_vertex == (binding.stages == UniformStages::Vertex)
        });
        stage.block_names.extend(bindings.map(|binding| block_name(binding.slot)));
        if stage.role.is_lighting() && self.draft.dice.one_in(2) {
            // A block, a texture and its sampler share one range of slots.
            let slot = self.draft.dice.toward_ends(0, stage.role.block_slots() - 1);
            let after = |steps| (slot + steps) % limits::BINDING_SLOTS;
            stage.block_names.push(block_name(slot));
            stage.textures.push(texture_name(after(1), Some(after(2))));
        }
    }
}
