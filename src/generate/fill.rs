//! Grows a package to a chosen size by valid means, so that an edge and the fault one past it differ in nothing else.

use super::build::{block_name, raster_pass, texture_name};
use super::draft::Draft;
use crate::diagnostic::Table;
use crate::format::{Feature, Target, Technique, UniformStages, limits};
use crate::package::{
    BindingId, CameraId, Flag, Identity, RecipeKey, StorageRecord, UniformBinding, UniformBlock, UniformField, Uniforms,
};

impl Draft<'_, '_> {
    /// Gives a table `count` records. Past the limit, those that cannot be distinct repeat.
    pub fn fill(&mut self, table: Table, count: usize) -> Option<()> {
        match table {
            Table::Resources => (self.resources.len()..count).for_each(|_| _ = self.add_small_color()),
            Table::Cameras => (self.cameras.len()..count).for_each(|_| self.add_view(Technique::COLOR_AND_DEPTH, true)),
            Table::Passes => {
                self.at = 0;
                self.passes.first_mut()?.allows_repeated_coverage = Flag::YES;
                (self.passes.len()..count).for_each(|_| self.repeat_pass());
            }
            Table::UniformValues => self.uniforms.value_count = count as u32,
            Table::UniformBindings => self.fill_bindings(count),
            Table::UniformBlocks => {
                self.fill_bindings(limits::UNIFORM_BINDINGS);
                resize_with_last(&mut self.uniforms.blocks, count)?;
            }
            Table::UniformFields => {
                self.fill_bindings(limits::UNIFORM_BINDINGS);
                (self.uniforms.fields.len()..count).try_for_each(|_| self.split_field())?;
            }
            Table::Stages => resize_with_last(&mut self.stages, count)?,
            Table::Storage => {
                let record = |slot| StorageRecord { slot, stride: 4, ..StorageRecord::default() };
                self.storage = (*limits::STORAGE_SLOTS.start()..).take(count).map(record).collect();
            }
            Table::RecipeKeys => {
                let keys =
                    |technique| Target::ALL.map(|target| RecipeKey { technique, target, key: Identity::default() });
                self.recipe_keys = Technique::ALL.into_iter().flat_map(keys).collect();
                resize_with_last(&mut self.recipe_keys, count)?;
            }
        }
        Some(())
    }

    /// Starts the frame with a pass on images of its own, for a new camera or for the first.
    fn add_view(&mut self, technique: Technique, has_own_camera: bool) {
        let color = self.add_small_color();
        let depth = self.add_depth(color);
        let camera = if has_own_camera { self.add_camera(color) } else { CameraId::new(0) };
        self.insert_pass(0, raster_pass(technique, camera, color, depth));
        self.add_pair(technique);
    }

    /// Adds passes until `count` techniques are in use.
    pub fn fill_techniques(&mut self, count: usize) {
        let is_used = |technique: &Technique| self.passes.iter().any(|pass| pass.technique == *technique);
        let (used, mut free): (Vec<_>, Vec<_>) =
            Technique::ALL.into_iter().filter(|it| !it.is_image()).partition(is_used);
        free.retain(|technique| technique.feature() == Feature::ExtraRasterPairs);
        self.dice.shuffle(&mut free);
        free.into_iter().take(count.saturating_sub(used.len())).for_each(|technique| self.add_view(technique, false));
    }

    /// Repeats the pass at hand until it is the last of `count` ray passes.
    pub fn fill_ray_passes(&mut self, count: usize) {
        let so_far = self.ray_passes().filter(|(index, _)| *index <= self.at).count();
        (so_far..count).for_each(|_| self.repeat_pass());
    }

    fn fill_bindings(&mut self, count: usize) {
        let can_bind = |technique: &Technique| {
            let is_borrowed = *technique == Technique::COLOR_AND_DEPTH && self.has_ray_pass();
            technique.family().is_some() && !is_borrowed && self.passes.iter().any(|pass| pass.technique == *technique)
        };
        let slots = |technique| (0..limits::UNIFORM_SLOTS).map(move |slot| (technique, slot));
        let slots: Vec<_> = Technique::ALL.into_iter().filter(can_bind).flat_map(slots).take(count).collect();
        self.bind_vectors(&slots);
    }

    /// Replaces the uniforms with one vector that is bound at each of these slots, on as many targets as fit.
    pub fn bind_vectors(&mut self, slots: &[(Technique, u32)]) {
        let (stages, value_count) = (UniformStages::Both, 4);
        let binding = |&(technique, slot)| UniformBinding { technique, slot, stages, value_offset: 0, value_count };
        let on =
            |target| (0..slots.len() as u32).map(move |id| UniformBlock { binding: BindingId(id), target, size: 16 });
        let blocks: Vec<_> = Target::ALL.into_iter().flat_map(on).take(limits::UNIFORM_BLOCKS).collect();
        let field = |&UniformBlock { binding, target, .. }| UniformField {
            binding,
            target,
            components: value_count,
            ..UniformField::default()
        };
        let (bindings, fields) = (slots.iter().map(binding).collect(), blocks.iter().map(field).collect());
        self.uniforms = Uniforms { value_count, bindings, blocks, fields };
    }

    /// Takes the first float of a vector into a field of its own.
    fn split_field(&mut self) -> Option<()> {
        let fields = &mut self.uniforms.fields;
        let index = fields.iter().position(|field| field.components > 1)?;
        let (float, rest) = (UniformField { components: 1, ..fields[index].clone() }, &mut fields[index]);
        rest.components -= 1;
        rest.value_offset += 1;
        rest.byte_offset += 4;
        fields.insert(index, float);
        Some(())
    }

    /// Gives the stage at hand these block slots and texture slots, and no others.
    pub fn fill_names(&mut self, blocks: impl IntoIterator<Item = u32>, textures: impl IntoIterator<Item = u32>) {
        self.shader().block_names = blocks.into_iter().map(block_name).collect();
        self.shader().textures = textures.into_iter().map(|slot| texture_name(slot, None)).collect();
        self.recompile();
    }

    /// Pads the text of the stage at hand with spaces.
    pub fn fill_artifact(&mut self, bytes: usize) {
        // Spaces are copied in blocks, which a build without optimization does not do for `resize`.
        let missing = bytes.saturating_sub(self.shader().artifact.len());
        self.shader().artifact.to_mut().extend_from_slice(&b" ".repeat(missing));
    }

    /// Adds and pads text shaders until the file has this size, a whole number of words.
    pub fn fill_file(&mut self, bytes: usize) -> Option<()> {
        Technique::ALL.into_iter().take_while(|technique| !technique.is_ray()).for_each(|it| self.add_pair(it));
        for index in 0..self.stages.len() {
            self.at = index;
            if self.shader().target.is_text() {
                let room = bytes.checked_sub(self.encoded_len())? + self.shader().artifact.len().next_multiple_of(4);
                self.fill_artifact(room.min(limits::ARTIFACT_BYTES));
            }
        }
        (self.encoded_len() == bytes).then_some(())
    }
}

fn resize_with_last<T: Clone>(records: &mut Vec<T>, count: usize) -> Option<()> {
    records.resize(count, records.last()?.clone());
    Some(())
}
