//! The scanners of the default level, and the compilers of `--level compile`.

#![cfg(feature = "cli")]

mod assembly;
mod compile;
mod corpus;
mod dxil;
mod edit;
mod glsl;
mod limits;
mod messages;
mod metal;
#[cfg(unix)]
mod mock_tools;
mod spirv_framing;
mod spirv_interface;
#[path = "../support/mod.rs"]
mod support;
mod wgsl;
