//! A package while it is built or changed, and the edits that its bytes get once it is written.

use std::borrow::Cow;
use std::ops::{Deref, DerefMut, Range};

use super::dice::Dice;
use super::rewrite::{buffer, pixel};
use super::shader;
use crate::codec::Layout;
use crate::diagnostic::{Code, FieldPath, TableField};
use crate::format::{Feature, ResourceKind, Role, Status, Target, Technique};
use crate::package::{
    Camera, CameraId, Field, Flag, Package, Pass, PassField, Record, Resource, ResourceId, Stage, StorageRecord,
    UniformBinding, UniformBlock, UniformField,
};

/// A resource index as records hold it.
pub(super) type Id = Option<ResourceId>;

type ByteEdit = Box<dyn FnOnce(&mut Vec<u8>, Range<usize>)>;

pub(super) struct Draft<'p, 'd> {
    pub package: Package<'p>,
    pub dice: Dice<'d>,
    /// The index of the record that a change works on.
    pub at: usize,
    /// Whether the package came from elsewhere, so that a change cannot count on what its records are.
    pub is_foreign: bool,
    /// For a fault whose code or status depends on the version.
    pub code: Option<Code>,
    pub status: Option<Status>,
    /// Each with the field whose bytes it is told of, or none for the whole file.
    byte_edits: Vec<(Option<FieldPath>, ByteEdit)>,
}

impl<'p> Deref for Draft<'p, '_> {
    type Target = Package<'p>;

    fn deref(&self) -> &Package<'p> {
        &self.package
    }
}

impl DerefMut for Draft<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.package
    }
}

impl<'p, 'd> Draft<'p, 'd> {
    pub fn new(package: Package<'p>, dice: Dice<'d>) -> Self {
        Self { package, dice, at: 0, is_foreign: false, code: None, status: None, byte_edits: Vec::new() }
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.version.has(feature)
    }

    // Each of these is the record at hand, for a change whose site is in that table.

    pub fn pass(&mut self) -> &mut Pass<'p> {
        &mut self.package.passes[self.at]
    }

    pub fn shader(&mut self) -> &mut Stage<'p> {
        &mut self.package.stages[self.at]
    }

    pub fn binding(&mut self) -> &mut UniformBinding {
        &mut self.package.uniforms.bindings[self.at]
    }

    pub fn block(&mut self) -> &mut UniformBlock {
        &mut self.package.uniforms.blocks[self.at]
    }

    pub fn field(&mut self) -> &mut UniformField {
        &mut self.package.uniforms.fields[self.at]
    }

    pub fn storage_record(&mut self) -> &mut StorageRecord {
        &mut self.package.storage[self.at]
    }

    pub fn resource_mut(&mut self, id: Id) -> Option<&mut Resource> {
        self.resources.get_mut(id?.index())
    }

    /// The first index that names no resource.
    pub fn next_id(&self) -> Id {
        ResourceId::new(self.resources.len())
    }

    /// Adds a resource that backs itself.
    pub fn add_resource(&mut self, resource: Resource) -> Id {
        let backing = self.next_id();
        self.resources.push(Resource { backing, ..resource });
        backing
    }

    /// Adds a private colour of this one's size.
    pub fn add_color(&mut self, like: &Resource) -> Id {
        let (kind, is_surface, is_exported) = (ResourceKind::Color, Flag::NO, Flag::NO);
        self.add_resource(Resource { kind, is_surface, is_exported, ..like.clone() })
    }

    pub fn add_small_color(&mut self) -> Id {
        self.add_resource(pixel())
    }

    /// Adds the depth that goes with a colour.
    pub fn add_depth(&mut self, backing: Id) -> Id {
        let (id, color) = (self.next_id(), self.resource(backing)?.clone());
        self.resources.push(Resource { kind: ResourceKind::Depth, backing, is_exported: Flag::NO, ..color });
        id
    }

    pub fn add_buffer(&mut self, bytes: u32) -> Id {
        self.add_resource(Resource { width: bytes, ..buffer() })
    }

    /// Adds a camera, and exports its target unless that is the surface.
    pub fn add_camera(&mut self, target: Id) -> Option<CameraId> {
        if let Some(resource) = self.resource_mut(target).filter(|resource| !resource.is_output()) {
            resource.is_exported = Flag::YES;
        }
        self.cameras.push(Camera { target });
        CameraId::new(self.cameras.len() - 1)
    }

    /// Puts a pass at `index`, with a name of its own if the version has names.
    pub fn insert_pass(&mut self, index: usize, mut pass: Pass<'p>) {
        const STEMS: [&str; 6] = ["", "p", "Main/", "Shadow/", "Bild/größe ", "描画 🎨"];
        if self.has(Feature::PassNames) {
            let letter = char::from(b'a' + (self.passes.len() % 26) as u8);
            pass.name = [self.dice.pick(&STEMS), letter.encode_utf8(&mut [0])].concat().into();
        }
        self.passes.insert(index, pass);
    }

    pub fn add_pass(&mut self, pass: Pass<'p>) {
        self.insert_pass(self.passes.len(), pass);
    }

    pub fn add_stage(&mut self, role: Role, target: Target) {
        self.stages.push(compiled(Stage::new(role, target, entry_on(target, "rgEntry"), &[][..])));
    }

    /// Adds each role that the package lacks, on every target that it has.
    pub fn add_roles(&mut self, roles: impl IntoIterator<Item = Role>) {
        let coverage = self.coverage();
        for role in roles.into_iter().filter(|role| !coverage.has(*role)) {
            coverage.carried().iter().for_each(|target| self.add_stage(role, target));
        }
    }

    pub fn add_pair(&mut self, technique: Technique) {
        self.add_roles(technique.roles().into_iter().flatten());
    }

    pub fn remove_roles(&mut self, roles: &[Role]) {
        self.stages.retain(|stage| !roles.contains(&stage.role));
        self.fill_implied();
    }

    /// Makes the artifact of the stage at hand agree with its record again.
    pub fn recompile(&mut self) {
        self.shader().artifact = shader::artifact(self.shader()).into();
    }

    /// Gives ray passes the values that an older version derives from the kernel's form.
    pub fn fill_implied(&mut self) {
        for field in [PassField::AccumulationSamples, PassField::Exposure] {
            if !self.has(field.info().feature) {
                let coverage = self.coverage();
                for pass in &mut self.passes {
                    pass.set_word(field, coverage.implied_word(pass, field));
                }
            }
        }
    }

    /// Edits the written file, given where a field lies in it. Edits that move bytes must come last.
    pub fn edit_field(&mut self, field: impl Into<FieldPath>, edit: impl FnOnce(&mut Vec<u8>, Range<usize>) + 'static) {
        self.byte_edits.push((Some(field.into()), Box::new(edit)));
    }

    pub fn edit_file(&mut self, edit: impl FnOnce(&mut Vec<u8>) + 'static) {
        self.byte_edits.push((None, Box::new(|bytes, _| edit(bytes))));
    }

    /// Overwrites words from the start of a field on, with values that the model may have no way to hold.
    pub fn store<const N: usize>(&mut self, field: impl Into<FieldPath>, words: [u32; N]) {
        self.edit_field(field, move |bytes, field| {
            let stored = words.iter().flat_map(|word| word.to_le_bytes());
            bytes[field.start..].iter_mut().zip(stored).for_each(|(byte, new)| *byte = new);
        });
    }

    /// Overwrites a field of the record at hand.
    pub fn set(&mut self, field: impl TableField, word: u32) {
        self.store(field.at(self.at), [word]);
    }

    /// The file, unless the version has no place for a value or for an edited field.
    pub fn write(self) -> Option<Vec<u8>> {
        let mut bytes = self.package.to_bytes_unchecked().ok()?;
        let layout = self.byte_edits.iter().any(|(field, _)| field.is_some()).then(|| Layout::of(&bytes));
        let place = |field: Option<FieldPath>| match field.zip(layout.as_ref()) {
            Some((field, layout)) => layout.find(field).map(|span| span.range.clone()),
            None => Some(0..0),
        };
        let places: Vec<_> = self.byte_edits.iter().map(|(field, _)| place(*field)).collect::<Option<_>>()?;
        self.byte_edits.into_iter().zip(places).for_each(|((_, edit), place)| edit(&mut bytes, place));
        Some(bytes)
    }
}

/// GLSL has no choice of entry name.
pub(super) fn entry_on(target: Target, wanted: &'static str) -> &'static str {
    if target == Target::GlslEs { "main" } else { wanted }
}

/// The stage with an artifact that agrees with its record.
pub(super) fn compiled(stage: Stage<'_>) -> Stage<'_> {
    Stage { artifact: Cow::Owned(shader::artifact(&stage)), ..stage }
}
