//! Resources on their own: sizes and backings.

use crate::diagnostic::{Code, Diagnostic, FieldPath, Table};
use crate::format::{ResourceKind, limits};
use crate::package::{Resource, ResourceField as Field, ResourceId};
use crate::validate::plan::{Plan, ResourceSet};

/// Gives the resources at fault. Later rules trust nothing about them.
pub(super) fn check_sizes(plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) -> ResourceSet {
    let mut suspect = ResourceSet::default();
    for (id, resource) in plan.package.indexed_resources() {
        if let Some(fault) = shape_fault(plan, id, resource).or_else(|| size_fault(plan, id, resource)) {
            let repeats = fault.code == Code::EMPTY_VIEW && findings.iter().any(|earlier| earlier.code == fault.code);
            findings.extend((!repeats).then_some(fault));
            suspect.insert(id);
        }
    }
    suspect
}

#[inline(always)]
fn shape_fault(plan: &Plan<'_>, id: ResourceId, resource: &Resource) -> Option<Diagnostic> {
    let per_pixel = resource.bytes_per_pixel;
    if resource.kind != ResourceKind::Buffer {
        let problem = "is an image with a size per pixel";
        return (per_pixel != 0)
            .then(|| plan.resource_fault(Code::BYTES_PER_PIXEL_ON_IMAGE, id, Field::BytesPerPixel, problem));
    }
    let fits = |bytes: u32, most| bytes <= most && bytes.is_multiple_of(limits::BUFFER_ALIGNMENT);
    let (field, expected) = if resource.width == 0 || !fits(resource.width, limits::BUFFER_BYTES) {
        (Field::Width, "a multiple of 16, from 16 to 268435456")
    } else if resource.height != 1 {
        (Field::Height, "1")
    } else if !fits(per_pixel, limits::ELEMENT_BYTES) || (resource.is_relative() && per_pixel == 0) {
        (Field::BytesPerPixel, "a multiple of 16 up to 4096, and nonzero if the buffer follows the view")
    } else {
        return None;
    };
    Some(
        plan.resource_fault(Code::BAD_BUFFER_SHAPE, id, field, "is a buffer of an impossible shape")
            .expecting(expected),
    )
}

#[inline(always)]
fn size_fault(plan: &Plan<'_>, id: ResourceId, resource: &Resource) -> Option<Diagnostic> {
    let view = plan.view;
    if resource.is_relative() {
        let pixels = resource.scaled_view(view);
        let bytes = pixels.area().saturating_mul(resource.bytes_per_pixel.into());
        let (code, field, found) = if view.area() == 0 {
            (Code::EMPTY_VIEW, Field::ViewNumerator, view.to_string())
        } else if pixels.width.max(pixels.height) > limits::DIMENSION {
            (Code::SCALED_SIZE_TOO_LARGE, Field::ViewNumerator, pixels.to_string())
        } else if bytes > limits::BUFFER_BYTES.into() {
            (Code::SCALED_BUFFER_TOO_LARGE, Field::BytesPerPixel, format!("{bytes} bytes"))
        } else {
            return None;
        };
        let (top, bottom) = resource.scale();
        let problem = format_args!("cannot have {top}/{bottom} of a {view} view");
        return Some(Diagnostic { found, ..plan.resource_fault(code, id, field, problem) });
    }
    if resource.kind == ResourceKind::Buffer {
        return None;
    }
    let axes = [(Field::Width, resource.width), (Field::Height, resource.height)];
    let axis = |is_wrong: fn(u32) -> bool| axes.into_iter().find(|(_, size)| is_wrong(*size)).map(|(field, _)| field);
    if let Some(field) = axis(|size| size == 0) {
        return Some(plan.resource_fault(Code::EMPTY_IMAGE, id, field, "has no area"));
    }
    axis(|size| size > limits::DIMENSION)
        .map(|field| plan.resource_fault(Code::IMAGE_TOO_LARGE, id, field, "is too large"))
}

pub(super) fn check_tables_present(plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) -> bool {
    let package = plan.package;
    let counts = [
        (Table::Resources, package.resources.len()),
        (Table::Passes, package.passes.len()),
        (Table::Cameras, package.cameras.len()),
    ];
    let before = findings.len();
    for (table, _) in counts.into_iter().filter(|(_, count)| *count == 0) {
        findings.push(Code::EMPTY_PLAN.at(
            FieldPath::Count(table),
            format_args!("the plan has no {}", table.name()),
            0,
        ));
    }
    findings.len() == before
}

pub(super) fn check_backings(plan: &Plan<'_>, suspect: &mut ResourceSet, findings: &mut Vec<Diagnostic>) {
    for (id, resource) in plan.package.indexed_resources() {
        if let Some(fault) = backing_fault(plan, id, resource, *suspect) {
            findings.push(fault);
            suspect.insert(id);
        }
    }
}

#[inline(always)]
fn backing_fault(plan: &Plan<'_>, id: ResourceId, resource: &Resource, suspect: ResourceSet) -> Option<Diagnostic> {
    let fault = |code, field, problem: &str| Some(plan.resource_fault(code, id, field, problem));
    let Some(backing) = plan.package.resource(resource.backing) else {
        return fault(Code::BAD_BACKING_INDEX, Field::Backing, "has no backing");
    };
    let flags = [(Field::IsSurface, resource.is_surface), (Field::IsExported, resource.is_exported)];
    if let Some((field, _)) = flags.into_iter().find(|(_, flag)| !flag.is_valid()) {
        return fault(Code::BAD_FLAG, field, "has a flag that is neither 0 nor 1");
    }
    let backs_itself = resource.backing == Some(id);
    if resource.kind == ResourceKind::Buffer {
        let set_flag = flags.into_iter().find(|(_, flag)| flag.is_set()).map(|(field, _)| field);
        let field = if backs_itself { set_flag? } else { Field::Backing };
        return fault(Code::BUFFER_NOT_PRIVATE, field, "is a buffer, which can be neither shared nor shown");
    }

    let earlier = || plan.package.indexed_resources().take(id.index()).filter(|(other, _)| !suspect.contains(*other));
    if resource.is_surface.is_set()
        && let Some((other, _)) =
            earlier().find(|(_, other)| other.is_surface.is_set() && other.backing != resource.backing)
    {
        return fault(
            Code::SECOND_SURFACE,
            Field::IsSurface,
            &format!("is a second surface, after {}", plan.labels.resource(other)),
        );
    }
    if resource.kind == ResourceKind::Depth
        && let Some((other, _)) =
            earlier().find(|(_, other)| other.kind == resource.kind && other.backing == resource.backing)
    {
        return fault(
            Code::SECOND_DEPTH,
            Field::Backing,
            &format!("has the same backing as {}", plan.labels.resource(other)),
        );
    }
    if !backs_itself && !suspect.contains(resource.backing) {
        if backing.backing != resource.backing {
            return fault(Code::CHAINED_BACKING, Field::Backing, "has a backing that does not back itself");
        }
        if let Some(field) = first_difference(plan, resource, backing).filter(|_| !suspect.contains(id)) {
            let problem = format!("differs from its backing, {}", plan.labels.resource(resource.backing));
            let (found, expected) = (shape(plan, resource), shape(plan, backing));
            return fault(Code::BACKING_MISMATCH, field, &problem)
                .map(|fault| Diagnostic { found, ..fault.expecting(expected) });
        }
    }
    if resource.kind == ResourceKind::Color && !backs_itself {
        return fault(Code::COLOR_NOT_OWN_BACKING, Field::Backing, "is a colour on another resource's memory");
    }
    if resource.is_surface.is_set() && resource.is_exported.is_set() {
        return fault(Code::EXPORTED_SURFACE, Field::IsExported, "is the surface, which cannot be exported");
    }
    None
}

fn first_difference(plan: &Plan<'_>, resource: &Resource, backing: &Resource) -> Option<Field> {
    let (ours, theirs) = (plan.size(resource), plan.size(backing));
    let differences = [
        (Field::ViewNumerator, resource.view_numerator != backing.view_numerator),
        (Field::ViewDenominator, resource.view_denominator != backing.view_denominator),
        (Field::Width, ours.width != theirs.width),
        (Field::Height, ours.height != theirs.height),
        (Field::IsSurface, resource.is_surface != backing.is_surface),
    ];
    differences.into_iter().find_map(|(field, differs)| differs.then_some(field))
}

pub(super) fn shape(plan: &Plan<'_>, resource: &Resource) -> String {
    let (top, bottom) = resource.scale();
    let place = if resource.is_surface.is_set() { "on the surface" } else { "off screen" };
    format!("{} at scale {top}/{bottom}, {place}", plan.size(resource))
}
