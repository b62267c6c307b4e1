//! The functions of C's library and of the runner that take or give pointers.

use super::memory::transfer;
use super::printf::{marked_as_float, printf};
use crate::dialects::runner::{C_INTERFACE, MemrefFunction};
use crate::exec::scalar::Format;
use crate::exec::{
    Datum, Machine, Ran, Routine, Shape, Signature, Sort, Stop, Storage, View, listed, require, unusable,
};
use crate::interfaces::Field;
use crate::ir::{DYNAMIC, Ir, Type};

/// What `malloc` promises on 64-bit platforms.
const MALLOC_ALIGNMENT: i64 = 16;

/// A function's name, a letter for each argument (`i` for an integer, `p` for a pointer), and what it does. It may be
/// declared without its result.
type Row = (&'static str, &'static str, fn(&mut Machine, &[i64]) -> Ran<i64>);

const FUNCTIONS: &[Row] = &[
    ("malloc", "i", |machine, given| allocate(machine, given[0], MALLOC_ALIGNMENT)),
    ("alloc", "i", |machine, given| allocate(machine, given[0], MALLOC_ALIGNMENT)),
    ("calloc", "ii", |machine, given| {
        let size = given[0].saturating_mul(given[1]);
        let address = allocate(machine, size, MALLOC_ALIGNMENT)?;
        transfer("memset").map_or(Ok(()), |memset| memset(machine, address, 0, size as u64)).map(|()| address)
    }),
    ("aligned_alloc", "ii", |machine, given| {
        require!(given[0].count_ones() == 1, "asks for the alignment {}, which is not a power of two", given[0]);
        allocate(machine, given[1], given[0].max(MALLOC_ALIGNMENT))
    }),
    ("free", "p", |machine, given| machine.free(given[0]).map(|()| 0)),
    ("strlen", "p", |machine, given| Ok(machine.c_string(given[0], usize::MAX)?.len() as i64)),
    ("printString", "p", |machine, given| print_string(machine, given[0], "")),
    ("puts", "p", |machine, given| print_string(machine, given[0], "\n")),
    ("memrefCopy", "ipp", |machine, given| copy_memref(machine, given).map(|()| 0)),
];

pub(super) fn routine(_: &Ir, name: &str, signature: &Signature) -> Option<Routine> {
    let letters: String = signature.inputs.iter().map(|(_, sort)| letter(sort)).collect();
    let results: String = signature.results.iter().map(|(_, sort)| letter(sort)).collect();
    if let Some(function) = MemrefFunction::named(name.strip_prefix(C_INTERFACE).unwrap_or(name)) {
        return of_memrefs(function, name.starts_with(C_INTERFACE), &letters);
    }
    let count = Some(results.len()).filter(|_| matches!(&results[..], "" | "i" | "p"))?;
    let numbers = |arguments: &[Datum]| arguments.iter().map(Datum::as_int).collect::<Ran<Vec<i64>>>();
    if name == "printf" && letters.starts_with('p') {
        let are_floats: Vec<bool> = signature.inputs.iter().map(|&(ty, _)| ty == Type::F64).collect();
        return Some(Box::new(move |machine, arguments| {
            let marked = |(it, datum): (usize, &Datum)| {
                if are_floats.get(it) == Some(&true) { marked_as_float(datum) } else { datum.clone() }
            };
            let arguments: Vec<Datum> = arguments.iter().enumerate().map(marked).collect();
            Ok(vec![Datum::int(printf(machine, arguments[0].as_int()?, &arguments[1..])?); count])
        }));
    }
    if let Some(transfer) = transfer(name).filter(|_| letters == if name == "memset" { "pii" } else { "ppi" }) {
        return Some(Box::new(move |machine, arguments| {
            let given = numbers(arguments)?;
            transfer(machine, given[0], given[1], given[2] as u64).map(|()| vec![Datum::int(given[0]); count])
        }));
    }
    let generic = name.strip_prefix("_mlir_memref_to_llvm_");
    let name = generic.or(Some(name).filter(|&name| name != "alloc"))?;
    let &(.., run) = FUNCTIONS.iter().find(|row| row.0 == name && row.1 == letters)?;
    Some(Box::new(move |machine, arguments| Ok(vec![Datum::int(run(machine, &numbers(arguments)?)?); count])))
}

fn letter(sort: &Sort) -> char {
    match sort {
        Sort::Pointer => 'p',
        Sort::Number(Format { float: None, width: 32 | 64, .. }) => 'i',
        _ => '?',
    }
}

fn allocate(machine: &mut Machine, size: i64, alignment: i64) -> Ran<i64> {
    machine.allocate_bytes(size, alignment, Storage::Heap)
}

fn print_string(machine: &mut Machine, address: i64, end: &str) -> Ran<i64> {
    let text = machine.c_string(address, usize::MAX)?;
    machine.print(&text).and_then(|()| machine.print(end)).map(|()| (text.len() + end.len()) as i64)
}

/// The memref that the pair of a rank and a pointer at `address` stands for.
fn load_unranked(machine: &mut Machine, element: &Sort, address: i64) -> Ran<View> {
    let rank = machine.load_from(address, &Sort::Number(Format::INDEX))?.as_int()?;
    let ranked = machine.load_from(address.wrapping_add(8), &Sort::Pointer)?.as_int()?;
    machine.load_view(element, rank, ranked, Format::INDEX)
}

/// `printMemrefF32` and its kin. Through the C interface each memref comes as a pointer, and otherwise as its fields.
fn of_memrefs(function: MemrefFunction, is_c_interface: bool, letters: &str) -> Option<Routine> {
    let fields = Field::all(function.rank);
    let one: String = fields.iter().map(|field| if field.is_pointer() { 'p' } else { 'i' }).collect();
    let one = if is_c_interface { "p" } else { &one };
    let (width, sizes) = (one.len(), function.rank.map(|rank| vec![DYNAMIC; rank]));
    let shape = Shape::dense(sizes.as_deref(), Sort::Number(function.element), true);
    (letters == one.repeat(function.arity())).then(|| -> Routine {
        Box::new(move |machine, arguments| {
            let view = |given: &[Datum]| match (is_c_interface, function.rank) {
                (true, None) => load_unranked(machine, &shape.element, given[0].as_int()?),
                (true, Some(rank)) => machine.load_view(&shape.element, rank as i64, given[0].as_int()?, Format::INDEX),
                (false, _) => {
                    let field = |wanted| given.get(fields.iter().position(|&field| field == wanted)?);
                    let memref = machine.view_from(&shape, Format::INDEX, &field)?;
                    memref.as_view().cloned().ok_or_else(|| unusable(&memref))
                }
            };
            let views = arguments.chunks(width).take(function.arity()).map(view).collect::<Ran<Vec<View>>>()?;
            function.call(machine, &views.iter().collect::<Vec<_>>())
        })
    })
}

/// Takes the size of an element, and pointers to the source and the target as unranked memrefs.
fn copy_memref(machine: &mut Machine, given: &[i64]) -> Ran {
    let size = usize::try_from(given[0]).map_err(|_| Stop::unsupported_types())?;
    let mut load = |address| {
        let mut view = load_unranked(machine, &Sort::Opaque, address)?;
        view.element.size = size;
        Ok::<_, Stop>(view)
    };
    let (source, target) = (load(given[1])?, load(given[2])?);
    require!(source.sizes == target.sizes, "copies sizes {} to sizes {}", listed(&source.sizes), listed(&target.sizes));
    machine.burn(source.count().saturating_mul(1 + size as u64 / 8))?;
    let mut pairs = source.addresses().zip(target.addresses());
    pairs.try_for_each(|(from, to)| target.allocation.copy_bytes(to, &source.allocation, from, size))
}
