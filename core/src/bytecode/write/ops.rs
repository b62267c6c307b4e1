//! Ops, regions and blocks, with their properties and the order of their values' uses.

use rustc_hash::FxHashMap;

use super::{Buffer, Writer};
use crate::bytecode::codes::{has, section};
use crate::bytecode::properties::{Field, fields};
use crate::ir::{
    Attr, AttrConstraint, Block, Entity, Ir, Name, Op, PropDef, Region, SEGMENT_SIZES, SideTable, Trait, Value,
    dialect_of,
};

/// The dialects of mlir-opt. It would look for the properties of their ops in a layout that only it knows.
const MLIR_DIALECTS: &str = "acc affine amdgpu amx arith arm_neon arm_sme arm_sve async bufferization builtin cf complex \
    dlti emitc func gpu index irdl linalg llvm math memref ml_program mpi nvgpu nvvm omp pdl pdl_interp ptr quant rocdl scf \
    shape shard smt sparse_tensor spirv tensor test tosa transform ub vector wasmssa x86vector xegpu xevm";

pub(super) struct OpState {
    /// Each op name, and whether it has a definition.
    pub names: Vec<(Name, bool)>,
    name_numbers: SideTable<Name, Option<u32>>,
    /// The lists of properties, one after another, and the number of each.
    properties: Buffer,
    property_numbers: FxHashMap<(Name, Attr), Option<usize>>,
    property_count: usize,
    /// The position of each op in the text, from 1. An op that is not in the program has 0.
    positions: Vec<u32>,
    value_numbers: Vec<u32>,
    block_numbers: Vec<u32>,
    /// How many values the open regions have, back to the innermost isolated one.
    open_values: u32,
}

impl OpState {
    pub fn new(ir: &Ir) -> Self {
        let mut positions = vec![0; ir.op_count()];
        ir.walk(ir.root()).into_iter().zip(1..).for_each(|(op, position)| positions[op.index()] = position);
        OpState {
            names: Vec::new(),
            name_numbers: SideTable::default(),
            properties: Buffer::default(),
            property_numbers: FxHashMap::default(),
            property_count: 0,
            positions,
            value_numbers: vec![0; ir.value_count()],
            block_numbers: vec![0; ir.block_count()],
            open_values: 0,
        }
    }

    pub fn property_table(&self) -> Buffer {
        let mut table = Buffer::default();
        table.count(self.property_count).bytes(&self.properties.0);
        table
    }
}

impl Writer<'_> {
    pub(super) fn op(&mut self, out: &mut Buffer, op: Op) {
        self.op_header(out, op);
        let (ir, regions) = (self.ir, self.ir.regions(op));
        if regions.is_empty() {
            return;
        }
        let is_isolated = ir.has_trait(op, Trait::IsolatedFromAbove);
        out.flagged(regions.len(), is_isolated);
        if is_isolated {
            let (mut own, outer) = (Buffer::default(), std::mem::take(&mut self.ops.open_values));
            regions.iter().for_each(|&region| self.region(&mut own, region));
            self.ops.open_values = outer;
            out.section(section::OPS, &own);
        } else {
            regions.iter().for_each(|&region| self.region(out, region));
        }
    }

    #[inline(never)]
    fn op_header(&mut self, out: &mut Buffer, op: Op) {
        let (ir, OpState { names, name_numbers, .. }) = (self.ir, &mut self.ops);
        let name = *name_numbers[ir.op_kind(op)].get_or_insert_with(|| {
            names.push((ir.op_kind(op), ir.def(op).is_registered()));
            names.len() as u32 - 1
        });
        let (attrs, properties) = self.attrs_and_properties(op);
        let (results, operands, successors) = (ir.results(op), ir.operands(op), ir.successors(op));
        let orders = self.use_list_orders(results);
        let parts = [
            (attrs != Attr::EMPTY_DICT, has::ATTRS),
            (properties.is_some(), has::PROPERTIES),
            (!results.is_empty(), has::RESULTS),
            (!operands.is_empty(), has::OPERANDS),
            (!successors.is_empty(), has::SUCCESSORS),
            (orders.is_some(), has::USE_LIST_ORDERS),
            (ir.has_regions(op), has::REGIONS),
        ];
        let mask = parts.into_iter().fold(0, |mask, (is_there, bit)| if is_there { mask | bit } else { mask });
        out.number(name.into()).byte(mask).count(self.location(ir.loc(op)));
        if attrs != Attr::EMPTY_DICT {
            out.count(self.attr(attrs));
        }
        properties.into_iter().for_each(|number| _ = out.count(number));
        if !results.is_empty() {
            results.iter().fold(out.count(results.len()), |out, &result| out.count(self.ty(ir.type_of(result))));
        }
        if !operands.is_empty() {
            let number = |value: &Value| self.ops.value_numbers[value.index()].into();
            operands.iter().map(number).fold(out.count(operands.len()), Buffer::number);
        }
        if !successors.is_empty() {
            let number = |block: &Block| self.ops.block_numbers[block.index()].into();
            successors.iter().map(number).fold(out.count(successors.len()), Buffer::number);
        }
        orders.into_iter().for_each(|orders| _ = out.bytes(&orders.0));
    }

    fn region(&mut self, out: &mut Buffer, region: Region) {
        let (ir, first) = (self.ir, self.ops.open_values);
        let op_counts = self.number_region(region);
        out.count(op_counts.len());
        if !op_counts.is_empty() {
            out.number((self.ops.open_values - first).into());
        }
        for (block, op_count) in ir.blocks(region).zip(op_counts) {
            self.arguments(out.flagged(op_count, !ir.args(block).is_empty()), ir.args(block));
            ir.ops(block).for_each(|op| self.op(out, op));
        }
        self.ops.open_values = first;
    }

    /// Numbers the blocks and the values directly in `region`, and gives the number of ops in each block.
    #[inline(never)]
    fn number_region(&mut self, region: Region) -> Vec<usize> {
        let (ir, OpState { value_numbers, block_numbers, open_values, .. }) = (self.ir, &mut self.ops);
        let mut number = |values: &[Value]| {
            for value in values {
                value_numbers[value.index()] = std::mem::replace(open_values, *open_values + 1);
            }
        };
        let count = |(block, position): (Block, u32)| {
            block_numbers[block.index()] = position;
            number(ir.args(block));
            ir.ops(block).inspect(|&op| number(ir.results(op))).count()
        };
        ir.blocks(region).zip(0..).map(count).collect()
    }

    #[inline(never)]
    fn arguments(&mut self, out: &mut Buffer, arguments: &[Value]) {
        if arguments.is_empty() {
            return;
        }
        out.count(arguments.len());
        for &argument in arguments {
            let (ty, loc) = (self.ir.type_of(argument), self.ir.value_loc(argument));
            let has_location = loc.attr != Some(Attr::UNKNOWN_LOC);
            out.flagged(self.ty(ty), has_location);
            if has_location {
                out.count(self.location(loc));
            }
        }
        match self.use_list_orders(arguments) {
            Some(orders) => out.byte(has::USE_LIST_ORDERS).bytes(&orders.0),
            None => out.byte(0),
        };
    }

    /// The orders of those `values` whose uses are not listed from the last in the text to the first, if there are any.
    #[inline]
    fn use_list_orders(&self, values: &[Value]) -> Option<Buffer> {
        let ir = self.ir;
        let places = |value| {
            let places = ir.uses(value).map(|slot| (self.ops.positions[ir.user(slot).index()], slot));
            places.filter(|place| place.0 > 0).map(std::cmp::Reverse)
        };
        let is_unusual = |&(_, &value): &(usize, &Value)| !places(value).is_sorted();
        let unusual: Vec<(usize, &Value)> = values.iter().enumerate().filter(is_unusual).collect();
        let mut orders = (!unusual.is_empty()).then(Buffer::default)?;
        let if_several = |orders: &mut Buffer, number| {
            if values.len() > 1 {
                orders.count(number);
            }
        };
        if_several(&mut orders, unusual.len());
        for (position, &value) in unusual {
            let mut sorted: Vec<_> = places(value).zip(0..).collect();
            sorted.sort();
            if_several(&mut orders, position);
            sorted.iter().fold(orders.flagged(sorted.len(), false), |orders, place| orders.number(place.1));
        }
        Some(orders)
    }

    /// The op's dictionary, and the number of its list of properties if it has one.
    #[inline]
    fn attrs_and_properties(&mut self, op: Op) -> (Attr, Option<usize>) {
        let (ir, key) = (self.ir, (self.ir.op_kind(op), self.ir.props(op)));
        let def = ir.def(op);
        if key.1 == Attr::EMPTY_DICT && def.props.is_empty() {
            return (ir.attrs(op), None);
        }
        let number = self.ops.property_numbers.get(&key).copied().unwrap_or_else(|| self.add_properties(op));
        match number {
            // A tool that has the op's definition takes the properties out of the dictionary again.
            None => {
                let mut all = ir.all_attrs(op);
                all.dedup_by_key(|entry| entry.name);
                (ir.dict_attr(all), None)
            }
            number => (ir.attrs(op), number),
        }
    }

    #[inline(never)]
    fn add_properties(&mut self, op: Op) -> Option<usize> {
        let (ir, mut list) = (self.ir, Buffer::default());
        let is_mlirs = || MLIR_DIALECTS.split(' ').any(|dialect| dialect == dialect_of(ir.op_name(op)));
        if ir.def(op).is_registered() {
            fields(ir.def(op), true).into_iter().for_each(|field| self.field(&mut list, op, field));
        } else if ir.entries(ir.props(op)).is_empty() || !is_mlirs() {
            list.count(self.attr(ir.props(op)));
        }
        let number = (!list.0.is_empty()).then(|| {
            self.ops.properties.blob(&list.0);
            self.ops.property_count += 1;
            self.ops.property_count - 1
        });
        self.ops.property_numbers.insert((ir.op_kind(op), ir.props(op)), number);
        number
    }

    fn field(&mut self, list: &mut Buffer, op: Op, field: Field) {
        let ir = self.ir;
        match field {
            Field::Required(name) => list.count(self.attr(ir.prop(op, name).unwrap_or(Attr::UNIT))),
            Field::Optional(name) => match ir.prop(op, name) {
                Some(value) => list.flagged(self.attr(value), true),
                None => list.count(0),
            },
            Field::Native(prop) => native_property(list, ir, prop, ir.prop(op, &prop.name).or(prop.default_value(ir))),
            Field::SegmentSizes => {
                let sizes = ir.ints_prop(op, SEGMENT_SIZES);
                sizes.iter().fold(list.flagged(sizes.len(), false), |list, &size| list.number(size as u64))
            }
        };
    }
}

fn native_property<'b>(list: &'b mut Buffer, ir: &Ir, prop: &PropDef, value: Option<Attr>) -> &'b mut Buffer {
    match prop.constraint.base() {
        AttrConstraint::Int(_) | AttrConstraint::Keyword(..) => {
            list.number(value.and_then(|it| ir.as_int(it)).unwrap_or(0) as u64)
        }
        AttrConstraint::Enum(_) => list.number(value.and_then(|it| ir.as_enum(it)).unwrap_or(0).into()),
        _ => list.byte(value.is_some_and(|it| it != Attr::FALSE).into()),
    }
}
