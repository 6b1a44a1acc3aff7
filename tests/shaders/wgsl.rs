use lurgrt::Target::Wgsl;

use crate::edit::{Edit, assert_verdicts};

fn fragment() -> Edit {
    Edit::fragment(Wgsl).entry("fs")
}

fn assert_workgroups(expected: &str, attributes: &[&str]) {
    for attribute in attributes {
        let source = format!("@compute {attribute} fn cs() {{}}");
        assert_verdicts(&Edit::kernel(Wgsl).entry("cs"), expected, &[&source]);
    }
}

#[test]
fn the_entry_is_found_however_it_is_spelt() {
    let texts = [
        "@fragment fn fs() {}",
        "@ /* a /* b */ c */ fragment\r\n\tfn // d\r\n fs\n() {}",
        "@fragment @diagnostic(off, derivative_uniformity) fn/**/fs(){};",
        "fn fs_0() {} fn _fs() {} @vertex fn vs() {} @fragment fn fs() {} // fn",
        "struct S { fs: f32 } const a = 1 / 2; @fragment fn fs() {}",
        "/*/ @vertex */ @fragment fn fs() {} /***/",
        "// /*\n@fragment fn fs() {}",
        "/* // */ @fragment fn fs() {}",
        "// no continuation \\\n@fragment fn fs() {}",
        "// a\u{b}@fragment // b\u{85}fn // c\u{2028}fs\u{200e}() {}",
        "// é\r@fragment fn fs() {}",
    ];
    assert_verdicts(&fragment(), "", &texts);
}

#[test]
fn near_misses_are_no_entry() {
    let texts = [
        " ",
        "// @fragment fn fs() {}",
        "/* /* */ @fragment fn fs() {} */",
        "@fragment fn fs2() {}",
        "@fragment fn fsé() {}",
        "@fragment fn Fs() {}",
        "@fragment fn f/**/s() {}",
        "@fragment fn main() { let fs = 1; fs(); }",
        "struct fs { a: f32 }",
    ];
    assert_verdicts(&fragment(), "error[entry-not-found]", &texts);
}

#[test]
fn the_stage_is_that_of_the_named_function() {
    let texts = [
        "@vertex fn fs() {}",
        "fn fs() {}",
        "@fragment fn other() {} fn fs() {}",
        "fn fs() {} @fragment fn other() {}",
        "/* @fragment */ fn fs() {}",
        "@fragments fn fs() {}",
    ];
    assert_verdicts(&fragment(), "error[wrong-shader-stage]", &texts);
}

#[test]
fn literal_workgroups_are_compared() {
    assert_workgroups("", &["@workgroup_size(8, 8)", "@workgroup_size(8u,0x8,1i,)", "@workgroup_size (0X08u , 8 ,)"]);
    let others =
        ["@workgroup_size(8)", "@workgroup_size(64, 1)", "@workgroup_size(8, 8, 2)", "@workgroup_size(n, 4)", ""];
    assert_workgroups("error[workgroup-mismatch]", &others);
}

#[test]
fn other_workgroups_are_not_guessed() {
    let sizes = ["@workgroup_size(n, 8)", "@workgroup_size(4 * 2, 8)", "@workgroup_size(8, max(1, 8))"];
    assert_workgroups("note[shader-not-checked]", &sizes);
}

#[test]
fn text_that_stops_early_is_an_error() {
    let texts = [
        "@fragment fn fs() {} /* /* */",
        "@fragment fn fs() {} /*/",
        "@fragment fn fs() { let a = 1",
        "@fragment fn fs() { let a = 1;",
    ];
    assert_verdicts(&fragment(), "error[truncated-shader]", &texts);
}

#[test]
fn an_encoding_fault_names_its_cause() {
    let source = "@fragment fn fs() {}";
    let utf16: Vec<_> = format!("\u{feff}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(fragment().artifact(utf16).findings()[0].found, "UTF-16 text");
    assert_verdicts(&fragment(), "warning[shader-byte-order-mark]", &[&format!("\u{feff}{source}")]);
    for stray in [&b"\0"[..], b"//\xc0\x80", b"//\xed\xa0\x80", b"//\xe2\x80"] {
        assert_eq!(fragment().artifact([source.as_bytes(), stray].concat()).verdict(), "error[shader-not-text]");
    }
}
