//! What surrounds a package: its sidecar, the host's header, and the device.
//!
//! Reading their files needs the `host` feature.

pub mod device;
#[cfg(feature = "host")]
mod header;
#[cfg(feature = "host")]
mod sidecar;
#[cfg(feature = "host")]
mod text;
#[cfg(feature = "host")]
mod toml;

#[cfg(feature = "host")]
pub use header::{IdentityError, identity_from_header, identity_from_hex};
#[cfg(feature = "host")]
pub use sidecar::{Sidecar, SidecarError};
#[cfg(feature = "host")]
pub use text::decode_text;
#[cfg(feature = "host")]
pub use toml::{TomlError, read_toml};
