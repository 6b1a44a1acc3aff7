//! From a finding's field to the place to edit.

use super::node::{self, Node};
use crate::diagnostic::{FieldPath, StageField};

/// Where a field of a package stands in its unpacked folder.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Place {
    /// A line of `package.json`, from 1.
    Line(usize),
    /// A shader file, as `package.json` names it.
    Shader(String),
}

/// The place of a field, given the bytes of `package.json`. A field that is left out is at the record that lacks it.
///
/// It is `None` if the file has no part of the field's path.
pub fn locate(json: &[u8], field: FieldPath) -> Option<Place> {
    let text = node::decode(json).ok()?;
    let (root, path) = (Node::root(&text).ok()?, field.to_string());
    // The keys of `package.json` are the names in field paths.
    let mut steps = path.split(['.', '[', ']']).filter(|step| !step.is_empty());
    let nearest = std::iter::successors(Some(root), |node| child(node, steps.next()?)).skip(1).last()?;
    match field {
        FieldPath::Stage(_, StageField::Artifact | StageField::ArtifactLength) => {
            child(&nearest, "file")?.string().ok().map(Place::Shader)
        }
        _ => Some(Place::Line(nearest.line())),
    }
}

fn child<'t>(node: &Node<'t>, step: &str) -> Option<Node<'t>> {
    match step.parse() {
        Ok(index) => node.list(|item| Ok(item.clone())).ok()?.into_iter().nth(index),
        Err(_) => node.members().ok()?.get(step),
    }
}
