//! What the decoder refuses in pass records, pass names and the texture tables.

use super::described;
use crate::diagnostic::{Code, FieldPath, TableField};
use crate::format::{ABSENT, Curve, Denoising, Load, SceneData, Store, Technique, Traversal, Word, limits};
use crate::generate::change::{Change, changes};
use crate::generate::rewrite::name_of;
use crate::package::{CameraId, Exposure, Field, PassField as F};

pub(super) fn add(list: &mut Vec<Change>) {
    add_fields(list);
    add_launches(list);
    add_names_and_textures(list);
}

fn add_fields(list: &mut Vec<Change>) {
    let (loads, stores) = (Load::ALL.len(), Store::ALL.len());
    let first_unknown = |(field, count): (F, usize)| (field, field.info().name, field.info().feature, count as u32);
    let of_any = [
        (F::Technique, Technique::ALL.len()),
        (F::ColorLoad, loads),
        (F::ColorStore, stores),
        (F::DepthLoad, loads),
        (F::DepthStore, stores),
    ];
    let of_rays =
        [(F::Denoising, Denoising::ALL.len()), (F::Traversal, Traversal::ALL.len()), (F::Curve, Curve::ALL.len())];
    let ray_only = described([F::AccumulationSamples, F::Denoising, F::Traversal, F::WorkItemCount]);
    let (least, most) = limits::EXPOSURE.into_inner();
    let bad_exposures = [least.next_down(), most.next_up(), -1.0, f32::from_bits(1), f32::INFINITY];
    const QUIET_NAN: u32 = 0x7fc0_0000;
    changes! { list, d;
        COLOR_PASS {
            UNKNOWN_VALUE "{name} {word}" [] from (since) for (field, name, since, word) in of_any.map(first_unknown) =>
                d.set(field, word);
            UNKNOWN_VALUE "an absent technique" [] => d.set(F::Technique, ABSENT);
            UNKNOWN_VALUE "an unknown scene-data bit" [] since SceneData =>
                d.set(F::SceneData, SceneData::ALL.to_word() << 1 | 1);
            BAD_SCENE_DATA "scene data {data}" [] since SceneData
                for data in [SceneData::NONE, SceneData::MATERIALS | SceneData::LIGHTS] =>
                d.pass().scene_data = data;
            RAY_ONLY_FIELD "has {name}" [] from (since) for (field, name, since) in ray_only => d.set(field, 1);
            EXPOSURE_NOT_ALLOWED "exposure before tone curves" [] since Exposure before ToneCurve =>
                d.pass().exposure = Exposure::new(1.0);
            CURVE_WITHOUT_EXPOSURE "a curve alone" [] since ToneCurve => d.pass().curve = Curve::PbrNeutral;
            SOURCE_COLOR_NOT_ALLOWED "a source colour" [] since BilinearUpscale =>
                d.pass().source_color = d.add_small_color();
            VALUE_TOO_NEW "an extra technique" [] before ExtraRasterPairs =>
                d.set(F::Technique, Technique::RAY_TRACING.to_word() + 1);
            VALUE_TOO_NEW "the bilinear technique" [] before BilinearUpscale =>
                d.pass().technique = Technique::BILINEAR_UPSCALE;
            RETIRED_CONTENT "the ray technique" [] before RayQueries =>
                d.set(F::Technique, Technique::RAY_TRACING.to_word());
            EXPOSURE_NOT_ALLOWED "exposure on the masked technique" [Masked] since ToneCurve =>
                d.pass().exposure = Exposure::new(1.0);
        }
        DEPTH_PASS {
            EXPOSURE_NOT_ALLOWED "exposure" [] since Exposure => d.pass().exposure = Exposure::new(1.0);
        }
        LIT_PASS {
            VALUE_OUT_OF_RANGE "exposure just too high" [Deferred] => d.pass().exposure = Exposure::new(most.next_up());
        }
        IMAGE_PASS {
            VALUE_TOO_NEW "{technique}" [] before MetalFx
                for technique in [Technique::METALFX_SPATIAL, Technique::METALFX_SPATIAL_PERCEPTUAL] =>
                d.pass().technique = technique;
            UNKNOWN_VALUE "the technique after the last" [] => d.set(F::Technique, Technique::ALL.len() as u32);
            BAD_SCENE_DATA "scene data" [] => d.pass().scene_data = SceneData::GEOMETRY;
            EXPOSURE_NOT_ALLOWED "exposure" [] => d.pass().exposure = Exposure::new(1.0);
            RAY_ONLY_FIELD "denoising" [] since Denoising => d.pass().denoising = Denoising::Fast;
        }
        RAY_PASS {
            UNKNOWN_VALUE "{name} {word}" [Exposure] from (since)
                for (field, name, since, word) in of_rays.map(first_unknown) => d.set(field, word);
            BAD_SCENE_DATA "no geometry" [] => d.pass().scene_data = SceneData::LIGHTS;
            VALUE_OUT_OF_RANGE "one sample too many" [] since Accumulation =>
                d.pass().accumulation_samples = limits::ACCUMULATION_SAMPLES + 1;
            VALUE_OUT_OF_RANGE "exposure {value:?}" [] since Exposure for value in bad_exposures =>
                d.pass().exposure = Exposure::new(value);
            VALUE_OUT_OF_RANGE "exposure NaN" [] since Exposure => d.pass().exposure = Exposure(QUIET_NAN);
            CURVE_WITHOUT_EXPOSURE "a curve with exposure {value:?}" [Curve] for value in [0.0, -0.0] =>
                d.pass().exposure = Exposure::new(value);
            VALUE_TOO_NEW "custom traversal" [] since Traversal early Custom => {
                // An engine side branch gave this number another meaning, and the validator says so.
                (d.code, d.status) = (Some(Code::SIDE_BRANCH_LAYOUT), Code::VALUE_TOO_NEW.status());
            };
            VALUE_TOO_NEW "a hardware pipeline" [] since CustomTraversal early Pipeline;
            VALUE_TOO_NEW "compute BVH traversal" [] since Traversal early Bvh;
            SOURCE_COLOR_NOT_ALLOWED "samples" [] since BilinearUpscale early Sampling;
        }
        WORK_PASS {
            VALUE_OUT_OF_RANGE "one item too many" [] => d.pass().work_item_count = limits::RAY_ITEMS + 1;
            WORK_ITEMS_WITH_IMAGE "a camera" [] => d.pass().camera = CameraId::new(0);
            WORK_ITEMS_WITH_IMAGE "a colour" [] => d.pass().color = d.add_small_color();
            SOURCE_COLOR_NOT_ALLOWED "a source colour" [] => d.pass().source_color = d.add_small_color();
        }
    }
}

fn add_launches(list: &mut Vec<Change>) {
    let (items, side) = (limits::RAY_ITEMS, limits::RAY_ITEMS.isqrt());
    // The last has a product of zero in 32 bits.
    let too_large = [(items + 1, 1), (side, side + 1), (1 << 16, 1 << 16)];
    changes! { list, d;
        COLOR_PASS {
            RAY_ONLY_FIELD "a launch size" [] since LaunchSize => d.store(F::LaunchWidth.at(d.at), [1, 1]);
            RAY_ONLY_FIELD "a storage texture" [] since StorageTextures => {
                let pass = d.pass();
                (pass.storage_texture, pass.launch_width, pass.launch_height) = (true, 1, 1);
            };
        }
        RAY_PASS {
            BAD_LAUNCH_SIZE "launches {words:?}" [] since LaunchSize for words in [[1, 0], [0, 1]] =>
                d.store(F::LaunchWidth.at(d.at), words);
            VALUE_OUT_OF_RANGE "launches {width}x{height}" [] since LaunchSize for (width, height) in too_large =>
                (d.pass().launch_width, d.pass().launch_height) = (width, height);
        }
        STORAGE_PASS {
            BAD_LAUNCH_SIZE "the size {words:?}" [] before StorageTextureFlag for words in [[1, 0], [0, 1]] =>
                d.store(F::StorageTexture.at(d.at), words);
            BAD_LAUNCH_SIZE "a size in both places" [] since LaunchSize before StorageTextureFlag =>
                d.store(F::LaunchWidth.at(d.at), [1, 1]);
            BAD_LAUNCH_SIZE "the flag words {words:?}" [] since StorageTextureFlag for words in [[1, 1], [0, 1]] =>
                d.store(F::StorageTexture.at(d.at), words);
            UNKNOWN_VALUE "flag 2" [] since StorageTextureFlag => d.set(F::StorageTexture, 2);
            VALUE_OUT_OF_RANGE "launches {width}x{height}" [] for (width, height) in too_large =>
                (d.pass().launch_width, d.pass().launch_height) = (width, height);
        }
        WORK_PASS {
            WORK_ITEMS_WITH_IMAGE "a launch size" [] since LaunchSize =>
                (d.pass().launch_width, d.pass().launch_height) = (1, 1);
            WORK_ITEMS_WITH_IMAGE "a storage texture" [] since StorageTextures => {
                let pass = d.pass();
                (pass.storage_texture, pass.launch_width, pass.launch_height) = (true, 1, 1);
            };
        }
    }
}

fn add_names_and_textures(list: &mut Vec<Change>) {
    let not_text = [
        ("a zero byte", *b"a\0bc"),
        ("a zero byte at the end", *b"abc\0"),
        ("a stray continuation byte", *b"a\x80bc"),
        ("an overlong character", *b"a\xc0\xafb"),
        ("an overlong wide character", *b"\xe0\x9f\xbfa"),
        ("a surrogate", *b"\xed\xa0\x80a"),
        ("a character past the last", *b"\xf4\x90\x80\x80"),
        ("half a character", *b"ab\xe7\x94"),
    ];
    changes! { list, d;
        ANY_PASS {
            BAD_PASS_NAME "a name of {length} bytes" [] since PassNames
                for length in [0, limits::PASS_NAME_BYTES + 1] =>
                d.pass().name = name_of(length).into();
            BAD_PASS_NAME "a name length that overflows" [] since PassNames =>
                d.store(FieldPath::PassNameLength(d.at), [u32::MAX - 1]);
            BAD_PASS_NAME "a name with {what}" [] since PassNames for (what, text) in not_text => {
                d.pass().name = name_of(text.len()).into();
                d.store(FieldPath::PassName(d.at), [u32::from_le_bytes(text)]);
            };
            UNUSED_MANDATORY_FEATURE "an optional texture table that is empty" []
                since ShaderTextures before SampledTextures => {
                let table = ABSENT.to_le_bytes().repeat(limits::SHADER_TEXTURES * d.passes.len());
                d.edit_file(move |bytes| bytes.extend(table));
            };
        }
        COLOR_PASS {
            BAD_TEXTURE_TABLE "a shader texture" [ShaderTextures] => d.pass().shader_textures[0] = d.add_small_color();
            BAD_TEXTURE_TABLE "a sampled texture" [] since SampledTextures =>
                d.pass().sampled_textures[0] = d.add_small_color();
        }
        IMAGE_PASS {
            BAD_TEXTURE_TABLE "a sampled texture" [] since SampledTextures =>
                d.pass().sampled_textures[0] = d.pass().source_color;
        }
        TEXTURE_PASS {
            BAD_TEXTURE_TABLE "texture {slot} out of range" [] for slot in 0..limits::SHADER_TEXTURES => {
                d.pass().shader_textures = std::array::from_fn(|_| d.add_small_color());
                d.pass().shader_textures[slot] = d.next_id();
            };
            BAD_TEXTURE_TABLE "texture {slot} absent before another" [] for slot in 0..limits::SHADER_TEXTURES - 1 => {
                d.pass().shader_textures = std::array::from_fn(|_| d.add_small_color());
                d.pass().shader_textures[slot] = None;
            };
        }
        SAMPLING_PASS {
            BAD_TEXTURE_TABLE "shader textures beside a storage texture" [StorageTexture] since ShaderTextures =>
                d.pass().shader_textures[0] = d.add_small_color();
            BAD_TEXTURE_TABLE "further texture {slot} out of range" [] since SampledTextures
                for slot in 0..limits::EXTRA_SAMPLED_TEXTURES =>
                d.pass().sampled_textures[slot] = d.next_id();
            BAD_TEXTURE_TABLE "a gap among its textures" [] since SampledTextures =>
                d.pass().sampled_textures = [None, d.pass().source_color];
            BAD_TEXTURE_TABLE "further textures and no source colour" [] since SampledTextures =>
                d.pass().sampled_textures[0] = d.pass().source_color.take();
            UNUSED_MANDATORY_FEATURE "no further texture" [] since SampledTextures =>
                d.pass().sampled_textures.fill(None);
        }
    }
}
