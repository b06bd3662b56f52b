//! The KERNAL's variables and vectors, under their names in the Programmer's Reference Guide.

use crate::variable::Var;

/// The processor port's direction register.
pub(crate) const D6510: Var<u8> = Var::at(0x00);
/// The processor port: banking and the tape lines.
pub(crate) const R6510: Var<u8> = Var::at(0x01);

/// The I/O status, BASIC's `ST`.
pub(crate) const STATUS: Var<u8> = Var::at(0x90);
/// The keyboard row that holds STOP, as last read.
pub(crate) const STKEY: Var<u8> = Var::at(0x91);
/// Whether `LOAD` is to compare rather than store.
pub(crate) const VERCK: Var<u8> = Var::at(0x93);
/// The number of open files.
pub(crate) const LDTND: Var<u8> = Var::at(0x98);
/// The input device.
pub(crate) const DFLTN: Var<u8> = Var::at(0x99);
/// The output device.
pub(crate) const DFLTO: Var<u8> = Var::at(0x9A);
/// Bit 7 allows messages such as `SEARCHING`, and bit 6 `I/O ERROR #`.
pub(crate) const MSGFLG: Var<u8> = Var::at(0x9D);
/// The jiffy clock: three bytes, the highest first.
pub(crate) const TIME: Var<u8> = Var::at(0xA0);
/// The index into the tape buffer.
pub(crate) const BUFPT: Var<u8> = Var::at(0xA6);
/// The address being saved.
pub(crate) const SAL: Var<u16> = Var::at(0xAC);
/// The end of what was loaded or is to be saved.
pub(crate) const EAL: Var<u16> = Var::at(0xAE);
/// The address of the tape buffer.
pub(crate) const TAPE1: Var<u16> = Var::at(0xB2);
/// The length of the file name.
pub(crate) const FNLEN: Var<u8> = Var::at(0xB7);
/// The logical file number.
pub(crate) const LA: Var<u8> = Var::at(0xB8);
/// The secondary address.
pub(crate) const SA: Var<u8> = Var::at(0xB9);
/// The device number.
pub(crate) const FA: Var<u8> = Var::at(0xBA);
/// The address of the file name.
pub(crate) const FNADR: Var<u16> = Var::at(0xBB);
/// Keeps the interrupt from starting the tape motor.
pub(crate) const CAS1: Var<u8> = Var::at(0xC0);
/// The start of what is to be loaded or saved.
pub(crate) const STAL: Var<u16> = Var::at(0xC1);
/// The address that the caller of `LOAD` asked for.
pub(crate) const MEMUSS: Var<u16> = Var::at(0xC3);

/// The key held at the last scan; 64 for none.
pub(crate) const LSTX: Var<u8> = Var::at(0xC5);
/// The number of keys in the queue.
pub(crate) const NDX: Var<u8> = Var::at(0xC6);
/// Reverse printing.
pub(crate) const RVS: Var<u8> = Var::at(0xC7);
/// The length of the line being read from the screen.
pub(crate) const INDX: Var<u8> = Var::at(0xC8);
/// The row in which input began.
pub(crate) const LSXP: Var<u8> = Var::at(0xC9);
/// The column in which input began.
pub(crate) const LSTP: Var<u8> = Var::at(0xCA);
/// The key found by this scan; 64 for none.
pub(crate) const SFDX: Var<u8> = Var::at(0xCB);
/// Zero while the cursor is to blink.
pub(crate) const BLNSW: Var<u8> = Var::at(0xCC);
/// Jiffies until the cursor changes.
pub(crate) const BLNCT: Var<u8> = Var::at(0xCD);
/// The screen code under the cursor.
pub(crate) const GDBLN: Var<u8> = Var::at(0xCE);
/// Whether the cursor is showing.
pub(crate) const BLNON: Var<u8> = Var::at(0xCF);
/// Not zero while a line is being read from the screen.
pub(crate) const CRSW: Var<u8> = Var::at(0xD0);
/// The address of the cursor's logical line.
pub(crate) const PNT: Var<u16> = Var::at(0xD1);
/// The cursor's column in its logical line.
pub(crate) const PNTR: Var<u8> = Var::at(0xD3);
/// Quote mode.
pub(crate) const QTSW: Var<u8> = Var::at(0xD4);
/// The last column of the cursor's logical line: 39 or 79.
pub(crate) const LNMX: Var<u8> = Var::at(0xD5);
/// The cursor's row.
pub(crate) const TBLX: Var<u8> = Var::at(0xD6);
/// The character last printed or read.
pub(crate) const DATA: Var<u8> = Var::at(0xD7);
/// The inserted spaces that are yet to be filled.
pub(crate) const INSRT: Var<u8> = Var::at(0xD8);
/// For each row, its page in memory, with bit 7 set if it starts a logical line.
pub(crate) const LDTB1: Var<u8> = Var::at(0xD9);
/// The address of the colours of the cursor's logical line.
pub(crate) const USER: Var<u16> = Var::at(0xF3);
/// The address of the keyboard decoding table in use.
pub(crate) const KEYTAB: Var<u16> = Var::at(0xF5);
/// The address of the RS-232 input buffer.
pub(crate) const RIBUF: Var<u16> = Var::at(0xF7);
/// The address of the RS-232 output buffer.
pub(crate) const ROBUF: Var<u16> = Var::at(0xF9);

/// The logical numbers of the open files.
pub(crate) const LAT: Var<u8> = Var::at(0x0259);
/// Their devices.
pub(crate) const FAT: Var<u8> = Var::at(0x0263);
/// Their secondary addresses.
pub(crate) const SAT: Var<u8> = Var::at(0x026D);
/// The key queue.
pub(crate) const KEYD: Var<u8> = Var::at(0x0277);
/// The bottom of memory.
pub(crate) const MEMSTR: Var<u16> = Var::at(0x0281);
/// The top of memory.
pub(crate) const MEMSIZ: Var<u16> = Var::at(0x0283);
/// The IEEE bus time-out flag.
pub(crate) const TIMOUT: Var<u8> = Var::at(0x0285);
/// The printing colour.
pub(crate) const COLOR: Var<u8> = Var::at(0x0286);
/// The colour under the cursor.
pub(crate) const GDCOL: Var<u8> = Var::at(0x0287);
/// The screen's page in memory.
pub(crate) const HIBASE: Var<u8> = Var::at(0x0288);
/// The room in the key queue.
pub(crate) const XMAX: Var<u8> = Var::at(0x0289);
/// Bit 7 makes every key repeat, and bit 6 none.
pub(crate) const RPTFLG: Var<u8> = Var::at(0x028A);
/// Jiffies between repeats.
pub(crate) const KOUNT: Var<u8> = Var::at(0x028B);
/// Jiffies before the first repeat.
pub(crate) const DELAY: Var<u8> = Var::at(0x028C);
/// The shift keys held: 1 SHIFT, 2 Commodore, 4 CTRL.
pub(crate) const SHFLAG: Var<u8> = Var::at(0x028D);
/// The shift keys held at the last scan.
pub(crate) const LSTSHF: Var<u8> = Var::at(0x028E);
/// The routine that chooses a keyboard decoding table.
pub(crate) const KEYLOG: Var<u16> = Var::at(0x028F);
/// Bit 7 stops SHIFT with Commodore from changing the character set.
pub(crate) const MODE: Var<u8> = Var::at(0x0291);
/// Not zero if a line that grows is to push the rest of the screen down.
pub(crate) const AUTODN: Var<u8> = Var::at(0x0292);
/// The RS-232 command register, whose lowest bit asks for handshaking.
pub(crate) const M51CDR: Var<u8> = Var::at(0x0294);
/// The RS-232 status.
pub(crate) const RSSTAT: Var<u8> = Var::at(0x0297);
/// The indices of the next byte to leave the RS-232 output buffer, and of the next to enter it.
pub(crate) const RODBS: Var<u8> = Var::at(0x029D);
pub(crate) const RODBE: Var<u8> = Var::at(0x029E);
/// The row being opened for a line that grows.
pub(crate) const LINTMP: Var<u8> = Var::at(0x02A5);
/// 1 on a PAL machine, 0 on an NTSC one.
pub(crate) const PALNTS: Var<u8> = Var::at(0x02A6);

/// The vectors of `CLRCHN`, `STOP`, `LOAD` and `SAVE`.
pub(crate) const ICLRCH: Var<u16> = Var::at(0x0322);
pub(crate) const ISTOP: Var<u16> = Var::at(0x0328);
pub(crate) const ILOAD: Var<u16> = Var::at(0x0330);
pub(crate) const ISAVE: Var<u16> = Var::at(0x0332);
