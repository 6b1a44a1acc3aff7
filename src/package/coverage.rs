//! Which roles a package has on which targets, and what follows from that.

use super::{Exposure, Field, Pass, PassField, Stage};
use crate::format::{Role, Target, TargetSet, Technique, Word, limits};

/// The targets on which each role has a stage.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Coverage([TargetSet; Role::ALL.len()]);

impl Coverage {
    pub(crate) const EMPTY: Self = Self([TargetSet::EMPTY; Role::ALL.len()]);

    /// The coverage of these stages.
    pub fn of(stages: &[Stage<'_>]) -> Self {
        let mut coverage = Self::EMPTY;
        stages.iter().for_each(|stage| coverage.insert(stage.role, stage.target));
        coverage
    }

    #[inline]
    pub(crate) fn insert(&mut self, role: Role, target: Target) {
        self.0[role.index()].insert(target);
    }

    /// The targets that have this role.
    #[inline]
    pub fn targets(&self, role: Role) -> TargetSet {
        self.0[role.index()]
    }

    /// The targets that have any of these roles.
    #[inline]
    pub fn targets_of_any(&self, roles: &[Role]) -> TargetSet {
        roles.iter().fold(TargetSet::EMPTY, |all, role| all.union(self.targets(*role)))
    }

    /// The targets that have any stage.
    pub fn carried(&self) -> TargetSet {
        self.0.iter().fold(TargetSet::EMPTY, |all, targets| all.union(*targets))
    }

    /// The roles that are on any target, in rising order.
    pub fn roles(&self) -> impl Iterator<Item = Role> {
        Role::ALL.into_iter().filter(|role| self.has(*role))
    }

    /// Whether any target has this role.
    #[inline]
    pub fn has(&self, role: Role) -> bool {
        !self.targets(role).is_empty()
    }

    /// The first raster pair whose two stages are on different targets.
    #[inline]
    pub(crate) fn first_broken_pair(&self) -> Option<[Role; 2]> {
        let mut pairs = Technique::ALL.iter().filter_map(|technique| technique.roles());
        let is_broken = |[vertex, fragment]: &[Role; 2]| self.targets(*vertex) != self.targets(*fragment);
        // Without an early exit the compiler checks all pairs in a few instructions.
        let any_broken = pairs.clone().fold(false, |any, pair| any | is_broken(&pair));
        if any_broken { pairs.find(is_broken) } else { None }
    }

    /// Whether there is a main ray kernel, in any of its three forms.
    pub fn has_main_kernel(&self) -> bool {
        !self.targets_of_any(&Role::MAIN_KERNELS).is_empty()
    }

    /// Whether there is the kernel that takes buffers and ray programs.
    pub fn has_persistent_kernel(&self) -> bool {
        self.has(Role::PERSISTENT_RAY_COMPUTE)
    }

    /// Whether some kernel reads the scene's materials and lights.
    pub fn has_scene_interface(&self) -> bool {
        self.has(Role::SCENE_RAY_COMPUTE) || self.has_persistent_kernel() || self.has(Role::NATIVE_RAY_STAGES)
    }

    /// Whether the package lights its scene: forward, clustered or deferred.
    pub fn is_forward(&self) -> bool {
        self.has(Role::FORWARD_VERTEX)
    }

    /// Whether it is clustered or deferred.
    pub fn is_clustered(&self) -> bool {
        self.has(Role::CLUSTERED_FORWARD_FRAGMENT)
    }

    /// Whether it is deferred.
    pub fn is_deferred(&self) -> bool {
        self.has(Role::DEFERRED_GBUFFER_FRAGMENT)
    }

    /// The word that a version without `field` implies for this pass.
    ///
    /// Before accumulation and exposure were stored, the kernel's form decided them.
    pub fn implied_word(&self, pass: &Pass<'_>, field: PassField) -> u32 {
        let persistent = self.has_persistent_kernel();
        match field {
            PassField::AccumulationSamples if pass.is_ray() && !persistent => limits::ACCUMULATION_SAMPLES,
            PassField::Exposure if pass.is_ray() && (persistent || self.has(Role::SCENE_RAY_COMPUTE)) => {
                Exposure::new(1.0).to_word()
            }
            _ => field.info().implied,
        }
    }
}
