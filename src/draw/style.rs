//! The colours that all three formats share. Each meaning is also in the text, so none depends on colour alone.

/// How a box looks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Style {
    pub name: &'static str,
    pub fill: &'static str,
    pub stroke: &'static str,
}

pub(super) const INK: &str = "#1f2328";
pub(super) const FAINT_INK: &str = "#59636e";

impl Style {
    pub const RASTER: Self = Self { name: "raster", fill: "#ddeeff", stroke: "#1f62b8" };
    pub const RAY: Self = Self { name: "ray", fill: "#f0e6ff", stroke: "#7440c9" };
    pub const UPSCALE: Self = Self { name: "upscale", fill: "#fff3cf", stroke: "#936300" };
    pub const RESOURCE: Self = Self { name: "resource", fill: "#f3f5f7", stroke: "#7d8791" };
    pub const OUTPUT: Self = Self { name: "output", fill: "#dcf7e3", stroke: "#1a7f37" };
    pub const FAULTY: Self = Self { name: "faulty", fill: "#ffe3e0", stroke: "#cf222e" };

    pub const ALL: [Self; 6] = [Self::RASTER, Self::RAY, Self::UPSCALE, Self::RESOURCE, Self::OUTPUT, Self::FAULTY];
}
