//! The shaders and pipelines of a plan on one target.

use super::{Pipeline, Released, Shader, ShaderChange, Step, UniformRange};
use crate::format::{Role, ShaderKind, Target, Technique, Traversal};
use crate::package::{Package, Pass, Stage};
use crate::validate::Plan;

/// The stages that the engine builds, with their indices.
pub(super) fn compiled_stages<'a, 'p>(
    plan: &'a Plan<'p>,
    target: Target,
) -> impl Iterator<Item = (usize, &'p Stage<'p>)> + use<'a, 'p> {
    plan.package.stages.iter().enumerate().filter(move |(_, stage)| stage.target == target && plan.compiles(stage.role))
}

pub(super) fn build<'p>(plan: &Plan<'p>, active: Option<&Package<'_>>, target: Target, steps: &mut Vec<Step<'p>>) {
    for (_, stage) in compiled_stages(plan, target) {
        let change = active.map(|active| match active.stage(stage.role, target) {
            Some(old) if old == stage => ShaderChange::Unchanged,
            Some(_) => ShaderChange::Changed,
            None => ShaderChange::Added,
        });
        steps.push(Step::BuildShader(Shader { stage, change }));
    }
    let uniforms = &plan.package.uniforms;
    for pipeline in all(plan, target) {
        steps.push(Step::BuildPipeline(pipeline));
        for (id, binding) in uniforms.indexed_bindings().filter(|(_, b)| of_pair(b.technique) == Some(pipeline)) {
            steps.push(Step::BindUniforms(UniformRange {
                pipeline,
                binding: id,
                slot: binding.slot,
                stages: binding.stages,
                value_offset: binding.value_offset,
                value_count: binding.value_count,
                bytes: uniforms.bound_range(id),
            }));
        }
    }
}

pub(super) fn release(active: &Plan<'_>, target: Target, steps: &mut Vec<Step<'_>>) {
    steps.extend(all(active, target).map(Released::Pipeline).map(Step::Release));
    steps.extend(compiled_stages(active, target).map(|(_, stage)| Step::Release(Released::Shader(stage.role))));
}

fn all<'a>(plan: &'a Plan<'a>, target: Target) -> impl Iterator<Item = Pipeline> {
    const UPSCALES: [Technique; 3] =
        [Technique::BILINEAR_UPSCALE, Technique::METALFX_SPATIAL, Technique::METALFX_SPATIAL_PERCEPTUAL];
    let last_stages = compiled_stages(plan, target).filter(|(_, stage)| stage.role.kind() != ShaderKind::Vertex);
    let upscales = UPSCALES.into_iter().filter(|used| plan.package.passes.iter().any(|pass| pass.technique == *used));
    last_stages.map(|(_, stage)| ending_in(stage.role)).chain(upscales.map(Pipeline::Upscale))
}

fn of_pair(technique: Technique) -> Option<Pipeline> {
    technique.roles().map(|[vertex, fragment]| Pipeline::Draw { vertex, fragment })
}

/// The pipeline of a fragment stage or a kernel. The pairing of lighting stages is inferred from their inputs.
fn ending_in(role: Role) -> Pipeline {
    let vertex = match role {
        _ if role.is_kernel() => return Pipeline::Kernel(role),
        Role::RAY_IMAGE_FRAGMENT => Role::RAY_IMAGE_VERTEX,
        Role::LIGHTING_FRAGMENT | Role::LIGHTING_SHADOW => Role::LIGHTING_VERTEX,
        Role::DEFERRED_LIGHTING_FRAGMENT | Role::DEFERRED_DEPTH_COPY_FRAGMENT => Role::DEFERRED_LIGHTING_VERTEX,
        _ => role.technique().and_then(Technique::roles).map_or(Role::FORWARD_VERTEX, |[vertex, _]| vertex),
    };
    Pipeline::Draw { vertex, fragment: role }
}

fn first_on(plan: &Plan<'_>, target: Target, roles: &[Role]) -> Option<Role> {
    roles.iter().copied().find(|role| plan.coverage.targets(*role).contains(target))
}

/// The kernel that a ray pass runs.
pub(super) fn kernel(plan: &Plan<'_>, target: Target, pass: &Pass<'_>) -> Option<Role> {
    if pass.traversal == Traversal::HardwarePipeline {
        Some(Role::NATIVE_RAY_STAGES)
    } else if plan.package.shared_record.is_read_by(pass) {
        Some(Role::RECORD_READ_COMPUTE)
    } else {
        first_on(plan, target, &Role::MAIN_KERNELS)
    }
}

/// The pipeline that a pass runs, and the one that then fills its colour.
pub(super) fn of_pass(plan: &Plan<'_>, target: Target, pass: &Pass<'_>) -> Option<(Pipeline, Option<Pipeline>)> {
    const LIT: [Role; 3] = [Role::CLUSTERED_FORWARD_FRAGMENT, Role::FORWARD_REALTIME_FRAGMENT, Role::FORWARD_FRAGMENT];
    let coverage = &plan.coverage;
    let (first, resolve) = match pass.technique {
        upscale if upscale.is_image() => return Some((Pipeline::Upscale(upscale), None)),
        Technique::RAY_TRACING => {
            let draws_image = pass.color.is_some() && !pass.storage_texture;
            (kernel(plan, target, pass)?, draws_image.then_some(Role::RAY_IMAGE_FRAGMENT))
        }
        Technique::COLOR_AND_DEPTH if coverage.is_deferred() => {
            (Role::DEFERRED_GBUFFER_FRAGMENT, Some(Role::DEFERRED_LIGHTING_FRAGMENT))
        }
        Technique::COLOR_AND_DEPTH if coverage.is_forward() => (first_on(plan, target, &LIT)?, None),
        Technique::DEPTH_ONLY if coverage.is_clustered() => (Role::FORWARD_DEPTH, None),
        flat => return Some((of_pair(flat)?, None)),
    };
    Some((ending_in(first), resolve.map(ending_in)))
}
