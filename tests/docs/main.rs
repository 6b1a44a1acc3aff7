//! The commands and links in the README and the manual.

#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::path::{Path, PathBuf};

use snapbox::dir::DirRoot;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages() -> Vec<PathBuf> {
    let entries =
        ["", "docs", "spec", "corpus"].into_iter().flat_map(|folder| fs::read_dir(root().join(folder)).unwrap());
    entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .collect()
}

/// The text of each block fenced as `language`.
fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// A line `$ lurgrt ...` is followed by its output, where `...` and `[..]` match anything, then by `[exit N]` if not 0.
#[test]
fn console_examples_print_what_they_show() {
    let mut commands = 0;
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let examples: Vec<_> = blocks(&page, "console").flat_map(|block| block.split("$ lurgrt ").skip(1)).collect();
        if examples.is_empty() {
            continue;
        }
        let scratch = DirRoot::mutable_temp().unwrap();
        snapbox::dir::copy_template(root().join("corpus"), scratch.path().unwrap().join("corpus")).unwrap();
        for example in examples {
            let (line, shown) = example.split_once('\n').unwrap();
            let (shown, code) =
                shown.split_once("[exit ").map_or((shown, 0), |(shown, code)| (shown, code[..1].parse().unwrap()));
            let run = support::lurgrt().current_dir(scratch.path().unwrap()).args(shlex::split(line).unwrap()).assert();
            println!("{}: lurgrt {line}", path.display());
            snapbox::assert_data_eq!(support::stdout(&run.code(code)).trim_end(), shown.trim_end());
            commands += 1;
        }
    }
    assert!(commands > 10);
}

/// Commands that need the reader's own files cannot run here, but their flags must exist.
#[test]
fn other_examples_use_real_flags() {
    let mut checked = 0;
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        for line in blocks(&page, "sh").flat_map(str::lines).filter_map(|line| line.strip_prefix("lurgrt ")) {
            let mut words = line.split_whitespace().take_while(|word| !["--", "|", "#", "&&"].contains(word));
            let help = support::stdout(&support::lurgrt().args([words.next().unwrap(), "--help"]).assert().code(0));
            for flag in words.filter(|word| word.starts_with("--")) {
                assert!(help.contains(flag), "{}: {line}", path.display());
                checked += 1;
            }
        }
    }
    assert!(checked > 0);
}

#[test]
fn links_lead_somewhere() {
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let targets = page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(path.with_file_name(target).exists() || target.is_empty(), "{}: {target}", path.display());
        }
    }
}

#[test]
fn the_ci_page_shows_the_recipe_files() {
    let page = fs::read_to_string(root().join("docs/ci.md")).unwrap();
    for name in ["github-actions.yml", "CMakeLists.txt"] {
        assert!(page.contains(&fs::read_to_string(root().join("docs/ci").join(name)).unwrap()), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn the_git_recipe_shows_sound_and_damaged_revisions() {
    let page = fs::read_to_string(root().join("docs/diff.md")).unwrap();
    let recipe = blocks(&page, "sh").find(|block| block.contains("textconv")).unwrap();
    let script = format!(
        r#"set -e; PATH=${{0%/*}}:$PATH; git init -q; {recipe}
        cp "$1" a.lurgrt; git add .; head -c 500 "$1" >a.lurgrt; git diff"#
    );
    let (scratch, mut shell) = (tempfile::tempdir().unwrap(), assert_cmd::Command::new("sh"));
    // A git hook sets variables that lead to the project's own repository.
    shell.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).current_dir(scratch.path());
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_lurgrt")]).arg(support::corpus("samples/flat-v02.lurgrt"));
    let changes = support::stdout(&shell.assert().success());
    assert!(changes.contains("-Runtime package") && changes.contains("+error[truncated]"), "{changes}");
}
