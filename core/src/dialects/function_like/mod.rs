//! What the functions of every dialect share, starting with their signature.

mod rules;
mod syntax;

pub(super) use rules::verify as verify_function;
pub use rules::{resolve_function, verify_call, verify_call_types, verify_return};
pub(super) use syntax::{parse_input, parse_results, print_results, print_signature, print_slots};

use crate::dialects::constraints::FUNCTION;
use crate::ir::{Arity, Attr, AttrConstraint, FunctionType, Ir, Op, OpDef, Trait, Type, attr_constraint, list};

pub const ARG_ATTRS: &str = "arg_attrs";
pub const RESULT_ATTRS: &str = "res_attrs";

const FUNCTION_TYPE: AttrConstraint = attr_constraint!("a function type", TypeAttrOf(list![FUNCTION]));

const DICTIONARIES: AttrConstraint = attr_constraint!("an array of dictionaries", ArrayOf(list![Dictionary]));

/// The record of a function whose `function_type` is of its own dialect. It gives the builtin type that says the same.
pub struct BuiltinSignature(pub fn(&Ir, Type) -> Option<Type>);

impl OpDef {
    /// Makes the op a function: a symbol with a signature, and a body unless it is only declared.
    pub fn function_like(&mut self) -> &mut Self {
        self.prop("sym_name", AttrConstraint::SymbolName)
            .prop("function_type", FUNCTION_TYPE)
            .signature_attrs()
            .region("body", Arity::Many)
            .traits(&[Trait::IsolatedFromAbove, Trait::Symbol, Trait::AutomaticAllocationScope])
            .callable()
            .syntax(syntax::parse, syntax::print)
            .verify(rules::verify)
    }

    /// Gives a function or a call a dictionary for each argument and each result.
    pub fn signature_attrs(&mut self) -> &mut Self {
        self.optional_prop(ARG_ATTRS, DICTIONARIES).optional_prop(RESULT_ATTRS, DICTIONARIES)
    }
}

impl Ir {
    /// The type of `op`, if it is a function.
    pub fn function_type_of(&self, op: Op) -> Option<&FunctionType> {
        let ty = self.type_prop(op, "function_type")?;
        self.as_function(ty).or_else(|| self.as_function(self.record::<BuiltinSignature>(op)?.0(self, ty)?))
    }

    /// The signature of a verified function.
    pub fn signature(&self, function: Op) -> &FunctionType {
        self.function_type_of(function).expect("a verified function has a function type")
    }

    /// The dictionary of one argument or result. `prop` is [`ARG_ATTRS`] or [`RESULT_ATTRS`].
    pub fn signature_attrs(&self, op: Op, prop: &str, position: usize) -> Attr {
        let all = self.prop(op, prop).and_then(|all| self.as_array(all));
        all.and_then(|all| all.get(position).copied()).unwrap_or(Attr::EMPTY_DICT)
    }

    /// The property that holds these dictionaries, which is left out if all are empty.
    pub fn signature_attrs_prop(&self, dictionaries: Vec<Attr>) -> Option<Attr> {
        dictionaries.iter().any(|&one| one != Attr::EMPTY_DICT).then(|| self.array_attr(dictionaries))
    }
}
