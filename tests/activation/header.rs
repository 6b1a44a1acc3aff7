//! The host's identity, from its header or from hex digits.

use lurgrt::host::{IdentityError, identity_from_header, identity_from_hex};
use lurgrt::package::Identity;

use crate::device_file::as_people_save;
use crate::{sample, support};

fn definition(values: impl Iterator<Item = u8>) -> String {
    format!(
        "INTERFACE_IDENTITY\n{{\n{{\n{}\n}}\n}};\n",
        values.map(|value| format!("{value:#x}, ")).collect::<String>()
    )
}

fn read(text: &str) -> Result<Identity, IdentityError> {
    identity_from_header(text.as_bytes())
}

#[test]
fn the_sample_header_has_its_packages_identity_however_it_was_saved() {
    let text = String::from_utf8(support::read("samples/host/DeferredGraph.h")).unwrap();
    let reformatted = [
        text.clone(),
        text.replace("0x9,", "9u, /* nine */").replace("0xff", "0XFF"),
        text.replace("IDENTITY\n{\n    {", "IDENTITY[ 32 ] = {"),
        text.replace("    ", "\u{a0}\t"),
        text.replace('\n', "\r"),
    ];
    for bytes in as_people_save(&text).into_iter().chain(reformatted.map(String::into_bytes)) {
        assert_eq!(identity_from_header(&bytes), Ok(sample("deferred-v33").interface_identity));
    }
}

#[test]
fn only_the_definition_counts() {
    let (real, decoy) = (definition(0..32), definition(1..33));
    let one_line = decoy.replace('\n', " ");
    let distractions = [
        format!("// {one_line}\n"),
        format!("/* {decoy} */"),
        format!("auto s = \"\\\" {one_line}\";"),
        format!("auto s = R\"(\" {decoy})\";"),
        format!("auto s = u8R\"x()\" /* {decoy})x\";"),
        format!("OLD_{decoy}"),
        decoy.replace("IDENTITY", "IDENTITY_V1"),
        "char quote = '\"'; ".into(),
        "use(INTERFACE_IDENTITY); a = INTERFACE_IDENTITY[0] / 2; ".into(),
        real.clone(),
        "0x3c, 0x9, ".repeat(400_000),
        "INTERFACE_IDENTITY ".repeat(20_000) + ";",
    ];
    for distraction in distractions {
        let identity = Identity(std::array::from_fn(|index| index as u8));
        assert_eq!(read(&format!("{distraction}{real}{distraction}")), Ok(identity), "{distraction:.80}");
    }
}

#[test]
fn a_bad_header_gets_its_cause() {
    let good = definition(0..32);
    assert_eq!(read("#pragma once"), Err(IdentityError::Missing));
    assert_eq!(read("#\0p\0"), Err(IdentityError::NotText));
    assert_eq!(read(&format!("\n\n{}", definition(0..31))), Err(IdentityError::Length { line: 3, count: 31 }));
    assert_eq!(read(&definition(0..33)), Err(IdentityError::Length { line: 1, count: 33 }));
    assert_eq!(read(&format!("{good}{}", definition(1..33))), Err(IdentityError::Ambiguous { line: 7 }));
    for value in ["0x100", "010", "-1", "NINE", "0x9 + 1", "0x9 0x9", "0x"] {
        assert_eq!(
            read(&good.replace("0x9,", &format!("{value},"))),
            Err(IdentityError::Syntax { line: 1 }),
            "{value}"
        );
    }
    let closing = good.find('}').unwrap();
    assert!((0..=closing).all(|length| read(&good[..length]).is_err()));
}

#[test]
fn hex_is_read_in_any_case_or_gets_its_cause() {
    let digits = "aB".repeat(32);
    for text in [digits.clone(), format!("0x{digits}"), format!(" 0X{digits}\r\n")] {
        assert_eq!(identity_from_hex(&text), Ok(Identity([0xab; 32])));
    }
    let cause = |text: &str| identity_from_hex(text).unwrap_err().to_string();
    assert!(cause(&digits[1..]).ends_with("it has 63 digits"));
    assert!(cause(&format!("ag{}", &digits[2..])).ends_with("'g', at place 2, is no hex digit"));
    assert!(cause(&format!("é{}", &digits[1..])).ends_with("'é', at place 1, is no hex digit"));
}
