//! Finds what gets an alias, by a dry run of the printer. MLIR's numbers follow from the order of that run.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Printer, RegionStyle};
use crate::ir::{Attr, AttrKind, Ir, Likeness, Op, Part, Region, Type, TypeKind, Value};

/// A tuple of more types than this gets an alias.
const LONGEST_PLAIN_TUPLE: usize = 16;

#[derive(Default)]
pub(super) struct AliasInitializer {
    positions: FxHashMap<Part, usize>,
    seen: Vec<AliasInfo>,
    /// The ops that have been visited, and whose insides have nothing that could get an alias.
    ops: FxHashSet<Likeness>,
}

pub(super) struct AliasInfo {
    pub(super) part: Part,
    /// Its alias without the number.
    pub(super) stem: Option<&'static str>,
    /// Only ops' locations need it, and those may be defined at the end of the file.
    pub(super) can_be_deferred: bool,
    /// Zero if there is no alias in it, and else one more than that of its deepest part.
    depth: u32,
}

fn alias_stem(ir: &Ir, part: Part) -> Option<&'static str> {
    match part {
        Part::Type(ty) => {
            matches!(ir.type_kind(ty), TypeKind::Tuple(types) if types.len() > LONGEST_PLAIN_TUPLE).then_some("!tuple")
        }
        Part::Attr(attr) => match ir.attr_kind(attr) {
            AttrKind::AffineMap(_) => Some("#map"),
            AttrKind::IntegerSet(_) => Some("#set"),
            AttrKind::Location(_) => Some("#loc"),
            AttrKind::Distinct { payload, .. } if *payload != Attr::UNIT => Some("#distinct"),
            _ => None,
        },
    }
}

impl Printer<'_> {
    /// What gets an alias, in the order of the definitions: each after those that it uses.
    pub(super) fn collect_aliases(&mut self, root: Op) -> Vec<AliasInfo> {
        if !self.may_need_aliases() {
            return Vec::new();
        }
        let out = std::mem::take(&mut self.out);
        self.aliases.initializer = Some(AliasInitializer::default());
        self.op(root);
        self.out = out;
        let mut seen = self.aliases.initializer.take().unwrap_or_default().seen;
        seen.retain(|info| info.stem.is_some());
        seen.sort_by_key(|info| (info.depth, info.stem));
        seen
    }

    /// Whether the program has ever made a type or an attribute that gets an alias. If not, the dry run is skipped.
    fn may_need_aliases(&self) -> bool {
        let ir = self.ir;
        // A location that follows an op is not printed here. Only one inside an attribute or a type is.
        let needs_alias = |whole: Part| {
            let is_location = matches!(whole, Part::Attr(attr) if ir.as_location(attr).is_some());
            let has_alias = |part: Part| alias_stem(ir, part).is_some();
            !is_location && (has_alias(whole) || ir.parts(whole).into_iter().any(has_alias))
        };
        let mut made = ir.interned_attrs().map(Part::Attr).chain(ir.interned_types().map(Part::Type));
        self.options.debug_info.is_some() || made.any(needs_alias)
    }

    pub(super) fn is_dry_run(&self) -> bool {
        self.aliases.initializer.is_some()
    }

    /// Visits an op's location, which MLIR does first, and tells whether the rest of the op may have anything to visit.
    pub(super) fn visit_op(&mut self, op: Op) -> bool {
        let ir = self.ir;
        if let Some(location) = self.shown_location(ir.loc(op)) {
            self.visit_sub_elements(Part::Attr(location), true);
        }
        let is_scalar = |value: Value| ir.type_of(value) <= Type::NONE;
        let is_plain = |op| {
            let mut values = ir.operands(op).iter().chain(ir.results(op)).copied();
            !ir.has_regions(op) && ir.has_only_defaults(op) && values.all(is_scalar)
        };
        let has_plain_body = || {
            let is_single = |&region: &Region| !ir.has_several_blocks(region) && ir.regions(op).len() == 1;
            self.options.debug_info.is_none() && ir.regions(op).iter().all(is_single) && ir.children(op).all(is_plain)
        };
        match self.options.generic {
            false if is_plain(op) => false,
            false if has_plain_body() => {
                self.aliases.initializer.as_mut().is_some_and(|it| it.ops.insert(ir.likeness(op)))
            }
            _ => true,
        }
    }

    /// Visits an op in generic form in MLIR's order, which is not that of the text and skips an unknown op's properties.
    pub(super) fn visit_generic_op(&mut self, op: Op) {
        let ir = self.ir;
        ir.regions(op).iter().for_each(|&region| _ = self.region(region, RegionStyle::GENERIC));
        self.types_of(ir.operands(op)).types_of(ir.results(op));
        let attrs = if ir.def(op).is_registered() { ir.all_attrs(op) } else { ir.entries(ir.attrs(op)).to_vec() };
        attrs.iter().for_each(|entry| _ = self.attr(entry.value));
    }

    /// Notes `part` and all inside it, and returns its depth.
    pub(super) fn visit_sub_elements(&mut self, part: Part, can_be_deferred: bool) -> u32 {
        let (ir, part) = (self.ir, self.resolved(part));
        let Some(AliasInitializer { positions, seen, .. }) = &mut self.aliases.initializer else { return 0 };
        let position = *positions.entry(part).or_insert(seen.len());
        let stem = alias_stem(ir, part);
        match seen.get_mut(position) {
            Some(earlier) if can_be_deferred || !earlier.can_be_deferred => return earlier.depth,
            Some(earlier) => earlier.can_be_deferred = false,
            None => seen.push(AliasInfo { part, stem, can_be_deferred, depth: 0 }),
        }
        let deepest =
            ir.parts(part).into_iter().map(|inner| self.visit_sub_elements(inner, can_be_deferred)).max().unwrap_or(0);
        let depth = if deepest > 0 || stem.is_some() { deepest + 1 } else { 0 };
        self.aliases.initializer.iter_mut().for_each(|initializer| initializer.seen[position].depth = depth);
        depth
    }
}
