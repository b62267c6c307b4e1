//! The parser: its tokens and the names in scope. Its other files read the kinds of syntax.

mod bodies;
mod statements;
mod values;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::evaluate::Evaluator;
use super::lexer::{Token, TokenKind};
use super::shape::{Let, Shape};
use super::statements::Multiclass;
use super::tree::{ExprKind, Variable};
use super::value::{ClassId, Name, Value, ValueType};
use crate::ir::{Diagnostic, Message, Result, Span, error, limits, msg, suggest};
use crate::syntax::{FileOrigin, Sources};

const KEYWORDS: &[&str] = &[
    "assert",
    "bit",
    "bits",
    "class",
    "code",
    "dag",
    "def",
    "defm",
    "defset",
    "deftype",
    "defvar",
    "dump",
    "else",
    "false",
    "field",
    "foreach",
    "if",
    "in",
    "int",
    "let",
    "list",
    "multiclass",
    "string",
    "then",
    "true",
];

pub fn parse(tokens: &[Token], sources: &Sources) -> Result<Evaluator> {
    let mut parser = Parser {
        tokens,
        position: 0,
        sources,
        evaluator: Evaluator::default(),
        globals: Globals::default(),
        scope: Vec::new(),
        body: None,
        lets: Vec::new(),
        multiclass: None,
        is_deferred: false,
        variable_count: 0,
        name_uses: 0,
        depth: 0,
    };
    while parser.peek() != &TokenKind::End {
        let start = parser.span();
        parser.statement(&mut Vec::new()).map_err(|error| error.at(start))?;
    }
    Ok(parser.evaluator)
}

struct Parser<'a> {
    tokens: &'a [Token],
    position: usize,
    sources: &'a Sources,
    evaluator: Evaluator,
    globals: Globals,
    /// The names of the blocks and operators that are open, the innermost last.
    scope: Vec<(Name, Meaning)>,
    /// The class or def that is being read.
    body: Option<Body>,
    /// Those of the `let ... in` statements that are open.
    lets: Vec<Rc<Let>>,
    /// The `NAME` of the multiclass that is being read.
    multiclass: Option<Variable>,
    /// Whether statements are kept for later, as in a loop, and not run at once.
    is_deferred: bool,
    variable_count: usize,
    /// How often a multiclass's `NAME` has been read.
    name_uses: usize,
    depth: usize,
}

/// The names that the whole file shares, but for those of defs.
#[derive(Default)]
struct Globals {
    /// Each class, and where it got its body. A class may be declared before that.
    classes: FxHashMap<Name, (ClassId, Option<Span>)>,
    multiclasses: FxHashMap<Name, Rc<Multiclass>>,
    types: FxHashMap<Name, ValueType>,
    values: FxHashMap<Name, Value>,
}

#[derive(Clone)]
enum Meaning {
    Constant(Value),
    Variable(Variable),
    Local(usize),
}

struct Body {
    shape: Shape,
    /// The name of a def, if that is known before it runs.
    def_name: Option<Name>,
    /// How many names were in scope before the body's `defvar`s. Its fields hide those.
    outer_names: usize,
}

/// Tokens.
impl<'a> Parser<'a> {
    fn peek_at(&self, distance: usize) -> &'a TokenKind {
        &self.tokens[(self.position + distance).min(self.tokens.len() - 1)].kind
    }

    fn peek(&self) -> &'a TokenKind {
        self.peek_at(0)
    }

    fn span(&self) -> Span {
        self.tokens[self.position].span
    }

    /// From `start` to the last token that was read.
    fn since(&self, start: Span) -> Span {
        Span { start: start.start, end: self.tokens[self.position.saturating_sub(1)].span.end.max(start.end) }
    }

    fn advance(&mut self) {
        self.position = (self.position + 1).min(self.tokens.len() - 1);
    }

    fn is_at(&self, punctuation: u8) -> bool {
        matches!(self.peek(), TokenKind::Punctuation(next) if *next == punctuation)
    }

    fn advance_if(&mut self, condition: bool) -> bool {
        if condition {
            self.advance();
        }
        condition
    }

    fn eat(&mut self, punctuation: u8) -> bool {
        self.advance_if(self.is_at(punctuation))
    }

    fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.advance_if(matches!(self.peek(), TokenKind::Word(word) if &**word == keyword))
    }

    fn expect(&mut self, punctuation: u8) -> Result {
        if self.eat(punctuation) {
            Ok(())
        } else {
            Err(self.expected(msg!("`{}`", char::from(punctuation).to_string())))
        }
    }

    fn expect_keyword(&mut self, keyword: &str) -> Result {
        if self.eat_keyword(keyword) { Ok(()) } else { Err(self.expected(msg!("`{}`", keyword))) }
    }

    fn expected(&self, wanted: impl Into<Message>) -> Diagnostic {
        let found = match self.peek() {
            TokenKind::End => msg!("the end of the file"),
            TokenKind::Text(_) => msg!("a string"),
            _ => msg!("`{}`", self.sources.text(self.span())),
        };
        error!("expected {}, found {}", wanted.into(), found).at(self.span())
    }

    fn name(&mut self) -> Result<(Name, Span)> {
        match (self.peek(), self.span()) {
            (TokenKind::Word(word), span) if KEYWORDS.binary_search(&&**word).is_err() => {
                self.advance();
                Ok((word.clone(), span))
            }
            _ => Err(self.expected("a name")),
        }
    }

    /// Reads items with commas between them, and `close` after them.
    fn separated(&mut self, close: u8, item: &mut dyn FnMut(&mut Self) -> Result) -> Result {
        while !self.eat(close) {
            item(self)?;
            if !self.eat(b',') && !self.is_at(close) {
                return Err(self.expected(msg!("`,` or `{}`", char::from(close).to_string())));
            }
        }
        Ok(())
    }

    /// Goes a level deeper. An error ends all reading, so only success has to restore the depth.
    fn descend(&mut self) -> Result {
        self.depth += 1;
        if self.depth > limits::FILE_NESTING {
            let limit = limits::FILE_NESTING;
            return Err(error!("this is nested more than {} levels deep, which is the limit", limit).at(self.span()));
        }
        Ok(())
    }
}

/// Names.
impl Parser<'_> {
    fn bring_into_scope(&mut self, name: Name, meaning: Meaning) -> Result {
        if self.scope.len() == limits::FILE_VARIABLES {
            let limit = limits::FILE_VARIABLES;
            return Err(error!("more than {} variables are in scope, which is the limit", limit).at(self.span()));
        }
        self.scope.push((name, meaning));
        Ok(())
    }

    fn new_variable(&mut self, name: Name) -> Result<Variable> {
        self.variable_count += 1;
        let variable = Variable(self.variable_count);
        self.bring_into_scope(name, Meaning::Variable(variable)).map(|()| variable)
    }

    /// What a name means, if it is not a global one.
    fn look_up(&mut self, name: &Name) -> Option<ExprKind> {
        let position = self.scope.iter().rposition(|(other, _)| other == name);
        if let Some(body) = &self.body
            && position.is_none_or(|position| position < body.outer_names)
            && body.shape.position(name).is_some()
        {
            return Some(ExprKind::Field(name.clone()));
        }
        match position.map(|position| self.scope[position].1.clone()) {
            Some(Meaning::Constant(value)) => Some(ExprKind::Constant(value)),
            Some(Meaning::Local(position)) => Some(ExprKind::Local(position)),
            Some(Meaning::Variable(variable)) => {
                self.name_uses += usize::from(self.multiclass == Some(variable));
                Some(ExprKind::Variable(variable))
            }
            None => (&**name == "NAME" && self.body.is_some()).then_some(ExprKind::ThisName),
        }
    }

    fn global(&self, name: &str) -> Option<Value> {
        self.globals.values.get(name).cloned().or_else(|| self.evaluator.def(name).map(Value::Def))
    }

    fn class(&self, name: &str, span: Span) -> Result<ClassId> {
        let class = self.globals.classes.get(name).map(|class| class.0);
        class.ok_or_else(|| self.undefined("class", name, span, &mut self.globals.classes.keys()))
    }

    fn undefined(&self, what: &str, name: &str, span: Span, known: &mut dyn Iterator<Item = &Name>) -> Diagnostic {
        let has_prelude = self.sources.files.iter().any(|file| file.origin == FileOrigin::Prelude);
        let headers = msg!(
            "Backview stands in for MLIR's common headers, and lacks some of their names; on the command line, `-I DIR` \
             reads the real ones"
        );
        let help = suggest(name, known.map(|name| &**name)).or(has_prelude.then_some(headers));
        error!("there is no {} called `{}`", what, name).at(span).help(help)
    }
}
