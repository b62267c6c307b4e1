//! What an op does to memory. One whose definition says nothing may do anything.

use smallvec::SmallVec;

use crate::ir::{Arity, Ir, Op, OpDef, Trait, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectKind {
    Read,
    Write,
    Allocate,
    Free,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    pub kind: EffectKind,
    /// The memory concerned; `None` is some memory that no value stands for.
    pub target: Option<Value>,
}

impl EffectKind {
    pub fn on(self, target: impl Into<Option<Value>>) -> Effect {
        Effect { kind: self, target: target.into() }
    }
}

/// A set of [`EffectKind`]s.
#[derive(Clone, Copy, Default)]
pub struct EffectKinds(u8);

impl EffectKinds {
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn has(self, kind: EffectKind) -> bool {
        self.0 & 1 << kind as u8 != 0
    }

    pub fn is_only(self, kind: EffectKind) -> bool {
        self.0 == 1 << kind as u8
    }

    fn with(self, kind: EffectKind) -> EffectKinds {
        EffectKinds(self.0 | 1 << kind as u8)
    }
}

/// Adds an op's own effects to the list.
pub type EffectsFn = fn(&Ir, Op, &mut Vec<Effect>);

pub type EffectList = SmallVec<[Effect; 2]>;

#[derive(Default)]
struct Effects {
    on_groups: Vec<(EffectKind, String)>,
    computed: Option<EffectsFn>,
    of_regions: bool,
    /// The kinds among `on_groups`. Every such op has just these, unless they are `variable`.
    kinds: EffectKinds,
    /// Whether some are computed, or are on a group that may be empty.
    variable: bool,
}

impl Effects {
    #[inline]
    fn kinds_of(&self, ir: &Ir, op: Op) -> EffectKinds {
        let listed = || self.of(ir, op).iter().fold(EffectKinds::default(), |kinds, effect| kinds.with(effect.kind));
        if self.variable { listed() } else { self.kinds }
    }

    /// Whether `op` does more than read, and touch what it allocates itself.
    #[inline]
    fn last(&self, ir: &Ir, op: Op) -> bool {
        match self.kinds_of(ir, op) {
            kinds if kinds.has(EffectKind::Allocate) => self.reach_beyond_own_allocations(ir, op),
            kinds => kinds.has(EffectKind::Write) || kinds.has(EffectKind::Free),
        }
    }

    fn reach_beyond_own_allocations(&self, ir: &Ir, op: Op) -> bool {
        let effects = self.of(ir, op);
        let is_own = |value| ir.defining_op(value) == Some(op) && effects.contains(&EffectKind::Allocate.on(value));
        effects.iter().any(|effect| effect.kind != EffectKind::Read && !effect.target.is_some_and(is_own))
    }

    fn of(&self, ir: &Ir, op: Op) -> EffectList {
        let mut effects = EffectList::new();
        for (kind, group) in &self.on_groups {
            effects.extend(ir.group(op, group).iter().map(|&value| kind.on(value)));
        }
        if let Some(compute) = self.computed {
            let mut computed = Vec::new();
            compute(ir, op, &mut computed);
            effects.extend(computed);
        }
        effects
    }
}

/// Whether the op may run where it otherwise would not: it always ends, and is never undefined.
struct Speculatable(fn(&Ir, Op) -> bool);

struct Hoistable(fn(&Ir, Op) -> bool);

impl OpDef {
    /// Has no effects, and may be speculated.
    pub fn pure(&mut self) -> &mut Self {
        self.no_effects().speculatable_if(|_, _| true)
    }

    /// Has no effects, but may be undefined for some operands.
    pub fn no_effects(&mut self) -> &mut Self {
        self.with(Effects::default())
    }

    pub fn reads(&mut self, group: &str) -> &mut Self {
        self.affects(EffectKind::Read, group)
    }

    pub fn writes(&mut self, group: &str) -> &mut Self {
        self.affects(EffectKind::Write, group)
    }

    pub fn allocates(&mut self, group: &str) -> &mut Self {
        self.affects(EffectKind::Allocate, group)
    }

    pub fn frees(&mut self, group: &str) -> &mut Self {
        self.affects(EffectKind::Free, group)
    }

    /// Has the effects of the ops inside it, beside any of its own.
    pub fn effects_of_regions(&mut self) -> &mut Self {
        self.update(|effects: &mut Effects| effects.of_regions = true)
    }

    pub fn effects_with(&mut self, computed: EffectsFn) -> &mut Self {
        self.update(|effects: &mut Effects| (effects.computed, effects.variable) = (Some(computed), true))
    }

    /// [`Ir::are_contents_speculatable`] is the condition for most ops with regions.
    pub fn speculatable_if(&mut self, condition: fn(&Ir, Op) -> bool) -> &mut Self {
        self.with(Speculatable(condition))
    }

    /// For an op that MLIR calls pure, but that divides by zero unless `condition` holds. It stays where it is then.
    pub fn hoistable_if(&mut self, condition: fn(&Ir, Op) -> bool) -> &mut Self {
        self.with(Hoistable(condition))
    }

    fn affects(&mut self, kind: EffectKind, group: &str) -> &mut Self {
        let is_single = self.operands.iter().chain(&self.results).any(|it| it.name == group && it.arity == Arity::One);
        self.update(|effects: &mut Effects| {
            effects.on_groups.push((kind, group.into()));
            effects.kinds = effects.kinds.with(kind);
            effects.variable |= !is_single;
        })
    }
}

impl Ir {
    /// The effects of `op` apart from its contents; `None` if they are unknown.
    pub fn own_effects(&self, op: Op) -> Option<EffectList> {
        self.record::<Effects>(op).map(|declared| declared.of(self, op))
    }

    /// Whether `value` is new memory that its op allocates, on the heap or on the stack.
    pub fn is_allocation(&self, value: Value) -> bool {
        let effects = self.defining_op(value).and_then(|op| self.own_effects(op));
        effects.is_some_and(|effects| effects.contains(&EffectKind::Allocate.on(value)))
    }

    /// The one operand of `op`, if all that the op does is to free it.
    pub fn freed_buffer(&self, op: Op) -> Option<Value> {
        let (&[buffer], []) = (self.operands(op), self.results(op)) else { return None };
        (self.is_buffer(buffer) && self.own_effects(op)?[..] == [EffectKind::Free.on(buffer)]).then_some(buffer)
    }

    pub fn has_effects_of_regions(&self, op: Op) -> bool {
        self.record::<Effects>(op).is_some_and(|effects| effects.of_regions)
    }

    /// The effects of `op` and its contents; `None` if some are unknown.
    pub fn effects(&self, op: Op) -> Option<Vec<Effect>> {
        let mut all = Vec::new();
        let mut collect = |op, declared: &Effects| {
            all.extend(declared.of(self, op));
            true
        };
        self.all_effects(op, &mut collect).then_some(all)
    }

    /// Which kinds of effect `op` and its contents have; `None` if some are unknown.
    pub fn effect_kinds(&self, op: Op) -> Option<EffectKinds> {
        let mut all = EffectKinds::default();
        let mut collect = |op, declared: &Effects| {
            all.0 |= declared.kinds_of(self, op).0;
            true
        };
        self.all_effects(op, &mut collect).then_some(all)
    }

    pub fn is_effect_free(&self, op: Op) -> bool {
        self.all_effects(op, &mut |op, declared| declared.kinds_of(self, op).is_empty())
    }

    pub fn is_speculatable(&self, op: Op) -> bool {
        self.record::<Speculatable>(op).is_some_and(|condition| condition.0(self, op))
    }

    pub fn are_contents_speculatable(&self, op: Op) -> bool {
        self.children(op).all(|child| self.is_speculatable(child))
    }

    /// As MLIR has it, which decides what is an affine symbol.
    pub fn is_pure(&self, op: Op) -> bool {
        self.is_speculatable(op) && self.is_effect_free(op)
    }

    /// Whether it has no effects, and is safe to run where it did not.
    pub fn is_hoistable(&self, op: Op) -> bool {
        let is_safe = |inner| self.record::<Hoistable>(inner).is_none_or(|condition| condition.0(self, inner));
        self.is_pure(op) && self.walk(op).into_iter().all(is_safe)
    }

    /// Whether nothing but its results can tell that `op` ran: it only reads, or touches what it allocates itself.
    pub fn is_removable(&self, op: Op) -> bool {
        !self.might_have_trait(op, Trait::Terminator)
            && !self.has_trait(op, Trait::Symbol)
            && self.all_effects(op, &mut |op, declared| !declared.last(self, op))
    }

    /// Whether the effects of `op` apart from its contents keep it from being removed.
    pub fn has_lasting_effect(&self, op: Op) -> bool {
        self.record::<Effects>(op).is_none_or(|declared| declared.last(self, op))
    }

    #[inline]
    pub fn is_dead(&self, op: Op) -> bool {
        !self.has_used_result(op) && self.is_removable(op)
    }

    /// Whether the effects of `op` and of each op that counts towards it are known, and satisfy `holds`.
    #[inline]
    fn all_effects(&self, op: Op, holds: &mut impl FnMut(Op, &Effects) -> bool) -> bool {
        let Some(declared) = self.record::<Effects>(op) else { return false };
        holds(op, declared) && (!declared.of_regions || self.all_effects_inside(op, holds))
    }

    #[inline(never)]
    fn all_effects_inside(&self, op: Op, holds: &mut impl FnMut(Op, &Effects) -> bool) -> bool {
        self.children(op).all(|child| self.all_effects(child, holds))
    }
}
