//! What the original KERNAL spends its time on.

use machine::causes;

causes! {
    /// Printing on the screen.
    pub(crate) enum Editor {
        CodePrinted, PlainCharacter, ShiftedCharacter, QuoteNoted, ControlShown,
        PlainColourCode, ShiftedColourCode, ColourPassed, ReverseOn, ReverseOff, CaseChosen,
        CaseLocked, Return, Home, Clear, CursorRight, CursorLeft, CursorUp, CursorDown,
        CursorDownToNextLine, SteppedBack, SteppedToLineAbove, Wrapped, NextLine, RowSkipped,
        LineLocated, LinkFollowedUp, LinkFollowedDown, Delete, CellPulledBack, Insert, CellPushedOn,
        LinksReset, RowCleared, CellCleared, RowCopied, RowInserted, RowJoined, Scrolled,
        ScrollFinished, ScrollSlowed, CursorHidden, PositionRead, PositionSet, RowSelected,
        ColoursSelected,
    }
}

causes! {
    /// Reading keys and lines.
    pub(crate) enum Input after Editor {
        QueueLookedAt, KeyTaken, KeyMovedUp, KeyboardRead, ScreenRead, EditingBegun, KeyNoticed,
        KeyEchoed, LineAccepted, SpaceTrimmed, CharacterRead, LineEnded,
    }
}

causes! {
    /// The default interrupt handlers.
    pub(crate) enum Interrupt after Input {
        ClockTicked, Housekeeping, BlinkCounted, Blinked, KeysGlancedAt, MatrixScanned,
        KeyFoundHeld, KeyStillHeld, RepeatCounted, KeyAccepted, NmiExamined,
    }
}

causes! {
    /// The jump table's short calls.
    pub(crate) enum Call after Interrupt {
        ClockRead, ClockSet, StopTested, StopSkipped, StatusRead, FlagsSet, AddressMoved,
        FileDescribed,
    }
}

causes! {
    /// Putting the machine back as it was at power-on.
    pub(crate) enum Reset after Call {
        VectorsMoved, ByteTested, ChipsSetUp, TimerStarted, VideoSetUp, EditorSetUp,
    }
}

causes! {
    /// Files, channels and the serial bus.
    pub(crate) enum Files after Reset {
        TableSearched, SlotCompared, Opened, Closed, AllForgotten, ChannelChosen, ChannelsReset,
        Failed, MessageCharacter, CallUnanswered, ByteUnanswered, SerialOpened, SerialClosed,
        NameByteSent, SerialChannelChosen, SerialChannelReset, SerialByteRead, SerialByteWritten,
        TransferBegun, FileRequested, FileOffered, ByteLoaded, ByteSaved,
    }
}

causes! {
    /// Files on tape, apart from the tape's own movement.
    pub(crate) enum Tape after Files {
        BufferMoved, HeaderFound, HeaderWritten, ProgramPlaced, ByteRead, ByteWritten,
    }
}

/// The group that BASIC's causes come after.
pub(crate) type Last = Tape;

pub(crate) const GROUPS: &[&[&str]] = &[
    Editor::NAMES,
    Input::NAMES,
    Interrupt::NAMES,
    Call::NAMES,
    Reset::NAMES,
    Files::NAMES,
    Tape::NAMES,
];
