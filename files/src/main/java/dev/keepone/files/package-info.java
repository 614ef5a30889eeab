/** Applies a rule to CSV, TSV and JSON Lines. {@link dev.keepone.files.TextEngine} is the way in. */
@NullMarked
package dev.keepone.files;

import org.jspecify.annotations.NullMarked;
