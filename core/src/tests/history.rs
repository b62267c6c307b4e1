//! Random edits can be rewound to every step and replayed, and every link stays intact.

use fastrand::Rng;

use super::program;
use crate::ir::{Block, Ir, Loc, Mapping, Mark, Op, OpSpec, Type, Value};
use crate::syntax::{PrintOptions, print};

const START: &str = r#"
"test.function"() ({
^entry(%a: i32, %b: i32):
  %x, %y = "test.pair"(%a, %b) : (i32, i32) -> (i32, i32)
  "test.loop"(%x) ({
  ^body(%i: i32):
    %z = "test.add"(%i, %y) : (i32, i32) -> i32
    "test.yield"(%z, %z) : (i32, i32) -> ()
  }) : (i32) -> ()
  "test.branch"(%x)[^left, ^right] : (i32) -> ()
^left:
  "test.branch"(%y)[^right] : (i32) -> ()
^right:
  "test.return"(%a) : (i32) -> ()
}) : () -> ()"#;

/// The text, and the order of each value's uses, which the text does not show.
fn state(ir: &Ir) -> String {
    ir.assert_intact();
    let uses = values(ir).into_iter().map(|value| format!("{:?}", ir.uses(value).collect::<Vec<_>>()));
    print(ir, ir.root(), PrintOptions { generic: true, ..PrintOptions::default() }) + &uses.collect::<String>()
}

/// All but the module and the function.
fn ops(ir: &Ir) -> Vec<Op> {
    ir.walk(ir.root()).split_off(2)
}

fn blocks(ir: &Ir) -> Vec<Block> {
    ir.walk(ir.root())[1..].iter().flat_map(|&op| ir.regions(op)).flat_map(|&region| ir.blocks(region)).collect()
}

fn values(ir: &Ir) -> Vec<Value> {
    let in_block = |block| ir.args(block).iter().chain(ir.ops(block).flat_map(|op| ir.results(op)));
    blocks(ir).into_iter().flat_map(in_block).copied().collect()
}

/// Whatever still uses something inside `doomed` uses an argument of the function instead.
fn erase(ir: &mut Ir, doomed: Op) {
    let spare = values(ir)[0];
    for value in values(ir) {
        if ir.defining_op(value) == Some(doomed) || ir.is_defined_inside(value, doomed) {
            ir.replace_all_uses(value, spare);
        }
    }
    ir.erase_op(doomed);
}

/// The program need not stay valid: the journal lies beneath that.
fn edit(ir: &mut Ir, rng: &mut Rng) {
    let (block, [value, other]) = (rng.choice(blocks(ir)).unwrap(), [0; 2].map(|_| rng.choice(values(ir)).unwrap()));
    let next = rng.choice(ir.ops(block).collect::<Vec<_>>()).filter(|_| rng.bool());
    let (op, kind) = rng.choice(ops(ir)).map_or((ir.root(), 0), |op| (op, rng.u8(..13)));
    let has_edges = !ir.successors(op).is_empty();
    match kind {
        0 | 1 => {
            let new =
                ir.create_op(&OpSpec::new("test.new").operands(&[value, other]).result(Type::I32), Loc::default());
            ir.place_op(new, block, next);
        }
        2 => erase(ir, op),
        3 if !has_edges && !ir.contains(op, ir.block_owner(block).unwrap()) => ir.place_op(op, block, next),
        4 => ir.replace_all_uses(value, other),
        5 if !ir.operands(op).is_empty() => ir.set_operand(op, 0, value),
        6 => ir.set_operands(op, &[value, other, value][..rng.usize(..=3)]),
        7 if ir.op_count() < 200 => {
            let region = ir.clone_region(ir.block_region(block).unwrap(), &mut Mapping::default());
            let holder = ir.create_op(&OpSpec::new("test.copy").region(region), Loc::default());
            ir.place_op(holder, block, next);
        }
        8 => _ = ir.split_block(op),
        9 => _ = ir.add_arg(block, Type::INDEX, Loc::default()),
        10 if has_edges && ir.block_region(block) == ir.parent_region(op) => {
            ir.redirect_edges(ir.successors(op)[0], block)
        }
        11 => ir.set_type(value, Type::F32),
        _ => ir.set_attr(op, "mark", ir.index_attr(rng.i64(..))),
    }
}

#[test]
fn every_step_can_be_rewound_and_replayed() {
    for seed in 0..40 {
        let (mut ir, mut rng) = (program(START), Rng::with_seed(seed));
        ir.start_recording();
        let mut steps: Vec<(Mark, String)> = vec![(ir.mark(), state(&ir))];
        for _ in 0..25 {
            (0..rng.u8(1..4)).for_each(|_| edit(&mut ir, &mut rng));
            steps.push((ir.mark(), state(&ir)));
        }
        assert_ne!(steps[0].1, steps[25].1);

        let jumps: Vec<usize> = (0..25).map(|_| rng.usize(..steps.len())).collect();
        for step in (0..steps.len()).rev().chain(0..steps.len()).chain(jumps) {
            ir.seek(steps[step].0);
            if rng.u8(..4) == 0 {
                ir.try_out(|ir| edit(ir, &mut rng));
            }
            assert_eq!(state(&ir), steps[step].1, "seed {seed}, step {step}");
        }
    }
}
