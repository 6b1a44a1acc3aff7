//! The activation module.
