//! From the tokens of PDLL to its tree.

use super::lexer::{Token, TokenKind, tokenize};
use super::tree::{
    Constraint, Declaration, Expr, ExprKind, Function, Kind, OpExpr, PatternDecl, Statement, StatementKind, Variable,
};
use crate::ir::{Diagnostic, Message, Result, Span, error, limits, msg};

/// `attr`, `op` and `type` are keywords only before a `<`.
const KEYWORDS: &[&str] = &[
    "Attr",
    "Constraint",
    "Op",
    "Pattern",
    "Rewrite",
    "Type",
    "TypeRange",
    "Value",
    "ValueRange",
    "erase",
    "let",
    "not",
    "replace",
    "return",
    "rewrite",
    "with",
];

pub fn parse(text: &str, base: u32) -> Result<Vec<Declaration>> {
    let (mut parser, mut all) = (Parser { tokens: tokenize(text, base)?, position: 0, depth: 0 }, Vec::new());
    while parser.peek().kind != TokenKind::End {
        all.push(parser.declaration()?);
    }
    Ok(all)
}

struct Parser<'t> {
    tokens: Vec<Token<'t>>,
    position: usize,
    depth: usize,
}

/// Tokens.
impl<'t> Parser<'t> {
    fn peek(&self) -> Token<'t> {
        self.tokens[self.position]
    }

    fn is_second(&self, text: &str) -> bool {
        self.tokens.get(self.position + 1).is_some_and(|token| token.text == text)
    }

    fn advance(&mut self) -> Token<'t> {
        let token = self.peek();
        self.position += usize::from(token.kind != TokenKind::End);
        token
    }

    fn since(&self, start: Span) -> Span {
        Span { start: start.start, end: self.tokens[self.position.saturating_sub(1)].span.end.max(start.end) }
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_next = self.peek().text == text;
        self.position += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, text: &str) -> Result {
        if self.eat(text) { Ok(()) } else { Err(self.expected(msg!("`{}`", text))) }
    }

    fn expect_kind(&mut self, kind: TokenKind, what: &'static str) -> Result<Token<'t>> {
        if self.peek().kind == kind { Ok(self.advance()) } else { Err(self.expected(what)) }
    }

    fn expected(&self, wanted: impl Into<Message>) -> Diagnostic {
        let found = match self.peek().kind {
            TokenKind::End => msg!("the end of the file"),
            TokenKind::Code => msg!("a block of C++"),
            _ => msg!("`{}`", self.peek().text),
        };
        error!("expected {}, found {}", wanted.into(), found).at(self.peek().span)
    }

    fn is_at_name(&self) -> bool {
        let Token { kind, text, .. } = self.peek();
        kind == TokenKind::Word && !text.starts_with('#') && !KEYWORDS.contains(&text)
    }

    fn name(&mut self) -> Result<String> {
        if self.is_at_name() { Ok(self.advance().text.to_owned()) } else { Err(self.expected("a name")) }
    }

    /// Reads items with commas between them, and `close` after them.
    fn separated<T>(&mut self, close: &str, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.eat(",") && self.peek().text != close {
                return Err(self.expected(msg!("`,` or `{}`", close)));
            }
        }
        Ok(items)
    }

    /// Goes a level deeper. An error ends all reading, so only success has to restore the depth.
    fn descend(&mut self) -> Result {
        self.depth += 1;
        if self.depth > limits::FILE_NESTING {
            let error = error!("this is nested more than {} levels deep, which is the limit", limits::FILE_NESTING);
            return Err(error.at(self.peek().span));
        }
        Ok(())
    }
}

/// Declarations and statements.
impl Parser<'_> {
    fn declaration(&mut self) -> Result<Declaration> {
        let start = self.peek().span;
        match self.peek().text {
            "#include" => {
                self.advance();
                let name = self.expect_kind(TokenKind::String, "the name of a file in quotes")?.string();
                Ok(Declaration::Include(name, self.since(start)))
            }
            "Pattern" => self.pattern().map(Declaration::Pattern),
            "Constraint" | "Rewrite" if !self.is_second("(") => self.function(true).map(Declaration::Function),
            _ => Err(self.expected("`Pattern`, `#include`, or `Constraint` or `Rewrite` with a name")),
        }
    }

    fn pattern(&mut self) -> Result<PatternDecl> {
        let first = self.advance();
        let name = self.is_at_name().then(|| self.name()).transpose()?;
        let (head, mut benefit, mut has_more) = (self.since(first.span), 0, self.eat("with"));
        while has_more {
            if self.eat("benefit") {
                self.expect("(")?;
                benefit = self.peek().text.parse().map_err(|_| self.expected("a number from 0 to 65535"))?;
                self.advance();
                self.expect(")")?;
            } else if !self.eat("recursion") {
                return Err(self.expected("`benefit(...)` or `recursion`"));
            }
            has_more = self.eat(",");
        }
        let body = if self.eat("=>") { vec![self.statement()?] } else { self.block()? };
        Ok(PatternDecl { name, comment: first.comment(), benefit, body, head, span: self.since(first.span) })
    }

    /// One that stands alone has a `;` after a body that is not in braces.
    fn function(&mut self, stands_alone: bool) -> Result<Function> {
        let first = self.advance();
        let name = self.is_at_name().then(|| self.name()).transpose()?;
        let span = self.since(first.span);
        self.expect("(")?;
        let parameters = self.separated(")", Self::variable)?;
        let results = match self.eat("->") {
            true if self.eat("(") => self.separated(")", Self::result)?,
            true => vec![self.result()?],
            false => Vec::new(),
        };
        let has_braces = self.peek().text == "{";
        let body = if has_braces {
            Some(self.block()?)
        } else if self.eat("=>") {
            let Statement { kind, span } = self.bare_statement()?;
            let kind = if let StatementKind::Expr(value) = kind { StatementKind::Return(value) } else { kind };
            Some(vec![Statement { kind, span }])
        } else if let TokenKind::Code | TokenKind::String = self.peek().kind {
            let error = error!("`{}` has a body in C++, which cannot run here", name.as_deref().unwrap_or(first.text));
            return Err(error.at(span).help(super::builtins::help()));
        } else {
            None
        };
        if stands_alone && !self.eat(";") && !has_braces {
            return Err(self.expected("`;`"));
        }
        Ok(Function { is_rewrite: first.text == "Rewrite", name, parameters, results, body, span })
    }

    fn variable(&mut self) -> Result<Variable> {
        let (span, name) = (self.peek().span, self.name()?);
        self.expect(":")?;
        Ok(Variable { name, constraints: self.constraints()?, span: self.since(span) })
    }

    fn result(&mut self) -> Result<Variable> {
        if self.is_second(":") {
            return self.variable();
        }
        let span = self.peek().span;
        Ok(Variable { name: String::new(), constraints: self.constraints()?, span: self.since(span) })
    }

    fn constraints(&mut self) -> Result<Vec<Constraint>> {
        self.descend()?;
        let all = if self.eat("[") { self.separated("]", Self::constraint)? } else { vec![self.constraint()?] };
        self.depth -= 1;
        Ok(all)
    }

    fn constraint(&mut self) -> Result<Constraint> {
        let Token { text, span, .. } = self.peek();
        let Some(kind) = Kind::ALL.into_iter().find(|kind| kind.keyword() == text) else {
            let kind = match text {
                "Constraint" => ExprKind::Function(Box::new(self.function(false)?)),
                _ => ExprKind::Name(self.name().map_err(|_| self.expected("a constraint such as `Value` or `Attr`"))?),
            };
            return Ok(Constraint::User(Expr { kind, span }));
        };
        self.advance();
        if matches!(kind, Kind::Type | Kind::TypeRange) || !self.eat("<") {
            return Ok(Constraint::Core(kind, None));
        } else if kind == Kind::Op {
            return Ok(self.op_name()?.map_or(Constraint::Core(kind, None), Constraint::NamedOp));
        }
        let ty = self.expr()?;
        self.expect(">").map(|()| Constraint::Core(kind, Some(ty)))
    }

    /// Reads `dialect.name>`, or `>` alone.
    fn op_name(&mut self) -> Result<Option<String>> {
        if self.eat(">") {
            return Ok(None);
        }
        let mut name = self.expect_kind(TokenKind::Word, "the name of an op, such as `arith.addi`")?.text.to_owned();
        self.expect(".")?;
        name.push('.');
        while name.ends_with('.') || !self.eat(">") {
            if self.peek().text != "." && !matches!(self.peek().kind, TokenKind::Word | TokenKind::Number) {
                return Err(self.expected("the rest of the op's name, and `>`"));
            }
            name += self.advance().text;
        }
        Ok(Some(name))
    }

    fn block(&mut self) -> Result<Vec<Statement>> {
        self.expect("{")?;
        let mut statements = Vec::new();
        while !self.eat("}") {
            statements.push(self.statement()?);
        }
        Ok(statements)
    }

    fn statement(&mut self) -> Result<Statement> {
        let statement = self.bare_statement()?;
        self.expect(";").map(|()| statement)
    }

    fn bare_statement(&mut self) -> Result<Statement> {
        let start = self.peek().span;
        self.descend()?;
        let kind = if self.eat("let") {
            let (span, name) = (self.peek().span, self.name()?);
            let constraints = if self.eat(":") { self.constraints()? } else { Vec::new() };
            let variable = Variable { name, constraints, span: self.since(span) };
            StatementKind::Let(variable, self.eat("=").then(|| self.expr()).transpose()?)
        } else if self.eat("erase") {
            StatementKind::Erase(self.expr()?)
        } else if self.eat("return") {
            StatementKind::Return(self.expr()?)
        } else if self.eat("replace") {
            let op = self.op_before_with()?;
            StatementKind::Replace(
                op,
                if self.eat("(") { self.separated(")", Self::expr)? } else { vec![self.expr()?] },
            )
        } else if self.eat("rewrite") {
            StatementKind::Rewrite(self.op_before_with()?, self.block()?)
        } else {
            StatementKind::Expr(self.expr()?)
        };
        self.depth -= 1;
        Ok(Statement { kind, span: self.since(start) })
    }

    fn op_before_with(&mut self) -> Result<Expr> {
        let op = self.expr()?;
        self.expect("with").map(|()| op)
    }
}

/// Expressions.
impl Parser<'_> {
    fn expr(&mut self) -> Result<Expr> {
        let (start, depth) = (self.peek().span, self.depth);
        self.descend()?;
        let is_negated = self.eat("not");
        let mut kind = self.primary()?;
        while let "." | "(" = self.peek().text {
            self.descend()?;
            let value = Box::new(Expr { kind, span: self.since(start) });
            kind = match self.advance().text {
                "(" => ExprKind::Call { callee: value, arguments: self.separated(")", Self::expr)?, is_negated },
                _ if self.peek().kind == TokenKind::Number => ExprKind::Member(value, self.advance().text.to_owned()),
                _ => ExprKind::Member(value, self.expect_kind(TokenKind::Word, "a name or a number")?.text.to_owned()),
            };
        }
        if is_negated && !matches!(kind, ExprKind::Call { .. }) {
            return Err(error!("`not` needs the call of a constraint after it").at(self.since(start)));
        }
        self.depth = depth;
        Ok(Expr { kind, span: self.since(start) })
    }

    fn primary(&mut self) -> Result<ExprKind> {
        let Token { text, span, .. } = self.peek();
        match text {
            "Constraint" | "Rewrite" => self.function(false).map(Box::new).map(ExprKind::Function),
            "attr" | "type" | "op" if self.is_second("<") => {
                self.position += 2;
                if text == "op" {
                    return self.op(span).map(Box::new).map(ExprKind::Op);
                }
                let literal =
                    self.expect_kind(TokenKind::String, "a string, as in `attr<\"0 : i32\">` or `type<\"i32\">`")?;
                let kind = if text == "attr" { Kind::Attr } else { Kind::Type };
                self.expect(">").map(|()| ExprKind::Literal(kind, literal.string()))
            }
            _ if self.eat("(") => self.separated(")", Self::tuple_element).map(ExprKind::Tuple),
            _ if self.is_second(":") => self.variable().map(Box::new).map(ExprKind::Define),
            _ => self.name().map(ExprKind::Name).map_err(|_| self.expected("an expression")),
        }
    }

    fn tuple_element(&mut self) -> Result<(String, Expr)> {
        let name = if self.is_second("=") {
            self.name().and_then(|name| self.expect("=").map(|()| name))?
        } else {
            String::new()
        };
        Ok((name, self.expr()?))
    }

    fn op(&mut self, start: Span) -> Result<OpExpr> {
        let (name, head) = (self.op_name()?, self.since(start));
        let operands = self.eat("(").then(|| self.separated(")", Self::expr)).transpose()?;
        let attributes = if self.eat("{") { self.separated("}", Self::attribute)? } else { Vec::new() };
        let types =
            self.eat("->").then(|| self.expect("(").and_then(|()| self.separated(")", Self::expr))).transpose()?;
        Ok(OpExpr { name, head, operands, attributes, types })
    }

    /// An attribute without a value is `unit`.
    fn attribute(&mut self) -> Result<(String, Expr)> {
        let token = self.peek();
        let name = match token.kind {
            TokenKind::String => self.advance().string(),
            _ => self.expect_kind(TokenKind::Word, "the name of an attribute")?.text.to_owned(),
        };
        let unit = Expr { kind: ExprKind::Literal(Kind::Attr, "unit".to_owned()), span: token.span };
        Ok((name, if self.eat("=") { self.expr()? } else { unit }))
    }
}
