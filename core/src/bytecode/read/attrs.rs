//! The builtin dialect's encodings of attributes.

use num_bigint::{BigInt, Sign};
use num_traits::ToPrimitive;

use super::{Cursor, Reader};
use crate::bytecode::codes::attr;
use crate::ir::{
    Attr, AttrKind, DenseData, Int, Location, Name, NamedAttr, Result, Type, limits, msg, read_bits, read_int,
};
use crate::syntax::unpack_elements;

impl Reader<'_> {
    /// `index` is its position in the table, by which a `distinct` attribute is told from others.
    pub(super) fn builtin_attr(&mut self, cursor: &mut Cursor, index: usize) -> Result<Attr> {
        let kind = match cursor.number()? {
            attr::FILE_POINT => {
                let (file, point) = (self.file_name(cursor)?, (line_or_column(cursor)?, line_or_column(cursor)?));
                AttrKind::Location(Location::File { file, start: point, end: point })
            }
            attr::ARRAY => AttrKind::Array(cursor.list(|cursor| self.attr(cursor))?),
            attr::DICTIONARY => return self.dictionary(cursor),
            attr::STRING => AttrKind::String(self.string(cursor)?.to_vec(), Type::NONE),
            attr::TYPED_STRING => AttrKind::String(self.string(cursor)?.to_vec(), self.ty(cursor)?),
            attr::FLAT_SYMBOL => AttrKind::SymbolRef(vec![self.name_attr(cursor)?]),
            attr::SYMBOL => self.nested_symbol(cursor)?,
            attr::TYPE => AttrKind::Type(self.ty(cursor)?),
            attr::UNIT => AttrKind::Unit,
            code @ (attr::INTEGER | attr::FLOAT) => self.number(cursor, code == attr::FLOAT)?,
            attr::DISTINCT => AttrKind::Distinct { id: u32::MAX - index as u32, payload: self.attr(cursor)? },
            attr::DENSE_ARRAY => self.dense_array(cursor)?,
            code @ attr::DENSE_RESOURCE..=attr::SPARSE => return self.elements(code, cursor),
            code => return self.other_location(code, cursor),
        };
        Ok(self.ir().make_attr(kind))
    }

    /// An attribute that is a location. One of an unknown dialect might be.
    #[inline]
    pub(super) fn location(&mut self, cursor: &mut Cursor) -> Result<Attr> {
        let attr = self.attr(cursor)?;
        match self.ir().attr_kind(attr) {
            AttrKind::Location(_) | AttrKind::Opaque(..) => Ok(attr),
            _ => Err(cursor.damaged(msg!("{} stands where a location belongs", attr))),
        }
    }

    #[inline(never)]
    fn other_location(&mut self, code: u64, cursor: &mut Cursor) -> Result<Attr> {
        let location = match code {
            attr::UNKNOWN_LOCATION => Location::Unknown,
            attr::CALL_SITE => Location::CallSite { callee: self.location(cursor)?, caller: self.location(cursor)? },
            attr::NAMED => {
                let name = self.file_name(cursor)?;
                Location::Named { name, child: Some(self.location(cursor)?).filter(|&it| it != Attr::UNKNOWN_LOC) }
            }
            attr::FUSED | attr::FUSED_WITH_METADATA => {
                let parts = cursor.list(|cursor| self.location(cursor))?;
                let metadata = (code == attr::FUSED_WITH_METADATA).then(|| self.attr(cursor)).transpose()?;
                Location::Fused { parts, metadata }
            }
            attr::FILE_RANGE => {
                let file = self.file_name(cursor)?;
                let (start, end) = match cursor.list(line_or_column)?[..] {
                    [] => ((0, 0), (0, 0)),
                    [line] => ((line, 0), (line, 0)),
                    [line, column] => ((line, column), (line, column)),
                    [line, column, last_column] => ((line, column), (line, last_column)),
                    [line, column, last_line, last_column] => ((line, column), (last_line, last_column)),
                    _ => return Err(cursor.damaged(msg!("a range of a file has more than four numbers"))),
                };
                Location::File { file, start, end }
            }
            _ => return Err(cursor.damaged(msg!("no builtin attribute has the code {}", u128::from(code)))),
        };
        Ok(self.ir().location_attr(location))
    }

    /// A string attribute that names a file. A path in another encoding is no reason to refuse a program.
    fn file_name(&mut self, cursor: &mut Cursor) -> Result<Name> {
        let attr = self.attr(cursor)?;
        if let Some((_, name)) = self.ops.last_file.filter(|last| last.0 == attr) {
            return Ok(name);
        }
        let AttrKind::String(bytes, _) = self.ir().attr_kind(attr) else {
            return Err(cursor.damaged(msg!("{} stands where a string belongs", attr)));
        };
        let name = self.ir().name(&String::from_utf8_lossy(bytes));
        self.ops.last_file = Some((attr, name));
        Ok(name)
    }

    fn name_attr(&mut self, cursor: &mut Cursor) -> Result<Name> {
        let attr = self.attr(cursor)?;
        let name = self.ir().as_str(attr).map(|name| self.ir().name(name));
        name.ok_or_else(|| cursor.damaged(msg!("{} stands where a name belongs", attr)))
    }

    #[inline(never)]
    fn dictionary(&mut self, cursor: &mut Cursor) -> Result<Attr> {
        let entries =
            cursor.list(|cursor| Ok(NamedAttr { name: self.name_attr(cursor)?, value: self.attr(cursor)? }))?;
        let (ir, dictionary) = (self.ir(), self.ir().dict_attr(entries));
        let entries = ir.entries(dictionary);
        let is_sound = entries.windows(2).all(|pair| pair[0].name != pair[1].name)
            && entries.first().is_none_or(|first| !ir.text(first.name).is_empty());
        if is_sound {
            Ok(dictionary)
        } else {
            Err(cursor.damaged(msg!("a dictionary has an empty name, or one twice")))
        }
    }

    #[inline(never)]
    fn nested_symbol(&mut self, cursor: &mut Cursor) -> Result<AttrKind> {
        let mut path = vec![self.name_attr(cursor)?];
        for inner in cursor.list(|cursor| self.attr(cursor))? {
            let name = self.ir().as_flat_symbol(inner).map(|name| self.ir().name(name));
            path.push(name.ok_or_else(|| cursor.damaged(msg!("{} stands where a symbol belongs", inner)))?);
        }
        Ok(AttrKind::SymbolRef(path))
    }

    #[inline(never)]
    fn number(&mut self, cursor: &mut Cursor, is_float: bool) -> Result<AttrKind> {
        let ty = self.ty(cursor)?;
        let width = self.ir().bit_width(ty).filter(|_| self.ir().is_float(ty) == is_float);
        let width = width.ok_or_else(|| cursor.damaged(msg!("this kind of number cannot have type {}", ty)))?;
        let bits = match width {
            ..=8 => Int::Small(cursor.byte()?.into()),
            9..=64 => Int::Small(cursor.signed()?),
            _ => {
                let words = cursor.list(Cursor::signed)?.into_iter().flat_map(i64::to_le_bytes).collect::<Vec<u8>>();
                BigInt::from_bytes_le(Sign::Plus, &words).into()
            }
        };
        if is_float {
            return Ok(AttrKind::Float(ty, bits.unsigned(width).to_big().to_u128().unwrap_or_default()));
        }
        match bits.wrap(width) {
            Int::Big(value) if value.bits() > 4 * limits::DIGITS as u64 => {
                Err(cursor.damaged(msg!("a number has more than {} digits, which is the limit", limits::DIGITS)))
            }
            value => Ok(AttrKind::Int(ty, value)),
        }
    }

    #[inline(never)]
    fn dense_array(&mut self, cursor: &mut Cursor) -> Result<AttrKind> {
        let (element, count, bytes) = (self.ty(cursor)?, cursor.number()?, cursor.blob()?.rest());
        let ir = self.ir();
        let width = ir.bit_width(element).filter(|&width| element != Type::INDEX && (width == 1 || width % 8 == 0));
        let sized = width.map(|width| (width, width.div_ceil(8) as usize));
        let sized = sized.filter(|&(_, size)| size > 0 && count.checked_mul(size as u64) == Some(bytes.len() as u64));
        let (width, size) =
            sized.ok_or_else(|| cursor.damaged(msg!("these are not the elements of an array of {}", element)))?;
        let elements = bytes.chunks(size);
        if ir.is_int(element) && width <= 64 {
            return Ok(AttrKind::Ints(element, elements.filter_map(|it| read_int(it, width).to_i64()).collect()));
        }
        let scalar = |bytes| match ir.is_int(element) {
            true => AttrKind::Int(element, read_int(bytes, width)),
            false => AttrKind::Float(element, read_bits(bytes)),
        };
        Ok(AttrKind::ScalarArray(element, elements.map(|bytes| ir.make_attr(scalar(bytes))).collect()))
    }

    #[inline(never)]
    fn elements(&mut self, code: u64, cursor: &mut Cursor) -> Result<Attr> {
        let (start, ty) = (*cursor, self.ty(cursor)?);
        if code == attr::DENSE_RESOURCE {
            let key = self.resource_keys[cursor.index(self.resource_keys.len(), "resource")?];
            return self.check_as_text(AttrKind::DenseResource { ty, key }, &start);
        }
        let unfit = || start.damaged(msg!("these cannot be the elements of {}", ty));
        if !self.ir().has_static_shape(ty) {
            return Err(unfit());
        }
        let data = match (code, DenseData::new(self.ir(), self.ir().element_or_self(ty))) {
            (attr::DENSE_NUMBERS, DenseData::Numbers { element_size, .. }) => {
                let bytes = unpack_elements(self.ir(), cursor.blob()?.rest().to_vec(), ty, element_size);
                DenseData::Numbers { bytes: bytes.map_err(|_| unfit())?, element_size }
            }
            (attr::DENSE_STRINGS, DenseData::Strings(_)) => {
                let count = if cursor.number()? != 0 { Some(1) } else { self.ir().element_count(ty) };
                let count = cursor.fitting(count.map_or(u64::MAX, i64::unsigned_abs))?;
                DenseData::Strings((0..count).map(|_| Ok(self.string(cursor)?.to_vec())).collect::<Result<_>>()?)
            }
            (attr::SPARSE, _) => {
                let (indices, values) = (self.attr(cursor)?, self.attr(cursor)?);
                let ir = self.ir();
                let element = |part| ir.as_dense(part).and_then(|dense| ir.element_type(dense.ty));
                let count = |part| {
                    ir.as_dense(part).and_then(|dense| ir.element_count(dense.ty)).map_or(u64::MAX, i64::unsigned_abs)
                };
                if element(indices) != Some(Type::I64) || element(values) != ir.element_type(ty) {
                    return Err(unfit());
                }
                let cells = count(indices).saturating_add(count(values));
                self.charge(cells.saturating_mul(8), cursor)?;
                return self.check_as_text(AttrKind::Sparse { ty, indices, values }, &start);
            }
            _ => return Err(unfit()),
        };
        Ok(self.ir().dense_attr_from(ty, data))
    }
}

fn line_or_column(cursor: &mut Cursor) -> Result<u32> {
    u32::try_from(cursor.number()?).map_err(|_| cursor.damaged(msg!("no line or column has this number")))
}
