//! What the decoder refuses in stage records and in the set of stages.

use crate::diagnostic::{StageField as F, TableField};
use crate::format::{Feature, InputFormat, Role, Status, Target, Technique, Traversal, VertexInputs, Word, limits};
use crate::generate::build::{block_name, texture_name};
use crate::generate::change::{Change, changes};
use crate::generate::draft::Draft;
use crate::generate::parts::Part;
use crate::generate::rewrite::name_of;
use crate::package::Extent;

pub(super) fn add(list: &mut Vec<Change>) {
    add_roles(list);
    add_shapes(list);
    add_names(list);
    add_groups(list);
}

/// The engine's answer to a role that is too new depends on the role and the version.
fn note_early_role(draft: &mut Draft<'_, '_>) -> Option<()> {
    let early = draft.stages.iter().find(|stage| !draft.has(stage.role.feature()))?;
    draft.status = Some(early.role.status_when_early(draft.version));
    Some(())
}

fn add_early_role(draft: &mut Draft<'_, '_>, role: Role) -> Option<()> {
    draft.add_roles([role]);
    note_early_role(draft)
}

fn add_roles(list: &mut Vec<Change>) {
    let mut extras = Technique::ALL.into_iter().filter(|technique| technique.feature() == Feature::ExtraRasterPairs);
    let extras = [extras.next(), extras.next_back()].into_iter().flatten();
    let (roles, targets) = (Role::ALL.len() as u32, Target::ALL.len() as u32);
    changes! { list, d;
        PACKAGE {
            ROLE_TOO_NEW "the stages of {technique}" [] before ExtraRasterPairs for technique in extras => {
                d.add_pair(technique);
                note_early_role(d)?;
            };
            ROLE_TOO_NEW "the persistent kernel" [] since RayQueries early Persistent => note_early_role(d)?;
            ROLE_TOO_NEW "forward stages" [] early Forward => note_early_role(d)?;
            ROLE_TOO_NEW "clustered stages" [] since Forward early Clustered => note_early_role(d)?;
            ROLE_TOO_NEW "deferred stages" [] since Clustered before Deferred early Deferred => note_early_role(d)?;
            ROLE_TOO_NEW "the realtime stage" [] since Forward early Realtime => note_early_role(d)?;
            ROLE_TOO_NEW "the surface-chart stage" [] since Forward early ForwardChart => note_early_role(d)?;
            ROLE_TOO_NEW "the probe G-buffer stage" [] since DeferredLightBounds early Probes => note_early_role(d)?;
            ROLE_TOO_NEW "the surface-chart G-buffer stage" [] since DeferredLightBounds early DeferredChart =>
                note_early_role(d)?;
            ROLE_TOO_NEW "the opaque G-buffer stage" [Deferred] before DeferredOpaque =>
                add_early_role(d, Role::DEFERRED_OPAQUE_GBUFFER_FRAGMENT)?;
            ROLE_TOO_NEW "native stages" [Rays, MetalOnly] before HardwarePipeline =>
                add_early_role(d, Role::NATIVE_RAY_STAGES)?;
            ROLE_TOO_NEW "the reading kernel" [Persistent] before RecordReaders =>
                add_early_role(d, Role::RECORD_READ_COMPUTE)?;
            RETIRED_CONTENT "a ray plan" [] early Rays;
            RETIRED_CONTENT "a kernel" [] before RayQueries =>
                d.add_roles([Role::RAY_COMPUTE, Role::RAY_IMAGE_VERTEX, Role::RAY_IMAGE_FRAGMENT]);
            RETIRED_CONTENT "deferred stages of the earlier kind" [] since Deferred early Deferred;
            RETIRED_CONTENT "the two-input image vertex stage" [Rays] before OneInputImageVertex =>
                d.edit_role(Role::RAY_IMAGE_VERTEX, |stage| stage.inputs = VertexInputs::RetiredImage)?;
            UNKNOWN_VALUE "one more stage, with role {word}" [] for word in [roles, u32::MAX] => {
                d.at = d.stages.len();
                d.add_stage(Technique::MASKED_DEPTH_ONLY.roles()?[1], Target::Metal);
                d.set(F::Role, word);
                d.status = (!d.has(Feature::RayQueries)).then_some(Status::UnsupportedVersion);
            };
            UNKNOWN_VALUE "every stage on target {word}" [MetalOnly] for word in [targets, u32::MAX] =>
                (0..d.stages.len()).for_each(|index| d.store(F::Target.at(index), [word]));
        }
        ANY_STAGE {
            DUPLICATE_STAGE "twice" [] => d.package.stages.push(d.package.stages[d.at].clone());
        }
        NATIVE_STAGE {
            NATIVE_STAGES_OFF_METAL "on {target}" [] for target in [Target::Spirv, Target::Dxil] => {
                d.shader().target = target;
                d.recompile();
            };
        }
    }
}

fn add_shapes(list: &mut Vec<Change>) {
    use VertexInputs as In;
    let wrong_inputs = [
        (Role::RAY_IMAGE_VERTEX, Part::Rays, In::RetiredImage, Feature::OneInputImageVertex),
        (Role::RAY_IMAGE_VERTEX, Part::Rays, In::None, Feature::Base),
        (Role::RAY_IMAGE_VERTEX, Part::Rays, In::Lighting, Feature::Base),
        (Role::FORWARD_VERTEX, Part::Forward, In::Static, Feature::Base),
        (Role::LIGHTING_VERTEX, Part::Forward, In::Image, Feature::Base),
        (Role::DEFERRED_LIGHTING_VERTEX, Part::Deferred, In::Image, Feature::Base),
    ];
    let last_input = In::Static.formats().len() - 1;
    changes! { list, d;
        PACKAGE {
            BAD_VERTEX_INPUTS "{role} with inputs {inputs:?}" [part] from (since)
                for (role, part, inputs, since) in wrong_inputs =>
                d.edit_role(role, |stage| stage.inputs = inputs)?;
            BAD_VERTEX_INPUTS "a wrong format at the last forward input" [Forward, MetalOnly] => {
                d.at = d.first_stage(Role::FORWARD_VERTEX)?.0;
                d.set(F::InputFormat(In::Forward.formats().len() - 1), InputFormat::Float4.to_word());
            };
            BAD_VERTEX_INPUTS "a wrong format at the last visibility input" [Visibility, MetalOnly] => {
                d.at = d.stages.iter().position(|stage| stage.inputs == In::StaticWithVisibility)?;
                d.set(F::InputFormat(In::StaticWithVisibility.formats().len() - 1), InputFormat::Float4.to_word());
            };
        }
        VERTEX_STAGE {
            BAD_VERTEX_INPUTS "no inputs" [MetalOnly] => d.shader().inputs = In::None;
            BAD_VERTEX_INPUTS "the visibility inputs" [MetalOnly] before Visibility =>
                d.shader().inputs = In::StaticWithVisibility;
            BAD_VERTEX_INPUTS "a wrong location at input {input}" [] for input in [0, last_input] =>
                d.set(F::InputLocation(input), input as u32 + 1);
            BAD_VERTEX_INPUTS "a wrong format at input {input}" [] for input in [0, last_input] =>
                d.set(F::InputFormat(input), InputFormat::Float2.to_word());
            BAD_VERTEX_INPUTS "an input count that overflows" [] =>
                d.set(F::InputCount, 1 << 29 | (last_input as u32 + 1));
            STAGE_DIFFERS_ACROSS_TARGETS "the visibility inputs on one target" [AllTargets] since Visibility =>
                d.shader().inputs = In::StaticWithVisibility;
        }
        KERNEL {
            BAD_WORKGROUP "workgroup {sides:?}" [MetalOnly] since Workgroups
                for sides in [[0, 1, 1], [64, 0, 1], [64, 1, 0], [64, 1, 2]] =>
                d.store(F::Workgroup.at(d.at), sides);
            STAGE_DIFFERS_ACROSS_TARGETS "workgroup {size} on one target" [AllTargets] since Workgroups
                for size in [Extent::new(32, 1), Extent::new(64, 2)] => {
                    d.shader().workgroup = Some(size);
                    d.recompile();
                };
        }
        NATIVE_STAGE {
            BAD_WORKGROUP "workgroup {sides:?}" [] since NativeWorkgroups for sides in [[0, 1, 1], [64, 1, 2]] =>
                d.store(F::Workgroup.at(d.at), sides);
        }
        METAL_STAGE {
            BAD_VERTEX_INPUTS "an input on a fragment stage" [] => d.shader().inputs = In::Image;
            BAD_ARTIFACT_LENGTH "an empty artifact" [] => d.shader().artifact = Vec::new().into();
            ARTIFACT_TOO_LARGE "one byte over the largest artifact" [] is oversize =>
                d.fill_artifact(limits::ARTIFACT_BYTES + 1);
            ARTIFACT_TOO_LARGE "an artifact length of {length}" []
                for length in [limits::ARTIFACT_BYTES as u32 + 1, u32::MAX - 1] => d.set(F::ArtifactLength, length);
            TRUNCATED "the largest artifact's length, and not its bytes" [] =>
                d.set(F::ArtifactLength, limits::ARTIFACT_BYTES as u32);
        }
        SPIRV_STAGE {
            BAD_ARTIFACT_LENGTH "{extra} bytes past a whole word" [] for extra in 1..4 =>
                d.shader().artifact.to_mut().extend(vec![0; extra]);
        }
    }
}

fn add_names(list: &mut Vec<Change>) {
    let too_long = limits::SHADER_NAME_BYTES + 1;
    let names = |what: [(&'static str, &str); 4]| {
        let lengths = [("no bytes", String::new()), ("one byte too many", name_of(too_long))];
        lengths.into_iter().chain(what.map(|(what, name)| (what, name.to_owned()))).collect::<Vec<_>>()
    };
    let bad_entries = names([("a space", "a b"), ("a delete", "ab\u{7f}"), ("a zero byte", "ab\0"), ("no ASCII", "é")]);
    let bad_names = names([("a digit first", "0a"), ("a dot", "a.b"), ("a bracket last", "a["), ("no ASCII", "aé")]);
    let slots = limits::BINDING_SLOTS;
    changes! { list, d;
        METAL_STAGE {
            BAD_ENTRY_NAME "an entry name with {what}" [] for (what, name) in bad_entries =>
                d.shader().entry = name.clone().into();
            BAD_ENTRY_NAME "an entry length that overflows" [] => d.set(F::EntryLength, u32::MAX - 1);
            NAMES_OFF_GLSL "a block name" [] => d.shader().block_names.push(block_name(0));
        }
        PACKAGE {
            NAMES_OFF_GLSL "a texture name on Metal" [Forward, MetalOnly] =>
                d.edit_role(Role::LIGHTING_FRAGMENT, |stage| stage.textures.push(texture_name(0, None)))?;
        }
        GLSL_STAGE {
            BAD_BINDING_NAME "a block name with {what}" [] for (what, name) in bad_names.clone() => {
                d.fill_names([0], []);
                d.shader().block_names[0].name = name.clone().into();
            };
            VALUE_OUT_OF_RANGE "a block slot one too high" [] => d.fill_names([limits::UNIFORM_SLOTS], []);
            DUPLICATE_SLOT "a block slot twice" [] => d.fill_names([3, 1, 3], []);
        }
        LIGHTING_STAGE {
            BAD_BINDING_NAME "a texture name with {what}" [] for (what, name) in bad_names => {
                d.fill_names([], [0]);
                d.shader().textures[0].name = name.clone().into();
            };
            VALUE_OUT_OF_RANGE "a block slot that only deferred stages have" [] =>
                d.fill_names([limits::UNIFORM_SLOTS], []);
            VALUE_OUT_OF_RANGE "one texture too many" [] => d.fill_names([], 0..=limits::TEXTURE_NAMES as u32);
            VALUE_OUT_OF_RANGE "a texture slot one too high" [] => d.fill_names([], [slots]);
            VALUE_OUT_OF_RANGE "sampler slot {slot}" [] for slot in [slots, u32::MAX - 1] =>
                d.shader().textures = vec![texture_name(0, Some(slot))];
            DUPLICATE_SLOT "a texture slot twice" [] => d.fill_names([], [3, 1, 3]);
        }
        DEFERRED_STAGE {
            VALUE_OUT_OF_RANGE "a block slot one too high" [] => d.fill_names([slots], []);
            VALUE_OUT_OF_RANGE "one block too many" [] => d.fill_names(0..=limits::BLOCK_NAMES as u32, []);
        }
    }
}

fn add_groups(list: &mut Vec<Change>) {
    let pair = |technique: Technique| technique.roles().into_iter().flatten();
    let last_raster = Technique::ALL.into_iter().rfind(|technique| technique.family().is_some());
    let of = |part: Part, feature| {
        Role::ALL.into_iter().filter(move |role| role.feature() == feature).map(move |role| (role, part))
    };
    let members = (pair(Technique::COLOR_AND_DEPTH).map(|role| (role, Part::Raster)))
        .chain(of(Part::Forward, Feature::Forward))
        .chain(of(Part::Clustered, Feature::Clustered))
        .chain(of(Part::Deferred, Feature::Deferred))
        .chain(of(Part::Deferred, Feature::DeferredOpaque))
        .chain(
            [Role::RAY_COMPUTE, Role::RAY_IMAGE_VERTEX, Role::RAY_IMAGE_FRAGMENT].map(|role| (role, Part::PlainKernel)),
        );
    let optional = [
        (Role::FORWARD_SURFACE_CHART_FRAGMENT, Part::ForwardChart, Part::Forward),
        (Role::DEFERRED_PROBE_GBUFFER_FRAGMENT, Part::Probes, Part::Clustered),
        (Role::DEFERRED_SURFACE_CHART_GBUFFER_FRAGMENT, Part::DeferredChart, Part::Clustered),
    ];
    let rivals = [
        (Role::FORWARD_FRAGMENT, Part::Clustered),
        (Role::FORWARD_REALTIME_FRAGMENT, Part::Forward),
        (Role::FORWARD_REALTIME_FRAGMENT, Part::Clustered),
        (Role::RAY_COMPUTE, Part::NotPersistent),
        (Role::SCENE_RAY_COMPUTE, Part::Persistent),
    ];
    changes! { list, d;
        PACKAGE {
            MISSING_COMPANION_STAGE "no {role} on one target" [part] from (role.feature())
                for (role, part) in members => d.remove_one(role)?;
            MISSING_COMPANION_STAGE "{role} alone" [] from (role.feature())
                for role in last_raster.into_iter().flat_map(pair) => d.add_roles([role]);
            MISSING_COMPANION_STAGE "a pair split over two targets" [] => {
                let [vertex, fragment] = Technique::MASKED_DEPTH_ONLY.roles()?;
                d.add_stage(vertex, Target::Metal);
                d.add_stage(fragment, Target::Wgsl);
            };
            MISSING_COMPANION_STAGE "{role} on all targets but one" [part, AllTargets]
                for (role, part, _) in optional => d.remove_one(role)?;
            MISSING_COMPANION_STAGE "{role} without its group" [lesser] from (role.feature())
                for (role, _, lesser) in optional => d.add_roles([role]);
            MISSING_COMPANION_STAGE "deferred stages beside a plain forward stage" [Deferred] => {
                d.remove_roles(&[Role::CLUSTERED_FORWARD_FRAGMENT, Role::FORWARD_DEPTH]);
                d.add_roles([Role::FORWARD_FRAGMENT]);
            };
            CONFLICTING_STAGES "{role} beside {part}" [part] from (role.feature()) for (role, part) in rivals =>
                d.add_roles([role]);
            CONFLICTING_STAGES "another forward stage on one target" [Realtime, AllTargets] => {
                d.at = d.first_stage(Role::FORWARD_REALTIME_FRAGMENT)?.0;
                d.shader().role = Role::FORWARD_FRAGMENT;
            };
            NATIVE_STAGES_MISMATCH "a pipeline and no native stages" [Pipeline] =>
                d.remove_roles(&[Role::NATIVE_RAY_STAGES]);
            NATIVE_STAGES_MISMATCH "native stages and no pipeline" [Pipeline] =>
                d.passes.iter_mut().for_each(|pass| pass.traversal = Traversal::NativeQuery);
        }
        KERNEL {
            CONFLICTING_STAGES "the plain form on one target" [SceneKernel, AllTargets] =>
                d.shader().role = Role::RAY_COMPUTE;
        }
    }
}
