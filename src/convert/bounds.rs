//! What a later version asks of a package, and no option can supply: the reasons not to go up.

use crate::diagnostic::{Code, Diagnostic, FieldPath, Labels, PackageField, StageField, Table, TableField};
use crate::format::{Feature, Role, Version, VertexInputs, limits};
use crate::package::Package;

/// The facts about a package that later versions have demands on.
pub(super) struct Bounds {
    retired_vertex: Option<usize>,
    lacks_opaque_stage: bool,
    has_record_readers: bool,
    has_sampled_textures: bool,
}

/// One demand that is not met.
pub(super) enum Miss {
    RetiredVertex(usize),
    OpaqueStage,
    Mandatory(Feature),
    Size(usize),
}

impl Bounds {
    pub fn of(package: &Package<'_>) -> Self {
        let coverage = package.coverage();
        Self {
            retired_vertex: package.stages.iter().position(|stage| stage.inputs == VertexInputs::RetiredImage),
            lacks_opaque_stage: coverage.is_deferred() && !coverage.has(Role::DEFERRED_OPAQUE_GBUFFER_FRAGMENT),
            has_record_readers: package.shared_record.reader_mask != 0,
            has_sampled_textures: package.passes.iter().any(|pass| pass.sampled_textures.iter().any(Option::is_some)),
        }
    }

    pub fn missed(&self, target: Version) -> impl Iterator<Item = Miss> + use<> {
        let vertex = self.retired_vertex.filter(|_| !VertexInputs::RetiredImage.exists_in(target));
        let opaque = self.lacks_opaque_stage && target.has(Feature::DeferredOpaque);
        let unused = target.mandatory_feature().filter(|feature| match feature {
            Feature::RecordReaders => !self.has_record_readers,
            Feature::SampledTextures => !self.has_sampled_textures,
            _ => true,
        });
        [vertex.map(Miss::RetiredVertex), opaque.then_some(Miss::OpaqueStage), unused.map(Miss::Mandatory)]
            .into_iter()
            .flatten()
    }
}

/// Later versions store more words, which can take a full package over the limit.
pub(super) fn oversize(result: &Package<'_>) -> Option<Miss> {
    Some(result.encoded_len()).filter(|length| *length > limits::FILE_BYTES).map(Miss::Size)
}

impl Miss {
    pub fn refused(&self, package: &Package<'_>, target: Version) -> Diagnostic {
        let cook_again = format_args!("cook again with an engine of format {target}");
        match *self {
            Self::RetiredVertex(index) => {
                let (since, stage) = (Feature::OneInputImageVertex.since(), Labels::new(package, &[]).stage(index));
                let message = format_args!("from version {since}, {stage} takes one input");
                let fault = Code::NEEDS_OTHER_SHADERS.at(StageField::InputCount.at(index), message, "2 inputs");
                fault.expecting("1 input").with_help(cook_again)
            }
            Self::OpaqueStage => {
                let (since, role) = (Feature::DeferredOpaque.since(), Role::DEFERRED_OPAQUE_GBUFFER_FRAGMENT);
                let message = format_args!("from version {since}, a deferred package needs {role} stages");
                let fault = Code::NEEDS_OTHER_SHADERS.at(FieldPath::Count(Table::Stages), message, "none");
                fault.expecting("one on each deferred target").with_help(cook_again)
            }
            Self::Mandatory(feature) => {
                let message = format_args!("version {target} is only for packages with {}", feature.summary());
                Code::VERSION_NEEDS_FEATURE.at(PackageField::Version, message, "a package without them")
            }
            Self::Size(length) => {
                let message = format_args!("in version {target} the file would be over 16 MiB");
                Code::RESULT_TOO_LARGE.at(PackageField::Version, message, format_args!("{length} bytes"))
            }
        }
    }
}
