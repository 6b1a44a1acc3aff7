//! Argument values that several commands take.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use lurgrt::{Code, Level, Magic, Target};

pub fn level() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.map(Level::name)).try_map(|name| name.parse())
}

pub fn target() -> impl TypedValueParser<Value = Target> {
    let value = |target: Target| match target {
        Target::GlslEs => PossibleValue::new(target.name()).aliases(["glsl-es", "glsl_es"]),
        Target::Spirv => PossibleValue::new(target.name()).alias("spir-v"),
        _ => PossibleValue::new(target.name()),
    };
    PossibleValuesParser::new(Target::ALL.map(value)).try_map(|name| name.parse())
}

pub fn magic(text: &str) -> Result<Magic, &'static str> {
    let is_named = |magic: &Magic| [magic.tag(), magic.name()].iter().any(|name| name.eq_ignore_ascii_case(text));
    Magic::ALL.into_iter().find(is_named).ok_or("expected LURG, LURP or LURC")
}

/// A diagnostic code. The error for a misspelt one names the nearest.
pub fn code(text: &str) -> Result<Code, String> {
    text.parse().map_err(|error| {
        let likeness = |code: &Code| strsim::jaro_winkler(code.name(), text);
        match Code::all().filter(|code| likeness(code) > 0.8).max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
            Some(nearest) => format!("{error}; did you mean {nearest}?"),
            None => format!("{error}; `lurgrt explain` lists them"),
        }
    })
}
