//! Where each output goes.

use crate::scratch::Scratch;
use crate::support::{self, stderr, stdout};

#[test]
fn a_folder_is_mirrored_and_a_refusal_stops_nothing() {
    let scratch = Scratch::with(&[
        ("in/a.lurgrt", "deferred-v33"),
        ("in/b.lurgrt", "flat-v02"),
        ("in/deep/b.LURGRT", "prepass-v23"),
    ]);
    scratch.write("in/notes.txt", "not a package");
    let run = scratch.convert("in --to 43 -o out").code(1);
    assert!(stdout(&run).ends_with("3 packages: 2 converted, 1 refused\n"));
    assert_eq!(scratch.names()[4..], ["out/b.lurgrt", "out/deep/b.LURGRT"]);
    assert_eq!([scratch.version_of("out/deep/b.LURGRT"), scratch.version_of("in/deep/b.LURGRT")], [43, 23]);
}

#[test]
fn folders_among_several_inputs_keep_their_names() {
    let scratch = Scratch::with(&[("a/x.lurgrt", "flat-v02"), ("b/x.lurgrt", "flat-v02"), ("c/y.lurgrt", "flat-v02")]);
    scratch.convert("a b/ c/y.lurgrt --to 43 -o out").success();
    assert_eq!(scratch.names()[3..], ["out/a/x.lurgrt", "out/b/x.lurgrt", "out/y.lurgrt"]);
}

#[test]
fn one_file_goes_into_a_folder_that_exists_or_ends_in_a_slash() {
    let scratch = Scratch::with(&[("a.lurgrt", "flat-v02")]);
    scratch.convert("a.lurgrt --to 43 -o out/").success();
    scratch.convert("a.lurgrt --to 44 -o out").success();
    assert_eq!(scratch.version_of("out/a.lurgrt"), 44);
}

#[test]
fn two_inputs_never_share_an_output() {
    let scratch = Scratch::with(&[("a/x.lurgrt", "flat-v02"), ("b/x.lurgrt", "prepass-v23"), ("y.lurgrt", "flat-v02")]);
    let run = scratch.convert("a/x.lurgrt b/x.lurgrt y.lurgrt --to 43 -o out").code(2);
    assert!(stderr(&run).contains("is also the output of b/x.lurgrt"), "{}", stderr(&run));
    assert_eq!(scratch.names(), ["a/x.lurgrt", "b/x.lurgrt", "out/y.lurgrt", "y.lurgrt"]);
}

#[test]
fn an_output_never_replaces_another_input() {
    let scratch = Scratch::with(&[("top/in/x.lurgrt", "flat-v02"), ("top/in/in/x.lurgrt", "prepass-v23")]);
    let run = scratch.convert("top/in --to 43 -o top").code(2);
    assert!(stderr(&run).contains("is the input"), "{}", stderr(&run));
    assert!(scratch.read("top/in/x.lurgrt") == support::sample("flat-v02"));
}

#[test]
fn an_input_named_twice_is_converted_once() {
    let scratch = Scratch::with(&[("a.lurgrt", "flat-v02")]);
    scratch.convert("a.lurgrt ./a.lurgrt . --to 43 --in-place").stdout("converted a.lurgrt (version 2 to 43)\n");
}

#[test]
fn results_inside_the_input_folder_are_not_converted_again() {
    let scratch = Scratch::with(&[("a.lurgrt", "flat-v02")]);
    for _ in 0..2 {
        scratch.convert(". --to 43 -o out").success();
    }
    assert_eq!(scratch.names(), ["a.lurgrt", "out/a.lurgrt"]);
}

#[test]
fn an_output_equal_to_the_input_replaces_it_whole() {
    for arguments in ["a.lurgrt -o a.lurgrt", "a.lurgrt -o ./a.lurgrt", "a.lurgrt -o .", ". -o ."] {
        let scratch = Scratch::with_sidecar();
        let before = scratch.contents();
        scratch.convert(&format!("{arguments} --to 39")).success();
        assert_eq!(scratch.version_of("a.lurgrt"), 39, "{arguments}");
        scratch.assert_sound("a.lurgrt");
        scratch.convert(&format!("{arguments} --to 33")).success();
        assert!(scratch.contents() == before, "{arguments}");
    }
}
