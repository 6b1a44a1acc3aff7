//! Unified diffs of shader text, with a bound on the work that does not depend on the clock.

use std::fmt::Write;

use similar::algorithms::{Capture, DiffHook, Replace, myers};
use similar::udiff::UnifiedHunkHeader;
use similar::{DiffOp, DiffTag};

use crate::diagnostic::printable;

const CONTEXT_LINES: usize = 3;
/// The most lines, old and new together, that are searched for common ones in one shader.
const SHADER_LINES: usize = 200_000;
/// The same for all the shaders of a package.
const PACKAGE_LINES: usize = 1_000_000;

/// Past either limit, all between a shader's first and last changed line is shown as replaced.
pub(super) struct Patcher {
    lines_left: usize,
}

impl Patcher {
    pub fn new() -> Self {
        Self { lines_left: PACKAGE_LINES }
    }

    pub fn unified(&mut self, old: &[u8], new: &[u8]) -> String {
        let [old, new] = [old, new].map(|text| text.split_inclusive(|byte| *byte == b'\n').collect::<Vec<_>>());
        let mut patch = String::new();
        for hunk in similar::group_diff_ops(self.edits(&old, &new), CONTEXT_LINES) {
            let _ = writeln!(patch, "{}", UnifiedHunkHeader::new(&hunk));
            for (tag, old_lines, new_lines) in hunk.iter().map(DiffOp::as_tag_tuple) {
                let mark = if tag == DiffTag::Equal { ' ' } else { '-' };
                old[old_lines].iter().for_each(|line| push_line(&mut patch, mark, line));
                if tag != DiffTag::Equal {
                    new[new_lines].iter().for_each(|line| push_line(&mut patch, '+', line));
                }
            }
        }
        patch
    }

    fn edits(&mut self, old: &[&[u8]], new: &[&[u8]]) -> Vec<DiffOp> {
        let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(a, b)| a == b).count();
        let (old_len, new_len) = (old.len() - start - end, new.len() - start - end);

        let mut edits = vec![DiffOp::Equal { old_index: 0, new_index: 0, len: start }];
        if old_len + new_len <= self.lines_left.min(SHADER_LINES) {
            self.lines_left -= old_len + new_len;
            let mut found = Replace::new(Capture::new());
            let Ok(()) = myers::diff(&mut found, old, start..start + old_len, new, start..start + new_len);
            let Ok(()) = found.finish();
            edits.extend(found.into_inner().into_ops());
        } else {
            edits.push(DiffOp::Replace { old_index: start, old_len, new_index: start, new_len });
        }
        edits.push(DiffOp::Equal { old_index: start + old_len, new_index: start + new_len, len: end });
        edits
    }
}

/// Tabs stay. Other control characters, and bytes that are no UTF-8, are escaped.
fn push_line(patch: &mut String, mark: char, line: &[u8]) {
    let body = line.strip_suffix(b"\n");
    patch.push(mark);
    for (index, cell) in body.unwrap_or(line).split(|byte| *byte == b'\t').enumerate() {
        if index > 0 {
            patch.push('\t');
        }
        for chunk in cell.utf8_chunks() {
            patch.push_str(&printable(chunk.valid()));
            patch.extend(chunk.invalid().escape_ascii().map(char::from));
        }
    }
    patch.push_str(if body.is_some() { "\n" } else { "\n\\ No newline at end of file\n" });
}
