/** Writes the kept and the removed rows. */
@NullMarked
package dev.keepone.files.write;

import org.jspecify.annotations.NullMarked;
