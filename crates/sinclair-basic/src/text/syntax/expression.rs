//! Expressions, variables and their types.

use machine::listing::text::{Fault, Kind, MOST_NESTING};

use super::{Name, Outcome, Parser};
use crate::number::Number;
use crate::text::scan::decimal_length;
use crate::text::words::is_function;
use crate::token::{NUMBER_MARK, Token};

impl Parser<'_> {
    pub(super) fn numbers(&mut self, count: usize) -> Outcome {
        self.number()?;
        (1..count).try_for_each(|_| self.expect(b',').and_then(|()| self.number()))
    }

    pub(super) fn number(&mut self) -> Outcome {
        self.typed(Kind::Number)
    }

    pub(super) fn typed(&mut self, kind: Kind) -> Outcome {
        self.operand_of(0, kind)
    }

    fn operand_of(&mut self, priority: u8, kind: Kind) -> Outcome {
        self.peek();
        let start = self.at;
        self.binding_tighter_than(priority)?.must_be(kind, start..self.at)
    }

    pub(super) fn expression(&mut self) -> Outcome<Kind> {
        self.binding_tighter_than(0)
    }

    pub(super) fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        if self.depth == MOST_NESTING {
            return Err(Fault::new(self.at..self.at + 1, "the expression is nested too deeply"));
        }
        self.depth += 1;
        let outcome = inner(self);
        self.depth -= 1;
        outcome
    }

    fn binding_tighter_than(&mut self, floor: u8) -> Outcome<Kind> {
        self.peek();
        let start = self.at;
        let mut kind = self.nested(Self::operand)?;
        while let end = self.at
            && let Some(operator) = self.take_if(|byte| priority(byte) > floor)
        {
            let priority = priority(operator);
            if operator == b'+' || priority == RELATION {
                self.operand_of(priority, kind)?;
            } else {
                if priority != AND {
                    kind.must_be(Kind::Number, start..end)?;
                }
                self.operand_of(priority, Kind::Number)?;
            }
            if priority == RELATION {
                kind = Kind::Number;
            }
        }
        Ok(kind)
    }

    fn operand(&mut self) -> Outcome<Kind> {
        while self.accept(b'+') {}
        let kind = if self.accept(b'-') {
            self.operand_of(NEGATION, Kind::Number).map(|()| Kind::Number)?
        } else if self.accept(b'(') {
            let kind = self.expression()?;
            self.expect(b')').map(|()| kind)?
        } else if let Some(function) = self.take_token(is_function) {
            self.call(function)?
        } else if self.peek() == Some(b'"') {
            self.string()?
        } else if self.peek().is_some_and(|byte| byte.is_ascii_alphabetic()) {
            self.variable(false)?
        } else if let Some(number) = self.literal() {
            self.parsed.numbers.push(number);
            Kind::Number
        } else {
            return self.expected("an expression");
        };
        while kind == Kind::String && self.accept(b'(') {
            self.slice()?;
            self.expect(b')')?;
        }
        Ok(kind)
    }

    fn call(&mut self, function: Token) -> Outcome<Kind> {
        use Kind::{Number, String};
        let (argument, result) = match function {
            Token::Rnd | Token::Pi => return Ok(Number),
            Token::Inkey if self.accept(b'#') => (Number, String),
            Token::Inkey => return Ok(String),
            Token::Bin => {
                while self.take_if(|digit| digit == b'0' || digit == b'1').is_some() {}
                return self
                    .hidden_value()
                    .map_or_else(|| self.expected("binary digits"), |_| Ok(Number));
            }
            Token::Fn => {
                let kind = self.function_name()?;
                self.expect(b'(')?;
                if !self.accept(b')') {
                    self.list(|parser| parser.expression().map(drop))?;
                    self.expect(b')')?;
                }
                return Ok(kind);
            }
            Token::Point | Token::Attr | Token::Screen => {
                self.expect(b'(')
                    .and_then(|()| self.numbers(2))
                    .and_then(|()| self.expect(b')'))?;
                return Ok(if function == Token::Screen { String } else { Number });
            }
            Token::Not => return self.operand_of(NOT, Number).map(|()| Number),
            Token::Usr => return self.binding_tighter_than(FUNCTION).map(|_| Number),
            Token::ValString => (String, String),
            Token::Code | Token::Val | Token::Len => (String, Number),
            Token::Str | Token::Chr => (Number, String),
            _ => (Number, Number),
        };
        self.operand_of(FUNCTION, argument).map(|()| result)
    }

    fn string(&mut self) -> Outcome<Kind> {
        let start = self.at;
        while self.bytes.get(self.at) == Some(&b'"') {
            let length = self.bytes[self.at + 1..].iter().position(|&byte| byte == b'"');
            let unclosed =
                || Fault::new(start..self.bytes.len(), "this string has no closing quote");
            self.at += length.ok_or_else(unclosed)? + 2;
        }
        Ok(Kind::String)
    }

    /// A number's value, rounded. The machine looks at none of the digits after the first.
    pub(super) fn literal(&mut self) -> Option<u32> {
        self.peek();
        let rest = self.bytes.get(self.at..)?;
        if decimal_length(|index| rest.get(index).copied().unwrap_or(0)) == 0 {
            return None;
        }
        self.at += rest.iter().position(|&byte| byte == NUMBER_MARK)?;
        self.hidden_value().map(|value| value.to_f64().round() as u32)
    }

    pub(super) fn hidden_value(&mut self) -> Option<Number> {
        self.peek();
        let &[NUMBER_MARK, value @ ..] = self.bytes.get(self.at..)?.first_chunk::<6>()? else {
            return None;
        };
        self.at += 6;
        Some(Number::from_bytes(value))
    }

    fn name(&mut self, is_assigned: bool) -> Outcome<(Kind, usize)> {
        if !self.peek().is_some_and(|byte| byte.is_ascii_alphabetic()) {
            return self.expected("a variable");
        }
        let (mut text, mut bytes) = (String::new(), self.at..self.at);
        while let Some(byte) = self.take_if(|byte| byte.is_ascii_alphanumeric()) {
            text.push(byte.to_ascii_uppercase().into());
            bytes.end = self.at;
        }
        let letters = text.len();
        let suffix = self.peek().filter(|&byte| byte == b'$' || byte == b'(');
        if letters > 1 && suffix.is_some() {
            return Err(Fault::new(
                bytes,
                "the name of a string, an array or a function is one letter",
            ));
        }
        text.extend(suffix.map(char::from));
        self.parsed.names.push(Name { text, bytes, is_assigned });
        Ok((if self.accept(b'$') { Kind::String } else { Kind::Number }, letters))
    }

    pub(super) fn letter(&mut self, is_assigned: bool) -> Outcome<Kind> {
        self.peek();
        let start = self.at;
        match self.name(is_assigned)? {
            (kind, 1) => Ok(kind),
            _ => Err(Fault::new(start..self.at, "this name must be one letter")),
        }
    }

    pub(super) fn variable(&mut self, is_assigned: bool) -> Outcome<Kind> {
        let (kind, _) = self.name(is_assigned)?;
        if kind == Kind::Number && self.accept(b'(') {
            self.list(Self::number)?;
            self.expect(b')')?;
        }
        while kind == Kind::String && self.accept(b'(') {
            self.list(Self::slice)?;
            self.expect(b')')?;
        }
        Ok(kind)
    }

    fn slice(&mut self) -> Outcome {
        if self.peek() != Some(b')') && self.token() != Some(Token::To) {
            self.number()?;
        }
        if self.accept(Token::To.byte()) && self.peek() != Some(b')') {
            self.number()
        } else {
            Ok(())
        }
    }
}

const AND: u8 = 3;
const NOT: u8 = 4;
const RELATION: u8 = 5;
const NEGATION: u8 = 9;
const FUNCTION: u8 = 16;

/// How tightly a binary operator binds; 0 for any other byte.
fn priority(byte: u8) -> u8 {
    match (byte, Token::from_byte(byte)) {
        (_, Some(Token::Or)) => 2,
        (_, Some(Token::And)) => AND,
        (b'=' | b'<' | b'>', _) => RELATION,
        (_, Some(Token::LessOrEqual | Token::GreaterOrEqual | Token::NotEqual)) => RELATION,
        (b'+' | b'-', _) => 6,
        (b'*' | b'/', _) => 8,
        (b'^', _) => 10,
        _ => 0,
    }
}
