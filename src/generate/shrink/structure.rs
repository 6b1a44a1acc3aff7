//! Steps that follow a file's outline.

use std::convert::identity;
use std::ops::ControlFlow::{self, Continue};

use super::edit::Edit;
use super::outline::{List, Outline, Text, WORD, word_at};
use super::search::Search;
use crate::diagnostic::Table;
use crate::format::{ABSENT, Feature, Role, Target, Technique, Word};

/// Each table comes before those that it refers to.
const TABLES: [Table; 9] = [
    Table::RecipeKeys,
    Table::Storage,
    Table::UniformFields,
    Table::UniformBlocks,
    Table::UniformBindings,
    Table::Passes,
    Table::Stages,
    Table::Cameras,
    Table::Resources,
];
/// A text is cut into at most this many pieces in one round.
const MOST_PIECES: usize = 256;

pub(super) fn remove_records(search: &mut Search<'_>) -> ControlFlow<()> {
    if let Some(end) = Outline::of(search.best()).end {
        search.offer(search.best()[..end].to_vec())?;
    }
    remove_groups(search)?;
    remove_from(search, |outline| outline.table(Table::UniformBindings), without_unbound)?;
    for table in TABLES {
        remove_from(search, |outline| outline.table(table), identity)?;
    }
    remove_from(search, |outline| outline.table(Table::Passes), without_unused)?;
    // Stages that passes needed can go once the passes have.
    remove_groups(search)?;
    let lists = Outline::of(search.best()).lists;
    for (index, _) in lists.iter().enumerate().filter(|(_, list)| list.table.is_none() && !list.records.is_empty()) {
        remove_from(search, |outline| outline.lists.get(index), identity)?;
    }
    Continue(())
}

/// Sweeps one list. Each candidate goes through `tidy`.
fn remove_from(
    search: &mut Search<'_>,
    choose: impl Fn(&Outline) -> Option<&List>,
    tidy: fn(Vec<u8>) -> Vec<u8>,
) -> ControlFlow<()> {
    let count = |bytes: &[u8]| choose(&Outline::of(bytes)).map_or(0, |list| list.records.len());
    search.sweep(count, 1, |bytes, doomed| {
        let (outline, mut edit) = (Outline::of(bytes), Edit::of(bytes));
        let list = choose(&outline).filter(|list| doomed.end <= list.records.len())?;
        edit.remove(&outline, list, &doomed.collect::<Vec<_>>());
        Some(tidy(edit.finish()))
    })
}

/// Blocks and fields go with their binding, and the values with the last one.
fn without_unbound(bytes: Vec<u8>) -> Vec<u8> {
    let outline = Outline::of(&bytes);
    let mut edit = removing(&bytes, &[Table::UniformBlocks, Table::UniformFields], |binding, _| binding == ABSENT);
    if outline.table(Table::UniformBindings).is_some_and(|list| list.records.is_empty()) {
        edit.change_word(outline.value_count_at, |_| 0);
    }
    edit.finish()
}

/// Admission wants each output written and each camera drawn, so those must go with their passes.
fn without_unused(bytes: Vec<u8>) -> Vec<u8> {
    // A colour is in use until the depth that it backs has gone.
    [Table::Cameras, Table::Resources, Table::Resources].into_iter().fold(bytes, |bytes, table| {
        let (outline, mut edit) = (Outline::of(&bytes), Edit::of(&bytes));
        let Some(list) = outline.table(table) else { return bytes };
        let indices: Vec<_> = outline.words.iter().filter(|slot| slot.refers_to == Some(table)).collect();
        let is_used = |record: usize| {
            let mut others = indices.iter().filter(|slot| !list.records[record][0].contains(&slot.at));
            others.any(|slot| word_at(&bytes, slot.at) == Some(record as u32))
        };
        let unused: Vec<_> = (0..list.records.len()).filter(|record| !is_used(*record)).collect();
        edit.remove(&outline, list, &unused);
        edit.finish()
    })
}

/// Records that the rules let go only together, wherever they stand.
fn remove_groups(search: &mut Search<'_>) -> ControlFlow<()> {
    const BY_TARGET: &[Table] = &[Table::UniformFields, Table::UniformBlocks, Table::Stages, Table::RecipeKeys];
    remove_where(search, &TABLES, |_, _| true)?;
    for target in Target::ALL.into_iter().rev() {
        remove_where(search, BY_TARGET, |_, second| second == target.to_word())?;
    }

    let outline = Outline::of(search.best());
    let stages = outline.table(Table::Stages).into_iter().flat_map(|list| &list.records);
    let mut roles: Vec<Role> =
        stages.filter_map(|parts| Role::from_word(word_at(search.best(), parts[0].start)?)).collect();
    roles.sort_by_key(|role| role.index());
    roles.dedup();
    let mut remove_roles = |is_doomed: &dyn Fn(Role) -> bool| {
        remove_where(search, &[Table::Stages], |first, _| Role::from_word(first).is_some_and(is_doomed))
    };
    remove_roles(&|role| role.technique().is_some_and(|technique| technique != Technique::COLOR_AND_DEPTH))?;
    remove_roles(&Role::is_lighting)?;
    remove_roles(&|role| role.is_lighting() && role.feature() >= Feature::Deferred)?;
    remove_roles(&|role| !role.is_lighting() && role.technique().is_none())?;
    for one in roles {
        remove_roles(&|role| role == one || (role.technique().is_some() && role.technique() == one.technique()))?;
    }
    Continue(())
}

fn remove_where(search: &mut Search<'_>, tables: &[Table], is_doomed: impl Fn(u32, u32) -> bool) -> ControlFlow<()> {
    search.offer(removing(search.best(), tables, is_doomed).finish()).map_continue(drop)
}

/// Removes the records of these tables that `is_doomed` picks by their first two words.
fn removing(bytes: &[u8], tables: &[Table], is_doomed: impl Fn(u32, u32) -> bool) -> Edit {
    let (outline, mut edit) = (Outline::of(bytes), Edit::of(bytes));
    for list in tables.iter().filter_map(|table| outline.table(*table)) {
        let word = |record: usize, word| word_at(bytes, list.records[record][0].start + word * WORD).unwrap_or(0);
        let doomed = (0..list.records.len()).filter(|record| is_doomed(word(*record, 0), word(*record, 1)));
        edit.remove(&outline, list, &doomed.collect::<Vec<_>>());
    }
    edit
}

pub(super) fn shorten_texts(search: &mut Search<'_>) -> ControlFlow<()> {
    // One word of letters suits every kind of name and artifact.
    const PLAIN: &[u8; WORD] = b"main";
    search.sweep(
        |bytes| Outline::of(bytes).texts.len(),
        1,
        |bytes, range| {
            let (texts, mut edit) = (Outline::of(bytes).texts, Edit::of(bytes));
            texts.get(range)?.iter().filter(|text| text.bytes.len() >= WORD).for_each(|text| edit.rewrite(text, PLAIN));
            Some(edit.finish())
        },
    )?;
    let texts = Outline::of(search.best()).texts;
    for (index, text) in texts.iter().enumerate().filter(|(_, text)| text.bytes.len() > WORD) {
        let find = |bytes: &[u8]| -> Option<Text> { Outline::of(bytes).texts.into_iter().nth(index) };
        let length = |bytes: &[u8]| find(bytes).map_or(0, |text| text.bytes.len());
        search.sweep(length, (text.bytes.len() / MOST_PIECES).max(1), |bytes, cut| {
            let (text, mut edit) = (find(bytes)?, Edit::of(bytes));
            let contents = &bytes[text.bytes.clone()];
            edit.rewrite(&text, &[contents.get(..cut.start)?, contents.get(cut.end..)?].concat());
            Some(edit.finish())
        })?;
    }
    Continue(())
}

/// Plain values free the records that they referred to, and leave standing what matters.
pub(super) fn reset_words(search: &mut Search<'_>) -> ControlFlow<()> {
    let mut words = Outline::of(search.best()).words;
    words.retain(|word| word_at(search.best(), word.at) != Some(word.plain));
    search.sweep(
        |_| words.len(),
        1,
        |bytes, range| {
            let mut edit = Edit::of(bytes);
            words[range].iter().for_each(|word| edit.change_word(word.at, |_| word.plain));
            Some(edit.finish())
        },
    )
}
