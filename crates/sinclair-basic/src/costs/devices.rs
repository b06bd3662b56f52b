//! What takes the original time at the screen, the keyboard, the speaker and the printer.

machine::causes! {
    /// Channels, text and the clearing and scrolling of the screen.
    pub(crate) enum Printing after super::Calculating {
        StreamSelected, ChannelSelected, ScreenChannelSelected, StreamOpened, StreamClosed,
        CharacterSent, CharacterResent, NumberPrinted, NumberCharacterPrinted,
        // Characters.
        Glyph, GlyphInLowerScreen, GlyphForPrinter, BlockGraphic, UserGraphic,
        Keyword, Message, MessageByteSkipped, MessageCharacter,
        // Controls.
        Control, OperandAwaited, OperandsTaken, At, Tab, TabSpace, Comma, Enter, Backspace,
        InkOrPaper, FlashOrBright, InverseOrOver, ColoursRestored,
        Contrast, Border, CellColoured,
        // Positions.
        PositionSet, RowAddressed, RowTested, ScrollPrompt, UpperScreenScrolled, LowerScreenGrown,
        // Whole rows.
        LayerScrolled, RowScrolled, ThirdScrolled, LayerCleared, RowCleared, ThirdCleared,
        UpperScreenCleared, LowerScreenCleared, RowGivenBack,
    }
}

machine::causes! {
    /// Points, lines and curves, and the reading of the screen.
    pub(crate) enum Drawing after Printing {
        CoordinatesTaken, Plot, PixelPainted, PixelShift, PixelAddress, PixelRead, Attr,
        LineStarted, StraightStep, DiagonalStep, Finished,
        Circle, CircleStarted, Arc, ArcMeasured, ArcTurned, ArcStarted,
        CurveDivided, Chord, ChordTurned, LastChord,
        ScreenChar, ShapeTried, ShapeLineCompared, ShapeMatched,
    }
}

machine::causes! {
    /// The keyboard, the speaker and the printer.
    pub(crate) enum Peripheral after Drawing {
        Interrupt, KeyboardPolled, KeyboardScanned, KeyFound, KeyRemembered, KeyHeld, KeyDecoded, Inkey,
        KeyTested, BreakTested,
        Beep, BeepOctave, Beeper,
        PrinterLine, PrinterBufferCleared,
    }
}
