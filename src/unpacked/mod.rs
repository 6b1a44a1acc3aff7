//! The editable form of a package: `package.json`, and one file for each shader.
//!
//! Nothing here touches the file system. [`unpack`] gives the files' contents, and [`read`] asks for them.

mod error;
mod locate;
mod node;
mod pretty;
mod read;
mod schema;
mod shader;
mod words;
mod write;

pub use error::{Problem, ReadError};
pub use locate::{Place, Places};
pub use read::read;
pub use schema::json_schema;
pub use words::record_json;
pub use write::{ShaderFile, Unpacked, unpack};

/// The name of the JSON file in an unpacked folder.
pub const MANIFEST: &str = "package.json";
/// The folder, beside it, that [`unpack`] puts shaders in.
pub const SHADER_FOLDER: &str = "shaders";
/// The `schema` number that is written. Every earlier one is read.
pub const SCHEMA: u32 = 1;

/// The most bytes in `package.json`.
pub const MANIFEST_BYTES: usize = 4 << 20;
/// The most bytes in all shader files together. It is above the engine's limit, so that one can craft a file over that.
pub const SHADER_BYTES: usize = 2 * crate::format::limits::FILE_BYTES;
/// The most entries in one list. It is above the engine's limits too.
pub const LIST_ENTRIES: usize = 1024;
