//! The names that C, C++ and their standard headers have taken.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

const RESERVED: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char class compl concept \
    const const_cast consteval constexpr constinit continue decltype default delete do double dynamic_cast else enum \
    explicit export extern false float for friend goto if inline int long mutable namespace new noexcept not not_eq \
    nullptr operator or or_eq private protected public register reinterpret_cast requires restrict return short signed \
    sizeof static static_assert static_cast struct switch template this thread_local throw true try typedef typeid \
    typename typeof union unsigned using virtual void volatile while xor xor_eq \
    INFINITY LINKED_AS NAN NULL char8_t char16_t char32_t co_await co_return co_yield typeof_unqual wchar_t \
    linux offsetof std unix unreachable \
    int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t ptrdiff_t size_t ssize_t";

/// Each also exists with the suffixes `f` and `l`.
const MATH: &str = "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp2 exp10 expm1 \
    fabs fadd fdim fdiv finite floor fma fmax fmin fmod fmul fpclassify frexp fsub gamma hypot ilogb isfinite isinf \
    isnan isnormal j0 j1 jn ldexp lgamma llrint llround log log10 log1p log2 logb lrint lround modf nan nearbyint \
    nextafter pow remainder remquo rint round roundeven scalbn signbit sin sincos sinh sqrt tan tanh tgamma trunc \
    y0 y1 yn";

const HEADERS: [(&str, &str); 4] = [
    (
        "stdlib.h",
        "abort abs aligned_alloc alloca atexit atof atoi atol bsearch calloc div exit free getenv labs ldiv llabs \
        malloc qsort rand random realloc select srand strtod strtol system",
    ),
    ("string.h", "bcopy bzero ffs index memchr memcmp memcpy memmove memset strcat strcmp strcpy strlen"),
    ("stdio.h", "fflush fprintf getchar printf putchar puts remove rename scanf snprintf sprintf"),
    ("assert.h", "assert"),
];

/// What else the headers that a file may include declare, in glibc and with all its extensions, and the functions that
/// compilers know without a header. A word that ends in `*` also takes each of [`FLOAT_SUFFIXES`].
static TAKEN: LazyLock<FxHashSet<&str>> =
    LazyLock::new(|| include_str!("taken_names.txt").split_ascii_whitespace().collect());

const FLOAT_SUFFIXES: [&str; 12] = ["", "f", "l", "f16", "f32", "f64", "f128", "f32x", "f64x", "d32", "d64", "d128"];

fn lists(words: &str, name: &str) -> bool {
    words.split_ascii_whitespace().any(|word| word == name)
}

pub(super) fn is_reserved(name: &str) -> bool {
    lists(RESERVED, name)
}

/// Whether a header or the compiler may have given `name` a meaning. It can still be the symbol of a function.
pub(super) fn is_taken(name: &str) -> bool {
    let mut stems = FLOAT_SUFFIXES.iter().filter_map(|suffix| name.strip_suffix(suffix));
    let is_listed = TAKEN.contains(name) || stems.any(|stem| TAKEN.contains(format!("{stem}*").as_str()));
    !is_reserved(name) && (is_listed || is_for_the_compiler(name) || header_of(name).is_some())
}

/// C keeps the names that start with two underscores, or with one and a capital, for the compiler and its library.
pub(super) fn is_for_the_compiler(name: &str) -> bool {
    matches!(name.as_bytes(), [b'_', b'_' | b'A'..=b'Z', ..])
}

/// The standard header that declares the function `name`.
pub(super) fn header_of(name: &str) -> Option<&'static str> {
    let is_math = lists(MATH, name) || name.strip_suffix(['f', 'l']).is_some_and(|stem| lists(MATH, stem));
    if is_math { Some("math.h") } else { HEADERS.iter().find(|(_, names)| lists(names, name)).map(|entry| entry.0) }
}

/// The same for `std::name`.
pub(super) fn cpp_header_of(name: &str) -> Option<&'static str> {
    Some(match header_of(name)? {
        "math.h" => "cmath",
        "string.h" => "cstring",
        "stdio.h" => "cstdio",
        _ => "cstdlib",
    })
}
