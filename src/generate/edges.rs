//! Changes that keep a package valid: each feature alone, each limit reached, and what a decoder must leave unchecked.

use std::sync::LazyLock;

use super::build::texture_name;
use super::change::{Change, changes};
use super::parts::Part;
use super::rewrite::{buffer, name_of, pixel};
use crate::diagnostic::Table;
use crate::format::{
    Denoising, Feature, Load, Role, SceneData, SceneFlags, Store, Target, Technique, Traversal, UniformStages,
    VertexInputs, Word, limits,
};
use crate::package::{Exposure, Extent, Flag, Identity, RayProgram, Resource, ResourceId};

pub(super) static EDGES: LazyLock<Vec<Change>> = LazyLock::new(|| {
    let mut list = Vec::new();
    add_tables(&mut list);
    add_passes(&mut list);
    add_stages(&mut list);
    list
});

/// The tables that a valid package can fill, each with the parts that filling it starts from.
pub(super) const FILLABLE: [(Table, [Part; 3]); 9] = {
    use Part::{Masked, MetalOnly, Prepass, Raster, RecipeKeys, Storage, Uniforms};
    [
        (Table::Resources, [Raster; 3]),
        (Table::Cameras, [Raster; 3]),
        (Table::Passes, [Raster; 3]),
        (Table::UniformValues, [Uniforms; 3]),
        (Table::UniformBindings, [Masked, Prepass, MetalOnly]),
        (Table::UniformBlocks, [Masked, Prepass, MetalOnly]),
        (Table::UniformFields, [Masked, Prepass, MetalOnly]),
        (Table::Storage, [Storage; 3]),
        (Table::RecipeKeys, [RecipeKeys; 3]),
    ]
};

fn add_tables(list: &mut Vec<Change>) {
    let (side, most_bytes) = (limits::DIMENSION, limits::BUFFER_BYTES);
    changes! { list, d;
        PACKAGE {
            "{part}" [part] is built_only for part in Part::ALL;
            "another generation" [] => d.generation_identity = d.dice.identity();
            "identities of {byte:#04x} bytes" [] for byte in [0, 0xff] =>
                (d.interface_identity, d.generation_identity) = (Identity([byte; 32]), Identity([byte; 32]));
            "as many {name} as fit" [a, b, c]
                for (table, name, [a, b, c]) in FILLABLE.map(|(table, parts)| (table, table.name(), parts)) =>
                d.fill(table, table.limit())?;
            "the largest file" [Raster, MetalOnly] is oversize => d.fill_file(limits::FILE_BYTES)?;
            "as many techniques as fit" [] since ExtraRasterPairs => d.fill_techniques(limits::USED_TECHNIQUES);
            "the largest images" [NoRays] => d.resize_images(Extent::new(side, side));
            "the smallest images" [] => d.resize_images(Extent::new(1, 1));
            "an image at scale {top}/{bottom}" [] since ViewScale
                for (top, bottom) in [(side, side), (1, side), (0, side), (12, 1)] =>
                d.add_resource(Resource { view_numerator: top, view_denominator: bottom, ..pixel() });
            "a relative image that stores the size {size}" [] since ViewScale for size in [0, u32::MAX] =>
                d.add_resource(Resource { width: size, height: size, view_numerator: 1, ..pixel() });
            "a buffer of {bytes} bytes" [] since Buffers for bytes in [limits::BUFFER_ALIGNMENT, most_bytes] =>
                d.add_buffer(bytes);
            "the most bytes per pixel" [] since BytesPerPixel => {
                let bytes_per_pixel = limits::ELEMENT_BYTES;
                d.add_resource(Resource { view_numerator: 1, view_denominator: 4, bytes_per_pixel, ..buffer() })
            };
            "a depth before its backing" [] => {
                let depth = d.add_small_depth()?.index();
                d.resources.swap(depth - 1, depth);
                let backing = ResourceId::new(depth);
                d.resources[depth - 1..].iter_mut().for_each(|resource| resource.backing = backing);
            };
            "warm-up counts of {count}" [] since WarmUp for count in [1, u32::MAX] => d.warm_up.fill(count);
            "one recipe key, the last" [] since RecipeKeys => {
                d.fill(Table::RecipeKeys, limits::RECIPE_KEYS)?;
                d.recipe_keys.drain(..limits::RECIPE_KEYS - 1);
            };
            "every scene flag of its version" [SceneKernel] since SceneFlags => {
                let known =
                    SceneFlags::ALL.bits()
                    .filter(|(flag, since)| d.has(*since) && *flag != SceneFlags::LIGHT_TRANSFORMER);
                d.scene_flags = known.fold(d.scene_flags, |all, (flag, _)| all | flag);
            };
        }
        BINDING {
            "the last slot" [MetalOnly] => d.binding().slot = limits::UNIFORM_SLOTS - 1;
            "seen by {stages}" [MetalOnly] for stages in UniformStages::ALL => d.binding().stages = stages;
        }
        BLOCK {
            "the largest, with a field at its end" [] => {
                d.block().size = limits::UNIFORM_BLOCK_BYTES;
                let field = d.uniforms.fields.last_mut()?;
                field.byte_offset = limits::UNIFORM_BLOCK_BYTES - 4 * field.components.min(4);
            };
        }
        STORAGE {
            "stride {stride}, count {count}" []
                for (stride, count) in [(4, 0), (limits::ELEMENT_BYTES, limits::RAY_ITEMS)] =>
                (d.storage_record().stride, d.storage_record().count) = (stride, count);
            "read-only is {flag}" [] for flag in [false, true] => d.storage_record().is_read_only = flag;
        }
    }
}

fn add_passes(list: &mut Vec<Change>) {
    let (longest, most_bytes) = (limits::PASS_NAME_BYTES, limits::BUFFER_BYTES);
    let names = [
        ("of one byte", name_of(1)),
        ("of the most bytes", name_of(longest)),
        ("of the most bytes, in wide characters", "🎨".repeat(longest / 4) + "画"),
        ("with control characters", "\u{1}\t\n\u{1b}\u{7f}".into()),
        ("at the ends of each UTF-8 range", "\u{80}\u{7ff}\u{800}\u{d7ff}\u{e000}\u{ffff}\u{10000}\u{10ffff}".into()),
    ];
    let exposures = [*limits::EXPOSURE.start(), *limits::EXPOSURE.end(), -0.0];
    let scene_data = (0..=SceneData::ALL.to_word()).filter_map(SceneData::from_word);
    let scene_data = scene_data.filter(|data| data.intersects(SceneData::GEOMETRY));
    let (items, side) = (limits::RAY_ITEMS, limits::RAY_ITEMS.isqrt());
    changes! { list, d;
        ANY_PASS {
            "a name {what}" [] since PassNames for (what, name) in names => d.pass().name = name.clone().into();
            "the name of every other pass" [Prepass] since PassNames => {
                let name = d.pass().name.clone();
                d.passes.iter_mut().for_each(|pass| pass.name = name.clone());
            };
            "scene data {data}" [] since SceneData for data in scene_data => d.pass().scene_data = data;
            "repeated coverage allowed" [] => d.pass().allows_repeated_coverage = Flag::YES;
        }
        COLOR_PASS {
            "depth neither loaded nor stored" [] =>
                (d.pass().depth_load, d.pass().depth_store) = (Load::Discard, Store::Discard);
            "loads what its copy stored" [] => {
                d.pass().allows_repeated_coverage = Flag::YES;
                d.repeat_pass();
                (d.pass().color_load, d.pass().depth_load) = (Load::Load, Load::Load);
            };
            "exposure -0.0" [] since Exposure => d.pass().exposure = Exposure::new(-0.0);
            "uniforms on {technique}" [MetalOnly] since ExtraRasterPairs
                for technique in first_and_last_extra_colors() => {
                    d.pass().technique = technique;
                    d.add_pair(technique);
                    d.bind_vectors(&[(technique, 0)]);
                };
        }
        DEPTH_PASS {
            "the last raster technique" [] since ExtraRasterPairs => {
                let last = Technique::ALL.into_iter().rfind(|technique| technique.family().is_some())?;
                d.pass().technique = last;
                d.add_pair(last);
            };
        }
        LIT_PASS {
            "exposure {value:?}" [Deferred] since ToneCurve for value in exposures =>
                d.pass().exposure = Exposure::new(value);
            "after a prepass, with {part}" [part, Prepass] is built_only for part in [Part::Clustered, Part::Deferred];
        }
        RAY_PASS {
            "exposure {value:?}" [] since Exposure for value in exposures => d.pass().exposure = Exposure::new(value);
            "{count} samples" [] since Accumulation for count in [1, limits::ACCUMULATION_SAMPLES] =>
                d.pass().accumulation_samples = count;
            "{quality} denoising" [] since Denoising for quality in [Denoising::Fast, Denoising::High] =>
                d.pass().denoising = quality;
            "{traversal} traversal" [] from (traversal.feature())
                for traversal in [Traversal::TriangleLoop, Traversal::ComputeBvh] =>
                d.pass().traversal = traversal;
            "as many as fit" [] since TwelveRayPasses => d.fill_ray_passes(limits::RAY_PASSES);
            "as many as fit an older engine" [] before TwelveRayPasses => d.fill_ray_passes(limits::EARLY_RAY_PASSES);
            "the last program" [Persistent, NoRecord] since TwelveRayPasses =>
                d.pass().ray_program = RayProgram(limits::RAY_PROGRAMS as u32 - 1);
            "the second buffer alone" [Persistent, NoRecord] since Buffers =>
                d.pass().buffer1 = d.add_resource(buffer());
            "the largest image" [] => d.resize_images(Extent::new(side, side));
            "launches {width}x{height}" [] since LaunchSize
                for (width, height) in [(1, 1), (side, side), (items, 1), (1, items)] =>
                (d.pass().launch_width, d.pass().launch_height) = (width, height);
            "a record of {stride} bytes, with {part}" [part]
                for (stride, part)
                in [(4, Part::NativeRecord), (most_bytes, Part::NativeRecord), (most_bytes, Part::Readers)] => {
                    let id = d.pass().buffer1;
                    d.resource_mut(id)?.width = stride.max(limits::BUFFER_ALIGNMENT);
                    d.shared_record.stride = stride;
                };
            "the last program reads the record" [Readers] => {
                d.pass().ray_program = RayProgram(limits::RAY_PROGRAMS as u32 - 1);
                d.shared_record.reader_mask = 1 << d.pass().ray_program.0;
            };
            "several programs read the record" [Readers] => for program in [0, 7, 15] {
                d.repeat_pass();
                d.pass().ray_program = RayProgram(program);
                d.shared_record.reader_mask |= 1 << program;
            };
        }
        WORK_PASS {
            "{count} items" [] for count in [1, items] => d.pass().work_item_count = count;
        }
        STORAGE_PASS {
            "launches {width}x{height}" [] for (width, height) in [(1, 1), (side, side)] =>
                (d.pass().launch_width, d.pass().launch_height) = (width, height);
        }
        TEXTURE_PASS {
            "as many textures as fit" [] => for slot in 0..limits::SHADER_TEXTURES {
                d.pass().shader_textures[slot] = d.pass().shader_textures[slot].or_else(|| d.add_small_color());
            };
        }
        TEXTURE_ONLY_PASS {
            "runs work items" [] => {
                let pass = d.pass();
                (pass.camera, pass.launch_width, pass.launch_height, pass.work_item_count) = (None, 0, 0, 1);
            };
        }
        SAMPLING_PASS {
            "as many textures as fit" [] since SampledTextures =>
                d.pass().sampled_textures = [d.pass().source_color; _];
        }
        VISIBILITY_PASS {
            "launches at its visibility's size" [Launch] is built_only;
        }
    }
}

fn first_and_last_extra_colors() -> impl Iterator<Item = Technique> {
    let mut extras = Technique::ALL.into_iter().filter(|technique| {
        technique.feature() == Feature::ExtraRasterPairs && technique.family().is_some_and(|it| it.writes_color())
    });
    [extras.next(), extras.next_back()].into_iter().flatten()
}

fn add_stages(list: &mut Vec<Change>) {
    let (longest, slots) = (limits::SHADER_NAME_BYTES, limits::BINDING_SLOTS);
    changes! { list, d;
        PACKAGE {
            "stages in another order" [AllTargets] => d.dice.shuffle(&mut d.package.stages);
            "every raster pair on every target" [AllTargets] => for technique in Technique::ALL {
                if d.has(technique.feature()) {
                    d.add_pair(technique);
                }
            };
            "{part} on every target" [part, AllTargets] is built_only
                for part in [Part::Uniforms, Part::Forward, Part::Deferred, Part::Readers];
            "visibility inputs that nothing reads" [] since Visibility => {
                let vertices = d.stages.iter_mut().filter(|stage| stage.inputs == VertexInputs::Static);
                vertices.for_each(|stage| stage.inputs = VertexInputs::StaticWithVisibility);
            };
            "any visible characters in an entry that is never compiled" [] => {
                let pair = Technique::MASKED_DEPTH_ONLY.roles()?;
                d.remove_roles(&pair);
                for role in pair {
                    d.add_stage(role, Target::Dxil);
                    d.stages.last_mut()?.entry = "!0$.~".into();
                }
            };
            "a workgroup of {width}x{height}" [Rays] since Workgroups
                for (width, height) in [(1, 1), (256, 1), (1, 256)] =>
                for role in Role::ALL.into_iter().filter(|role| role.is_kernel()) {
                    d.edit_role(role, |stage| stage.workgroup = Some(Extent::new(width, height)));
                };
            "a stored workgroup on native stages" [Pipeline, Workgroup] since NativeWorkgroups is built_only;
        }
        KERNEL {
            "the scene form on one target, the persistent form on the rest" [Persistent, AllTargets, NoRecord] =>
                d.shader().role = Role::SCENE_RAY_COMPUTE;
        }
        METAL_STAGE {
            "an entry name of {length} bytes" [] for length in [1, longest] => {
                d.shader().entry = name_of(length).into();
                d.recompile();
            };
            "{extra} bytes past a whole word" [] for extra in 0..4 => {
                let length = d.shader().artifact.len().next_multiple_of(4) + extra;
                d.fill_artifact(length);
            };
            "the largest artifact" [] is oversize => d.fill_artifact(limits::ARTIFACT_BYTES);
        }
        GLSL_STAGE {
            "a block in every slot, falling" [] => d.fill_names((0..limits::UNIFORM_SLOTS).rev(), []);
            "a block name of {length} bytes" [] for length in [1, longest] => {
                d.fill_names([0], []);
                d.shader().block_names[0].name = name_of(length).into();
                d.recompile();
            };
        }
        LIGHTING_STAGE {
            "a texture in every slot, with no sampler" [] => d.fill_names([], (0..slots).rev());
            "a texture with the last sampler, and a name of {length} bytes" [] for length in [1, longest] => {
                d.shader().textures = vec![texture_name(0, Some(slots - 1))];
                d.shader().textures[0].name = name_of(length).into();
                d.shader().block_names.clear();
                d.recompile();
            };
        }
        DEFERRED_STAGE {
            "a block in every further slot" [] => d.fill_names(limits::UNIFORM_SLOTS..slots, []);
        }
    }
}
