/** The rule that says which rows are duplicates and which of them survives, and what applying it gives. */
@NullMarked
package dev.keepone.core;

import org.jspecify.annotations.NullMarked;
