//! The summary for people. It names no path, so that it serves as git's textconv.

use std::io::{self, Write};

use lurgrt::Package;
use lurgrt::convert::{reachable_versions, version_ranges};
use lurgrt::diagnostic::{Labels, Verdict};
use lurgrt::format::{Load, ResourceKind, SceneFlags, Store, Word, WordKind};
use lurgrt::package::{Field, Pass, PassField, Record, Resource, ResourceId, Stage};

use super::{artifact_sha256, table, use_of_limits};
use crate::terminal::{BOLD, DIM};

pub fn write(out: &mut dyn Write, labels: Labels<'_>, verdict: Verdict) -> io::Result<()> {
    let package = labels.package();
    write_heading(out, package, verdict)?;
    let passes = package.passes.iter().enumerate().map(|(index, pass)| pass_row(labels, index, pass));
    table::write(out, "Passes", &["#", "name", "technique", "camera", "colour", "depth", "settings"], passes)?;
    let resources = package.indexed_resources().map(|(id, resource)| resource_row(labels, id, resource));
    table::write(out, "Resources", &["#", "name", "kind", "size", "backing", "use"], resources)?;
    write_stages(out, package)?;
    write_uniforms(out, package)?;
    write_ray_memory(out, package)?;
    let keys = package
        .recipe_keys
        .iter()
        .map(|key| vec![key.technique.to_string(), key.target.to_string(), key.key.to_string()]);
    table::write(out, "Recipe keys", &["technique", "target", "key"], keys)?;
    let limits = use_of_limits(package)
        .into_iter()
        .map(|(name, used, limit)| vec![name.into(), used.to_string(), limit.to_string()]);
    table::write(out, "Limits", &["of", "used", "limit"], limits)
}

fn write_heading(out: &mut dyn Write, package: &Package<'_>, verdict: Verdict) -> io::Result<()> {
    writeln!(out, "{BOLD}{} package ({}), version {}{BOLD:#}", package.magic, package.magic.tag(), package.version)?;
    let plan = verdict.plan.map(|status| format!(", plan {status}")).unwrap_or_default();
    let facts = [
        ("engine", format!("decode {}{plan}", verdict.decode)),
        ("targets", package.coverage().carried().to_string()),
        ("converts to", version_ranges(&reachable_versions(package))),
        ("interface", package.interface_identity.to_string()),
        ("generation", package.generation_identity.to_string()),
    ];
    facts.iter().try_for_each(|(label, value)| writeln!(out, "  {DIM}{label:<13}{DIM:#}{value}"))
}

/// A resource's index, and its name if it has one.
fn short(labels: Labels<'_>, id: Option<ResourceId>) -> String {
    labels.resource(id).trim_start_matches("resource ").to_owned()
}

fn pass_row(labels: Labels<'_>, index: usize, pass: &Pass<'_>) -> Vec<String> {
    let attachment = |id: Option<ResourceId>, load, store| match (id, load, store) {
        (None, Load::Discard, Store::Discard) => "-".to_owned(),
        (None, ..) => format!("- {load}/{store}"),
        _ => format!("{} {load}/{store}", short(labels, id)),
    };
    let has_column = |field: &&PassField| **field <= PassField::DepthStore;
    let is_set = |field: &&PassField| pass.word(**field) != field.info().implied;
    let settings = PassField::ALL.iter().filter(|field| !has_column(field)).filter(is_set).map(|&field| {
        let is_resource = matches!(field.info().kind, WordKind::Resource);
        let value =
            if is_resource { short(labels, Word::from_word(pass.word(field)).flatten()) } else { pass.show(field) };
        format!("{} {value}", field.info().name)
    });
    let tables = [("shader_texture", &pass.shader_textures[..]), ("sampled_texture", &pass.sampled_textures[..])];
    let textures = tables
        .into_iter()
        .flat_map(|(name, row)| row.iter().flatten().map(move |id| format!("{name} {}", short(labels, Some(*id)))));
    vec![
        index.to_string(),
        format!("{:?}", pass.name),
        pass.technique.to_string(),
        pass.camera.map_or("-".into(), |camera| camera.to_string()),
        attachment(pass.color, pass.color_load, pass.color_store),
        attachment(pass.depth, pass.depth_load, pass.depth_store),
        settings.chain(textures).collect::<Vec<_>>().join(", "),
    ]
}

fn resource_row(labels: Labels<'_>, id: ResourceId, resource: &Resource) -> Vec<String> {
    let (top, bottom) = resource.scale();
    let stored = match resource.kind {
        ResourceKind::Buffer => format!("{} bytes", resource.width),
        _ => resource.stored_size().to_string(),
    };
    let per_pixel =
        Some(resource.bytes_per_pixel).filter(|bytes| *bytes != 0).map(|bytes| format!(", {bytes} bytes per pixel"));
    let size = if resource.is_relative() { format!("{top}/{bottom} of the view (stored as {stored})") } else { stored };
    let flags = [(resource.is_surface, "surface"), (resource.is_exported, "exported")];
    let flags = flags.into_iter().filter(|(flag, _)| flag.is_set()).map(|(_, name)| name.to_owned());
    let cameras = labels.package().cameras.iter().enumerate().filter(|(_, camera)| camera.target == Some(id));
    vec![
        id.to_string(),
        labels.resource_name(id).map(|name| format!("{name:?}")).unwrap_or_default(),
        resource.kind.to_string(),
        size + &per_pixel.unwrap_or_default(),
        if resource.backing == Some(id) { "itself".into() } else { short(labels, resource.backing) },
        flags.chain(cameras.map(|(index, _)| format!("target of camera {index}"))).collect::<Vec<_>>().join(", "),
    ]
}

fn write_stages(out: &mut dyn Write, package: &Package<'_>) -> io::Result<()> {
    let coverage = package.coverage();
    let targets = coverage.carried().iter();
    let cell = |stage: &Stage<'_>| format!("{:>7} {:.8} {}", stage.artifact.len(), artifact_sha256(stage), stage.entry);
    let rows = coverage.roles().map(|role| {
        let cells = targets.clone().map(|target| package.stage(role, target).map_or(format!("{:>7}", "-"), cell));
        let shape = package.first_stage(role).map(|(_, stage)| match (stage.workgroup, stage.inputs.formats().len()) {
            (Some(workgroup), _) => format!("workgroup {workgroup}"),
            (None, 0) => String::new(),
            (None, inputs) => crate::terminal::counted(inputs, "input"),
        });
        [role.to_string()].into_iter().chain(cells).chain(shape).collect()
    });
    let headings: Vec<_> =
        ["role"].into_iter().chain(targets.clone().map(|target| target.name())).chain(["shape"]).collect();
    table::write(out, "Shaders (bytes, start of SHA-256, entry)", &headings, rows)?;

    let names = package.stages.iter().flat_map(|stage| {
        let row = |what: String, name: &str| vec![stage.role.to_string(), what, name.to_owned()];
        let blocks = stage.block_names.iter().map(move |block| row(format!("block {}", block.slot), &block.name));
        blocks.chain(stage.textures.iter().map(move |texture| {
            let sampler = texture.sampler.map(|slot| format!(", sampler {slot}")).unwrap_or_default();
            row(format!("texture {}{sampler}", texture.slot), &texture.name)
        }))
    });
    table::write(out, "GlslEs names", &["role", "slot", "name"], names)
}

fn write_uniforms(out: &mut dyn Write, package: &Package<'_>) -> io::Result<()> {
    let uniforms = &package.uniforms;
    let mut rows = Vec::new();
    for (id, binding) in uniforms.indexed_bindings() {
        let values =
            format!("{}..{}", binding.value_offset, u64::from(binding.value_offset) + u64::from(binding.value_count));
        let mut start =
            vec![binding.technique.to_string(), binding.slot.to_string(), binding.stages.to_string(), values];
        let layouts = lurgrt::Target::ALL.into_iter().filter_map(|target| {
            let fields = uniforms
                .fields_of(id, target)
                .map(|(_, f)| format!("{}:float{}@{}", f.value_offset, f.components, f.byte_offset));
            let (fields, block) = (fields.collect::<Vec<_>>().join(" "), uniforms.block(id, target));
            let size = block.map_or("-".into(), |block| block.size.to_string());
            (block.is_some() || !fields.is_empty()).then(|| [target.to_string(), size, fields])
        });
        let layouts: Vec<_> = layouts.collect();
        for layout in if layouts.is_empty() { vec![Default::default()] } else { layouts } {
            rows.push(std::mem::replace(&mut start, vec![String::new(); 4]).into_iter().chain(layout).collect());
        }
    }
    let headings = ["technique", "slot", "stages", "values", "target", "bytes", "fields (value:type@byte)"];
    table::write(out, "Uniforms", &headings, rows)
}

fn write_ray_memory(out: &mut dyn Write, package: &Package<'_>) -> io::Result<()> {
    let record = package.shared_record;
    let mut rows = Vec::new();
    if package.scene_flags != SceneFlags::NONE {
        rows.push(vec!["scene flags".into(), package.scene_flags.to_string()]);
    }
    if record.stride != 0 {
        rows.push(vec![
            "shared record".into(),
            format!("{} bytes, reader mask {:#x}", record.stride, record.reader_mask),
        ]);
    }
    for storage in &package.storage {
        let count = if storage.count == 0 { "each pixel".into() } else { format!("{} elements", storage.count) };
        let access = if storage.is_read_only { ", read-only" } else { "" };
        rows.push(vec![
            format!("storage slot {}", storage.slot),
            format!("{} bytes for {count}{access}", storage.stride),
        ]);
    }
    for (program, frames) in package.warm_up.iter().enumerate().filter(|(_, frames)| **frames != 0) {
        rows.push(vec![format!("warm-up of program {program}"), frames.to_string()]);
    }
    table::write(out, "Ray kernel", &["setting", "value"], rows)
}
