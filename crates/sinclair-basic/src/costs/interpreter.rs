//! What takes the original's interpreter and editor their time.

use machine::causes;

causes! {
    /// Finding the way through a program.
    pub(crate) enum Interpreting after super::Peripheral {
        /// Machine code reads a character, or seeks a line.
        CharacterRead,
        LineSought,
        SpaceSkipped,
        ControlCodeSkipped,
        /// A colon, and the start of whatever follows it.
        StatementFollowed,
        LineEnded,
        /// A line or statement other than the next is gone to.
        Jump,
        JumpIntoLine,
        /// A line is passed in a search by number; the second, when only the low bytes differ.
        LinePassed,
        NearLinePassed,
        /// Text is passed in a search for a statement.
        StatementPassed,
        CharacterPassed,
        NumberPassed,
        /// A line is entered in a search for `DATA`, `NEXT` or `DEF FN`.
        LineSearched,
        ProgramSearched,
        ErrorRaised,
    }
}

causes! {
    /// The fixed part of each statement, and of the paths within some.
    pub(crate) enum Command after Interpreting {
        Beep, Border, Circle, Clear, Close, Cls, Colour, Continue, Copy, Data, DefFn, Dim, Draw,
        For, GoSub, GoTo, If, Input, Let, List, Lprint, New, Next, Open, Out, Pause, Plot, Poke,
        Print, Randomize, Read, Rem, Restore, Return, Run, Stop, Storage,
        /// A number that may be left out is given.
        OptionalNumber,
        IfFalse,
        IfTrue,
        ForStep,
        ForWithoutStep,
        ForNewCounter,
        ForSkipped,
        ForCandidate,
        NextRepeats,
        CountingUp,
        ReadItem,
        DrawArc,
        PauseFrame,
        PrintSemicolon,
        PrintComma,
        PrintApostrophe,
        PrintNewLine,
        PrintAt,
        PrintTab,
        PrintStream,
        PrintNumber,
        PrintString,
        PrintStringCharacter,
        PrintColour,
        DrawingColour,
        InputVariable,
        InputBrackets,
        RamByteCleared,
    }
}

causes! {
    /// Evaluating expressions.
    pub(crate) enum Evaluating after Command {
        Literal,
        /// Digits are the last thing that the original looks for at the start of an operand.
        LiteralFromDigit,
        LiteralCharacter,
        /// The digits of a number are read in a line that is being checked.
        LiteralChecked,
        Quoted,
        QuotedCharacter,
        QuotedCopied,
        Brackets,
        Plus,
        Minus,
        Function,
        Variable,
        Rnd,
        Inkey,
        ScreenFunction,
        Operator,
        StringOperator,
        /// An entry is passed in the table of operators.
        OperatorPassed,
        OperatorApplied,
        OperatorChecked,
        Usr,
        Val,
        StreamRead,
        /// Machine code stacks a whole number, or takes one.
        IntegerStacked,
        IntegerUnstacked,
        FunctionCalled,
        FunctionArgument,
        DefinitionPassed,
        ArgumentSearched,
        ArgumentPassed,
        ArgumentFound,
    }
}

causes! {
    /// Variables, and the memory that they are in.
    pub(crate) enum Storing after Evaluating {
        NumberName,
        StringName,
        ArrayName,
        LongName,
        NameLetter,
        NameDigit,
        NameChecked,
        NumberPassed,
        CounterPassed,
        LongNamePassed,
        LongNameLetterPassed,
        SizedVariablePassed,
        LongNameCompared,
        LetterCompared,
        NumberFetched,
        StringSelected,
        NumberElement,
        StringElement,
        Subscript,
        /// A set bit in the multiplier of a subscript or size.
        MultiplierBit,
        Slice,
        SliceBound,
        SliceRange,
        StringTarget,
        NumberAssigned,
        NumberCreated,
        NameLetterStored,
        StringCreated,
        StringReplaced,
        StringOverwritten,
        Dimension,
        /// A line or a variable is taken from a file by `MERGE`.
        PieceMerged,
        FreeMemoryFound,
        RoomMade,
        RoomReclaimed,
        WorkspaceReserved,
        PointerMoved,
        ByteMoved,
        ByteCopied,
        ByteFilled,
    }
}

causes! {
    /// The prompt, the editor and listings.
    pub(crate) enum Editing after Storing {
        KeyPolled,
        KeyTaken,
        LineEchoed,
        LineListed,
        CharacterListed,
        MarkerListed,
        NumberListed,
        MessageCharacter,
        Report,
        ReportPassed,
        CommandEntered,
    }
}
