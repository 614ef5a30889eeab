/** Writes the parts of the archive that follow from the commands' options. It runs in the build, and does not ship. */
@NullMarked
package dev.keepone.dist;

import org.jspecify.annotations.NullMarked;
