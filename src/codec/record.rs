//! Records of words, read and written from their descriptions, and the checks on resources and uniforms.

use super::Parsed;
use super::header::Counts;
use super::reader::{Content, Observer, Reader, WORD, check_at_most, check_range, unknown_value};
use super::writer::{Sink, Writer};
use crate::diagnostic::{FieldPath, TableField};
use crate::format::limits;
use crate::package::{
    BindingId, Field, Record, Resource, ResourceField, UniformBinding, UniformBindingField, UniformBlock,
    UniformBlockField, UniformField, UniformFieldField, Uniforms,
};

/// The words of one record, with the implied ones after the `stored` ones.
#[inline(always)]
pub(super) fn read_words<R: Record<Field: TableField>>(
    reader: &mut Reader<'_, impl Observer>,
    index: usize,
    stored: usize,
) -> Parsed<R::Words> {
    let start = reader.offset();
    let Some(taken) = reader.try_words(stored) else {
        return Err(reader.truncated(FieldPath::Record(R::Field::TABLE, index), stored * WORD));
    };
    reader.note_with(|reader| {
        // A field runs up to the next one, which gives a two-word field both of its words.
        let ends = R::Field::ALL[1..].iter().map(|next| next.info().position).chain([stored]);
        for (field, end) in R::Field::ALL.iter().zip(ends).take_while(|(field, _)| field.info().position < stored) {
            let info = field.info();
            let (offset, length) = (start + info.position * WORD, (end - info.position) * WORD);
            reader.note(field.at(index), offset, length, Content::Words(info.kind));
        }
    });
    let mut words = R::IMPLIED;
    words.as_mut().iter_mut().zip(taken).for_each(|(word, bytes)| *word = u32::from_le_bytes(*bytes));
    Ok(words)
}

#[inline(always)]
pub(super) fn from_words<R: Record<Field: TableField>>(words: &R::Words, index: usize) -> Parsed<R> {
    R::from_words(words)
        .map_err(|field| unknown_value(field.at(index), words.as_ref()[field.info().position], field.info().kind))
}

#[inline(always)]
pub(super) fn read_table<'a, R: Record<Field: TableField>, O: Observer>(
    reader: &mut Reader<'a, O>,
    count: usize,
    mut check: impl FnMut(&Reader<'a, O>, usize, &R) -> Parsed<()>,
) -> Parsed<Vec<R>> {
    let stored = R::Field::stored_words(reader.version);
    let mut records = reader.list(count, stored);
    for index in 0..count {
        let record = from_words(&read_words::<R>(reader, index, stored)?, index)?;
        check(reader, index, &record)?;
        records.push(record);
    }
    Ok(records)
}

pub(super) fn write_table<R: Record>(writer: &mut Writer<impl Sink>, records: &[R]) {
    let stored = R::Field::stored_words(writer.version);
    records.iter().for_each(|record| writer.words(&record.to_words().as_ref()[..stored]));
}

#[inline(always)]
pub(super) fn read_resources(reader: &mut Reader<'_, impl Observer>, count: usize) -> Parsed<Vec<Resource>> {
    read_table(reader, count, |reader, index, resource: &Resource| {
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
    out.bindings = read_table(reader, counts.bindings, |reader, index, binding: &UniformBinding| {
        let (technique, path) = (binding.technique, UniformBindingField::Technique.at(index));
        check_range(technique.family().is_some(), path, technique, "a raster technique")?;
        reader.require(technique.feature(), path, technique)?;
        check_at_most(binding.slot, limits::UNIFORM_SLOTS - 1, UniformBindingField::Slot.at(index))
    })?;
    out.blocks = read_table(reader, counts.blocks, |_, index, block: &UniformBlock| {
        check_binding(block.binding, UniformBlockField::Binding.at(index))?;
        check_at_most(block.size, limits::UNIFORM_BLOCK_BYTES, UniformBlockField::Size.at(index))
    })?;
    out.fields = read_table(reader, counts.fields, |_, index, field: &UniformField| {
        check_binding(field.binding, UniformFieldField::Binding.at(index))
    })?;
    Ok(())
}

pub(super) fn write_uniforms(writer: &mut Writer<impl Sink>, uniforms: &Uniforms) {
    write_table(writer, &uniforms.bindings);
    write_table(writer, &uniforms.blocks);
    write_table(writer, &uniforms.fields);
}
