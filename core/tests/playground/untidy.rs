//! A file as people save or paste it reads as the clean one does.

use backview::playground::{Side, read_text};

use super::*;

const CLEAN: &str = "// 加一\nfunc.func @f() attributes {a = \"é\", b = #t.list<1,\n 2>} {\n  return\n}\n";

fn printed(source: &str) -> String {
    run(source, "").text(Selection::Pipeline, Side::After, ViewSettings::default())
}

#[test]
fn pasted_text_needs_no_tidying() {
    for untidy in [
        format!("\u{FEFF}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(' ', "\u{A0}"),
        CLEAN.replace("  return", "\u{3000}\u{200B}return"),
        CLEAN.trim_end().to_owned(),
        format!("```mlir\n{CLEAN}```"),
        format!("~~~ mlir\r\n{CLEAN}~~~\n"),
        format!("```\n{}```\n", CLEAN.trim_end()),
    ] {
        assert_eq!(printed(&untidy), printed(CLEAN), "{untidy:?}");
    }
}

#[test]
fn every_unicode_encoding_is_read_with_or_without_its_mark() {
    for text in [CLEAN.replace('\n', "\r\n"), format!("\u{FEFF}{CLEAN}")] {
        let encodings: [Vec<u8>; 5] = [
            text.bytes().collect(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.chars().flat_map(|letter| u32::from(letter).to_le_bytes()).collect(),
            text.chars().flat_map(|letter| u32::from(letter).to_be_bytes()).collect(),
        ];
        encodings.iter().for_each(|bytes| assert_eq!(read_text(&bytes[..]).unwrap(), CLEAN));
    }
}

#[test]
fn other_encodings_do_no_harm_in_comments_and_strings() {
    let text = read_text(b"// \xbc\xd3\xd2\xbb \"\n\"t.op\"()\xa0{a = \"// caf\xe9\"} : () -> ()").unwrap();
    assert!(printed(&text).contains(r#"{a = "// caf\E9"}"#), "{text}");
}

#[test]
fn what_cannot_be_read_is_named() {
    assert!(read_text(b"ML\xefR\x0dMLIR22").unwrap_err().contains("`mlir-opt FILE -o FILE.mlir`"));
    for (bytes, message) in [
        (&b"\x93t.op\x94"[..], "curly quote"),
        (b"\x1B[32mmodule {}", "colour code"),
        (b"\xff", "no character in the file's encoding"),
    ] {
        let session = Session::run(&request(&read_text(bytes).unwrap(), ""));
        assert!(session.outcome().diagnostics[0].message.contains(message), "{:?}", session.outcome().diagnostics);
    }
}

#[test]
fn places_stay_where_the_editor_has_them() {
    let source = "```mlir\r// 😀\r\n\u{A0}\"t.op\"(%gone) : (i1) -> ()\n```";
    let session = Session::run(&request(source, ""));
    let place = session.outcome().diagnostics[0].place.unwrap();
    let units: Vec<u16> = source.encode_utf16().collect();
    assert_eq!(
        (place.line, String::from_utf16_lossy(&units[place.from as usize..place.to as usize])),
        (3, "%gone".into())
    );
}
