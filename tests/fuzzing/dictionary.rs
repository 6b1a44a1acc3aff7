//! The libFuzzer dictionary follows from the format's facts. `SNAPSHOTS=overwrite` rewrites it.

use std::fmt::Write;

use lurgrt::format::{ABSENT, Role, Word, limits};
use lurgrt::{Magic, Target, Version};

#[test]
fn the_dictionary_is_current() {
    let mut text =
        String::from("# A libFuzzer dictionary for .lurgrt packages, written by tests/fuzzing/dictionary.rs.\n");
    let mut add = |name: &str, words: &[u32]| {
        let escaped: String = words.iter().flat_map(|word| word.to_le_bytes()).map(|b| format!("\\x{b:02x}")).collect();
        writeln!(text, "{name}=\"{escaped}\"").unwrap();
    };
    Magic::ALL.iter().for_each(|magic| add(magic.tag(), &[magic.to_word()]));
    Version::all().for_each(|version| add(&format!("version_{version}"), &[Magic::Runtime.to_word(), version.get()]));
    for role in Role::ALL {
        add(role.name(), &[role.to_word(), Target::Metal.to_word(), role.inputs()[0].formats().len() as u32]);
    }
    add("absent", &[ABSENT]);
    add("least_exposure", &[limits::EXPOSURE.start().to_bits()]);
    add("most_exposure", &[limits::EXPOSURE.end().to_bits()]);
    let counts = [
        limits::STORAGE_RECORDS,
        limits::CAMERAS,
        limits::PASSES,
        limits::RESOURCES,
        limits::SHADER_NAME_BYTES,
        limits::UNIFORM_VALUES,
        limits::UNIFORM_BLOCKS,
        limits::PASS_NAME_BYTES,
        limits::RECIPE_KEYS,
        limits::UNIFORM_FIELDS,
        limits::STAGES,
        limits::ARTIFACT_BYTES,
    ];
    let sizes = [
        limits::UNIFORM_BLOCK_BYTES,
        limits::ELEMENT_BYTES,
        limits::DIMENSION,
        limits::RAY_ITEMS,
        limits::BUFFER_BYTES,
    ];
    for limit in counts.map(|count| count as u32).into_iter().chain(sizes) {
        add(&format!("limit_{limit}"), &[limit]);
        add(&format!("over_{limit}"), &[limit + 1]);
    }
    snapbox::assert_data_eq!(text, snapbox::file!["../../fuzz/mutator/lurgrt.dict": Text].raw());
}
