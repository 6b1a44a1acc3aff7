//! Records of words, read and written from their descriptions, and the checks on resources and uniforms.

use super::Parsed;
use super::fault::{check_at_most, check_range, fail, unknown_value};
use super::header::Counts;
use super::reader::{Observer, Reader, WORD, copy_words};
use super::writer::{Sink, Writer};
use crate::diagnostic::TableField;
use crate::format::limits;
use crate::package::{
    BindingId, Field, Record, Resource, ResourceField, UniformBinding, UniformBindingField, UniformBlock,
    UniformBlockField, UniformField, UniformFieldField, Uniforms,
};

/// The stored words of each of `count` records.
///
/// Every fault within such a table is Malformed, as a cut is, so taking it whole changes no status.
#[inline(always)]
pub(super) fn take_table<'a, F: Field + TableField, O: Observer>(
    reader: &mut Reader<'a, O>,
    count: usize,
) -> Parsed<impl Iterator<Item = (usize, &'a [[u8; WORD]])> + use<'a, F, O>> {
    let stored = F::stored_words(reader.version);
    let field = move |word: usize| {
        // A field runs up to the next one, which gives a two-word field both of its words.
        let field = F::ALL[F::ALL.partition_point(|field| field.info().position <= word % stored) - 1];
        (field.at(word / stored), field.info().kind)
    };
    let mut rest = reader.words(count * stored, field)?;
    Ok(std::iter::from_fn(move || rest.split_off(..stored)).enumerate())
}

#[inline(always)]
pub(super) fn from_words<R: Record<Field: TableField>>(words: &R::Words, index: usize) -> Parsed<R> {
    R::from_words(words).or_else(|field| {
        let word = words.as_ref()[field.info().position];
        fail(move || unknown_value(field.at(index), word, field.info().kind))
    })
}

#[inline(always)]
pub(super) fn read_table<'a, R: Record<Field: TableField>, O: Observer>(
    reader: &mut Reader<'a, O>,
    count: usize,
    records: &mut Vec<R>,
    mut check: impl FnMut(&Reader<'a, O>, usize, &R) -> Parsed<()>,
) -> Parsed<()> {
    if count == 0 {
        return Ok(());
    }
    let table = take_table::<R::Field, _>(reader, count)?;
    *records = Vec::with_capacity(count);
    for (index, stored) in table {
        let mut words = R::IMPLIED;
        copy_words(stored, words.as_mut());
        let record = from_words(&words, index)?;
        check(reader, index, &record)?;
        records.push(record);
    }
    Ok(())
}

pub(super) fn write_table<R: Record>(writer: &mut Writer<impl Sink>, records: &[R]) {
    let stored = R::Field::stored_words(writer.version);
    records.iter().for_each(|record| writer.words(&record.to_words().as_ref()[..stored]));
}

#[inline(always)]
pub(super) fn read_resources(
    reader: &mut Reader<'_, impl Observer>,
    count: usize,
    out: &mut Vec<Resource>,
) -> Parsed<()> {
    read_table(reader, count, out, |reader, index, resource: &Resource| {
        reader.require(resource.kind.feature(), ResourceField::Kind.at(index), resource.kind)?;
        let (numerator, denominator) = resource.scale();
        check_at_most(numerator, limits::DIMENSION, ResourceField::ViewNumerator.at(index))?;
        check_range(denominator != 0, ResourceField::ViewDenominator.at(index), denominator, "at least 1")?;
        check_at_most(denominator, limits::DIMENSION, ResourceField::ViewDenominator.at(index))
    })
}

#[inline(always)]
pub(super) fn read_uniforms(reader: &mut Reader<'_, impl Observer>, counts: &Counts, out: &mut Uniforms) -> Parsed<()> {
    let check_binding = |binding: BindingId, path| {
        check_range(binding.index() < counts.bindings, path, binding, "the index of a uniform binding")
    };
    read_table(reader, counts.bindings, &mut out.bindings, |reader, index, binding: &UniformBinding| {
        let (technique, path) = (binding.technique, UniformBindingField::Technique.at(index));
        check_range(technique.family().is_some(), path, technique, "a raster technique")?;
        reader.require(technique.feature(), path, technique)?;
        check_at_most(binding.slot, limits::UNIFORM_SLOTS - 1, UniformBindingField::Slot.at(index))
    })?;
    read_table(reader, counts.blocks, &mut out.blocks, |_, index, block: &UniformBlock| {
        check_binding(block.binding, UniformBlockField::Binding.at(index))?;
        check_at_most(block.size, limits::UNIFORM_BLOCK_BYTES, UniformBlockField::Size.at(index))
    })?;
    read_table(reader, counts.fields, &mut out.fields, |_, index, field: &UniformField| {
        check_binding(field.binding, UniformFieldField::Binding.at(index))
    })
}

pub(super) fn write_uniforms(writer: &mut Writer<impl Sink>, uniforms: &Uniforms) {
    write_table(writer, &uniforms.bindings);
    write_table(writer, &uniforms.blocks);
    write_table(writer, &uniforms.fields);
}
