//! Large and damaged artifacts. Their timing is in the benchmarks.

use lurgrt::Target::{GlslEs, Metal, Spirv, Wgsl};
use lurgrt::format::limits::ARTIFACT_BYTES;
use lurgrt::{Diagnostic, Options};
use spirv::{Decoration, Op, StorageClass};

use crate::edit::Edit;

fn assert_fit_to_print(findings: &[Diagnostic]) {
    for finding in findings {
        let line = finding.excerpt.as_ref().map_or("", |excerpt| &excerpt.text);
        for text in [&finding.message, &finding.found, line] {
            assert!(text.len() < 1500 && !text.contains(char::is_control), "{text:?}");
        }
    }
}

#[test]
fn the_entry_is_found_behind_the_largest_comments_and_tokens() {
    let quarter = ARTIFACT_BYTES / 4 - 100;
    let nested = format!("{}{}", "/*".repeat(quarter), "*/".repeat(quarter));
    let token = format!("const {} = 1;", "fs".repeat(2 * quarter));
    for before in [nested, token] {
        let edit = Edit::fragment(Wgsl).artifact(before + "@fragment fn fs() {}");
        assert_eq!(edit.clone().entry("fs").verdict(), "");
        assert_fit_to_print(&edit.entry("other").findings());
    }
}

#[test]
fn text_from_an_artifact_is_shortened_and_escaped() {
    let source = format!("@vertex fn {}\u{202e}() {{}} // \x1b[2J", "a".repeat(10_000));
    let findings = Edit::fragment(Wgsl).artifact(source).findings();
    assert_eq!(findings.len(), 1);
    assert_fit_to_print(&findings);
    let findings = Edit::fragment(Wgsl).artifact("@vertex fn a\u{202e}() {} // \x1b[2J").findings();
    assert_eq!(findings[0].excerpt.as_ref().unwrap().text, r"@vertex fn a\u{202e}() {} // \u{1b}[2J");
}

#[test]
fn warnings_are_capped_and_never_crowd_out_an_error() {
    let edit = Edit::vertex(Spirv).spirv(|module| {
        let held = module.floats(1);
        for location in std::iter::repeat_n(0, 100).chain([9]) {
            let input = module.variable(StorageClass::Input, held);
            module.decorate(input, Decoration::Location, &[location]);
            module.first(Op::EntryPoint).push(input);
            module.read(input, None);
        }
    });
    let findings = edit.findings();
    assert_eq!(findings.len(), 17);
    assert!(findings[16].is_error());
}

#[test]
fn damaged_artifacts_give_bounded_findings_inside_the_file() {
    const PIECES: [&[u8]; 16] = [
        b"/*",
        b"*/",
        b"//",
        b"\"",
        b"\\\n",
        b"\n#define ",
        b" uniform ",
        b"[[",
        b"@",
        b"(",
        b";",
        b"{",
        b"}",
        b"\xff\xff",
        b"\0\0",
        b"\x01\0",
    ];
    let mut edits = vec![Edit::kernel(Wgsl), crate::dxil::changed(|_| {})];
    edits.extend([Metal, Spirv, Wgsl, GlslEs].into_iter().flat_map(|it| [Edit::vertex(it), Edit::fragment(it)]));
    for seed in 0..1500_u64 {
        let property = arbtest::arbtest(|random| {
            let edit = random.choose(&edits)?.clone();
            let mut artifact = edit.current_artifact();
            for _ in 0..random.int_in_range(1..=4)? {
                let (at, byte) = (random.choose_index(artifact.len())?, [random.arbitrary()?]);
                let piece = if random.arbitrary()? { &byte } else { *random.choose(&PIECES)? };
                artifact[at..].iter_mut().zip(piece).for_each(|(old, new)| *old = *new);
            }
            let bytes = edit.artifact(artifact).bytes();
            let findings = lurgrt::validate(&bytes, &Options::default()).diagnostics;
            assert!(findings.len() <= 17 && findings.iter().all(|it| it.offset.unwrap() < bytes.len()));
            assert_fit_to_print(&findings);
            Ok(())
        });
        // The low half of a seed is the number of random bytes.
        property.seed(seed << 32 | 64).run();
    }
}
