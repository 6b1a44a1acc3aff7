//! The editable form of a package: `package.json`, and one file for each shader.

mod words;

pub use words::record_json;
