//! The sidecar travels with its package.

use crate::scratch::Scratch;
use crate::support::{self, stdout};

const OLD: &str = "a.lurgrt.resources.json";
const NEW: &str = "b.lurgrt.resources.json";

/// Converts `a.lurgrt` to `b.lurgrt` with an edited sidecar, and says whether that was warned about.
fn convert_with(edit: impl FnOnce(String) -> Vec<u8>) -> (Scratch, bool) {
    let scratch = Scratch::with_sidecar();
    scratch.write(OLD, edit(String::from_utf8(scratch.read(OLD)).unwrap()));
    let run = scratch.convert("a.lurgrt --to 39 -o b.lurgrt").success();
    (scratch, stdout(&run).contains("[sidecar-not-refreshed]"))
}

fn with_key(text: &str) -> String {
    text.replacen('{', "{\r\n  \"zeta\": [1.50, 1e400, \"\\u00e9\"],", 1)
}

#[test]
fn only_the_checksum_changes() {
    let (scratch, warned) = convert_with(|text| with_key(&text).into());
    scratch.assert_sound("b.lurgrt");
    let [old, new] = [OLD, NEW].map(|name| String::from_utf8(scratch.read(name)).unwrap());
    let changed: Vec<_> = old.split('\n').zip(new.split('\n')).filter(|(old, new)| old != new).collect();
    assert!(matches!(changed[..], [(line, _)] if line.contains("runtime_sha256")) && old.len() == new.len() && !warned);
}

#[test]
fn a_sidecar_saved_with_a_byte_order_mark_is_refreshed() {
    let marked = |text: String| format!("\u{feff}{text}");
    let utf16 = |text: String| marked(text).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (scratch, warned) in [convert_with(|text| marked(text).into()), convert_with(utf16)] {
        scratch.assert_sound("b.lurgrt");
        assert!(!warned);
    }
}

#[test]
fn a_sidecar_that_cannot_be_refreshed_travels_as_it_is() {
    let stale = |text: String| text.replace("\"runtime_sha256\": \"", "\"runtime_sha256\": \"0").into();
    let latin1 = |text: String| [b"{\"note\": \"caf\xe9\",", &text.as_bytes()[1..]].concat();
    let older = |text: String| text.replace("runtime_sha256", "other").into();
    let runs = [convert_with(stale), convert_with(latin1), convert_with(|_| "{".into()), convert_with(older)];
    assert!(runs.iter().all(|(scratch, _)| scratch.read(OLD) == scratch.read(NEW)));
    assert_eq!(runs.map(|(_, warned)| warned), [true, true, true, false]);
}

#[test]
fn a_refusal_leaves_no_sidecar_behind() {
    let scratch = Scratch::with_sidecar();
    scratch.convert("a.lurgrt --to 43 -o b.lurgrt").code(1);
    assert_eq!(scratch.names(), ["a.lurgrt", OLD]);
}

#[test]
fn the_sidecar_of_an_earlier_output_is_kept_with_a_warning() {
    let scratch = Scratch::with_sidecar();
    scratch.write("flat.lurgrt", support::sample("flat-v02"));
    let before = scratch.read(OLD);
    let run = scratch.convert("flat.lurgrt --to 43 -o a.lurgrt").success();
    assert!(stdout(&run).contains("the sidecar of an earlier output") && scratch.read(OLD) == before);
}

#[test]
fn a_sidecar_that_cannot_be_written_keeps_the_package_from_being_written() {
    let scratch = Scratch::with_sidecar();
    std::fs::create_dir(scratch.path(NEW)).unwrap();
    scratch.convert("a.lurgrt --to 39 -o b.lurgrt").code(2);
    assert_eq!(scratch.names(), ["a.lurgrt", OLD]);
}

#[test]
fn findings_use_its_names_for_resources() {
    let run =
        support::lurgrt().args(["convert", "corpus/samples/pathtracer-v33.lurgrt", "--to", "10", "--dry-run"]).assert();
    assert!(stdout(&run.code(1)).contains("of resource 0 \"Main/candidates\""));
}
