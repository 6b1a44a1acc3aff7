//! Values that need a later version than the target: the reasons not to go down.

use std::fmt::Display;

use crate::codec::Misfit;
use crate::diagnostic::{Code, Diagnostic, FieldPath, Labels, PackageField, StageField, Table, TableField};
use crate::format::{Feature, Retired, Role, Version, VertexInputs, Word};
use crate::package::{Exposure, Package, Pass, PassField, ResourceField, ResourceId, UniformBindingField};

/// One value that the target version cannot hold.
pub(super) struct Need {
    field: FieldPath,
    /// `None` for a hand-built value that no version holds.
    feature: Option<Feature>,
    found: String,
    /// What the target implies, if it does not store the field at all.
    implied: Option<String>,
    spare: Option<Spare>,
}

/// A value that the picture does not depend on.
#[derive(Clone, Copy)]
enum Spare {
    PassName(usize),
    ZeroExposureSign(usize),
    WarmUp(usize),
    RecipeKeys,
}

/// Every value that `target` cannot hold. If a version holds a value, so does every later one.
pub(super) fn unmet(package: &Package<'_>, target: Version) -> Vec<Need> {
    let mut needs = too_new_values(package, target);
    for Misfit { field, needs: feature, found, implied } in package.misfits(target) {
        let spare = spare(package, field);
        match needs.iter_mut().find(|need| need.field == field) {
            // The value is at least as new as the field that holds it.
            Some(need) => need.implied = Some(implied),
            None => needs.push(Need { field, feature, found, implied: Some(implied), spare }),
        }
    }
    needs
}

/// Whether `target` holds every value, or every one that `allow_loss` does not give up.
pub(super) fn are_met(package: &Package<'_>, target: Version, allow_loss: bool) -> bool {
    unmet(package, target).iter().all(|need| allow_loss && need.is_droppable())
}

fn spare(package: &Package<'_>, field: FieldPath) -> Option<Spare> {
    match field {
        FieldPath::PassName(index) => Some(Spare::PassName(index)),
        FieldPath::Package(PackageField::WarmUp(program)) => Some(Spare::WarmUp(program)),
        FieldPath::Count(Table::RecipeKeys) => Some(Spare::RecipeKeys),
        FieldPath::Pass(index, field @ PassField::Exposure) => {
            let pass = &package.passes[index];
            let implies_off = package.coverage().implied_word(pass, field) == Exposure::OFF.to_word();
            (implies_off && !pass.exposure.is_on()).then_some(Spare::ZeroExposureSign(index))
        }
        _ => None,
    }
}

/// Values that came later than the field that stores them.
fn too_new_values(package: &Package<'_>, target: Version) -> Vec<Need> {
    let mut needs = Vec::new();
    let mut require = |feature: Feature, field: FieldPath, value: &dyn Display| {
        if !target.has(feature) {
            needs.push(Need { field, feature: Some(feature), found: value.to_string(), implied: None, spare: None });
        }
    };
    for (index, resource) in package.resources.iter().enumerate() {
        require(resource.kind.feature(), ResourceField::Kind.at(index), &resource.kind);
    }
    for (index, pass) in package.passes.iter().enumerate() {
        if !pass.is_ray() || package.version.has(Retired::SoftwareRays.replaced_by()) {
            require(pass.technique.feature(), PassField::Technique.at(index), &pass.technique);
        }
        require(pass.traversal.feature(), PassField::Traversal.at(index), &pass.traversal);
        if pass.exposure.is_on() && !pass.is_ray() {
            require(Feature::ToneCurve, PassField::Exposure.at(index), &pass.exposure);
        }
        if let Some(source) = pass.source_color.filter(|_| pass.is_ray()) {
            require(Feature::RaySourceColor, PassField::SourceColor.at(index), &source);
        }
    }
    for (index, binding) in package.uniforms.bindings.iter().enumerate() {
        require(binding.technique.feature(), UniformBindingField::Technique.at(index), &binding.technique);
    }
    // A role's first stage speaks for its other targets.
    let mut seen = [false; Role::ALL.len()];
    for (index, stage) in package.stages.iter().enumerate() {
        if !std::mem::replace(&mut seen[stage.role.index()], true) {
            require(role_feature(stage.role, package.version), StageField::Role.at(index), &stage.role);
            if stage.inputs == VertexInputs::StaticWithVisibility {
                require(Feature::Visibility, StageField::InputCount.at(index), &stage.inputs.formats().len());
            }
        }
    }
    if let Some(newest) = package.scene_flags.bits().map(|(_, feature)| feature).max() {
        require(newest, PackageField::SceneFlags.into(), &package.scene_flags);
    }
    needs
}

/// What a role needs, in a package of version `source`. A stage that today's engine loads may not become retired.
fn role_feature(role: Role, source: Version) -> Feature {
    match role.retired_in(source) {
        Some(Retired::SoftwareRays) => Feature::Base,
        Some(_) => role.feature(),
        None => role.retired_in(role.feature().since()).map_or(role.feature(), Retired::replaced_by),
    }
}

impl Need {
    pub fn is_droppable(&self) -> bool {
        self.spare.is_some()
    }

    /// Puts the implied value in its place, unless the picture depends on it. Says whether it did.
    pub fn give_up(&self, package: &mut Package<'_>) -> bool {
        match self.spare {
            Some(Spare::PassName(index)) => package.passes[index].name = Pass::FALLBACK_NAME.into(),
            Some(Spare::ZeroExposureSign(index)) => package.passes[index].exposure = Exposure::OFF,
            Some(Spare::WarmUp(program)) => package.warm_up[program] = 0,
            Some(Spare::RecipeKeys) => package.recipe_keys.clear(),
            None => {}
        }
        self.is_droppable()
    }

    pub fn dropped(&self, labels: Labels<'_>) -> Diagnostic {
        Code::VALUE_DROPPED.at(self.field, format_args!("dropped {}", self.subject(labels)), &self.found)
    }

    /// `nearest` is the next version up that the whole package can reach.
    pub fn refused(&self, labels: Labels<'_>, target: Version, nearest: Option<Version>) -> Diagnostic {
        let subject = self.subject(labels);
        let Some(feature) = self.feature else {
            let fault =
                Code::NEEDS_NEWER_VERSION.at(self.field, format_args!("no version holds {subject}"), &self.found);
            return fault.expecting(self.implied.as_deref().unwrap_or_default()).with_help("correct the value");
        };
        let since = feature.since();
        let nearest = nearest.unwrap_or(since);
        let message = format_args!("version {since} is needed for {subject}");
        let fault = if self.is_droppable() {
            (Code::WOULD_DROP_VALUE.at(self.field, message, &self.found))
                .with_help(format_args!("pass --allow-loss to drop it, or convert to version {nearest}"))
        } else {
            (Code::NEEDS_NEWER_VERSION.at(self.field, message, &self.found))
                .with_help(format_args!("convert to version {nearest}, or cook again without it"))
        };
        match &self.implied {
            Some(implied) => fault.expecting(format_args!("{implied}, which version {target} implies")),
            None => fault.expecting(format_args!("a value that version {target} has")),
        }
    }

    /// Such as `the exposure of pass 1 "Main/trace"`.
    fn subject(&self, labels: Labels<'_>) -> String {
        let owner = match (self.field, self.field.record()) {
            (FieldPath::PassName(index), _) => return format!("the name of pass {index}"),
            (FieldPath::Stage(_, StageField::Role), _) => return format!("{} stages", self.found),
            (FieldPath::Count(Table::RecipeKeys), _) => return "the recipe keys".into(),
            (FieldPath::Count(Table::Storage), _) => return "the storage records".into(),
            (FieldPath::Package(PackageField::WarmUp(program)), _) => {
                return format!("the warm-up count of ray program {program}");
            }
            (_, Some((Table::Passes, index))) => labels.pass(index),
            (_, Some((Table::Resources, index))) => labels.resource(ResourceId::new(index)),
            (_, Some((Table::Stages, index))) => labels.stage(index),
            _ => return self.field.to_string(),
        };
        let path = self.field.to_string();
        format!("the {} of {owner}", path.split_once("].").map_or(&*path, |(_, name)| name))
    }
}
