//! Help, explanations, completions and man pages.

use lurgrt::Code;

use crate::Scratch;
use crate::support::{json, stdout};

const COMMANDS: [&str; 14] = [
    "validate",
    "inspect",
    "convert",
    "unpack",
    "pack",
    "diff",
    "plan",
    "generate",
    "mutate",
    "shrink",
    "fuzz",
    "explain",
    "completions",
    "man",
];

#[test]
fn the_reference_page_is_the_catalogue() {
    let page = stdout(&Scratch::new().run("explain --format markdown").code(0));
    snapbox::assert_data_eq!(page, snapbox::file!["../../docs/diagnostics.md"].raw());
}

#[test]
fn explain_gives_one_code_or_all() {
    let scratch = Scratch::new();
    let text = stdout(&scratch.run("explain undefined-depth-load").code(0));
    assert!(text.contains(Code::UNDEFINED_DEPTH_LOAD.help()) && text.contains("InvalidDescription"));
    assert_eq!(
        json(&scratch.run("explain --format json").code(0))["codes"].as_array().unwrap().len(),
        Code::all().count()
    );
    scratch.run("explain no-such-code").code(2);
}

#[test]
fn every_command_has_examples_a_man_page_and_completions() {
    let scratch = Scratch::new();
    scratch.run("man --out man").code(0);
    let scripts = ["bash", "zsh", "fish", "powershell"]
        .map(|shell| stdout(&scratch.run(&format!("completions {shell}")).code(0)));
    for command in COMMANDS {
        assert!(stdout(&scratch.run(&format!("{command} --help")).code(0)).contains("Examples:\n"), "{command}");
        let page = std::fs::read_to_string(scratch.path().join(format!("man/lurgrt-{command}.1"))).unwrap();
        assert!(page.contains(".SH SYNOPSIS"));
        assert!(scripts.iter().all(|script| script.contains(command)));
    }
}
