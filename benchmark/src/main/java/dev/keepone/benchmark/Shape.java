package dev.keepone.benchmark;

/** What sets a generated file apart from plain orders. */
enum Shape {
    /** Seven columns, about 91 bytes a row, and a nine-digit key. */
    PLAIN,
    /** Sixty columns. */
    WIDE,
    /** A thousand columns. */
    VERY_WIDE,
    /** An address as the key, with a capital in some of its rows. */
    MAIL_KEYS,
    /** Times like 31/01/2024 09:05:30. */
    DAY_FIRST,
    /** Times like 2024-01-31T09:05:30.250Z. */
    ZONED,
    /** Times as seconds since 1970. */
    EPOCH,
    /** Every cell in quotes, and a note that may hold commas, quotes and line breaks. */
    QUOTED,
    /** A URL of about 150 bytes as the key, whose first 60 bytes never differ. */
    LONG_KEYS,
    /** The same keys backwards, so that they share no start. */
    UNLIKE_KEYS,
    /** Two in five duplicates belong to one key; the others follow Zipf's law. */
    SKEWED,
    /** The plain columns, one JSON object a line. */
    JSON_LINES
}
