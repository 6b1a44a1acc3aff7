//! The parts of a package that have a key of their own: single fields, uniforms, stages, storage and recipe keys.

use std::collections::BTreeMap;

use super::item::{Entry, Item, Links};
use super::pairing::Pairing;
use super::patch::Patcher;
use super::{Change, ChangeKind, FieldChange, Section};
use crate::diagnostic::{FieldPath, PackageField, Table};
use crate::format::{Target, Word};
use crate::package::{
    BindingId, Package, RecipeKey, SamplerSlot, Stage, StorageRecord, StorageRecordField, UniformBindingField,
    UniformBlockField, UniformFieldField, Uniforms,
};

type Packages<'p> = [&'p Package<'p>; 2];

pub(super) fn package_fields(packages: Packages<'_>) -> Vec<Change> {
    let [old, new] = packages.map(|package| {
        let entry = |field: PackageField, value: &dyn std::fmt::Display| Entry::text(field.to_string(), value);
        let mut entries = vec![
            entry(PackageField::Magic, &package.magic),
            entry(PackageField::InterfaceIdentity, &package.interface_identity),
            entry(PackageField::GenerationIdentity, &package.generation_identity),
            Entry::text(FieldPath::Count(Table::UniformValues).to_string(), package.uniforms.value_count),
            entry(PackageField::RecordStride, &package.shared_record.stride),
            entry(PackageField::ReaderMask, &format_args!("{:#x}", package.shared_record.reader_mask)),
            entry(PackageField::SceneFlags, &package.scene_flags),
        ];
        entries.extend(package.warm_up.iter().enumerate().map(|(program, n)| entry(PackageField::WarmUp(program), n)));
        entries
    });
    let fields = Links::default().fields([&old, &new]);
    if fields.is_empty() { Vec::new() } else { vec![Change::of_whole(Section::Package, "package", fields)] }
}

pub(super) fn changes(packages: Packages<'_>) -> Vec<Change> {
    let mut changes = keyed(Section::Uniforms, packages.map(|package| &package.uniforms), bindings);
    changes.extend(stages(packages));
    changes.extend(keyed(Section::Storage, packages.map(|package| &package.storage), |all| {
        all.iter().map(storage).collect()
    }));
    changes.extend(keyed(Section::RecipeKeys, packages.map(|package| &package.recipe_keys), |all| {
        all.iter().map(recipe).collect()
    }));
    changes
}

/// Compares a table whose subjects are its keys.
fn keyed<T: PartialEq>(section: Section, tables: [&T; 2], items: impl Fn(&T) -> Vec<Item>) -> Vec<Change> {
    if tables[0] == tables[1] {
        return Vec::new();
    }
    let sides = tables.map(items);
    Links::default().changes(section, &sides, &by_subject(&sides))
}

fn by_subject([old, new]: &[Vec<Item>; 2]) -> Pairing {
    Pairing::by_key([old, new], |item| item.subject.clone())
}

/// Each binding with its blocks and fields. Only the order of the fields within one block means something.
fn bindings(uniforms: &Uniforms) -> Vec<Item> {
    let mut layouts = BTreeMap::<BindingId, Vec<Entry>>::new();
    let mut add = |binding, place: String, entries: Vec<Entry>| {
        let values: Vec<_> = entries.iter().map(|entry| format!("{} {}", entry.name, entry.shown)).collect();
        layouts.entry(binding).or_default().push(Entry::text(place, values.join(", ")));
    };
    for block in &uniforms.blocks {
        let entries = Entry::words(block, &[UniformBlockField::Binding, UniformBlockField::Target]);
        add(block.binding, format!("{}.block", block.target), entries);
    }
    let mut counts = BTreeMap::<(BindingId, Target), usize>::new();
    for field in &uniforms.fields {
        let count = counts.entry((field.binding, field.target)).or_default();
        let entries = Entry::words(field, &[UniformFieldField::Binding, UniformFieldField::Target]);
        add(field.binding, format!("{}.fields[{count}]", field.target), entries);
        *count += 1;
    }

    let mut items = Vec::new();
    for (id, binding) in uniforms.indexed_bindings() {
        let mut entries = Entry::words(binding, &[UniformBindingField::Technique, UniformBindingField::Slot]);
        entries.extend(layouts.remove(&id).unwrap_or_default());
        items.push(Item { subject: format!("uniform slot {} of {}", binding.slot, binding.technique), entries });
    }
    let stray = |(id, entries)| Item { subject: format!("layout of the missing uniform binding {id}"), entries };
    items.extend(layouts.into_iter().map(stray));
    items
}

fn stages(packages: Packages<'_>) -> Vec<Change> {
    const ARTIFACT: &str = "artifact";
    if packages[0].stages == packages[1].stages {
        return Vec::new();
    }
    let mut items = packages.map(|package| package.stages.iter().map(stage).collect::<Vec<_>>());
    let pairing = by_subject(&items);
    let artifact = |side: usize, index: usize| &*packages[side].stages[index].artifact;
    // Artifacts are too large to be entries. An entry stands for each one that has no equal partner.
    for indices in pairing.all() {
        let [old, new] = [0, 1].map(|side| indices[side].map(|index| artifact(side, index)));
        if old == new {
            continue;
        }
        let first = old.zip(new).map(|(old, new)| old.iter().zip(new).take_while(|(a, b)| a == b).count());
        let notes = [None, first.map(|first| format!(", differing from byte {first:#x}"))];
        for (side, note) in notes.into_iter().enumerate() {
            let Some(index) = indices[side] else { continue };
            let size = format!("{} bytes{}", artifact(side, index).len(), note.unwrap_or_default());
            items[side][index].entries.push(Entry::text(ARTIFACT, size));
        }
    }

    let mut changes = Links::default().changes(Section::Stages, &items, &pairing);
    let mut patcher = Patcher::new();
    for change in changes.iter_mut().filter(|change| change.kind == ChangeKind::Changed) {
        if let (Some(old), Some(new)) = (change.old_index, change.new_index)
            && packages[1].stages[new].target.is_text()
            && change.fields.iter().any(|FieldChange { field, .. }| field == ARTIFACT)
        {
            change.patch = Some(patcher.unified(artifact(0, old), artifact(1, new)));
        }
    }
    changes
}

fn stage(stage: &Stage<'_>) -> Item {
    let Stage { role, target, inputs, workgroup, block_names, textures, entry, artifact: _ } = stage;
    let mut entries = vec![Entry::text("entry", format_args!("{entry:?}"))];
    let formats: Vec<_> = inputs.formats().iter().map(|format| format.name()).collect();
    entries.extend((!formats.is_empty()).then(|| Entry::text("inputs", formats.join(" "))));
    entries.extend(workgroup.map(|workgroup| Entry::text("workgroup", workgroup)));
    for block in block_names {
        entries.push(Entry::text(format!("block at slot {}", block.slot), format_args!("{:?}", block.name)));
    }
    for texture in textures {
        let sampler = Option::<SamplerSlot>::KIND.show(texture.sampler.to_word());
        let value = format_args!("{:?}, sampler {sampler}", texture.name);
        entries.push(Entry::text(format!("texture at slot {}", texture.slot), value));
    }
    Item { subject: format!("{target} {role} stage"), entries }
}

fn storage(record: &StorageRecord) -> Item {
    Item {
        subject: format!("storage at slot {}", record.slot),
        entries: Entry::words(record, &[StorageRecordField::Slot]),
    }
}

fn recipe(RecipeKey { technique, target, key }: &RecipeKey) -> Item {
    Item { subject: format!("recipe of {technique} on {target}"), entries: vec![Entry::text("key", key)] }
}
