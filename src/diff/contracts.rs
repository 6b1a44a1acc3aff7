//! The same shader bytes mean something else on the other side of a contract boundary.

use super::{Change, FieldChange, Section};
use crate::format::{Feature, Role, VertexInputs};
use crate::package::Package;

type Applies = fn(&Package<'_>) -> bool;

const BOUNDARIES: [(Feature, Applies); 8] = [
    (Feature::RayQueries, |p| p.has_ray_pass() || p.stages.iter().any(|stage| stage.role >= Role::RAY_COMPUTE)),
    (Feature::OneInputImageVertex, |p| p.stages.iter().any(|stage| stage.inputs == VertexInputs::RetiredImage)),
    (Feature::DeferredMeshLights, is_deferred),
    (Feature::DeferredPolygonEmitters, is_deferred),
    (Feature::RayTiles, |p| p.stages.iter().any(|stage| stage.role.is_kernel())),
    (Feature::DeferredLightBounds, is_deferred),
    (Feature::DeferredOpaque, is_deferred),
    (Feature::DeferredNearRegion, is_deferred),
];

fn is_deferred(package: &Package<'_>) -> bool {
    package.coverage().is_deferred()
}

/// A contract that binds only one of the two is no change of its own: its stages were added or removed.
pub(super) fn changes(packages: [&Package<'_>; 2]) -> Vec<Change> {
    let crossed = BOUNDARIES.into_iter().filter(|(feature, applies)| {
        packages[0].version.has(*feature) != packages[1].version.has(*feature) && packages.into_iter().all(applies)
    });
    let change = |(feature, _): (Feature, _)| {
        let [old, new] = packages.map(|package| Some(package.version.has(feature).to_string()));
        let field = FieldChange { field: feature.summary().into(), old, new };
        Change::of_whole(Section::Contracts, &format!("shader contract of version {}", feature.since()), vec![field])
    };
    crossed.map(change).collect()
}
