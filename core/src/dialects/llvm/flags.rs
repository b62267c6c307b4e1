//! The flags and keywords of llvm ops.

use crate::dialects::arith;
use crate::exec::scalar::{Flags, Mode, Round};
use crate::ir::{Attr, AttrConstraint, Dialect, EnumDef, Ir, Op, OpDef, OpSpec, Presence, Type};
use crate::syntax::{Parser, Printer};

pub static FAST_MATH: EnumDef = EnumDef::flags(
    "llvm.fastmath",
    ", ",
    &[
        ("none", 0),
        ("fast", 127),
        ("nnan", 1),
        ("ninf", 2),
        ("nsz", 4),
        ("arcp", 8),
        ("contract", 16),
        ("afn", 32),
        ("reassoc", 64),
    ],
);

/// Its values are those of arith's.
pub static OVERFLOW: EnumDef = EnumDef::flags("llvm.overflow", ", ", &[("none", 0), ("nsw", 1), ("nuw", 2)]);

/// The flags of `llvm.getelementptr`.
pub const IN_BOUNDS: u32 = 3;
pub const NO_UNSIGNED_WRAP: u32 = 4;
pub(super) static NO_WRAP: EnumDef = EnumDef::flags(
    "llvm.gep_no_wrap",
    "|",
    &[("none", 0), ("inbounds", IN_BOUNDS), ("inbounds_flag", 1), ("nusw", 2), ("nuw", NO_UNSIGNED_WRAP)],
);

#[rustfmt::skip]
pub static LINKAGE: EnumDef = EnumDef::new("llvm.linkage", &[
    ("external", 0), ("available_externally", 1), ("linkonce", 2), ("linkonce_odr", 3), ("weak", 4), ("weak_odr", 5),
    ("appending", 6), ("internal", 7), ("private", 8), ("extern_weak", 9), ("common", 10),
]);

#[rustfmt::skip]
pub(super) static CALLING_CONVENTION: EnumDef = EnumDef::new("llvm.cconv", &[
    ("ccc", 0), ("fastcc", 8), ("coldcc", 9), ("cc_10", 10), ("cc_11", 11), ("anyregcc", 13), ("preserve_mostcc", 14),
    ("preserve_allcc", 15), ("swiftcc", 16), ("cxx_fast_tlscc", 17), ("tailcc", 18), ("cfguard_checkcc", 19),
    ("swifttailcc", 20), ("x86_stdcallcc", 64), ("x86_fastcallcc", 65), ("arm_apcscc", 66), ("arm_aapcscc", 67),
    ("arm_aapcs_vfpcc", 68), ("msp430_intrcc", 69), ("x86_thiscallcc", 70), ("ptx_kernelcc", 71), ("ptx_devicecc", 72),
    ("spir_funccc", 75), ("spir_kernelcc", 76), ("intel_ocl_bicc", 77), ("x86_64_sysvcc", 78), ("win64cc", 79),
    ("x86_vectorcallcc", 80), ("hhvmcc", 81), ("hhvm_ccc", 82), ("x86_intrcc", 83), ("avr_intrcc", 84),
    ("avr_builtincc", 86), ("amdgpu_vscc", 87), ("amdgpu_gscc", 88), ("amdgpu_cscc", 90), ("amdgpu_kernelcc", 91),
    ("x86_regcallcc", 92), ("amdgpu_hscc", 93), ("msp430_builtincc", 94), ("amdgpu_lscc", 95), ("amdgpu_escc", 96),
    ("aarch64_vectorcallcc", 97), ("aarch64_sve_vectorcallcc", 98), ("wasm_emscripten_invokecc", 99),
    ("amdgpu_gfxcc", 100), ("m68k_intrcc", 101),
]);

pub(super) static TAIL_CALL: EnumDef =
    EnumDef::new("llvm.tailcallkind", &[("none", 0), ("tail", 1), ("musttail", 2), ("notail", 3)]);
pub(super) static VISIBILITY: EnumDef =
    EnumDef::new("llvm.visibility", &[("default", 0), ("hidden", 1), ("protected", 2)]);
pub(super) static UNNAMED_ADDRESS: EnumDef =
    EnumDef::new("llvm.unnamed_addr", &[("named_addr", 0), ("local_unnamed_addr", 1), ("unnamed_addr", 2)]);

#[rustfmt::skip]
pub static ORDERING: EnumDef = EnumDef::new("llvm.atomic_ordering", &[
    ("not_atomic", 0), ("unordered", 1), ("monotonic", 2), ("acquire", 4), ("release", 5), ("acq_rel", 6), ("seq_cst", 7),
]);

#[rustfmt::skip]
pub static ATOMIC_OPERATION: EnumDef = EnumDef::new("llvm.atomic_bin_op", &[
    ("xchg", 0), ("add", 1), ("sub", 2), ("_and", 3), ("nand", 4), ("_or", 5), ("_xor", 6), ("max", 7), ("min", 8),
    ("umax", 9), ("umin", 10), ("fadd", 11), ("fsub", 12), ("fmax", 13), ("fmin", 14), ("uinc_wrap", 15),
    ("udec_wrap", 16), ("usub_cond", 17), ("usub_sat", 18), ("fmaximum", 19), ("fminimum", 20),
]);

pub static ROUNDING: EnumDef = EnumDef::new(
    "llvm.rounding_mode",
    &[("towardzero", 0), ("tonearest", 1), ("upward", 2), ("downward", 3), ("tonearestaway", 4), ("dynamic", 7)],
);

/// In the order of [`ROUNDING`].
const DIRECTIONS: [Round; 5] = [
    Round::TowardZero,
    Round::NearestTiesToEven,
    Round::TowardPositive,
    Round::TowardNegative,
    Round::NearestTiesToAway,
];

pub(super) fn define(d: &mut Dialect) {
    d.enums.extend([&FAST_MATH, &OVERFLOW, &LINKAGE, &CALLING_CONVENTION, &TAIL_CALL].map(Into::into));
}

/// The attribute for arith's fast-math flags, which has `reassoc` as its lowest bit and not as its highest.
pub fn fast_math_attr(ir: &Ir, of_arith: u32) -> Attr {
    ir.enum_attr(&FAST_MATH, of_arith >> 1 | (of_arith & 1) << 6)
}

/// The integer attribute that stands for a keyword of `def`.
pub fn keyword_attr(ir: &Ir, def: &EnumDef, keyword: &str) -> Attr {
    ir.int_attr(Type::I64, i64::from(def.value(keyword).expect("the enum has this keyword")))
}

impl OpDef {
    pub(in crate::dialects) fn llvm_fast_math(&mut self) -> &mut Self {
        self.enum_prop("fastmathFlags", &FAST_MATH)
    }

    /// A property that holds an attribute of an enum, which is its zero unless given.
    pub(super) fn enum_prop(&mut self, name: &str, def: &'static EnumDef) -> &mut Self {
        self.prop_with(name, AttrConstraint::of_enum(def), Presence::with_default(move |ir| ir.enum_attr(def, 0)))
    }

    /// A property that holds a keyword as an integer of type `ty`, which is zero unless given.
    pub(super) fn keyword_prop(&mut self, name: &str, def: &'static EnumDef, ty: Type) -> &mut Self {
        let zero = Presence::with_default(move |ir| ir.int_attr(ty, 0));
        self.prop_with(name, AttrConstraint::keyword_of(def, ty), zero)
    }

    pub(super) fn llvm_overflow_flags(&mut self) -> &mut Self {
        self.keyword_prop("overflowFlags", &OVERFLOW, Type::I32).native_property("overflowFlags")
    }

    /// Properties that may hold anything, and that nothing here looks into.
    pub(super) fn kept_props(&mut self, names: &str) -> &mut Self {
        names.split_whitespace().fold(self, |def, name| def.optional_prop(name, AttrConstraint::Any))
    }

    pub(super) fn unit_props(&mut self, names: &str) -> &mut Self {
        names.split_whitespace().fold(self, |def, name| def.optional_prop(name, AttrConstraint::Unit))
    }
}

/// What LLVM's alias analysis is told of an access.
pub(super) const ALIAS_PROPS: &str = "access_groups alias_scopes noalias_scopes tbaa";

/// A keyword that may stand before the name of a function or a global, and that is left out where its value is zero.
pub(super) struct Prefix {
    pub prop: &'static str,
    pub def: &'static EnumDef,
    /// Whether the property is an attribute of the enum, and not an integer.
    pub is_attribute: bool,
}

pub(super) const LINKAGE_PREFIX: Prefix = Prefix { prop: "linkage", def: &LINKAGE, is_attribute: true };
pub(super) const VISIBILITY_PREFIX: Prefix = Prefix { prop: "visibility_", def: &VISIBILITY, is_attribute: false };
pub(super) const UNNAMED_PREFIX: Prefix = Prefix { prop: "unnamed_addr", def: &UNNAMED_ADDRESS, is_attribute: false };
pub(super) const CONVENTION_PREFIX: Prefix = Prefix { prop: "CConv", def: &CALLING_CONVENTION, is_attribute: true };

impl Prefix {
    pub fn parse(&self, parser: &mut Parser, spec: &mut OpSpec) {
        let given = self.def.value(parser.peek().text).inspect(|_| _ = parser.advance());
        let value = match self.is_attribute {
            true => given.map(|value| parser.ir.enum_attr(self.def, value)),
            false => Some(parser.ir.int_attr(Type::I64, i64::from(given.unwrap_or(0)))),
        };
        spec.props.extend(value.map(|value| (self.prop, value)));
    }

    pub fn value(&self, ir: &Ir, op: Op) -> u32 {
        ir.prop(op, self.prop).and_then(|it| ir.as_enum(it).or_else(|| ir.as_keyword_value(it))).unwrap_or(0)
    }

    pub fn print(&self, printer: &mut Printer, op: Op) {
        if let value @ 1.. = self.value(printer.ir, op) {
            printer.text(" ").text(self.def.keyword(value).unwrap_or_default());
        }
    }
}

/// The properties that select among the formulas of one op.
const SELECTORS: [&str; 7] =
    ["predicate", "bit", "is_int_min_poison", "is_zero_poison", "isDisjoint", "nonNeg", "bin_op"];

pub fn read_mode(ir: &Ir, op: Op) -> Mode {
    let flags = ir.prop(op, "fastmathFlags").and_then(|flags| ir.as_enum(flags)).unwrap_or(0);
    let (fast_math, overflow) = ((flags << 1 | flags >> 6) & 127, ir.int_prop(op, "overflowFlags").unwrap_or(0) as u32);
    let selector = SELECTORS.iter().find_map(|name| ir.prop(op, name));
    Mode {
        predicate: selector.map_or(0, |selector| ir.as_keyword_value(selector).unwrap_or(1)),
        rounding: ir.int_prop(op, "roundingmode").and_then(|mode| DIRECTIONS.get(mode as usize).copied()),
        flags: Flags {
            no_signed_wrap: overflow & arith::NO_SIGNED_WRAP != 0,
            no_unsigned_wrap: overflow & arith::NO_UNSIGNED_WRAP != 0,
            is_exact: ir.prop(op, "isExact").is_some(),
            no_nans: fast_math & arith::NO_NANS != 0,
            no_infinities: fast_math & arith::NO_INFINITIES != 0,
            fast_math,
            latitude: arith::latitude(like_in_arith(ir.op_name(op)), fast_math),
        },
    }
}

/// The op of arith to which fast-math flags allow as much as to the op called `name`.
fn like_in_arith(name: &str) -> &str {
    match name {
        "llvm.fneg" | "llvm.intr.fabs" | "llvm.intr.copysign" | "llvm.intr.maximum" | "llvm.intr.minimum" => {
            "arith.negf"
        }
        "llvm.intr.maxnum" | "llvm.intr.minnum" => "arith.maxnumf",
        "llvm.fadd" | "llvm.fsub" | "llvm.fmul" => "arith.addf",
        "llvm.fdiv" => "arith.divf",
        other => other,
    }
}
