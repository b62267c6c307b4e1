//! Ops, regions and blocks.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::use_lists::UseListOrder;
use super::{Cursor, Reader};
use crate::bytecode::codes::{has, section, version};
use crate::ir::{
    Attr, AttrKind, Block, Loc, Name, Op, OpParts, OpSpec, OperationName, Region, Result, Type, Value, error, limits,
    msg,
};

pub(super) struct OpState {
    pub file_size: usize,
    /// The last string that named a file, with that name. Nearly every op has a location of its own in that file.
    pub last_file: Option<(Attr, Name)>,
    pub orders: Vec<(Value, UseListOrder)>,
    /// The values of the open regions, by number. One that is used before it is defined has a placeholder until then.
    values: Vec<Option<Value>>,
    /// Where the numbers start, which is in the innermost isolated region.
    first_visible: usize,
    /// The block that owns the placeholders. It is in no region.
    placeholders: Option<Block>,
    /// How many more regions, blocks and values may be announced. Each takes a byte of the file at least.
    unannounced: usize,
    depth: usize,
    /// The properties and the attributes that came of an op's name, stored properties and stored attributes.
    known: FxHashMap<(OperationName, Option<u32>, Attr), (Attr, Attr)>,
}

impl OpState {
    pub fn new(file_size: usize) -> OpState {
        OpState {
            file_size,
            last_file: None,
            orders: Vec::new(),
            values: Vec::new(),
            first_visible: 0,
            placeholders: None,
            unannounced: file_size,
            depth: 0,
            known: FxHashMap::default(),
        }
    }
}

/// The region that is being read.
struct Scope {
    blocks: Vec<Block>,
    /// The numbers of the values that it has yet to define.
    undefined: std::ops::Range<usize>,
}

/// All of an op but its regions.
struct Header {
    name: usize,
    loc: Loc,
    attrs: Attr,
    properties: Option<u32>,
    results: SmallVec<[Type; 2]>,
    operands: SmallVec<[Value; 6]>,
    successors: SmallVec<[Block; 2]>,
    orders: Vec<(usize, UseListOrder)>,
    has_regions: bool,
}

impl<'a> Reader<'a> {
    /// Gives the root. Unless the file holds just one module, a module is wrapped around its ops.
    pub(super) fn top_level(&mut self, mut section: Cursor<'a>) -> Result<Op> {
        let region = self.parser.ir.new_region();
        let top = self.parser.ir.append_block(region, &[], Loc::default());
        self.block(&mut section, top, &mut Scope { blocks: vec![top], undefined: 0..0 })?;
        section.finish()?;
        let root = self.parser.root_of(region, Loc { offset: 0, attr: Some(Attr::UNKNOWN_LOC) });
        self.order_uses(root).map(|()| root)
    }

    fn announce(&mut self, count: u64, place: &Cursor) -> Result<usize> {
        let left = usize::try_from(count).ok().and_then(|count| self.ops.unannounced.checked_sub(count));
        self.ops.unannounced = left.ok_or_else(|| place.damaged(msg!("more is announced than the file can hold")))?;
        Ok(count as usize)
    }

    fn region(&mut self, cursor: &mut Cursor<'a>) -> Result<Region> {
        let (region, blocks) = (self.parser.ir.new_region(), cursor.count()?);
        if blocks == 0 {
            return Ok(region);
        }
        self.announce(blocks as u64, cursor)?;
        let (first, values) = (self.ops.values.len(), self.announce(cursor.number()?, cursor)?);
        self.ops.values.resize(first + values, None);
        let blocks = (0..blocks).map(|_| self.parser.ir.append_block(region, &[], Loc::default())).collect();
        let mut scope = Scope { blocks, undefined: first..first + values };
        for position in 0..scope.blocks.len() {
            self.block(cursor, scope.blocks[position], &mut scope)?;
        }
        self.ops.values.truncate(first);
        if scope.undefined.is_empty() {
            Ok(region)
        } else {
            Err(cursor.damaged(msg!("a region lacks values that it announces")))
        }
    }

    fn block(&mut self, cursor: &mut Cursor<'a>, block: Block, scope: &mut Scope) -> Result {
        let (ops, has_arguments) = cursor.flagged()?;
        if has_arguments {
            self.arguments(cursor, block, scope)?;
        }
        (0..ops).try_for_each(|_| self.op(cursor, block, scope))
    }

    #[inline(never)]
    fn arguments(&mut self, cursor: &mut Cursor<'a>, block: Block, scope: &mut Scope) -> Result {
        let count = cursor.count()?;
        for _ in 0..count {
            let offset = cursor.offset();
            let (ty, has_location) = match self.version >= version::OPTIONAL_ARGUMENT_LOCATIONS {
                true => cursor.flagged()?,
                false => (cursor.number()?, true),
            };
            let ty = self.type_at(ty, cursor)?;
            let attr = Some(if has_location { self.location(cursor)? } else { Attr::UNKNOWN_LOC });
            let argument = self.parser.ir.add_arg(block, ty, Loc { offset, attr });
            self.define(argument, scope, cursor)?;
        }
        if self.version >= version::USE_LIST_ORDERS && cursor.byte()? != 0 {
            for (position, order) in UseListOrder::read_all(cursor, count)? {
                self.ops.orders.push((self.parser.ir.args(block)[position], order));
            }
        }
        Ok(())
    }

    #[inline]
    fn define(&mut self, value: Value, scope: &mut Scope, place: &Cursor) -> Result {
        let number = scope.undefined.next();
        let number = number.ok_or_else(|| place.damaged(msg!("a region has more values than it announces")))?;
        if let Some(placeholder) = self.ops.values[number].replace(value) {
            self.parser.ir.replace_all_uses(placeholder, value);
        }
        Ok(())
    }

    #[inline]
    fn operand(&mut self, cursor: &mut Cursor) -> Result<Value> {
        let OpState { values, first_visible, placeholders, .. } = &mut self.ops;
        let (number, ir) =
            (*first_visible + cursor.index(values.len() - *first_visible, "value")?, &mut *self.parser.ir);
        Ok(*values[number].get_or_insert_with(|| {
            let owner = *placeholders.get_or_insert_with(|| ir.new_block());
            ir.add_arg(owner, Type::NONE, Loc::default())
        }))
    }

    fn op(&mut self, cursor: &mut Cursor<'a>, block: Block, scope: &mut Scope) -> Result {
        let mut header = self.op_header(cursor, scope)?;
        let regions = if header.has_regions { self.regions(cursor)? } else { Vec::new() };
        let op = self.make_op(&header, &regions, block).map_err(|error| error.at(header.loc))?;
        self.parser.ir.place_op(op, block, None);
        for position in 0..header.results.len() {
            self.define(self.ir().results(op)[position], scope, cursor)?;
        }
        for (position, order) in header.orders.drain(..) {
            self.ops.orders.push((self.parser.ir.results(op)[position], order));
        }
        Ok(())
    }

    #[inline(never)]
    fn op_header(&mut self, cursor: &mut Cursor<'a>, scope: &Scope) -> Result<Header> {
        let offset = cursor.offset();
        let (name, mask) = (cursor.index(self.op_names.len(), "op name")?, cursor.byte()?);
        let loc = Loc { offset, attr: Some(self.location(cursor)?) };
        let attrs = if mask & has::ATTRS != 0 { self.attr(cursor)? } else { Attr::EMPTY_DICT };
        let properties =
            (mask & has::PROPERTIES != 0).then(|| cursor.index(self.properties.len(), "list of properties"));
        let mut header = Header {
            name,
            loc,
            attrs,
            properties: properties.transpose()?.map(|index| index as u32),
            results: SmallVec::new(),
            operands: SmallVec::new(),
            successors: SmallVec::new(),
            orders: Vec::new(),
            has_regions: mask & has::REGIONS != 0,
        };
        let count = |cursor: &mut Cursor, bit: u8| if mask & bit != 0 { cursor.count() } else { Ok(0) };
        for _ in 0..count(cursor, has::RESULTS)? {
            header.results.push(self.ty(cursor)?);
        }
        for _ in 0..count(cursor, has::OPERANDS)? {
            header.operands.push(self.operand(cursor)?);
        }
        for _ in 0..count(cursor, has::SUCCESSORS)? {
            header.successors.push(scope.blocks[cursor.index(scope.blocks.len(), "block")?]);
        }
        if mask & has::USE_LIST_ORDERS != 0 && self.version >= version::USE_LIST_ORDERS {
            header.orders = UseListOrder::read_all(cursor, header.results.len())?;
        }
        Ok(header)
    }

    fn regions(&mut self, cursor: &mut Cursor<'a>) -> Result<Vec<Region>> {
        // The module around a file is not among the levels of its text.
        if self.ops.depth > limits::NESTING {
            let too_deep = error!("this is nested more than {} levels deep, which is the limit", limits::NESTING);
            return Err(too_deep.at(cursor.span()));
        }
        let (count, is_isolated) = cursor.flagged()?;
        let (count, outer) = (self.announce(count, cursor)?, self.ops.first_visible);
        let has_section = is_isolated && count > 0 && self.version >= version::NESTED_SECTIONS;
        let mut own = has_section.then(|| cursor.nested_section(section::OPS)).transpose()?;
        if is_isolated {
            self.ops.first_visible = self.ops.values.len();
        }
        self.ops.depth += 1;
        let regions = (0..count).map(|_| self.region(own.as_mut().unwrap_or(cursor))).collect::<Result<_>>()?;
        (self.ops.depth, self.ops.first_visible) = (self.ops.depth - 1, outer);
        own.map_or(Ok(()), |own| own.finish()).map(|()| regions)
    }

    /// The first op of its kind is made as the parser makes it from generic form. Later ones copy what came of that.
    #[inline(never)]
    fn make_op(&mut self, header: &Header, regions: &[Region], block: Block) -> Result<Op> {
        let Header { loc, attrs, properties, ref operands, ref results, ref successors, .. } = *header;
        let op_name = self.op_names[header.name];
        let key = (op_name.kind, properties, attrs);
        if let Some(&(props, attrs)) = self.ops.known.get(&key) {
            let parts =
                OpParts { name: op_name.name, operands, results, successors, regions, props, attrs, loc, origin: None };
            return Ok(self.parser.ir.assemble_op(parts));
        }
        if !matches!(self.ir().attr_kind(attrs), AttrKind::Dict(_)) {
            return Err(error!("the bytecode is damaged: {} stands where a dictionary belongs", attrs));
        }
        let stored = properties.map(|index| self.properties[index as usize]);
        let props = stored.map_or(Ok(Attr::EMPTY_DICT), |stored| self.properties_of(op_name, stored))?;
        // Each op gets dictionaries of its own, though the file holds them once.
        let entries = self.ir().entries(props).len() + self.ir().entries(attrs).len();
        self.charge(entries as u64, &Cursor::default())?;
        let spec = OpSpec {
            operands: operands[..].into(),
            results: results[..].into(),
            successors: successors[..].into(),
            regions: regions.into(),
            ..OpSpec::default()
        };
        let (op, may_differ) = self.parser.op_from_parts(op_name.kind, spec, [props, attrs], block, loc)?;
        if !may_differ {
            self.ops.known.insert(key, (self.ir().props(op), self.ir().attrs(op)));
        }
        Ok(op)
    }
}
