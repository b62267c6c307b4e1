//! What a generated function does with its buffers.

use super::buffers::{Buffer, Type};
use super::{Callee, Function, list};

impl Function {
    /// At most `count` statements, with regions nested at most `depth` deep.
    pub(super) fn statements(&mut self, count: usize, depth: usize) {
        for _ in 0..self.rng.usize(..=count) {
            let buffer = self.recent_buffer();
            match self.rng.u8(..24) {
                0..4 => _ = self.allocation(),
                4..8 => _ = self.view_of(&buffer),
                8..12 => self.store_one(&buffer),
                12 => self.fill(&buffer),
                13 => self.global(),
                14 => self.select(&buffer),
                15 | 16 if depth > 0 => self.conditional(&buffer, depth - 1),
                17 if depth > 0 => self.counted_loop(&buffer, depth - 1),
                18.. if !self.callees.is_empty() => {
                    let callee = self.callees[self.rng.usize(..self.callees.len())].clone();
                    self.call(&callee, "%p");
                }
                _ => {}
            }
        }
    }

    /// Writes every element of `buffer`, in one of the ways that kernels do.
    pub(super) fn fill(&mut self, buffer: &Buffer) {
        let Buffer { name, ty, .. } = buffer;
        let is_new = self.buffers.iter().all(|other| other.name != *name);
        let twin = self.buffers.iter().find(|other| other.ty == *ty && ty.is_static() && is_new).cloned();
        let (start, way) = (self.number(), self.rng.u8(..6));
        match (way, twin) {
            (0, Some(twin)) => return self.line(&format!("memref.copy {}, {name} : {ty} to {ty}", twin.name)),
            (1, _) => return self.line(&format!("linalg.fill ins({start} : f32) outs({name} : {ty})")),
            _ => {}
        }
        // A symbol of an affine loop must come from the top of the function, so only static loops are affine.
        let dialect = if way == 2 && ty.is_static() { "affine" } else { "memref" };
        let sizes: Vec<String> = (0..ty.shape.len()).map(|dim| self.size(buffer, dim)).collect();
        let (mut indices, mut element) = (Vec::new(), start);
        for size in &sizes {
            let index = self.fresh_name();
            self.line(&match dialect {
                "affine" => format!("affine.for {index} = 0 to {} {{", &size[2..]),
                _ => format!("scf.for {index} = %c0 to {size} step %c1 {{"),
            });
            let whole = self.value(&format!("arith.index_cast {index} : index to i32"));
            let float = self.value(&format!("arith.sitofp {whole} : i32 to f32"));
            let doubled = self.value(&format!("arith.addf {element}, {element} : f32"));
            element = self.value(&format!("arith.subf {doubled}, {float} : f32"));
            indices.push(index);
        }
        self.line(&format!("{dialect}.store {element}, {name}[{}] : {ty}", list(indices)));
        sizes.iter().for_each(|_| self.line("}"));
    }

    /// A constant, plus an element of some buffer, so that a wrong element shows further on.
    fn number(&mut self) -> String {
        let (source, constant) = (self.any_buffer(), self.rng.u8(1..100));
        let constant = self.value(&format!("arith.constant {constant}.0 : f32"));
        if !source.ty.is_static() {
            return constant;
        }
        let element = format!("memref.load {}[{}] : {}", source.name, self.position(&source.ty), source.ty);
        let element = self.value(&element);
        self.value(&format!("arith.addf {element}, {constant} : f32"))
    }

    fn position(&mut self, ty: &Type) -> String {
        list(ty.shape.iter().map(|size| format!("%c{}", self.rng.usize(..size.unwrap_or(1)))))
    }

    fn store_one(&mut self, buffer: &Buffer) {
        if buffer.ty.is_static() {
            let (number, position) = (self.number(), self.position(&buffer.ty));
            self.line(&format!("memref.store {number}, {}[{position}] : {}", buffer.name, buffer.ty));
        }
    }

    fn global(&mut self) {
        let name = self.value("memref.get_global @state : memref<2x3xf32>");
        self.add(name, Type::plain(&[Some(2), Some(3)]), &[]);
    }

    fn select(&mut self, first: &Buffer) {
        let second = self.buffer_of_type(&first.ty);
        let name = self.value(&format!("arith.select %q, {}, {} : {}", first.name, second.name, first.ty));
        self.add(name, first.ty.clone(), &[first, &second]);
    }

    fn conditional(&mut self, model: &Buffer, depth: usize) {
        let name = self.value(&format!("scf.if %q -> {} {{", model.ty));
        let first = self.region(&model.ty, depth);
        self.line("} else {");
        let second = self.region(&model.ty, depth);
        self.line("}");
        self.add(name, model.ty.clone(), &[&first, &second]);
    }

    fn counted_loop(&mut self, initial: &Buffer, depth: usize) {
        let (index, carried, ty) = (self.fresh_name(), self.fresh_name(), &initial.ty);
        let name = self.value(&format!(
            "scf.for {index} = %c0 to %c2 step %c1 iter_args({carried} = {}) -> {ty} {{",
            initial.name
        ));
        let last = self.scoped(|this| {
            // From the second round on, it may be any buffer of the first.
            let all = this.buffers.clone();
            this.add(carried, ty.clone(), &all.iter().collect::<Vec<_>>());
            this.region(ty, depth)
        });
        self.line("}");
        self.add(name, ty.clone(), &[initial, &last]);
    }

    fn region(&mut self, ty: &Type, depth: usize) -> Buffer {
        self.scoped(|this| {
            this.statements(2, depth);
            let yielded = this.buffer_of_type(ty);
            this.line(&format!("scf.yield {} : {ty}", yielded.name));
            yielded
        })
    }

    pub(super) fn call(&mut self, callee: &Callee, flag: &str) {
        let [flat, grid] = [&[Some(6)][..], &[Some(2), Some(3)]].map(|shape| self.buffer_of_type(&Type::plain(shape)));
        let ty = format!("({}, {}, i1, i1) -> ({})", flat.ty, grid.ty, list(&callee.results));
        let target = match self.rng.u8(..4) {
            0 => format!("func.call_indirect {}", self.value(&format!("func.constant @{} : {ty}", callee.name))),
            _ => format!("func.call @{}", callee.name),
        };
        let names: Vec<String> = callee.results.iter().map(|_| self.fresh_name()).collect();
        self.line(&format!("{} = {target}({}, {}, {flag}, %q) : {ty}", list(&names), flat.name, grid.name));
        for (name, ty) in names.into_iter().zip(&callee.results) {
            self.add(name, ty.clone(), &[&flat, &grid]);
        }
    }
}
