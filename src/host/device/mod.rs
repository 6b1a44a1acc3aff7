//! Devices: what a backend can do, and its limits.

mod built_in;
#[cfg(feature = "host")]
mod file;
mod terms;

use std::borrow::Cow;

#[cfg(feature = "host")]
pub use file::DeviceError;
pub use terms::{Capability, Limit};

use crate::format::Target;

/// What is known about one limit of a device.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    /// Nothing, so a need is not checked.
    Unknown,
    /// A standard guarantees this much and most devices have more, so a larger need is not checked.
    AtLeast(u64),
    /// The device has this much, so a larger need is refused.
    Exactly(u64),
}

impl Bound {
    /// Whether the device meets this need, if that is known.
    pub const fn allows(self, need: u64) -> Option<bool> {
        match self {
            Self::Exactly(most) => Some(need <= most),
            Self::AtLeast(least) if need <= least => Some(true),
            Self::AtLeast(_) | Self::Unknown => None,
        }
    }

    /// The amount, exact or guaranteed.
    pub const fn amount(self) -> Option<u64> {
        match self {
            Self::Exactly(amount) | Self::AtLeast(amount) => Some(amount),
            Self::Unknown => None,
        }
    }
}

/// A device to plan for. Start from a built-in one.
///
/// ```
/// use lurgrt::host::device::{Bound, Capability, Device, Limit};
///
/// let mut laptop = "vulkan".parse::<Device>()?
///     .with_capability(Capability::RayQueries, false)
///     .with_limit(Limit::AttachmentSize, Bound::Exactly(8192));
/// laptop.budget = Some(256 << 20);
/// assert!(laptop.has(Capability::Compute) && !laptop.has(Capability::RayQueries));
/// # Ok::<(), lurgrt::format::UnknownName>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Device {
    /// Its name in reports.
    pub name: Cow<'static, str>,
    /// The shaders that it runs. `None` takes the lowest target for which a package is complete.
    pub target: Option<Target>,
    /// The bytes that the engine may allocate. `None` is no budget.
    pub budget: Option<u64>,
    capabilities: [bool; Capability::ALL.len()],
    limits: [Bound; Limit::ALL.len()],
}

impl Device {
    /// Whether it has this capability.
    pub const fn has(&self, capability: Capability) -> bool {
        self.capabilities[capability as usize]
    }

    /// What is known about this limit.
    pub const fn limit(&self, limit: Limit) -> Bound {
        self.limits[limit as usize]
    }

    /// The same device with or without a capability.
    #[must_use]
    pub const fn with_capability(mut self, capability: Capability, is_present: bool) -> Self {
        self.capabilities[capability as usize] = is_present;
        self
    }

    /// The same device with another limit.
    #[must_use]
    pub const fn with_limit(mut self, limit: Limit, bound: Bound) -> Self {
        self.limits[limit as usize] = bound;
        self
    }
}
