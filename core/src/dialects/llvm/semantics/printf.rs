//! C's `printf`.

use std::rc::Rc;

use crate::exec::scalar::Format;
use crate::exec::{DEFAULT_PRECISION, Datum, Machine, Notation, Ran, Stop, float_value, require, spell_float};
use crate::ir::{FloatKind, Int, limits, msg};

/// Bits do not say what they are, and a machine passes floats apart from integers. So an `f64` among the variable
/// arguments is passed as the one member of an aggregate.
pub(super) fn marked_as_float(datum: &Datum) -> Datum {
    Datum::Aggregate(Rc::new(vec![datum.clone()]))
}

/// What stands between a `%` and its letter.
#[derive(Default)]
struct Conversion {
    flags: Vec<u8>,
    width: usize,
    precision: Option<usize>,
    /// How many bits of an integer count.
    bits: u32,
}

/// The arguments that are yet to be printed.
struct Arguments<'a>(std::slice::Iter<'a, Datum>);

impl<'a> Arguments<'a> {
    fn next(&mut self, wants_float: bool) -> Ran<&'a Datum> {
        let next = self
            .0
            .next()
            .ok_or_else(|| Stop::undefined(msg!("gives `printf` fewer values than its format asks for")))?;
        let (is_float, kind) =
            (matches!(next, Datum::Aggregate(_)), |float| if float { "a float" } else { "an integer or a pointer" });
        require!(
            is_float == wants_float,
            "gives `printf` {} where its format asks for {}",
            kind(is_float),
            kind(wants_float)
        );
        Ok(next.member(0))
    }
}

/// Prints, and gives the number of bytes.
pub(super) fn printf(machine: &mut Machine, format: i64, arguments: &[Datum]) -> Ran<i64> {
    let (format, start) = (machine.c_string(format, usize::MAX)?, machine.output.bytes.len());
    let (mut rest, mut arguments) = (&format[..], Arguments(arguments.iter()));
    while let Some(percent) = rest.iter().position(|&byte| byte == b'%') {
        machine.print(&rest[..percent])?;
        rest = &rest[percent + 1..];
        let conversion = Conversion::read(&mut rest, &mut arguments)?;
        conversion.print(machine, rest.split_off_first().copied(), &mut arguments)?;
    }
    machine.print(rest)?;
    Ok((machine.output.bytes.len() - start) as i64)
}

/// Takes the bytes from the start of `text` that are among `wanted`.
fn take<'t>(text: &mut &'t [u8], wanted: &[u8]) -> &'t [u8] {
    let count = text.iter().take_while(|byte| wanted.contains(byte)).count();
    text.split_off(..count).unwrap_or_default()
}

impl Conversion {
    fn read(text: &mut &[u8], arguments: &mut Arguments) -> Ran<Conversion> {
        let mut flags = take(text, b"-+ #0").to_vec();
        let mut number = |text: &mut &[u8]| match text.strip_prefix(b"*") {
            Some(rest) => {
                *text = rest;
                arguments.next(false)?.as_int().map(|number| i64::from(number as i32))
            }
            None => {
                let digits = take(text, b"0123456789").iter();
                Ok(digits.fold(0i64, |number, digit| number.saturating_mul(10).saturating_add((digit - b'0').into())))
            }
        };
        // No field can be longer than all output may be.
        let bounded = |number: i64| number.unsigned_abs().min(limits::PRINTED as u64 + 1) as usize;
        let width = number(text)?;
        flags.extend((width < 0).then_some(b'-'));
        let precision = (!take(text, b".").is_empty()).then(|| number(text)).transpose()?;
        let bits = match take(text, b"hljzt") {
            b"" => 32,
            b"h" => 16,
            b"hh" => 8,
            _ => 64,
        };
        Ok(Conversion { flags, width: bounded(width), precision: precision.filter(|&it| it >= 0).map(bounded), bits })
    }

    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn print(&self, machine: &mut Machine, letter: Option<u8>, arguments: &mut Arguments) -> Ran {
        let double = Format::of_float(FloatKind::F64);
        match letter {
            Some(b'%') => machine.print("%"),
            Some(letter @ (b'd' | b'i' | b'u' | b'x' | b'X' | b'o')) => {
                machine
                    .print_as(arguments.next(false)?, Format::bits(self.bits), &|number| self.integer(letter, number))
            }
            Some(letter @ (b'f' | b'F' | b'e' | b'E' | b'g' | b'G')) => {
                machine.print_as(arguments.next(true)?, double, &|bits| self.float(letter, float_value(bits, double)))
            }
            Some(b'c') => machine.print_as(arguments.next(false)?, Format::bits(8), &|code| {
                self.padded("", &[code.to_i64().unwrap_or(0) as u8], false)
            }),
            Some(b's') => {
                let text = machine.c_string(arguments.next(false)?.as_int()?, self.precision.unwrap_or(usize::MAX))?;
                machine.print(self.padded("", &text, false))
            }
            Some(b'p') => {
                let address = arguments.next(false)?.as_int()?;
                let text = if address == 0 { "(nil)".to_owned() } else { format!("{address:#x}") };
                machine.print_incidental(&String::from_utf8_lossy(&self.padded("", text.as_bytes(), false)))
            }
            other => {
                let letter = other.map(|letter| letter.escape_ascii().to_string()).unwrap_or_default();
                Err(Stop::unsupported(msg!(
                    "gives `printf` the conversion `%{}`, which the interpreter does not have",
                    letter
                )))
            }
        }
    }

    /// `prefix` and `body` at the conversion's width. Zeros, if it asks for them and `may_take_zeros`, go between the two.
    fn padded(&self, prefix: &str, body: &[u8], may_take_zeros: bool) -> Vec<u8> {
        let fill = |byte| vec![byte; self.width.saturating_sub(prefix.len() + body.len())];
        match (self.has(b'-'), self.has(b'0') && may_take_zeros) {
            (true, _) => [prefix.as_bytes(), body, &fill(b' ')].concat(),
            (false, true) => [prefix.as_bytes(), &fill(b'0'), body].concat(),
            (false, false) => [&fill(b' '), prefix.as_bytes(), body].concat(),
        }
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        match is_negative {
            true => "-",
            false if self.has(b'+') => "+",
            false if self.has(b' ') => " ",
            false => "",
        }
    }

    fn integer(&self, letter: u8, number: &Int) -> Vec<u8> {
        let signed = number.clone().wrap(self.bits).to_i64().unwrap_or(0);
        let unsigned = signed as u64 & u64::MAX >> (64 - self.bits);
        let marked = |prefix| if self.has(b'#') && unsigned != 0 { prefix } else { "" };
        let (prefix, digits) = match letter {
            b'u' => ("", unsigned.to_string()),
            b'x' => (marked("0x"), format!("{unsigned:x}")),
            b'X' => (marked("0X"), format!("{unsigned:X}")),
            b'o' => ("", format!("{}{unsigned:o}", marked("0"))),
            _ => (self.sign(signed < 0), signed.unsigned_abs().to_string()),
        };
        let digits = if self.precision == Some(0) && signed == 0 { "" } else { &digits };
        let zeros = "0".repeat(self.precision.unwrap_or(0).saturating_sub(digits.len()));
        self.padded(prefix, (zeros + digits).as_bytes(), self.precision.is_none())
    }

    fn float(&self, letter: u8, value: f64) -> Vec<u8> {
        let notation = match letter.to_ascii_lowercase() {
            b'f' => Notation::Fixed,
            b'e' => Notation::Scientific,
            _ => Notation::General { keeps_zeros: self.has(b'#') },
        };
        let mut digits = spell_float(value.abs(), notation, self.precision.unwrap_or(DEFAULT_PRECISION));
        if self.has(b'#') && value.is_finite() && !digits.contains('.') {
            digits.insert(digits.find('e').unwrap_or(digits.len()), '.');
        }
        if letter.is_ascii_uppercase() {
            digits.make_ascii_uppercase();
        }
        self.padded(self.sign(value.is_sign_negative()), digits.as_bytes(), value.is_finite())
    }
}
