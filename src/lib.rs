//! Reads, writes and checks `.lurgrt` files, the render-graph packages of the Ludus game engine, in every version.
//!
//! ```
//! # let bytes = std::fs::read("corpus/samples/deferred-v33.lurgrt")?;
//! let package = lurgrt::Package::parse(&bytes)?; // borrows `bytes`
//! assert_eq!(package.version.get(), 33);
//! assert_eq!(package.to_bytes()?, bytes);
//!
//! let report = lurgrt::validate(&bytes, &lurgrt::Options::default()); // never fails; the report says
//! assert_eq!(report.engine.plan, Some(lurgrt::Status::Ready));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Without default features the crate needs only nom, byteorder and thiserror, and still parses, writes, validates,
//! converts and plans.
//!
//! | Feature | Adds |
//! |---|---|
//! | `shaders` | the look inside shader artifacts |
//! | `host` | readers for sidecars, host headers and device files |
//! | `diff` | comparing two packages |
//! | `unpacked` | the editable form of a package |
//! | `draw` | pictures of the frame |
//! | `generate` | valid and faulty packages for fuzzing |
//! | `cli` (default) | all of these, and the `lurgrt` command |

pub mod activation;
pub mod codec;
pub mod convert;
pub mod diagnostic;
#[cfg(feature = "diff")]
pub mod diff;
#[cfg(feature = "draw")]
pub mod draw;
pub mod format;
#[cfg(feature = "generate")]
pub mod generate;
pub mod host;
pub mod package;
#[cfg(feature = "unpacked")]
pub mod unpacked;
pub mod validate;

pub use codec::{DecodeError, WriteError};
pub use diagnostic::{Code, Diagnostic, Report, Severity};
pub use format::{Magic, Status, Target, Version};
pub use package::Package;
pub use validate::{Level, Options, validate};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
