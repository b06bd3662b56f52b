//! Where BASIC keeps things. Comments give the labels of the Programmer's Reference Guide.

use crate::variable::Var;

/// CHARAC: a character that ends a scan, or the low byte of the last `INT`.
pub(super) const DELIMITER: Var<u8> = Var::at(0x07);
/// ENDCHR
pub(super) const OTHER_DELIMITER: Var<u8> = Var::at(0x08);
/// TRMPOS
pub(super) const COLUMN_BEFORE_TAB: Var<u8> = Var::at(0x09);
/// VERCK
pub(super) const VERIFYING: Var<u8> = Var::at(0x0A);
/// COUNT: the length of a tokenised line, or a number of subscripts.
pub(super) const COUNT: Var<u8> = Var::at(0x0B);
/// DIMFLG
pub(super) const DIMENSIONING: Var<u8> = Var::at(0x0C);
/// VALTYP: bit 7 is set for a string.
pub(super) const STRING_FLAG: Var<u8> = Var::at(0x0D);
/// INTFLG: bit 7 is set for an integer variable.
pub(super) const INTEGER_FLAG: Var<u8> = Var::at(0x0E);
/// GARBFL: bit 7 is set while `LIST` is inside quotes.
pub(super) const QUOTE_FLAG: Var<u8> = Var::at(0x0F);
/// SUBFLG: not 0 where neither an array nor an integer may be named.
pub(super) const PLAIN_NAME_ONLY: Var<u8> = Var::at(0x10);
/// INPFLG
pub(super) const INPUT_SOURCE: Var<u8> = Var::at(0x11);
/// TANSGN: the outcomes for which the comparison being made is true.
pub(super) const WANTED_RELATIONS: Var<u8> = Var::at(0x12);
/// The file that input or output is redirected to, or 0.
pub(super) const CHANNEL: Var<u8> = Var::at(0x13);
/// LINNUM: a line number or an address that has just been read.
pub(super) const WORD: Var<u16> = Var::at(0x14);
/// TEMPPT
pub(super) const NEXT_TEMPORARY: Var<u8> = Var::at(0x16);
/// LASTPT
pub(super) const LAST_TEMPORARY: Var<u16> = Var::at(0x17);
/// TEMPST: room for three descriptors.
pub(super) const TEMPORARIES: std::ops::Range<u8> = 0x19..0x22;
/// INDEX: often the characters of the string that was last released.
pub(super) const INDEX: Var<u16> = Var::at(0x22);

/// TXTTAB
pub(super) const PROGRAM_START: Var<u16> = Var::at(0x2B);
/// VARTAB
pub(super) const VARIABLES_START: Var<u16> = Var::at(0x2D);
/// ARYTAB
pub(super) const ARRAYS_START: Var<u16> = Var::at(0x2F);
/// STREND
pub(super) const ARRAYS_END: Var<u16> = Var::at(0x31);
/// FRETOP
pub(super) const HEAP_BOTTOM: Var<u16> = Var::at(0x33);
/// FRESPC: where the next character of a new string goes.
pub(super) const HEAP_CURSOR: Var<u16> = Var::at(0x35);
/// MEMSIZ
pub(super) const HEAP_TOP: Var<u16> = Var::at(0x37);

/// CURLIN: the high byte is [`DIRECT_MODE`] at the prompt.
pub(super) const CURRENT_LINE: Var<u16> = Var::at(0x39);
pub(super) const DIRECT_MODE: u8 = 0xFF;
/// OLDLIN
pub(super) const CONTINUE_LINE: Var<u16> = Var::at(0x3B);
/// OLDTXT: the start of the statement; the high byte is 0 if `CONT` is impossible.
pub(super) const CONTINUE_TEXT: Var<u16> = Var::at(0x3D);
/// DATLIN
pub(super) const DATA_LINE: Var<u16> = Var::at(0x3F);
/// DATPTR
pub(super) const DATA_POINTER: Var<u16> = Var::at(0x41);
/// INPPTR
pub(super) const INPUT_POINTER: Var<u16> = Var::at(0x43);
/// VARNAM
pub(super) const VARIABLE_NAME: Var<u16> = Var::at(0x45);
/// VARPNT
pub(super) const VARIABLE_POINTER: Var<u16> = Var::at(0x47);
/// FORPNT: the variable being assigned. `WAIT` and `LIST` borrow it.
pub(super) const TARGET: Var<u16> = Var::at(0x49);
/// OPPTR: the operator that waits for others to be applied.
pub(super) const WAITING_OPERATOR: Var<u8> = Var::at(0x4B);
/// VARTXT: the text pointer while input is being read.
pub(super) const PARKED_TEXT_POINTER: Var<u16> = Var::at(0x4B);
/// OPMASK: the relational signs that have been read.
pub(super) const RELATIONS: Var<u8> = Var::at(0x4D);
/// DSCPNT
pub(super) const DESCRIPTOR_POINTER: Var<u16> = Var::at(0x50);
/// HIGHDS
pub(super) const MOVE_DESTINATION_END: Var<u16> = Var::at(0x58);
/// HIGHTR
pub(super) const MOVE_SOURCE_END: Var<u16> = Var::at(0x5A);
/// LOWTR: the line or variable that a search has found, or the start of a block to move.
pub(super) const FOUND: Var<u16> = Var::at(0x5F);

/// FACEXP: the accumulator, which holds the latest value.
pub(super) const ACCUMULATOR: Var<u8> = Var::at(0x61);
/// The accumulator's first three bytes are also the descriptor of a string being made.
pub(super) const NEW_STRING_LENGTH: Var<u8> = Var::at(0x61);
/// A string's value is the address of its descriptor.
pub(super) const STRING_VALUE: Var<u16> = Var::at(0x64);
/// The accumulator's lowest byte, and so the last byte parameter.
pub(super) const BYTE_VALUE: Var<u8> = Var::at(0x65);
/// ARGEXP: the left operand, laid out as the accumulator is.
pub(super) const LEFT_OPERAND: Var<u8> = Var::at(0x69);
pub(super) const LEFT_STRING_VALUE: Var<u16> = Var::at(0x6C);
/// ARISGN: bit 7 is set if the operands' signs differ.
pub(super) const SIGNS_DIFFER: Var<u8> = Var::at(0x6F);
/// FACOV
pub(super) const ROUNDING: Var<u8> = Var::at(0x70);
/// FBUFPT: just past the last string literal.
pub(super) const LITERAL_END: Var<u16> = Var::at(0x71);
/// TXTPTR
pub(super) const TEXT_POINTER: Var<u16> = Var::at(0x7A);
/// RNDX
pub(super) const RANDOM_SEED: u16 = 0x8B;

/// Where `PRINT` has a number written out. `STR$` starts a byte earlier, so that it gets a copy.
pub(super) const NUMERAL_BUFFER: u16 = 0x0100;
/// BUF
pub(super) const LINE_BUFFER: Var<u8> = Var::at(0x0200);
/// A text pointer with this high byte is in the line buffer.
pub(super) const LINE_BUFFER_PAGE: u8 = 0x02;

/// IERROR
pub(super) const ERROR_VECTOR: Var<u16> = Var::at(0x0300);
/// IMAIN
pub(super) const PROMPT_VECTOR: Var<u16> = Var::at(0x0302);
/// ICRNCH
pub(super) const TOKENISE_VECTOR: Var<u16> = Var::at(0x0304);
/// IQPLOP
pub(super) const LIST_VECTOR: Var<u16> = Var::at(0x0306);
/// IGONE
pub(super) const STATEMENT_VECTOR: Var<u16> = Var::at(0x0308);
/// IEVAL
pub(super) const OPERAND_VECTOR: Var<u16> = Var::at(0x030A);
/// SAREG, SXREG, SYREG and SPREG
pub(super) const SYS_REGISTERS: Var<u8> = Var::at(0x030C);

/// Data in the ROM image. It is read each time, so a patch to a copy in RAM takes effect.
pub(super) mod rom {
    use super::Var;

    /// For each command, its routine's address less 1.
    pub(crate) const COMMANDS: u16 = 0xA00C;
    /// For each function, its routine's address.
    pub(crate) const FUNCTIONS: u16 = 0xA052;
    /// For each operator, its precedence and its routine's address less 1.
    pub(crate) const OPERATORS: Var<u8> = Var::at(0xA080);
    /// The keywords, each with bit 7 set in its last character.
    pub(crate) const KEYWORDS: Var<u8> = Var::at(0xA09E);
    /// For each error from number 1, the address of its message.
    pub(crate) const ERROR_MESSAGES: u16 = 0xA328;
    pub(crate) const OK: u16 = 0xA364;
    pub(crate) const ERROR: u16 = 0xA369;
    pub(crate) const IN: u16 = 0xA371;
    pub(crate) const READY: u16 = 0xA376;
    pub(crate) const BREAK: u16 = 0xA381;
    pub(crate) const FILE_GAP: Var<u8> = Var::at(0xAB40);
    pub(crate) const SCREEN_GAP: Var<u8> = Var::at(0xAB43);
    pub(crate) const QUESTION_MARK: Var<u8> = Var::at(0xAB46);
    pub(crate) const EXTRA_IGNORED: u16 = 0xACFC;
    pub(crate) const REDO_FROM_START: u16 = 0xAD0C;
    pub(crate) const PI: u16 = 0xAEA8;
    /// What a variable that does not exist reads as: 0 or the empty string.
    pub(crate) const NOTHING: u16 = 0xBF13;
}
