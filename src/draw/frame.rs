//! What every picture shows, as plain text with control characters escaped.

use super::style::Style;
use crate::diagnostic::{Diagnostic, FieldPath, Labels, Table, printable};
use crate::format::{Denoising, Load, ResourceKind, Store, limits};
use crate::package::{Pass, Resource, ResourceId};

pub(super) struct Frame {
    pub passes: Vec<Node>,
    /// The package's resources. One more follows if a pass names any that does not exist.
    pub resources: Vec<Node>,
    /// At most one for each pass and resource, in the order of the passes.
    pub uses: Vec<Use>,
    /// What is wrong with the package as a whole, or is left out of the picture.
    pub remarks: Vec<String>,
}

pub(super) struct Node {
    pub name: String,
    pub details: Vec<String>,
    /// The codes of the errors that point into it.
    pub faults: Vec<&'static str>,
    pub style: Style,
    /// Where a resource goes after the frame.
    pub exit: Option<Exit>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Exit {
    Exported,
    Surface,
}

impl Exit {
    pub const ALL: [Self; 2] = [Self::Exported, Self::Surface];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Exported => "exported",
            Self::Surface => "surface",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Read,
    Write,
    Both,
}

pub(super) struct Use {
    pub pass: usize,
    pub resource: usize,
    pub access: Access,
    pub label: String,
}

impl Node {
    /// Its name, its details, then its faults.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let faults = self.faults.iter().map(|code| format!("error: {code}"));
        std::iter::once(&self.name).chain(&self.details).cloned().chain(faults)
    }

    fn marked(self, faults: Vec<&'static str>) -> Self {
        Self { style: if faults.is_empty() { self.style } else { Style::FAULTY }, faults, ..self }
    }
}

impl Frame {
    pub fn new(labels: Labels<'_>, findings: &[Diagnostic]) -> Self {
        let package = labels.package();
        let in_record = |record| error_codes(findings, |found| found == Some(record));
        let passes = package.passes.iter().take(limits::PASSES).enumerate();
        let resources = package.indexed_resources().take(limits::RESOURCES);
        let mut frame = Self {
            passes: passes
                .clone()
                .map(|(at, pass)| pass_node(at, pass).marked(in_record((Table::Passes, at))))
                .collect(),
            resources: resources
                .map(|(id, resource)| {
                    resource_node(labels, id, resource).marked(in_record((Table::Resources, id.index())))
                })
                .collect(),
            uses: Vec::new(),
            remarks: Vec::new(),
        };
        let known = frame.resources.len();
        for (index, pass) in passes {
            uses_of(pass).for_each(|(id, access, label)| frame.add_use(index, id, known, access, label));
        }
        if frame.uses.iter().any(|used| used.resource == known) {
            let name = "no such resource".into();
            frame.resources.push(Node {
                name,
                details: Vec::new(),
                faults: Vec::new(),
                style: Style::FAULTY,
                exit: None,
            });
        }
        let elsewhere = error_codes(findings, |found| !matches!(found, Some((Table::Passes | Table::Resources, _))));
        frame.remarks.extend(elsewhere.iter().map(|code| format!("error: {code}")));
        for (table, count) in [(Table::Passes, package.passes.len()), (Table::Resources, package.resources.len())] {
            if count > table.limit() {
                frame.remarks.push(format!("only the first {} of {count} {} are drawn", table.limit(), table.name()));
            }
        }
        frame
    }

    /// The exits that some resource takes.
    pub fn exits(&self) -> impl Iterator<Item = Exit> {
        Exit::ALL.into_iter().filter(|exit| self.resources.iter().any(|resource| resource.exit == Some(*exit)))
    }

    fn add_use(&mut self, pass: usize, id: ResourceId, known: usize, access: Access, label: &str) {
        let resource = id.index().min(known);
        let label = if resource == known { format!("index {id}") } else { label.to_owned() };
        match self.uses.iter_mut().find(|used| (used.pass, used.resource) == (pass, resource)) {
            Some(used) => {
                used.access = if used.access == access { access } else { Access::Both };
                used.label = format!("{} + {label}", used.label);
            }
            None => self.uses.push(Use { pass, resource, access, label }),
        }
    }
}

/// Each code once, of the errors whose record passes the test.
fn error_codes(findings: &[Diagnostic], test: impl Fn(Option<(Table, usize)>) -> bool) -> Vec<&'static str> {
    let mut codes = Vec::new();
    for finding in
        findings.iter().filter(|finding| finding.is_error() && test(finding.field.and_then(FieldPath::record)))
    {
        if !codes.contains(&finding.code.name()) {
            codes.push(finding.code.name());
        }
    }
    codes
}

/// A sidecar's names have no limit, so each is cut to the length of a pass's.
fn numbered(noun: &str, index: usize, name: Option<&str>) -> String {
    let Some(name) = name else { return format!("{noun} {index}") };
    let kept = &name[..name.floor_char_boundary(limits::PASS_NAME_BYTES)];
    format!("{index} {}{}", printable(kept), if kept.len() < name.len() { "…" } else { "" })
}

fn pass_node(index: usize, pass: &Pass<'_>) -> Node {
    let details = [
        Some(pass.technique.to_string()),
        pass.is_ray().then(|| pass.traversal.to_string()),
        pass.camera.map(|camera| format!("camera {camera}")),
        (pass.ray_program.0 != 0).then(|| format!("program {}", pass.ray_program)),
        pass.has_work_items().then(|| format!("{} work items", pass.work_item_count)),
        pass.launch_size().map(|size| format!("launch {size}")),
        (pass.accumulation_samples != 0).then(|| format!("{} samples", pass.accumulation_samples)),
        (pass.denoising != Denoising::None).then(|| format!("denoise {}", pass.denoising)),
        pass.exposure.is_on().then(|| format!("exposure {}", pass.exposure)),
    ];
    let style = match pass.technique {
        technique if technique.is_ray() => Style::RAY,
        technique if technique.is_image() => Style::UPSCALE,
        _ => Style::RASTER,
    };
    let name = numbered("pass", index, pass.has_own_name().then_some(&pass.name));
    Node { name, details: details.into_iter().flatten().collect(), faults: Vec::new(), style, exit: None }
}

fn resource_node(labels: Labels<'_>, id: ResourceId, resource: &Resource) -> Node {
    let scale = match resource.scale() {
        (0, _) => None,
        (top, bottom) if top == bottom => Some("view".to_owned()),
        (top, bottom) => Some(format!("{top}/{bottom} view")),
    };
    let size = match (resource.kind, scale) {
        (ResourceKind::Buffer, Some(scale)) => format!("{} bytes a pixel, {scale}", resource.bytes_per_pixel),
        (ResourceKind::Buffer, None) => format!("{} bytes", resource.width),
        (_, scale) => scale.unwrap_or_else(|| resource.stored_size().to_string()),
    };
    let backing = resource.backing.filter(|backing| *backing != id).map(|backing| format!(" on {backing}"));
    let exit =
        resource.is_output().then_some(if resource.is_surface.is_set() { Exit::Surface } else { Exit::Exported });
    Node {
        name: numbered("resource", id.index(), labels.resource_name(id)),
        details: vec![format!("{}{}, {size}", resource.kind, backing.unwrap_or_default())],
        faults: Vec::new(),
        style: if exit.is_some() { Style::OUTPUT } else { Style::RESOURCE },
        exit,
    }
}

fn attachment(load: Load, store: Store) -> (Access, &'static str) {
    match (load, store) {
        (Load::Clear, Store::Store) => (Access::Write, "clear, store"),
        (Load::Clear, Store::Discard) => (Access::Write, "clear, discard"),
        (Load::Load, Store::Store) => (Access::Both, "load, store"),
        (Load::Load, Store::Discard) => (Access::Both, "load, discard"),
        (Load::Discard, Store::Store) => (Access::Write, "discard, store"),
        (Load::Discard, Store::Discard) => (Access::Write, "discard"),
    }
}

fn uses_of(pass: &Pass<'_>) -> impl Iterator<Item = (ResourceId, Access, &'static str)> {
    let (sampled, written) = ((Access::Read, "sample"), (Access::Write, "write"));
    let named = [
        (pass.source_color, sampled),
        (pass.visibility, (Access::Read, "visibility")),
        (pass.visibility_depth, (Access::Read, "visibility")),
        (pass.color, if pass.storage_texture { written } else { attachment(pass.color_load, pass.color_store) }),
        (pass.depth, attachment(pass.depth_load, pass.depth_store)),
        (pass.buffer0, (Access::Both, "buffer 0")),
        (pass.buffer1, (Access::Both, "buffer 1")),
    ];
    let listed =
        pass.sampled_textures.map(|id| (id, sampled)).into_iter().chain(pass.shader_textures.map(|id| (id, written)));
    named.into_iter().chain(listed).filter_map(|(id, (access, label))| Some((id?, access, label)))
}
