//! What the buffer map draws beside the cells: how long a buffer lives, which tensors share one, and descriptors.

use backview::playground::page::{Descriptor, DescriptorField, Fate, Lifetime, SharedTensor, TensorBuffer};

use super::words::shortened;
use crate::browser::{Tag, classes};
use crate::components::stage::picking::from_ops;

/// A bar as long as the function. It is solid while the buffer is in use, and pale from then until the buffer is gone.
pub fn lifetime(lifetime: &Lifetime) -> Tag {
    let percent = |position: u32| u64::from(position) * 100 / u64::from(lifetime.length.max(1));
    let stretch = |class, from: u32, to: u32| {
        let width = percent(to).saturating_sub(percent(from));
        Tag::of("span", class).with("style", format_args!("left:{}%;width:{width}%", percent(from)))
    };
    let stretches = [stretch("held", lifetime.from, lifetime.to), stretch("used", lifetime.from, lifetime.last_use)];
    Tag::of("div", &classes("lifetime", &[("leaked", lifetime.fate == Fate::Leaked)]))
        .maybe("data-from", from_ops(&lifetime.freed_by))
        .child(Tag::of("div", "bar").with("title", "Its life, along the ops of the function").children(stretches))
        .child(sentence(&lifetime.sentence))
}

/// The tensors that bufferization has put into one buffer so far.
pub fn tensors(buffer: &TensorBuffer, lit_value: Option<u32>) -> Tag {
    let tensor = |SharedTensor { name, value, op, shape, relation }: &SharedTensor| {
        of_value("div", "tensor", Some(*value), *op, lit_value)
            .child(Tag::of("span", "hint").text(relation))
            .child(Tag::of("code", "name").text(&shortened(name, 24)))
            .child(Tag::of("code", "shape").text(&shortened(shape, 40)))
    };
    Tag::of("div", "buffer tensors")
        .with("data-origin", if buffer.is_copy { "copy" } else { "tensors" })
        .with("role", "group")
        .with("aria-label", "Tensors in one buffer")
        .children(buffer.tensors.iter().map(tensor))
}

/// The struct that stands for a memref in the llvm dialect, field by field.
pub fn descriptor(descriptor: &Descriptor, lit_value: Option<u32>) -> Tag {
    let field = |DescriptorField { position, name, content, value, op }: &DescriptorField| {
        of_value("div", "field", *value, *op, lit_value)
            .child(Tag::of("span", "hint").text(&format!("[{position}] {name}")))
            .child(Tag::new("code").text(&shortened(content.as_deref().unwrap_or("?"), 18)))
    };
    let heading = of_value("div", "heading", Some(descriptor.value), descriptor.op, lit_value)
        .child(Tag::of("span", "hint").text("descriptor "))
        .child(Tag::of("code", "name").text(&shortened(&descriptor.name, 24)))
        .text(" ")
        .child(Tag::of("code", "shape").text(&shortened(&descriptor.memref, 52)));
    Tag::of("div", "buffer descriptor").child(heading).children(descriptor.fields.iter().map(field))
}

/// An element that lights a value and an op in the panes, and is lit with that value.
fn of_value(name: &'static str, class: &str, value: Option<u32>, op: Option<u32>, lit_value: Option<u32>) -> Tag {
    Tag::of(name, &classes(class, &[("lit-view", value.is_some() && value == lit_value)]))
        .maybe("data-value", value)
        .maybe("data-from", from_ops(op.as_slice()))
}

/// What stands between backticks is set as code.
fn sentence(text: &str) -> Tag {
    let piece = |sentence: Tag, (index, piece): (usize, &str)| match index % 2 {
        0 => sentence.text(piece),
        _ => sentence.child(Tag::new("code").text(piece)),
    };
    text.split('`').enumerate().fold(Tag::new("p"), piece)
}
