//! What a type means, in words.

use crate::ir::{DYNAMIC, Ir, Signedness, Type, TypeKind};
use crate::syntax::Printer;

/// A description of `ty` that completes the sentence "it is ...".
pub(super) fn in_words(ir: &Ir, ty: Type) -> String {
    let cells = |shape: &[i64], element: Type| {
        let sizes: Vec<String> =
            shape.iter().map(|&size| if size == DYNAMIC { "?".into() } else { size.to_string() }).collect();
        let count = if shape.is_empty() { "one".to_owned() } else { sizes.join(" × ") };
        let unknown = if shape.contains(&DYNAMIC) { ", where a `?` is known only at run time" } else { "" };
        format!("{count} `{}`{unknown}", spell(ir, element))
    };
    match ir.type_kind(ty) {
        TypeKind::Index => "an integer as wide as an address, for sizes and subscripts".into(),
        TypeKind::Int(1, Signedness::Signless) => "one bit: true or false".into(),
        TypeKind::Int(width, Signedness::Signless) => {
            format!("an integer of {width} bits, to which each op gives its own sign")
        }
        TypeKind::Int(width, Signedness::Signed) => format!("a signed integer of {width} bits"),
        TypeKind::Int(width, Signedness::Unsigned) => format!("an unsigned integer of {width} bits"),
        TypeKind::Float(_) => format!("a floating-point number of {} bits", ir.bit_width(ty).unwrap_or_default()),
        TypeKind::None => "empty: it holds nothing".into(),
        TypeKind::Complex(part) => format!("a complex number whose two parts are `{}`", spell(ir, *part)),
        TypeKind::Tuple(members) => format!("a tuple of {} members", members.len()),
        TypeKind::Function(_) => "a function that can be called".into(),
        TypeKind::Vector(vector) if vector.scalable.contains(&true) => {
            format!(
                "a vector of at least {}; the hardware scales the sizes in brackets",
                cells(&vector.shape, vector.element)
            )
        }
        TypeKind::Vector(vector) => format!("a vector of {}", cells(&vector.shape, vector.element)),
        TypeKind::Tensor(tensor) => format!("an immutable array of {}", cells(&tensor.shape, tensor.element)),
        TypeKind::MemRef(memref) => {
            format!("a view of memory as {}; {}", cells(&memref.shape, memref.element), layout(ir, ty))
        }
        TypeKind::UnrankedTensor(_) => "an immutable array whose rank is known only at run time".into(),
        TypeKind::UnrankedMemRef { .. } => "a view of memory whose rank is known only at run time".into(),
        TypeKind::Dialect { name, .. } => format!("what its dialect means by `{}`", ir.text(*name)),
        TypeKind::Unknown(_) => "of a type that neither the text of its op nor any of its uses tells".into(),
        TypeKind::Opaque(_) => "defined by a dialect that Backview does not know".into(),
    }
}

fn layout(ir: &Ir, ty: Type) -> String {
    match ir.as_memref(ty).and_then(|memref| memref.layout) {
        None => "the elements lie one after another, and the last index moves fastest".into(),
        Some(layout) if ir.as_affine_map(layout).is_some() => "its map says where each element lies".into(),
        Some(_) => "an element lies at the offset, plus each index times its stride".into(),
    }
}

pub(super) fn spell(ir: &Ir, ty: Type) -> String {
    Printer::new(ir).ty(ty).take_text()
}
