//! What sets off a decoder's fault, judged from a shrunk package and from the packages that went well.

use std::collections::HashMap;

use lurgrt::codec::Layout;
use lurgrt::diagnostic::{FieldPath, PackageField, StageField};
use lurgrt::{Code, Package};

/// A package's words by field, wherever in their tables they stand, and its decoding fault.
pub struct Facts {
    words: HashMap<FieldPath, Vec<u32>>,
    fault: Option<Code>,
}

impl Facts {
    pub fn of(bytes: &[u8]) -> Self {
        let mut words: HashMap<_, Vec<_>> = HashMap::new();
        for (field, word) in stored_words(bytes) {
            words.entry(field).or_default().push(word);
        }
        Self { words, fault: Package::parse(bytes).err().map(|error| error.code()) }
    }

    fn meet(&self, condition: Condition) -> bool {
        let words = |field| self.words.get(&field).into_iter().flatten();
        match condition {
            Condition::Is(field, value) => words(field).any(|word| *word == value),
            Condition::AtLeast(field, least) => words(field).any(|word| *word >= least),
            Condition::Fault(code) => self.fault == Some(code),
        }
    }
}

#[derive(Clone, Copy)]
enum Condition {
    Is(FieldPath, u32),
    AtLeast(FieldPath, u32),
    Fault(Code),
}

/// Conditions that together set off one fault.
pub struct Trigger(Vec<Condition>);

impl Trigger {
    /// Starts from all that holds of `shrunk`, and drops each condition that no `sound` package needs to be ruled out.
    ///
    /// Shrinking leaves accidents behind, such as which target survived. They go first, as they fit `failed` worst.
    pub fn of(shrunk: &[u8], failed: &[Facts], sound: &[Facts]) -> Self {
        let both = |(field, word)| [Condition::Is(field, word), Condition::AtLeast(field, word)];
        let fault = Facts::of(shrunk).fault.map(Condition::Fault);
        let mut conditions: Vec<_> = stored_words(shrunk).into_iter().flat_map(both).chain(fault).collect();
        conditions.sort_by_cached_key(|condition| {
            let meeting = |packages: &[Facts]| packages.iter().filter(|facts| facts.meet(*condition)).count() as i64;
            meeting(failed) * sound.len() as i64 - meeting(sound) * failed.len() as i64
        });

        // How many of the remaining conditions rule out each sound package.
        let mut misses: Vec<_> =
            sound.iter().map(|facts| conditions.iter().filter(|condition| !facts.meet(**condition)).count()).collect();
        conditions.retain(|condition| {
            let ruled_out: Vec<_> = (0..sound.len()).filter(|index| !sound[*index].meet(*condition)).collect();
            let is_needed = ruled_out.iter().any(|index| misses[*index] == 1);
            if !is_needed {
                ruled_out.into_iter().for_each(|index| misses[index] -= 1);
            }
            is_needed
        });
        Self(conditions)
    }

    pub fn is_in(&self, facts: &Facts) -> bool {
        self.0.iter().all(|condition| facts.meet(*condition))
    }
}

/// Leaves out zeros, and text and digests, which are no numbers.
fn stored_words(bytes: &[u8]) -> Vec<(FieldPath, u32)> {
    let layout = Layout::of(bytes);
    let spans = layout.spans().iter().filter(|span| !span.is_padding() && !is_free_form(span.field));
    let words =
        spans.filter_map(|span| Some((span.field, u32::from_le_bytes(*bytes[span.range.clone()].first_chunk()?))));
    words.filter(|(_, word)| *word != 0).map(|(field, word)| (without_indices(field), word)).collect()
}

fn is_free_form(field: FieldPath) -> bool {
    use StageField::{Artifact, BlockName, Entry, TextureName};
    matches!(
        field,
        FieldPath::Package(PackageField::InterfaceIdentity | PackageField::GenerationIdentity)
            | FieldPath::PassName(_)
            | FieldPath::Stage(_, Entry | Artifact | BlockName(_) | TextureName(_))
    )
}

/// The same field of the first record.
pub fn without_indices(path: FieldPath) -> FieldPath {
    use FieldPath as Path;
    match path {
        Path::Package(PackageField::WarmUp(_)) => PackageField::WarmUp(0).into(),
        Path::Record(table, _) => Path::Record(table, 0),
        Path::Resource(_, field) => Path::Resource(0, field),
        Path::Camera(_, field) => Path::Camera(0, field),
        Path::Pass(_, field) => Path::Pass(0, field),
        Path::PassNameLength(_) => Path::PassNameLength(0),
        Path::ShaderTexture(_, slot) => Path::ShaderTexture(0, slot),
        Path::SampledTexture(_, slot) => Path::SampledTexture(0, slot),
        Path::UniformBinding(_, field) => Path::UniformBinding(0, field),
        Path::UniformBlock(_, field) => Path::UniformBlock(0, field),
        Path::UniformField(_, field) => Path::UniformField(0, field),
        Path::Storage(_, field) => Path::Storage(0, field),
        Path::RecipeKey(_, field) => Path::RecipeKey(0, field),
        Path::Stage(_, field) => Path::Stage(
            0,
            match field {
                StageField::InputLocation(_) => StageField::InputLocation(0),
                StageField::InputFormat(_) => StageField::InputFormat(0),
                StageField::BlockSlot(_) => StageField::BlockSlot(0),
                StageField::BlockNameLength(_) => StageField::BlockNameLength(0),
                StageField::TextureSlot(_) => StageField::TextureSlot(0),
                StageField::TextureSampler(_) => StageField::TextureSampler(0),
                StageField::TextureNameLength(_) => StageField::TextureNameLength(0),
                _ => field,
            },
        ),
        _ => path,
    }
}
