//! The engine's choice between a ray package and its raster fallback.

use std::fmt;

use super::{Graph, Request, checks};
use crate::diagnostic::{Code, Diagnostic, FieldPath, Table, TableField};
use crate::format::Traversal;
use crate::host::device::{Capability, Device, Limit};
use crate::package::{Package, PassField};

/// How the staged package draws.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Renderer {
    /// With no ray pass.
    Raster,
    /// With kernels that find their own hits.
    ComputeRayTracing,
    /// With the device's ray tracing in some pass.
    HardwareRayTracing,
}

impl Renderer {
    /// The engine's own word for it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Raster => "Raster",
            Self::ComputeRayTracing => "ComputeRayTracing",
            Self::HardwareRayTracing => "HardwareRayTracing",
        }
    }

    pub(super) fn of(package: &Package<'_>) -> Self {
        match package.ray_passes().map(|(_, pass)| pass.traversal.is_native()).max() {
            None => Self::Raster,
            Some(false) => Self::ComputeRayTracing,
            Some(true) => Self::HardwareRayTracing,
        }
    }
}

/// One of the two packages that a host offers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Staged {
    /// The package that was asked about.
    Package,
    /// Its raster fallback.
    Fallback,
}

/// Why the engine takes the fallback.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shortfall {
    /// The host asked for it.
    Forced,
    /// The device lacks this.
    Capability(Capability),
    /// The device has less than this amount.
    Limit(Limit, u64),
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Forced => f.write_str("the host asks for raster"),
            Self::Capability(capability) => write!(f, "the device lacks {}", capability.summary()),
            Self::Limit(limit, least) => write!(f, "the device has fewer than {least} {}", limit.summary()),
        }
    }
}

pub(super) struct Choice<'p> {
    pub graph: Graph<'p>,
    pub staged: Staged,
    pub shortfall: Option<Shortfall>,
}

/// The package to stage, or the one that is at fault. A later failure never changes the choice.
pub(super) fn choose<'p>(graph: Graph<'p>, request: &Request<'p>) -> Result<Choice<'p>, (Staged, Box<Diagnostic>)> {
    // A host loads both before it chooses.
    for (staged, graph) in [(Staged::Package, Some(graph)), (Staged::Fallback, request.fallback)] {
        if let Some(fault) = graph.and_then(|graph| checks::load_fault(graph.package)) {
            return Err((staged, fault.into()));
        }
    }
    let as_given = Choice { graph, staged: Staged::Package, shortfall: None };
    let Some(fallback) = request.fallback else { return Ok(as_given) };
    if let Some((index, pass)) = fallback.package.ray_passes().next() {
        let message = format_args!("{} of the fallback traces rays", fallback.labels().pass(index));
        let fault = Code::FALLBACK_TRACES_RAYS.at(PassField::Technique.at(index), message, pass.technique);
        return Err((Staged::Fallback, fault.into()));
    }
    if !graph.package.has_ray_pass() {
        let (field, message) = (FieldPath::Count(Table::Passes), "the package has a fallback, and traces no rays");
        return Err((Staged::Package, Code::NOTHING_TO_FALL_BACK_FROM.at(field, message, "no ray pass").into()));
    }
    let shortfall =
        request.force_raster.then_some(Shortfall::Forced).or_else(|| shortfall(graph.package, request.device));
    Ok(if shortfall.is_some() { Choice { graph: fallback, staged: Staged::Fallback, shortfall } } else { as_given })
}

/// What a traversal needs of the device's own ray tracing.
pub(super) const fn native_capabilities(traversal: Traversal) -> &'static [Capability] {
    match traversal {
        Traversal::NativeQuery => &[Capability::RayQueries, Capability::StaticTriangles],
        Traversal::HardwarePipeline => &[Capability::RayQueries, Capability::StaticTriangles, Capability::RayPipelines],
        Traversal::TriangleLoop | Traversal::Custom | Traversal::ComputeBvh => &[],
    }
}

/// The engine tests the device only for native traversals.
fn shortfall(package: &Package<'_>, device: &Device) -> Option<Shortfall> {
    const LEAST: [(Limit, u64); 2] = [(Limit::WorkgroupThreads, 64), (Limit::StorageBindings, 4)];
    if Renderer::of(package) != Renderer::HardwareRayTracing {
        return None;
    }
    let native = package.ray_passes().flat_map(|(_, pass)| native_capabilities(pass.traversal));
    let lacking = native.chain([&Capability::Compute]).find(|capability| !device.has(**capability));
    lacking.copied().map(Shortfall::Capability).or_else(|| {
        let (limit, least) = LEAST.into_iter().find(|(limit, n)| device.limit(*limit).allows(*n) == Some(false))?;
        Some(Shortfall::Limit(limit, least))
    })
}
