//! Memory that ray passes keep or share.

use super::{Pass, record::record};
use crate::format::{Traversal, limits};

record! {
    /// A buffer that the engine allocates for each ray pass.
    StorageRecord, StorageRecordField {
        /// Its kernel slot, 6 or 7.
        0 Slot slot: u32, Base, 0;
        /// Bytes in each element.
        1 Stride stride: u32, Base, 0;
        /// How many elements it has; 0 for one per pixel.
        2 Count count: u32, Base, 0;
        /// Whether the kernel only reads it.
        3 IsReadOnly is_read_only: bool, Base, 0;
    }
}

/// A record that all ray passes share in their second buffer.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct SharedRecord {
    /// Its size in bytes; 0 if there is none.
    pub stride: u32,
    /// Bit `n` is set if ray program `n` runs the kernel that only reads the record.
    pub reader_mask: u32,
}

impl SharedRecord {
    /// Whether this pass runs the reading kernel in place of the main one.
    pub fn is_read_by(self, pass: &Pass<'_>) -> bool {
        let program = pass.ray_program.0;
        pass.is_ray()
            && pass.traversal != Traversal::HardwarePipeline
            && program < limits::RAY_PROGRAMS as u32
            && self.reader_mask & 1 << program != 0
    }
}
