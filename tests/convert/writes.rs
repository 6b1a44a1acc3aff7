//! Writes that fail, modes and links.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use assert_cmd::assert::{Assert, OutputAssertExt};

use crate::scratch::Scratch;
use crate::support::stderr;

const BINARY: &str = env!("CARGO_BIN_EXE_lurgrt");
const SIDECAR: &str = "a.lurgrt.resources.json";
const NOBODY: u32 = 65534;

fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

fn is_root(scratch: &Scratch) -> bool {
    scratch.root().metadata().unwrap().uid() == 0
}

/// Root may write anywhere, so it runs a copy of the command as another user.
fn convert_unprivileged(scratch: &Scratch, arguments: &str) -> Assert {
    let (tools, mut command) = (Scratch::new(), Command::new(BINARY));
    if is_root(scratch) {
        set_mode(tools.root(), 0o755);
        // Another thread's fork could inherit a copy that this process had open, which would keep it from running.
        Command::new("cp").arg(BINARY).arg(tools.path("lurgrt")).assert().success();
        set_mode(&tools.path("lurgrt"), 0o755);
        command = Command::new(tools.path("lurgrt"));
        command.uid(NOBODY).gid(NOBODY);
    }
    command.current_dir(scratch.root()).arg("convert").args(arguments.split(' ')).assert()
}

#[test]
fn a_file_size_limit_leaves_package_and_sidecar_as_they_were() {
    for destination in ["--in-place", "-o b.lurgrt"] {
        let scratch = Scratch::with_sidecar();
        let before = scratch.contents();
        // Shells count in blocks of 512 or 1024 bytes. Either way there is room for the sidecar alone.
        assert!(before[SIDECAR].len() < 32 * 512 && before["a.lurgrt"].len() > 32 * 1024);
        let script = format!("ulimit -f 32; exec \"$0\" convert a.lurgrt --to 39 {destination}");
        let run = Command::new("sh").current_dir(scratch.root()).args(["-c", &script, BINARY]).assert().code(2);
        assert!(stderr(&run).contains("File too large"), "{}", stderr(&run));
        assert!(scratch.contents() == before, "{destination}: {:?}", scratch.names());
    }
}

#[test]
fn a_read_only_folder_leaves_package_and_sidecar_as_they_were() {
    let scratch = Scratch::with_sidecar();
    let before = scratch.contents();
    before.keys().for_each(|name| set_mode(&scratch.path(name), 0o666));
    set_mode(scratch.root(), 0o555);
    let run = convert_unprivileged(&scratch, "a.lurgrt --to 39 --in-place");
    set_mode(scratch.root(), 0o755);
    assert!(stderr(&run.code(2)).contains("cannot write a.lurgrt: Permission denied"));
    assert!(scratch.contents() == before);
}

/// In a sticky folder only a file's owner may replace it, so the package's rename fails after the sidecar's.
#[test]
fn a_failed_rename_puts_the_sidecar_back() {
    let scratch = Scratch::with_sidecar();
    if !is_root(&scratch) {
        return eprintln!("skipped: only root can give the two files different owners");
    }
    scratch.write("b.lurgrt", "an earlier output");
    let before = scratch.contents();
    before.keys().for_each(|name| set_mode(&scratch.path(name), 0o644));
    set_mode(scratch.root(), 0o1777);
    chown(scratch.path(SIDECAR), Some(NOBODY), Some(NOBODY)).unwrap();
    for destination in ["--in-place", "-o b.lurgrt"] {
        let run = convert_unprivileged(&scratch, &format!("a.lurgrt --to 39 {destination}")).code(2);
        assert!(stderr(&run).contains(".lurgrt: Operation not permitted"), "{}", stderr(&run));
        assert!(scratch.contents() == before, "{destination}");
    }
}

#[test]
fn modes_are_kept() {
    let scratch = Scratch::with_sidecar();
    let files = [("a.lurgrt", 0o440), (SIDECAR, 0o604)];
    files.iter().for_each(|(name, mode)| set_mode(&scratch.path(name), *mode));
    scratch.convert("a.lurgrt --to 39 --in-place").success();
    scratch.assert_sound("a.lurgrt");
    assert_eq!(files.map(|(name, _)| (name, scratch.path(name).metadata().unwrap().mode() & 0o777)), files);
}

#[test]
fn owners_are_kept() {
    let scratch = Scratch::with_sidecar();
    if !is_root(&scratch) {
        return eprintln!("skipped: only root can give a file away");
    }
    chown(scratch.path("a.lurgrt"), Some(NOBODY), Some(NOBODY)).unwrap();
    scratch.convert("a.lurgrt --to 39 --in-place").success();
    let file = scratch.path("a.lurgrt").metadata().unwrap();
    assert_eq!((scratch.version_of("a.lurgrt"), file.uid(), file.gid()), (39, NOBODY, NOBODY));
}

#[test]
fn the_inputs_sidecar_is_not_rewritten_through_a_link() {
    let scratch = Scratch::with_sidecar();
    symlink(SIDECAR, scratch.path("b.lurgrt.resources.json")).unwrap();
    let before = scratch.contents();
    assert!(stderr(&scratch.convert("a.lurgrt --to 39 -o b.lurgrt").code(2)).contains("leads to the input's sidecar"));
    assert!(scratch.contents() == before);
}

#[test]
fn a_link_stays_a_link_and_the_real_files_sidecar_is_refreshed() {
    for arguments in ["link.lurgrt --in-place", ". --in-place", "a.lurgrt -o link.lurgrt", "link.lurgrt -o a.lurgrt"] {
        let scratch = Scratch::with_sidecar();
        symlink("a.lurgrt", scratch.path("link.lurgrt")).unwrap();
        scratch.write("link.lurgrt.resources.json", scratch.read(SIDECAR));
        scratch.convert(&format!("{arguments} --to 39")).success();
        assert!(scratch.path("link.lurgrt").is_symlink(), "{arguments}");
        assert_eq!(scratch.version_of("a.lurgrt"), 39, "{arguments}");
        ["a.lurgrt", "link.lurgrt"].iter().for_each(|name| scratch.assert_sound(name));
    }
}

#[test]
fn a_linked_sidecar_stays_a_link() {
    let scratch = Scratch::with_sidecar();
    fs::rename(scratch.path(SIDECAR), scratch.path("names.json")).unwrap();
    symlink("names.json", scratch.path(SIDECAR)).unwrap();
    scratch.convert("a.lurgrt --to 39 --in-place").success();
    assert!(scratch.path(SIDECAR).is_symlink());
    scratch.assert_sound("a.lurgrt");
}

#[test]
fn outputs_that_are_links_to_one_file_clash() {
    let scratch = Scratch::with(&[("in/a.lurgrt", "flat-v02"), ("in/b.lurgrt", "prepass-v23")]);
    fs::create_dir(scratch.path("out")).unwrap();
    symlink("b.lurgrt", scratch.path("out/a.lurgrt")).unwrap();
    scratch.convert("in --to 43 -o out").code(2);
    assert!(!scratch.path("out/b.lurgrt").exists());
}
