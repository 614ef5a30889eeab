package dev.keepone.xlsx;

import dev.keepone.files.io.Bytes;

/** What a cell's style makes of its number. No format rounds, so that different values stay different. */
interface NumberFormat {
    /** Adds a number, which the workbook spells as given, as a cell of CSV. Returns whether it wrote decimals. */
    boolean add(Text number, Bytes out);
}
