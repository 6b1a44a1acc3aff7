//! A package against its file name, its sidecar and its host.

use lurgrt::Package;
use lurgrt::diagnostic::Group;

use crate::support::{self, json, sample, stderr, stdout};
use crate::{Scratch, column};

fn sidecar() -> String {
    String::from_utf8(support::read("samples/deferred-v33.lurgrt.resources.json")).unwrap()
}

/// A folder with one package for each code of the group.
fn examples() -> Scratch {
    let (scratch, deferred) = (Scratch::new(), sample("deferred-v33"));
    let capture = support::read("conformance/packages/lurc-v06.lurgcp");
    let mut flipped = Package::parse(&deferred).unwrap();
    flipped.passes[0].name = "Renamed".into();
    scratch.put("host.h", support::read("samples/host/DeferredGraph.h"));
    scratch
        .put("capture.lurgrt", &capture)
        .put("runtime.LURGCP", &deferred)
        .put("foreign.lurgrt", sample("masked-uniforms-v12"));
    for (name, package, sidecar) in [
        ("checksum", flipped.to_bytes().unwrap(), sidecar()),
        ("cut", deferred.clone(), sidecar()[..200].into()),
        ("generation", deferred.clone(), sidecar().replace("75b29604", "\\u001b[2J")),
        ("size", deferred.clone(), sidecar().replace("640", "641")),
        ("names", deferred.clone(), sidecar().replace("Main/depth", "Main/color")),
    ] {
        scratch.put(format!("{name}.lurgrt"), package).put(format!("{name}.lurgrt.resources.json"), sidecar);
    }
    scratch
}

#[test]
fn every_code_shows_its_message() {
    let files = "capture checksum cut foreign generation names size".replace(' ', ".lurgrt ");
    let text = stdout(&examples().run(&format!("validate {files}.lurgrt runtime.LURGCP gone --host host.h")).code(2));
    for code in Group::SURROUNDINGS.codes {
        assert!(text.contains(&format!("[{code}]")), "nothing raises {code}");
    }
    let portable: Vec<_> = text.lines().filter(|line| !line.contains("os error")).collect();
    snapbox::assert_data_eq!(portable.join("\n"), snapbox::file!["golden/surroundings.txt"].raw());
}

#[test]
fn a_stale_sidecar_only_warns_and_a_wrong_extension_leaves_the_engines_verdict() {
    let scratch = examples();
    let report = json(&scratch.run("validate checksum.lurgrt --format json").code(0));
    assert_eq!(column(&report["files"][0]["diagnostics"], "code"), ["sidecar-checksum"]);
    assert!(report["files"][0]["diagnostics"][0]["offset"].is_null());
    let report = json(&scratch.run("validate capture.lurgrt --format json").code(1));
    assert_eq!(report["files"][0]["engine"]["plan"], "Ready");
}

#[test]
fn a_sidecar_reads_the_same_however_it_was_saved() {
    let older = sidecar().replace("runtime_sha256", "some_later_key");
    let crlf = format!("\u{feff}{}", sidecar().replace('\n', "\r\n").replace("39afe2b8", "39AFE2B8"));
    let utf16: Vec<u8> = crlf.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for saved in [older.into_bytes(), crlf.into_bytes(), utf16] {
        let scratch = Scratch::new();
        scratch.put("a.lurgrt", sample("deferred-v33")).put("a.lurgrt.resources.json", saved);
        scratch.run("validate a.lurgrt --deny warnings").code(0);
        assert!(stdout(&scratch.run("inspect a.lurgrt")).contains("\"Main/depth\""));
    }
}

#[test]
fn messages_use_resource_names_only_from_the_packages_own_sidecar() {
    let bytes = sample("deferred-v33");
    let mut package = Package::parse(&bytes).unwrap();
    package.passes[0].depth_load = lurgrt::format::Load::Load;
    let scratch = Scratch::new();
    scratch.put("a.lurgrt", package.to_bytes().unwrap()).put("a.lurgrt.resources.json", sidecar());
    assert!(stdout(&scratch.run("validate a.lurgrt")).contains("resource 1 \"Main/depth\""));
    scratch.put("a.lurgrt.resources.json", sidecar().replace("75b29604", "00000000"));
    assert!(!stdout(&scratch.run("validate a.lurgrt")).contains("Main/depth"));
}

#[test]
fn the_host_is_a_header_or_hex() {
    let scratch = examples();
    let identity = Package::parse(&sample("deferred-v33")).unwrap().interface_identity.to_string();
    scratch.run("validate size.lurgrt --host host.h").code(0);
    scratch.run(&format!("validate size.lurgrt --host {}", identity.to_uppercase())).code(0);
    scratch.run(&format!("validate foreign.lurgrt --host {identity}")).code(1);
    assert!(stderr(&scratch.run("validate size.lurgrt --host 7c90").code(2)).contains("it has 4 digits"));
}

#[test]
fn a_sidecar_that_is_no_file_is_not_passed_over() {
    let scratch = Scratch::new();
    scratch.put("a.lurgrt", sample("flat-v02")).put("a.lurgrt.resources.json/inside", "");
    assert!(stdout(&scratch.run("validate a.lurgrt").code(0)).contains("found not a regular file"));
}

#[test]
fn converting_to_a_name_that_promises_another_magic_warns() {
    let scratch = Scratch::new();
    scratch.put("a.lurgrt", sample("flat-v02"));
    assert!(stdout(&scratch.run("convert a.lurgrt --to 3 -o b.lurgcp").code(0)).contains("warning[wrong-extension]"));
    assert!(!stdout(&scratch.run("convert a.lurgrt --to 3 -o b.lurgrt").code(0)).contains("wrong-extension"));
}

#[test]
fn a_reload_across_a_shader_contract_lists_it() {
    let scratch = Scratch::new();
    scratch
        .put("old.lurgrt", sample("deferred-v33"))
        .run("convert old.lurgrt --to 43 --allow-abi-change -o new.lurgrt")
        .code(0);
    let changes = &json(&scratch.run("plan new.lurgrt --active old.lurgrt --format json").code(0))["changes"];
    assert!(changes[0].as_str().unwrap().starts_with("the shader contract differs: version 40"), "{changes}");
}
