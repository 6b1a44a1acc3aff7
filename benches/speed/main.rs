//! Times every feature, through the library and through the command.
//!
//! `cargo bench` runs all sections, and `cargo bench -- codec convert` only those.

mod activation;
mod codec;
mod convert;
mod editing;
mod fuzzing;
mod generate;
mod inputs;
mod measure;
mod shaders;
#[path = "../../tests/support/mod.rs"]
mod support;
mod validate;

fn main() {
    let sections: [(&str, fn()); 8] = [
        ("codec", codec::run),
        ("validate", validate::run),
        ("shaders", shaders::run),
        ("convert", convert::run),
        ("editing", editing::run),
        ("activation", activation::run),
        ("generate", generate::run),
        ("fuzzing", fuzzing::run),
    ];
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, run) in sections.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|w| w == name)) {
        println!("\n## {name}");
        run();
    }
}
