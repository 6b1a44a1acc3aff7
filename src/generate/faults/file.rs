//! Faults in the file as a whole.

use crate::generate::change::{Change, changes};

pub(super) fn add(list: &mut Vec<Change>) {
    changes! { list, d;
        PACKAGE {
            TRAILING_BYTES "one byte too many" [] before ShaderTextures is everywhere => d.edit_file(|bytes| bytes.push(0));
            TRUNCATED "last byte missing" [] is everywhere => d.edit_file(|bytes| bytes.truncate(bytes.len() - 1));
        }
    }
}
