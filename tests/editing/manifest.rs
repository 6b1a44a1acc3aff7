//! Reading `package.json`: its mistakes, and the ways in which people save it.

use lurgrt::Package;
use lurgrt::diagnostic::{FieldPath, PackageField, StageField, Table, TableField};
use lurgrt::package::PassField;
use lurgrt::unpacked::{self, Place, Places, ReadError};

fn read(json: impl AsRef<[u8]>) -> Result<Package<'static>, ReadError> {
    unpacked::read(json.as_ref(), |_| Ok(b"code".to_vec()))
}

/// The message for a file that has `body` on its second line.
fn message(body: &str) -> String {
    read(format!("{{\"schema\": 1, \"version\": 43,\n{body}}}")).unwrap_err().to_string()
}

fn stage(file: &str) -> String {
    format!(r#"{{"role": "DepthOnlyVertex", "target": "Wgsl", "entry": "v", "file": {file:?}}}"#)
}

#[test]
fn a_mistake_has_its_line_and_field() {
    let pass = |keys: &str| format!(r#""passes": [{{"technique": "DepthOnly", {keys}}}]"#);
    let cases = [
        (
            r#""cameras": [{}, {"tagret": 0}]"#.into(),
            "line 2, cameras[1].tagret: unknown key; the keys here are target",
        ),
        (pass(r#""DepthLoad": "Load""#), r#"line 2, passes[0].DepthLoad: unknown key; it is spelled "depth_load""#),
        (
            r#""cameras": [{"\u001b[2J": 0}]"#.into(),
            r"line 2, cameras[0].\u{1b}[2J: unknown key; the keys here are target",
        ),
        (r#""version": 44"#.into(), "line 2, version: the key is given twice, first on line 1"),
        (pass("\"color\": 0,\n\"c\\u006flor\": 1"), "line 3, passes[0].color: the key is given twice, first on line 2"),
        (r#""passes": [{}]"#.into(), r#"line 2, passes[0]: the key "technique" is missing"#),
        (
            pass(r#""depth_load": "Keep""#),
            r#"line 2, passes[0].depth_load: found "Keep", expected one of Clear, Load, Discard"#,
        ),
        (pass(r#""color": -1"#), "line 2, passes[0].color: found -1, expected an index from 0, or null for none"),
        (pass(r#""storage_texture": 2"#), "line 2, passes[0].storage_texture: found 2, expected 0 or 1"),
        (
            pass(r#""exposure": 1e-99"#),
            "line 2, passes[0].exposure: found 1e-99, expected a number that fits a 32-bit float",
        ),
        (
            pass(r#""exposure": 1e99"#),
            "line 2, passes[0].exposure: found 1e99, expected a number that fits a 32-bit float",
        ),
        (pass(r#""scene_data": 7"#), "line 2, passes[0].scene_data: found 7, expected a list"),
        (pass(r#""sampled_textures": [0, 1, 2]"#), "line 2, passes[0].sampled_textures: 3 entries, and at most 2 fit"),
        (r#""warm_up": [1.5]"#.into(), "line 2, warm_up[0]: found 1.5, expected a whole number from 0 to 4294967295"),
        (
            r#""warm_up": [4294967296]"#.into(),
            "line 2, warm_up[0]: found 4294967296, expected a whole number from 0 to 4294967295",
        ),
        (
            r#""interface_identity": "ab""#.into(),
            r#"line 2, interface_identity: found "ab", expected a string of 64 hex digits"#,
        ),
        (r#""cameras": [{"target": 0,}]"#.into(), "line 2, cameras[0]: not valid JSON: trailing comma at column 26"),
        ("// note\n".into(), "line 2: not valid JSON: key must be a string at column 1; JSON has no comments"),
    ];
    for (body, expected) in cases {
        assert_eq!(message(&body), expected);
    }
}

#[test]
fn a_later_schema_is_named_before_its_keys_are_judged() {
    let error = read(r#"{"novelty": 1, "schema": 2}"#).unwrap_err();
    assert_eq!(error.to_string(), "line 1, schema: schema 2 is newer than this release of lurgrt reads; upgrade it");
    assert_eq!(read(r#"{"version": 43}"#).unwrap_err().to_string(), r#"line 1: the key "schema" is missing"#);
}

#[test]
fn no_path_out_of_the_folder_reaches_the_reader() {
    for file in ["../a", "a/../../b", "/a", "C:/a", "C:a", "a\\b", "a//b", "", "a\nb"] {
        let json = format!(r#"{{"schema": 1, "version": 43, "stages": [{}]}}"#, stage(file));
        let error = unpacked::read(json.as_bytes(), |name| panic!("asked for {name:?}")).unwrap_err();
        assert!(error.field == "stages[0].file" && error.to_string().contains("inside the folder"), "{error}");
    }
}

const PLAIN: &str =
    "{\"schema\": 1, \"version\": 43,\n\"passes\": [{\"technique\": \"DepthOnly\", \"name\": \"é\", \"color\": 10}]}\n";

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn ordinary_ways_of_saving_read_alike() {
    let marked = format!("\u{feff}{PLAIN}");
    let forms = [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        marked.into(),
        PLAIN.replace('\n', "\r\n\r\n").into(),
        PLAIN.replace("DepthOnly", "depth_only").into(),
        PLAIN.replace("10", "1.0e1").replace('é', "\\u00e9").into(),
    ];
    for form in forms {
        assert_eq!(read(form).unwrap(), read(PLAIN).unwrap());
    }
}

#[test]
fn an_encoding_that_cannot_be_told_is_refused() {
    let latin1: Vec<u8> = PLAIN.chars().map(|letter| letter as u8).collect();
    for (bytes, line) in [(latin1, 2), (utf16(&PLAIN.replace('é', "e"), u16::to_le_bytes), 1)] {
        let expected =
            format!("line {line}: this is neither UTF-8 nor UTF-16 with a byte-order mark; save it as UTF-8");
        assert_eq!(read(bytes).unwrap_err().to_string(), expected);
    }
}

#[test]
fn a_shader_saved_with_a_byte_order_mark_reads_like_a_plain_one() {
    let json = format!(r#"{{"schema": 1, "version": 43, "stages": [{}]}}"#, stage("a.wgsl"));
    for saved in ["\u{feff}// é".into(), utf16("\u{feff}// é", u16::to_le_bytes)] {
        let package = unpacked::read(json.as_bytes(), |_| Ok(saved.clone())).unwrap();
        assert_eq!(&*package.stages[0].artifact, "// é".as_bytes());
    }
}

#[test]
fn limits_are_refused_clearly() {
    assert_eq!(message(&" ".repeat(unpacked::MANIFEST_BYTES)), "line 1: the file is over 4 MiB");
    let cameras = format!("\"cameras\": [{}]", vec!["{}"; 1025].join(","));
    assert_eq!(message(&cameras), "line 2, cameras: 1025 entries, and at most 1024 fit");
    let nested = format!("\"cameras\": {}{}", "[".repeat(100_000), "]".repeat(100_000));
    assert!(message(&nested).ends_with("[[..., expected an object"));
    assert!(message(&nested[..100_000]).contains("not valid JSON"));

    let json = format!(r#"{{"schema": 1, "version": 43, "stages": [{}]}}"#, vec![stage("a"); 1000].join(","));
    let error = unpacked::read(json.as_bytes(), |_| Ok(vec![0; 2 << 20])).unwrap_err();
    assert_eq!(error.to_string(), "line 1, stages[16].file: the shaders come to over 32 MiB");
}

#[test]
fn a_file_cut_anywhere_is_refused_within_its_lines() {
    let json = include_str!("schema-1/package.json").trim_end();
    for end in (0..json.len()).step_by(7) {
        let error = read(&json[..end]).unwrap_err();
        assert_eq!(error.line, json[..end].split('\n').count(), "{error}");
    }
}

#[test]
fn a_field_that_is_left_out_is_placed_at_its_record() {
    let places = Places::of(include_bytes!("schema-1/package.json"));
    let fields = [
        (PassField::Exposure.at(1), Some(Place::Line(35))),
        (PassField::Exposure.at(0), Some(Place::Line(16))),
        (FieldPath::Count(Table::Cameras), Some(Place::Line(14))),
        (StageField::BlockNameLength(0).at(3), Some(Place::Line(68))),
        (StageField::ArtifactLength.at(0), Some(Place::Shader("shaders/kernel.metal"))),
        (PackageField::End.into(), None),
    ];
    for (field, place) in fields {
        assert_eq!(places.get(field), place, "{field}");
    }
}
