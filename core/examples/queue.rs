//! A dialect that is defined at run time, with a type, an enum and three ops. The built-in passes work on it.

use backview::dialect::{
    Arity, AttrConstraint, DefaultValue, DefinitionError, Dialect, DialectRegistry, Type, TypeConstraint,
};
use backview::playground::{Request, Selection, Session, Side, ViewSettings};

const PROGRAM: &str = "
func.func @f(%x: f32) -> (index, index) {
  %unused = queue.new : <f32>
  %jobs = queue.new : <f32, capacity = 4>
  queue.push %x, %jobs at <front> blocking : <f32, capacity = 4>
  %first = queue.size %jobs : <f32, capacity = 4>
  %again = queue.size %jobs : <f32, capacity = 4>
  return %first, %again : index, index
}";

fn dialects() -> Result<DialectRegistry, DefinitionError> {
    let mut dialect = Dialect::new("queue");
    dialect
        .type_def("queue.of")
        .param("element", AttrConstraint::TypeAttr)
        .default_param("capacity", AttrConstraint::Int(Type::I32), DefaultValue::Int(16))
        .format("`<` $element (`,` `capacity` `=` $capacity^)? `>`");
    let queue = || TypeConstraint::Dialect("queue.of".into());
    let end = dialect.enum_attr("queue.end", &[("back", 0), ("front", 1)]);

    dialect
        .op("queue.new", "Makes an empty queue.")
        .result("queue", Arity::One, queue())
        .allocates("queue")
        .format("attr-dict `:` type($queue)");
    dialect
        .op("queue.push", "Adds an element at one end of a queue.")
        .operand("element", Arity::One, TypeConstraint::Any)
        .operand("queue", Arity::One, queue())
        .default_property("end", end, DefaultValue::Case("back".into()))
        .optional_property("blocking", AttrConstraint::Unit)
        .first_parameter_of("element", "queue")
        .writes("queue")
        .format("$element `,` $queue oilist(`blocking` $blocking | `at` $end) attr-dict `:` type($queue)");
    dialect
        .op("queue.size", "Counts the elements of a queue.")
        .operand("queue", Arity::One, queue())
        .result("size", Arity::One, TypeConstraint::Exactly(Type::INDEX))
        .reads("queue")
        .format("$queue attr-dict `:` type($queue)");
    DialectRegistry::default().with(dialect)
}

fn optimized() -> Result<String, DefinitionError> {
    let request = Request { source: PROGRAM.into(), pipeline: "cse".into() };
    let mut session = Session::run_in(&request, &dialects()?, &[]);
    Ok(session.text(Selection::Pipeline, Side::After, ViewSettings::default()))
}

fn main() -> Result<(), DefinitionError> {
    optimized().map(|text| print!("{text}"))
}

#[test]
fn cse_goes_by_the_effects_that_the_ops_state() {
    let wanted = [
        "%jobs = queue.new : <f32, capacity = 4>",
        "queue.push %x, %jobs blocking at <front> : <f32, capacity = 4>",
        "%first = queue.size %jobs : <f32, capacity = 4>",
        "return %first, %first : index, index",
    ];
    let text = optimized().unwrap();
    assert_eq!(text.lines().filter_map(|line| line.strip_prefix("    ")).collect::<Vec<_>>(), wanted);
}
