//! The device file.

use lurgrt::Target;
use lurgrt::host::device::{Capability, Device, Limit};

const LAPTOP: &str = include_str!("data/laptop.toml");

/// The text as editors save it: with a byte-order mark, with CRLF, as UTF-16 and with blank lines.
pub fn as_people_save(text: &str) -> [Vec<u8>; 5] {
    let marked = format!("\u{feff}{text}");
    [
        marked.clone().into(),
        text.replace('\n', "\r\n").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.replace('\n', " \n\n").into(),
    ]
}

#[test]
fn the_stored_example_keeps_its_meaning() {
    let device = Device::from_toml(LAPTOP.as_bytes()).unwrap();
    assert_eq!((&*device.name, device.target, device.budget), ("office laptop", Some(Target::Spirv), Some(256 << 20)));
    let capabilities: Vec<_> = Capability::ALL.iter().filter(|it| device.has(**it)).map(|it| it.name()).collect();
    assert_eq!(capabilities, ["color_targets", "sampled_depth", "half_float_targets", "compute"]);
    let limits: Vec<_> = Limit::ALL.iter().map(|limit| device.limit(*limit).amount().unwrap_or(0)).collect();
    assert_eq!(limits, [16384, 8, 28, 0, 64, 200, 65, 201, 2 << 30, 1 << 30, 1024, 512, 1792, 65536, 32]);
    assert_eq!(device.limit(Limit::AttachmentSize).allows(16385), Some(false));
}

#[test]
fn what_a_file_leaves_out_is_its_bases() {
    for mut built_in in Device::built_ins() {
        let device = Device::from_toml(format!("base = '{built_in}'").as_bytes()).unwrap();
        built_in.name = format!("custom {built_in}").into();
        assert_eq!(device, built_in);
    }
    assert_eq!(Device::from_toml(b"base = 'metal'\nbudget = 'none'").unwrap().budget, None);
}

#[test]
fn it_reads_the_same_however_it_was_saved() {
    let respelt = LAPTOP.replace("ray_queries", "Ray-Queries").replace("vulkan", "Vulkan").replace(" MiB", "mib");
    for bytes in as_people_save(LAPTOP).into_iter().chain([respelt.into()]) {
        assert_eq!(Device::from_toml(&bytes), Device::from_toml(LAPTOP.as_bytes()));
    }
}

#[test]
fn a_bad_file_gets_its_cause() {
    let cases = [
        ("", "`base` is missing"),
        ("base = 'opengl'", "`base`: \"opengl\" is not one of metal, vulkan, webgpu, webgl2, d3d12"),
        ("base = 3", "`base` is 3; expected the name"),
        ("b\0a\0s\0e\0", "UTF-16 with no byte-order mark"),
        ("\nbase = metal", "line 2, `base = metal`: "),
        ("base\u{a0}= 'metal'", r"line 1, `base\u{a0}= 'metal'`: "),
        ("base = 'metal'\nname = ''", "`name` is"),
        ("schema = 2\nshiny = true", "schema 2, and this release reads schema 1"),
        ("base = 'metal'\nschema = '1'", "`schema` is"),
        ("base = 'metal'\nbugdet = 1", "the top level: \"bugdet\" is not one of"),
        ("base = 'metal'\nbudget = -1", "`budget` is -1"),
        ("base = 'metal'\nbudget = '512 MB'", "KiB, MiB or GiB"),
        ("base = 'metal'\nbudget = '99999999999999 GiB'", "`budget` is"),
        ("base = 'metal'\nlimits = 4", "`limits` is 4; expected a table"),
        ("base = 'metal'\n[limits]\nbudget = 4", "[limits]: \"budget\" is not one of attachment_size"),
        ("base = 'metal'\n[limits]\nbindings = 1.5", "`bindings` is 1.5; expected a whole number"),
        ("base = 'metal'\n[limits]\nuniform_alignment = 0", "a power of two"),
        ("base = 'metal'\n[capabilities]\ncompute = 'no'", "expected true or false"),
        ("base = 'metal'\n[capabilities]\ncompute = true\nCompute = false", "`compute` is set twice"),
    ];
    for (text, cause) in cases {
        let message = Device::from_toml(text.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(cause), "{text:?} gives {message}");
    }
    assert!(Device::from_toml(format!("base = {}", "[".repeat(100_000)).as_bytes()).is_err());
}

#[test]
fn the_manual_lists_every_key() {
    let manual = include_str!("../../docs/plan.md");
    let mut keys = Capability::ALL.iter().map(|it| it.name()).chain(Limit::ALL.iter().map(|it| it.name()));
    assert_eq!(keys.find(|key| !manual.contains(&format!("`{key}`"))), None);
}
