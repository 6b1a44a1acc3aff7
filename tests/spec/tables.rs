//! The tables that the code knows.

use lurgrt::format::{
    Curve, Denoising, Feature, InputFormat, Load, ResourceKind, Role, SceneData, SceneFlags, Store, Technique,
    Traversal, UniformStages, VertexInputs, Word, WordKind, limits,
};
use lurgrt::package::{
    CameraField, Field, PassField, ResourceField, StorageRecordField, UniformBindingField, UniformBlockField,
    UniformFieldField,
};
use lurgrt::{Magic, Target, Version};

type Generator = fn() -> String;

pub const ALL: [(&str, Generator); 14] = [
    ("versions", versions),
    ("magics", magics),
    ("resource", record::<ResourceField>),
    ("camera", record::<CameraField>),
    ("pass", record::<PassField>),
    ("binding", record::<UniformBindingField>),
    ("block", record::<UniformBlockField>),
    ("field", record::<UniformFieldField>),
    ("storage", record::<StorageRecordField>),
    ("techniques", techniques),
    ("roles", roles),
    ("inputs", inputs),
    ("values", values),
    ("limits", limits),
];

pub fn named(name: &str) -> String {
    ALL.iter().find(|(known, _)| *known == name).unwrap_or_else(|| panic!("no table is called {name}")).1()
}

pub fn table<const N: usize>(heading: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let lines = rows.into_iter().map(|row| format!("| {} |\n", row.join(" | ")));
    format!("| {} |\n{}|\n{}", heading.join(" | "), "|---".repeat(N), lines.collect::<String>())
}

fn joined(items: impl Iterator<Item = impl ToString>, separator: &str) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn versions() -> String {
    // These describe engines of that time, and change nothing in a file.
    let of_engines = [Feature::TwelveRayPasses, Feature::DxilEngines];
    let rows = Version::all().map(|version| {
        let added = Feature::ALL.iter().filter(|feature| feature.since() == version && !of_engines.contains(feature));
        let mut added = joined(added.map(|feature| feature.summary()), "; ");
        assert!(!added.is_empty(), "version {version} adds nothing");
        added.extend(version.mandatory_feature().map(|_| ", which every package must use"));
        let [resource, pass] = [ResourceField::stored_words(version), PassField::stored_words(version)];
        [version.to_string(), added, resource.to_string(), pass.to_string()]
    });
    table(["Version", "Adds", "Resource", "Pass"], rows)
}

fn magics() -> String {
    let row = |magic: Magic| {
        [
            magic.to_string(),
            format!("`{}`", magic.tag()),
            format!("{:#X}", magic.to_word()),
            format!("`.{}`", magic.extension()),
        ]
    };
    table(["Magic", "Bytes", "Word", "Extension"], Magic::ALL.map(row))
}

fn record<F: Field>() -> String {
    let rows = F::ALL.iter().map(|field| {
        let info = field.info();
        let implied = (info.feature != Feature::Base).then(|| info.kind.show(info.implied).replace(" | ", " + "));
        let since = info.feature.since().to_string();
        [
            info.position.to_string(),
            format!("`{}`", info.name),
            type_name(info.kind),
            since,
            or_blank(implied),
            info.summary.into(),
        ]
    });
    if F::ALL.iter().all(|field| field.info().feature == Feature::Base) {
        return table(
            ["Word", "Field", "Type", "Meaning"],
            rows.map(|[word, name, kind, .., text]| [word, name, kind, text]),
        );
    }
    table(["Word", "Field", "Type", "From", "Implied", "Meaning"], rows)
}

/// A type whose words have names, with the feature that brought each word.
struct Named {
    name: &'static str,
    words: &'static [(u32, &'static str)],
    is_bits: bool,
    feature: Box<dyn Fn(u32) -> Feature>,
}

fn named_types() -> [Named; 11] {
    fn of<T: Word + 'static>(feature: fn(T) -> Feature) -> Named {
        let (WordKind::Choice(words) | WordKind::Bits(words)) = T::KIND else { unreachable!() };
        let (name, is_bits) =
            (std::any::type_name::<T>().rsplit("::").next().unwrap(), matches!(T::KIND, WordKind::Bits(_)));
        Named { name, words, is_bits, feature: Box::new(move |word| feature(T::from_word(word).unwrap())) }
    }
    [
        of(ResourceKind::feature),
        of::<Load>(|_| Feature::Base),
        of::<Store>(|_| Feature::Base),
        of::<SceneData>(|_| Feature::Base),
        of::<Denoising>(|_| Feature::Base),
        of(Traversal::feature),
        of::<Curve>(|_| Feature::Base),
        of::<UniformStages>(|_| Feature::Base),
        of::<Target>(|_| Feature::Base),
        of::<InputFormat>(|_| Feature::Base),
        of::<SceneFlags>(|flag| flag.bits().next().unwrap().1),
    ]
}

fn type_name(kind: WordKind) -> String {
    match kind {
        WordKind::Number => "number",
        WordKind::Resource => "resource index",
        WordKind::Index => "index",
        WordKind::Float => "f32",
        WordKind::Flag => "flag",
        WordKind::Choice(words) if words.len() == Technique::ALL.len() => "Technique",
        WordKind::Choice(words) | WordKind::Bits(words) => {
            named_types().iter().find(|named| named.words == words).expect("the type is in `named_types`").name
        }
    }
    .into()
}

fn values() -> String {
    let rows = named_types().map(|named| {
        let show = |(word, name): &(u32, &str)| match (named.feature)(*word) {
            Feature::Base => format!("{word} {name}"),
            feature => format!("{word} {name} (from {})", feature.since()),
        };
        let name = format!("{}{}", named.name, if named.is_bits { ", a sum of" } else { "" });
        [name, joined(named.words.iter().map(show), ", ")]
    });
    table(["Type", "Values"], rows)
}

fn techniques() -> String {
    let rows = Technique::ALL.map(|technique| {
        let roles = technique.roles().filter(|_| !technique.is_ray());
        let roles = roles.map(|[vertex, fragment]| format!("{}, {}", vertex.index(), fragment.index()));
        let since = technique.feature().since().to_string();
        [technique.index().to_string(), technique.to_string(), since, or_blank(technique.family()), or_blank(roles)]
    });
    table(["Technique", "Name", "From", "Family", "Roles"], rows)
}

fn roles() -> String {
    let rows = Role::ALL.into_iter().filter(|role| role.technique().is_none()).map(|role| {
        let loads = |version: &Version| version.has(role.feature()) && role.retired_in(*version).is_none();
        let since = Version::all().find(loads).unwrap();
        let before = Version::all().rfind(|version| *version < since).unwrap();
        let current = |inputs: &&VertexInputs| **inputs != VertexInputs::None && inputs.exists_in(Version::NEWEST);
        [
            role.index().to_string(),
            role.to_string(),
            since.to_string(),
            role.status_when_early(before).to_string(),
            joined(role.inputs().iter().filter(current).map(|inputs| format!("{inputs:?}")), " or "),
            or_blank(role.workgroup_feature().map(|feature| format!("from {}", feature.since().max(since)))),
            role.block_slots().to_string(),
            or_blank(role.is_lighting().then_some("yes")),
        ]
    });
    table(["Role", "Name", "From", "Too early", "Inputs", "Workgroup", "Block slots", "Textures"], rows)
}

fn inputs() -> String {
    let mut sets = Vec::new();
    for inputs in Role::ALL.iter().flat_map(|role| role.inputs()).filter(|inputs| !inputs.formats().is_empty()) {
        if !sets.contains(inputs) {
            sets.push(*inputs);
        }
    }
    let row =
        |set: VertexInputs| [format!("{set:?}"), set.formats().len().to_string(), joined(set.formats().iter(), " ")];
    table(["Inputs", "Count", "Formats"], sets.into_iter().map(row))
}

/// Each limit under its own doc comment. The source is read so that none can be left out.
fn limits() -> String {
    macro_rules! values {
        ($($name:ident)*) => { [$((stringify!($name), format!("{:?}", limits::$name).replace("..=", " to "))),*] };
    }
    let values = values!(
        HEADER_BYTES FILE_BYTES ARTIFACT_BYTES RESOURCES PASSES CAMERAS UNIFORM_VALUES UNIFORM_BINDINGS UNIFORM_BLOCKS
        UNIFORM_FIELDS STAGES STORAGE_RECORDS RECIPE_KEYS UNIFORM_SLOTS UNIFORM_BLOCK_BYTES BLOCK_NAMES TEXTURE_NAMES
        BINDING_SLOTS SHADER_NAME_BYTES PASS_NAME_BYTES DIMENSION BUFFER_BYTES BUFFER_ALIGNMENT ELEMENT_BYTES RAY_ITEMS
        ACCUMULATION_SAMPLES EXPOSURE STORAGE_SLOTS RAY_PASSES RAY_PROGRAMS EARLY_RAY_PASSES USED_TECHNIQUES
        SHADER_TEXTURES EXTRA_SAMPLED_TEXTURES
    );
    let source: Vec<_> = include_str!("../../src/format/limits.rs").lines().collect();
    let rows = source.windows(2).filter_map(|lines| {
        let (name, _) = lines[1].strip_prefix("pub const ")?.split_once(':')?;
        let value =
            values.iter().find(|(known, _)| *known == name).unwrap_or_else(|| panic!("add {name} to this list"));
        Some([lines[0].trim_start_matches("/// ").trim_end_matches('.').to_owned(), value.1.clone()])
    });
    table(["What", "Value"], rows)
}
