/** Configurations of Koheesio's RowNumberDedup. */
@NullMarked
package dev.keepone.formats.koheesio;

import org.jspecify.annotations.NullMarked;
