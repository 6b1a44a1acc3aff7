//! From a finding's field to the place to edit.

use std::collections::HashMap;

use super::node::{self, Node};
use crate::diagnostic::{FieldPath, StageField};

/// Where a field of a package stands in its unpacked folder.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place<'p> {
    /// A line of `package.json`, from 1.
    Line(usize),
    /// A shader file, as `package.json` names it.
    Shader(&'p str),
}

/// The places of all fields in one `package.json`, whose keys are the names in field paths.
#[derive(Debug, Default)]
pub struct Places {
    lines: HashMap<String, usize>,
    files: HashMap<String, String>,
}

impl Places {
    /// Goes through the bytes of `package.json` once. If they are not JSON, no field has a place.
    pub fn of(json: &[u8]) -> Self {
        let (mut places, text) = (Self::default(), node::decode(json).unwrap_or_default());
        let newlines: Vec<_> = text.match_indices('\n').map(|(offset, _)| offset).collect();
        let mut pending: Vec<_> = Node::root(&text).into_iter().collect();
        while let Some(node) = pending.pop() {
            pending.extend(node.children());
            if let Some(stage) = node.field.strip_suffix(".file") {
                places.files.extend(node.string().ok().map(|name| (stage.to_owned(), name)));
            }
            let line = 1 + newlines.partition_point(|newline| *newline < node.offset());
            places.lines.insert(node.field, line);
        }
        places
    }

    /// The place of a field. One that is left out is at the record or list that lacks it, if that is there.
    pub fn get(&self, field: FieldPath) -> Option<Place<'_>> {
        let path = field.to_string();
        let mut parents = path.rmatch_indices(['.', '[']).map(|(end, _)| &path[..end]);
        if matches!(field, FieldPath::Stage(_, StageField::Artifact | StageField::ArtifactLength)) {
            return parents.find_map(|stage| self.files.get(stage)).map(|name| Place::Shader(name));
        }
        [&*path].into_iter().chain(parents).find_map(|path| self.lines.get(path)).map(|line| Place::Line(*line))
    }
}
