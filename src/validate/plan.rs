//! A decoded package at one view size, with the facts that many rules need.

use std::fmt::Display;

use crate::diagnostic::{Code, Diagnostic, Labels, TableField};
use crate::format::{Role, Technique, WordKind};
use crate::package::{Coverage, Extent, Field, Package, PassField, Record, Resource, ResourceField, ResourceId};

pub(crate) struct Plan<'p> {
    pub package: &'p Package<'p>,
    pub labels: Labels<'p>,
    pub coverage: Coverage,
    pub view: Extent,
    /// Bit `n` is set if a raster or ray pass has technique `n`.
    used: u64,
}

impl<'p> Plan<'p> {
    pub fn new(package: &'p Package<'p>, resource_names: &'p [String], view: Extent) -> Self {
        let drawn = package.passes.iter().map(|pass| pass.technique).filter(|technique| !technique.is_image());
        let used = drawn.fold(0, |used, technique| used | 1 << technique.index());
        Self { package, labels: Labels::new(package, resource_names), coverage: package.coverage(), view, used }
    }

    /// Whether a pass has this raster or ray technique.
    pub fn uses(&self, technique: Technique) -> bool {
        self.used & 1 << technique.index() != 0
    }

    /// The raster and ray techniques of the passes, in rising order.
    pub fn used_techniques(&self) -> impl Iterator<Item = Technique> + use<> {
        let next = |rest: &u64| Some(rest & rest.wrapping_sub(1));
        let remaining = std::iter::successors(Some(self.used), next).take_while(|rest| *rest != 0);
        remaining.map(|rest| Technique::ALL[rest.trailing_zeros() as usize])
    }

    /// Whether the engine builds a shader from the stages of this role.
    pub fn compiles(&self, role: Role) -> bool {
        let traces = self.uses(Technique::RAY_TRACING);
        match role.technique() {
            Some(Technique::COLOR_AND_DEPTH) if traces => true,
            // A clustered prepass draws with the forward stages.
            Some(Technique::DEPTH_ONLY) if self.coverage.is_clustered() => false,
            Some(technique) => self.uses(technique),
            None => role.is_lighting() || traces,
        }
    }

    /// A resource's size at this view.
    pub fn size(&self, resource: &Resource) -> Extent {
        resource.resolved_size(self.view)
    }

    /// A finding about a field of a pass. The message is the pass's label, then `problem`.
    #[cold]
    pub fn pass_fault(&self, code: Code, index: usize, field: PassField, problem: impl Display) -> Diagnostic {
        let message = format_args!("{} {problem}", self.labels.pass(index));
        code.at(field.at(index), message, self.show(&self.package.passes[index], field))
    }

    /// A finding about a field of a resource. The message is the resource's label, then `problem`.
    #[cold]
    pub fn resource_fault(
        &self,
        code: Code,
        id: ResourceId,
        field: ResourceField,
        problem: impl Display,
    ) -> Diagnostic {
        let message = format_args!("{} {problem}", self.labels.resource(id));
        code.at(field.at(id.index()), message, self.show(&self.package.resources[id.index()], field))
    }

    /// A field's value, with the resource's label in place of an index.
    pub fn show<R: Record>(&self, record: &R, field: R::Field) -> String {
        match field.info().kind {
            WordKind::Resource => self.describe(ResourceId::new(record.word(field) as usize)),
            _ => record.show(field),
        }
    }

    /// A resource's label, and what it is.
    pub fn describe(&self, id: Option<ResourceId>) -> String {
        let label = self.labels.resource(id);
        match self.package.resource(id) {
            Some(resource) if resource.is_surface.is_set() => format!("{label}, a surface {}", resource.kind),
            Some(resource) => format!("{label}, a {}", resource.kind),
            None if id.is_some() => format!("{label}, and there are only {}", self.package.resources.len()),
            None => label,
        }
    }
}

/// A set of resources. An index past the limit is never a member.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct ResourceSet(u32);

impl ResourceSet {
    pub const ALL: Self = Self(u32::MAX);

    #[inline]
    fn bit(id: impl Into<Option<ResourceId>>) -> u32 {
        id.into().and_then(|id| 1_u32.checked_shl(id.index() as u32)).unwrap_or(0)
    }

    #[inline]
    pub fn contains(self, id: impl Into<Option<ResourceId>>) -> bool {
        self.0 & Self::bit(id) != 0
    }

    #[inline]
    pub fn insert(&mut self, id: impl Into<Option<ResourceId>>) {
        self.0 |= Self::bit(id);
    }

    #[inline]
    pub fn set(&mut self, id: impl Into<Option<ResourceId>>, is_member: bool) {
        let bit = Self::bit(id);
        self.0 = if is_member { self.0 | bit } else { self.0 & !bit };
    }

    pub fn add_all(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
