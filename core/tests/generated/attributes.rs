//! Makes modules of unknown ops with random types, attributes and locations, not spelt as the printer would.

use fastrand::Rng;

const FLOATS: [(&str, u32); 8] = [
    ("f16", 16),
    ("bf16", 16),
    ("tf32", 19),
    ("f32", 32),
    ("f64", 64),
    ("f8E5M2", 8),
    ("f8E4M3FN", 8),
    ("f6E3M2FN", 6),
];

pub fn module(seed: u64) -> String {
    let mut maker = Maker(Rng::with_seed(seed));
    let ops = (0..4).map(|_| {
        let (attr, ty, location) = (maker.attr(2), maker.ty(2), maker.location(2));
        format!("\"t.op\"() {{value = {attr}}} : () -> ({ty}) loc({location})\n")
    });
    ops.collect()
}

struct Maker(Rng);

type Values = Box<dyn Fn(&mut Rng) -> String>;

impl Maker {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.usize(..choices.len())]
    }

    fn several(&mut self, count: usize, mut make: impl FnMut(&mut Self) -> String) -> String {
        (0..count).map(|_| make(self)).collect::<Vec<_>>().join(",")
    }

    fn some(&mut self, make: impl FnMut(&mut Self) -> String) -> String {
        let count = self.0.usize(..4);
        self.several(count, make)
    }

    /// A number type, with a maker of its values.
    fn number(&mut self) -> (String, Values) {
        if self.0.bool() {
            let (name, width) = self.pick(&FLOATS);
            return (name.into(), Box::new(move |rng| float(rng, width)));
        }
        let (prefix, width) = (self.pick(&["i", "si", "ui"]), self.pick(&[2u32, 7, 8, 32, 33, 64, 65, 100]));
        let value = move |rng: &mut Rng| match (prefix, rng.u128(..) >> (128 - width) >> rng.u32(..width)) {
            ("si", bits) => format!("-{}", bits / 2 + 1),
            (_, bits) => bits.to_string(),
        };
        (format!("{prefix}{width}"), Box::new(value))
    }

    fn ty(&mut self, depth: u32) -> String {
        let (element, rank) = (self.number().0, self.0.usize(..3));
        let shape: String = (0..rank).map(|_| self.pick(&["?x", "0x", "1x", "12 x "])).collect();
        match self.0.u8(..if depth == 0 { 3 } else { 8 }) {
            0 => element,
            1 => format!("complex<{element}>"),
            2 => format!("vector<{}{element}>", self.pick(&["", "4x", "2x[8]x"])),
            3 => format!("tuple<{}>", self.some(|it| it.ty(depth - 1))),
            4 => format!("({})->({})", self.some(|it| it.ty(depth - 1)), self.some(|it| it.ty(depth - 1))),
            5 => format!("tensor<{shape}{element},{}>", self.attr(depth - 1)),
            6 => format!("memref<{shape}{element},{},{}>", self.map(rank), self.0.u8(..3)),
            _ => {
                let strides = self.several(rank, |it| it.pick(&["?", "1", "-4"]).into());
                format!("memref<{shape}{element},strided<[{strides}],offset:{}>>", self.pick(&["0", "?", "3"]))
            }
        }
    }

    fn attr(&mut self, depth: u32) -> String {
        let (element, value) = self.number();
        match self.0.u8(..if depth == 0 { 6 } else { 10 }) {
            0 | 1 => format!("{}:{element}", value(&mut self.0)),
            2 => format!("\"{}\"", self.some(|it| format!("\\{:02x}", it.0.u8(..)))),
            3 => self.map(3),
            4 => format!("affine_set<(d0)[s0]:({}{}0)>", self.expression(1, 2), self.pick(&[">=", "<=", "=="])),
            5 => {
                let (rows, columns) = (self.0.usize(1..4), self.pick(&[1, 2, 40]));
                let lists = self.several(rows, |it| format!("[{}]", it.several(columns, |it| value(&mut it.0))));
                format!("dense<[{lists}]>:tensor<{rows}x{columns}x{element}>")
            }
            6 => format!("[{}]", self.some(|it| it.attr(depth - 1))),
            7 => format!("{{z={},\"a b\"={}}}", self.attr(depth - 1), self.attr(depth - 1)),
            8 => format!("loc({})", self.location(depth)),
            _ => self.ty(depth - 1),
        }
    }

    fn map(&mut self, dims: usize) -> String {
        let names: Vec<String> = (0..dims).map(|position| format!("d{position}")).collect();
        format!("affine_map<({})[s0]->({})>", names.join(","), self.some(|it| it.expression(dims, 3)))
    }

    fn expression(&mut self, dims: usize, depth: u32) -> String {
        let (left, right, symbolic) = match depth {
            0 if dims > 0 && self.0.bool() => return format!("d{}", self.0.usize(..dims)),
            0 => return self.pick(&["s0", "-1", "0", "1", "2", "3", "4", "8"]).into(),
            _ => (self.expression(dims, depth - 1), self.expression(dims, depth - 1), self.expression(0, 0)),
        };
        match self.pick(&["+", "+", "-", "*", "*", "floordiv", "ceildiv", "mod", ""]) {
            "" => left,
            sign @ ("+" | "-") => format!("({left} {sign} {right})"),
            operator => format!("({left} {operator} {symbolic})"),
        }
    }

    fn location(&mut self, depth: u32) -> String {
        match self.0.u8(..if depth == 0 { 3 } else { 6 }) {
            0 => "unknown".into(),
            1 => format!("\"f\":1:{}", self.0.u8(..3)),
            2 => format!("\"f\":1:1 to {}:{}", self.0.u8(1..3), self.0.u8(2..4)),
            3 => format!("\"name\"({})", self.location(depth - 1)),
            4 => format!("callsite({} at {})", self.location(depth - 1), self.location(depth - 1)),
            _ => format!("fused{}[{}]", self.pick(&["", "<1>"]), self.some(|it| it.location(depth - 1))),
        }
    }
}

fn float(rng: &mut Rng, width: u32) -> String {
    match rng.u8(..3) {
        0 => format!("0x{:x}", rng.u64(..) >> (64 - width)),
        1 => format!("{}.{}", rng.i32(-9..10), rng.u32(..1000)),
        _ => format!("{}.5e{}", rng.u32(..100_000), rng.i32(-12..4)),
    }
}
