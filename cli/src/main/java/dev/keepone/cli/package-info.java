/** The command line. */
@NullMarked
package dev.keepone.cli;

import org.jspecify.annotations.NullMarked;
