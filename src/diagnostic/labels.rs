//! How messages name the parts of a package.

use crate::package::{Package, ResourceId};

/// Names passes, resources and stages for people, with text from the package quoted and escaped.
#[derive(Debug, Clone, Copy)]
pub struct Labels<'p> {
    package: &'p Package<'p>,
    resource_names: &'p [String],
}

impl<'p> Labels<'p> {
    /// Labels for a package. Resource names come from its sidecar, and may be empty.
    pub fn new(package: &'p Package<'p>, resource_names: &'p [String]) -> Self {
        Self { package, resource_names }
    }

    /// The package.
    pub fn package(self) -> &'p Package<'p> {
        self.package
    }

    /// The sidecar's name for a resource, as it is: not escaped.
    pub fn resource_name(self, id: ResourceId) -> Option<&'p str> {
        self.resource_names.get(id.index()).map(String::as_str)
    }

    /// Such as `pass 1 "Main/opaque"`.
    pub fn pass(self, index: usize) -> String {
        match self.package.passes.get(index) {
            Some(pass) if pass.has_own_name() => format!("pass {index} {:?}", pass.name),
            _ => format!("pass {index}"),
        }
    }

    /// Such as `resource 1 "Main/depth"`, or `absent`.
    pub fn resource(self, id: impl Into<Option<ResourceId>>) -> String {
        match id.into().map(|id| (id, self.resource_name(id))) {
            Some((id, Some(name))) => format!("resource {id} {name:?}"),
            Some((id, None)) => format!("resource {id}"),
            None => "absent".into(),
        }
    }

    /// Such as `the Wgsl ForwardVertex stage`.
    pub fn stage(self, index: usize) -> String {
        match self.package.stages.get(index) {
            Some(stage) => format!("the {} {} stage", stage.target, stage.role),
            None => format!("stage {index}"),
        }
    }
}
