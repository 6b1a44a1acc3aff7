//! The timeline: passes run left to right, and each resource has a row. No lines cross at any size.
//!
//! The font is monospaced, so that text can be measured without a font file.

use std::fmt::{self, Display, Formatter};

use quick_xml::escape::escape;

use super::frame::{Access, Frame, Node, Use};
use super::style::{FAINT_INK, INK, Style};

const FONTS: &str = "ui-monospace, SFMono-Regular, Menlo, Consolas, 'DejaVu Sans Mono', monospace";
const FONT_SIZE: usize = 12;
const LINE: usize = 16;
const MARGIN: usize = 16;
const PADDING: usize = 8;
const GAP: usize = 8;
const COLUMN_GAP: usize = 20;
const MARK_HEIGHT: usize = 22;
const RULE: &str = "#d1d9e0";

// Widths in character cells.
const MARK_CELLS: usize = 16;
const PASS_CELLS: usize = 22;
const RESOURCE_CELLS: usize = 40;
const EXIT_CELLS: usize = 8;

const LEGEND: [(Access, &str); 3] = [(Access::Write, "writes"), (Access::Read, "reads"), (Access::Both, "does both")];
const LEGEND_CELLS: usize = 11;

/// The pixels that a box needs for so many cells. A cell is 0.6 em, and some fonts are a little wider.
const fn box_width(cells: usize) -> usize {
    (cells * FONT_SIZE * 61).div_ceil(100) + 2 * PADDING
}

/// East Asian characters and emoji take two cells. Counting a few others as two only leaves room to spare.
fn cells(text: &str) -> usize {
    text.chars().map(|character| if character < '\u{1100}' { 1 } else { 2 }).sum()
}

/// Splits off a first line of at most `width` cells, after a separator if there is one in its second half.
fn first_line(text: &str, width: usize) -> (&str, &str) {
    let Some((end, _)) = text.char_indices().find(|(at, next)| cells(&text[..at + next.len_utf8()]) > width) else {
        return (text, "");
    };
    text.split_at(text[..end].rfind(['/', ' ', '-', '_']).filter(|at| *at >= end / 3).map_or(end, |at| at + 1))
}

struct Line {
    text: String,
    color: &'static str,
    is_bold: bool,
}

/// A node's text, wrapped.
struct Card<'f> {
    node: &'f Node,
    lines: Vec<Line>,
}

impl<'f> Card<'f> {
    fn new(node: &'f Node, width: usize) -> Self {
        let mut lines = Vec::new();
        for (index, text) in node.lines().enumerate() {
            let (color, is_bold) = match index {
                0 => (INK, true),
                _ if index <= node.details.len() => (FAINT_INK, false),
                _ => (Style::FAULTY.stroke, true),
            };
            let mut rest = text.as_str();
            while !rest.is_empty() {
                let (line, after) = first_line(rest, width);
                lines.push(Line { text: line.into(), color, is_bold });
                rest = after;
            }
        }
        Self { node, lines }
    }

    fn height(&self) -> usize {
        self.lines.len() * LINE + PADDING
    }

    fn draw(&self, f: &mut Formatter<'_>, [x, y, width, height]: [usize; 4]) -> fmt::Result {
        writeln!(f, r#"<g class="{}"><title>{}</title>"#, self.node.style.name, escape(&self.node.name))?;
        rectangle(f, [x, y, width, height], 5, self.node.style)?;
        let mut lines = self.lines.iter().enumerate();
        lines.try_for_each(|(index, line)| text(f, x + PADDING, y + LINE * (index + 1), line))?;
        writeln!(f, "</g>")
    }
}

pub(super) struct Svg<'f> {
    frame: &'f Frame,
    passes: Vec<Card<'f>>,
    resources: Vec<Card<'f>>,
    pass_width: usize,
    pass_height: usize,
    resource_width: usize,
    /// The top of each row, and then the bottom of the last.
    rows: Vec<usize>,
}

impl<'f> Svg<'f> {
    pub fn new(frame: &'f Frame) -> Self {
        let cards = |nodes: &'f [Node], width| nodes.iter().map(|node| Card::new(node, width)).collect::<Vec<_>>();
        let widest = |cards: &[Card<'_>]| cards.iter().flat_map(|card| &card.lines).map(|line| cells(&line.text)).max();
        let (passes, resources) = (cards(&frame.passes, PASS_CELLS), cards(&frame.resources, RESOURCE_CELLS));
        let pass_height = passes.iter().map(Card::height).max().unwrap_or(0);
        let mut rows = vec![MARGIN + pass_height + 2 * GAP];
        resources.iter().for_each(|card| rows.push(rows[rows.len() - 1] + card.height() + GAP));
        Self {
            frame,
            pass_width: box_width(widest(&passes).unwrap_or(0).max(MARK_CELLS)),
            resource_width: box_width(widest(&resources).unwrap_or(0)),
            pass_height,
            passes,
            resources,
            rows,
        }
    }

    /// The left edge of a pass's column. The exits stand after the last.
    fn column(&self, pass: usize) -> usize {
        MARGIN + self.resource_width + COLUMN_GAP + pass * (self.pass_width + COLUMN_GAP)
    }

    fn column_middle(&self, pass: usize) -> usize {
        self.column(pass) + self.pass_width / 2
    }

    fn row_middle(&self, resource: usize) -> usize {
        self.rows[resource] + self.resources[resource].height() / 2
    }

    fn draw_resource(&self, f: &mut Formatter<'_>, index: usize) -> fmt::Result {
        let (card, y, end) = (&self.resources[index], self.row_middle(index), self.column(self.passes.len()));
        let left = MARGIN + self.resource_width;
        writeln!(f, r#"<path d="M{left} {y}H{}" stroke="{RULE}" stroke-dasharray="2 4"/>"#, end - COLUMN_GAP)?;
        card.draw(f, [MARGIN, self.rows[index], self.resource_width, card.height()])?;

        // The resource's life: from its first use to its last, or on to its exit.
        let uses = self.frame.uses.iter().filter(|used| used.resource == index);
        let mut stops = uses.map(|used| self.column_middle(used.pass)).chain(card.node.exit.map(|_| end));
        if let Some((first, last)) = stops.next().zip(stops.next_back()) {
            writeln!(f, r#"<path d="M{first} {y}H{last}" stroke="{}" stroke-width="2"/>"#, card.node.style.stroke)?;
        }
        let Some(exit) = card.node.exit else { return Ok(()) };
        arrowhead(f, end, y, card.node.style.stroke)?;
        let width = box_width(EXIT_CELLS);
        rectangle(f, [end, y - MARK_HEIGHT / 2, width, MARK_HEIGHT], MARK_HEIGHT / 2, Style::OUTPUT)?;
        centred(f, end + width / 2, y, exit.name(), INK)
    }

    fn draw_pass(&self, f: &mut Formatter<'_>, index: usize) -> fmt::Result {
        let (card, x, bottom) = (&self.passes[index], self.column(index), MARGIN + self.pass_height);
        let uses = || self.frame.uses.iter().filter(|used| used.pass == index);
        if let Some(lowest) = uses().map(|used| self.row_middle(used.resource)).max() {
            let (middle, stroke) = (self.column_middle(index), card.node.style.stroke);
            writeln!(f, r#"<path d="M{middle} {bottom}V{lowest}" stroke="{stroke}"/>"#)?;
        }
        if index > 0 {
            let y = MARGIN + self.pass_height / 2;
            writeln!(f, r#"<path d="M{} {y}H{x}" stroke="{FAINT_INK}"/>"#, x - COLUMN_GAP)?;
            arrowhead(f, x, y, FAINT_INK)?;
        }
        card.draw(f, [x, MARGIN, self.pass_width, self.pass_height])?;
        uses().try_for_each(|Use { resource, access, label, .. }| {
            let place = [self.column_middle(index), self.row_middle(*resource), MARK_CELLS];
            mark(f, place, *access, label, card.node.style.stroke)
        })
    }
}

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (remarks, legend_top) = (&self.frame.remarks, self.rows[self.resources.len()] + GAP);
        let legend_step = box_width(LEGEND_CELLS) + GAP;
        let widths = [self.column(self.passes.len()) + box_width(EXIT_CELLS), MARGIN + LEGEND.len() * legend_step];
        let remark_widths = remarks.iter().map(|remark| MARGIN + box_width(cells(remark)));
        let width = remark_widths.chain(widths).max().unwrap_or(0) + MARGIN;
        let height = legend_top + MARK_HEIGHT + remarks.len() * (LINE + GAP) + MARGIN;
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
        write!(f, r#"viewBox="0 0 {width} {height}" font-family="{FONTS}" font-size="{FONT_SIZE}" "#)?;
        writeln!(f, r#"xml:space="preserve" role="img">"#)?;
        writeln!(f, "<title>The frame's passes, in order, and the resources that they read and write</title>")?;
        writeln!(f, r#"<rect width="{width}" height="{height}" fill="white"/>"#)?;
        (0..self.resources.len()).try_for_each(|index| self.draw_resource(f, index))?;
        (0..self.passes.len()).try_for_each(|index| self.draw_pass(f, index))?;
        for (index, (access, label)) in LEGEND.into_iter().enumerate() {
            let x = MARGIN + index * legend_step + box_width(LEGEND_CELLS) / 2;
            mark(f, [x, legend_top + MARK_HEIGHT / 2, LEGEND_CELLS], access, label, FAINT_INK)?;
        }
        for (index, remark) in remarks.iter().enumerate() {
            let line = Line { text: remark.clone(), color: Style::FAULTY.stroke, is_bold: true };
            text(f, MARGIN, legend_top + MARK_HEIGHT + (index + 1) * (LINE + GAP), &line)?;
        }
        writeln!(f, "</svg>")
    }
}

/// One use of a resource, centred on a point: solid if it writes, hollow if it reads.
fn mark(
    f: &mut Formatter<'_>,
    [x, y, room]: [usize; 3],
    access: Access,
    label: &str,
    color: &'static str,
) -> fmt::Result {
    let (name, sign, fill, ink) = match access {
        Access::Write => ("write", '↓', color, "white"),
        Access::Read => ("read", '↑', "white", color),
        Access::Both => ("read-write", '↕', color, "white"),
    };
    let shown = match first_line(label, room - 2) {
        (whole, "") => format!("{sign} {whole}"),
        _ => format!("{sign} {}…", first_line(label, room - 3).0),
    };
    let width = box_width(room);
    writeln!(f, r#"<g class="{name}"><title>{}</title>"#, escape(label))?;
    rectangle(
        f,
        [x - width / 2, y - MARK_HEIGHT / 2, width, MARK_HEIGHT],
        MARK_HEIGHT / 2,
        Style { name, fill, stroke: color },
    )?;
    centred(f, x, y, &shown, ink)?;
    writeln!(f, "</g>")
}

fn rectangle(f: &mut Formatter<'_>, [x, y, width, height]: [usize; 4], radius: usize, style: Style) -> fmt::Result {
    let (Style { fill, stroke, .. }, line) = (style, if style == Style::FAULTY { 3 } else { 1 });
    write!(f, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" "#)?;
    writeln!(f, r#"fill="{fill}" stroke="{stroke}" stroke-width="{line}"/>"#)
}

fn arrowhead(f: &mut Formatter<'_>, x: usize, y: usize, color: &str) -> fmt::Result {
    writeln!(f, r#"<path d="M{x} {y}l-8 -4v8z" fill="{color}"/>"#)
}

fn text(f: &mut Formatter<'_>, x: usize, y: usize, line: &Line) -> fmt::Result {
    let weight = if line.is_bold { r#" font-weight="bold""# } else { "" };
    writeln!(f, r#"<text x="{x}" y="{y}" fill="{}"{weight}>{}</text>"#, line.color, escape(&line.text))
}

fn centred(f: &mut Formatter<'_>, x: usize, middle: usize, text: &str, color: &str) -> fmt::Result {
    writeln!(
        f,
        r#"<text x="{x}" y="{}" fill="{color}" text-anchor="middle">{}</text>"#,
        middle + FONT_SIZE / 3,
        escape(text)
    )
}
