//! Graphs of blocks, with forwarding blocks, shared targets, unreachable parts and loops.

use super::{Function, Type, declarations, typed};

struct Block {
    label: String,
    types: Vec<Type>,
}

impl Function {
    /// Ends the current block with a jump into new ones, of which some leave with `exit` and values of `results`.
    pub fn blocks(&mut self, exit: &str, results: &[Type], depth: u32) {
        let blocks: Vec<Block> = (0..self.rng.usize(1..6))
            .map(|_| Block { label: self.fresh().replace('%', "^"), types: self.some_types(0..3) })
            .collect();
        let (fuel, rounds) = (self.fresh(), self.number("i32", 3));
        self.line(format!("{fuel} = memref.alloca() : memref<i32>\n  memref.store {rounds}, {fuel}[] : memref<i32>"));
        self.branch(&blocks);
        for (number, block) in blocks.iter().enumerate() {
            self.scoped(|it| {
                let args = it.define_all(&block.types);
                it.line(format!("{}({}):", block.label, declarations(&args, &block.types)));
                let most = it.pick(&[0, 0, 3]);
                it.statements(most, depth);
                match (blocks.split_at(number + 1), it.rng.u8(..8)) {
                    ((_, []), _) | (_, 0) => it.terminator(exit, results),
                    ((earlier, later), 1) => it.branch_back(&fuel, earlier, later),
                    ((_, later), _) => it.branch(later),
                }
            });
        }
    }

    /// `^block(%a : i32)`.
    fn target(&mut self, blocks: &[Block]) -> String {
        let Block { label, types } = &blocks[self.rng.usize(..blocks.len()).min(self.rng.usize(..blocks.len()))];
        let values: Vec<String> = types.iter().map(|ty| self.existing(ty)).collect();
        if types.is_empty() { label.clone() } else { format!("{label}({})", typed(&values, types)) }
    }

    fn branch(&mut self, blocks: &[Block]) {
        let [first, second, third] = [(); 3].map(|()| self.target(blocks));
        let line = match self.rng.u8(..5) {
            0 | 1 => format!("cf.br {first}"),
            2 | 3 => format!("cf.cond_br {}, {first}, {second}", self.condition()),
            _ => {
                let (flag, case) = (self.value("i8"), self.pick(&[1, 2, -1]));
                format!("cf.switch {flag} : i8, [default: {first}, 0: {second}, {case}: {third}]")
            }
        };
        self.line(line);
    }

    /// Goes back for as long as `fuel` lasts.
    fn branch_back(&mut self, fuel: &str, earlier: &[Block], later: &[Block]) {
        let (left, one) = (self.op("i32", format!("memref.load {fuel}[] : memref<i32>")), self.number("i32", 1));
        let less = self.op("i32", format!("arith.subi {left}, {one} : i32"));
        self.line(format!("memref.store {less}, {fuel}[] : memref<i32>"));
        let again = self.op("i1", format!("arith.cmpi sgt, {left}, {one} : i32"));
        let (back, onward) = (self.target(earlier), self.target(later));
        self.line(format!("cf.cond_br {again}, {back}, {onward}"));
    }
}
