//! The question that the planner is asked.

use crate::diagnostic::Labels;
use crate::host::device::Device;
use crate::package::{Extent, Identity, Package};
use crate::validate::{Options, Plan};

/// A package, with its sidecar's names for the resources if there are any.
#[derive(Debug, Clone, Copy)]
pub struct Graph<'p> {
    /// The package.
    pub package: &'p Package<'p>,
    /// The name of each resource, for messages. It may be empty.
    pub resource_names: &'p [String],
}

impl<'p> Graph<'p> {
    /// How messages name its parts.
    pub fn labels(self) -> Labels<'p> {
        Labels::new(self.package, self.resource_names)
    }
}

impl<'p, 'a: 'p> From<&'p Package<'a>> for Graph<'p> {
    fn from(package: &'p Package<'a>) -> Self {
        Self { package, resource_names: &[] }
    }
}

/// The host that a package is staged on. Build it with `..Request::default()`, as fields may be added.
#[derive(Debug, Clone, Copy)]
pub struct Request<'p> {
    /// The interface identity that the host was compiled with. `None` takes the active package's, if there is one.
    pub host: Option<Identity>,
    /// The package that is running.
    pub active: Option<Graph<'p>>,
    /// The raster package that the engine takes if the device cannot run the ray package.
    pub fallback: Option<Graph<'p>>,
    /// Whether the host asks for the fallback whatever the device can do.
    pub force_raster: bool,
    /// The device.
    pub device: &'p Device,
    /// The size of the view that relative resources follow.
    pub view: Extent,
    /// Whether to look inside the target's shaders, as [`Level::Shaders`](crate::Level::Shaders) does. The time then
    /// grows with their size.
    pub check_shaders: bool,
}

impl<'p> Request<'p> {
    pub(super) fn host_identity(&self) -> Option<Identity> {
        self.host.or(self.active.map(|active| active.package.interface_identity))
    }

    pub(super) fn at_view(&self, graph: Graph<'p>) -> Plan<'p> {
        Plan::new(graph.package, graph.resource_names, self.view)
    }
}

impl Default for Request<'_> {
    fn default() -> Self {
        static UNLIMITED: Device = Device::UNLIMITED;
        Self {
            host: None,
            active: None,
            fallback: None,
            force_raster: false,
            device: &UNLIMITED,
            view: Options::DEFAULT_VIEW,
            check_shaders: false,
        }
    }
}
