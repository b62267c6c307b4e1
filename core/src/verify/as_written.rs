//! The guard for ops that are kept as written. Their text spells types, arguments and symbols that nothing can respell,
//! so whatever it may rely on is noted before a pass, and must be the same afterwards.

use rustc_hash::FxHashMap;

use crate::ir::{Attr, Block, Diagnostic, Ir, Message, Op, Region, Result, Symbols, Type, Value, error, msg};

/// What the ops that are kept as written rely on, by the attribute that holds their text. A copy has the same one.
pub struct Assumptions(FxHashMap<Attr, Facts>);

struct Facts {
    /// The types of the operands, of the results, of each region's entry arguments and of each successor's arguments.
    types: Vec<Vec<Type>>,
    /// For each symbol in the text: the type of what it refers to, or `None` if that is not found.
    symbols: Vec<Option<Option<Attr>>>,
    /// The type of the function whose block it ends.
    ended_function: Option<Attr>,
    /// Whether its regions use values from outside. If they do not, the op may be isolated from above.
    captures: bool,
}

impl Assumptions {
    /// `None` if the program has no such op.
    pub fn of(ir: &Ir) -> Option<Assumptions> {
        let mut all = FxHashMap::<Attr, Facts>::default();
        for (op, facts) in ir.may_have_ops_as_written().then(|| Survey::of(ir))? {
            let captures = facts.captures;
            all.entry(ir.props(op)).or_insert(facts).captures |= captures;
        }
        Some(Assumptions(all))
    }

    /// The error says what the program has done to the text of an op, and completes "the pass would ...".
    pub fn check(&self, ir: &Ir) -> Result {
        for (op, now) in Survey::of(ir) {
            if let Some(change) = self.0.get(&ir.props(op)).and_then(|before| change(ir, op, before, &now)) {
                return Err(refusal(ir, op, change));
            }
        }
        ir.walk(ir.root()).into_iter().try_for_each(|op| check_unknown_types(ir, op))
    }
}

fn change(ir: &Ir, op: Op, before: &Facts, now: &Facts) -> Option<Message> {
    if before.types.len() != now.types.len() {
        return Some(msg!("change the regions or the successors of {}", op));
    }
    for ((old, new), values) in before.types.iter().zip(&now.types).zip(value_lists(ir, op)) {
        if old.len() != new.len() {
            return Some(msg!("change the number of values that {} takes or gives", op));
        }
        if let Some(position) = (0..old.len()).find(|&position| old[position] != new[position]) {
            let (value, old, new) = (values[position], old[position], new[position]);
            return Some(match ir.is_unknown_type(old) {
                true => msg!("put {} in the place of a value whose type is not known, in {}", value, op),
                false => msg!("change a type in {} from {} to {}", op, old, new),
            });
        }
    }
    let mut symbols = ir.as_written(op)?.symbols.iter().zip(before.symbols.iter().zip(&now.symbols));
    if let Some((&symbol, (_, new))) = symbols.find(|(_, (old, new))| old.is_some() && old != new) {
        return Some(msg!(
            "{} {}, which {} names",
            if new.is_some() { "change the type of" } else { "remove" },
            symbol,
            op
        ));
    }
    if before.ended_function.zip(now.ended_function).is_some_and(|(old, new)| old != new) {
        return Some(msg!("change the type of a function that ends with {}", op));
    }
    if now.captures && !before.captures {
        return Some(msg!("use a value from outside in the region of {}, which may be isolated", op));
    }
    (ir.attrs(op) != Attr::EMPTY_DICT).then(|| msg!("give {} the attributes {}", op, ir.attrs(op)))
}

/// Only the text of an op that is kept as written can go without spelling the type of a value.
fn check_unknown_types(ir: &Ir, op: Op) -> Result {
    let is_unknown = |&&value: &&Value| ir.is_unknown_type(ir.type_of(value));
    let is_kept = ir.is_as_written(op);
    let blocks = ir.regions(op).iter().flat_map(|&region| ir.blocks(region).skip(usize::from(is_kept)));
    let own = ir.operands(op).iter().chain(ir.results(op)).filter(|_| !is_kept);
    match own.chain(blocks.flat_map(|block| ir.args(block))).find(is_unknown) {
        Some(&value) => {
            let unknown = error!("need the type of {}, which is not known", value).at(ir.value_loc(value));
            Err(unknown.help(msg!("give the `.td` file of the op that defines it, or that op's generic form")))
        }
        None => Ok(()),
    }
}

fn refusal(ir: &Ir, op: Op, change: Message) -> Diagnostic {
    let help = msg!("that op is kept as written; give its dialect's `.td` file, or its generic form");
    error!("{}", change).at(ir.loc(op)).help(help)
}

fn value_lists(ir: &Ir, op: Op) -> impl Iterator<Item = &[Value]> {
    let entries = ir.regions(op).iter().map(|&region| ir.entry_block(region));
    let blocks = entries.chain(ir.successors(op).iter().copied().map(Some));
    let args = blocks.map(|block: Option<Block>| block.map_or(&[][..], |block| ir.args(block)));
    [ir.operands(op), ir.results(op)].into_iter().chain(args)
}

struct Survey<'a> {
    ir: &'a Ir,
    symbols: Symbols,
    /// How many regions lie around the ops of each region that the walk has entered.
    depths: FxHashMap<Region, usize>,
    found: Vec<(Op, Facts)>,
}

impl Survey<'_> {
    fn of(ir: &Ir) -> Vec<(Op, Facts)> {
        let mut survey = Survey { ir, symbols: Symbols::default(), depths: FxHashMap::default(), found: Vec::new() };
        survey.visit(ir.root(), 0);
        survey.found
    }

    /// Gives the least depth at which a value is defined that `op` or an op inside it uses.
    fn visit(&mut self, op: Op, depth: usize) -> usize {
        let ir = self.ir;
        self.depths.extend(ir.regions(op).iter().map(|&region| (region, depth + 1)));
        let inside = ir.children(op).map(|child| self.visit(child, depth + 1)).min().unwrap_or(usize::MAX);
        if ir.is_as_written(op) {
            self.note(op, inside <= depth);
        }
        let regions = ir.operands(op).iter().filter_map(|&value| ir.block_region(ir.defining_block(value)?));
        regions.filter_map(|region| self.depths.get(&region).copied()).fold(inside, usize::min)
    }

    #[inline(never)]
    fn note(&mut self, op: Op, captures: bool) {
        let ir = self.ir;
        let type_of = |symbol| ir.prop(symbol, "function_type").or_else(|| ir.prop(symbol, "type"));
        let references = ir.as_written(op).map_or(&[][..], |written| &written.symbols);
        let facts = Facts {
            types: value_lists(ir, op).map(|values| ir.types_of(values)).collect(),
            symbols: references.iter().map(|&it| self.symbols.resolve(ir, op, it).map(type_of)).collect(),
            ended_function: ir
                .parent_op(op)
                .filter(|_| ir.next_op(op).is_none() && ir.successors(op).is_empty())
                .and_then(|parent| ir.prop(parent, "function_type")),
            captures,
        };
        self.found.push((op, facts));
    }
}
