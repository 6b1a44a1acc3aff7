//! What the package has and never uses.

use crate::diagnostic::{Code, Diagnostic, FieldPath, KeyField, StageField, Table, TableField};
use crate::format::{Load, ResourceKind, Store, Technique, VertexInputs};
use crate::package::{Pass, PassField};
use crate::validate::plan::{Plan, ResourceSet};

pub(super) fn check(plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) {
    check_resources(plan, findings);
    check_passes(plan, findings);
    check_stages(plan, findings);
    check_recipe_keys(plan, findings);
}

fn check_resources(plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) {
    let package = plan.package;
    let mut used = ResourceSet::default();
    for pass in &package.passes {
        pass.resources().for_each(|id| used.insert(id));
        used.insert(package.resource(pass.depth).and_then(|depth| depth.backing));
    }
    for (id, _) in package.indexed_resources().filter(|(id, _)| !used.contains(*id)) {
        let message = format_args!("no pass uses {}", plan.labels.resource(id));
        findings.push(Code::UNUSED_RESOURCE.at(
            FieldPath::Record(Table::Resources, id.index()),
            message,
            plan.describe(Some(id)),
        ));
    }
}

/// The colours and depths, by backing, whose present contents something later will read.
#[derive(Default)]
struct Wanted {
    color: ResourceSet,
    depth: ResourceSet,
}

fn check_passes(plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) {
    let mut wanted = Wanted::default();
    for output in plan.package.resources.iter().filter(|resource| resource.is_output()) {
        if output.kind == ResourceKind::Depth { &mut wanted.depth } else { &mut wanted.color }.insert(output.backing);
    }
    let start = findings.len();
    for (index, pass) in plan.package.passes.iter().enumerate().rev() {
        if !wanted.step_back_over(plan, pass) {
            let field = if pass.color.is_none() && pass.depth.is_some() { PassField::Depth } else { PassField::Color };
            findings.push(plan.pass_fault(Code::UNREAD_PASS, index, field, "writes nothing that is read or shown"));
        }
    }
    findings[start..].reverse();
}

impl Wanted {
    /// Moves to just before the pass, and says whether anything wanted what it wrote.
    fn step_back_over(&mut self, plan: &Plan<'_>, pass: &Pass<'_>) -> bool {
        if let Some(family) = pass.technique.family() {
            let backing = plan.package.resource(pass.depth).and_then(|depth| depth.backing);
            let gives_color =
                pass.color_store == Store::Store && (family.writes_color() || pass.color_load == Load::Clear);
            let is_wanted = (gives_color && self.color.contains(backing))
                || (pass.depth_store == Store::Store && self.depth.contains(backing));
            self.color.set(backing, pass.color_load == Load::Load);
            self.depth.set(backing, pass.depth_load == Load::Load);
            return is_wanted;
        }
        let is_wanted = pass.buffer0.or(pass.buffer1).is_some()
            || self.color.contains(pass.color)
            || pass.shader_textures.into_iter().any(|texture| self.color.contains(texture));
        self.color.set(pass.color, false);
        self.depth.set(pass.color, false);
        [pass.source_color, pass.visibility]
            .into_iter()
            .chain(pass.sampled_textures)
            .for_each(|id| self.color.insert(id));
        self.depth.insert(pass.visibility);
        is_wanted
    }
}

fn check_stages(plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) {
    let has_visibility = plan.package.passes.iter().any(Pass::has_visibility);
    let mut seen = 0_u64;
    for (index, stage) in plan.package.stages.iter().enumerate().filter(|(_, stage)| stage.inputs != VertexInputs::None)
    {
        let Some(technique) = stage.role.technique().filter(|technique| seen & 1 << technique.index() == 0) else {
            continue;
        };
        seen |= 1 << technique.index();
        if !plan.uses(technique) && !plan.compiles(stage.role) {
            let message = format_args!("no pass uses the {technique} shaders");
            findings.push(Code::UNUSED_STAGES.at(StageField::Role.at(index), message, stage.role));
        } else if stage.inputs == VertexInputs::StaticWithVisibility && !has_visibility {
            let message = format_args!("{} has inputs for visibility that no pass reads", stage.role);
            findings.push(Code::UNUSED_VISIBILITY_INPUTS.at(StageField::InputCount.at(index), message, "8 inputs"));
        }
    }
}

fn check_recipe_keys(plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) {
    let package = plan.package;
    let is_built = |technique: Technique| {
        package.passes.iter().any(|pass| pass.technique == technique)
            || (technique == Technique::COLOR_AND_DEPTH && plan.uses(Technique::RAY_TRACING))
    };
    for (index, key) in package.recipe_keys.iter().enumerate() {
        let (field, found) = if !is_built(key.technique) {
            (KeyField::Technique, key.technique.name())
        } else if !plan.coverage.carried().contains(key.target) {
            (KeyField::Target, key.target.name())
        } else {
            continue;
        };
        findings.push(Code::STALE_RECIPE_KEY.at(
            field.at(index),
            format_args!("recipe key {index} labels no pipeline"),
            found,
        ));
    }
}
