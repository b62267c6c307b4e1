//! The symbols of the module that is being lowered: who names them, and the functions and strings that patterns add.

use rustc_hash::FxHashMap;

use super::Lowering;
use crate::dialects::func;
use crate::dialects::llvm::{self, LINKAGE, array_type, pointer_type};
use crate::ir::{Attr, AttrKind, Ir, Name, Op, OpSpec, Trait, Type, Value};
use crate::rewrite::{Attempt, Cursor, require};

/// The ops that must be converted together with the symbol that they name, each with the property that names it.
const USERS: [(&str, &str); 3] = [(func::CALL, "callee"), (func::CONSTANT, "value"), ("memref.get_global", "name")];

/// What one run knows of each symbol table. Each part is found when a pattern first asks for it.
#[derive(Default)]
struct SymbolTables {
    symbols: FxHashMap<Op, FxHashMap<Name, Op>>,
    users: FxHashMap<Op, FxHashMap<Name, Vec<Op>>>,
    /// For each stem, the number to try next.
    suffixes: FxHashMap<Name, usize>,
}

/// A function of the C library or of the runner, which the module declares once it is called.
pub(super) struct RuntimeFunction {
    name: Name,
    table: Op,
    inputs: Vec<Type>,
    result: Option<Type>,
}

fn users_by_symbol(ir: &Ir, table: Op) -> FxHashMap<Name, Vec<Op>> {
    let (mut users, kinds) = (FxHashMap::<Name, Vec<Op>>::default(), USERS.map(|(name, _)| ir.name(name)));
    for user in ir.find_all_that(table, |op| kinds.contains(&ir.op_kind(op))) {
        let name = symbol_named_by(ir, user).and_then(|reference| ir.as_flat_symbol(reference));
        if let Some(name) = name.filter(|_| ir.enclosing(user, Trait::SymbolTable) == Some(table)) {
            users.entry(ir.name(name)).or_default().push(user);
        }
    }
    users
}

/// The reference in a call, a `func.constant` or a `memref.get_global`.
pub(super) fn symbol_named_by(ir: &Ir, user: Op) -> Option<Attr> {
    ir.prop(user, USERS.iter().find(|(name, _)| ir.is(user, name))?.1)
}

impl Lowering<'_, '_> {
    pub(super) fn symbol_table_of(&self, op: Op) -> Op {
        self.enclosing(op, Trait::SymbolTable).unwrap_or(self.root())
    }

    pub(super) fn symbol_reference(&self, name: &str) -> Attr {
        self.make_attr(AttrKind::SymbolRef(vec![self.name(name)]))
    }

    fn symbols_in(&mut self, table: Op) -> &mut FxHashMap<Name, Op> {
        let (tables, ir) = self.conversion_state::<SymbolTables>();
        let named = |op| Some((ir.name(ir.symbol_name(op)?), op));
        tables.symbols.entry(table).or_insert_with(|| ir.children(table).filter_map(named).collect())
    }

    /// The op directly in `table` that is called `name`.
    pub(super) fn lookup_symbol(&mut self, table: Op, name: &str) -> Option<Op> {
        let name = self.name(name);
        self.symbols_in(table).get(&name).copied()
    }

    /// Notes a function or a global that a pattern has made.
    pub(super) fn note_symbol(&mut self, symbol: Op) {
        let (table, name) = (self.symbol_table_of(symbol), self.name(self.symbol_name(symbol).unwrap_or_default()));
        self.symbols_in(table).insert(name, symbol);
    }

    fn users_in(&mut self, table: Op, name: Name) -> &mut Vec<Op> {
        let (tables, ir) = self.conversion_state::<SymbolTables>();
        tables.users.entry(table).or_insert_with(|| users_by_symbol(ir, table)).entry(name).or_default()
    }

    /// The calls, constants and `memref.get_global`s that name `symbol`.
    pub(super) fn users_of_symbol(&mut self, symbol: Op) -> Vec<Op> {
        let (table, name) = (self.symbol_table_of(symbol), self.name(self.symbol_name(symbol).unwrap_or_default()));
        let mut users = self.users_in(table, name).clone();
        users.retain(|&user| !self.is_erased(user));
        users
    }

    /// The function called `name`, for calls in the place of `user`. This changes nothing, and declines if the module
    /// has something else by that name.
    pub(super) fn runtime_function(
        &mut self,
        user: Op,
        name: &str,
        inputs: &[Type],
        result: Option<Type>,
    ) -> Attempt<RuntimeFunction> {
        let table = self.symbol_table_of(user);
        if let Some(existing) = self.lookup_symbol(table, name) {
            let is_function = self.is(existing, llvm::FUNC) || self.is(existing, func::FUNC);
            let signature = self.function_type_of(existing).filter(|_| is_function);
            let fits = signature.is_some_and(|it| it.inputs == inputs && it.results == result.as_slice());
            require!(fits, "it needs the library's `{}`, but the module has something else by that name", name);
        }
        Ok(RuntimeFunction { name: self.name(name), table, inputs: inputs.to_vec(), result })
    }

    /// Calls `function` at the cursor, and declares it if this is the first call.
    pub(super) fn call_runtime(&mut self, function: &RuntimeFunction, arguments: &[Value]) -> Op {
        let name = self.text(function.name).to_owned();
        let callee = self.lookup_symbol(function.table, &name).unwrap_or_else(|| {
            let ty = llvm::function_type(self, &function.inputs, function.result, false);
            let spec = OpSpec::new(llvm::FUNC).prop("function_type", self.type_attr(ty));
            self.declare(function.table, &name, spec)
        });
        let reference = self.symbol_reference(&name);
        if self.is(callee, llvm::FUNC) {
            return self.insert(llvm::call(Some(reference), arguments, function.result));
        }
        // The program has declared it as a `func.func`, which takes this call along when it is converted.
        self.users_in(function.table, function.name);
        let call = self.insert(func::call(reference, arguments, function.result.as_slice()));
        self.users_in(function.table, function.name).push(call);
        call
    }

    /// Puts a function or a global without a body at the start of `table`.
    fn declare(&mut self, table: Op, name: &str, spec: OpSpec) -> Op {
        let spec = spec.prop("sym_name", self.string_attr(name)).region(self.new_region());
        let start = Cursor::start_of(self, self.body(table).expect("a symbol table has a block"));
        let symbol = self.at(start, |rewriter| rewriter.insert(spec));
        self.note_symbol(symbol);
        symbol
    }

    /// A pointer to a new constant that holds `text` and a null byte. The constant is named after `stem`.
    pub(super) fn string_constant(&mut self, user: Op, stem: &str, text: &[u8]) -> Value {
        let (table, key) = (self.symbol_table_of(user), self.name(stem));
        let mut name = stem.to_owned();
        while self.lookup_symbol(table, &name).is_some() {
            let suffix = self.conversion_state::<SymbolTables>().0.suffixes.entry(key).or_default();
            name = format!("{stem}_{suffix}");
            *suffix += 1;
        }
        let length = text.len() as i64 + 1;
        let bytes = text.iter().chain(&[0]).map(|&byte| self.int_attr(Type::I8, i64::from(byte)));
        let ty = array_type(self, length, Type::I8);
        let global = OpSpec::new(llvm::GLOBAL)
            .prop("value", self.dense_attr(self.tensor_type(vec![length], Type::I8), bytes))
            .prop("global_type", self.type_attr(ty))
            .prop("constant", Attr::UNIT)
            .prop("linkage", self.linkage("private"));
        self.declare(table, &name, global);
        let address = self.address_of(self.symbol_reference(&name), pointer_type(self, 0));
        self.gep(address, ty, &[llvm::GepIndex::Static(0)])
    }

    pub(super) fn address_of(&mut self, symbol: Attr, pointer: Type) -> Value {
        self.insert_value(OpSpec::new("llvm.mlir.addressof").prop("global_name", symbol).result(pointer))
    }

    pub(super) fn linkage(&self, keyword: &str) -> Attr {
        self.enum_attr(&LINKAGE, LINKAGE.value(keyword).expect("there is such a linkage"))
    }

    /// Turns to `user`, which the pattern for a symbol takes along, without making it the subject of the step.
    pub(super) fn turn_to(&mut self, user: Op) {
        (self.cursor, self.loc) = (Cursor::Before(user), self.loc(user));
    }
}
