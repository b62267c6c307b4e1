//! What values and blocks are called. A name is only a spelling, made afresh for each printing.

use std::num::NonZeroU32;

use rustc_hash::FxHashSet;

use super::{Excerpt, PrintOptions, Printer, Role};
use crate::ir::{
    Attr, Block, Entity, EntitySet, Ir, Memo, Name, Op, OperationName, PagedTable, Region, SideTable, Trait, Type,
    Value,
};
use crate::syntax::{Syntax, suggested_name};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Naming {
    /// `%0`, `%arg0`, `%alloc_1`, `^bb1`: as mlir-opt prints.
    #[default]
    Mlir,
    /// The names that the user wrote and that passes gave, changed only where two would clash.
    Kept,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Spelling {
    #[default]
    Unknown,
    Number(u32),
    Argument(u32),
    Text(Name),
}

#[derive(Clone, Copy, Default)]
struct ValueName {
    spelling: Spelling,
    /// Its position among the results that share the spelling, if several do. They count from 1 here.
    in_group: Option<NonZeroU32>,
}

#[derive(Default)]
pub(super) struct SsaNames {
    values: PagedTable<Value, ValueName>,
    /// Each block's position in its region, and the name it keeps.
    blocks: PagedTable<Block, (u32, Spelling)>,
}

impl SsaNames {
    pub(super) fn block_position(&self, block: Block) -> u32 {
        self.blocks[block].0
    }

    /// Gives positions to some blocks of `region`, of which an excerpt may have left out any.
    pub(super) fn place_blocks(&mut self, ir: &Ir, region: Region, blocks: &[Block]) {
        let mut seen = FxHashSet::default();
        let is_new = |&block: &Block| ir.block_region(block) == Some(region) && seen.insert(block);
        let ordered = ir.blocks_in_order(region, &Vec::from_iter(blocks.iter().copied().filter(is_new)));
        ordered.into_iter().zip(0..).for_each(|(block, position)| self.blocks[block].0 = position);
    }
}

#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    clash: u32,
}

pub(super) struct SsaNamer<'a> {
    ir: &'a Ir,
    generic: bool,
    excerpt: Option<&'a Excerpt>,
    names: SsaNames,
    next: Counters,
    taken: EntitySet<Name>,
    taken_in_order: Vec<Name>,
    /// The ops that have been numbered, but not their regions.
    with_regions: Vec<Op>,
    suggests_names: SideTable<OperationName, Option<bool>>,
    /// What a constant with these properties, of this kind and type, is called.
    constants: Memo<Attr, ((Name, Type), Option<Name>)>,
}

impl<'a> SsaNamer<'a> {
    /// Names everything inside `focus`, and what is visible from it.
    pub(super) fn name_all(ir: &'a Ir, focus: Op, options: PrintOptions<'a>) -> SsaNames {
        let (mut namer, path) = (SsaNamer::new(ir, options), Vec::from_iter(ir.ancestors(focus)));
        match options.naming {
            Naming::Mlir => namer.number_along(&path[if options.generic { path.len() - 1 } else { 0 }..]),
            Naming::Kept => {
                let isolated = path.iter().find(|&&op| ir.has_trait(op, Trait::IsolatedFromAbove));
                namer.keep_op(*isolated.unwrap_or(&path[path.len() - 1]));
            }
        }
        namer.names
    }

    fn new(ir: &'a Ir, options: PrintOptions<'a>) -> Self {
        SsaNamer {
            ir,
            generic: options.generic,
            excerpt: options.excerpt,
            names: SsaNames::default(),
            next: Counters::default(),
            taken: EntitySet::default(),
            taken_in_order: Vec::new(),
            with_regions: Vec::new(),
            suggests_names: SideTable::default(),
            constants: Memo::default(),
        }
    }
}

/// A whole module is numbered a function at a time, each just before it is printed, so that its ops are fetched once.
impl<'a> Printer<'a> {
    /// Names what it takes to start printing `op`.
    pub(super) fn start_naming(&mut self, op: Op) {
        let (ir, options) = (self.ir, self.options);
        let is_module = op == ir.root() && ir.is_root_a_module() && options.excerpt.is_none();
        let (true, Naming::Mlir, false, &[body]) = (is_module, options.naming, options.generic, ir.regions(op)) else {
            self.names = SsaNamer::name_all(ir, op, options);
            return;
        };
        let mut namer = Box::new(SsaNamer::new(ir, options));
        namer.number_region(body);
        namer.with_regions.reverse();
        self.names = std::mem::take(&mut namer.names);
        self.namer = Some(namer);
    }

    /// Names the inside of `op`, if that was put off.
    #[inline]
    pub(super) fn go_on_naming(&mut self, op: Op) {
        if let Some(namer) = &mut self.namer
            && namer.with_regions.pop_if(|next| *next == op).is_some()
        {
            std::mem::swap(&mut self.names, &mut namer.names);
            namer.number_inside(op);
            std::mem::swap(&mut self.names, &mut namer.names);
        }
    }
}

/// MLIR's numbering: a whole region first, and then the regions inside it.
impl SsaNamer<'_> {
    /// `path` leads from the op to be printed out to the root.
    fn number_along(&mut self, path: &[Op]) {
        self.number_results(path[path.len() - 1]);
        for &inner in path[..path.len() - 1].iter().rev() {
            self.ir.parent_region(inner).into_iter().for_each(|region| self.number_region(region));
        }
        self.number_inside(path[0]);
    }

    /// Sibling regions reuse numbers. Generic form reuses none, and takes the last region first.
    fn number_inside(&mut self, op: Op) {
        let ir = self.ir;
        for &region in ir.regions(op).iter().rev() {
            let (counters, scope) = (self.next, self.taken_in_order.len());
            let outer = self.with_regions.len();
            self.number_region(region);
            while let Some(child) = (self.with_regions.len() > outer).then(|| self.with_regions.pop()).flatten() {
                self.number_inside(child);
            }
            self.release(scope);
            if !self.generic {
                self.next = counters;
            }
        }
    }

    fn number_region(&mut self, region: Region) {
        let ir = self.ir;
        for (block, position) in ir.blocks(region).zip(0..) {
            self.names.blocks[block] = (position, Spelling::Number(position));
            for &arg in ir.args(block) {
                let owner = ir.region_owner(region).filter(|_| position == 0);
                self.names.values[arg].spelling = match owner.map(|owner| self.suggestion(owner, arg)) {
                    Some(Some(suggestion)) => self.claim(suggestion),
                    Some(None) => Spelling::Argument(take_next(&mut self.next.argument)),
                    None => Spelling::Number(take_next(&mut self.next.value)),
                };
            }
            for op in ir.ops(block) {
                self.number_results(op);
                if ir.has_regions(op) {
                    self.with_regions.push(op);
                }
            }
        }
    }

    #[inline]
    fn number_results(&mut self, op: Op) {
        match *self.ir.results(op) {
            [] => {}
            [only] => {
                let claimed = self.suggestion(op, only).map(|suggestion| self.claim(suggestion));
                self.names.values[only].spelling =
                    claimed.unwrap_or_else(|| Spelling::Number(take_next(&mut self.next.value)));
            }
            ref several => self.number_several(op, several),
        }
    }

    #[inline(never)]
    fn number_several(&mut self, op: Op, results: &[Value]) {
        let mut spelling = Spelling::Unknown;
        for (position, &result) in results.iter().enumerate() {
            match self.suggestion(op, result) {
                Some(suggestion) => spelling = self.claim(suggestion),
                None if position == 0 => spelling = Spelling::Number(take_next(&mut self.next.value)),
                None => {}
            }
            self.names.values[result].spelling = spelling;
        }
        self.group(results);
    }

    #[inline]
    fn suggestion(&mut self, op: Op, value: Value) -> Option<Name> {
        let ir = self.ir;
        let look_up = || !self.generic && ir.record::<Syntax>(op).is_some_and(Syntax::suggests_names);
        let suggests = *self.suggests_names[ir.operation_name_of(op)].get_or_insert_with(look_up);
        suggests.then(|| self.ask_for_name(op, value))?
    }

    #[inline(never)]
    fn ask_for_name(&mut self, op: Op, value: Value) -> Option<Name> {
        let ir = self.ir;
        let suggest = || suggested_name(ir, op, value).map(|name| ir.name(&name));
        if !ir.has_trait(op, Trait::ConstantLike) {
            return suggest();
        }
        let key = (ir.op_kind(op), ir.type_of(value));
        let known = self.constants.get(ir.props(op)).filter(|known| known.0 == key).map(|known| known.1);
        let name = known.unwrap_or_else(suggest);
        self.constants.insert(ir.props(op), (key, name));
        name
    }
}

/// Kept names, claimed in the order in which the parser would meet them.
impl SsaNamer<'_> {
    fn keep_op(&mut self, op: Op) {
        let ir = self.ir;
        ir.regions(op).iter().for_each(|&region| self.keep_region(region));
        let results = ir.results(op);
        for group in results.chunk_by(|&a, &b| ir.value_name(a) == ir.value_name(b)) {
            let spelling = self.keep_value(group[0]);
            group.iter().for_each(|&result| self.names.values[result].spelling = spelling);
        }
        self.group(results);
    }

    fn keep_region(&mut self, region: Region) {
        let ir = self.ir;
        let scope = self.taken_in_order.len();
        let (mut labels, excerpt) = (FxHashSet::default(), self.excerpt);
        let blocks: Vec<Block> = excerpt.map_or_else(|| ir.blocks(region).collect(), |it| it.blocks(region).collect());
        for (block, position) in blocks.into_iter().zip(0..) {
            let mut fallbacks = (position..).map(|number| ir.name(&format!("bb{number}")));
            let label = ir.block_name(block).filter(|&name| labels.insert(name));
            let label = label.or_else(|| fallbacks.find(|&name| labels.insert(name)));
            self.names.blocks[block] = (position, label.map_or(Spelling::Unknown, Spelling::Text));
            for &arg in ir.args(block) {
                self.names.values[arg].spelling = self.keep_value(arg);
            }
            match excerpt {
                Some(excerpt) => excerpt.ops(block).for_each(|op| self.keep_op(op)),
                None => ir.ops(block).for_each(|op| self.keep_op(op)),
            }
        }
        self.release(scope);
    }

    fn keep_value(&mut self, value: Value) -> Spelling {
        self.claim(self.ir.value_name(value).unwrap_or_else(|| self.ir.name("_")))
    }
}

impl SsaNamer<'_> {
    /// `wanted`, or that with a suffix from the one counter that all clashes share.
    fn claim(&mut self, wanted: Name) -> Spelling {
        let mut name = wanted;
        while !self.taken.insert(name) {
            let (stem, number) = (self.ir.text(wanted), take_next(&mut self.next.clash));
            // A name that starts with a digit may have nothing else.
            let prefix = if stem.starts_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
            name = self.ir.name(&[prefix, stem, "_", itoa::Buffer::new().format(number)].concat());
        }
        self.taken_in_order.push(name);
        Spelling::Text(name)
    }

    fn release(&mut self, scope: usize) {
        for name in self.taken_in_order.drain(scope..) {
            self.taken.remove(name);
        }
    }

    fn group(&mut self, results: &[Value]) {
        for pair in results.windows(2) {
            if self.names.values[pair[0]].spelling == self.names.values[pair[1]].spelling {
                let position = *self.names.values[pair[0]].in_group.get_or_insert(NonZeroU32::MIN);
                self.names.values[pair[1]].in_group = position.checked_add(1);
            }
        }
    }
}

/// The `1` of `%r#1`, for a value that goes by its own name.
#[cold]
fn place_among_namesakes(ir: &Ir, value: Value) -> Option<u32> {
    let (name, results) = (ir.value_name(value)?, ir.results(ir.defining_op(value)?));
    let namesakes: Vec<Value> = results.iter().copied().filter(|&result| ir.value_name(result) == Some(name)).collect();
    namesakes.iter().position(|&result| result == value).filter(|_| namesakes.len() > 1).map(|position| position as u32)
}

fn take_next(counter: &mut u32) -> u32 {
    std::mem::replace(counter, *counter + 1)
}

impl Printer<'_> {
    /// A use of a value.
    pub fn value(&mut self, value: Value) -> &mut Self {
        self.annotated(Role::Use(value), |printer| {
            let ValueName { spelling, in_group } = printer.names.values[value];
            printer.value_spelling(value, spelling);
            let position = match spelling {
                Spelling::Unknown => place_among_namesakes(printer.ir, value),
                _ => in_group.map(|position| position.get() - 1),
            };
            if let Some(position) = position {
                printer.text("#").int(position.into());
            }
        })
    }

    /// A block argument, where the op's syntax introduces it.
    pub fn definition(&mut self, value: Value) -> &mut Self {
        self.annotated(Role::Definition(value), |printer| {
            printer.value_spelling(value, printer.names.values[value].spelling)
        })
    }

    pub fn successor(&mut self, block: Block) -> &mut Self {
        self.annotated(Role::Block(block), |printer| {
            let ir = printer.ir;
            match (printer.names.blocks[block].1, ir.block_name(block)) {
                (Spelling::Text(name), _) | (Spelling::Unknown, Some(name)) => printer.text("^").text(ir.text(name)),
                (Spelling::Number(number), _) => printer.text("^bb").int(number.into()),
                _ => printer.text("^bb?"),
            };
        })
    }

    /// Makes `inner` go by the name of `outer`, for a region whose arguments stand for the op's operands.
    pub fn shadow(&mut self, inner: Value, outer: Value) {
        self.names.values[inner] = self.names.values[outer];
    }

    /// Whether `value` is among those that this printer has names for.
    pub fn knows(&self, value: Value) -> bool {
        self.names.values[value].spelling != Spelling::Unknown
    }

    /// `%a, %b:2 = `.
    pub(super) fn result_names(&mut self, results: &[Value]) {
        let mut rest = results;
        while let [first, later @ ..] = rest {
            let more =
                later.iter().take_while(|&&value| self.names.values[value].in_group > Some(NonZeroU32::MIN)).count();
            self.definition(*first);
            if more > 0 {
                self.text(":").int(more as i64 + 1);
            }
            rest = &later[more..];
            self.text(if rest.is_empty() { " = " } else { ", " });
        }
    }

    #[inline(always)]
    fn value_spelling(&mut self, value: Value, spelling: Spelling) {
        let ir = self.ir;
        match spelling {
            Spelling::Number(number) => self.text("%").int(number.into()),
            Spelling::Argument(number) => self.text("%arg").int(number.into()),
            Spelling::Text(name) => self.text("%").text(ir.text(name)),
            Spelling::Unknown => self.own_name(value),
        };
    }

    #[cold]
    fn own_name(&mut self, value: Value) -> &mut Self {
        let ir = self.ir;
        match ir.value_name(value) {
            Some(name) => self.text("%").text(ir.text(name)),
            None => self.text("%_").int(value.index() as i64),
        }
    }
}
