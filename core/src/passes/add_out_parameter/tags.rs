//! The `hacc` attributes that say which arguments are inputs and which are outputs.

use rustc_hash::FxHashMap;

use crate::dialects::function_like::ARG_ATTRS;
use crate::ir::{Attr, AttrKind, Ir, Op, Opaque, Type, counted, msg};
use crate::rewrite::Rewriter;

const ROLES: [&str; 2] = ["input", "output"];

/// What is done about arguments that already have tags.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tags {
    Overwrite,
    /// An output stays one, and so does an argument with any other role, such as a workspace.
    KeepRoles,
}

pub(super) struct Tagger {
    pub(super) mode: Tags,
    /// By a function's `arg_attrs` and how many inputs and arguments it has, since most have the same as another.
    known: FxHashMap<(Option<Attr>, usize, usize), Tagged>,
}

#[derive(Clone, Copy)]
struct Tagged {
    arg_attrs: Option<Attr>,
    /// How many inputs, and how many outputs.
    counts: [usize; 2],
}

impl Tagger {
    pub(super) fn new(mode: Tags) -> Tagger {
        Tagger { mode, known: FxHashMap::default() }
    }

    /// Tags the first `inputs` arguments as inputs and the rest as outputs. Returns whether that changed anything.
    pub(super) fn tag(&mut self, rw: &mut Rewriter, function: Op, inputs: usize) -> bool {
        let old = rw.prop(function, ARG_ATTRS);
        let known = self.known.entry((old, inputs, rw.signature(function).inputs.len()));
        let Tagged { arg_attrs, counts } = *known.or_insert_with(|| tagged(rw, function, inputs, self.mode));
        if arg_attrs.is_none() || arg_attrs == old {
            return false;
        }
        rw.set_prop(function, ARG_ATTRS, arg_attrs);
        rw.step("Tag the arguments", |_| {
            let (inputs, outputs) = (counted(counts[0], "input"), counted(counts[1], "output"));
            msg!(
                "`hacc.arg_type` tells whoever launches the kernel which argument is which: {} and {}.",
                inputs,
                outputs
            )
        });
        true
    }
}

fn tagged(ir: &Ir, function: Op, inputs: usize, mode: Tags) -> Tagged {
    let mut counts = [0, 0];
    let dictionaries = (0..ir.signature(function).inputs.len()).map(|position| {
        let mut attrs = ir.signature_attrs(function, ARG_ATTRS, position);
        let own_role = ir.lookup(attrs, "hacc.arg_type").filter(|_| mode == Tags::KeepRoles && position < inputs);
        let role = own_role.unwrap_or_else(|| hacc_attr(ir, "arg_type", ROLES[usize::from(position >= inputs)]));
        attrs = ir.with_entry(attrs, "hacc.arg_type", Some(role));
        for (name, count) in ROLES.into_iter().zip(&mut counts) {
            // Another role is counted only where it was, as `input_and_output` is among both.
            let index = format!("{name}_idx");
            let is_other = ROLES.iter().all(|&known| role != hacc_attr(ir, "arg_type", known));
            if role == hacc_attr(ir, "arg_type", name)
                || is_other && ir.lookup(attrs, &format!("hacc.{index}")).is_some()
            {
                attrs = with_tag(ir, attrs, &index, &count.to_string());
                *count += 1;
            }
        }
        attrs
    });
    Tagged { arg_attrs: ir.signature_attrs_prop(dictionaries.collect()), counts }
}

pub fn is_output(ir: &Ir, function: Op, position: usize) -> bool {
    let role = ir.lookup(ir.signature_attrs(function, ARG_ATTRS, position), "hacc.arg_type");
    role.is_some_and(|role| role == hacc_attr(ir, "arg_type", "output"))
}

fn with_tag(ir: &Ir, dictionary: Attr, name: &str, value: &str) -> Attr {
    ir.with_entry(dictionary, &format!("hacc.{name}"), Some(hacc_attr(ir, name, value)))
}

/// `#hacc.name<value>`.
fn hacc_attr(ir: &Ir, name: &str, value: &str) -> Attr {
    let opaque = Opaque { dialect: ir.name("hacc"), text: format!("{name}<{value}>"), embedded: Vec::new() };
    ir.make_attr(AttrKind::Opaque(opaque, Type::NONE))
}
