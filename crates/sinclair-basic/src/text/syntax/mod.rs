//! The grammar of a tokenised line, as the machine's editor checks it on `ENTER`.

mod expression;

use machine::listing::Span;
use machine::listing::text::{Fault, Kind};

use super::keys;
use super::words::is_colour;
use crate::token::{NUMBER_MARK, Token};

/// What a line holds. Ranges are of its bytes.
#[derive(Debug, Default)]
pub(super) struct Parsed {
    /// Its first fault, and where that statement begins.
    pub fault: Option<(Fault, usize)>,
    /// The plain line numbers that it jumps to.
    pub jumps: Vec<(u32, Span)>,
    pub names: Vec<Name>,
    /// The whole numbers in its expressions.
    pub numbers: Vec<u32>,
    pub keywords: Vec<Token>,
}

#[derive(Debug)]
pub(super) struct Name {
    /// Its letters and digits in capitals, then any `$`, or `(` for an array of numbers.
    pub text: String,
    pub bytes: Span,
    pub is_assigned: bool,
}

type Outcome<T = ()> = Result<T, Fault>;

pub(super) fn parse(bytes: &[u8]) -> Parsed {
    let mut parser = Parser { bytes, at: 0, depth: 0, parsed: Parsed::default() };
    while parser.peek().is_some() && parser.parsed.fault.is_none() {
        let statement = parser.at;
        parser.parsed.fault = parser.statement().err().map(|fault| (fault, statement));
    }
    parser.parsed
}

struct Parser<'a> {
    bytes: &'a [u8],
    at: usize,
    depth: usize,
    parsed: Parsed,
}

impl Parser<'_> {
    /// The next byte that is not a space or a control.
    fn peek(&mut self) -> Option<u8> {
        while let Some(&byte) = self.bytes.get(self.at).filter(|&&b| b <= b' ' && b != NUMBER_MARK)
        {
            self.at += 1 + keys::parameters(byte);
        }
        self.bytes.get(self.at).copied()
    }

    fn token(&mut self) -> Option<Token> {
        self.peek().and_then(Token::from_byte)
    }

    fn take_if(&mut self, test: impl Fn(u8) -> bool) -> Option<u8> {
        let byte = self.peek().filter(|&byte| test(byte))?;
        self.parsed.keywords.extend(Token::from_byte(byte));
        self.at += 1;
        Some(byte)
    }

    fn take_token(&mut self, test: impl Fn(Token) -> bool) -> Option<Token> {
        self.take_if(|byte| Token::from_byte(byte).is_some_and(&test)).and_then(Token::from_byte)
    }

    fn accept(&mut self, wanted: u8) -> bool {
        self.take_if(|byte| byte == wanted).is_some()
    }

    fn is_at_end(&mut self) -> bool {
        matches!(self.peek(), None | Some(b':'))
    }

    fn expected<T>(&mut self, what: &str) -> Outcome<T> {
        let mut found = self.peek().map_or("the end of the line".to_owned(), describe);
        let rest = self.bytes.get(self.at..).unwrap_or_default();
        let word =
            &rest[..rest.iter().take(20).take_while(|byte| byte.is_ascii_alphabetic()).count()];
        if !word.is_empty() {
            found = format!("`{}`", word.escape_ascii());
        }
        Err(Fault::new(
            self.at..self.at + word.len().max(1),
            format!("expected {what}, found {found}"),
        ))
    }

    fn expect(&mut self, byte: u8) -> Outcome {
        if self.accept(byte) { Ok(()) } else { self.expected(&describe(byte)) }
    }

    fn list(&mut self, item: impl Fn(&mut Self) -> Outcome) -> Outcome {
        item(self)?;
        while self.accept(b',') {
            item(self)?;
        }
        Ok(())
    }

    /// One statement, or an `IF` as far as the statement that it guards.
    fn statement(&mut self) -> Outcome {
        if self.accept(b':') {
            return Ok(());
        }
        let Some(command) = self.take_token(Token::is_command) else { return self.no_command() };
        self.command(command)?;
        if command == Token::If || self.is_at_end() {
            Ok(())
        } else {
            self.expected("the end of the statement")
        }
    }

    fn no_command(&mut self) -> Outcome {
        let rest = &self.bytes[self.at..];
        let word = rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let statement = rest.split(|&byte| byte == b':').next().unwrap_or(rest);
        let help = match rest.first() {
            Some(b'0'..=b'9') => Some("a line number needs GO TO before it"),
            _ if word > 0 && statement.contains(&b'=') => Some("an assignment needs LET before it"),
            _ => None,
        };
        let fault =
            Fault::new(self.at..self.at + word.max(1), "a statement must begin with a command");
        Err(Fault { help: help.map(str::to_owned), ..fault })
    }

    fn command(&mut self, command: Token) -> Outcome {
        use Token::*;
        match command {
            Rem => self.at = self.bytes.len(),
            Let => {
                let kind = self.variable(true)?;
                self.expect(b'=')?;
                self.typed(kind)?;
            }
            If => self.number().and_then(|()| self.expect(Then.byte()))?,
            For => self.for_loop()?,
            Next => self.counter(false)?,
            GoTo | GoSub => self.jump()?,
            Run if !self.is_at_end() => self.jump()?,
            Clear | Randomize | Restore if !self.is_at_end() => self.number()?,
            Border | Pause | Close | Ink | Paper | Flash | Bright | Inverse | Over => {
                self.number()?
            }
            Poke | Out | Beep => self.numbers(2)?,
            Plot | Draw | Circle => self.drawing(command)?,
            Print | Lprint => self.print_items(false)?,
            Input => self.print_items(true)?,
            List | Llist => {
                if self.accept(b'#') {
                    self.number()?;
                    self.take_if(|byte| byte == b',' || byte == b';');
                }
                if !self.is_at_end() {
                    self.number()?;
                }
            }
            Dim => {
                self.letter(true)?;
                self.expect(b'(')?;
                self.list(Self::number)?;
                self.expect(b')')?;
            }
            Read => self.list(|parser| parser.variable(true).map(drop))?,
            Data => self.list(|parser| parser.expression().map(drop))?,
            DefFn => self.definition()?,
            Save | Load | Verify | Merge => self.tape(command)?,
            Open => self
                .number()
                .and_then(|()| self.expect(b','))
                .and_then(|()| self.typed(Kind::String))?,
            Format | Erase | Move => self.list(|parser| parser.typed(Kind::String))?,
            _ => {}
        }
        Ok(())
    }

    fn jump(&mut self) -> Outcome {
        self.peek();
        let start = self.at;
        if let Some(target) = self.literal()
            && let end = self.at
            && self.is_at_end()
        {
            self.parsed.jumps.push((target, start..end));
            return Ok(());
        }
        self.at = start;
        self.number()
    }

    fn for_loop(&mut self) -> Outcome {
        self.counter(true)?;
        self.expect(b'=')?;
        self.number()?;
        self.expect(Token::To.byte())?;
        self.number()?;
        if self.accept(Token::Step.byte()) { self.number() } else { Ok(()) }
    }

    fn counter(&mut self, is_assigned: bool) -> Outcome {
        let start = self.at;
        self.letter(is_assigned)?.must_be(Kind::Number, start..self.at)
    }

    fn drawing(&mut self, command: Token) -> Outcome {
        while self.take_token(is_colour).is_some() {
            self.number()?;
            if self.take_if(|byte| byte == b';' || byte == b',').is_none() {
                return self.expected("`;`");
            }
        }
        self.numbers(if command == Token::Circle { 3 } else { 2 })?;
        if command == Token::Draw && self.accept(b',') { self.number() } else { Ok(()) }
    }

    fn definition(&mut self) -> Outcome {
        let kind = self.function_name()?;
        self.expect(b'(')?;
        if !self.accept(b')') {
            self.list(|parser| parser.letter(true).map(|_| _ = parser.hidden_value()))?;
            self.expect(b')')?;
        }
        self.expect(b'=')?;
        self.typed(kind)
    }

    fn function_name(&mut self) -> Outcome<Kind> {
        let kind = self.letter(false)?;
        self.parsed.names.pop();
        Ok(kind)
    }

    fn tape(&mut self, command: Token) -> Outcome {
        self.typed(Kind::String)?;
        let is_clause = |token| match token {
            Token::Line => command == Token::Save,
            Token::Code | Token::Data | Token::Screen => command != Token::Merge,
            _ => false,
        };
        match self.take_token(is_clause) {
            Some(Token::Line) => self.number(),
            Some(Token::Code) if command == Token::Save => self.numbers(2),
            Some(Token::Code) if !self.is_at_end() => {
                self.number()?;
                if self.accept(b',') { self.number() } else { Ok(()) }
            }
            Some(Token::Data) => {
                self.letter(true)?;
                self.expect(b'(')?;
                self.expect(b')')
            }
            _ => Ok(()),
        }
    }

    /// In an `INPUT`, a variable is read into unless it stands in brackets.
    fn print_items(&mut self, is_input: bool) -> Outcome {
        let is_separator = |byte| b";,'".contains(&byte);
        loop {
            while self.take_if(is_separator).is_some() {}
            if self.is_at_end() || self.peek() == Some(b')') {
                return Ok(());
            }
            if self.accept(Token::At.byte()) {
                self.numbers(2)?;
            } else if self.accept(b'#')
                || self.take_token(|t| t == Token::Tab || is_colour(t)).is_some()
            {
                self.number()?;
            } else if is_input && self.accept(b'(') {
                self.nested(|parser| parser.print_items(false))?;
                self.expect(b')')?;
            } else if is_input && self.accept(Token::Line.byte()) {
                let start = self.at;
                self.variable(true)?.must_be(Kind::String, start..self.at)?;
            } else if is_input && self.peek().is_some_and(|byte| byte.is_ascii_alphabetic()) {
                self.variable(true)?;
            } else {
                self.expression()?;
            }
            if !self.peek().is_some_and(is_separator) {
                return Ok(());
            }
        }
    }
}

fn describe(byte: u8) -> String {
    let spelling = Token::from_byte(byte).map(|token| token.spelling().to_owned());
    format!("`{}`", spelling.unwrap_or_else(|| keys::write(byte)))
}
