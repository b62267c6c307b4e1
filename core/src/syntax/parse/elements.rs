//! `dense<...>`, `sparse<...>` and `dense_resource<...>`.

use super::Parser;
use super::numbers::Literal;
use super::tokens::unescape;
use crate::ir::{Attr, AttrKind, DenseData, Ir, Result, Type, bail, counted, ensure, error, read_bits};
use crate::syntax::TokenKind;

/// Nested lists, before their type is known.
#[derive(Default)]
struct TensorLiteral<'a> {
    /// Empty for a single value.
    shape: Vec<i64>,
    /// The scalars in row-major order. A complex number takes two.
    literals: Vec<Literal<'a>>,
    complex_count: usize,
}

impl<'a> Parser<'a> {
    pub(super) fn dense_attr(&mut self, known: Option<Type>) -> Result<Attr> {
        let elements =
            self.bracketed(|parser| if parser.at(">") { Ok(TensorLiteral::default()) } else { parser.elements() })?;
        let ty = self.elements_type(known)?;
        self.pack(&elements, ty)
    }

    pub(super) fn sparse_attr(&mut self, known: Option<Type>) -> Result<AttrKind> {
        let (indices, values) = self.bracketed(|parser| {
            if parser.at(">") {
                return Ok(Default::default());
            }
            let indices = parser.elements()?;
            parser.expect(",")?;
            Ok((indices, parser.elements()?))
        })?;
        let ty = self.elements_type(known)?;
        let rank = self.ir.rank(ty).unwrap_or_default() as i64;
        let (count, index_shape) = match indices.shape[..] {
            [] => (indices.literals.len() as i64, vec![indices.literals.len() as i64, rank]),
            [count] if rank == 1 => (count, vec![count]),
            [count, length] if length == rank => (count, vec![count, rank]),
            _ => bail!("each index into {} must be a list of {}", ty, counted(rank as usize, "number")),
        };
        let indices = self.pack(&indices, self.ir.tensor_type(index_shape, Type::I64))?;
        let values = self.pack(&values, self.ir.tensor_type(vec![count], self.ir.element_or_self(ty)))?;
        check_sparse_indices(self.ir, indices, ty, count as usize)?;
        Ok(AttrKind::Sparse { ty, indices, values })
    }

    pub(super) fn dense_resource_attr(&mut self, known: Option<Type>) -> Result<AttrKind> {
        let key = self.bracketed(|parser| parser.word_or_string("the name of a resource"))?;
        let ty = known.map_or_else(|| self.colon_type(), Ok)?;
        ensure!(self.ir.element_type(ty).is_some(), "a resource needs a tensor, vector or memref type, not {}", ty);
        Ok(AttrKind::DenseResource { ty, key })
    }

    fn elements_type(&mut self, known: Option<Type>) -> Result<Type> {
        let ty = known.map_or_else(|| self.colon_type(), Ok)?;
        ensure!(self.ir.has_static_shape(ty), "elements need a tensor or vector type of static shape, not {}", ty);
        Ok(ty)
    }

    fn elements(&mut self) -> Result<TensorLiteral<'a>> {
        let mut elements = TensorLiteral::default();
        elements.shape = self.element_or_list(&mut elements)?;
        Ok(elements)
    }

    /// Adds what it reads to `elements`, and returns the shape of that.
    fn element_or_list(&mut self, elements: &mut TensorLiteral<'a>) -> Result<Vec<i64>> {
        if !self.at("[") {
            return self.element(elements).map(|()| Vec::new());
        }
        let (mut count, mut first_shape) = (0, None::<Vec<i64>>);
        self.each_delimited("[", "]", |parser| {
            count += 1;
            if first_shape.as_ref().is_some_and(Vec::is_empty) && !parser.at("[") {
                return parser.element(elements);
            }
            let start = parser.here();
            let shape = parser.nested(|parser| parser.element_or_list(elements))?;
            if *first_shape.get_or_insert_with(|| shape.clone()) != shape {
                return Err(error!("this has another shape than the first item of its list").at(parser.since(start)));
            }
            Ok(())
        })?;
        Ok([vec![count], first_shape.unwrap_or_default()].concat())
    }

    #[inline]
    fn element(&mut self, elements: &mut TensorLiteral<'a>) -> Result {
        let is_complex = self.eat("(");
        elements.literals.push(self.literal()?);
        if is_complex {
            self.expect(",")?;
            elements.literals.push(self.literal()?);
            elements.complex_count += 1;
            self.expect(")")?;
        }
        Ok(())
    }

    fn pack(&mut self, elements: &TensorLiteral, ty: Type) -> Result<Attr> {
        let mut data = DenseData::new(self.ir, self.ir.element_or_self(ty));
        if let DenseData::Numbers { element_size, .. } = data {
            // Only storage beyond 16 bytes a number counts as expansion, so ordinary widths never reach the limit.
            self.charge_expansion(element_size.saturating_sub(16) as u64 * elements.literals.len() as u64)?;
        }
        let ir = &*self.ir;
        match (&elements.shape[..], &elements.literals[..], &mut data) {
            ([], [hex], DenseData::Numbers { bytes, element_size }) if hex.token.kind == TokenKind::String => {
                *bytes = unpack_elements(ir, hex_bytes(hex.token.text)?, ty, *element_size)?;
            }
            ([], [], _) => ensure!(ir.element_count(ty) == Some(0), "no elements are given, but {} has some", ty),
            (shape, ..) => {
                let written: Vec<String> = shape.iter().map(i64::to_string).collect();
                let fits = shape.is_empty() || Some(shape) == ir.shape(ty);
                ensure!(fits, "the elements have shape {}, which is not that of {}", written.join("x"), ty);
                push_literals(ir, elements, ir.element_or_self(ty), &mut data)?;
            }
        }
        Ok(ir.dense_attr_from(ty, data))
    }
}

fn push_literals(ir: &Ir, elements: &TensorLiteral, element: Type, data: &mut DenseData) -> Result {
    let part = ir.complex_part(element);
    match part {
        Some(_) => ensure!(
            elements.complex_count * 2 == elements.literals.len(),
            "each element of type {} must be a pair such as `(1, 2)`",
            element
        ),
        None => ensure!(elements.complex_count == 0, "a pair is not a value of type {}", element),
    }
    let number = part.unwrap_or(element);
    let float_kind = ir.float_kind(number);
    for literal in &elements.literals {
        match (&mut *data, float_kind) {
            (DenseData::Strings(strings), _) if literal.token.kind == TokenKind::String => {
                strings.push(unescape(literal.token.text).map_err(|error| error.at(literal.span()))?);
            }
            (DenseData::Strings(_), _) => return Err(literal.is_not("a string, since the elements are not numbers")),
            (_, Some(kind)) => data.push_bits(literal.float(kind)?, kind.width()),
            (_, None) => data.push_int(&literal.int(ir, number)?, ir.int_width(number).unwrap_or_default()),
        }
    }
    Ok(())
}

/// The bytes of a string such as `"0x01FF"`, quotes included.
pub(super) fn hex_bytes(quoted: &str) -> Result<Vec<u8>> {
    let bytes = Some(quoted.trim_matches('"'))
        .filter(|text| text.starts_with("0x"))
        .and_then(|text| const_hex::decode(text).ok());
    bytes.ok_or_else(|| error!("this string must be `0x` and then two hex digits for each byte"))
}

/// The storage of all elements of `ty`, or of one for a splat. In a file, booleans are packed eight to a byte.
pub fn unpack_elements(ir: &Ir, bytes: Vec<u8>, ty: Type, element_size: usize) -> Result<Vec<u8>> {
    let count = ir.element_count(ty).map_or(u64::MAX, i64::unsigned_abs);
    let is_boolean = ir.int_width(ir.element_or_self(ty)) == Some(1);
    let needed = if is_boolean { count.div_ceil(8) } else { count.saturating_mul(element_size as u64) };
    match bytes[..] {
        [all @ (0 | 0xFF)] if is_boolean => Ok(vec![all & 1]),
        _ if !is_boolean && bytes.len() == element_size => Ok(bytes),
        _ if bytes.len() as u64 != needed => {
            bail!("the string holds {}, but {} takes {}", counted(bytes.len(), "byte"), ty, needed.to_string())
        }
        _ if is_boolean => Ok((0..count as usize).map(|index| bytes[index / 8] >> (index % 8) & 1).collect()),
        _ => Ok(bytes),
    }
}

fn check_sparse_indices(ir: &Ir, indices: Attr, ty: Type, count: usize) -> Result {
    let (Some(indices), Some(shape)) = (ir.as_dense(indices), ir.shape(ty)) else { return Ok(()) };
    for (position, &size) in shape.iter().cycle().take(count * shape.len()).enumerate() {
        let index = read_bits(indices.raw(position)) as i64;
        ensure!((0..size).contains(&index), "index {} is outside a dimension of size {} in {}", index, size, ty);
    }
    Ok(())
}
