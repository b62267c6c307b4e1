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
fn utf8_is_read_and_so_is_utf16_with_its_mark() {
    let marked = format!("\u{FEFF}{}", CLEAN.replace('\n', "\r\n"));
    let utf16 = [u16::to_le_bytes, u16::to_be_bytes].map(|bytes| marked.encode_utf16().flat_map(bytes).collect());
    for bytes in [CLEAN.into(), marked.clone().into_bytes()].into_iter().chain(utf16) {
        assert_eq!(read_text(bytes).unwrap(), CLEAN);
    }
}

#[test]
fn another_encoding_does_no_harm_in_a_comment() {
    let text = read_text([b"// \xbc\xd3\xd2\xbb \"\n", CLEAN.as_bytes()].concat()).unwrap();
    assert_eq!(printed(&text), printed(CLEAN));
}

#[test]
fn bytes_that_would_be_lost_from_the_program_are_refused_at_their_place() {
    for attribute in [&b"\"caf\xe9\""[..], b"#t.c<\xe9>", b"@\"ab\xe9\""] {
        let text = read_text([b"// \xe9\n\"t.op\"() {a = ", attribute, b"} : () -> ()"].concat()).unwrap();
        let output = backview(&[], &text);
        let column = "\"t.op\"() {a = ".len() + attribute.iter().position(|&byte| byte == 0xE9).unwrap() + 1;
        assert!(output.stderr.starts_with(&format!("<stdin>:2:{column}: error: the bytes here")), "{}", output.stderr);
    }
}

#[test]
fn wide_encodings_without_a_known_mark_are_refused_with_the_remedy() {
    let utf32 = format!("\u{FEFF}{CLEAN}").chars().flat_map(|letter| u32::from(letter).to_le_bytes()).collect();
    for bytes in [CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>(), utf32] {
        let output = backview(&[], &read_text(bytes).unwrap());
        assert!(output.status == 1 && output.stderr.contains("save it as UTF-8"), "{}", output.stderr);
    }
}

#[test]
fn what_cannot_be_read_is_named() {
    assert!(read_text(b"ML\xefR\x0dMLIR22").unwrap_err().contains("`backview FILE -o FILE.mlir`"));
    for (bytes, message) in [
        ("“t.op”".as_bytes(), "curly quote"),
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
