//! Mermaid.

use std::fmt::{self, Display, Formatter};

use super::frame::{Access, Frame};
use super::style::{INK, Style};

pub(super) struct Mermaid<'f>(pub &'f Frame);

/// Lines as one quoted label.
///
/// Even there Mermaid reads HTML, Markdown, formulas, icons and `direction` statements. So all but a few plain
/// characters become its numeric entities. Mermaid 11 finds `\n`, `$$`, `fa:fa-` and its own placeholders even after it
/// has decoded those, so an invisible word joiner splits them.
fn label(lines: impl Iterator<Item = impl AsRef<str>>) -> String {
    let escape = |line: &str| {
        let (mut escaped, mut previous) = (String::new(), ' ');
        for character in line.chars() {
            if r"\$:ﬂ¶".contains(std::mem::replace(&mut previous, character)) && character != ' ' {
                escaped += "#8288;";
            }
            let is_plain_space = character == ' ' && !escaped.ends_with("direction");
            if character.is_alphanumeric() || "/-,.".contains(character) || is_plain_space {
                escaped.push(character);
            } else {
                escaped += &format!("#{};", u32::from(character));
            }
        }
        escaped
    };
    format!("\"{}\"", lines.map(|line| escape(line.as_ref())).collect::<Vec<_>>().join("<br/>"))
}

impl Display for Mermaid<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(frame) = self;
        let mut classes = Vec::new();
        writeln!(f, "flowchart TB")?;
        for (letter, nodes, [open, close]) in [('p', &frame.passes, ['[', ']']), ('r', &frame.resources, ['(', ')'])] {
            for (index, node) in nodes.iter().enumerate() {
                writeln!(f, "  {letter}{index}{open}{}{close}", label(node.lines()))?;
                classes.push((format!("{letter}{index}"), node.style));
            }
        }
        for exit in frame.exits() {
            writeln!(f, "  {0}([\"{0}\"])", exit.name())?;
            classes.push((exit.name().into(), Style::OUTPUT));
        }
        if !frame.remarks.is_empty() {
            writeln!(f, "  remarks[{}]", label(frame.remarks.iter()))?;
            classes.push(("remarks".into(), Style::FAULTY));
        }
        for next in 1..frame.passes.len() {
            writeln!(f, "  p{} -.-> p{next}", next - 1)?;
        }
        for used in &frame.uses {
            let (pass, resource, text) = (used.pass, used.resource, label([&used.label].into_iter()));
            match used.access {
                Access::Read => writeln!(f, "  r{resource} -->|{text}| p{pass}")?,
                Access::Write => writeln!(f, "  p{pass} -->|{text}| r{resource}")?,
                Access::Both => writeln!(f, "  p{pass} <-->|{text}| r{resource}")?,
            }
        }
        for (index, resource) in frame.resources.iter().enumerate() {
            resource.exit.iter().try_for_each(|exit| writeln!(f, "  r{index} ==> {}", exit.name()))?;
        }
        for style @ Style { name, fill, stroke } in Style::ALL {
            let members: Vec<_> = classes.iter().filter(|(_, its)| *its == style).map(|(id, _)| id.as_str()).collect();
            if !members.is_empty() {
                writeln!(f, "  classDef {name} fill:{fill},stroke:{stroke},color:{INK}")?;
                writeln!(f, "  class {} {name}", members.join(","))?;
            }
        }
        Ok(())
    }
}
