//! Renames the functions and globals whose names C does not allow, such as `@double`.

use rustc_hash::FxHashSet;

use super::{math, symbol_prop, find_symbol_users};
use crate::dialects::emitc;
use crate::ir::{Ir, Op, Result, msg};
use crate::rewrite::Rewriter;

/// The keywords of C and C++, and the types and macros that the printed code uses.
const KEYWORDS: &str = "NULL alignas alignof and and_eq asm auto bitand bitor bool break case catch char class compl \
    concept const const_cast consteval constexpr constinit continue decltype default delete do double dynamic_cast \
    else enum explicit export extern false float for friend goto if inline int long mutable namespace new noexcept not \
    not_eq nullptr operator or or_eq private protected ptrdiff_t public register reinterpret_cast requires restrict \
    return short signed size_t sizeof static static_assert static_cast std struct switch template this thread_local \
    throw true try typedef typeid typename typeof union unsigned using virtual void volatile while xor xor_eq";

/// Declared by the headers that the code may need, beside the functions of [`math`]. A program may call these,
/// but not define them.
const LIBRARY: &str = "abort abs aligned_alloc atoi calloc div exit fmax fmin free gamma hypot index j0 j1 labs ldexp \
    malloc memcmp memcpy memmove memset modf nan qsort rand random realloc remainder select srand strcat strcmp strcpy \
    strlen system y0 y1";

pub(super) fn rename_all(rw: &mut Rewriter, scope: Op) -> Result {
    rw.find_all(scope, "builtin.module").into_iter().try_for_each(|module| rename_symbols(rw, module))
}

fn is_listed(list: &str, name: &str) -> bool {
    list.split(' ').any(|word| word == name)
}

/// Whether the C printer may call a local variable this: `v1`, `i2`.
fn is_like_a_local(name: &str) -> bool {
    let number = name.strip_prefix('v').unwrap_or_else(|| name.trim_start_matches('i'));
    number.len() < name.len() && number.parse::<u32>().is_ok()
}

/// Another name for a symbol, if C does not allow its own.
fn c_name(ir: &Ir, symbol: Op) -> Option<String> {
    let name = ir.symbol_name(symbol)?;
    let is_declaration = ir.function_type_of(symbol).is_some() && ir.body(symbol).is_none();
    let clashes = is_listed(LIBRARY, name) || math::is_library_function(name) || is_like_a_local(name);
    let is_taken = is_listed(KEYWORDS, name) || clashes && !is_declaration;
    let letters = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    let prefix = if letters.starts_with(|first: char| !first.is_ascii_digit()) { "" } else { "_" };
    Some([prefix, &letters, if is_taken { "_" } else { "" }].concat()).filter(|new| new != name)
}

fn rename_symbols(rw: &mut Rewriter, module: Op) -> Result {
    let (users, symbols) = (find_symbol_users(rw, module), rw.children(module).collect::<Vec<_>>());
    let mut taken: FxHashSet<String> = symbols.iter().filter_map(|&op| rw.symbol_name(op)).map(String::from).collect();
    for symbol in symbols {
        let is_in_c = matches!(rw.op_name(symbol), emitc::FUNC | "emitc.global" | "func.func");
        let Some(stem) = c_name(rw, symbol).filter(|_| is_in_c) else { continue };
        let mut candidates = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}{number}")));
        let name = candidates.find(|name| taken.insert(name.clone())).unwrap_or_default();
        let old = rw.symbol_name(symbol).unwrap_or_default().to_owned();
        let (definition, reference) = (rw.string_attr(&name), rw.symbol_ref_attr(&name));
        rw.focus(symbol);
        rw.set_prop(symbol, "sym_name", definition);
        for &user in users.get(&symbol).into_iter().flatten() {
            symbol_prop(rw, user).into_iter().for_each(|prop| rw.set_prop(user, prop, reference));
        }
        rw.valid_step("Give it a C name", |_| msg!("C does not allow the name `{}` here, so it is `{}`.", old, name))?;
    }
    Ok(())
}

