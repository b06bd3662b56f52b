//! What takes the original's arithmetic time.

machine::causes! {
    /// A path through an operation, or one round of one of its loops.
    pub(crate) enum Arithmetic {
        // A small integer becomes a float.
        ZeroWidened, ByteWidened, WordWidened, WideningShift,
        // Sums.
        SmallSum, SmallSumOverflowed, FloatSum, NegativeAddend, SumCarried, NegativeSum,
        Aligned, AligningShift, AlignmentRoundedUp, AlignedToNothing,
        // Products and quotients. A multiplier's bit is one that is set.
        SmallProduct, SmallMultiplierBit, SmallProductOverflowed, SmallProductRound,
        FloatProduct, MultiplierBit, ZeroMultiplied, MultipliedByZero,
        Quotient, QuotientZeroBit, ZeroDivided, Modulus,
        NormalisingShift, RoundedUp,
        // Signs.
        ZeroNegated, SmallNegated, FloatNegated, SmallAbs, FloatAbs, Signum,
        // Whole parts.
        TruncatedToZero, TruncatedToSmall, TruncationShift, TruncatedToFloat,
        Floor, FloorOfNegative, FloorSteppedDown, FloatRounded,
        // What each function does besides the operations above.
        SeriesBegun, SeriesTerm, Exp, Ln, LnRescaled, Power, PowerOfZero, Sqr,
        AngleReduced, AngleReflected, Sin, Cos, Tan, Atn, AtnInverted, Asn, Acs, Rnd,
        // Powers of ten.
        Scaled, ScalingStep, ScalingSquare,
        // From digits.
        WholeNumberRead, WholeDigitRead, FractionRead, FractionDigitRead, ExponentRead,
        BinaryDigitRead,
        // To digits.
        ZeroWritten, MinusWritten, NumberSplit, DecimalPlacesEstimated, FractionScaled,
        WholePartWritten, WholeBitWritten, WholeDigitWritten, FractionDigitWritten,
        TrailingDigitDropped, ExponentWritten,
    }
}

machine::causes! {
    /// What the calculator does besides arithmetic.
    pub(crate) enum Calculating after Arithmetic {
        // Operations, for an expression or for machine code.
        Comparison, ComparisonReversed, ComparisonNegated,
        Not, And, Or, TruthMade, Pi, Peek, In, UsrString,
        // Strings.
        StringComparison, CharacterCompared, Concatenation,
        Chr, Code, Len, Str, StrCharacter,
        // Calculations in machine code.
        CalculatorEntered, InstructionFetched, ValueCopied, ValuesExchanged, ValueUnpacked,
        ConstantSkipped, WordsMultiplied, WordMultiplierBit,
    }
}
