//! Every deliberate fault, with the code that it causes.
//!
//! As far as the format allows, a fault is all that is wrong with its file. A decoder that forgets the one rule then
//! accepts the file, where a second fault would hide the omission.

mod file;
mod frame;
mod kernels;
mod passes;
mod ray_plan;
mod records;
mod stages;
mod tables;

use std::sync::LazyLock;

use super::change::Change;
use crate::format::Feature;
use crate::package::{Field, PassField};

pub(super) static FAULTS: LazyLock<Vec<Change>> = LazyLock::new(|| {
    let decode = [file::add, records::add, passes::add, stages::add, kernels::add];
    let plan = [tables::add, frame::add, ray_plan::add];
    let mut list = Vec::new();
    decode.into_iter().chain(plan).for_each(|add: fn(&mut Vec<Change>)| add(&mut list));
    list
});

/// Each field with its name and the feature that stores it.
fn described<const N: usize>(fields: [PassField; N]) -> [(PassField, &'static str, Feature); N] {
    fields.map(|field| (field, field.info().name, field.info().feature))
}
