//! Logic gates as clauses of the SAT solver. Equal gates are made once, and constants are folded.

use batsat::theory::{Theory, TheoryArg};
use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use rustc_hash::FxHashMap;

use super::Budget;

/// What making a gate costs. Folding one away costs nothing, but its word has cost a unit for each bit.
const WORK_PER_GATE: u64 = 8;
const WORK_PER_PAUSE: u64 = 1_000;
/// Past this many variables the budget counts as spent, which keeps memory under about 200 MB.
const MOST_VARIABLES: u32 = 1 << 19;

pub struct Gates<'b> {
    pub budget: &'b Budget,
    solver: Solver<Metered<'b>>,
    /// The literal that is always true.
    one: Lit,
    made: FxHashMap<Gate, Lit>,
    clause: Vec<Lit>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Gate {
    And(Lit, Lit),
    Xor(Lit, Lit),
    Choose(Lit, Lit, Lit),
}

impl<'b> Gates<'b> {
    pub fn new(budget: &'b Budget) -> Gates<'b> {
        let mut solver = Solver::new(SolverOpts { min_learnts_lim: 2000, ..SolverOpts::default() }, Metered(budget));
        let one = Lit::new(solver.new_var_default(), true);
        let mut gates = Gates { budget, solver, one, made: FxHashMap::default(), clause: Vec::new() };
        gates.require(&[one]);
        gates
    }

    pub fn constant(&self, value: bool) -> Lit {
        if value { self.one } else { !self.one }
    }

    pub fn fresh(&mut self) -> Lit {
        self.budget.spend(if self.solver.num_vars() < MOST_VARIABLES { WORK_PER_GATE } else { u64::MAX });
        Lit::new(self.solver.new_var_default(), true)
    }

    /// Requires that one of `literals` is true.
    pub fn require(&mut self, literals: &[Lit]) {
        self.clause.clear();
        self.clause.extend(literals);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    /// Whether all requirements can be met; `None` if the budget ends first.
    pub fn solve(&mut self) -> Option<bool> {
        // Gates that were asked for after the end of the budget were not made, so no answer counts then.
        while !self.budget.is_spent() {
            // The trail does not show what led to a conflict. So the search pauses a few times, to pay for that too.
            let (mut trail, before) =
                (Trail { budget: self.budget, levels: Vec::new(), length: 0, paid: 0 }, self.solver.num_propagations());
            let answer = self.budget.share(4, || self.solver.solve_limited_th(&mut trail, &[]));
            self.budget.spend((self.solver.num_propagations() - before).saturating_sub(trail.paid));
            if answer != lbool::UNDEF {
                return Some(answer == lbool::TRUE);
            }
            self.budget.spend(WORK_PER_PAUSE);
        }
        None
    }

    /// The value of `literal` in the solution that was last found.
    pub fn value(&self, literal: Lit) -> bool {
        self.solver.value_lit(literal) == lbool::TRUE
    }

    pub fn and(&mut self, a: Lit, b: Lit) -> Lit {
        match () {
            _ if a == !self.one || b == !self.one || a == !b => !self.one,
            _ if a == self.one || a == b => b,
            _ if b == self.one => a,
            _ => self.gate(Gate::And(a.min(b), a.max(b))),
        }
    }

    pub fn or(&mut self, a: Lit, b: Lit) -> Lit {
        !self.and(!a, !b)
    }

    pub fn xor(&mut self, a: Lit, b: Lit) -> Lit {
        let [low, high] = [a.min(b), a.max(b)].map(|literal| Lit::new(literal.var(), true));
        let plain = match () {
            _ if low == high => !self.one,
            _ if low == self.one => !high,
            _ => self.gate(Gate::Xor(low, high)),
        };
        if a.sign() == b.sign() { plain } else { !plain }
    }

    pub fn choose(&mut self, condition: Lit, yes: Lit, no: Lit) -> Lit {
        match () {
            _ if condition == self.one || yes == no => yes,
            _ if !condition.sign() => self.choose(!condition, no, yes),
            _ if yes == !no => self.xor(condition, no),
            _ if yes == self.one || yes == condition => self.or(condition, no),
            _ if no == !self.one || no == condition => self.and(condition, yes),
            _ if yes == !self.one => self.and(!condition, no),
            _ if no == self.one => self.or(!condition, yes),
            _ => self.gate(Gate::Choose(condition, yes, no)),
        }
    }

    fn gate(&mut self, gate: Gate) -> Lit {
        if self.budget.is_spent() {
            return self.one;
        }
        if let Some(&out) = self.made.get(&gate) {
            return out;
        }
        let out = self.fresh();
        self.made.insert(gate, out);
        let clauses: &[&[Lit]] = match gate {
            Gate::And(a, b) => &[&[!out, a], &[!out, b], &[out, !a, !b]],
            Gate::Xor(a, b) => &[&[!out, a, b], &[!out, !a, !b], &[out, !a, b], &[out, a, !b]],
            Gate::Choose(c, a, b) => {
                &[&[!c, !a, out], &[!c, a, !out], &[c, !b, out], &[c, b, !out], &[!a, !b, out], &[a, b, !out]]
            }
        };
        clauses.iter().for_each(|clause| self.require(clause));
        out
    }
}

/// Charges for each conflict, and stops the solver when the budget ends.
struct Metered<'b>(&'b Budget);

impl Callbacks for Metered<'_> {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.0.spend(64 + 4 * clause.len() as u64);
        }
    }

    fn stop(&self) -> bool {
        self.0.is_spent()
    }
}

/// Charges for each literal that is assigned. The solver shows its trail only to a theory, so this is one that says nothing.
struct Trail<'b> {
    budget: &'b Budget,
    /// How long the trail was at each decision.
    levels: Vec<usize>,
    length: usize,
    paid: u64,
}

impl Theory for Trail<'_> {
    fn partial_check(&mut self, solver: &mut TheoryArg) {
        let length = solver.model().len();
        let assigned = length.saturating_sub(self.length) as u64;
        self.budget.spend(1 + assigned);
        (self.length, self.paid) = (length, self.paid + assigned);
    }

    fn final_check(&mut self, _: &mut TheoryArg) {}

    fn create_level(&mut self) {
        self.levels.push(self.length);
    }

    fn pop_levels(&mut self, count: usize) {
        self.length = self.levels.drain(self.levels.len() - count..).next().unwrap_or(self.length);
    }

    fn n_levels(&self) -> usize {
        self.levels.len()
    }

    fn explain_propagation(&mut self, _: Lit) -> &[Lit] {
        &[]
    }
}
