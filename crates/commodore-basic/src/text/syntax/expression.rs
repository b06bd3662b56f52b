//! Expressions, variables and their types.

use machine::listing::text::{Fault, Kind, MOST_NESTING};

use super::{Name, Outcome, Parser, is_in_name};
use crate::token::{PI, Token};

impl Parser<'_> {
    pub(super) fn number(&mut self) -> Outcome {
        self.typed(Kind::Number)
    }

    pub(super) fn typed(&mut self, kind: Kind) -> Outcome {
        self.peek();
        let start = self.at;
        self.expression()?.must_be(kind, start..self.at)
    }

    pub(super) fn expression(&mut self) -> Outcome<Kind> {
        self.binding_tighter_than(0)
    }

    fn binding_tighter_than(&mut self, floor: u8) -> Outcome<Kind> {
        if self.depth == MOST_NESTING {
            return Err(Fault::new(self.at..self.at + 1, "the formula is too complex"));
        }
        self.depth += 1;
        self.peek();
        let start = self.at;
        let mut kind = self.operand()?;
        while let Some(operator) = self.token().filter(|&token| priority(token) > floor) {
            let is_relation =
                |byte| Token::from_byte(byte).is_some_and(|t| priority(t) == RELATION);
            if operator != Token::Plus && !is_relation(operator.byte()) {
                kind.must_be(Kind::Number, start..self.at)?;
            }
            self.at += 1;
            while is_relation(operator.byte()) && self.take_if(is_relation).is_some() {}
            self.peek();
            let right = self.at;
            self.binding_tighter_than(priority(operator))?.must_be(kind, right..self.at)?;
            if operator != Token::Plus {
                kind = Kind::Number;
            }
        }
        self.depth -= 1;
        Ok(kind)
    }

    pub(super) fn operand(&mut self) -> Outcome<Kind> {
        while self.accept(Token::Plus.byte()) {}
        let start = self.at;
        match (self.peek(), self.token()) {
            (Some(b'0'..=b'9' | b'.'), _) => self.literal(),
            (Some(b'A'..=b'Z'), _) => return self.variable(false),
            (Some(PI), _) => self.at += 1,
            (Some(b'"'), _) => {
                let length = self.bytes[start + 1..].iter().position(|&byte| byte == b'"');
                self.at = length.map_or(self.bytes.len(), |length| start + length + 2);
                return Ok(Kind::String);
            }
            (Some(b'('), _) => return self.bracketed(),
            (_, Some(prefix @ (Token::Minus | Token::Not))) => {
                self.at += 1;
                let floor = if prefix == Token::Not { NOT } else { NEGATION };
                self.binding_tighter_than(floor)?.must_be(Kind::Number, start + 1..self.at)?;
            }
            (_, Some(Token::Fn)) => {
                self.at += 1;
                self.function_name()?;
                self.bracketed()?.must_be(Kind::Number, start..self.at)?;
            }
            (_, Some(function)) if function.is_function() => return self.call(function),
            _ => return self.expected("an expression"),
        }
        Ok(Kind::Number)
    }

    fn bracketed(&mut self) -> Outcome<Kind> {
        self.expect(b'(')?;
        let kind = self.expression()?;
        self.expect(b')').map(|()| kind)
    }

    fn call(&mut self, function: Token) -> Outcome<Kind> {
        use Kind::{Number, String};
        self.at += 1;
        let (kinds, required, result): (&[Kind], _, _) = match function {
            Token::Fre | Token::Pos | Token::Usr => return self.bracketed().map(|_| Number),
            Token::Len | Token::Val | Token::Asc => (&[String], 1, Number),
            Token::Str | Token::Chr => (&[Number], 1, String),
            Token::Left | Token::Right => (&[String, Number], 2, String),
            Token::Mid => (&[String, Number, Number], 2, String),
            _ => (&[Number], 1, Number),
        };
        self.expect(b'(')?;
        self.arguments(kinds, required)?;
        self.expect(b')').map(|()| result)
    }

    fn literal(&mut self) {
        let whole = self.digits();
        self.parsed.numbers.extend(whole.map(|(value, _)| value));
        if self.accept(b'.') {
            self.digits();
        }
        if self.accept(b'E') {
            self.take_if(|byte| byte == Token::Plus.byte() || byte == Token::Minus.byte());
            self.digits();
        }
    }

    pub(super) fn name(&mut self, is_assigned: bool) -> Outcome<Name> {
        if !self.peek().is_some_and(|byte| byte.is_ascii_uppercase()) {
            return self.expected("a variable");
        }
        let (mut letters, mut bytes) = (String::new(), self.at..self.at);
        while let Some(byte) = self.take_if(is_in_name) {
            letters.push(byte.into());
            bytes.end = self.at;
        }
        let sigil = self.take_if(|byte| byte == b'$' || byte == b'%');
        let bracket = self.peek().filter(|&byte| byte == b'(');
        let suffix = sigil.into_iter().chain(bracket).map(char::from).collect();
        let name = Name { letters, suffix, bytes, is_assigned };
        self.parsed.names.push(name.clone());
        Ok(name)
    }

    pub(super) fn variable(&mut self, is_assigned: bool) -> Outcome<Kind> {
        let name = self.name(is_assigned)?;
        if self.accept(b'(') {
            self.list(Self::number)?;
            self.expect(b')')?;
        }
        Ok(if name.suffix.starts_with('$') { Kind::String } else { Kind::Number })
    }
}

const NOT: u8 = 3;
const RELATION: u8 = 4;
const NEGATION: u8 = 7;

/// How tightly a binary operator binds; 0 for any other token.
fn priority(token: Token) -> u8 {
    match token {
        Token::Or => 1,
        Token::And => 2,
        Token::Less | Token::Equal | Token::Greater => RELATION,
        Token::Plus | Token::Minus => 5,
        Token::Times | Token::Divide => 6,
        Token::Power => 8,
        _ => 0,
    }
}
