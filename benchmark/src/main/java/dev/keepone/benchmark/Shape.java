package dev.keepone.benchmark;

/** What sets a generated file apart from plain orders. */
enum Shape {
    /** Seven columns, about 91 bytes a row, and a nine-digit key. */
    PLAIN,
    /** Sixty columns. */
    WIDE,
    /** Every cell in quotes, and a note that may hold commas, quotes and line breaks. */
    QUOTED,
    /** A URL of about 150 bytes as the key, whose first 60 bytes never differ. */
    LONG_KEYS,
    /** Two in five duplicates belong to one key; the others follow Zipf's law. */
    SKEWED,
    /** The plain columns, one JSON object a line. */
    JSON_LINES
}
