//! Changes that keep a package valid.

use std::sync::LazyLock;

use super::change::{Change, changes};
use super::parts::Part;

pub(super) static EDGES: LazyLock<Vec<Change>> = LazyLock::new(|| {
    let mut list = Vec::new();
    changes! { list, d;
        PACKAGE {
            "{name}" [part] for (part, name) in Part::ALL.map(|part| (part, part.name())) => d.generation_identity = d.dice.identity();
        }
    }
    list
});
