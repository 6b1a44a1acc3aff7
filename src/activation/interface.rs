//! What two packages show of a change in the host interface. A package stores no uniform's name, only its place.

use std::fmt::Display;

use super::{Graph, checks};
use crate::diagnostic::{Code, Diagnostic, FieldPath, Table};
use crate::format::{Target, TargetSet};
use crate::package::{BindingId, Identity, Package, UniformBinding, Uniforms};

/// The identity of the stock interface, which has no uniforms, for one to five targets.
const STOCK_IDENTITIES: [&str; Target::ALL.len()] = [
    "163ffd399e39959e1c282a904a1cfdf1bc8cebc125fad10babb502c7cc8ccf5f",
    "7c90fffb376e45500932936927e1dbe7eebab7e2e0b975108253787e93ace25b",
    "a1edbedf650cda18f3598c4c8a651935ccbe8b46d19c47a005c27961b73ede4e",
    "d0f8454a5bcaa5580ac5e5ccabed4f287221af379e9a36ee899121430dea0744",
    "8c2b0c1f2495d1041f46450ed6781f0de639bb9f66488761a83a5dcfd288187f",
];

/// One difference: where it shows in the new package, and its wording.
type Difference = (FieldPath, String);

/// Notes on why a package's identity is not the host's. There is always at least one.
#[cold]
pub(super) fn restart_causes(package: &Package<'_>, host: Identity, active: Option<Graph<'_>>) -> Vec<Diagnostic> {
    // Only a package with the host's identity shows what the host was built for.
    let stands_for_host =
        |old: &&Package<'_>| old.interface_identity == host && checks::table_over_limit(old).is_none();
    let active = active.map(|active| active.package).filter(stands_for_host);
    let stock_targets = || STOCK_IDENTITIES.iter().position(|stock| *stock == host.to_string()).map(|at| at + 1);
    let no_uniforms = Uniforms::default();
    let known = match active {
        Some(active) => Some((active.coverage().carried().iter().count(), &active.uniforms)),
        None => stock_targets().map(|count| (count, &no_uniforms)),
    };
    let Some((old_count, old_uniforms)) = known else {
        let fault = Code::INTERFACE_CHANGE.unlocated("an identity alone does not show what changed", "");
        return vec![fault.with_help("give a package that the host runs as the active one")];
    };
    let targets = package.coverage().carried();
    let count = targets.iter().count();
    let target_change = (count != old_count).then(|| {
        let text = format!("the number of shader targets changed from {old_count} to {count} ({targets})");
        (FieldPath::Count(Table::Stages), text)
    });
    let differences = target_change.into_iter().chain(uniform_differences(old_uniforms, &package.uniforms));
    let mut notes: Vec<_> = differences.map(|(field, text)| Code::INTERFACE_CHANGE.at(field, text, "")).collect();
    if notes.is_empty() {
        let message = "the uniform tables and the number of targets are the same, so the change is one that a package \
                       does not store: a uniform's name, a vertex input's name or the cooker";
        notes.push(Code::INTERFACE_CHANGE.unlocated(message, ""));
    }
    notes
}

/// The engine compares identities alone, so it would swap these.
pub(super) fn hidden_uniform_change(package: &Package<'_>, active: &Package<'_>) -> Option<Diagnostic> {
    if package.interface_identity != active.interface_identity || package.uniforms == active.uniforms {
        return None;
    }
    let (fields, texts): (Vec<_>, Vec<_>) =
        uniform_differences(&active.uniforms, &package.uniforms).into_iter().unzip();
    let message = "the package has the active one's interface identity, but other uniform tables";
    Some(Code::SAME_IDENTITY_OTHER_UNIFORMS.at(*fields.first()?, message, format_args!("that {}", texts.join("; "))))
}

#[cold]
fn uniform_differences(old: &Uniforms, new: &Uniforms) -> Vec<Difference> {
    let twin = |of: &UniformBinding, among: &Uniforms| {
        let mut bindings = among.indexed_bindings();
        bindings.find(|(_, other)| (other.technique, other.slot) == (of.technique, of.slot)).map(|(id, _)| id)
    };
    let name = |binding: &UniformBinding| format!("the uniform at slot {} of {}", binding.slot, binding.technique);
    let mut differences = Vec::new();
    for (id, binding) in new.indexed_bindings() {
        let change = twin(binding, old).map_or(Some("is new".into()), |old_id| binding_change(old, old_id, new, id));
        let field = FieldPath::Record(Table::UniformBindings, id.index());
        differences.extend(change.map(|change| (field, format!("{} {change}", name(binding)))));
    }
    for gone in old.bindings.iter().filter(|binding| twin(binding, new).is_none()) {
        differences.push((FieldPath::Count(Table::UniformBindings), format!("{} is gone", name(gone))));
    }
    let values = changed("the number of uniform values", old.value_count, new.value_count);
    differences.extend(values.map(|text| (FieldPath::Count(Table::UniformValues), text)));
    differences
}

fn changed<T: PartialEq + Display>(what: impl Display, old: T, new: T) -> Option<String> {
    (old != new).then(|| format!("{what} changed from {old} to {new}"))
}

fn binding_change(old: &Uniforms, old_id: BindingId, new: &Uniforms, id: BindingId) -> Option<String> {
    let (was, is) = (&old.bindings[old_id.index()], &new.bindings[id.index()]);
    let targets = |uniforms: &Uniforms, id| -> TargetSet {
        Target::ALL.into_iter().filter(|target| uniforms.block(id, *target).is_some()).collect()
    };
    let (old_targets, new_targets) = (targets(old, old_id), targets(new, id));
    let layout_change = old_targets.intersection(new_targets).iter().find_map(|target| {
        changed(format_args!("its {target} block"), layout(old, old_id, target), layout(new, id, target))
    });
    let parts = [
        changed("its number of values", was.value_count, is.value_count),
        changed("its first value", was.value_offset, is.value_offset),
        changed("its stages", was.stages, is.stages),
        changed("its targets", old_targets, new_targets),
        layout_change,
    ];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    (!parts.is_empty()).then(|| format!("differs: {}", parts.join(", and ")))
}

/// Such as `32 bytes {float4 at 0, float at 16}`.
fn layout(uniforms: &Uniforms, id: BindingId, target: Target) -> String {
    let fields = uniforms.fields_of(id, target).map(|(_, field)| match field.components {
        1 => format!("float at {}", field.byte_offset),
        components => format!("float{components} at {}", field.byte_offset),
    });
    let size = uniforms.block(id, target).map_or(0, |block| block.size);
    format!("{size} bytes {{{}}}", fields.collect::<Vec<_>>().join(", "))
}
