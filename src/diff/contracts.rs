//! The same shader bytes mean something else on the other side of a contract boundary.

use super::{Change, FieldChange, Section};
use crate::convert::crossed_contracts;
use crate::format::Feature;
use crate::package::Package;

/// A contract that binds only one of the two is no change of its own: its stages were added or removed.
pub(super) fn changes([old, new]: [&Package<'_>; 2]) -> Vec<Change> {
    let bind_the_new = crossed_contracts(new, old.version);
    let change = |feature: Feature| {
        let [old, new] = [old, new].map(|package| Some(package.version.has(feature).to_string()));
        let field = FieldChange { field: feature.summary().into(), old, new };
        Change::of_whole(Section::Contracts, &format!("shader contract of version {}", feature.since()), vec![field])
    };
    crossed_contracts(old, new.version)
        .into_iter()
        .filter(|feature| bind_the_new.contains(feature))
        .map(change)
        .collect()
}
