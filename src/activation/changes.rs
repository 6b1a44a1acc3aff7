//! What a reload changes in the plan.

use crate::convert::crossed_contracts;
use crate::diagnostic::{FieldPath, PackageField, Table, TableField};
use crate::format::{Feature, Word, WordKind};
use crate::package::{Field, Package, Pass, Record, ResourceId};

/// One way in which a package's plan differs from the active one's.
#[derive(Debug, Clone, Copy)]
pub enum Change {
    /// A field has another value.
    Field {
        /// The field, in the new package.
        path: FieldPath,
        /// How to show its words.
        kind: WordKind,
        /// The active package's word.
        old: u32,
        /// The new package's word.
        new: u32,
    },
    /// The new package has this record, and the active one does not.
    Added(Table, usize),
    /// The active package has this record, and the new one does not.
    Removed(Table, usize),
    /// The two versions lie on either side of this change in what the engine expects of the shaders.
    Contract(Feature),
}

pub(super) fn between(old: &Package<'_>, new: &Package<'_>) -> Vec<Change> {
    let mut changes = Changes(Vec::new());
    changes.table(&old.resources, &new.resources);
    changes.table(&old.cameras, &new.cameras);
    changes.passes(&old.passes, &new.passes);
    changes.table(&old.storage, &new.storage);
    changes.word(PackageField::RecordStride.into(), old.shared_record.stride, new.shared_record.stride);
    changes.word(PackageField::ReaderMask.into(), old.shared_record.reader_mask, new.shared_record.reader_mask);
    changes.word(PackageField::SceneFlags.into(), old.scene_flags, new.scene_flags);
    if old.version != new.version {
        changes.0.extend(crossed_contracts(new, old.version).into_iter().map(Change::Contract));
    }
    changes.0
}

struct Changes(Vec<Change>);

impl Changes {
    fn word<W: Word>(&mut self, path: FieldPath, old: W, new: W) {
        self.field(path, W::KIND, old.to_word(), new.to_word());
    }

    fn field(&mut self, path: FieldPath, kind: WordKind, old: u32, new: u32) {
        if old != new {
            self.0.push(Change::Field { path, kind, old, new });
        }
    }

    fn record<R: Record<Field: TableField>>(&mut self, index: usize, old: &R, new: &R) {
        let (old, new) = (old.to_words(), new.to_words());
        for field in R::Field::ALL {
            let info = field.info();
            self.field(field.at(index), info.kind, old.as_ref()[info.position], new.as_ref()[info.position]);
        }
    }

    fn table<R: Record<Field: TableField>>(&mut self, old: &[R], new: &[R]) {
        old.iter().zip(new).enumerate().for_each(|(index, (old, new))| self.record(index, old, new));
        self.0.extend((old.len()..new.len()).map(|index| Change::Added(R::Field::TABLE, index)));
        self.0.extend((new.len()..old.len()).map(|index| Change::Removed(R::Field::TABLE, index)));
    }

    /// Passes are matched by name and in order, so that one more pass does not show as a change in every later one.
    fn passes(&mut self, old: &[Pass<'_>], new: &[Pass<'_>]) {
        let mut next_old = 0;
        for (index, pass) in new.iter().enumerate() {
            let Some(at) = (next_old..old.len()).find(|at| old[*at].name == pass.name) else {
                self.0.push(Change::Added(Table::Passes, index));
                continue;
            };
            self.0.extend((next_old..at).map(|gone| Change::Removed(Table::Passes, gone)));
            next_old = at + 1;
            self.record(index, &old[at], pass);
            self.textures(
                |slot| FieldPath::ShaderTexture(index, slot),
                &old[at].shader_textures,
                &pass.shader_textures,
            );
            self.textures(
                |slot| FieldPath::SampledTexture(index, slot),
                &old[at].sampled_textures,
                &pass.sampled_textures,
            );
        }
        self.0.extend((next_old..old.len()).map(|gone| Change::Removed(Table::Passes, gone)));
    }

    fn textures(&mut self, path: impl Fn(usize) -> FieldPath, old: &[Option<ResourceId>], new: &[Option<ResourceId>]) {
        old.iter().zip(new).enumerate().for_each(|(slot, (old, new))| self.word(path(slot), *old, *new));
    }
}
