//! Values that a version has no place for.

use std::fmt;

use crate::diagnostic::{FieldPath, PackageField, StageField, Table, TableField};
use crate::format::{Feature, SceneFlags, Version};
use crate::package::{Field, Package, Pass, PassField, Record, Stage};

/// A value that writing in some version would drop.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Misfit {
    /// The field.
    pub field: FieldPath,
    /// The feature that stores it, or `None` if no version does.
    pub needs: Option<Feature>,
    /// Its value.
    pub found: String,
    /// What a reader would take it to be.
    pub implied: String,
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.field, self.found)?;
        match self.needs {
            Some(feature) => write!(f, " (needs version {})", feature.since()),
            None => write!(f, " (must be {} in every version)", self.implied),
        }
    }
}

impl Package<'_> {
    /// Every value that `version` does not store and that differs from what it implies.
    ///
    /// A stored word whose value is too new for `version`, such as a later technique, is not among them.
    pub fn misfits(&self, version: Version) -> Vec<Misfit> {
        let mut list = Misfits { version, found: Vec::new() };
        let coverage = self.coverage();
        for (index, resource) in self.resources.iter().enumerate() {
            list.record(index, resource, |field| Some(field.info().implied));
        }
        for (index, pass) in self.passes.iter().enumerate() {
            list.record(index, pass, |field| match field {
                // A storage texture's launch size came with it, and had to be there until the flag came.
                PassField::LaunchWidth | PassField::LaunchHeight if pass.storage_texture => None,
                PassField::StorageTexture if pass.launch_size().is_none() => None,
                _ => Some(coverage.implied_word(pass, field)),
            });
            list.beside_pass(index, pass);
        }
        self.stages.iter().enumerate().for_each(|(index, stage)| list.stage(index, stage));
        list.compare(Feature::SharedRecord, PackageField::RecordStride, self.shared_record.stride, 0);
        list.compare(Feature::RecordReaders, PackageField::ReaderMask, self.shared_record.reader_mask, 0);
        list.compare(Feature::StorageRecords, FieldPath::Count(Table::Storage), self.storage.len(), 0);
        list.compare(Feature::SceneFlags, PackageField::SceneFlags, self.scene_flags, SceneFlags::NONE);
        for (program, count) in self.warm_up.into_iter().enumerate() {
            list.compare(Feature::WarmUp, PackageField::WarmUp(program), count, 0);
        }
        list.compare(Feature::RecipeKeys, FieldPath::Count(Table::RecipeKeys), self.recipe_keys.len(), 0);
        list.found
    }
}

struct Misfits {
    version: Version,
    found: Vec<Misfit>,
}

impl Misfits {
    #[cold]
    fn add(&mut self, needs: Option<Feature>, field: FieldPath, found: impl fmt::Display, implied: impl fmt::Display) {
        self.found.push(Misfit { field, needs, found: found.to_string(), implied: implied.to_string() });
    }

    fn compare<T: PartialEq + fmt::Display>(
        &mut self,
        feature: Feature,
        field: impl Into<FieldPath>,
        value: T,
        implied: T,
    ) {
        if !self.version.has(feature) && value != implied {
            self.add(Some(feature), field.into(), value, implied);
        }
    }

    /// `implied` gives `None` for a field that the version stores elsewhere.
    fn record<R: Record<Field: TableField>>(
        &mut self,
        index: usize,
        record: &R,
        implied: impl Fn(R::Field) -> Option<u32>,
    ) {
        let version = self.version;
        for &field in R::Field::ALL.iter().filter(|field| !version.has(field.info().feature)) {
            if let Some(implied) = implied(field).filter(|implied| *implied != record.word(field)) {
                let info = field.info();
                self.add(Some(info.feature), field.at(index), record.show(field), info.kind.show(implied));
            }
        }
    }

    fn beside_pass(&mut self, index: usize, pass: &Pass<'_>) {
        if pass.storage_texture && pass.launch_size().is_none() && !self.version.has(Feature::StorageTextureFlag) {
            let path = PassField::StorageTexture.at(index);
            self.add(Some(Feature::StorageTextureFlag), path, "true, with no launch size", false);
        }
        if !self.version.has(Feature::PassNames) && pass.has_own_name() {
            let (name, fallback) = (format!("{:?}", pass.name), format!("{:?}", Pass::FALLBACK_NAME));
            self.add(Some(Feature::PassNames), FieldPath::PassName(index), name, fallback);
        }
        let mut table = |feature, path: fn(usize, usize) -> FieldPath, row: &[Option<_>]| {
            for (slot, id) in row.iter().enumerate() {
                if let Some(id) = id.filter(|_| !self.version.has(feature)) {
                    self.add(Some(feature), path(index, slot), id, "absent");
                }
            }
        };
        table(Feature::ShaderTextures, FieldPath::ShaderTexture, &pass.shader_textures);
        table(Feature::SampledTextures, FieldPath::SampledTexture, &pass.sampled_textures);
    }

    fn stage(&mut self, index: usize, stage: &Stage<'_>) {
        let path = StageField::Workgroup.at(index);
        match (stage.role.workgroup_feature(), stage.workgroup) {
            (Some(feature), Some(workgroup)) => self.compare(feature, path, workgroup, Stage::IMPLIED_WORKGROUP),
            (Some(_), None) => self.add(None, path, "absent", "present on a kernel"),
            (None, Some(workgroup)) => self.add(None, path, workgroup, "absent outside a kernel"),
            (None, None) => {}
        }
        if !stage.role.is_lighting() && !stage.textures.is_empty() {
            self.add(None, StageField::TextureCount.at(index), stage.textures.len(), "0 outside a lighting stage");
        }
    }
}
