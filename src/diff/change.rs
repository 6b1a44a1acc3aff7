//! One change.

/// One record that was added, removed, changed or moved.
///
/// Its texts are safe to print: anything taken from a package has its control characters escaped.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The part of the package that it is in.
    pub section: Section,
    /// What happened to the record.
    pub kind: ChangeKind,
    /// The record, such as `pass 1 "Main/opaque"`, as the new package has it unless it was removed.
    pub subject: String,
    /// Its index in the old package's table.
    pub old_index: Option<usize>,
    /// Its index in the new package's table.
    pub new_index: Option<usize>,
    /// The fields that differ. For an added or removed record, those that hold more than a default.
    pub fields: Vec<FieldChange>,
    /// The hunks of a unified diff, if the record is a text shader whose source changed.
    pub patch: Option<String>,
}

/// A field's value on each side, in readable form.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldChange {
    /// Its name within the record.
    pub field: String,
    /// Its old value, if it had one.
    pub old: Option<String>,
    /// Its new value, if it has one.
    pub new: Option<String>,
}

/// What happened to a record.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ChangeKind {
    /// Only the new package has it.
    Added,
    /// Only the old package has it.
    Removed,
    /// Some of its fields differ.
    Changed,
    /// It has another place among the records that both packages have. Its fields may differ too.
    Moved,
}

impl ChangeKind {
    /// Its name in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Changed => "changed",
            Self::Moved => "moved",
        }
    }
}

/// A part of a package.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Section {
    /// The fields that a package has once, such as its identities.
    Package,
    /// What the engine hands to the shaders, which follows from the version.
    Contracts,
    /// Images and buffers.
    Resources,
    /// Views of the scene.
    Cameras,
    /// The frame's steps.
    Passes,
    /// Uniform bindings, each with its layout on every target.
    Uniforms,
    /// Shaders.
    Stages,
    /// Storage records.
    Storage,
    /// Recipe keys.
    RecipeKeys,
}

impl Section {
    /// Its name in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Package => "package",
            Self::Contracts => "contracts",
            Self::Resources => "resources",
            Self::Cameras => "cameras",
            Self::Passes => "passes",
            Self::Uniforms => "uniforms",
            Self::Stages => "stages",
            Self::Storage => "storage",
            Self::RecipeKeys => "recipe_keys",
        }
    }
}

impl Change {
    /// A change to something that is in no table.
    pub(super) fn of_whole(section: Section, subject: &str, fields: Vec<FieldChange>) -> Self {
        let (kind, subject) = (ChangeKind::Changed, subject.to_owned());
        Self { section, kind, subject, old_index: None, new_index: None, fields, patch: None }
    }
}
