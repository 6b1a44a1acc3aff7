//! The run of ray passes: those that prepare buffers and textures, then the one that draws the picture.

use super::{Builder, Picture, raster_pass};
use crate::format::{Curve, Denoising, Feature, Load, SceneFlags, Store, Technique, Traversal, limits};
use crate::generate::draft::Id;
use crate::generate::parts::Part;
use crate::package::{CameraId, Flag, Pass, RayProgram, Resource, StorageRecord};

/// A ray pass that clears and stores its colour.
pub(in crate::generate) fn ray_pass(camera: Option<CameraId>, color: Id) -> Pass<'static> {
    let (technique, depth_load, depth_store) = (Technique::RAY_TRACING, Load::Discard, Store::Discard);
    Pass { technique, camera, color, depth_load, depth_store, ..Pass::default() }
}

fn without_color(pass: Pass<'static>) -> Pass<'static> {
    Pass { color: None, color_load: Load::Discard, color_store: Store::Discard, ..pass }
}

impl Builder<'_> {
    pub(super) fn ray_run(&mut self, picture: &Picture) {
        let image = self.draft.resource(picture.color).cloned().unwrap_or_default();
        let shared = self.shared_fields(picture, &image);
        let first = self.draft.passes.len();
        if self.has(Part::WorkItems) {
            let work_item_count = self.draft.dice.toward_ends(1, limits::RAY_ITEMS);
            self.draft.add_pass(Pass { camera: None, work_item_count, ..without_color(shared.clone()) });
        }
        let [source_color, second, third] = self.textures_to_sample(&shared, &image);
        // The shared record needs a pass to write it, and with readers that pass is the only place for a pipeline.
        let pipeline_writes = self.has(Part::Pipeline) && self.has(Part::Readers);
        if pipeline_writes || (self.draft.shared_record.stride != 0 && self.draft.passes.len() == first) {
            let traversal = if pipeline_writes { Traversal::HardwarePipeline } else { shared.traversal };
            self.draft.add_pass(Pass { traversal, ..shared.clone() });
        }

        let mut pass = Pass { source_color, sampled_textures: [second, third], ..shared };
        if self.has(Part::Pipeline) && !pipeline_writes {
            pass.traversal = Traversal::HardwarePipeline;
        }
        if self.has(Part::Buffers) || self.has(Part::Readers) {
            let programs =
                if self.draft.has(Feature::TwelveRayPasses) { limits::RAY_PROGRAMS } else { limits::EARLY_RAY_PASSES };
            pass.ray_program = RayProgram(self.draft.dice.toward_ends(1, programs as u32 - 1));
        }
        if self.has(Part::Readers) {
            self.draft.shared_record.reader_mask = 1 << pass.ray_program.0;
        }
        if self.has(Part::Launch) {
            (pass.launch_width, pass.launch_height) = (image.width, image.height);
        }
        self.post_process(&mut pass);
        self.draft.add_pass(pass);
        self.kernel_bindings();
    }

    /// A pass with what all of the run have in common.
    fn shared_fields(&mut self, picture: &Picture, image: &Resource) -> Pass<'static> {
        let mut pass = Pass { scene_data: self.scene_data(), ..ray_pass(picture.camera, picture.color) };
        let traversals = [
            (Part::TriangleLoop, Traversal::TriangleLoop),
            (Part::Custom, Traversal::Custom),
            (Part::Bvh, Traversal::ComputeBvh),
        ];
        pass.traversal = traversals.into_iter().find(|(part, _)| self.has(*part)).map_or(pass.traversal, |(_, it)| it);
        if self.has(Part::Buffers) {
            pass.buffer0 = self.buffer(self.has(Part::PixelBuffer));
        }
        if self.has(Part::NativeRecord) || self.has(Part::Readers) {
            pass.buffer1 = self.buffer(false);
            let bytes = self.draft.resource(pass.buffer1).map_or(4, |buffer| buffer.width);
            self.draft.shared_record.stride = 4 * self.draft.dice.toward_ends(1, bytes / 4);
        } else if self.has(Part::Buffers) && self.draft.dice.one_in(2) {
            pass.buffer1 = self.buffer(false);
        }
        if self.has(Part::Visibility) {
            pass.visibility = self.draft.add_color(image);
            pass.visibility_depth = self.draft.add_depth(pass.visibility);
            let producer = raster_pass(Technique::COLOR_AND_DEPTH, pass.camera, pass.visibility, pass.visibility_depth);
            self.draft.add_pass(Pass { allows_repeated_coverage: Flag::YES, ..producer });
        }
        pass
    }

    fn buffer(&mut self, is_per_pixel: bool) -> Id {
        let unit = limits::BUFFER_ALIGNMENT;
        let bytes = unit * self.draft.dice.toward_ends(1, limits::BUFFER_BYTES / unit);
        let (id, bytes_per_pixel) = (self.draft.add_buffer(bytes), unit * self.draft.dice.between(1, 8));
        if let Some(buffer) = self.draft.resource_mut(id).filter(|_| is_per_pixel) {
            (buffer.view_numerator, buffer.bytes_per_pixel) = (1, bytes_per_pixel);
        }
        id
    }

    /// Adds the passes that write what the last one samples.
    fn textures_to_sample(&mut self, shared: &Pass<'static>, image: &Resource) -> [Id; 3] {
        let mut textures = [None; 3];
        let count = match self.has(Part::SeveralSampled) {
            true => self.draft.dice.between(2, 3) as usize,
            false => self.has(Part::Sampling).into(),
        };
        for (index, texture) in textures.iter_mut().enumerate().take(count) {
            *texture = self.draft.add_color(image);
            let mut pass = Pass { color: *texture, ..shared.clone() };
            if index == 0 {
                pass = self.write_directly(pass, image);
            }
            self.draft.add_pass(pass);
        }
        textures
    }

    /// Turns a pass into one that writes a storage texture or shader textures, if those are wanted.
    fn write_directly(&mut self, mut pass: Pass<'static>, image: &Resource) -> Pass<'static> {
        if (self.has(Part::StorageTexture) && !self.has(Part::UnsizedStorage)) || self.has(Part::TextureOnly) {
            pass.launch_width = self.draft.dice.toward_ends(1, image.width);
            pass.launch_height = self.draft.dice.toward_ends(1, image.height);
        }
        if self.has(Part::StorageTexture) {
            (pass.storage_texture, pass.color_load) = (true, Load::Load);
        } else if self.has(Part::ShaderTextures) {
            for slot in 0..=self.draft.dice.index(limits::SHADER_TEXTURES) {
                let replaces_color = slot == 0 && self.has(Part::TextureOnly);
                pass.shader_textures[slot] = if replaces_color { pass.color } else { self.draft.add_color(image) };
            }
        }
        if self.has(Part::TextureOnly) { without_color(pass) } else { pass }
    }

    fn post_process(&mut self, pass: &mut Pass<'_>) {
        if self.has(Part::Accumulation) {
            pass.accumulation_samples = self.draft.dice.toward_ends(1, limits::ACCUMULATION_SAMPLES - 1);
        }
        if self.has(Part::Exposure) {
            pass.exposure = self.exposure();
        }
        if self.has(Part::Curve) {
            pass.curve = Curve::PbrNeutral;
        }
        if self.has(Part::Denoising) {
            pass.denoising = self.draft.dice.pick(&[Denoising::Fast, Denoising::Balanced, Denoising::High]);
        }
    }

    fn kernel_bindings(&mut self) {
        let flags = [
            (Part::LtcTable, SceneFlags::LTC_TABLE),
            (Part::FailureSummary, SceneFlags::FAILURE_SUMMARY),
            (Part::Transformer, SceneFlags::LIGHT_TRANSFORMER),
            (Part::Sky, SceneFlags::ATMOSPHERE_SKY),
            (Part::Aerial, SceneFlags::AERIAL_PERSPECTIVE),
        ];
        let wanted = flags.into_iter().filter(|(part, _)| self.has(*part));
        self.draft.scene_flags = wanted.fold(SceneFlags::NONE, |all, (_, flag)| all | flag);
        if !self.has(Part::Storage) {
            return;
        }
        let (low, high) = limits::STORAGE_SLOTS.into_inner();
        let (first, last) = self.draft.dice.pick(&[(low, low), (high, high), (low, high)]);
        for slot in first..=last {
            let dice = &mut self.draft.dice;
            let (stride, count) =
                (4 * dice.toward_ends(1, limits::ELEMENT_BYTES / 4), dice.toward_ends(0, limits::RAY_ITEMS));
            let record = StorageRecord { slot, stride, count, is_read_only: dice.one_in(2) };
            self.draft.storage.push(record);
        }
    }
}
