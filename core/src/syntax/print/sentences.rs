//! Spells out a [`Message`], as fragments that a terminal or a page can each show in its own way.

use super::Printer;
use crate::ir::{Arg, Diagnostic, Message, Value, limits};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fragment {
    Text(String),
    Code(String),
    Value(Value, String),
}

impl Printer<'_> {
    /// The message as fragments. A value has this printer's name for it, or else its own.
    pub fn fragments(&mut self, message: &Message) -> Vec<Fragment> {
        let mut sentence = Sentence::default();
        self.spell_message(message, &mut sentence);
        sentence.fragments
    }

    /// The message as plain text, with code in backticks.
    pub fn plain_text(&mut self, message: &Message) -> String {
        let spell = |fragment| match fragment {
            Fragment::Text(text) => text,
            Fragment::Code(code) | Fragment::Value(_, code) => format!("`{code}`"),
        };
        self.fragments(message).into_iter().map(spell).collect()
    }

    /// A diagnostic's message and its help, as one line of plain text.
    pub fn with_help(&mut self, diagnostic: &Diagnostic) -> String {
        let sentences = std::iter::once(&diagnostic.message).chain(&diagnostic.help);
        sentences.map(|message| self.plain_text(message)).collect::<Vec<_>>().join("; ")
    }

    fn spell_message(&mut self, message: &Message, sentence: &mut Sentence) {
        let mut args = message.args.iter();
        for literal in message.template.split("{}") {
            for (position, piece) in literal.split('`').enumerate() {
                sentence.in_code ^= position > 0;
                sentence.push(piece);
            }
            args.next().into_iter().for_each(|arg| self.spell_arg(arg, sentence));
        }
    }

    fn spell_arg(&mut self, arg: &Arg, sentence: &mut Sentence) {
        let ir = self.ir;
        match arg {
            Arg::Text(text) => sentence.push(&abridged(text.clone())),
            Arg::Number(number) => sentence.push(&number.to_string()),
            Arg::Value(value) if sentence.in_code => sentence.push(&self.value(*value).take_text()),
            Arg::Value(value) => sentence.fragments.push(Fragment::Value(*value, self.value(*value).take_text())),
            Arg::Type(ty) => sentence.push_code(&abridged(self.ty(*ty).take_text())),
            Arg::Attr(attr) => sentence.push_code(&abridged(self.attr(*attr).take_text())),
            Arg::Op(op) => sentence.push_code(ir.op_name(*op)),
            Arg::Block(block) => sentence.push_code(&self.successor(*block).take_text()),
            Arg::Message(message) => self.spell_message(message, sentence),
            Arg::List(items) if items.is_empty() && !sentence.in_code => sentence.push("nothing"),
            Arg::List(items) => {
                for (position, item) in items.iter().enumerate() {
                    let is_last = position + 1 == items.len() && !sentence.in_code;
                    sentence.push(if position == 0 {
                        ""
                    } else if is_last {
                        " and "
                    } else {
                        ", "
                    });
                    self.spell_arg(item, sentence);
                }
            }
        }
    }
}

/// Shortens a long quotation, since one constant may run to megabytes.
fn abridged(text: String) -> String {
    if text.len() > limits::QUOTED { format!("{}…", &text[..text.floor_char_boundary(limits::QUOTED)]) } else { text }
}

#[derive(Default)]
struct Sentence {
    fragments: Vec<Fragment>,
    in_code: bool,
}

impl Sentence {
    fn push(&mut self, piece: &str) {
        match (self.fragments.last_mut(), self.in_code) {
            _ if piece.is_empty() => {}
            (Some(Fragment::Code(last)), true) | (Some(Fragment::Text(last)), false) => last.push_str(piece),
            (_, true) => self.fragments.push(Fragment::Code(piece.to_owned())),
            (_, false) => self.fragments.push(Fragment::Text(piece.to_owned())),
        }
    }

    fn push_code(&mut self, piece: &str) {
        let was_in_code = std::mem::replace(&mut self.in_code, true);
        self.push(piece);
        self.in_code = was_in_code;
    }
}
