//! Sentences about the IR. They hold ids, not spellings: the printer decides what a value is called.

use super::{Attr, Block, Op, Type, Value};

/// Builds a [`Message`]. Each `{}` takes the next argument, and nothing else is special but backticks,
/// which set off code. Values, types, attributes, ops and blocks are shown as code without them.
macro_rules! msg {
    ($template:literal $(, $arg:expr)* $(,)?) => {{
        const { assert!($crate::ir::count_holes($template) == <[&str]>::len(&[$(stringify!($arg)),*])) };
        $crate::ir::Message { template: $template, args: vec![$($crate::ir::Arg::from($arg)),*] }
    }};
}
pub(crate) use msg;

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub template: &'static str,
    pub args: Vec<Arg>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Arg {
    /// Shown as it is: braces and backticks in it mean nothing.
    Text(String),
    Number(i64),
    Value(Value),
    Type(Type),
    Attr(Attr),
    /// Shown as the op's name.
    Op(Op),
    Block(Block),
    Message(Message),
    /// Shown as "a, b and c", or "nothing".
    List(Vec<Arg>),
}

pub const fn count_holes(template: &str) -> usize {
    let (mut rest, mut holes) = (template.as_bytes(), 0);
    while let [first, tail @ ..] = rest {
        holes += (*first == b'{' && matches!(tail, [b'}', ..])) as usize;
        rest = tail;
    }
    holes
}

/// "1 result", "2 results".
pub fn counted(count: usize, noun: &str) -> Message {
    msg!("{} {}{}", count, noun, if count == 1 { "" } else { "s" })
}

macro_rules! arguments {
    ($($from:ty => $convert:expr,)*) => {$(
        impl From<$from> for Arg {
            fn from(value: $from) -> Arg {
                $convert(value)
            }
        }
    )*};
}

arguments! {
    String => Arg::Text,
    &str => |text: &str| Arg::Text(text.to_owned()),
    &String => |text: &String| Arg::Text(text.clone()),
    i64 => Arg::Number,
    u32 => |number: u32| Arg::Number(number.into()),
    u128 => |number: u128| i64::try_from(number).map_or_else(|_| Arg::Text(number.to_string()), Arg::Number),
    usize => |number: usize| Arg::Number(number as i64),
    Value => Arg::Value,
    Type => Arg::Type,
    Attr => Arg::Attr,
    Op => Arg::Op,
    Block => Arg::Block,
    Message => Arg::Message,
}

impl<T: Into<Arg>> From<Vec<T>> for Arg {
    fn from(items: Vec<T>) -> Arg {
        Arg::List(items.into_iter().map(Into::into).collect())
    }
}

impl<T: Into<Arg> + Clone> From<&[T]> for Arg {
    fn from(items: &[T]) -> Arg {
        items.to_vec().into()
    }
}

/// A sentence with no holes.
impl From<&'static str> for Message {
    fn from(template: &'static str) -> Message {
        Message { template, args: Vec::new() }
    }
}
