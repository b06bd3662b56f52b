//! The words that give away a listing for a machine that typein does not have.

use std::fmt;

use machine::listing::Tokenised;

/// Another machine's BASIC.
struct Foreign {
    /// Completes "which is from ...".
    title: &'static str,
    /// Words that begin its statements. A final `*` lets a name run on.
    commands: &'static [&'static str],
    /// Words that count anywhere outside strings.
    words: &'static [&'static str],
    /// Addresses, which count even in a line without a fault.
    addresses: &'static [&'static str],
    /// The machine of ours, if any, that has these words too.
    shared_with: &'static str,
    /// A typist used to another BASIC might slip these into any listing.
    is_weak: bool,
}

const NONE: Foreign = Foreign {
    title: "",
    commands: &[],
    words: &[],
    addresses: &[],
    shared_with: "",
    is_weak: false,
};

/// The more telling come first.
const FOREIGN: &[Foreign] = &[
    Foreign { title: "the ZX81", commands: &["UNPLOT", "SCROLL", "RAND", "FAST", "SLOW"], ..NONE },
    Foreign {
        title: "BBC BASIC",
        commands: &[
            "PROC*",
            "DEFPROC*",
            "DEF PROC*",
            "ENDPROC",
            "VDU",
            "GCOL",
            "MODE",
            "REPEAT",
            "UNTIL",
            "COLOUR",
            "*FX",
        ],
        ..NONE
    },
    Foreign {
        title: "Atari BASIC",
        commands: &["GRAPHICS", "SETCOLOR", "DRAWTO", "POSITION", "XIO"],
        words: &["STICK", "STRIG"],
        ..NONE
    },
    Foreign {
        title: "the Apple II",
        commands: &["HOME", "VTAB", "HTAB", "HGR", "HPLOT", "HLIN", "VLIN", "NORMAL"],
        words: &["HCOLOR"],
        ..NONE
    },
    Foreign {
        title: "the Commodore 128, 16 or Plus/4",
        commands: &[
            "SCNCLR", "GRAPHIC", "GETKEY", "DLOAD", "DSAVE", "MOVSPR", "CHAR", "VOL", "LOOP",
        ],
        ..NONE
    },
    Foreign {
        title: "the VIC-20",
        addresses: &["36869", "36874", "36875", "36876", "36877", "36878", "36879"],
        ..NONE
    },
    Foreign { title: "the 128K Spectrum", commands: &["SPECTRUM"], ..NONE },
    Foreign { title: "the TRS-80", commands: &["SET", "RESET", "PRINT@", "PRINT @"], ..NONE },
    Foreign {
        title: "GW-BASIC or another Microsoft BASIC",
        commands: &[
            "LOCATE",
            "COLOR",
            "SCREEN",
            "WIDTH",
            "KEY",
            "WHILE",
            "WEND",
            "PSET",
            "PRESET",
            "SWAP",
            "DEFINT",
            "DEF SEG",
            "OPTION",
            "SYSTEM",
            "LINE",
            "PRINT USING",
            "RANDOMIZE TIMER",
            "ON ERROR",
        ],
        ..NONE
    },
    Foreign { title: "the 128K Spectrum or GW-BASIC", commands: &["PLAY"], ..NONE },
    Foreign { title: "the ZX81", words: &["**"], is_weak: true, ..NONE },
    Foreign {
        title: "a larger BASIC, such as the BBC's or GW-BASIC",
        commands: &["SOUND"],
        words: &["ELSE", "STRING$", "INSTR"],
        is_weak: true,
        ..NONE
    },
    Foreign {
        title: "the TRS-80, the BBC Micro, GW-BASIC or the Spectrum",
        commands: &["CLS"],
        shared_with: "spectrum48",
        is_weak: true,
        ..NONE
    },
    Foreign {
        title: "the TRS-80, the BBC Micro, GW-BASIC or the C64",
        words: &["RND(", "LEFT$", "MID$", "RIGHT$"],
        shared_with: "c64",
        is_weak: true,
        ..NONE
    },
];

/// The first sign of another machine.
pub(super) struct Clue {
    line: u16,
    word: &'static str,
    title: &'static str,
    /// The signs leave no doubt, and outnumber those of our own machine.
    pub is_settled: bool,
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { line, word, title, .. } = self;
        let word = word.strip_suffix('*').filter(|word| *word != "*").unwrap_or(word);
        write!(
            f,
            "it looks like a listing for another machine: line {line} has {word}, which is from {title}"
        )
    }
}

/// Looks through the lines that `machine`, the best fit, would refuse.
pub(super) fn find(text: &str, read: &Tokenised, machine: &str) -> Option<Clue> {
    let mut signs = Vec::new();
    for line in &read.lines {
        let code = code_of(text.get(line.span.clone()).unwrap_or_default());
        let sign = FOREIGN.iter().enumerate().find_map(|(rank, foreign)| {
            let is_suspect = line.is_faulty && foreign.shared_with != machine;
            let commands =
                foreign.commands.iter().filter(|word| is_suspect && has_command(&code, word));
            let words = foreign.words.iter().filter(|word| is_suspect && has_word(&code, word));
            let addresses = foreign.addresses.iter().filter(|address| has_address(&code, address));
            let word = *commands.chain(words).chain(addresses).next()?;
            // A listing for several machines may try another's command once, under an IF.
            Some((rank, line.number, word, code.trim_start().starts_with("IF")))
        });
        signs.extend(sign);
    }
    let &(rank, line, word, is_guarded) = signs.iter().min()?;
    let is_settled =
        !FOREIGN[rank].is_weak && signs.len() > read.evidence.marks.max(is_guarded.into());
    Some(Clue { line, word, title: FOREIGN[rank].title, is_settled })
}

/// A line's statements in capitals, without its number, strings, remark or data.
fn code_of(line: &str) -> String {
    let line = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let mut code =
        line.split(['"', '“', '”']).step_by(2).collect::<Vec<_>>().join("\"").to_ascii_uppercase();
    let end = ["REM", "DATA"].iter().filter_map(|word| code.find(word)).min();
    code.truncate(end.unwrap_or(code.len()));
    code.replace("THEN", ":")
}

fn has_command(code: &str, word: &str) -> bool {
    let (word, runs_on) = word.strip_suffix('*').map_or((word, false), |word| (word, true));
    let rests = code.split(':').filter_map(|statement| statement.trim().strip_prefix(word));
    rests.into_iter().any(|rest| {
        let ends_here =
            !word.ends_with(char::is_alphabetic) || !rest.starts_with(char::is_alphabetic);
        let after_name =
            rest.trim_start_matches(|c: char| c.is_alphanumeric() || "$% ".contains(c));
        let is_assignment =
            after_name.starts_with('=') && !rest.trim_start().starts_with(char::is_alphabetic);
        if runs_on { !after_name.starts_with('=') } else { ends_here && !is_assignment }
    })
}

fn has_word(code: &str, word: &str) -> bool {
    let joins = |edge: Option<char>, neighbour: Option<char>| {
        edge.zip(neighbour).is_some_and(|(a, b)| a.is_alphabetic() && b.is_alphabetic())
    };
    code.match_indices(word).any(|(at, _)| {
        !joins(word.chars().next(), code[..at].chars().next_back())
            && !joins(word.chars().next_back(), code[at + word.len()..].chars().next())
    })
}

/// After `POKE` or `PEEK`, or given to a variable for them.
fn has_address(code: &str, address: &str) -> bool {
    code.contains(['P', '='])
        && code.split(|c: char| !c.is_ascii_digit() && c != '.').any(|number| number == address)
}
