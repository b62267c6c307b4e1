//! The table of attributes and types. An entry's parts get their numbers before it does.

use super::{Buffer, Numbering, Writer};
use crate::bytecode::codes::{FLOATS, attr, section, ty};
use crate::ir::{
    AffineMap, Attr, AttrKind, Dense, DenseData, Int, Ir, Loc, Location, Name, SideTable, Signedness, Type, TypeKind,
};
use crate::syntax::Printer;

#[derive(Default)]
pub(super) struct Entries {
    attrs: Table,
    types: Table,
    attr_numbers: SideTable<Attr, Option<u32>>,
    type_numbers: SideTable<Type, Option<u32>>,
    /// The number of the string attribute for each name.
    name_numbers: SideTable<Name, Option<u32>>,
    source_name: Option<Name>,
    pub resource_keys: Numbering<Name>,
    pub has_resource_in_text: bool,
}

#[derive(Default)]
struct Table {
    count: usize,
    sizes: Buffer,
    data: Buffer,
}

impl Table {
    /// Adds the entry that `write` appends to the data, and gives its number.
    #[inline]
    fn add(&mut self, has_encoding: bool, write: impl FnOnce(&mut Buffer) -> &mut Buffer) -> usize {
        let start = self.data.0.len();
        self.sizes.flagged(write(&mut self.data).0.len() - start, has_encoding);
        self.count += 1;
        self.count - 1
    }
}

impl Entries {
    pub fn write(&self, file: &mut Buffer) {
        let (mut sizes, tables) = (Buffer::default(), [&self.attrs, &self.types]);
        sizes.count(self.attrs.count).count(self.types.count);
        for table in tables.into_iter().filter(|table| table.count > 0) {
            sizes.count(0).count(table.count).bytes(&table.sizes.0);
        }
        file.section(section::ENTRY_SIZES, &sizes).byte(section::ENTRIES);
        file.count(self.attrs.data.0.len() + self.types.data.0.len())
            .bytes(&self.attrs.data.0)
            .bytes(&self.types.data.0);
    }
}

impl Writer<'_> {
    #[inline]
    pub(super) fn location(&mut self, loc: Loc) -> usize {
        match loc.attr {
            Some(attr) => self.attr(attr),
            None => self.input_location(loc.offset),
        }
    }

    fn input_location(&mut self, offset: u32) -> usize {
        let file = *self.entries.source_name.get_or_insert_with(|| self.ir.name(&self.source.name));
        self.file_point(file, self.source.line_and_column(offset))
    }

    fn file_point(&mut self, file: Name, (line, column): (u32, u32)) -> usize {
        let file = self.name(file);
        self.entries
            .attrs
            .add(true, |it| it.number(attr::FILE_POINT).count(file).number(line.into()).number(column.into()))
    }

    fn name(&mut self, name: Name) -> usize {
        let known = self.entries.name_numbers[name].map(|number| number as usize);
        let number = known.unwrap_or_else(|| self.attr(self.ir.string_attr(self.ir.text(name))));
        self.entries.name_numbers[name] = Some(number as u32);
        number
    }

    #[inline]
    pub(super) fn attr(&mut self, attr: Attr) -> usize {
        self.entries.attr_numbers[attr].map_or_else(|| self.add_attr(attr), |number| number as usize)
    }

    #[inline]
    pub(super) fn ty(&mut self, ty: Type) -> usize {
        self.entries.type_numbers[ty].map_or_else(|| self.add_type(ty), |number| number as usize)
    }

    #[inline(never)]
    fn add_attr(&mut self, attr: Attr) -> usize {
        let (ir, mut entry) = (self.ir, Buffer::default());
        let number = match ir.as_location(attr) {
            Some(&Location::Input(offset)) => self.input_location(offset),
            Some(&Location::File { file, start, end }) if start == end => self.file_point(file, start),
            _ => {
                let has_encoding = self.encode_attr(attr, &mut entry).is_some();
                let entry = if has_encoding { entry.0 } else { self.as_text(Printer::new(ir).attr(attr)) };
                self.entries.attrs.add(has_encoding, |data| data.bytes(&entry))
            }
        };
        self.entries.attr_numbers[attr] = Some(number as u32);
        number
    }

    #[inline(never)]
    fn add_type(&mut self, ty: Type) -> usize {
        let (ir, mut entry) = (self.ir, Buffer::default());
        let has_encoding = self.encode_type(ty, &mut entry).is_some();
        let entry = if has_encoding { entry.0 } else { self.as_text(Printer::new(ir).ty(ty)) };
        let number = self.entries.types.add(has_encoding, |data| data.bytes(&entry));
        self.entries.type_numbers[ty] = Some(number as u32);
        number
    }

    fn as_text(&mut self, printed: &mut Printer) -> Vec<u8> {
        let text = printed.take_text() + "\0";
        self.entries.has_resource_in_text |= text.contains("dense_resource<");
        text.into_bytes()
    }

    fn attrs<'b>(&mut self, attrs: &[Attr], entry: &'b mut Buffer) -> &'b mut Buffer {
        attrs.iter().fold(entry.count(attrs.len()), |entry, &attr| entry.count(self.attr(attr)))
    }

    fn types<'b>(&mut self, types: &[Type], entry: &'b mut Buffer) -> &'b mut Buffer {
        types.iter().fold(entry.count(types.len()), |entry, &ty| entry.count(self.ty(ty)))
    }

    /// `None` if the builtin dialect has no encoding for it.
    fn encode_attr<'b>(&mut self, whole: Attr, entry: &'b mut Buffer) -> Option<&'b mut Buffer> {
        let ir = self.ir;
        Some(match ir.attr_kind(whole) {
            AttrKind::Unit => entry.number(attr::UNIT),
            AttrKind::Int(ty, value) => {
                bits(entry.number(attr::INTEGER).count(self.ty(*ty)), value, ir.bit_width(*ty)?)
            }
            AttrKind::Float(ty, value) => {
                let value = Int::from(num_bigint::BigInt::from(*value));
                bits(entry.number(attr::FLOAT).count(self.ty(*ty)), &value, ir.bit_width(*ty)?)
            }
            AttrKind::String(text, Type::NONE) => entry.number(attr::STRING).count(self.strings.number(text)),
            AttrKind::String(text, ty) => {
                entry.number(attr::TYPED_STRING).count(self.strings.number(text)).count(self.ty(*ty))
            }
            AttrKind::Type(ty) => entry.number(attr::TYPE).count(self.ty(*ty)),
            AttrKind::Array(elements) => self.attrs(elements, entry.number(attr::ARRAY)),
            AttrKind::Dict(entries) => {
                entries.iter().fold(entry.number(attr::DICTIONARY).count(entries.len()), |entry, it| {
                    entry.count(self.name(it.name)).count(self.attr(it.value))
                })
            }
            AttrKind::SymbolRef(path) => match path.split_first()? {
                (&root, []) => entry.number(attr::FLAT_SYMBOL).count(self.name(root)),
                (&root, inner) => {
                    let inner: Vec<Attr> =
                        inner.iter().map(|&name| ir.make_attr(AttrKind::SymbolRef(vec![name]))).collect();
                    let root = self.name(root);
                    self.attrs(&inner, entry.number(attr::SYMBOL).count(root))
                }
            },
            AttrKind::Ints(ty, values) => {
                let scalars = values.iter().map(|&value| AttrKind::Int(*ty, value.into()));
                entry.number(attr::DENSE_ARRAY).count(self.ty(*ty)).count(values.len()).blob(&packed(ir, *ty, scalars)?)
            }
            AttrKind::ScalarArray(ty, values) => {
                let scalars = values.iter().map(|&value| ir.attr_kind(value).clone());
                entry.number(attr::DENSE_ARRAY).count(self.ty(*ty)).count(values.len()).blob(&packed(ir, *ty, scalars)?)
            }
            AttrKind::Dense(dense) => return self.encode_dense(dense, entry),
            AttrKind::Sparse { ty, indices, values } => {
                entry.number(attr::SPARSE).count(self.ty(*ty)).count(self.attr(*indices)).count(self.attr(*values))
            }
            AttrKind::DenseResource { ty, key } => {
                entry.number(attr::DENSE_RESOURCE).count(self.ty(*ty)).count(self.entries.resource_keys.number(*key))
            }
            AttrKind::Distinct { payload, .. } => entry.number(attr::DISTINCT).count(self.attr(*payload)),
            AttrKind::Location(location) => return self.encode_location(location, entry),
            _ => return None,
        })
    }

    fn encode_dense<'b>(&mut self, dense: &'_ Dense, entry: &'b mut Buffer) -> Option<&'b mut Buffer> {
        let (ir, element) = (self.ir, self.ir.element_or_self(dense.ty));
        let bytes = match dense.data() {
            DenseData::Numbers { bytes, .. } => bytes,
            DenseData::Strings(_) => {
                entry.number(attr::DENSE_STRINGS).count(self.ty(dense.ty)).count(dense.is_splat().into());
                let strings = dense.stored(ir).filter_map(|string| match ir.attr_kind(string) {
                    AttrKind::String(text, _) => Some(&text[..]),
                    _ => None,
                });
                return Some(strings.fold(entry, |entry, text| entry.count(self.strings.number(text))));
            }
        };
        entry.number(attr::DENSE_NUMBERS).count(self.ty(dense.ty));
        // Booleans are packed eight to a byte, and a splat of them fills one.
        Some(match (ir.bit_width(ir.complex_part(element).unwrap_or(element))?, ir.is_int(element)) {
            (1, true) if dense.is_splat() => entry.blob(&[bytes[0].wrapping_neg()]),
            (1, true) => {
                let pack = |eight: &[u8]| eight.iter().rev().fold(0, |byte, &bit| byte << 1 | bit);
                entry.blob(&bytes.chunks(8).map(pack).collect::<Vec<u8>>())
            }
            (0 | 1, _) => return None,
            _ => entry.blob(bytes),
        })
    }

    fn encode_location<'b>(&mut self, location: &Location, entry: &'b mut Buffer) -> Option<&'b mut Buffer> {
        Some(match location {
            Location::Unknown => entry.number(attr::UNKNOWN_LOCATION),
            Location::File { file, start, end } => {
                entry.number(attr::FILE_RANGE).count(self.name(*file)).count(4);
                [start.0, start.1, end.0, end.1].into_iter().fold(entry, |entry, number| entry.number(number.into()))
            }
            Location::Named { name, child } => {
                entry.number(attr::NAMED).count(self.name(*name)).count(self.attr(child.unwrap_or(Attr::UNKNOWN_LOC)))
            }
            Location::CallSite { callee, caller } => {
                entry.number(attr::CALL_SITE).count(self.attr(*callee)).count(self.attr(*caller))
            }
            Location::Fused { parts, metadata: None } => self.attrs(parts, entry.number(attr::FUSED)),
            Location::Fused { parts, metadata: Some(metadata) } => {
                self.attrs(parts, entry.number(attr::FUSED_WITH_METADATA)).count(self.attr(*metadata))
            }
            Location::Input(_) => return None,
        })
    }

    /// `None` if the builtin dialect has no encoding for it.
    fn encode_type<'b>(&mut self, whole: Type, entry: &'b mut Buffer) -> Option<&'b mut Buffer> {
        let ir = self.ir;
        let mut start = |writer: &mut Self, [plain, with_attr]: [u64; 2], attr: Option<Attr>| match attr {
            Some(attr) => _ = entry.number(with_attr).count(writer.attr(attr)),
            None => _ = entry.number(plain),
        };
        Some(match ir.type_kind(whole) {
            TypeKind::Tensor(tensor) => {
                start(self, [ty::TENSOR, ty::ENCODED_TENSOR], tensor.encoding);
                entry.shape(&tensor.shape).count(self.ty(tensor.element))
            }
            TypeKind::MemRef(memref) => {
                start(self, [ty::MEMREF, ty::MEMREF_IN_SPACE], memref.space);
                let identity = || ir.affine_map_attr(AffineMap::identity(ir, memref.shape.len() as u32));
                entry
                    .shape(&memref.shape)
                    .count(self.ty(memref.element))
                    .count(self.attr(memref.layout.unwrap_or_else(identity)))
            }
            TypeKind::UnrankedMemRef { element, space } => {
                start(self, [ty::UNRANKED_MEMREF, ty::UNRANKED_MEMREF_IN_SPACE], *space);
                entry.count(self.ty(*element))
            }
            TypeKind::Index => entry.number(ty::INDEX),
            TypeKind::None => entry.number(ty::NONE),
            TypeKind::Int(width, signedness) => {
                let sign = [Signedness::Signless, Signedness::Signed, Signedness::Unsigned]
                    .iter()
                    .position(|it| it == signedness)?;
                entry.number(ty::INTEGER).number(u64::from(*width) << 2 | sign as u64)
            }
            TypeKind::Float(kind) => entry.number(FLOATS.iter().find(|float| float.1 == *kind)?.0),
            TypeKind::Complex(part) => entry.number(ty::COMPLEX).count(self.ty(*part)),
            TypeKind::Tuple(types) => self.types(types, entry.number(ty::TUPLE)),
            TypeKind::Function(function) => {
                let entry = self.types(&function.inputs, entry.number(ty::FUNCTION));
                self.types(&function.results, entry)
            }
            TypeKind::UnrankedTensor(element) => entry.number(ty::UNRANKED_TENSOR).count(self.ty(*element)),
            TypeKind::Vector(vector) => {
                let flags: Vec<u8> = vector.scalable.iter().map(|&flag| flag.into()).collect();
                let entry = if flags.contains(&1) {
                    entry.number(ty::SCALABLE_VECTOR).blob(&flags)
                } else {
                    entry.number(ty::VECTOR)
                };
                entry.shape(&vector.shape).count(self.ty(vector.element))
            }
            _ => return None,
        })
    }
}

/// The low `width` bits of a number: a byte, a word, or a list of words.
fn bits<'b>(entry: &'b mut Buffer, value: &Int, width: u32) -> &'b mut Buffer {
    let words: Vec<i64> = value.unsigned(width).to_big().iter_u64_digits().map(|word| word as i64).collect();
    let first = words.first().copied().unwrap_or(0);
    match width {
        ..=8 => entry.byte(first as u8),
        9..=64 => entry.signed(first),
        _ if words.is_empty() => entry.shape(&[0]),
        _ => entry.shape(&words),
    }
}

/// The bytes of the elements of an `array`.
fn packed(ir: &Ir, element: Type, scalars: impl Iterator<Item = AttrKind>) -> Option<Vec<u8>> {
    let (mut data, width) = (DenseData::new(ir, element), ir.bit_width(element).filter(|&width| width > 0)?);
    for scalar in scalars {
        match scalar {
            AttrKind::Int(_, value) => data.push_int(&value, width),
            AttrKind::Float(_, value) => data.push_bits(value, width),
            _ => return None,
        }
    }
    if let DenseData::Numbers { bytes, .. } = data { Some(bytes) } else { None }
}
