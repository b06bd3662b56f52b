//! The causes of the time that the original BASIC takes.
//!
//! A cause that is named after a keyword or routine is its fixed part; the others are paid each
//! time round one of its loops, or when it takes a longer path.

use machine::causes;

/// The names of all of these causes, in order.
pub(crate) const GROUPS: &[&[&str]] = &[
    Work::NAMES,
    Text::NAMES,
    Flow::NAMES,
    Formula::NAMES,
    Lookup::NAMES,
    Strings::NAMES,
    InOut::NAMES,
    Editing::NAMES,
];

causes! {
    /// Arithmetic.
    pub(crate) enum Work after super::kernal::Last {
        Load, LoadOperand, Store, StoreUnrounded, CopyToOperand, CopyToOperandUnrounded,
        CopyFromOperand,
        Round, RoundUp, Carry, Complement, Negate, Sign,
        Normalise, NormaliseByte, NormaliseBit, Vanish,
        ShiftLong, ShiftByte, ShiftBit,
        Add, AddZero, AlignOperand, AlignAccumulator, Sum, Difference, Subtract,
        Multiply, MultiplyZero, MultiplierByte, MultiplierZeroByte, MultiplierBit, MultiplierSlip,
        Underflow, Divide, QuotientBit, QuotientOpenBit, TimesTen, OverTen,
        Compare, CompareMagnitude, CompareByte, CompareWhole,
        FromInteger, Truncate, TruncateZero, Floor, AddDigit,
        SeriesTerm, OddSeries, Log, Exp, Power, PowerOfNegative, SquareRoot,
        Sine, SineFolded, Cosine, Tangent, Arctangent, Random, RandomStep,
        Parse, ParseDigit, ParseMark, ParseExponent, ParseScale,
        Format, FormatZero, FormatScale, FormatCount, FormatTrim, FormatPoint, FormatExponent,
    }
}

causes! {
    /// Reading the program. Characters from `:` up are quicker to classify than those below it.
    pub(crate) enum Text after Work {
        NextHigh, NextLow, SameHigh, SameLow, Space, Expect,
        LineNumberDigit, Scan, ScannedCharacter, ScannedQuote,
        LinePassed, NearLinePassed,
    }
}

causes! {
    /// Statements, and the way from one to the next.
    pub(crate) enum Flow after Text {
        Statement, EmptyStatement, StopTestSkipped, Line, Keyword, ImpliedLet,
        Goto, GotoForward, Gosub, Return, Skip, If, IfFalse, Then, ThenLine, On, OnPassed,
        For, ForStep, ForReplaced, FramePassed, NextNamed, NextUnnamed, NextRepeats, NextEnds,
        Halt, Continue, Run, Clear, Restore, Define, Poke, Wait, Sys, SetClock,
    }
}

causes! {
    /// Evaluating expressions.
    pub(crate) enum Formula after Flow {
        Expression, Numeric, Operator, Relation, RelationSign, Reduced, ReducedEarly, Prefix,
        Literal, Variable, IntegerVariable, StringVariable, Symbol, Brackets, Function,
        SliceFunction, UserFunction, Logic, Not, Comparison, SmallResult, Byte, Address,
        Peek, Clock, ClockFetched, ClockText, ClockDigits, Free, RandomTimers,
    }
}

causes! {
    /// Finding, making and assigning variables. The end of a table takes longer to test for in
    /// its last page.
    pub(crate) enum Lookup after Formula {
        Name, NameLetter, NameDigit, NameSuffix, Simple, Passed, NearEnd, NamesakePassed, Missing,
        Created, ByteMoved, Subscript, Array, ArrayPassed, Scaling, ScalingBit,
        Dim, ArrayCreated, DimensionCreated, ByteCleared,
        Let, AssignInteger, AssignString, AssignHeapString, AssignCopy,
    }
}

causes! {
    /// Strings and their heap.
    pub(crate) enum Strings after Lookup {
        Literal, LiteralCharacter, Allocate, Temporary, Release, ReleaseTemporary, Reclaim,
        Copy, CharacterCopied, Join, Compare, CharacterCompared,
        Slice, Middle, MiddleLength, Chr, Str, Len, Asc, Val,
        CollectorPass, CollectorNumber, CollectorVariable, CollectorArray, CollectorStringArray,
        CollectorEmpty, CollectorSettled, CollectorNearSettled, CollectorLower, CollectorNearLower,
        CollectorHighest, CollectorMove,
    }
}

causes! {
    /// Input and output, up to the KERNAL's door.
    pub(crate) enum InOut after Strings {
        Character, String, StringCharacter, Newline, Gap, Padding, LineNumber,
        Print, PrintItem, PrintNumber, Semicolon, Comma, CommaColumn, Tab,
        Channel, FileStatement, FileParameter,
        Input, Get, GetKey, Read, Item, StringItem, NextItem, DataSought, DataLine,
        Line, LineCharacter,
    }
}

causes! {
    /// The prompt, and changing or listing the program.
    pub(crate) enum Editing after InOut {
        Ready, Error, ErrorCharacter, Command, Tokenised, KeywordTried, KeywordLetterPassed,
        Verbatim, Edit, LineLinked, ByteLinked, ListLine, ListCharacter, ListLetterPassed, Start,
    }
}
