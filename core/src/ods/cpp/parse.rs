//! Reads an expression of C++. What stands between a pair of parentheses and cannot be read is unknown.

use super::functions::{function, parameter};
use super::{Class, Classes, Datum, Node, simple_name};
use crate::ir::{FloatKind, Type, limits};

/// The binary operators, those that bind loosest first.
const LEVELS: [&[&str]; 8] =
    [&["||"], &["&&"], &["|"], &["&"], &["==", "!="], &["<", "<=", ">", ">="], &["+", "-"], &["*", "/", "%"]];

/// The names after which a `<` opens the arguments of a template.
const TEMPLATES: &[&str] = &[
    "isa",
    "isa_and_nonnull",
    "isa_and_present",
    "cast",
    "static_cast",
    "ArrayRef",
    "SmallVector",
    "hasTrait",
    "getType",
    "equal_to",
];

/// The expression, and whether all of it is known.
pub(super) fn parse(text: &str, classes: &Classes) -> (Node, bool) {
    let tokens = tokenize(text);
    let mut parser = Parser { tokens: &tokens, position: 0, classes, parameters: Vec::new(), depth: 0, is_known: true };
    match parser.expression().filter(|_| matches!(parser.tokens[parser.position..], [] | [";"])) {
        Some(node) => (node, parser.is_known),
        None => (Node::Constant(Datum::Unknown), false),
    }
}

/// A path such as `::mlir::Type` is one token.
fn tokenize(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start();
        let run = |is_part: &dyn Fn(&[u8]) -> bool| (0..text.len()).find(|&at| !is_part(&text.as_bytes()[at..]));
        let length = match *text.as_bytes() {
            [] => return tokens,
            [b'/', b'*', ..] => text.find("*/").map(|end| end + 2),
            [b'/', b'/', ..] => text.find('\n'),
            [b'"', ..] => text[1..].find('"').map(|end| end + 2),
            [b'0'..=b'9', ..] => {
                let is_exponent = |rest: &[u8]| text[..text.len() - rest.len()].ends_with(['e', 'E']);
                run(&|rest| rest[0].is_ascii_alphanumeric() || rest[0] == b'.' || rest[0] == b'-' && is_exponent(rest))
            }
            [b':', b':', ..] | [b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$', ..] => run(&|rest| match rest[0] {
                b':' => rest.starts_with(b"::") || text.as_bytes()[..text.len() - rest.len()].ends_with(b":"),
                byte => byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$'),
            }),
            [b'=' | b'!' | b'<' | b'>', b'=', ..] | [b'&', b'&', ..] | [b'|', b'|', ..] | [b'-', b'>', ..] => Some(2),
            _ => Some(text.ceil_char_boundary(1)),
        };
        let token;
        (token, text) = text.split_at(length.unwrap_or(text.len()));
        tokens.extend((!token.starts_with("/*") && !token.starts_with("//")).then_some(token));
    }
}

struct Parser<'a> {
    tokens: &'a [&'a str],
    position: usize,
    classes: &'a Classes,
    /// Those of the lambdas that are open.
    parameters: Vec<&'a str>,
    depth: usize,
    is_known: bool,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &'a str {
        self.tokens.get(self.position).copied().unwrap_or_default()
    }

    fn next(&mut self) -> Option<&'a str> {
        self.tokens.get(self.position).copied().inspect(|_| self.position += 1)
    }

    fn eat(&mut self, token: &str) -> bool {
        self.expect(token).is_some()
    }

    fn expect(&mut self, token: &str) -> Option<()> {
        (self.peek() == token).then(|| self.position += 1)
    }

    /// Each level counts, since the tree is walked by recursion.
    fn descend(&mut self) -> Option<()> {
        self.depth += 1;
        (self.depth < limits::FILE_NESTING).then_some(())
    }

    fn unknown(&mut self) -> Node {
        self.is_known = false;
        Node::Constant(Datum::Unknown)
    }

    fn expression(&mut self) -> Option<Node> {
        let depth = self.depth;
        self.descend()?;
        let mut node = self.binary(0)?;
        if self.eat("?") {
            let first = self.expression()?;
            self.expect(":")?;
            node = Node::Choice(Box::new([node, first, self.expression()?]));
        }
        self.depth = depth;
        Some(node)
    }

    /// Reads operands and the operators of `least` or a later level between them.
    fn binary(&mut self, least: usize) -> Option<Node> {
        let mut left = self.unary()?;
        while let Some(level) = LEVELS.iter().position(|all| all.contains(&self.peek())).filter(|&it| it >= least) {
            let (operator, depth) = (self.next()?, self.depth);
            let right = self.binary(level + 1)?;
            self.depth = depth;
            left = match left {
                Node::Logic(decider, mut parts) if level < 2 && decider == (level == 0) => {
                    parts.push(right);
                    Node::Logic(decider, parts)
                }
                _ if level < 2 => Node::Logic(level == 0, vec![left, right]),
                _ => self.descend().and(Some(Node::Call(function(operator)?, vec![left, right])))?,
            };
        }
        Some(left)
    }

    fn unary(&mut self) -> Option<Node> {
        if let "!" | "-" | "~" = self.peek() {
            self.descend()?;
            return Some(Node::Call(function(self.next()?)?, vec![self.unary()?]));
        }
        let mut node = self.primary()?;
        loop {
            node = if self.eat(".") || self.eat("->") {
                self.next().and_then(|method| self.call(method, Some(node)))?
            } else if self.eat("[") {
                Node::Call(function("[]")?, std::iter::once(node).chain(self.arguments("]")?).collect())
            } else {
                return Some(node);
            };
            self.descend()?;
        }
    }

    fn primary(&mut self) -> Option<Node> {
        let token = self.next()?;
        Some(match token {
            "(" => self.parenthesized()?,
            "{" => Node::List(self.arguments("}")?),
            "[" => {
                let (parameter, body) = self.lambda()?;
                self.expect("(")?;
                Node::Apply(parameter, Box::new([self.arguments(")")?.pop()?, body]))
            }
            "true" | "false" => Node::Constant((token == "true").into()),
            "nullptr" | "$_builder" | "$_ctxt" | "std::nullopt" => Node::Constant(Datum::Null),
            _ if token.starts_with('$') || self.parameters.contains(&token) => Node::Variable(token.to_owned()),
            _ if token.starts_with(|first: char| first.is_ascii_digit()) => Node::Constant(number(token)?),
            _ if let Some(text) = token.strip_prefix('"') => {
                Node::Constant(Datum::Text(text.strip_suffix('"').filter(|it| !it.contains('\\'))?.to_owned()))
            }
            _ if token.ends_with("ShapedType::kDynamic") => Node::Constant(Datum::Int(crate::ir::DYNAMIC)),
            _ if token.starts_with(|first: char| first.is_alphabetic() || first == ':') => self.call(token, None)?,
            _ => return None,
        })
    }

    fn parenthesized(&mut self) -> Option<Node> {
        let (start, depth, parameters) = (self.position, self.depth, self.parameters.len());
        if let Some(node) = self.expression().filter(|_| self.peek() == ")") {
            return self.next().and(Some(node));
        }
        (self.position, self.depth) = (start, depth);
        self.parameters.truncate(parameters);
        let mut open = 1;
        while open > 0 {
            open += self.next().map(|token| i32::from(token == "(") - i32::from(token == ")"))?;
        }
        Some(self.unknown())
    }

    fn arguments(&mut self, close: &str) -> Option<Vec<Node>> {
        let mut arguments = Vec::new();
        while !self.eat(close) {
            arguments.push(self.expression()?);
            (self.eat(",") || self.peek() == close).then_some(())?;
        }
        Some(arguments)
    }

    /// Reads `&](Type t) { return ...; }`, which follows a `[`.
    fn lambda(&mut self) -> Option<(String, Node)> {
        while self.next()? != "(" {}
        let mut parameter = "";
        while !self.eat(")") {
            parameter = self.next().filter(|&token| token != ",")?;
        }
        while self.next()? != "{" {}
        self.expect("return")?;
        self.parameters.push(parameter);
        let body = self.expression()?;
        self.parameters.pop();
        self.expect(";").and(self.expect("}")).map(|()| (parameter.to_owned(), body))
    }

    fn call(&mut self, path: &str, receiver: Option<Node>) -> Option<Node> {
        let (name, mut classes) = (simple_name(path), Vec::new());
        if TEMPLATES.contains(&name) && self.eat("<") {
            while !self.eat(">") {
                classes.extend(Some(self.next()?).filter(|&token| token != ","));
            }
        }
        if name == "equal_to" {
            self.expect("(").and(self.expect(")"))?;
        }
        let mut arguments = Vec::from_iter(receiver);
        match self.next()? {
            "{" => arguments.push(Node::List(self.arguments("}")?)),
            "(" if let "all_of" | "any_of" = name => return self.quantifier(name == "any_of"),
            "(" => arguments.extend(self.arguments(")")?),
            _ => return None,
        }
        Some(self.known_call(path, &classes, arguments).unwrap_or_else(|| self.unknown()))
    }

    fn quantifier(&mut self, is_any: bool) -> Option<Node> {
        let range = self.expression()?;
        self.expect(",").and(self.expect("["))?;
        let (parameter, body) = self.lambda()?;
        self.expect(")").map(|()| Node::Quantifier(is_any, parameter, Box::new([range, body])))
    }

    fn known_call(&self, path: &str, classes: &[&str], mut arguments: Vec<Node>) -> Option<Node> {
        let (name, owner) = (simple_name(path), path.rsplit_once("::").map_or("", |(owner, _)| owner));
        let class = |path: &&str| self.classes.class(path);
        let short = |prefix, suffix| short_class(name.strip_prefix(prefix)?.strip_suffix(suffix)?);
        Some(match name {
            _ if name.starts_with("isa") || name == "hasTrait" => {
                Node::IsA(classes.iter().map(class).collect::<Option<_>>()?, Box::new(arguments.pop()?))
            }
            "getType" if !classes.is_empty() => Node::OnlyType(class(&classes[0]).filter(|_| arguments.len() == 1)?),
            "get" => match function(&format!("{}::get", simple_name(owner))) {
                Some(known) => Node::Call(known, arguments),
                None => Node::OnlyType(class(&owner).filter(|_| arguments.len() == 1)?),
            },
            _ if let Some(class) = short("get", "Type") => Node::OnlyType(class),
            _ if let Some(known) = function(name) => Node::Call(known, arguments),
            _ if let Some(class) = short("is", "") => Node::IsA(vec![class], Box::new(arguments.pop()?)),
            // The accessor of a parameter of a dialect's type.
            _ => {
                let name =
                    name.strip_prefix("get").filter(|name| arguments.len() == 1 && self.classes.is_parameter(name))?;
                arguments.push(Node::Constant(Datum::Text(name.to_owned())));
                let read =
                    |ir: &_, it: &[Datum]| if let [_, Datum::Text(name)] = it { parameter(ir, it, name) } else { None };
                Node::Call(read, arguments)
            }
        })
    }
}

/// The class of the `F32` in `isF32` and `getF32Type`.
fn short_class(name: &str) -> Option<Class> {
    let fixed = [("Index", Type::INDEX), ("None", Type::NONE), ("I1", Type::I1), ("I8", Type::I8), ("I32", Type::I32)];
    let fixed = fixed.into_iter().chain([("I64", Type::I64)]).find(|row| row.0 == name).map(|row| Class::Only(row.1));
    fixed.or_else(|| FloatKind::all().find(|kind| kind.name().eq_ignore_ascii_case(name)).map(Class::Float))
}

fn number(token: &str) -> Option<Datum> {
    let digits = token.trim_end_matches(['u', 'U', 'l', 'L']);
    match digits.strip_prefix("0x") {
        Some(hex) => i64::from_str_radix(hex, 16).ok().map(Datum::Int),
        None => digits.parse().map(Datum::Int).or_else(|_| digits.trim_end_matches('f').parse().map(Datum::Float)).ok(),
    }
}
