//! What admission refuses in resources, cameras and uniforms.

use crate::format::{ResourceKind, Technique, limits};
use crate::generate::change::{Change, changes};
use crate::generate::draft::Draft;
use crate::generate::rewrite::{buffer, pixel};
use crate::package::{Camera, Flag, Package, Resource, ResourceId, UniformBinding};

pub(super) fn add(list: &mut Vec<Change>) {
    add_sizes(list);
    add_backings(list);
    add_uniforms(list);
}

fn add_sizes(list: &mut Vec<Change>) {
    let (side, unit) = (limits::DIMENSION, limits::BUFFER_ALIGNMENT);
    let per_pixel = |bytes_per_pixel| Resource { view_numerator: 1, bytes_per_pixel, ..buffer() };
    changes! { list, d;
        PACKAGE {
            BYTES_PER_PIXEL_ON_IMAGE "an image with bytes per pixel" [] since BytesPerPixel =>
                d.add_resource(Resource { bytes_per_pixel: unit, ..pixel() });
            BAD_BUFFER_SHAPE "a buffer of {bytes} bytes" [] since Buffers
                for bytes in [0, unit + 4, limits::BUFFER_BYTES + unit] => d.add_buffer(bytes);
            BAD_BUFFER_SHAPE "a buffer of height {height}" [] since Buffers for height in [0, 2] =>
                d.add_resource(Resource { height, ..buffer() });
            BAD_BUFFER_SHAPE "a buffer of {bytes} bytes per pixel" [] since BytesPerPixel
                for bytes in [0, 4, limits::ELEMENT_BYTES + unit] =>
                d.add_resource(per_pixel(bytes));
            SCALED_SIZE_TOO_LARGE "an image at {times} times the view" [] since ViewScale for times in [13, side] =>
                d.add_resource(Resource { view_numerator: times, ..pixel() });
            SCALED_BUFFER_TOO_LARGE "a buffer that grows too large" [] since BytesPerPixel =>
                d.add_resource(per_pixel(limits::ELEMENT_BYTES));
            EMPTY_IMAGE "an image of {width}x{height}" [] for (width, height) in [(0, 1), (1, 0)] =>
                d.add_resource(Resource { width, height, ..pixel() });
            IMAGE_TOO_LARGE "an image of {width}x{height}" []
                for (width, height) in [(side + 1, 1), (1, side + 1), (u32::MAX, u32::MAX)] =>
                d.add_resource(Resource { width, height, ..pixel() });
            EMPTY_PLAN "no resources" [NoRays] => d.resources.clear();
            EMPTY_PLAN "no cameras" [] => d.cameras.clear();
            EMPTY_PLAN "no passes" [NoRays] => d.passes.clear();
            EMPTY_PLAN "nothing in any table" [NoRays] => d.package = Package::new(d.magic, d.version);
        }
    }
}

/// Adds a colour and its depth, and gives the depth to edit.
fn new_depth<'a>(draft: &'a mut Draft<'_, '_>) -> Option<&'a mut Resource> {
    let depth = draft.add_small_depth();
    draft.resource_mut(depth)
}

fn add_backings(list: &mut Vec<Change>) {
    changes! { list, d;
        PACKAGE {
            BAD_BACKING_INDEX "no backing" [] => new_depth(d)?.backing = None;
            BAD_BACKING_INDEX "a backing past the last" [] =>
                new_depth(d)?.backing = ResourceId::new(d.resources.len() + 2);
            BAD_FLAG "surface flag 2" [] => d.add_resource(Resource { is_surface: Flag(2), ..pixel() });
            BAD_FLAG "export flag 2" [] => d.add_resource(Resource { is_exported: Flag(2), ..pixel() });
            BUFFER_NOT_PRIVATE "an exported buffer" [] since Buffers =>
                d.add_resource(Resource { is_exported: Flag::YES, ..buffer() });
            BUFFER_NOT_PRIVATE "a buffer on the surface" [] since Buffers =>
                d.add_resource(Resource { is_surface: Flag::YES, ..buffer() });
            BUFFER_NOT_PRIVATE "a buffer on another" [] since Buffers => {
                let backing = d.add_resource(buffer());
                d.resources.push(Resource { backing, ..buffer() });
            };
            SECOND_SURFACE "a second surface" [Surface] => d.add_surface();
            SECOND_DEPTH "a second depth" [] => {
                let backing = new_depth(d)?.backing;
                d.add_depth(backing)
            };
            CHAINED_BACKING "a depth on a depth" [] => {
                let depth = d.add_small_depth();
                d.add_depth(depth)
            };
            BACKING_MISMATCH "a depth wider than its backing" [] => new_depth(d)?.width += 1;
            BACKING_MISMATCH "a depth taller than its backing" [] => new_depth(d)?.height += 1;
            BACKING_MISMATCH "a depth at another scale than its backing" [] since ViewScale =>
                new_depth(d)?.view_denominator += 1;
            BACKING_MISMATCH "a surface depth on a private colour" [] => new_depth(d)?.is_surface = Flag::YES;
            COLOR_NOT_OWN_BACKING "a colour on another" [] => new_depth(d)?.kind = ResourceKind::Color;
            EXPORTED_SURFACE "an exported surface" [] =>
                d.add_resource(Resource { is_surface: Flag::YES, is_exported: Flag::YES, ..pixel() });
            CAMERA_NOT_ROUTED "a camera with no pass" [] => d.package.cameras.push(d.package.cameras.last()?.clone());
            UNDEFINED_OUTPUT "an export that no pass writes" [] =>
                d.add_resource(Resource { is_exported: Flag::YES, ..pixel() });
            UNDEFINED_OUTPUT "a surface that no pass writes" [] => d.add_surface();
        }
        CAMERA {
            BAD_CAMERA_TARGET "no target" [] => d.package.cameras[d.at] = Camera { target: None };
            BAD_CAMERA_TARGET "a target past the last" [] => d.package.cameras[d.at] = Camera { target: d.next_id() };
            CAMERA_TARGET_NOT_OUTPUT "a private target" [] =>
                d.resource_mut(d.package.cameras[d.at].target)?.is_exported = Flag::NO;
        }
    }
}

fn add_uniforms(list: &mut Vec<Change>) {
    changes! { list, d;
        PACKAGE {
            UNIFORM_COUNTS_DISAGREE "uniform values and no bindings" [] => d.uniforms.value_count = 1;
            UNIFORM_COUNTS_DISAGREE "uniform bindings and no values" [Uniforms] => d.uniforms.value_count = 0;
        }
        BINDING {
            BINDING_TECHNIQUE_UNUSED "on a technique with no pass" [] =>
                d.binding().technique = Technique::MASKED_DEPTH_ONLY;
            BAD_BINDING_RANGE "no values" [] => d.binding().value_count = 0;
            BAD_BINDING_RANGE "one value past the last" [] =>
                d.binding().value_offset = d.binding().value_offset.saturating_add(1);
            BAD_BINDING_RANGE "an offset that overflows" [] => d.binding().value_offset = u32::MAX;
            UNSORTED_BINDINGS "slot {slot} after slot 7" [] for slot in [0, limits::UNIFORM_SLOTS - 1] => {
                d.binding().slot = limits::UNIFORM_SLOTS - 1;
                let next = UniformBinding { slot, ..d.binding().clone() };
                d.uniforms.bindings.push(next);
            };
        }
        BLOCK {
            BAD_BLOCK_SIZE "{size} bytes" [] for size in [0, 34] => d.block().size = size;
            DUPLICATE_BLOCK "twice" [] => {
                let copy = d.block().clone();
                d.uniforms.blocks.push(copy);
            };
            FIELD_OUTSIDE_BLOCK "missing under its fields" [] => d.package.uniforms.blocks.remove(d.at);
            INCOMPLETE_UNIFORM_LAYOUT "missing with its fields" [] => {
                let gone = d.package.uniforms.blocks.remove(d.at);
                d.uniforms.fields.retain(|field| (field.binding, field.target) != (gone.binding, gone.target));
            };
        }
        FIELD {
            BAD_FIELD_SHAPE "{count} components" [] for count in [0, 5] => d.field().components = count;
            BAD_FIELD_SHAPE "starts inside a float" [] => d.field().byte_offset = 2;
            FIELD_OUTSIDE_BINDING "one value past its binding" [] =>
                d.field().value_offset = d.field().value_offset.saturating_add(1);
            FIELD_OUTSIDE_BINDING "a value offset that overflows" [] => d.field().value_offset = u32::MAX;
            FIELD_OUTSIDE_BLOCK "one float past its block" [] => {
                let field = d.field().clone();
                let size = d.uniforms.block(field.binding, field.target)?.size;
                d.field().byte_offset = (size + 4).checked_sub(field.components.checked_mul(4)?)?;
            };
            FIELD_OUTSIDE_BLOCK "a byte offset that overflows" [] => d.field().byte_offset = u32::MAX - 3;
            INCOMPLETE_UNIFORM_LAYOUT "missing" [] => d.package.uniforms.fields.remove(d.at);
            INCOMPLETE_UNIFORM_LAYOUT "twice" [] => {
                let copy = d.field().clone();
                d.uniforms.fields.push(copy);
            };
        }
    }
}
