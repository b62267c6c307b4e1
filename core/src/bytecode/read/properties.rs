//! An op's properties, as the dictionary that its generic form shows.

use super::tables::OpName;
use super::{Cursor, Reader};
use crate::bytecode::codes::version;
use crate::bytecode::properties::{Field, fields, former_fields};
use crate::ir::{Attr, AttrConstraint, NamedAttr, OpDef, PropDef, Result, SEGMENT_SIZES, Type, dialect_of, error, msg};
use crate::syntax::FormerSpelling;

/// The release whose definitions are ours.
const TODAY: u32 = 22;

impl<'a> Reader<'a> {
    pub(super) fn properties_of(&mut self, op: OpName, mut stored: Cursor<'a>) -> Result<Attr> {
        if !op.was_registered {
            return self.attr(&mut stored);
        }
        let (name, has_sparse_sizes) =
            (self.ir().text(op.name).to_owned(), self.version >= version::SPARSE_SEGMENT_SIZES);
        let today = self.parser.former_op(&name).map_or(&name[..], |former| former.today);
        let Some(def) = self.registry.op(today) else {
            let dialect = dialect_of(&name);
            let unknown = error!("the properties of `{}` are in an encoding of the `{}` dialect's own", &name, dialect);
            let help = msg!("give the dialect's `.td` file, or have the file written with `--emit-bytecode-version=4`");
            return Err(unknown.at(stored.span()).help(help));
        };
        let is_renamed = today != name;
        let may_be_earlier = is_renamed || self.release.is_none_or(|release| release < TODAY);
        let earlier = self.parser.former_spellings().filter_map(|spelling| match *spelling {
            FormerSpelling::Stored(other, names) if other == name && may_be_earlier => Some(names),
            _ => None,
        });
        let mut layouts: Vec<_> = earlier.map(|names| former_fields(def, names, has_sparse_sizes)).collect();
        if !is_renamed || layouts.is_empty() {
            layouts.insert(0, fields(def, has_sparse_sizes));
        }
        let mut outcome = self.read_fields(def, &layouts[0], stored);
        for layout in &layouts[1..] {
            outcome = outcome.or_else(|first| self.read_fields(def, layout, stored).map_err(|_| first));
        }
        let other_release = || msg!("another release of MLIR may have given `{}` other properties", &name);
        outcome.map_err(|error| if error.help.is_none() { error.help(other_release()) } else { error })
    }

    fn read_fields(&mut self, def: &OpDef, layout: &[Field], mut stored: Cursor) -> Result<Attr> {
        let mut entries = Vec::with_capacity(layout.len());
        for &field in layout {
            let (name, value) = match field {
                Field::Required(name) => (name, self.attr(&mut stored)?),
                Field::Optional(name) => match stored.flagged()? {
                    (0, false) => continue,
                    (_, false) => return Err(stored.damaged(msg!("`{}` is neither absent nor present", name))),
                    (index, true) => (name, self.attr_at(index, &stored)?),
                },
                Field::Native(prop) => match self.native_property(prop, &mut stored)? {
                    Some(value) => (&prop.name[..], value),
                    None => continue,
                },
                Field::SegmentSizes => {
                    (SEGMENT_SIZES, self.ir().ints_attr(Type::I32, segment_sizes(&mut stored, def.operands.len())?))
                }
            };
            entries.push(NamedAttr { name: self.ir().name(name), value });
        }
        stored.finish().map(|()| self.ir().dict_attr(entries))
    }

    fn native_property(&self, prop: &PropDef, stored: &mut Cursor) -> Result<Option<Attr>> {
        let ir = self.ir();
        Ok(Some(match prop.constraint.base() {
            AttrConstraint::Int(ty) | AttrConstraint::Keyword(_, ty) => ir.int_attr(*ty, stored.number()? as i64),
            AttrConstraint::Enum(def) => {
                let value = u32::try_from(stored.number()?).ok().filter(|&value| !def.keywords(value).is_empty());
                ir.enum_attr(
                    def.clone(),
                    value.ok_or_else(|| stored.damaged(msg!("`{}` has no such case", def.name())))?,
                )
            }
            AttrConstraint::Bool => Attr::bool(stored.byte()? != 0),
            _ => return Ok((stored.byte()? != 0).then_some(Attr::UNIT)),
        }))
    }
}

/// Either the sizes in order, or those that are not zero, each with its position in its low bits.
fn segment_sizes(stored: &mut Cursor, length: usize) -> Result<Vec<i64>> {
    let (mut sizes, (count, is_sparse)) = (vec![0; length], stored.flagged()?);
    let position_bits = if is_sparse && count > 0 { stored.index(9, "width")? } else { 0 };
    for next in 0..count {
        let number = stored.number()?;
        let position = if is_sparse { number & ((1 << position_bits) - 1) } else { next };
        sizes[stored.within(position, length, "group of operands")?] = ((number >> position_bits) as i32).into();
    }
    Ok(sizes)
}
