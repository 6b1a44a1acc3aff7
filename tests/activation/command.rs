//! `lurgrt plan`.

use assert_cmd::assert::Assert;
use serde_json::json;
use snapbox::{assert_data_eq, file};

use crate::support::{self, lurgrt, stderr, stdout};

/// Runs the command on words, of which `@name` stands for a sample.
fn plan(words: &str) -> Assert {
    let path = |word: &str| word.strip_prefix('@').map_or(word.into(), |name| format!("corpus/samples/{name}.lurgrt"));
    lurgrt().arg("plan").args(words.split(' ').map(path)).assert()
}

fn json_of(words: &str, exit_code: i32) -> serde_json::Value {
    support::json(&plan(&format!("{words} --format json")).code(exit_code))
}

#[test]
fn an_edit_activates_and_names_its_shader_and_exposure() {
    let words = "@deferred-v33-edited --active @deferred-v33 --host corpus/samples/host/DeferredGraph.h";
    assert_data_eq!(stdout(&plan(words).success()), file!["golden/edit.txt"].raw());
    let changes =
        ["shader DeferredLightingFragment changed", "pass 0 \"Main/raster/draw\": exposure changed from 1.0 to 1.25"];
    assert_eq!(json_of(words, 0)["changes"], json!(changes));
}

#[test]
fn a_new_interface_needs_a_restart_and_says_why() {
    let words = "@masked-uniforms-v12-new-interface --active @masked-uniforms-v12";
    assert_data_eq!(stdout(&plan(words).code(1)), file!["golden/restart.txt"].raw());
    let report = json_of(words, 1);
    assert_eq!(
        [&report["outcome"], &report["candidate_state"], &report["engine"]],
        ["restart-required", "RestartRequired", "Unsupported"]
    );
    assert_eq!((&report["steps"], &report["diagnostics"][0]["offset"]), (&json!([]), &json!(40)));
}

#[test]
fn the_path_tracer_falls_back_to_raster_on_webgpu() {
    let report = json_of("@pathtracer-v33 --fallback @flat-v02 --device webgpu", 0);
    assert_eq!(
        [&report["outcome"], &report["renderer"], &report["path"]],
        ["activates", "Raster", "corpus/samples/flat-v02.lurgrt"]
    );
    assert_eq!(json_of("@pathtracer-v33 --fallback @flat-v02 --device VULKAN", 0)["renderer"], "HardwareRayTracing");
    assert_eq!(json_of("@pathtracer-v33 --fallback @flat-v02 --device vulkan --force-raster", 0)["renderer"], "Raster");
    let laptop = json_of("@pathtracer-v33 --fallback @flat-v02 --device tests/activation/data/laptop.toml", 0);
    assert_eq!([&laptop["device"], &laptop["renderer"]], ["office laptop", "Raster"]);
}

#[test]
fn the_table_leaves_out_an_active_package_that_a_device_cannot_run() {
    let words = "@pathtracer-v33 --fallback @flat-v02 --view 3840x2160";
    let reload = format!("{words} --active @pathtracer-v33");
    let [alone, beside] = [words, &reload].map(|words| json_of(words, 0)["devices"].take());
    let [metal, webgpu] = [0, 2];
    assert_eq!([&beside[webgpu]["device"], &beside[webgpu]["outcome"]], ["webgpu", "activates"]);
    assert_eq!(beside[webgpu]["peak_bytes"], alone[webgpu]["peak_bytes"]);
    assert_eq!([&beside[metal]["active_cannot_run"], &beside[webgpu]["active_cannot_run"]], [false, true]);
    assert!(stdout(&plan(&reload)).contains("inline ray queries; the active package cannot run here"));
}

#[test]
fn reports_show_each_kind_of_step() {
    assert_data_eq!(stdout(&plan("@pathtracer-v33 --fallback @flat-v02").success()), file!["golden/rays.txt"].raw());
    let report = stdout(&plan("@pathtracer-v33 --active @pathtracer-v33 --device vulkan --format json").success());
    assert_data_eq!(report, file!["golden/rays.json": Text].raw());
    assert_data_eq!(
        stdout(&plan("@masked-uniforms-v12 --device webgpu").success()),
        file!["golden/uniforms.txt"].raw()
    );
}

#[test]
fn a_broken_shader_is_refused_only_where_it_would_be_built() {
    let words = "corpus/faulty/wgsl-entry-missing.lurgrt --device";
    assert_eq!(json_of(&format!("{words} webgpu"), 1)["diagnostics"][0]["code"], "entry-not-found");
    assert_eq!(json_of(&format!("{words} vulkan"), 0)["shaders_checked"], true);
    assert_eq!(json_of(&format!("{words} webgpu --skip-shaders"), 0)["shaders_checked"], false);
}

#[test]
fn json_has_the_same_fields_on_every_path() {
    let keys = |value: &serde_json::Value| value.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    let usual = json_of("@flat-v02", 0);
    for (words, code) in [
        ("Cargo.toml", None),
        ("@pathtracer-v33 --fallback Cargo.toml", None),
        ("corpus/conformance/packages/lurc-v06.lurgcp", Some("not-a-runtime-package")),
        ("@deferred-v33 --device metal", Some("target-not-runnable")),
        ("@deferred-v33 --device webgpu --view 7680x4320", Some("over-budget")),
    ] {
        let report = json_of(words, 1);
        assert_eq!((keys(&report), keys(&report["memory"])), (keys(&usual), keys(&usual["memory"])));
        assert_eq!((&report["outcome"], &report["steps"]), (&json!("refused"), &json!([])));
        match code {
            Some(code) => assert_eq!(report["diagnostics"][0]["code"], code),
            None => assert_eq!([&report["path"], &report["engine"]], ["Cargo.toml", "UnsupportedVersion"]),
        }
    }
}

#[test]
fn a_bad_argument_gets_its_cause() {
    for (arguments, cause) in [
        ("--view 1280", "WIDTHxHEIGHT"),
        ("--view 1280x99999999999", "WIDTHxHEIGHT"),
        ("--view 0x720", "at least 1 pixel"),
        ("--host 7c90", "it has 4 digits"),
        ("--host Cargo.toml", "does not define INTERFACE_IDENTITY"),
        ("--host missing.h", "cannot read missing.h"),
        ("--device opengl", "not one of metal, vulkan, webgpu, webgl2, d3d12"),
        ("--device missing.toml", "cannot read missing.toml"),
        ("--device rustfmt.toml", "rustfmt.toml: the top level: "),
        ("--device Cargo.toml", "Cargo.toml: the file has over 64 tables"),
        ("--active missing.lurgrt", "cannot read missing.lurgrt"),
        ("--active Cargo.toml", "--active Cargo.toml does not decode: error["),
        ("--active - --fallback -", "only once"),
        ("--force-raster", "--fallback"),
    ] {
        let message = stderr(&plan(&format!("@flat-v02 {arguments}")).code(2));
        assert!(message.contains(cause), "{arguments} gives {message}");
    }
}
