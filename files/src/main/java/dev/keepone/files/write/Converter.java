package dev.keepone.files.write;

import dev.keepone.core.KeeponeException;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Output;

/** Writes the outputs that are to be in a format other than text. */
public interface Converter {
    boolean takes(Destination destination);

    void write(ChosenRows rows, Output output);

    /** What to throw for an input that has neither rows nor a header. */
    KeeponeException withoutColumns();
}
