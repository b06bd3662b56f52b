//! The grammar of a tokenised line. The machine itself finds a fault only on running into it.

mod expression;

use machine::listing::Span;
use machine::listing::text::{Fault, Kind};

use crate::token::Token;

/// What a line holds. Ranges are of its bytes.
#[derive(Debug, Default)]
pub(super) struct Parsed {
    pub faults: Vec<StatementFault>,
    /// The line numbers that it jumps to, and whether the jump can be reached.
    pub jumps: Vec<(u32, Span, bool)>,
    pub names: Vec<Name>,
    /// The whole numbers in its expressions.
    pub numbers: Vec<u32>,
    /// The unquoted items of its `DATA`.
    pub data: Vec<Span>,
    /// The keywords that begin its statements.
    pub commands: Vec<Token>,
}

#[derive(Debug)]
pub(super) struct StatementFault {
    pub fault: Fault,
    /// Where the statement begins.
    pub statement: usize,
    /// The machine can run into it.
    pub is_reached: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Name {
    /// Its letters and digits.
    pub letters: String,
    /// `$` or `%`, if it has one, and `(` for an array.
    pub suffix: String,
    pub bytes: Span,
    pub is_assigned: bool,
}

type Outcome<T = ()> = Result<T, Fault>;

pub(super) fn parse(bytes: &[u8]) -> Parsed {
    let mut parser = Parser { bytes, at: 0, depth: 0, is_reached: true, parsed: Parsed::default() };
    while parser.peek().is_some() {
        let statement = parser.at;
        if let Err(fault) = parser.statement() {
            let is_reached = parser.is_reached;
            parser.parsed.faults.push(StatementFault { fault, statement, is_reached });
            break;
        }
    }
    parser.parsed
}

struct Parser<'a> {
    bytes: &'a [u8],
    at: usize,
    depth: usize,
    is_reached: bool,
    parsed: Parsed,
}

impl Parser<'_> {
    fn peek(&mut self) -> Option<u8> {
        while self.bytes.get(self.at) == Some(&b' ') {
            self.at += 1;
        }
        self.bytes.get(self.at).copied()
    }

    fn token(&mut self) -> Option<Token> {
        self.peek().and_then(Token::from_byte)
    }

    fn take_if(&mut self, test: impl Fn(u8) -> bool) -> Option<u8> {
        let byte = self.peek().filter(|&byte| test(byte))?;
        self.at += 1;
        Some(byte)
    }

    fn accept(&mut self, wanted: u8) -> bool {
        self.take_if(|byte| byte == wanted).is_some()
    }

    fn is_at_end(&mut self) -> bool {
        matches!(self.peek(), None | Some(b':'))
    }

    fn expected<T>(&mut self, what: &str) -> Outcome<T> {
        let found = match self.peek() {
            None => "the end of the line".to_owned(),
            Some(byte) => describe(byte),
        };
        Err(Fault::new(self.at..self.at + 1, format!("expected {what}, found {found}")))
    }

    fn expect(&mut self, byte: u8) -> Outcome {
        if self.accept(byte) { Ok(()) } else { self.expected(&describe(byte)) }
    }

    fn list(&mut self, item: fn(&mut Self) -> Outcome) -> Outcome {
        item(self)?;
        while self.accept(b',') {
            item(self)?;
        }
        Ok(())
    }

    /// One statement and its colon, or an `IF` as far as the statement that it guards.
    fn statement(&mut self) -> Outcome {
        if self.accept(b':') {
            return Ok(());
        }
        match self.token().filter(|token| token.is_command()) {
            Some(Token::If) => return self.condition(),
            Some(command) => {
                self.at += 1;
                self.parsed.commands.push(command);
                self.command(command)?;
            }
            None if self.peek().is_some_and(|byte| byte.is_ascii_uppercase()) => {
                self.assignment()?
            }
            None => return self.expected("a statement"),
        }
        if self.is_at_end() { Ok(()) } else { self.expected("the end of the statement") }
    }

    fn condition(&mut self) -> Outcome {
        self.at += 1;
        let start = self.at;
        self.expression()?;
        self.is_reached &= self.bytes[start..self.at].trim_ascii() != b"0";
        if self.token() != Some(Token::Goto) {
            self.expect(Token::Then.byte())?;
            if self.peek().is_some_and(|byte| byte.is_ascii_digit()) {
                self.jump()?;
                if !self.is_at_end() {
                    return self.expected("the end of the statement");
                }
            }
        }
        Ok(())
    }

    fn command(&mut self, command: Token) -> Outcome {
        match command {
            Token::Let => self.assignment()?,
            Token::Rem => self.at = self.bytes.len(),
            Token::Data => self.data(),
            Token::Go => self.expect(Token::To.byte()).and_then(|()| self.jump())?,
            Token::Goto => self.jump()?,
            Token::Run if !self.is_at_end() => self.jump()?,
            Token::Gosub => self.call_subroutine()?,
            Token::On => {
                self.number()?;
                if !self.accept(Token::Goto.byte()) && !self.accept(Token::Gosub.byte()) {
                    return self.expected("`GOTO` or `GOSUB`");
                }
                self.list(Self::line_number)?;
            }
            Token::For => self.for_loop()?,
            Token::Next if !self.is_at_end() => {
                self.list(|parser| parser.variable(false).map(drop))?
            }
            Token::Dim | Token::Read => self.targets()?,
            Token::Input | Token::InputFile | Token::Get => self.input(command)?,
            Token::Print => self.print_items()?,
            Token::PrintFile | Token::Cmd => {
                self.number()?;
                if !self.is_at_end() {
                    self.expect(b',').and_then(|()| self.print_items())?;
                }
            }
            Token::Def => self.definition()?,
            Token::Poke => self.arguments(&[Kind::Number; 2], 2)?,
            Token::Wait => self.arguments(&[Kind::Number; 3], 2)?,
            Token::Open => {
                self.arguments(&[Kind::Number, Kind::Number, Kind::Number, Kind::String], 1)?
            }
            Token::Close => self.arguments(&[Kind::Number; 3], 1)?,
            Token::Load | Token::Save | Token::Verify if !self.is_at_end() => {
                self.arguments(&[Kind::String, Kind::Number, Kind::Number], 1)?;
            }
            // Machine code reads what follows as it pleases.
            Token::Sys => self.number().map(|()| self.skip_statement())?,
            Token::List => {
                while self.take_if(|b| b.is_ascii_digit() || b == Token::Minus.byte()).is_some() {}
            }
            _ => {}
        }
        if self.is_at_end()
            && matches!(command, Token::Return | Token::Run | Token::New | Token::List)
        {
            self.is_reached = false;
        }
        Ok(())
    }

    fn skip_statement(&mut self) {
        let mut is_in_string = false;
        while let Some(&byte) = self.bytes.get(self.at).filter(|&&b| is_in_string || b != b':') {
            is_in_string ^= byte == b'"';
            self.at += 1;
        }
    }

    fn data(&mut self) {
        let mut start = self.at;
        self.skip_statement();
        for item in self.bytes[start..self.at].split(|&byte| byte == b',') {
            if !item.contains(&b'"') {
                self.parsed.data.push(start..start + item.len());
            }
            start += item.len() + 1;
        }
    }

    /// A line number to go to, after which the line is never looked at.
    fn jump(&mut self) -> Outcome {
        self.line_number()?;
        self.is_reached = false;
        Ok(())
    }

    /// `RETURN` passes over whatever follows the line number in its statement.
    fn call_subroutine(&mut self) -> Outcome {
        let statement = self.at;
        self.line_number()?;
        if !self.is_at_end()
            && let Err(fault) = self.expected::<()>("the end of the statement")
        {
            self.parsed.faults.push(StatementFault { fault, statement, is_reached: false });
        }
        self.skip_statement();
        Ok(())
    }

    /// No digits at all mean line 0, which short programs rely on.
    fn line_number(&mut self) -> Outcome {
        if !matches!(self.peek(), None | Some(b'0'..=b'9' | b'.' | b',' | b':')) {
            return self.expected("a line number");
        }
        let start = self.at;
        if let Some((number, end)) = self.digits() {
            if number > 63999 {
                return Err(Fault::new(start..end, "line numbers end at 63999"));
            }
            self.parsed.jumps.push((number, start..end, self.is_reached));
        }
        self.accept(b'.');
        Ok(())
    }

    /// A run of digits, and where it ends.
    fn digits(&mut self) -> Option<(u32, usize)> {
        let mut found = None;
        while let Some(digit) = self.take_if(|byte| byte.is_ascii_digit()) {
            let value: u32 = found.map_or(0, |(value, _)| value);
            found = Some((value.saturating_mul(10).saturating_add((digit - b'0').into()), self.at));
        }
        found
    }

    fn for_loop(&mut self) -> Outcome {
        self.peek();
        let start = self.at;
        let counter = self.name(true)?;
        if !counter.suffix.is_empty() {
            return Err(Fault::new(start..self.at, "a loop needs a plain numeric variable"));
        }
        self.expect(Token::Equal.byte())?;
        self.number()?;
        self.expect(Token::To.byte())?;
        self.number()?;
        if self.accept(Token::Step.byte()) { self.number() } else { Ok(()) }
    }

    fn definition(&mut self) -> Outcome {
        self.expect(Token::Fn.byte())?;
        self.function_name()?;
        self.expect(b'(')?;
        self.name(true)?;
        self.expect(b')')?;
        self.expect(Token::Equal.byte())?;
        self.number()
    }

    fn function_name(&mut self) -> Outcome {
        if self.take_if(|byte| byte.is_ascii_uppercase()).is_none() {
            return self.expected("the name of a function");
        }
        while self.take_if(is_in_name).is_some() {}
        Ok(())
    }

    fn input(&mut self, command: Token) -> Outcome {
        if command == Token::InputFile || (command == Token::Get && self.accept(b'#')) {
            self.number()?;
            self.expect(b',')?;
        } else if command == Token::Input && self.peek() == Some(b'"') {
            self.operand()?;
            self.expect(b';')?;
        }
        self.targets()
    }

    fn targets(&mut self) -> Outcome {
        self.list(|parser| parser.variable(true).map(drop))
    }

    fn assignment(&mut self) -> Outcome {
        let index = self.parsed.names.len();
        let kind = self.variable(true)?;
        let Name { letters, suffix, bytes, .. } = self.parsed.names[index].clone();
        self.expect(Token::Equal.byte())?;
        if suffix.is_empty()
            && let Some(reserved @ ("ST" | "TI")) = letters.get(..2)
        {
            let help = Some("only the first two characters of a name count".to_owned());
            let fault =
                Fault::new(bytes, format!("{reserved} is kept by the system, and cannot be set"));
            return Err(Fault { help: help.filter(|_| letters.len() > 2), ..fault });
        }
        self.typed(kind)
    }

    fn print_items(&mut self) -> Outcome {
        while !self.is_at_end() {
            if self.accept(Token::Tab.byte()) || self.accept(Token::Spc.byte()) {
                self.number()?;
                self.expect(b')')?;
            } else if !self.accept(b',') && !self.accept(b';') {
                self.expression()?;
            }
        }
        Ok(())
    }

    fn arguments(&mut self, kinds: &[Kind], required: usize) -> Outcome {
        for (index, &kind) in kinds.iter().enumerate() {
            if index >= required && self.peek() != Some(b',') {
                break;
            }
            if index > 0 {
                self.expect(b',')?;
            }
            self.typed(kind)?;
        }
        Ok(())
    }
}

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_uppercase() || byte.is_ascii_digit()
}

fn describe(byte: u8) -> String {
    match (byte, Token::from_byte(byte)) {
        (_, Some(token)) => format!("`{}`", token.spelling()),
        (b'!'..=b'_', _) => format!("`{}`", char::from(byte)),
        _ => format!("character {byte}"),
    }
}
