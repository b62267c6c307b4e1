//! An op's side effects. If C++ has a say in them, none are declared, and the op may do anything.

use super::cpp::simple_name;
use crate::analysis::{Effect, EffectKind};
use crate::ir::{Ir, Op, OpDef};
use crate::tablegen::Def;

#[derive(Default)]
pub struct DeclaredEffects {
    /// Each effect, and the group that it is on.
    listed: Vec<(EffectKind, Option<String>)>,
    /// Whether the op has said that these are all.
    pub is_complete: bool,
    pub is_recursive: bool,
    pub is_unknown: bool,
    is_on_stack: bool,
}

/// An op's record: its effects on memory that no value stands for.
struct UnplacedEffects(Vec<EffectKind>);

impl DeclaredEffects {
    /// Adds the effects among some records, which are on `group` if there is one.
    pub fn add(&mut self, effects: &[Def], group: Option<&str>) {
        for effect in effects.iter().filter(|effect| effect.is("SideEffect")) {
            let kind = match simple_name(&effect.text("effect")) {
                _ if !effect.is("MemoryEffect") => None,
                "Read" => Some(EffectKind::Read),
                "Write" => Some(EffectKind::Write),
                "Allocate" => Some(EffectKind::Allocate),
                "Free" => Some(EffectKind::Free),
                _ => None,
            };
            self.is_complete = true;
            self.is_unknown |= kind.is_none();
            self.is_on_stack |= effect.text("resource").ends_with("AutomaticAllocationScopeResource");
            self.listed.extend(kind.map(|kind| (kind, group.map(str::to_owned))));
        }
    }

    pub fn declare(&self, def: &mut OpDef) {
        if self.is_unknown || !self.is_complete && !self.is_recursive {
            return;
        }
        def.no_effects();
        let mut unplaced = Vec::new();
        for (kind, group) in &self.listed {
            match (kind, group) {
                (EffectKind::Read, Some(group)) => _ = def.reads(group),
                (EffectKind::Write, Some(group)) => _ = def.writes(group),
                (EffectKind::Free, Some(group)) => _ = def.frees(group),
                (EffectKind::Allocate, Some(group)) if def.results.iter().any(|it| it.name == *group) => {
                    _ = if self.is_on_stack { def.on_stack() } else { &mut *def }.allocates(group);
                }
                _ => unplaced.push(*kind),
            }
        }
        if !unplaced.is_empty() {
            def.with(UnplacedEffects(unplaced)).effects_with(add_unplaced);
        }
        if self.is_recursive {
            def.effects_of_regions();
        }
    }
}

fn add_unplaced(ir: &Ir, op: Op, effects: &mut Vec<Effect>) {
    effects.extend(ir.record::<UnplacedEffects>(op).into_iter().flat_map(|all| &all.0).map(|kind| kind.on(None)));
}
