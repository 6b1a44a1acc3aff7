//! `lurgrt unpack` loses nobody's work.

use serde_json::json;

use crate::scratch::Scratch;
use crate::support::{self, stderr};

const SHADER: &str = "dir/shaders/ColorAndDepthFragment.wgsl";

#[test]
fn an_edited_file_stops_everything_until_forced() {
    for edited in [SHADER, "dir/package.json"] {
        let scratch = Scratch::unpacked("flat-v02");
        scratch.write(edited, "mine");
        scratch.write("other.lurgrt", support::sample("prepass-v23"));
        let before = scratch.snapshot();
        for package in ["in.lurgrt", "other.lurgrt"] {
            let refused = scratch.run(&format!("unpack {package} -o dir")).code(1);
            assert!(stderr(&refused).contains(&edited[4..]) && stderr(&refused).contains("--force"));
        }
        let report = support::json(&scratch.run("unpack in.lurgrt -o dir --format json").code(1));
        assert_eq!((&report["written"], &report["edited"]), (&json!(false), &json!([&edited[4..]])));
        assert_eq!(scratch.snapshot(), before);

        scratch.run("unpack in.lurgrt -o dir --force").success();
        assert_eq!(scratch.run("pack dir -o -").get_output().stdout, scratch.read("in.lurgrt"));
    }
}

#[test]
fn unedited_files_are_updated_or_removed_and_others_stay() {
    let scratch = Scratch::unpacked("prepass-v23");
    scratch.write("dir/notes.txt", "mine");
    scratch.write("dir/shaders/ForwardVertex.wgsl", "edited, and of a stage that goes");
    scratch.write("flat.lurgrt", support::sample("flat-v02"));
    scratch.run("unpack flat.lurgrt -o dir").success();

    assert_eq!(scratch.run("pack dir -o -").get_output().stdout, scratch.read("flat.lurgrt"));
    assert_eq!(scratch.read("dir/notes.txt"), b"mine");
    assert_eq!(scratch.read("dir/shaders/ForwardVertex.wgsl"), b"edited, and of a stage that goes");
    // Four shaders, the edited one and .gitattributes.
    assert_eq!(scratch.path("dir/shaders").read_dir().unwrap().count(), 6);
}

#[test]
fn without_the_checksums_any_other_file_counts_as_edited() {
    let scratch = Scratch::unpacked("flat-v02");
    std::fs::remove_file(scratch.path("dir/.unpacked.sha256")).unwrap();
    scratch.write("other.lurgrt", support::sample("prepass-v23"));
    scratch.run("unpack other.lurgrt -o dir").code(1);
    scratch.run("unpack in.lurgrt -o dir").success();
}

#[test]
fn the_checksums_cannot_have_another_file_removed() {
    let scratch = Scratch::unpacked("flat-v02");
    let receipt = String::from_utf8(scratch.read("dir/.unpacked.sha256")).unwrap();
    let checksum = &receipt.lines().find(|line| line.ends_with("package.json")).unwrap()[..64];
    let names = ["../kept.json", "shaders/../../kept.json", "kept.json"];
    scratch.write("dir/.unpacked.sha256", names.map(|name| format!("{checksum}  {name}\n")).concat());
    ["kept.json", "dir/kept.json"].iter().for_each(|name| scratch.write(name, scratch.read("dir/package.json")));
    scratch.run("unpack in.lurgrt -o dir").success();
    assert!(scratch.path("kept.json").exists() && scratch.path("dir/kept.json").exists());
}

#[test]
fn a_package_that_does_not_parse_is_refused_with_its_finding() {
    let scratch = Scratch::new();
    scratch.write("cut.lurgrt", &support::sample("flat-v02")[..500]);
    assert!(support::stdout(&scratch.run("unpack cut.lurgrt -o dir").code(1)).starts_with("error[truncated]"));
    assert!(!scratch.path("dir").exists());
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_everything_as_it_was() {
    let scratch = Scratch::unpacked("flat-v02");
    scratch.write("large.lurgrt", support::sample("deferred-v33"));
    let before = scratch.snapshot();
    for folder in ["dir", "new/dir"] {
        let failed = scratch.run_with_little_space(&format!("unpack large.lurgrt -o {folder}")).code(2);
        assert!(stderr(&failed).contains("cannot write"), "{}", stderr(&failed));
        assert_eq!(scratch.snapshot(), before);
    }
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link() {
    for (link, target) in [
        ("dir/shaders", "outside"),
        (SHADER, "outside/a"),
        ("dir/package.json", "outside/new"),
        ("dir/.unpacked.sha256", "outside/a"),
    ] {
        let scratch = Scratch::new();
        scratch.write("in.lurgrt", support::sample("flat-v02"));
        scratch.write("outside/a", "mine");
        std::fs::create_dir_all(scratch.path(link).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(scratch.path(target), scratch.path(link)).unwrap();
        let before = scratch.snapshot();
        assert!(stderr(&scratch.run("unpack in.lurgrt -o dir --force").code(2)).contains("is a link"));
        assert_eq!(scratch.snapshot(), before);
    }
}
