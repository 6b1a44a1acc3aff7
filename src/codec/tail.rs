//! The small sections near the end: scene word, warm-up counts, recipe keys and pass names.

use super::fault::fail;
use super::name::Name;
use super::reader::{Observer, Reader, copy_words};
use super::writer::{Sink, Writer};
use super::{Parsed, header};
use crate::diagnostic::{Code, FieldPath, KeyField, PackageField, Table, TableField};
use crate::format::{Feature, WordKind};
use crate::package::{Package, RecipeKey};

#[inline(always)]
pub(super) fn read<'a>(reader: &mut Reader<'a, impl Observer>, package: &mut Package<'a>) -> Parsed<()> {
    if reader.has(Feature::SceneFlags) {
        package.scene_flags = reader.value(PackageField::SceneFlags)?;
        for (flag, feature) in package.scene_flags.bits() {
            reader.require(feature, PackageField::SceneFlags.into(), flag)?;
        }
    }
    if reader.has(Feature::WarmUp) {
        let field = |program| (PackageField::WarmUp(program).into(), WordKind::Number);
        copy_words(reader.words(package.warm_up.len(), field)?, &mut package.warm_up);
    }
    if reader.has(Feature::RecipeKeys) {
        package.recipe_keys = read_recipe_keys(reader)?;
    }
    if reader.has(Feature::PassNames) {
        for (index, pass) in package.passes.iter_mut().enumerate() {
            pass.name =
                Name::Pass.read_counted(reader, FieldPath::PassNameLength(index), FieldPath::PassName(index))?.into();
        }
    }
    Ok(())
}

pub(super) fn write(writer: &mut Writer<impl Sink>, package: &Package<'_>) {
    if writer.has(Feature::SceneFlags) {
        writer.word(package.scene_flags);
    }
    if writer.has(Feature::WarmUp) {
        writer.words(&package.warm_up);
    }
    if writer.has(Feature::RecipeKeys) {
        writer.length(package.recipe_keys.len());
        for key in &package.recipe_keys {
            writer.word(key.technique);
            writer.word(key.target);
            writer.padded(&key.key.0);
        }
    }
    if writer.has(Feature::PassNames) {
        package.passes.iter().for_each(|pass| writer.name(&pass.name));
    }
}

#[inline(always)]
fn read_recipe_keys(reader: &mut Reader<'_, impl Observer>) -> Parsed<Vec<RecipeKey>> {
    const KEY_WORDS: usize = 10;
    let count = reader.number(FieldPath::Count(Table::RecipeKeys))?;
    let count = header::check_count(count, Table::RecipeKeys, Code::TOO_MANY_RECIPE_KEYS)?;
    let mut keys: Vec<RecipeKey> = reader.list(count, KEY_WORDS);
    for index in 0..count {
        let technique = reader.value(KeyField::Technique.at(index))?;
        let target = reader.value(KeyField::Target.at(index))?;
        if let Some(last) = keys.last().filter(|last| (last.technique, last.target) >= (technique, target)) {
            return fail(move || {
                let message = format_args!("recipe key {index} does not rise above the one before");
                let found = format_args!("{technique} on {target} after {} on {}", last.technique, last.target);
                Code::UNSORTED_RECIPE_KEYS.at(KeyField::Technique.at(index), message, found)
            });
        }
        keys.push(RecipeKey { technique, target, key: reader.identity(KeyField::Key.at(index))? });
    }
    Ok(keys)
}
