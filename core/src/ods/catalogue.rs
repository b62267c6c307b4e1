//! What the files define, by the names that C++ gives it. Predicates, parameters and traits refer to things so.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cpp::{Class, Classes, Expression, Names};
use super::left_out::LeftOut;
use super::parametric::ParametricPlan;
use crate::ir::{EnumDef, Registry, Result, Shared, Span, ensure, limits};
use crate::syntax::{FileOrigin, Sources};
use crate::tablegen::{Def, RecordId, Records};

pub struct Loader<'a> {
    pub sources: &'a Sources,
    /// The dialects that were there before.
    pub registry: &'a Registry,
    pub classes: Classes,
    pub enums: Names<Enum>,
    /// The name of each op, and whether it is a terminator.
    pub ops: Names<(String, bool)>,
    /// The types and attributes whose syntax is known.
    pub parametrics: Vec<ParametricPlan>,
    pub defined_ops: FxHashMap<String, Span>,
    pub left_out: LeftOut,
    /// The C++ of each predicate of the file at hand, and what has been read of those.
    pub predicate_texts: FxHashMap<RecordId, Rc<str>>,
    pub predicates: FxHashMap<RecordId, Arc<Expression>>,
    work: usize,
}

#[derive(Clone)]
pub struct Enum {
    /// `None` if a case does not fit in 32 bits.
    pub def: Option<Shared<EnumDef>>,
    /// Each case as C++ names it, with its keyword.
    pub symbols: Vec<(String, String)>,
}

impl<'a> Loader<'a> {
    pub fn new(sources: &'a Sources, registry: &'a Registry) -> Loader<'a> {
        let mut ops = Names::default();
        for (class, name) in [("ModuleOp", "builtin.module"), ("func::FuncOp", "func.func")] {
            ops.add(class, (name.to_owned(), false));
        }
        Loader {
            sources,
            registry,
            classes: Classes::default(),
            enums: Names::default(),
            ops,
            parametrics: Vec::new(),
            defined_ops: FxHashMap::default(),
            left_out: LeftOut::default(),
            predicate_texts: FxHashMap::default(),
            predicates: FxHashMap::default(),
            work: 0,
        }
    }

    /// Counts work, in bytes of C++ that are made or read.
    pub fn spend(&mut self, bytes: usize) -> Result {
        self.work = self.work.saturating_add(bytes);
        ensure!(
            self.work <= limits::ODS_BYTES,
            "the definitions take more than {} MiB when they are written out, which is the limit",
            limits::ODS_BYTES >> 20
        );
        Ok(())
    }

    /// The ids of records mean nothing in another file.
    pub fn forget_records(&mut self) {
        self.predicate_texts.clear();
        self.predicates.clear();
    }

    /// Whether a mistake in `def` is the user's to mend, and so an error.
    pub fn is_given(&self, def: Def) -> bool {
        self.sources.origin(def.span()) == Some(FileOrigin::Given)
    }

    pub fn name_things(&mut self, records: &Records) {
        let named = |def: Def, mnemonic| Class::Named { dialect: dialect_name(def), mnemonic };
        // A type that only C++ defines is known by the one test that its predicate makes.
        for def in records.deriving("DialectType").into_iter().filter(|def| !def.is("TypeDef")) {
            let text = def.def("predicate").map(|predicate| predicate.text("predExpr")).unwrap_or_default();
            let class = text.split_once("isa<").and_then(|(_, rest)| rest.strip_suffix(">($_self))"));
            class.inspect(|class| self.classes.names.add(class, named(def, String::new())));
        }
        for def in records.deriving("AttrOrTypeDef") {
            self.classes.names.add(&def.text("cppType"), named(def, def.text("mnemonic")));
            def.get("parameters").labels().iter().flatten().for_each(|name| self.classes.add_parameter(name));
        }
        let inline_enums = records.deriving("EnumAttr").into_iter().filter_map(|def| def.def("enum"));
        for def in inline_enums.chain(records.deriving("EnumInfo")) {
            self.enums.add(&def.text("cppType"), Enum::of(def));
        }
        for def in records.deriving("Op") {
            // The class of `Toy_AddOp` is `AddOp`.
            let name = def.name();
            let class = format!("{}::{}", def.text("cppNamespace"), name.split_once('_').map_or(&*name, |it| it.1));
            let is_terminator = super::traits::traits_of(def).iter().any(|(name, _)| name == "IsTerminator");
            self.ops.add(&class, (op_name(def), is_terminator));
        }
    }
}

impl Enum {
    pub fn of(def: Def) -> Enum {
        let (cases, is_bit_enum) = (def.defs("enumerants"), def.is("BitEnumBase"));
        let symbols = cases.iter().map(|case| (case.text("symbol"), case.text("str"))).collect();
        let values =
            cases.iter().map(|case| Some((case.text("str"), u32::try_from(case.get("value").as_int()?).ok()?)));
        let separator = def.get("separator").as_str().filter(|_| is_bit_enum).map(str::to_owned);
        let def = values.collect::<Option<Vec<_>>>().filter(|cases| !cases.is_empty()).map(|mut cases| {
            if def.flag("printBitEnumPrimaryGroups") {
                cases.sort_by_key(|case| case.1.count_ones() == 1);
            }
            EnumDef::owned(String::new(), separator, cases)
        });
        Enum { def, symbols }
    }

    /// The value in `def` of C++ such as `ns::Flags::a | ns::Flags::b`.
    pub fn value(&self, def: &EnumDef, text: &str) -> Option<u32> {
        text.split('|').try_fold(0, |flags, path| {
            let case = self.symbols.iter().find(|case| case.0 == super::cpp::simple_name(path))?;
            Some(flags | def.value(&case.1)?)
        })
    }
}

/// The name of the dialect of a type or an attribute.
pub fn dialect_name(def: Def) -> String {
    def.def("dialect").map(|dialect| dialect.text("name")).unwrap_or_default()
}

pub fn op_name(def: Def) -> String {
    format!("{}.{}", def.def("opDialect").map(|dialect| dialect.text("name")).unwrap_or_default(), def.text("opName"))
}
