//! Boundaries that no record shows: the engine changed what it hands to the same stages.

use crate::diagnostic::{Code, Diagnostic, FieldPath, StageField, TableField};
use crate::format::{Feature, Role, Version};
use crate::package::{Package, PassField};

#[derive(Clone, Copy)]
enum Shaders {
    /// Ray passes and the stages that came with them.
    Rays,
    Kernels,
    Deferred,
}

struct Boundary {
    feature: Feature,
    binds: Shaders,
    /// What would go wrong on the way up, and on the way down.
    harm: [&'static str; 2],
}

const MISREADS_LIGHTS: [&str; 2] = ["the lighting stage would misread the lights"; 2];

const BOUNDARIES: [Boundary; 6] = [
    Boundary {
        feature: Feature::RayQueries,
        binds: Shaders::Rays,
        harm: ["the kernel expects software traversal", "the kernel does not expect software traversal"],
    },
    Boundary { feature: Feature::DeferredMeshLights, binds: Shaders::Deferred, harm: MISREADS_LIGHTS },
    Boundary { feature: Feature::DeferredPolygonEmitters, binds: Shaders::Deferred, harm: MISREADS_LIGHTS },
    Boundary {
        feature: Feature::RayTiles,
        binds: Shaders::Kernels,
        harm: [
            "the kernel ignores the tile region, so captures in bands would be wrong",
            "the kernel would get no tile region, so captures in bands would fail",
        ],
    },
    Boundary { feature: Feature::DeferredLightBounds, binds: Shaders::Deferred, harm: MISREADS_LIGHTS },
    Boundary {
        feature: Feature::DeferredNearRegion,
        binds: Shaders::Deferred,
        harm: [
            "the lighting stage does not know the near directional region",
            "the lighting stage would run without its near directional region",
        ],
    },
];

/// Where a package first shows each kind of shader that a boundary binds.
pub(super) struct Contracts {
    source: Version,
    rays: Option<FieldPath>,
    kernels: Option<FieldPath>,
    deferred: Option<FieldPath>,
}

impl Contracts {
    pub fn of(package: &Package<'_>) -> Self {
        let first = |is_bound: fn(Role) -> bool| {
            package.stages.iter().position(|stage| is_bound(stage.role)).map(|index| StageField::Role.at(index))
        };
        let ray_pass = || package.ray_passes().next().map(|(index, _)| PassField::Technique.at(index));
        Self {
            source: package.version,
            rays: first(|role| role.feature() == Feature::RayQueries).or_else(ray_pass),
            kernels: first(Role::is_kernel),
            deferred: first(|role| role == Role::DEFERRED_LIGHTING_FRAGMENT),
        }
    }

    /// The boundaries that bind the package and lie between its version and `target`.
    pub fn crossed(&self, target: Version) -> impl Iterator<Item = Crossing> {
        let source = self.source;
        let between =
            BOUNDARIES.iter().filter(move |boundary| source.has(boundary.feature) != target.has(boundary.feature));
        between.filter_map(move |boundary| {
            let field = match boundary.binds {
                Shaders::Rays => self.rays,
                Shaders::Kernels => self.kernels,
                Shaders::Deferred => self.deferred,
            };
            Some(Crossing { boundary, field: field?, source, target })
        })
    }
}

/// The changes of contract that bind the package's shaders between its version and `target`.
pub(crate) fn crossed_contracts(package: &Package<'_>, target: Version) -> Vec<Feature> {
    Contracts::of(package).crossed(target).map(|crossing| crossing.boundary.feature).collect()
}

pub(super) struct Crossing {
    boundary: &'static Boundary,
    field: FieldPath,
    source: Version,
    target: Version,
}

impl Crossing {
    /// The flag is offered only where `records_fit`, since it cures nothing else.
    pub fn refused(&self, records_fit: bool) -> Diagnostic {
        let (since, harm) = (self.boundary.feature.since(), self.boundary.harm[usize::from(!self.goes_up())]);
        let message = format_args!("the shader contract changes at version {since}: {harm}");
        let expected = if self.goes_up() { format!("below {since}") } else { format!("of {since} or later") };
        let flag = if records_fit { "; if the shaders already suit it, pass --allow-abi-change" } else { "" };
        (self.finding(Code::SHADER_CONTRACT_DIFFERS, message))
            .expecting(format_args!("a target version {expected}"))
            .with_help(format_args!("cook again with an engine of format {}{flag}", self.target))
    }

    pub fn allowed(&self) -> Diagnostic {
        let feature = self.boundary.feature;
        let message = format_args!("crossed the shader contract of version {}, {}", feature.since(), feature.summary());
        self.finding(Code::CONTRACT_CROSSED, message)
            .expecting(format_args!("shaders that suit version {}", self.target))
    }

    fn goes_up(&self) -> bool {
        self.source < self.target
    }

    fn finding(&self, code: Code, message: std::fmt::Arguments<'_>) -> Diagnostic {
        code.at(self.field, message, format_args!("shaders cooked for version {}", self.source))
    }
}
