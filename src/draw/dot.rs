//! Graphviz.

use std::fmt::{self, Display, Formatter};

use super::frame::{Access, Frame, Node};
use super::style::{FAINT_INK, INK, Style};

pub(super) struct Dot<'f>(pub &'f Frame);

/// Lines as one quoted label. Graphviz reads backslash escapes and HTML entities even in those.
fn label(lines: impl Iterator<Item = impl AsRef<str>>) -> String {
    let escape = |line: &str| line.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", lines.map(|line| escape(line.as_ref())).collect::<Vec<_>>().join(r"\n"))
}

fn node(f: &mut Formatter<'_>, id: impl Display, node: &Node, outline: &str) -> fmt::Result {
    let (Style { fill, stroke, .. }, text) = (node.style, label(node.lines()));
    let width = if node.style == Style::FAULTY { 3 } else { 1 };
    writeln!(f, r#"  {id} [label={text}, style="{outline}", fillcolor="{fill}", color="{stroke}", penwidth={width}];"#)
}

impl Display for Dot<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(frame) = self;
        writeln!(f, "digraph frame {{")?;
        writeln!(
            f,
            r#"  graph [fontname="Helvetica", fontcolor="{}", label={}];"#,
            Style::FAULTY.stroke,
            label(frame.remarks.iter())
        )?;
        writeln!(f, r#"  node [shape=box, fontname="Helvetica", fontsize=11, fontcolor="{INK}"];"#)?;
        writeln!(f, r#"  edge [fontname="Helvetica", fontsize=9, color="{FAINT_INK}", fontcolor="{FAINT_INK}"];"#)?;
        for (index, pass) in frame.passes.iter().enumerate() {
            node(f, format_args!("p{index}"), pass, "filled")?;
        }
        for (index, resource) in frame.resources.iter().enumerate() {
            node(f, format_args!("r{index}"), resource, "filled,rounded")?;
        }
        for exit in frame.exits() {
            writeln!(f, r#"  {} [shape=ellipse, color="{}"];"#, exit.name(), Style::OUTPUT.stroke)?;
        }
        // The weight keeps the passes in one straight line.
        for next in 1..frame.passes.len() {
            writeln!(f, "  p{} -> p{next} [style=dashed, weight=100];", next - 1)?;
        }
        for used in &frame.uses {
            let (pass, resource, text) = (used.pass, used.resource, label([&used.label].into_iter()));
            match used.access {
                Access::Read => writeln!(f, "  r{resource} -> p{pass} [label={text}];")?,
                Access::Write => writeln!(f, "  p{pass} -> r{resource} [label={text}];")?,
                Access::Both => writeln!(f, "  p{pass} -> r{resource} [label={text}, dir=both];")?,
            }
        }
        for (index, exit) in frame.resources.iter().enumerate().filter_map(|(at, resource)| Some((at, resource.exit?)))
        {
            writeln!(f, r#"  r{index} -> {} [color="{}", penwidth=2];"#, exit.name(), Style::OUTPUT.stroke)?;
        }
        writeln!(f, "}}")
    }
}
