//! Resources and cameras.

use super::{Extent, Flag, ResourceId, record::record};
use crate::format::{ABSENT, ResourceKind};

record! {
    /// An image or a buffer.
    Resource, ResourceField {
        /// Width in pixels, or a buffer's size in bytes.
        0 Width width: u32, Base, 0;
        /// Height in pixels; 1 for a buffer.
        1 Height height: u32, Base, 0;
        /// What it holds.
        2 Kind kind: ResourceKind, Base, 0;
        /// The resource that owns its memory: itself, or for a depth the colour that it goes with.
        3 Backing backing: Option<ResourceId>, Base, ABSENT;
        /// Whether it is the window's surface.
        4 IsSurface is_surface: Flag, Base, 0;
        /// Whether the host can read it after the frame.
        5 IsExported is_exported: Flag, Base, 0;
        /// Top of its size as a fraction of the view; 0 for a fixed size.
        6 ViewNumerator view_numerator: u32, ViewScale, 0;
        /// Bottom of that fraction.
        7 ViewDenominator view_denominator: u32, ViewScale, 1;
        /// A view-relative buffer's bytes for each pixel.
        8 BytesPerPixel bytes_per_pixel: u32, BytesPerPixel, 0;
    }
}

impl Resource {
    /// Whether its size follows the view.
    pub const fn is_relative(&self) -> bool {
        self.view_numerator != 0
    }

    /// The raw numerator and denominator. The engine does not reduce them, so 1/2 differs from 2/4.
    pub const fn scale(&self) -> (u32, u32) {
        (self.view_numerator, self.view_denominator)
    }

    /// The width and height as stored.
    pub const fn stored_size(&self) -> Extent {
        Extent::new(self.width, self.height)
    }

    /// The view scaled by its fraction and rounded up. An axis saturates far above any limit.
    pub fn scaled_view(&self, view: Extent) -> Extent {
        let scale = |axis: u32| {
            let scaled = u64::from(axis) * u64::from(self.view_numerator);
            u32::try_from(scaled.div_ceil(self.view_denominator.max(1).into())).unwrap_or(u32::MAX)
        };
        Extent::new(scale(view.width), scale(view.height))
    }

    /// Its size at this view. A buffer resolves to its bytes by 1, saturating far above any limit.
    pub fn resolved_size(&self, view: Extent) -> Extent {
        if !self.is_relative() {
            return self.stored_size();
        }
        let pixels = self.scaled_view(view);
        if self.kind != ResourceKind::Buffer {
            return pixels;
        }
        Extent::new(u32::try_from(pixels.area().saturating_mul(self.bytes_per_pixel.into())).unwrap_or(u32::MAX), 1)
    }

    /// Whether it leaves the graph, so that a camera may target it and it must end the frame defined.
    pub fn is_output(&self) -> bool {
        self.is_exported.is_set() || (self.is_surface.is_set() && self.kind == ResourceKind::Color)
    }
}

record! {
    /// A view of the scene.
    Camera, CameraField {
        /// The resource that shows its picture.
        0 Target target: Option<ResourceId>, Base, ABSENT;
    }
}
