//! What `%x` and `^bb` mean where they stand. Both may be used before they are defined.

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

use super::Parser;
use crate::ir::{Block, Diagnostic, Name, Result, SideTable, Span, Type, Value, counted, error, msg, suggest};
use crate::syntax::TokenKind;

/// `%name` or `%name#number`, before its type is known.
#[derive(Clone, Copy)]
pub struct Operand {
    pub name: Name,
    pub number: u32,
    pub span: Span,
}

#[derive(Default)]
pub(super) struct Scopes {
    /// The latest definition of each name, kept after its region ends for the sake of error messages.
    bindings: SideTable<Name, Option<Binding>>,
    /// The values that bindings point into.
    bound: Vec<Value>,
    /// For each definition in an open region: its name, and the outer definition that it hides.
    definitions: Vec<(Name, Option<Binding>)>,
    regions: Vec<RegionScope>,
    /// Definitions at a lesser depth are hidden.
    visible_from: u32,
    /// Definitions at a lesser depth may be hidden by new ones, since an op between may be isolated from above.
    shadowable_below: u32,
    /// Placeholders for values that were used before their definition, with the first such use.
    forward: FxHashMap<(Name, u32), (Value, Span)>,
    /// The names that ops kept as written were taken to declare, though they might have been uses, with their places.
    doubtful: FxHashMap<Name, Span>,
    /// The block that owns the placeholders. It is in no region.
    placeholder_block: Option<Block>,
}

#[derive(Clone, Copy)]
struct Binding {
    first: u32,
    count: u32,
    span: Span,
    /// How many regions were open at its definition; `None` once the innermost of them has ended.
    depth: Option<NonZeroU32>,
}

struct RegionScope {
    first_definition: usize,
    outer_visible_from: u32,
    start: u32,
    /// Where the label of its latest block stands.
    last_label: u32,
    blocks: FxHashMap<Name, BlockLabel>,
}

struct BlockLabel {
    block: Block,
    /// The definition or, until there is one, the first use.
    span: Span,
    is_defined: bool,
}

impl Scopes {
    fn innermost(&mut self) -> &mut RegionScope {
        self.regions.last_mut().expect("ops are read inside a region")
    }

    /// Takes the forward reference that a new definition resolves. One from outside a region that hides outer names stays.
    fn take_forward(&mut self, name: Name, number: u32) -> Option<(Value, Span)> {
        let (_, first_use) = self.forward.get(&(name, number))?;
        let hiding = self.visible_from.checked_sub(1).map(|position| &self.regions[position as usize]);
        hiding.is_none_or(|region| first_use.start >= region.start).then(|| self.forward.remove(&(name, number)))?
    }

    fn visible(&self, name: Name) -> Option<Binding> {
        self.bindings[name].filter(|binding| binding.depth.is_some_and(|depth| depth.get() >= self.visible_from))
    }
}

impl Parser<'_> {
    /// Whether an operand that may be left out is next. The results of an op that starts a line are none.
    #[inline]
    pub fn at_operand(&mut self) -> bool {
        self.at_kind(TokenKind::Value) && !(self.starts_line() && self.looks_ahead_to_op())
    }

    #[cold]
    fn looks_ahead_to_op(&mut self) -> bool {
        self.templates.looked_past = Some(self.token.start);
        self.op_name_after_results(self.token).is_some()
    }

    /// A use of a value.
    #[inline]
    pub fn operand(&mut self) -> Result<Operand> {
        let operand = self.value_name()?;
        if self.at_kind(TokenKind::Hash) { self.numbered(operand) } else { Ok(operand) }
    }

    #[inline(never)]
    fn numbered(&mut self, Operand { name, span, .. }: Operand) -> Result<Operand> {
        let number = self.token.text[1..].parse().map_err(|_| self.expected("a result number such as `#0`"))?;
        Ok(Operand { name, number, span: Span { end: self.advance().span().end, ..span } })
    }

    /// The name in a definition of a value.
    #[inline]
    pub fn value_name(&mut self) -> Result<Operand> {
        let span = self.here();
        match self.at_kind(TokenKind::Value) {
            true => Ok(Operand { name: self.name_after_sigil(), number: 0, span }),
            false => Err(self.expected("a value such as `%x`")),
        }
    }

    #[inline(never)]
    fn name_after_sigil(&mut self) -> Name {
        let name = self.ir.name(&self.token.text[1..]);
        self.advance();
        name
    }

    /// The value that `operand` names, which must have type `ty`.
    #[inline]
    pub fn resolve(&mut self, operand: Operand, ty: Type) -> Result<Value> {
        let binding = self.scopes.visible(operand.name).filter(|binding| operand.number < binding.count);
        match binding.map(|binding| self.scopes.bound[(binding.first + operand.number) as usize]) {
            Some(value) if self.ir.type_of(value) == ty => Ok(value),
            _ => self.resolve_unusual(operand, ty),
        }
    }

    /// A use that comes before its definition, is captured, or is wrong.
    #[cold]
    fn resolve_unusual(&mut self, operand: Operand, ty: Type) -> Result<Value> {
        let whole = self.scopes.visible(operand.name).is_some_and(|binding| operand.number < binding.count);
        let captured = (!whole && operand.number > 0)
            .then(|| self.as_one_name(operand))
            .filter(|it| self.scopes.visible(it.name).is_some());
        let operand = captured.unwrap_or(operand);
        let (value, earlier, verb) = match self.scopes.visible(operand.name) {
            Some(binding) if operand.number >= binding.count => return Err(self.no_such_result(operand, binding)),
            Some(binding) => (self.scopes.bound[(binding.first + operand.number) as usize], binding.span, "defined"),
            None => {
                let (value, first_use) = self.placeholder(operand, ty);
                (value, first_use, "first used")
            }
        };
        let actual = self.ir.type_of(value);
        if !self.agree(value, ty) {
            let mismatch = error!("`{}` is used as {}, but its type is {}", self.spelling(operand.span), ty, actual);
            return Err(mismatch.at(operand.span).note(earlier, msg!("{} here", verb)));
        }
        Ok(value)
    }

    /// Whether `value` may be used as `ty`. If its own type is not known yet, that is what it gets.
    fn agree(&mut self, value: Value, ty: Type) -> bool {
        let actual = self.ir.type_of(value);
        if self.ir.is_unknown_type(actual) && !self.ir.is_unknown_type(ty) {
            self.ir.set_type(value, ty);
        }
        actual == ty || self.ir.is_unknown_type(actual) || self.ir.is_unknown_type(ty)
    }

    /// The value that `operand` names, if it is defined by now.
    pub(super) fn visible_value(&self, operand: Operand) -> Option<Value> {
        let binding = self.scopes.visible(operand.name).filter(|binding| operand.number < binding.count)?;
        Some(self.scopes.bound[(binding.first + operand.number) as usize])
    }

    /// The value that `operand` names, where nothing says which type it has.
    pub(super) fn value_of_any_type(&mut self, operand: Operand) -> Result<Value> {
        self.resolve_unusual(operand, self.ir.new_unknown_type())
    }

    /// Lets the regions that open from now on reuse the names that are visible. Gives what `end_shadowing` takes.
    pub(super) fn allow_shadowing(&mut self) -> u32 {
        std::mem::replace(&mut self.scopes.shadowable_below, self.scopes.regions.len() as u32 + 1)
    }

    pub(super) fn end_shadowing(&mut self, outer: u32) {
        self.scopes.shadowable_below = outer;
    }

    /// A region that captures `%r#1` has an argument of that very name.
    #[cold]
    fn as_one_name(&self, operand: Operand) -> Operand {
        let name = self.ir.name(&format!("{}#{}", self.ir.text(operand.name), operand.number));
        Operand { name, number: 0, ..operand }
    }

    #[inline(always)]
    pub(super) fn define(&mut self, given: Operand, values: &[Value]) -> Result {
        let name = if given.number == 0 { given } else { self.as_one_name(given) };
        if let Some(earlier) = self.scopes.visible(name.name)
            && earlier.depth.is_some_and(|depth| depth.get() >= self.scopes.shadowable_below)
        {
            return Err(self.defined_twice(name.span, earlier.span));
        }
        values.iter().for_each(|&value| self.ir.set_value_name(value, given.name));
        if !self.scopes.forward.is_empty() {
            self.serve_earlier_uses(name, values)?;
        }
        if !self.scopes.doubtful.is_empty() {
            self.refuse_doubt(name)?;
        }
        self.bind(name.name, name.span, values);
        Ok(())
    }

    /// Notes that `name` has been taken for an argument only because no value had that name yet.
    pub(super) fn note_doubt(&mut self, name: Operand) {
        self.scopes.doubtful.insert(name.name, name.span);
    }

    /// Among several blocks, a value may be defined further down than an op that uses it. If that op is kept as written
    /// and has a region, nothing tells such a use from the declaration of an argument.
    #[cold]
    fn refuse_doubt(&mut self, name: Operand) -> Result {
        let (earlier, region) = (self.scopes.doubtful.get(&name.name).copied(), self.scopes.innermost());
        let Some(earlier) = earlier.filter(|it| (region.start..region.last_label).contains(&it.start)) else {
            return Ok(());
        };
        let doubt = error!("this op's syntax is not known, so it may declare `{}` or use it", self.spelling(earlier));
        let help = msg!(
            "move the block of the definition above this one, rename one of the two, or give the op's generic form"
        );
        Err(doubt.at(earlier).note(name.span, msg!("a later block defines that name")).help(help))
    }

    #[cold]
    fn serve_earlier_uses(&mut self, name: Operand, values: &[Value]) -> Result {
        for (&value, number) in values.iter().zip(0..) {
            let Some((placeholder, first_use)) = self.scopes.take_forward(name.name, number) else { continue };
            let (used, actual) = (self.ir.type_of(placeholder), self.ir.type_of(value));
            if !self.agree(value, used) {
                let mismatch = error!("`{}` is used as {}, but its type is {}", self.spelling(first_use), used, actual);
                return Err(mismatch.at(first_use).note(name.span, msg!("defined here")));
            }
            self.ir.replace_all_uses(placeholder, value);
        }
        Ok(())
    }

    #[cold]
    fn defined_twice(&self, again: Span, first: Span) -> Diagnostic {
        error!("`{}` is defined twice", self.spelling(again)).at(again).note(first, msg!("first defined here"))
    }

    /// Lets `name` stand for `values` until the region ends.
    #[inline(always)]
    pub(super) fn bind(&mut self, name: Name, span: Span, values: &[Value]) {
        let scopes = &mut self.scopes;
        let (first, count) = (scopes.bound.len() as u32, values.len() as u32);
        let binding = Binding { first, count, span, depth: NonZeroU32::new(scopes.regions.len() as u32) };
        let hidden = scopes.bindings[name].replace(binding).filter(|outer| outer.depth.is_some());
        scopes.definitions.push((name, hidden));
        values.iter().for_each(|&value| scopes.bound.push(value));
    }

    /// A use of a block.
    pub fn successor(&mut self) -> Result<Block> {
        Ok(self.block_label()?.block)
    }

    /// The label that starts a block.
    pub(super) fn define_block(&mut self) -> Result<Block> {
        let span = self.here();
        self.scopes.innermost().last_label = span.start;
        let label = self.block_label()?;
        let earlier = std::mem::replace(label, BlockLabel { span, is_defined: true, ..*label });
        if earlier.is_defined { Err(self.defined_twice(span, earlier.span)) } else { Ok(earlier.block) }
    }

    pub(super) fn open_regions(&self) -> usize {
        self.scopes.regions.len()
    }

    pub(super) fn open_scope(&mut self, hides_outer_names: bool, start: u32) {
        let Scopes { regions, definitions, visible_from, .. } = &mut self.scopes;
        regions.push(RegionScope {
            first_definition: definitions.len(),
            outer_visible_from: *visible_from,
            start,
            last_label: 0,
            blocks: FxHashMap::default(),
        });
        if hides_outer_names {
            *visible_from = regions.len() as u32;
        }
    }

    /// Ends a region. Forward references inside an isolated region can no longer be resolved, and are reported now.
    pub(super) fn close_scope(&mut self, is_isolated: bool) -> Result {
        let scope = self.scopes.regions.pop().expect("a scope was opened");
        self.scopes.visible_from = scope.outer_visible_from;
        let missing_blocks = scope.blocks.values().filter(|label| !label.is_defined && !self.is_lenient());
        if let Some(span) = missing_blocks.map(|label| label.span).min_by_key(|span| span.start) {
            let defined = scope.blocks.values().filter(|label| label.is_defined).map(|label| self.spelling(label.span));
            let missing = error!("there is no block `{}` in this region", self.spelling(span));
            return Err(missing.at(span).help(suggest(self.spelling(span), defined)));
        }
        if is_isolated && !self.is_lenient() {
            let missing_values =
                self.scopes.forward.iter().map(|(&(name, number), &(_, span))| Operand { name, number, span });
            if let Some(operand) =
                missing_values.filter(|it| it.span.start >= scope.start).min_by_key(|it| it.span.start)
            {
                return Err(self.undefined(operand, &scope));
            }
        }
        for (name, hidden) in self.scopes.definitions.drain(scope.first_definition..) {
            let binding = &mut self.scopes.bindings[name];
            *binding = hidden.or(binding.map(|ended| Binding { depth: None, ..ended }));
        }
        Ok(())
    }

    fn block_label(&mut self) -> Result<&mut BlockLabel> {
        let token = self.expect_kind(TokenKind::Block, "a block such as `^bb1`")?;
        let name = self.ir.name(&token.text[1..]);
        Ok(self.scopes.innermost().blocks.entry(name).or_insert_with(|| {
            let block = self.ir.new_block();
            self.ir.set_block_name(block, name);
            BlockLabel { block, span: token.span(), is_defined: false }
        }))
    }

    fn placeholder(&mut self, operand: Operand, ty: Type) -> (Value, Span) {
        let placeholder_block = *self.scopes.placeholder_block.get_or_insert_with(|| self.ir.new_block());
        let entry = self.scopes.forward.entry((operand.name, operand.number));
        *entry.or_insert_with(|| (self.ir.add_arg(placeholder_block, ty, operand.span.into()), operand.span))
    }

    fn no_such_result(&self, operand: Operand, binding: Binding) -> Diagnostic {
        let values = counted(binding.count as usize, "value");
        let missing = error!("there is no `{}`: the name stands for {}", self.spelling(operand.span), values);
        missing.at(operand.span).note(binding.span, msg!("defined here"))
    }

    fn undefined(&self, operand: Operand, scope: &RegionScope) -> Diagnostic {
        let written = self.spelling(operand.span);
        let undefined = error!("`{}` is not defined here", written).at(operand.span);
        match self.scopes.bindings[operand.name].filter(|binding| binding.span.start >= scope.start) {
            Some(binding) if operand.number >= binding.count => self.no_such_result(operand, binding),
            Some(binding) => {
                undefined.note(binding.span, msg!("this definition is visible only inside its own region"))
            }
            None => {
                let names = self.scopes.bound.iter().rev().filter_map(|&value| self.ir.value_name(value));
                let nearby =
                    names.filter_map(|name| self.scopes.bindings[name]).take_while(|it| it.span.start >= scope.start);
                undefined.help(suggest(written, nearby.map(|binding| self.spelling(binding.span))))
            }
        }
    }

    pub(super) fn spelling(&self, span: Span) -> &str {
        &self.text[span.start as usize..span.end as usize]
    }
}
