//! `lurgrt pack`.

use lurgrt::format::{Role, Target};
use lurgrt::{Package, Status};
use serde_json::json;

use crate::scratch::Scratch;
use crate::support::{self, stderr, stdout};

const SHADER: &str = "dir/shaders/ColorAndDepthFragment.wgsl";
const MANIFEST: &str = "dir/package.json";

fn report(scratch: &Scratch, code: i32) -> String {
    stdout(&scratch.run("pack dir -o out.lurgrt").code(code)).replace('\\', "/")
}

#[test]
fn a_swapped_shader_is_the_only_change() {
    let scratch = Scratch::unpacked("flat-v02");
    scratch.edit(SHADER, "struct", "// swapped\nstruct");
    scratch.run("pack dir/package.json -o out.lurgrt").success();

    let (old, new) = (scratch.read("in.lurgrt"), scratch.read("out.lurgrt"));
    let (old, new) = (Package::parse(&old).unwrap(), Package::parse(&new).unwrap());
    assert_eq!(*new.stage(Role::ALL[1], Target::Wgsl).unwrap().artifact, scratch.read(SHADER));
    assert_eq!(lurgrt::diff::diff(&old, &new).changes.len(), 1);
}

#[test]
fn an_invalid_package_is_written_only_on_request() {
    let scratch = Scratch::unpacked("flat-v02");
    scratch.edit(MANIFEST, r#""depth_load": "Clear""#, r#""depth_load": "Load""#);
    scratch.write("out.lurgrt", "earlier");
    let text = report(&scratch, 1);
    assert!(text.contains("--> dir/package.json:22: passes[0].depth_load\n"), "{text}");
    assert!(text.ends_with("out.lurgrt was not written: 1 error; --allow-invalid writes it anyway\n"), "{text}");
    assert_eq!(scratch.read("out.lurgrt"), b"earlier");

    let forced = support::json(&scratch.run("pack dir -o out.lurgrt --allow-invalid --format json").success());
    assert_eq!((&forced["written"], &forced["valid"]), (&json!(true), &json!(false)));
    assert_eq!(forced["diagnostics"][0]["source"], json!({ "file": "package.json", "line": 22 }));
    let verdict = lurgrt::validate(&scratch.read("out.lurgrt"), &Default::default()).engine;
    assert_eq!(verdict.plan, Some(Status::InvalidDescription));
}

#[test]
fn a_file_that_no_decoder_takes_can_be_crafted() {
    let scratch = Scratch::unpacked("flat-v02");
    scratch.edit(MANIFEST, r#"{"target": 0}"#, &["{}"; 9].join(","));
    report(&scratch, 1);
    scratch.run("pack dir -o out.lurgrt --allow-invalid").success();
    assert_eq!(Package::parse(&scratch.read("out.lurgrt")).unwrap_err().status(), Status::CapacityExceeded);
}

#[test]
fn a_fault_in_a_shader_points_at_its_file() {
    let scratch = Scratch::unpacked("flat-v02");
    scratch.write("dir/shaders/ColorAndDepthVertex.spv", "odd");
    let text = report(&scratch, 1);
    assert!(text.contains("--> dir/shaders/ColorAndDepthVertex.spv: stages[0].artifact"), "{text}");
}

#[test]
fn a_value_that_the_version_cannot_hold_is_never_dropped() {
    let scratch = Scratch::unpacked("flat-v02");
    scratch.edit(MANIFEST, r#""camera": 0"#, r#""camera": 0, "curve": "PbrNeutral""#);
    let refused = support::json(&scratch.run("pack dir -o out.lurgrt --allow-invalid --format json").code(1));
    let message = "version 2 cannot hold passes[0].curve = PbrNeutral (needs version 29)";
    assert_eq!(refused["mistakes"], json!([{ "line": 17, "field": "passes[0].curve", "message": message }]));
    assert!(!scratch.path("out.lurgrt").exists());
}

#[test]
fn a_mistake_in_the_json_is_shown_with_its_place() {
    let scratch = Scratch::unpacked("flat-v02");
    scratch.edit(MANIFEST, r#"{"target""#, r#"{"Target""#);
    let expected = "error: unknown key; it is spelled \"target\"\n  --> dir/package.json:12: cameras[0].Target\n\n";
    assert_eq!(report(&scratch, 1), format!("{expected}out.lurgrt was not written\n"));
}

#[test]
fn what_cannot_be_read_is_exit_2() {
    let scratch = Scratch::unpacked("flat-v02");
    assert!(stderr(&scratch.run("pack in.lurgrt -o out.lurgrt").code(2)).contains("takes a folder"));
    assert!(support::json(&scratch.run("pack nowhere -o out.lurgrt --format json").code(2))["error"].is_string());
    std::fs::remove_file(scratch.path(SHADER)).unwrap();
    assert!(report(&scratch, 2).contains("stages[3].file"));
    std::fs::create_dir(scratch.path(SHADER)).unwrap();
    assert!(report(&scratch, 2).contains("not a regular file"));
}

#[test]
fn the_output_never_replaces_an_input() {
    let scratch = Scratch::unpacked("flat-v02");
    let before = scratch.snapshot();
    for input in [MANIFEST, SHADER] {
        assert!(
            stderr(&scratch.run(&format!("pack dir -o {input}")).code(2)).contains("one of the files being packed")
        );
    }
    assert_eq!(scratch.snapshot(), before);
}

#[test]
fn a_sidecar_that_no_longer_fits_is_reported() {
    let scratch = Scratch::unpacked("deferred-v33");
    scratch.write("out.lurgrt.resources.json", support::read("samples/deferred-v33.lurgrt.resources.json"));
    assert!(!report(&scratch, 0).contains("sidecar"));
    scratch.edit(MANIFEST, r#""exposure": 1.0"#, r#""exposure": 2"#);
    assert!(report(&scratch, 0).contains("warning[sidecar-checksum]"));
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_while_it_stays_inside() {
    for linked in [SHADER, "dir/shaders", MANIFEST] {
        for (moved_to, code) in [("dir/moved", 0), ("dir-outside", 2)] {
            let scratch = Scratch::unpacked("flat-v02");
            std::fs::rename(scratch.path(linked), scratch.path(moved_to)).unwrap();
            std::os::unix::fs::symlink(scratch.path(moved_to), scratch.path(linked)).unwrap();
            let run = scratch.run("pack dir -o out.lurgrt --allow-invalid").code(code);
            assert_eq!((stdout(&run) + &stderr(&run)).contains("leads out of the folder"), code == 2);
            assert_eq!(scratch.path("out.lurgrt").exists(), code == 0);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_old_package() {
    let scratch = Scratch::unpacked("deferred-v33");
    let before = scratch.snapshot();
    assert!(stderr(&scratch.run_with_little_space("pack dir -o in.lurgrt").code(2)).contains("cannot write"));
    assert_eq!(scratch.snapshot(), before);
}
