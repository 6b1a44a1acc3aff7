//! The unpacked module.
