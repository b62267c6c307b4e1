//! What the page shows of a memref's descriptor.

use backview::playground::page::hover;
use backview::playground::{Selection, Side, ViewSettings};

use crate::{all_rows, run, sides};

const ALLOCATION: &str = "func.func @make(%n: index) -> memref<?x3xf32> {
  %m = memref.alloc(%n) : memref<?x3xf32>
  return %m : memref<?x3xf32>
}";

#[test]
fn hovers_name_the_fields_of_a_descriptor() {
    let mut session = run(ALLOCATION, "convert-to-llvm");
    let text = session.text(Selection::Pipeline, Side::After, ViewSettings::default());
    let line = text.lines().find(|line| line.contains("[4, 1]")).unwrap();
    let offset = text.find(line).unwrap() + line.find("llvm.insertvalue").unwrap();
    let sentence = hover(text.clone(), offset as u32).unwrap().text;
    assert!(sentence.starts_with("Sets stride 1 of a memref's descriptor"), "{sentence}");

    let panes = all_rows(&mut session, Selection::Pipeline, ViewSettings::default());
    let hints: Vec<&str> = sides(&panes)[1].iter().filter_map(|line| line.hint.as_deref()).collect();
    assert_eq!((hints.len(), hints[6]), (7, sentence.as_str()));
}

#[test]
fn another_struct_has_no_fields_to_name() {
    let text = "llvm.func @f(%s: !llvm.struct<(ptr, f32)>) {\n%0 = llvm.extractvalue %s[1] : !llvm.struct<(ptr, f32)>\nllvm.return\n}";
    let sentence = hover(text.to_owned(), text.find("llvm.extractvalue").unwrap() as u32).unwrap().text;
    assert_eq!(sentence, "A member of a struct or an array.");
}

#[test]
fn the_buffer_map_has_each_finished_descriptor() {
    let mut session = run(ALLOCATION, "finalize-memref-to-llvm");
    let map = session.buffer_map(Selection::Pipeline, ViewSettings::default(), None).unwrap();
    let [descriptor] = &map.descriptors[..] else { panic!("{:?}", map.descriptors) };
    assert_eq!(descriptor.memref, "memref<?x3xf32>");
    let field = |name: &str| descriptor.fields.iter().find(|field| field.name == name).unwrap();
    assert_eq!((field("stride 0").position.as_str(), field("stride 0").content.as_deref()), ("4, 0", Some("3")));
    assert_eq!(field("aligned pointer").value, field("allocated pointer").value);
    assert!(descriptor.fields.iter().all(|field| field.op.is_some()));
}
