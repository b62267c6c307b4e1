//! Finds what gets an alias, by a dry run of the printer. MLIR's numbers follow from the order of that run.

use rustc_hash::FxHashMap;

use super::{Printer, RegionStyle};
use crate::ir::{Attr, AttrKind, Ir, Op, Part, TypeKind};

/// A tuple of more types than this gets an alias.
const LONGEST_PLAIN_TUPLE: usize = 16;

#[derive(Default)]
pub(super) struct Survey {
    positions: FxHashMap<Part, usize>,
    seen: Vec<Sighting>,
}

pub(super) struct Sighting {
    pub(super) part: Part,
    /// Its alias without the number.
    pub(super) stem: Option<&'static str>,
    /// Only ops' locations need it, and those may be defined at the end of the file.
    pub(super) can_wait: bool,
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
    pub(super) fn survey(&mut self, root: Op) -> Vec<Sighting> {
        if !self.may_need_aliases() {
            return Vec::new();
        }
        let out = std::mem::take(&mut self.out);
        self.aliases.survey = Some(Survey::default());
        self.op(root);
        self.out = out;
        let mut seen = self.aliases.survey.take().unwrap_or_default().seen;
        seen.retain(|sighting| sighting.stem.is_some());
        seen.sort_by_key(|sighting| (sighting.depth, sighting.stem));
        seen
    }

    /// Most programs never made anything that gets one, and are spared the dry run.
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

    pub(super) fn is_surveying(&self) -> bool {
        self.aliases.survey.is_some()
    }

    /// An op's location is seen before the rest of it.
    #[inline]
    pub(super) fn survey_location(&mut self, op: Op) {
        if self.is_surveying()
            && let Some(location) = self.shown_location(self.ir.loc(op))
        {
            self.sight(Part::Attr(location), true);
        }
    }

    /// Generic form is not seen in the order of its text, and the properties of an unknown op are not seen at all.
    pub(super) fn survey_generic_op(&mut self, op: Op) {
        let ir = self.ir;
        ir.regions(op).iter().for_each(|&region| _ = self.region(region, RegionStyle::GENERIC));
        self.types_of(ir.operands(op)).types_of(ir.results(op));
        let attrs = if ir.def(op).is_registered() { ir.all_attrs(op) } else { ir.entries(ir.attrs(op)).to_vec() };
        attrs.iter().for_each(|entry| _ = self.attr(entry.value));
    }

    /// Notes `part` and all inside it, and returns its depth.
    pub(super) fn sight(&mut self, part: Part, can_wait: bool) -> u32 {
        let (ir, part) = (self.ir, self.resolved(part));
        let Some(Survey { positions, seen }) = &mut self.aliases.survey else { return 0 };
        let position = *positions.entry(part).or_insert(seen.len());
        let stem = alias_stem(ir, part);
        match seen.get_mut(position) {
            Some(earlier) if can_wait || !earlier.can_wait => return earlier.depth,
            Some(earlier) => earlier.can_wait = false,
            None => seen.push(Sighting { part, stem, can_wait, depth: 0 }),
        }
        let deepest = ir.parts(part).into_iter().map(|inner| self.sight(inner, can_wait)).max().unwrap_or(0);
        let depth = if deepest > 0 || stem.is_some() { deepest + 1 } else { 0 };
        self.aliases.survey.iter_mut().for_each(|survey| survey.seen[position].depth = depth);
        depth
    }
}
