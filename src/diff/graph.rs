//! Resources, cameras and passes. They name each other by index, so they are paired before they are compared.

use std::borrow::Cow;

use super::item::{Entry, Item, Links, Meaning};
use super::pairing::Pairing;
use super::{Change, Section};
use crate::diagnostic::Labels;
use crate::format::{Word, WordKind};
use crate::package::{Field, Pass, PassField, Record, ResourceId};

type Table = [Vec<Item>; 2];

pub(super) fn changes(sides: [Labels<'_>; 2]) -> Vec<Change> {
    let is_named =
        |side: &Labels<'_>| side.package().indexed_resources().all(|(id, _)| side.resource_name(id).is_some());
    let named = sides.iter().all(is_named);
    let graph = Graph {
        sides,
        named,
        resources: sides.map(|side| resources(side, named)),
        cameras: sides.map(cameras),
        passes: sides.map(passes),
    };
    let passes = graph.pair_passes();
    let links = graph.pair_the_rest(&passes);
    let mut changes = links.changes(Section::Resources, &graph.resources, &links.resources);
    changes.extend(links.changes(Section::Cameras, &graph.cameras, &links.cameras));
    changes.extend(links.changes(Section::Passes, &graph.passes, &passes));
    changes
}

struct Graph<'p> {
    sides: [Labels<'p>; 2],
    /// Whether both packages have resource names.
    named: bool,
    resources: Table,
    cameras: Table,
    passes: Table,
}

impl Graph<'_> {
    /// By name; then copies, first those whose resources match too; then, unless both have names, by technique.
    fn pair_passes(&self) -> Pairing {
        let [old, new] = self.sides.map(|side| &side.package().passes);
        let score = |i, j| {
            let count =
                |same: &dyn Fn(&Entry, &Entry) -> bool| entries(&self.passes, i, j).filter(|(a, b)| same(a, b)).count();
            // Equal indices only break ties, since an insertion shifts them.
            count(&|a, b| self.alike(a, b)) * self.passes[0][i].entries.len() + count(&|a, b| a.shown == b.shown)
        };
        let is_copy = |i, j, same: &dyn Fn(&Entry, &Entry) -> bool| {
            entries(&self.passes, i, j).all(|(old, new)| old.name == NAME || same(old, new))
        };
        let mut pairing = Pairing::new([old.len(), new.len()]);
        pairing.extend(|i, j| (old[i].has_own_name() && old[i].name == new[j].name).then(|| score(i, j)));
        pairing.extend(|i, j| is_copy(i, j, &|old, new| self.alike(old, new)).then(|| score(i, j)));
        pairing.extend(|i, j| is_copy(i, j, &alike_but_for_links).then(|| score(i, j)));
        pairing.extend(|i, j| {
            let both_named = old[i].has_own_name() && new[j].has_own_name();
            (!both_named && old[i].technique == new[j].technique).then(|| score(i, j))
        });
        pairing
    }

    /// Resources go by name, then like cameras: by the use that paired passes make of them, and by their fields.
    fn pair_the_rest(&self, passes: &Pairing) -> Links {
        let mut uses: Vec<_> = passes.pairs().flat_map(|[i, j]| meanings(&self.passes, i, j)).collect();
        let lengths = |table: &Table| table.each_ref().map(Vec::len);

        let mut cameras = Pairing::new(lengths(&self.cameras));
        uses.sort_unstable();
        cameras.extend(|i, j| Some(self.score(&self.cameras, [i, j], &uses, Meaning::Camera)));
        uses.extend(cameras.pairs().flat_map(|[i, j]| meanings(&self.cameras, i, j)));
        uses.sort_unstable();

        let [old, new] = self.sides.map(|side| &side.package().resources);
        let score = |i, j| self.score(&self.resources, [i, j], &uses, Meaning::Resource);
        let is_used_alike = |i, j| count(&uses, [i, j].map(Meaning::Resource)) > 0;
        let mut resources = Pairing::new(lengths(&self.resources));
        if self.named {
            let name = |side: usize, index| self.sides[side].resource_name(ResourceId::new(index)?);
            resources.extend(|i, j| (name(0, i) == name(1, j)).then_some(0));
        }
        resources.extend(|i, j| (self.same_shape(i, j) && is_used_alike(i, j)).then(|| score(i, j)));
        resources.extend(|i, j| is_used_alike(i, j).then(|| score(i, j)));
        if !self.named {
            resources.extend(|i, j| (old[i].kind == new[j].kind).then(|| score(i, j)));
        }
        Links { resources, cameras }
    }

    /// One shared use counts for more than all of a record's own fields.
    fn score(&self, table: &Table, [i, j]: [usize; 2], uses: &[[Meaning; 2]], link: fn(usize) -> Meaning) -> usize {
        let fields = entries(table, i, j).filter(|(old, new)| self.alike(old, new)).count();
        count(uses, [i, j].map(link)) * (table[0][i].entries.len() + 1) + fields
    }

    /// Whether two values could be the same, before anything is paired.
    fn alike(&self, old: &Entry, new: &Entry) -> bool {
        match (old.meaning, new.meaning) {
            (Meaning::Resource(old), Meaning::Resource(new)) => self.same_shape(old, new),
            _ => alike_but_for_links(old, new),
        }
    }

    fn same_shape(&self, old: usize, new: usize) -> bool {
        if old >= self.resources[0].len() || new >= self.resources[1].len() {
            return old == new;
        }
        entries(&self.resources, old, new).all(|(old, new)| alike_but_for_links(old, new))
    }
}

fn alike_but_for_links(old: &Entry, new: &Entry) -> bool {
    match (old.meaning, new.meaning) {
        (Meaning::Resource(_), Meaning::Resource(_)) | (Meaning::Camera(_), Meaning::Camera(_)) => true,
        _ => old.equals(new),
    }
}

/// The items of these three tables all have the same entries, in the same order.
fn entries(table: &Table, old: usize, new: usize) -> impl Iterator<Item = (&Entry, &Entry)> {
    table[0][old].entries.iter().zip(&table[1][new].entries)
}

fn meanings(table: &Table, old: usize, new: usize) -> impl Iterator<Item = [Meaning; 2]> {
    entries(table, old, new).map(|(old, new)| [old.meaning, new.meaning])
}

fn count(sorted: &[[Meaning; 2]], wanted: [Meaning; 2]) -> usize {
    sorted.partition_point(|pair| *pair <= wanted) - sorted.partition_point(|pair| *pair < wanted)
}

const NAME: &str = "name";

/// The subject has the name already, so an added or removed record does not list it.
fn name(name: &str) -> Entry {
    Entry { is_default: true, ..Entry::text(NAME, format_args!("{name:?}")) }
}

fn resources(side: Labels<'_>, named: bool) -> Vec<Item> {
    let items = side.package().indexed_resources().map(|(id, resource)| {
        let name = side.resource_name(id).filter(|_| named).map(name);
        Item { subject: side.resource(id), entries: name.into_iter().chain(fields(side, resource)).collect() }
    });
    items.collect()
}

fn cameras(side: Labels<'_>) -> Vec<Item> {
    let item = |(index, camera)| Item { subject: format!("camera {index}"), entries: fields(side, camera).collect() };
    side.package().cameras.iter().enumerate().map(item).collect()
}

fn passes(side: Labels<'_>) -> Vec<Item> {
    let item = |(index, pass): (usize, &Pass<'_>)| {
        let mut entries = vec![name(&pass.name)];
        entries.extend(PassField::ALL.iter().zip(fields(side, pass)).map(|(field, entry)| {
            match (field, pass.camera) {
                (PassField::Camera, Some(camera)) => Entry { meaning: Meaning::Camera(camera.index()), ..entry },
                _ => entry,
            }
        }));
        for (table, row) in
            [("shader_textures", &pass.shader_textures[..]), ("sampled_textures", &pass.sampled_textures)]
        {
            entries.extend(row.iter().enumerate().map(|(slot, id)| link(side, format!("{table}[{slot}]"), *id)));
        }
        Item { subject: side.pass(index), entries }
    };
    side.package().passes.iter().enumerate().map(item).collect()
}

fn fields<R: Record>(side: Labels<'_>, record: &R) -> impl Iterator<Item = Entry> {
    R::Field::ALL.iter().map(move |&field| match field.info().kind {
        WordKind::Resource => link(side, field.info().name, Word::from_word(record.word(field)).flatten()),
        _ => Entry::word(record, field),
    })
}

fn link(side: Labels<'_>, name: impl Into<Cow<'static, str>>, id: Option<ResourceId>) -> Entry {
    let meaning = id.map_or(Meaning::Shown, |id| Meaning::Resource(id.index()));
    Entry { name: name.into(), shown: side.resource(id), meaning, is_default: id.is_none() }
}
