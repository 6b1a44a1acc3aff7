//! A record of any table as a list of named values, and the changes between two such tables.

use std::borrow::Cow;
use std::fmt::Display;

use super::pairing::Pairing;
use super::{Change, ChangeKind, FieldChange, Section};
use crate::format::WordKind;
use crate::package::{Field, Record};

/// What a value is compared by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Meaning {
    /// Its readable form.
    Shown,
    /// A word, however it is shown.
    Word(u32),
    /// The resource with this index, wherever the other package has it.
    Resource(usize),
    /// The camera with this index, likewise.
    Camera(usize),
}

#[derive(Debug)]
pub(super) struct Entry {
    pub name: Cow<'static, str>,
    pub shown: String,
    pub meaning: Meaning,
    /// A default goes unsaid when a whole record is listed.
    pub is_default: bool,
}

impl Entry {
    pub fn text(name: impl Into<Cow<'static, str>>, value: impl Display) -> Self {
        Self { name: name.into(), shown: value.to_string(), meaning: Meaning::Shown, is_default: false }
    }

    pub fn word<R: Record>(record: &R, field: R::Field) -> Self {
        let (info, word) = (field.info(), record.word(field));
        let is_zero = matches!(info.kind, WordKind::Float) && f32::from_bits(word) == 0.0;
        // The first field says what a record is, even at its default.
        let is_default = word == info.implied && info.position > 0;
        let meaning = Meaning::Word(if is_zero { 0 } else { word });
        Self { name: info.name.into(), shown: record.show(field), meaning, is_default }
    }

    /// Every field of a record but those in `except`.
    pub fn words<R: Record>(record: &R, except: &[R::Field]) -> Vec<Self> {
        R::Field::ALL.iter().filter(|field| !except.contains(field)).map(|field| Self::word(record, *field)).collect()
    }

    /// Whether the two are the same as they stand, with no index carried over.
    pub fn equals(&self, other: &Self) -> bool {
        self.meaning == other.meaning && (self.meaning != Meaning::Shown || self.shown == other.shown)
    }
}

#[derive(Debug)]
pub(super) struct Item {
    pub subject: String,
    pub entries: Vec<Entry>,
}

/// How indices carry over from the old package to the new.
#[derive(Debug, Default)]
pub(super) struct Links {
    pub resources: Pairing,
    pub cameras: Pairing,
}

impl Links {
    pub fn same(&self, old: &Entry, new: &Entry) -> bool {
        match (old.meaning, new.meaning) {
            (Meaning::Resource(old), Meaning::Resource(new)) => self.resources.agrees(old, new),
            (Meaning::Camera(old), Meaning::Camera(new)) => self.cameras.agrees(old, new),
            _ => old.equals(new),
        }
    }

    /// The entries that differ, or that only one side has.
    pub fn fields(&self, sides: [&[Entry]; 2]) -> Vec<FieldChange> {
        let pairing = Pairing::by_key(sides, |entry| entry.name.clone());
        let differing = pairing.all().filter_map(|indices| {
            let [old, new] = pick(sides, indices);
            let named = match (old, new) {
                (Some(old), Some(new)) => Some(new).filter(|new| !self.same(old, new)),
                _ => old.or(new).filter(|entry| !entry.is_default),
            }?;
            let [old, mut new] = [old, new].map(|entry| entry.map(|entry| entry.shown.clone()));
            if let Some(new) = new.as_mut().filter(|new| old.as_ref() == Some(new)) {
                new.push_str(" (another one)");
            }
            Some(FieldChange { field: named.name.to_string(), old, new })
        });
        differing.collect()
    }

    /// The changes to one table.
    pub fn changes(&self, section: Section, sides: &[Vec<Item>; 2], pairing: &Pairing) -> Vec<Change> {
        // The engine files stages by role and target, so their order means nothing.
        let moved = if section == Section::Stages { Vec::new() } else { pairing.moved() };
        let changes = pairing.all().filter_map(|indices @ [old_index, new_index]| {
            let [old, new] = pick([&sides[0], &sides[1]], indices);
            let fields = self.fields([old, new].map(|item| item.map_or(&[][..], |item| &item.entries)));
            let kind = match indices {
                [None, _] => ChangeKind::Added,
                [_, None] => ChangeKind::Removed,
                [Some(old), _] if moved.get(old) == Some(&true) => ChangeKind::Moved,
                _ if fields.is_empty() => return None,
                _ => ChangeKind::Changed,
            };
            Some(Change {
                section,
                kind,
                subject: new.or(old)?.subject.clone(),
                old_index,
                new_index,
                fields,
                patch: None,
            })
        });
        changes.collect()
    }
}

fn pick<T>(sides: [&[T]; 2], indices: [Option<usize>; 2]) -> [Option<&T>; 2] {
    [0, 1].map(|side| indices[side].map(|index| &sides[side][index]))
}
