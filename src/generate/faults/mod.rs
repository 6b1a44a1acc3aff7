//! Every deliberate fault, with the code that it causes.

mod file;

use std::sync::LazyLock;

use super::change::Change;

pub(super) static FAULTS: LazyLock<Vec<Change>> = LazyLock::new(|| {
    let mut list = Vec::new();
    file::add(&mut list);
    list
});
