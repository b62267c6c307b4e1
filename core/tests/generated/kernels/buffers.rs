//! The buffers of a generated function: allocations, and views of them.

use std::collections::BTreeSet;
use std::fmt;

use super::{Function, list};

/// Every static shape has six elements, unless it is a window onto one that has.
const SHAPES: [&[usize]; 5] = [&[6], &[2, 3], &[3, 2], &[1, 6], &[1, 2, 3]];

#[derive(Clone, PartialEq)]
pub(super) struct Type {
    /// `None` is a dynamic size.
    pub(super) shape: Vec<Option<usize>>,
    pub(super) layout: Layout,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    Identity,
    /// Elements 1 to 4 of six.
    Window,
    /// Six elements, with a stride and an offset that the type does not tell.
    Hidden,
}

impl Type {
    pub(super) fn plain(shape: &[Option<usize>]) -> Type {
        Type { shape: shape.to_vec(), layout: Layout::Identity }
    }

    fn fixed(shape: &[usize]) -> Type {
        Type { shape: shape.iter().copied().map(Some).collect(), layout: Layout::Identity }
    }

    pub(super) fn is_static(&self) -> bool {
        !self.shape.contains(&None)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sizes: String = self.shape.iter().map(|size| size.map_or("?x".into(), |size| format!("{size}x"))).collect();
        match self.layout {
            Layout::Identity => write!(f, "memref<{sizes}f32>"),
            Layout::Window => write!(f, "memref<{sizes}f32, strided<[1], offset: 1>>"),
            Layout::Hidden => write!(f, "memref<{sizes}f32, strided<[?], offset: ?>>"),
        }
    }
}

#[derive(Clone)]
pub(super) struct Buffer {
    pub(super) name: String,
    pub(super) ty: Type,
    /// The allocations of this function that it may refer to, which must not be freed while it is in use.
    pub(super) allocations: BTreeSet<String>,
}

impl Buffer {
    pub(super) fn foreign(name: String, ty: Type) -> Buffer {
        Buffer { name, ty, allocations: BTreeSet::new() }
    }
}

impl Function {
    /// Makes a buffer available, which may be any of `sources`.
    pub(super) fn add(&mut self, name: String, ty: Type, sources: &[&Buffer]) -> Buffer {
        let allocations = sources.iter().flat_map(|source| source.allocations.clone()).collect();
        self.buffers.push_mut(Buffer { name, ty, allocations }).clone()
    }

    pub(super) fn any_buffer(&mut self) -> Buffer {
        self.buffers[self.rng.usize(..self.buffers.len())].clone()
    }

    /// Mostly one of the last few, as in programs that people write.
    pub(super) fn recent_buffer(&mut self) -> Buffer {
        let first = if self.rng.u8(..8) == 0 { 0 } else { self.buffers.len().saturating_sub(2) };
        self.buffers[self.rng.usize(first..self.buffers.len())].clone()
    }

    pub(super) fn buffer_of_type(&mut self, ty: &Type) -> Buffer {
        let fitting: Vec<Buffer> = self.buffers.iter().filter(|buffer| buffer.ty == *ty).cloned().collect();
        match self.rng.usize(..fitting.len() + 1) {
            0 => self.new_buffer(ty),
            chosen => fitting[chosen - 1].clone(),
        }
    }

    fn new_buffer(&mut self, ty: &Type) -> Buffer {
        if ty.layout != Layout::Identity {
            let whole = self.buffer_of_type(&Type::fixed(&[6]));
            return self.with_layout(&whole, ty.layout);
        }
        if ty.shape.len() == 1 && ty.is_static() && self.rng.bool() {
            let grid = self.new_buffer(&Type::fixed(&[2, 3]));
            return self.collapse(&grid);
        }
        let sizes = ty.shape.iter().filter(|size| size.is_none()).map(|_| "%c2".to_owned()).collect();
        self.allocate(ty.clone(), sizes)
    }

    /// A new buffer with a static shape, or with the sizes of one that is there.
    pub(super) fn allocation(&mut self) -> Buffer {
        let model = self.any_buffer();
        if model.ty.is_static() {
            let shape = SHAPES[self.rng.usize(..SHAPES.len())];
            return self.allocate(Type::fixed(shape), Vec::new());
        }
        let dynamic = (0..model.ty.shape.len()).filter(|&dim| model.ty.shape[dim].is_none());
        let sizes = dynamic.map(|dim| self.size(&model, dim)).collect();
        self.allocate(model.ty, sizes)
    }

    fn allocate(&mut self, ty: Type, sizes: Vec<String>) -> Buffer {
        let name = self.value(&format!("memref.alloc({}) : {ty}", list(sizes)));
        let buffer = Buffer { allocations: [name.clone()].into(), name, ty };
        self.fill(&buffer);
        self.buffers.push_mut(buffer).clone()
    }

    pub(super) fn size(&mut self, buffer: &Buffer, dim: usize) -> String {
        match buffer.ty.shape[dim] {
            Some(size) => format!("%c{size}"),
            None => self.value(&format!("memref.dim {}, %c{dim} : {}", buffer.name, buffer.ty)),
        }
    }

    /// A view of `source`, or `source` itself if the view that was drawn does not apply to it.
    pub(super) fn view_of(&mut self, source: &Buffer) -> Buffer {
        let (shape, is_flat) = (&source.ty.shape, source.ty == Type::fixed(&[6]));
        match self.rng.u8(..12) {
            _ if source.ty.layout != Layout::Identity => source.clone(),
            0..5 if shape.len() > 1 => self.collapse(source),
            0..7 if shape[shape.len() - 1].is_some() && shape.len() < 4 => self.expand(source),
            7..9 => self.reshape(source),
            9 if shape[0].is_some() => {
                self.view(source, "cast", "", "to", Type::plain(&[&[None], &shape[1..]].concat()))
            }
            10 if is_flat => self.with_layout(source, Layout::Window),
            11 if is_flat => self.with_layout(source, Layout::Hidden),
            _ => source.clone(),
        }
    }

    fn collapse(&mut self, source: &Buffer) -> Buffer {
        let shape = &source.ty.shape;
        let kept = usize::from(shape.len() > 2 && self.rng.bool());
        let groups = format!(" [{}[{}]]", if kept == 1 { "[0], " } else { "" }, list(kept..shape.len()));
        let ty = Type::plain(&[&shape[..kept], &[shape[kept..].iter().copied().product()]].concat());
        self.view(source, "collapse_shape", &groups, "into", ty)
    }

    /// Parts the last dimension.
    fn expand(&mut self, source: &Buffer) -> Buffer {
        let (shape, last) = (&source.ty.shape, source.ty.shape.len() - 1);
        let size = shape[last].unwrap();
        let outer = if size == 6 { self.rng.usize(1..4) } else { 1 };
        let ty = Type::plain(&[&shape[..last], &[Some(outer), Some(size / outer)]].concat());
        let groups = (0..last).map(|dim| format!("[{dim}]")).chain([format!("[{last}, {}]", last + 1)]);
        let sizes = ty
            .shape
            .iter()
            .enumerate()
            .map(|(dim, size)| size.map_or_else(|| self.size(source, dim), |it| it.to_string()));
        let details = format!(" [{}] output_shape [{}]", list(groups), list(sizes));
        self.view(source, "expand_shape", &details, "into", ty)
    }

    fn reshape(&mut self, source: &Buffer) -> Buffer {
        let (ty, sizes) = if source.ty.is_static() {
            let shape = SHAPES[self.rng.usize(..SHAPES.len())];
            (Type::fixed(shape), shape.iter().map(|size| format!("%c{size}")).collect())
        } else {
            let count = (0..source.ty.shape.len()).fold("%c1".to_owned(), |count, dim| {
                let size = self.size(source, dim);
                self.value(&format!("arith.muli {count}, {size} : index"))
            });
            (Type::plain(&[None]), vec![count])
        };
        let shape_type = format!("memref<{}xindex>", sizes.len());
        let shape = self.value(&format!("memref.alloc() : {shape_type}"));
        for (dim, size) in sizes.iter().enumerate() {
            self.line(&format!("memref.store {size}, {shape}[%c{dim}] : {shape_type}"));
        }
        let name =
            self.value(&format!("memref.reshape {}({shape}) : ({}, {shape_type}) -> {ty}", source.name, source.ty));
        self.add(name, ty, &[source])
    }

    fn with_layout(&mut self, flat: &Buffer, layout: Layout) -> Buffer {
        match layout {
            Layout::Window => self.view(flat, "subview", "[1] [4] [1]", "to", Type { layout, ..Type::fixed(&[4]) }),
            _ => self.view(flat, "cast", "", "to", Type { layout, ..Type::fixed(&[6]) }),
        }
    }

    fn view(&mut self, source: &Buffer, op: &str, details: &str, joint: &str, ty: Type) -> Buffer {
        let name = self.value(&format!("memref.{op} {}{details} : {} {joint} {ty}", source.name, source.ty));
        self.add(name, ty, &[source])
    }
}
