/** Finds the header, rows and cells of text without decoding it. */
@NullMarked
package dev.keepone.files.scan;

import org.jspecify.annotations.NullMarked;
