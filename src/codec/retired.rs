//! Retired content in a package that has been parsed.

use crate::diagnostic::{FieldPath, StageField, TableField};
use crate::format::{Retired, VertexInputs};
use crate::package::{Package, PassField};

impl Package<'_> {
    /// The first content that today's engine would stop at, and its field.
    pub(crate) fn first_retired(&self) -> Option<(Retired, FieldPath)> {
        let in_stage = self.stages.iter().enumerate().find_map(|(index, stage)| {
            let by_role = stage.role.retired_in(self.version).map(|retired| (retired, StageField::Role.at(index)));
            let by_inputs = (Retired::TwoInputImageVertex, StageField::InputCount.at(index));
            by_role.or((stage.inputs == VertexInputs::RetiredImage).then_some(by_inputs))
        });
        let early_ray_pass = self.ray_passes().find(|(_, pass)| !self.version.has(pass.technique.feature()));
        in_stage.or(early_ray_pass.map(|(index, _)| (Retired::SoftwareRays, PassField::Technique.at(index))))
    }
}
