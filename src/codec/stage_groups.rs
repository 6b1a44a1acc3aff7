//! The decoder's rules on which stages go together.

use super::Parsed;
use super::fault::fail;

use crate::diagnostic::{Code, FieldPath, StageField, Table, TableField};
use crate::format::{Feature, Role, TargetSet, Traversal};
use crate::package::{Coverage, Package, PassField};

const FORWARD_FRAGMENTS: [Role; 3] =
    [Role::FORWARD_FRAGMENT, Role::CLUSTERED_FORWARD_FRAGMENT, Role::FORWARD_REALTIME_FRAGMENT];

pub(super) fn check(package: &Package<'_>, coverage: &Coverage) -> Parsed<()> {
    let groups = Groups { package, coverage };
    groups.check_raster_pairs()?;
    groups.check_forward()?;
    groups.check_deferred()?;
    groups.check_native_stages()?;
    groups.check_kernels()
}

#[derive(Clone, Copy)]
struct Groups<'p> {
    package: &'p Package<'p>,
    coverage: &'p Coverage,
}

impl Groups<'_> {
    #[inline(always)]
    fn check_raster_pairs(self) -> Parsed<()> {
        match self.coverage.first_broken_pair() {
            Some([vertex, fragment]) => self.together(&[vertex], fragment),
            None => Ok(()),
        }
    }

    #[inline(always)]
    fn check_forward(self) -> Parsed<()> {
        self.together(&[Role::CLUSTERED_FORWARD_FRAGMENT], Role::FORWARD_DEPTH)?;
        self.exclusive(FORWARD_FRAGMENTS, |first, second| (!first.is_empty()).then_some(second))?;
        self.together(&FORWARD_FRAGMENTS, Role::FORWARD_VERTEX)?;
        for role in [Role::FORWARD_SHADOW, Role::LIGHTING_VERTEX, Role::LIGHTING_FRAGMENT, Role::LIGHTING_SHADOW] {
            self.together(&[Role::FORWARD_VERTEX], role)?;
        }
        self.optional_beside(Role::FORWARD_REALTIME_FRAGMENT, Role::FORWARD_SURFACE_CHART_FRAGMENT)
    }

    #[inline(always)]
    fn check_deferred(self) -> Parsed<()> {
        let gbuffer = Role::DEFERRED_GBUFFER_FRAGMENT;
        self.optional_beside(Role::CLUSTERED_FORWARD_FRAGMENT, gbuffer)?;
        for role in
            [Role::DEFERRED_LIGHTING_VERTEX, Role::DEFERRED_LIGHTING_FRAGMENT, Role::DEFERRED_DEPTH_COPY_FRAGMENT]
        {
            self.together(&[gbuffer], role)?;
        }
        if self.package.version.has(Feature::DeferredOpaque) {
            self.together(&[gbuffer], Role::DEFERRED_OPAQUE_GBUFFER_FRAGMENT)?;
        }
        self.optional_beside(gbuffer, Role::DEFERRED_PROBE_GBUFFER_FRAGMENT)?;
        self.optional_beside(gbuffer, Role::DEFERRED_SURFACE_CHART_GBUFFER_FRAGMENT)
    }

    #[inline(always)]
    fn check_native_stages(self) -> Parsed<()> {
        let (role, traversal) = (Role::NATIVE_RAY_STAGES, Traversal::HardwarePipeline);
        match (self.package.passes.iter().position(|pass| pass.traversal == traversal), self.coverage.targets(role)) {
            (Some(pass), TargetSet::EMPTY) => fail(move || {
                let message = format_args!("pass {pass} needs a {role} stage, and there is none");
                Code::NATIVE_STAGES_MISMATCH.at(PassField::Traversal.at(pass), message, traversal)
            }),
            (None, targets) if !targets.is_empty() => fail(move || {
                let message = format_args!("there is a {role} stage, and no pass has {traversal} traversal");
                Code::NATIVE_STAGES_MISMATCH.at(self.path(&[role], targets), message, role)
            }),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn check_kernels(self) -> Parsed<()> {
        self.exclusive(Role::MAIN_KERNELS, |first, second| Some(first.intersection(second)))?;
        for newer in [Role::SCENE_RAY_COMPUTE, Role::PERSISTENT_RAY_COMPUTE] {
            if self.coverage.has(Role::RAY_COMPUTE) && self.coverage.has(newer) {
                return self.conflict(Role::RAY_COMPUTE, newer, self.coverage.targets(newer));
            }
        }
        self.together(&Role::MAIN_KERNELS, Role::RAY_IMAGE_VERTEX)?;
        self.together(&Role::MAIN_KERNELS, Role::RAY_IMAGE_FRAGMENT)
    }

    /// `companion` is on exactly the targets that have one of `leaders`.
    #[inline(always)]
    fn together(self, leaders: &[Role], companion: Role) -> Parsed<()> {
        let same = self.coverage.targets_of_any(leaders) == self.coverage.targets(companion);
        if same { Ok(()) } else { self.missing_companion(leaders, companion) }
    }

    /// `extra` is nowhere, or on exactly the targets of `leader`.
    #[inline(always)]
    fn optional_beside(self, leader: Role, extra: Role) -> Parsed<()> {
        if self.coverage.has(extra) { self.together(&[leader], extra) } else { Ok(()) }
    }

    /// No two of `roles` clash. `clash` gives the second one's targets that may not be beside the first one's.
    #[inline(always)]
    fn exclusive(self, [a, b, c]: [Role; 3], clash: impl Fn(TargetSet, TargetSet) -> Option<TargetSet>) -> Parsed<()> {
        for (first, second) in [(a, b), (a, c), (b, c)] {
            match clash(self.coverage.targets(first), self.coverage.targets(second)) {
                Some(targets) if !targets.is_empty() => return self.conflict(first, second, targets),
                _ => {}
            }
        }
        Ok(())
    }

    #[cold]
    fn conflict(self, first: Role, second: Role, targets: TargetSet) -> Parsed<()> {
        fail(move || {
            let found = format_args!("{first} on {}; {second} on {targets}", self.coverage.targets(first));
            Code::CONFLICTING_STAGES.at(self.path(&[second], targets), format_args!("{second} excludes {first}"), found)
        })
    }

    #[cold]
    fn missing_companion(self, leaders: &[Role], companion: Role) -> Parsed<()> {
        let companion = &[companion][..];
        let lacking = |have, need| self.coverage.targets_of_any(have).without(self.coverage.targets_of_any(need));
        let (have, need) =
            if lacking(leaders, companion).is_empty() { (companion, leaders) } else { (leaders, companion) };
        let targets = lacking(have, need);
        let names =
            |roles: &mut dyn Iterator<Item = &Role>| roles.map(|role| role.name()).collect::<Vec<_>>().join(" or ");
        let present = names(&mut have.iter().filter(|role| self.coverage.has(**role)));
        let missing = names(&mut need.iter());
        fail(move || {
            let message = format_args!("{present} is on {targets} without {missing}");
            let found = format_args!("{missing} on {}", self.coverage.targets_of_any(need));
            let fault = Code::MISSING_COMPANION_STAGE.at(self.path(have, targets), message, found);
            fault.expecting(format_args!("{missing} on {}", self.coverage.targets_of_any(have)))
        })
    }

    fn path(self, roles: &[Role], targets: TargetSet) -> FieldPath {
        let stages = &self.package.stages;
        let index = stages.iter().position(|stage| roles.contains(&stage.role) && targets.contains(stage.target));
        index.map_or(FieldPath::Count(Table::Stages), |index| StageField::Role.at(index))
    }
}
