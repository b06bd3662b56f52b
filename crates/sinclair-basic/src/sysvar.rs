//! The system variables, under the names that the Spectrum's manual gives them.

use std::marker::PhantomData;

use crate::address::Address;

/// A system variable that holds a `T`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Variable<T>(Address, PhantomData<T>);

impl<T> Variable<T> {
    /// The variable at an address.
    pub(crate) const fn at(address: u16) -> Self {
        Self(Address(address), PhantomData)
    }

    /// Where it is.
    pub(crate) const fn address(self) -> Address {
        self.0
    }
}

/// One bit of a system variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Flag {
    pub(crate) variable: Variable<u8>,
    pub(crate) mask: u8,
}

impl Flag {
    /// A bit by its number.
    pub(crate) const fn bit(variable: Variable<u8>, bit: u8) -> Self {
        Self { variable, mask: 1 << bit }
    }
}

/// The first of two four-byte records of keys that are held.
pub(crate) const KSTATE: Variable<u8> = Variable::at(23552);
/// The code of the last key.
pub(crate) const LAST_K: Variable<u8> = Variable::at(23560);
/// The frames before a held key repeats.
pub(crate) const REPDEL: Variable<u8> = Variable::at(23561);
/// The frames between repeats.
pub(crate) const REPPER: Variable<u8> = Variable::at(23562);
/// The arguments of the function being evaluated, or 0.
pub(crate) const DEFADD: Variable<Address> = Variable::at(23563);
/// The operand of a colour control that was typed.
pub(crate) const K_DATA: Variable<u8> = Variable::at(23565);
/// A control code being printed, and its first operand.
pub(crate) const TVDATA: Variable<u16> = Variable::at(23566);
/// The first of 19 streams' offsets into the channels, from stream -3.
pub(crate) const STRMS: Variable<u16> = Variable::at(23568);
/// 256 less than the address of the character shapes.
pub(crate) const CHARS: Variable<Address> = Variable::at(23606);
/// The length of the warning buzz.
pub(crate) const RASP: Variable<u8> = Variable::at(23608);
/// The length of the key click.
pub(crate) const PIP: Variable<u8> = Variable::at(23609);
/// One less than the report code.
pub(crate) const ERR_NR: Variable<u8> = Variable::at(23610);
/// The interpreter's flags.
pub(crate) const FLAGS: Variable<u8> = Variable::at(23611);
/// The screen's flags.
pub(crate) const TV_FLAG: Variable<u8> = Variable::at(23612);
/// Where on the machine stack the error handler's address is.
pub(crate) const ERR_SP: Variable<Address> = Variable::at(23613);
/// The stack pointer to which an automatic listing returns.
pub(crate) const LIST_SP: Variable<Address> = Variable::at(23615);
/// The cursor: 0 for K, L or C, 1 for E, 2 for G.
pub(crate) const MODE: Variable<u8> = Variable::at(23617);
/// The line to jump to.
pub(crate) const NEWPPC: Variable<u16> = Variable::at(23618);
/// The statement to jump to; there is no jump while bit 7 is set.
pub(crate) const NSPPC: Variable<u8> = Variable::at(23620);
/// The line being run.
pub(crate) const PPC: Variable<u16> = Variable::at(23621);
/// The statement being run.
pub(crate) const SUBPPC: Variable<u8> = Variable::at(23623);
/// The attributes of the lower screen, whose paper is the border.
pub(crate) const BORDCR: Variable<u8> = Variable::at(23624);
/// The line with the program cursor.
pub(crate) const E_PPC: Variable<u16> = Variable::at(23625);
/// The variables.
pub(crate) const VARS: Variable<Address> = Variable::at(23627);
/// The variable being assigned, or its name if it is new.
pub(crate) const DEST: Variable<Address> = Variable::at(23629);
/// The channel records.
pub(crate) const CHANS: Variable<Address> = Variable::at(23631);
/// The record of the current channel.
pub(crate) const CURCHL: Variable<Address> = Variable::at(23633);
/// The program.
pub(crate) const PROG: Variable<Address> = Variable::at(23635);
/// The line after the one being run.
pub(crate) const NXTLIN: Variable<Address> = Variable::at(23637);
/// The byte that ended the last item read.
pub(crate) const DATADD: Variable<Address> = Variable::at(23639);
/// The line being typed.
pub(crate) const E_LINE: Variable<Address> = Variable::at(23641);
/// The cursor in it.
pub(crate) const K_CUR: Variable<Address> = Variable::at(23643);
/// The character being interpreted.
pub(crate) const CH_ADD: Variable<Address> = Variable::at(23645);
/// The character at which a syntax error was found.
pub(crate) const X_PTR: Variable<Address> = Variable::at(23647);
/// The workspace.
pub(crate) const WORKSP: Variable<Address> = Variable::at(23649);
/// The bottom of the calculator stack.
pub(crate) const STKBOT: Variable<Address> = Variable::at(23651);
/// The first free byte above it.
pub(crate) const STKEND: Variable<Address> = Variable::at(23653);
/// The calculator's counter.
pub(crate) const BREG: Variable<u8> = Variable::at(23655);
/// The calculator's memories.
pub(crate) const MEM: Variable<Address> = Variable::at(23656);
/// More flags.
pub(crate) const FLAGS2: Variable<u8> = Variable::at(23658);
/// The rows of the lower screen, with its blank one.
pub(crate) const DF_SZ: Variable<u8> = Variable::at(23659);
/// The first line of an automatic listing.
pub(crate) const S_TOP: Variable<u16> = Variable::at(23660);
/// The line for `CONTINUE`.
pub(crate) const OLDPPC: Variable<u16> = Variable::at(23662);
/// The statement for `CONTINUE`.
pub(crate) const OSPPC: Variable<u8> = Variable::at(23664);
/// The flags of assignment and `INPUT`.
pub(crate) const FLAGX: Variable<u8> = Variable::at(23665);
/// The length of the string being assigned to.
pub(crate) const STRLEN: Variable<u16> = Variable::at(23666);
/// The place reached in a statement's syntax.
pub(crate) const T_ADDR: Variable<u16> = Variable::at(23668);
/// The seed of `RND`.
pub(crate) const SEED: Variable<u16> = Variable::at(23670);
/// The low two of the frame counter's three bytes.
pub(crate) const FRAMES: Variable<u16> = Variable::at(23672);
/// The user-defined graphics.
pub(crate) const UDG: Variable<Address> = Variable::at(23675);
/// The last point plotted: x.
pub(crate) const COORDS_X: Variable<u8> = Variable::at(23677);
/// The last point plotted: y.
pub(crate) const COORDS_Y: Variable<u8> = Variable::at(23678);
/// 33 less the printer's column.
pub(crate) const P_POSN: Variable<u8> = Variable::at(23679);
/// The print position in the printer's buffer.
pub(crate) const PR_CC: Variable<Address> = Variable::at(23680);
/// The end of the edit line on the screen, in the form of `S POSN`.
pub(crate) const ECHO_E: Variable<u16> = Variable::at(23682);
/// The print position in the display file.
pub(crate) const DF_CC: Variable<Address> = Variable::at(23684);
/// The same for the lower screen.
pub(crate) const DF_CCL: Variable<Address> = Variable::at(23686);
/// 33 less the column, then 24 less the row.
pub(crate) const S_POSN: Variable<u16> = Variable::at(23688);
/// The same for the lower screen.
pub(crate) const S_POSNL: Variable<u16> = Variable::at(23690);
/// One more than the scrolls before `scroll?`.
pub(crate) const SCR_CT: Variable<u8> = Variable::at(23692);
/// The permanent colours.
pub(crate) const ATTR_P: Variable<u8> = Variable::at(23693);
/// The permanent colours' transparent bits.
pub(crate) const MASK_P: Variable<u8> = Variable::at(23694);
/// The temporary colours.
pub(crate) const ATTR_T: Variable<u8> = Variable::at(23695);
/// The temporary colours' transparent bits.
pub(crate) const MASK_T: Variable<u8> = Variable::at(23696);
/// OVER, INVERSE, INK 9 and PAPER 9: temporary in even bits, permanent in odd.
pub(crate) const P_FLAG: Variable<u8> = Variable::at(23697);
/// The first byte of the calculator's six usual memories.
pub(crate) const MEMBOT: Variable<u8> = Variable::at(23698);
/// Meant as the handler of the non-maskable interrupt.
pub(crate) const NMIADD: Variable<Address> = Variable::at(23728);
/// The last byte of BASIC's memory.
pub(crate) const RAMTOP: Variable<Address> = Variable::at(23730);
/// The last byte of RAM.
pub(crate) const P_RAMT: Variable<Address> = Variable::at(23732);

/// A keyword is printed with no space before it.
pub(crate) const NO_LEADING_SPACE: Flag = Flag::bit(FLAGS, 0);
/// Printing goes to the printer.
pub(crate) const PRINTER_IN_USE: Flag = Flag::bit(FLAGS, 1);
/// The text just listed calls for a letter next, not a keyword.
pub(crate) const LISTING_LETTERS: Flag = Flag::bit(FLAGS, 2);
/// Keys give letters, not keywords.
pub(crate) const LETTER_MODE: Flag = Flag::bit(FLAGS, 3);
/// `LAST K` has not been taken yet.
pub(crate) const NEW_KEY: Flag = Flag::bit(FLAGS, 5);
/// The last value is a number, not a string.
pub(crate) const NUMERIC: Flag = Flag::bit(FLAGS, 6);
/// A line is being run, not checked.
pub(crate) const RUNNING: Flag = Flag::bit(FLAGS, 7);
/// Printing goes to the lower screen.
pub(crate) const LOWER_SCREEN: Flag = Flag::bit(TV_FLAG, 0);
/// The edit line is to be drawn again.
pub(crate) const EDIT_LINE_STALE: Flag = Flag::bit(TV_FLAG, 3);
/// An automatic listing is being printed.
pub(crate) const AUTOMATIC_LISTING: Flag = Flag::bit(TV_FLAG, 4);
/// The next key clears the lower screen.
pub(crate) const CLEAR_ON_KEY: Flag = Flag::bit(TV_FLAG, 5);
/// The upper screen is to be cleared before a command runs.
pub(crate) const SCREEN_USED: Flag = Flag::bit(FLAGS2, 0);
/// The printer's buffer holds something.
pub(crate) const PRINTER_BUFFER_USED: Flag = Flag::bit(FLAGS2, 1);
/// The text being listed is inside a string.
pub(crate) const IN_QUOTES: Flag = Flag::bit(FLAGS2, 2);
/// Letter keys give capitals.
pub(crate) const CAPS_LOCK: Flag = Flag::bit(FLAGS2, 3);
/// The current channel is K.
pub(crate) const KEYBOARD_CHANNEL: Flag = Flag::bit(FLAGS2, 4);
/// Keys give their green or red legends.
pub(crate) const EXTENDED_MODE: Flag = Flag::bit(MODE, 0);
/// The string being assigned to is replaced, not overwritten.
pub(crate) const WHOLE_STRING: Flag = Flag::bit(FLAGX, 0);
/// The variable being assigned to does not exist yet.
pub(crate) const NEW_VARIABLE: Flag = Flag::bit(FLAGX, 1);
/// The editor is serving `INPUT`.
pub(crate) const INPUT_MODE: Flag = Flag::bit(FLAGX, 5);
/// `INPUT` wants a number.
pub(crate) const NUMERIC_INPUT: Flag = Flag::bit(FLAGX, 6);
/// `INPUT LINE` is being served.
pub(crate) const INPUT_LINE: Flag = Flag::bit(FLAGX, 7);
